//! Making a playable map from polygons.

mod area;
mod borders;
mod encode;
mod error;
mod finish;
mod geometry;
mod nodes;
mod sides;

pub use area::{Area, AreaId};
pub use error::BuildError;
pub use finish::Finish;
pub use geometry::Point;

use super::{Map, MapThing, ThingOptions};
use crate::{MapName, Name, WadWriter};
use finish::Selection;

/// Makes a map from polygons, with its nodes, blockmap and reject table.
///
/// Areas are laid down like sheets of paper: where they overlap, the later one wins. So a
/// platform is an area added after its room, and a pillar is a [`solid`](Area::solid) one.
/// Wherever two areas meet there is a two-sided line, whether or not they share corners.
/// Only integers are used, so the same calls give the same bytes everywhere.
///
/// ```
/// use ticlock_wad_tools::map::{Area, Map, MapBuilder};
/// use ticlock_wad_tools::{MapName, WadStack, WadWriter};
///
/// let mut map = MapBuilder::new();
/// map.add(Area::rect((0, 0), (512, 512)).heights(0, 192).walls("BRICK"));
/// map.add(Area::rect((64, 64), (128, 128)).solid());
/// let door = map.add(Area::rect((512, 192), (528, 320)).heights(0, 0).upper("DOOR"));
/// map.add(Area::polygon([(528, 128), (900, 256), (528, 384)]).light(96));
/// map.around(door).special(1);
/// map.thing(1, (256, 256), 0);
///
/// let mut wad = WadWriter::pwad();
/// map.write(MapName::Numbered(1), &mut wad)?;
/// let wads = WadStack::new(wad.into_wad("door.wad")?, []);
/// assert_eq!(Map::load(&wads, MapName::Numbered(1))?.sectors.len(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct MapBuilder {
    areas: Vec<Area>,
    finishes: Vec<(Selection, Finish)>,
    things: Vec<MapThing>,
}

impl MapBuilder {
    /// A map with nothing in it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lays `area` over those added so far. Areas that are not solid become sectors, in order.
    pub fn add(&mut self, area: Area) -> AreaId {
        self.areas.push(area);
        AreaId::new(self.areas.len() - 1)
    }

    /// The lines that lie along `from` to `to`, which are cut at both points. Two-sided ones
    /// get their front on the right of that direction.
    pub fn line(&mut self, from: Point, to: Point) -> &mut Finish {
        self.select(Selection::Along(from, to))
    }

    /// The lines where two areas meet, with their fronts in `front`.
    pub fn between(&mut self, front: AreaId, back: AreaId) -> &mut Finish {
        self.select(Selection::Between(front, back))
    }

    /// The lines from which `area` is faced, with their fronts outside it: the faces of a door,
    /// lift or pillar, or the rim of a teleporter.
    pub fn around(&mut self, area: AreaId) -> &mut Finish {
        self.select(Selection::Around(area))
    }

    /// The one-sided lines that enclose `area`, such as a door's tracks.
    pub fn walls_of(&mut self, area: AreaId) -> &mut Finish {
        self.select(Selection::WallsOf(area))
    }

    fn select(&mut self, selection: Selection) -> &mut Finish {
        let at = self.finishes.len();
        self.finishes.push((selection, Finish::default()));
        &mut self.finishes[at].1
    }

    /// Places a thing, by its editor number, on every skill. `angle` is in degrees from east.
    pub fn thing(&mut self, kind: i16, (x, y): Point, angle: i16) -> &mut MapThing {
        let at = self.things.len();
        self.things.push(MapThing { x, y, angle, kind, options: ThingOptions::ALL_SKILLS });
        &mut self.things[at]
    }

    /// The ten lumps that follow a map's marker, in order.
    pub fn lumps(&self) -> Result<Vec<(Name, Vec<u8>)>, BuildError> {
        let cuts = self.finishes.iter().flat_map(|(selection, _)| selection.cuts());
        let borders = borders::borders(&self.areas, cuts)?;
        let (lines, sides) = sides::dress(&borders, &self.areas, &self.finishes)?;
        let tree = nodes::build(&lines, &sides);
        if tree.depth > Map::MAX_BSP_DEPTH {
            return Err(BuildError::TooLarge("NODES"));
        }
        let sectors: Vec<_> = self.areas.iter().filter_map(Area::sector).collect();
        encode::lumps(&self.things, &lines, &sides, &sectors, &tree)
    }

    /// Appends the map to `wad` under `name`.
    pub fn write(&self, name: MapName, wad: &mut WadWriter) -> Result<(), BuildError> {
        let lumps = self.lumps()?;
        wad.marker(name.lump());
        for (name, bytes) in lumps {
            wad.add(name, bytes);
        }
        Ok(())
    }
}
