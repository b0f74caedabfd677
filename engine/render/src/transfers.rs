//! How Boom's lines change a level's look: false floors and ceilings, borrowed light, other
//! colormaps, translucency and scrolling.

use std::collections::BTreeMap;
use std::ops::Range;

use ticlock_fixed::{Fixed, Vec2};
use ticlock_sim::{Game, Geometry, Surface};
use ticlock_wad_tools::Name;
use ticlock_wad_tools::graphics::Colormaps;
use ticlock_wad_tools::map::{LineId, SectorId, SideId};

use crate::art::{Art, BlendMap};
use crate::motion::Blend;
use crate::projection::{Billboard, floor};
use crate::scene::{PlaneLook, Scene, SectorView};

/// The most colormaps, and translucency maps, that a level may name. The rest are the usual ones.
const MAX_NAMED_MAPS: usize = 256;

/// The lumps that a level's lines name, and how far its surfaces have scrolled.
pub(crate) struct TransferArt {
    colormaps: BTreeMap<Name, Colormaps>,
    blend_maps: BTreeMap<Name, BlendMap>,
    side_scrolls: Vec<Vec2>,
    /// The floor's, then the ceiling's.
    flat_scrolls: Vec<[Vec2; 2]>,
}

impl TransferArt {
    pub fn new(geometry: &Geometry, art: &Art) -> Self {
        let map = &geometry.map;
        let front = |line: LineId| map[map[line].front];
        let sectors = (0..map.sectors.len()).map(SectorId::new);
        let waters = sectors.filter_map(|sector| geometry.transfers(sector).heights).map(front);
        let panes = (0..map.lines.len()).filter_map(|it| geometry.translucency(LineId::new(it)));
        // Made now, so that no frame waits for it in the middle of a fight.
        art.usual_blend_map();
        Self {
            colormaps: load_each(waters.flat_map(|it| [it.upper, it.middle, it.lower]), |name| {
                art.named_colormaps(name)
            }),
            blend_maps: load_each(panes.map(|line| front(line).middle), |name| {
                BlendMap::load(art.content.wads(), name)
            }),
            side_scrolls: vec![Vec2::ZERO; map.sides.len()],
            flat_scrolls: vec![[Vec2::ZERO; 2]; map.sectors.len()],
        }
    }

    /// Brings the scrolling up to the moment that is being drawn.
    pub fn scroll(&mut self, game: &Game, blend: Blend) {
        let scrolled = || game.geometry().scrolled(&game.state().level);
        for (surface, _) in scrolled() {
            self.change_scroll(surface, |_| Vec2::ZERO);
        }
        for (index, (surface, offset)) in scrolled().enumerate() {
            self.change_scroll(surface, |others| others + blend.scroll(index, offset));
        }
    }

    fn change_scroll(&mut self, surface: Surface, change: impl FnOnce(Vec2) -> Vec2) {
        let scroll = match surface {
            Surface::Side(side) => &mut self.side_scrolls[side.index()],
            Surface::Floor(sector) => &mut self.flat_scrolls[sector.index()][0],
            Surface::Ceiling(sector) => &mut self.flat_scrolls[sector.index()][1],
            _ => return,
        };
        *scroll = change(*scroll);
    }

    #[inline]
    pub fn side_scroll(&self, side: SideId) -> Vec2 {
        self.side_scrolls[side.index()]
    }
}

fn load_each<T>(
    names: impl Iterator<Item = Name>,
    load: impl Fn(Name) -> Option<T>,
) -> BTreeMap<Name, T> {
    let names = std::collections::BTreeSet::from_iter(names).into_iter();
    names.filter_map(|name| Some((name, load(name)?))).take(MAX_NAMED_MAPS).collect()
}

/// Where the eye is among the false floor and ceiling of its own sector.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Depth {
    Under,
    Between,
    Over,
}

/// A sector as it is drawn.
pub(crate) struct SectorLook {
    pub floor: PlaneLook,
    pub ceiling: PlaneLook,
    /// That of its walls.
    light: i32,
}

