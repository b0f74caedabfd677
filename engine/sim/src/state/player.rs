use serde::{Deserialize, Serialize};
use ticlock_fixed::{Fixed, Vec2};

use crate::tables::{Ammo, AmmoUse, FrameId, Rules, StateId, Weapon};
use crate::{BySeat, Seat, ThingId, TicCommand};

/// How far a standing player's eyes are above their feet.
#[doc(alias = "VIEWHEIGHT")]
pub(crate) const EYE_HEIGHT: Fixed = Fixed::from_int(41);

numbered! {
    /// A power-up.
    #[doc(alias = "powertype_t")]
    pub enum Power {
        Invulnerability "pw_invulnerability" Berserk "pw_strength" Invisibility "pw_invisibility"
        RadiationSuit "pw_ironfeet" AreaMap "pw_allmap" LightVisor "pw_infrared"
    }
}

numbered! {
    /// A key. The card and the skull of one colour open the same doors.
    #[doc(alias = "card_t")]
    pub enum Key {
        BlueCard "it_bluecard" YellowCard "it_yellowcard" RedCard "it_redcard"
        BlueSkull "it_blueskull" YellowSkull "it_yellowskull" RedSkull "it_redskull"
    }
}

numbered! {
    /// Where a player is between one life and the next.
    #[doc(alias("playerstate_t", "P_SpawnPlayer", "G_DoReborn"))]
    #[doc(alias("G_DeathMatchSpawnPlayer", "G_CheckSpot", "G_PlayerReborn"))]
    #[doc(alias = "G_PlayerFinishLevel")]
    pub enum Life {
        Alive "PST_LIVE" Dead "PST_DEAD" Respawning "PST_REBORN"
    }
}

/// What a player has achieved in this level. It outlasts their deaths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[doc(alias = "wbplayerstruct_t")]
pub struct Score {
    /// Monsters killed.
    #[doc(alias = "killcount")]
    pub kills: i32,
    /// Counted items picked up.
    #[doc(alias = "itemcount")]
    pub items: i32,
    /// Secret sectors found.
    #[doc(alias = "secretcount")]
    pub secrets: i32,
    /// How often they killed each player, themselves included.
    pub frags: BySeat<i32>,
    /// How often they died, by any cause.
    #[serde(default)]
    pub deaths: i32,
}

impl Score {
    /// The deathmatch score of the player in `seat`: others killed, less suicides.
    pub fn net_frags(&self, seat: Seat) -> i32 {
        self.frags.into_iter().fold(self.frags[seat].wrapping_mul(-2), i32::wrapping_add)
    }
}

/// The weapon in a player's hands, or its muzzle flash (`pspdef_t`).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[doc(alias("pspdef_t", "P_MovePsprites", "P_SetPsprite", "P_BringUpWeapon"))]
#[doc(alias("P_FireWeapon", "P_CheckAmmo", "P_DropWeapon"))]
pub struct WeaponSprite {
    /// Where it is in its animation; `None` while it is not shown.
    pub state: Option<StateId>,
    /// The same by name. For a frame that Doom lacks, it is Doom's last.
    #[doc(alias = "state")]
    pub frame: Option<FrameId>,
    /// Its offset on the 320×200 screen, right and down.
    #[doc(alias("sx", "sy"))]
    pub offset: Vec2,
    pub(crate) tics: i32,
}

impl WeaponSprite {
    pub(crate) fn show(&mut self, state: Option<StateId>) {
        (self.state, self.frame) = (state, state.map(StateId::or_last));
    }
}

/// All of a player but their body (`player_t`).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[doc(alias = "player_t")]
pub struct Player {
    /// Whether the seat is taken. An empty seat keeps its score and gear, in case its player returns.
    #[doc(alias = "playeringame")]
    pub present: bool,
    /// Their body in the current level.
    #[doc(alias = "mo")]
    pub body: Option<ThingId>,
    /// Whether they are alive.
    #[doc(alias = "playerstate")]
    pub life: Life,
    /// Their command in the last tic.
    #[doc(alias = "cmd")]
    pub command: TicCommand,
    /// The height of their eyes, with the bobbing.
    #[doc(alias("viewz", "P_CalcHeight", "P_DeathThink"))]
    pub view_z: Fixed,
    /// Their health. Unlike their body's, it never falls below 0.
    pub health: i32,
    /// Their armour points.
    #[doc(alias = "armorpoints")]
    pub armor: i32,
    /// 0 for no armour, 1 to absorb a third of damage, and more to absorb half.
    #[doc(alias = "armortype")]
    pub armor_class: i32,
    /// The tics left of each [`Power`]. Berserk counts up, and the map stays at 1.
    pub powers: [i32; Power::COUNT],
    /// Whether they hold each [`Key`].
    #[doc(alias = "cards")]
    pub keys: [bool; Key::COUNT],
    /// Whether they own each [`Weapon`].
    #[doc(alias = "weaponowned")]
    pub weapons: [bool; Weapon::COUNT],
    /// How much of each [`Ammo`] they have.
    pub ammo: [i32; Ammo::COUNT],
    /// How much of each [`Ammo`] they can carry.
    #[doc(alias = "maxammo")]
    pub max_ammo: [i32; Ammo::COUNT],
    /// The weapon in their hands.
    #[doc(alias = "readyweapon")]
    pub weapon: Weapon,
    /// The weapon that they are changing to.
    #[doc(alias = "pendingweapon")]
    pub next_weapon: Option<Weapon>,
    /// The weapon as it is drawn.
    #[doc(alias("psprites", "ps_weapon"))]
    pub weapon_sprite: WeaponSprite,
    /// The muzzle flash as it is drawn.
    #[doc(alias("psprites", "ps_flash"))]
    pub flash_sprite: WeaponSprite,
    /// What they have achieved in this level.
    pub score: Score,
    /// Who hurt them last.
    pub attacker: Option<ThingId>,
    /// The strength of the red flash from being hurt, up to 100.
    #[doc(alias = "damagecount")]
    pub damage_flash: i32,
    /// The strength of the gold flash from a pickup.
    #[doc(alias = "bonuscount")]
    pub pickup_flash: i32,
    /// How many steps brighter their muzzle flash makes the world.
    #[doc(alias = "extralight")]
    pub extra_light: i32,
    /// Whether they have held fire since their last shot.
    #[doc(alias = "attackdown")]
    pub fire_held: bool,
    /// Whether the god cheat is on.
    #[doc(alias = "CF_GODMODE")]
    pub god_mode: bool,
    #[doc(alias = "CF_NOCLIP")]
    pub(crate) no_clip: bool,
    #[doc(alias = "usedown")]
    pub(crate) use_held: bool,
    #[doc(alias = "backpack")]
    pub(crate) has_backpack: bool,
    /// Shots in a row; only the first is accurate.
    #[doc(alias = "refire")]
    pub(crate) burst: i32,
    #[doc(alias = "viewheight")]
    pub(crate) view_height: Fixed,
    #[doc(alias = "deltaviewheight")]
    pub(crate) view_height_change: Fixed,
    pub(crate) bob: Fixed,
    /// The momentum that they would have from their own effort on firm ground.
    pub(crate) effort: Vec2,
}

