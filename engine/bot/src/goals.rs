//! What is worth going for. A worth of 100 is a first good weapon.

use fastrand::Rng;
use ticlock_sim::tables::{Ammo, AmmoUse, ThingFlags, Weapon};
use ticlock_sim::{Mode, Pickup, Power, Thing, ThingId};

use crate::nav::{Candidate, NodeId};
use crate::point::{Point, units};
use crate::situation::Situation;
use crate::weapons;

const ROAMING_WORTH: f32 = 6.0;
const HUNCH_WORTH: f32 = 20.0;
const HUNTING_WORTH: f32 = 45.0;
const LEADER_WORTH: f32 = 150.0;
/// In co-op, what lies further than this from the leader is left.
const LEASH: f32 = 512.0;
const LOW_HEALTH: i32 = 35;

#[derive(Clone, Copy, Debug)]
pub struct Goal {
    pub at: Point,
    reason: Reason,
}

#[derive(Clone, Copy, Debug)]
enum Reason {
    Item(ThingId),
    Leader,
    Look,
}

impl Goal {
    pub fn is_item(self) -> bool {
        matches!(self.reason, Reason::Item(_))
    }

    pub fn still_stands(self, now: &Situation) -> bool {
        match self.reason {
            Reason::Item(id) => now.level.thing(id).is_some_and(|item| worth_of(now, item) > 0.0),
            Reason::Leader => {
                now.leader().is_some_and(|it| self.at.distance(it.position.into()) < LEASH / 2.0)
            }
            Reason::Look => true,
        }
    }
}

/// Whether it is fit to seek a fight.
pub fn is_fit(now: &Situation) -> bool {
    now.player.health > LOW_HEALTH && weapons::is_armed(now)
}

pub fn candidates(now: &Situation, lead: Option<NodeId>, dice: &mut Rng) -> Vec<Candidate<Goal>> {
    let graph = &now.nav_map.graph;
    let visit = |node: Option<NodeId>, worth, reason| {
        node.map(|node| Candidate { node, worth, goal: Goal { at: graph[node].at, reason } })
    };
    let mut candidates = Vec::from_iter(item_candidates(now));
    if let Some(leader) = now.leader() {
        candidates.extend(visit(now.node_under(leader), LEADER_WORTH, Reason::Leader));
    } else {
        let zeal = if is_fit(now) { 1.0 } else { 0.3 };
        candidates.extend(visit(lead, HUNTING_WORTH * zeal, Reason::Look));
        let assailant = assailant(now).and_then(|foe| now.node_under(foe));
        candidates.extend(visit(assailant, HUNTING_WORTH * zeal, Reason::Look));
        let guess = hunch(now, dice).and_then(|foe| now.node_under(foe));
        candidates.extend(visit(guess, HUNCH_WORTH * zeal, Reason::Look));
    }
    for _ in 0..3 {
        let node =
            graph.random_node(dice).filter(|&it| !now.nav_map.terrain.harms(graph[it].sector));
        candidates.extend(visit(node, ROAMING_WORTH, Reason::Look));
    }
    candidates
}

/// An opponent who has just hurt a team-mate, who would call for help.
fn assailant<'a>(now: &Situation<'a>) -> Option<&'a Thing> {
    let players = &now.game.state().players;
    let mates = now.friends().filter_map(|body| Some(&players[body.player?]));
    let hurt = mates.filter(|mate| mate.damage_flash > 0);
    hurt.filter_map(|mate| now.level.thing(mate.attacker?)?.player)
        .find_map(|seat| now.opponents().find(|body| body.player == Some(seat)))
}

/// Now and then a bot guesses rightly where a foe is, which keeps a large map lively.
fn hunch<'a>(now: &Situation<'a>, dice: &mut Rng) -> Option<&'a Thing> {
    let foes = if now.is_deathmatch() {
        Vec::from_iter(now.opponents())
    } else {
        let things = now.level.things().map(|(_, thing)| thing);
        things.filter(|it| it.is(ThingFlags::COUNTS_AS_KILL) && it.health > 0).collect()
    };
    foes.get(dice.u32(..=2 * foes.len() as u32) as usize).copied()
}

pub fn item_candidates(now: &Situation) -> impl Iterator<Item = Candidate<Goal>> {
    let leader = now.leader().map(|leader| Point::from(leader.position));
    now.level.things().filter_map(move |(id, item)| {
        let (at, worth) = (Point::from(item.position), worth_of(now, item));
        if worth <= 0.0 || leader.is_some_and(|leader| leader.distance(at) > LEASH) {
            return None;
        }
        let node = now.nav_map.graph.node_touching(now.level, at, units(item.z))?;
        Some(Candidate { node, worth, goal: Goal { at, reason: Reason::Item(id) } })
    })
}

/// Zero for what is not needed, or could not be picked up.
fn worth_of(now: &Situation, item: &Thing) -> f32 {
    let sprite = item.is(ThingFlags::ITEM).then(|| now.game.tables()[item.state].sprite);
    let Some((pickup, _)) = sprite.and_then(|it| Pickup::for_sprite(it.in_doom()?)) else {
        return 0.0;
    };
    let player = now.player;
    let short_of = |have: i32, full: i32| (1.0 - have as f32 / full as f32).max(0.0);
    match pickup {
        Pickup::Health(amount) => short_of(player.health, 90) * amount as f32 * 6.0,
        Pickup::HealthBonus => short_of(player.health, 200) * 5.0,
        Pickup::ArmorBonus => short_of(player.armor, 200) * 3.0,
        Pickup::Soulsphere | Pickup::Megasphere => short_of(player.health, 200) * 200.0,
        Pickup::GreenArmor => short_of(player.armor, 80) * 45.0,
        Pickup::BlueArmor => short_of(player.armor, 160) * 90.0,
        Pickup::Key(key) if !player.keys[key as usize] => 80.0,
        Pickup::Power(Power::Invulnerability) => 150.0,
        Pickup::Power(Power::Invisibility) => 30.0,
        Pickup::Power(Power::Berserk) => short_of(player.health, 110) * 150.0,
        Pickup::Backpack => 15.0,
        Pickup::Ammo(ammo, clips) => ammo_worth(now, ammo, clips),
        Pickup::Weapon(weapon) => weapon_worth(now, weapon, item),
        _ => 0.0,
    }
}

fn weapon_worth(now: &Situation, weapon: Weapon, item: &Thing) -> f32 {
    let settings = &now.game.state().settings;
    let stays =
        settings.netgame && settings.mode != Mode::AltDeath && !item.is(ThingFlags::DROPPED);
    match now.game.tables()[weapon].ammo {
        _ if !now.player.owns(weapon) => {
            weapons::merit(weapon) * if weapons::is_armed(now) { 0.5 } else { 1.5 }
        }
        AmmoUse::Spends(ammo) if !stays => ammo_worth(now, ammo, 2),
        _ => 0.0,
    }
}

fn ammo_worth(now: &Situation, ammo: Ammo, clips: i32) -> f32 {
    let plenty = (now.player.max_ammo[ammo as usize] / 2).max(1);
    let lack = (1.0 - now.player.ammo[ammo as usize] as f32 / plenty as f32).max(0.0);
    let users = Weapon::ALL.into_iter().filter(|&weapon| {
        now.player.owns(weapon) && now.game.tables()[weapon].ammo == AmmoUse::Spends(ammo)
    });
    let merit = users.map(weapons::merit).fold(10.0, f32::max);
    lack * lack * merit * (0.1 + 0.1 * clips as f32)
}
