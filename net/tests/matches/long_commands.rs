//! Commands of over 8 bytes. Every byte changes on every tic, which is the worst for each message.

use ticlock_net::sim::{Conditions, Match};
use ticlock_net::*;

use crate::common::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Long<const N: usize>([u8; N]);

impl<const N: usize> Default for Long<N> {
    fn default() -> Self {
        Long([0; N])
    }
}

impl<const N: usize> Command for Long<N> {
    const SIZE: usize = N;

    fn write(&self, bytes: &mut [u8]) {
        bytes.copy_from_slice(&self.0);
    }

    fn read(bytes: &[u8]) -> Self {
        Long(std::array::from_fn(|index| bytes[index]))
    }

    fn repeated(self) -> Self {
        Long(self.0.map(|byte| !byte))
    }
}

#[derive(Default)]
struct Sum<const N: usize> {
    hash: u32,
    history: Vec<Commands<Long<N>>>,
}

impl<const N: usize> Game for Sum<N> {
    type Command = Long<N>;

    fn make_command(&mut self, seat: Seat, tic: Tic) -> Long<N> {
        Long(std::array::from_fn(|index| (tic.0 as usize * 7 + seat.index() + index) as u8))
    }

    fn advance(&mut self, step: &Step<Long<N>>) -> u32 {
        let bytes = step.commands.iter().flatten().flat_map(|command| command.0);
        self.hash = bytes.fold(self.hash, |hash, it| hash.wrapping_mul(31) ^ u32::from(it));
        self.history.extend(step.whole.then_some(step.commands));
        self.hash
    }

    fn roll_back(&mut self) {}

    fn save(&mut self) -> Option<Vec<u8>> {
        Some(self.hash.to_le_bytes().into())
    }

    fn load(&mut self, _tic: Tic, snapshot: &[u8]) -> bool {
        snapshot.try_into().map(|bytes| self.hash = u32::from_le_bytes(bytes)).is_ok()
    }

    fn backfill(&mut self, first: Tic, commands: &[Commands<Long<N>>]) {
        self.history.splice(first.0 as usize.., commands.iter().copied());
    }
}

fn join<const N: usize>(game: &mut Match<Sum<N>>) -> usize {
    game.join(game.profile(), JoinOptions::new(ToyMatch::address(0)), Sum::default())
}

/// An eighth player comes late. One link is cut, and a player crashes whom only one still hears.
fn survives_mishaps<const N: usize>(sync: SyncMode, is_private: bool) {
    let mut game = Match::<Sum<N>>::new(5, Conditions::default());
    game.password = is_private.then(|| "swordfish".into());
    let offer = Offer::new(open_rules(sync, 900), Vec::new(), Vec::new());
    game.host(game.profile(), HostOptions::new(offer, 7), Sum::default()).unwrap();
    for _ in 1..7 {
        join(&mut game);
        game.run_for(ms(1));
    }
    game.network.conditions = link(60, 0.05);
    let has_run = |tics| move |game: &Match<Sum<N>>| game.nodes[0].peer.stats().tics > tics;
    assert!(game.run_until(secs(60), has_run(450)));
    let late = join(&mut game);
    game.network.partition(&[1], &[2]);
    assert!(game.run_until(secs(60), has_run(650)));
    game.network.partition(&[6], &[1, 2, 3, 4, 5, late]);
    game.run_for(ms(300));
    game.nodes[6].crashed = true;
    assert!(game.run_to_end(secs(120)), "{sync:?} hung");

    let host = &game.nodes[0].game;
    assert_eq!(host.history.len(), 900);
    assert!(host.history.iter().any(|row| row.iter().all(Option::is_some)), "{sync:?}");
    for node in game.nodes.iter().filter(|node| !node.crashed) {
        assert_eq!((node.ending(), node.peer.stats().desyncs), (Some(&Ending::Finished), 0));
        assert!(node.game.hash == host.hash && node.game.history == host.history, "{sync:?}");
    }
}

#[test]
fn eight_players_agree_on_the_longest_commands() {
    for is_private in [false, true] {
        survives_mishaps::<MAX_COMMAND_BYTES>(SyncMode::Lockstep, is_private);
        survives_mishaps::<MAX_COMMAND_BYTES>(rollback(), is_private);
        survives_mishaps::<32>(classic(9, 6), is_private);
    }
}

#[test]
fn a_command_need_not_be_a_multiple_of_eight_bytes() {
    survives_mishaps::<13>(rollback(), false);
}

#[test]
fn classic_mode_refuses_a_command_that_its_packets_cannot_hold() {
    let offer = Offer::new(rules(classic(1, 0), 10), Vec::new(), Vec::new());
    let options = HostOptions::new(offer, 2);
    let error = Peer::<Long<33>>::host(Time::ZERO, Profile::new("", 1), options).err().unwrap();
    assert_eq!(
        error.to_string(),
        "the bytes of a command in classic mode must be from 1 to 32, not 33"
    );
}
