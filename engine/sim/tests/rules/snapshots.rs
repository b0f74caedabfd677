//! Taking the state out and putting it back.

use std::collections::BTreeSet;

use fastrand::Rng;
use ticlock_sim::*;
use ticlock_wad_tools::MapName;

use crate::busy_level::{busy_level, random_commands};
use crate::setup::{GameSetup, *};

/// A fight, its tally and the start of the next level.
fn long_match() -> Play {
    let setup = busy_level(0, 3).set(|settings| {
        (settings.mode, settings.time_limit) = (Mode::AltDeath, Some(1));
    });
    let (mut play, mut random) = (setup.start(), Rng::with_seed(1));
    (0..62 * SECOND).for_each(|_| play.tick(random_commands(&mut random)).unwrap());
    assert!(play.events.contains(&EventKind::LevelStarted(MapName::Numbered(2))));
    assert!(play.events.iter().any(|event| matches!(event, EventKind::Death { .. })));
    play
}

#[test]
fn a_game_rebuilt_from_bytes_at_every_tic_plays_the_same() {
    let Play { setup, history, .. } = long_match();
    let (mut steady, mut rebuilt) = (setup.clone().start().game, setup.start().game);
    for (tic, commands) in history.iter().enumerate() {
        rebuilt = Game::from_bytes(rebuilt.content().clone(), &rebuilt.state().to_bytes()).unwrap();
        steady.tick(commands).unwrap();
        rebuilt.tick(commands).unwrap();
        assert!(steady.state() == rebuilt.state(), "the states differ after tic {tic}");
        assert_eq!(steady.events(), rebuilt.events());
    }
}

#[test]
fn rolling_back_wrong_guesses_leaves_no_trace() {
    let truth = long_match();
    let (mut game, mut random) = (truth.setup.clone().start().game, Rng::with_seed(2));
    let mut snapshot = game.state().clone();
    for commands in truth.history.chunks(5) {
        snapshot.clone_from(game.state());
        (0..8).for_each(|_| game.tick(&random_commands(&mut random)).unwrap());
        game.restore(&snapshot).unwrap();
        commands.iter().for_each(|commands| game.tick(commands).unwrap());
    }
    assert!(game.state() == truth.state());
    assert_eq!(game.checksum(), truth.game.checksum());
}

#[test]
fn clone_from_overwrites_a_state_of_any_size() {
    let (big, small) = (busy_level(0, 1).start(), GameSetup::new(&room()).start().wait(1));
    for (mut into, from) in [(big.state().clone(), &small), (small.state().clone(), &big)] {
        into.clone_from(from.state());
        assert!(into == *from.state());
    }
}

#[test]
fn the_checksum_notices_one_changed_bit() {
    let mut game = GameSetup::new(&room()).start().game;
    let before = game.checksum();
    game.inject_desync();
    assert_ne!(game.checksum(), before);
}

#[test]
fn a_snapshot_that_is_cut_short_padded_or_from_other_files_is_refused() {
    let play = GameSetup::new(&room()).start();
    let (content, bytes) = (play.game.content(), play.state().to_bytes());
    let is_refused = |bytes: &[u8]| {
        matches!(Game::from_bytes(content.clone(), bytes), Err(GameError::BadSnapshot))
    };
    assert!((0..bytes.len()).all(|length| is_refused(&bytes[..length])));
    assert!(is_refused(&[&bytes[..], &[0]].concat()));
    assert!(is_refused(&busy_level(0, 9).start().state().to_bytes()));
}

#[test]
fn the_checksum_notices_a_change_in_any_byte_of_a_snapshot() {
    let (mut play, mut random) = (busy_level(0, 9).start(), Rng::with_seed(3));
    (0..2 * SECOND).for_each(|_| play.tick(random_commands(&mut random)).unwrap());
    let (game, bytes) = (&play.game, play.state().to_bytes());
    let mut checksums = BTreeSet::from([game.checksum()]);
    for at in 0..bytes.len() {
        let mut altered = bytes.clone();
        altered[at] ^= 1;
        if let Ok(other) = Game::from_bytes(game.content().clone(), &altered)
            && other.state() != game.state()
        {
            assert!(checksums.insert(other.checksum()), "byte {at} gave a checksum seen before");
        }
    }
    assert!(checksums.len() > bytes.len() / 2);
}

#[test]
fn a_game_plays_the_same_while_its_clocks_wrap() {
    let mut early = busy_level(0, 3).set(|settings| settings.mode = Mode::AltDeath).start().game;
    let mut random = Rng::with_seed(4);
    early.tick(&random_commands(&mut random)).unwrap();
    // A multiple of every period in the rules.
    let (mut state, head_start) = (early.state().clone(), 1_u32 << 13);
    (state.tic, state.level.time) = (head_start + 1, head_start + 1);
    early.restore(&state).unwrap();
    (state.tic, state.level.time) = (head_start.wrapping_neg() + 1, head_start.wrapping_neg() + 1);
    let mut late = Game::from_state(early.content().clone(), state).unwrap();
    for _ in 0..head_start + 60 * SECOND {
        let commands = random_commands(&mut random);
        early.tick(&commands).unwrap();
        late.tick(&commands).unwrap();
        assert_eq!(late.state().players, early.state().players);
        assert_eq!(late.state().random, early.state().random);
    }
    assert_eq!(late.state().level.time, 60 * SECOND + 1);
}
