//! Reading scenarios, logs and the game's files.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use ticlock_files::{GameFiles, Purpose, disk};
use ticlock_lab::{LabError, Lesson, Log, Place, Scenario, ScenarioError};

use crate::cli::{FileArgs, Overrides, ScenarioArgs};

/// A scenario that has been checked, and a game to play it with.
pub struct Experiment {
    pub scenario: Scenario,
    pub files: GameFiles,
    /// The file or lesson, for errors that name a line.
    origin: String,
}

impl Experiment {
    pub fn open(args: &ScenarioArgs) -> Result<Self> {
        Self::open_or(args, Scenario::default())
    }

    /// Starts from `usual` if no scenario is named.
    pub fn open_or(args: &ScenarioArgs, usual: Scenario) -> Result<Self> {
        let Some(path) = &args.scenario else {
            return Self::new(usual, String::new(), &args.overrides, &args.files);
        };
        let origin = path.display().to_string();
        let scenario = if path.exists() || origin.contains(['.', '/', '\\']) {
            let file = read(path, Scenario::LARGEST_FILE)?;
            Scenario::from_toml(&file).map_err(|error| located(error, &origin))?
        } else {
            Lesson::named(&origin).context("no such file")?.scenario()
        };
        Self::new(scenario, origin, &args.overrides, &args.files)
    }

    pub fn new(
        mut scenario: Scenario,
        origin: String,
        overrides: &Overrides,
        files: &FileArgs,
    ) -> Result<Self> {
        overrides.apply(&mut scenario)?;
        scenario.check().map_err(|error| located(error, &origin))?;
        // Whatever is installed, so that a seed gives everybody the same figures.
        let iwad = files.iwad.clone().or(Some("builtin".into()));
        let files = crate::files::load(&FileArgs { iwad, ..files.clone() }, Purpose::Deathmatch)?;
        Ok(Self { scenario, files, origin })
    }

    pub fn warn_of_unused_settings(&self) {
        self.scenario.unused_settings().iter().for_each(|warning| note!("warning: {warning}"));
    }

    pub fn run(&self) -> Result<Log> {
        self.warn_of_unused_settings();
        self.scenario.run(&self.files.content).map_err(|error| self.explain(error))
    }

    pub fn explain(&self, error: LabError) -> anyhow::Error {
        match error {
            LabError::Scenario(error) => located(error, &self.origin),
            other => other.into(),
        }
    }
}

fn located(error: ScenarioError, origin: &str) -> anyhow::Error {
    match error.place {
        Place::Line(_) => anyhow!("{origin}, {error}"),
        _ => error.into(),
    }
}

pub fn read_log(path: &Path) -> Result<Log> {
    if path.metadata().is_ok_and(|file| file.len() > Log::LARGEST_FILE as u64) {
        bail!("{} is over 2 GiB, too large for an event log; check its name", path.display());
    }
    Log::from_json(&read(path, Log::LARGEST_FILE)?)
        .map_err(|error| anyhow!("cannot read {}: {error}", path.display()))
}

fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    disk::read_up_to(path, limit).with_context(|| format!("cannot read {}", path.display()))
}

/// Refuses to write over the file that is being read.
pub fn check_outputs(input: Option<&Path>, outputs: &[&Option<PathBuf>]) -> Result<()> {
    let Some(input) = input.and_then(|input| input.canonicalize().ok()) else { return Ok(()) };
    let mut outputs = outputs.iter().copied().flatten();
    match outputs.find(|output| output.canonicalize().is_ok_and(|output| output == input)) {
        Some(output) => bail!("{} is being read; write to another name", output.display()),
        None => Ok(()),
    }
}
