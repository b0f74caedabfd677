//! The room, by its typed commands.

use std::time::Duration;

use ticlock_files::GameFiles;
use ticlock_net::sim::Conditions;
use ticlock_netplay::BotPilot;
use ticlock_session::{Doing, Event, Hosting, MapResult, Style};
use ticlock_sim::{Mode, Phase, Settings};
use ticlock_wad_tools::MapName;

use crate::harness::*;

pub fn deathmatch(players: usize) -> Hosting {
    let files = GameFiles::builtin().unwrap();
    let mut settings = Settings::new(files.version, MapName::Numbered(1)).with_players(players);
    (settings.mode, settings.no_monsters) = (Mode::Deathmatch, true);
    let mut hosting = Hosting::new(files, settings);
    hosting.rules.late_join = true;
    hosting
}

/// Each comes once the last is in the room, so that their seniority is known.
pub fn arrive(lan: &Lan, name: &str, through: &Headless) -> Headless {
    let seed = name.len() as u64 + u64::from(name.as_bytes()[0]);
    let member = lan.headless(name, guest(through.address(), |_| {}), |plan| {
        plan.pilot = Box::new(BotPilot::new(seed))
    });
    member.wait_until("a place", |it| doing(it, name).is_some_and(|doing| doing != Doing::Joining));
    member
}

fn doing(member: &Headless, name: &str) -> Option<Doing> {
    Some(member.room()?.people.iter().find(|person| person.name == name)?.doing)
}

fn three_playing(lan: &Lan, hosting: Hosting) -> [Headless; 3] {
    let ada = lan.headless("Ada", hosting, |plan| plan.pilot = Box::new(BotPilot::new(1)));
    let (bob, cy) = (arrive(lan, "Bob", &ada), arrive(lan, "Cy", &ada));
    cy.wait_until("the game", |cy| cy.state().is_some());
    [ada, bob, cy]
}

/// Waits until each shows `map` with these players, in any seats, and says how long that took.
#[track_caller]
pub fn wait_for_match(members: &[&Headless], map: &str, names: &[&str]) -> Duration {
    let is_there = |member: &&Headless| {
        let scene = member.scene();
        let Some(shown) = scene.strip_prefix(&format!("{map}: ")) else { return false };
        shown.split(", ").count() == names.len()
            && names.iter().all(|name| shown.split(", ").any(|it| it == *name))
    };
    members[0].wait_until(&format!("{map} with {names:?}"), |_| members.iter().all(is_there))
}

#[track_caller]
fn next_result(member: &Headless) -> MapResult {
    member.take_events();
    member.wait_until("a tally", |it| it.state().is_some_and(|state| state.phase != Phase::Level));
    member.wait_to_say("MAP0");
    let result = |event| if let Event::MapEnded(result) = event { Some(result) } else { None };
    member.take_events().into_iter().rev().find_map(result).unwrap()
}

#[test]
fn the_leader_changes_the_map_within_half_a_second_and_nobody_else_can() {
    let lan = Lan::new();
    let [ada, bob, cy] = &three_playing(&lan, deathmatch(3));
    bob.command("map MAP02");
    bob.wait_to_say("Only Ada can do that");
    ada.command("map MAP77");
    ada.wait_to_say("These files have no MAP77");

    ada.command("map MAP02");
    assert!(
        wait_for_match(&[ada, bob, cy], "MAP02", &["Ada", "Bob", "Cy"])
            < Duration::from_millis(500)
    );
    ada.command("next");
    [ada, bob, cy].iter().for_each(|member| _ = member.wait_for_scene("MAP01: Ada, Bob, Cy"));
    assert!(!cy.has_said("left.") && !cy.has_said("away"));
    assert_eq!(cy.finish().unwrap().stats.desyncs, 0);
}

#[test]
fn changes_in_quick_succession_on_a_bad_link_bring_everybody_to_the_last() {
    for seed in 0..12 {
        let mut link = Conditions::round_trip(Duration::from_millis(20 + 15 * seed));
        link.loss = 0.2;
        let lan = Lan::with(seed, link);
        let [ada, bob, cy] = &three_playing(&lan, deathmatch(3));
        for line in ["map MAP02", "bot add", "next", "mode altdeath", "restart", "next"] {
            ada.command(line);
            lan.run_for(Duration::from_millis(40 * seed));
        }
        wait_for_match(&[ada, bob, cy], "MAP02", &["Ada", "Bob", "Cy", "Bot 1"]);
        assert_eq!(cy.state().unwrap().settings.mode, Mode::AltDeath);
    }
}

