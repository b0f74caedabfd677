//! Keyframes, marks, and the names of moments.

use ticlock_demos::seek::{DEFAULT_BUDGET_BYTES, MarkKind, Seeker};
use ticlock_demos::{Moment, Playback, Recorder, Recording, When};
use ticlock_sim::{Buttons, Cheat, GameVersion, Seat, TicCommand};
use ticlock_wad_tools::MapName;

use crate::reference::{doom2, start};
use crate::test_game::{RecordedGame, advance, line, play, played, recorded, settings};

fn indexed(playback: Playback, budget_bytes: usize) -> Seeker {
    let (seeker, indexer) = Seeker::new(playback, budget_bytes);
    indexer.run();
    seeker
}

fn check_random_seeks(mut seeker: Seeker, mut straight: Playback, seeks: usize) {
    let next = || straight.step().unwrap().then(|| line(straight.game()));
    let (lines, mut random) =
        (Vec::from_iter(std::iter::from_fn(next)), fastrand::Rng::with_seed(1));
    for _ in 0..seeks {
        let tic = random.usize(..lines.len());
        seeker.seek(tic as u32 + 1).unwrap();
        assert_eq!(line(seeker.game()), lines[tic]);
    }
}

#[test]
fn a_seek_gives_the_trace_line_of_straight_playback() {
    for playback in [play(&recorded(480, 2)), start("altdeath", doom2(), GameVersion::Doom19)] {
        check_random_seeks(indexed(playback.clone(), DEFAULT_BUDGET_BYTES), playback, 200);
    }
}

#[test]
fn seeking_needs_no_index_and_works_while_one_is_built() {
    let playback = play(&recorded(480, 1));
    let (seeker, _never_run) = Seeker::new(playback.clone(), DEFAULT_BUDGET_BYTES);
    check_random_seeks(seeker, playback.clone(), 20);
    let (seeker, indexer) = Seeker::new(playback.clone(), DEFAULT_BUDGET_BYTES);
    std::thread::scope(|scope| {
        scope.spawn(|| indexer.run());
        check_random_seeks(seeker, playback, 50);
    });
}

#[test]
fn keyframes_never_pass_the_budget_however_long_the_recording() {
    const BUDGET_BYTES: usize = 40_000;
    let playback = start("altdeath", doom2(), GameVersion::Doom19);
    let (seeker, mut indexer) = Seeker::new(playback.clone(), BUDGET_BYTES);
    while indexer.step() {
        assert!(seeker.index().keyframe_bytes() <= BUDGET_BYTES);
    }
    assert!(seeker.index().keyframe_interval() > 100);
    check_random_seeks(seeker, playback.clone(), 10);
    check_random_seeks(indexed(playback.clone(), 0), playback, 3);
}

#[test]
fn the_indexer_stops_when_nobody_is_left_to_seek() {
    let (seeker, mut indexer) = Seeker::new(play(&recorded(40, 1)), DEFAULT_BUDGET_BYTES);
    assert!(indexer.step());
    drop(seeker);
    assert!(!indexer.step());
}

#[test]
fn level_starts_are_marked() {
    let playback = play(&recorded(400, 1));
    let seeker = indexed(playback.clone(), DEFAULT_BUDGET_BYTES);
    let marks = seeker.index().marks().to_vec();
    assert_eq!(marks.len(), 3);
    for (mark, map) in marks.iter().zip((1..).map(MapName::Numbered)) {
        assert_eq!(mark.kind, MarkKind::Level(map));
        assert_eq!(Moment::Level(map).locate(&playback).unwrap(), Some(mark.tic));
    }
    assert_eq!(Moment::Level(MapName::Numbered(9)).locate(&playback).unwrap(), None);
}

#[test]
fn a_frag_is_marked_with_who_scored_it() {
    let mut take = RecordedGame::new(settings(2));
    for tic in 0..400 {
        // Player 2 stands just north of player 1.
        let turn = if tic == 0 { 0x4000 } else { 0 };
        let mut commands = advance(0, 2).map(|each| each.map(|_| TicCommand::default()));
        commands[0] = Some(TicCommand { turn, buttons: Buttons::FIRE, ..TicCommand::default() });
        take.tick(&commands);
    }
    let mut seeker = indexed(play(&take.finish()), DEFAULT_BUDGET_BYTES);
    let (mark, victim) = (seeker.index().marks()[1], Seat::new(1).unwrap());
    assert_eq!(mark.kind, MarkKind::Frag { killer: Seat::FIRST, victim });
    let alive = [mark.tic, mark.tic + 1].map(|position| {
        seeker.seek(position).unwrap();
        seeker.game().state().players[victim].health > 0
    });
    assert_eq!(alive, [true, false]);
}

