//! Ceilings that move, and crushers.

use ticlock_fixed::Fixed;
use ticlock_wad_tools::map::SectorId;

use super::planes::{DONE, Plane, PlaneMove, Progress, RUNNING, Running};
use super::triggers::Site;
use crate::state::{Ceiling, CeilingKind, Crush, Direction, Machine};
use crate::tables::Sound;
use crate::world::World;

#[doc(alias = "MAXCEILINGS")]
const MAX_LISTED: usize = 30;
const CRUSHER_GAP: Fixed = Fixed::from_int(8);

/// Generalised crushers that are this fast do not slow down on what they meet.
const RELENTLESS_SPEED: Fixed = Fixed::from_int(3);

impl CeilingKind {
    fn is_crusher(self) -> bool {
        matches!(self, Self::Crusher | Self::FastCrusher | Self::SilentCrusher | Self::MuteCrusher)
    }
}

impl World<'_> {
    #[doc(alias = "EV_DoCeiling")]
    pub(super) fn start_ceilings(&mut self, site: Site, kind: CeilingKind) -> bool {
        self.start_or_resume(site, kind, |ceiling| ceiling)
    }

    #[doc(alias = "EV_DoGenCrusher")]
    pub(super) fn start_custom_crushers(
        &mut self,
        site: Site,
        speed: Fixed,
        is_silent: bool,
    ) -> bool {
        let kind = if is_silent { CeilingKind::MuteCrusher } else { CeilingKind::Crusher };
        let full_speed = (speed < RELENTLESS_SPEED).then_some(speed);
        self.start_or_resume(site, kind, |ceiling| Ceiling { speed, full_speed, ..ceiling })
    }

    fn start_or_resume(
        &mut self,
        site: Site,
        kind: CeilingKind,
        adjust: impl Fn(Ceiling) -> Ceiling,
    ) -> bool {
        let resumed = kind.is_crusher() && self.set_ceilings_stopped(site.tag, false);
        let started = self.start_in_idle(site, Plane::Ceiling, |world, sector| {
            let ceiling = adjust(world.new_ceiling(sector, kind));
            world.start_machine(sector, Machine::Ceiling(ceiling));
        });
        started || resumed && self.compat.lines_wait_to_work
    }

    pub(super) fn new_ceiling(&mut self, sector: SectorId, kind: CeilingKind) -> Ceiling {
        use CeilingKind::*;
        let (direction, high) = match kind {
            RaiseToHighest => (Direction::Up, self.highest_ceiling_beside(sector)),
            _ => (Direction::Down, self[sector].ceiling),
        };
        let low = match kind {
            LowerToFloor => self[sector].floor,
            LowerToLowest => self.lowest_ceiling_beside(sector),
            LowerToHighestFloor => self.highest_floor_beside(sector),
            _ => self[sector].floor + CRUSHER_GAP,
        };
        Ceiling {
            kind,
            direction,
            stopped: false,
            listed: !self.compat.overruns || self.listed_ceilings().count() < MAX_LISTED,
            speed: Fixed::from_int(if kind == FastCrusher { 2 } else { 1 }),
            full_speed: matches!(kind, Crusher | SilentCrusher | LowerNearFloor)
                .then_some(Fixed::ONE),
            crush: if kind.is_crusher() { Crush::Yes } else { Crush::No },
            change: None,
            low,
            high,
            tag: self.geometry.map[sector].tag,
        }
    }

    #[doc(alias = "P_AddActiveCeiling")]
    fn listed_ceilings(&mut self) -> impl Iterator<Item = &mut Ceiling> {
        self.machines().filter_map(|machine| match machine {
            Machine::Ceiling(ceiling) if ceiling.listed => Some(ceiling),
            _ => None,
        })
    }

    /// Returns whether that changed any.
    #[doc(alias("EV_CeilingCrushStop", "P_ActivateInStasisCeiling"))]
    pub(super) fn set_ceilings_stopped(&mut self, tag: u16, stopped: bool) -> bool {
        let changing = self.listed_ceilings().filter(|it| it.tag == tag && it.stopped != stopped);
        changing.map(|ceiling| ceiling.stopped = stopped).count() > 0
    }

    #[doc(alias = "T_MoveCeiling")]
    pub(super) fn run_ceiling(&mut self, sector: SectorId, ceiling: &mut Ceiling) -> Running {
        let Ceiling { kind, direction, speed, stopped, .. } = *ceiling;
        if stopped {
            return RUNNING;
        }
        let (goal, crush, back) = match direction {
            Direction::Up => (ceiling.high, Crush::No, Direction::Down),
            Direction::Down => (ceiling.low, ceiling.crush, Direction::Up),
        };
        let progress = self
            .move_plane(sector, PlaneMove { plane: Plane::Ceiling, direction, speed, goal, crush });
        if !matches!(kind, CeilingKind::SilentCrusher | CeilingKind::MuteCrusher) {
            self.grind(sector);
        } else if progress == Progress::Arrived && kind == CeilingKind::SilentCrusher {
            self.sector_sound(sector, Sound::Pstop);
        }
        match progress {
            Progress::Arrived if kind.is_crusher() => {
                ceiling.direction = back;
                if direction == Direction::Down {
                    ceiling.speed = ceiling.full_speed.unwrap_or(speed);
                }
            }
            Progress::Arrived if ceiling.listed => {
                self.take_change(sector, Plane::Ceiling, ceiling.change);
                return DONE;
            }
            Progress::Blocked if ceiling.full_speed.is_some() => ceiling.speed = Fixed::ONE / 8,
            _ => {}
        }
        RUNNING
    }
}
