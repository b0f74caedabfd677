//! A private X server, with a keyboard and a mouse to drive.
//!
//! On a busy machine a frame can take any time. So a test holds a key until it has had its effect,
//! and never for a while.

#![cfg(target_os = "linux")]

use std::process::Command;

use crate::demos::pixels_of;
use crate::support::*;

pub struct Desktop<'a> {
    home: &'a Home,
    display: String,
    _server: Running,
}

impl<'a> Desktop<'a> {
    pub fn new(home: &'a Home) -> Self {
        Self::with_depth(home, 24)
    }

    /// One with this many bits to a pixel.
    pub fn with_depth(home: &'a Home, depth: u8) -> Self {
        Self::with_flags(home, &format!("-screen 0 640x480x{depth} -noreset"))
    }

    pub fn with_flags(home: &'a Home, flags: &str) -> Self {
        // With -r, a key does not repeat if its release is slow to come.
        let words = format!("-displayfd 1 {flags} -nolisten tcp -r");
        let server = home.launch(home.command("Xvfb", &words));
        let number = eventually(|| server.output_so_far().strip_suffix('\n').map(str::to_owned));
        Self { home, display: format!(":{}", number.expect("Xvfb did not start")), _server: server }
    }

    pub fn display(&self) -> &str {
        &self.display
    }

    /// Any program, on this display.
    pub fn program(&self, program: &str, words: &str) -> Command {
        let mut command = self.home.command(program, words);
        command.env("DISPLAY", &self.display);
        command
    }

    /// `ticlock` with a window and with sound. `.ci/platforms` names another build to drive.
    pub fn ticlock(&self, words: &str) -> Command {
        self.program(&std::env::var("TICLOCK_WINDOWED").unwrap_or(BINARY.into()), words)
    }

    /// `ticlock` in a silent window that fills the screen.
    pub fn command(&self, words: &str) -> Command {
        self.ticlock(&format!("{words} --size 640x480 --no-sound"))
    }

    /// Changes the keyboard's layout, by `setxkbmap`'s flags.
    pub fn set_layout(&self, flags: &str) {
        self.home.launch(self.program("setxkbmap", flags)).finish().with_status(0);
    }

    /// Starts that.
    pub fn launch(&self, words: &str) -> Running {
        self.home.launch(self.command(words))
    }

    /// The same, and waits until the window has the keyboard.
    pub fn start(&self, words: &str) -> Running {
        self.start_command(self.command(words))
    }

    pub fn start_command(&self, command: Command) -> Running {
        let running = self.home.launch(command);
        self.xdotool("search --sync --onlyvisible --name ticlock windowfocus --sync");
        running
    }

    /// Runs a chain of xdotool commands, such as `keydown w mousedown 1`.
    pub fn xdotool(&self, words: &str) -> String {
        self.home.launch(self.program("xdotool", words)).finish().output()
    }

    /// Taps each key in turn.
    pub fn tap(&self, keys: &str) {
        self.xdotool(&format!("key --delay 120 {keys}"));
    }

    /// The picture, by way of the screenshot key. The window has taken all earlier input by then.
    pub fn screenshot(&self) -> Vec<u8> {
        self.screenshot_by("F5")
    }

    pub fn screenshot_by(&self, key: &str) -> Vec<u8> {
        self.tap(key);
        let path = self.home.path("ticlock.png");
        let is_whole = |png: &Vec<u8>| png.ends_with(b"IEND\xae\x42\x60\x82");
        let png = eventually(|| std::fs::read(&path).ok().filter(is_whole)).unwrap();
        std::fs::remove_file(path).unwrap();
        pixels_of(&png)
    }
}
