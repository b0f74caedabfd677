//! Players: obeying their commands, and what they carry.

mod cheats;
mod firing;
pub mod pickups;
mod spawning;
mod view;
mod weapon;

use ticlock_fixed::{Angle, Fixed, Vec2};
use ticlock_wad_tools::IwadKind;

use super::World;
use super::physics::trace::{Obstacle, TraceTargets};
use crate::tables::{FrameId, Sound, ThingFlags, Weapon};
use crate::*;

/// The momentum that one unit of a command's movement adds.
const THRUST: Fixed = Fixed::from_bits(2048);
const CHAINSAW_PULL: i8 = 100;
#[doc(alias = "USERANGE")]
const USE_RANGE: i32 = 64;

impl World<'_> {
    /// Carries out a player's command.
    #[doc(alias = "P_PlayerThink")]
    pub(crate) fn player_think(&mut self, seat: Seat) {
        let Some(body) = self[seat].body else { return };
        let no_clip = self[seat].no_clip;
        self[body].flags.set(ThingFlags::NO_CLIP, no_clip);
        if self[body].is(ThingFlags::JUST_ATTACKED) {
            self[body].flags -= ThingFlags::JUST_ATTACKED;
            let command = &mut self[seat].command;
            (command.forward, command.side, command.turn) = (CHAINSAW_PULL, 0, 0);
        }
        if self[seat].life == Life::Dead {
            return self.lie_dead(seat, body);
        }

        if self[body].reaction == 0 {
            self.walk(seat, body);
        } else {
            self[body].reaction = self[body].reaction.wrapping_sub(1);
        }
        self.place_eyes(seat, body);
        self.feel_sector(seat, body);
        self.press_buttons(seat, body);
        self.animate_weapon(seat);
        self.count_down_powers(seat, body);
    }

    #[doc(alias("P_MovePlayer", "P_Thrust"))]
    fn walk(&mut self, seat: Seat, body: ThingId) {
        let TicCommand { forward, side, turn, .. } = self[seat].command;
        let thing = &mut self.level.things[body.index()];
        thing.angle += Angle::from_signed(i32::from(turn) << 16);
        self.stale_globals.on_ground = thing.z <= thing.floor_z;
        if self.stale_globals.on_ground {
            thing.momentum += Vec2::polar(THRUST * i32::from(forward), thing.angle);
            thing.momentum += Vec2::polar(THRUST * i32::from(side), thing.angle - Angle::DEG_90);
        }
        if (forward != 0 || side != 0) && thing.frame == FrameId::Play {
            self.set_frame(body, FrameId::PlayRun1);
        }
    }

    fn press_buttons(&mut self, seat: Seat, body: ThingId) {
        if self[seat].command.buttons.is_special() {
            self[seat].command.buttons = Buttons::NONE;
        }
        let buttons = self[seat].command.buttons;
        if let Some(weapon) = buttons.chosen_weapon() {
            self.choose_weapon(seat, weapon);
        }
        if buttons.uses() && !self[seat].use_held {
            self.use_ahead(body);
        }
        self[seat].use_held = buttons.uses();
    }

    fn choose_weapon(&mut self, seat: Seat, asked: Weapon) {
        let player = &self[seat];
        let wants_berserk_fist =
            player.weapon == Weapon::Chainsaw && player.has_power(Power::Berserk);
        let weapon = match asked {
            Weapon::Fist if player.owns(Weapon::Chainsaw) && !wants_berserk_fist => {
                Weapon::Chainsaw
            }
            Weapon::Shotgun
                if self.can_wield(seat, Weapon::SuperShotgun)
                    && player.weapon != Weapon::SuperShotgun =>
            {
                Weapon::SuperShotgun
            }
            other => other,
        };
        if self.can_wield(seat, weapon) && weapon != player.weapon {
            self[seat].next_weapon = Some(weapon);
        }
    }

    /// Whether the player owns a weapon and this game has it.
    fn can_wield(&self, seat: Seat, weapon: Weapon) -> bool {
        self[seat].owns(weapon)
            && match weapon {
                Weapon::PlasmaRifle | Weapon::Bfg => self.iwad() != IwadKind::Shareware,
                Weapon::SuperShotgun => !self.iwad().has_episodes(),
                _ => true,
            }
    }

    /// Uses the first special line within reach, unless a wall comes first.
    #[doc(alias("P_UseLines", "PTR_UseTraverse"))]
    fn use_ahead(&mut self, body: ThingId) {
        let Thing { position, angle, .. } = self[body];
        let reach = Vec2::new(angle.cos() * USE_RANGE, angle.sin() * USE_RANGE);
        self.trace(position, position + reach, TraceTargets::Lines, |world, _, met| {
            let Obstacle::Line(line) = met.obstacle else { return None };
            let shape = &world.geometry[line];
            if world.level.line_special(line) != 0 {
                world.use_line(line, shape.ray.wall_side(position), body);
                return Some(());
            }
            (!world.opening(shape).height.is_positive()).then(|| world.sound(body, Sound::Noway))
        });
    }

    fn count_down_powers(&mut self, seat: Seat, body: ThingId) {
        let player = &mut self[seat];
        let was_invisible = player.has_power(Power::Invisibility);
        for (power, tics) in Power::ALL.into_iter().zip(&mut player.powers) {
            match power {
                Power::AreaMap => {}
                Power::Berserk => *tics = tics.wrapping_add((*tics != 0).into()),
                _ => fade(tics),
            }
        }
        fade(&mut player.damage_flash);
        fade(&mut player.pickup_flash);
        if was_invisible && !player.has_power(Power::Invisibility) {
            self[body].flags -= ThingFlags::SHADOW;
        }
    }
}

fn fade(counter: &mut i32) {
    *counter = counter.wrapping_sub((*counter != 0).into());
}
