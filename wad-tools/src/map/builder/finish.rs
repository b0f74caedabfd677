use std::fmt;

use super::borders::Border;
use super::geometry::{cross, within};
use super::{AreaId, Point};
use crate::Name;
use crate::map::{Line, LineFlags, Side};

/// Changes to some of a map's lines. Later ones override earlier ones.
#[derive(Clone, Debug, Default)]
pub struct Finish {
    special: Option<u16>,
    tag: Option<u16>,
    flags: LineFlags,
    texture: Option<Name>,
    upper: Option<Name>,
    lower: Option<Name>,
    middle: Option<Name>,
    offset: Option<Point>,
}

impl Finish {
    /// Sets what the lines do when used, crossed or shot.
    pub fn special(&mut self, number: u16) -> &mut Self {
        self.special = Some(number);
        self
    }

    /// Sets the tag of the sectors that the special acts on.
    pub fn tag(&mut self, tag: u16) -> &mut Self {
        self.tag = Some(tag);
        self
    }

    /// Adds flags.
    pub fn flags(&mut self, flags: LineFlags) -> &mut Self {
        self.flags |= flags;
        self
    }

    /// Sets the front's texture: all of a one-sided wall, or above and below an opening.
    pub fn texture(&mut self, texture: impl Into<Name>) -> &mut Self {
        self.texture = Some(texture.into());
        self
    }

    /// Sets the front's texture above the opening.
    pub fn upper(&mut self, texture: impl Into<Name>) -> &mut Self {
        self.upper = Some(texture.into());
        self
    }

    /// Sets the front's texture below the opening.
    pub fn lower(&mut self, texture: impl Into<Name>) -> &mut Self {
        self.lower = Some(texture.into());
        self
    }

    /// Sets the middle texture of both sides, which hangs a grating in an opening.
    pub fn middle(&mut self, texture: impl Into<Name>) -> &mut Self {
        self.middle = Some(texture.into());
        self
    }

    /// Shifts the front's textures left and up.
    pub fn offset(&mut self, left: i16, up: i16) -> &mut Self {
        self.offset = Some((left, up));
        self
    }

    pub(super) fn apply(&self, line: &mut Line, sides: &mut [Side]) {
        line.special = self.special.unwrap_or(line.special);
        line.tag = self.tag.unwrap_or(line.tag);
        line.flags |= self.flags;

        let front = &mut sides[line.front.index()];
        let (wall, steps) = match line.back {
            None => (self.texture, None),
            Some(_) => (None, self.texture),
        };
        front.upper = self.upper.or(steps).unwrap_or(front.upper);
        front.lower = self.lower.or(steps).unwrap_or(front.lower);
        front.middle = self.middle.or(wall).unwrap_or(front.middle);
        if let Some((left, up)) = self.offset {
            (front.offset.x, front.offset.y) = (left.into(), up.into());
        }
        if let (Some(back), Some(middle)) = (line.back, self.middle) {
            sides[back.index()].middle = middle;
        }
    }
}

/// The lines that a [`Finish`] is for.
#[derive(Clone, Copy, Debug)]
pub(super) enum Selection {
    Along(Point, Point),
    Between(AreaId, AreaId),
    Around(AreaId),
    WallsOf(AreaId),
}

impl Selection {
    /// Where lines must end, for the selection to be made of whole ones.
    pub fn cuts(self) -> Vec<Point> {
        match self {
            Self::Along(from, to) => vec![from, to],
            _ => Vec::new(),
        }
    }

    /// `border`, turned the way that this selection wants it, if it is selected.
    pub fn pick(self, border: Border) -> Option<Border> {
        let fits = |border: &Border| match self {
            Self::Along(from, to) => {
                let on_it = |point| cross(from, to, point) == 0 && within(from, to, point);
                let right_way = (border.start < border.end) == (from < to);
                on_it(border.start) && on_it(border.end) && (right_way || !border.two_sided)
            }
            Self::Between(front, back) => (border.front, border.back) == (front, Some(back)),
            Self::Around(area) => border.back == Some(area),
            Self::WallsOf(area) => border.front == area && !border.two_sided,
        };
        [Some(border), border.flipped()].into_iter().flatten().find(fits)
    }
}

impl fmt::Display for Selection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Along(from, to) => write!(f, "from {from:?} to {to:?}"),
            Self::Between(front, back) => write!(f, "between areas {front} and {back}"),
            Self::Around(area) => write!(f, "around area {area}"),
            Self::WallsOf(area) => write!(f, "as a wall of area {area}"),
        }
    }
}
