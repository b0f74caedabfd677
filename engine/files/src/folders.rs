//! Where games are looked for, and where settings, saves and fetched files are kept.

use std::path::{Path, PathBuf};

use directories::ProjectDirs;
use ticlock_demos::FileRole;
use ticlock_wad_tools::{Environment, Platform, SearchPath};

use crate::identity::FileId;

/// One user's folders.
#[derive(Clone, Debug)]
pub struct Folders {
    pub(crate) search: SearchPath,
    /// The empty path is the current folder.
    current: PathBuf,
    config: Option<PathBuf>,
    data: Option<PathBuf>,
    saves: Option<PathBuf>,
    cache: Option<PathBuf>,
}

impl Folders {
    /// Those of whoever runs the program, by the platform's customs, or in `TICLOCK_HOME`.
    pub fn of_user() -> Self {
        if let Some(home) = std::env::var_os("TICLOCK_HOME").filter(|home| !home.is_empty()) {
            let search = SearchPath::from_system().without_stores();
            return Self { search, current: PathBuf::new(), ..Self::under(home.as_ref()) };
        }
        let platform = ProjectDirs::from("", "", "ticlock");
        let folder = |which: fn(&ProjectDirs) -> &Path| platform.as_ref().map(which);
        Self {
            search: SearchPath::from_system(),
            current: PathBuf::new(),
            config: folder(ProjectDirs::config_dir).map(Path::to_owned),
            data: folder(ProjectDirs::data_dir).map(Path::to_owned),
            saves: folder(ProjectDirs::data_dir).map(|data| data.join("saves")),
            cache: folder(ProjectDirs::cache_dir).map(Path::to_owned),
        }
    }

    /// Everything in or under `home`, whatever is installed elsewhere.
    pub fn under(home: &Path) -> Self {
        let environment = Environment::new(Platform::Unix, home).with("XDG_DATA_DIRS", home);
        Self {
            search: SearchPath::new(&environment),
            current: home.to_owned(),
            config: Some(home.to_owned()),
            data: Some(home.to_owned()),
            saves: Some(home.join("saves")),
            cache: Some(home.join("cache")),
        }
    }

    /// None at all, where there is no disk.
    pub fn none() -> Self {
        let (search, current, config, data, saves, cache) = Default::default();
        Self { search, current, config, data, saves, cache }
    }

    /// The same, with saved games in `folder` if there is one.
    #[must_use]
    pub fn saving_in(self, folder: Option<PathBuf>) -> Self {
        Self { saves: folder.or(self.saves), ..self }
    }

    /// The same, with these searched right after the current folder.
    #[must_use]
    pub fn preferring(&self, folders: impl IntoIterator<Item = PathBuf>) -> Self {
        let search = folders.into_iter().fold(self.search.clone(), SearchPath::preferring);
        Self { search, ..self.clone() }
    }

    /// The usual settings file, which may not exist.
    pub fn settings_file(&self) -> Option<PathBuf> {
        Some(self.config.as_ref()?.join("settings.toml"))
    }

    /// Where matches that are played from the menus are recorded.
    pub fn recordings(&self) -> PathBuf {
        self.data.as_ref().unwrap_or(&self.current).join("recordings")
    }

    /// `stem.extension` in the current folder, numbered if that is taken.
    pub fn unused_name(&self, stem: &str, extension: &str) -> PathBuf {
        const MOST_TRIED: u32 = 100_000;
        let plain = self.current.join(format!("{stem}.{extension}"));
        let numbered =
            (2..MOST_TRIED).map(|number| self.current.join(format!("{stem}-{number}.{extension}")));
        std::iter::once(plain.clone()).chain(numbered).find(|path| !path.exists()).unwrap_or(plain)
    }

    pub(crate) fn data(&self) -> Option<&Path> {
        self.data.as_deref()
    }

    pub(crate) fn autoload(&self) -> Option<PathBuf> {
        Some(self.data()?.join("autoload"))
    }

    pub(crate) fn saves(&self) -> Option<&Path> {
        self.saves.as_deref()
    }

    /// Where a file fetched from a host is kept. Its name there owes nothing to the host's.
    pub(crate) fn cached(&self, file: &FileId) -> Option<PathBuf> {
        let extension = if file.role == FileRole::Patch { "deh" } else { "wad" };
        Some(self.cache.as_ref()?.join(format!("{}.{extension}", file.sha1?)))
    }
}
