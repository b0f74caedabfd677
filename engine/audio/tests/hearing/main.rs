//! Renders effects and songs made in code, and measures the samples.

mod effects;
mod encoded;
mod measure;
mod music;
mod speaker;
mod test_wads;
