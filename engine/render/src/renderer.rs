use std::sync::Arc;

use rayon::prelude::*;
use ticlock_sim::{Content, Game, Settings};
use ticlock_wad_tools::graphics::TextureId;
use ticlock_wad_tools::{MapName, WadError};

use crate::art::Art;
use crate::lens::{Classic, Lens, Precise, Viewport};
use crate::motion::Motion;
use crate::paint::Surface;
use crate::scene::Scene;
use crate::sprites::Sprites;
use crate::strip::{Pass, Strip};
use crate::{Canvas, View, WORTH_THREADS, colours};

/// A row of a strip this wide stays in the fastest cache while floors are painted across it.
const WIDEST_STRIP: usize = 320;

/// Draws levels. It keeps decoded pictures and working memory, so that a frame allocates nothing
/// unless it is busier than any before.
pub struct Renderer {
    art: Art,
    motion: Motion,
    /// The sky, and what decided it.
    sky: Option<((MapName, Settings), Option<TextureId>)>,
    rig: Option<(Viewport, Rig)>,
}

enum Rig {
    Classic(Pipeline<Classic>),
    Precise(Pipeline<Precise>),
}

impl Renderer {
    /// A renderer for games played with `content`. Pictures are read when first seen.
    pub fn new(content: &Arc<Content>) -> Result<Self, WadError> {
        Ok(Self { art: Art::new(content)?, motion: Motion::default(), sky: None, rig: None })
    }

    /// Dresses each seat's player in the colour of another seat.
    pub fn set_colours(&mut self, worn: ticlock_sim::BySeat<ticlock_sim::Seat>) {
        self.art.seat_colours.wear(worn);
    }

    /// Draws the game's level and sets the canvas's palette. An empty seat sees only black.
    ///
    /// # Panics
    /// If the game has other content than the renderer was made for.
    pub fn draw(&mut self, canvas: &mut Canvas, game: &Game, view: View) {
        assert!(std::ptr::eq::<Content>(&*self.art.content, &**game.content()), "other content");
        let flash = view.seat().map_or(0, |seat| colours::flash(&game.state().players[seat]));
        canvas.set_palette(&self.art.palettes[flash]);

        let viewport = Viewport::new(canvas, view.above_status_bar);
        let sky = self.sky_of(game).map(|id| self.art.sky(id, viewport.is_classic()));
        let blend = self.motion.blend(game.state(), view.progress);
        let scene = Scene::new(game, &self.art, view, blend, sky);
        // Elsewhere gaps in a map keep the last frame, as in Doom. A free camera can leave the map.
        if scene.as_ref().is_none_or(|scene| scene.viewer.is_none()) {
            canvas.clear(0);
        }
        let Some(scene) = scene else { return };

        self.rig.take_if(|(fitted, _)| *fitted != viewport);
        let (_, rig) = self.rig.get_or_insert_with(|| match viewport.is_classic() {
            true => (viewport, Rig::Classic(Pipeline::new(viewport))),
            false => (viewport, Rig::Precise(Pipeline::new(viewport))),
        });
        match rig {
            Rig::Classic(pipeline) => pipeline.draw(canvas, &scene),
            Rig::Precise(pipeline) => pipeline.draw(canvas, &scene),
        }
    }

    fn sky_of(&mut self, game: &Game) -> Option<TextureId> {
        let level = (game.state().level.map, game.state().settings);
        self.sky.take_if(|(known, _)| *known != level);
        self.sky.get_or_insert_with(|| (level, game.content().textures().find(game.sky()))).1
    }
}

/// A lens and the working memory for one size of viewport.
struct Pipeline<L: Lens> {
    viewport: Viewport,
    lens: L,
    strips: Vec<Strip<L>>,
    sprites: Sprites,
    /// Whether any strip reached each sector.
    reached: Vec<bool>,
}

impl<L: Lens> Pipeline<L> {
    fn new(viewport: Viewport) -> Self {
        let width = viewport.width as usize;
        let strip_width = width.div_ceil(width.div_ceil(WIDEST_STRIP));
        let strip =
            |left| Strip::new(left..viewport.width.min(left + strip_width as i32), viewport);
        Self {
            viewport,
            lens: L::new(viewport),
            strips: (0..viewport.width).step_by(strip_width).map(strip).collect(),
            sprites: Sprites::default(),
            reached: Vec::new(),
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene) {
        self.lens.aim(scene.eye);
        self.each_strip(canvas, scene, |pass, _| pass.paint_opaque());

        // A sprite can reach into a strip that never saw its sector, so the strips pool theirs.
        self.reached.clear();
        self.reached.resize(scene.geometry.map.sectors.len(), false);
        for sector in self.strips.iter().flat_map(Strip::sectors_reached) {
            self.reached[sector.index()] = true;
        }
        self.sprites.gather(scene, &self.lens, &self.reached);
        self.each_strip(canvas, scene, |pass, sprites| pass.paint_see_through(sprites));
    }

    fn each_strip(
        &mut self,
        canvas: &mut Canvas,
        scene: &Scene,
        paint: impl Fn(&mut Pass<L>, &Sprites) + Sync,
    ) {
        let (pixels, stride) = canvas.columns_mut();
        let (lens, sprites) = (&self.lens, &self.sprites);
        let strip_size = stride * self.strips[0].columns().len();
        let run = |(strip, pixels): (&mut Strip<L>, &mut [u8])| {
            let surface = Surface { pixels, stride, left: strip.columns().start };
            paint(&mut Pass { scene, lens, strip, surface }, sprites);
        };
        if ((self.viewport.width * self.viewport.height) as usize) < WORTH_THREADS {
            self.strips.iter_mut().zip(pixels.chunks_mut(strip_size)).for_each(run);
        } else {
            self.strips.par_iter_mut().zip(pixels.par_chunks_mut(strip_size)).for_each(run);
        }
    }
}
