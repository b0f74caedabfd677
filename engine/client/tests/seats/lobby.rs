//! Hosting and joining by the menus.

use ticlock_net::Ending;
use ticlock_ui::Input;

use crate::harness::*;

#[test]
fn two_people_meet_in_the_lobby_and_each_plays_through_their_own_eyes() {
    let lan = Lan::new();
    let (ada, bob) = (lan.machine("Ada"), lan.machine("Bob"));
    ada.host(&[("Level", "MAP02")]);
    bob.pick(&["Multiplayer", "Join a match"]);
    bob.wait_for_text("Ada MAP02 deathmatch 1/4");
    bob.pick(&["Ada"]);
    ada.wait_for_text("Bob Ready");
    bob.set("Ready", "No");
    ada.wait_for_text("Bob Not ready");
    assert!(ada.shows("Start now") && !bob.shows("Start now"));
    ada.start();

    ada.wait_for_eyes(player(1));
    bob.wait_for_eyes(player(2));
    assert!(bob.has_said("Started; you are player 2."));
    bob.chat("hello, there");
    ada.wait_for_text("Bob: hello, there");

    bob.pick(&["End game", "Yes"]);
    ada.wait_for_text("Bob left.");
    let outcome = &bob.outcomes()[0];
    assert_eq!((&outcome.ending, outcome.stats.desyncs), (&Ending::Left, 0));
    let names = Vec::from_iter(outcome.standings.by_seat().iter().map(|row| &row.name));
    assert_eq!(names, ["Ada", "Bob"]);
}

#[test]
fn a_guest_is_asked_for_the_password_and_gets_in_with_it() {
    let lan = Lan::new();
    let (ada, bob) = (lan.machine("Ada"), lan.machine("Bob"));
    ada.pick(&["Multiplayer", "Host a match"]);
    ada.fill("Password", "sesame");
    ada.pick(&["Open the lobby", "Add a bot"]);
    ada.wait_for_text("Bot 1");

    bob.pick(&["Multiplayer", "Join a match"]);
    bob.fill("Address", &ada.ip().to_string());
    bob.wait_for_text("needs a password");
    bob.enter("sesame");
    ada.wait_to_say("3 of 4 here: Ada, Bot 1, Bob");
}

#[test]
fn a_guest_is_told_when_the_lobby_closes_and_the_host_can_open_another() {
    let lan = Lan::new();
    let (ada, bob) = (lan.machine("Ada"), lan.machine("Bob"));
    ada.host(&[]);
    bob.join(&ada);
    bob.wait_for_text("Bob Ready");
    ada.pick(&["Leave", "Yes"]);
    bob.wait_for_text("the host closed the lobby");

    ada.pick(&["Open the lobby"]);
    bob.tap(Input::Enter);
    bob.pick(&["Ada"]);
    ada.wait_for_text("Bob Ready");
}

#[test]
fn an_address_where_nobody_hosts_ends_in_advice() {
    let bob = Lan::new().machine("Bob");
    bob.pick(&["Multiplayer", "Join a match"]);
    bob.fill("Address", "10.0.0.99");
    bob.wait_for_text("no answer from 10.0.0.99:5029");
    assert!(bob.shows("firewall"));
}
