use ticlock_net::sim::{Match, ToyGame};
use ticlock_net::*;

use crate::common::*;

pub fn offer() -> Offer {
    let files = vec![
        FileInfo::of("/games/base.wad", FileRole::Base, b"base"),
        FileInfo::of("maps.wad", FileRole::AddOn, b"maps"),
    ];
    Offer::new(rules(SyncMode::default(), 70), vec![7; 3000], files)
}

pub fn hosted(options: HostOptions, password: Option<&str>) -> ToyMatch {
    let mut game = Match::new(1, link(40, 0.2));
    let mut profile = game.profile();
    profile.password = password.map(String::from);
    game.host(profile, options, ToyGame::new(1)).unwrap();
    game
}

pub fn connect(game: &mut ToyMatch, edit: impl FnOnce(&mut Profile)) -> usize {
    let mut profile = game.profile();
    edit(&mut profile);
    game.join(profile, JoinOptions::new(ToyMatch::address(0)), ToyGame::new(1))
}

#[track_caller]
pub fn failure(game: &mut ToyMatch, node: usize) -> JoinError {
    assert!(game.run_until(secs(20), |game| game.nodes[node].ending().is_some()));
    match game.nodes[node].ending() {
        Some(Ending::Failed(error)) => error.clone(),
        other => panic!("ended with {other:?}"),
    }
}

#[test]
fn a_guest_learns_the_offer_and_play_starts_when_the_seats_are_full() {
    let mut game = hosted(HostOptions::new(offer(), 3), None);
    connect(&mut game, |profile| profile.name = "Ann\x1b".into());
    game.run_for(secs(3));
    assert_eq!(game.nodes[0].peer.seat(), None);
    let learnt = game.nodes[1].peer.offer().unwrap();
    assert_eq!((&learnt.settings, &*learnt.files[0].name), (&offer().settings, "base.wad"));
    let lobby = game.nodes[1].peer.lobby().unwrap();
    assert_eq!((lobby.you, &*lobby.players[1].name, lobby.seats), (Some(1), "Ann", 3));
    assert!((ms(35)..ms(45)).contains(&lobby.players[1].ping));
    connect(&mut game, |_| {});
    finish_in_agreement(&mut game);
}

#[test]
fn play_waits_until_all_are_ready_and_carries_their_colours() {
    let mut game = hosted(HostOptions::new(offer(), 2), None);
    connect(&mut game, |profile| profile.ready = false);
    game.run_for(secs(3));
    assert_eq!(game.nodes[0].peer.seat(), None);
    game.nodes[1].peer.set_colour(5);
    game.nodes[1].peer.set_ready(true);
    game.run_for(secs(1));
    assert_eq!(game.nodes[0].peer.players()[1].colour, 5);
}

#[test]
fn preferred_seats_are_given_out_first_unless_the_game_lacks_them() {
    for sync in modes() {
        let mut options = HostOptions::new(offer(), 3);
        (options.offer.rules.sync, options.offer.rules.capacity) = (sync, 4);
        options.preferred_seats = [2, 7, 3, 2].into_iter().filter_map(Seat::new).collect();
        let mut game = hosted(options, None);
        for _ in 0..2 {
            game.run_for(secs(3));
            connect(&mut game, |_| {});
        }
        let seats = |game: &ToyMatch| Vec::from_iter(game.nodes.iter().map(|it| it.peer.seat()));
        assert!(game.run_until(secs(5), |game| seats(game) == [2, 3, 0].map(Seat::new)));
        finish_in_agreement(&mut game);
    }
}

#[test]
fn a_missing_or_different_file_is_named_on_both_sides() {
    let other = Sha1::of(b"other");
    for found in [None, Some(other)] {
        let mut game = hosted(HostOptions::new(offer(), 2), None);
        let guest = connect(&mut game, |_| {});
        game.nodes[guest].has_every_file = false;
        game.run_for(secs(3));
        game.nodes[guest].peer.answer(&[Some(offer().files[0].sha1), found]);
        let error = failure(&mut game, guest);
        assert!(error.to_string().contains("maps.wad"), "{error}");
        assert_eq!(matches!(error, JoinError::MissingFile(_)), found.is_none());
        let told = Event::TurnedAway { address: ToyMatch::address(guest), reason: error };
        assert!(events(&game.nodes[0]).any(|event| *event == told));
    }
}

#[test]
fn an_absent_host_is_reported_after_five_seconds() {
    let mut game = hosted(HostOptions::new(offer(), 2), None);
    game.nodes[0].crashed = true;
    let guest = connect(&mut game, |_| {});
    assert_eq!(failure(&mut game, guest), JoinError::NoAnswer(ToyMatch::address(0)));
    assert_eq!(game.now(), secs(5));
}

