//! `demo play` in the real window, under Xvfb.

#![cfg(target_os = "linux")]

use ticlock_demos::{EditKind, Recording};
use ticlock_wad_tools::WadWriter;
use ticlock_wad_tools::map::{Area, MapBuilder};

use crate::demos::{DEATHMATCH, assert_chocolate_agrees, home_with_samples, tampered};
use crate::desktop::Desktop;
use crate::support::*;

/// Opens a recording paused, does something, and gives the tic that it was left at.
fn tic_after(words: &str, act: impl FnOnce(&Desktop)) -> u32 {
    let home = home_with_samples();
    let desktop = Desktop::new(&home);
    let theatre = desktop.start(&format!("demo play --paused {words}"));
    act(&desktop);
    // Taking over waits for any seek, and records how far it got.
    desktop.tap("t");
    let line = theatre.wait_for("Taking over after tic ");
    line.split(' ').find_map(|word| word.parse().ok()).unwrap()
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn keys_step_skip_and_jump() {
    let keys = |keys| tic_after("four.lmp --start 300", |desktop| desktop.tap(keys));
    assert_eq!(keys("period period period comma Right Right Left"), 300 + 2 + 175);
    assert_eq!(keys("g 0 colon 2 0 Return comma"), 699);
    assert_eq!(keys("End Home period"), 1);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_level_is_reached_by_flag_and_by_name() {
    let trace = home_with_samples().run("demo trace crowd.tlm").output();
    let start = trace.lines().position(|line| line.contains("MAP02")).unwrap() as u32;
    assert_eq!(tic_after("crowd.tlm --start MAP02", |_| {}), start);
    assert_eq!(tic_after("crowd.tlm", |desktop| desktop.tap("g m a p 0 2 Return")), start);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_timeline_can_be_clicked() {
    let tics = Recording::parse(DEATHMATCH).unwrap().script.len();
    let click = |desktop: &Desktop| {
        desktop.xdotool("mousemove 300 380 mousemove 320 390 click 1");
    };
    assert!(tic_after("four.lmp", click).abs_diff(tics / 2) < 10);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn each_camera_and_panel_changes_the_picture_and_not_the_tic() {
    let home = home_with_samples();
    let desktop = Desktop::new(&home);
    let theatre = desktop.start("demo play four.lmp --paused --start 50");
    // The screenshot's own notice covers the upper half.
    let lower_half = || desktop.screenshot().split_off(640 * 240);
    let mut seen = Vec::new();
    for key in ["1", "2", "i", "k", "c", "c", "s", "Tab", "equal", "h"] {
        desktop.xdotool(&format!("keydown {key}"));
        let changed = eventually(|| (!seen.contains(&lower_half())).then_some(()));
        assert!(changed.is_some(), "{key} changed nothing");
        desktop.xdotool(&format!("keyup {key}"));
        // A screenshot is of the frame before it, so only the second is sure to be at rest.
        seen.extend([lower_half(), lower_half()]);
    }
    theatre.interrupt();
    assert!(theatre.finish().with_status(0).err.contains("--start 50\n"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn left_alone_it_closes_at_the_end_and_reports_tampering() {
    let home = Home::new();
    home.write("odd.lmp", tampered());
    let desktop = Desktop::new(&home);
    let played = desktop.launch("demo play odd.lmp --speed 16").finish().with_status(1);
    assert!(played.err.contains("tics 35 and 69"), "{}", played.err);
}

#[test]
#[ignore = "needs Xvfb, xdotool, Freedoom and Chocolate Doom"]
fn a_taken_over_run_reaches_an_exit_in_chocolate_doom_too() {
    const WALK_TO_EXIT: u16 = 52;
    let (home, mut map, mut wad) = (Home::new(), MapBuilder::new(), WadWriter::pwad());
    let floor = |area: Area| area.flats("FLAT1", "FLAT1").walls("STARTAN3");
    let hall = map.add(floor(Area::rect((0, 0), (640, 256))));
    let porch = map.add(floor(Area::rect((640, 0), (768, 256))).light(255));
    map.between(hall, porch).special(WALK_TO_EXIT);
    for (kind, x) in [(1, 64), (2014, 128), (2014, 400)] {
        map.thing(kind, (x, 128), 0);
    }
    map.write("MAP01".parse().unwrap(), &mut wad).unwrap();
    home.write("hall.wad", wad.finish());
    let (header, stroll) = (demo_header(3), [5, 0, 0, 0].repeat(100));
    let original = [&header[..], &stroll, &[0x80]].concat();
    home.write("stroll.lmp", &original);

    let (desktop, files) = (Desktop::new(&home), format!("-iwad {FREEDOOM_2} -file hall.wad"));
    let game = desktop.start(&format!("-recordfromto stroll takeover {files} -skipsec 2 --paused"));
    desktop.tap("t");
    game.wait_for("Taking over after tic 70");
    desktop.tap("Return x x x z z minus Return");
    desktop.xdotool("keydown w");
    let verify = format!("demo verify takeover.lmp {files}");
    eventually(|| home.run(&verify).out.contains("Total").then_some(())).unwrap();
    game.interrupt();
    game.finish().with_status(0);
    assert_eq!(home.read("takeover.lmp")[..13 + 4 * 70], original[..13 + 4 * 70]);
    let edits = home.recording("takeover.lmp").unwrap().edits;
    assert!(edits.iter().any(|edit| edit.kind == EditKind::Rewound), "{edits:?}");
    assert_chocolate_agrees(&home, "takeover.lmp", &files);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_guest_joins_a_match_that_was_taken_over_as_host() {
    let home = home_with_samples();
    let desktop = Desktop::new(&home);
    let host = desktop
        .start("demo play four.lmp --paused --start 199 --bind 127.0.0.1:0 --record rest.tlm");
    desktop.tap("n");
    let address = host.address();
    let guests = [(); 3].map(|()| home.join(&address, ""));
    host.wait_for("4 of 4");
    eventually(|| {
        desktop.tap("Return");
        home.recording("rest.tlm")
    });
    wait_for_tics(&home, "rest.tlm", 300);
    guests.iter().chain([&host]).for_each(Running::interrupt);
    guests.into_iter().for_each(|guest| assert_eq!(guest.finish().json()["desyncs"], 0));
    host.finish().with_status(0);

    let (original, rest) =
        (home.run("demo trace four.lmp").output(), home.run("demo trace rest.tlm").output());
    assert!(original.lines().take(200).eq(rest.lines().take(200)));
}
