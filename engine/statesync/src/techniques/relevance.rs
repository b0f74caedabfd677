//! Relevance: what a client cannot see, it is not told. Nor, then, can a cheater draw it.

use ticlock_sim::tables::ThingFlags;
use ticlock_sim::{Game, Seat};

use super::snapshot::{Key, World, distance};

/// Anything this near could come round a corner before the news of it arrived.
const NEAR: f64 = 256.0;

pub fn leave_out_hidden(world: &mut World, game: &Game, viewer: Seat) {
    let Some(eyes) = game.state().body(viewer) else { return };
    for (id, thing) in game.state().level.things() {
        // Prediction needs the invisible things, which mark where teleporters lead.
        let matters = thing.is(ThingFlags::UNSEEN)
            || distance(eyes.position, thing.position) <= NEAR
            || game.can_see(eyes, thing);
        if !matters {
            world.remove(&Key::Thing(id));
        }
    }
}
