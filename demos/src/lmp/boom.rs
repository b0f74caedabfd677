//! The headers of Boom's demos and its heirs', which also hold the game's options.

use std::ops::Range;

use ticlock_sim::{CompFlags, GameVersion, Options, Seat, Settings};

use super::{HEADER_SIZE, foreign};
use crate::DemoError;

pub(super) const BOOM: u8 = 202;
pub(super) const MBF: u8 = 203;
pub(super) const PRBOOM: u8 = 214;
pub(super) const MBF21: u8 = 221;

const BOOM_SIGNATURE: [u8; 6] = *b"\x1dBoom\xe6";
const MBF_SIGNATURE: [u8; 6] = *b"\x1dMBF\xe6\0";
/// What PrBoom+ puts before a header when `UMAPINFO` is loaded. The first level's name follows.
const UMAPINFO_PREFIX: &[u8] = b"\xffPR+UM\0\x01\x01\0\x08UMAPINFO";
const MAP_NAME_SIZE: usize = 8;
/// The seats that a header has room for. Only the first four are ever used.
const SEATS: usize = 32;
/// MBF21 first had this many flags. A shorter header than today's is played as it was then.
const FIRST_MBF21_FLAGS: usize = 23;

/// A part of a header, after the version and the signature.
#[derive(Clone, Copy)]
enum Field {
    /// Set when Boom was told to behave as Doom, which is complevel 7.
    Emulation,
    /// The byte that a vanilla header has at this place.
    Vanilla(usize),
    /// An option, by its name and its size. It is big-endian.
    Option(&'static str, usize),
    Unused(usize),
    /// A byte for each of 32 flags.
    AllFlags,
    /// A count, and a byte for each flag that can be set.
    CountedFlags,
}

fn layout(version: GameVersion) -> Vec<Field> {
    use Field::*;
    let (game, monsters) = ([1, 2, 3, 4, 8].map(Vanilla), [5, 6, 7].map(Vanilla));
    let [remember, friction, recoil, pushers, bobbing, insurance, infighting, dogs] = [
        "monsters_remember",
        "variable_friction",
        "weapon_recoil",
        "allow_pushers",
        "player_bobbing",
        "demo_insurance",
        "monster_infighting",
        "player_helpers",
    ]
    .map(|name| Option(name, 1));
    let (seed, distance) = (Option("seed", 4), Option("friend_distance", 2));
    let wits = [
        "monster_backing",
        "monster_avoid_hazards",
        "monster_friction",
        "help_friends",
        "dog_jumping",
        "monkeys",
    ]
    .map(|name| Option(name, 1));
    let boom = [
        &[Emulation][..],
        &game,
        &[remember, friction, recoil, pushers, Unused(1), bobbing],
        &monsters,
        &[insurance, seed],
    ]
    .concat();
    match version {
        GameVersion::Boom => [&boom[..], &[Unused(50)]].concat(),
        GameVersion::Mbf21 => [
            &game[..],
            &[remember, recoil, bobbing],
            &monsters,
            &[seed, infighting, dogs, distance],
            &wits,
            &[CountedFlags],
        ]
        .concat(),
        _ => [&boom[..], &[infighting, dogs, Unused(2), distance], &wits, &[AllFlags, Unused(6)]]
            .concat(),
    }
}

/// The version that a demo with this first byte is played as, if it is Boom or later.
pub(crate) fn game_version(first_byte: u8) -> Option<GameVersion> {
    match first_byte {
        BOOM => Some(GameVersion::Boom),
        MBF => Some(GameVersion::Mbf),
        PRBOOM => Some(GameVersion::PrBoom),
        MBF21 => Some(GameVersion::Mbf21),
        _ => None,
    }
}

pub(super) fn first_byte(version: GameVersion) -> Option<u8> {
    [BOOM, MBF, PRBOOM, MBF21].into_iter().find(|&byte| game_version(byte) == Some(version))
}

/// A demo from its real header on.
pub(super) fn without_prefix(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(UMAPINFO_PREFIX).and_then(|rest| rest.get(MAP_NAME_SIZE..)).unwrap_or(bytes)
}

/// The vanilla header that says the same, the options, and the rest of the demo.
pub(super) fn read(
    bytes: &[u8],
    version: GameVersion,
) -> Result<([u8; HEADER_SIZE], Options, &[u8]), DemoError> {
    let mut rest = bytes;
    let mut take = |size: usize| rest.split_off(..size).ok_or(DemoError::ShortHeader);
    let (mut header, mut options) = ([take(1)?[0]; HEADER_SIZE], Options::usual_for(version));
    // LxDoom writes MBF's number with Boom's signature.
    if take(BOOM_SIGNATURE.len())? == BOOM_SIGNATURE && version == GameVersion::Mbf {
        return Err(foreign::identify(bytes));
    }
    let settable = CompFlags::settable_in(version);
    let set_flags = |options: &mut Options, values: &[u8]| {
        settable.iter().zip(values).for_each(|(flag, &value)| options.comp.set(flag, value != 0));
    };
    for field in layout(version) {
        match field {
            Field::Emulation if take(1)?[0] != 0 && version == GameVersion::Boom => {
                return Err(DemoError::OtherEngine("Boom compatibility mode"));
            }
            Field::Emulation => {}
            Field::Vanilla(place) => header[place] = take(1)?[0],
            Field::Option(name, size) => {
                _ = options
                    .set(name, take(size)?.iter().fold(0, |sum, &it| sum << 8 | u32::from(it)))
            }
            Field::Unused(size) => _ = take(size)?,
            Field::AllFlags => set_flags(&mut options, take(u32::BITS as usize)?),
            Field::CountedFlags => {
                let count = usize::from(take(1)?[0]);
                if count > settable.iter().count() {
                    return Err(DemoError::OtherEngine("later MBF21"));
                }
                options.comp.set(CompFlags::VOODOOSCROLLER, count <= FIRST_MBF21_FLAGS);
                options.comp.set(CompFlags::RESERVEDLINEFLAG, count > FIRST_MBF21_FLAGS + 1);
                set_flags(&mut options, take(count)?);
            }
        }
    }
    header[HEADER_SIZE - Seat::VANILLA_COUNT..]
        .copy_from_slice(&take(SEATS)?[..Seat::VANILLA_COUNT]);
    Ok((header, options, rest))
}

/// Where a whole header, of any version and with any prefix, keeps what a user may change.
pub(super) struct Places {
    /// Each byte of the vanilla header.
    pub vanilla: [usize; HEADER_SIZE],
    /// Each option and flag, by its name in an `OPTIONS` lump.
    pub options: Vec<(String, Range<usize>)>,
    pub size: usize,
}

impl Places {
    /// `None` if the header is cut short.
    pub fn in_header(bytes: &[u8]) -> Option<Self> {
        let start = bytes.len() - without_prefix(bytes).len();
        let mut vanilla = std::array::from_fn(|place| start + place);
        let (mut options, mut at) = (Vec::new(), start + HEADER_SIZE);
        if let Some(version) = game_version(*bytes.get(start)?) {
            let flags = |first: usize, count: usize| {
                let names = CompFlags::settable_in(version).iter_names().zip(first..first + count);
                names.map(|((name, _), at)| {
                    let name = name.trim_start_matches("BOSS_").to_ascii_lowercase();
                    (format!("comp_{name}"), at..at + 1)
                })
            };
            at = start + 1 + BOOM_SIGNATURE.len();
            for field in layout(version) {
                at += match field {
                    Field::Emulation => 1,
                    Field::Unused(size) => size,
                    Field::Vanilla(place) => {
                        vanilla[place] = at;
                        1
                    }
                    Field::Option(name, size) => {
                        options.push((name.to_owned(), at..at + size));
                        size
                    }
                    Field::AllFlags => {
                        options.extend(flags(at, u32::BITS as usize));
                        u32::BITS as usize
                    }
                    Field::CountedFlags => {
                        let count = usize::from(*bytes.get(at)?);
                        options.extend(flags(at + 1, count));
                        1 + count
                    }
                };
            }
            let seats = vanilla[HEADER_SIZE - Seat::VANILLA_COUNT..].iter_mut();
            seats.zip(at..).for_each(|(place, seat)| *place = seat);
            at += SEATS;
        }
        (at <= bytes.len()).then_some(Self { vanilla, options, size: at })
    }
}

/// The header that says what the vanilla `header` does, and the options.
pub(super) fn write(header: [u8; HEADER_SIZE], settings: &Settings) -> Vec<u8> {
    let (version, options) = (settings.version, settings.options_in_force());
    let values = options.values();
    let value_of = |name| values.iter().find(|(it, _)| it == name).map_or(0, |&(_, value)| value);
    let flags = |which: CompFlags| which.iter().map(|flag| u8::from(options.comp.contains(flag)));
    let mut bytes = vec![header[0]];
    bytes.extend(if version == GameVersion::Boom { BOOM_SIGNATURE } else { MBF_SIGNATURE });
    for field in layout(version) {
        match field {
            Field::Emulation => bytes.push(0),
            Field::Vanilla(place) => bytes.push(header[place]),
            Field::Option(name, size) => bytes.extend(&value_of(name).to_be_bytes()[4 - size..]),
            Field::Unused(size) => bytes.resize(bytes.len() + size, 0),
            Field::AllFlags => bytes.extend(flags(CompFlags::all())),
            Field::CountedFlags => {
                let settable = CompFlags::settable_in(version);
                bytes.push(settable.iter().count() as u8);
                bytes.extend(flags(settable));
            }
        }
    }
    bytes.extend(&header[HEADER_SIZE - Seat::VANILLA_COUNT..]);
    bytes.resize(bytes.len() + SEATS - Seat::VANILLA_COUNT, 0);
    bytes
}
