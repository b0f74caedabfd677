//! Picking things up.

use ticlock_fixed::Fixed;

use crate::tables::{Ammo, AmmoUse, Sound, Sprite, SpriteId, ThingFlags, Weapon, WeaponFlags};
use crate::world::{World, count};
use crate::*;

#[doc(alias = "MAXHEALTH")]
const FULL_HEALTH: i32 = 100;
#[doc(alias = "BONUSADD")]
const PICKUP_FLASH: i32 = 6;
const REACH_BELOW_FEET: Fixed = Fixed::from_int(-8);

/// What an item gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias("P_TouchSpecialThing", "P_GivePower", "P_GiveWeapon", "P_GiveAmmo"))]
#[doc(alias("P_GiveBody", "P_GiveArmor", "P_GiveCard"))]
pub enum Pickup {
    /// This much health, up to 100.
    Health(i32),
    /// One point of health, beyond 100.
    HealthBonus,
    /// Much health, beyond 100.
    Soulsphere,
    /// Full health and armour.
    Megasphere,
    /// The lighter armour.
    GreenArmor,
    /// The heavier armour.
    BlueArmor,
    /// One point of armour.
    ArmorBonus,
    /// A key.
    Key(Key),
    /// A power-up.
    Power(Power),
    /// This many small pickups' worth of ammunition.
    Ammo(Ammo, i32),
    /// Room for twice the ammunition, and some of each.
    Backpack,
    /// A weapon, with some ammunition.
    Weapon(Weapon),
}

impl Pickup {
    /// What an item that looks like `sprite` gives. Doom goes by looks, which patches rely on.
    pub fn for_sprite(sprite: Sprite) -> Option<(Self, Message)> {
        Some(match sprite {
            Sprite::Stim => (Self::Health(10), Message::Stimpack),
            Sprite::Medi => (Self::Health(25), Message::Medikit),
            Sprite::Bon1 => (Self::HealthBonus, Message::HealthBonus),
            Sprite::Soul => (Self::Soulsphere, Message::Soulsphere),
            Sprite::Mega => (Self::Megasphere, Message::Megasphere),
            Sprite::Arm1 => (Self::GreenArmor, Message::GreenArmor),
            Sprite::Arm2 => (Self::BlueArmor, Message::BlueArmor),
            Sprite::Bon2 => (Self::ArmorBonus, Message::ArmorBonus),
            Sprite::Bkey => (Self::Key(Key::BlueCard), Message::BlueCard),
            Sprite::Ykey => (Self::Key(Key::YellowCard), Message::YellowCard),
            Sprite::Rkey => (Self::Key(Key::RedCard), Message::RedCard),
            Sprite::Bsku => (Self::Key(Key::BlueSkull), Message::BlueSkull),
            Sprite::Ysku => (Self::Key(Key::YellowSkull), Message::YellowSkull),
            Sprite::Rsku => (Self::Key(Key::RedSkull), Message::RedSkull),
            Sprite::Pinv => (Self::Power(Power::Invulnerability), Message::Invulnerability),
            Sprite::Pstr => (Self::Power(Power::Berserk), Message::Berserk),
            Sprite::Pins => (Self::Power(Power::Invisibility), Message::Invisibility),
            Sprite::Suit => (Self::Power(Power::RadiationSuit), Message::RadiationSuit),
            Sprite::Pmap => (Self::Power(Power::AreaMap), Message::AreaMap),
            Sprite::Pvis => (Self::Power(Power::LightVisor), Message::LightVisor),
            Sprite::Clip => (Self::Ammo(Ammo::Bullets, 1), Message::Clip),
            Sprite::Ammo => (Self::Ammo(Ammo::Bullets, 5), Message::BulletBox),
            Sprite::Rock => (Self::Ammo(Ammo::Rockets, 1), Message::Rocket),
            Sprite::Brok => (Self::Ammo(Ammo::Rockets, 5), Message::RocketBox),
            Sprite::Cell => (Self::Ammo(Ammo::Cells, 1), Message::Cell),
            Sprite::Celp => (Self::Ammo(Ammo::Cells, 5), Message::CellPack),
            Sprite::Shel => (Self::Ammo(Ammo::Shells, 1), Message::Shells),
            Sprite::Sbox => (Self::Ammo(Ammo::Shells, 5), Message::ShellBox),
            Sprite::Bpak => (Self::Backpack, Message::Backpack),
            Sprite::Bfug => (Self::Weapon(Weapon::Bfg), Message::Bfg),
            Sprite::Mgun => (Self::Weapon(Weapon::Chaingun), Message::Chaingun),
            Sprite::Csaw => (Self::Weapon(Weapon::Chainsaw), Message::Chainsaw),
            Sprite::Laun => (Self::Weapon(Weapon::RocketLauncher), Message::RocketLauncher),
            Sprite::Plas => (Self::Weapon(Weapon::PlasmaRifle), Message::PlasmaRifle),
            Sprite::Shot => (Self::Weapon(Weapon::Shotgun), Message::Shotgun),
            Sprite::Sgn2 => (Self::Weapon(Weapon::SuperShotgun), Message::SuperShotgun),
            _ => return None,
        })
    }

