//! Games that arrive as recordings, snapshots or a host's settings.

use ticlock_demos::compare::differences;
use ticlock_demos::judge::Claims;
use ticlock_demos::{Outline, Playback, Recorder, Recording, table, tracked_table};
use ticlock_net::checksum;
use ticlock_netplay::{Idle, MatchSetup, NetGame};
use ticlock_sim::{Cheat, Game, GameVersion, Mode, Seat, Settings, TicCommand};
use ticlock_wad_tools::WadWriter;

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

fn parse(bytes: &[u8]) -> Option<Recording> {
    Recording::parse(bytes).map_err(|error| Outline::of(bytes, &error).map(|it| it.lines())).ok()
}

fn replay(bytes: &[u8]) -> Option<()> {
    let mut recording = parse(bytes)?;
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
        let mbf21 = recorded(Settings::new(GameVersion::Mbf21, test_level::MAP01), 2, None).1;
        let mut footer = WadWriter::pwad();
        footer.add("PORTNAME", "DSDA-Doom").add("FEATURES", "Tas\n0x01-00");
        footer.add("CMDLINE", "-iwad \"a.wad\" -file b.wad -deh c.deh -complevel 2 -solo-net");
        let header = b"\x6d\x02\x01\x01\0\0\0\0\0\x01\0\0\0";
        let foreign = [&header[..], &[25, 0, 1, 0].repeat(8), &[0x80], &footer.finish()];
        vec![lmp(Mode::Coop), lmp(Mode::AltDeath), mbf21.to_lmp().unwrap(), foreign.concat()]
    },
    run: |bytes| parse(bytes).map(drop),
};

/// The same, played.
pub const PLAY_DEMO: Target = Target { name: "play_demo", seeds: DEMO.seeds, run: replay };

/// A demo as a table of commands.
pub const TABLE: Target = Target {
    name: "table",
    seeds: || {
        let bare = |mut lmp: Vec<u8>| {
            lmp.truncate(lmp.windows(4).position(|magic| magic == b"PWAD").unwrap());
            lmp
        };
        let demos = (DEMO.seeds)().into_iter().skip(2).map(bare);
        let tables = demos.flat_map(|lmp| [table::from_lmp(&lmp), tracked_table::from_lmp(&lmp)]);
        tables.map(|text| text.unwrap().into()).collect()
    },
    run: |bytes| table::is_table(bytes).then(|| tracked_table::to_lmp(bytes).ok())?.map(drop),
};

/// The text that comes with a demo.
pub const CLAIMS: Target = Target {
    name: "claims",
    seeds: || {
        let fields = "Iwad: Doom II\nPwad: hr.wad, b.deh\nCategory: UV-Max\nTime: 1:02:07.66\n";
        let prose = "MAP01 in 0:07\ndsda-doom -iwad tnt.wad -file \"a b.wad\"\nTotal 3:05 (3:05)\n";
        [fields, prose].map(Vec::from).into()
    },
    run: |bytes| (Claims::parse(bytes) != Claims::default()).then_some(()),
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
    run: |bytes| parse(&with_framing(bytes)?).map(drop),
};

/// The same, played.
pub const PLAY_MATCH_FILE: Target = Target {
    name: "play_match_file",
    seeds: MATCH_FILE.seeds,
    run: |bytes| replay(&with_framing(bytes)?),
};

fn with_framing(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut parts = parts(bytes);
    let mut file = parts.next()?.to_vec();
    for (kind, payload) in parts.filter_map(<[u8]>::split_first) {
        let chunk = [&[*kind], &(payload.len() as u32).to_le_bytes()[..], payload].concat();
        file.extend(&chunk);
        file.extend(checksum(&chunk).to_le_bytes());
    }
    Some(file)
}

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
    run: |bytes| Game::from_bytes(CONTENT.clone(), bytes).ok().map(drop),
};

/// The same, compared with another and played.
pub const PLAY_SNAPSHOT: Target = Target {
    name: "play_snapshot",
    seeds: SNAPSHOT.seeds,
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
    run: |bytes| MatchSetup::from_bytes(bytes).ok().map(drop),
};

/// The same, played.
pub const PLAY_SETTINGS: Target = Target {
    name: "play_settings",
    seeds: SETTINGS.seeds,
    run: |bytes| {
        let setup = MatchSetup::from_bytes(bytes).ok()?;
        play(NetGame::new(CONTENT.clone(), &setup, Box::new(Idle)).ok()?.confirmed().clone())
    },
};
