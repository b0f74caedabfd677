//! Dead reckoning: send a course, and keep quiet for as long as it holds.
//!
//! The server runs the client's guess beside the truth, so it knows when the client is wrong.
//! A player's course holds until it is a threshold out. A missile's or an item's is exact for the
//! whole of its life, which makes it a thing that is sent once.

use ticlock_fixed::{Angle, Vec2};
use ticlock_sim::tables::{FrameId, Tables};
use ticlock_sim::{Game, Seat, Thing};

use super::Techniques;
use super::snapshot::{self, Course, Entity, Key, Record, World, distance};
use crate::decisions::{Cause, CourseChange, point};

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

/// Gives courses to the things in `world`, keeping those already `told` to `viewer` that still hold.
/// Returns the players' that did not.
pub fn steady(
    world: &mut World,
    told: &World,
    game: &Game,
    viewer: Seat,
    techniques: &Techniques,
) -> Vec<CourseChange> {
    let (tic, mut changes) = (game.state().tic, Vec::new());
    for (id, thing) in game.state().level.things() {
        let threshold = match thing.player {
            Some(_) => techniques.dead_reckoning,
            None => techniques.send_once.then_some(0),
        };
        let (Some(threshold), Some(record)) = (threshold, world.get_mut(&Key::Thing(id))) else {
            continue;
        };
        let fresh = Entity::on_course(thing, tic);
        *record = Record::Thing(fresh);
        let Some(old) = snapshot::entity(told, id) else { continue };
        let guess = old.at(tic, game.tables());
        let Some(cause) = fault(guess, thing, threshold) else {
            *record = Record::Thing(*old);
            continue;
        };
        if let Some((rival, course)) =
            thing.player.zip(old.course).filter(|_| old.is_same_thing(&fresh))
        {
            changes.push(CourseChange {
                client: viewer.index(),
                rival: rival.index(),
                cause,
                held: tic - course.since,
                guessed_at: point(guess.position),
                now_at: point(thing.position),
                error: error(guess, thing).ceil() as u32,
                old_step: point(course.velocity),
                new_step: point(thing.momentum),
            });
        }
    }
    changes
}

fn error(guess: Entity, thing: &Thing) -> f64 {
    distance(guess.position, thing.position).max((guess.z - thing.z).abs().to_f64())
}

/// What is wrong with a guess. A thing at rest gets no allowance, so that no error lasts.
fn fault(guess: Entity, thing: &Thing, threshold: u32) -> Option<Cause> {
    let truth = Entity::of(thing);
    let allowed = match threshold == 0 || thing.momentum == Vec2::ZERO {
        true => guess,
        false => Entity { position: truth.position, z: truth.z, angle: truth.angle, ..guess },
    };
    if error(guess, thing) > f64::from(threshold) {
        Some(Cause::Strayed)
    } else if (guess.angle - truth.angle).to_signed().unsigned_abs() > UNNOTICED_TURN.to_bits() {
        Some(Cause::Turned)
    } else {
        (truth != allowed).then_some(Cause::Changed)
    }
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
