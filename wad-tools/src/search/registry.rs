//! What Steam's and GOG's installers leave in the Windows registry.

use std::path::PathBuf;

use windows_registry::{CURRENT_USER, Key, LOCAL_MACHINE};

use super::stores::GogGame;

/// A 32-bit installer's keys go under the first.
const SOFTWARE: [&str; 2] = [r"Software\WOW6432Node", "Software"];

fn machine_keys(name: &str) -> impl Iterator<Item = Key> {
    SOFTWARE.into_iter().filter_map(move |root| LOCAL_MACHINE.open(format!(r"{root}\{name}")).ok())
}

fn folder(key: &Key, value: &str) -> Option<PathBuf> {
    key.get_string(value).ok().filter(|path| !path.is_empty()).map(PathBuf::from)
}

pub(super) fn steams() -> Vec<PathBuf> {
    let own = CURRENT_USER.open(r"Software\Valve\Steam").ok();
    let shared = machine_keys(r"Valve\Steam").filter_map(|key| folder(&key, "InstallPath"));
    shared.chain(own.and_then(|key| folder(&key, "SteamPath"))).collect()
}

pub(super) fn gog_games() -> Vec<GogGame> {
    let mut games = Vec::new();
    for list in machine_keys(r"GOG.com\Games") {
        let keys = list.keys().into_iter().flatten().filter_map(|id| list.open(id).ok());
        games.extend(keys.filter_map(|key| {
            Some(GogGame { title: key.get_string("gameName").ok()?, folder: folder(&key, "path")? })
        }));
    }
    games
}
