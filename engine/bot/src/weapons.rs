//! What each weapon is good for, and when it is safe to fire.

use ticlock_sim::tables::Weapon;
use ticlock_sim::{Buttons, Power, Thing};

use crate::point::{Point, units};
use crate::situation::Situation;

/// From pulling the trigger until a rocket has left.
pub const LAUNCH_TICS: u32 = 9;
/// A rocket's blast reaches 128 units, and its firer may be running after it.
const BLAST_CLEARANCE: f32 = 176.0;
/// Doom aims up and down by itself, but only this far and this steeply.
const AUTOAIM_RANGE: f32 = 1024.0;
const AUTOAIM_SLOPE: f32 = 100.0 / 160.0;
const MUZZLE_HEIGHT: f32 = 32.0;
const MELEE_RANGE: f32 = 80.0;
/// Changing weapons takes a second, so another must be this much better.
const WORTH_CHANGING: f32 = 1.3;

#[derive(Clone, Copy, Debug)]
pub struct Handling {
    /// How good it is at 100, 350 and 800 units.
    ratings: [f32; 3],
    /// The distance to fight at.
    pub range: f32,
    /// In units per tic, for those that fire missiles.
    pub missile_speed: Option<f32>,
}

pub fn handling(weapon: Weapon) -> Handling {
    let (ratings, range, missile_speed) = match weapon {
        Weapon::Fist => ([3.0, 1.0, 1.0], 0.0, None),
        Weapon::Chainsaw => ([18.0, 2.0, 2.0], 0.0, None),
        Weapon::Pistol => ([15.0, 15.0, 15.0], 250.0, None),
        Weapon::Shotgun => ([55.0, 50.0, 35.0], 220.0, None),
        Weapon::SuperShotgun => ([110.0, 70.0, 25.0], 130.0, None),
        Weapon::Chaingun => ([60.0, 60.0, 55.0], 300.0, None),
        Weapon::RocketLauncher => ([0.0, 90.0, 45.0], 400.0, Some(20.0)),
        Weapon::PlasmaRifle => ([105.0, 95.0, 45.0], 260.0, Some(25.0)),
        Weapon::Bfg => ([110.0, 125.0, 50.0], 260.0, Some(25.0)),
    };
    Handling { ratings, range, missile_speed }
}

pub fn is_melee(weapon: Weapon) -> bool {
    matches!(weapon, Weapon::Fist | Weapon::Chainsaw)
}

/// How good a weapon is at its best.
pub fn merit(weapon: Weapon) -> f32 {
    handling(weapon).ratings.into_iter().fold(0.0, f32::max)
}

fn rating(now: &Situation, weapon: Weapon, distance: f32) -> f32 {
    let [near, middle, far] = handling(weapon).ratings;
    let blend = |from: f32, to: f32, share: f32| from + (to - from) * share.clamp(0.0, 1.0);
    match weapon {
        _ if !is_loaded(now, weapon) => 0.0,
        Weapon::RocketLauncher if distance < BLAST_CLEARANCE => 0.0,
        Weapon::Fist if now.player.has_power(Power::Berserk) && distance < 2.0 * MELEE_RANGE => {
            50.0
        }
        _ if distance < 350.0 => blend(near, middle, (distance - 100.0) / 250.0),
        _ => blend(middle, far, (distance - 350.0) / 450.0),
    }
}

fn is_loaded(now: &Situation, weapon: Weapon) -> bool {
    let tables = now.game.tables();
    let per_shot = match weapon {
        Weapon::Bfg => tables.rules.bfg_cells,
        Weapon::SuperShotgun => 2,
        _ => 1,
    };
    now.player.owns(weapon)
        && now.player.supply(tables[weapon].ammo).is_none_or(|it| it >= per_shot)
}

/// Whether it has anything better than a pistol to fight with.
pub fn is_armed(now: &Situation) -> bool {
    Weapon::ALL.into_iter().any(|weapon| merit(weapon) > 30.0 && is_loaded(now, weapon))
}

/// Asks for a better weapon for this distance, if there is one.
pub fn choose(now: &Situation, distance: f32) -> Buttons {
    let rate = |weapon| rating(now, weapon, distance);
    // The shotguns share a key, which would toggle between them for as long as it was held.
    let outclassed = |weapon| weapon == Weapon::Shotgun && now.player.owns(Weapon::SuperShotgun);
    let choices = Weapon::ALL.into_iter().filter(|&weapon| !outclassed(weapon));
    let best = choices.max_by(|&a, &b| rate(a).total_cmp(&rate(b)));
    let held = now.player.next_weapon.unwrap_or(now.player.weapon);
    let better = best.filter(|&best| rate(best) > rate(held) * WORTH_CHANGING);
    better.map_or(Buttons::NONE, Buttons::choose)
}

