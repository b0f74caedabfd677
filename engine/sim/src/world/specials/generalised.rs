//! Boom's generalised line types, whose numbers are bit fields.

use ticlock_fixed::Fixed;

use super::custom_planes::{ChangeKind, Model, PlanePlan, PlaneTarget};
use super::doors::{DoorPlan, OPEN_TICS};
use super::lifts::{LiftMove, LiftTarget};
use super::line_types::{Effect, LineSpecial, Trigger, Who};
use super::locks::Keys;
use super::planes::Plane;
use super::stairs::StairPlan;
use crate::Key;
use crate::state::{Direction, DoorKind};

/// The first number of each family.
pub(super) const CRUSHERS: u16 = 0x2f80;
const STAIRS: u16 = 0x3000;
const LIFTS: u16 = 0x3400;
const LOCKED_DOORS: u16 = 0x3800;
const DOORS: u16 = 0x3c00;
const CEILINGS: u16 = 0x4000;
const FLOORS: u16 = 0x6000;
const END: u16 = 0x8000;
pub(crate) const GENERALISED: std::ops::Range<u16> = CRUSHERS..END;

/// Stairs flip this bit of their number each time that they are built.
pub(super) const STAIRS_GO_UP: u16 = 0x100;

#[derive(Clone, Copy)]
struct Bits(u16);

impl Bits {
    /// The choice that the field at `shift` makes. There are as many as its bits can number.
    fn pick<T: Copy, const N: usize>(self, shift: u32, choices: [T; N]) -> T {
        choices[usize::from(self.0 >> shift) % N]
    }

    fn is_set(self, shift: u32) -> bool {
        self.pick(shift, [false, true])
    }

    fn speed(self, slowest: i32) -> Fixed {
        Fixed::from_int(slowest * self.pick(3, [1, 2, 4, 8]))
    }

    fn direction(self, shift: u32) -> Direction {
        self.pick(shift, [Direction::Down, Direction::Up])
    }
}

pub(super) fn decode(number: u16) -> Option<LineSpecial> {
    use DoorKind::*;
    let bits = Bits(number);
    let door = |kind, wait| Effect::CustomDoor(DoorPlan { kind, speed: bits.speed(2), wait });
    let (effect, admits_monsters) = match number {
        ..CRUSHERS | END.. => return None,
        CRUSHERS..STAIRS => (
            Effect::CustomCrusher { speed: bits.speed(1), is_silent: bits.is_set(6) },
            bits.is_set(5),
        ),
        STAIRS..LIFTS => (Effect::CustomStairs(stairs(bits)), bits.is_set(5)),
        LIFTS..LOCKED_DOORS => (Effect::Lift(lift(bits)), bits.is_set(5)),
        LOCKED_DOORS..DOORS => (door(bits.pick(5, [OpenWaitClose, Open]), OPEN_TICS), false),
        DOORS..CEILINGS => {
            let kind = bits.pick(5, [OpenWaitClose, Open, CloseWaitOpen, Close]);
            (door(kind, bits.pick(8, [35, 150, 300, 1050])), bits.is_set(7))
        }
        CEILINGS..END => {
            let plan = plane(bits, if number < FLOORS { Plane::Ceiling } else { Plane::Floor });
            // With nothing to change, the bit for the model lets monsters in.
            (Effect::CustomPlane(plan), plan.change.is_none() && bits.is_set(5))
        }
    };
    Some(LineSpecial {
        trigger: bits.pick(1, [Trigger::Walk, Trigger::Use, Trigger::Shoot, Trigger::Use]),
        repeats: bits.is_set(0),
        effect,
        who: if admits_monsters { Who::Anyone } else { Who::Players },
        lock: (LOCKED_DOORS..DOORS).contains(&number).then(|| keys(bits)),
        acts_behind: bits.pick(1, [false, false, false, true]),
        is_generalised: true,
    })
}

fn plane(bits: Bits, plane: Plane) -> PlanePlan {
    use {ChangeKind::*, PlaneTarget::*};
    let change = bits.pick(10, [None, Some(FlatAndNoSpecial), Some(Flat), Some(FlatAndSpecial)]);
    PlanePlan {
        plane,
        speed: bits.speed(1),
        direction: bits.direction(6),
        target: bits.pick(
            7,
            [Highest, Lowest, Next, NearestOpposite, OwnOpposite, ByTexture, By(24), By(32)],
        ),
        change: change.map(|kind| (kind, bits.pick(5, [Model::Trigger, Model::Numeric]))),
        crushes: bits.is_set(12),
    }
}

fn lift(bits: Bits) -> LiftMove {
    use LiftTarget::*;
    LiftMove::Custom {
        target: bits.pick(8, [LowestFloor, NextFloor, LowestCeiling, Perpetual]),
        speed: bits.speed(2),
        wait: bits.pick(6, [35, 105, 175, 350]),
    }
}

fn stairs(bits: Bits) -> StairPlan {
    StairPlan {
        direction: bits.direction(STAIRS_GO_UP.trailing_zeros()),
        speed: Fixed::ONE / 4 * bits.pick(3, [1, 2, 8, 16]),
        rise: Fixed::from_int(bits.pick(6, [4, 8, 16, 24])),
        ignores_flats: bits.is_set(9),
    }
}

fn keys(bits: Bits) -> Keys {
    use {Key::*, Keys::*};
    let exact = [
        Any,
        Only(RedCard),
        Only(BlueCard),
        Only(YellowCard),
        Only(RedSkull),
        Only(BlueSkull),
        Only(YellowSkull),
        AllSix,
    ];
    match (bits.pick(6, exact), bits.is_set(9)) {
        (Only(key), true) => Colour(key.colour()),
        (AllSix, true) => AllColours,
        (keys, _) => keys,
    }
}
