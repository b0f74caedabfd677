//! Sleeps, outages and restarts, none of which may cost anybody their game.

use ticlock_net::sim::{Fate, Match, Record, ToyCommand, ToyGame};
use ticlock_net::*;

use crate::common::*;
use crate::extras::browse;
use crate::lobby::failure;

fn tic(game: &ToyMatch, node: usize) -> Tic {
    game.nodes[node].game.state().0
}

fn jumped(game: &ToyMatch, node: usize) -> bool {
    saw(&game.nodes[node], |event| matches!(event, Event::Jumped { .. }))
}

fn anybody_was_away(game: &ToyMatch) -> bool {
    game.nodes.iter().any(|node| saw(node, |event| matches!(event, Event::Away { .. })))
}

fn all_play(game: &ToyMatch) -> bool {
    let mut running = game.nodes.iter().filter(|node| !node.crashed);
    running.all(|node| {
        node.peer.presence() == Some(Presence::Playing) && node.busy_until <= game.now()
    })
}

/// Whether the seat had a body on every tic.
fn kept_its_body(game: &ToyMatch, seat: usize) -> bool {
    let survivor = game.nodes.iter().find(|node| !node.crashed).unwrap();
    survivor.game.history.iter().all(|row| row[seat].is_some())
}

#[test]
fn the_guest_who_played_on_wins_over_a_sleeping_host_and_its_bots() {
    for (sync, (bots, cut_after_waking)) in modes()
        .into_iter()
        .flat_map(|sync| [(1, 0), (2, 3), (0, 0), (0, 3), (1, 12)].map(|it| (sync, it)))
    {
        let mut game =
            gather_with(1, lan(), open_rules(sync, 1200), bots + 2, |game, host| match host {
                Some(host) if game.nodes.len() <= bots => host.bot("bot", game.profile().seed),
                _ => game.profile(),
            });
        let (machine, guest) = (Vec::from_iter(0..=bots), bots + 1);
        game.run_for(secs(2));
        machine.iter().for_each(|&node| sleep(&mut game, node, secs(10)));
        if cut_after_waking > 0 {
            game.network.partition(&machine, &[guest]);
        }
        game.run_for(secs(10 + cut_after_waking));
        let played = game.nodes[guest].game.history.clone();
        assert!(played.len() > 8 * 35);
        game.network.heal();
        assert!(game.run_until(secs(3), all_play), "{sync:?}, {bots} bots, {cut_after_waking} s");
        finish_in_agreement(&mut game);
        assert!(game.nodes[0].game.history.starts_with(&played) && !jumped(&game, guest));
        assert!(
            presences(&game.nodes[guest]).starts_with(&[Presence::Reconnecting, Presence::Alone])
        );
    }
}

#[test]
fn a_sleeper_returns_by_running_the_tics_that_it_missed() {
    for sync in modes() {
        let mut game = gather(1, lan(), rules(sync, 500), 3);
        for sleeper in [1, 0] {
            game.run_for(secs(2));
            sleep(&mut game, sleeper, secs(2));
            game.run_for(secs(3));
            assert!(all_play(&game), "{sync:?}");
        }
        finish_in_agreement(&mut game);
        assert!((0..3).all(|node| !jumped(&game, node) && kept_its_body(&game, node)), "{sync:?}");
        assert_eq!(game.nodes[1].peer.stats().absences, 1);
    }
}

#[test]
fn a_player_who_sleeps_through_the_last_tic_ends_with_the_same_game() {
    for (sync, players) in modes().into_iter().flat_map(|sync| [(sync, 2), (sync, 3)]) {
        let mut game = gather(1, lan(), rules(sync, 80), players);
        game.run_for(secs(2));
        sleep(&mut game, 1, secs(2));
        finish_in_agreement(&mut game);
        assert!(game.nodes[1].game.history == game.nodes[0].game.history, "{sync:?}");
    }
}

#[test]
fn two_players_who_each_sleep_have_whole_recordings_and_so_do_latecomers() {
    for sync in modes() {
        let mut game = gather(1, link(40, 0.05), open_rules(sync, 7000), 2);
        for sleeper in [1, 0] {
            game.run_for(secs(80));
            sleep(&mut game, sleeper, secs(2));
        }
        game.run_for(secs(5));
        let late = [arrive(&mut game, 0, false, None), arrive(&mut game, 1, true, None)];
        game.run_for(secs(6));
        for node in late.map(|node| &game.nodes[node].game) {
            assert_eq!(node.replayed_state(), node.state(), "{sync:?}");
        }
        finish_in_agreement(&mut game);
    }
}

