//! A stretch of a recording, to be shown tic by tic.

use std::ops::Range;

use anyhow::{Result, ensure};
use ticlock_demos::{Divergence, Playback};
use ticlock_files::LoadedDemo;
use ticlock_render::{Canvas, Pixels};
use ticlock_sim::{Game, TICS_PER_SECOND};
use ticlock_ui::Projector;

use super::open;
use crate::cli::ViewArgs;
use crate::interrupt;
use crate::output::Verdict;

/// Long enough for the messages and the status bar's face to be as they would have been.
const WARM_UP_TICS: u32 = 5 * TICS_PER_SECOND;

pub struct Clip {
    /// Played up to a little before the first tic.
    pub demo: LoadedDemo,
    pub tics: Range<u32>,
    view: ViewArgs,
    divergence: Option<Divergence>,
}

impl Clip {
    pub fn new(mut demo: LoadedDemo, tics: Range<u32>, view: ViewArgs) -> Result<Self> {
        if let Some(seat) = view.player {
            let commands = demo.playback.recording().script.get(tics.start);
            let is_there = commands.is_some_and(|commands| commands[seat].is_some());
            ensure!(is_there, "player {seat} is not in the game at tic {}", tics.start);
        }
        for _ in WARM_UP_TICS..tics.start {
            demo.playback.step()?;
        }
        Ok(Self { demo, tics, view, divergence: None })
    }

    /// Calls `each` after every tic of the stretch. It can be done again.
    pub fn play(
        &mut self,
        mut each: impl FnMut(&Game, &mut Projector) -> Result<()>,
    ) -> Result<()> {
        let mut playback = Playback::clone(&self.demo.playback);
        let mut projector = Projector::new(playback.game(), playback.recording())?;
        projector.set_view(self.view.player, self.view.camera.into());
        while playback.game().state().tic < self.tics.end && playback.step()? {
            let (game, tic) = (playback.game(), playback.game().state().tic - 1);
            // Ending by an error, and not by the signal, closes files and removes temporary ones.
            ensure!(!interrupt::requested(), "interrupted at tic {tic}");
            projector.tick(game);
            if tic >= self.tics.start {
                each(game, &mut projector)?;
            }
        }
        self.divergence = playback.divergence();
        Ok(())
    }

    pub fn verdict(&self) -> Verdict {
        open::verdict_given(&self.demo, self.divergence)
    }
}

/// Doom's own size and its double have its tall pixels. Any other has square ones.
pub fn canvas((width, height): (u16, u16)) -> Result<Canvas> {
    let (width, height) = (usize::from(width), usize::from(height));
    Ok(match (width, height) {
        (320, 200) => Canvas::classic(),
        (640, 400) => Canvas::new(width, height, Pixels::Tall)?,
        _ => Canvas::new(width, height, Pixels::Square)?,
    })
}
