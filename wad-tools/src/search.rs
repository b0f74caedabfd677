//! Finding game files by their bare names.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::WadError;
use crate::error::printable;
use crate::source::open_regular_file;

/// The IWADs that are picked up unasked, in order of preference.
const IWAD_NAMES: [&str; 11] = [
    "doom2.wad",
    "plutonia.wad",
    "tnt.wad",
    "doom.wad",
    "doom1.wad",
    "doom2f.wad",
    "chex.wad",
    "hacx.wad",
    "freedoom2.wad",
    "freedoom1.wad",
    "freedm.wad",
];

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
const GOG_FOLDERS: [&str; 6] = [
    "DOOM 2/doom2",
    "DOOM 2",
    "Final DOOM/Plutonia",
    "Final DOOM/TNT",
    "DOOM",
    "DOOM 3 BFG/base/wads",
];
const DOS_FOLDERS: [&str; 7] = ["doom2", "plutonia", "tnt", "doom_se", "doom", "dooms", "doomsw"];
const MAX_STEAM_LIST_BYTES: u64 = 1 << 20;

/// Whose customs decide where games are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Platform {
    /// Linux and the BSDs.
    Unix,
    /// macOS.
    MacOs,
    /// Windows.
    Windows,
}

/// What a [`SearchPath`] is worked out from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Environment {
    /// Whose customs to follow.
    pub platform: Platform,
    /// The folder that relative names start from.
    pub current_dir: PathBuf,
    /// The folder that holds the program.
    pub program_dir: Option<PathBuf>,
    /// Environment variables.
    pub variables: BTreeMap<OsString, OsString>,
}

impl Environment {
    /// An environment with no variables.
    pub fn new(platform: Platform, current_dir: impl Into<PathBuf>) -> Self {
        let (current_dir, variables) = (current_dir.into(), BTreeMap::new());
        Self { platform, current_dir, program_dir: None, variables }
    }

    /// That of the running program.
    fn of_process() -> Self {
        let platform = match env::consts::OS {
            "windows" => Platform::Windows,
            "macos" => Platform::MacOs,
            _ => Platform::Unix,
        };
        Self {
            program_dir: env::current_exe().ok().and_then(|exe| Some(exe.parent()?.to_owned())),
            variables: env::vars_os().collect(),
            ..Self::new(platform, "")
        }
    }

    /// This environment with a variable set.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl Into<OsString>) -> Self {
        self.variables.insert(name.into(), value.into());
        self
    }

    /// A variable's value, unless it is unset or empty.
    fn get(&self, name: &str) -> Option<&OsStr> {
        let loose = self.platform == Platform::Windows;
        let matches = |key: &OsStr| key == name || loose && key.eq_ignore_ascii_case(name);
        let (_, value) = self.variables.iter().find(|(key, _)| matches(key))?;
        Some(value.as_os_str()).filter(|value| !value.is_empty())
    }

    fn under(&self, variable: &str, folder: &str) -> Option<PathBuf> {
        Some(Path::new(self.get(variable)?).join(folder))
    }

    fn list(&self, variable: &str, default: &str) -> Vec<PathBuf> {
        let entries = env::split_paths(self.get(variable).unwrap_or(default.as_ref()));
        entries.filter(|entry| !entry.as_os_str().is_empty()).collect()
    }

    fn data_folders(&self) -> Vec<PathBuf> {
        let own = self.under("XDG_DATA_HOME", "games/doom");
        let own = own.or_else(|| self.under("HOME", ".local/share/games/doom"));
        let shared = self.list("XDG_DATA_DIRS", "/usr/local/share:/usr/share");
        let inner = ["games/doom", "doom", "games/doom3bfg/base/wads"];
        own.into_iter().chain(each_under(shared, &inner)).collect()
    }

    fn steam_folders(&self) -> Vec<PathBuf> {
        let Some(steam) = (match self.platform {
            Platform::Unix => self.under("HOME", ".steam/root"),
            Platform::MacOs => self.under("HOME", "Library/Application Support/Steam"),
            Platform::Windows => self.under("ProgramFiles(x86)", "Steam"),
        }) else {
            return Vec::new();
        };
        let others = steam_libraries(&steam).unwrap_or_default();
        let libraries = [steam].into_iter().chain(others);
        each_under(libraries.map(|library| library.join("steamapps/common")), &STEAM_FOLDERS)
    }

    fn gog_folders(&self) -> Vec<PathBuf> {
        let galaxy = self.under("ProgramFiles(x86)", "GOG Galaxy/Games");
        let offline = self.under("SystemDrive", "/GOG Games");
        each_under(galaxy.into_iter().chain(offline), &GOG_FOLDERS)
    }
}

