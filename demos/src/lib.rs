//! Reads, writes, plays and traces Doom demos.
