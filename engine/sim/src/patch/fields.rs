//! What each `name = value` line of a patch sets. Names arrive in lower case.

use ticlock_fixed::Fixed;

use crate::tables::*;

const GLOWS: i32 = 0x8000;

/// BEX's names for the thing flags, by bit.
const FLAG_NAMES: &str = "SPECIAL SOLID SHOOTABLE NOSECTOR NOBLOCKMAP AMBUSH JUSTHIT JUSTATTACKED \
    SPAWNCEILING NOGRAVITY DROPOFF PICKUP NOCLIP SLIDE FLOAT TELEPORT MISSILE DROPPED SHADOW NOBLOOD \
    CORPSE INFLOAT COUNTKILL COUNTITEM SKULLFLY NOTDMATCH TRANSLATION1 TRANSLATION2";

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

/// The decimal number that `value` starts with. Flags may be written signed or unsigned.
fn number(value: &str) -> Result<i32, LineError> {
    let digits = value.split([' ', '\t', '#', ';']).next().unwrap_or_default();
    let parsed = digits.parse().or_else(|_| digits.parse::<u32>().map(u32::cast_signed));
    parsed.map_err(|_| LineError::Fatal(format!("{value:?} is not a whole decimal number")))
}

/// The row of a table that `value` numbers.
pub(super) fn row<T>(
    table: &str,
    value: &str,
    find: impl Fn(usize) -> Option<T>,
) -> Result<T, LineError> {
    let number = number(value)?;
    usize::try_from(number).ok().and_then(find).ok_or_else(|| {
        LineError::Fatal(format!(
            "Doom has no {table} {number}; the patch needs an engine with extended tables"
        ))
    })
}

pub(super) fn frame(value: &str) -> Result<FrameId, LineError> {
    row("frame", value, FrameId::from_number)
}

fn sound(value: &str) -> Result<Sound, LineError> {
    row("sound", value, Sound::from_number)
}

fn flags(value: &str) -> Result<ThingFlags, LineError> {
    let bit = |word: &str| {
        let word = if word.eq_ignore_ascii_case("TRANSLATION") { "TRANSLATION1" } else { word };
        match FLAG_NAMES.split(' ').position(|name| name.eq_ignore_ascii_case(word)) {
            Some(bit) => Ok(1 << bit),
            None => number(word).map_err(|_| {
                LineError::Fatal(format!(
                    "Doom has no flag {word:?}; the patch was made for Boom or a later engine"
                ))
            }),
        }
    };
    let mut words = value.split(['+', '|', ',', ' ', '\t']).filter(|word| !word.is_empty());
    let bits = words.try_fold(0, |bits, word| Ok(bits | bit(word)?))?;
    Ok(ThingFlags::from_bits_retain(i32::cast_unsigned(bits)))
}

pub(super) fn set_thing(thing: &mut ThingInfo, field: &str, value: &str) -> Result<(), LineError> {
    match field {
        "id #" => thing.editor_number = number(value)?,
        "hit points" => thing.health = number(value)?,
        "reaction time" => thing.reaction_tics = number(value)?,
        "pain chance" => thing.pain_chance = number(value)?,
        "speed" => thing.speed = number(value)?,
        "width" => thing.radius = Fixed::from_bits(number(value)?),
        "height" => thing.height = Fixed::from_bits(number(value)?),
        // Doom divides by it, and crashes if such a thing is ever hit.
        "mass" => thing.mass = Some(number(value)?).filter(|&mass| mass != 0).unwrap_or(1),
        "missile damage" => thing.damage = number(value)?,
        "bits" => thing.flags = flags(value)?,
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

pub(super) fn set_frame(
    tables: &mut Tables,
    id: FrameId,
    field: &str,
    value: &str,
) -> Result<(), LineError> {
    // Vanilla quirk: DeHackEd writes the last frame's fields over the fist's entry.
    if id as usize == FrameId::COUNT - 1 {
        let weapon_field = match field {
            "duration" => "ammo type",
            "codep frame" => "deselect frame",
            "next frame" => "select frame",
            "unknown 1" => "bobbing frame",
            "unknown 2" => "shooting frame",
            _ => return Err(unknown(field)),
        };
        return set_weapon(&mut tables[Weapon::Fist], weapon_field, value);
    }
    let row_of_table = &mut tables[id];
    match field {
        "sprite number" => row_of_table.sprite = row("sprite", value, Sprite::from_number)?,
        "sprite subnumber" => {
            let bits = number(value)?;
            row_of_table.picture = u8::try_from(bits & (GLOWS - 1)).unwrap_or(u8::MAX);
            row_of_table.glows = bits & GLOWS != 0;
        }
        "duration" => row_of_table.tics = number(value)?,
        "next frame" => row_of_table.next = frame(value)?,
        "unknown 1" => row_of_table.weapon_offset.0 = number(value)?,
        "unknown 2" => row_of_table.weapon_offset.1 = number(value)?,
        _ => return Err(unknown(field)),
    }
    Ok(())
}

pub(super) fn set_weapon(
    weapon: &mut WeaponInfo,
    field: &str,
    value: &str,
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
    value: &str,
) -> Result<(), LineError> {
    match field {
        "max ammo" => rules.max_ammo[ammo as usize] = number(value)?,
        "per ammo" => rules.clip_size[ammo as usize] = number(value)?,
        _ => return Err(unknown(field)),
    }
    Ok(())
}

pub(super) fn set_rule(rules: &mut Rules, field: &str, value: &str) -> Result<(), LineError> {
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
            rules.species_infight = match number(value)? {
                202 => false,
                221 => true,
                _ => return Err(LineError::Skipped("Monsters Infight must be 202 or 221".into())),
            };
            return Ok(());
        }
        _ => return Err(unknown(field)),
    };
    *rule = number(value)?;
    Ok(())
}
