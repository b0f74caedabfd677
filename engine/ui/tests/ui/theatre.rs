//! The theatre and the kill cam, on a virtual clock.

use std::sync::LazyLock;
use std::time::Duration;

use ticlock_demos::seek::{DEFAULT_BUDGET_BYTES, Indexer, MarkKind, Seeker};
use ticlock_demos::{Moment, Playback, Recording};
use ticlock_render::Canvas;
use ticlock_sim::{Buttons, GameVersion, Life, Seat, Settings, TicCommand, TicCommands};
use ticlock_ui::{Input, KillCam, Lookout, MatchPanels, Overlay, Reaction, Theatre};
use ticlock_wad_tools::MapName;

use crate::test_game::{builtin_iwad, content};

const TICS: u32 = 1500;
const RESPAWN_TIC: u32 = 700;
const VICTIM: Seat = Seat::new(1).unwrap();
const FRAME: Duration = Duration::from_millis(10);

/// Player 1 turns on player 2 and shoots them, waits for them to respawn, and walks to MAP02.
fn duel() -> Playback {
    static DUEL: LazyLock<Playback> = LazyLock::new(|| {
        let settings = Settings::new(GameVersion::Doom19, MapName::Numbered(1)).with_players(2);
        let mut recording = Recording::new(settings, Seat::FIRST);
        recording.script = (0..TICS).map(commands).collect();
        Playback::new(recording, content(builtin_iwad(), &["MAP01", "MAP02"], |_| {}), None)
            .unwrap()
    });
    DUEL.clone()
}

fn commands(tic: u32) -> TicCommands {
    let [mut first, mut second] = [TicCommand::default(); 2];
    match tic {
        0 => first.turn = 0x4000,
        100..500 => first.buttons = Buttons::FIRE,
        RESPAWN_TIC => (first.turn, second.buttons) = (-0x4000, Buttons::USE),
        800..840 => first.forward = 50,
        840..900 if tic.is_multiple_of(2) => first.buttons = Buttons::USE,
        _ => {}
    }
    std::array::from_fn(|seat| [first, second].get(seat).copied())
}

struct Viewer {
    theatre: Theatre,
    now: Duration,
}

impl Viewer {
    fn unindexed(start: Moment) -> (Self, Indexer) {
        let (seeker, indexer) = Seeker::new(duel(), DEFAULT_BUDGET_BYTES);
        let mut viewer =
            Self { theatre: Theatre::new(seeker, start).unwrap(), now: Duration::ZERO };
        viewer.wait_frames(1);
        (viewer, indexer)
    }

    fn paused_at(tic: u32) -> Self {
        let (mut viewer, indexer) = Self::unindexed(Moment::Tic(tic));
        indexer.run();
        viewer.tap(&[Input::Space]);
        viewer
    }

    fn wait_frames(&mut self, frames: u32) -> u32 {
        for _ in 0..frames {
            self.now += FRAME;
            self.theatre.update(self.now, || true);
        }
        self.theatre.game().state().tic.saturating_sub(1)
    }

    /// Taps the keys within one frame, and gives the tic that they lead to.
    fn tap(&mut self, keys: &[Input]) -> u32 {
        for &key in keys {
            self.theatre.press(key);
            self.theatre.release(key);
        }
        self.wait_frames(1)
    }

    fn go_to(&mut self, text: &str) -> u32 {
        self.tap(&[Input::G]);
        "g".chars().chain(text.chars()).for_each(|typed| self.theatre.type_char(typed));
        self.tap(&[Input::Enter])
    }

    fn picture(&mut self) -> Vec<u8> {
        let mut canvas = Canvas::classic();
        self.theatre.draw(&mut canvas, Overlay::default(), true);
        canvas.indexed()
    }

    fn mark(&self, wanted: impl Fn(MarkKind) -> bool) -> u32 {
        self.theatre.seeker().index().marks().iter().find(|mark| wanted(mark.kind)).unwrap().tic
    }
}

#[test]
fn each_speed_plays_its_share_of_tics_in_a_second() {
    for (keys, tics) in
        [(&[][..], 35), (&[Input::Down; 5], 9), (&[Input::Up; 2], 140), (&[Input::Up; 9], TICS - 1)]
    {
        let mut viewer = Viewer::paused_at(0);
        viewer.tap(&[keys, &[Input::Space]].concat());
        assert!(viewer.wait_frames(99).abs_diff(tics) <= 1, "{keys:?}");
    }
}

#[test]
fn stepping_pauses_and_keeps_to_the_recording() {
    let mut viewer = Viewer::paused_at(10);
    assert_eq!(viewer.tap(&[Input::Space, Input::Period]), 11);
    assert_eq!(viewer.wait_frames(20), 11);
    assert_eq!(viewer.tap(&[Input::Comma; 3]), 8);
    assert_eq!(viewer.tap(&[Input::Left]), 0);
    assert_eq!(viewer.tap(&[Input::End, Input::Period, Input::Comma]), TICS - 2);
}

