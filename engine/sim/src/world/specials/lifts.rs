//! Lifts: floors that go back if they meet something.

use ticlock_fixed::Fixed;
use ticlock_wad_tools::map::SectorId;

use super::planes::{DONE, Plane, PlaneMove, Progress, RUNNING, Running, Speed};
use super::triggers::Site;
use crate::state::{Crush, Direction, Lift, LiftKind, Machine};
use crate::tables::Sound;
use crate::world::World;
use crate::{RandomClass, TICS_PER_SECOND};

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
    /// At once to the ceiling, and next time back.
    Toggle,
    Custom {
        target: LiftTarget,
        speed: Fixed,
        wait: i32,
    },
}

/// How far down a generalised lift goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::world) enum LiftTarget {
    LowestFloor,
    NextFloor,
    LowestCeiling,
    /// To and fro between the lowest and highest floors.
    Perpetual,
}

impl World<'_> {
    #[doc(alias("EV_DoPlat", "EV_DoGenLift"))]
    pub(super) fn start_lifts(&mut self, site: Site, how: LiftMove) -> bool {
        let Site { tag, model, .. } = site;
        if matches!(
            how,
            LiftMove::Perpetual
                | LiftMove::Toggle
                | LiftMove::Custom { target: LiftTarget::Perpetual, .. }
        ) {
            self.set_lifts_stopped(tag, false);
        }
        let started = self.start_in_idle(site, Plane::Floor, |world, sector| {
            let lift = world.new_lift(sector, tag, how);
            if lift.kind == LiftKind::Raise {
                world[sector].floor_flat = world[model].floor_flat;
            }
            if how == LiftMove::RaiseToNextAndChange {
                world[sector].special = 0;
            }
            let sound = match lift.kind {
                LiftKind::Raise => Sound::Stnmov,
                LiftKind::Toggle => Sound::Silence,
                _ => Sound::Pstart,
            };
            world.sector_sound(sector, sound);
            world.start_machine(sector, Machine::Lift(lift));
        });
        started || how == LiftMove::Toggle
    }

    fn new_lift(&mut self, sector: SectorId, tag: u16, how: LiftMove) -> Lift {
        let floor = self[sector].floor;
        let rising = Lift {
            kind: LiftKind::Raise,
            direction: Some(Direction::Up),
            stopped: false,
            speed: Fixed::ONE / 2,
            // Vanilla quirk (EV_DoPlat): this is never set, so a blocked one sinks to height 0.
            low: if self.compat.movers_are_initialised { floor } else { Fixed::ZERO },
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
            LiftMove::Perpetual => {
                self.perpetual(sector, RandomClass::Lift, Lift { speed: Fixed::ONE, ..returning })
            }
            LiftMove::Toggle => Lift {
                kind: LiftKind::Toggle,
                direction: Some(Direction::Down),
                speed: Fixed::ONE,
                low: self[sector].ceiling,
                ..returning
            },
            LiftMove::Custom { target, speed, wait } => {
                let lift = Lift {
                    kind: LiftKind::LowerWaitRaise,
                    direction: Some(Direction::Down),
                    speed,
                    wait,
                    ..returning
                };
                match target {
                    LiftTarget::LowestFloor => lift,
                    LiftTarget::NextFloor => Lift {
                        low: self.next_height(sector, Plane::Floor, Direction::Down),
                        ..lift
                    },
                    LiftTarget::LowestCeiling => {
                        Lift { low: self.lowest_ceiling_beside(sector).min(floor), ..lift }
                    }
                    LiftTarget::Perpetual => self.perpetual(sector, RandomClass::CustomLift, lift),
                }
            }
        }
    }

    fn perpetual(&mut self, sector: SectorId, class: RandomClass, lift: Lift) -> Lift {
        let direction = Some(self.random.pick(class, &[Direction::Up, Direction::Down]));
        Lift {
            kind: LiftKind::Perpetual,
            direction,
            high: self.highest_floor_beside(sector).max(lift.high),
            ..lift
        }
    }

    #[doc(alias("EV_StopPlat", "P_ActivateInStasis"))]
    pub(super) fn set_lifts_stopped(&mut self, tag: u16, stopped: bool) {
        for machine in self.machines() {
            match machine {
                Machine::Lift(lift) if lift.tag == tag && lift.stopped != stopped => {
                    lift.stopped = stopped;
                    if lift.kind == LiftKind::Toggle && !stopped {
                        let was_rising = lift.direction == Some(Direction::Up);
                        lift.direction =
                            Some(if was_rising { Direction::Down } else { Direction::Up });
                    }
                }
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
        let toggles = lift.kind == LiftKind::Toggle;
        let crush = if toggles && rising { Crush::Yes } else { Crush::No };
        let movement = PlaneMove { plane: Plane::Floor, direction, speed: lift.speed, goal, crush };
        let progress = self.move_plane(sector, movement);
        if rising && lift.kind == LiftKind::Raise {
            self.grind(sector);
        }
        if toggles {
            lift.stopped = progress == Progress::Arrived;
        } else if progress == Progress::Blocked && rising {
            (lift.direction, lift.countdown) = (Some(Direction::Down), lift.wait);
            self.sector_sound(sector, Sound::Pstart);
        } else if progress == Progress::Arrived {
            (lift.direction, lift.countdown) = (None, lift.wait);
            self.sector_sound(sector, Sound::Pstop);
            // In Boom, one that was to rise once and was sent back can be set off again.
            let gives_up = lift.kind == LiftKind::Raise && !self.compat.old_planes;
            if rising && lift.kind != LiftKind::Perpetual || gives_up {
                return DONE;
            }
        }
        RUNNING
    }
}
