//! Where Steam and GOG keep the Doom games.

use std::collections::BTreeSet;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::{Environment, Platform, each_under};
use crate::source::open_regular_file;

/// Under a Steam library's `steamapps/common`. The 2024 release also has a `rerelease` folder,
/// which is left out because demos go out of sync on its altered copies.
const STEAM_FOLDERS: [&str; 9] = [
    "Doom 2/base",
    "Doom 2/finaldoombase",
    "Master Levels of Doom/doom2",
    "Ultimate Doom/base",
    "Ultimate Doom/base/doom2",
    "Ultimate Doom/base/tnt",
    "Ultimate Doom/base/plutonia",
    "Final Doom/base",
    "DOOM 3 BFG Edition/base/wads",
];
/// Under `HOME`: Valve's package, Debian's, Flatpak's and Snap's.
const UNIX_STEAMS: [&str; 9] = [
    ".steam/root",
    ".steam/steam",
    ".local/share/Steam",
    ".steam/debian-installation",
    ".var/app/com.valvesoftware.Steam/.steam/root",
    ".var/app/com.valvesoftware.Steam/.local/share/Steam",
    ".var/app/com.valvesoftware.Steam/data/Steam",
    "snap/steam/common/.steam/root",
    "snap/steam/common/.local/share/Steam",
];
/// Under `HOME`: where GOG's installers, Heroic and Wine put games.
const UNIX_GOG_LIBRARIES: [&str; 3] = ["GOG Games", "Games/Heroic", ".wine/drive_c/GOG Games"];
/// In a game's folder. The 2024 release has altered copies beside `dosdoom`, which are left out.
const GOG_2024_FOLDERS: [&str; 4] =
    ["dosdoom/base/doom2", "dosdoom/base/plutonia", "dosdoom/base/tnt", "dosdoom/base"];
const GOG_FOLDERS: [&str; 5] = ["doom2", "Plutonia", "TNT", "base/wads", ""];
const MAX_STEAM_LIST_BYTES: u64 = 1 << 20;

#[derive(Clone, Debug)]
pub(super) struct GogGame {
    pub title: String,
    pub folder: PathBuf,
}

impl Environment {
    pub(super) fn steams(&self) -> Vec<PathBuf> {
        match self.platform {
            Platform::Unix => each_under(self.get("HOME").map(PathBuf::from), &UNIX_STEAMS),
            Platform::MacOs => {
                Vec::from_iter(self.under("HOME", "Library/Application Support/Steam"))
            }
            Platform::Windows => {
                let usual = self.under("ProgramFiles(x86)", "Steam");
                self.registered_steams.iter().cloned().chain(usual).collect()
            }
        }
    }

    pub(super) fn gog_libraries(&self) -> Vec<PathBuf> {
        if self.platform != Platform::Windows {
            return each_under(self.get("HOME").map(PathBuf::from), &UNIX_GOG_LIBRARIES);
        }
        let galaxy = self.under("ProgramFiles(x86)", "GOG Galaxy/Games");
        galaxy.into_iter().chain(self.under("SystemDrive", "/GOG Games")).collect()
    }
}

/// Where the Doom games would be in each library of these installations, which are often links
/// to one another.
pub(super) fn steam_folders(steams: &[PathBuf]) -> Vec<PathBuf> {
    let with_others = |steam: &PathBuf| {
        [steam.clone()].into_iter().chain(steam_libraries(steam).unwrap_or_default())
    };
    let mut seen = BTreeSet::new();
    let is_new = |games: &PathBuf| games.canonicalize().is_ok_and(|real| seen.insert(real));
    let games = steams.iter().flat_map(with_others).map(|it| it.join("steamapps/common"));
    each_under(games.filter(is_new), &STEAM_FOLDERS)
}

/// The folders of the games with Doom in their names, as installers spell those in several ways.
/// Doom II's come first.
pub(super) fn gog_doom_games(registered: &[GogGame], libraries: &[PathBuf]) -> Vec<PathBuf> {
    let entries = libraries.iter().filter_map(|it| fs::read_dir(it).ok()).flatten().flatten();
    let found = entries.map(|entry| GogGame {
        title: entry.file_name().to_string_lossy().into_owned(),
        folder: entry.path(),
    });
    let all = registered.iter().cloned().chain(found);
    let named = all.map(|game| (game.title.to_lowercase(), game.folder));
    let mut games = Vec::from_iter(named.filter(|(name, _)| name.contains("doom")));
    games.sort_by_key(|(name, _)| {
        (!name.contains("doom 2") && !name.contains("doom ii"), name.clone())
    });
    let mut seen = BTreeSet::new();
    games.into_iter().map(|(_, folder)| folder).filter(|it| seen.insert(it.clone())).collect()
}

pub(super) fn gog_folders(games: &[PathBuf]) -> Vec<PathBuf> {
    let folders = |game: PathBuf| match game.join("dosdoom").is_dir() {
        true => each_under([game], &GOG_2024_FOLDERS),
        false => each_under([game], &GOG_FOLDERS),
    };
    games.iter().cloned().flat_map(folders).collect()
}

/// The libraries that Steam lists, on lines such as `"path"  "D:\\Games"`.
fn steam_libraries(steam: &Path) -> Option<Vec<PathBuf>> {
    let mut text = String::new();
    let list = open_regular_file(&steam.join("steamapps/libraryfolders.vdf")).ok()?;
    list.take(MAX_STEAM_LIST_BYTES).read_to_string(&mut text).ok()?;
    let library = |line: &str| {
        let quoted = line.trim().strip_prefix("\"path\"")?.trim();
        Some(quoted.trim_matches('"').replace("\\\\", "\\").into())
    };
    Some(text.lines().filter_map(library).collect())
}