#[test]
fn a_player_who_is_cut_off_is_told_and_plays_nothing_alone() {
    for (sync, players) in modes().into_iter().flat_map(|sync| [(sync, 2), (sync, 4)]) {
        let mut game = gather(1, lan(), rules(sync, 400), players);
        game.run_for(secs(2));
        unplug(&mut game, 1);
        game.run_for(secs(2));
        assert_eq!(game.nodes[1].peer.presence(), Some(Presence::Reconnecting));
        assert!(tic(&game, 1) < Tic(80) && tic(&game, 0) > Tic(80));
        game.network.heal();
        assert!(game.run_until(ms(1200), all_play), "{sync:?}");
        finish_in_agreement(&mut game);
        assert_eq!(presences(&game.nodes[1]), [Presence::Reconnecting, Presence::Playing]);
        assert!(kept_its_body(&game, 1));
    }
}

/// The commands with which somebody entered the seat after it had been empty.
fn entries(game: &ToyMatch, seat: usize) -> Vec<ToyCommand> {
    let pairs = game.nodes[0].game.history.windows(2);
    pairs.filter_map(|pair| pair[1][seat].filter(|_| pair[0][seat].is_none())).collect()
}

#[test]
fn after_a_long_absence_or_a_restart_the_game_is_told_to_give_back_what_the_seat_had() {
    for (sync, restart) in modes().into_iter().flat_map(|sync| [(sync, false), (sync, true)]) {
        let mut game = gather_people(1, lan(), rules(sync, 1900), 3);
        game.run_for(secs(2));
        sleep(&mut game, 1, secs(40));
        game.nodes[1].crashed = restart;
        game.run_for(secs(40));
        assert_eq!(game.nodes[0].peer.former_players()[0].name, "peer 2");
        let back = if restart { arrive(&mut game, 2, false, Some("peer 2")) } else { 1 };
        game.run_for(secs(2));
        assert_eq!(game.nodes[back].peer.seat(), Seat::new(1));
        finish_in_agreement(&mut game);
        assert_eq!(entries(&game, 1), [ToyCommand::entering(true)]);
    }
}

#[test]
fn a_name_alone_claims_no_seat_and_two_programs_with_one_key_are_two_players() {
    let mut game = gather_people(1, lan(), open_rules(SyncMode::Lockstep, 400), 3);
    game.run_for(secs(1));
    game.nodes[1].crashed = true;
    let mut namesake = game.profile();
    namesake.name = "peer 2".into();
    game.join(namesake, JoinOptions::new(ToyMatch::address(0)), ToyGame::new(1));
    game.run_for(secs(2));
    arrive(&mut game, 0, false, Some("peer 3"));
    game.run_for(secs(2));
    let names =
        Vec::from_iter(game.nodes[0].peer.players().into_iter().map(|it| (it.name, it.away)));
    let expected = [
        ("peer 1", false),
        ("peer 2", true),
        ("peer 3", false),
        ("peer 2 2", false),
        ("peer 3 2", false),
    ];
    assert_eq!(names, expected.map(|(name, away)| (name.to_owned(), away)));
}

#[test]
fn any_member_is_found_lets_people_in_and_serves_files_once_the_host_is_dead() {
    let content = vec![7; 50_000];
    let files = vec![FileInfo::of("maps.wad", FileRole::AddOn, &content)];
    let mut offer = Offer::new(open_rules(SyncMode::Lockstep, 700), vec![], files);
    (offer.map, offer.mode) = ("first".into(), "race".into());
    let mut game: ToyMatch = Match::new(1, lan());
    game.host(game.profile(), HostOptions::new(offer, 2), ToyGame::new(1)).unwrap();
    let members = [false, true].map(|spectate| arrive(&mut game, 0, spectate, None));
    game.run_for(secs(1));
    game.nodes[0].crashed = true;
    for member in members {
        assert!(game.nodes[member].peer.share_file(content.clone().into()));
        game.nodes[member].peer.set_map("second");
    }
    game.run_for(secs(6));
    let [found] = &browse(&mut game)[..] else { panic!("not one match") };
    let listing = found.listing.as_ref().unwrap();
    assert_eq!(
        (&*listing.host, &*listing.map, &*listing.summary),
        ("peer 2", "second", "second race")
    );

    for member in members {
        let late = arrive(&mut game, member, false, None);
        game.nodes[late].has_every_file = false;
        game.run_for(ms(100));
        game.nodes[late].peer.fetch_file(0);
        game.run_for(ms(500));
        let fetched = Event::FileFetched { file: 0, content: content.clone() };
        assert!(saw(&game.nodes[late], |event| *event == fetched));
        game.nodes[late].peer.answer(&[Some(Sha1::of(&content))]);
        game.run_for(secs(1));
        assert!(game.nodes[late].peer.seat().is_some());
    }
    finish_in_agreement(&mut game);
}

