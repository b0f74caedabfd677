//! What one frame shows, gathered from the game, the view and the art.

use ticlock_fixed::{Fixed, Vec2};
use ticlock_sim::tables::Tables;
use ticlock_sim::{CompFlags, Game, Geometry, Seat, State, WallPart};
use ticlock_wad_tools::graphics::{Colormap, Flat, FlatId, TextureId};
use ticlock_wad_tools::map::{SectorId, Seg, SideId};

use crate::art::{Art, RegularTexture, Style};
use crate::light::{Light, Lighting, Nearness};
use crate::motion::Blend;
use crate::projection::Viewport;
use crate::transfers::{Depth, TransferArt};
use crate::view::Source;
use crate::{Camera, GhostSprite, View};

/// What is looked up once for each level.
pub(crate) struct LevelArt {
    sky: Option<TextureId>,
    /// `None` under Doom's own rules.
    pub transfers: Option<TransferArt>,
}

impl LevelArt {
    pub fn of(game: &Game, art: &Art) -> Self {
        let (content, state) = (game.content(), game.state());
        let listed = content.map_info().entry(state.level.map).and_then(|entry| entry.sky);
        Self {
            sky: content.textures().find(listed.unwrap_or(game.sky())),
            transfers: (!state.settings.version.is_vanilla())
                .then(|| TransferArt::new(game.geometry(), art)),
        }
    }
}

pub(crate) struct Scene<'a> {
    pub state: &'a State,
    pub geometry: &'a Geometry,
    pub tables: &'a Tables,
    pub art: &'a Art,
    pub blend: Blend<'a>,
    pub eye: Camera,
    /// Whose eyes these are.
    pub viewer: Option<Seat>,
    pub lighting: Lighting<'a>,
    pub style: Style,
    pub sky: Option<TextureId>,
    pub sky_colormap: &'a Colormap,
    /// The sky, if it can be painted without lighting it.
    pub lit_sky: Option<&'a RegularTexture>,
    pub ghosts: &'a [GhostSprite],
    pub transfers: Option<&'a TransferArt>,
    pub depth: Depth,
    time: Fixed,
}

/// A sector as it looks now, with heights measured from the eye.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct SectorView {
    pub floor: Fixed,
    pub ceiling: Fixed,
    pub floor_flat: FlatId,
    pub ceiling_flat: FlatId,
    pub light: i32,
    /// Whether there is more to its floor, and its ceiling, than this says, so that neither carries
    /// on into the next sector.
    pub has_own_planes: [bool; 2],
}

/// How a floor or a ceiling is drawn.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct PlaneLook {
    pub height: Fixed,
    pub flat: FlatId,
    pub light: i32,
    pub scroll: Vec2,
}

impl SectorView {
    pub fn floor_look(&self) -> PlaneLook {
        PlaneLook {
            height: self.floor,
            flat: self.floor_flat,
            light: self.light,
            scroll: Vec2::ZERO,
        }
    }

    pub fn ceiling_look(&self) -> PlaneLook {
        PlaneLook { height: self.ceiling, flat: self.ceiling_flat, ..self.floor_look() }
    }

    /// Whether nothing can be seen from here into `beyond`.
    pub fn is_shut_from(&self, beyond: &Self) -> bool {
        beyond.ceiling <= self.floor || beyond.floor >= self.ceiling
    }
}