#[test]
fn a_held_key_steps_again_but_pauses_once() {
    let mut viewer = Viewer::paused_at(10);
    for key in [[Input::Period; 3], [Input::Comma, Input::Space, Input::Space]].concat() {
        viewer.theatre.press(key);
    }
    assert_eq!(viewer.wait_frames(1), 12);
    assert!(viewer.theatre.is_playing());
}

#[test]
fn keys_go_to_levels_and_to_just_before_deaths() {
    let mut viewer = Viewer::paused_at(0);
    let second_level = viewer.mark(|kind| kind == MarkKind::Level(MapName::Numbered(2)));
    let frag = viewer.mark(|kind| matches!(kind, MarkKind::Frag { .. }));
    assert_eq!(viewer.tap(&[Input::PageDown]), second_level);
    assert_eq!(viewer.tap(&[Input::PageDown]), second_level);
    assert_eq!(viewer.tap(&[Input::LeftBracket]), frag - 105);
    assert_eq!(viewer.tap(&[Input::PageUp]), 0);
    assert_eq!(viewer.go_to("map02"), second_level);
    assert_eq!(viewer.go_to("0:10"), 350);
    assert_eq!(["map09", "soon"].map(|text| viewer.go_to(text)), [350; 2]);
    assert!(!viewer.theatre.is_seeking());
}

#[test]
fn going_to_a_level_waits_for_the_index_to_find_it() {
    let (mut viewer, indexer) = Viewer::unindexed(Moment::Level(MapName::Numbered(2)));
    viewer.wait_frames(5);
    viewer.picture();
    assert!(viewer.theatre.is_seeking());
    indexer.run();
    viewer.wait_frames(1);
    assert_eq!(viewer.theatre.game().state().level.map, MapName::Numbered(2));
}

#[test]
fn the_timeline_follows_a_drag_that_starts_on_it() {
    let mut viewer = Viewer::paused_at(0);
    viewer.picture();
    viewer.theatre.point(0.5, 0.3);
    assert_eq!(viewer.tap(&[Input::MouseLeft]), 0);
    viewer.theatre.point(0.5, 0.8);
    viewer.theatre.press(Input::MouseLeft);
    assert_eq!(viewer.wait_frames(1), TICS / 2);
    viewer.theatre.point(1.2, 0.1);
    assert_eq!(viewer.wait_frames(1), TICS - 1);
    viewer.theatre.release(Input::MouseLeft);
    viewer.theatre.point(0.1, 0.8);
    assert_eq!(viewer.wait_frames(1), TICS - 1);
}

#[test]
fn cameras_and_panels_change_the_picture_and_never_the_game() {
    let (mut viewer, mut straight) = (Viewer::paused_at(150), duel());
    let mut seen = vec![viewer.picture()];
    for key in [
        Input::P,
        Input::I,
        Input::K,
        Input::C,
        Input::C,
        Input::Q,
        Input::S,
        Input::Tab,
        Input::WheelUp,
        Input::H,
    ] {
        viewer.theatre.press(key);
        viewer.wait_frames(10);
        viewer.theatre.release(key);
        let picture = viewer.picture();
        assert!(!seen.contains(&picture), "{key} changed nothing");
        seen.push(picture);
    }
    viewer.tap(&[Input::H, Input::Space]);
    assert!(!seen.contains(&viewer.picture()), "the timeline says that it is playing");
    (0..=viewer.wait_frames(300)).for_each(|_| assert!(straight.step().unwrap()));
    assert!(viewer.theatre.game().state() == straight.game().state());
}

#[test]
fn the_chase_camera_stops_short_of_a_wall() {
    let mut viewer = Viewer::paused_at(0);
    viewer.tap(&[Input::Digit2, Input::C, Input::C]);
    let place = |viewer: &Viewer| {
        assert_eq!(viewer.theatre.projector().lookout(), Lookout::Free);
        viewer.theatre.projector().free_camera(viewer.theatre.game()).unwrap().position
    };
    assert_eq!(place(&viewer).x.round(), 128 - 112, "there is just room behind the start");
    // The shots push player 2 north, and their body turns to face south at the killer.
    viewer.go_to("690");
    viewer.tap(&[Input::Digit2]);
    assert!((500..=505).contains(&place(&viewer).y.round()), "the north wall is at 512");
}

#[test]
fn it_closes_at_the_end_only_if_nobody_has_touched_it() {
    let (mut viewer, _indexer) = Viewer::unindexed(Moment::Tic(TICS - 3));
    assert_eq!(viewer.theatre.press(Input::F5), Reaction::Ignored);
    viewer.wait_frames(20);
    assert!(viewer.theatre.is_over());
    viewer.tap(&[Input::K]);
    assert!(!viewer.theatre.is_over());
    assert_eq!(viewer.tap(&[Input::Space]), 0);
}