#[test]
fn a_crash_on_a_lan_freezes_the_others_for_half_a_second_at_most() {
    for (sync, victim) in
        [SyncMode::Lockstep, rollback()].into_iter().flat_map(|it| [(it, 0), (it, 3)])
    {
        let mut game = gather(1, lan(), rules(sync, 200), 4);
        game.run_for(secs(2));
        game.nodes[victim].crashed = true;
        finish_in_agreement(&mut game);
        let stall = game.nodes.iter().map(|node| node.peer.stats().longest_stall).max().unwrap();
        println!("{sync:?}: frozen for {stall:?}");
        assert!(stall <= ms(500) && anybody_was_away(&game));
    }
}

#[test]
fn nobody_is_taken_to_be_away_on_a_long_link_that_loses_a_quarter() {
    for (seed, sync) in (0..12).zip(modes().into_iter().cycle()) {
        let mut game =
            gather(seed, link(200, 0.25), rules(sync, 2100), [4, 2, 4][seed as usize / 4]);
        finish_in_agreement(&mut game);
        assert!(!anybody_was_away(&game), "seed {seed}");
        assert!(game.nodes.iter().all(|node| presences(node).is_empty()), "seed {seed}");
    }
}

#[track_caller]
fn assert_the_others_play_well(game: &ToyMatch) {
    for stats in game.nodes[..3].iter().map(|node| node.peer.stats()) {
        println!(
            "{:.2} tics/s, {:.2} tics of delay",
            stats.tics_per_second, stats.input_delay_tics
        );
        assert!(stats.tics_per_second >= 34.0 && stats.input_delay_tics <= 3.0);
    }
}

#[test]
fn a_player_who_keeps_stopping_does_not_keep_stalling_the_others() {
    for sync in [SyncMode::Lockstep, rollback()] {
        let mut game = gather(1, lan(), rules(sync, 2000), 4);
        for _ in 0..8 {
            game.run_for(ms(500));
            sleep(&mut game, 3, secs(2));
            game.run_for(secs(2));
        }
        assert_the_others_play_well(&game);
        assert!(game.run_until(secs(3), all_play));
        finish_in_agreement(&mut game);
    }
}

#[test]
fn a_machine_that_is_too_slow_is_told_and_is_not_waited_for() {
    for (sync, cost) in
        [SyncMode::Lockstep, rollback()].into_iter().flat_map(|it| [32, 40, 100].map(|ms| (it, ms)))
    {
        let mut game = gather(1, lan(), rules(sync, 2500), 4);
        game.nodes[3].tic_cost = ms(cost);
        game.run_for(secs(30));
        println!("{sync:?}, {cost} ms: {:?}", presences(&game.nodes[3]));
        assert_the_others_play_well(&game);
        assert!(presences(&game.nodes[3]).contains(&Presence::TooSlow));
        game.nodes[3].tic_cost = ms(1);
        assert!(game.run_until(secs(35), all_play));
        finish_in_agreement(&mut game);
    }
}

#[test]
fn isolated_clients_play_at_full_speed_by_relay_and_only_probe_dead_paths() {
    let mut game = gather(1, link(4, 0.0), open_rules(SyncMode::Lockstep, 1000), 5);
    let clients = [1, 2, 3, 4, 5];
    game.network.partition(&clients, &clients);
    game.run_for(secs(2));
    let late = arrive(&mut game, 0, false, None);
    game.run_for(secs(3));
    assert!(game.nodes[late].peer.seat().is_some());
    game.start_log();
    game.run_for(secs(10));
    let blocked = game.take_log().into_iter().filter(|entry| {
        matches!(entry.record, Record::Sent { to: 2, transit, .. } if transit.fate == Fate::Blocked && entry.node == 1)
    });
    assert!((10..=20).contains(&blocked.count()));
    game.network.heal();
    game.run_for(secs(2));
    assert!(game.nodes[1].peer.players().iter().all(|player| player.relay.is_none()));
    finish_in_agreement(&mut game);
    assert!(!anybody_was_away(&game));
    for stats in game.nodes.iter().map(|node| node.peer.stats()) {
        assert!(stats.tics_per_second >= 34.0 && stats.longest_stall <= ms(500), "{stats:?}");
    }
}

