//! Making runs: attempts, the timer, ghosts, and the tools that taking over gives.

use std::fs;
use std::time::Duration;

use ticlock_client::{Aids, InputEvent, TakeOver, load_ghosts};
use ticlock_demos::seek::{DEFAULT_BUDGET_BYTES, Seeker};
use ticlock_demos::{EditKind, Moment, Playback, Recording, clock};
use ticlock_files::{FileChoice, Folders};
use ticlock_session::{Bind, RecordOptions, RecordPlan, SoloGame};
use ticlock_sim::{Buttons, Game, Phase, Settings, TicCommand};
use ticlock_ui::{Input, Theatre};
use ticlock_wad_tools::map::{Area, MapBuilder};
use ticlock_wad_tools::{MapName, WadWriter};

use crate::harness::*;

/// A machine with two halls, each of which is left by walking straight ahead.
fn runner() -> Machine {
    const WALK_TO_EXIT: u16 = 52;
    let mut wad = WadWriter::pwad();
    for number in [1, 2] {
        let mut map = MapBuilder::new();
        let floor = |area: Area| area.walls("ASHLAR").flats("PAVING", "BEAMS");
        let hall = map.add(floor(Area::rect((0, 0), (640, 256))));
        let porch = map.add(floor(Area::rect((640, 0), (768, 256))).light(255));
        map.between(hall, porch).special(WALK_TO_EXIT);
        map.thing(1, (64, 128), 0);
        map.write(MapName::Numbered(number), &mut wad).unwrap();
    }
    Lan::new().machine_with("Ada", &[("halls.wad", &wad.finish())])
}

fn settings(ada: &Machine) -> Settings {
    Settings::new(ada.files.version, MapName::Numbered(1))
}

/// Walks ahead at this speed, and hurries through the tallies.
fn walk(ada: &Machine, forward: i8, tics: u32) -> Recording {
    let command = |tic: u32| {
        let buttons = if tic.is_multiple_of(2) { Buttons::USE } else { Buttons::NONE };
        let command = TicCommand { forward, buttons, ..TicCommand::default() };
        std::array::from_fn(|seat| (seat == 0).then_some(command))
    };
    let mut recording = Recording::new(settings(ada), player(1));
    recording.script = (0..tics).map(command).collect();
    recording
}

fn to(ada: &Machine, name: &str) -> RecordOptions {
    RecordOptions { path: Some(ada.path(name)), ..RecordOptions::default() }
}

/// As `play --record run.lmp` does.
fn record(ada: &Machine, aids: Aids) {
    let mut game = SoloGame::new(ada.files.clone(), settings(ada), ada.client().pilot()).unwrap();
    game.record(RecordPlan::claim_attempts(&to(ada, "run.lmp")).unwrap().unwrap()).unwrap();
    ada.client_mut().start_solo(game, aids).unwrap();
    wait_for_tic(ada, 0);
}

/// As `demo play --start TIC --record NAME` does.
fn watch(ada: &Machine, recording: Recording, tic: u32, name: &str, at_end: bool) {
    let playback = Playback::new(recording, ada.files.content.clone(), None).unwrap();
    let (seeker, indexer) = Seeker::new(playback, DEFAULT_BUDGET_BYTES);
    indexer.run();
    let mut theatre = Theatre::new(seeker, Moment::Tic(tic)).unwrap();
    theatre.set_paused(!at_end);
    let take_over = TakeOver { record: to(ada, name), bind: Bind::Everywhere(0), at_end };
    ada.client_mut().start_theatre(theatre, Some(take_over));
    ada.lan.frame();
}

/// Takes over at `tic` of a walk through both halls, and freezes the game there.
fn take_over(ada: &Machine, tic: u32, name: &str) {
    watch(ada, walk(ada, 25, 400), tic, name, false);
    ada.input(InputEvent::Press(Input::T));
    ada.tap(Input::Enter);
    ada.wait_for_text("Frozen");
    ada.lan.run_for(Duration::from_secs(2));
}

fn tics(ada: &Machine) -> u32 {
    ada.game().unwrap().state().tic
}

fn wait_for_tic(ada: &Machine, tic: u32) {
    ada.wait_until("time to pass", |ada| tics(ada) >= tic);
}

