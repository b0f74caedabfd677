use std::time::Duration;

use ticlock_render::{Canvas, Pixels, SeatColours, nearest_colour};
use ticlock_sim::tables::Sound;
use ticlock_sim::{Buttons, Cheat, Mode, Power, Seat, TicCommand};
use ticlock_ui::{Attraction, Chat, Font, Input, Link, MatchPanels, TitleScreen};
use ticlock_wad_tools::graphics::Picture;
use ticlock_wad_tools::{Name, WadWriter};

use crate::test_game::{TestGame, block, builtin_iwad, content, shows};

fn test_game(
    map: &str,
    players: usize,
    mode: Mode,
    extra: impl FnOnce(&mut WadWriter),
) -> TestGame {
    TestGame::new(&content(builtin_iwad(), &[map], extra), map, players, mode)
}

/// How many pixels of the automap, above its title, have a colour.
fn count(canvas: &Canvas, colour: u8) -> usize {
    canvas.indexed()[..320 * 158].iter().filter(|&&pixel| pixel == colour).count()
}

fn count_rgb(canvas: &Canvas, colour: [u8; 3]) -> usize {
    count(canvas, nearest_colour(canvas.palette(), colour))
}

fn shows_picture(test_game: &mut TestGame, lump: &str, x: i32, y: i32) -> bool {
    let picture = Picture::load(test_game.game.content().wads(), Name::new(lump)).unwrap();
    shows(&test_game.shot(), |canvas| canvas.draw(&picture, x, y))
}

fn shows_text(test_game: &mut TestGame, text: &str, x: i32, y: i32) -> bool {
    let font = Font::load(test_game.game.content().wads());
    shows(&test_game.shot(), |canvas| font.draw(canvas, x, y, text))
}

#[test]
fn the_automap_gains_walls_as_they_are_seen_and_the_rest_from_the_area_map() {
    const WALL: [u8; 3] = [255, 0, 0];
    const UNVISITED: [u8; 3] = [111, 111, 111];
    let mut test_game = test_game("MAP01", 1, Mode::Coop, |_| {});
    test_game.wait(1);
    test_game.screen.toggle_automap();
    assert!(test_game.screen.press(Input::Digit0));
    let ahead = count_rgb(&test_game.shot(), WALL);
    test_game.run(16, TicCommand { turn: 4096, ..TicCommand::default() });
    let around = count_rgb(&test_game.shot(), WALL);
    assert!(0 < ahead && ahead < around);
    assert_eq!(count_rgb(&test_game.shot(), UNVISITED), 0);

    test_game
        .run(1, TicCommand { cheat: Some(Cheat::Power(Power::AreaMap)), ..TicCommand::default() });
    assert!(count_rgb(&test_game.shot(), UNVISITED) > 100);
    test_game.screen.reveal_map();
    assert!(count_rgb(&test_game.shot(), WALL) > around + 100);
}

#[test]
fn the_whole_level_fits_the_automap_and_its_walls_have_no_gaps() {
    let mut test_game = test_game("MAP01", 1, Mode::Coop, |_| {});
    test_game.wait(1);
    test_game.screen.toggle_automap();
    test_game.screen.press(Input::Digit0);
    test_game.screen.reveal_map();
    let canvas = test_game.shot();
    let wall = nearest_colour(canvas.palette(), [255, 0, 0]);
    let west_walls = (0..168).filter(|&y| canvas.pixel(118, y) == Some(wall));
    assert!(west_walls.eq((0..=28).chain(56..168)));
}

#[test]
fn the_automap_takes_the_arrows_only_while_it_is_panned() {
    let mut test_game = test_game("MAP01", 1, Mode::Coop, |_| {});
    assert!(!test_game.screen.press(Input::F));
    test_game.screen.toggle_automap();
    let before = test_game.shot();
    assert_eq!(
        [Input::Up, Input::F, Input::Up].map(|key| test_game.screen.press(key)),
        [false, true, true]
    );
    let mut after = Canvas::classic();
    test_game.draw(&mut after, Duration::from_millis(100));
    assert!(before != after);
}

