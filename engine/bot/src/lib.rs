//! Computer players that act through tic commands alone.
