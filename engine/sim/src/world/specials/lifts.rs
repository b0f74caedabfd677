//! Lifts: floors that go back if they meet something.

use ticlock_fixed::Fixed;
use ticlock_wad_tools::map::SectorId;

use super::planes::{DONE, Plane, PlaneMove, Progress, RUNNING, Running, Speed};
use crate::TICS_PER_SECOND;
use crate::state::{Crush, Direction, Lift, LiftKind, Machine};
use crate::tables::Sound;
use crate::world::World;

#[doc(alias = "PLATWAIT")]
const REST_TICS: i32 = 3 * TICS_PER_SECOND as i32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::world) enum LiftMove {
    LowerWaitRaise(Speed),
    Perpetual,
    /// By this many units, taking the flat in front of the line.
    RaiseAndChange(i32),
    /// To the next floor up, taking the flat in front of the line and losing any damage.
    RaiseToNextAndChange,
}

impl World<'_> {
    #[doc(alias = "EV_DoPlat")]
    pub(super) fn start_lifts(&mut self, tag: u16, how: LiftMove, model: Option<SectorId>) -> bool {
        if how == LiftMove::Perpetual {
            self.set_lifts_stopped(tag, false);
        }
        self.start_in_idle(tag, |world, sector| {
            let lift = world.new_lift(sector, tag, how);
            if lift.kind == LiftKind::Raise {
                world[sector].floor_flat = world[model.unwrap_or(sector)].floor_flat;
            }
            if how == LiftMove::RaiseToNextAndChange {
                world[sector].special = 0;
            }
            world.sector_sound(
                sector,
                if lift.kind == LiftKind::Raise { Sound::Stnmov } else { Sound::Pstart },
            );
            world.start_machine(sector, Machine::Lift(lift));
        })
    }

    fn new_lift(&mut self, sector: SectorId, tag: u16, how: LiftMove) -> Lift {
        let floor = self[sector].floor;
        let rising = Lift {
            kind: LiftKind::Raise,
            direction: Some(Direction::Up),
            stopped: false,
            speed: Fixed::ONE / 2,
            // Vanilla quirk (EV_DoPlat): this is never set, so a blocked one sinks to height 0.
            low: Fixed::ZERO,
            high: floor,
            wait: 0,
            countdown: 0,
            tag,
        };
        let returning = Lift { low: self.lowest_floor_around(sector), wait: REST_TICS, ..rising };
        match how {
            LiftMove::RaiseAndChange(units) => {
                Lift { high: floor + Fixed::from_int(units), ..rising }
            }
            LiftMove::RaiseToNextAndChange => Lift { high: self.next_floor_up(sector), ..rising },
            LiftMove::LowerWaitRaise(speed) => Lift {
                kind: LiftKind::LowerWaitRaise,
                direction: Some(Direction::Down),
                speed: Fixed::from_int(if speed == Speed::Fast { 8 } else { 4 }),
                ..returning
            },
            LiftMove::Perpetual => Lift {
                kind: LiftKind::Perpetual,
                direction: Some(self.random.pick(&[Direction::Up, Direction::Down])),
                speed: Fixed::ONE,
                high: self.highest_floor_beside(sector).max(floor),
                ..returning
            },
        }
    }

    #[doc(alias("EV_StopPlat", "P_ActivateInStasis"))]
    pub(super) fn set_lifts_stopped(&mut self, tag: u16, stopped: bool) {
        for machine in self.machines() {
            match machine {
                Machine::Lift(lift) if lift.tag == tag => lift.stopped = stopped,
                _ => {}
            }
        }
    }

    #[doc(alias = "T_PlatRaise")]
    pub(super) fn run_lift(&mut self, sector: SectorId, lift: &mut Lift) -> Running {
        if lift.stopped {
            return RUNNING;
        }
        let Some(direction) = lift.direction else {
            lift.countdown = lift.countdown.wrapping_sub(1);
            if lift.countdown == 0 {
                let at_bottom = self[sector].floor == lift.low;
                lift.direction = Some(if at_bottom { Direction::Up } else { Direction::Down });
                self.sector_sound(sector, Sound::Pstart);
            }
            return RUNNING;
        };
        let rising = direction == Direction::Up;
        let goal = if rising { lift.high } else { lift.low };
        let movement =
            PlaneMove { plane: Plane::Floor, direction, speed: lift.speed, goal, crush: Crush::No };
        let progress = self.move_plane(sector, movement);
        if rising && lift.kind == LiftKind::Raise {
            self.grind(sector);
        }
        if progress == Progress::Blocked && rising {
            (lift.direction, lift.countdown) = (Some(Direction::Down), lift.wait);
            self.sector_sound(sector, Sound::Pstart);
        } else if progress == Progress::Arrived {
            (lift.direction, lift.countdown) = (None, lift.wait);
            self.sector_sound(sector, Sound::Pstop);
            if rising && lift.kind != LiftKind::Perpetual {
                return DONE;
            }
        }
        RUNNING
    }
}