/// Runs to the exit, and gives the level's time.
fn run_to_exit(ada: &Machine) -> u32 {
    ada.hold_until(Input::W, "the exit", |ada| ada.game().unwrap().state().phase != Phase::Level);
    ada.game().unwrap().state().level.time
}

/// A file, which must play in sync, and the game at its end.
#[track_caller]
fn replay(ada: &Machine, name: &str) -> (Recording, Game) {
    let recording = Recording::parse(&fs::read(ada.path(name)).unwrap()).unwrap();
    let mut playback = Playback::new(recording.clone(), ada.files.content.clone(), None).unwrap();
    while playback.step().unwrap() {}
    assert_eq!((playback.divergence(), &recording.warnings[..]), (None, &[][..]));
    assert!(!recording.checkpoints.is_empty() && recording.files.len() == 2);
    (recording, playback.into_game())
}

/// Quits, and gives the file, which must lead to the game that was on the screen.
#[track_caller]
fn quit_and_replay(ada: &Machine, name: &str) -> Recording {
    ada.client_mut().close().unwrap();
    let (recording, game) = replay(ada, name);
    assert_eq!(game.checksum(), ada.game().unwrap().checksum());
    recording
}

fn edits(recording: &Recording) -> Vec<(u32, EditKind)> {
    recording.edits.iter().map(|edit| (edit.tic, edit.kind)).collect()
}

#[test]
fn each_restart_is_a_numbered_file_and_a_later_session_goes_on_counting() {
    let mut ada = runner();
    record(&ada, Aids::default());
    run_to_exit(&ada);
    let first = tics(&ada);
    ada.tap(Input::Home);
    ada.wait_for_text("Attempt 2: run-00002.lmp");
    assert!(replay(&ada, "run.lmp").0.script.len() >= first);

    // A key that is down counts from the new attempt's first tic.
    ada.input(InputEvent::Press(Input::W));
    ada.tap(Input::Home);
    let third = quit_and_replay(&ada, "run-00003.lmp");
    assert_eq!((third.script.get(0).unwrap()[0].unwrap().forward, edits(&third)), (50, vec![]));

    fs::remove_file(ada.path("run-00002.lmp")).unwrap();
    ada.restart();
    record(&ada, Aids::default());
    wait_for_tic(&ada, 5);
    quit_and_replay(&ada, "run-00004.lmp");
}

#[test]
fn with_no_recording_a_restart_is_of_the_level_being_played() {
    let ada = runner();
    ada.pick(&["New game", "Normal"]);
    run_to_exit(&ada);
    ada.wait_until("the second level", |ada| {
        ada.tap(Input::Space);
        ada.game().unwrap().state().level.map == MapName::Numbered(2)
    });
    ada.tap(Input::Home);
    ada.wait_for_text("Press that again");
    assert!(tics(&ada) >= 5);
    ada.tap(Input::Home);
    assert!(tics(&ada) < 5 && ada.game().unwrap().state().level.map == MapName::Numbered(2));
}

#[test]
fn the_timer_leaves_the_automaps_name_of_the_level_clear() {
    let ada = runner();
    record(&ada, Aids::default());
    wait_for_tic(&ada, 70);
    ada.tap(Input::F3);
    ada.tap(Input::Tab);
    if ada.text().join(" ").matches("MAP").count() != 2 {
        ada.fail("the timer covers the level's name");
    }
}

#[test]
fn the_timer_compares_a_split_with_the_best_attempt_and_stays_on() {
    let mut ada = runner();
    record(&ada, Aids::default());
    ada.tap(Input::F3);
    wait_for_tic(&ada, 20);
    let slow = run_to_exit(&ada);
    ada.wait_for_text(&clock(slow));
    ada.tap(Input::Home);
    let quick = run_to_exit(&ada);
    ada.wait_for_text(&clock(quick));
    assert!(ada.shows(clock(slow - quick).strip_prefix("0:0").unwrap()) && ada.shows("Total"));

    ada.restart();
    ada.pick(&["New game", "Normal"]);
    ada.wait_for_text("MAP01");
}