#[test]
fn the_automap_gives_nothing_away_in_a_deathmatch() {
    for (mode, is_open) in [(Mode::Coop, true), (Mode::Deathmatch, false)] {
        let mut test_game = test_game("MAP01", 4, mode, |_| {});
        test_game.wait(1);
        test_game.screen.toggle_automap();
        test_game.screen.press(Input::Digit0);
        let before = test_game.shot();
        let other = SeatColours::new(before.palette()).swatch(Seat::new(1).unwrap());
        assert_eq!(count(&before, other) > 0, is_open);
        test_game.screen.reveal_map();
        assert_eq!(test_game.shot() != before, is_open);
    }
}

#[test]
fn the_pause_sign_shows_while_paused() {
    let mut test_game =
        test_game("MAP01", 1, Mode::Coop, |wad| _ = wad.add("M_PAUSE", block(68, 15, 7)));
    for paused in [true, false] {
        test_game.run(1, TicCommand { buttons: Buttons::PAUSE, ..TicCommand::default() });
        assert_eq!(shows_picture(&mut test_game, "M_PAUSE", 126, 4), paused);
    }
}

#[test]
fn doom_1s_tally_marks_the_level_left_and_points_at_the_next() {
    let content = content(builtin_iwad(), &["E1M1", "E1M2"], |wad| {
        wad.add("WISPLAT", block(4, 4, 7)).add("WIURH0", block(4, 4, 9));
    });
    let mut test_game = TestGame::new(&content, "E1M1", 1, Mode::Coop);
    test_game.walk_out();
    assert!(!shows_picture(&mut test_game, "WIPCNT", 270, 50));
    test_game.tap();
    assert!(shows_picture(&mut test_game, "WIPCNT", 270, 50));
    test_game.tap();
    assert!(shows_picture(&mut test_game, "WISPLAT", 185, 164));
    assert!(shows_picture(&mut test_game, "WIURH0", 148, 143));
}

#[test]
fn every_tally_paints_the_whole_of_any_canvas_and_has_a_row_for_the_last_seat() {
    for mode in [Mode::Coop, Mode::Deathmatch] {
        let shots = [1, 3, 4, 7, 8].map(|players| {
            let mut test_game = test_game("MAP01", players, mode, |_| {});
            test_game.run(1, TicCommand::default());
            test_game.walk_out();
            test_game.tap();
            for (width, height) in [(1, 1), (700, 200), (90, 400)] {
                let [clean, dirty] = [0, 77].map(|colour| {
                    let mut canvas = Canvas::new(width, height, Pixels::Square).unwrap();
                    canvas.clear(colour);
                    test_game.draw(&mut canvas, Duration::ZERO);
                    canvas.indexed()
                });
                assert!(clean == dirty);
            }
            test_game.shot()
        });
        assert!(shots.windows(2).all(|pair| pair[0] != pair[1]));
    }
}

#[test]
fn a_story_is_the_patchs_and_appears_letter_by_letter() {
    let old = format!("{:120}", "deeply");
    for patch in ["[STRINGS]\nC1TEXT = One\\nTwo\n".into(), format!("Text 120 7\n{old}One\nTwo\n")]
    {
        let mut test_game = test_game("MAP06", 1, Mode::Coop, |wad| _ = wad.add("DEHACKED", patch));
        test_game.reach_story();
        test_game.wait(20);
        assert!(
            shows_text(&mut test_game, "One", 10, 10) && !shows_text(&mut test_game, "Two", 10, 21)
        );
        test_game.wait(12);
        assert!(shows_text(&mut test_game, "Two", 10, 21));
    }
}

