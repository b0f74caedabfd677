//! What each `name = value` line of a patch sets. Names arrive in lower case.

use ticlock_fixed::Fixed;

use super::{Patches, extended, numbers};
use crate::GameVersion;
use crate::tables::*;

const GLOWS: i32 = 0x8000;

/// BEX's names for the thing flags, by bit.
const FLAG_NAMES: &str = "SPECIAL SOLID SHOOTABLE NOSECTOR NOBLOCKMAP AMBUSH JUSTHIT JUSTATTACKED \
    SPAWNCEILING NOGRAVITY DROPOFF PICKUP NOCLIP SLIDE FLOAT TELEPORT MISSILE DROPPED SHADOW NOBLOOD \
    CORPSE INFLOAT COUNTKILL COUNTITEM SKULLFLY NOTDMATCH TRANSLATION1 TRANSLATION2";
/// These change play, as Boom's `TRANSLUCENT` does not.
const MBF_FLAG_NAMES: [&str; 3] = ["TOUCHY", "BOUNCES", "FRIEND"];

/// What is wrong with a line.
pub(super) enum LineError {
    /// Going on would play a different game from the one that the patch's author made.
    Fatal(String),
    /// Doom's ports skip it too.
    Skipped(String),
}

pub(super) fn unknown(field: &str) -> LineError {
    LineError::Skipped(format!("skipped the unknown field {field:?}"))
}

/// The row of a table that `number` stands for.
pub(super) fn row<T>(
    table: &str,
    number: i32,
    find: impl Fn(usize) -> Option<T>,
) -> Result<T, LineError> {
    let found = usize::try_from(number).ok().and_then(find);
    found.ok_or_else(|| LineError::Skipped(format!("skipped, as Doom has no {table} {number}")))
}

/// The same, for a table that later versions let a patch lengthen.
fn vanilla_row<T>(
    table: &str,
    number: i32,
    find: impl Fn(usize) -> Option<T>,
) -> Result<T, LineError> {
    row(table, number, find).map_err(|error| match error {
        LineError::Skipped(problem) if number > 0 => {
            LineError::Skipped(format!("{problem}; try --game-version mbf21"))
        }
        other => other,
    })
}

impl Patches {
    /// The frame that `number` stands for. Extended tables grow to hold it.
    pub(super) fn state(&mut self, number: i32) -> Result<StateId, LineError> {
        if !self.is_extended {
            return vanilla_row("frame", number, FrameId::from_number).map(StateId::from);
        }
        if number >= FrameId::COUNT as i32 {
            self.need(GameVersion::Mbf, || format!("frame {number}"));
        }
        within("frame", number, Tables::MAX_STATES, |row| self.tables.grow_to_state(row))
    }

    /// The kind of thing that `number` stands for, counting from 1.
    pub(super) fn kind(&mut self, number: i32) -> Result<KindId, LineError> {
        if !self.is_extended {
            return vanilla_row("thing", number, |n| ThingKind::from_number(n.checked_sub(1)?))
                .map(KindId::from);
        }
        if number > ThingKind::COUNT as i32 {
            self.need(GameVersion::Mbf, || format!("thing {number}"));
        }
        within("thing", number, Tables::MAX_KINDS, |row| {
            self.tables.grow_to_kind(row.checked_sub(1)?)
        })
    }

    pub(super) fn sound(&self, number: i32) -> Result<SoundId, LineError> {
        match self.is_extended {
            true => open_row("sound", number).map(SoundId::new),
            false => vanilla_row("sound", number, Sound::from_number).map(SoundId::from),
        }
    }

    fn sprite(&self, number: i32) -> Result<SpriteId, LineError> {
        match self.is_extended {
            true => open_row("sprite", number).map(SpriteId::new),
            false => vanilla_row("sprite", number, Sprite::from_number).map(SpriteId::from),
        }
    }
}

/// A row of an extended table. Going on without one that is past the limit would change the game.
fn within<T>(
    table: &str,
    number: i32,
    limit: usize,
    find: impl FnOnce(usize) -> Option<T>,
) -> Result<T, LineError> {
    usize::try_from(number).ok().and_then(find).ok_or_else(|| match number {
        ..=0 => LineError::Skipped(format!("skipped, as there is no {table} {number}")),
        _ => {
            LineError::Fatal(format!("{table} {number} is past the limit of {limit}; renumber it"))
        }
    })
}

