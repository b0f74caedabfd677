//! The line types that work as a level loads, and are never set off.

use crate::compat::Compat;
use crate::geometry::PushKind;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Feature {
    Scroll(Scrolled, ScrollControl),
    Friction,
    Push(PushKind),
    Heights,
    FloorLight,
    CeilingLight,
    Translucency,
    Sky { flipped: bool },
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Scrolled {
    Ceiling,
    Floor,
    Things,
    FloorAndThings,
    Walls,
    WallsByOffsets,
    OwnWallByOffsets,
    OwnWallRight,
}

/// How a scroller follows the heights of the sector in front of its line.
#[derive(Clone, Copy, Debug)]
pub(crate) enum ScrollControl {
    Steady,
    /// It moves as they do.
    Displacement,
    /// It gains speed as they move.
    Acceleration,
}

impl Feature {
    pub fn decode(number: u16, compat: &Compat) -> Option<Self> {
        use {ScrollControl::*, Scrolled::*};
        let scroll = |first: u16, control| {
            Self::Scroll(
                [Ceiling, Floor, Things, FloorAndThings, Walls][usize::from(number - first)],
                control,
            )
        };
        Some(match number {
            85 => Self::Scroll(OwnWallRight, Steady),
            213 => Self::FloorLight,
            214..=218 => scroll(214, Acceleration),
            223 => Self::Friction,
            224 => Self::Push(PushKind::Wind),
            225 => Self::Push(PushKind::Current),
            226 => Self::Push(PushKind::Point),
            242 => Self::Heights,
            245..=249 => scroll(245, Displacement),
            250..=254 => scroll(250, Steady),
            255 => Self::Scroll(OwnWallByOffsets, Steady),
            260 => Self::Translucency,
            261 => Self::CeilingLight,
            // These change only the picture, so ports allow them in Boom's maps too.
            271 | 272 => Self::Sky { flipped: number == 272 },
            1024 if compat.mbf21_maps => Self::Scroll(WallsByOffsets, Steady),
            1025 if compat.mbf21_maps => Self::Scroll(WallsByOffsets, Displacement),
            1026 if compat.mbf21_maps => Self::Scroll(WallsByOffsets, Acceleration),
            _ => return None,
        })
    }
}
