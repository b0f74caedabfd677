//! What each sector type means, as a level starts and to a player who stands in it.

use ticlock_wad_tools::map::SectorId;

use super::lights::{FAST_STROBE, SLOW_STROBE, Timing};
use crate::state::{Direction, LightEffect};
use crate::tables::ThingFlags;
use crate::world::combat::TELEFRAG_DAMAGE;
use crate::world::{World, count};
use crate::{Power, RandomClass, Seat, Sector, ThingId};

/// From Boom on, a sector's type is one of Doom's in the low bits, and flags above them.
pub(crate) const KIND: u16 = 0x1f;
const DAMAGE: u16 = 0x60;
const SECRET: u16 = 0x80;
pub(in crate::world) const HAS_FRICTION: u16 = 0x100;
pub(in crate::world) const HAS_PUSHERS: u16 = 0x200;
/// In MBF21 this makes the damage bits choose a kind of death.
const KILLS_PLAYERS: u16 = 0x1000;
const KILLS_MONSTERS: u16 = 0x2000;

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
            let kind = if self.compat.extended_maps { number & KIND } else { number };
            self.level.totals.secrets +=
                i32::from(self.compat.extended_maps && number & SECRET != 0);
            match SectorSpecial::decode(kind) {
                Some(SectorSpecial::Light(effect, timing)) => {
                    self.start_light(sector, effect, timing)
                }
                Some(SectorSpecial::HurtAndStrobe) => {
                    self.start_light(sector, FAST_STROBE, Timing::Random);
                    self[sector].special |= if self.compat.extended_maps { DAMAGE } else { number };
                }
                Some(SectorSpecial::Secret) if kind == number => self.level.totals.secrets += 1,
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

    /// Whether a sector has friction or pushers. dsda-doom keeps those when a timed door clears its type.
    pub(in crate::world) fn has_force(&self, sector: SectorId, flag: u16) -> bool {
        let special = match (self[sector].special, self.geometry.map[sector].special) {
            (0, first)
                if matches!(
                    SectorSpecial::decode(first & KIND),
                    Some(SectorSpecial::DoorClosesLater | SectorSpecial::DoorOpensLater)
                ) =>
            {
                first
            }
            (now, _) => now,
        };
        special & flag != 0
    }

    #[doc(alias = "P_PlayerInSpecialSector")]
    pub(in crate::world) fn feel_sector(&mut self, seat: Seat, body: ThingId) {
        let sector = self[body].sector;
        let Sector { special, floor, .. } = self[sector];
        if special == 0 || self[body].z != floor {
            return;
        }
        if self.compat.extended_maps && special > KIND {
            return self.feel_flags(seat, body, sector);
        }
        let damage = self[sector].floor_damage();
        match SectorSpecial::decode(special) {
            Some(SectorSpecial::Secret) => {
                count(&mut self[seat].score.secrets);
                self[sector].special = 0;
            }
            Some(SectorSpecial::HurtThenExit) => {
                self[seat].god_mode &= self.compat.god_is_absolute;
                self.burn(body, damage);
                if self[seat].health <= 10 {
                    self.exit_level();
                }
            }
            Some(_) => self.burn_unless_suited(seat, body, damage),

            // Doom stops here, and Crispy Doom plays on. A `Survey` warns of it.
            None => {}
        }
    }

    fn feel_flags(&mut self, seat: Seat, body: ThingId, sector: SectorId) {
        let special = self[sector].special;
        let degree = usize::from((special & DAMAGE) >> DAMAGE.trailing_zeros());
        if self.compat.mbf21_maps && special & KILLS_PLAYERS != 0 {
            self.kill_on_floor(seat, body, degree);
        } else if degree > 0 {
            self.burn_unless_suited(seat, body, [0, 5, 10, WORST_BURN][degree]);
        }
        if special & SECRET != 0 {
            count(&mut self[seat].score.secrets);
            let rest = special & !SECRET;
            self[sector].special = if rest > KIND { rest } else { 0 };
        }
    }

    /// Kills a player unless protected, or whatever they have; or kills all, and takes either exit.
    fn kill_on_floor(&mut self, seat: Seat, body: ThingId, degree: usize) {
        let is_protected = [Power::Invulnerability, Power::RadiationSuit]
            .into_iter()
            .any(|it| self[seat].has_power(it));
        match degree {
            0 if is_protected => {}
            0 | 1 => self.damage(body, None, None, TELEFRAG_DAMAGE),
            _ => {
                for seat in self.present_seats() {
                    self.damage(self.body_of(seat), None, None, TELEFRAG_DAMAGE);
                }
                if degree == 2 { self.exit_level() } else { self.take_secret_exit() }
            }
        }
    }

    /// Kills a monster that stands in one of MBF21's sectors for that.
    #[inline]
    pub(in crate::world) fn feel_deadly_floor(&mut self, id: ThingId) {
        if self.stands_on_deadly_floor(id) {
            self.damage(id, None, None, TELEFRAG_DAMAGE);
        }
    }

    #[inline]
    pub(in crate::world) fn stands_on_deadly_floor(&self, id: ThingId) -> bool {
        let thing = &self[id];
        self.compat.mbf21_maps
            && self[thing.sector].special & KILLS_MONSTERS != 0
            && thing.is(ThingFlags::SHOOTABLE)
            && thing.z == thing.floor_z
            && thing.player.is_none()
            && !thing.is(ThingFlags::FLOATS)
    }

    /// Gives a sector another's type, which those who wait in it may feel.
    pub(super) fn change_special(&mut self, sector: SectorId, special: u16) {
        if special & !self[sector].special & KILLS_MONSTERS != 0 {
            let inside = self.level.things().filter(|(_, thing)| thing.sector == sector);
            Vec::from_iter(inside.map(|(id, _)| id)).into_iter().for_each(|id| self.disturb(id));
        }
        self[sector].special = special;
    }

    fn burn_unless_suited(&mut self, seat: Seat, body: ThingId, damage: i32) {
        let protected = self[seat].has_power(Power::RadiationSuit);
        if !protected
            || damage == WORST_BURN && self.random.byte(RandomClass::SuitLeak) < SUIT_LEAK_CHANCE
        {
            self.burn(body, damage);
        }
    }

    fn burn(&mut self, body: ThingId, damage: i32) {
        if self.every(TICS_BETWEEN_BURNS) {
            self.damage(body, None, None, damage);
        }
    }
}
