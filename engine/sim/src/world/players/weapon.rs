//! Raising, holding, changing and lowering weapons.

use ticlock_fixed::{FineAngle, Fixed, Vec2};

use crate::tables::{
    Action, CodePointer, FrameId, MbfAction, Sound, StateId, StateRow, Weapon, WeaponFlags,
    WeaponRow,
};
use crate::world::World;
use crate::world::things::MAX_INSTANT_FRAMES;
use crate::*;

/// The weapon's place down the screen when held, and when put away.
#[doc(alias = "WEAPONTOP")]
const HELD: Fixed = Fixed::from_int(32);
#[doc(alias = "WEAPONBOTTOM")]
const AWAY: Fixed = Fixed::from_int(128);
#[doc(alias("LOWERSPEED", "RAISESPEED"))]
const SWAP_SPEED: Fixed = Fixed::from_int(6);
const SWAY_STEPS_PER_TIC: u32 = 128;

/// One of a player's two [`WeaponSprite`]s.
#[derive(Clone, Copy)]
pub(super) enum Layer {
    Weapon,
    Flash,
}

impl<'a> World<'a> {
    pub(super) fn sprite(&mut self, seat: Seat, layer: Layer) -> &mut WeaponSprite {
        match layer {
            Layer::Weapon => &mut self[seat].weapon_sprite,
            Layer::Flash => &mut self[seat].flash_sprite,
        }
    }

