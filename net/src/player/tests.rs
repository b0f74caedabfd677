//! A member of a private match that runs an altered program, and what it cannot do to the others.

use std::time::Duration;

use super::Player;
use crate::io::Io;
use crate::signature::MachineKey;
use crate::sim::{Conditions, Match, ToyCommand, ToyGame};
use crate::wire::commands::pack_changes;
use crate::wire::control::{ChecksumReport, Control, Proposal, SignedCommands};
use crate::wire::packet::{Body, Header, Hearing, LockstepPacket, Packet};
use crate::wire::probe::{Answer, PartitionProbe, Standing, Verdict};
use crate::wire::roster::{Cut, Member};
use crate::{
    Command, Departure, Ending, Event, HostOptions, JoinOptions, Offer, Profile, Rules, Seat,
    Seats, Tic, wire,
};

/// The lowest seat, which wins ties and feeds the spectators.
const LIAR: usize = 0;
const VICTIM: usize = 1;
const WITNESS: usize = 2;
const TICS: u32 = 1400;

fn seat(node: usize) -> Seat {
    Seat::new(node).unwrap()
}

fn secs(count: u64) -> Duration {
    Duration::from_secs(count)
}

/// Three machines, a few seconds in. The liar runs `bots` as well.
fn playing(bots: usize) -> Match<ToyGame> {
    let mut game = Match::new(1, Conditions::round_trip(Duration::from_millis(20)));
    game.password = Some("swordfish".into());
    let rules = Rules { late_join: true, tic_limit: Some(TICS), ..Rules::default() };
    let mut liar = game.profile();
    liar.key = Some([1; 32]);
    let options = HostOptions::new(Offer::new(rules, Vec::new(), Vec::new()), 3 + bots);
    game.host(liar.clone(), options, ToyGame::new(1)).unwrap();
    for node in 1..3 + bots {
        let profile = if node < 3 { game.profile() } else { liar.bot("bot", game.profile().seed) };
        game.join(profile, JoinOptions::new(Match::<ToyGame>::address(LIAR)), ToyGame::new(1));
        game.run_for(secs(1));
    }
    game.run_for(secs(2));
    game
}

/// Has the liar do something more than it should, ten times a second for ten seconds.
fn lie(game: &mut Match<ToyGame>, mut act: impl FnMut(&mut Player<ToyCommand>, &mut Io)) {
    for _ in 0..100 {
        game.nodes[LIAR].peer.as_player(&mut act);
        game.run_for(Duration::from_millis(100));
    }
}

#[track_caller]
fn assert_unharmed(mut game: Match<ToyGame>) {
    assert!(game.run_to_end(secs(120)), "the match hung");
    let [victim, witness] = [VICTIM, WITNESS].map(|node| &game.nodes[node]);
    for node in [victim, witness] {
        assert_eq!(node.ending(), Some(&Ending::Finished));
        assert_eq!((node.peer.stats().absences, node.peer.stats().repairs), (0, 0));
        assert_eq!(node.game.replayed_state(), node.game.state());
    }
    assert_eq!(victim.game.state(), witness.game.state());
    let is_own = |node: usize, (tic, row): (usize, &[Option<ToyCommand>; 8])| {
        row[node]
            == Some(crate::Game::make_command(&mut ToyGame::new(1), seat(node), Tic(tic as u32)))
    };
    assert!(witness.game.history.iter().enumerate().all(|row| is_own(VICTIM, row)));
    assert!(victim.game.history.iter().enumerate().all(|row| is_own(WITNESS, row)));
}

#[test]
fn it_cannot_vote_another_out_even_with_its_bots() {
    let mut game = playing(2);
    for node in [LIAR, 3, 4] {
        game.nodes[node].peer.as_player(|player, io| {
            player.state.disconnect(io, seat(VICTIM), Departure::Quit);
        });
    }
    assert_unharmed(game);
}

