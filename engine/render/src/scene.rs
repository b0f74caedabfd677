//! What one frame shows, gathered from the game, the view and the art.

use ticlock_fixed::{Fixed, Vec2};
use ticlock_sim::tables::Tables;
use ticlock_sim::{Game, Geometry, Seat, State, WallPart};
use ticlock_wad_tools::graphics::{Flat, FlatId, TextureId};
use ticlock_wad_tools::map::{SectorId, Seg, SideId};

use crate::art::{Art, RegularTexture, Style};
use crate::light::{Light, Lighting};
use crate::motion::Blend;
use crate::view::Source;
use crate::{Camera, GhostSprite, View};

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
    /// The sky, if it can be painted without lighting it.
    pub lit_sky: Option<&'a RegularTexture>,
    pub ghosts: &'a [GhostSprite],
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
}

impl SectorView {
    /// Whether nothing can be seen from here into `beyond`.
    pub fn is_shut_from(&self, beyond: &Self) -> bool {
        beyond.ceiling <= self.floor || beyond.floor >= self.ceiling
    }
}

impl<'a> Scene<'a> {
    /// `None` if the view is through the eyes of someone who has no body.
    pub fn new(
        game: &'a Game,
        art: &'a Art,
        view: View,
        blend: Blend<'a>,
        (style, sky): (Style, Option<TextureId>),
        ghosts: &'a [GhostSprite],
    ) -> Option<Self> {
        let state = game.state();
        let eye = match view.source {
            Source::Eyes(seat) => blend.eyes(state, seat)?,
            Source::Free(camera) => camera,
        };
        Some(Self {
            state,
            geometry: game.geometry(),
            tables: game.tables(),
            art,
            blend,
            eye: Camera { angle: view.facing.unwrap_or(eye.angle), ..eye },
            viewer: view.seat(),
            lighting: Lighting::new(&art.colormaps, view.seat().map(|seat| &state.players[seat])),
            style,
            sky,
            lit_sky: sky.and_then(|sky| art.lit_sky(sky, style)),
            ghosts,
            time: blend.time(state.level.time),
        })
    }

    #[inline]
    pub fn room(&self, id: SectorId) -> SectorView {
        let sector = &self.state.level[id];
        let [floor, ceiling] = self.blend.heights(id, sector);
        let (floor, ceiling) = (floor - self.eye.z, ceiling - self.eye.z);
        let (floor_flat, ceiling_flat) = (sector.floor_flat, self.geometry[id].ceiling_flat);
        SectorView { floor, ceiling, floor_flat, ceiling_flat, light: sector.light }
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
        self.geometry.map[side].offset + Vec2::new(scrolled, Fixed::ZERO)
    }

    /// Walls that run north are a little brighter, and those that run east a little darker.
    #[inline]
    pub fn wall_light(&self, seg: &Seg, room: &SectorView) -> Light {
        let contrast =
            if seg.start.y == seg.end.y { -1 } else { (seg.start.x == seg.end.x).into() };
        self.lighting.light(room.light, contrast)
    }
}
