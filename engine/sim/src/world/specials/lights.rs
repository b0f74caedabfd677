//! Lights that flicker, blink and glow, and lines that switch them.

use ticlock_fixed::Fixed;
use ticlock_wad_tools::map::SectorId;

use super::sector_types::KIND;
use crate::RandomClass;
use crate::state::{Direction, Light, LightEffect, Thinker};
use crate::world::World;

#[doc(alias = "FASTDARK")]
pub(super) const FAST_STROBE: LightEffect = LightEffect::Strobe { dark_tics: 15 };
#[doc(alias = "SLOWDARK")]
pub(super) const SLOW_STROBE: LightEffect = LightEffect::Strobe { dark_tics: 35 };
#[doc(alias = "STROBEBRIGHT")]
const STROBE_BRIGHT_TICS: i32 = 5;
const FIRE_TICS: i32 = 4;
const FIRE_STEP: i32 = 16;
#[doc(alias = "GLOWSPEED")]
const GLOW_STEP: i32 = 8;
/// Masks for a random byte. With 64, a blinking light stays bright for 1 tic or for 65.
const BLINK_BRIGHT_MASK: i32 = 64;
const BLINK_DARK_MASK: i32 = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::world) enum LightChange {
    To(i32),
    ToBrightest,
    ToDimmest,
    Strobe,
}

/// Whether all strobes of a kind flash together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::world) enum Timing {
    InStep,
    Random,
}

impl World<'_> {
    #[doc(alias("P_SpawnFireFlicker", "P_SpawnLightFlash", "P_SpawnStrobeFlash"))]
    #[doc(alias = "P_SpawnGlowingLight")]
    pub(super) fn start_light(&mut self, sector: SectorId, effect: LightEffect, timing: Timing) {
        let (bright, dim) = (self[sector].light, self.dimmest_around(sector));
        let (dim, countdown) = match effect {
            LightEffect::Fire => (dim + FIRE_STEP, FIRE_TICS),
            LightEffect::Blink => {
                (dim, (self.random.byte(RandomClass::Lights) & BLINK_BRIGHT_MASK) + 1)
            }
            LightEffect::Glow(_) => (dim, 1),
            LightEffect::Strobe { .. } => {
                let delay = if timing == Timing::InStep {
                    1
                } else {
                    self.random.die(RandomClass::Lights, 8)
                };
                (if dim == bright { 0 } else { dim }, delay)
            }
        };
        self[sector].special &= if self.compat.extended_maps { !KIND } else { 0 };
        self.level.thinkers.push(Thinker::Light(self.level.lights.len() as u32));
        self.level.lights.push(Light { sector, effect, dim, bright, countdown });
    }

    #[doc(alias = "P_FindMinSurroundingLight")]
    fn dimmest_around(&self, sector: SectorId) -> i32 {
        self.neighbours(sector).map(|other| other.light).fold(self[sector].light, i32::min)
    }

    #[doc(alias("EV_LightTurnOn", "EV_TurnTagLightsOff", "EV_StartLightStrobing"))]
    pub(super) fn change_lights(&mut self, tag: u16, change: LightChange) {
        // Vanilla quirk (EV_LightTurnOn): all tagged sectors take the first one's brightest.
        let mut brightest = 0;
        for &sector in self.geometry.tagged(tag) {
            match change {
                LightChange::To(level) => self[sector].light = level,
                LightChange::ToDimmest => self[sector].light = self.dimmest_around(sector),
                LightChange::ToBrightest => {
                    if brightest == 0 || !self.compat.old_neighbours {
                        brightest =
                            self.neighbours(sector).map(|other| other.light).fold(0, i32::max);
                    }
                    self[sector].light = brightest;
                }
                LightChange::Strobe if self[sector].is_busy() && !self.compat.separate_movers => {}
                LightChange::Strobe => self.start_light(sector, SLOW_STROBE, Timing::Random),
            }
        }
    }

    /// Sets lights a `share` of the way from their dimmest neighbour's to their brightest's.
    #[doc(alias = "EV_LightTurnOnPartway")]
    pub(super) fn light_partly(&mut self, tag: u16, share: Fixed) {
        let share = share.clamp(Fixed::ZERO, Fixed::ONE);
        for &sector in self.geometry.tagged(tag) {
            let brightest = self.neighbours(sector).map(|other| other.light).fold(0, i32::max);
            self[sector].light =
                (share * brightest + (Fixed::ONE - share) * self.dimmest_around(sector)).floor();
        }
    }

    /// Changes a light whose wait is over.
    #[inline(always)]
    #[doc(alias("T_FireFlicker", "T_LightFlash", "T_StrobeFlash", "T_Glow"))]
    pub(in crate::world) fn light_think(&mut self, index: usize) {
        let light = &mut self.level.lights[index];
        let Light { dim, bright, .. } = *light;
        let level = &mut self.level.sectors[light.sector.index()].light;
        (*level, light.countdown) = match &mut light.effect {
            LightEffect::Fire => {
                let dip = (self.random.byte(RandomClass::Lights) & 3) * FIRE_STEP;
                (
                    if level.saturating_sub(dip) < dim { dim } else { bright.saturating_sub(dip) },
                    FIRE_TICS,
                )
            }
            LightEffect::Blink if *level == bright => {
                (dim, (self.random.byte(RandomClass::Lights) & BLINK_DARK_MASK) + 1)
            }
            LightEffect::Blink => {
                (bright, (self.random.byte(RandomClass::Lights) & BLINK_BRIGHT_MASK) + 1)
            }
            LightEffect::Strobe { .. } if *level == dim => (bright, STROBE_BRIGHT_TICS),
            LightEffect::Strobe { dark_tics } => (dim, *dark_tics),
            LightEffect::Glow(direction) => (glow(*level, direction, dim, bright), 1),
        };
    }
}

/// The next level of a glow, which rests for a tic as it turns.
fn glow(level: i32, direction: &mut Direction, dim: i32, bright: i32) -> i32 {
    match *direction {
        Direction::Down if level.saturating_sub(GLOW_STEP) > dim => return level - GLOW_STEP,
        Direction::Up if level.saturating_add(GLOW_STEP) < bright => return level + GLOW_STEP,
        Direction::Down => *direction = Direction::Up,
        Direction::Up => *direction = Direction::Down,
    }
    level
}

impl Light {
    /// Counts a tic off the time until it changes. Returns whether any is left.
    #[inline]
    pub(in crate::world) fn wait(&mut self) -> bool {
        self.countdown = self.countdown.wrapping_sub(1);
        self.countdown != 0
    }
}
