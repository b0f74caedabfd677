use super::Point;
use crate::Name;
use crate::id::typed_id;
use crate::map::Sector;

typed_id! {
    /// An [`Area`] that has been added to a [`MapBuilder`](super::MapBuilder).
    AreaId
}

/// A polygon, and the sector that it becomes.
///
/// It starts 128 units high from a floor at 0, with light 160, the flats `FLOOR` and `CEILING`
/// and the texture `WALL`.
#[derive(Clone, Debug)]
#[must_use]
pub struct Area {
    pub(super) corners: Vec<Point>,
    pub(super) walls: Name,
    pub(super) upper: Option<Name>,
    pub(super) lower: Option<Name>,
    solid: bool,
    sector: Sector,
}

impl Area {
    /// The area inside `corners`, which may run either way round and need not be convex.
    pub fn polygon(corners: impl IntoIterator<Item = Point>) -> Self {
        Self {
            corners: corners.into_iter().collect(),
            walls: Name::new("WALL"),
            upper: None,
            lower: None,
            solid: false,
            sector: Sector {
                floor: 0.into(),
                ceiling: 128.into(),
                floor_flat: Name::new("FLOOR"),
                ceiling_flat: Name::new("CEILING"),
                light: 160,
                special: 0,
                tag: 0,
            },
        }
    }

    /// The rectangle between two opposite corners.
    pub fn rect((x1, y1): Point, (x2, y2): Point) -> Self {
        Self::polygon([(x1, y1), (x1, y2), (x2, y2), (x2, y1)])
    }

    /// An area like `other` in everything but its shape.
    pub fn like(self, other: &Self) -> Self {
        Self { corners: self.corners, ..other.clone() }
    }

    /// Moves each corner, to shift, turn or mirror the area.
    pub fn mapped(mut self, to: impl FnMut(Point) -> Point) -> Self {
        self.corners = self.corners.into_iter().map(to).collect();
        self
    }

    /// Makes it a hole in the map, such as a pillar, faced with its own [`walls`](Self::walls).
    pub fn solid(mut self) -> Self {
        self.solid = true;
        self
    }

    /// Sets the heights of the floor and the ceiling.
    pub fn heights(self, floor: i16, ceiling: i16) -> Self {
        self.floor(floor).ceiling(ceiling)
    }

    /// Sets the height of the floor.
    pub fn floor(mut self, height: i16) -> Self {
        self.sector.floor = height.into();
        self
    }

    /// Sets the height of the ceiling.
    pub fn ceiling(mut self, height: i16) -> Self {
        self.sector.ceiling = height.into();
        self
    }

    /// Sets the pictures of the floor and the ceiling. `F_SKY1` is open sky.
    pub fn flats(self, floor: impl Into<Name>, ceiling: impl Into<Name>) -> Self {
        self.floor_flat(floor).ceiling_flat(ceiling)
    }

    /// Sets the picture of the floor.
    pub fn floor_flat(mut self, flat: impl Into<Name>) -> Self {
        self.sector.floor_flat = flat.into();
        self
    }

    /// Sets the picture of the ceiling.
    pub fn ceiling_flat(mut self, flat: impl Into<Name>) -> Self {
        self.sector.ceiling_flat = flat.into();
        self
    }

    /// Sets the texture of its one-sided walls, and the default for `upper` and `lower`.
    pub fn walls(mut self, texture: impl Into<Name>) -> Self {
        self.walls = texture.into();
        self
    }

    /// Sets what its neighbours see where its ceiling is below theirs: a door's face, a lintel.
    pub fn upper(mut self, texture: impl Into<Name>) -> Self {
        self.upper = Some(texture.into());
        self
    }

    /// Sets what its neighbours see where its floor is above theirs: a step, a lift's face.
    pub fn lower(mut self, texture: impl Into<Name>) -> Self {
        self.lower = Some(texture.into());
        self
    }

    /// Sets the light, from 0 to 255.
    pub fn light(mut self, level: u8) -> Self {
        self.sector.light = level.into();
        self
    }

    /// Sets the sector's special: a light effect, damage or a secret.
    pub fn special(mut self, number: u16) -> Self {
        self.sector.special = number;
        self
    }

    /// Sets the tag by which lines refer to it.
    pub fn tag(mut self, tag: u16) -> Self {
        self.sector.tag = tag;
        self
    }

    pub(super) fn sector(&self) -> Option<Sector> {
        (!self.solid).then_some(self.sector)
    }
}
