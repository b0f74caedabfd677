//! `--record`: claiming the file before play, and saying what became of it.

use std::fs::{self, OpenOptions};
use std::path::{self, Path, PathBuf};
use std::sync::Once;

use anyhow::Result;
use ticlock_demos::{DemoError, Overwrite, Recorder, Recording};

use crate::cli::RecordArgs;
use crate::output::clock;

/// A file that a game is going to be recorded in.
pub struct RecordPlan {
    path: PathBuf,
    overwrite: Overwrite,
}

impl RecordPlan {
    /// Checks now that the file can be written, so that nobody plays a match only to lose it.
    pub fn from_args(args: &RecordArgs) -> Result<Option<Self>> {
        let Some(mut path) = args.record.clone() else { return Ok(None) };
        if path.extension().is_none() && !path.exists() {
            path.set_extension("lmp");
        }
        let existed = path.exists();
        let opened = OpenOptions::new().append(true).create(true).open(&path);
        let file = opened.map_err(|cause| DemoError::Write { path: path.clone(), cause })?;
        if !args.force && file.metadata().is_ok_and(|file| file.len() > 0) {
            return Err(DemoError::Exists(path).into());
        }
        if !existed {
            drop(file);
            _ = fs::remove_file(&path);
        }
        Ok(Some(Self {
            path,
            overwrite: if args.force { Overwrite::Always } else { Overwrite::Never },
        }))
    }

    pub fn is_at(&self, path: &Path) -> bool {
        path::absolute(path).ok() == path::absolute(&self.path).ok()
    }

    /// Starts the file. If that fails, play goes on without it.
    pub fn start_or_warn(self, recording: Recording) -> Recorder {
        let mut recorder = Recorder::new(recording);
        if let Err(error) = recorder.write_to(&self.path, self.overwrite) {
            warn_once(&error);
        }
        recorder
    }
}

/// A full disk fails every second, and once is enough to hear of it.
pub fn warn_once(error: &DemoError) {
    static WARNED: Once = Once::new();
    WARNED.call_once(|| note!("warning: {error}"));
}

/// Says where a finished recording is. One that could not be written is put somewhere else.
pub fn report(recorder: &Recorder, fault: Option<DemoError>) {
    let length = clock(recorder.recording().script.len());
    match (recorder.paths(), fault) {
        (_, Some(fault)) => rescue(recorder.recording(), &fault),
        ([lmp, .., whole], None) => note!(
            "Recorded {length} in {}. {} ends early, as a .lmp cannot hold joins, leaves or cheats.",
            whole.display(),
            lmp.display()
        ),
        ([only], None) => note!("Recorded {length} in {}.", only.display()),
        ([], None) => {}
    }
}

fn rescue(recording: &Recording, fault: &DemoError) {
    let spare = tempfile::Builder::new().prefix("ticlock-").suffix(".tlm").tempfile();
    let kept = spare.and_then(|file| {
        fs::write(file.path(), recording.to_match_file())?;
        Ok(file.keep()?.1)
    });
    match kept {
        Ok(path) => {
            note!("warning: {fault}. The whole recording is in {} instead.", path.display())
        }
        Err(_) => note!("warning: {fault}. It holds the game up to where that happened."),
    }
}
