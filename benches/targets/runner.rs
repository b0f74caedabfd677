//! Running the engines in a scratch folder, and finding what each run cost.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;
use ticlock_wad_tools::SearchPath;
use wait4::Wait4;

pub const TICLOCK: &str = "ticlock";
/// This program.
pub const BENCHMARK: &str = "benchmark";
pub const CHOCOLATE: &str = "chocolate-doom";
pub const CRISPY: &str = "crispy-doom";
pub const DSDA: &str = "dsda-doom";

/// Each figure is the median of this many runs.
const ROUNDS: usize = 15;
/// Work that has taken this long has evened out the noise, and is not run again.
const ENOUGH: Duration = Duration::from_secs(60);

const CORPUS_FILES: [&str; 15] = [
    "miniwad.wad",
    "speedruns/hell-revealed.lmp",
    "speedruns/hr.wad",
    "speedruns/d2twid.lmp",
    "speedruns/d2twid.wad",
    "speedruns/cyberdreams.lmp",
    "speedruns/cyber110.wad",
    "speedruns/cyber110.deh",
    "formats/horde.lmp",
    "formats/horde.wad",
    "formats/huge.lmp",
    "formats/huge.wad",
    "mapsets/herschel-demo3.lmp",
    "mapsets/herschel.wad",
    "mapsets/herschel.deh",
];

/// A folder that holds every input, and is the home of whatever is run.
pub struct Runner {
    folder: TempDir,
}

#[derive(Clone, Copy)]
pub struct Cost {
    /// User and system time, of all threads.
    pub cpu_seconds: f64,
    pub wall_seconds: f64,
    pub peak_megabytes: f64,
}

impl Cost {
    /// The best run would not do: on a shared machine it only shows who had a lucky moment.
    fn median(runs: &[Self]) -> Self {
        let median = |of: fn(&Self) -> f64| {
            let mut figures = Vec::from_iter(runs.iter().map(of));
            figures.sort_by(f64::total_cmp);
            figures[figures.len() / 2]
        };
        Self {
            cpu_seconds: median(|run| run.cpu_seconds),
            wall_seconds: median(|run| run.wall_seconds),
            peak_megabytes: median(|run| run.peak_megabytes),
        }
    }
}

impl Runner {
    pub fn new(corpus: &Path) -> Result<Self> {
        let runner = Self { folder: TempDir::new()? };
        let mut inputs = CORPUS_FILES.map(|file| corpus.join(file)).to_vec();
        for iwad in ["freedoom2.wad", "freedm.wad"] {
            inputs.push(SearchPath::from_system().find_wad(iwad)?);
        }
        for input in inputs {
            let copy = runner.path(input.file_name().unwrap_or_default());
            fs::copy(&input, copy).with_context(|| format!("cannot read {}", input.display()))?;
        }
        Ok(runner)
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Starts a command line whose first word is one of the engines, after any `NAME=VALUE`.
    pub fn start(&self, line: &str) -> Result<Running> {
        let mut words = line.split_whitespace().peekable();
        let variable = words.next_if(|word| word.contains('=')).and_then(|it| it.split_once('='));
        let engine = words.next().unwrap_or_default();
        let (log, log_path) = tempfile::NamedTempFile::new_in(&self.folder)?.keep()?;
        let mut command = Command::new(program(engine)?);
        command.envs(variable).args(words).current_dir(&self.folder);
        command.stdin(Stdio::null()).stdout(File::try_clone(&log)?).stderr(log);
        command.envs(["SDL_VIDEODRIVER", "SDL_AUDIODRIVER"].map(|name| (name, "dummy")));
        let homes = ["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"];
        command.envs(homes.map(|name| (name, self.folder.path())));
        let started = Instant::now();
        let child = command.spawn().with_context(|| format!("cannot run {engine}; install it"))?;
        Ok(Running { child: Some(child), started, log_path })
    }

    /// Runs the lines by turns, so that a change in the machine's pace affects them all.
    pub fn race<const N: usize>(&self, lines: [String; N]) -> Result<[Cost; N]> {
        let (mut runs, started) = ([const { Vec::new() }; N], Instant::now());
        for _ in (0..ROUNDS).take_while(|_| started.elapsed() < ENOUGH) {
            for (line, runs) in lines.iter().zip(&mut runs) {
                runs.push(self.start(line)?.finish().with_context(|| line.clone())?);
            }
        }
        Ok(runs.map(|runs| Cost::median(&runs)))
    }
}

/// Debian puts games in a folder that is not on every `PATH`.
fn program(engine: &str) -> Result<PathBuf> {
    let packaged = Path::new("/usr/games").join(engine);
    Ok(match engine {
        TICLOCK => env!("CARGO_BIN_EXE_ticlock").into(),
        BENCHMARK => std::env::current_exe()?,
        _ if packaged.exists() => packaged,
        _ => engine.into(),
    })
}

/// A process, which is killed if nobody waits for it.
pub struct Running {
    child: Option<Child>,
    started: Instant,
    log_path: PathBuf,
}

impl Running {
    pub fn output(&self) -> Result<String> {
        Ok(String::from_utf8_lossy(&fs::read(&self.log_path)?).into_owned())
    }

    /// Waits for it to end well.
    pub fn finish(mut self) -> Result<Cost> {
        let (succeeded, cost) = self.wait()?;
        let output = self.output()?;
        // As in Doom, a timed demo ends by raising its result as an error.
        ensure!(succeeded || output.contains("gametics in"), "it failed:\n{output}");
        Ok(cost)
    }

    /// Ends it, which it must not have done by itself.
    pub fn stop(mut self) -> Result<Cost> {
        self.child.as_mut().map(Child::kill).transpose()?;
        let (succeeded, cost) = self.wait()?;
        let output = self.output()?;
        ensure!(!succeeded && !output.contains("error"), "it ended early:\n{output}");
        Ok(cost)
    }

    fn wait(&mut self) -> Result<(bool, Cost)> {
        let ended = self.child.take().context("it has already ended")?.wait4()?;
        let cost = Cost {
            cpu_seconds: (ended.rusage.utime + ended.rusage.stime).as_secs_f64(),
            wall_seconds: self.started.elapsed().as_secs_f64(),
            peak_megabytes: ended.rusage.maxrss as f64 / 1e6,
        };
        Ok((ended.status.success(), cost))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(child) = &mut self.child {
            _ = child.kill().and_then(|()| child.wait());
        }
    }
}