    pub(super) fn held_weapon(&self, seat: Seat) -> &'a WeaponRow {
        self.tables.weapon(self[seat].weapon)
    }

    pub(in crate::world) fn weapon_has(&self, seat: Seat, flag: WeaponFlags) -> bool {
        self.held_weapon(seat).traits.flags.contains(flag)
    }

    #[doc(alias = "P_MovePsprites")]
    pub(super) fn animate_weapon(&mut self, seat: Seat) {
        for layer in [Layer::Weapon, Layer::Flash] {
            let sprite = self.sprite(seat, layer);
            if let Some(frame) = sprite.state.filter(|_| sprite.tics != -1) {
                sprite.tics = sprite.tics.wrapping_sub(1);
                if sprite.tics == 0 {
                    self.show(seat, layer, self.tables[frame].next);
                }
            }
        }
        self[seat].flash_sprite.offset = self[seat].weapon_sprite.offset;
    }

    /// Moves a layer to `first` and through any frames that follow at once.
    #[doc(alias = "P_SetPsprite")]
    pub(super) fn show(&mut self, seat: Seat, layer: Layer, first: StateId) {
        let mut frame = first;
        for _ in 0..MAX_INSTANT_FRAMES {
            let row = &self.tables[frame];
            let sprite = self.sprite(seat, layer);
            sprite.show(Some(frame).filter(|&frame| frame != StateId::NULL));
            if sprite.frame.is_none() {
                return;
            }
            sprite.tics = row.tics;
            let (x, y) = row.weapon_offset;
            if x != 0 {
                sprite.offset = Vec2::from_ints(x, y);
            }
            if let Some(action) = row.action {
                self.nested(frame, |world| world.run_weapon_action(seat, layer, action, row));
            }
            let sprite = *self.sprite(seat, layer);
            match sprite {
                WeaponSprite { state: Some(now), tics: 0, .. } if self.scratch.fault.is_none() => {
                    frame = self.tables[now].next;
                }
                _ => return,
            }
        }
        self.fail(GameError::EndlessFrames(first.or_last()));
    }

    fn run_weapon_action(&mut self, seat: Seat, layer: Layer, action: CodePointer, row: &StateRow) {
        match action {
            CodePointer::Doom(action) => self.weapon_act(seat, layer, action),
            CodePointer::Mbf(MbfAction::FireOldBfg) if self.compat.mbf_actions => {
                self.fire_old_bfg(seat)
            }
            CodePointer::Mbf21(action) if self.compat.mbf21_actions => {
                self.weapon_act_as_mbf21(seat, layer, action, row.traits.arguments_for(action))
            }
            _ => {}
        }
    }

    fn weapon_act(&mut self, seat: Seat, layer: Layer, action: Action) {
        let body = self.body_of(seat);
        match action {
            Action::WeaponReady => self.hold_ready(seat, layer),
            Action::Raise => self.raise_a_step(seat, layer),
            Action::Lower => self.lower_a_step(seat, layer),
            Action::ReFire => self.fire_again(seat),
            Action::CheckReload => {
                if !self.check_ammo(seat) && self.compat.reload_check_lowers {
                    self.lower_weapon(seat);
                }
            }
            Action::Light0 => self[seat].extra_light = 0,
            Action::Light1 => self[seat].extra_light = 1,
            Action::Light2 => self[seat].extra_light = 2,
            Action::BfgSound => self.sound(body, Sound::Bfg),
            Action::OpenShotgun2 => self.sound(body, Sound::Dbopn),
            Action::LoadShotgun2 => self.sound(body, Sound::Dbload),
            Action::CloseShotgun2 => {
                self.sound(body, Sound::Dbcls);
                self.fire_again(seat);
            }
            attack => self.attack(seat, layer, attack),
        }
    }

    /// Starts to bring up the next weapon.
    #[doc(alias = "P_BringUpWeapon")]
    pub(super) fn raise_weapon(&mut self, seat: Seat) {
        let weapon = self[seat].next_weapon.take().unwrap_or(self[seat].weapon);
        if weapon == Weapon::Chainsaw {
            self.sound(self.body_of(seat), Sound::Sawup);
        }
        let lower = if self.compat.weapons_start_lower { Fixed::from_int(2) } else { Fixed::ZERO };
        self[seat].weapon_sprite.offset.y = AWAY + lower;
        self.show(seat, Layer::Weapon, self.tables.weapon(weapon).raise);
    }

    #[doc(alias = "P_DropWeapon")]
    pub(in crate::world) fn lower_weapon(&mut self, seat: Seat) {
        self.show(seat, Layer::Weapon, self.held_weapon(seat).lower);
    }

    #[doc(alias = "A_Raise")]
    fn raise_a_step(&mut self, seat: Seat, layer: Layer) {
        let y = &mut self.sprite(seat, layer).offset.y;
        *y = (*y - SWAP_SPEED).max(HELD);
        if *y == HELD {
            self.show(seat, Layer::Weapon, self.held_weapon(seat).ready);
        }
    }

    #[doc(alias = "A_Lower")]
    fn lower_a_step(&mut self, seat: Seat, layer: Layer) {
        let y = &mut self.sprite(seat, layer).offset.y;
        *y += SWAP_SPEED;
        if *y < AWAY {
            return;
        }
        let player = &mut self[seat];
        if player.life == Life::Dead {
            self.sprite(seat, layer).offset.y = AWAY;
        } else if player.health == 0 {
            player.weapon_sprite.show(None);
        } else {
            player.weapon = player.next_weapon.unwrap_or(player.weapon);
            self.raise_weapon(seat);
        }
    }

    /// Fires, changes weapon or sways.
    #[doc(alias = "A_WeaponReady")]
    fn hold_ready(&mut self, seat: Seat, layer: Layer) {
        let body = self.body_of(seat);
        if matches!(self[body].frame, FrameId::PlayAtk1 | FrameId::PlayAtk2) {
            self.set_frame(body, FrameId::Play);
        }
        let Player { weapon, next_weapon, health, command, fire_held, bob, .. } = self[seat];
        if weapon == Weapon::Chainsaw && self.sprite(seat, layer).frame == Some(FrameId::Saw) {
            self.sound(body, Sound::Sawidl);
        }
        if next_weapon.is_some() || health == 0 {
            return self.lower_weapon(seat);
        }

        let needs_new_press = fire_held && self.weapon_has(seat, WeaponFlags::NOAUTOFIRE);
        self[seat].fire_held = command.buttons.fires();
        if command.buttons.fires() && !needs_new_press {
            return self.start_firing(seat);
        }
        let phase = SWAY_STEPS_PER_TIC.wrapping_mul(self.level.time);
        let across = bob * FineAngle::new(phase).cos();
        let down = bob * FineAngle::new(phase % (FineAngle::PER_TURN / 2)).sin();
        self.sprite(seat, layer).offset = Vec2::new(Fixed::ONE + across, HELD + down);
    }

    #[doc(alias = "A_ReFire")]
    fn fire_again(&mut self, seat: Seat) {
        let (goes_on, player) = (self.keeps_firing(seat), &mut self[seat]);
        if goes_on {
            player.burst = player.burst.wrapping_add(1);
            self.start_firing(seat);
        } else {
            player.burst = 0;
            self.check_ammo(seat);
        }
    }

    pub(super) fn keeps_firing(&self, seat: Seat) -> bool {
        let player = &self[seat];
        player.command.buttons.fires() && player.next_weapon.is_none() && player.health != 0
    }

    #[doc(alias = "P_FireWeapon")]
    fn start_firing(&mut self, seat: Seat) {
        if self.check_ammo(seat) {
            self.emit(EventKind::Fired(seat, self[seat].weapon));
            let body = self.body_of(seat);
            self.set_frame(body, FrameId::PlayAtk1);
            self.show(seat, Layer::Weapon, self.held_weapon(seat).fire);
            if !self.weapon_has(seat, WeaponFlags::SILENT) {
                self.make_noise(body, body);
            }
        }
    }

    /// Whether the weapon can fire. If not, Doom starts a change to one that can.
    #[doc(alias = "P_CheckAmmo")]
    pub(super) fn check_ammo(&mut self, seat: Seat) -> bool {
        let can_fire =
            self[seat].can_fire(self[seat].weapon, self.tables, self.compat.mbf21_weapons);
        if !can_fire && !self.compat.commands_choose_weapons {
            self[seat].next_weapon = Some(self[seat].fallback(self.iwad()));
            self.lower_weapon(seat);
        }
        can_fire
    }
}
