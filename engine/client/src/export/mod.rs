//! Pictures and sound with no window: of a stretch of a recording, or of a map.

mod animation;
mod map;
mod sound;

use std::ops::Range;
use std::sync::Arc;

use anyhow::{Result, ensure};
use ticlock_demos::Divergence;
use ticlock_demos::ghost::Ghost;
use ticlock_demos::route::RouteMap;
use ticlock_demos::timer::Splits;
use ticlock_files::LoadedDemo;
use ticlock_render::{Canvas, Pixels};
use ticlock_sim::{Game, Seat, TICS_PER_SECOND};
use ticlock_ui::run_panels::Panels;
use ticlock_ui::{Lookout, Overlay, Projector};

pub use map::map_svg;

/// Long enough for the messages and the status bar's face to be as they would have been.
const WARM_UP_TICS: u32 = 5 * TICS_PER_SECOND;

/// How a recording is shown.
#[derive(Clone, Default)]
pub struct Framing {
    /// Whom to watch, if not the recorder.
    pub player: Option<Seat>,
    /// Where from.
    pub lookout: Lookout,
    /// What to draw over the picture.
    pub panels: Panels,
    /// Other runs to show with it.
    pub ghosts: Arc<[Ghost]>,
}

/// How many pictures are made.
#[derive(Clone, Copy, Debug)]
pub enum FrameRate {
    /// One for the first tic, and one for each so many after it.
    EveryTics(u16),
    /// So many a second, with movement smoothed between tics.
    PerSecond(u16),
}

/// Told what is being done and how many of the clip's tics are. An error ends the work.
pub type Progress = Box<dyn FnMut(&'static str, u32) -> Result<()>>;

/// A stretch of a recording, to be shown tic by tic.
pub struct Clip {
    /// Played up to a little before the first tic.
    pub demo: LoadedDemo,
    /// The stretch.
    pub tics: Range<u32>,
    /// Where it went out of sync, once it has been played.
    pub divergence: Option<Divergence>,
    framing: Framing,
    /// As far as `demo` has been played.
    splits: Splits,
    progress: Progress,
}

impl Clip {
    /// Plays `demo`, which has not yet run, up to near the stretch.
    pub fn new(
        mut demo: LoadedDemo,
        tics: Range<u32>,
        framing: Framing,
        progress: Progress,
    ) -> Result<Self> {
        if let Some(seat) = framing.player {
            let commands = demo.playback.recording().script.get(tics.start);
            let is_there = commands.is_some_and(|commands| commands[seat].is_some());
            ensure!(is_there, "player {seat} is not in the game at tic {}", tics.start);
        }
        let mut splits = Splits::default();
        for _ in WARM_UP_TICS..tics.start {
            demo.playback.step()?;
            splits.watch(demo.playback.game());
        }
        Ok(Self { demo, tics, divergence: None, framing, splits, progress })
    }

    /// Calls `each` after every tic of the stretch. It can be done again.
    fn play(
        &mut self,
        doing: &'static str,
        mut each: impl FnMut(&Game, &mut Projector, &Splits) -> Result<()>,
    ) -> Result<()> {
        let (mut playback, mut splits) = (self.demo.playback.clone(), self.splits.clone());
        let mut projector = Projector::new(playback.game(), playback.recording())?;
        projector.set_view(self.framing.player, self.framing.lookout);
        projector.set_ghosts(self.framing.ghosts.clone());
        while playback.game().state().tic < self.tics.end && playback.step()? {
            let (game, tic) = (playback.game(), playback.game().state().tic - 1);
            projector.tick(game);
            splits.watch(game);
            if let Some(done) = tic.checked_sub(self.tics.start) {
                (self.progress)(doing, done)?;
                each(game, &mut projector, &splits)?;
            }
        }
        self.divergence = playback.divergence();
        Ok(())
    }

    /// Draws it on `canvas`, and gives each picture to `keep` with its tic.
    pub fn film(
        &mut self,
        mut canvas: Canvas,
        rate: FrameRate,
        overlay: Overlay,
        mut keep: impl FnMut(&Canvas, u32) -> Result<()>,
    ) -> Result<()> {
        let (first, panels) = (self.tics.start, self.framing.panels);
        self.play("Drawing", |game, projector, splits| {
            let tic = game.state().tic - 1;
            for progress in rate.frames_in(tic - first) {
                projector.draw(&mut canvas, game, progress, overlay);
                projector.draw_panels(&mut canvas, game, panels, splits);
                keep(&canvas, tic)?;
            }
            Ok(())
        })
    }

    /// A map of each of its levels with the players' paths, and the ghosts', as SVG.
    pub fn route_map(&mut self) -> Result<String> {
        let mut map = RouteMap::default();
        self.play("Playing", |game, _, _| {
            map.watch(game);
            Ok(())
        })?;
        ensure!(
            !map.is_empty(),
            "the stretch is all between levels; choose another with --start and --until"
        );
        let (recording, ghosts) = (self.demo.playback.recording(), &self.framing.ghosts);
        let mut names = recording.names.clone();
        if !ghosts.is_empty() {
            // Runs are told apart by their files, since one player may have made them all.
            names[recording.viewpoint] = Some(crate::ghosts::name_of(&self.demo.name));
        }
        Ok(map.to_svg_with(&names, ghosts))
    }
}

impl FrameRate {
    /// For each picture in the clip's `tic`th tic, how far that tic's movement has got.
    fn frames_in(self, tic: u32) -> Vec<f32> {
        match self {
            Self::EveryTics(tics) => Vec::from_iter(tic.is_multiple_of(tics.into()).then_some(1.0)),
            Self::PerSecond(frames) => {
                // In units of which a tic has `frames`, and a frame has 35.
                let (frames, step) = (u64::from(frames), u64::from(TICS_PER_SECOND));
                let start = u64::from(tic) * frames;
                let times = (start.next_multiple_of(step)..start + frames).step_by(step as usize);
                times.map(|time| (time - start) as f32 / frames as f32).collect()
            }
        }
    }
}

/// How the pixels of a picture of this size are shaped. Doom's own size and its double are tall.
pub fn pixels_of(size: (u16, u16)) -> Pixels {
    if matches!(size, (320, 200) | (640, 400)) { Pixels::Tall } else { Pixels::Square }
}

/// A canvas for a picture of this size.
pub fn canvas(size @ (width, height): (u16, u16)) -> Result<Canvas> {
    Ok(Canvas::new(width.into(), height.into(), pixels_of(size))?)
}