/// Shoots a switch, which only bullets and blows set off.
pub fn shoot_switch(now: &Situation) -> Buttons {
    let weapon = now.player.weapon;
    let is_clear = || !now.friends().any(|friend| is_in_line_of_fire(now, friend, weapon));
    match handling(weapon).missile_speed {
        None if now.player.next_weapon.is_none() && is_clear() => Buttons::FIRE,
        None => Buttons::NONE,
        Some(_) if is_loaded(now, Weapon::Pistol) => Buttons::choose(Weapon::Pistol),
        Some(_) => Buttons::choose(Weapon::Fist),
    }
}

/// Whether the weapon in hand can hit `foe` from here at all.
pub fn can_reach(now: &Situation, foe: &Thing) -> bool {
    let distance = now.distance_to(foe);
    let rise = (units(foe.z - now.body.z)).abs() - MUZZLE_HEIGHT;
    let range =
        if is_melee(now.player.weapon) { MELEE_RANGE + units(foe.radius) } else { AUTOAIM_RANGE };
    distance < range && rise < distance * AUTOAIM_SLOPE
}

/// Whether a shot at `foe` would spare the bot and its friends.
pub fn is_safe_to_fire(now: &Situation, foe: &Thing) -> bool {
    let weapon = now.player.next_weapon.unwrap_or(now.player.weapon);
    let explodes = weapon == Weapon::RocketLauncher;
    let endangers = |friend: &Thing| {
        let from_foe = Point::from(friend.position).distance(foe.position.into());
        let blasted = from_foe < BLAST_CLEARANCE + doubt(now);
        explodes && blasted || is_in_line_of_fire(now, friend, weapon)
    };
    (!explodes || has_room_for_rocket(now, foe)) && !now.friends().any(endangers)
}

/// The later the shot, the less sure anyone's position, by this many units.
fn doubt(now: &Situation) -> f32 {
    4.0 * now.delay as f32
}

fn is_in_line_of_fire(now: &Situation, friend: &Thing, weapon: Weapon) -> bool {
    const MARGIN: f32 = 48.0;
    const RUNNING_SPEED: f32 = 8.0;
    // The tangent of the angle by which a shot can stray.
    let spread = match weapon {
        Weapon::Bfg => 1.5,
        Weapon::SuperShotgun => 0.3,
        _ => 0.2,
    };
    let ahead = Point::along(now.me.angle);
    // Both go on moving until the shot leaves, and the friend while a missile flies.
    let pace = Point::from(friend.momentum);
    let flight_tics = handling(weapon).missile_speed.map_or(0.0, |it| now.distance_to(friend) / it);
    let soon = pace * (now.delay + 8) as f32;
    let aside = now.me.velocity * 8.0;
    let is_rocket = weapon == Weapon::RocketLauncher;
    let margin = doubt(now) + if is_rocket { BLAST_CLEARANCE } else { MARGIN };
    let crosses =
        [Point::ZERO, soon, soon - aside, soon + pace * flight_tics].into_iter().any(|drift| {
            let offset = Point::from(friend.position) + drift - now.me.at;
            let (along, across) = (offset.dot(ahead), offset.dot(ahead.right()).abs());
            along > 0.0 && across < margin + along * spread
        });
    // A friend who is running may be out from behind a wall by then.
    let may_emerge = pace.length() > RUNNING_SPEED && now.distance_to(friend) < AUTOAIM_RANGE / 2.0;
    crosses && (may_emerge || now.game.can_see(now.body, friend))
}

fn has_room_for_rocket(now: &Situation, foe: &Thing) -> bool {
    let clearance = BLAST_CLEARANCE + doubt(now);
    let muzzle = units(now.body.z) + MUZZLE_HEIGHT;
    let slope = units(foe.z - now.body.z) / now.distance_to(foe).max(1.0);
    let flight = Point::along(now.me.angle) * clearance;
    let foe_soon =
        Point::from(foe.position) + Point::from(foe.momentum) * (LAUNCH_TICS + now.delay) as f32;
    [now.me.at, now.me.at + now.me.velocity * LAUNCH_TICS as f32].into_iter().all(|from| {
        let to = (from + flight, muzzle + slope * clearance);
        from.distance(foe_soon) > clearance
            && now.nav_map.terrain.is_clear_shot(now.level, (from, muzzle), to)
    })
}
