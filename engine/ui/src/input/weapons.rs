//! Stepping through the weapons, which a tic command cannot ask for directly.

use ticlock_sim::tables::Weapon::{self, *};
use ticlock_sim::{Player, Power};
use ticlock_wad_tools::IwadKind;

const ORDER: [Weapon; Weapon::COUNT] =
    [Fist, Chainsaw, Pistol, Shotgun, SuperShotgun, Chaingun, RocketLauncher, PlasmaRifle, Bfg];

/// How long a choice may take to come back through the network and show in the player.
const MEMORY_TICS: u8 = 12;

#[derive(Clone, Debug, Default)]
pub(super) struct WeaponWheel {
    /// The game being played; without one, every weapon is taken to exist.
    pub iwad: Option<IwadKind>,
    /// Notches since the last tic. Positive is toward the bigger weapons.
    pub steps: i32,
    last_choice: Option<(Weapon, u8)>,
}

impl WeaponWheel {
    /// The weapon to ask for in this tic, if the wheel has turned.
    pub fn choose(&mut self, player: Option<&Player>) -> Option<Weapon> {
        let steps = std::mem::take(&mut self.steps);
        let in_flight = self.last_choice.take().filter(|&(_, tics_left)| tics_left > 0);
        self.last_choice = in_flight.map(|(weapon, tics_left)| (weapon, tics_left - 1));
        let player = player.filter(|_| steps != 0)?;

        let from = in_flight.map(|(weapon, _)| weapon).or(player.next_weapon);
        let from = from.unwrap_or(player.weapon);
        let choices: Vec<_> =
            ORDER.into_iter().filter(|&each| each == from || self.answers(player, each)).collect();
        let at = choices.iter().position(|&each| each == from)? as i32;
        let choice = choices[(at + steps).rem_euclid(choices.len() as i32) as usize];
        self.last_choice = Some((choice, MEMORY_TICS));
        (choice != from).then_some(choice)
    }

    /// Whether asking for `weapon` brings it, and not the other one on its key.
    #[doc(alias = "P_PlayerThink")]
    fn answers(&self, player: &Player, weapon: Weapon) -> bool {
        player.owns(weapon)
            && match weapon {
                Fist => {
                    !player.owns(Chainsaw)
                        || (player.weapon == Chainsaw && player.has_power(Power::Berserk))
                }
                Shotgun => player.weapon == SuperShotgun || !self.answers(player, SuperShotgun),
                SuperShotgun => !self.iwad.is_some_and(IwadKind::has_episodes),
                PlasmaRifle | Bfg => self.iwad != Some(IwadKind::Shareware),
                _ => true,
            }
    }
}
