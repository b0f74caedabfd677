//! A full disk, Ctrl-C, a closed pipe or a slip of the hand loses no recording and prints no panic.

use std::process::Stdio;

use crate::support::*;

fn tics_in(home: &Home, recording: &str) -> u64 {
    home.run(&format!("demo info {recording} --json")).json()["tics"].as_u64().unwrap()
}

#[test]
fn a_report_never_replaces_a_recording_whatever_it_is_called() {
    let home = Home::new();
    home.run("play --headless --tics 5 --record run.lmp").with_status(0);
    home.run("play --headless --tics 5 --record run.tlm").with_status(0);
    home.write("room.wad", room_wad("MAP01", 256));
    for (original, name) in [("run.lmp", "run.lmp"), ("run.lmp", "run.old"), ("run.tlm", "best")] {
        let recording = home.read(original);
        home.write(name, &recording);
        for command in [
            "demo verify run.lmp --statdump",
            "demo shot run.lmp --at 1 --output",
            "wad map room.wad --output",
        ] {
            let refusal = home.run(&format!("{command} {name}")).with_status(2);
            assert!(refusal.err.contains("already exists"), "{command}: {}", refusal.err);
            assert_eq!(home.read(name), recording, "{command} {name}");
        }
    }
    home.write("report.txt", "many words, in a report of an earlier run");
    home.run("demo verify run.lmp --statdump report.txt").with_status(0);
}

#[test]
fn closed_pipes_end_commands_quietly_and_recordings_are_finished() {
    let home = Home::new();
    let commands = [
        "host --headless --bot --json --bind 127.0.0.1:0 --players 1 --tics 40 --record run.lmp",
        "demo trace run.lmp",
        "demo info run.lmp",
        "generate bash",
        "--help",
    ];
    for words in commands {
        let closed = || Stdio::from(std::io::pipe().unwrap().1);
        let status = home.command(BINARY, words).stdout(closed()).stderr(closed()).status();
        assert_eq!(status.unwrap().code(), Some(0), "{words}");
    }
    assert_eq!(tics_in(&home, "run.lmp"), 40);
}

#[test]
#[cfg(unix)]
fn ctrl_c_finishes_the_recording_of_a_game_played_alone() {
    let home = Home::new();
    let game = home.start("play --headless --bot --tics 10000000 --record run.lmp");
    wait_for_tics(&home, "run.lmp", 35);
    game.interrupt();
    assert!(game.finish().with_status(0).err.contains("Recorded"));
    assert!(!home.run("demo verify run.lmp").with_status(0).err.contains("warning"));
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs a mount namespace"]
fn a_recording_that_fills_the_disk_is_rescued_and_what_was_written_still_plays() {
    for name in ["run.lmp", "run.tlm"] {
        let home = Home::new();
        let script = format!(
            "mkdir small && mount -t tmpfs -o size=4k none small && \
             TMPDIR=$PWD \"$0\" play --headless --bot --tics 2000 --record small/{name}; cp small/{name} ."
        );
        let mut shell = home.command("unshare", "--map-root-user --mount sh -c");
        shell.args([&script, BINARY]);
        let said = home.launch(shell).finish().with_status(0).err;
        let rescued = said.split("The whole recording is in ").nth(1).expect(&said);
        assert_eq!(tics_in(&home, rescued.split(" instead").next().unwrap()), 2000);
        assert!((400..2000).contains(&tics_in(&home, name)), "{name}");
        home.run(&format!("demo verify {name}")).with_status(0);
    }
}
