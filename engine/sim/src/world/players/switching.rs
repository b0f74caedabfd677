//! Which weapon a player changes to. Doom decides in the game, and Boom in making the command.

use ticlock_wad_tools::IwadKind;

use crate::tables::{Ammo, Tables, Weapon};
use crate::{Buttons, Game, Life, Player, Power, Seat, TicCommand};

/// What a player turns to when their weapon runs dry, best first, and the ammunition that Doom wants
/// for it.
const FALLBACKS: [(Weapon, Option<(Ammo, i32)>); 8] = [
    (Weapon::PlasmaRifle, Some((Ammo::Cells, 1))),
    (Weapon::SuperShotgun, Some((Ammo::Shells, 3))),
    (Weapon::Chaingun, Some((Ammo::Bullets, 1))),
    (Weapon::Shotgun, Some((Ammo::Shells, 1))),
    (Weapon::Pistol, Some((Ammo::Bullets, 1))),
    (Weapon::Chainsaw, None),
    (Weapon::RocketLauncher, Some((Ammo::Rockets, 1))),
    (Weapon::Bfg, Some((Ammo::Cells, 41))),
];

impl Player {
    /// Whether they own a weapon and this game has it.
    pub(super) fn can_wield(&self, weapon: Weapon, iwad: IwadKind) -> bool {
        self.owns(weapon)
            && match weapon {
                Weapon::PlasmaRifle | Weapon::Bfg => iwad != IwadKind::Shareware,
                Weapon::SuperShotgun => !iwad.has_episodes(),
                _ => true,
            }
    }

    /// What the key for `asked` brings up. The chainsaw and the super shotgun share keys.
    pub(super) fn weapon_on_key(&self, asked: Weapon, iwad: IwadKind) -> Weapon {
        let wants_berserk_fist = self.weapon == Weapon::Chainsaw && self.has_power(Power::Berserk);
        match asked {
            Weapon::Fist if self.owns(Weapon::Chainsaw) && !wants_berserk_fist => Weapon::Chainsaw,
            Weapon::Shotgun
                if self.can_wield(Weapon::SuperShotgun, iwad)
                    && self.weapon != Weapon::SuperShotgun =>
            {
                Weapon::SuperShotgun
            }
            other => other,
        }
    }

    /// The weapon that Doom changes to from an empty one.
    pub(super) fn fallback(&self, iwad: IwadKind) -> Weapon {
        // Vanilla quirk: where one round is enough, a count that a patch drove below zero passes.
        let loaded = |(ammo, least): (Ammo, i32)| match self.ammo[ammo as usize] {
            ..0 => least == 1,
            rounds => rounds >= least,
        };
        let best = FALLBACKS
            .into_iter()
            .find(|&(weapon, needs)| self.can_wield(weapon, iwad) && needs.is_none_or(loaded));
        best.map_or(Weapon::Fist, |(weapon, _)| weapon)
    }

    /// Whether they have enough for one shot. `per_shot` says to go by the weapon's own figure.
    pub(super) fn can_fire(&self, weapon: Weapon, tables: &Tables, per_shot: bool) -> bool {
        let needed = match weapon {
            _ if per_shot => tables.weapon(weapon).traits.ammo_per_shot,
            Weapon::Bfg => tables.rules.bfg_cells,
            Weapon::SuperShotgun => 2,
            _ => 1,
        };
        self.supply(tables.weapon(weapon).ammo).is_none_or(|supply| supply >= needed)
    }
}

impl Game {
    /// Turns a command that was made for Doom into one that means the same in this game. Pass every
    /// command of a person or a bot through it, and none that was recorded.
    ///
    /// From Boom on, the command itself must choose between two weapons that share a key, and must put
    /// away one that has run dry.
    #[doc(alias("G_BuildTiccmd", "P_SwitchWeapon"))]
    pub fn complete_command(&self, seat: Seat, mut command: TicCommand) -> TicCommand {
        let (player, iwad) = (&self.state.players[seat], self.content.wads().iwad_kind());
        let is_armed = self.state.phase == crate::Phase::Level && player.life == Life::Alive;
        if !self.compat.commands_choose_weapons || command.buttons.is_special() || !is_armed {
            return command;
        }
        let can_fire = |weapon| player.can_fire(weapon, &self.tables, self.compat.mbf21_weapons);
        let is_lowered =
            player.weapon_sprite.state == Some(self.tables.weapon(player.weapon).lower);
        let has_run_dry = player.next_weapon.is_none()
            && !can_fire(player.weapon)
            && (player.fire_held || is_lowered);
        let mut spares = FALLBACKS.into_iter().map(|(weapon, _)| weapon);
        let weapon = match command.buttons.chosen_weapon() {
            Some(asked) => player.weapon_on_key(asked, iwad),
            None if has_run_dry => spares
                .find(|&it| player.can_wield(it, iwad) && can_fire(it))
                .unwrap_or(Weapon::Fist),
            None => return command,
        };
        let held = command.buttons.0 & (Buttons::FIRE | Buttons::USE).0;
        command.buttons = Buttons(held) | Buttons::choose_exactly(weapon);
        command
    }
}
