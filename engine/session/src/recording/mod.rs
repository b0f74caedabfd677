//! Naming a recording's files, and claiming them before play.

mod report;

use std::fmt::Display;
use std::fs::{self, OpenOptions};
use std::path::{self, Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use anyhow::{Context, Result};
use ticlock_demos::{DemoError, Overwrite, Recorder};
use ticlock_files::disk::has_extension;

pub(crate) use report::{FirstFault, report};

/// Whether and how the user wants a game recorded.
#[derive(Clone, Debug, Default)]
pub struct RecordOptions {
    /// A `.lmp`, or a match file if the name ends in `.tlm`.
    pub path: Option<PathBuf>,
    /// Keep turning smooth in a `.lmp`, which the DOS game then cannot play.
    pub longtics: bool,
    /// Replace the file if it exists.
    pub force: bool,
}

impl RecordOptions {
    /// Whether turns must be rounded to what a vanilla demo can hold.
    pub fn needs_coarse_turning(&self) -> bool {
        !self.longtics && self.path.as_ref().is_some_and(|path| !has_extension(path, &["tlm"]))
    }

    fn file(&self) -> Option<PathBuf> {
        let path = self.path.clone()?;
        let is_whole = path.extension().is_some() || path.exists();
        Some(if is_whole { path } else { path.with_extension("lmp") })
    }

    fn overwrite(&self) -> Overwrite {
        if self.force { Overwrite::Always } else { Overwrite::Never }
    }
}

/// Where a game is going to be recorded. Each later match or attempt gets a file of its own.
#[derive(Clone)]
pub struct RecordPlan {
    path: PathBuf,
    naming: Naming,
    /// The number of the last file that was started.
    number: Arc<AtomicU32>,
}

#[derive(Clone, Copy)]
enum Naming {
    /// `run.lmp`, then `run-2.lmp`. Only the first may replace a file.
    File(Overwrite),
    /// `run.lmp`, then `run-00002.lmp` as in dsda-doom, after any that the folder has.
    Attempts(Overwrite),
    /// `match-0001.tlm` and so on, after any that the folder has.
    Folder,
}

impl RecordPlan {
    /// Checks now that the file can be written, so that nobody plays a match only to lose it.
    pub fn claim(options: &RecordOptions) -> Result<Option<Self>> {
        let Some(path) = options.file() else { return Ok(None) };
        let existed = path.exists();
        let opened = OpenOptions::new().append(true).create(true).open(&path);
        // This closes the file, which must come before it is removed.
        let has_data = opened.map(|file| file.metadata().is_ok_and(|file| file.len() > 0));
        let has_data = has_data.map_err(|cause| DemoError::Write { path: path.clone(), cause })?;
        if has_data && !options.force {
            return Err(DemoError::Exists(path).into());
        }
        if !existed {
            _ = fs::remove_file(&path);
        }
        Ok(Some(Self { path, naming: Naming::File(options.overwrite()), number: Arc::default() }))
    }

    /// The same for a game alone, which can be restarted. If an earlier session left the file and
    /// numbered attempts beside it, this one goes on counting.
    pub fn claim_attempts(options: &RecordOptions) -> Result<Option<Self>> {
        let Some(path) = options.file() else { return Ok(None) };
        let last = if path.exists() && !options.force { last_attempt(&path) } else { 0 };
        let first = if last == 0 { path.clone() } else { attempt_path(&path, last + 1) };
        Self::claim(&RecordOptions { path: Some(first), ..options.clone() })?;
        let naming = Naming::Attempts(options.overwrite());
        Ok(Some(Self { path, naming, number: Arc::new(last.into()) }))
    }

    /// A match file for each match. It makes the folder, and checks that it can be written to.
    pub fn in_folder(folder: &Path) -> Result<Self> {
        let tried = fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder));
        tried.with_context(|| {
            format!("cannot record in {}; name a folder that you can write to", folder.display())
        })?;
        Ok(Self { path: folder.into(), naming: Naming::Folder, number: Arc::default() })
    }

    /// Whether `path` names its file.
    pub fn is_at(&self, path: &Path) -> bool {
        path::absolute(path).ok() == path::absolute(&self.path).ok()
    }

    /// The number of the file that was last started, from 1.
    pub(crate) fn number(&self) -> u32 {
        self.number.load(Ordering::Relaxed)
    }

    /// Starts the file. If that fails, play can go on without it.
    pub(crate) fn start(self, recorder: &mut Recorder) -> Result<(), DemoError> {
        // It ends, as a folder holds only so many files.
        loop {
            let number = self.number.fetch_add(1, Ordering::Relaxed) + 1;
            let path = match self.naming {
                Naming::File(overwrite) | Naming::Attempts(overwrite) if number == 1 => {
                    return recorder.write_to(&self.path, overwrite);
                }
                Naming::File(_) => numbered(&self.path, number),
                Naming::Attempts(_) => attempt_path(&self.path, number),
                Naming::Folder => self.path.join(format!("match-{number:04}.tlm")),
            };
            if !path.exists() && !path.with_extension("tlm").exists() {
                return recorder.write_to(&path, Overwrite::Never);
            }
        }
    }
}

fn attempt_path(path: &Path, number: u32) -> PathBuf {
    numbered(path, format_args!("{number:05}"))
}

/// The highest number of an attempt beside `path`, or 0.
fn last_attempt(path: &Path) -> u32 {
    let number_of = |entry: fs::DirEntry| {
        let name = PathBuf::from(entry.file_name());
        let number = name.file_stem()?.to_string_lossy().rsplit('-').next()?.parse().ok()?;
        let is_ours = attempt_path(path, number).file_name() == Some(name.as_os_str());
        // A date in a name is no attempt's number.
        (is_ours && number < 100_000).then_some(number)
    };
    let entries = fs::read_dir(Path::new(".").join(path).with_file_name("."));
    entries.into_iter().flatten().flatten().filter_map(number_of).max().unwrap_or(0)
}

fn numbered(path: &Path, number: impl Display) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}."));
    name.push(path.extension().unwrap_or("lmp".as_ref()));
    path.with_file_name(name)
}
