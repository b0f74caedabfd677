//! What in a game's add-ons cannot be drawn or heard. It is left out when it is wanted, when there
//! is nobody to tell, so it is looked for as the game is loaded.

use std::collections::BTreeSet;

use ticlock_audio::{music_flaw, sound_flaw};
use ticlock_sim::{Content, tables};
use ticlock_wad_tools::graphics::{Flat, Picture};
use ticlock_wad_tools::{LumpId, Name, Wad, WadError, WadStack};

use crate::warning::Warning;

/// How the pictures of the menus, the status bar and the other screens start.
const SCREEN_PICTURES: [&str; 14] = [
    "TITLEPIC", "INTERPIC", "CREDIT", "HELP", "BOSSBACK", "VICTORY2", "ENDPIC", "PFUB", "M_",
    "STBAR", "STF", "STCFN", "CWILV", "WILV",
];
const MAX_PLACEHOLDER_BYTES: u32 = 4;
/// Several times the largest vanilla add-on. Past it, a kind of lump goes unchecked.
const MAX_CHECKED_BYTES: u64 = 16 << 20;

/// A line for each kind of flaw, with its first example.
pub fn warnings(content: &Content) -> Vec<Warning> {
    let kinds = [directories, pictures, flats, sounds, songs, textures, unmarked, map_info]
        .map(|kind| kind(content));
    let line = |flaws: Vec<String>| match &flaws[..] {
        [] => None,
        [only] => Some(only.clone()),
        [first, rest @ ..] => Some(format!("{first} (and {} more like it)", rest.len())),
    };
    kinds.into_iter().filter_map(line).map(Warning::Other).collect()
}

fn is_added(wads: &WadStack, lump: LumpId) -> bool {
    !std::ptr::eq(wads.file_of(lump), wads.iwad())
}

/// Describes each lump that an add-on has and `flaw` finds fault with.
///
/// One of a few bytes is a placeholder, which WADs use to blank a picture or a sound.
fn check(
    wads: &WadStack,
    lumps: impl IntoIterator<Item = LumpId>,
    flaw: impl Fn(LumpId) -> Option<String>,
) -> Vec<String> {
    let added = lumps
        .into_iter()
        .filter(|&id| is_added(wads, id) && wads.lump(id).size > MAX_PLACEHOLDER_BYTES);
    let mut bytes = 0;
    let within_limit = BTreeSet::from_iter(added).into_iter().take_while(|&id| {
        bytes += u64::from(wads.lump(id).size);
        bytes - u64::from(wads.lump(id).size) < MAX_CHECKED_BYTES
    });
    let describe = |id| {
        let (name, file) = (wads.lump(id).name, wads.file_of(id).name());
        Some(format!("lump {name} in {file}: {}", flaw(id)?))
    };
    within_limit.filter_map(describe).collect()
}

/// The lumps in use whose names start with one of `starts`.
fn named<'a>(wads: &'a WadStack, starts: &'a [&str]) -> impl Iterator<Item = LumpId> {
    let fits = |name: &Name| starts.iter().any(|it| name.as_bytes().starts_with(it.as_bytes()));
    wads.names().filter(fits).filter_map(|name| wads.find(name))
}

fn reason(error: WadError) -> String {
    match error {
        WadError::BadLump { fault, .. } => fault.to_string(),
        _ => "it cannot be read".into(),
    }
}

fn directories(content: &Content) -> Vec<String> {
    let describe = |wad: &Wad| {
        let flaws = wad.flaws();
        (!flaws.is_empty()).then(|| format!("{}: {}", wad.name(), flaws.join(", and ")))
    };
    content.wads().files().iter().filter_map(describe).collect()
}

fn map_info(content: &Content) -> Vec<String> {
    content.map_info().warnings().to_vec()
}

fn pictures(content: &Content) -> Vec<String> {
    let wads = content.wads();
    let patches = content.textures().iter().flat_map(|texture| &texture.patches);
    // A lone end marker brings other lumps among the sprites.
    let is_sprite = |&id: &LumpId| {
        matches!(
            wads.lump(id).name.as_bytes(),
            [_, _, _, _, b'A'..=b']', b'0'..=b'8']
                | [_, _, _, _, b'A'..=b']', b'0'..=b'8', _, b'0'..=b'8']
        )
    };
    let sprites = wads.sprite_lumps().iter().copied().filter(is_sprite);
    let lumps = patches.filter_map(|patch| wads.find(patch.name)).chain(sprites);
    check(wads, lumps.chain(named(wads, &SCREEN_PICTURES)), |id| {
        Some(format!("not drawn, as {}", reason(Picture::load_lump(wads, id).err()?)))
    })
}

fn flats(content: &Content) -> Vec<String> {
    let wads = content.wads();
    check(wads, wads.flat_lumps().iter().copied(), |id| {
        let is_whole = |it: Vec<u8>| match it.starts_with(b"\x89PNG") {
            true => Picture::load_lump(wads, id).is_ok(),
            false => it.len() >= size_of::<Flat>(),
        };
        (!wads.read_lump(id).is_ok_and(is_whole))
            .then(|| "it is among the flats, but is not one".into())
    })
}

fn sounds(content: &Content) -> Vec<String> {
    let wads = content.wads();
    let names = tables::Sound::ALL.map(|sound| content.patches().sound_lump(sound));
    check(wads, names.into_iter().filter_map(|name| wads.find(name)), |id| {
        Some(format!("not heard, as {}", sound_flaw(wads, wads.lump(id).name)?))
    })
}

fn songs(content: &Content) -> Vec<String> {
    let wads = content.wads();
    check(wads, named(wads, &["D_", "GENMIDI"]), |id| music_flaw(wads, wads.lump(id).name))
}

fn textures(content: &Content) -> Vec<String> {
    let wads = content.wads();
    if !named(wads, &["PNAMES", "TEXTURE"]).any(|table| is_added(wads, table)) {
        return Vec::new();
    }
    let flawed = content.textures().iter().filter_map(|texture| {
        let patch = texture.patches.iter().find(|patch| !wads.contains(patch.name))?;
        Some(format!(
            "texture {} is not drawn whole, as no loaded WAD has its patch {}; it may be for another IWAD",
            texture.name, patch.name
        ))
    });
    flawed.collect()
}

/// Lumps that are meant to replace a sprite or a flat, but have no markers to say so.
fn unmarked(content: &Content) -> Vec<String> {
    let wads = content.wads();
    let marked = BTreeSet::from_iter(wads.sprite_lumps().iter().chain(wads.flat_lumps()).copied());
    let has_size_of_flat = |&id: &LumpId| wads.lump(id).size as usize == size_of::<Flat>();
    let namesake = |&id: &LumpId| wads.find(wads.lump(id).name).filter(|it| !marked.contains(it));
    let flats = wads.flat_lumps().iter().filter_map(namesake).filter(has_size_of_flat);
    check(wads, wads.sprite_lumps().iter().filter_map(namesake).chain(flats), |_| {
        Some(
            "not drawn, as it lacks the markers of a sprite (SS_START) or a flat (FF_START)".into(),
        )
    })
}
