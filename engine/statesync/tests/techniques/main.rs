//! Each technique, on and off.

mod bandwidth;
mod convergence;
mod latency;
mod yard;
