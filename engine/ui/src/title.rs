//! The pages and demos that take turns while nobody plays.

use std::sync::Arc;
use std::time::Duration;

use ticlock_render::Canvas;
use ticlock_sim::{Content, TICS_PER_SECOND};
use ticlock_wad_tools::{Name, WadError};

use crate::kit::{Ink, Kit};
use crate::melt::Melt;

const TITLE: &str = "TITLEPIC";

/// What the title screen shows next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attraction {
    /// A page, which [`TitleScreen::draw`] draws.
    Page {
        /// How long to leave it up.
        lasts: Duration,
        /// Whether the title's song starts with it.
        with_song: bool,
    },
    /// The demo in this lump.
    Demo(Name),
}

#[derive(Clone, Copy)]
enum Turn {
    Page(&'static str, u32),
    Demo(Name),
}

/// Doom's round of title, demos and credits (`D_DoAdvanceDemo`), less what the WADs lack.
pub struct TitleScreen {
    kit: Kit,
    turns: Vec<Turn>,
    taken: usize,
    page: &'static str,
    melt: Melt<usize>,
}

impl TitleScreen {
    /// Call [`TitleScreen::advance`] for its first attraction, which is the title.
    pub fn new(content: &Arc<Content>) -> Result<Self, WadError> {
        let (kit, wads) = (Kit::new(content)?, content.wads());
        let demo =
            |number| Turn::Demo(Name::new(content.patches().replace(&format!("demo{number}"))));
        let (title, third_page) = match wads.iwad_kind().has_episodes() {
            true => (Turn::Page(TITLE, 170), Turn::Page("CREDIT", 200)),
            false => (Turn::Page(TITLE, 385), Turn::Page(TITLE, 385)),
        };
        let mut turns =
            vec![title, demo(1), Turn::Page("CREDIT", 200), demo(2), third_page, demo(3), demo(4)];
        turns.retain(|turn| match *turn {
            Turn::Page(lump, _) => lump == TITLE || kit.picture(lump).is_some(),
            Turn::Demo(lump) => wads.contains(lump),
        });
        Ok(Self { kit, turns, taken: 0, page: TITLE, melt: Melt::new() })
    }

    /// Moves on, when a page's time is up or a demo has ended or failed.
    pub fn advance(&mut self) -> Attraction {
        self.taken += 1;
        match self.turns[(self.taken - 1) % self.turns.len()] {
            Turn::Demo(lump) => Attraction::Demo(lump),
            Turn::Page(lump, tics) => {
                self.page = lump;
                let lasts = Duration::from_secs(tics.into()) / TICS_PER_SECOND;
                Attraction::Page { lasts, with_song: lump == TITLE }
            }
        }
    }

    /// Goes back to the title, as after a game.
    pub fn restart(&mut self) -> Attraction {
        self.taken = self.taken.next_multiple_of(self.turns.len());
        self.advance()
    }

    /// Draws the page, melting from what the canvas held. `now` counts from any fixed moment.
    pub fn draw(&mut self, canvas: &mut Canvas, now: Duration) {
        if self.turns.iter().all(|turn| matches!(turn, Turn::Page(TITLE, _))) {
            self.melt.skip_to(self.taken);
        }
        self.melt.watch(canvas, self.taken, now);
        if !self.kit.backdrop(canvas, self.page) {
            self.kit.word_centred(canvas, ("M_DOOM", "ticlock"), 70);
            self.kit.font(Ink::Grey).draw_centred(canvas, 150, "Press Escape for the menu");
        }
        self.melt.draw(canvas, now);
    }
}
