//! Where a player's eyes are, alive and dead.

use ticlock_fixed::{Angle, FineAngle, Fixed, Vec2};

use super::fade;
use crate::world::World;
use crate::*;

#[doc(alias = "MAXBOB")]
const MAX_BOB: Fixed = Fixed::from_int(16);
const BOB_STEPS_PER_TIC: u32 = FineAngle::PER_TURN / 20;
const HEADROOM: Fixed = Fixed::from_int(4);
const DEAD_EYE_HEIGHT: Fixed = Fixed::from_int(6);
const DEAD_TURN_SPEED: Angle = Angle::DEG_90.part(18);

impl World<'_> {
    /// Bobs the view, and eases it back after a step or a landing.
    #[doc(alias = "P_CalcHeight")]
    pub(in crate::world) fn place_eyes(&mut self, seat: Seat, body: ThingId) {
        let Thing { momentum, z, ceiling_z, .. } = self[body];
        let most = match self.compat.bobbing {
            false => Fixed::ZERO,
            true if self.extra(body).friction.is_icy() => MAX_BOB >> 2,
            true => MAX_BOB,
        };
        let player = &mut self.players[seat];
        let Vec2 { x, y } = if self.compat.bobs_by_effort { player.effort } else { momentum };
        player.bob = ((x * x + y * y) >> 2).min(most);
        if !self.stale_globals.on_ground {
            player.view_z = match self.compat.airborne_view_is_level {
                true => (z + EYE_HEIGHT).min(ceiling_z - HEADROOM),
                false => z + player.view_height,
            };
            return;
        }

        if player.life == Life::Alive {
            ease_view_height(player);
        }
        let phase = FineAngle::new(BOB_STEPS_PER_TIC.wrapping_mul(self.level.time));
        let bob = player.bob / 2 * phase.sin();
        player.view_z = (z + player.view_height + bob).min(ceiling_z - HEADROOM);
    }

    /// Sinks the view and turns it to the killer, until "use" asks for a new life.
    #[doc(alias = "P_DeathThink")]
    pub(super) fn lie_dead(&mut self, seat: Seat, body: ThingId) {
        self.animate_weapon(seat);
        let player = &mut self[seat];
        player.view_height = (player.view_height - Fixed::ONE).max(DEAD_EYE_HEIGHT);
        player.view_height_change = Fixed::ZERO;
        self.stale_globals.on_ground = self[body].z <= self[body].floor_z;
        self.place_eyes(seat, body);

        let killer = self[seat].attacker.filter(|&attacker| attacker != body);
        if killer.is_none_or(|killer| self.turn_corpse_toward(body, killer)) {
            fade(&mut self[seat].damage_flash);
        }
        if self[seat].command.buttons.uses() {
            self[seat].life = Life::Respawning;
        }
    }

    /// Returns whether it now faces the killer.
    fn turn_corpse_toward(&mut self, body: ThingId, killer: ThingId) -> bool {
        let turn = self[body].position.angle_to(self[killer].position) - self[body].angle;
        let arrives = turn < DEAD_TURN_SPEED || turn > -DEAD_TURN_SPEED;
        self[body].angle += match (arrives, turn < Angle::DEG_180) {
            (true, _) => turn,
            (false, true) => DEAD_TURN_SPEED,
            (false, false) => -DEAD_TURN_SPEED,
        };
        arrives
    }
}

fn ease_view_height(player: &mut Player) {
    let (height, change) = (&mut player.view_height, &mut player.view_height_change);
    *height += *change;
    if *height > EYE_HEIGHT {
        (*height, *change) = (EYE_HEIGHT, Fixed::ZERO);
    } else if *height < EYE_HEIGHT / 2 {
        (*height, *change) = (EYE_HEIGHT / 2, (*change).max(Fixed::EPSILON));
    }
    // Zero means at rest, so the spring must not land on it as it turns.
    if !change.is_zero() {
        *change += Fixed::ONE / 4;
        if change.is_zero() {
            *change = Fixed::EPSILON;
        }
    }
}
