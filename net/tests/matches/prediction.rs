//! What rollback tells a game, and asks of it.

use ticlock_net::sim::Match;
use ticlock_net::*;

use crate::common::*;

/// Each command is its tic, so every guess is wrong.
#[derive(Default)]
struct Counter {
    predictions: Vec<Step<[u8; 1]>>,
}

impl Game for Counter {
    type Command = [u8; 1];

    fn make_command(&mut self, _seat: Seat, tic: Tic) -> [u8; 1] {
        [tic.0 as u8 + 1]
    }

    fn advance(&mut self, step: &Step<[u8; 1]>) -> u32 {
        assert!(step.guessed.is_empty());
        0
    }

    fn roll_back(&mut self) {}

    fn predict(&mut self, step: &Step<[u8; 1]>) {
        self.predictions.push(*step);
    }
}

#[test]
fn a_prediction_names_exactly_the_seats_that_are_guessed() {
    let rules = rules(rollback(), 200);
    let mut game = Match::gather(3, link(200, 0.2), rules, 3, |_| Counter::default()).unwrap();
    assert!(game.run_to_end(secs(60)));
    let steps = &game.nodes[0].game.predictions;
    for step in steps {
        let is_wrong =
            |&seat: &Seat| step.commands[seat].is_some_and(|[it]| it != step.tic.0 as u8 + 1);
        assert_eq!(step.guessed, Seat::all().filter(is_wrong).collect());
    }
    assert!([1, 2].iter().all(|&count| steps.iter().any(|step| step.guessed.len() == count)));
}

/// A game for lockstep alone.
#[derive(Default)]
struct Plain {
    commands_made: u32,
}

impl Game for Plain {
    type Command = [u8; 1];

    fn make_command(&mut self, _seat: Seat, _tic: Tic) -> [u8; 1] {
        self.commands_made += 1;
        [0]
    }

    fn advance(&mut self, _step: &Step<[u8; 1]>) -> u32 {
        0
    }
}

const REFUSED: Ending = Ending::Failed(JoinError::NoRollback);

fn hosting(sync: SyncMode, players: usize) -> HostOptions {
    HostOptions::new(Offer::new(open_rules(sync, 200), Vec::new(), Vec::new()), players)
}

/// Drives a host that can roll back and a guest that cannot, until the guest ends. It joins at
/// `join_at`. Returns its events.
fn join_without_roll_back(
    players: usize,
    join_at: Time,
    is_checked: bool,
) -> (Peer<[u8; 1]>, Vec<Event>) {
    let [here, there] = [0, 1].map(ToyMatch::address);
    let options = hosting(rollback(), players);
    let mut host = Peer::host(Time::ZERO, Profile::new("Host", 1), options).unwrap();
    let mut guest = Peer::join(join_at, Profile::new("Guest", 2), JoinOptions::new(here));
    let (mut ours, mut theirs, mut events) = (Counter::default(), Plain::default(), Vec::new());
    for now in (0..3000).map(ms) {
        host.drive(now, &mut ours);
        while host.next_event().is_some() {}
        while let Some(datagram) = host.next_datagram() {
            guest.receive(now, here, &datagram.bytes);
        }
        if now >= join_at {
            guest.drive(now, &mut theirs);
        }
        while let Some(datagram) = guest.next_datagram() {
            host.receive(now, there, &datagram.bytes);
        }
        while let Some(event) = guest.next_event() {
            if let Event::Offered(_) = event {
                if is_checked {
                    guest.check_game(&mut theirs);
                }
                guest.answer(&[]);
            }
            events.push(event);
        }
    }
    assert_eq!(events.last(), Some(&Event::Ended(REFUSED)));
    assert!(theirs.commands_made <= 1);
    (host, events)
}

#[test]
fn a_checked_guest_without_roll_back_never_enters_the_lobby() {
    let (host, events) = join_without_roll_back(2, Time::ZERO, true);
    assert!(matches!(events[..], [Event::Offered(_), Event::Ended(_)]));
    assert_eq!(host.lobby().unwrap().players.len(), 1);
}

#[test]
fn an_unchecked_guest_without_roll_back_leaves_as_play_begins() {
    let (host, _) = join_without_roll_back(2, Time::ZERO, false);
    assert_eq!((host.players().len(), host.former_players().len()), (1, 1));
}

#[test]
fn an_unchecked_latecomer_without_roll_back_gets_no_seat() {
    let (host, _) = join_without_roll_back(1, secs(1), false);
    assert_eq!((host.players().len(), host.former_players().len()), (1, 0));
}

#[test]
fn a_game_without_roll_back_hosts_every_mode_but_rollback() {
    for sync in modes() {
        let mut game = Match::new(1, lan());
        game.host(game.profile(), hosting(sync, 1), Plain::default()).unwrap();
        assert!(game.run_to_end(secs(60)));
        let expected = if sync == rollback() { REFUSED } else { Ending::Finished };
        assert_eq!(game.nodes[0].ending(), Some(&expected));
    }
}

#[test]
fn a_game_that_rolls_back_may_hold_one_that_does_not() {
    struct Outer(Plain);

    impl Game for Outer {
        type Command = [u8; 1];

        fn make_command(&mut self, seat: Seat, tic: Tic) -> [u8; 1] {
            self.0.make_command(seat, tic)
        }

        fn advance(&mut self, step: &Step<[u8; 1]>) -> u32 {
            self.0.advance(step)
        }

        fn roll_back(&mut self) {
            self.0.roll_back();
        }
    }

    let rules = rules(rollback(), 50);
    let mut game = Match::gather(1, lan(), rules, 2, |_| Outer(Plain::default())).unwrap();
    assert!(game.run_to_end(secs(60)));
    assert!(game.nodes.iter().all(|node| node.ending() == Some(&Ending::Finished)));
}
