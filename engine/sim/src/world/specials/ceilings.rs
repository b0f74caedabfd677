//! Ceilings that move, and crushers.

use ticlock_fixed::Fixed;
use ticlock_wad_tools::map::SectorId;

use super::planes::{DONE, Plane, PlaneMove, Progress, RUNNING, Running};
use crate::state::{Ceiling, CeilingKind, Crush, Direction, Machine};
use crate::tables::Sound;
use crate::world::World;

#[doc(alias = "MAXCEILINGS")]
const MAX_LISTED: usize = 30;
const CRUSHER_GAP: Fixed = Fixed::from_int(8);

impl CeilingKind {
    fn is_crusher(self) -> bool {
        matches!(self, Self::Crusher | Self::FastCrusher | Self::SilentCrusher)
    }

    fn slows_on_contact(self) -> bool {
        matches!(self, Self::Crusher | Self::SilentCrusher | Self::LowerNearFloor)
    }
}

impl World<'_> {
    #[doc(alias = "EV_DoCeiling")]
    pub(super) fn start_ceilings(&mut self, tag: u16, kind: CeilingKind) -> bool {
        if kind.is_crusher() {
            self.set_ceilings_stopped(tag, false);
        }
        self.start_in_idle(tag, |world, sector| {
            let (direction, high) = match kind {
                CeilingKind::RaiseToHighest => {
                    (Direction::Up, world.highest_ceiling_beside(sector))
                }
                _ => (Direction::Down, world[sector].ceiling),
            };
            let gap = if kind == CeilingKind::LowerToFloor { Fixed::ZERO } else { CRUSHER_GAP };
            let ceiling = Ceiling {
                kind,
                direction,
                stopped: false,
                listed: world.listed_ceilings().count() < MAX_LISTED,
                speed: Fixed::from_int(if kind == CeilingKind::FastCrusher { 2 } else { 1 }),
                low: world[sector].floor + gap,
                high,
                tag,
            };
            world.start_machine(sector, Machine::Ceiling(ceiling));
        })
    }

    #[doc(alias = "P_AddActiveCeiling")]
    fn listed_ceilings(&mut self) -> impl Iterator<Item = &mut Ceiling> {
        self.machines().filter_map(|machine| match machine {
            Machine::Ceiling(ceiling) if ceiling.listed => Some(ceiling),
            _ => None,
        })
    }

    #[doc(alias("EV_CeilingCrushStop", "P_ActivateInStasisCeiling"))]
    pub(super) fn set_ceilings_stopped(&mut self, tag: u16, stopped: bool) {
        let tagged = self.listed_ceilings().filter(|ceiling| ceiling.tag == tag);
        tagged.for_each(|ceiling| ceiling.stopped = stopped);
    }

    #[doc(alias = "T_MoveCeiling")]
    pub(super) fn run_ceiling(&mut self, sector: SectorId, ceiling: &mut Ceiling) -> Running {
        let Ceiling { kind, direction, speed, stopped, .. } = *ceiling;
        if stopped {
            return RUNNING;
        }
        let (goal, crush, back) = match direction {
            Direction::Up => (ceiling.high, Crush::No, Direction::Down),
            Direction::Down if kind.is_crusher() => (ceiling.low, Crush::Yes, Direction::Up),
            Direction::Down => (ceiling.low, Crush::No, Direction::Up),
        };
        let progress = self
            .move_plane(sector, PlaneMove { plane: Plane::Ceiling, direction, speed, goal, crush });
        if kind != CeilingKind::SilentCrusher {
            self.grind(sector);
        } else if progress == Progress::Arrived {
            self.sector_sound(sector, Sound::Pstop);
        }
        match progress {
            Progress::Arrived if kind.is_crusher() => {
                ceiling.direction = back;
                if direction == Direction::Down && kind.slows_on_contact() {
                    ceiling.speed = Fixed::ONE;
                }
            }
            Progress::Arrived if ceiling.listed => return DONE,
            Progress::Blocked if kind.slows_on_contact() => ceiling.speed = Fixed::ONE / 8,
            _ => {}
        }
        RUNNING
    }
}