#[test]
fn a_host_that_closes_or_dies_releases_its_guests() {
    for crash in [false, true] {
        let mut game = hosted(HostOptions::new(offer(), 3), None);
        game.network.conditions = lan();
        let guest = connect(&mut game, |_| {});
        game.run_for(secs(1));
        game.nodes[0].crashed = crash;
        game.nodes[0].peer.leave();
        let expected =
            if crash { JoinError::HostLost(ToyMatch::address(0)) } else { JoinError::Closed };
        assert_eq!(failure(&mut game, guest), expected);
    }
}

#[test]
fn a_full_lobby_refuses_until_a_seat_is_added_or_freed() {
    let mut options = HostOptions::new(offer(), 2);
    options.auto_start = false;
    let mut game = hosted(options, None);
    connect(&mut game, |_| {});
    game.run_for(secs(3));
    let refused = connect(&mut game, |_| {});
    assert_eq!(failure(&mut game, refused), JoinError::Full);
    game.nodes[0].peer.set_seats(3).unwrap();
    game.nodes[1].crashed = true;
    game.run_for(secs(6));
    let guests = [connect(&mut game, |_| {}), connect(&mut game, |_| {})];
    game.run_for(secs(3));
    game.nodes[0].peer.start();
    assert!(game.run_to_end(secs(60)));
    assert!(guests.iter().all(|&guest| game.nodes[guest].ending() == Some(&Ending::Finished)));
}

#[test]
fn a_started_match_without_late_join_says_so() {
    let mut rules = rules(SyncMode::default(), 1000);
    rules.late_join = false;
    let mut game = gather(1, lan(), rules, 2);
    game.run_for(secs(1));
    let late = connect(&mut game, |_| {});
    assert_eq!(failure(&mut game, late), JoinError::AlreadyStarted);
}

#[test]
fn only_the_right_password_gets_in_and_it_is_never_sent() {
    let mut game = hosted(HostOptions::new(offer(), 2), Some("swordfish"));
    game.start_log();
    let none = connect(&mut game, |_| {});
    assert_eq!(failure(&mut game, none), JoinError::PasswordNeeded);
    let wrong = connect(&mut game, |profile| profile.password = Some("herring".into()));
    assert_eq!(failure(&mut game, wrong), JoinError::WrongPassword);
    let right = connect(&mut game, |profile| profile.password = Some("swordfish".into()));
    assert!(game.run_to_end(secs(60)));
    assert_eq!(game.nodes[right].ending(), Some(&Ending::Finished));
    for entry in game.take_log() {
        if let sim::Record::Sent { bytes, .. } = entry.record {
            assert!(!bytes.windows(9).any(|window| window == b"swordfish"));
        }
    }
}

#[test]
fn impossible_options_name_the_range() {
    let error = |options| {
        Peer::<[u8; 2]>::host(Time::ZERO, Profile::new("a", 1), options).err().unwrap().to_string()
    };
    assert_eq!(
        error(HostOptions::new(offer(), 9)),
        "the number of players must be from 1 to 8, not 9"
    );
    let offer = Offer::new(rules(classic(0, 0), 1), vec![], vec![]);
    assert_eq!(error(HostOptions::new(offer, 2)), "ticdup must be from 1 to 9, not 0");
}

#[test]
fn a_host_without_a_seat_watches_records_and_goes_on_letting_people_in() {
    for seed in 0..20 {
        let mut options = HostOptions::new(offer(), 1);
        (options.plays, options.offer.rules) = (false, open_rules(SyncMode::Lockstep, 400));
        let mut game: ToyMatch = Match::new(seed, link(40, 0.2));
        game.host(game.profile(), options, ToyGame::new(1)).unwrap();
        for _ in 0..2 {
            game.run_for(secs(3));
            connect(&mut game, |_| {});
        }
        game.run_for(secs(4));
        let seats = Vec::from_iter(game.nodes.iter().map(|node| node.peer.seat()));
        assert_eq!(seats, [None, Seat::new(0), Seat::new(1)], "seed {seed}");
        finish_in_agreement(&mut game);
    }
}

#[test]
fn a_banned_player_is_put_out_and_kept_out_and_a_spectator_can_ask_for_a_seat() {
    let mut game = gather_people(1, lan(), open_rules(SyncMode::Lockstep, 400), 3);
    let spectator = arrive(&mut game, 0, true, None);
    game.run_for(secs(1));
    let banned = person(&game, "peer 2").player_id();
    [0, 2].into_iter().for_each(|node| game.nodes[node].peer.ban(banned));
    assert_eq!(failure(&mut game, 1), JoinError::Banned);
    game.nodes[spectator].peer.set_spectating(false);
    game.run_for(secs(1));
    let names = Vec::from_iter(game.nodes[2].peer.players().into_iter().map(|it| it.name));
    assert_eq!(names, ["peer 1", "peer 3", "peer 4"]);
}
