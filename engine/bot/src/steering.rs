//! Moving without a route: circling a foe, and keeping out of people's way.

use fastrand::Rng;
use ticlock_sim::{TICS_PER_SECOND, Thing};

use crate::point::Point;
use crate::situation::Situation;
use crate::weapons;

/// How far beyond its weapon's range a bot still stands and fights, instead of closing in.
const DUEL_MARGIN: f32 = 320.0;
const STALEMATE_TICS: u32 = 4 * TICS_PER_SECOND;
const PROBE: f32 = 40.0;
const ELBOW_ROOM: f32 = 72.0;
const ESCORT_DISTANCE: f32 = 200.0;
const WALKING_SPEED: f32 = 8.0;

#[derive(Clone, Debug, Default)]
pub struct Steering {
    leftward: bool,
    switch_tic: u32,
    /// The foe's health, and the tic since which it has not changed.
    last_hit: (i32, u32),
    circled_tic: u32,
}

impl Steering {
    /// A velocity that dodges, and tends to the weapon's range; `None` if this is no place for it.
    pub fn circle(&mut self, now: &Situation, foe: &Thing, dice: &mut Rng) -> Option<Point> {
        let way = Point::from(foe.position) - now.me.at;
        let excess = way.length() - weapons::handling(now.player.weapon).range;
        if excess > DUEL_MARGIN && escort(now).is_none()
            || now.nav_map.terrain.harms(now.body.sector)
        {
            return None;
        }
        if self.is_stalemate(now, foe) {
            return None;
        }
        if now.tic >= self.switch_tic {
            (self.leftward, self.switch_tic) = (dice.bool(), now.tic + dice.u32(14..45));
        }
        let closing = way.resized((excess / 100.0).clamp(-1.0, 1.5));
        let aside = way.right().resized(if self.leftward { -1.0 } else { 1.0 });
        let choices = [closing + aside, aside, closing - aside, closing];
        let is_open = |way: Point| now.is_safe(way.resized(PROBE) + now.me.velocity * 3.0);
        let chosen = choices.into_iter().find(|&way| is_open(way))?;
        self.leftward ^= chosen.dot(aside) < -0.5;
        Some(chosen.resized(now.reflexes.dodging_speed))
    }

    /// Whether shots from here have long done nothing, as when a sill catches them all.
    fn is_stalemate(&mut self, now: &Situation, foe: &Thing) -> bool {
        let is_new_fight = now.tics_since(self.circled_tic) > STALEMATE_TICS;
        if is_new_fight || foe.health != self.last_hit.0 {
            self.last_hit = (foe.health, now.tic);
        }
        let is_stalemate = now.tics_since(self.last_hit.1) > STALEMATE_TICS;
        if !is_stalemate {
            self.circled_tic = now.tic;
        }
        is_stalemate
    }
}

/// Beside its leader, a bot stands still or steps out of the way; `None` if it is not there.
pub fn escort(now: &Situation) -> Option<Point> {
    let leader = now.leader().filter(|leader| now.distance_to(leader) < ESCORT_DISTANCE)?;
    if now.nav_map.terrain.harms(now.body.sector) || !now.game.can_see(now.body, leader) {
        return None;
    }
    let crowding = now.friends().find(|friend| now.distance_to(friend) < ELBOW_ROOM);
    let away = crowding.map(|friend| (now.me.at - friend.position.into()).resized(PROBE));
    let mut ways = away.into_iter().flat_map(|away| [away, away.right(), away.right() * -1.0]);
    let way = ways.find(|&way| now.is_safe(way)).unwrap_or_default();
    Some(way.resized(WALKING_SPEED))
}

/// Bends a velocity around a player who stands in its way.
pub fn sidestep(now: &Situation, velocity: Point) -> Point {
    const PASSING_WIDTH: f32 = 44.0;
    let ahead = velocity.resized(1.0);
    let mut offsets = now.others().map(|(_, body)| Point::from(body.position) - now.me.at);
    let Some(offset) = offsets.find(|offset| {
        (1.0..ELBOW_ROOM).contains(&offset.dot(ahead))
            && offset.dot(ahead.right()).abs() < PASSING_WIDTH
    }) else {
        return velocity;
    };
    let aside =
        offset.right().resized(if offset.dot(ahead.right()) > 0.0 { -PROBE } else { PROBE });
    let way = [aside, aside * -1.0].into_iter().find(|&way| now.is_safe(way));
    way.map_or(velocity, |way| (way + ahead * (PROBE / 2.0)).resized(velocity.length()))
}
