//! Doom's rules as a pure function of state and tic commands.
