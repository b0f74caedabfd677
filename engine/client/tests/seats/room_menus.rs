//! The lobby's and the room's pages, and the questions that guard them.

use std::time::Duration;

use ticlock_sim::Mode;
use ticlock_ui::Input;
use ticlock_wad_tools::MapName;
use ticlock_wad_tools::builtin::iwad;

use crate::harness::*;

fn in_lobby(lan: &Lan, choices: &[(&str, &str)]) -> (Machine, Machine) {
    let (ada, bob) = (lan.machine("Ada"), lan.machine("Bob"));
    ada.host(choices);
    bob.join(&ada);
    ada.wait_to_say("Bob");
    (ada, bob)
}

/// A lobby of two starts by itself.
fn in_full_match(lan: &Lan) -> (Machine, Machine) {
    let (ada, bob) = in_lobby(lan, &[("Seats", "2")]);
    ada.wait_for_eyes(player(1));
    bob.wait_for_eyes(player(2));
    (ada, bob)
}

fn is_on(machine: &Machine, map: u8) -> bool {
    machine.game().is_some_and(|game| game.state().level.map == MapName::Numbered(map))
}

#[test]
fn a_full_match_offers_a_place_in_the_queue_and_then_the_seat() {
    let lan = Lan::new();
    let ((ada, bob), cy) = (in_full_match(&lan), lan.machine("Cy"));
    cy.join(&ada);
    cy.wait_for_text("The match is full.");
    cy.pick(&["Watch and wait for a seat"]);
    cy.wait_for_text("You are number 1 in the queue");
    cy.chat("me next");
    ada.wait_for_text("Cy: me next");
    bob.pick(&["End game", "Yes"]);
    cy.wait_for_text("You are player 2.");
}

#[test]
fn escape_in_the_lobby_asks_first_and_says_what_leaving_would_do() {
    let (ada, bob) = in_lobby(&Lan::new(), &[]);
    for (member, effect) in [(&ada, "closes the room for everybody"), (&bob, "The others go on")] {
        member.wait_for_text("Bob Ready");
        member.tap(Input::Escape);
        member.wait_for_text(effect);
        member.tap(Input::Escape);
        member.wait_for_text("Bob Ready");
    }
    assert!(ada.outcomes().is_empty() && bob.outcomes().is_empty());
}

#[test]
fn starting_anything_else_during_a_match_asks_first() {
    let lan = Lan::new();
    let (ada, bob) = (lan.machine("Ada"), lan.machine("Bob"));
    ada.host(&[("Mode", "Co-op"), ("Monsters", "Off")]);
    ada.start();
    bob.join(&ada);
    bob.wait_for_eyes(player(2));
    bob.pick(&["Save game", "1"]);
    bob.enter("");
    bob.wait_for_text("Game saved.");
    let hosting = ["Multiplayer", "Host a match", "Open the lobby"];
    let joining = ["Multiplayer", "Join a match", "Ada"];
    for path in [&["New game", "Normal"][..], &["Load game", "1"], &joining, &hosting] {
        bob.pick(path);
        bob.wait_for_text("Leave this match?");
        bob.pick(&["No"]);
        path.iter().for_each(|_| bob.tap(Input::Escape));
        assert!(bob.outcomes().is_empty() && bob.eyes() == Some(player(2)), "{path:?}");
    }
    bob.pick(&hosting);
    bob.pick(&["Yes"]);
    bob.wait_for_text("Lobby, led by Bob");
    ada.wait_to_say("Bob left.");
}

#[test]
fn a_wrong_password_is_called_wrong() {
    let lan = Lan::new();
    let (ada, bob) = (lan.machine("Ada"), lan.machine("Bob"));
    ada.pick(&["Multiplayer", "Host a match"]);
    ada.fill("Password", "sesame");
    ada.pick(&["Open the lobby"]);
    bob.pick(&["Multiplayer", "Join a match", "Private"]);
    assert!(bob.shows("needs a password") && !bob.shows("wrong"));
    bob.enter("barley");
    bob.wait_for_text("That password was wrong.");
    bob.enter("sesame");
    ada.wait_for_text("Bob Ready");
}

#[test]
fn coming_and_going_each_show_once() {
    let lan = Lan::new();
    let (ada, bob) = (lan.machine("Ada"), lan.machine("Bob"));
    let shows_once = |news: &str| {
        ada.wait_for_text(news);
        lan.run_for(Duration::from_secs(1));
        assert_eq!(ada.text().join(" ").matches(news).count(), 1, "{:?}", ada.text());
    };
    ada.host(&[]);
    ada.start();
    bob.join(&ada);
    shows_once("BOB JOINED");
    bob.pick(&["End game", "Yes"]);
    shows_once("BOB LEFT");
}

