//! The Video and Keys pages, and the first run.

use std::time::Duration;

use ticlock_session::Hosting;
use ticlock_sim::{Mode, Settings};
use ticlock_ui::Input;

use crate::harness::*;

fn close_menu(machine: &Machine) {
    machine.wait_until("the menu to close", |machine| {
        machine.tap(Input::Escape);
        !machine.client().menu().is_open()
    });
}

fn set_video(machine: &Machine, label: &str, value: &str) {
    machine.pick(&["Options", "Video"]);
    machine.set(label, value);
    close_menu(machine);
}

fn begin_game(machine: &Machine) {
    machine.pick(&["New game", "Normal"]);
    machine.wait_for_eyes(player(1));
}

#[test]
fn video_settings_change_the_picture_and_outlast_a_restart() {
    const MIDDLE: usize = 99 * 320 + 159;
    let mut ada = Lan::new().machine("Ada");
    begin_game(&ada);
    assert!(ada.client().frame_time() < Duration::from_secs(1) / 60);
    set_video(&ada, "Field of view", "110");
    assert_eq!(ada.eyes(), None);
    set_video(&ada, "Fullscreen HUD", "On");
    set_video(&ada, "Frame cap", "35");

    let plain = ada.colours();
    set_video(&ada, "Crosshair", "Dot");
    let is_white = |pixel: u32| pixel.to_be_bytes()[1..].iter().all(|&part| part > 220);
    assert!(!is_white(plain[MIDDLE]) && is_white(ada.colours()[MIDDLE]));
    set_video(&ada, "Brightness", "50");
    let light = |pixels: &[u32]| pixels.iter().map(|pixel| pixel >> 8 & 0xff).sum::<u32>();
    assert!(light(&ada.colours()) > light(&plain) * 5 / 4);

    let chosen = ada.client().menu().preferences().video;
    ada.restart();
    assert_eq!(ada.client().menu().preferences().video, chosen);
    assert_eq!(ada.client().frame_time(), Duration::from_secs(1) / 35);
    ada.pick(&["New game", "Normal"]);
    ada.wait_for_text("Health");
}

#[test]
fn the_keys_page_shows_every_binding_whole() {
    let ada = Lan::new().machine("Ada");
    ada.pick(&["Options", "Keys"]);
    for keys in ["mouse-left, ctrl", "wheel-down, left-bracket", "minus, pad-minus, wheel-down"] {
        ada.wait_until(keys, |ada| {
            (0..5).for_each(|_| ada.tap(Input::Down));
            ada.shows(keys)
        });
    }
}

fn first_run(lan: &Lan) -> Machine {
    let ada = lan.machine("Ada");
    let mut settings =
        Settings::new(ada.files.version, ada.files.first_map().unwrap()).with_players(2);
    settings.mode = Mode::Deathmatch;
    ada.start_match_at_key(Hosting::new(ada.files.clone(), settings), 1);
    ada.wait_for_text("Press any key");
    ada
}

#[test]
fn the_first_run_starts_no_match_until_a_key_is_pressed() {
    let lan = Lan::new();
    let ada = first_run(&lan);
    lan.run_for(Duration::from_secs(5));
    assert!(ada.game().is_none() && ada.shows("Escape: the menu, to host or join a LAN match"));
    ada.tap(Input::W);
    ada.wait_for_eyes(player(1));
    assert_eq!(ada.game().unwrap().state().present_players().count(), 2);
}

#[test]
fn escape_leads_from_the_first_run_to_a_lan_match() {
    let lan = Lan::new();
    let (ada, bob) = (first_run(&lan), lan.machine("Bob"));
    bob.host(&[]);
    ada.join(&bob);
    bob.wait_to_say("Ada");
}
