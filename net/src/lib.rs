//! Sans-IO peer-to-peer lockstep for any deterministic game.
