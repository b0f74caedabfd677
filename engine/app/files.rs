//! Loading what the flags name from the user's folders, with any warnings printed.

use anyhow::Result;
use ticlock_client::SettingsFile;
use ticlock_files::{Folders, GameFiles, Purpose, Warning};

use crate::cli::{FileArgs, WindowArgs};

pub fn load(args: &FileArgs, purpose: Purpose) -> Result<GameFiles> {
    warned(|warnings| GameFiles::load(&args.choice(), &Folders::of_user(), purpose, warnings))
}

/// Prints the warnings of `work`, whether or not it fails.
pub fn warned<T>(work: impl FnOnce(&mut Vec<Warning>) -> T) -> T {
    let mut warnings = Vec::new();
    let result = work(&mut warnings);
    warnings.iter().for_each(|warning| note!("{warning}"));
    result
}

pub fn settings(args: &WindowArgs) -> Result<SettingsFile> {
    let login = ["USER", "USERNAME"].into_iter().find_map(|variable| std::env::var(variable).ok());
    SettingsFile::load(args.config.clone(), &args.folders(), login)
}
