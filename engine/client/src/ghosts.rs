//! Loading the runs that are to be shown beside another.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use ticlock_demos::ghost::Ghost;
use ticlock_demos::{Playback, clock};
use ticlock_files::{Demo, FileChoice, Folders, GameFiles};

/// Plays each recording with `files`, which are those of the game that they are to appear in.
pub fn load_ghosts(
    paths: &[PathBuf],
    files: &GameFiles,
    choice: &FileChoice,
    folders: &Folders,
) -> Result<Arc<[Ghost]>> {
    ensure!(paths.len() <= Ghost::MOST, "there can be at most {} ghosts", Ghost::MOST);
    let load = |path: &Path| {
        let Demo { name, recording, .. } = Demo::read(path, choice, folders, &mut Vec::new())?;
        if let Some(difference) = files.differences_from(&recording.files)?.first() {
            bail!("{difference}; choose a run of the same files");
        }
        let mut playback = Playback::new(recording, files.content.clone(), choice.version)?;
        let ghost = Ghost::new(name_of(&name), &mut playback)?;
        if let Some(stretch) = playback.divergence() {
            let time = clock(stretch.last_tic);
            bail!("it is out of sync by {time}; it was altered, or needs other files");
        }
        Ok(ghost)
    };
    let fault = |path: &Path| format!("cannot show {} as a ghost", path.display());
    paths.iter().map(|path| load(path).with_context(|| fault(path))).collect()
}

/// A recording's file name, without its folder or ending.
pub(crate) fn name_of(path: &str) -> String {
    Path::new(path).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
