//! Pain, knock-back and death.

use ticlock_fixed::{Angle, Fixed, Vec2};

use crate::tables::{FrameId, ThingFlags, ThingKind, Weapon};
use crate::world::specials::sector_types::SectorSpecial;
use crate::world::things::Height;
use crate::world::{World, count};
use crate::*;

/// Damage that not even invulnerability stops.
const UNSTOPPABLE: i32 = 1000;
#[doc(alias = "BASETHRESHOLD")]
const GRUDGE_STEPS: i32 = 100;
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
        if !self[victim].is(ThingFlags::SHOOTABLE) || self[victim].health <= 0 {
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
        let sawing = attacking_seat.is_some_and(|seat| self[seat].weapon == Weapon::Chainsaw);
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

    fn knock_back(&mut self, victim: ThingId, inflictor: ThingId, damage: i32) {
        let mut angle = self[inflictor].position.angle_to(self[victim].position);
        let mut push = (Fixed::ONE >> 3) * damage * 100 / self.info(victim).mass;
        // Killed by a weak hit from far below, it may topple forward off its ledge.
        if damage < 40
            && damage > self[victim].health
            && self[victim].z - self[inflictor].z > Fixed::from_int(64)
            && self.random.byte() & 1 != 0
        {
            angle += Angle::DEG_180;
            push = push * 4;
        }
        self[victim].momentum += Vec2::polar(push, angle);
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
        let player = &mut self[seat];
        let immune = spared || player.god_mode || player.has_power(Power::Invulnerability);
        if damage < UNSTOPPABLE && immune {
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
        body.and_then(|body| body.player.or(Seat::new(body.flags.colour())))
            .is_some_and(|other| self.settings.are_allies(seat, other))
    }

    fn react_to_pain(&mut self, victim: ThingId, attacker: Option<ThingId>) {
        let info = self.info(victim);
        if self.random.byte() < info.pain_chance && !self[victim].is(ThingFlags::CHARGING) {
            self[victim].flags |= ThingFlags::JUST_HIT;
            self.set_frame(victim, info.pain);
        }
        self[victim].reaction = 0;

        // Arch-viles hold no grudge, and none is held against them.
        let free_to_turn = self[victim].grudge == 0 || self[victim].kind == ThingKind::ArchVile;
        let blamed = attacker.filter(|&id| id != victim && self[id].kind != ThingKind::ArchVile);
        if free_to_turn && blamed.is_some() {
            let is_living_player = |&id: &ThingId| self[id].player.is_some() && self[id].health > 0;
            if let Some(hunted) = self[victim].target.filter(is_living_player) {
                self.emit(EventKind::Provoked { monster: victim, hunted });
            }
            (self[victim].target, self[victim].grudge) = (blamed, GRUDGE_STEPS);
            if self[victim].frame == info.spawn && info.see != FrameId::Null {
                self.set_frame(victim, info.see);
            }
        }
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
        // Alone, a player is also credited with what monsters and crushers kill.
        let credited = killer.or((!self.settings.netgame).then_some(Seat::FIRST));
        let credited = credited.filter(|_| self[victim].is(ThingFlags::COUNTS_AS_KILL));
        if let Some(seat) = credited {
            count(&mut self[seat].score.kills);
        }
        self.emit(EventKind::Killed { victim, credited });
        if let Some(seat) = self[victim].player {
            self[victim].flags -= ThingFlags::SOLID;
            self.kill_player(seat, if attacker.is_none() { Some(seat) } else { killer });
        }

        let info = self.info(victim);
        let gibbed = self[victim].health < info.health.wrapping_neg() && info.gib != FrameId::Null;
        self.set_frame(victim, if gibbed { info.gib } else { info.death });
        self.hurry(victim, 3);
        if let Some(loot) =
            loot(self[victim].kind).filter(|_| self.settings.version != GameVersion::Chex)
        {
            let item = self.spawn(loot, self[victim].position, Height::Floor);
            self[item].flags |= ThingFlags::DROPPED;
        }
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

fn loot(kind: ThingKind) -> Option<ThingKind> {
    match kind {
        ThingKind::Zombieman | ThingKind::Guard => Some(ThingKind::Clip),
        ThingKind::ShotgunGuy => Some(ThingKind::Shotgun),
        ThingKind::Chaingunner => Some(ThingKind::Chaingun),
        _ => None,
    }
}
