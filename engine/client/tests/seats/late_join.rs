//! Coming late, and coming back.

use std::time::Duration;

use ticlock_net::sim::Conditions;
use ticlock_sim::Seat;
use ticlock_ui::Input;

use crate::harness::*;

const SYNC_MODES: [&str; 3] = ["Lockstep", "Rollback", "Classic"];
const OUTAGE: Duration = Duration::from_secs(2);

/// The picture is of `seat`, and the keys turn that body and the picture with it.
#[track_caller]
pub fn assert_plays(machine: &Machine, seat: Seat) {
    machine.wait_for_eyes(seat);
    let angle = |machine: &Machine| machine.game().unwrap().state().body(seat).unwrap().angle;
    let before = angle(machine);
    machine.hold_until(Input::Left, "a turn", |machine| angle(machine) != before);
    machine.wait_for_eyes(seat);
}

/// Ada and Bob, from the start, and Cy to make a majority without Bob.
fn three_playing(lan: &Lan, sync: &str) -> [Machine; 3] {
    let [ada, bob, cy] = ["Ada", "Bob", "Cy"].map(|name| lan.machine(name));
    ada.host(&[("Sync", sync)]);
    for guest in [&bob, &cy] {
        guest.join(&ada);
        ada.wait_to_say(&guest.name);
    }
    ada.start();
    bob.wait_for_eyes(player(2));
    [ada, bob, cy]
}

#[test]
fn a_latecomer_plays_through_their_own_eyes() {
    for sync in SYNC_MODES {
        let lan = Lan::new();
        let (ada, bob) = (lan.machine("Ada"), lan.machine("Bob"));
        ada.host(&[("Sync", sync)]);
        ada.start();
        bob.join(&ada);
        bob.wait_for_text("You are player 2.");
        ada.wait_for_text("Bob joined.");
        assert_plays(&bob, player(2));
        assert_plays(&ada, player(1));
    }
}

#[test]
fn a_latecomer_on_a_bad_link_who_was_watching_somebody_else_does_too() {
    let lan = Lan::with(7, Conditions::round_trip(Duration::from_millis(150)).with_loss(0.1));
    let (ada, bob) = (lan.machine("Ada"), lan.machine("Bob"));
    ada.host(&[("Mode", "Co-op"), ("Monsters", "Off"), ("Bots", "1")]);
    ada.start();
    bob.join(&ada);
    bob.wait_until("the match", |bob| bob.game().is_some());
    assert!(!bob.has_said("You are"));
    bob.tap(Input::F12);
    bob.wait_to_say("You are player 3.");
    assert_plays(&bob, player(3));
}

#[test]
fn a_player_who_was_cut_off_returns_to_their_own_eyes() {
    for sync in SYNC_MODES {
        let lan = Lan::new();
        let [ada, bob, _cy] = three_playing(&lan, sync);
        bob.set_cut_off(true);
        bob.wait_for_text("Reconnecting");
        ada.wait_to_say("Bob is away.");
        bob.set_cut_off(false);
        ada.wait_to_say("Bob is back.");
        bob.wait_for_text("You are player 2.");
        assert_plays(&bob, player(2));
    }
}

#[test]
fn a_player_whose_machine_slept_returns_to_their_own_eyes() {
    let lan = Lan::new();
    let [ada, bob, _cy] = three_playing(&lan, "Lockstep");
    bob.set_asleep(true);
    lan.run_for(OUTAGE);
    bob.set_asleep(false);
    ada.wait_to_say("Bob is back.");
    bob.wait_to_say("You are player 2.");
    assert_plays(&bob, player(2));
}

#[test]
fn a_player_whose_program_was_killed_can_join_again() {
    let lan = Lan::new();
    let [ada, mut bob, _cy] = three_playing(&lan, "Lockstep");
    bob.restart();
    ada.wait_to_say("Bob is away.");
    bob.pick(&["Multiplayer", "Join a match"]);
    bob.fill("Address", &ada.ip().to_string());
    bob.wait_to_say("You are player 2.");
    assert_plays(&bob, player(2));
}
