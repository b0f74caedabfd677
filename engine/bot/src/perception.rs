//! Noticing foes: by sight ahead, by their gunfire, or by being hit.

use ticlock_sim::tables::ThingFlags;
use ticlock_sim::{Seat, TICS_PER_SECOND, Thing, ThingId};

use crate::nav::NodeId;
use crate::point::{Point, degrees};
use crate::situation::Situation;

/// Sight checks are the costly part, and nobody reacts faster than this anyway.
const GLANCE_TICS: u32 = 3;
const MAX_SIGHT_CHECKS: usize = 6;
const HALF_VIEW_DEGREES: f32 = 60.0;
const SIGHT_RANGE: f32 = 1600.0;
/// As far as Doom's sounds carry.
const HEARING_RANGE: f32 = 1200.0;
const TOUCH_RANGE: f32 = 96.0;
/// A foe who shows again within this time needs no new reaction.
const ATTENTION_TICS: u32 = TICS_PER_SECOND;
const LEAD_TICS: u32 = 6 * TICS_PER_SECOND;

#[derive(Clone, Copy, Debug)]
struct Sighting {
    id: ThingId,
    first_tic: u32,
    last_tic: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Perception {
    glance_tic: u32,
    sighting: Option<Sighting>,
    /// Where and when a foe was last seen or heard.
    lead: Option<(NodeId, u32)>,
}

impl Perception {
    /// The foe in view, once there has been time to react to them.
    pub fn foe<'a>(&mut self, now: &Situation<'a>) -> Option<&'a Thing> {
        if now.tics_since(self.glance_tic) >= GLANCE_TICS {
            self.glance(now);
        }
        let sighting = self.sighting.filter(|it| it.last_tic == self.glance_tic)?;
        // The command's delay is part of the reaction time, not an addition to it.
        let reacted = now.tics_since(sighting.first_tic) + now.delay >= now.reflexes.reaction_tics;
        now.level.thing(sighting.id).filter(|foe| reacted && foe.health > 0)
    }

    /// Where to look for a foe.
    pub fn lead(&self, now: &Situation) -> Option<NodeId> {
        self.lead.filter(|&(_, tic)| now.tics_since(tic) < LEAD_TICS).map(|(node, _)| node)
    }

    fn glance(&mut self, now: &Situation) {
        self.glance_tic = now.tic;
        let known = self.sighting.filter(|it| now.tics_since(it.last_tic) < ATTENTION_TICS);
        let is_known = |id| known.is_some_and(|it| it.id == id);
        let mut foes =
            Vec::from_iter(now.level.things().filter(|&(id, it)| {
                is_foe(now, id, it) && (is_known(id) || stands_out(now, id, it))
            }));
        let remoteness = |id, foe| now.distance_to(foe) * if is_known(id) { 0.5 } else { 1.0 };
        foes.sort_by_key(|&(id, foe)| remoteness(id, foe) as u32);

        let seen =
            foes.iter().take(MAX_SIGHT_CHECKS).find(|(_, it)| now.game.can_see(now.body, it));
        if let Some(&(id, _)) = seen {
            let first_tic = known.filter(|it| it.id == id).map_or(now.tic, |it| it.first_tic);
            self.sighting = Some(Sighting { id, first_tic, last_tic: now.tic });
        }
        let sensed = seen.or_else(|| foes.iter().find(|(_, foe)| is_heard(now, foe)));
        if let Some(node) = sensed.and_then(|(_, foe)| now.node_under(foe)) {
            self.lead = Some((node, now.tic));
        }
    }
}

fn is_foe(now: &Situation, id: ThingId, thing: &Thing) -> bool {
    if !thing.is(ThingFlags::SHOOTABLE) || thing.health <= 0 {
        return false;
    }
    match thing.player {
        // A spare player start makes a body that nobody controls.
        Some(seat) => {
            !now.is_ally(seat)
                && seat != now.seat
                && now.game.state().players[seat].body == Some(id)
        }
        None if now.game.tables()[thing.kind_id].speed == 0 => false,
        None if thing.is_friend_in(&now.game.state().settings)
            && thing.target != now.player.body =>
        {
            false
        }
        None => !now.is_deathmatch() || thing.target == now.player.body,
    }
}

fn stands_out(now: &Situation, id: ThingId, foe: &Thing) -> bool {
    let way = Point::from(foe.position) - now.me.at;
    let in_view = || degrees(way.angle() - now.body.angle).abs() < HALF_VIEW_DEGREES;
    let has_hit_us = now.player.damage_flash > 0 && now.player.attacker == Some(id);
    let distance = way.length();
    has_hit_us
        || distance < TOUCH_RANGE
        || distance < SIGHT_RANGE && in_view()
        || is_heard(now, foe)
}

fn is_heard(now: &Situation, foe: &Thing) -> bool {
    let fires = |seat: Seat| now.game.state().players[seat].flash_sprite.frame.is_some();
    foe.player.is_some_and(fires) && now.distance_to(foe) < HEARING_RANGE
}
