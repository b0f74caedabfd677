use std::time::Duration;

use ticlock_net::sim::{Conditions, Match, Node, ToyGame};
use ticlock_net::{
    ClassicRules, Desync, Ending, Event, HostOptions, JoinOptions, Offer, Presence, Profile,
    RollbackRules, Rules, SyncMode,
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
    assert_eq!(first.game.history.len(), first.game.state().0.0 as usize);
    for node in survivors {
        assert_eq!(node.ending(), Some(&Ending::Finished));
        assert_eq!(node.game.state(), first.game.state());
        assert_eq!(node.peer.stats().checksum, first.peer.stats().checksum);
        assert!(node.game.history == first.game.history, "the recordings differ");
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

/// The profile of a person who keeps their key from run to run.
pub fn person(game: &ToyMatch, name: &str) -> Profile {
    let mut profile = game.profile();
    let key = std::array::from_fn(|at| name.as_bytes().get(at).copied().unwrap_or_default());
    (profile.name, profile.key) = (name.to_owned(), Some(key));
    profile
}

/// A match of people called "peer 1" and so on, who can restart. Node `n` has seat `n`.
pub fn gather_people(seed: u64, link: Conditions, rules: Rules, players: usize) -> ToyMatch {
    gather_as(false, seed, link, rules, players)
}

/// The same, with a password if it `is_private`.
pub fn gather_as(
    is_private: bool,
    seed: u64,
    link: Conditions,
    rules: Rules,
    players: usize,
) -> ToyMatch {
    gather_on(network(is_private, seed), seed, link, rules, players, |game, _| {
        person(game, &format!("peer {}", game.nodes.len() + 1))
    })
}

/// The same with any profiles, which may depend on the host's.
pub fn gather_with(
    seed: u64,
    link: Conditions,
    rules: Rules,
    players: usize,
    profile: impl FnMut(&ToyMatch, Option<&Profile>) -> Profile,
) -> ToyMatch {
    gather_on(network(false, seed), seed, link, rules, players, profile)
}

pub fn network(is_private: bool, seed: u64) -> ToyMatch {
    let mut game = Match::new(seed, Conditions::default());
    game.password = is_private.then(|| "swordfish".into());
    game
}

pub fn gather_on(
    mut game: ToyMatch,
    seed: u64,
    link: Conditions,
    rules: Rules,
    players: usize,
    mut profile: impl FnMut(&ToyMatch, Option<&Profile>) -> Profile,
) -> ToyMatch {
    let mut options = HostOptions::new(Offer::new(rules, vec![], vec![]), players);
    options.auto_start = false;
    let host = profile(&game, None);
    game.host(host.clone(), options, ToyGame::new(seed)).unwrap();
    for _ in 1..players {
        let guest = profile(&game, Some(&host));
        game.join(guest, JoinOptions::new(ToyMatch::address(0)), ToyGame::new(seed));
        game.run_for(Duration::ZERO);
    }
    game.nodes[0].peer.start();
    game.network.conditions = link;
    game
}

/// Adds a machine that calls at node `sponsor`, and returns its index. With a name, it is that
/// [`person`].
pub fn arrive(game: &mut ToyMatch, sponsor: usize, spectate: bool, name: Option<&str>) -> usize {
    let mut options = JoinOptions::new(ToyMatch::address(sponsor));
    options.spectate = spectate;
    let profile = name.map_or(game.profile(), |name| person(game, name));
    game.join(profile, options, ToyGame::new(1))
}

/// Cuts every link of one machine.
pub fn unplug(game: &mut ToyMatch, node: usize) {
    let others = Vec::from_iter((0..game.nodes.len()).filter(|&other| other != node));
    game.network.partition(&[node], &others);
}

pub fn sleep(game: &mut ToyMatch, node: usize, duration: Duration) {
    game.nodes[node].busy_until = game.now() + duration;
}

pub fn saw(node: &Node<ToyGame>, test: impl Fn(&Event) -> bool) -> bool {
    events(node).any(test)
}

pub fn presences(node: &Node<ToyGame>) -> Vec<Presence> {
    let presence =
        |event: &Event| if let Event::PresenceChanged(it) = event { Some(*it) } else { None };
    events(node).filter_map(presence).collect()
}
