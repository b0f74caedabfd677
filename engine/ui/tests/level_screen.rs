//! The whole in-level screen, with the built-in IWAD.

use std::sync::{Arc, LazyLock};

use ticlock_render::{Canvas, Pixels, View};
use ticlock_sim::*;
use ticlock_ui::{LevelScreen, Overlay};
use ticlock_wad_tools::graphics::Picture;
use ticlock_wad_tools::{MapName, Name, WadStack, builtin};

static CONTENT: LazyLock<Arc<Content>> =
    LazyLock::new(|| Content::new(WadStack::new(builtin::iwad(), []), Patches::default()).unwrap());

fn start(players: usize, mode: Mode) -> (Game, LevelScreen) {
    let mut settings =
        Settings::new(GameVersion::Doom19, MapName::Numbered(1)).with_players(players);
    settings.mode = mode;
    (Game::new(CONTENT.clone(), settings).unwrap(), LevelScreen::new(&CONTENT).unwrap())
}

fn shot(screen: &mut LevelScreen, game: &Game, overlay: Overlay) -> Canvas {
    let mut canvas = Canvas::classic();
    screen.draw(&mut canvas, game, View::of(Seat::FIRST), overlay);
    canvas
}

/// Whether drawing `draw` over `canvas` changes nothing, because it is there already.
fn shows(canvas: &Canvas, draw: impl FnOnce(&mut Canvas)) -> bool {
    let mut overdrawn = canvas.clone();
    draw(&mut overdrawn);
    overdrawn == *canvas
}

fn shows_picture(canvas: &Canvas, name: &str, x: i32, y: i32) -> bool {
    let picture = Picture::load(CONTENT.wads(), Name::new(name)).unwrap();
    shows(canvas, |canvas| canvas.draw(&picture, x, y))
}

#[test]
fn the_bar_shows_ammunition_health_and_frags_where_doom_does() {
    let (game, mut screen) = start(2, Mode::Deathmatch);
    let canvas = shot(&mut screen, &game, Overlay::default());
    let width = Picture::load(CONTENT.wads(), Name::new("STTNUM0")).unwrap().width() as i32;
    assert!(shows_picture(&canvas, "STTNUM5", 44 - 2 * width, 171));
    assert!(shows_picture(&canvas, "STTNUM1", 90 - 3 * width, 171));
    assert!(shows_picture(&canvas, "STTNUM0", 138 - width, 171));
    assert!(!shows_picture(&canvas, "STTNUM1", 138 - width, 171));
}

#[test]
fn a_cheat_changes_the_face_and_its_message_appears_unless_messages_are_off() {
    let (mut game, mut screen) = start(1, Mode::Coop);
    let mut commands = TicCommands::default();
    commands[0] = Some(TicCommand { cheat: Some(Cheat::God), ..TicCommand::default() });
    game.tick(&commands).unwrap();
    screen.tick(&game, Seat::FIRST, game.events());

    for messages in [true, false] {
        let canvas = shot(&mut screen, &game, Overlay::default().with_messages(messages));
        assert!(shows_picture(&canvas, "STFGOD0", 143, 168));
        assert_eq!(shows(&canvas, |it| screen.font().draw(it, 2, 2, "God mode on.")), messages);
    }
}

#[test]
fn the_frag_table_names_players_or_else_their_colours() {
    let (game, mut screen) = start(8, Mode::Deathmatch);
    let names = ["Ann".into()];
    let overlay = Overlay::default().with_frag_table(true).with_names(&names);
    let canvas = shot(&mut screen, &game, overlay);
    for (y, name) in [(63, "Ann"), (74, "Indigo"), (140, "Pink")] {
        assert!(shows(&canvas, |it| screen.font().draw(it, 68, y, name)), "{name}");
    }
}

#[test]
fn every_pixel_is_painted_on_a_canvas_of_any_shape() {
    let (game, mut screen) = start(8, Mode::Deathmatch);
    screen.say("word ".repeat(500));
    for (width, height) in [(1, 1), (3, 500), (500, 3), (854, 480), (480, 854)] {
        let [on_one, on_other] = [1, 2].map(|colour| {
            let mut canvas = Canvas::new(width, height, Pixels::Square).unwrap();
            canvas.clear(colour);
            let overlay = Overlay::default().with_frag_table(true);
            screen.draw(&mut canvas, &game, View::of(Seat::new(7).unwrap()), overlay);
            canvas.indexed()
        });
        assert!(on_one == on_other, "at {width}x{height}");
    }
}

#[test]
fn a_bar_that_is_put_back_from_an_earlier_frame_is_the_one_that_would_be_drawn() {
    let (mut game, mut screen) = start(1, Mode::Coop);
    let mut commands = TicCommands::default();
    commands[0] = Some(TicCommand { buttons: Buttons::FIRE, ..TicCommand::default() });
    let sizes = [(320, 200), (320, 200), (640, 200), (640, 200), (320, 240)].into_iter().cycle();
    for (width, height) in sizes.take(60) {
        game.tick(&commands).unwrap();
        let [kept, fresh] = [&mut screen, &mut LevelScreen::new(&CONTENT).unwrap()].map(|screen| {
            let mut canvas = Canvas::new(width, height, Pixels::Square).unwrap();
            screen.draw(&mut canvas, &game, View::of(Seat::FIRST), Overlay::default());
            canvas
        });
        assert!(kept == fresh, "at tic {}", game.state().tic);
    }
    assert!(game.state().players[Seat::FIRST].ammo[0] < 50);
}
