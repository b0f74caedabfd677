//! Sleeps, outages and restarts, none of which may cost anybody their game.

use std::time::Duration;

use ticlock_demos::{Playback, Recording};
use ticlock_sim::tables::Weapon;
use ticlock_sim::{Key, Phase, Seat, TICS_PER_SECOND};
use ticlock_ui::Input;
use ticlock_wad_tools::map::{Area, MapBuilder};
use ticlock_wad_tools::{MapName, WadWriter};

use crate::harness::*;
use crate::late_join::assert_plays;

const COOP: [(&str, &str); 1] = [("Mode", "Co-op")];

/// Two rooms. Player 1 starts within reach of the only exit, and player 2 faces things to pick up.
fn rooms(side: i16) -> Vec<u8> {
    const EXIT_SWITCH: u16 = 11;
    const HEALTH_BONUS_KEY_AND_SHOTGUN: [i16; 3] = [2014, 5, 2001];
    let mut wad = WadWriter::pwad();
    for (map, special) in [(1, EXIT_SWITCH), (2, 0)] {
        let mut room = MapBuilder::new();
        let area =
            room.add(Area::rect((0, 0), (side, side)).walls("ASHLAR").flats("PAVING", "BEAMS"));
        room.walls_of(area).special(special);
        room.thing(1, (32, 64), 180);
        room.thing(2, (96, 160), 0);
        room.thing(3, (200, 300), 90);
        for (kind, x) in HEALTH_BONUS_KEY_AND_SHOTGUN.into_iter().zip([160, 192, 224]) {
            room.thing(kind, (x, 160), 0);
        }
        room.write(MapName::Numbered(map), &mut wad).unwrap();
    }
    wad.finish()
}

/// The first hosts the rooms, and the rest join in order.
fn playing<const N: usize>(lan: &Lan, names: [&str; N], choices: &[(&str, &str)]) -> [Machine; N] {
    let machines = names.map(|name| match name == names[0] {
        true => lan.machine_with(name, &[("rooms.wad", &rooms(512))]),
        false => lan.machine(name),
    });
    let host = &machines[0];
    host.host(choices);
    for guest in &machines[1..] {
        guest.join(host);
        host.wait_to_say(&guest.name);
    }
    // A lobby that is full starts by itself.
    if !host.has_said(&format!("{N} of {N} here")) {
        host.start();
    }
    machines.iter().for_each(|it| it.wait_until("the first tic", |it| it.game().is_some()));
    machines
}

fn pass(lan: &Lan, seconds: u64) {
    lan.run_for(Duration::from_secs(seconds));
}

fn tic(machine: &Machine) -> u32 {
    machine.game().unwrap().state().tic
}

fn place(machine: &Machine, seat: Seat) -> impl PartialEq + std::fmt::Debug + use<> {
    machine.game().unwrap().state().body(seat).map(|body| (body.position, body.angle)).unwrap()
}

fn belongings(machine: &Machine, seat: Seat) -> impl PartialEq + std::fmt::Debug + use<> {
    let it = machine.game().unwrap().state().players[seat];
    (it.present, it.health, it.keys, it.weapons, it.ammo, it.score)
}

/// Walks player 2 over its things, and lets it come to rest.
fn collect(machine: &Machine) {
    let own = |machine: &Machine| machine.game().unwrap().state().players[player(2)];
    machine.hold_until(Input::W, "the shotgun", |it| own(it).weapons[Weapon::Shotgun as usize]);
    pass(&machine.lan, 3);
    assert!(own(machine).keys[Key::BlueCard as usize] && own(machine).score.items == 1);
}

fn go_to_the_next_level(first_player: &Machine) {
    let is_at_tally =
        |it: &Machine| matches!(it.game().unwrap().state().phase, Phase::Intermission(_));
    first_player.hold_until(Input::Space, "the exit", is_at_tally);
    first_player.wait_until("the next level", |machine| {
        machine.tap(Input::Space);
        !is_at_tally(machine)
    });
}

/// Saves, and checks that the save plays from the first tic to now as its checksums say.
#[track_caller]
fn save_whole(machine: &Machine, host: &Machine) -> Recording {
    let (played, path) = (tic(machine), machine.path("saves/quick.tlm"));
    machine.tap(Input::F6);
    machine.wait_for_text("Game saved.");
    let saved = Recording::parse(&std::fs::read(path).unwrap()).unwrap();
    let mut playback = Playback::new(saved.clone(), host.files.content.clone(), None).unwrap();
    playback.run_to_end().unwrap();
    assert!(playback.divergence().is_none() && !saved.checkpoints.is_empty());
    assert!(saved.script.len() >= played, "{} tics of {played}", saved.script.len());
    saved
}