    fn sound(self) -> Sound {
        match self {
            Self::Weapon(_) => Sound::Wpnup,
            Self::Soulsphere | Self::Megasphere | Self::Power(_) => Sound::Getpow,
            _ => Sound::Itemup,
        }
    }

    /// Whether having been dropped by a monster halves what it holds.
    fn can_be_loot(self) -> bool {
        matches!(
            self,
            Self::Ammo(Ammo::Bullets, 1)
                | Self::Weapon(Weapon::Chaingun | Weapon::Shotgun | Weapon::SuperShotgun)
        )
    }
}

impl World<'_> {
    #[doc(alias = "P_TouchSpecialThing")]
    pub(in crate::world) fn touch_item(&mut self, item: ThingId, toucher: ThingId) {
        let Thing { z, height, health, player, .. } = self[toucher];
        let in_reach = (REACH_BELOW_FEET..=height).contains(&(self[item].z - z));
        let Some(seat) = player.filter(|_| in_reach && health > 0) else { return };
        let sprite = self.tables[self[item].state].sprite;
        if SpriteId::TRINKETS.contains(&sprite) {
            return self.take_item(seat, item, Sound::Itemup);
        }
        let Some((pickup, message)) = sprite.in_doom().and_then(Pickup::for_sprite) else { return };

        let dropped = pickup.can_be_loot() && self[item].is(ThingFlags::DROPPED);
        let is_old_key = matches!(pickup, Pickup::Key(key) if self[seat].keys[key as usize]);
        let taken = self.give(seat, pickup, dropped);
        if !is_old_key && (taken || matches!(pickup, Pickup::Key(_))) {
            self.tell(seat, message);
        }
        if taken {
            self.take_item(seat, item, pickup.sound());
        }
    }

    fn take_item(&mut self, seat: Seat, item: ThingId, sound: Sound) {
        if self[item].is(ThingFlags::COUNTS_AS_ITEM) {
            count(&mut self[seat].score.items);
        }
        self.remove(item);
        self[seat].flash_for_pickup(PICKUP_FLASH);
        self.play(sound, SoundSource::Player(seat));
    }

    /// The most health that medikits give, and the most that bonuses do.
    fn health_limits(&self) -> (i32, i32) {
        let rules = &self.tables.rules;
        match rules.sets_max_health && !self.compat.max_health_is_for_bonuses {
            true => (rules.max_health, rules.max_health.wrapping_mul(2)),
            false => (FULL_HEALTH, rules.max_health),
        }
    }

    /// Returns whether the item is used up.
    #[doc(alias = "P_GiveCard")]
    fn give(&mut self, seat: Seat, pickup: Pickup, dropped: bool) -> bool {
        let rules = &self.tables.rules;
        let (light_class, heavy_class) = match self.compat.pickups_follow_classes {
            true => (rules.green_armor_class, rules.blue_armor_class),
            false => (1, 2),
        };
        let player = &mut self.players[seat];
        let health = player.health;
        match pickup {
            Pickup::Health(amount) => return self.heal(seat, amount),
            Pickup::GreenArmor => return give_armor(player, rules.green_armor_class),
            Pickup::BlueArmor => return give_armor(player, rules.blue_armor_class),
            Pickup::Weapon(weapon) => return self.give_weapon(seat, weapon, dropped),
            Pickup::Ammo(ammo, clips) => {
                return self.give_ammo(seat, ammo, if dropped { 0 } else { clips });
            }
            Pickup::Power(Power::AreaMap) if player.has_power(Power::AreaMap) => return false,
            Pickup::Megasphere if self.content.wads().iwad_kind().has_episodes() => return false,
            Pickup::Key(key) => {
                if !std::mem::replace(&mut player.keys[key as usize], true) {
                    player.pickup_flash = PICKUP_FLASH;
                }
                return !self.settings.netgame;
            }
            Pickup::HealthBonus => {
                self.set_health(seat, health.wrapping_add(1).min(self.health_limits().1))
            }
            Pickup::Soulsphere => {
                self.set_health(
                    seat,
                    health.wrapping_add(rules.soulsphere_health).min(rules.max_soulsphere),
                );
            }
            Pickup::Megasphere => {
                give_armor(player, heavy_class);
                self.set_health(seat, rules.megasphere_health);
            }
            Pickup::ArmorBonus => {
                player.armor = player.armor.wrapping_add(1).min(rules.max_armor);
                player.armor_class =
                    if player.armor_class == 0 { light_class } else { player.armor_class };
            }
            Pickup::Power(power) => {
                if power == Power::Berserk && player.weapon != Weapon::Fist {
                    player.next_weapon = Some(Weapon::Fist);
                }
                self.give_power(seat, power);
            }
            Pickup::Backpack => {
                if !std::mem::replace(&mut player.has_backpack, true) {
                    player.max_ammo = player.max_ammo.map(|limit| limit.wrapping_mul(2));
                }
                Ammo::ALL.into_iter().for_each(|ammo| _ = self.give_ammo(seat, ammo, 1));
            }
        }
        true
    }

    pub(super) fn set_health(&mut self, seat: Seat, health: i32) {
        let body = self.body_of(seat);
        (self[seat].health, self[body].health) = (health, health);
    }

    #[doc(alias = "P_GiveBody")]
    fn heal(&mut self, seat: Seat, amount: i32) -> bool {
        let (full, _) = self.health_limits();
        let hurt = self[seat].health < full;
        if hurt {
            self.set_health(seat, self[seat].health.saturating_add(amount).min(full));
        }
        hurt
    }

    #[doc(alias = "P_GivePower")]
    pub(super) fn give_power(&mut self, seat: Seat, power: Power) {
        const SECOND: i32 = TICS_PER_SECOND as i32;
        self[seat].powers[power as usize] = match power {
            Power::Invulnerability => 30 * SECOND,
            Power::Invisibility | Power::RadiationSuit => 60 * SECOND,
            Power::LightVisor => 120 * SECOND,
            Power::Berserk | Power::AreaMap => 1,
        };
        let body = self.body_of(seat);
        match power {
            Power::Invisibility => self[body].flags |= ThingFlags::SHADOW,
            Power::Berserk => _ = self.heal(seat, FULL_HEALTH),
            _ => {}
        }
    }

    #[doc(alias = "P_GiveWeapon")]
    fn give_weapon(&mut self, seat: Seat, weapon: Weapon, dropped: bool) -> bool {
        let Settings { netgame, mode, .. } = *self.settings;
        let stays = netgame && mode != Mode::AltDeath && !dropped;
        let is_new = !self[seat].owns(weapon);
        if stays && !is_new {
            return false;
        }
        let clips = match (dropped, stays && mode.is_deathmatch()) {
            (true, _) => 1,
            (_, true) => 5,
            _ => 2,
        };
        let gave_ammo = match self.tables.weapon(weapon).ammo {
            AmmoUse::Spends(ammo) => self.give_ammo(seat, ammo, clips),
            _ => false,
        };
        if is_new {
            self[seat].weapons[weapon as usize] = true;
            self[seat].next_weapon = Some(weapon);
        }
        if stays {
            self[seat].flash_for_pickup(PICKUP_FLASH);
            self.play(Sound::Wpnup, SoundSource::Player(seat));
        }
        !stays && (is_new || gave_ammo)
    }

    /// Gives `clips` small pickups' worth, or half of one for 0.
    #[doc(alias = "P_GiveAmmo")]
    fn give_ammo(&mut self, seat: Seat, ammo: Ammo, clips: i32) -> bool {
        let clip = self.tables.rules.clip_size[ammo as usize];
        let mut rounds = if clips == 0 { clip / 2 } else { clip.wrapping_mul(clips) };
        if matches!(self.settings.skill, Skill::Baby | Skill::Nightmare) {
            rounds <<= 1;
        }
        let player = &mut self[seat];
        let (had, limit) = (player.ammo[ammo as usize], player.max_ammo[ammo as usize]);
        if had == limit {
            return false;
        }
        player.ammo[ammo as usize] = had.wrapping_add(rounds).min(limit);
        let upgrade = match self.compat.mbf21_weapons {
            true => self.newly_loaded(seat, ammo, had),
            false => upgrade_with(&self[seat], ammo).filter(|_| had == 0),
        };
        self[seat].next_weapon = upgrade.or(self[seat].next_weapon);
        true
    }

    /// The best weapon that there was not enough ammunition for, and now is.
    #[doc(alias = "P_GiveAmmoAutoSwitch")]
    fn newly_loaded(&self, seat: Seat, ammo: Ammo, had: i32) -> Option<Weapon> {
        let (player, spends) = (&self[seat], AmmoUse::Spends(ammo));
        let gives_way = self.weapon_has(seat, WeaponFlags::AUTOSWITCHFROM)
            && self.held_weapon(seat).ammo != spends;
        Weapon::ALL.into_iter().rfind(|&weapon| {
            let (row, per_shot) =
                (self.tables.weapon(weapon), self.tables.weapon(weapon).traits.ammo_per_shot);
            let is_offered = weapon > player.weapon
                && player.owns(weapon)
                && !row.traits.flags.contains(WeaponFlags::NOAUTOSWITCHTO);
            gives_way
                && is_offered
                && row.ammo == spends
                && had < per_shot
                && per_shot <= player.ammo[ammo as usize]
        })
    }
}

/// The weapon that a player changes to on finding ammunition that they were out of.
fn upgrade_with(player: &Player, ammo: Ammo) -> Option<Weapon> {
    let upgrade = match (ammo, player.weapon) {
        (Ammo::Bullets, Weapon::Fist) if player.owns(Weapon::Chaingun) => Weapon::Chaingun,
        (Ammo::Bullets, Weapon::Fist) => Weapon::Pistol,
        (Ammo::Shells, Weapon::Fist | Weapon::Pistol) => Weapon::Shotgun,
        (Ammo::Cells, Weapon::Fist | Weapon::Pistol) => Weapon::PlasmaRifle,
        (Ammo::Rockets, Weapon::Fist) => Weapon::RocketLauncher,
        _ => return None,
    };
    player.owns(upgrade).then_some(upgrade)
}

#[doc(alias = "P_GiveArmor")]
fn give_armor(player: &mut Player, class: i32) -> bool {
    let points = class.wrapping_mul(100);
    let is_better = player.armor < points;
    if is_better {
        (player.armor, player.armor_class) = (points, class);
    }
    is_better
}
