//! What is drawn over a deathmatch, and after it.

use std::time::Duration;

use ticlock_render::{Canvas, Pixels, SeatColours, View};
use ticlock_sim::{
    Buttons, Game, GameVersion, Life, Mode, Phase, Seat, Settings, Team, TicCommand,
};
use ticlock_ui::{GameScreen, KillCam, LevelScreen, MatchPanels, Overlay, Preferences};
use ticlock_wad_tools::MapName;

use crate::test_game::{block, builtin_iwad, content};

const VICTIM: Seat = Seat::new(1).unwrap();

fn duel(change: impl FnOnce(&mut Settings)) -> Game {
    let mut settings = Settings::new(GameVersion::Doom19, MapName::Numbered(1)).with_players(2);
    settings.mode = Mode::Deathmatch;
    change(&mut settings);
    Game::new(content(builtin_iwad(), &["MAP01"], |_| {}), settings).unwrap()
}

/// Runs a tic in which the first player shoots at the second, if they live.
fn hunt(game: &mut Game) {
    let (state, mut commands) = (game.state(), [None; Seat::COUNT]);
    let mut hunter = TicCommand::default();
    if state.players[VICTIM].life == Life::Alive {
        let [own, other] = [Seat::FIRST, VICTIM].map(|seat| state.body(seat).unwrap());
        let turn = own.position.angle_to(other.position) - own.angle;
        (hunter.turn, hunter.buttons) = ((turn.to_signed() >> 16) as i16, Buttons::FIRE);
    }
    (commands[0], commands[1]) = (Some(hunter), Some(TicCommand::default()));
    game.tick(&commands).unwrap();
}

fn colours(canvas: &Canvas) -> Vec<u32> {
    let mut pixels = Vec::new();
    canvas.write_rgb(&mut pixels);
    pixels
}

#[test]
fn a_flash_tints_the_level_but_not_the_scoreboard() {
    let mut game = duel(|_| {});
    (0..2000).find(|_| {
        hunt(&mut game);
        game.state().players[VICTIM].damage_flash > 0
    });
    let mut screen = LevelScreen::new(game.content()).unwrap();
    let panels = MatchPanels::new(game.content()).unwrap();
    for blank in [Canvas::classic(), Canvas::new(700, 300, Pixels::Square).unwrap()] {
        let [mut unhurt, mut hurt] = [Seat::FIRST, VICTIM].map(|seat| {
            let mut canvas = blank.clone();
            screen.draw(&mut canvas, &game, View::of(seat), Overlay::default());
            canvas.clear(4);
            panels.draw_scoreboard(&mut canvas, game.state(), None, &[], &[]);
            canvas
        });
        for _ in 0..2 {
            let (plain, flashed) = (colours(&unhurt), colours(&hurt));
            let is_panel = unhurt.indexed().into_iter().map(|index| index != 4);
            let on_panel = is_panel.zip(plain.iter().zip(&flashed)).filter(|(it, _)| *it);
            assert!(
                on_panel.clone().count() > 1000 && on_panel.into_iter().all(|(_, (a, b))| a == b)
            );
            assert_ne!(plain[0], flashed[0]);
            [&mut unhurt, &mut hurt].into_iter().for_each(Canvas::merge_overlay);
        }
    }
}

#[test]
fn panels_are_written_the_same_whatever_font_the_wads_have() {
    let game = duel(|_| {});
    let blots = content(builtin_iwad(), &[], |wad| {
        (33..96)
            .for_each(|letter| _ = wad.add(&format!("STCFN{letter:03}") as &str, block(12, 12, 1)));
    });
    let [usual, other] = [game.content(), &blots].map(|content| {
        let mut canvas = Canvas::classic();
        MatchPanels::new(content).unwrap().draw_scoreboard(
            &mut canvas,
            game.state(),
            None,
            &[],
            &[],
        );
        canvas
    });
    assert!(usual == other && usual != Canvas::classic());
}

#[test]
fn the_default_preferences_draw_as_none_do() {
    let mut game = duel(|_| {});
    hunt(&mut game);
    let mut screen = LevelScreen::new(game.content()).unwrap();
    let preferred = Overlay::default().with_preferences(&Preferences::default());
    let [plain, preferred] = [Overlay::default(), preferred].map(|overlay| {
        let mut canvas = Canvas::classic();
        screen.draw(&mut canvas, &game, View::of(VICTIM), overlay);
        canvas
    });
    assert!(plain == preferred);
}

#[test]
fn teams_wear_their_colours_though_nobody_sets_them() {
    let mut game = duel(|settings| settings.house_rules.teams = true);
    hunt(&mut game);
    let (mut screen, mut canvas) = (GameScreen::new(game.content()).unwrap(), Canvas::classic());
    let overlay = Overlay::default().with_frag_table(true);
    screen.draw(&mut canvas, &game, View::of(VICTIM), overlay, Duration::ZERO);
    let colours = SeatColours::new(canvas.palette());
    let squares = [66, 77].map(|y| canvas.pixel(60, y));
    assert_eq!(squares, Team::ALL.map(|team| Some(colours.team_swatch(team))));
}

#[test]
fn the_winning_frag_is_replayed_for_under_four_seconds_however_long_ago_it_was() {
    let limits = [(Some(1), None), (None, Some(1))];
    for (limits, every) in limits.into_iter().flat_map(|limits| [(limits, 1), (limits, 3)]) {
        let mut game = duel(|settings| (settings.frag_limit, settings.time_limit) = limits);
        let (mut cam, mut death, mut shown) = (KillCam::new(&game).unwrap(), None, Vec::new());
        for _ in 0..2400 {
            hunt(&mut game);
            let (state, now) = (game.state(), Duration::from_secs(game.state().tic.into()) / 35);
            death = death.or((state.players[VICTIM].life == Life::Dead).then_some(state.tic));
            if state.tic % every == 0 {
                cam.spectate(state, now);
            }
            if let Some((killer, frame)) = cam.showing(now) {
                assert!(killer == Seat::FIRST && state.phase != Phase::Level);
                shown.push(frame.tic);
            }
        }
        assert!((130..=140).contains(&shown.len()) && shown.is_sorted(), "{shown:?}");
        let death = death.unwrap();
        assert!(shown[0] < death - 90 && shown[shown.len() - 1] + every > death);
    }
}
