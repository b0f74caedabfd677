//! The guide's game in real windows, on a private X server. It is judged by the windows' titles.

#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

/// A process that ends with the test, and the first line that it printed.
struct Running(Child, String);

impl Running {
    fn start(command: &mut Command) -> Running {
        let spawned = command.stdout(Stdio::piped()).spawn();
        let mut child = spawned.unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        Running(child, line)
    }

    /// The number in that line.
    fn number(&self) -> String {
        self.1.chars().filter(char::is_ascii_digit).collect()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

struct Desktop(Running);

impl Desktop {
    fn run(&self, program: impl AsRef<std::ffi::OsStr>, words: &str) -> Command {
        let mut command = Command::new(program);
        command.args(words.split(' ')).env("DISPLAY", format!(":{}", self.0.number()));
        command
    }

    fn xdotool(&self, words: &str) -> String {
        let output = self.run("xdotool", words).output().expect("xdotool is installed");
        String::from_utf8(output.stdout).unwrap()
    }

    /// Starts the game, and waits until it has this seat and the keyboard.
    fn paint(&self, words: &str, player: u8) -> Running {
        let example =
            std::env::current_exe().unwrap().parent().unwrap().with_file_name("examples/paint");
        assert!(example.exists(), "first run: cargo build -p ticlock-net --example paint");
        let running = Running::start(&mut self.run(example, words));
        self.until(|titles| titles.contains(&format!("player {player}")));
        self.xdotool(&format!("search --name player.{player} windowfocus --sync"));
        running
    }

    #[track_caller]
    fn until(&self, is_done: impl Fn(&str) -> bool) {
        let start = Instant::now();
        loop {
            let titles = self.xdotool("search --name Paint getwindowname %@");
            if is_done(&titles) {
                return;
            }
            assert!(start.elapsed() < Duration::from_secs(60), "the titles stayed:\n{titles}");
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    /// Holds a key until that many windows show these counts of tiles.
    #[track_caller]
    fn hold(&self, key: &str, windows: usize, tiles: &str) {
        self.xdotool(&format!("keydown {key}"));
        self.until(|titles| titles.matches(tiles).count() == windows);
        self.xdotool(&format!("keyup {key}"));
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn three_windows_paint_one_floor_and_play_on_without_their_host() {
    let flags =
        ["-displayfd", "1", "-screen", "0", "640x640x24", "-nolisten", "tcp", "-noreset", "-r"];
    let desktop = Desktop(Running::start(Command::new("Xvfb").args(flags)));
    // A whole row is 32 tiles, however long the key is held.
    let host = desktop.paint("host 0", 1);
    desktop.hold("Right", 1, "[32]");
    let guest = desktop.paint(&format!("join 127.0.0.1:{}", host.number()), 2);
    desktop.hold("Left", 2, "[32, 32]");
    let _third = desktop.paint(&format!("join 127.0.0.1:{}", guest.number()), 3);
    desktop.until(|titles| titles.matches("[32, 32, 1]").count() == 3);

    drop(host);
    // The host's count comes first, until its seat is given up.
    desktop.hold("Right", 2, "32, 32]");
}
