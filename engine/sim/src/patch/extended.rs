//! The fields, flags and sections that only Boom's heirs know. Names arrive in lower case.

use bitflags::Flags;
use ticlock_fixed::Fixed;
use ticlock_wad_tools::MapName;

use super::fields::{LineError, unknown};
use super::header::Section;
use super::{Patches, numbers};
use crate::GameVersion;
use crate::tables::*;

pub(super) const MBF21_BITS: &str = "mbf21 bits";

fn unknown_flag(word: &str) -> LineError {
    LineError::Skipped(format!("skipped the unknown flag {word:?}"))
}

/// One of the `Bits` past Doom's, by its name in upper case.
pub(super) fn thing_flag(word: &str) -> Result<ThingFlags, LineError> {
    Ok(match word {
        "UNUSED1" => ThingFlags::coloured(2),
        "TOUCHY" | "UNUSED2" => ThingFlags::TOUCHY,
        "BOUNCES" | "UNUSED3" => ThingFlags::BOUNCES,
        "FRIEND" | "UNUSED4" => ThingFlags::FRIEND,
        "TRANSLUCENT" => ThingFlags::TRANSLUCENT,
        _ => return Err(unknown_flag(word)),
    })
}

/// The number that named `MBF21 Bits` add up to in this section, and any name that was skipped.
pub(super) fn named_bits(section: Section, value: &str) -> (i32, Result<(), LineError>) {
    fn bit<F: Flags<Bits = u32>>(word: &str) -> Option<u32> {
        F::from_name(word).map(|flag| flag.bits())
    }
    let (mut bits, mut outcome) = (0, Ok(()));
    for word in numbers::flag_words(value) {
        let named = match section {
            Section::Thing(_) => bit::<Mbf21Flags>(&word),
            Section::Weapon(_) => bit::<WeaponFlags>(&word),
            _ => (word == "SKILL5FAST").then_some(1),
        };
        match named {
            Some(bit) => bits |= bit,
            None => outcome = Err(unknown_flag(&word)),
        }
    }
    (bits.cast_signed(), outcome)
}

/// Refuses one of MBF21's fields in Doom's own tables, and otherwise notes that it is used.
fn admit(patches: &mut Patches, field: &str) -> Result<(), LineError> {
    if !patches.is_extended {
        return Err(unknown(field));
    }
    patches.need(GameVersion::Mbf21, || format!("the field {field:?}"));
    Ok(())
}

pub(super) fn set_thing(
    patches: &mut Patches,
    traits: &mut ThingTraits,
    field: &str,
    value: i32,
) -> Result<(), LineError> {
    let group = Some(value).filter(|&group| group >= 0);
    match field {
        _ if !patches.is_extended => {}
        "dropped item" => {
            traits.dropped_item = (value != 0).then(|| patches.kind(value)).transpose()?;
            return Ok(());
        }
        MBF21_BITS => traits.flags = Mbf21Flags::from_bits_truncate(value.cast_unsigned()),
        "fast speed" => traits.fast_speed = Some(value).filter(|&speed| speed != -1),
        "melee range" => traits.melee_range = Fixed::from_bits(value),
        "rip sound" => traits.rip_sound = patches.sound(value)?,
        "infighting group" => traits.infighting_group = group,
        "splash group" => traits.splash_group = group,
        "projectile group" => {
            traits.projectile_group =
                group.map_or(ProjectileGroup::Alone, ProjectileGroup::Numbered)
        }
        _ => return Err(unknown(field)),
    }
    admit(patches, field)
}

pub(super) fn set_frame(
    patches: &mut Patches,
    traits: &mut FrameTraits,
    field: &str,
    value: i32,
) -> Result<(), LineError> {
    match field.strip_prefix("args").and_then(|place| place.parse().ok()) {
        Some(place @ 1..=FrameTraits::ARGUMENTS) => traits.set_argument(place - 1, value),
        _ if field == MBF21_BITS => traits.halves_when_fast = value & 1 != 0,
        _ => return Err(unknown(field)),
    }
    admit(patches, field)
}

pub(super) fn set_weapon(
    patches: &mut Patches,
    traits: &mut WeaponTraits,
    field: &str,
    value: i32,
) -> Result<(), LineError> {
    match field {
        "ammo per shot" => (traits.ammo_per_shot, traits.overrides_attacks) = (value, true),
        MBF21_BITS => traits.flags = WeaponFlags::from_bits_truncate(value.cast_unsigned()),
        _ => return Err(unknown(field)),
    }
    admit(patches, field)
}

/// A line of `[PARS]`: `par`, an episode unless it is for Doom II, a map and the seconds.
pub(super) fn par(line: &str) -> Option<(MapName, i32)> {
    let mut words = numbers::without_comment(line).split_ascii_whitespace();
    words.next().filter(|word| word.eq_ignore_ascii_case("par"))?;
    Some(match Vec::from_iter(words)[..] {
        [map, seconds] => (MapName::Numbered(map.parse().ok()?), seconds.parse().ok()?),
        [episode, map, seconds] => (
            MapName::Episodic { episode: episode.parse().ok()?, map: map.parse().ok()? },
            seconds.parse().ok()?,
        ),
        _ => return None,
    })
}
