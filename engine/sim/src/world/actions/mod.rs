//! The code pointers that MBF and MBF21 add for things.

mod mbf;
mod mbf21;
mod seekers;

use ticlock_fixed::{Angle, Fixed};

use super::World;
use crate::tables::{Action, CodePointer, StateRow};
use crate::{RandomClass, ThingId};

impl World<'_> {
    /// Runs the action of `row` for a thing, if this version has it.
    #[inline(always)]
    pub(super) fn run_action(&mut self, id: ThingId, action: CodePointer, row: &StateRow) {
        // Nine in ten are one of these.
        match action {
            CodePointer::Doom(Action::Chase) => self.chase(id),
            CodePointer::Doom(Action::Look) => self.look(id),
            _ => self.run_rarer_action(id, action, row),
        }
    }

    #[inline(never)]
    fn run_rarer_action(&mut self, id: ThingId, action: CodePointer, row: &StateRow) {
        match action {
            CodePointer::Doom(action) => self.act(id, action),
            CodePointer::Mbf(action) if self.compat.mbf_actions => {
                self.act_as_mbf(id, action, row.weapon_offset)
            }
            CodePointer::Mbf21(action) if self.compat.mbf21_actions => {
                self.act_as_mbf21(id, action, row.traits.arguments_for(action))
            }
            _ => {}
        }
    }

    /// Goes to a frame that a patch gave by number, if there is one.
    fn jump(&mut self, id: ThingId, number: i32) {
        if let Some(state) = self.tables.state_at(number) {
            self.set_frame(id, state);
        }
    }

    /// A random angle of up to `spread` either way, which is in fixed-point degrees.
    #[doc(alias = "P_RandomHitscanAngle")]
    fn scatter(&mut self, spread: i32) -> Angle {
        let most = i64::from(from_rough_degrees(spread.wrapping_abs()).to_bits());
        Angle::from_signed((most * i64::from(self.random.spread(RandomClass::Mbf21)) / 255) as i32)
    }
}

/// An angle from fixed-point degrees.
fn from_fine_degrees(degrees: i32) -> Angle {
    Angle::from_bits(((i64::from(degrees) << 16) / 360) as u32)
}

/// The same by way of a rounded degree, as MBF21 does for all but a missile's heading.
#[doc(alias = "FixedToAngle")]
fn from_rough_degrees(degrees: i32) -> Angle {
    let degree = i64::from(Angle::DEG_45.part(45).to_bits());
    Angle::from_bits(((i64::from(degrees) * degree) >> 16) as u32)
}

/// The slope of a pitch, which is positive downward.
#[doc(alias = "AngleToSlope")]
fn slope_of(pitch: Angle) -> Fixed {
    let quarter = Angle::DEG_90.to_signed();
    let from_south =
        Angle::DEG_90 - Angle::from_signed(pitch.to_signed().clamp(1 - quarter, quarter));
    from_south.fine().tan_from_south()
}