/// The number of a sprite or a sound, in extended tables.
pub(super) fn open_row(table: &str, number: i32) -> Result<usize, LineError> {
    within(table, number, Tables::MAX_STATES, |row| (row < Tables::MAX_STATES).then_some(row))
}

/// Sets flags that are given by BEX's names.
pub(super) fn set_named_flags(
    patches: &mut Patches,
    kind: KindId,
    value: &str,
) -> Result<(), LineError> {
    let (mut bits, mut outcome) = (0, Ok(()));
    for word in numbers::flag_words(value) {
        let word = if word == "TRANSLATION" { "TRANSLATION1" } else { &word };

        match (FLAG_NAMES.split(' ').position(|name| name == word), word.parse::<i64>()) {
            (Some(bit), _) => bits |= 1 << bit,
            (None, Ok(number)) => bits |= number as u32,
            _ if patches.is_extended => match extended::thing_flag(word) {
                Ok(flag) => bits |= flag.bits(),
                Err(error) => outcome = Err(error),
            },
            _ if MBF_FLAG_NAMES.contains(&word) => {
                return Err(LineError::Fatal(format!(
                    "Doom has no flag {word:?}; the patch was made for MBF or a later engine, so add --game-version mbf"
                )));
            }
            _ => outcome = Err(LineError::Skipped(format!("skipped the unknown flag {word:?}"))),
        }
    }
    set_thing(patches, kind, "bits", bits.cast_signed()).and(outcome)
}

pub(super) fn set_thing(
    patches: &mut Patches,
    kind: KindId,
    field: &str,
    value: i32,
) -> Result<(), LineError> {
    let mut thing = patches.tables[kind];
    match field {
        "id #" => thing.editor_number = value,
        "hit points" => thing.health = value,
        "reaction time" => thing.reaction_tics = value,
        "pain chance" => thing.pain_chance = value,
        "speed" => thing.speed = value,
        "width" => thing.radius = Fixed::from_bits(value),
        "height" => thing.height = Fixed::from_bits(value),
        // Doom divides by it, and crashes if such a thing is ever hit.
        "mass" => thing.mass = if value == 0 && !patches.is_extended { 1 } else { value },
        "missile damage" => thing.damage = value,
        "bits" => {
            thing.flags = ThingFlags::from_bits_retain(value.cast_unsigned());
            thing.traits.is_translucent = false;
            if patches.is_extended
                && thing
                    .flags
                    .intersects(ThingFlags::TOUCHY | ThingFlags::BOUNCES | ThingFlags::FRIEND)
            {
                patches.need(GameVersion::Mbf, || "MBF's flags".into());
            }
        }
        "initial frame" => thing.spawn = patches.state(value)?,
        "first moving frame" => thing.see = patches.state(value)?,
        "injury frame" => thing.pain = patches.state(value)?,
        "close attack frame" => thing.melee = patches.state(value)?,
        "far attack frame" => thing.missile = patches.state(value)?,
        "death frame" => thing.death = patches.state(value)?,
        "exploding frame" => thing.gib = patches.state(value)?,
        "respawn frame" => thing.raise = patches.state(value)?,
        "alert sound" => thing.see_sound = patches.sound(value)?,
        "attack sound" => thing.attack_sound = patches.sound(value)?,
        "pain sound" => thing.pain_sound = patches.sound(value)?,
        "death sound" => thing.death_sound = patches.sound(value)?,
        "action sound" => thing.active_sound = patches.sound(value)?,
        _ => extended::set_thing(patches, &mut thing.traits, field, value)?,
    }
    patches.tables[kind] = thing;
    Ok(())
}

