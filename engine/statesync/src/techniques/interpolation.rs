//! Interpolation: draw the others in the past, where there is a snapshot on either side.
//!
//! The delay buys room for late and lost snapshots. When even that runs out, things carry on as
//! they were going for a few tics, and then stop, because a long guess goes through walls.

use std::collections::VecDeque;

use ticlock_fixed::{Angle, Fixed, Vec2};
use ticlock_sim::ThingId;
use ticlock_sim::tables::Tables;

use super::Techniques;
use super::snapshot::{self, Entity, Key, Record, World, distance};

/// Map units a tic. Anything faster was teleported, and must not be seen to slide.
const TOP_SPEED: f64 = 48.0;
/// How many snapshots are kept, and vote on what time it is at the server.
const MEMORY: usize = 40;

struct BufferedSnapshot {
    tic: u32,
    /// The client's own count of tics when it came.
    arrived: u32,
    world: World,
}

/// The latest snapshots, oldest first.
#[derive(Default)]
pub struct Timeline(VecDeque<BufferedSnapshot>);

impl Timeline {
    pub fn push(&mut self, tic: u32, arrived: u32, world: World) {
        if self.0.len() == MEMORY {
            self.0.pop_front();
        }
        self.0.push_back(BufferedSnapshot { tic, arrived, world });
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// The server's tic to draw when the client's own count is `now`.
    pub fn view_tic(&self, now: u32, techniques: &Techniques) -> Option<u32> {
        let (oldest, newest) = (self.0.front()?.tic, self.0.back()?.tic);
        let Some(delay) = techniques.interpolation else { return Some(newest) };
        // The quickest snapshot tells the time best: the others were only held up.
        let clock = self.0.iter().map(|still| still.tic + (now - still.arrived)).max()?;
        Some(clock.saturating_sub(delay).clamp(oldest, newest + techniques.extrapolation))
    }

    /// Every thing as it was, or will probably be, at `tic`.
    pub fn things_at(&self, tic: u32, tables: &Tables) -> Vec<(ThingId, Entity)> {
        let after = self.0.partition_point(|still| still.tic <= tic);
        let Some(base) = self.0.get(after.saturating_sub(1)) else { return Vec::new() };
        let other = self.0.get(after).or_else(|| self.0.get(after.checked_sub(2)?));
        let things = base.world.iter().filter_map(|pair| match pair {
            (&Key::Thing(id), Record::Thing(entity)) => Some((id, entity)),
            _ => None,
        });
        let place = |(id, entity): (ThingId, &Entity)| {
            let blended = other.and_then(|other| {
                let from = (base.tic, entity.at(base.tic, tables));
                let to = (other.tic, snapshot::entity(&other.world, id)?.at(other.tic, tables));
                blend(from, to, tic)
            });
            let now = entity.at(tic, tables);
            (id, blended.map_or(now, |blended| Entity { frame: now.frame, ..blended }))
        };
        things.map(place).collect()
    }
}

/// The point at `tic` on the line through two sightings, whether between them or beyond.
fn blend((start, from): (u32, Entity), (end, to): (u32, Entity), tic: u32) -> Option<Entity> {
    let reach = TOP_SPEED * f64::from(start.abs_diff(end));
    if !from.is_same_thing(&to) || distance(from.position, to.position) > reach {
        return None;
    }
    let (part, whole) = (i64::from(tic) - i64::from(start), i64::from(end) - i64::from(start));
    let share = |change: i32| (i64::from(change) * part / whole) as i32;
    let mix = |from: Fixed, to: Fixed| from + Fixed::from_bits(share((to - from).to_bits()));
    Some(Entity {
        position: Vec2::new(
            mix(from.position.x, to.position.x),
            mix(from.position.y, to.position.y),
        ),
        z: mix(from.z, to.z),
        angle: from.angle + Angle::from_signed(share((to.angle - from.angle).to_signed())),
        ..from
    })
}
