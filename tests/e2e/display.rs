//! X servers and settings that stand in the way of a window.

#![cfg(target_os = "linux")]

use crate::desktop::Desktop;
use crate::input::{KEY_W, RIGHT_ALT, assert_keys_are_positions, play, wait_for_command};
use crate::support::*;

/// Its X key code.
const CAPS_LOCK: u8 = 66;

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn keys_work_when_the_input_method_is_not_running() {
    let home = Home::new();
    let desktop = Desktop::new(&home);
    let mut command = desktop.command("play --record run.tlm");
    command.env("XMODIFIERS", "@im=ibus");
    let game = home.launch(command);
    wait_for_tics(&home, "run.tlm", 1);
    desktop.xdotool("search --sync --onlyvisible --name ticlock windowfocus --sync");
    // Cheats are read from typed characters, which come by way of the input method.
    desktop.tap("i d d q d");
    wait_for_recording(&home, "run.tlm", |run| {
        run.script.iter().filter_map(|tic| tic[0]).any(|command| command.cheat.is_some())
    });
    game.interrupt();
    game.finish().with_status(0);
}

/// It is not among the tests for Wine, which makes up scan codes for Cyrillic keys.
#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn keys_are_positions_on_a_russian_keyboard() {
    assert_keys_are_positions("ru");
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn version_1_bindings_stay_under_the_same_fingers_on_azerty() {
    let home = Home::new();
    std::fs::create_dir_all(home.path("home/ticlock")).unwrap();
    home.write("home/ticlock/settings.toml", "version = 1\n[keys]\nback = 'z' # mine\n");
    let desktop = Desktop::new(&home);
    desktop.set_layout("fr");
    let game = play(&home, &desktop);
    desktop.xdotool(&format!("keydown {KEY_W}"));
    wait_for_command(&home, |command| command.forward < 0);

    desktop.tap(&CAPS_LOCK.to_string());
    let stored = || String::from_utf8(home.read("home/ticlock/settings.toml")).ok();
    let text = eventually(|| stored().filter(|text| text.contains("always_run = false"))).unwrap();
    assert!(text.starts_with("version = 2\n[keys]\nback = [\"w\"] # mine\n"), "{text}");
    game.interrupt();
    game.finish().with_status(0);
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn alt_gr_is_alt_and_caps_lock_that_was_made_into_ctrl_is_ctrl() {
    let home = Home::new();
    let desktop = Desktop::new(&home);
    desktop.set_layout("de -option ctrl:nocaps");
    let _game = play(&home, &desktop);
    desktop.xdotool(&format!("keydown {CAPS_LOCK} keydown {RIGHT_ALT} keydown Right"));
    wait_for_command(&home, |command| command.buttons.fires() && command.side > 0);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_mouse_turns_without_libxi() {
    let home = Home::new();
    let desktop = Desktop::new(&home);
    for name in ["libXi.so.6", "libXi.so"] {
        home.write(name, "not a library");
    }
    let mut command = desktop.command("play --record run.tlm");
    command.env("LD_LIBRARY_PATH", home.path(""));
    let _game = desktop.start_command(command);
    wait_for_tics(&home, "run.tlm", 35);
    desktop.xdotool("mousemove_relative 100 0");
    wait_for_command(&home, |command| command.turn == -100 * 16);
}

/// A server resets when its last client goes. This one ends instead, which leaves nothing to chance.
#[test]
#[ignore = "needs Xvfb"]
fn the_display_is_held_open_from_its_check_until_the_window_is_made() {
    let home = Home::new();
    let desktop = Desktop::with_flags(&home, "-screen 0 640x480x24 -terminate");
    desktop.launch("play --tics 1").finish().with_status(0);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_display_with_too_few_colours_is_named_as_the_cause() {
    let home = Home::new();
    let desktop = Desktop::with_depth(&home, 16);
    desktop.launch("play").finish().refused(&["24-bit colour", "has 16", "--headless"]);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_library_that_cannot_be_loaded_is_named_as_the_cause() {
    let home = Home::new();
    let desktop = Desktop::new(&home);
    for name in ["libXcursor.so.1", "libXcursor.so"] {
        home.write(name, "not a library");
    }
    let mut command = desktop.command("play");
    command.env("LD_LIBRARY_PATH", home.path(""));
    home.launch(command).finish().refused(&["libXcursor", "install", "--headless"]);
}

#[test]
#[ignore = "needs libX11"]
fn a_display_that_cannot_be_reached_is_named_as_the_cause() {
    let home = Home::new();
    let mut command = home.command(BINARY, "play");
    command.env("DISPLAY", "nonsense");
    home.launch(command).finish().refused(&["DISPLAY=nonsense", "XAUTHORITY", "--headless"]);
}