/// For each tic of the duel as a live match, whose view and which tic the kill cam shows `seat`.
fn kill_cam_of(seat: Seat, seen: impl Fn(u32) -> bool) -> Vec<(Life, Option<(Seat, u32)>)> {
    let mut live = duel();
    let (mut cam, mut canvas, mut events) =
        (KillCam::new(live.game()).unwrap(), Canvas::classic(), Vec::new());
    let shown = (0..RESPAWN_TIC + 5).map(|tic| {
        live.step().unwrap();
        let (state, now) = (live.game().state(), Duration::from_secs(tic.into()) / 35);
        events.extend_from_slice(live.game().events());
        if seen(tic) {
            cam.watch(state, seat, &std::mem::take(&mut events), now);
        }
        let showing = cam.showing(now).map(|(killer, frame)| (killer, frame.tic));
        assert_eq!(cam.draw(&mut canvas, &[], now), showing.is_some());
        (state.players[seat].life, showing)
    });
    shown.collect()
}

#[test]
fn the_kill_cam_replays_the_last_seconds_from_the_killers_side_while_the_match_goes_on() {
    for seen in [|_| true, |tic| tic % 3 == 0] {
        let tics = kill_cam_of(VICTIM, seen);
        let death = tics.iter().position(|(life, _)| *life == Life::Dead).unwrap();
        let replay = Vec::from_iter(tics.iter().filter_map(|(_, showing)| *showing));
        assert!(tics[..death + 30].iter().all(|(_, showing)| showing.is_none()));
        assert!(replay.iter().all(|(killer, _)| *killer == Seat::FIRST) && replay.is_sorted());
        let (first, last) = (replay[0].1 as usize, replay[replay.len() - 1].1 as usize);
        assert!(first.abs_diff(death - 105) < 5 && last.abs_diff(death + 35) < 5);
    }
    assert!(kill_cam_of(Seat::FIRST, |_| true).iter().all(|(_, showing)| showing.is_none()));
}

#[test]
fn the_kill_cam_shows_the_colours_that_the_players_chose() {
    let (mut live, now) = (duel(), Duration::ZERO);
    let mut cam = KillCam::new(live.game()).unwrap();
    while cam.showing(now).is_none() {
        assert!(live.step().unwrap());
        cam.watch(live.game().state(), VICTIM, live.game().events(), now);
    }
    let [usual, chosen] = [0, 2].map(|shift| {
        let mut canvas = Canvas::classic();
        cam.set_colours(std::array::from_fn(|seat| Seat::new((seat + shift) % 8).unwrap()));
        assert!(cam.draw(&mut canvas, &[], now));
        canvas
    });
    assert!(usual != chosen);
}

#[test]
fn respawning_ends_the_kill_cam() {
    let (mut live, now) = (duel(), Duration::ZERO);
    let mut cam = KillCam::new(live.game()).unwrap();
    let mut showing_after = |tics| {
        for _ in 0..tics {
            live.step().unwrap();
            cam.watch(live.game().state(), VICTIM, live.game().events(), now);
        }
        cam.showing(now).is_some()
    };
    assert!(showing_after(RESPAWN_TIC));
    assert!(!showing_after(2));
}

fn duel_at_the_death() -> Playback {
    let mut live = duel();
    while live.game().state().players[VICTIM].life == Life::Alive {
        assert!(live.step().unwrap());
    }
    live
}

#[test]
fn a_flash_of_pain_tints_the_picture_only_while_it_plays() {
    let mut viewer = Viewer::paused_at(duel_at_the_death().game().state().tic);
    let mut palette_after = |key| {
        let mut canvas = Canvas::classic();
        viewer.tap(&[key]);
        viewer.theatre.draw(&mut canvas, Overlay::default(), true);
        *canvas.palette()
    };
    let [unhurt, paused, playing] =
        [Input::Digit1, Input::Digit2, Input::Space].map(&mut palette_after);
    assert!(paused == unhurt && playing != unhurt);
}

#[test]
fn the_scoreboard_tells_only_the_dead_how_to_respawn() {
    const BELOW_TWO_ROWS: usize = 86;
    let live = duel_at_the_death();
    let panels = MatchPanels::new(live.game().content()).unwrap();
    let has_hint = [Seat::FIRST, VICTIM].map(|viewer| {
        let mut canvas = Canvas::classic();
        panels.draw_scoreboard(&mut canvas, live.game().state(), Some(viewer), &[], &[]);
        canvas.indexed()[BELOW_TWO_ROWS * canvas.width()..].iter().any(|&pixel| pixel != 0)
    });
    assert_eq!(has_hint, [false, true]);
}
