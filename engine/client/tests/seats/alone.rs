//! A game with no network.

use ticlock_audio::Volume;
use ticlock_client::InputEvent;
use ticlock_demos::Recording;
use ticlock_ui::Input;

use crate::harness::*;

fn place(machine: &Machine) -> impl PartialEq + std::fmt::Debug + use<> {
    machine.game().unwrap().state().body(player(1)).unwrap().position
}

#[test]
fn a_game_is_begun_heard_saved_and_loaded_after_a_restart() {
    let mut ada = Lan::new().machine("Ada");
    ada.pick(&["New game", "Normal"]);
    ada.wait_for_eyes(player(1));
    ada.client().speaker().mixer().set_music_volume(Volume::new(0));
    ada.wait_until("silence", |ada| !ada.is_audible());
    ada.hold_until(Input::LeftCtrl, "a shot", Machine::is_audible);
    let start = place(&ada);
    ada.hold_until(Input::W, "a step", |ada| place(ada) != start);
    ada.pick(&["Save game"]);
    ada.tap(Input::Enter);
    ada.enter("");
    ada.wait_for_text("Game saved.");

    ada.restart();
    ada.pick(&["Load game"]);
    ada.input(InputEvent::Press(Input::Enter));
    let recording = std::fs::read(ada.path("saves/slot1.tlm")).unwrap();
    let tics = Recording::parse(&recording).unwrap().script.len();
    assert_eq!(ada.game().unwrap().state().tic, tics + 1);
    assert_ne!(place(&ada), start);
}
