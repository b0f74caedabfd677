//! Files that are written while the game is played.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::{TempDir, tempdir};
use ticlock_demos::{DemoError, EditKind, Format, Overwrite, Recording};
use ticlock_sim::{Seat, TicCommand};

use crate::test_game::{RecordedGame, advance, line, play, played, settings};

fn writing(name: &str, players: usize) -> (RecordedGame, PathBuf, TempDir) {
    let (mut take, folder) = (RecordedGame::new(settings(players)), tempdir().unwrap());
    let path = folder.path().join(name);
    take.recorder.write_to(&path, Overwrite::Never).unwrap();
    (take, path, folder)
}

fn read(path: &Path) -> Recording {
    let recording = Recording::parse(&fs::read(path).unwrap()).unwrap();
    assert_eq!(recording.warnings, [""; 0]);
    recording
}

/// A process that is killed leaves what it has written, so this is what `kill -9` would leave.
#[test]
fn the_file_is_playable_after_every_tic_and_lacks_under_a_second() {
    for name in ["run.lmp", "run.tlm"] {
        let (mut take, path, _folder) = writing(name, 2);
        for tics in 1..=150 {
            take.advance(1, 2);
            let on_disk = read(&path);
            assert_eq!(on_disk.script.len(), tics - tics % 35);
            assert_eq!(played(&on_disk).divergence(), None);
        }
    }
}

#[test]
fn a_rewind_is_marked_in_the_file_and_takes_later_marks_with_it() {
    for name in ["run.lmp", "run.tlm"] {
        let (mut take, path, _folder) = writing(name, 1);
        take.advance(20, 1);
        take.recorder.mark(EditKind::TakenOver);
        take.advance(20, 1);
        let earlier = take.game.clone();
        take.advance(20, 1);
        take.recorder.mark(EditKind::Loaded);
        take.advance(20, 1);
        assert_eq!(read(&path).edits.len(), 2);
        for _ in 0..2 {
            take.game = earlier.clone();
            take.recorder.truncate(40);
            take.recorder.mark(EditKind::Rewound);
            take.advance(40, 1);
        }
        take.finish();
        let said = Vec::from_iter(read(&path).edits.iter().map(ToString::to_string));
        assert_eq!(
            said,
            ["taken over at tic 20 (0:00.57)", "rewound and recorded again at tic 40 (0:01.14)"]
        );
    }
}

#[test]
fn a_fine_turn_changes_the_whole_file_to_longtics() {
    let (mut take, path, _folder) = writing("run.lmp", 1);
    take.advance(40, 1);
    assert_eq!(read(&path).format, Format::Lmp { version: 109 });
    let mut commands = advance(0, 1);
    commands[0] = Some(TicCommand { turn: 3, ..TicCommand::default() });
    take.tick(&commands);
    let whole = take.finish();
    assert_eq!(
        (read(&path).format, read(&path).script),
        (Format::Lmp { version: 111 }, whole.script)
    );
}

#[test]
fn a_leave_ends_the_lmp_and_starts_a_match_file_of_the_whole_game() {
    let (mut take, path, _folder) = writing("run.lmp", 2);
    fs::write(path.with_extension("tlm"), "precious").unwrap();
    take.advance(40, 2);
    take.advance(20, 1);
    let whole = take.finish();

    assert_eq!(take.recorder.paths(), [path.clone(), path.with_extension("2.tlm")]);
    assert_eq!(read(&path).script.len(), 40);
    assert_eq!(read(&take.recorder.paths()[1]), whole);
    assert_eq!(line(played(&whole).game()), line(&take.game));
    assert_eq!(fs::read(path.with_extension("tlm")).unwrap(), b"precious");
}

#[test]
fn a_file_is_replaced_only_when_that_is_asked_for() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("run.lmp");
    fs::write(&path, "precious").unwrap();
    let mut take = RecordedGame::new(settings(1));
    assert!(matches!(take.recorder.write_to(&path, Overwrite::Never), Err(DemoError::Exists(_))));
    assert_eq!(fs::read(&path).unwrap(), b"precious");
    take.recorder.write_to(&path, Overwrite::Always).unwrap();
    assert_eq!(read(&path).script.len(), 0);
}