#[test]
fn a_vote_passes_only_with_more_than_half() {
    let lan = Lan::new();
    let [ada, bob, cy] = &three_playing(&lan, deathmatch(3));
    cy.command("vote MAP02");
    ada.wait_to_say("Cy calls a vote on MAP02");
    [ada, bob].iter().for_each(|member| member.command("no"));
    cy.wait_to_say("The vote on MAP02 fails.");
    bob.wait_to_say("The vote on MAP02 fails.");
    assert!(bob.scene().starts_with("MAP01"));
    bob.take_events();
    cy.command("vote MAP02");
    bob.wait_to_say("Cy calls a vote on MAP02");
    bob.command("yes");
    wait_for_match(&[ada, bob, cy], "MAP02", &["Ada", "Bob", "Cy"]);
}

#[test]
fn whoever_has_been_there_longest_leads_once_the_leader_leaves_or_crashes() {
    for crashes in [false, true] {
        let lan = Lan::new();
        let [ada, bob, cy] = &three_playing(&lan, deathmatch(3));
        if crashes {
            ada.crash()
        } else {
            drop(ada.finish())
        }
        cy.command("say anybody there?");
        bob.wait_to_say("Cy: anybody there?");
        cy.wait_to_say("Bob leads.");
        bob.command("map MAP02");
        wait_for_match(&[bob, cy], "MAP02", &["Bob", "Cy"]);
        let dee = &arrive(&lan, "Dee", cy);
        wait_for_match(&[bob, cy, dee], "MAP02", &["Bob", "Cy", "Dee"]);
    }
}

#[test]
fn one_who_is_cut_off_while_the_map_changes_finds_the_room_again() {
    for (victim, leader) in [(2, 0), (0, 1)] {
        let lan = Lan::new();
        let members = three_playing(&lan, deathmatch(3));
        lan.links().partition(&[victim], &Vec::from_iter((0..3).filter(|&other| other != victim)));
        lan.run_for(Duration::from_secs(12));
        members[leader].command("map MAP02");
        members[leader].wait_until("MAP02", |it| it.scene().starts_with("MAP02"));
        lan.links().heal();
        wait_for_match(&members.each_ref(), "MAP02", &["Ada", "Bob", "Cy"]);
        let leaders = members.iter().filter(|member| member.room().unwrap().you_lead);
        assert_eq!(leaders.count(), 1);
    }
}

#[test]
fn one_who_is_kicked_is_told_and_cannot_come_back_through_anybody() {
    let lan = Lan::new();
    let [ada, bob, cy] = &three_playing(&lan, deathmatch(3));
    ada.command("kick cy");
    cy.wait_until("the end", Headless::is_over);
    assert!(cy.finish().unwrap_err().to_string().contains("kicked"));
    bob.wait_to_say("Cy was kicked by Ada.");
    wait_for_match(&[ada, bob], "MAP01", &["Ada", "Bob"]);
    ada.command("next");
    wait_for_match(&[ada, bob], "MAP02", &["Ada", "Bob"]);
    for member in [ada, bob] {
        let again = lan.headless_on(cy.machine(), "Cy", guest(member.address(), |_| {}), |_| {});
        again.wait_until("the end", Headless::is_over);
        assert!(again.finish().unwrap_err().to_string().contains("kicked"));
    }
}

#[test]
fn bots_come_and_go_follow_the_room_and_give_up_a_seat_to_one_who_waits() {
    let lan = Lan::new();
    let mut hosting = deathmatch(1);
    hosting.rules.capacity = 3;
    let ada = &lan.headless("Ada", hosting, |_| {});
    ["bot add", "bot add", "bot add"].iter().for_each(|line| ada.command(line));
    ada.wait_to_say("All 3 seats are taken.");
    wait_for_match(&[ada], "MAP01", &["Ada", "Bot 1", "Bot 2"]);
    let refused = lan.headless("Cy", guest(ada.address(), |_| {}), |_| {});
    refused.wait_until("the end", Headless::is_over);
    assert!(format!("{:#}", refused.finish().unwrap_err()).contains("full"));

    let bob = &lan.headless("Bob", guest(ada.address(), |it| it.wait_for_seat = true), |_| {});
    wait_for_match(&[ada, bob], "MAP01", &["Ada", "Bot 1", "Bob"]);
    ada.command("next");
    wait_for_match(&[ada, bob], "MAP02", &["Ada", "Bot 1", "Bob"]);
    ["bot remove", "bot remove"].iter().for_each(|line| ada.command(line));
    wait_for_match(&[ada, bob], "MAP02", &["Ada", "Bob"]);
}

