//! The real window, under Xvfb.

#![cfg(target_os = "linux")]

use ticlock_demos::Recording;
use ticlock_sim::{Cheat, TicCommand};

use crate::desktop::Desktop;
use crate::support::*;

fn commands_in(home: &Home, recording: &str) -> Vec<TicCommand> {
    Recording::parse(&home.read(recording))
        .unwrap()
        .script
        .iter()
        .filter_map(|tic| tic[0])
        .collect()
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
    desktop.xdotool(
        "keydown w sleep 0.5 keyup w keydown a sleep 0.3 keyup a mousedown 1 sleep 0.3 mouseup 1",
    );
    (0..4).for_each(|_| desktop.xdotool("mousemove_relative 50 0 sleep 0.1"));
    wait_for_tics(&home, "run.lmp", commands_in(&home, "run.lmp").len() as u32 + 70);
    game.interrupt();
    game.finish().with_status(0);

    let commands = commands_in(&home, "run.lmp");
    assert!(commands.iter().any(|command| command.buttons.fires()));
    let moved = |field| {
        body_field(&home, "run.lmp", commands.len() - 1, field)
            - body_field(&home, "run.lmp", 0, field)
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
    let saved_tics = |name: &str| {
        Some(Recording::parse(&std::fs::read(home.path(name)).ok()?).ok()?.script.len())
    };
    let quick_save_after = |tics| {
        eventually(|| {
            desktop.tap("F6");
            saved_tics("saves/quick.tlm").filter(|&saved| saved > tics)
        })
    };
    let started = quick_save_after(5).unwrap();
    desktop.tap("i d d q d");
    let cheated = quick_save_after(started).unwrap();
    desktop.tap("F9");
    quick_save_after(cheated).unwrap();
    game.interrupt();
    game.finish().with_status(0);

    let cheats: Vec<_> =
        commands_in(&home, "saves/quick.tlm").iter().filter_map(|command| command.cheat).collect();
    assert_eq!(cheats, [Cheat::God]);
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
    desktop.xdotool("keydown w sleep 0.4 keyup w");
    desktop.tap("t h i Return");
    guest.wait_for("Ada: hi");
    host.interrupt();
    host.finish().with_status(0);
    guest.wait_for("Ada left");

    assert!(commands_in(&home, "match.tlm").iter().any(|command| command.forward > 0));
    assert_eq!(Recording::parse(&home.read("match.tlm")).unwrap().chat[0].text, "hi");
}
