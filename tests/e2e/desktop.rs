//! A private X server, with a keyboard and a mouse to drive.

use std::time::Duration;

use crate::support::*;

pub struct Desktop<'a> {
    home: &'a Home,
    display: String,
    _server: Running,
}

impl<'a> Desktop<'a> {
    pub fn new(home: &'a Home) -> Self {
        let server = home.launch(
            home.command("Xvfb", "-displayfd 1 -screen 0 640x480x24 -nolisten tcp -noreset"),
        );
        let number = eventually(|| server.output_so_far().strip_suffix('\n').map(str::to_owned));
        Self { home, display: format!(":{}", number.expect("Xvfb did not start")), _server: server }
    }

    /// Starts `ticlock` in a window that fills the screen, and waits for it to show.
    pub fn start(&self, words: &str) -> Running {
        let mut command = self.home.command(BINARY, &format!("{words} --size 640x480 --no-sound"));
        command.env("DISPLAY", &self.display);
        let running = self.home.launch(command);
        self.xdotool("search --sync --onlyvisible --name ticlock windowfocus --sync");
        running
    }

    /// Runs a chain of xdotool commands, such as `keydown w sleep 0.5 keyup w`.
    pub fn xdotool(&self, words: &str) {
        let mut command = self.home.command("xdotool", words);
        command.env("DISPLAY", &self.display);
        self.home.launch(command).finish().with_status(0);
    }

    /// Taps each key in turn, slowly enough for a frame to pass between them.
    pub fn tap(&self, keys: &str) {
        self.xdotool(&format!("key --delay 120 {keys}"));
        std::thread::sleep(Duration::from_millis(100));
    }
}
