//! Finding game files by their bare names.

#[cfg(windows)]
mod registry;
mod stores;

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::WadError;
use crate::error::printable;
use stores::{GogGame, gog_doom_games, gog_folders, steam_folders};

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

const DOS_FOLDERS: [&str; 7] = ["doom2", "plutonia", "tnt", "doom_se", "doom", "dooms", "doomsw"];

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
    registered_steams: Vec<PathBuf>,
    registered_gog_games: Vec<GogGame>,
}

impl Environment {
    /// An environment with no variables.
    pub fn new(platform: Platform, current_dir: impl Into<PathBuf>) -> Self {
        let (current_dir, variables) = (current_dir.into(), BTreeMap::new());
        let (program_dir, registered_steams, registered_gog_games) = Default::default();
        Self {
            platform,
            current_dir,
            program_dir,
            variables,
            registered_steams,
            registered_gog_games,
        }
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
            #[cfg(windows)]
            registered_steams: registry::steams(),
            #[cfg(windows)]
            registered_gog_games: registry::gog_games(),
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
}

fn each_under(roots: impl IntoIterator<Item = PathBuf>, folders: &[&str]) -> Vec<PathBuf> {
    let inside = |root: PathBuf| folders.iter().map(move |folder| root.join(folder));
    roots.into_iter().flat_map(inside).collect()
}

/// The places where IWADs, PWADs, patches and demos are looked for, in order.
///
/// The default has none.
#[derive(Clone, Debug, Default)]
pub struct SearchPath {
    current_dir: PathBuf,
    places: Vec<PathBuf>,
    /// Where Steam and GOG would keep games, whether or not they do.
    stores: Vec<PathBuf>,
}

impl SearchPath {
    /// The search path of the running program.
    pub fn from_system() -> Self {
        Self::new(&Environment::of_process())
    }

    /// Chocolate Doom's places in its order, and more of Steam's and GOG's.
    pub fn new(environment: &Environment) -> Self {
        let mut places = vec![environment.current_dir.clone()];
        places.extend(environment.program_dir.clone());
        places.extend(environment.get("DOOMWADDIR").map(PathBuf::from));
        places.extend(environment.list("DOOMWADPATH", ""));
        let (steams, gog_libraries) = (environment.steams(), environment.gog_libraries());
        let gog_games = gog_doom_games(&environment.registered_gog_games, &gog_libraries);
        if environment.platform == Platform::Windows {
            places.extend(gog_folders(&gog_games));
            places.extend(steam_folders(&steams));
            places.extend(each_under(["/".into()], &DOS_FOLDERS));
        } else {
            places.extend(environment.data_folders());
            places.extend(steam_folders(&steams));
            places.extend(gog_folders(&gog_games));
        }
        let mut stores = [steams, gog_libraries].concat();
        let is_elsewhere = |game: &PathBuf| !stores.iter().any(|store| game.starts_with(store));
        stores.extend(Vec::from_iter(gog_games.into_iter().filter(is_elsewhere)));
        Self { current_dir: environment.current_dir.clone(), places, stores }
    }

    /// The places, one on each indented line, for a message about a file that is in none of them.
    pub fn listing(&self) -> String {
        let shown = |place: &PathBuf| match place.as_os_str().is_empty() {
            true => "the current folder".to_owned(),
            false => printable(place.display()),
        };
        let places = self.places.iter().filter(|place| !self.is_in_store(place)).map(shown);
        let stores = self.stores.iter().map(|it| format!("the Doom games under {}", shown(it)));
        let mut seen = BTreeSet::new();
        let lines = places.chain(stores).filter(|line| seen.insert(line.clone()));
        lines.map(|line| format!("\n  {line}")).collect()
    }

    fn is_in_store(&self, place: &Path) -> bool {
        self.stores.iter().any(|store| place.starts_with(store))
    }

    /// This path without Steam's and GOG's folders.
    #[must_use]
    #[doc(hidden)]
    pub fn without_stores(self) -> Self {
        let places = self.places.iter().filter(|place| !self.is_in_store(place)).cloned().collect();
        Self { places, stores: Vec::new(), ..self }
    }

    /// This path with `folder` searched right after the current one: a demo's own folder, say.
    #[must_use]
    pub fn preferring(mut self, folder: impl Into<PathBuf>) -> Self {
        self.places.insert(self.places.len().min(1), folder.into());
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