#[test]
fn a_seek_can_be_spread_over_many_calls() {
    let (mut seeker, _indexer) = Seeker::new(play(&recorded(100, 1)), DEFAULT_BUDGET_BYTES);
    let calls = (1..200).find(|_| seeker.seek_while(60, || false).unwrap());
    assert_eq!((calls, seeker.position()), (Some(60), 60));
    seeker.seek(u32::MAX).unwrap();
    assert_eq!(seeker.position(), 100);
}

#[test]
fn a_recording_that_cannot_go_on_can_be_watched_up_to_there() {
    let mut recording = recorded(40, 1);
    let mut warp = advance(0, 1);
    warp[0].as_mut().unwrap().cheat = Some(Cheat::Warp(7));
    [warp, advance(0, 1), advance(0, 1)]
        .iter()
        .for_each(|commands| recording.script.push(commands));
    let mut wad = crate::test_game::corridors_wad();
    wad.marker("MAP07");
    let wads = ticlock_wad_tools::WadStack::new(wad.into_wad("broken.wad").unwrap(), []);
    let content = ticlock_sim::Content::new(wads, Default::default()).unwrap();
    let playback = Playback::new(recording, content, None).unwrap();

    let (mut unaided, _indexer) = Seeker::new(playback.clone(), DEFAULT_BUDGET_BYTES);
    unaided.seek(u32::MAX).unwrap();
    for mut seeker in [unaided, indexed(playback, DEFAULT_BUDGET_BYTES)] {
        seeker.seek(u32::MAX).unwrap();
        assert_eq!(seeker.position(), 41);
        assert!(seeker.index().fault().unwrap().to_string().contains("MAP07"));
    }
}

#[test]
fn a_taken_over_recording_starts_with_the_originals_tics_and_stays_valid() {
    let original = recorded(400, 1).to_lmp().unwrap();
    let mut seeker = indexed(play(&Recording::parse(&original).unwrap()), DEFAULT_BUDGET_BYTES);
    seeker.seek(200).unwrap();
    let (mut game, mut recorder) =
        (seeker.game().clone(), Recorder::new(seeker.recording_so_far()));
    for tic in 1..100 {
        game.tick(&advance(tic, 1)).unwrap();
        recorder.record(&advance(tic, 1), &game).unwrap();
    }
    let bytes = recorder.recording().to_lmp().unwrap();
    assert_eq!(bytes[..13 + 4 * 200], original[..13 + 4 * 200]);
    let replayed = played(&Recording::parse(&bytes).unwrap());
    assert_eq!((line(replayed.game()), replayed.divergence()), (line(&game), None));
    let edits = replayed.recording().edits.iter().map(|edit| (edit.tic, edit.kind.key()));
    assert_eq!(Vec::from_iter(edits), [(200, "taken-over")]);
}

#[test]
fn a_moment_is_a_tic_a_time_or_a_level() {
    for (text, tic) in [
        ("0", 0),
        ("4200", 4200),
        ("2:00", 4200),
        (" 90S", 3150),
        ("0:01.5", 53),
        ("1:00:00", 126_000),
    ] {
        assert_eq!(text.parse(), Ok(Moment::Tic(tic)));
    }
    assert_eq!("map07".parse(), Ok(Moment::Level(MapName::Numbered(7))));
    for text in
        ["", "-1", "1.5", "1:", "-1:00", "infs", "1e9s", "99999999999", "9999999:00", "1:2:3:4"]
    {
        assert!(text.parse::<Moment>().is_err(), "{text}");
    }
}

#[test]
fn when_is_a_moment_or_a_time_from_a_level_or_the_end() {
    let when = |text: &str| text.parse::<When>().unwrap();
    for (text, tic) in [("2:00", 4200), ("1:00+5", 2105), ("END", 999), ("end-10s", 649)] {
        assert_eq!(when(text).tic(1000), Some(tic));
    }
    for (text, tic) in [("MAP07", 500), ("map07 + 10s", 850), ("MAP07-70", 430), ("MAP07-9:00", 0)]
    {
        assert_eq!(when(text).level(), Some(MapName::Numbered(7)));
        assert_eq!((when(text).tic(1000), when(text).counted_from(500)), (None, tic));
        assert_eq!(when(&when(text).to_string()), when(text));
    }
    for text in ["", "-1", "MAP07+", "MAP07+MAP08", "MAP07+-1", "end-é", "MAP07+99999999999"] {
        assert!(text.parse::<When>().is_err(), "{text}");
    }
}
