//! The machinery in sectors: what moves floors and ceilings, and what changes lights.

use serde::{Deserialize, Serialize};
use ticlock_fixed::Fixed;
use ticlock_wad_tools::graphics::FlatId;
use ticlock_wad_tools::map::SectorId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct MoverId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Mover {
    pub sector: SectorId,
    pub machine: Machine,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Machine {
    Door(Door),
    Lift(Lift),
    Floor(Floor),
    Ceiling(Ceiling),
    Elevator(Elevator),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Direction {
    Up,
    Down,
}

/// What a moving floor or ceiling does to things in its way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Crush {
    /// It stops for them.
    #[default]
    No,
    /// It hurts them and goes on.
    Yes,
    /// Vanilla quirk (`EV_BuildStairs`): the flag is left as junk that is neither false nor true,
    /// so stairs hurt things and yet stop for them.
    HurtsAndStops,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[doc(alias = "vldoor_t")]
pub(crate) struct Door {
    pub kind: DoorKind,
    pub speed: Fixed,
    /// The tag of the sectors whose lights follow it; 0 for none.
    pub light_tag: u16,
    pub phase: DoorPhase,
    pub top: Fixed,
    pub wait: i32,
    pub countdown: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[doc(alias = "vldoor_e")]
pub(crate) enum DoorKind {
    OpenWaitClose,
    Open,
    Close,
    CloseWaitOpen,
    /// Becomes `OpenWaitClose` when its time comes.
    OpenLater,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum DoorPhase {
    Opening,
    Waiting,
    Closing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[doc(alias = "plat_t")]
pub(crate) struct Lift {
    pub kind: LiftKind,
    /// `None` while it waits at one end.
    pub direction: Option<Direction>,
    pub stopped: bool,
    pub speed: Fixed,
    pub low: Fixed,
    pub high: Fixed,
    pub wait: i32,
    pub countdown: i32,
    pub tag: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[doc(alias = "plattype_e")]
pub(crate) enum LiftKind {
    Perpetual,
    LowerWaitRaise,
    /// Rises once, grinding.
    Raise,
    /// Jumps between floor and ceiling, crushing, and stops each time.
    Toggle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[doc(alias = "floormove_t")]
pub(crate) struct Floor {
    pub direction: Direction,
    pub speed: Fixed,
    pub goal: Fixed,
    pub crush: Crush,
    pub change: Option<Change>,
}

/// What a sector takes on when its floor or ceiling arrives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Change {
    pub flat: FlatId,
    pub special: Option<u16>,
}

/// A floor and a ceiling that move together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[doc(alias = "elevator_t")]
pub(crate) struct Elevator {
    pub direction: Direction,
    pub floor: Fixed,
    pub ceiling: Fixed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[doc(alias = "ceiling_t")]
pub(crate) struct Ceiling {
    pub kind: CeilingKind,
    pub direction: Direction,
    pub stopped: bool,
    /// Vanilla quirk (`P_AddActiveCeiling`): only 30 ceilings are listed. The rest cannot be
    /// stopped, and keep their sector busy for ever.
    pub listed: bool,
    pub speed: Fixed,
    /// The speed that it goes back to after slowing on something; `None` if it never slows.
    pub full_speed: Option<Fixed>,
    pub crush: Crush,
    pub change: Option<Change>,
    pub low: Fixed,
    pub high: Fixed,
    pub tag: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[doc(alias = "ceiling_e")]
pub(crate) enum CeilingKind {
    LowerToFloor,
    LowerNearFloor,
    RaiseToHighest,
    Crusher,
    FastCrusher,
    SilentCrusher,
    /// A crusher that makes no sound even at its ends.
    MuteCrusher,
    LowerToLowest,
    LowerToHighestFloor,
    /// A generalised ceiling, which moves once.
    Custom,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Light {
    pub sector: SectorId,
    pub effect: LightEffect,
    pub dim: i32,
    pub bright: i32,
    pub countdown: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum LightEffect {
    #[doc(alias = "fireflicker_t")]
    Fire,
    #[doc(alias = "lightflash_t")]
    Blink,
    #[doc(alias = "strobe_t")]
    Strobe { dark_tics: i32 },
    #[doc(alias = "glow_t")]
    Glow(Direction),
}
