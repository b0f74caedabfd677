//! Writing a recording and reading it back.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use ticlock_demos::{ChatLine, FileNote, FileRole, Format, Recording, Script};
use ticlock_sim::{Cheat, GameVersion, Mode, Seat, Skill, TicCommand, TicCommands};
use ticlock_wad_tools::{MapName, Sha1Digest};

use crate::test_game::{advance, recorded, settings};

/// A recording that uses every note that a `.lmp` can hold.
pub fn annotated() -> Recording {
    let mut recording = recorded(80, 2);
    recording.viewpoint = Seat::new(1).unwrap();
    recording.recorded_by = Some("ticlock 0.1.0".into());
    recording.names[0] = Some("Zoë \"the\" first".into());
    recording.embedded_patches = Some(false);
    recording.files = vec![
        FileNote {
            role: FileRole::Iwad,
            name: "a game.wad".into(),
            sha1: Some(Sha1Digest([7; 20])),
        },
        FileNote { role: FileRole::Patch, name: "b.deh".into(), sha1: None },
    ];
    recording
}

#[test]
fn a_lmp_keeps_every_note_and_setting() {
    let mut recording = annotated();
    let settings = &mut recording.settings;
    (settings.version, settings.skill) = (GameVersion::Final2, Skill::Hard);
    (settings.mode, settings.map) = (Mode::AltDeath, MapName::Episodic { episode: 1, map: 4 });
    (settings.time_limit, settings.frag_limit, settings.fast_monsters) = (Some(5), Some(9), true);
    let read = Recording::parse(&recording.to_lmp().unwrap()).unwrap();
    recording.format = Format::Lmp { version: 109 };
    assert_eq!(read, recording);
}

#[test]
fn a_match_file_also_keeps_chat_a_title_and_level_entries() {
    let mut recording = recorded(400, 1);
    recording.title = Some("Before the last imp".into());
    recording.chat.push(ChatLine { tic: 3, name: "one".into(), text: "½ done".into() });
    assert_eq!(recording.entries.len(), 2);
    assert_eq!(Recording::parse(&recording.to_match_file()).unwrap(), recording);
}

#[test]
fn a_name_cannot_smuggle_in_a_note() {
    let mut recording = recorded(1, 1);
    recording.names[0] = Some("x\nskill 5".into());
    let read = Recording::parse(&recording.to_match_file()).unwrap();
    assert_eq!((read.settings.skill, read.names[0].as_deref()), (Skill::Medium, Some("xskill 5")));
}

#[test]
fn a_foreign_demo_keeps_its_bytes_through_a_match_file() {
    let original = include_bytes!("../reference/coop-e1m2.lmp");
    let stored = Recording::parse(original).unwrap().to_match_file();
    assert!(Recording::parse(&stored).unwrap().to_lmp().unwrap().starts_with(original));
}

#[test]
fn what_a_lmp_cannot_hold_is_named() {
    let alone = |command| std::array::from_fn(|seat| (seat == 0).then_some(command));
    for (players, commands, cause) in [
        (5, advance(0, 5), "more than four seats"),
        (2, advance(0, 1), "joins or leaves"),
        (1, alone(TicCommand { cheat: Some(Cheat::God), ..TicCommand::default() }), "a cheat"),
        (1, alone(TicCommand { forward: -128, ..TicCommand::default() }), "end marker"),
    ] {
        let mut recording = Recording::new(settings(players), Seat::FIRST);
        recording.script.push(&commands);
        assert!(recording.to_lmp().unwrap_err().to_string().contains(cause));
    }
}

#[test]
fn a_match_file_cut_anywhere_keeps_its_whole_chunks() {
    let recording = annotated();
    let bytes = recording.to_match_file();
    for length in 0..bytes.len() {
        let Ok(read) = Recording::parse(&bytes[..length]) else { continue };
        assert!(read.script.is_empty() || read.script == recording.script);
    }
    let read = Recording::parse(&bytes[..bytes.len() - 1]).unwrap();
    assert!(read.warnings[0].contains("after 80 tics"));
}

#[test]
fn a_match_file_from_a_later_release_asks_for_an_upgrade() {
    let mut bytes = recorded(1, 1).to_match_file();
    bytes[8] = 3;
    assert!(Recording::parse(&bytes).unwrap_err().to_string().contains("upgrade"));
}

fn any_tics() -> impl Strategy<Value = Vec<TicCommands>> {
    let command = any::<Option<[u8; 6]>>().prop_map(|bytes| bytes.map(TicCommand::from_bytes));
    prop::collection::vec(prop::array::uniform8(command), 0..20)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_match_file_holds_any_commands(tics in any_tics()) {
        let mut recording = Recording::new(settings(1), Seat::FIRST);
        recording.script = tics.iter().copied().collect();
        let read = Recording::parse(&recording.to_match_file()).unwrap();
        prop_assert_eq!(Vec::from_iter(read.script.iter()), tics);
    }

    #[test]
    fn a_truncated_script_is_one_that_was_never_longer(tics in any_tics(), kept in 0..25usize) {
        let mut script = Script::from_iter(tics.iter().copied());
        script.truncate(kept as u32);
        prop_assert_eq!(script, Script::from_iter(tics.into_iter().take(kept)));
    }
}

#[test]
fn a_match_file_carries_the_lines_seen_in_one_level() {
    let seen: Vec<_> = (0..21).map(|line| line % 3 == 1).collect();
    let mut recording = crate::test_game::recorded(10, 1);
    let map = recording.settings.map;
    recording.seen_lines = Some(ticlock_demos::SeenLines::new(map, &seen));
    let stored = Recording::parse(&recording.to_match_file()).unwrap().seen_lines.unwrap();
    let marked = |map| {
        let mut lines = vec![false; seen.len()];
        stored.mark(map, &mut lines);
        lines
    };
    assert_eq!(marked(map), seen);
    assert!(!marked("E4M4".parse().unwrap()).contains(&true));
}