#[test]
fn leave_to_replace_a_lmp_does_not_cover_the_match_file_beside_it() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("run.tlm"), "precious").unwrap();
    let mut take = RecordedGame::new(settings(5));
    take.recorder.write_to(&folder.path().join("run.lmp"), Overwrite::Always).unwrap();
    assert_eq!(take.recorder.paths(), [folder.path().join("run.2.tlm")]);
}

#[test]
fn names_chat_and_withdrawn_checkpoints_reach_the_file() {
    for name in ["run.lmp", "run.tlm"] {
        let (mut take, path, _folder) = writing(name, 2);
        take.advance(110, 2);
        take.recorder.name_seat(Seat::FIRST, "late");
        take.recorder.chat("late", "hello");
        take.recorder.distrust_since(40);
        let (whole, on_disk) = (take.finish(), read(&path));
        assert_eq!(Vec::from_iter(on_disk.checkpoints.iter().map(|each| each.tic)), [34, 109]);
        assert_eq!(on_disk.names, whole.names);
        assert_eq!(on_disk.chat == whole.chat, on_disk.format == Format::Match);
    }
}

#[test]
fn a_saved_game_that_skips_to_its_last_level_plays_on_as_the_original_does() {
    for players in [1, 2] {
        let mut take = RecordedGame::new(settings(players));
        take.advance(340, players);
        let mut saved = Recording::parse(&take.finish().to_match_file()).unwrap();
        assert_eq!(saved.entries.len(), 2);
        // With the earlier levels' commands blanked, only a skip can arrive at the right state.
        let last_level = saved.entries[1].tic();
        let blank = |commands: ticlock_sim::TicCommands| {
            commands.map(|each| each.map(|_| TicCommand::default()))
        };
        let tics = (0..).zip(saved.script.iter());
        saved.script =
            tics.map(|(tic, each)| if tic < last_level { blank(each) } else { each }).collect();

        let mut loading = play(&saved);
        loading.run_to_end().unwrap();
        assert_eq!(loading.divergence(), None);
        let mut loaded = loading.into_game();
        for tic in 340..480 {
            assert_eq!(line(&loaded), line(&take.game));
            loaded.tick(&advance(tic, players)).unwrap();
            take.advance(1, players);
        }
    }
}

/// Played one way for 150 tics, of which the others kept 100 and played 30 more.
fn overruled(name: &str) -> (Recording, PathBuf, TempDir) {
    let (mut ours, path, folder) = writing(name, 2);
    let mut theirs = RecordedGame::new(settings(2));
    ours.recorder.identify_seat(Seat::FIRST, [1, 2, 3, 4, 5, 6, 7, 0xff]);
    ours.advance(150, 2);
    theirs.advance(100, 2);
    let idle = advance(0, 2).map(|command| command.map(|_| TicCommand::default()));
    (0..30).for_each(|_| theirs.tick(&idle));
    let truth = theirs.finish();
    ours.recorder.backfill(0, truth.script.iter()).unwrap();
    ours.recorder.finish(&theirs.game).unwrap();
    (truth, path, folder)
}

#[test]
fn a_backfill_replaces_the_tics_from_the_first_difference_and_keeps_the_checkpoints_before() {
    for name in ["run.lmp", "run.tlm"] {
        let (truth, path, _folder) = overruled(name);
        let on_disk = read(&path);
        assert_eq!((&on_disk.script, played(&on_disk).divergence()), (&truth.script, None));
        assert_eq!(Vec::from_iter(on_disk.checkpoints.iter().map(|it| it.tic)), [34, 69, 129]);
        assert_eq!(on_disk.player_ids[0], Some([1, 2, 3, 4, 5, 6, 7, 0xff]));
    }
}

#[test]
fn house_rules_go_in_a_match_file_beside_the_lmp_that_was_asked_for() {
    let mut settings = settings(2);
    settings.house_rules = "no-friendly-fire, keep-gear".parse().unwrap();
    let (mut take, folder) = (RecordedGame::new(settings), tempdir().unwrap());
    let path = folder.path().join("run.lmp");
    take.recorder.write_to(&path, Overwrite::Never).unwrap();
    take.advance(40, 2);
    take.finish();
    assert!(!path.exists() && take.recorder.why_no_lmp().unwrap().contains("rules"));
    let stored = read(&path.with_extension("tlm"));
    assert_eq!(stored.settings, settings);
    assert!(matches!(stored.to_lmp(), Err(DemoError::NotVanilla(_))));
}