impl Player {
    /// An empty seat.
    pub(crate) fn absent(rules: &Rules) -> Self {
        let mut weapons = [false; Weapon::COUNT];
        weapons[Weapon::Fist as usize] = true;
        weapons[Weapon::Pistol as usize] = true;
        Self {
            present: false,
            body: None,
            life: Life::Respawning,
            command: TicCommand::default(),
            view_z: Fixed::ZERO,
            health: rules.initial_health,
            armor: 0,
            armor_class: 0,
            powers: [0; Power::COUNT],
            keys: [false; Key::COUNT],
            weapons,
            ammo: [rules.initial_bullets, 0, 0, 0],
            max_ammo: rules.max_ammo,
            weapon: Weapon::Pistol,
            next_weapon: Some(Weapon::Pistol),
            weapon_sprite: WeaponSprite::default(),
            flash_sprite: WeaponSprite::default(),
            score: Score::default(),
            attacker: None,
            damage_flash: 0,
            pickup_flash: 0,
            extra_light: 0,
            fire_held: true,
            god_mode: false,
            no_clip: false,
            use_held: true,
            has_backpack: false,
            burst: 0,
            view_height: EYE_HEIGHT,
            view_height_change: Fixed::ZERO,
            bob: Fixed::ZERO,
            effort: Vec2::ZERO,
        }
    }

    /// Starts a new life with a pistol, keeping only the score.
    #[doc(alias = "G_PlayerReborn")]
    pub(crate) fn start_afresh(&mut self, rules: &Rules) {
        *self = Self { present: true, life: Life::Alive, score: self.score, ..Self::absent(rules) };
    }

    /// Starts a new life with the gear and keys of the last, and at least a new life's ammunition.
    pub(crate) fn start_with_gear(&mut self, rules: &Rules) {
        let old = *self;
        self.start_afresh(rules);
        (self.weapons, self.weapon, self.keys) = (old.weapons, old.weapon, old.keys);
        (self.armor, self.armor_class) = (old.armor, old.armor_class);
        (self.max_ammo, self.has_backpack) = (old.max_ammo, old.has_backpack);
        self.ammo = std::array::from_fn(|kind| self.ammo[kind].max(old.ammo[kind]));
    }

    /// Gives up what cannot be carried to the next level.
    #[doc(alias = "G_PlayerFinishLevel")]
    pub(crate) fn leave_level(&mut self) {
        self.powers = [0; Power::COUNT];
        self.keys = [false; Key::COUNT];
        self.clear_flashes();
    }

    pub(crate) fn clear_flashes(&mut self) {
        (self.damage_flash, self.pickup_flash, self.extra_light) = (0, 0, 0);
    }

    pub(crate) fn flash_for_pickup(&mut self, strength: i32) {
        self.pickup_flash = self.pickup_flash.wrapping_add(strength);
    }

    /// Whether a power-up is in force.
    pub fn has_power(&self, power: Power) -> bool {
        self.powers[power as usize] != 0
    }

    /// Whether a power-up's effect on the screen shows. It blinks for its last four seconds.
    pub fn shows_power(&self, power: Power) -> bool {
        let tics = self.powers[power as usize];
        tics > 4 * 32 || tics & 8 != 0
    }

    /// Whether they own a weapon.
    pub fn owns(&self, weapon: Weapon) -> bool {
        self.weapons[weapon as usize]
    }

    /// How much they have of what a weapon spends; `None` if it needs nothing.
    pub fn supply(&self, ammo: AmmoUse) -> Option<i32> {
        match ammo {
            AmmoUse::Spends(ammo) => Some(self.ammo[ammo as usize]),
            AmmoUse::SpendsLimitOf(ammo) => Some(self.max_ammo[ammo as usize]),
            AmmoUse::Nothing => None,
        }
    }

    pub(crate) fn spend(&mut self, ammo: AmmoUse, amount: i32) {
        let supply = match ammo {
            AmmoUse::Spends(ammo) => &mut self.ammo[ammo as usize],
            AmmoUse::SpendsLimitOf(ammo) => &mut self.max_ammo[ammo as usize],
            AmmoUse::Nothing => &mut self.max_ammo[AmmoUse::NOTHING_OVERRUNS as usize],
        };
        *supply = supply.wrapping_sub(amount);
    }
}
