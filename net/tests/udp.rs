//! The driver, on loopback.

use std::net::{Ipv4Addr, UdpSocket};
use std::time::{Duration, Instant};

use ticlock_net::sim::{ToyCommand, ToyGame};
use ticlock_net::udp::{Driver, Error, random_profile};
use ticlock_net::*;

struct Player<G: Game = ToyGame> {
    driver: Driver<G::Command>,
    game: G,
    events: Vec<Event>,
}

fn profile(password: Option<&str>) -> Profile {
    let mut profile = random_profile("Ada").unwrap();
    profile.password = password.map(String::from);
    profile
}

fn options(players: usize) -> HostOptions {
    let mut offer = Offer::default();
    offer.rules.sync = SyncMode::Rollback(RollbackRules::default());
    (offer.rules.tic_rate, offer.rules.late_join) = (120, true);
    HostOptions::new(offer, players)
}

impl<G: Game> Player<G> {
    fn host(password: Option<&str>, options: HostOptions, game: G) -> Self {
        let driver = Driver::host(0, profile(password), options).unwrap();
        Player { driver, game, events: Vec::new() }
    }

    fn join(password: Option<&str>, member: &Player, game: G) -> Self {
        let options =
            JoinOptions::new((Ipv4Addr::LOCALHOST, member.driver.address().port()).into());
        Player {
            driver: Driver::join(profile(password), options).unwrap(),
            game,
            events: Vec::new(),
        }
    }

    fn frame(&mut self) {
        self.events.extend(self.driver.update(&mut self.game));
        self.driver.wait(Duration::from_millis(2));
    }
}

#[track_caller]
fn until(mut is_done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_done() {
        assert!(start.elapsed() < Duration::from_secs(60), "it never happened");
    }
}

#[track_caller]
fn play_until(players: &mut [Player], is_done: impl Fn(&Player) -> bool) {
    until(|| {
        players.iter_mut().for_each(Player::frame);
        players.iter().all(&is_done)
    });
}

#[test]
fn a_latecomer_joins_through_a_guest_and_the_match_outlives_its_host() {
    for password in [None, Some("swordfish")] {
        let mut options = options(2);
        // One thread runs them all, so the host's goodbyes hold up the others.
        options.offer.rules.timeout = Duration::from_secs(30);
        options.offer.rules.away_after = Duration::from_secs(30);
        let mut players = vec![Player::host(password, options, ToyGame::new(1))];
        players.push(Player::join(password, &players[0], ToyGame::new(2)));
        play_until(&mut players, |it| it.game.history.len() > 100);
        players.push(Player::join(password, &players[1], ToyGame::new(3)));
        let has = |count| {
            move |it: &Player| {
                it.game.history.last().is_some_and(|row| row.iter().flatten().count() == count)
            }
        };
        play_until(&mut players, has(3));
        assert!(players[2].events.iter().any(|event| matches!(event, Event::Jumped { .. })));

        players.remove(0);
        play_until(&mut players, has(2));
        let tics = players.iter().map(|it| it.game.history.len()).min().unwrap();
        assert!(players[0].game.history[..tics] == players[1].game.history[..tics]);
        for player in &players {
            assert_eq!(player.game.state(), player.game.replayed_state());
            let quit = |event: &Event| matches!(event, Event::Left { why: Departure::Quit, .. });
            assert!(player.events.iter().any(quit));
        }
    }
}

struct NoRollback;

impl Game for NoRollback {
    type Command = ToyCommand;

    fn make_command(&mut self, _seat: Seat, _tic: Tic) -> ToyCommand {
        panic!("it got a seat")
    }

    fn advance(&mut self, _step: &Step<ToyCommand>) -> u32 {
        panic!("it got into the match")
    }
}

#[test]
fn a_game_that_cannot_roll_back_is_refused_before_the_match_starts() {
    let refused = Some(&Ending::Failed(JoinError::NoRollback));
    let mut host = Player::host(None, options(1), NoRollback);
    host.frame();
    assert_eq!(host.driver.ending(), refused);

    let mut host = Player::host(None, options(2), ToyGame::new(1));
    let mut guest = Player::join(None, &host, NoRollback);
    until(|| {
        host.frame();
        guest.frame();
        guest.driver.ending().is_some()
    });
    host.frame();
    assert_eq!(guest.driver.ending(), refused);
    assert_eq!(host.driver.peer().lobby().unwrap().players.len(), 1);
}

#[test]
fn a_port_that_is_taken_is_named() {
    let first = Player::host(None, options(2), ToyGame::new(1));
    let port = first.driver.address().port();
    let error = Driver::<ToyCommand>::host(port, profile(None), options(2)).err().unwrap();
    assert!(matches!(error, Error::Socket { .. }));
    assert!(error.to_string().starts_with(&format!("cannot listen on UDP port {port}: ")));
}

#[test]
fn datagrams_that_are_empty_or_too_long_are_ignored() {
    let mut host = [Player::host(None, options(1), ToyGame::new(1))];
    let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    for bytes in [0, 1, 1500] {
        let to = (Ipv4Addr::LOCALHOST, host[0].driver.address().port());
        socket.send_to(&vec![0xe8; bytes], to).unwrap();
    }
    play_until(&mut host, |it| it.driver.peer().stats().datagrams_ignored == 3);
    play_until(&mut host, |it| it.game.history.len() > 10);
}
