//! The user's settings on disk.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use ticlock_ui::Preferences;

use crate::folders;

pub struct SettingsFile {
    path: Option<PathBuf>,
    /// What the file said when it was read.
    preferences: Preferences,
}

impl SettingsFile {
    /// Reads the file at `path`, or the usual one. No file means the defaults, but a mistake in one
    /// is an error, so that it is fixed and not silently played around.
    pub fn load(path: Option<PathBuf>) -> Result<Self> {
        // A launcher may name another port's configuration, which is not ours to read or write.
        let is_foreign = |path: &PathBuf| {
            path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("cfg"))
        };
        let path = path.filter(|path| !is_foreign(path)).or_else(folders::settings_file);
        let preferences = match path.as_ref().filter(|path| path.exists()) {
            Some(path) => Preferences::from_toml(&read(path)?)
                .map_err(|mistake| anyhow!("{}: {mistake}", path.display()))?,
            None => first_preferences(),
        };
        Ok(Self { path, preferences })
    }

    pub fn preferences(&self) -> &Preferences {
        &self.preferences
    }

    /// Writes what has changed, keeping the user's comments. A missing file is made, to edit.
    pub fn store(&mut self, preferences: &Preferences) -> Result<()> {
        let Some(path) =
            self.path.as_ref().filter(|path| *preferences != self.preferences || !path.exists())
        else {
            return Ok(());
        };
        let text = preferences
            .update_toml(&read(path)?)
            .map_err(|mistake| anyhow!("{}: {mistake}", path.display()))?;
        folders::write_atomically(path, text.as_bytes())?;
        self.preferences = preferences.clone();
        Ok(())
    }
}

/// The defaults, under the user's login name so that players can be told apart.
fn first_preferences() -> Preferences {
    let mut preferences = Preferences::default();
    let login = ["USER", "USERNAME"].into_iter().find_map(|variable| std::env::var(variable).ok());
    let is_plain = |name: &String| {
        (1..=Preferences::LONGEST_NAME).contains(&name.len())
            && name.chars().all(|c| c.is_ascii_graphic())
    };
    preferences.name = login.filter(is_plain).unwrap_or(preferences.name);
    preferences
}

fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match File::open(path)
        .and_then(|file| file.take(Preferences::LARGEST_FILE as u64 + 1).read_to_end(&mut bytes))
    {
        Err(error) if error.kind() != ErrorKind::NotFound => {
            Err(error).with_context(|| format!("cannot read {}", path.display()))
        }
        _ => Ok(bytes),
    }
}
