//! What Doom writes into its code for particular things and weapons, and MBF21 lets a patch change.

use bitflags::bitflags;
use serde::{Deserialize, Serialize};
use ticlock_fixed::Fixed;

use super::{KindId, SoundId, ThingKind, Weapon};

bitflags! {
    /// A thing's `MBF21 Bits`, under the names that patches use.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    #[doc(alias = "flags2")]
    pub(crate) struct Mbf21Flags: u32 {
        /// It falls at an eighth of the usual rate.
        const LOGRAV = 0x1;
        /// It fires only from nearby, as an arch-vile does.
        const SHORTMRANGE = 0x2;
        /// Monsters that it hurts do not turn on it.
        const DMGIGNORED = 0x4;
        /// Explosions do not hurt it.
        const NORADIUSDMG = 0x8;
        /// Its explosion hurts even those.
        const FORCERADIUSDMG = 0x10;
        /// It fires more readily from afar.
        const HIGHERMPROB = 0x20;
        /// It fires as if its target were half as far.
        const RANGEHALF = 0x40;
        /// It holds no grudge.
        const NOTHRESHOLD = 0x80;
        /// It does not fire from nearby, as a revenant does not.
        const LONGMELEE = 0x100;
        /// It is heard everywhere, and explosions do not hurt it.
        const BOSS = 0x200;
        /// Its death lowers tag 666 on MAP07.
        const MAP07BOSS1 = 0x400;
        /// Its death raises tag 667 on MAP07.
        const MAP07BOSS2 = 0x800;
        /// It is the boss of E1M8.
        const E1M8BOSS = 0x1000;
        /// It is the boss of E2M8.
        const E2M8BOSS = 0x2000;
        /// It is the boss of E3M8.
        const E3M8BOSS = 0x4000;
        /// It is the boss of E4M6.
        const E4M6BOSS = 0x8000;
        /// It is the boss of E4M8.
        const E4M8BOSS = 0x10000;
        /// It flies on through what it hits.
        const RIP = 0x20000;
        /// It is heard everywhere as it wakes and dies.
        const FULLVOLSOUNDS = 0x40000;
    }

    /// A weapon's `MBF21 Bits`, under the names that patches use.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct WeaponFlags: u32 {
        /// Its hits push nothing.
        const NOTHRUST = 0x1;
        /// It wakes no monsters.
        const SILENT = 0x2;
        /// It does not go off just because it came up while fire was held.
        const NOAUTOFIRE = 0x4;
        /// Monsters back away from it.
        const FLEEMELEE = 0x8;
        /// Finding ammunition can put it away.
        const AUTOSWITCHFROM = 0x10;
        /// Finding ammunition never brings it up.
        const NOAUTOSWITCHTO = 0x20;
    }
}

/// Whose missiles cannot hurt a kind of thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ProjectileGroup {
    OwnKind,
    /// Nobody's, but for its own.
    Alone,
    Barons,
    Numbered(i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ThingTraits {
    pub flags: Mbf21Flags,
    /// Whether Boom makes it translucent, as it does unless a patch sets its flags.
    pub is_translucent: bool,
    pub dropped_item: Option<KindId>,
    /// Its speed when monsters are fast.
    pub fast_speed: Option<i32>,
    pub melee_range: Fixed,
    pub rip_sound: SoundId,
    /// Things in one group do not turn on each other.
    pub infighting_group: Option<i32>,
    pub projectile_group: ProjectileGroup,
    /// Things in one group are not hurt by each other's explosions.
    pub splash_group: Option<i32>,
}

impl ThingTraits {
    pub const NONE: Self = Self {
        flags: Mbf21Flags::empty(),
        is_translucent: false,
        dropped_item: None,
        fast_speed: None,
        melee_range: Fixed::from_int(64),
        rip_sound: SoundId::new(0),
        infighting_group: None,
        projectile_group: ProjectileGroup::OwnKind,
        splash_group: None,
    };

    pub(super) fn of(kind: ThingKind) -> Self {
        use {Mbf21Flags as M, ThingKind::*};
        let great = M::NORADIUSDMG | M::RANGEHALF | M::FULLVOLSOUNDS;
        Self {
            flags: match kind {
                ArchVile => M::SHORTMRANGE | M::DMGIGNORED | M::NOTHRESHOLD,
                Revenant => M::RANGEHALF | M::LONGMELEE,
                Mancubus => M::MAP07BOSS1,
                Arachnotron => M::MAP07BOSS2,
                Baron => M::E1M8BOSS,
                LostSoul => M::RANGEHALF,
                Spiderdemon => great | M::E3M8BOSS | M::E4M8BOSS,
                Cyberdemon => great | M::HIGHERMPROB | M::E2M8BOSS | M::E4M6BOSS,
                _ => M::empty(),
            },
            is_translucent: matches!(
                kind,
                VileFire
                    | Smoke
                    | MancubusShot
                    | BaronShot
                    | SpawnFire
                    | ImpShot
                    | CacodemonShot
                    | Plasma
                    | BfgShot
                    | ArachnotronShot
                    | Puff
                    | TeleportFog
                    | ItemFog
                    | Soulsphere
                    | Invulnerability
                    | Invisibility
                    | Megasphere
            ),
            dropped_item: match kind {
                Zombieman | Guard => Some(Clip.into()),
                ShotgunGuy => Some(Shotgun.into()),
                Chaingunner => Some(Chaingun.into()),
                _ => None,
            },
            fast_speed: matches!(kind, BaronShot | CacodemonShot | ImpShot)
                .then_some(Fixed::from_int(20).to_bits()),
            projectile_group: match kind {
                Baron | HellKnight => ProjectileGroup::Barons,
                _ => ProjectileGroup::OwnKind,
            },
            ..Self::NONE
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct WeaponTraits {
    pub flags: WeaponFlags,
    pub ammo_per_shot: i32,
    /// Whether a patch set that, so that Doom's own attacks spend it too.
    pub overrides_attacks: bool,
    /// How hard it pushes back, as a command's movement would.
    pub recoil: i32,
}

impl WeaponTraits {
    pub(super) const fn of(weapon: Weapon) -> Self {
        use WeaponFlags as W;
        let melee = W::FLEEMELEE.union(W::NOAUTOSWITCHTO);
        let (flags, ammo_per_shot, recoil) = match weapon {
            Weapon::Fist => (melee.union(W::AUTOSWITCHFROM), 1, 10),
            Weapon::Pistol => (W::AUTOSWITCHFROM, 1, 10),
            Weapon::Shotgun => (W::empty(), 1, 30),
            Weapon::Chaingun => (W::empty(), 1, 10),
            Weapon::RocketLauncher => (W::NOAUTOFIRE, 1, 100),
            Weapon::PlasmaRifle => (W::empty(), 1, 20),
            Weapon::Bfg => (W::NOAUTOFIRE, 40, 100),
            Weapon::Chainsaw => (melee.union(W::NOTHRUST), 1, 0),
            Weapon::SuperShotgun => (W::empty(), 2, 80),
        };
        Self { flags, ammo_per_shot, overrides_attacks: false, recoil }
    }
}