#[test]
fn the_guest_who_played_on_keeps_their_game_when_the_host_wakes() {
    for (bots, seconds_cut_off) in [("1", 0), ("0", 0), ("1", 3)] {
        let lan = Lan::new();
        let [ada, bob] = playing(&lan, ["Ada", "Bob"], &[("Bots", bots), ("Frag limit", "None")]);
        let seat = player(if bots == "1" { 3 } else { 2 });
        ada.set_asleep(true);
        bob.wait_for_text("Reconnecting");
        bob.wait_for_text("playing on alone");
        assert_plays(&bob, seat);
        pass(&lan, 6);
        ada.set_cut_off(seconds_cut_off > 0);
        ada.set_asleep(false);
        pass(&lan, seconds_cut_off);
        ada.set_cut_off(false);

        let reached = std::cell::Cell::new(tic(&bob));
        assert!(reached.get() > 6 * TICS_PER_SECOND);
        bob.wait_until("Ada's return", |bob| {
            assert!(reached.replace(tic(bob)) <= tic(bob), "Bob was taken back");
            bob.has_said("Ada is back.")
        });
        ada.wait_for_text("You are player 1.");
        assert!(tic(&ada) >= reached.get() && !bob.has_said("played apart"));
        assert_plays(&bob, seat);
    }
}

#[test]
fn after_both_players_have_slept_anybody_can_save_the_whole_match() {
    let lan = Lan::new();
    let [ada, bob] = playing(&lan, ["Ada", "Bob"], &COOP);
    collect(&bob);
    for (sleeper, seat) in [(&bob, 2), (&ada, 1)] {
        sleeper.set_asleep(true);
        pass(&lan, 2);
        sleeper.set_asleep(false);
        pass(&lan, 2);
        assert_plays(sleeper, player(seat));
    }
    // By now it is quicker to start from a snapshot, and to fetch the past afterwards.
    pass(&lan, 60);
    let (cy, eve) = (lan.machine("Cy"), lan.machine("Eve"));
    cy.join(&ada);
    cy.wait_for_text("You are player 3.");
    eve.spectate(&ada);
    eve.wait_for_text("watches the next player");

    let saves = [&ada, &bob, &cy, &eve].map(|machine| save_whole(machine, &ada));
    for saved in &saves {
        let names = [1, 2, 3].map(|number| saved.names[player(number)].as_deref());
        assert_eq!(names, ["Ada", "Bob", "Cy"].map(Some));
        assert_eq!(saved.player_ids, saves[0].player_ids);
        assert!(saved.script.iter().zip(saves[0].script.iter()).all(|(one, other)| one == other));
    }
}

#[test]
fn a_player_who_is_cut_off_is_told_and_returns_where_they_stood_with_all_they_had() {
    let lan = Lan::new();
    let [ada, bob] = playing(&lan, ["Ada", "Bob"], &COOP);
    collect(&bob);
    let before = (place(&bob, player(2)), belongings(&bob, player(2)));
    bob.set_cut_off(true);
    bob.wait_for_text("Reconnecting");
    let frozen_at = tic(&bob);
    ada.hold_until(Input::Backquote, "the scoreboard's mark", |ada| {
        ada.text().iter().any(|line| line.contains("AWAY") && !line.contains("IS AWAY"))
    });
    pass(&lan, 1);
    assert!(tic(&bob) == frozen_at && tic(&ada) > frozen_at + TICS_PER_SECOND);
    bob.set_cut_off(false);
    ada.wait_for_text("Bob is back.");
    bob.wait_for_eyes(player(2));
    assert!(!bob.shows("Reconnecting"));
    for machine in [&ada, &bob] {
        assert_eq!((place(machine, player(2)), belongings(machine, player(2))), before);
    }
    assert_plays(&bob, player(2));
}

#[test]
fn a_player_keeps_inventory_keys_and_score_through_a_long_absence_or_a_restart() {
    for (restarts, is_long) in [(false, true), (true, true), (true, false)] {
        let lan = Lan::new();
        let [ada, mut bob, _cy] = playing(&lan, ["Ada", "Bob", "Cy"], &COOP);
        collect(&bob);
        let (stood, had) = (place(&bob, player(2)), belongings(&bob, player(2)));
        if restarts {
            bob.restart()
        } else {
            bob.set_cut_off(true)
        }
        ada.wait_for_text("Bob is away.");
        if is_long {
            pass(&lan, 25);
            ada.wait_to_say("Bob has been away too long");
            pass(&lan, 1);
            assert!(!ada.game().unwrap().state().players[player(2)].present);
        }
        if restarts {
            bob.join(&ada)
        } else {
            bob.set_cut_off(false)
        }
        bob.wait_to_say("You are player 2.");
        ada.wait_to_say("Bob is back.");
        pass(&lan, 1);
        assert_eq!([belongings(&ada, player(2))], std::slice::from_ref(&had));
        assert_eq!(belongings(&bob, player(2)), had);
        assert!(is_long || place(&bob, player(2)) == stood);
        assert_plays(&bob, player(2));
    }
}

