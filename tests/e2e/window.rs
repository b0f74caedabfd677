//! The real window, under Xvfb.

#![cfg(target_os = "linux")]

use ticlock_demos::Recording;
use ticlock_sim::{Cheat, TicCommand};
use ticlock_wad_tools::map::{Area, MapBuilder};
use ticlock_wad_tools::{MapName, WadWriter};

use crate::demos::pixels_of;
use crate::desktop::Desktop;
use crate::support::*;

fn commands_in(recording: &Recording) -> impl Iterator<Item = TicCommand> {
    recording.script.iter().filter_map(|tic| tic[0])
}

fn cheats_in(recording: &Recording) -> Vec<Cheat> {
    commands_in(recording).filter_map(|command| command.cheat).collect()
}

/// A field of the first player's body after a tic.
fn body_field(home: &Home, recording: &str, tic: usize, field: &str) -> i64 {
    let records = home.run(&format!("demo trace {recording} --at {tic}")).output();
    let body = records.lines().find(|line| line.contains(" type=0 ")).unwrap();
    body.split(' ')
        .find_map(|pair| pair.strip_prefix(field)?.strip_prefix('='))
        .unwrap()
        .parse()
        .unwrap()
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn keys_and_mouse_move_the_player() {
    let home = Home::new();
    home.write("room.wad", room_wad("MAP01", 1024));
    let desktop = Desktop::new(&home);
    let game = desktop.start("play --file room.wad --record run.lmp");
    wait_for_tics(&home, "run.lmp", 35);
    let wait_until = |tics: usize, test: fn(&TicCommand) -> bool| {
        wait_for_recording(&home, "run.lmp", |run| commands_in(run).filter(test).count() >= tics);
    };
    desktop.xdotool("keydown w keydown a mousedown 1");
    wait_until(15, |command| command.forward > 0 && command.side < 0 && command.buttons.fires());
    desktop.xdotool("keyup w keyup a mouseup 1 mousemove_relative 200 0");
    wait_until(1, |command| command.turn != 0);
    game.interrupt();
    game.finish().with_status(0);

    let last_tic = home.recording("run.lmp").unwrap().script.len() as usize - 1;
    let moved = |field| {
        body_field(&home, "run.lmp", last_tic, field) - body_field(&home, "run.lmp", 0, field)
    };
    assert!(moved("x") >> 16 > 50, "forward is east");
    assert!(moved("y") >> 16 > 20, "left is north");
    assert!(moved("angle") < 0, "the mouse went right");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_game_is_started_saved_and_loaded_from_the_menus() {
    let home = Home::new();
    let desktop = Desktop::new(&home);
    let game = desktop.start("play --save-dir saves");
    desktop.tap("Escape Return Return");
    let quick_save_until = |test: &dyn Fn(&Recording) -> bool| {
        let save = || {
            desktop.tap("F6");
            home.recording("saves/quick.tlm").filter(test)
        };
        eventually(save).expect("no such game was saved")
    };
    quick_save_until(&|save| save.script.len() > 5);
    desktop.tap("i d d q d");
    quick_save_until(&|save| cheats_in(save) == [Cheat::God]);
    // Loading undoes the cheat that was not saved, and keeps the one that was.
    for keys in ["i d f a", "F9"] {
        desktop.tap(keys);
        desktop.screenshot();
    }
    desktop.tap("i d c l i p");
    let loaded = quick_save_until(&|save| cheats_in(save).contains(&Cheat::NoClip));
    assert_eq!(cheats_in(&loaded), [Cheat::God, Cheat::NoClip]);
    game.interrupt();
    game.finish().with_status(0);
    assert!(
        String::from_utf8(home.read("home/ticlock/settings.toml")).unwrap().contains("always_run")
    );
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_player_at_a_window_moves_and_chats_in_a_match() {
    let home = Home::new();
    let desktop = Desktop::new(&home);
    let host =
        desktop.start("host --bind 127.0.0.1:0 --name Ada --sync rollback --record match.tlm");
    let guest = home.join(&host.address(), "");
    wait_for_tics(&home, "match.tlm", 35);
    // A press before the window has set the match up is lost, so it may take another.
    let walked = |recording: &Recording| commands_in(recording).any(|command| command.forward > 0);
    let walk = || {
        desktop.xdotool("keydown w");
        let pressed_at = home.recording("match.tlm").map_or(0, |it| it.script.len());
        wait_for_recording(&home, "match.tlm", |it| {
            walked(it) || it.script.len() > pressed_at + 70
        });
        desktop.xdotool("keyup w");
        home.recording("match.tlm").filter(walked)
    };
    eventually(walk).expect("the player never moved");
    desktop.tap("t h i Return");
    guest.wait_for("Ada: hi");
    host.interrupt();
    host.finish().with_status(0);
    guest.wait_for("Ada left");

    assert_eq!(home.recording("match.tlm").unwrap().chat[0].text, "hi");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_latecomer_in_a_second_window_sees_through_their_own_eyes() {
    let home = Home::new();
    // Nothing in this room moves, and the two starts face apart, so each view is the same at any tic.
    let (mut room, mut wad) = (MapBuilder::new(), WadWriter::pwad());
    room.add(Area::rect((0, 0), (512, 512)).walls("ASHLAR").flats("PAVING", "BEAMS"));
    room.thing(1, (64, 64), 180);
    room.thing(2, (160, 128), 0);
    room.write(MapName::Numbered(1), &mut wad).unwrap();
    home.write("room.wad", wad.finish());
    home.write("classic.toml", "[video]\nclassic = true\n");
    let (ada, bob) = (Desktop::new(&home), Desktop::new(&home));
    let flags = "--bind 127.0.0.1:0 --config classic.toml --no-mouse";
    let host =
        ada.start(&format!("host --players 1 --mode coop --file room.wad --record m.tlm {flags}"));
    wait_for_tics(&home, "m.tlm", 35);
    let guest = bob.start(&format!("join {} {flags}", host.address()));
    guest.wait_for("You are player 2.");
    let both_play =
        |recording: &Recording| recording.script.iter().position(|tic| tic[1].is_some());
    let tic = eventually(|| both_play(&home.recording("m.tlm")?)).expect("nobody joined") + 35;
    wait_for_tics(&home, "m.tlm", tic as u32 + 1);

    // The rows between the messages and the weapon.
    let middle = |pixels: Vec<u8>| pixels[320 * 50..320 * 100].to_vec();
    let [first, second] = [1, 2].map(|player| {
        home.run(&format!("demo shot m.tlm --at {tic} --player {player} -o view.png"))
            .with_status(0);
        middle(pixels_of(&home.read("view.png")))
    });
    assert!(first != second);
    for (desktop, view) in [(&bob, second), (&ada, first)] {
        let shows_it = || (middle(desktop.screenshot()) == view).then_some(());
        eventually(shows_it).expect("a window shows another player's view");
    }
}
