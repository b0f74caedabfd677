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

#[test]
fn a_loaded_game_has_the_automap_that_was_saved() {
    let mut ada = Lan::new().machine("Ada");
    let seen_when_saving = |ada: &Machine| {
        ada.pick(&["Save game"]);
        ada.tap(Input::Enter);
        ada.enter("");
        ada.wait_for_text("Game saved.");
        let saved = Recording::parse(&std::fs::read(ada.path("saves/slot1.tlm")).unwrap()).unwrap();
        let game = ada.game().unwrap();
        let mut seen = vec![false; game.geometry().map.lines.len()];
        saved.seen_lines.unwrap().mark(game.state().level.map, &mut seen);
        seen
    };
    let angle = |ada: &Machine| ada.game().unwrap().state().body(player(1)).unwrap().angle;
    ada.pick(&["New game", "Normal"]);
    ada.wait_for_eyes(player(1));
    let start = angle(&ada);
    ada.hold_until(Input::Left, "half a turn", |ada| (angle(ada) - start).to_signed() < 0);
    let before = seen_when_saving(&ada);

    ada.restart();
    ada.pick(&["Load game"]);
    ada.tap(Input::Enter);
    ada.wait_for_eyes(player(1));
    let after = seen_when_saving(&ada);
    assert!(before.contains(&true));
    assert!(before.iter().zip(after).all(|(&before, after)| after || !before));
}