fn each_under(roots: impl IntoIterator<Item = PathBuf>, folders: &[&str]) -> Vec<PathBuf> {
    let inside = |root: PathBuf| folders.iter().map(move |folder| root.join(folder));
    roots.into_iter().flat_map(inside).collect()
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

/// The places where IWADs, PWADs, patches and demos are looked for, in order.
#[derive(Clone, Debug)]
pub struct SearchPath {
    current_dir: PathBuf,
    places: Vec<PathBuf>,
}

impl SearchPath {
    /// The search path of the running program.
    pub fn from_system() -> Self {
        Self::new(&Environment::of_process())
    }

    /// Chocolate Doom's places in its order, and more of Steam's.
    pub fn new(environment: &Environment) -> Self {
        let mut places = vec![environment.current_dir.clone()];
        places.extend(environment.program_dir.clone());
        places.extend(environment.get("DOOMWADDIR").map(PathBuf::from));
        places.extend(environment.list("DOOMWADPATH", ""));
        if environment.platform == Platform::Windows {
            places.extend(environment.gog_folders());
            places.extend(environment.steam_folders());
            places.extend(each_under(["/".into()], &DOS_FOLDERS));
        } else {
            places.extend(environment.data_folders());
            places.extend(environment.steam_folders());
        }
        Self { current_dir: environment.current_dir.clone(), places }
    }

    /// This path with `folder` searched right after the current one: a demo's own folder, say.
    #[must_use]
    pub fn preferring(mut self, folder: impl Into<PathBuf>) -> Self {
        self.places.insert(1, folder.into());
        self
    }

    /// Folders, and any files that were listed themselves. The empty path is the current folder.
    pub fn places(&self) -> &[PathBuf] {
        &self.places
    }

    /// The file that `name` stands for. A name with a folder in it is not searched for.
    /// Letter case is ignored in the file's own name, though an exact match comes first.
    pub fn find(&self, name: impl AsRef<Path>) -> Result<PathBuf, WadError> {
        let name = name.as_ref();
        let bare = name.file_name() == Some(name.as_os_str());
        let given = self.current_dir.join(name);
        let found = match (bare, given.parent(), given.file_name()) {
            (true, ..) => self.places.iter().find_map(|place| find_in(place, name.as_os_str())),
            (false, Some(folder), Some(file)) if !given.exists() => find_in(folder, file),
            // Whoever opens a folder or a device can say better what is wrong with it.
            (false, ..) => Some(given).filter(|path| path.exists()),
        };
        found.ok_or_else(|| WadError::NotFound { file: printable(name.display()), searched: bare })
    }

    /// As [`SearchPath::find`], but `.wad` may be left off the name.
    pub fn find_wad(&self, name: impl AsRef<Path>) -> Result<PathBuf, WadError> {
        let mut longer = name.as_ref().as_os_str().to_owned();
        longer.push(".wad");
        self.find(name).or_else(|missing| self.find(longer).or(Err(missing)))
    }

    /// The best-known IWAD in the first place that has any.
    #[doc(alias = "D_FindIWAD")]
    pub fn find_iwad(&self) -> Option<PathBuf> {
        let best_in = |place| IWAD_NAMES.iter().find_map(|name| find_in(place, name.as_ref()));
        self.places.iter().map(PathBuf::as_path).find_map(best_in)
    }
}

fn find_in(place: &Path, name: &OsStr) -> Option<PathBuf> {
    let is_it = |path: &PathBuf| {
        path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name)) && path.is_file()
    };
    [place.join(name), place.to_owned()].into_iter().find(is_it).or_else(|| {
        let entries = fs::read_dir(Path::new(".").join(place)).ok()?.flatten();
        entries.map(|entry| place.join(entry.file_name())).filter(is_it).min()
    })
}
