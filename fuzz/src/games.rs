//! Games that arrive as recordings, snapshots or a host's settings.

use crc::{CRC_32_ISO_HDLC, Crc};
use ticlock_demos::compare::differences;
use ticlock_demos::{Outline, Playback, Recorder, Recording};
use ticlock_netplay::{Idle, MatchSetup, NetGame};
use ticlock_sim::{Cheat, Game, Mode, Seat, Settings, TicCommand};

use crate::play::{Players, play};
use crate::test_level::{self, CONTENT};
use crate::{Target, join, parts};

/// A long recording is slow to play without being a bug.
const MAX_REPLAYED_TICS: u32 = 100;

fn recorded(settings: Settings, tics: u32, cheat: Option<Cheat>) -> (Game, Recording) {
    let mut game = Game::new(CONTENT.clone(), settings).unwrap();
    let mut recorder = Recorder::new(Recording::new(settings, Seat::FIRST));
    let mut players = Players::new();
    recorder.name_seat(Seat::FIRST, "first");
    recorder.chat("first", "hello");
    for tic in 0..tics {
        let mut commands = players.commands(&game);
        commands[0] =
            commands[0].map(|own| TicCommand { cheat: cheat.filter(|_| tic == 2), ..own });
        game.tick(&commands).unwrap();
        recorder.record(&commands, &game).unwrap();
    }
    recorder.finish(&game).unwrap();
    (game, recorder.recording().clone())
}

fn replay(bytes: &[u8]) -> Option<()> {
    let mut recording = Recording::parse(bytes)
        .map_err(|error| Outline::of(bytes, &error).map(|it| it.lines()))
        .ok()?;
    _ = (recording.to_lmp(), recording.to_match_file(), recording.first_map_label());
    if let Some(entry) = recording.entries.last() {
        let settings = recording.settings_for(CONTENT.wads().iwad_kind(), None);
        Game::enter(CONTENT.clone(), settings, entry).ok().and_then(play);
    }
    recording.truncate(MAX_REPLAYED_TICS);
    let mut playback = Playback::new(recording, CONTENT.clone(), None).ok()?;
    playback.run_to_end().ok()?;
    play(playback.into_game())
}

/// A `.lmp` and its footer.
pub const DEMO: Target = Target {
    name: "demo",
    seeds: || {
        let lmp = |mode| recorded(test_level::settings(mode), 10, None).1.to_lmp().unwrap();
        [Mode::Coop, Mode::AltDeath].map(lmp).into()
    },
    run: replay,
};

const MATCH_HEADER_BYTES: usize = 12;

/// A match file or saved game. Each part after the first is a chunk's kind and payload, and is
/// given its length and CRC here, so that damage gets past them.
pub const MATCH_FILE: Target = Target {
    name: "match_file",
    seeds: || {
        let alone = Settings::new(test_level::settings(Mode::Coop).version, test_level::MAP01);
        let saved = recorded(alone, 6, Some(Cheat::Warp(1))).1;
        assert!(!saved.entries.is_empty());
        let crowded = recorded(test_level::settings(Mode::Deathmatch).with_players(6), 4, None).1;
        [saved, crowded].map(|recording| without_framing(&recording.to_match_file())).into()
    },
    run: |bytes| {
        let mut parts = parts(bytes);
        let mut file = parts.next()?.to_vec();
        for (kind, payload) in parts.filter_map(<[u8]>::split_first) {
            let chunk = [&[*kind], &(payload.len() as u32).to_le_bytes()[..], payload].concat();
            file.extend(&chunk);
            file.extend(Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(&chunk).to_le_bytes());
        }
        replay(&file)
    },
};

fn without_framing(file: &[u8]) -> Vec<u8> {
    let (header, mut rest) = file.split_at(MATCH_HEADER_BYTES);
    let mut parts = vec![header.to_vec()];
    while let Some((&[kind, length @ ..], after)) = rest.split_first_chunk::<5>() {
        let (payload, after) = after.split_at(u32::from_le_bytes(length) as usize);
        parts.push([&[kind], payload].concat());
        rest = &after[size_of::<u32>()..];
    }
    join(parts)
}

/// The state that a peer sends to a latecomer, or to repair a desync.
pub const SNAPSHOT: Target = Target {
    name: "snapshot",
    seeds: || {
        let mut timed = test_level::settings(Mode::AltDeath);
        (timed.time_limit, timed.no_monsters) = (Some(1), true);
        // Two fights, and the tally after the time limit.
        let moments = [(test_level::settings(Mode::Coop), 60), (timed, 200), (timed, 2110)];
        moments.map(|(settings, tics)| recorded(settings, tics, None).0.state().to_bytes()).into()
    },
    run: |bytes| {
        let game = Game::from_bytes(CONTENT.clone(), bytes).ok()?;
        let ours = Game::new(CONTENT.clone(), test_level::settings(Mode::Coop)).ok()?;
        differences(ours.state(), game.state(), 10);
        play(game)
    },
};

/// The settings in a host's offer.
pub const SETTINGS: Target = Target {
    name: "settings",
    seeds: || {
        [Mode::Coop, Mode::AltDeath]
            .map(|mode| MatchSetup::new(test_level::settings(mode)).to_bytes())
            .into()
    },
    run: |bytes| {
        let setup = MatchSetup::from_bytes(bytes).ok()?;
        play(NetGame::new(CONTENT.clone(), &setup, Box::new(Idle)).ok()?.confirmed().clone())
    },
};
