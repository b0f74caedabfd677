//! Their checksum of the tables that DeHackEd can change.

use sha1::{Digest, Sha1};
use ticlock_sim::tables::*;

use super::{Sum, feed};

#[doc(alias = "DEH_Checksum")]
pub(super) fn sum(tables: &Tables, patched: bool) -> Sum {
    let (mut hasher, rules) = (Sha1::new(), &tables.rules);
    for (clip, most) in rules.clip_size.into_iter().zip(rules.max_ammo) {
        feed(&mut hasher, &[clip, most]);
    }
    for frame in FrameId::ALL.map(|id| tables[id]) {
        let picture = i32::from(frame.picture) | i32::from(frame.glows) << 15;
        let (x, y) = frame.weapon_offset;
        feed(&mut hasher, &[frame.sprite as i32, picture, frame.tics, frame.next as i32, x, y]);
    }
    feed(&mut hasher, &rule_numbers(rules));
    let unpatched = Tables::default();
    for action in FrameId::ALL.map(|id| tables[id].action) {
        // Their table of original actions is filled in by the first patch, so until then it is empty.
        let original = FrameId::ALL.into_iter().find(|&id| unpatched[id].action == action);
        let known = original.filter(|_| patched || action.is_none());
        feed(&mut hasher, &[known.map_or(-1, |id| id as i32)]);
    }
    ThingKind::ALL.iter().for_each(|&kind| feed(&mut hasher, &thing_numbers(&tables[kind])));
    Weapon::ALL.iter().for_each(|&weapon| feed(&mut hasher, &weapon_numbers(&tables[weapon])));
    hasher.finalize().into()
}

/// What Chocolate Doom may make of a patch in BEX's notation. It skips a `[CODEPTR]` section, and
/// reads flags that are given by name as none. The tables do not show which of those a patch used.
pub(super) fn without_bex(tables: &Tables) -> [Tables; 3] {
    let unpatched = Tables::default();
    [(true, false), (false, true), (true, true)].map(|(skips_actions, clears_flags)| {
        let mut tables = tables.clone();
        for id in FrameId::ALL.into_iter().filter(|_| skips_actions) {
            tables[id].action = unpatched[id].action;
        }
        for kind in ThingKind::ALL {
            if clears_flags && tables[kind].flags != unpatched[kind].flags {
                tables[kind].flags = ThingFlags::empty();
            }
        }
        tables
    })
}

#[rustfmt::skip]
fn rule_numbers(rules: &Rules) -> [i32; 15] {
    [
        rules.initial_health, rules.initial_bullets, rules.max_health, rules.max_armor,
        rules.green_armor_class, rules.blue_armor_class, rules.max_soulsphere,
        rules.soulsphere_health, rules.megasphere_health, rules.god_mode_health,
        rules.arsenal_armor.0, rules.arsenal_armor.1,
        rules.arsenal_and_keys_armor.0, rules.arsenal_and_keys_armor.1, rules.bfg_cells,
    ]
}

#[rustfmt::skip]
fn thing_numbers(thing: &ThingInfo) -> [i32; 23] {
    [
        thing.editor_number, thing.spawn as i32, thing.health, thing.see as i32,
        thing.see_sound as i32, thing.reaction_tics, thing.attack_sound as i32, thing.pain as i32,
        thing.pain_chance, thing.pain_sound as i32, thing.melee as i32, thing.missile as i32,
        thing.death as i32, thing.gib as i32, thing.death_sound as i32, thing.speed,
        thing.radius.to_bits(), thing.height.to_bits(), thing.mass, thing.damage,
        thing.active_sound as i32, thing.flags.bits().cast_signed(), thing.raise as i32,
    ]
}

fn weapon_numbers(weapon: &WeaponInfo) -> [i32; 6] {
    const NO_AMMO: i32 = 5;
    let ammo = match weapon.ammo {
        AmmoUse::Spends(ammo) => ammo as i32,
        AmmoUse::SpendsLimitOf(ammo) => Ammo::COUNT as i32 + ammo as i32,
        AmmoUse::Nothing => NO_AMMO,
    };
    let [raise, lower, ready, fire, flash] =
        [weapon.raise, weapon.lower, weapon.ready, weapon.fire, weapon.flash].map(|id| id as i32);
    [ammo, raise, lower, ready, fire, flash]
}
