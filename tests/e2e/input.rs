//! Keys, buttons and motion, which `.ci/platforms` also tries on the Windows build.

#![cfg(target_os = "linux")]

use ticlock_sim::tables::Weapon;
use ticlock_sim::{Buttons, TicCommand};

use crate::desktop::Desktop;
use crate::support::*;

/// X key codes, which are positions. The names are those of a US keyboard.
pub const KEY_W: u8 = 25;
pub const RIGHT_ALT: u8 = 108;
const KEY_1: u8 = 10;

/// A game for one in an empty room, recorded as `run.tlm`, once it is running.
pub fn play(home: &Home, desktop: &Desktop) -> Running {
    home.write("room.wad", room_wad("MAP01", 1024));
    let game = desktop.start("play --file room.wad --record run.tlm");
    wait_for_tics(home, "run.tlm", 35);
    game
}

fn commands(home: &Home) -> Vec<TicCommand> {
    let run = home.recording("run.tlm");
    run.map(|run| run.script.iter().filter_map(|tic| tic[0]).collect()).unwrap_or_default()
}

#[track_caller]
pub fn wait_for_command(home: &Home, test: impl Fn(&TicCommand) -> bool) {
    eventually(|| commands(home).into_iter().find(&test)).expect("no such command was given");
}

pub fn assert_keys_are_positions(layout: &str) {
    let home = Home::new();
    let desktop = Desktop::new(&home);
    desktop.set_layout(layout);
    let _game = play(&home, &desktop);
    desktop.xdotool(&format!("keydown {KEY_W} keydown {KEY_1}"));
    let fist = Buttons::choose(Weapon::Fist);
    wait_for_command(&home, |command| command.forward > 0 && command.buttons == fist);
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn keys_are_positions_on_azerty() {
    assert_keys_are_positions("fr");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn either_alt_makes_a_turn_a_step() {
    let home = Home::new();
    let desktop = Desktop::new(&home);
    let _game = play(&home, &desktop);
    desktop.xdotool("keydown Alt_L keydown Left");
    wait_for_command(&home, |command| command.side < 0);
    desktop.xdotool(&format!("keyup Left keyup Alt_L keydown {RIGHT_ALT} keydown Right"));
    wait_for_command(&home, |command| command.side > 0);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_click_within_one_frame_fires() {
    let home = Home::new();
    let desktop = Desktop::new(&home);
    let game = play(&home, &desktop);
    game.suspend();
    desktop.xdotool("mousedown 1 mouseup 1");
    game.resume();
    wait_for_command(&home, |command| command.buttons.fires());
}

/// The pointer stops at the window's edge, so only the mouse's own counts can add up to this.
#[test]
#[ignore = "needs Xvfb, xdotool and libXi"]
fn a_flick_wider_than_the_window_turns_by_all_its_counts() {
    let home = Home::new();
    let desktop = Desktop::new(&home);
    let _game = play(&home, &desktop);
    desktop.xdotool("mousemove_relative 1000 0");
    wait_for_command(&home, |command| command.turn != 0);
    desktop.xdotool("keydown w");
    wait_for_command(&home, |command| command.forward > 0);
    let turned: i32 = commands(&home).iter().map(|command| i32::from(command.turn)).sum();
    assert_eq!(turned, -1000 * 16);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn print_screen_saves_the_picture() {
    let home = Home::new();
    let desktop = Desktop::new(&home);
    let _game = play(&home, &desktop);
    assert_eq!(desktop.screenshot_by("Print").len(), 640 * 480);
}

#[test]
#[ignore = "needs Xvfb, xdotool and Openbox"]
fn f11_fills_the_screen_and_gives_the_window_back() {
    let home = Home::new();
    let desktop = Desktop::new(&home);
    let mut manager = desktop.program("openbox", "--startup");
    // Its theme is among the system's data.
    manager.arg(format!("touch {}", home.path("managed").display())).env_remove("XDG_DATA_DIRS");
    let _manager = home.launch(manager);
    eventually(|| home.path("managed").exists().then_some(())).expect("Openbox did not start");
    let _game =
        desktop.start_command(desktop.ticlock("play --record run.tlm --size 400x300 --no-sound"));
    wait_for_tics(&home, "run.tlm", 1);
    assert_eq!(desktop.screenshot().len(), 400 * 300);
    for pixels in [640 * 480, 400 * 300] {
        desktop.tap("F11");
        let has_size = || (desktop.screenshot().len() == pixels).then_some(());
        eventually(has_size).unwrap_or_else(|| panic!("the picture never had {pixels} pixels"));
    }
}