#[test]
fn the_tools_do_nothing_to_a_run_that_was_not_taken_over() {
    let ada = runner();
    record(&ada, Aids::default());
    for key in [Input::Enter, Input::Minus, Input::Backspace, Input::Z, Input::X, Input::F4] {
        ada.tap(key);
    }
    wait_for_tic(&ada, 40);
    assert!(!ada.shows("Speed"));
    assert_eq!(edits(&quit_and_replay(&ada, "run.lmp")), []);
}

#[test]
fn a_quick_load_keeps_the_recording_and_goes_on_in_the_next_even_with_messages_off() {
    let ada = runner();
    record(&ada, Aids::default());
    ada.pick(&["Options", "Messages"]);
    ada.wait_until("the menu to close", |ada| {
        ada.tap(Input::Escape);
        !ada.client().menu().is_open()
    });
    wait_for_tic(&ada, 10);
    let saved_at = tics(&ada);
    ada.tap(Input::F6);
    run_to_exit(&ada);
    ada.tap(Input::F9);
    ada.wait_for_text("run.lmp is kept");
    assert_ne!(replay(&ada, "run.lmp").1.state().phase, Phase::Level);
    run_to_exit(&ada);
    assert_eq!(edits(&quit_and_replay(&ada, "run-00002.lmp")), [(saved_at, EditKind::Loaded)]);
}

#[test]
fn a_new_game_from_the_menu_is_the_next_attempt() {
    let ada = runner();
    record(&ada, Aids::default());
    ada.pick(&["New game", "Hard"]);
    ada.wait_for_text("Attempt 2");
    ada.tap(Input::Home);
    assert_ne!(quit_and_replay(&ada, "run-00003.lmp").settings.skill, settings(&ada).skill);
}

#[test]
fn a_run_is_built_a_tic_at_a_time_in_either_kind_of_file() {
    for name in ["built.lmp", "built.tlm"] {
        let ada = runner();
        take_over(&ada, 39, name);
        assert!(tics(&ada) == 40 && ada.shows("Speed") && ada.shows("Angle"));
        ada.tap(Input::D);
        assert!(ada.shows("Step R"), "the next command shows");
        (0..3).for_each(|_| ada.tap(Input::X));
        let built = ada.game().unwrap().checksum();
        (0..5).for_each(|_| ada.tap(Input::Z));
        assert_eq!(tics(&ada), 38);
        (0..6).for_each(|_| ada.tap(Input::C));
        assert_eq!((tics(&ada), ada.game().unwrap().checksum()), (43, built));

        let recording = quit_and_replay(&ada, name);
        assert_eq!(recording.script.get(40).unwrap()[0].unwrap().side, 40);
        assert_eq!(edits(&recording), [(38, EditKind::Rewound), (38, EditKind::Stepped)]);
    }
}

#[test]
fn slow_motion_runs_its_share_of_tics_and_is_noted() {
    let ada = runner();
    take_over(&ada, 9, "slow.lmp");
    [Input::Minus, Input::Minus, Input::Enter].into_iter().for_each(|key| ada.tap(key));
    let from = tics(&ada);
    ada.lan.run_for(Duration::from_secs(2));
    assert!((tics(&ada) - from).abs_diff(35) <= 1 && ada.shows("50%"));
    let noted = edits(&quit_and_replay(&ada, "slow.lmp"));
    assert_eq!(noted, [(10, EditKind::TakenOver), (10, EditKind::Slowed)]);
}

#[test]
fn rewinding_goes_back_through_a_tally_and_records_over_it() {
    let ada = runner();
    let level = |ada: &Machine| ada.game().unwrap().state().level.map;
    take_over(&ada, 150, "again.lmp");
    ada.tap(Input::F3);
    assert!(level(&ada) == MapName::Numbered(2) && ada.shows("Total"));
    ada.tap(Input::Z);
    ada.tap(Input::Enter);
    ada.hold_until(Input::Backspace, "the first hall", |ada| tics(ada) < 50);
    assert!(level(&ada) == MapName::Numbered(1) && !ada.shows("Total"));
    run_to_exit(&ada);
    let recording = quit_and_replay(&ada, "again.lmp");
    assert!(matches!(edits(&recording)[..], [(..50, EditKind::Rewound)]));
}