#[test]
fn the_lobby_shows_everybody_its_game_its_spectators_and_its_chat() {
    let lan = Lan::new();
    let (ada, bob) = in_lobby(&lan, &[("Mode", "Co-op"), ("Keep gear", "On")]);
    let eve = lan.machine("Eve");
    eve.spectate(&ada);
    bob.wait_for_text("Eve watching");
    assert!(ada.shows(&format!("Join at {} on port 5029", ada.ip())) && !bob.shows("Join at"));
    assert!(bob.shows("led by Ada") && bob.shows("keep gear") && bob.shows("builtin"));
    eve.fill("Chat", "good luck");
    bob.wait_for_text("Eve: good luck");
    eve.enter("/help");
    eve.wait_for_text("Anybody: say TEXT");
    assert!(eve.shows("iwad, files"));
}

#[test]
fn a_colour_chosen_in_a_lobby_is_worn_next_time() {
    let lan = Lan::new();
    let mut ada = lan.machine("Ada");
    ada.host(&[]);
    ada.set("Colour", "Pink");
    ada.start();
    ada.restart();
    ada.host(&[]);
    ada.wait_for_text("Colour Pink");
}

#[test]
fn a_change_of_map_shows_no_lobby_and_keeps_a_half_typed_line_and_an_open_menu() {
    let lan = Lan::new();
    let (ada, bob) = in_full_match(&lan);
    bob.tap(Input::T);
    bob.type_text("nice ");
    ada.pick(&["Room", "Change map", "MAP02"]);
    bob.wait_until("MAP02", |bob| {
        assert!(!bob.client().menu().is_open() && !ada.client().menu().is_open());
        is_on(bob, 2)
    });
    bob.enter("map");
    ada.wait_for_text("Bob: nice map");

    bob.pick(&["Options"]);
    ada.chat("/map MAP01");
    bob.wait_until("MAP01", |bob| is_on(bob, 1));
    assert!(bob.shows("Mouse speed"));
}

#[test]
fn the_whole_of_a_command_s_answer_shows_in_play() {
    let (_ada, bob) = in_full_match(&Lan::new());
    bob.chat("/help");
    bob.wait_for_text("Anybody: say TEXT");
    assert!(bob.shows("iwad, files"));
}

#[test]
fn the_leader_sets_a_rotation_adds_a_bot_and_kicks() {
    let (ada, bob) = in_lobby(&Lan::new(), &[]);
    ada.start();
    ada.pick(&["Room", "Rotation", "MAP02", "MAP01", "Use this rotation"]);
    bob.wait_for_text("The maps are MAP02, MAP01.");
    ada.pick(&["Bots", "Add a bot"]);
    ada.set("Bot skill", "Novice");
    bob.wait_to_say("Bot 1 joined.");
    ada.pick(&["Back", "Next map"]);
    bob.wait_until("MAP02", |bob| is_on(bob, 2));
    bob.pick(&["Room"]);
    assert!(bob.shows("Standings") && !bob.shows("Kick"));
    ada.pick(&["Room", "Kick", "Bob", "Yes"]);
    bob.wait_for_text("you were kicked");
}

#[test]
fn co_op_does_not_default_to_freedm_and_a_broken_pwad_is_refused() {
    let lan = Lan::new();
    let ada = lan.machine("Ada");
    for name in ["freedm.wad", "freedoom2.wad"] {
        std::fs::write(ada.path(name), iwad().to_bytes().unwrap()).unwrap();
    }
    std::fs::write(ada.path("broken.wad"), "PWAD").unwrap();
    ada.pick(&["Multiplayer", "Host a match", "Files", "broken.wad"]);
    ada.wait_for_text("broken.wad");
    ada.pick(&["OK", "freedm.wad", "Done", "Open the lobby"]);
    ada.start();

    ada.pick(&["Room", "Change game"]);
    ada.set("Mode", "Co-op");
    ada.pick(&["Play this"]);
    ada.wait_until("co-op", |ada| {
        ada.game().is_some_and(|it| it.state().settings.mode == Mode::Coop)
    });
    assert_eq!(ada.client().menu().room().unwrap().files, ["freedoom2.wad"]);
}