#[test]
fn a_transfer_over_a_narrow_uplink_with_a_long_queue_yields_to_play() {
    const SIZE: usize = 2_000_000;
    let content = vec![7; SIZE];
    let files = vec![FileInfo::of("maps.wad", FileRole::AddOn, &content)];
    let offer = Offer::new(open_rules(SyncMode::Lockstep, 1400), vec![], files);
    let mut game: ToyMatch = Match::new(1, link(10, 0.0));
    game.host(game.profile(), HostOptions::new(offer, 3), ToyGame::new(1)).unwrap();
    game.nodes[0].peer.share_file(content.into());
    game.network.set_uplink(0, 1_000_000, secs(2));
    (0..2).for_each(|_| _ = arrive(&mut game, 0, false, None));
    game.run_for(secs(2));
    let late = arrive(&mut game, 0, false, None);
    game.nodes[late].has_every_file = false;
    game.run_for(ms(100));
    game.nodes[late].peer.fetch_file(0);
    let fetched = |game: &ToyMatch| {
        matches!(game.nodes[late].events.last(), Some((_, Event::FileFetched { .. })))
    };
    assert!(game.run_until(secs(22), fetched));
    let sent = game.nodes[late].peer.stats().bytes_received as f64 / SIZE as f64;
    let stall = game.nodes.iter().map(|node| node.peer.stats().longest_stall).max().unwrap();
    println!("fetched by {:?}, {sent:.3} times its size, longest stall {stall:?}", game.now());
    assert!(sent <= 1.2 && stall <= ms(500) && !anybody_was_away(&game));
}

#[test]
fn a_guest_who_restarts_in_the_lobby_replaces_its_old_entry() {
    for pause in [0, 300, 1000] {
        let mut game: ToyMatch = Match::new(1, lan());
        let offer = Offer::new(rules(SyncMode::Lockstep, 70), vec![], vec![]);
        game.host(game.profile(), HostOptions::new(offer, 3), ToyGame::new(1)).unwrap();
        let killed = arrive(&mut game, 0, false, Some("Ann"));
        game.run_for(secs(1));
        game.nodes[killed].crashed = true;
        game.run_for(ms(pause));
        arrive(&mut game, 0, false, Some("Ann"));
        game.run_for(secs(1));
        let names = |game: &ToyMatch| {
            Vec::from_iter(
                game.nodes[0].peer.lobby().unwrap().players.iter().map(|it| it.name.clone()),
            )
        };
        assert_eq!(names(&game), ["peer 1", "Ann"]);
        arrive(&mut game, 0, false, Some("Ann"));
        game.run_for(secs(1));
        assert_eq!(game.nodes[0].peer.players()[2].name, "Ann 2");
        finish_in_agreement(&mut game);
        assert!(game.nodes[0].peer.stats().longest_stall < ms(50));
    }
}

#[test]
fn a_spectator_who_is_cut_off_keeps_trying_for_minutes_and_then_says_why() {
    let mut game = gather(1, lan(), rules(SyncMode::Lockstep, 15_000), 2);
    let spectator = arrive(&mut game, 0, true, None);
    for outage in [4, 150] {
        game.run_for(secs(2));
        unplug(&mut game, spectator);
        game.run_for(secs(outage));
        assert_eq!(game.nodes[spectator].peer.presence(), Some(Presence::Reconnecting));
        game.network.heal();
        game.run_for(secs(2));
        let node = &game.nodes[spectator];
        assert_eq!(node.peer.presence(), Some(Presence::Watching));
        assert!(tic(&game, 0).since(tic(&game, spectator)) < 40);
        assert_eq!(node.game.replayed_state(), node.game.state());
    }
    unplug(&mut game, spectator);
    game.run_for(secs(170));
    assert_eq!(failure(&mut game, spectator), JoinError::MatchLost);
}

#[test]
fn a_player_who_is_cut_off_again_while_catching_up_still_gets_back_in() {
    for (sync, second_outage) in modes().into_iter().flat_map(|sync| [(sync, 4), (sync, 100)]) {
        let mut game = gather(1, link(20, 0.0), rules(sync, 4500), 3);
        game.run_for(secs(2));
        unplug(&mut game, 2);
        game.run_for(secs(4));
        game.network.heal();
        assert!(game.run_until(secs(2), |game| tic(game, 2) + 5 > tic(game, 0)));
        assert_eq!(game.nodes[2].peer.seat(), None);
        unplug(&mut game, 2);
        game.run_for(secs(second_outage));
        game.network.heal();
        assert!(game.run_until(secs(5), all_play), "{sync:?}");
        finish_in_agreement(&mut game);
    }
}

