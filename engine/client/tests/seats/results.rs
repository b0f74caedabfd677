//! The end of a deathmatch, and the scores on the way there.

use std::time::Duration;

use ticlock_client::InputEvent;
use ticlock_session::Hosting;
use ticlock_sim::{Mode, Phase, Settings};
use ticlock_ui::Input;
use ticlock_wad_tools::map::{Area, MapBuilder, MapThing};
use ticlock_wad_tools::{MapName, WadWriter};

use crate::harness::*;

/// A room in which two players can only start face to face.
fn pit() -> Vec<u8> {
    let (mut wad, mut room) = (WadWriter::pwad(), MapBuilder::new());
    room.add(Area::rect((0, 0), (256, 256)).walls("ASHLAR").flats("PAVING", "BEAMS"));
    room.thing(1, (128, 32), 0);
    for _ in 0..2 {
        room.thing(MapThing::DEATHMATCH_START, (64, 128), 0);
        room.thing(MapThing::DEATHMATCH_START, (192, 128), 180);
    }
    room.write(MapName::Numbered(1), &mut wad).unwrap();
    wad.finish()
}

fn duel(lan: &Lan, change: impl FnOnce(&mut Settings)) -> (Machine, Machine) {
    let (ada, bob) = (lan.machine_with("Ada", &[("pit.wad", &pit())]), lan.machine("Bob"));
    let mut settings = Settings::new(ada.files.version, MapName::Numbered(1)).with_players(2);
    settings.mode = Mode::Deathmatch;
    change(&mut settings);
    ada.start_match(Hosting::new(ada.files.clone(), settings), 0, |_| {});
    bob.join(&ada);
    bob.wait_for_eyes(player(2));
    (ada, bob)
}

fn frag(killer: &Machine) {
    killer.hold_until(Input::LeftCtrl, "a frag", |killer| {
        killer.game().unwrap().state().players[0].score.frags[1] > 0
    });
}

#[test]
fn everybody_sees_the_winning_frag_and_then_the_winner() {
    let lan = Lan::new();
    let ((ada, bob), eve) = (duel(&lan, |it| it.frag_limit = Some(1)), lan.machine("Eve"));
    eve.spectate(&ada);
    eve.wait_for_text("Watching Ada");
    frag(&ada);
    // A spectator is a little behind the players.
    eve.wait_until("the end", |eve| eve.game().unwrap().state().phase != Phase::Level);
    for machine in [&ada, &bob, &eve] {
        assert!(machine.shows("the winning frag") && machine.shows("Ada fragged Bob"));
    }
    lan.run_for(Duration::from_secs(4));
    for machine in [&ada, &bob, &eve] {
        if !machine.shows("Ada wins") || !machine.shows("Bob") {
            machine.fail("the tally is not up");
        }
    }
}

#[test]
fn teams_scores_are_on_the_scoreboard_and_the_tally() {
    let lan = Lan::new();
    let (ada, bob) = duel(&lan, |it| (it.frag_limit, it.house_rules.teams) = (Some(1), true));
    bob.hold_until(Input::Backquote, "the scores", |bob| bob.shows("Red 0") && bob.shows("Blue 0"));
    frag(&ada);
    bob.wait_for_text("Red team wins");
    assert!(bob.shows("Red 1") && bob.shows("Blue 0"));
}

#[test]
fn nothing_of_the_scoreboard_is_left_behind_the_menu() {
    let lan = Lan::new();
    let (ada, bob) = duel(&lan, |_| {});
    frag(&ada);
    bob.wait_for_text("Deaths");
    bob.input(InputEvent::Press(Input::Escape));
    assert!(!["Deaths", "Ada", "respawn"].into_iter().any(|text| bob.shows(text)));
}

#[test]
fn the_network_figures_leave_room_for_the_scoreboard_and_for_a_notice() {
    let lan = Lan::new();
    let (ada, bob) = duel(&lan, |_| {});
    frag(&ada);
    bob.wait_for_text("Deaths");
    bob.tap(Input::F7);
    bob.wait_for_text("Tics/s");
    if !["Frags", "Deaths", "Ping"].into_iter().all(|it| bob.shows(it)) || bob.shows("Stall") {
        bob.fail("the figures reach the scoreboard");
    }

    bob.hold_until(Input::E, "a new life", |bob| bob.shows("Stall"));
    bob.set_cut_off(true);
    bob.wait_for_text("Reconnecting");
    if !["Tics/s", "Delay", "Stall"].into_iter().all(|it| bob.shows(it)) {
        bob.fail("the notice covers the figures");
    }
}

#[test]
fn a_long_message_wraps_short_of_the_network_figures() {
    let lan = Lan::new();
    let (_ada, bob) = duel(&lan, |_| {});
    bob.wait_for_text("opens and respawns. T chats. Esc: menu.");
    bob.tap(Input::F7);
    bob.wait_for_text("Tics/s");
    if !["respawns.", "chats.", "Esc:", "menu.", "Sync"].into_iter().all(|it| bob.shows(it)) {
        bob.fail("the message runs under the figures");
    }
}

#[test]
fn the_kill_cams_caption_keeps_clear_of_the_network_figures() {
    let lan = Lan::new();
    let (ada, bob) = duel(&lan, |_| {});
    bob.tap(Input::F7);
    frag(&ada);
    bob.wait_for_text("Replay:");
    if !["Ada fragged you", "use to respawn", "Sync"].into_iter().all(|it| bob.shows(it)) {
        bob.fail("the caption runs under the figures");
    }
}
