//! Cheats, which arrive in commands so that recordings and rollbacks see them.

use ticlock_wad_tools::MapName;

use crate::state::Transition;
use crate::tables::Weapon;
use crate::world::World;
use crate::*;

impl World<'_> {
    /// `ST_Responder`
    #[doc(alias = "ST_Responder")]
    pub fn cheat(&mut self, seat: Seat, cheat: Cheat) {
        if self.settings.skill == Skill::Nightmare && !matches!(cheat, Cheat::Warp(_)) {
            return;
        }
        let rules = &self.tables.rules;
        let player = &mut self.players[seat];
        let message = match cheat {
            Cheat::Abandon | Cheat::Return | Cheat::TakeOver => return,
            Cheat::God => {
                player.god_mode ^= true;
                if !player.god_mode {
                    return self.tell(seat, Message::GodOff);
                }
                self.set_health(seat, rules.god_mode_health);
                Message::GodOn
            }
            Cheat::NoClip => {
                player.no_clip ^= true;
                if player.no_clip { Message::NoClipOn } else { Message::NoClipOff }
            }
            Cheat::Arsenal => {
                arm(player, rules.arsenal_armor);
                Message::Arsenal
            }
            Cheat::ArsenalAndKeys => {
                arm(player, rules.arsenal_and_keys_armor);
                player.keys = [true; Key::COUNT];
                Message::ArsenalAndKeys
            }
            Cheat::Chainsaw => {
                player.weapons[Weapon::Chainsaw as usize] = true;
                // Vanilla quirk: it also grants invulnerability for one tic, which ends any other.
                player.powers[Power::Invulnerability as usize] = 1;
                Message::ChainsawCheat
            }
            Cheat::Power(power) => {
                match power {
                    _ if !player.has_power(power) => self.give_power(seat, power),
                    Power::Berserk | Power::AreaMap => player.powers[power as usize] = 0,
                    // It runs out in the usual way, which also ends its effects.
                    _ => player.powers[power as usize] = 1,
                }
                Message::PowerToggled
            }
            Cheat::Warp(digits) => return self.warp(seat, digits),
        };
        self.tell(seat, message);
    }

    fn warp(&mut self, seat: Seat, digits: u8) {
        let map = match self.level.map {
            MapName::Numbered(_) => MapName::Numbered(digits),
            MapName::Episodic { .. } => {
                MapName::Episodic { episode: digits / 10, map: digits % 10 }
            }
        };
        if self.content.wads().maps().contains(&map) {
            self[seat].life = Life::Respawning;
            *self.pending = Some(Transition::Load(map));
        }
    }
}

fn arm(player: &mut Player, armor: (i32, i32)) {
    (player.armor, player.armor_class) = armor;
    player.weapons = [true; Weapon::COUNT];
    player.ammo = player.max_ammo;
}
