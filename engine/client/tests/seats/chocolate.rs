//! The same seats, by Chocolate Doom's protocol.

use ticlock_session::ChocolatePlan;
use ticlock_sim::{Mode, Settings};
use ticlock_ui::Input;

use crate::harness::*;

#[test]
fn a_guest_and_a_spectator_of_a_chocolate_server_see_through_the_right_eyes() {
    let lan = Lan::new();
    let [ada, bob, eve] = ["Ada", "Bob", "Eve"].map(|name| lan.machine(name));
    let mut game = Settings::new(ada.files.version, ada.files.first_map().unwrap());
    game.mode = Mode::Deathmatch;
    ada.start_match(ChocolatePlan::new(ada.files.clone(), game, None).unwrap(), 0, |_| {});
    bob.pick(&["Multiplayer", "Join a match"]);
    bob.wait_for_text("chocolate 1/4");
    bob.fill("Address", &ada.ip().to_string());
    bob.wait_for_text("With Chocolate Doom");
    eve.pick(&["Multiplayer", "Join a match"]);
    eve.set("Only watch", "On");
    eve.fill("Address", &ada.ip().to_string());
    eve.wait_to_say("Ada, Bob");
    ada.start();

    bob.wait_for_eyes(player(2));
    ada.wait_for_eyes(player(1));
    eve.wait_for_eyes(player(1));
    eve.tap(Input::F12);
    eve.wait_for_eyes(player(2));
    bob.chat("hi");
    ada.wait_for_text("Bob: hi");
}

#[test]
fn a_typed_command_is_answered_and_is_not_sent_as_chat() {
    let lan = Lan::new();
    let [ada, bob] = ["Ada", "Bob"].map(|name| lan.machine(name));
    let game = Settings::new(ada.files.version, ada.files.first_map().unwrap());
    ada.start_match(ChocolatePlan::new(ada.files.clone(), game, None).unwrap(), 0, |_| {});
    bob.pick(&["Multiplayer", "Join a match"]);
    bob.fill("Address", &ada.ip().to_string());
    ada.wait_to_say("Ada, Bob");
    ada.start();
    bob.wait_for_eyes(player(2));

    bob.chat("/invite");
    bob.wait_for_text("Not done: this match has no invitation");
    bob.chat("/map MAP02");
    bob.wait_for_text("Not done: this match has no room");
    bob.chat("/say hi");
    ada.wait_to_say("Bob: hi");
    assert!(!ada.has_said("/"));
}
