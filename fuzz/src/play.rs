//! Doing with a game all that the program does.

use std::sync::Arc;
use std::time::Duration;

use ticlock_audio::{Listener, Mixer, song_of};
use ticlock_bot::Bot;
use ticlock_render::{Canvas, Pixels, View};
use ticlock_sim::{
    Buttons, Content, Game, Mode, Options, Requirement, Seat, TicCommand, TicCommands,
};
use ticlock_ui::{GameScreen, Overlay};

use crate::test_level;

const TICS: u32 = 40;
const TICS_PER_FRAME: u32 = 20;
pub const SAMPLE_RATE: u32 = 8000;

/// Starts the test level's map and plays it.
pub fn start(content: Arc<Content>) -> Option<()> {
    // Whatever the input changed, its size has a say in the mode.
    let size: u64 = content.wads().files().iter().map(|wad| wad.size()).sum();
    let mode = if size % 4 == 1 { Mode::AltDeath } else { Mode::Coop };
    let mut settings = test_level::settings(mode);
    if let Some(needs) = Requirement::of(content.wads(), content.patches()) {
        (settings.version, settings.options) =
            (needs.version, Options::load(content.wads(), needs.version));
    }
    play(Game::new(content, settings).ok()?)
}

/// Plays, draws and listens for a second. An error is a fine way for the game to end.
pub fn play(mut game: Game) -> Option<()> {
    let seat = game.state().settings.console;
    let mut screen = GameScreen::new(game.content()).ok()?;
    let mut mixer = Mixer::new(game.content().clone(), SAMPLE_RATE);
    let mut canvases = [Canvas::classic(), Canvas::new(96, 54, Pixels::Square).ok()?];
    let mut players = Players::new();
    mixer.play_music(song_of(&game));
    for tic in 0..TICS {
        if game.tick(&players.commands(&game)).is_err() {
            return Some(());
        }
        screen.tick(&game, seat, game.events());
        mixer.hear(game.state(), Listener::of(game.state(), seat), game.events());
        mixer.render(&mut [[0; 2]; 8]);
        if tic % TICS_PER_FRAME == 1 {
            draw(&mut screen, &mut canvases[(tic / TICS_PER_FRAME) as usize % 2], &game, seat);
        }
    }
    screen.toggle_automap();
    screen.reveal_map();
    draw(&mut screen, &mut canvases[1], &game, seat);
    Some(())
}

fn draw(screen: &mut GameScreen, canvas: &mut Canvas, game: &Game, seat: Seat) {
    let overlay = Overlay::default().with_frag_table(true);
    screen.draw(canvas, game, View::of(seat).between(0.5), overlay, Duration::ZERO);
}

/// A bot in the second seat. Everybody else runs about, shooting and using.
pub struct Players {
    bot: Bot,
    random: fastrand::Rng,
}

impl Players {
    const BOT: usize = 1;

    pub fn new() -> Self {
        let seat = Seat::new(Self::BOT).expect("there is a second seat");
        Self { bot: Bot::new(seat, 1), random: fastrand::Rng::with_seed(1) }
    }

    pub fn commands(&mut self, game: &Game) -> TicCommands {
        let mut commands = game.state().players.each_ref().map(|player| {
            player.present.then(|| TicCommand {
                forward: 50,
                side: self.random.i8(-40..=40),
                turn: self.random.i16(-4..=4) * 256,
                buttons: Buttons(self.random.u8(..4)),
                cheat: None,
            })
        });
        if let Some(command) = &mut commands[Self::BOT] {
            *command = self.bot.command(game);
        }
        commands
    }
}
