//! Looking through other people's eyes.

use ticlock_ui::Input;

use crate::harness::*;

fn two_playing(lan: &Lan, choices: &[(&str, &str)]) -> (Machine, Machine) {
    let (ada, bob) = (lan.machine("Ada"), lan.machine("Bob"));
    ada.host(choices);
    bob.join(&ada);
    ada.wait_to_say("Bob");
    ada.start();
    bob.wait_for_eyes(player(2));
    (ada, bob)
}

#[test]
fn a_spectator_watches_each_player_in_turn_and_moves_on_when_one_leaves() {
    let lan = Lan::new();
    let ((ada, bob), eve) = (two_playing(&lan, &[]), lan.machine("Eve"));
    eve.spectate(&ada);
    eve.wait_for_text("F12 watches the next player.");
    for seat in [1, 2, 1] {
        eve.wait_for_eyes(player(seat));
        assert!(eve.shows(["Watching Ada", "Watching Bob"][seat - 1]));
        eve.tap(Input::F12);
    }
    eve.wait_for_eyes(player(2));
    assert!(!eve.client().wants_mouse());
    bob.chat("bye");
    eve.wait_for_text("Bob: bye");
    bob.pick(&["End game", "Yes"]);
    eve.wait_for_eyes(player(1));
}

#[test]
fn a_player_can_look_through_a_friend_s_eyes_until_the_friend_leaves() {
    let lan = Lan::new();
    let (ada, bob) = two_playing(&lan, &[("Mode", "Co-op"), ("Monsters", "Off")]);
    bob.tap(Input::F12);
    bob.wait_for_eyes(player(1));
    assert!(bob.shows("Watching Ada"));
    ada.pick(&["End game", "Yes"]);
    bob.wait_for_eyes(player(2));
    assert!(!bob.shows("Watching"));
}

#[test]
fn a_player_cannot_look_through_an_enemy_s() {
    let lan = Lan::new();
    let (_ada, bob) = two_playing(&lan, &[]);
    bob.tap(Input::F12);
    assert_eq!(bob.eyes(), Some(player(2)));
}
