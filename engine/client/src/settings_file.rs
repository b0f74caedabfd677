//! The user's settings on disk.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ticlock_files::Folders;
use ticlock_files::disk::{self, has_extension};
use ticlock_ui::{KeyboardLayout, Preferences};

/// The settings, and the file that they are kept in.
pub struct SettingsFile {
    path: Option<PathBuf>,
    /// As they were last read or stored.
    preferences: Preferences,
    /// What the keys of a version 1 file are named by.
    version_1_layout: KeyboardLayout,
}

impl SettingsFile {
    /// Reads the file at `path`, or the usual one. No file means the defaults, but a mistake in one
    /// is an error, so that it is fixed and not silently played around. A new player is called
    /// by their `login` name, so that players can be told apart.
    pub fn load(path: Option<PathBuf>, folders: &Folders, login: Option<String>) -> Result<Self> {
        // A launcher may name another port's configuration, which is not ours to read or write.
        let path =
            path.filter(|path| !has_extension(path, &["cfg"])).or_else(|| folders.settings_file());
        let preferences = match path.as_ref().filter(|path| path.exists()) {
            Some(path) => parse(path, &read(path)?)?,
            None => first_preferences(login),
        };
        Ok(Self { path, preferences, version_1_layout: KeyboardLayout::default() })
    }

    /// The same, where a version 1 file named keys by what they type in `layout`. The file itself
    /// is upgraded when a setting is next stored.
    pub fn with_version_1_layout(mut self, layout: KeyboardLayout) -> Result<Self> {
        self.version_1_layout = layout;
        if let Some(path) = self.path.as_ref().filter(|path| path.exists()) {
            self.preferences = parse(path, &self.read_upgraded(path)?)?;
        }
        Ok(self)
    }

    fn read_upgraded(&self, path: &Path) -> Result<Vec<u8>> {
        let text = Preferences::upgrade_toml(&read(path)?, &self.version_1_layout);
        Ok(text.with_context(|| path.display().to_string())?.into_bytes())
    }

    /// As they were last read or stored.
    pub fn preferences(&self) -> &Preferences {
        &self.preferences
    }

    /// Writes what has changed, keeping the user's comments and any edits made meanwhile. A missing
    /// file is made, to edit.
    pub(crate) fn store(&mut self, preferences: &Preferences) -> Result<()> {
        let before = std::mem::replace(&mut self.preferences, preferences.clone());
        let Some(path) = self.path.as_ref().filter(|path| *preferences != before || !path.exists())
        else {
            return Ok(());
        };
        let file = self.read_upgraded(path)?;
        let on_disk = if path.exists() { parse(path, &file)? } else { before.clone() };
        let text = on_disk.with_changes(&before, preferences).update_toml(&file)?;
        disk::write_atomically(path, text.as_bytes())
    }
}

fn parse(path: &Path, file: &[u8]) -> Result<Preferences> {
    Preferences::from_toml(file).with_context(|| path.display().to_string())
}

fn first_preferences(login: Option<String>) -> Preferences {
    let mut preferences = Preferences::default();
    let is_plain = |name: &String| {
        (1..=Preferences::LONGEST_NAME).contains(&name.len())
            && name.chars().all(|c| c.is_ascii_graphic())
    };
    preferences.name = login.filter(is_plain).unwrap_or(preferences.name);
    preferences
}

fn read(path: &Path) -> Result<Vec<u8>> {
    match disk::read_up_to(path, Preferences::LARGEST_FILE) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        read => read.with_context(|| format!("cannot read {}", path.display())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_made_while_the_game_runs_survives_a_change_in_the_menus() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.toml");
        std::fs::write(&path, "[volume]\nsound = 10\n").unwrap();
        let mut file =
            SettingsFile::load(Some(path.clone()), &Folders::under(folder.path()), None).unwrap();
        std::fs::write(&path, "[volume]\nsound = 20 # louder\n").unwrap();

        let mut changed = file.preferences().clone();
        changed.music_volume = 5;
        file.store(&changed).unwrap();
        let text = std::fs::read_to_string(&path).unwrap();
        assert!(text.contains("sound = 20 # louder") && text.contains("music = 5"), "{text}");
    }
}
