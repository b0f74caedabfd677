//! Pain, knock-back and death.

use ticlock_fixed::{Angle, Fixed, Vec2};

use crate::tables::{Mbf21Flags, StateId, ThingFlags, ThingKind, WeaponFlags};
use crate::world::specials::sector_types::SectorSpecial;
use crate::world::things::Height;
use crate::world::{World, count};
use crate::*;

/// Damage that not even invulnerability stops.
const UNSTOPPABLE: i32 = 1000;
#[doc(alias = "BASETHRESHOLD")]
pub(in crate::world) const GRUDGE_STEPS: i32 = 100;
const MAX_DAMAGE_FLASH: i32 = 100;

impl World<'_> {
    /// Hurts `victim`. It is pushed away from `inflictor`, and blames `attacker`.
    #[doc(alias = "P_DamageMobj")]
    pub(in crate::world) fn damage(
        &mut self,
        victim: ThingId,
        inflictor: Option<ThingId>,
        attacker: Option<ThingId>,
        mut damage: i32,
    ) {
        if !self.can_be_hurt(victim) || self[victim].health <= 0 {
            return;
        }
        if self[victim].is(ThingFlags::CHARGING) {
            self[victim].halt();
        }
        let seat = self[victim].player;
        if seat.is_some() && self.settings.skill == Skill::Baby {
            damage >>= 1;
        }
        // A chainsaw would push its victim out of reach.
        let attacking_seat = attacker.and_then(|attacker| self[attacker].player);
        let sawing =
            attacking_seat.is_some_and(|seat| self.weapon_has(seat, WeaponFlags::NOTHRUST));
        if let Some(inflictor) =
            inflictor.filter(|_| !sawing && !self[victim].is(ThingFlags::NO_CLIP))
        {
            self.knock_back(victim, inflictor, damage);
        }
        if let Some(seat) = seat {
            let Some(felt) = self.hurt_player(seat, victim, attacker, damage) else { return };
            damage = felt;
        }
        self.emit(EventKind::Damage { victim, inflictor, attacker, amount: damage });
        self[victim].health = self[victim].health.wrapping_sub(damage);
        if self[victim].health <= 0 {
            self.kill(victim, attacker);
        } else {
            self.react_to_pain(victim, attacker);
        }
    }

    pub(super) fn can_be_hurt(&self, id: ThingId) -> bool {
        self[id].is(ThingFlags::SHOOTABLE) || self.is_mbf(id, ThingFlags::BOUNCES)
    }

    /// Takes all of a thing's health, with nobody to blame.
    pub(in crate::world) fn destroy(&mut self, id: ThingId) {
        self.damage(id, None, None, self[id].health);
    }

    fn knock_back(&mut self, victim: ThingId, inflictor: ThingId, damage: i32) {
        let mut angle = self[inflictor].position.angle_to(self[victim].position);
        let mut push = (Fixed::ONE >> 3) * damage * 100 / self.info(victim).inertia();
        // Killed by a weak hit from far below, it may topple forward off its ledge.
        if damage < 40
            && damage > self[victim].health
            && self[victim].z - self[inflictor].z > Fixed::from_int(64)
            && self.random.byte(RandomClass::Topple) & 1 != 0
        {
            angle += Angle::DEG_180;
            push = push * 4;
        }
        self[victim].momentum += Vec2::polar(push, angle);
        self.upset_balance(victim);
    }

    /// Returns the damage that gets through armour, or `None` if the player is immune.
    fn hurt_player(
        &mut self,
        seat: Seat,
        body: ThingId,
        attacker: Option<ThingId>,
        mut damage: i32,
    ) -> Option<i32> {
        if SectorSpecial::decode(self[self[body].sector].special)
            == Some(SectorSpecial::HurtThenExit)
        {
            damage = damage.min(self[body].health - 1);
        }
        let spared = self.settings.house_rules.no_friendly_fire && self.is_ally(seat, attacker);
        let player = &mut self.players[seat];
        let immune = spared || player.god_mode || player.has_power(Power::Invulnerability);
        if damage < UNSTOPPABLE && immune || player.god_mode && self.compat.god_is_absolute {
            return None;
        }
        if player.armor_class != 0 {
            let mut absorbed = damage / if player.armor_class == 1 { 3 } else { 2 };
            if player.armor <= absorbed {
                (absorbed, player.armor_class) = (player.armor, 0);
            }
            player.armor = player.armor.wrapping_sub(absorbed);
            damage = damage.wrapping_sub(absorbed);
        }
        player.health = player.health.wrapping_sub(damage).max(0);
        player.attacker = attacker;
        player.damage_flash = player.damage_flash.wrapping_add(damage).min(MAX_DAMAGE_FLASH);
        Some(damage)
    }

    fn is_ally(&self, seat: Seat, attacker: Option<ThingId>) -> bool {
        // A missile can outlive its shooter's body, which then has a colour but no player.
        let body = attacker.map(|id| &self[id]).filter(|thing| thing.kind == ThingKind::Player);
        body.and_then(|body| body.player.or(Seat::new(body.colour())))
            .is_some_and(|other| self.settings.are_allies(seat, other))
    }

    fn react_to_pain(&mut self, victim: ThingId, attacker: Option<ThingId>) {
        let info = self.info(victim);
        if self.compat.mbf_things {
            self.call_for_help(victim, attacker);
        }
        let flinches = self.random.byte(RandomClass::Pain) < info.pain_chance
            && !self[victim].is(ThingFlags::CHARGING);
        if flinches {
            if !self.compat.mbf_things {
                self[victim].flags |= ThingFlags::JUST_HIT;
            }
            self.set_frame(victim, info.pain);
        }
        self[victim].reaction = 0;
        if let Some(blamed) = attacker.filter(|&attacker| self.turns_on(victim, attacker)) {
            let is_living_player = |&id: &ThingId| self[id].player.is_some() && self[id].health > 0;
            if let Some(hunted) = self[victim].target.filter(is_living_player) {
                self.emit(EventKind::Provoked { monster: victim, hunted });
            }
            self.remember_enemy(victim, blamed);
            (self[victim].target, self[victim].grudge) = (Some(blamed), GRUDGE_STEPS);
            if self[victim].state == info.spawn && info.see != StateId::NULL {
                self.set_frame(victim, info.see);
            }
        }
        // A friend strikes back at a friend only if it was that one.
        let target = self[victim].target;
        if flinches
            && self.compat.mbf_things
            && (target == attacker || !target.is_some_and(|it| self.are_friends(victim, it)))
        {
            self[victim].flags |= ThingFlags::JUST_HIT;
        }
    }

    /// Arch-viles hold no grudge, and none is held against them.
    fn turns_on(&self, victim: ThingId, attacker: ThingId) -> bool {
        let group = |id| self.info(id).traits.infighting_group;
        let is_free = self[victim].grudge == 0 || self[victim].has(Mbf21Flags::NOTHRESHOLD);
        let forgives = attacker == victim
            || self[attacker].has(Mbf21Flags::DMGIGNORED)
            || group(victim).is_some() && group(victim) == group(attacker);
        is_free && !forgives && (self.compat.infighting || self.are_opposed(victim, attacker))
    }

    #[doc(alias = "P_KillMobj")]
    fn kill(&mut self, victim: ThingId, attacker: Option<ThingId>) {
        let thing = &mut self[victim];
        thing.flags -= ThingFlags::SHOOTABLE | ThingFlags::FLOATS | ThingFlags::CHARGING;
        if thing.kind != ThingKind::LostSoul {
            thing.flags -= ThingFlags::NO_GRAVITY;
        }
        thing.flags |= ThingFlags::CORPSE | ThingFlags::DROPS_OFF;
        thing.height = thing.height >> 2;

        let killer = attacker.and_then(|attacker| self[attacker].player);
        if self.compat.kills_update_class {
            self.update_class(victim);
        }
        let credited = match self[victim].is(ThingFlags::COUNTS_AS_KILL) {
            true => killer.or_else(|| self.heir_to_kill(victim)),
            false => None,
        };

        if let Some(seat) = credited {
            count(&mut self[seat].score.kills);
        }
        self.emit(EventKind::Killed { victim, credited });
        if let Some(seat) = self[victim].player {
            self[victim].flags -= ThingFlags::SOLID;
            self.kill_player(seat, if attacker.is_none() { Some(seat) } else { killer });
        }

        let info = self.info(victim);
        let gibbed = self[victim].health < info.health.wrapping_neg() && info.gib != StateId::NULL;
        self.set_frame(victim, if gibbed { info.gib } else { info.death });
        self.hurry(victim, RandomClass::DeathTics, 3);
        if let Some(loot) = info.traits.dropped_item.filter(|_| self.compat.monsters_drop_items) {
            let item = self.spawn(loot, self[victim].position, Height::Floor);
            self[item].flags |= ThingFlags::DROPPED;
        }
    }

    /// Who is credited with what a monster or a crusher kills.
    fn heir_to_kill(&mut self, victim: ThingId) -> Option<Seat> {
        if !self.settings.netgame {
            return Some(Seat::FIRST);
        }
        if !self.compat.coop_credits_every_kill || self.settings.mode.is_deathmatch() {
            return None;
        }
        self.living_last_enemy(victim).and_then(|enemy| self[enemy].player).or_else(|| {
            let place = match self.compat.spare_kills_are_drawn {
                true => {
                    self.random.die(RandomClass::Friends, self.present_seats().count() as i32) - 1
                }
                false => 0,
            };
            self.present_seats().nth(place as usize)
        })
    }

    fn kill_player(&mut self, victim: Seat, killer: Option<Seat>) {
        if let Some(killer) = killer {
            count(&mut self[killer].score.frags[victim]);
        }
        // A player with a spare body can be killed twice in one life.
        if std::mem::replace(&mut self[victim].life, Life::Dead) == Life::Alive {
            count(&mut self[victim].score.deaths);
        }
        self.emit(EventKind::Death { victim, killer });
        self.lower_weapon(victim);
    }
}
