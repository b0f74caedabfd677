//! Running the binary as a new user would: with a home of its own, no IWAD and no display.

use std::cell::Cell;
use std::fs::{self, File};
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;
use ticlock_demos::Recording;

pub const BINARY: &str = env!("CARGO_BIN_EXE_ticlock");
/// Where Debian's `freedoom` and `freedm` packages put their IWADs.
pub const FREEDM: &str = "/usr/share/games/doom/freedm.wad";
pub const FREEDOOM_2: &str = "/usr/share/games/doom/freedoom2.wad";

/// Far longer than anything takes, so that only a hang reaches it.
const PATIENCE: Duration = Duration::from_secs(180);

/// A folder that is the home and the current folder of whatever is run in it.
pub struct Home {
    folder: TempDir,
    runs: AtomicU32,
}

impl Home {
    pub fn new() -> Self {
        Self { folder: TempDir::new().unwrap(), runs: AtomicU32::new(0) }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// `None` until it has been written.
    pub fn recording(&self, name: &str) -> Option<Recording> {
        Recording::parse(&fs::read(self.path(name)).ok()?).ok()
    }

    /// `program` with these words as its arguments, cut off from the user's own files.
    pub fn command(&self, program: &str, words: &str) -> Command {
        let mut command = Command::new(program);
        command.args(words.split_whitespace()).current_dir(&self.folder).stdin(Stdio::null());
        for folder in
            ["HOME", "XDG_DATA_DIRS", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"]
        {
            command.env(folder, self.path("home"));
        }
        // Windows takes the user's folders from no variable.
        command.env("TICLOCK_HOME", self.path("home/ticlock"));
        for folder in ["TMPDIR", "TMP"] {
            command.env(folder, self.folder.path());
        }
        for variable in
            ["DISPLAY", "WAYLAND_DISPLAY", "DOOMWADDIR", "DOOMWADPATH", "TICLOCK_PASSWORD"]
        {
            command.env_remove(variable);
        }
        command
    }

    pub fn launch(&self, mut command: Command) -> Running {
        let number = self.runs.fetch_add(1, Ordering::Relaxed);
        let [out, err] = ["out", "err"].map(|stream| self.path(&format!(".{number}.{stream}")));
        command.stdout(File::create(&out).unwrap()).stderr(File::create(&err).unwrap());
        let child =
            command.spawn().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
        Running { child, out, err, skipped: Cell::new(0) }
    }

    /// Starts `ticlock` with these words as its arguments.
    pub fn start(&self, words: &str) -> Running {
        self.launch(self.command(BINARY, words))
    }

    /// Runs it to its end.
    pub fn run(&self, words: &str) -> Finished {
        self.start(words).finish()
    }

    /// Starts a headless bot host on a free loopback port, and returns its address too.
    pub fn host(&self, words: &str) -> (Running, String) {
        let host = self.start(&format!("host --headless --bot --json --bind 127.0.0.1:0 {words}"));
        let address = host.address();
        (host, address)
    }

    /// Starts a headless bot guest. Each has a name of its own, or it would be the same player as
    /// another of this home, and take that one's place if it was starved for a moment.
    pub fn join(&self, address: &str, words: &str) -> Running {
        let name = format!("--name Guest{}", self.runs.load(Ordering::Relaxed));
        let words =
            if words.contains("--name") { words.to_owned() } else { format!("{words} {name}") };
        self.start(&format!("join {address} --headless --bot --json --bind 127.0.0.1:0 {words}"))
    }
}

/// A process, which is killed if the test ends first.
pub struct Running {
    child: Child,
    out: PathBuf,
    err: PathBuf,
    /// How many bytes of its standard error are old news.
    skipped: Cell<usize>,
}

impl Running {
    /// What it has written on standard error, since any [`Running::skip_news`].
    pub fn news(&self) -> String {
        String::from_utf8_lossy(&fs::read(&self.err).unwrap()[self.skipped.get()..]).into_owned()
    }

    /// On a busy machine anybody may have been away and come back before a test's own mishap.
    #[cfg(unix)]
    pub fn skip_news(&self) {
        self.skipped.set(fs::read(&self.err).unwrap().len());
    }

    /// Waits until it has written a whole line with `text` on standard error, and returns the line.
    pub fn wait_for(&self, text: &str) -> String {
        let said = || self.news();
        let line = || {
            said()
                .split_inclusive('\n')
                .find(|line| line.contains(text) && line.ends_with('\n'))
                .map(str::to_owned)
        };
        eventually(line).unwrap_or_else(|| panic!("it never said {text:?}, only:\n{}", said()))
    }

    /// Where a host listens.
    pub fn address(&self) -> String {
        self.wait_for("Hosting")
            .rsplit(' ')
            .next()
            .unwrap()
            .trim_end_matches(['.', '\n'])
            .to_owned()
    }

    #[cfg(target_os = "linux")]
    pub fn output_so_far(&self) -> String {
        text_of(&self.out)
    }

    pub fn kill(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }

    /// Stops it as `timeout` would, which signals it twice.
    #[cfg(unix)]
    pub fn terminate(&self) {
        let kill = format!("kill {0}; kill {0}", self.child.id());
        Command::new("sh").args(["-c", &kill]).status().unwrap();
    }

    /// Sends it Ctrl-C.
    #[cfg(unix)]
    pub fn interrupt(&self) {
        self.signal("INT");
    }

    /// Puts it to sleep.
    #[cfg(unix)]
    pub fn suspend(&self) {
        self.signal("STOP");
    }

    #[cfg(unix)]
    pub fn resume(&self) {
        self.signal("CONT");
    }

    /// Freezes it for a moment, as a busy machine would.
    #[cfg(unix)]
    pub fn hiccup(&self) {
        for signal in ["STOP", "CONT"] {
            self.signal(signal);
            std::thread::sleep(Duration::from_millis(250));
        }
    }

    #[cfg(unix)]
    fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    pub fn finish(mut self) -> Finished {
        let status = eventually(|| self.child.try_wait().unwrap());
        let (out, err) = (text_of(&self.out), text_of(&self.err));
        assert!(!err.contains("panicked"), "{err}");
        Finished {
            status: status.unwrap_or_else(|| panic!("it hung after saying:\n{err}")).code(),
            out,
            err,
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.kill();
    }
}

#[derive(Debug)]
pub struct Finished {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Finished {
    #[track_caller]
    pub fn with_status(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}\n{}", self.out, self.err);
        self
    }

    /// Its standard output, given that it succeeded.
    #[track_caller]
    pub fn output(self) -> String {
        self.with_status(0).out
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.output()).unwrap()
    }

    /// Checks that it failed as bad input does, with a message that has each of `phrases`.
    #[track_caller]
    pub fn refused(self, phrases: &[&str]) {
        let Self { out, err, .. } = self.with_status(2);
        assert_eq!(out, "");
        phrases
            .iter()
            .for_each(|phrase| assert!(err.contains(phrase), "{phrase:?} is not in: {err}"));
    }
}

/// Tries `attempt` until it gives something, or patience runs out.
pub fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    let start = Instant::now();
    while start.elapsed() < PATIENCE {
        if let Some(result) = attempt() {
            return Some(result);
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    None
}

/// Waits until a recording that is being made passes `test`.
#[track_caller]
pub fn wait_for_recording(home: &Home, name: &str, test: impl Fn(&Recording) -> bool) {
    eventually(|| home.recording(name).filter(&test)).expect("the recording never got there");
}

#[track_caller]
pub fn wait_for_tics(home: &Home, name: &str, tics: u32) {
    wait_for_recording(home, name, |recording| recording.script.len() >= tics);
}

/// Checks that peers' `--json` reports tell of one and the same game, of this length.
#[track_caller]
pub fn assert_agree(reports: &[Value], tics: u32) {
    for report in reports {
        assert_eq!(
            (&report["tics"], &report["checksum"]),
            (&tics.into(), &reports[0]["checksum"]),
            "{reports:#?}"
        );
    }
}

fn text_of(path: &Path) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned()
}

/// A PWAD whose only map is a square room with starts for two.
pub fn room_wad(map: &str, side: i16) -> Vec<u8> {
    use ticlock_wad_tools::map::{Area, MapBuilder};
    let mut room = MapBuilder::new();
    room.add(Area::rect((0, 0), (side, side)));
    for (kind, x) in [(1, 64), (2, 160), (11, 64), (11, 160)] {
        room.thing(kind, (x, 64), 0);
    }
    let mut wad = ticlock_wad_tools::WadWriter::pwad();
    room.write(map.parse().unwrap(), &mut wad).unwrap();
    wad.finish()
}

/// A zip of these names and their bytes.
pub fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// The header of one player's version 1.9 demo of MAP01 or E1M1. Skills count from 1.
pub fn demo_header(skill: u8) -> [u8; 13] {
    [109, skill - 1, 1, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0]
}