/// Vanilla quirk: DeHackEd writes the last frame's fields over the fist's entry.
pub(super) fn overflow_last_frame(
    patches: &mut Patches,
    field: &str,
    value: i32,
) -> Result<(), LineError> {
    let weapon_field = match field {
        "duration" => "ammo type",
        "codep frame" => "deselect frame",
        "next frame" => "select frame",
        "unknown 1" => "bobbing frame",
        "unknown 2" => "shooting frame",
        _ => return Err(unknown(field)),
    };
    set_weapon(patches, Weapon::Fist, weapon_field, value)
}

pub(super) fn set_frame(
    patches: &mut Patches,
    state: StateId,
    field: &str,
    value: i32,
) -> Result<(), LineError> {
    let mut row_of_table = patches.tables[state];
    match field {
        "sprite number" => row_of_table.sprite = patches.sprite(value)?,
        "sprite subnumber" => {
            row_of_table.picture = u8::try_from(value & (GLOWS - 1)).unwrap_or(u8::MAX);
            row_of_table.glows = value & GLOWS != 0;
        }
        "duration" => row_of_table.tics = value,
        "next frame" => row_of_table.next = patches.state(value)?,
        "unknown 1" => row_of_table.weapon_offset.0 = value,
        "unknown 2" => row_of_table.weapon_offset.1 = value,
        _ => extended::set_frame(patches, &mut row_of_table.traits, field, value)?,
    }
    patches.tables[state] = row_of_table;
    Ok(())
}

pub(super) fn set_weapon(
    patches: &mut Patches,
    which: Weapon,
    field: &str,
    value: i32,
) -> Result<(), LineError> {
    let mut weapon = *patches.tables.weapon(which);
    match field {
        "ammo type" => weapon.ammo = row("ammo type", value, AmmoUse::from_number)?,
        // DeHackEd has these two names the wrong way round.
        "deselect frame" => weapon.raise = patches.state(value)?,
        "select frame" => weapon.lower = patches.state(value)?,
        "bobbing frame" => weapon.ready = patches.state(value)?,
        "shooting frame" => weapon.fire = patches.state(value)?,
        "firing frame" => weapon.flash = patches.state(value)?,
        _ => extended::set_weapon(patches, &mut weapon.traits, field, value)?,
    }
    *patches.tables.weapon_mut(which) = weapon;
    Ok(())
}

pub(super) fn set_ammo(
    rules: &mut Rules,
    ammo: Ammo,
    field: &str,
    value: i32,
) -> Result<(), LineError> {
    match field {
        "max ammo" => rules.max_ammo[ammo as usize] = value,
        "per ammo" => rules.clip_size[ammo as usize] = value,
        _ => return Err(unknown(field)),
    }
    Ok(())
}

pub(super) fn set_rule(tables: &mut Tables, field: &str, value: i32) -> Result<(), LineError> {
    if field == "bfg cells/shot" {
        tables.weapon_mut(Weapon::Bfg).traits.ammo_per_shot = value;
    }
    let rules = &mut tables.rules;
    rules.sets_max_health |= field == "max health";
    let rule = match field {
        "initial health" => &mut rules.initial_health,
        "initial bullets" => &mut rules.initial_bullets,
        "max health" => &mut rules.max_health,
        "max armor" => &mut rules.max_armor,
        "green armor class" => &mut rules.green_armor_class,
        "blue armor class" => &mut rules.blue_armor_class,
        "max soulsphere" => &mut rules.max_soulsphere,
        "soulsphere health" => &mut rules.soulsphere_health,
        "megasphere health" => &mut rules.megasphere_health,
        "god mode health" => &mut rules.god_mode_health,
        "idfa armor" => &mut rules.arsenal_armor.0,
        "idfa armor class" => &mut rules.arsenal_armor.1,
        "idkfa armor" => &mut rules.arsenal_and_keys_armor.0,
        "idkfa armor class" => &mut rules.arsenal_and_keys_armor.1,
        "bfg cells/shot" => &mut rules.bfg_cells,
        "monsters infight" => {
            // The values are bytes of machine code that DeHackEd wrote into the program.
            rules.species_infight = match value {
                202 => false,
                221 => true,
                _ => return Err(LineError::Skipped("Monsters Infight must be 202 or 221".into())),
            };
            return Ok(());
        }
        _ => return Err(unknown(field)),
    };
    *rule = value;
    Ok(())
}
