//! The files that a user wants in every game, without naming them.

use std::fs;
use std::path::{Path, PathBuf};

use ticlock_wad_tools::graphics::{Colormaps, Palettes};
use ticlock_wad_tools::{Lump, MapName, Wad, WadError, WadStack, builtin};

use crate::disk::has_extension;
use crate::extensions;
use crate::folders::Folders;
use crate::source::Source;
use crate::warning::Warning;

/// Besides maps: textures' sizes and the numbers of textures and flats are part of the state, and
/// Chocolate Doom tells Freedoom by its lump.
const LUMPS_THAT_AFFECT_PLAY: [&[u8]; 15] = [
    b"DEHACKED",
    b"TEXTURE1",
    b"TEXTURE2",
    b"PNAMES",
    b"F_START",
    b"FF_START",
    b"F_END",
    b"FF_END",
    b"ANIMATED",
    b"SWITCHES",
    b"UMAPINFO",
    b"OPTIONS",
    b"COMPLVL",
    b"GAMEVERS",
    b"FREEDOOM",
];

/// What the autoload folder holds for one IWAD, in load order.
#[derive(Default)]
pub struct Autoload {
    /// Only sounds, music and pictures. They are safe in any game, and nobody else hears of them.
    pub cosmetic: Vec<Wad>,
    /// The rest, which a game has only by listing them among its files.
    pub affecting_play: Vec<Source>,
}

impl Autoload {
    /// A file that cannot be used is left out with a warning, so that it stops no game.
    pub fn read(folders: &Folders, iwad_name: &str, warnings: &mut Vec<Warning>) -> Self {
        let mut found = Self::default();
        for path in folders.autoload().map_or(Vec::new(), |root| paths(&root, iwad_name)) {
            if let Err(error) = found.add(&path) {
                warnings.push(Warning::Other(format!(
                    "{} was not autoloaded: {error:#}; replace it or move it away",
                    path.display()
                )));
            }
        }
        found
    }

    fn add(&mut self, path: &Path) -> anyhow::Result<()> {
        for source in Source::open_add_on(path)? {
            match source {
                Source::Pwad(wad) if !wad.lumps().iter().any(affects_play) => {
                    check_colours(&wad)?;
                    self.cosmetic.push(wad);
                }
                source => self.affecting_play.push(source),
            }
        }
        Ok(())
    }
}

fn affects_play(lump: &Lump) -> bool {
    MapName::from_lump(lump.name).is_some()
        || LUMPS_THAT_AFFECT_PLAY.contains(&lump.name.as_bytes())
}

/// Any other damaged picture or sound is left out when it is wanted, but nothing is drawn without these.
fn check_colours(wad: &Wad) -> Result<(), WadError> {
    if wad.lumps().iter().any(|lump| matches!(lump.name.as_bytes(), b"PLAYPAL" | b"COLORMAP")) {
        let wads = WadStack::new(builtin::font(), [Wad::from_bytes(wad.name(), wad.to_bytes()?)?]);
        Palettes::load(&wads)?;
        Colormaps::load(&wads)?;
    }
    Ok(())
}

/// The files in `root`, and then those in its folder for the IWAD.
fn paths(root: &Path, iwad_name: &str) -> Vec<PathBuf> {
    let wanted = game_name(Path::new(iwad_name));
    let for_all = sorted_entries(root);
    let folders = for_all.iter().filter(|path| path.is_dir() && game_name(path) == wanted);
    let for_iwad = Vec::from_iter(folders.flat_map(|folder| sorted_entries(folder)));
    let is_loadable =
        |path: &PathBuf| path.is_file() && has_extension(path, &extensions::GAME_FILES_AND_ZIPS);
    for_all.into_iter().chain(for_iwad).filter(is_loadable).collect()
}

fn game_name(path: &Path) -> String {
    let name = lowercase_name(path);
    name.strip_suffix(".wad").unwrap_or(&name).to_owned()
}

fn lowercase_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Hidden ones are left out, as macOS leaves a `._` file beside each that it copies.
fn sorted_entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut paths = Vec::from_iter(entries.filter(|path| !lowercase_name(path).starts_with('.')));
    paths.sort_by_cached_key(|path| (lowercase_name(path), path.clone()));
    paths
}
