use std::ops::RangeInclusive;

use ticlock_fixed::{Angle, Fixed, Vec2};
use ticlock_sim::Seat;

/// A place to look from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Camera {
    /// Where it is on the map.
    pub position: Vec2,
    /// Its height.
    pub z: Fixed,
    /// Which way it looks.
    pub angle: Angle,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Source {
    Eyes(Seat),
    Free(Camera),
}

/// What to draw: from where, at what moment, and on how much of the canvas.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
#[doc(alias = "R_SetupFrame")]
pub struct View {
    pub(crate) source: Source,
    pub(crate) progress: Option<Fixed>,
    pub(crate) facing: Option<Angle>,
    pub(crate) above_status_bar: bool,
    pub(crate) field_of_view: u8,
}

impl View {
    /// Doom's field of view, in degrees.
    pub const USUAL_FIELD_OF_VIEW: u8 = 90;
    /// The fields of view that can be drawn.
    pub const FIELDS_OF_VIEW: RangeInclusive<u8> = 60..=120;

    /// Through the eyes of the player in `seat`, with their weapon and their flashes.
    pub fn of(seat: Seat) -> Self {
        Self::from_source(Source::Eyes(seat))
    }

    /// From a camera that belongs to nobody.
    pub fn free(camera: Camera) -> Self {
        Self::from_source(Source::Free(camera))
    }

    fn from_source(source: Source) -> Self {
        let field_of_view = Self::USUAL_FIELD_OF_VIEW;
        Self { source, progress: None, facing: None, above_status_bar: false, field_of_view }
    }

    /// Shows what moves `progress` of the way, from 0 to 1, from the tic drawn before to this one.
    pub fn between(self, progress: f32) -> Self {
        let bits = progress.clamp(0.0, 1.0) * Fixed::ONE.to_bits() as f32;
        Self { progress: Some(Fixed::from_bits(bits as i32)), ..self }
    }

    /// Looks toward `angle`, so that a turn can show before its tic has run.
    pub fn facing(self, angle: Angle) -> Self {
        Self { facing: Some(angle), ..self }
    }

    /// Leaves the bottom 32 rows of the page undrawn.
    pub fn above_status_bar(self) -> Self {
        Self { above_status_bar: true, ..self }
    }

    /// Sees so many degrees across the page; a wider canvas sees more. The weapon keeps its size.
    #[doc(alias = "fov")]
    pub fn with_field_of_view(self, degrees: u8) -> Self {
        let (narrowest, widest) = Self::FIELDS_OF_VIEW.into_inner();
        Self { field_of_view: degrees.clamp(narrowest, widest), ..self }
    }

    /// How far it is from the tic before to this one, from 0 to 1.
    #[doc(hidden)]
    pub fn progress(&self) -> f32 {
        self.progress.map_or(1.0, |progress| progress.to_f64() as f32)
    }

    /// Whose eyes it looks through, if anyone's.
    pub fn seat(&self) -> Option<Seat> {
        match self.source {
            Source::Eyes(seat) => Some(seat),
            Source::Free(_) => None,
        }
    }
}
