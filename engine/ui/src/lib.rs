//! The status bar and overlays of ticlock.
