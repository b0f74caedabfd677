//! What each `name = value` line of a patch sets. Names arrive in lower case.

use ticlock_fixed::Fixed;

use super::numbers;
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
    usize::try_from(number).ok().and_then(find).ok_or_else(|| {
        LineError::Skipped(format!(
            "skipped, as Doom has no {table} {number}; the patch may need an engine with extended tables"
        ))
    })
}

pub(super) fn frame(number: i32) -> Result<FrameId, LineError> {
    row("frame", number, FrameId::from_number)
}

fn sound(number: i32) -> Result<Sound, LineError> {
    row("sound", number, Sound::from_number)
}

/// Sets flags that are given by BEX's names.
pub(super) fn set_named_flags(thing: &mut ThingInfo, value: &str) -> Result<(), LineError> {
    let (mut bits, mut outcome) = (0, Ok(()));
    let value = numbers::without_comment(value).to_ascii_uppercase();
    for word in value.split(['+', '|', ',', ' ', '\t']).filter(|word| !word.is_empty()) {
        let word = if word == "TRANSLATION" { "TRANSLATION1" } else { word };
        match (FLAG_NAMES.split(' ').position(|name| name == word), word.parse::<i64>()) {
            (Some(bit), _) => bits |= 1 << bit,
            (None, Ok(number)) => bits |= number as u32,
            _ if MBF_FLAG_NAMES.contains(&word) => {
                return Err(LineError::Fatal(format!(
                    "Doom has no flag {word:?}; the patch was made for MBF or a later engine"
                )));
            }
            _ => outcome = Err(LineError::Skipped(format!("skipped the unknown flag {word:?}"))),
        }
    }
    thing.flags = ThingFlags::from_bits_retain(bits);
    outcome
}

pub(super) fn set_thing(thing: &mut ThingInfo, field: &str, value: i32) -> Result<(), LineError> {
    match field {
        "id #" => thing.editor_number = value,
        "hit points" => thing.health = value,
        "reaction time" => thing.reaction_tics = value,
        "pain chance" => thing.pain_chance = value,
        "speed" => thing.speed = value,
        "width" => thing.radius = Fixed::from_bits(value),
        "height" => thing.height = Fixed::from_bits(value),
        // Doom divides by it, and crashes if such a thing is ever hit.
        "mass" => thing.mass = if value == 0 { 1 } else { value },
        "missile damage" => thing.damage = value,
        "bits" => thing.flags = ThingFlags::from_bits_retain(value.cast_unsigned()),
        "initial frame" => thing.spawn = frame(value)?,
        "first moving frame" => thing.see = frame(value)?,
        "injury frame" => thing.pain = frame(value)?,
        "close attack frame" => thing.melee = frame(value)?,
        "far attack frame" => thing.missile = frame(value)?,
        "death frame" => thing.death = frame(value)?,
        "exploding frame" => thing.gib = frame(value)?,
        "respawn frame" => thing.raise = frame(value)?,
        "alert sound" => thing.see_sound = sound(value)?,
        "attack sound" => thing.attack_sound = sound(value)?,
        "pain sound" => thing.pain_sound = sound(value)?,
        "death sound" => thing.death_sound = sound(value)?,
        "action sound" => thing.active_sound = sound(value)?,
        _ => return Err(unknown(field)),
    }
    Ok(())
}

/// Vanilla quirk: DeHackEd writes the last frame's fields over the fist's entry.
pub(super) fn overflow_last_frame(
    fist: &mut WeaponInfo,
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
    set_weapon(fist, weapon_field, value)
}

pub(super) fn set_frame(
    row_of_table: &mut Frame,
    field: &str,
    value: i32,
) -> Result<(), LineError> {
    match field {
        "sprite number" => row_of_table.sprite = row("sprite", value, Sprite::from_number)?,
        "sprite subnumber" => {
            row_of_table.picture = u8::try_from(value & (GLOWS - 1)).unwrap_or(u8::MAX);
            row_of_table.glows = value & GLOWS != 0;
        }
        "duration" => row_of_table.tics = value,
        "next frame" => row_of_table.next = frame(value)?,
        "unknown 1" => row_of_table.weapon_offset.0 = value,
        "unknown 2" => row_of_table.weapon_offset.1 = value,
        _ => return Err(unknown(field)),
    }
    Ok(())
}

pub(super) fn set_weapon(
    weapon: &mut WeaponInfo,
    field: &str,
    value: i32,
) -> Result<(), LineError> {
    match field {
        "ammo type" => weapon.ammo = row("ammo type", value, AmmoUse::from_number)?,
        // DeHackEd has these two names the wrong way round.
        "deselect frame" => weapon.raise = frame(value)?,
        "select frame" => weapon.lower = frame(value)?,
        "bobbing frame" => weapon.ready = frame(value)?,
        "shooting frame" => weapon.fire = frame(value)?,
        "firing frame" => weapon.flash = frame(value)?,
        _ => return Err(unknown(field)),
    }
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

pub(super) fn set_rule(rules: &mut Rules, field: &str, value: i32) -> Result<(), LineError> {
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