#[test]
fn it_cannot_have_another_dropped_by_missing_them_or_by_a_vote_that_it_says_was_carried() {
    let mut game = playing(0);
    lie(&mut game, |Player { state, .. }, io| {
        let mut proposal = Proposal { epoch: state.roster().epoch, ..Proposal::default() };
        state.tell(io, seat(VICTIM), Control::Carried(proposal.clone()));
        proposal.drops[VICTIM] = Some(Cut { tic: state.lowtic(), why: Departure::Quit });
        state.tell(io, seat(WITNESS), Control::Missing(Seats::from_iter([seat(VICTIM)])));
        state.tell(io, seat(WITNESS), Control::Vote(proposal.clone()));
        state.tell(io, seat(WITNESS), Control::Carried(proposal));
    });
    assert_unharmed(game);
}

#[test]
fn it_cannot_stop_the_match_and_blame_another() {
    let mut game = playing(0);
    for _ in 0..100 {
        game.nodes[LIAR].peer.as_player(|Player { state, .. }, io| {
            // It stays in touch, and makes no more commands.
            state.runner_mut().ask_for_command();
            let missing = Control::Missing(Seats::from_iter([seat(VICTIM)]));
            state.others().iter().for_each(|to| state.tell(io, to, missing.clone()));
        });
        game.run_for(Duration::from_millis(100));
    }
    game.nodes[LIAR].crashed = true;
    assert!(game.nodes[VICTIM].game.state().0 > Tic(300), "the others have played on");
    assert_unharmed(game);
}

#[test]
fn nor_by_telling_each_that_it_waits_for_the_other() {
    let mut game = playing(0);
    for _ in 0..150 {
        game.nodes[LIAR].peer.as_player(|Player { state, .. }, io| {
            state.runner_mut().ask_for_command();
            for (to, blamed) in [(VICTIM, WITNESS), (WITNESS, VICTIM)] {
                state.tell(io, seat(to), Control::Missing(Seats::from_iter([seat(blamed)])));
            }
        });
        game.run_for(Duration::from_millis(100));
    }
    game.nodes[LIAR].crashed = true;
    assert!(game.nodes[VICTIM].game.state().0 > Tic(300), "the others have played on");
    assert_unharmed(game);
}

#[test]
fn it_cannot_have_another_dropped_by_keeping_its_commands_from_them() {
    for signs in [true, false] {
        let mut game = playing(0);
        lie(&mut game, |player, io| {
            player.forwarding.take_if(|_| !signs);
            player.state.ignored = Seats::from_iter([seat(VICTIM)]);
            player.state.tell(io, seat(WITNESS), Control::Missing(player.state.ignored));
        });
        let tic = game.nodes[VICTIM].game.state().0;
        assert!(tic > Tic(400), "the victim has played on, to tic {tic}");
        game.nodes[LIAR].crashed = true;
        assert_unharmed(game);
    }
}

#[test]
fn it_cannot_sign_for_another_or_put_them_in_the_wrong_by_asking_for_their_commands() {
    let (mut game, key) = (playing(0), MachineKey::of(&Profile::new("", 1)));
    lie(&mut game, |Player { state, .. }, io| {
        let (victim, first) = (seat(VICTIM), state.nettics(seat(VICTIM)));
        let (commands, signature) = (vec![9; 60], key.sign(b""));
        let forged = SignedCommands { seat: victim, first, commands, signature };
        state.tell(io, seat(WITNESS), Control::Signed(forged));
        for first in [Tic(0), first - 100, first - 5, first + 50] {
            state.tell(io, seat(WITNESS), Control::Lacks { seat: victim, first });
        }
        state.tell(io, seat(WITNESS), Control::Missing(Seats::from_iter([victim])));
    });
    assert_unharmed(game);
}

