//! Sound, through a PulseAudio server of the test's own. `.ci/platforms` tries the Windows build too.

#![cfg(target_os = "linux")]

use std::process::Command;

use crate::desktop::Desktop;
use crate::support::*;

/// Well above silence and dither, out of 32,767.
const AUDIBLE: u16 = 500;

/// A server whose one sink goes nowhere, but can be listened to.
struct SoundServer<'a> {
    home: &'a Home,
    _server: Running,
}

impl<'a> SoundServer<'a> {
    fn start(home: &'a Home) -> Self {
        let socket = home.path("socket");
        let socket = socket.display();
        let modules = format!(
            "load-module module-null-sink sink_name=null rate=48000 norewinds=1\n\
             load-module module-native-protocol-unix auth-anonymous=1 socket={socket}\n"
        );
        home.write("server.pa", modules);
        let mut command = home.command(
            "pulseaudio",
            "-n --file server.pa --exit-idle-time=-1 --use-pid-file=no --disable-shm=yes",
        );
        command.env("XDG_RUNTIME_DIR", home.path(""));
        let server = Self { home, _server: home.launch(command) };
        let answers = || server.run("pactl", "info").finish().status.filter(|&status| status == 0);
        eventually(answers).expect("PulseAudio did not start");
        server
    }

    fn connect(&self, mut command: Command) -> Command {
        command.env("PULSE_SERVER", format!("unix:{}", self.home.path("socket").display()));
        command
    }

    fn run(&self, program: &str, words: &str) -> Running {
        self.home.launch(self.connect(self.home.command(program, words)))
    }

    /// The number of each stream that is playing.
    fn streams(&self) -> Vec<u32> {
        let list = self.run("pactl", "list short sink-inputs").finish().output();
        list.lines().map(|line| line.split('\t').next().unwrap().parse().unwrap()).collect()
    }

    #[track_caller]
    fn wait_for_sound(&self, file: &str) {
        let _recorder = self.run(
            "parec",
            &format!("--device null.monitor --format s16le --latency-msec 50 {file}"),
        );
        let is_heard = || {
            let bytes = std::fs::read(self.home.path(file)).ok()?;
            let mut samples = bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair));
            samples.find(|sample| sample.unsigned_abs() > AUDIBLE)
        };
        eventually(is_heard).expect("nothing was heard");
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and PulseAudio"]
fn shots_are_heard_through_one_stream_before_and_after_a_change_of_files() {
    let home = Home::new();
    let (desktop, server) = (Desktop::new(&home), SoundServer::start(&home));
    home.write("room.wad", room_wad("MAP01", 1024));
    home.write("other.wad", room_wad("MAP01", 512));
    home.run("play --headless --bot --file other.wad --tics 5 --record quick.tlm").with_status(0);
    let saved = home.recording("quick.tlm").unwrap();

    let command =
        desktop.ticlock("play --file room.wad --map MAP01 --save-dir . --size 320x240 --no-music");
    let _game = desktop.start_command(server.connect(command));
    desktop.screenshot();
    desktop.xdotool("keydown Control_L");
    server.wait_for_sound("before.raw");
    desktop.xdotool("keyup Control_L");
    let streams = server.streams();
    assert_eq!(streams.len(), 1);

    desktop.tap("F9");
    desktop.screenshot();
    desktop.tap("F6");
    wait_for_recording(&home, "quick.tlm", |save| save.title.is_some());
    assert_eq!(home.recording("quick.tlm").unwrap().files, saved.files);
    desktop.xdotool("keydown Control_L");
    server.wait_for_sound("after.raw");
    assert_eq!(server.streams(), streams);
}
