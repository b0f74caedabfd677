//! How their programs tell whether two players have loaded the same game.

use std::fmt;

use sha1::{Digest, Sha1};
use ticlock_sim::Content;
use ticlock_sim::tables::*;
use ticlock_wad_tools::{IwadKind, MapName, Name, Wad, WadError, WadStack};

/// What a client says of its files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    /// The kind of IWAD.
    pub(crate) edition: Edition,
    /// The checksums.
    pub(crate) checksums: Checksums,
    /// The WADs' names, for messages.
    pub(crate) names: String,
}

impl Identity {
    /// `patched` is whether any patch was loaded, even one that changed nothing.
    pub fn of(content: &Content, patched: bool) -> Result<Self, WadError> {
        let wads = content.wads();
        let checksums = Checksums {
            wads: directory_sum(wads)?,
            tables: table_sum(content.patches().tables(), patched),
            freedoom: wads.contains(Name::new("FREEDOOM")),
        };
        let names = wads.files().iter().filter_map(|wad| wad.name().rsplit(['/', '\\']).next());
        let names = names.collect::<Vec<_>>().join(" ");
        Ok(Self { edition: Edition::of(wads.iwad_kind()), checksums, names })
    }
}

/// The checksums of a game's files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Checksums {
    /// SHA-1 of the WADs' directories, not of their contents.
    pub wads: [u8; 20],
    /// SHA-1 of the tables that DeHackEd can change.
    pub tables: [u8; 20],
    /// Whether the IWAD is one of Freedoom's.
    pub freedoom: bool,
}

/// A game and its release, by their numbers for them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edition {
    pub(crate) mode: u8,
    pub(crate) mission: u8,
}

/// Each IWAD's numbers and title.
const EDITIONS: [(IwadKind, Edition, &str); 6] = [
    (IwadKind::Shareware, Edition { mode: 0, mission: 0 }, "shareware Doom"),
    (IwadKind::Registered, Edition { mode: 1, mission: 0 }, "Doom"),
    (IwadKind::Retail, Edition { mode: 3, mission: 0 }, "Ultimate Doom"),
    (IwadKind::Doom2, Edition { mode: 2, mission: 1 }, "Doom II"),
    (IwadKind::Tnt, Edition { mode: 2, mission: 2 }, "TNT"),
    (IwadKind::Plutonia, Edition { mode: 2, mission: 3 }, "Plutonia"),
];

impl Edition {
    /// What a server reports until its first player comes.
    const UNDECIDED_MODE: u8 = 4;

    fn of(iwad: IwadKind) -> Self {
        let row = EDITIONS.into_iter().find(|&(kind, ..)| kind == iwad);
        let (_, edition, _) = row.unwrap_or(EDITIONS[0]);
        edition
    }

    fn row(self) -> Option<(IwadKind, Self, &'static str)> {
        EDITIONS.into_iter().find(|&(_, edition, _)| edition == self)
    }

    /// The IWAD, unless it is undecided or of a game that ticlock does not play.
    pub(crate) fn iwad(self) -> Option<IwadKind> {
        self.row().map(|(iwad, ..)| iwad)
    }

    /// Whether their server lets a game start on `map`.
    pub(crate) fn has(self, map: MapName) -> bool {
        let episodes = match self.iwad() {
            Some(IwadKind::Shareware) => 1,
            Some(IwadKind::Registered) => 3,
            Some(IwadKind::Retail) => 4,
            _ => return matches!(map, MapName::Numbered(1..=32)),
        };
        matches!(map, MapName::Episodic { episode, map: 1..=9 } if (1..=episodes).contains(&episode))
    }
}

impl fmt::Display for Edition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unknown = if self.mode == Self::UNDECIDED_MODE { "any game" } else { "another game" };
        f.pad(self.row().map_or(unknown, |(.., title)| title))
    }
}

/// An entry of a WAD's directory: an offset, a size and a name.
const ENTRY_SIZE: usize = 16;

fn feed(hasher: &mut Sha1, numbers: &[i32]) {
    numbers.iter().for_each(|number| hasher.update(number.to_be_bytes()));
}

#[doc(alias = "W_Checksum")]
fn directory_sum(wads: &WadStack) -> Result<[u8; 20], WadError> {
    let mut hasher = Sha1::new();
    for (wad, index) in wads.files().iter().filter(|wad| !wad.lumps().is_empty()).zip(0..) {
        for (lump, entry) in wad.lumps().iter().zip(stored_directory(wad)?.chunks_exact(ENTRY_SIZE))
        {
            hasher.update(entry[8..].split(|&byte| byte == 0).next().unwrap_or_default());
            hasher.update([0]);
            let offset = i32::from_le_bytes([entry[0], entry[1], entry[2], entry[3]]);
            feed(&mut hasher, &[index, offset, lump.size.cast_signed()]);
        }
    }
    Ok(hasher.finalize().into())
}

/// The directory as the file has it, because the sum keeps each name's case and a [`Name`] does not.
fn stored_directory(wad: &Wad) -> Result<Vec<u8>, WadError> {
    let read = |offset, size| {
        let mut span = wad.lumps()[0];
        (span.offset, span.size) = (offset, size);
        wad.read_lump(span)
    };
    let start = u32::from_le_bytes(read(8, 4)?.try_into().unwrap_or_default());
    read(start, (wad.lumps().len() as u32).saturating_mul(ENTRY_SIZE as u32))
}

#[doc(alias = "DEH_Checksum")]
fn table_sum(tables: &Tables, patched: bool) -> [u8; 20] {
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
