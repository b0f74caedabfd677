//! What each line type means. A WAD's numbers are decoded here and nowhere else.

use super::floors::FloorMove;
use super::lifts::LiftMove;
use super::lights::LightChange;
use super::planes::Speed;
use crate::state::{CeilingKind, DoorKind};
use crate::{Key, Message};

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

    pub(super) fn refusal(self, effect: Effect) -> Message {
        let [door, switch] = match self {
            Self::Blue => [Message::BlueDoorLocked, Message::BlueSwitchLocked],
            Self::Yellow => [Message::YellowDoorLocked, Message::YellowSwitchLocked],
            Self::Red => [Message::RedDoorLocked, Message::RedSwitchLocked],
        };
        if matches!(effect, Effect::DoorBehind(..)) { door } else { switch }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::world) enum Effect {
    /// A door in the line's own back sector. All other effects act on tagged sectors.
    DoorBehind(DoorKind, Speed),
    Door(DoorKind, Speed),
    Floor(FloorMove),
    Lift(LiftMove),
    StopLift,
    Ceiling(CeilingKind),
    StopCeiling,
    RaiseCeilingLowerFloor,
    Stairs(Speed),
    Donut,
    Light(LightChange),
    Teleport,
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
    pub lock: Option<Lock>,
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
        ([  16,  76,   0,   0], Door(CloseWaitOpen, Normal)),
        ([ 108, 105, 111, 114], Door(OpenWaitClose, Fast)),
        ([ 109, 106, 112, 115], Door(Open, Fast)),
        ([ 110, 107, 113, 116], Door(Close, Fast)),
        ([  19,  83, 102,  45], Floor(FloorMove::LowerToHighest)),
        ([  38,  82,  23,  60], Floor(FloorMove::LowerToLowest)),
        ([  36,  98,  71,  70], Floor(FloorMove::LowerFastNearHighest)),
        ([  37,  84,   0,   0], Floor(FloorMove::LowerAndChange)),
        ([   5,  91, 101,  64], Floor(FloorMove::RaiseToCeiling)),
        ([  56,  94,  55,  65], Floor(FloorMove::RaiseAndCrush)),
        ([ 119, 128,  18,  69], Floor(FloorMove::RaiseToNext(Normal))),
        ([ 130, 129, 131, 132], Floor(FloorMove::RaiseToNext(Fast))),
        ([  30,  96,   0,   0], Floor(FloorMove::RaiseByTexture)),
        ([  58,  92,   0,   0], Floor(FloorMove::RaiseBy(24))),
        ([   0,   0, 140,   0], Floor(FloorMove::RaiseBy(512))),
        ([  59,  93,   0,   0], Floor(FloorMove::RaiseAndChange(24))),
        ([  10,  88,  21,  62], Lift(LiftMove::LowerWaitRaise(Normal))),
        ([ 121, 120, 122, 123], Lift(LiftMove::LowerWaitRaise(Fast))),
        ([  22,  95,  20,  68], Lift(LiftMove::RaiseToNextAndChange)),
        ([   0,   0,  15,  66], Lift(LiftMove::RaiseAndChange(24))),
        ([   0,   0,  14,  67], Lift(LiftMove::RaiseAndChange(32))),
        ([  53,  87,   0,   0], Lift(LiftMove::Perpetual)),
        ([  54,  89,   0,   0], StopLift),
        ([   0,   0,  41,  43], Ceiling(LowerToFloor)),
        ([  44,  72,   0,   0], Ceiling(LowerNearFloor)),
        ([  25,  73,  49,   0], Ceiling(Crusher)),
        ([   6,  77,   0,   0], Ceiling(FastCrusher)),
        ([ 141,   0,   0,   0], Ceiling(SilentCrusher)),
        ([  57,  74,   0,   0], StopCeiling),
        ([  40,   0,   0,   0], RaiseCeilingLowerFloor),
        ([   8,   0,   7,   0], Stairs(Normal)),
        ([ 100,   0, 127,   0], Stairs(Fast)),
        ([   0,   0,   9,   0], Donut),
        ([  35,  79,   0, 139], Light(LightChange::To(35))),
        ([  13,  81,   0, 138], Light(LightChange::To(255))),
        ([  12,  80,   0,   0], Light(LightChange::ToBrightest)),
        ([ 104,   0,   0,   0], Light(LightChange::ToDimmest)),
        ([  17,   0,   0,   0], Light(LightChange::Strobe)),
        ([  39,  97,   0,   0], Teleport),
        ([   0,  52,  11,   0], Exit),
        ([   0, 124,  51,   0], SecretExit),
    ]
};

const HIGHEST_TYPE: usize = 141;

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
            });
        }
        cell += 1;
    }
    table
};

impl LineSpecial {
    /// The types outside the table are variations on those in it.
    pub fn decode(number: u16) -> Option<Self> {
        let plain = |number: u16| *SPECIALS.get(usize::from(number))?;
        let locked = |like, lock| Some(Self { lock: Some(lock), ..plain(like)? });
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
            _ => plain(number),
        }?;
        let who = match number {
            125 | 126 => Who::Monsters,
            // Vanilla quirk (P_UseSpecialLine): monsters try 32 to 34, and stay stuck at the lock.
            1 | 4 | 10 | 32..=34 | 39 | 46 | 88 | 97 => Who::Anyone,
            _ => Who::Players,
        };
        Some(Self { who, ..special })
    }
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

/// What a line of this type does for a player, if anything.
pub fn line_role(special: u16) -> Option<LineRole> {
    let LineSpecial { trigger, repeats, effect, who, lock } = LineSpecial::decode(special)?;
    let purpose = match effect {
        Effect::DoorBehind(..) => LinePurpose::OpensDoorBehind,
        Effect::Door(DoorKind::Open | DoorKind::OpenWaitClose, _) => LinePurpose::OpensDoors,
        Effect::Lift(LiftMove::LowerWaitRaise(_)) => LinePurpose::CallsLifts,
        Effect::Floor(
            FloorMove::LowerToHighest
            | FloorMove::LowerToLowest
            | FloorMove::LowerFastNearHighest
            | FloorMove::LowerAndChange,
        )
        | Effect::Lift(LiftMove::Perpetual)
        | Effect::Donut => LinePurpose::LowersFloors,
        Effect::Floor(_) | Effect::Lift(_) => LinePurpose::RaisesFloors,
        Effect::Stairs(_) => LinePurpose::BuildsStairs,
        Effect::Teleport => LinePurpose::Teleports,
        Effect::Exit | Effect::SecretExit => LinePurpose::Exits,
        _ => LinePurpose::Other,
    };
    (who != Who::Monsters).then_some(LineRole { trigger, repeats, lock, purpose })
}
