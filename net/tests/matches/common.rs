use std::time::Duration;

use ticlock_net::sim::{Conditions, Match, Node, ToyGame};
use ticlock_net::{
    ClassicRules, Desync, Ending, Event, JoinOptions, RollbackRules, Rules, SyncMode,
};

pub type ToyMatch = Match<ToyGame>;

pub fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

pub fn secs(count: u64) -> Duration {
    Duration::from_secs(count)
}

pub fn link(round_trip_ms: u64, loss: f64) -> Conditions {
    Conditions::round_trip(ms(round_trip_ms)).with_loss(loss)
}

pub fn lan() -> Conditions {
    link(1, 0.0)
}

pub fn classic(ticdup: u8, extratics: u8) -> SyncMode {
    let mut classic = ClassicRules::default();
    (classic.ticdup, classic.extratics) = (ticdup, extratics);
    SyncMode::Classic(classic)
}

pub fn rules(sync: SyncMode, tics: u32) -> Rules {
    let mut rules = Rules::default();
    rules.sync = sync;
    rules.tic_limit = Some(tics);
    rules
}

pub fn gather(seed: u64, link: Conditions, rules: Rules, players: usize) -> ToyMatch {
    Match::gather(seed, link, rules, players, |_| ToyGame::new(seed)).unwrap()
}

pub fn events(node: &Node<ToyGame>) -> impl Iterator<Item = &Event> {
    node.events.iter().map(|(_, event)| event)
}

pub fn desyncs(node: &Node<ToyGame>) -> Vec<Desync> {
    let desync =
        |event: &Event| if let Event::Desync(desync) = event { Some(*desync) } else { None };
    events(node).filter_map(desync).collect()
}

/// Runs the match out, and checks that all who neither crashed nor left finish in one state.
#[track_caller]
pub fn finish_in_agreement(game: &mut ToyMatch) {
    assert!(game.run_to_end(secs(600)), "the match hung");
    let mut survivors =
        game.nodes.iter().filter(|node| !node.crashed && node.ending() != Some(&Ending::Left));
    let first = survivors.next().expect("a survivor");
    assert_eq!(first.ending(), Some(&Ending::Finished));
    for node in survivors {
        assert_eq!(node.ending(), Some(&Ending::Finished));
        assert_eq!(node.game.state(), first.game.state());
        assert_eq!(node.peer.stats().checksum, first.peer.stats().checksum);
    }
}

pub fn modes() -> Vec<SyncMode> {
    vec![SyncMode::Lockstep, rollback(), classic(1, 0), classic(3, 1)]
}

pub fn rollback() -> SyncMode {
    SyncMode::Rollback(RollbackRules::default())
}

/// Rules that let latecomers in.
pub fn open_rules(sync: SyncMode, tics: u32) -> Rules {
    let mut rules = rules(sync, tics);
    rules.late_join = true;
    rules
}

/// Adds a machine that calls at node `sponsor`, and returns its index.
pub fn arrive(game: &mut ToyMatch, sponsor: usize, spectate: bool, name: Option<&str>) -> usize {
    let mut options = JoinOptions::new(ToyMatch::address(sponsor));
    options.spectate = spectate;
    let mut profile = game.profile();
    profile.name = name.map_or(profile.name, String::from);
    game.join(profile, options, ToyGame::new(1))
}