#[test]
fn it_cannot_send_commands_or_a_goodbye_in_another_seats_name() {
    let mut game = playing(0);
    lie(&mut game, |Player { state, .. }, io| {
        let (from, to, first) =
            (seat(VICTIM), seat(WITNESS), state.nettics(seat(VICTIM)).low_bits());
        let forged = [ToyCommand::read(&[9; 6]); 20].into_iter();
        let changes = pack_changes(ToyCommand::default(), forged);
        let commands = Body::Lockstep(LockstepPacket { first, acknowledged: first, changes });
        for body in [commands, Body::Control(Control::Goodbye)] {
            for via in [from, state.me()] {
                let packet = Packet::encode(
                    Header { from, to, via, hearing: Hearing::Directly },
                    None,
                    &body,
                );
                let keys = state.roster().keys(from, to).unwrap();
                io.send(state.roster().player(to).unwrap().address, wire::seal(&keys, packet));
            }
        }
    });
    assert_unharmed(game);
}

#[test]
fn it_cannot_make_another_believe_that_the_rest_play_on_without_them() {
    let mut game = playing(0);
    lie(&mut game, |Player { state, .. }, io| {
        let member = |node| state.roster().player(seat(node)).unwrap();
        for sender in [LIAR, WITNESS] {
            let probe = PartitionProbe {
                sender: member(sender).identity,
                receiver: Standing::Dropped(member(VICTIM).key),
                players: state.roster().players().without(seat(VICTIM)),
                people: 7,
                lowest: member(LIAR).key,
                tic: state.gametic() + 1000,
                time: io.now,
                answer: Some(Answer { echo: io.now, verdict: Verdict::Win, is_last: true }),
            };
            io.send(member(VICTIM).address, probe.encode(state.roster().key));
        }
    });
    assert_unharmed(game);
}

#[test]
fn it_cannot_pass_off_its_own_state_as_the_majoritys() {
    let mut game = playing(2);
    let tic = game.nodes[LIAR].game.state().0 + 10;
    [LIAR, 3, 4].into_iter().for_each(|node| game.nodes[node].game.flip_at = Some(tic));
    lie(&mut game, |Player { state, .. }, io| {
        for to in [VICTIM, WITNESS].map(seat) {
            let report = ChecksumReport {
                wants_answer: false,
                first: state.gametic(),
                checksums: Vec::new(),
                allies: Some(Seat::all().filter(|&it| it != to).collect()),
                saved: state.runner().saved().collect(),
            };
            state.tell(io, to, Control::Checksums(report));
        }
    });
    assert_unharmed(game);
}

#[test]
fn it_cannot_take_the_seat_of_a_player_who_is_away() {
    let mut game = playing(0);
    game.nodes[VICTIM].busy_until = game.now() + secs(8);
    game.run_for(secs(2));
    game.nodes[LIAR].peer.as_player(|Player { state, .. }, _| {
        let member = |node: usize| state.roster().members[node].clone().unwrap();
        let mut address = member(LIAR).address;
        address.set_port(address.port() ^ 1);
        state.propose(&Member { address, left: None, ..member(VICTIM) });
    });
    game.run_for(secs(5));
    let took_it = |(_, event): &(_, Event)| matches!(event, Event::Joined { player, .. } if player.seat == seat(VICTIM));
    assert!(!game.nodes[WITNESS].events.iter().any(took_it));
    assert!(game.run_until(secs(20), |game| game.nodes[WITNESS].events.iter().any(took_it)));
}

#[test]
fn a_spectator_cannot_feed_those_below_it_another_state() {
    let mut game = playing(0);
    let mut options = JoinOptions::new(Match::<ToyGame>::address(LIAR));
    options.spectate = true;
    let [above, below] = [0; 2].map(|_| {
        let node = game.join(game.profile(), options.clone(), ToyGame::new(1));
        game.run_for(secs(2));
        node
    });
    game.nodes[above].game.flip_at = Some(game.nodes[above].game.state().0 + 5);
    game.nodes[above].peer.ignore_sponsors_checksums();
    assert!(game.run_to_end(secs(120)));
    assert_ne!(game.nodes[above].game.state(), game.nodes[VICTIM].game.state());
    assert_eq!(game.nodes[below].game.state(), game.nodes[VICTIM].game.state());
}
