//! Dead reckoning: send a course, and keep quiet for as long as it holds.
//!
//! The server runs the client's guess beside the truth, so it knows when the client is wrong.
//! A player's course holds until it is a threshold out. A missile's or an item's is exact for the
//! whole of its life, which makes it a thing that is sent once.

use ticlock_fixed::{Angle, Vec2};
use ticlock_sim::tables::{FrameId, Tables};
use ticlock_sim::{Game, Thing};

use super::Techniques;
use super::snapshot::{self, Course, Entity, Key, Record, World, distance};

/// Half the angle between two of a sprite's eight pictures.
const UNNOTICED_TURN: Angle = Angle::DEG_45.part(2);

impl Entity {
    pub fn on_course(thing: &Thing, since: u32) -> Self {
        let (velocity, climb, tics) = (thing.momentum, thing.momentum_z, thing.tics);
        Self { course: Some(Course { since, velocity, climb, tics }), ..Self::of(thing) }
    }

    /// Where its course has taken it by `tic`.
    pub fn at(&self, tic: u32, tables: &Tables) -> Self {
        let Some(Course { since, velocity, climb, tics }) = self.course else { return *self };
        let elapsed = tic.saturating_sub(since) as i32;
        Self {
            position: self.position + Vec2::new(velocity.x * elapsed, velocity.y * elapsed),
            z: self.z + climb * elapsed,
            frame: animate(self.frame, tics, elapsed, tables),
            course: None,
            ..*self
        }
    }
}

/// Gives courses to the things in `world`, keeping those already `told` that still hold.
pub fn steady(world: &mut World, told: &World, game: &Game, techniques: &Techniques) {
    let tic = game.state().tic;
    for (id, thing) in game.state().level.things() {
        let threshold = match thing.player {
            Some(_) => techniques.dead_reckoning,
            None => techniques.send_once.then_some(0),
        };
        let (Some(threshold), Some(record)) = (threshold, world.get_mut(&Key::Thing(id))) else {
            continue;
        };
        let holds = |old: &&Entity| is_close(old.at(tic, game.tables()), thing, threshold);
        let kept = snapshot::entity(told, id).filter(holds).copied();
        *record = Record::Thing(kept.unwrap_or_else(|| Entity::on_course(thing, tic)));
    }
}

/// A thing at rest gets no allowance, so that no error lasts.
fn is_close(guess: Entity, thing: &Thing, threshold: u32) -> bool {
    let truth = Entity::of(thing);
    if threshold == 0 || thing.momentum == Vec2::ZERO {
        return guess == truth;
    }
    let error = distance(guess.position, truth.position).max((guess.z - truth.z).abs().to_f64());
    let turn = (guess.angle - truth.angle).to_signed().unsigned_abs();
    error <= f64::from(threshold)
        && turn <= UNNOTICED_TURN.to_bits()
        && truth == Entity { position: truth.position, z: truth.z, angle: truth.angle, ..guess }
}

/// Steps through the frame table without running any action.
fn animate(mut frame: FrameId, mut tics: i32, mut elapsed: i32, tables: &Tables) -> FrameId {
    let mut landmark = (FrameId::Null, elapsed);
    for step in 1..=4 * FrameId::COUNT {
        if tics < 0 || elapsed < tics || frame == FrameId::Null {
            break;
        }
        (frame, elapsed) = (tables[frame].next, elapsed - tics);
        tics = tables[frame].tics;
        // A torch may have burned for an hour, so skip whole loops (Brent's cycle finding).
        if frame == landmark.0 && landmark.1 > elapsed {
            elapsed %= landmark.1 - elapsed;
        } else if step.is_power_of_two() {
            landmark = (frame, elapsed);
        }
    }
    frame
}