#[test]
fn once_the_host_is_dead_the_match_is_listed_once_at_its_level_and_a_guest_serves_its_files() {
    let lan = Lan::new();
    let [ada, bob, _cy] = playing(&lan, ["Ada", "Bob", "Cy"], &COOP);
    go_to_the_next_level(&ada);
    drop(ada);
    bob.wait_for_text("Ada is away.");
    let dee = lan.machine("Dee");
    dee.pick(&["Multiplayer", "Join a match"]);
    dee.wait_for_text("MAP02");
    pass(&lan, 1);
    assert_eq!(dee.text().join(" ").matches("MAP").count(), 1, "{:?}", dee.text());
    dee.pick(&["Bob"]);
    dee.wait_for_text("You are player 4.");
    assert!(dee.has_said("Fetching rooms.wad"));
    assert_plays(&dee, player(4));
}

#[test]
fn a_saved_coop_game_is_hosted_from_the_menu_and_each_guest_gets_their_own_marine() {
    let lan = Lan::new();
    let [ada, bob, cy] = playing(&lan, ["Ada", "Bob", "Cy"], &COOP);
    collect(&bob);
    let had = belongings(&bob, player(2));
    ada.pick(&["Save game", "1"]);
    ada.enter("");
    ada.wait_for_text("Game saved.");
    [&ada, &bob, &cy].into_iter().for_each(|machine| machine.pick(&["End game", "Yes"]));

    ada.pick(&["Load game", "1"]);
    ada.wait_for_text("saved with 3 players");
    ada.pick(&["Play alone"]);
    ada.wait_for_eyes(player(1));
    ada.pick(&["Load game", "1", "Host it"]);
    ada.wait_for_text("on port");
    for guest in [&cy, &bob] {
        guest.join(&ada);
        ada.wait_for_text(&guest.name);
    }
    ada.start();
    assert_plays(&bob, player(2));
    assert_plays(&cy, player(3));
    assert_eq!(belongings(&bob, player(2)), had);
}

#[test]
fn a_sleepers_seat_in_a_full_match_is_held_and_once_it_is_taken_they_are_told_and_watch() {
    let lan = Lan::new();
    let [ada, bob] = playing(&lan, ["Ada", "Bob"], &[COOP[0], ("Seats", "2")]);
    bob.set_asleep(true);
    ada.wait_for_text("Bob is away.");
    let mut cy = lan.machine("Cy");
    cy.join(&ada);
    cy.wait_for_text("the match is full");
    pass(&lan, 120);
    cy.restart();
    cy.join(&ada);
    cy.wait_for_text("You are player 2.");

    bob.set_asleep(false);
    bob.wait_for_text("There is no seat for you");
    bob.wait_until("the others' game", |bob| tic(bob) + TICS_PER_SECOND > tic(&ada));
    assert!(bob.eyes().is_some() && !bob.client().wants_mouse());
    cy.pick(&["End game", "Yes"]);
    bob.wait_for_text("You are player 2.");
    assert_plays(&bob, player(2));
}

#[test]
fn a_spectator_who_is_cut_off_gets_back_in_or_after_minutes_is_told_why_not() {
    let lan = Lan::new();
    let ([ada], eve) = (playing(&lan, ["Ada"], &COOP), lan.machine("Eve"));
    eve.spectate(&ada);
    eve.wait_for_eyes(player(1));
    eve.set_cut_off(true);
    pass(&lan, 4);
    assert!(eve.shows("Reconnecting"));
    eve.set_cut_off(false);
    eve.wait_until("the present", |eve| tic(eve) + TICS_PER_SECOND > tic(&ada));
    drop(ada);
    pass(&lan, 170);
    assert!(eve.shows("Reconnecting"));
    eve.wait_for_text("every player for three minutes");
}

#[test]
fn a_pwad_that_is_overwritten_during_a_match_is_played_and_served_as_it_was_loaded() {
    let lan = Lan::new();
    let [ada, bob] = playing(&lan, ["Ada", "Bob"], &COOP);
    std::fs::write(ada.path("rooms.wad"), rooms(640)).unwrap();
    go_to_the_next_level(&ada);
    let cy = lan.machine("Cy");
    cy.join(&ada);
    assert_plays(&cy, player(3));
    assert_eq!(ada.game().unwrap().state().level.map, MapName::Numbered(2));
    assert!([&ada, &bob, &cy].iter().all(|machine| !machine.has_said("Desync")));
    save_whole(&cy, &ada);
}
