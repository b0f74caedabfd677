use super::FrameId::{self, *};
use super::WeaponTraits;

numbered! {
    /// A player's weapon.
    #[doc(alias("weapontype_t", "P_AimLineAttack", "PTR_AimTraverse"))]
    #[doc(alias("P_BulletSlope", "P_LineAttack", "PTR_ShootTraverse", "P_SpawnPuff"))]
    #[doc(alias("P_SpawnBlood", "P_GunShot"))]
    pub enum Weapon {
        Fist "wp_fist" Pistol "wp_pistol" Shotgun "wp_shotgun" Chaingun "wp_chaingun"
        RocketLauncher "wp_missile" PlasmaRifle "wp_plasma" Bfg "wp_bfg" Chainsaw "wp_chainsaw"
        SuperShotgun "wp_supershotgun"
    }
}

numbered! {
    /// A kind of ammunition.
    #[doc(alias = "ammotype_t")]
    pub enum Ammo {
        Bullets "am_clip" Shells "am_shell" Cells "am_cell" Rockets "am_misl"
    }
}

/// What a weapon spends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AmmoUse {
    /// Ammunition, as usual.
    Spends(Ammo),
    /// Vanilla quirk (`A_FirePistol` and the like): a patch can name an ammunition past the last,
    /// which lands on the carrying limit of this one.
    SpendsLimitOf(Ammo),
    /// Nothing.
    #[doc(alias = "am_noammo")]
    Nothing,
}

impl AmmoUse {
    /// Doom's "no ammunition". It overruns like any other number if a patched weapon fires with it.
    pub(crate) const NOTHING_OVERRUNS: Ammo = Ammo::Shells;

    pub(crate) fn from_number(number: usize) -> Option<Self> {
        match number.checked_sub(Ammo::COUNT) {
            None => Ammo::from_number(number).map(Self::Spends),
            Some(past) if past == Self::NOTHING_OVERRUNS as usize => Some(Self::Nothing),
            Some(past) => Ammo::from_number(past).map(Self::SpendsLimitOf),
        }
    }
}

/// A weapon's ammunition and animations (`weaponinfo_t`).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias = "weaponinfo_t")]
pub struct WeaponInfo<F = FrameId> {
    /// What it spends.
    pub ammo: AmmoUse,
    /// The frame for bringing it up.
    #[doc(alias = "upstate")]
    pub raise: F,
    /// The frame for putting it away.
    #[doc(alias = "downstate")]
    pub lower: F,
    /// The frame for holding it.
    #[doc(alias = "readystate")]
    pub ready: F,
    /// The frame for firing it.
    #[doc(alias = "atkstate")]
    pub fire: F,
    /// The frame of its muzzle flash.
    #[doc(alias = "flashstate")]
    pub flash: F,
    pub(crate) traits: WeaponTraits,
}

impl<F> WeaponInfo<F> {
    pub(super) fn convert<G>(self, frame: fn(F) -> G) -> WeaponInfo<G> {
        let [raise, lower, ready, fire, flash] =
            [self.raise, self.lower, self.ready, self.fire, self.flash].map(frame);
        WeaponInfo { ammo: self.ammo, raise, lower, ready, fire, flash, traits: self.traits }
    }
}

const fn weapon(ammo: AmmoUse, [raise, lower, ready, fire, flash]: [FrameId; 5]) -> WeaponInfo {
    WeaponInfo { ammo, raise, lower, ready, fire, flash, traits: WeaponTraits::of(Weapon::Fist) }
}

pub(super) const WEAPONS: [WeaponInfo; Weapon::COUNT] = {
    use AmmoUse::{Nothing, Spends};
    [
        weapon(Nothing, [Punchup, Punchdown, Punch, Punch1, Null]),
        weapon(Spends(Ammo::Bullets), [Pistolup, Pistoldown, Pistol, Pistol1, Pistolflash]),
        weapon(Spends(Ammo::Shells), [Sgunup, Sgundown, Sgun, Sgun1, Sgunflash1]),
        weapon(Spends(Ammo::Bullets), [Chainup, Chaindown, Chain, Chain1, Chainflash1]),
        weapon(Spends(Ammo::Rockets), [Missileup, Missiledown, Missile, Missile1, Missileflash1]),
        weapon(Spends(Ammo::Cells), [Plasmaup, Plasmadown, Plasma, Plasma1, Plasmaflash1]),
        weapon(Spends(Ammo::Cells), [Bfgup, Bfgdown, Bfg, Bfg1, Bfgflash1]),
        weapon(Nothing, [Sawup, Sawdown, Saw, Saw1, Null]),
        weapon(Spends(Ammo::Shells), [Dsgunup, Dsgundown, Dsgun, Dsgun1, Dsgunflash1]),
    ]
};
