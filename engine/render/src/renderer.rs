use std::sync::Arc;

use rayon::prelude::*;
use ticlock_sim::{Content, Game, Settings};
use ticlock_wad_tools::{MapName, WadError};

use crate::art::Art;
use crate::column_range::{ColumnRange, Pass};
use crate::motion::Motion;
use crate::paint::Surface;
use crate::projection::{Classic, Precise, Projection, Viewport};
use crate::scene::{LevelArt, Scene};
use crate::sprites::Sprites;
use crate::{Canvas, GhostSprite, View, WORTH_THREADS, colours};

/// A row of a range this wide stays in the fastest cache while floors are painted across it.
const WIDEST_COLUMN_RANGE: usize = 320;

/// Draws levels. It keeps decoded pictures and working memory, so that a frame allocates nothing
/// unless it is busier than any before.
#[doc(alias("visplane_t", "drawseg_t", "vissprite_t"))]
pub struct Renderer {
    art: Art,
    motion: Motion,
    /// That of the last level drawn, and what decided it.
    level_art: Option<((MapName, Settings), LevelArt)>,
    any_pipeline: Option<(Viewport, AnyPipeline)>,
}

enum AnyPipeline {
    Classic(Pipeline<Classic>),
    Precise(Pipeline<Precise>),
}

impl Renderer {
    /// A renderer for games played with `content`. Pictures are read when first seen.
    pub fn new(content: &Arc<Content>) -> Result<Self, WadError> {
        Ok(Self {
            art: Art::new(content)?,
            motion: Motion::default(),
            level_art: None,
            any_pipeline: None,
        })
    }

    /// Dresses each seat's player in the colour of another seat.
    pub fn set_colours(&mut self, worn: ticlock_sim::BySeat<ticlock_sim::Seat>) {
        self.art.seat_colours.wear(worn);
    }

    /// Draws the game's level and sets the canvas's palette. An empty seat sees only black.
    ///
    /// # Panics
    /// If the game has other content than the renderer was made for.
    #[doc(alias("R_RenderPlayerView", "R_RenderBSPNode", "R_StoreWallRange"))]
    #[doc(alias("R_DrawPlanes", "R_DrawMasked", "R_ProjectSprite", "R_DrawColumn"))]
    #[doc(alias = "R_DrawSpan")]
    pub fn draw(&mut self, canvas: &mut Canvas, game: &Game, view: View) {
        self.draw_with_ghosts(canvas, game, view, &[]);
    }

    /// The same, with figures that are no part of the game.
    #[doc(hidden)]
    pub fn draw_with_ghosts(
        &mut self,
        canvas: &mut Canvas,
        game: &Game,
        view: View,
        ghosts: &[GhostSprite],
    ) {
        assert!(std::ptr::eq::<Content>(&*self.art.content, &**game.content()), "other content");
        let (players, version) = (&game.state().players, game.state().settings.version);
        let flash = view.seat().map_or(0, |seat| colours::flash(&players[seat], version));
        canvas.set_palette(&self.art.palettes[flash]);

        let viewport = Viewport::new(canvas, &view);
        let level = (game.state().level.map, game.state().settings);
        let last = self.level_art.as_ref().map(|((_, settings), _)| settings.version);
        if last != Some(version) {
            self.art.find_sprites(game.tables());
        }
        self.level_art.take_if(|(known, _)| *known != level);
        let (_, level_art) =
            self.level_art.get_or_insert_with(|| (level, LevelArt::of(game, &self.art)));
        let blend = self.motion.blend(game, view.progress);
        if let Some(transfers) = &mut level_art.transfers {
            transfers.scroll(game, blend);
        }
        let scene = Scene::new(game, (&self.art, level_art), (view, viewport), blend, ghosts);
        // Elsewhere gaps in a map keep the last frame, as in Doom. A free camera can leave the map.
        if scene.as_ref().is_none_or(|scene| scene.viewer.is_none()) {
            canvas.clear(0);
        }
        let Some(scene) = scene else { return };

        self.any_pipeline.take_if(|(fitted, _)| *fitted != viewport);
        let (_, any_pipeline) =
            self.any_pipeline.get_or_insert_with(|| match viewport.is_classic() {
                true => (viewport, AnyPipeline::Classic(Pipeline::new(viewport))),
                false => (viewport, AnyPipeline::Precise(Pipeline::new(viewport))),
            });
        match any_pipeline {
            AnyPipeline::Classic(pipeline) => pipeline.draw(canvas, &scene),
            AnyPipeline::Precise(pipeline) => pipeline.draw(canvas, &scene),
        }
    }
}

/// A projection and the working memory for one size of viewport.
struct Pipeline<P: Projection> {
    viewport: Viewport,
    projection: P,
    column_ranges: Vec<ColumnRange<P>>,
    sprites: Sprites,
    /// Whether any column range reached each sector.
    reached: Vec<bool>,
}

impl<P: Projection> Pipeline<P> {
    fn new(viewport: Viewport) -> Self {
        let width = viewport.width as usize;
        let column_range_width = width.div_ceil(width.div_ceil(WIDEST_COLUMN_RANGE));
        let column_range = |left| {
            ColumnRange::new(left..viewport.width.min(left + column_range_width as i32), viewport)
        };
        Self {
            viewport,
            projection: P::new(viewport),
            column_ranges: (0..viewport.width)
                .step_by(column_range_width)
                .map(column_range)
                .collect(),
            sprites: Sprites::default(),
            reached: Vec::new(),
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene) {
        self.projection.aim(scene.eye);
        self.each_column_range(canvas, scene, |pass, _| pass.paint_opaque());

        // A sprite can reach into a range that never saw its sector, so the ranges pool theirs.
        self.reached.clear();
        self.reached.resize(scene.geometry.map.sectors.len(), false);
        for sector in self.column_ranges.iter().flat_map(ColumnRange::sectors_reached) {
            self.reached[sector.index()] = true;
        }
        self.sprites.gather(scene, &self.projection, &self.reached);
        self.each_column_range(canvas, scene, |pass, sprites| pass.paint_masked(sprites));
    }

    fn each_column_range(
        &mut self,
        canvas: &mut Canvas,
        scene: &Scene,
        paint: impl Fn(&mut Pass<P>, &Sprites) + Sync,
    ) {
        let (pixels, stride) = canvas.columns_mut();
        let (projection, sprites) = (&self.projection, &self.sprites);
        let column_range_size = stride * self.column_ranges[0].columns().len();
        let run = |(column_range, pixels): (&mut ColumnRange<P>, &mut [u8])| {
            let surface = Surface { pixels, stride, left: column_range.columns().start };
            paint(&mut Pass { scene, projection, column_range, surface }, sprites);
        };
        if ((self.viewport.width * self.viewport.height) as usize) < WORTH_THREADS {
            self.column_ranges.iter_mut().zip(pixels.chunks_mut(column_range_size)).for_each(run);
        } else {
            self.column_ranges
                .par_iter_mut()
                .zip(pixels.par_chunks_mut(column_range_size))
                .for_each(run);
        }
    }
}
