//! What each sector type means, as a level starts and to a player who stands in it.

use ticlock_wad_tools::map::SectorId;

use super::lights::{FAST_STROBE, SLOW_STROBE, Timing};
use crate::state::{Direction, LightEffect};
use crate::world::{World, count};
use crate::{Power, Seat, Sector, ThingId};

const TICS_BETWEEN_BURNS: u32 = 32;
const WORST_BURN: i32 = 20;
/// The chance in 256, each tic, that the worst floors burn through a radiation suit.
const SUIT_LEAK_CHANCE: i32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::world) enum SectorSpecial {
    Light(LightEffect, Timing),
    Hurt(i32),
    HurtAndStrobe,
    /// Hurts even a god, never kills, and ends the level when the player is nearly dead.
    HurtThenExit,
    Secret,
    DoorClosesLater,
    DoorOpensLater,
}

impl SectorSpecial {
    pub fn decode(number: u16) -> Option<Self> {
        Some(match number {
            1 => Self::Light(LightEffect::Blink, Timing::Random),
            2 => Self::Light(FAST_STROBE, Timing::Random),
            3 => Self::Light(SLOW_STROBE, Timing::Random),
            4 => Self::HurtAndStrobe,
            5 => Self::Hurt(10),
            7 => Self::Hurt(5),
            8 => Self::Light(LightEffect::Glow(Direction::Down), Timing::InStep),
            9 => Self::Secret,
            10 => Self::DoorClosesLater,
            11 => Self::HurtThenExit,
            12 => Self::Light(SLOW_STROBE, Timing::InStep),
            13 => Self::Light(FAST_STROBE, Timing::InStep),
            14 => Self::DoorOpensLater,
            16 => Self::Hurt(WORST_BURN),
            17 => Self::Light(LightEffect::Fire, Timing::InStep),
            _ => return None,
        })
    }
}

impl Sector {
    /// The damage that standing here does, about once a second.
    fn floor_damage(&self) -> i32 {
        match SectorSpecial::decode(self.special) {
            Some(SectorSpecial::Hurt(damage)) => damage,
            Some(SectorSpecial::HurtAndStrobe | SectorSpecial::HurtThenExit) => WORST_BURN,
            _ => 0,
        }
    }
}

pub(crate) fn is_known_sector_type(number: u16) -> bool {
    number == 0 || SectorSpecial::decode(number).is_some()
}

impl World<'_> {
    #[doc(alias = "P_SpawnSpecials")]
    pub(in crate::world) fn start_sector_effects(&mut self) {
        for sector in (0..self.level.sectors.len()).map(SectorId::new) {
            let number = self[sector].special;
            match SectorSpecial::decode(number) {
                Some(SectorSpecial::Light(effect, timing)) => {
                    self.start_light(sector, effect, timing)
                }
                Some(SectorSpecial::HurtAndStrobe) => {
                    self.start_light(sector, FAST_STROBE, Timing::Random);
                    self[sector].special = number;
                }
                Some(SectorSpecial::Secret) => self.level.totals.secrets += 1,
                Some(SectorSpecial::DoorClosesLater) => {
                    self.close_door_later(sector);
                    self[sector].special = 0;
                }
                Some(SectorSpecial::DoorOpensLater) => {
                    self.open_door_later(sector);
                    self[sector].special = 0;
                }
                _ => {}
            }
        }
    }

    #[doc(alias = "P_PlayerInSpecialSector")]
    pub(in crate::world) fn feel_sector(&mut self, seat: Seat, body: ThingId) {
        let sector = self[body].sector;
        let Sector { special, floor, .. } = self[sector];
        if special == 0 || self[body].z != floor {
            return;
        }
        let damage = self[sector].floor_damage();
        match SectorSpecial::decode(special) {
            Some(SectorSpecial::Secret) => {
                count(&mut self[seat].score.secrets);
                self[sector].special = 0;
            }
            Some(SectorSpecial::HurtThenExit) => {
                self[seat].god_mode = false;
                self.burn(body, damage);
                if self[seat].health <= 10 {
                    self.exit_level();
                }
            }
            Some(_) => {
                let protected = self[seat].has_power(Power::RadiationSuit);
                if !protected || damage == WORST_BURN && self.random.byte() < SUIT_LEAK_CHANCE {
                    self.burn(body, damage);
                }
            }
            // Doom stops here, and Crispy Doom plays on. A `Survey` warns of it.
            None => {}
        }
    }

    fn burn(&mut self, body: ThingId, damage: i32) {
        if self.every(TICS_BETWEEN_BURNS) {
            self.damage(body, None, None, damage);
        }
    }
}