#[test]
fn in_the_lobby_people_chat_and_the_game_can_change_until_the_leader_starts_it() {
    let lan = Lan::new();
    let [ada, bob, cy] = &three_playing(&lan, deathmatch(3));
    for line in ["lobby", "mode teams", "map MAP02"] {
        ada.command(line);
    }
    cy.wait_to_say("Next: MAP02 teams.");
    [ada, cy].iter().for_each(|member| member.command("join blue"));
    cy.command("say ready");
    bob.wait_to_say("Cy: ready");
    lan.run_for(Duration::from_secs(15));
    assert_eq!((bob.scene().as_str(), doing(ada, "Bob")), ("no game", Some(Doing::InLobby)));

    ada.command("start");
    bob.wait_for_scene("MAP02: Bob, Ada, Cy");
    assert!(bob.state().unwrap().players[player(4)].present, "the even seats are blue");
    lan.run_for(Duration::from_secs(1));
    cy.command("team go left");
    ada.wait_to_say("Cy (team): go left");
    lan.run_for(Duration::from_secs(1));
    assert!(!bob.has_said("go left"));
}

#[test]
fn in_a_duel_the_winner_stays_and_the_standings_add_up() {
    let lan = Lan::new();
    let mut hosting = deathmatch(2);
    hosting.setup.settings.frag_limit = Some(1);
    hosting.set_style(Style::Duel);
    let members = three_playing(&lan, hosting);
    let (mut playing, mut waiting, mut wins) = (["Ada", "Bob"], "Cy", Vec::new());
    for _ in 0..3 {
        wait_for_match(&members.each_ref(), "MAP01", &playing);
        members[0].wait_until("the queue", |it| doing(it, waiting) == Some(Doing::Queued(1)));
        let winner = next_result(&members[0]).winner.unwrap();
        let loser = playing.iter_mut().find(|name| **name != winner).unwrap();
        std::mem::swap(loser, &mut waiting);
        wins.push(winner);
    }
    wait_for_match(&members.each_ref(), "MAP01", &playing);
    let standings = members[2].room().unwrap().standings.clone();
    assert_eq!(standings.iter().map(|row| row.maps).sum::<u32>(), 6);
    for row in standings {
        assert_eq!(row.wins as usize, wins.iter().filter(|name| **name == row.name).count());
    }
}

#[test]
fn a_tally_lasts_over_ten_seconds_among_bots_and_a_rotation_picks_the_next_map() {
    let lan = Lan::new();
    let mut hosting = deathmatch(3);
    hosting.setup.settings.frag_limit = Some(1);
    let members = three_playing(&lan, hosting);
    for next in ["MAP02", "MAP02"] {
        next_result(&members[1]);
        let is_playing = |it: &Headless| it.state().is_some_and(|it| it.phase == Phase::Level);
        let tally = members[1].wait_until("the next level", is_playing);
        wait_for_match(&members.each_ref(), next, &["Ada", "Bob", "Cy"]);
        assert!((10..15).contains(&tally.as_secs()), "{tally:?}");
        members[0].command("maps MAP02");
    }
}

#[test]
fn a_spectator_is_announced_chats_and_can_ask_for_a_seat() {
    let lan = Lan::new();
    let ada = &lan.headless("Ada", deathmatch(1), |_| {});
    let eve = &lan.headless("Eve", guest(ada.address(), |it| it.spectate = true), |_| {});
    ada.wait_to_say("Eve is watching.");
    eve.wait_for_scene("MAP01: Ada");
    eve.command("say nice shot");
    ada.wait_to_say("Eve: nice shot");
    ada.command("next");
    eve.wait_for_scene("MAP02: Ada");
    eve.command("play");
    ada.wait_for_scene("MAP02: Ada, Eve");
}

#[test]
fn one_who_waits_for_a_seat_and_is_cut_off_does_not_cost_the_player_their_game() {
    let lan = Lan::new();
    let mut hosting = deathmatch(1);
    hosting.rules.capacity = 1;
    let ada = &lan.headless("Ada", hosting, |_| {});
    let bob = &lan.headless("Bob", guest(ada.address(), |it| it.wait_for_seat = true), |_| {});
    bob.wait_for_scene("MAP01: Ada");
    lan.links().partition(&[0], &[1]);
    bob.wait_for_scene("MAP01: Bob");
    lan.links().heal();
    bob.wait_for_scene("MAP01: Ada");
    assert!(!ada.has_said("Next:"));
}

#[test]
fn a_duel_against_a_bot_starts_afresh_for_a_person_who_takes_its_seat() {
    let lan = Lan::new();
    let mut hosting = deathmatch(2);
    hosting.set_style(Style::Duel);
    let ada = &lan.headless("Ada", hosting, |_| {});
    ada.command("bot add");
    ada.wait_until("a frag", |ada| {
        ada.state().is_some_and(|it| it.players[player(1)].score.deaths > 0)
    });
    let bob = &lan.headless("Bob", guest(ada.address(), |_| {}), |_| {});
    bob.wait_to_say("Next: MAP01 duel.");
    wait_for_match(&[ada, bob], "MAP01", &["Ada", "Bob"]);
    assert_eq!(bob.state().unwrap().players[player(1)].score.deaths, 0);
}
