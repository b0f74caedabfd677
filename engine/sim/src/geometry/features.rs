//! What Boom's lines set up as a level loads: scrollers, friction, pushers and transfers.

use std::collections::BTreeMap;

use ticlock_fixed::{Angle, Fixed, Vec2};
use ticlock_wad_tools::map::{Line, LineId, Map, SectorId, SideId};

use crate::compat::Compat;
use crate::state::Friction;
use crate::world::{Feature, ScrollControl, Scrolled};
use crate::{Geometry, Level};

/// How much of a floor's scrolling its conveyor passes on.
#[doc(alias = "CARRYFACTOR")]
const CARRIED_SHARE: Fixed = Fixed::from_bits(0x1800);
/// Lines that share a tag multiply, so a small map could ask for any number.
const MAX_PER_KIND: usize = 1 << 18;

/// Something whose picture can scroll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Surface {
    /// A side's textures.
    Side(SideId),
    /// A sector's floor.
    Floor(SectorId),
    /// A sector's ceiling.
    Ceiling(SectorId),
}

/// What a sector takes from elsewhere. Only its heights affect play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Transfers {
    /// The line whose front sector gives it a false floor and ceiling, as for deep water.
    #[doc(alias = "heightsec")]
    pub heights: Option<LineId>,
    /// The sector whose light its floor has.
    pub floor_light: Option<SectorId>,
    /// The sector whose light its ceiling has.
    pub ceiling_light: Option<SectorId>,
    /// The line whose front's upper texture is its sky, and whether that is flipped.
    pub sky: Option<(LineId, bool)>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum ScrollTarget {
    Picture(Surface),
    Things(SectorId),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Scroller {
    pub target: ScrollTarget,
    pub rate: Vec2,
    pub control: ScrollControl,
    /// The sector whose heights control it.
    pub control_sector: SectorId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PushKind {
    Wind,
    Current,
    Point,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pusher {
    pub kind: PushKind,
    pub sector: SectorId,
    /// Its line's extent, in whole units.
    pub force: (i32, i32),
}

#[derive(Debug, Default)]
pub(crate) struct Features {
    pub scrollers: Vec<Scroller>,
    pub pushers: Vec<Pusher>,
    /// Every friction line's effect on each of its sectors, in the map's order.
    pub frictions: Vec<(SectorId, Friction)>,
    /// The last of those for each sector.
    pub friction_by_sector: Vec<Friction>,
    transfers: Vec<Transfers>,
    translucent: Vec<Option<LineId>>,
    tagged_lines: BTreeMap<u16, Vec<LineId>>,
}

impl Features {
    #[doc(alias("P_SpawnScrollers", "P_SpawnFriction", "P_SpawnPushers"))]
    pub fn of(map: &Map, tagged: &BTreeMap<u16, Vec<SectorId>>, compat: &Compat) -> Self {
        if !compat.extended_maps {
            return Self::default();
        }
        let mut features = Self {
            friction_by_sector: vec![Friction::NORMAL; map.sectors.len()],
            transfers: vec![Transfers::default(); map.sectors.len()],
            translucent: vec![None; map.lines.len()],
            ..Self::default()
        };
        let lines = || (0..map.lines.len()).map(LineId::new);
        lines().for_each(|id| features.tagged_lines.entry(map[id].tag).or_default().push(id));
        for id in lines() {
            let longest =
                features.scrollers.len().max(features.pushers.len()).max(features.frictions.len());
            if let Some(feature) =
                Feature::decode(map[id].special, compat).filter(|_| longest < MAX_PER_KIND)
            {
                let sectors = tagged.get(&map[id].tag).map_or(&[][..], Vec::as_slice);
                features.add(feature, map, id, sectors, compat);
            }
        }
        features
    }

    fn add(
        &mut self,
        feature: Feature,
        map: &Map,
        id: LineId,
        sectors: &[SectorId],
        compat: &Compat,
    ) {
        let (line, sectors) = (&map[id], sectors.iter().copied());
        let (front, extent) = (map[line.front].sector, line.end - line.start);
        let mut transfer = |set: &dyn Fn(&mut Transfers)| {
            sectors.clone().for_each(|it| set(&mut self.transfers[it.index()]))
        };
        match feature {
            Feature::Heights => transfer(&|it| it.heights = Some(id)),
            Feature::FloorLight => transfer(&|it| it.floor_light = Some(front)),
            Feature::CeilingLight => transfer(&|it| it.ceiling_light = Some(front)),
            Feature::Sky { flipped } => transfer(&|it| it.sky = Some((id, flipped))),
            Feature::Translucency if line.tag == 0 => self.translucent[id.index()] = Some(id),
            Feature::Translucency => {
                self.tagged_lines[&line.tag]
                    .iter()
                    .for_each(|it| self.translucent[it.index()] = Some(id));
            }
            Feature::Friction => {
                let friction = friction_of(extent.rough_length().floor(), compat);
                sectors
                    .clone()
                    .for_each(|sector| self.friction_by_sector[sector.index()] = friction);
                self.frictions.extend(sectors.map(|sector| (sector, friction)));
            }
            Feature::Push(kind) => {
                let force = (extent.x.floor(), extent.y.floor());
                self.pushers.extend(sectors.map(|sector| Pusher { kind, sector, force }));
            }
            Feature::Scroll(what, control) => {
                let others = self.tagged_lines[&line.tag].iter().filter(|&&other| other != id);
                let moves = scrolling(what, map, line, sectors, others.map(|&other| &map[other]));
                self.scrollers.extend(moves.into_iter().map(|(target, rate)| Scroller {
                    target,
                    rate,
                    control,
                    control_sector: front,
                }));
            }
        }
    }
}

/// What a scrolling line moves, and how fast.
fn scrolling<'a>(
    what: Scrolled,
    map: &Map,
    line: &Line,
    sectors: impl Iterator<Item = SectorId> + Clone,
    walls: impl Iterator<Item = &'a Line>,
) -> Vec<(ScrollTarget, Vec2)> {
    let (rate, offset) = ((line.end - line.start) >> 5, map[line.front].offset);
    let mirrored = |Vec2 { x, y }| Vec2::new(-x, y);
    let side = |line: &Line| ScrollTarget::Picture(Surface::Side(line.front));
    let flats = |surface: fn(SectorId) -> Surface| {
        sectors.clone().map(move |it| (ScrollTarget::Picture(surface(it)), mirrored(rate)))
    };
    let things = sectors.clone().map(|sector| (ScrollTarget::Things(sector), rate * CARRIED_SHARE));
    match what {
        Scrolled::Ceiling => flats(Surface::Ceiling).collect(),
        Scrolled::Floor => flats(Surface::Floor).collect(),
        Scrolled::Things => things.collect(),
        Scrolled::FloorAndThings => flats(Surface::Floor).chain(things).collect(),
        Scrolled::Walls => walls.map(|wall| (side(wall), along_wall(rate, wall))).collect(),
        Scrolled::WallsByOffsets => {
            walls.map(|wall| (side(wall), Vec2::new(-offset.x / 8, offset.y / 8))).collect()
        }
        Scrolled::OwnWallByOffsets => vec![(side(line), mirrored(offset))],
        Scrolled::OwnWallRight => vec![(side(line), Vec2::from_ints(-1, 0))],
    }
}

/// A movement on the map as a wall's texture shows it: along the wall, and up it.
#[doc(alias = "Add_WallScroller")]
fn along_wall(rate: Vec2, wall: &Line) -> Vec2 {
    let facing = Vec2::polar(Fixed::ONE, (wall.end - wall.start).angle() + Angle::DEG_180);
    Vec2::new(rate.x * facing.x + rate.y * facing.y, rate.x * facing.y - rate.y * facing.x)
}

/// The ground that a friction line of this length makes: mud up to 100 units, and ice beyond.
fn friction_of(length: i32, compat: &Compat) -> Friction {
    let mut friction = 0x1eb8 * length / 0x80 + 0xd000;
    let mut move_factor = match friction > Friction::NORMAL.factor.to_bits() {
        true => (0x1_0092 - friction) * 0x70 / 0x158,
        false => (friction - 0xdb34) * 0xa / 0x80,
    };
    if compat.friction_on_demand {
        (friction, move_factor) = (friction.clamp(0, Fixed::ONE.to_bits()), move_factor.max(32));
    }
    Friction { factor: Fixed::from_bits(friction), move_factor: Fixed::from_bits(move_factor) }
}

impl Geometry {
    /// What a sector takes from elsewhere.
    #[inline]
    pub fn transfers(&self, sector: SectorId) -> Transfers {
        self.features.transfers.get(sector.index()).copied().unwrap_or_default()
    }

    /// The line that makes this one's middle texture translucent, if any does.
    pub fn translucency(&self, line: LineId) -> Option<LineId> {
        *self.features.translucent.get(line.index())?
    }

    /// How far each of Boom's scrollers has moved its surface in `level`. Several may share one, and
    /// they add to [`Geometry::scroll_per_tic`].
    pub fn scrolled<'a>(&'a self, level: &'a Level) -> impl Iterator<Item = (Surface, Vec2)> + 'a {
        let scrollers = self.features.scrollers.iter().zip(&level.extension.scrolls);
        scrollers.filter_map(|(scroller, scroll)| match scroller.target {
            ScrollTarget::Picture(surface) => Some((surface, scroll.offset)),
            ScrollTarget::Things(_) => None,
        })
    }

    /// The sector that gives this one a false floor and ceiling.
    #[inline]
    pub(crate) fn water_of(&self, sector: SectorId) -> Option<SectorId> {
        Some(self[self.features.transfers.get(sector.index())?.heights?].front)
    }

    /// The lines that have this tag, in the map's order. Only Boom's maps have the list.
    #[doc(alias = "P_FindLineFromLineTag")]
    pub(crate) fn tagged_lines(&self, tag: u16) -> &[LineId] {
        self.features.tagged_lines.get(&tag).map_or(&[], Vec::as_slice)
    }
}