#[test]
fn a_player_whose_only_sponsor_goes_plays_on_alone() {
    for quits in [true, false] {
        let mut game = gather(1, link(20, 0.0), rules(SyncMode::Lockstep, 700), 2);
        game.run_for(secs(2));
        sleep(&mut game, 1, secs(2));
        assert!(game.run_until(secs(3), |game| tic(game, 1) > Tic(120)));
        game.nodes[0].crashed = !quits;
        game.nodes[0].peer.leave();
        finish_in_agreement(&mut game);
        assert_eq!(presences(&game.nodes[1]), [Presence::Reconnecting, Presence::Alone]);
    }
}

#[test]
fn a_sleepers_seat_is_held_for_a_while_and_after_that_they_are_told_and_may_watch() {
    let mut rules = open_rules(SyncMode::Lockstep, 5500);
    rules.capacity = 3;
    let mut game = gather(1, lan(), rules, 3);
    game.run_for(secs(2));
    sleep(&mut game, 2, secs(135));
    game.run_for(secs(100));
    let early = arrive(&mut game, 0, false, None);
    assert_eq!(failure(&mut game, early), JoinError::Full);
    game.nodes[early].crashed = true;
    game.run_for(secs(25));
    let stranger = arrive(&mut game, 0, false, None);
    game.run_for(secs(13));
    assert_eq!(game.nodes[stranger].peer.seat(), Seat::new(2));
    assert_eq!(game.nodes[2].peer.presence(), Some(Presence::WaitingForSeat));
    assert!(tic(&game, 0).since(tic(&game, 2)) < 40);
    game.nodes[1].peer.leave();
    game.run_for(secs(3));
    assert_eq!(game.nodes[2].peer.seat(), Seat::new(1));
    finish_in_agreement(&mut game);
    assert_eq!([entries(&game, 1), entries(&game, 2)], [[ToyCommand::entering(false)]; 2]);
}

#[test]
fn the_players_of_a_saved_game_get_their_own_seats_in_any_order_and_however_late() {
    let mut game: ToyMatch = Match::new(1, lan());
    let offer = Offer::new(open_rules(SyncMode::Lockstep, 200), vec![], vec![]);
    let mut options = HostOptions::new(offer, 3);
    let known = |seat, name| {
        SavedSeat::new(Seat::new(seat).unwrap(), name, Some(person(&game, name).player_id()))
    };
    options.saved_seats = vec![known(0, "Ann"), known(1, "Bob"), known(2, "Cy"), known(3, "Di")];
    // As in a save from before players had keys.
    options.saved_seats[1].player = None;
    game.host(person(&game, "Cy"), options, ToyGame::new(1)).unwrap();
    for name in ["Di", "Bob", "Stranger", "Ann"] {
        arrive(&mut game, 0, false, Some(name));
        game.run_for(secs(1));
    }
    let seats = Vec::from_iter(game.nodes.iter().map(|node| node.peer.seat()));
    assert_eq!(seats, [2, 3, 1, 4, 0].map(Seat::new));
    finish_in_agreement(&mut game);
    assert_eq!(entries(&game, 0), [ToyCommand::entering(true)]);
}

#[test]
fn the_side_that_loses_a_split_is_told_in_time_to_keep_what_it_played() {
    let mut game = gather(1, lan(), rules(SyncMode::Lockstep, 900), 3);
    game.run_for(secs(2));
    unplug(&mut game, 0);
    game.run_for(secs(15));
    assert_eq!(game.nodes[0].peer.presence(), Some(Presence::Alone));
    game.network.heal();
    finish_in_agreement(&mut game);
    let mut news = events(&game.nodes[0]).skip_while(|it| !matches!(it, Event::Overruled { .. }));
    let Some(&Event::Overruled { since, until }) = news.next() else { panic!("not told") };
    assert!((65..80).contains(&since.0) && until.since(since) > 4 * 35);
    assert!(news.any(|event| matches!(event, Event::Jumped { .. })));
}

#[test]
fn a_freeze_at_the_start_counts_as_a_stall() {
    for sync in modes() {
        let mut game = gather(1, lan(), rules(sync, 70), 2);
        sleep(&mut game, 1, secs(3));
        finish_in_agreement(&mut game);
        assert!(game.nodes[0].peer.stats().longest_stall > ms(2500), "{sync:?}");
    }
}
