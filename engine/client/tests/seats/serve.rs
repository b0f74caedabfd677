//! A room that a server keeps open.

use std::time::Duration;

use ticlock_demos::Recording;
use ticlock_net::sim::Conditions;
use ticlock_session::{Event, Hosting, Leadership, RecordPlan};
use ticlock_sim::Phase;

use crate::harness::*;
use crate::room::{arrive, deathmatch, wait_for_match};

fn server(players: usize) -> Hosting {
    let mut hosting = deathmatch(players);
    hosting.is_server = true;
    hosting
}

#[test]
fn play_starts_when_somebody_arrives_and_each_match_is_recorded() {
    let (lan, folder) = (Lan::new(), tempfile::tempdir().unwrap());
    let server = &lan.headless("Server", server(1), |plan| {
        plan.record = RecordPlan::in_folder(folder.path()).ok()
    });
    lan.run_for(Duration::from_secs(30));
    for name in ["Ada", "Bob"] {
        let guest = &arrive(&lan, name, server);
        wait_for_match(&[server, guest], "MAP01", &[name]);
        guest.wait_to_say(&format!("{name} leads."));
        lan.run_for(Duration::from_secs(3));
        guest.finish().unwrap();
        server.wait_for_scene("no game");
    }
    server.finish().unwrap();
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    for (file, name) in [("match-0001.tlm", "Ada"), ("match-0002.tlm", "Bob")] {
        let recording =
            Recording::parse(&std::fs::read(folder.path().join(file)).unwrap()).unwrap();
        assert_eq!(recording.names[player(1)].as_deref(), Some(name));
        assert!(recording.script.len() >= 100);
    }
}

#[test]
fn it_waits_for_as_many_as_it_is_told_and_a_tally_moves_on_with_nobody_at_the_keys() {
    let lan = Lan::new();
    let mut hosting = server(2);
    (hosting.setup.settings.time_limit, hosting.leadership) = (Some(1), Leadership::Nobody);
    let server = &lan.headless("Server", hosting, |_| {});
    let ada = &lan.headless("Ada", guest(server.address(), |_| {}), |_| {});
    lan.run_for(Duration::from_secs(30));
    assert_eq!(ada.scene(), "no game");
    ada.command("next");
    ada.wait_to_say("Only the server's operator can do that");
    let bob = &lan.headless("Bob", guest(server.address(), |_| {}), |_| {});
    bob.wait_until("the tally", |bob| bob.state().is_some_and(|state| state.phase != Phase::Level));
    wait_for_match(&[server, ada, bob], "MAP02", &["Ada", "Bob"]);
    server.command("map MAP01");
    wait_for_match(&[server, ada, bob], "MAP01", &["Ada", "Bob"]);
}

#[test]
fn it_takes_newcomers_after_its_last_player_has_crashed_and_its_guests_outlive_it() {
    let lan = Lan::new();
    let server = &lan.headless("Server", server(1), |_| {});
    let ada = &arrive(&lan, "Ada", server);
    wait_for_match(&[server, ada], "MAP01", &["Ada"]);
    ada.crash();
    lan.run_for(Duration::from_secs(2));
    let bob = &arrive(&lan, "Bob", server);
    wait_for_match(&[server, bob], "MAP01", &["Bob"]);
    let cy = &arrive(&lan, "Cy", server);
    server.crash();
    bob.command("next");
    wait_for_match(&[bob, cy], "MAP02", &["Bob", "Cy"]);
}

#[test]
fn a_bot_never_joins_the_match_after_its_own() {
    // Each link catches the bots at another step of joining.
    for round_trip in [0, 1, 2, 4, 8, 16, 32].map(Duration::from_millis) {
        let lan = Lan::with(1, Conditions::round_trip(round_trip));
        let server = &lan.headless("Server", server(3), |_| {});
        ["bot add", "bot add"].iter().for_each(|line| server.command(line));
        let ada = &arrive(&lan, "Ada", server);
        let names = ["Ada", "Bot 1", "Bot 2"];
        wait_for_match(&[server, ada], "MAP01", &names);
        server.take_events();
        for map in ["MAP02", "MAP01", "MAP02", "MAP01", "MAP02"] {
            server.command(&format!("map {map}"));
        }
        server.command("say done");
        ada.wait_to_say("done");
        wait_for_match(&[server, ada], "MAP02", &names);
        server.wait_until("play", |it| it.state().is_some_and(|state| state.tic > 70));
        let mut events = server.take_events();
        events.retain(|event| {
            matches!(event, Event::Left { .. } | Event::Joined { returning: true, .. })
        });
        let news = Vec::from_iter(events.iter().map(Event::to_string));
        assert_eq!(news, [""; 0], "with a round trip of {round_trip:?}");
    }
}

#[test]
fn a_guest_hears_of_a_bot_that_is_removed_but_not_of_those_that_go_on_to_the_next_map() {
    // On an uneven link, a bot's goodbye can overtake the news of the next match.
    let mut uneven = Conditions::round_trip(Duration::from_millis(60)).with_loss(0.1);
    uneven.jitter = Duration::from_millis(25);
    let lan = Lan::with(1, uneven);
    let server = &lan.headless("Server", server(3), |_| {});
    ["bot add", "bot add"].iter().for_each(|line| server.command(line));
    let ada = &arrive(&lan, "Ada", server);
    let names = ["Ada", "Bot 1", "Bot 2"];
    wait_for_match(&[server, ada], "MAP01", &names);
    for map in ["MAP02", "MAP01"].repeat(6) {
        server.command(&format!("map {map}"));
        wait_for_match(&[server, ada], map, &names);
        lan.run_for(Duration::from_secs(1));
    }
    assert!(!ada.has_said(" left."));
    server.command("bot remove");
    ada.wait_to_say("Bot 2 left.");
}

/// People come in overlapping groups, and one in seven crashes. Returns the heap's growth.
fn churn(
    lan: &Lan,
    server: &Headless,
    machines: &[usize],
    visitors: std::ops::Range<usize>,
) -> i64 {
    let measured = allocation_counter::measure(|| {
        let mut present = Vec::new();
        for number in visitors {
            let (name, machine) = (format!("Guest {number}"), machines[number % machines.len()]);
            let role = guest(server.address(), |options| options.wait_for_seat = true);
            let visitor = lan.headless_on(machine, &name, role, |_| {});
            visitor.wait_until("the game", |it| it.state().is_some() || it.is_over());
            assert!(!visitor.is_over(), "{name}: {:?}", visitor.finish().map(|it| it.ending));
            if number % 7 == 6 {
                visitor.crash();
            }
            present.push(visitor);
            if number % 5 == 4 {
                present.clear();
                server.take_events();
            }
        }
        // The room forgets those who crashed.
        lan.run_for(Duration::from_secs(130));
        server.wait_until("an empty room", |it| {
            it.scene() == "no game" && it.room().unwrap().people.is_empty()
        });
        server.take_events();
    });
    measured.bytes_current
}

#[test]
fn a_thousand_arrivals_and_departures_leave_its_memory_as_it_was() {
    let lan = Lan::new();
    let server = &lan.headless("Server", server(1), |_| {});
    let machines = [(); 5].map(|()| lan.add_machine());
    churn(&lan, server, &machines, 0..20);
    let growth = churn(&lan, server, &machines, 20..1020);
    println!("the heap grew by {growth} bytes");
    // A shrinking heap would mean that the count misses allocations, as it does another thread's.
    assert!(growth.abs() < 32 << 10, "{growth} bytes");
}