impl<'a> Scene<'a> {
    /// `None` if the view is through the eyes of someone who has no body.
    pub fn new(
        game: &'a Game,
        (art, level_art): (&'a Art, &'a LevelArt),
        (view, viewport): (View, Viewport),
        blend: Blend<'a>,
        ghosts: &'a [GhostSprite],
    ) -> Option<Self> {
        let state = game.state();
        let eye = match view.source {
            Source::Eyes(seat) => blend.eyes(state, seat)?,
            Source::Free(camera) => camera,
        };
        let (sky, transfers) = (level_art.sky, level_art.transfers.as_ref());
        let style = match transfers {
            Some(_) => Style::Exact,
            None if viewport.is_classic() => Style::Faithful,
            None => Style::Tidy,
        };
        let viewer = view.seat().map(|seat| &state.players[seat]);
        let mut scene = Self {
            state,
            geometry: game.geometry(),
            tables: game.tables(),
            art,
            blend,
            eye: Camera { angle: view.facing.unwrap_or(eye.angle), ..eye },
            viewer: view.seat(),
            lighting: Lighting::new(&art.colormaps, viewer),
            style,
            sky,
            sky_colormap: &art.colormaps[0],
            lit_sky: sky.and_then(|sky| art.lit_sky(sky, style)),
            ghosts,
            transfers,
            depth: Depth::Between,
            time: blend.time(state.level.time),
        };
        if let Some(colormaps) = scene.find_depth() {
            scene.lighting = Lighting::new(colormaps, viewer);
        }
        scene.sky_colormap = scene.lighting.brightest();
        // From MBF on, a power-up can tint the sky as it does all else.
        if transfers.is_some()
            && !state.settings.options_in_force().comp.contains(CompFlags::SKYMAP)
        {
            scene.sky_colormap = scene.lighting.map(scene.lighting.glow(), Nearness::CLOSEST);
        }
        scene.lit_sky.take_if(|_| !std::ptr::eq(scene.sky_colormap, &art.colormaps[0]));
        Some(scene)
    }

    #[inline]
    pub fn sector(&self, id: SectorId) -> SectorView {
        let sector = &self.state.level[id];
        let [floor, ceiling] = self.blend.heights(id, sector);
        let (floor, ceiling) = (floor - self.eye.z, ceiling - self.eye.z);
        let (floor_flat, ceiling_flat) = (sector.floor_flat, sector.ceiling_flat);
        SectorView {
            floor,
            ceiling,
            floor_flat,
            ceiling_flat,
            light: sector.light,
            has_own_planes: [false; 2],
        }
    }

    /// As [`Scene::sector`], but with any false floor and ceiling.
    #[inline(always)]
    pub fn apparent_sector(&self, id: SectorId, is_beyond: bool) -> SectorView {
        match self.transfers {
            None => self.sector(id),
            Some(_) => self.sector_with(id, &self.look_of(id, is_beyond)),
        }
    }

    #[inline]
    pub fn is_sky(&self, flat: FlatId) -> bool {
        Some(flat) == self.geometry.sky_flat
    }

    pub fn flat(&self, id: FlatId) -> &'a Flat {
        self.art.flat(self.art.content.surfaces().animate_flat(id, self.state.level.time))
    }

    /// A side's texture before animation, if it has one.
    #[inline]
    pub fn texture(&self, side: SideId, part: WallPart) -> Option<TextureId> {
        Some(self.geometry.texture(&self.state.level, side, part)).filter(|id| id.index() != 0)
    }

    #[inline]
    pub fn animated(&self, id: TextureId) -> TextureId {
        self.art.content.surfaces().animate_texture(id, self.state.level.time)
    }

    #[inline]
    pub fn texture_height(&self, id: TextureId) -> Fixed {
        Fixed::from_int(self.art.content.textures()[id].height.into())
    }

    /// How far a side's textures are shifted left and up, with any scrolling.
    #[inline]
    pub fn texture_offset(&self, side: SideId) -> Vec2 {
        let scrolled = self.geometry.scroll_per_tic(side) * self.time;
        let offset = self.geometry.map[side].offset + Vec2::new(scrolled, Fixed::ZERO);
        self.transfers.map_or(offset, |transfers| offset + transfers.side_scroll(side))
    }

    /// Walls that run north are a little brighter, and those that run east a little darker.
    #[inline]
    pub fn wall_light(&self, seg: &Seg, sector: &SectorView) -> Light {
        let contrast =
            if seg.start.y == seg.end.y { -1 } else { (seg.start.x == seg.end.x).into() };
        self.lighting.light(sector.light, contrast)
    }
}