#[test]
fn after_taking_over_a_quick_load_rewinds_and_a_restart_returns_to_that_tic() {
    let ada = runner();
    take_over(&ada, 19, "part.lmp");
    (0..2).for_each(|_| ada.tap(Input::X));
    ada.tap(Input::F6);
    (0..9).for_each(|_| ada.tap(Input::X));
    ada.tap(Input::F9);
    ada.wait_for_text("part.lmp is recorded again");
    ada.tap(Input::Home);
    assert_eq!(replay(&ada, "part.lmp").0.script.len(), 22);
    ada.tap(Input::X);
    assert_eq!(quit_and_replay(&ada, "part-00002.lmp").script.len(), 21);
}

#[test]
fn playing_on_takes_over_at_the_end_or_keeps_what_was_watched() {
    let ada = runner();
    watch(&ada, walk(&ada, 10, 30), 0, "longer.lmp", true);
    ada.wait_to_say("Taking over after tic 29");
    run_to_exit(&ada);
    assert_eq!(edits(&quit_and_replay(&ada, "longer.lmp")), [(30, EditKind::TakenOver)]);

    watch(&ada, walk(&ada, 10, 300), 100, "shorter.lmp", true);
    assert!(quit_and_replay(&ada, "shorter.lmp").script.len() < 110);
}

#[test]
fn a_ghost_runs_ahead_and_sets_the_time_to_beat() {
    let view_at_tic_30 = |names: &[&str]| {
        let ada = runner();
        fs::write(ada.path("rival.lmp"), walk(&ada, 25, 200).to_lmp().unwrap()).unwrap();
        let paths = Vec::from_iter(names.iter().map(|name| ada.path(name)));
        let folders = Folders::under(&ada.path(""));
        let ghosts = load_ghosts(&paths, &ada.files, &FileChoice::default(), &folders).unwrap();
        record(&ada, Aids { ghosts: ghosts.clone(), tools: false });
        wait_for_tic(&ada, 30);
        (ada.colours()[60 * 320..110 * 320].to_vec(), ada, ghosts)
    };
    let (haunted, ada, ghosts) = view_at_tic_30(&["rival.lmp"]);
    assert!(haunted != view_at_tic_30(&[]).0 && ada.shows("rival"));
    let theirs = ghosts[0].splits().all()[0].time;
    let gap = clock(run_to_exit(&ada).abs_diff(theirs));
    ada.wait_for_text(gap.strip_prefix("0:0").unwrap());
    assert_eq!(edits(&quit_and_replay(&ada, "run.lmp")), []);
}

#[test]
fn a_loaded_game_has_the_splits_of_its_earlier_levels() {
    let mut ada = runner();
    take_over(&ada, 150, "first.lmp");
    ada.tap(Input::F3);
    ada.tap(Input::F6);
    let mut playback = Playback::new(walk(&ada, 25, 150), ada.files.content.clone(), None).unwrap();
    while playback.game().state().phase == Phase::Level && playback.step().unwrap() {}
    let split = clock(playback.game().state().level.time);
    ada.tap(Input::Home);
    ada.wait_for_text(&split);

    ada.restart();
    ada.tap(Input::F9);
    ada.wait_for_text("MAP01");
    assert!(ada.shows(&split));
}

#[test]
fn the_theatres_help_lists_no_key_that_a_browser_lacks() {
    let ada = runner();
    let program_only = ["Take over", "Host a match", "Tab", "Esc"];
    watch(&ada, walk(&ada, 25, 400), 0, "run.lmp", false);
    ada.tap(Input::H);
    ada.wait_for_text("This help");
    assert_eq!(program_only.map(|text| ada.shows(text)), [true; 4]);

    let playback = Playback::new(walk(&ada, 25, 400), ada.files.content.clone(), None).unwrap();
    let (seeker, _) = Seeker::new(playback, DEFAULT_BUDGET_BYTES);
    let mut theatre = Theatre::new(seeker, Moment::Tic(0)).unwrap();
    theatre.set_in_browser();
    ada.client_mut().start_theatre(theatre, None);
    ada.tap(Input::H);
    ada.wait_for_text("M Map; the wheel zooms");
    assert_eq!(program_only.map(|text| ada.shows(text)), [false; 4]);
}
