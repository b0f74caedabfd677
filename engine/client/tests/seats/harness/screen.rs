//! Looking at a machine's screen, and listening to its speaker.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

use ticlock_render::{Canvas, View};
use ticlock_sim::Seat;
use ticlock_ui::{GameScreen, Overlay};

use super::machine::Machine;
use super::text;

/// The columns and rows that depend on whose eyes are shown, and on nothing else.
const COMPARED: [(Range<usize>, Range<usize>); 3] = [
    // The level, between the messages and the chat.
    (0..320, 64..124),
    // The status bar, less the face, which glances about, but with the seat's colour behind it.
    (0..147, 168..200),
    (175..320, 168..200),
];

impl Machine {
    /// The small text on the screen, in capitals, from the top down.
    pub fn text(&self) -> Vec<String> {
        text::read(&self.program.borrow().picture, self.files.content.wads())
    }

    /// The screen's pixels as a window would show them, row after row.
    pub fn colours(&self) -> Vec<u32> {
        let mut pixels = Vec::new();
        self.program.borrow().picture.write_rgb(&mut pixels);
        pixels
    }

    pub fn shows(&self, wanted: &str) -> bool {
        self.text().join(" ").contains(&text::plain(wanted))
    }

    #[track_caller]
    pub fn wait_for_text(&self, wanted: &str) {
        // Reading costs far more than a frame does.
        let glance = |machine: &Self| {
            machine.lan.run_for(Duration::from_millis(200));
            machine.shows(wanted)
        };
        self.wait_until(&format!("{wanted:?} on the screen"), glance);
    }

    /// The seat whose view and status bar are on the screen, pixel for pixel, if just one's are.
    pub fn eyes(&self) -> Option<Seat> {
        let (game, picture) = (self.game()?, &self.program.borrow().picture);
        let (mut screen, mut theirs) =
            (GameScreen::new(game.content()).unwrap(), Canvas::classic());
        screen.set_melts(false);
        let is_shown = |&seat: &Seat| {
            screen.draw(&mut theirs, &game, View::of(seat), Overlay::default(), Duration::ZERO);
            COMPARED.into_iter().all(|(mut columns, rows)| {
                columns.all(|x| rows.clone().all(|y| picture.pixel(x, y) == theirs.pixel(x, y)))
            })
        };
        let seats = game.state().present_players().map(|(seat, _)| seat);
        match Vec::from_iter(seats.filter(is_shown))[..] {
            [only] => Some(only),
            _ => None,
        }
    }

    /// Waits until it shows the eyes of `seat`, and sees that it goes on doing so.
    #[track_caller]
    pub fn wait_for_eyes(&self, seat: Seat) {
        self.wait_until(&format!("player {seat}'s eyes"), |machine| machine.eyes() == Some(seat));
        self.lan.run_for(Duration::from_millis(300));
        if self.eyes() != Some(seat) {
            self.fail(&format!("the view left player {seat}'s eyes for {:?}", self.eyes()));
        }
    }

    /// Plays a tic's worth of its sound, and says whether there was any.
    pub fn is_audible(&self) -> bool {
        let mut samples = Vec::new();
        self.client().speaker().mixer().render_tic(&mut samples);
        samples.iter().any(|&frame| frame != [0; 2])
    }

    /// Saves the screen under Cargo's folder for tests' files, and says where.
    pub fn screenshot(&self, name: &str) -> PathBuf {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"));
        fs::write(&path, ticlock_client::png(&self.program.borrow().picture).unwrap()).unwrap();
        path
    }
}