#[test]
fn the_third_episode_ends_with_its_own_song_and_six_shots() {
    let mut test_game = test_game("E3M8", 1, Mode::Coop, |wad| {
        wad.add("PFUB1", block(320, 200, 7)).add("PFUB2", block(320, 200, 9));
    });
    test_game.walk_out();
    assert_eq!(test_game.screen.special_song(&test_game.game), None);
    test_game.wait(2200);
    assert_eq!(test_game.screen.special_song(&test_game.game), Some(Name::new("D_BUNNY")));
    assert_eq!(test_game.sounds, [Sound::Pistol; 6]);
    assert!(shows_picture(&mut test_game, "PFUB2", 0, 0));
}

#[test]
fn the_parade_skips_the_unpictured_and_a_press_kills() {
    let mut test_game = test_game("MAP30", 1, Mode::Coop, |_| {});
    test_game.reach_story();
    test_game.wait(60);
    test_game.tap();
    test_game.wait(60);
    test_game.tap();
    assert_eq!(test_game.sounds, [Sound::Dshtgn, Sound::Pldeth]);
    let width = Font::load(test_game.game.content().wads()).width("You");
    assert!(shows_text(&mut test_game, "You", (320 - width) / 2, 180));
}

#[test]
fn the_level_melts_into_the_tally_and_a_resize_ends_the_melt() {
    let mut test_game = test_game("MAP01", 1, Mode::Coop, |_| {});
    let level = test_game.shot();
    test_game.walk_out();
    let mut canvas = level.clone();
    let frames = [0, 500, 1300].map(|milliseconds| {
        test_game.draw(&mut canvas, Duration::from_millis(milliseconds));
        canvas.indexed()
    });
    let tally = test_game.shot().indexed();
    assert!(frames[0] == level.indexed() && frames[2] == tally);
    assert!(frames[1] != frames[0] && frames[1] != tally);

    test_game.tap();
    test_game.tap();
    test_game.wait(20);
    test_game.draw(&mut canvas, Duration::from_secs(2));
    assert!(test_game.screen.is_melting());
    test_game.draw(&mut Canvas::new(64, 48, Pixels::Square).unwrap(), Duration::from_secs(2));
    assert!(!test_game.screen.is_melting());
}

#[test]
fn the_title_takes_turns_with_the_demos_that_exist() {
    let content = content(builtin_iwad(), &[], |wad| _ = wad.add("DEMO2", [0]));
    let mut title = TitleScreen::new(&content).unwrap();
    let page = Attraction::Page { lasts: Duration::from_secs(11), with_song: true };
    assert_eq!([title.advance(), title.restart()], [page, page]);
    assert_eq!(title.advance(), Attraction::Demo(Name::new("DEMO2")));
}

#[test]
fn chat_fades_after_ten_seconds_but_shows_again_while_typing() {
    let mut chat = Chat::new(&content(builtin_iwad(), &[], |_| {})).unwrap();
    chat.hear(Some(Seat::FIRST), "Ann", &"hello\n".repeat(999), Duration::ZERO);
    let rows_drawn = |chat: &mut Chat, seconds| {
        let mut canvas = Canvas::classic();
        chat.draw(&mut canvas, Duration::from_secs(seconds));
        count(&canvas, 0) < 320 * 158 - 500
    };
    assert!(rows_drawn(&mut chat, 9) && !rows_drawn(&mut chat, 10));
    chat.open();
    assert!(rows_drawn(&mut chat, 10));
}

#[test]
fn the_scoreboard_shows_the_last_seats_ping() {
    let test_game = test_game("MAP01", 8, Mode::Deathmatch, |_| {});
    let panels = MatchPanels::new(test_game.game.content()).unwrap();
    let [quick, slow] = [Duration::ZERO, Duration::MAX].map(|ping| {
        let mut canvas = Canvas::classic();
        let link = Link::new(Seat::new(7).unwrap(), Some(ping), None);
        panels.draw_scoreboard(&mut canvas, test_game.game.state(), None, &[], &[link]);
        canvas
    });
    assert!(quick != slow);
}
