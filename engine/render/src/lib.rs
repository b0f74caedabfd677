//! A BSP software renderer for the ticlock simulation.
