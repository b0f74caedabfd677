//! What each line type means. A line that can be set off is decoded here and nowhere else.

use ticlock_fixed::Fixed;

use super::custom_planes::{Model, PlanePlan};
use super::doors::DoorPlan;
use super::elevators::ElevatorMove;
use super::floors::FloorMove;
use super::generalised;
use super::lifts::LiftMove;
use super::lights::LightChange;
use super::locks::Keys;
use super::planes::{Plane, Speed};
use super::stairs::StairPlan;
use super::teleport::TeleportKind;
use crate::state::{CeilingKind, Direction, DoorKind};
use crate::{GameVersion, Key};

/// How a line is set off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias("P_CrossSpecialLine", "P_ShootSpecialLine", "P_ChangeSwitchTexture"))]
#[doc(alias("P_StartButton", "EV_DoLockedDoor", "P_UpdateSpecials"))]
pub enum Trigger {
    /// By crossing it.
    Walk,
    /// By pressing "use" at its front.
    #[doc(alias = "P_UseSpecialLine")]
    Use,
    /// By shooting it.
    Shoot,
}

/// The colour of key that a line asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lock {
    /// The blue card or skull.
    Blue,
    /// The yellow card or skull.
    Yellow,
    /// The red card or skull.
    Red,
}

impl Lock {
    /// The keys that open it.
    pub fn keys(self) -> [Key; 2] {
        match self {
            Self::Blue => [Key::BlueCard, Key::BlueSkull],
            Self::Yellow => [Key::YellowCard, Key::YellowSkull],
            Self::Red => [Key::RedCard, Key::RedSkull],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::world) enum Effect {
    /// A door in the line's own back sector, which a second use reverses.
    DoorBehind(DoorKind, Speed),
    Door(DoorKind, Speed),
    Floor(FloorMove),
    Lift(LiftMove),
    StopLift,
    Ceiling(CeilingKind),
    StopCeiling,
    RaiseCeilingLowerFloor,
    /// The floor moves only if no ceiling could.
    RaiseCeilingElseLowerFloor,
    Stairs(Speed),
    Donut,
    Light(LightChange),
    Teleport(TeleportKind),
    Elevator(ElevatorMove),
    /// A new flat and special, with nothing moving.
    Change(Model),
    CustomDoor(DoorPlan),
    CustomPlane(PlanePlan),
    CustomStairs(StairPlan),
    CustomCrusher {
        speed: Fixed,
        is_silent: bool,
    },
    Exit,
    SecretExit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Who {
    Players,
    Anyone,
    Monsters,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct LineSpecial {
    pub trigger: Trigger,
    pub repeats: bool,
    pub effect: Effect,
    pub who: Who,
    pub lock: Option<Keys>,
    /// Whether it acts on the sector behind it, and not on those with its tag.
    pub acts_behind: bool,
    pub is_generalised: bool,
}

/// The line types of one effect, for walking and using, once and repeatedly; 0 where there is none.
type Numbers = [u16; 4];

#[rustfmt::skip]
const LINE_TYPES: &[(Numbers, Effect)] = {
    use {CeilingKind::*, DoorKind::*, Effect::*, Speed::*};
    &[
        //  W1   WR   S1   SR
        ([   0,   0,   0,   1], DoorBehind(OpenWaitClose, Normal)),
        ([   0,   0,  31,   0], DoorBehind(Open, Normal)),
        ([   0,   0,   0, 117], DoorBehind(OpenWaitClose, Fast)),
        ([   0,   0, 118,   0], DoorBehind(Open, Fast)),
        ([   4,  90,  29,  63], Door(OpenWaitClose, Normal)),
        ([   2,  86, 103,  61], Door(Open, Normal)),
        ([   3,  75,  50,  42], Door(Close, Normal)),
        ([  16,  76, 175, 196], Door(CloseWaitOpen, Normal)),
        ([ 108, 105, 111, 114], Door(OpenWaitClose, Fast)),
        ([ 109, 106, 112, 115], Door(Open, Fast)),
        ([ 110, 107, 113, 116], Door(Close, Fast)),
        ([  19,  83, 102,  45], Floor(FloorMove::LowerToHighest)),
        ([  38,  82,  23,  60], Floor(FloorMove::LowerToLowest)),
        ([  36,  98,  71,  70], Floor(FloorMove::LowerFastNearHighest)),
        ([  37,  84, 159, 177], Floor(FloorMove::LowerAndChange)),
        ([   5,  91, 101,  64], Floor(FloorMove::RaiseToCeiling)),
        ([  56,  94,  55,  65], Floor(FloorMove::RaiseAndCrush)),
        ([ 119, 128,  18,  69], Floor(FloorMove::RaiseToNext(Normal))),
        ([ 130, 129, 131, 132], Floor(FloorMove::RaiseToNext(Fast))),
        ([  30,  96, 158, 176], Floor(FloorMove::RaiseByTexture)),
        ([  58,  92, 161, 180], Floor(FloorMove::RaiseBy(24))),
        ([ 142, 147, 140, 178], Floor(FloorMove::RaiseBy(512))),
        ([  59,  93, 160, 179], Floor(FloorMove::RaiseAndChange(24))),
        ([  10,  88,  21,  62], Lift(LiftMove::LowerWaitRaise(Normal))),
        ([ 121, 120, 122, 123], Lift(LiftMove::LowerWaitRaise(Fast))),
        ([  22,  95,  20,  68], Lift(LiftMove::RaiseToNextAndChange)),
        ([ 143, 148,  15,  66], Lift(LiftMove::RaiseAndChange(24))),
        ([ 144, 149,  14,  67], Lift(LiftMove::RaiseAndChange(32))),
        ([  53,  87, 162, 181], Lift(LiftMove::Perpetual)),
        ([  54,  89, 163, 182], StopLift),
        ([ 145, 152,  41,  43], Ceiling(LowerToFloor)),
        ([  44,  72, 167, 187], Ceiling(LowerNearFloor)),
        ([  25,  73,  49, 184], Ceiling(Crusher)),
        ([   6,  77, 164, 183], Ceiling(FastCrusher)),
        ([ 141, 150, 165, 185], Ceiling(SilentCrusher)),
        ([  57,  74, 168, 188], StopCeiling),
        // Vanilla quirk: 40 was to lower the floor too, which the ceiling has made busy.
        ([  40,   0,   0,   0], Ceiling(RaiseToHighest)),
        ([   8, 256,   7, 258], Stairs(Normal)),
        ([ 100, 257, 127, 259], Stairs(Fast)),
        ([ 146, 155,   9, 191], Donut),
        ([  35,  79, 170, 139], Light(LightChange::To(35))),
        ([  13,  81, 171, 138], Light(LightChange::To(255))),
        ([  12,  80, 169, 192], Light(LightChange::ToBrightest)),
        ([ 104, 157, 173, 194], Light(LightChange::ToDimmest)),
        ([  17, 156, 172, 193], Light(LightChange::Strobe)),
        ([  39,  97, 174, 195], Teleport(TeleportKind::Foggy)),
        ([   0,  52,  11,   0], Exit),
        ([   0, 124,  51,   0], SecretExit),
        ([   0, 151,   0,   0], RaiseCeilingLowerFloor),
        ([   0,   0, 166, 186], RaiseCeilingElseLowerFloor),
        ([ 199, 201, 203, 205], Ceiling(LowerToLowest)),
        ([ 200, 202, 204, 206], Ceiling(LowerToHighestFloor)),
        ([ 219, 220, 221, 222], Floor(FloorMove::LowerToNext)),
        ([   0, 212,   0, 211], Lift(LiftMove::Toggle)),
        ([ 227, 228, 229, 230], Elevator(ElevatorMove::Up)),
        ([ 231, 232, 233, 234], Elevator(ElevatorMove::Down)),
        ([ 235, 236, 237, 238], Elevator(ElevatorMove::Call)),
        ([ 153, 154, 189, 190], Change(Model::Trigger)),
        ([ 239, 240, 241,  78], Change(Model::Numeric)),
        ([ 207, 208, 209, 210], Teleport(TeleportKind::Silent)),
        ([ 243, 244,   0,   0], Teleport(TeleportKind::ToLine)),
        ([ 262, 263,   0,   0], Teleport(TeleportKind::ToLineReversed)),
    ]
};

const HIGHEST_TYPE: usize = 263;
/// Boom's types are those after Doom's last, and one in a gap.
const DOOMS_LAST: u16 = 141;
const BOOMS_IN_A_GAP: u16 = 78;

static SPECIALS: [Option<LineSpecial>; HIGHEST_TYPE + 1] = {
    let mut table = [None; HIGHEST_TYPE + 1];
    let mut cell = 0;
    while cell < 4 * LINE_TYPES.len() {
        let ((numbers, effect), column) = (LINE_TYPES[cell / 4], cell % 4);
        let trigger = if column < 2 { Trigger::Walk } else { Trigger::Use };
        if numbers[column] != 0 {
            table[numbers[column] as usize] = Some(LineSpecial {
                trigger,
                repeats: column % 2 == 1,
                effect,
                who: Who::Players,
                lock: None,
                acts_behind: matches!(effect, Effect::DoorBehind(..)),
                is_generalised: false,
            });
        }
        cell += 1;
    }
    table
};

impl LineSpecial {
    /// The types outside the table are variations on those in it.
    pub fn decode(number: u16, has_booms_types: bool) -> Option<Self> {
        if !has_booms_types && (number > DOOMS_LAST || number == BOOMS_IN_A_GAP) {
            return None;
        }
        let plain = |number: u16| *SPECIALS.get(usize::from(number))?;
        let locked = |like, lock| Some(Self { lock: Some(Keys::Colour(lock)), ..plain(like)? });
        let shot = |like| Some(Self { trigger: Trigger::Shoot, ..plain(like)? });
        let special = match number {
            26 => locked(1, Lock::Blue),
            27 => locked(1, Lock::Yellow),
            28 => locked(1, Lock::Red),
            32 => locked(31, Lock::Blue),
            34 => locked(31, Lock::Yellow),
            33 => locked(31, Lock::Red),
            133 => locked(112, Lock::Blue),
            137 => locked(112, Lock::Yellow),
            135 => locked(112, Lock::Red),
            99 => locked(115, Lock::Blue),
            136 => locked(115, Lock::Yellow),
            134 => locked(115, Lock::Red),
            24 => shot(5),
            46 => shot(86),
            47 => shot(22),
            125 => plain(39),
            126 => plain(97),
            197 => shot(11),
            198 => shot(51),
            264 | 265 => plain(number - 2),
            266 | 267 => plain(number - 23),
            268 | 269 => plain(number - 61),
            generalised::CRUSHERS.. => return generalised::decode(number),
            _ => plain(number),
        }?;
        let who = match number {
            125 | 126 | 264..=269 => Who::Monsters,
            174 | 195 | 207..=210 | 243 | 244 | 262 | 263 => Who::Anyone,
            // Vanilla quirk (P_UseSpecialLine): monsters try 32 to 34, and stay stuck at the lock.
            1 | 4 | 10 | 32..=34 | 39 | 46 | 88 | 97 => Who::Anyone,
            _ => Who::Players,
        };
        Some(Self { who, ..special })
    }

    /// Whether Boom lets it work with tag 0, which would otherwise act on most of a map.
    #[doc(alias = "P_CheckTag")]
    pub fn allows_no_tag(&self) -> bool {
        match self.effect {
            Effect::Teleport(TeleportKind::Silent) => self.who != Who::Monsters,
            Effect::Teleport(kind) => kind == TeleportKind::Foggy,
            Effect::Light(_) | Effect::Exit | Effect::SecretExit => true,
            _ => self.acts_behind,
        }
    }
}

/// Whether MBF's monsters take the sectors that this type of line acts on for lifts.
pub(in crate::world) fn marks_a_lift(number: u16) -> bool {
    LineSpecial::decode(number, true).is_some_and(|special| match special.effect {
        // MBF quirk (P_IsOnLift): its list has a few types too many, and a few too few.
        Effect::Lift(LiftMove::Toggle) | Effect::StopLift => special.trigger == Trigger::Use,
        Effect::Lift(_) => !special.is_generalised,
        Effect::Elevator(_) => special.trigger == Trigger::Walk,
        _ => false,
    })
}

/// What a line offers a player, in outline: enough to find one's way, or to colour a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LineRole {
    /// How it is set off.
    pub trigger: Trigger,
    /// Whether it works more than once.
    pub repeats: bool,
    /// The key that it asks for.
    pub lock: Option<Lock>,
    /// What it does.
    pub purpose: LinePurpose,
}

/// The broad kinds of thing that a line can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias("EV_DoFloor", "EV_BuildStairs", "EV_DoDonut", "T_MoveFloor"))]
pub enum LinePurpose {
    /// It opens the door in its own back sector.
    #[doc(alias = "EV_VerticalDoor")]
    OpensDoorBehind,
    /// It opens the doors in the sectors with its tag.
    #[doc(alias("EV_DoDoor", "T_VerticalDoor", "P_SpawnDoorRaiseIn5Mins"))]
    OpensDoors,
    /// It lowers the lifts with its tag, which then come back.
    #[doc(alias("EV_DoPlat", "T_PlatRaise", "EV_StopPlat", "P_ActivateInStasis"))]
    CallsLifts,
    /// It lowers the floors with its tag, or sets them going up and down.
    LowersFloors,
    /// It raises the floors with its tag.
    RaisesFloors,
    /// It raises flights of stairs that start in the sectors with its tag.
    BuildsStairs,
    /// Crossed from the front, it teleports to the sector with its tag.
    #[doc(alias = "EV_Teleport")]
    Teleports,
    /// It ends the level.
    Exits,
    /// It moves something else, or changes a light.
    #[doc(alias("EV_DoCeiling", "T_MoveCeiling", "EV_CeilingCrushStop"))]
    #[doc(alias = "P_ActivateInStasisCeiling")]
    Other,
}

/// What a line of this type does for a player in Doom, if anything.
pub fn line_role(special: u16) -> Option<LineRole> {
    line_role_under(GameVersion::Doom19, special)
}

/// The same in any version. A lock that wants any key, or all of them, is given as blue.
pub fn line_role_under(version: GameVersion, special: u16) -> Option<LineRole> {
    let LineSpecial { trigger, repeats, effect, who, lock, acts_behind, .. } =
        LineSpecial::decode(special, !version.is_vanilla())?;
    let purpose = match effect {
        Effect::DoorBehind(..) => LinePurpose::OpensDoorBehind,
        Effect::CustomDoor(DoorPlan { kind: DoorKind::Open | DoorKind::OpenWaitClose, .. }) => {
            if acts_behind {
                LinePurpose::OpensDoorBehind
            } else {
                LinePurpose::OpensDoors
            }
        }
        _ if acts_behind => LinePurpose::Other,
        Effect::Lift(LiftMove::Custom { .. }) | Effect::Elevator(_) => LinePurpose::CallsLifts,
        Effect::CustomPlane(PlanePlan { plane: Plane::Floor, direction, .. }) => match direction {
            Direction::Up => LinePurpose::RaisesFloors,
            Direction::Down => LinePurpose::LowersFloors,
        },
        Effect::Door(DoorKind::Open | DoorKind::OpenWaitClose, _) => LinePurpose::OpensDoors,
        Effect::Lift(LiftMove::LowerWaitRaise(_)) => LinePurpose::CallsLifts,
        Effect::Floor(
            FloorMove::LowerToHighest
            | FloorMove::LowerToLowest
            | FloorMove::LowerFastNearHighest
            | FloorMove::LowerToNext
            | FloorMove::LowerAndChange,
        )
        | Effect::Lift(LiftMove::Perpetual)
        | Effect::Donut => LinePurpose::LowersFloors,
        Effect::Floor(_) | Effect::Lift(_) => LinePurpose::RaisesFloors,
        Effect::Stairs(_) | Effect::CustomStairs(_) => LinePurpose::BuildsStairs,
        Effect::Teleport(TeleportKind::Foggy | TeleportKind::Silent) => LinePurpose::Teleports,
        Effect::Exit | Effect::SecretExit => LinePurpose::Exits,
        _ => LinePurpose::Other,
    };
    (who != Who::Monsters).then_some(LineRole {
        trigger,
        repeats,
        lock: lock.map(Keys::colour),
        purpose,
    })
}
