//! The pages and demos that take turns while nobody plays.

use std::sync::Arc;
use std::time::Duration;

use ticlock_render::Canvas;
use ticlock_sim::{Content, TICS_PER_SECOND};
use ticlock_wad_tools::{Name, WadError};

use crate::melt::Melt;
use crate::painter::{Ink, Painter};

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
enum TitleStep {
    Page(&'static str, u32),
    Demo(Name),
}

/// Doom's round of title, demos and credits (`D_DoAdvanceDemo`), less what the WADs lack.
#[doc(alias("D_DoAdvanceDemo", "D_PageDrawer"))]
pub struct TitleScreen {
    painter: Painter,
    turns: Vec<TitleStep>,
    taken: usize,
    page: &'static str,
    melt: Melt<usize>,
}

impl TitleScreen {
    /// Call [`TitleScreen::advance`] for its first attraction, which is the title.
    pub fn new(content: &Arc<Content>) -> Result<Self, WadError> {
        let (painter, wads) = (Painter::new(content)?, content.wads());
        let demo = |number| {
            TitleStep::Demo(Name::new(content.patches().replace(&format!("demo{number}"))))
        };
        let (title, third_page) = match wads.iwad_kind().has_episodes() {
            true => (TitleStep::Page(TITLE, 170), TitleStep::Page("CREDIT", 200)),
            false => (TitleStep::Page(TITLE, 385), TitleStep::Page(TITLE, 385)),
        };
        let mut turns = vec![
            title,
            demo(1),
            TitleStep::Page("CREDIT", 200),
            demo(2),
            third_page,
            demo(3),
            demo(4),
        ];
        turns.retain(|turn| match *turn {
            TitleStep::Page(lump, _) => lump == TITLE || painter.picture(lump).is_some(),
            TitleStep::Demo(lump) => wads.contains(lump),
        });
        Ok(Self { painter, turns, taken: 0, page: TITLE, melt: Melt::new() })
    }

    /// Moves on, when a page's time is up or a demo has ended or failed.
    pub fn advance(&mut self) -> Attraction {
        self.taken += 1;
        match self.turns[(self.taken - 1) % self.turns.len()] {
            TitleStep::Demo(lump) => Attraction::Demo(lump),
            TitleStep::Page(lump, tics) => {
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
        if self.turns.iter().all(|turn| matches!(turn, TitleStep::Page(TITLE, _))) {
            self.melt.skip_to(self.taken);
        }
        self.melt.watch(canvas, self.taken, now);
        if !self.painter.backdrop(canvas, self.page) {
            self.painter.word_centred(canvas, ("M_DOOM", "ticlock"), 70);
            self.painter.font(Ink::Grey).draw_centred(canvas, 150, "Press Escape for the menu");
        }
        self.melt.draw(canvas, now);
    }
}