impl<'a> Scene<'a> {
    /// Notes where the eye is in its sector's deep water, and gives the colormaps for there.
    #[doc(alias = "R_SetupFrame")]
    pub fn find_depth(&mut self) -> Option<&'a Colormaps> {
        let (transfers, map) = (self.transfers?, &self.geometry.map);
        let line = self.geometry.transfers(self.geometry.sector_at(self.eye.position)).heights?;
        let (water, side) = (self.sector(self.geometry[line].front), &map[map[line].front]);
        let colormap;
        (self.depth, colormap) = match () {
            () if !water.floor.is_negative() => (Depth::Under, side.lower),
            () if !water.ceiling.is_positive() => (Depth::Over, side.upper),
            () => (Depth::Between, side.middle),
        };
        transfers.colormaps.get(&colormap)
    }

    /// The sector that gives this one a false floor and ceiling.
    #[inline]
    pub fn water_of(&self, id: SectorId) -> Option<SectorId> {
        Some(self.geometry[self.geometry.transfers(id).heights?].front)
    }

    /// A sector with its borrowed light and its scrolling, but at its true heights.
    fn true_look(&self, id: SectorId) -> SectorLook {
        let (sector, borrowed) = (self.sector(id), self.geometry.transfers(id));
        let scrolls = self.transfers.map_or([Vec2::ZERO; 2], |it| it.flat_scrolls[id.index()]);
        let light = |from: Option<SectorId>| self.state.level[from.unwrap_or(id)].light;
        SectorLook {
            floor: PlaneLook {
                light: light(borrowed.floor_light),
                scroll: scrolls[0],
                ..sector.floor_look()
            },
            ceiling: PlaneLook {
                light: light(borrowed.ceiling_light),
                scroll: scrolls[1],
                ..sector.ceiling_look()
            },
            light: sector.light,
        }
    }

    /// Only the layer of a sector that the eye is in is drawn. `is_beyond` is for the far side of
    /// a wall, which under water takes only its heights.
    #[doc(alias = "R_FakeFlat")]
    #[inline(never)]
    pub fn look_of(&self, id: SectorId, is_beyond: bool) -> SectorLook {
        let real = self.true_look(id);
        let Some(water) = self.water_of(id).map(|it| self.true_look(it)) else { return real };
        let between = |look: &SectorLook, floor, ceiling| SectorLook {
            floor: PlaneLook { height: floor, ..look.floor },
            ceiling: PlaneLook { height: ceiling, ..look.ceiling },
            light: look.light,
        };
        // A false plane with a sky on it shows the other one from behind, and nothing past that.
        let as_other = |plane: PlaneLook, other: PlaneLook| PlaneLook {
            flat: other.flat,
            scroll: other.scroll,
            ..plane
        };
        let (surface, roof, hair) = (water.floor.height, water.ceiling.height, Fixed::from_bits(1));
        match self.depth {
            Depth::Under if is_beyond => between(&real, real.floor.height, surface - hair),
            Depth::Under if self.is_sky(water.ceiling.flat) => {
                let look = SectorLook { ceiling: as_other(water.ceiling, water.floor), ..water };
                between(&look, surface, surface - hair)
            }
            Depth::Under => between(&water, real.floor.height, surface - hair),
            Depth::Over if real.ceiling.height > roof && self.is_sky(water.floor.flat) => {
                let look = SectorLook { floor: as_other(water.floor, water.ceiling), ..water };
                between(&look, roof + hair, roof)
            }
            Depth::Over if real.ceiling.height > roof => {
                between(&water, roof + hair, real.ceiling.height)
            }
            _ => between(&real, surface, roof),
        }
    }

    /// What walls need to know of a sector's `look`.
    #[inline(never)]
    pub fn sector_with(&self, id: SectorId, look: &SectorLook) -> SectorView {
        let has_water = self.geometry.transfers(id).heights.is_some();
        let is_unusual = |plane: &PlaneLook| {
            !self.is_sky(plane.flat)
                && (has_water || plane.light != look.light || plane.scroll != Vec2::ZERO)
        };
        SectorView {
            floor: look.floor.height,
            ceiling: look.ceiling.height,
            floor_flat: look.floor.flat,
            ceiling_flat: look.ceiling.flat,
            light: look.light,
            has_own_planes: [&look.floor, &look.ceiling].map(is_unusual),
        }
    }

    /// How a line's middle texture mixes with what is behind it, if it does.
    pub fn translucency(&self, line: LineId) -> Option<&'a BlendMap> {
        let (transfers, map) = (self.transfers?, &self.geometry.map);
        let name = map[map[self.geometry.translucency(line)?].front].middle;
        Some(transfers.blend_maps.get(&name).unwrap_or_else(|| self.art.usual_blend_map()))
    }

    /// The rows in which a thing in `sector` can show: those of the layer that the eye is in.
    /// `heights` are those of its feet and of its picture's top.
    pub fn rows_in_layer(
        &self,
        sector: SectorId,
        heights: Range<Fixed>,
        billboard: &Billboard,
    ) -> Range<i32> {
        let Some(water) = self.water_of(sector).map(|it| self.sector(it)) else {
            return 0..i32::MAX;
        };
        let (lowest, highest) = match self.depth {
            Depth::Under => (None, Some(water.floor)),
            Depth::Over if !water.ceiling.is_positive() => (Some(water.ceiling), None),
            _ => (Some(water.floor), Some(water.ceiling)),
        };
        if lowest.is_some_and(|it| heights.end < it)
            || highest.is_some_and(|it| heights.start >= it)
        {
            return 0..0;
        }
        let row = |height| floor(billboard.horizon.row_of(height, billboard.scale));
        // A thing that stands on a floor reaches a little into it, and is not cut there.
        let bottom = lowest.filter(|&it| it > heights.start).map_or(i32::MAX, row);
        highest.filter(|&it| it < heights.end).map_or(0, |it| row(it).saturating_add(1))..bottom
    }
}
