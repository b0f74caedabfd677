//! Players: obeying their commands, and what they carry.

mod cheats;
mod firing;
mod later_weapons;
pub mod pickups;
mod spawning;
mod switching;
mod view;
mod weapon;

use ticlock_fixed::{Angle, Fixed, Vec2};

use super::World;
use super::physics::trace::{Obstacle, TraceTargets};
use crate::geometry::line_flags;
use crate::state::Friction;
use crate::tables::{FrameId, Sound, ThingFlags, Weapon};
use crate::*;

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
        self[body].angle += Angle::from_signed(i32::from(turn) << 16);
        self.stale_globals.on_ground = self[body].z <= self[body].floor_z;
        // Boom quirk (P_MovePlayer): it goes through the motions even with no movement to make.
        if forward == 0 && side == 0 && !self.compat.friction_by_thinker {
            return;
        }
        if self.stale_globals.on_ground || self.is_mbf(body, ThingFlags::BOUNCES) {
            let (friction, angle) = (self.push_off(body), self[body].angle);
            let push = |move_factor: Fixed| {
                Vec2::polar(move_factor * i32::from(forward), angle)
                    + Vec2::polar(move_factor * i32::from(side), angle - Angle::DEG_90)
            };
            self[body].momentum += push(friction.move_factor);
            if self.compat.bobs_by_effort {
                self[seat].effort += push(if friction.is_muddy() {
                    friction.move_factor
                } else {
                    Friction::NORMAL.move_factor
                });
            }
        }
        if self[body].frame == FrameId::Play {
            self.set_frame(body, FrameId::PlayRun1);
        }
    }

    fn press_buttons(&mut self, seat: Seat, body: ThingId) {
        if self[seat].command.buttons.is_special() {
            self[seat].command.buttons = Buttons::NONE;
        }
        let buttons = self[seat].command.buttons;
        let (player, iwad) = (&self[seat], self.iwad());
        let weapon = match self.compat.commands_choose_weapons {
            true => buttons.exact_weapon().filter(|&it| {
                player.can_wield(it, iwad) || it == Weapon::SuperShotgun && player.owns(it)
            }),
            false => buttons
                .chosen_weapon()
                .map(|asked| player.weapon_on_key(asked, iwad))
                .filter(|&it| player.can_wield(it, iwad)),
        };
        if weapon.is_some_and(|weapon| weapon != player.weapon) {
            self[seat].next_weapon = weapon;
        }
        if buttons.uses() && !self[seat].use_held {
            self.use_ahead(body);
        }
        self[seat].use_held = buttons.uses();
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
                return (!shape.flags.contains(line_flags::PASSES_USE)).then_some(());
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
