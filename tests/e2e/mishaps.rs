//! A full disk, Ctrl-C, a closed pipe or a slip of the hand loses no recording and prints no panic.

use std::process::Stdio;

use crate::demos::{DEATHMATCH, home_with_samples, tampered};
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
    home.run("demo convert run.lmp -o run.txt").with_status(0);
    for (original, name) in [
        ("run.lmp", "run.lmp"),
        ("run.lmp", "run.old"),
        ("run.tlm", "best"),
        ("run.txt", "run.txt"),
    ] {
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
fn an_export_or_a_capture_never_replaces_a_recording() {
    let home = home_with_samples();
    for name in ["clip.mp4", "clip.gif", "clip.wav", "clip.svg"] {
        home.write(name, DEATHMATCH);
        home.run(&format!("demo export four.lmp --until 2 -o {name}")).refused(&["already exists"]);
        assert_eq!(home.read(name), DEATHMATCH);
    }
    home.run("host --headless --bind 127.0.0.1:0 --record match --pcap ./match.lmp")
        .refused(&["its own name"]);
}

fn closed_pipe() -> Stdio {
    std::io::pipe().unwrap().1.into()
}

#[test]
fn a_closed_pipe_hides_no_failed_check_and_costs_no_other_output() {
    let home = Home::new();
    home.write("odd.lmp", tampered());
    let status = |words| home.command(BINARY, words).stdout(closed_pipe()).output().unwrap().status;
    assert_eq!(status("demo verify odd.lmp").code(), Some(1));
    assert!(status("lab run --seconds 1 --report - --log run.json").success());
    assert!(home.read("run.json").starts_with(b"{"));
}

#[test]
#[cfg(target_os = "linux")]
fn results_that_do_not_fit_on_the_disk_are_an_error() {
    let home = home_with_samples();
    for words in [
        "--help",
        "demo trace four.lmp",
        "demo info four.lmp",
        "demo shot four.lmp --at 0 -o -",
        "demo verify crowd.tlm --levelstat -",
        "play --headless --tics 5 --json --record run.lmp",
    ] {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let ended = home.command(BINARY, words).stdout(full).output().unwrap();
        let said = String::from_utf8_lossy(&ended.stderr);
        assert!(ended.status.code() == Some(2) && said.contains("cannot write"), "{words}: {said}");
    }
    assert_eq!(tics_in(&home, "run.lmp"), 5);
}

#[test]
#[cfg(target_os = "linux")]
fn figures_are_printed_even_if_a_log_report_or_capture_does_not_fit_on_the_disk() {
    let home = Home::new();
    for command in ["host --headless --bind 127.0.0.1:0 --bots 1 --tics 5", "lab run --seconds 1"] {
        for flag in ["--log", "--report", "--pcap"] {
            let ended = home.run(&format!("{command} --json {flag} /dev/full")).with_status(2);
            assert!(ended.err.contains("cannot write /dev/full"), "{flag}: {}", ended.err);
            assert!(serde_json::from_str::<serde_json::Value>(&ended.out).unwrap().is_object());
        }
    }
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
        let status =
            home.command(BINARY, words).stdout(closed_pipe()).stderr(closed_pipe()).status();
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
#[cfg(unix)]
#[ignore = "needs ffmpeg"]
fn ctrl_c_ends_a_video_export_and_leaves_no_temporary_file() {
    let home = home_with_samples();
    std::fs::create_dir(home.path("scratch")).unwrap();
    let mut command = home.command(BINARY, "demo export four.lmp --no-music -o clip.mp4");
    command.env("TMPDIR", home.path("scratch"));
    let export = home.launch(command);
    eventually(|| home.path("clip.mp4").exists().then_some(())).expect("ffmpeg never began");
    export.interrupt();
    export.finish().refused(&["interrupted"]);
    assert_eq!(std::fs::read_dir(home.path("scratch")).unwrap().count(), 0);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs a mount namespace"]
fn a_recording_that_fills_the_disk_is_rescued_and_what_was_written_still_plays() {
    for name in ["run.lmp", "run.tlm"] {
        let home = Home::new();
        let script = format!(
            "mkdir small && mount -t tmpfs -o size=4k none small && \
             \"$0\" play --headless --bot --tics 2000 --record small/{name}; cp small/{name} ."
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
