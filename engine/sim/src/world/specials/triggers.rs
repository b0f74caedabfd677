//! Crossing, using and shooting lines, and the switches on them.

use ticlock_fixed::Facing;
use ticlock_wad_tools::MapName;
use ticlock_wad_tools::map::{LineFlags, LineId, SectorId};

use super::floors::FloorMove;
use super::line_types::{Effect, LineSpecial, Trigger, Who};
use crate::state::{Button, CeilingKind, SwitchFace, Transition};
use crate::tables::{Sound, ThingKind};
use crate::world::World;
use crate::{SoundSource, TICS_PER_SECOND, ThingId, WallPart};

/// Vanilla quirk (`P_CrossSpecialLine`): Doom II's missiles are missing here, so they work doors
/// and lifts as monsters do.
const MISSILES_THAT_TRIGGER_NOTHING: [ThingKind; 6] = [
    ThingKind::Rocket,
    ThingKind::Plasma,
    ThingKind::BfgShot,
    ThingKind::ImpShot,
    ThingKind::CacodemonShot,
    ThingKind::BaronShot,
];

impl World<'_> {
    /// What `line` does when `thing` sets it off in this way.
    fn special_for(&self, line: LineId, trigger: Trigger, thing: ThingId) -> Option<LineSpecial> {
        let barred = if self[thing].player.is_some() { Who::Monsters } else { Who::Players };
        LineSpecial::decode(self.level.line_special(line))
            .filter(|special| special.trigger == trigger && special.who != barred)
    }

    #[doc(alias = "P_CrossSpecialLine")]
    pub(in crate::world) fn cross_line(&mut self, line: LineId, from: Facing, thing: ThingId) {
        let Some(special) = self.special_for(line, Trigger::Walk, thing) else { return };
        if MISSILES_THAT_TRIGGER_NOTHING.contains(&self[thing].kind) {
            return;
        }
        if special.effect != Effect::Teleport {
            self.apply(special.effect, line);
        } else if from == Facing::Front {
            self.teleport(thing, self.geometry[line].tag);
        }
        if !special.repeats {
            self.level.line_specials[line.index()] = 0;
        }
    }

    #[doc(alias = "P_ShootSpecialLine")]
    pub(in crate::world) fn shoot_line(&mut self, line: LineId, shooter: ThingId) {
        if let Some(special) = self.special_for(line, Trigger::Shoot, shooter) {
            self.apply(special.effect, line);
            self.press_switch(line, special.repeats);
        }
    }

    /// Returns whether the line is one that `user` may try, whether or not it worked
    /// (`P_UseSpecialLine`).
    #[doc(alias = "P_UseSpecialLine")]
    pub(in crate::world) fn use_line(&mut self, line: LineId, from: Facing, user: ThingId) -> bool {
        let is_secret = self.geometry[line].flags.contains(LineFlags::SECRET);
        if from == Facing::Back || is_secret && self[user].player.is_none() {
            return false;
        }
        let Some(special) = self.special_for(line, Trigger::Use, user) else { return false };
        if !self.unlocks(user, special) {
            return true;
        }
        if let Effect::DoorBehind(kind, speed) = special.effect {
            if self.work_door_behind(line, kind, speed, user) && !special.repeats {
                self.level.line_specials[line.index()] = 0;
            }
        } else if self.apply(special.effect, line) {
            self.press_switch(line, special.repeats);
        }
        true
    }

    #[doc(alias = "EV_DoLockedDoor")]
    fn unlocks(&mut self, user: ThingId, special: LineSpecial) -> bool {
        let Some(lock) = special.lock else { return true };
        let Some(seat) = self[user].player else { return false };
        let has_key = lock.keys().into_iter().any(|key| self[seat].keys[key as usize]);
        if !has_key {
            self.tell(seat, lock.refusal(special.effect));
            self.play(Sound::Oof, SoundSource::Player(seat));
        }
        has_key
    }

    fn apply(&mut self, effect: Effect, line: LineId) -> bool {
        let line = &self.geometry[line];
        self.apply_to_tag(effect, line.tag, Some(line.front))
    }

    /// Starts an effect in the tagged sectors, and returns whether anything came of it. A sector
    /// that changes its floor copies `model`.
    pub(in crate::world) fn apply_to_tag(
        &mut self,
        effect: Effect,
        tag: u16,
        model: Option<SectorId>,
    ) -> bool {
        match effect {
            Effect::Door(kind, speed) => {
                return self
                    .start_in_idle(tag, |world, sector| world.start_door(sector, kind, speed));
            }
            Effect::Floor(how) => {
                return self
                    .start_in_idle(tag, |world, sector| world.start_floor(sector, how, model));
            }
            Effect::Lift(how) => return self.start_lifts(tag, how, model),
            Effect::Ceiling(kind) => return self.start_ceilings(tag, kind),
            Effect::Stairs(speed) => return self.build_stairs(tag, speed),
            Effect::Donut => return self.start_in_idle(tag, Self::start_donut),
            Effect::RaiseCeilingLowerFloor => {
                self.start_ceilings(tag, CeilingKind::RaiseToHighest);
                // Vanilla quirk: the ceiling has made the sector busy, so the floor never starts.
                self.apply_to_tag(Effect::Floor(FloorMove::LowerToLowest), tag, model);
            }
            Effect::StopLift => self.set_lifts_stopped(tag, true),
            Effect::StopCeiling => self.set_ceilings_stopped(tag, true),
            Effect::Light(change) => self.change_lights(tag, change),
            Effect::Exit => self.exit_level(),
            Effect::SecretExit => {
                let secret = self.iwad().has_episodes()
                    || self.content.wads().has_map(MapName::Numbered(31));
                *self.pending = Some(Transition::Exit { secret });
            }
            Effect::DoorBehind(..) | Effect::Teleport => return false,
        }
        true
    }

    /// Calls `start` for each tagged sector that is not busy, and returns whether there was one.
    pub(super) fn start_in_idle(
        &mut self,
        tag: u16,
        mut start: impl FnMut(&mut Self, SectorId),
    ) -> bool {
        let mut started = false;
        for &sector in self.geometry.tagged(tag) {
            if !self[sector].is_busy() {
                start(self, sector);
                started = true;
            }
        }
        started
    }

    /// Flips the switch texture on a line's front, if it has one.
    #[doc(alias("P_ChangeSwitchTexture", "P_StartButton"))]
    fn press_switch(&mut self, line: LineId, repeats: bool) {
        if !repeats {
            self.level.line_specials[line.index()] = 0;
        }
        let side = self.geometry.map[line].front;
        let switches = WallPart::ALL.into_iter().filter_map(|part| {
            let texture = self.geometry.texture(self.level, side, part);
            let (rank, flipped) = self.content.surfaces().flip(texture)?;
            Some((rank, SwitchFace { side, part, texture }, flipped))
        });
        let Some((_, released, flipped)) = switches.min_by_key(|&(rank, ..)| rank) else { return };
        self.show_switch(line, SwitchFace { texture: flipped, ..released });
        if repeats && self.level.buttons.iter().all(|button| button.line != line) {
            self.level.buttons.push(Button { line, released, countdown: TICS_PER_SECOND });
        }
    }

    fn show_switch(&mut self, line: LineId, face: SwitchFace) {
        self.level.switched.retain(|old| (old.side, old.part) != (face.side, face.part));
        self.level.switched.push(face);
        // Doom plays this from the middle of some sector, often too far off to hear.
        let shape = &self.geometry[line];
        self.play(Sound::Swtchn, SoundSource::Sector(shape.front, shape.bounds.centre()));
    }

    #[doc(alias = "P_UpdateSpecials")]
    pub(in crate::world) fn release_buttons(&mut self) {
        let mut buttons = std::mem::take(&mut self.level.buttons);
        buttons.retain_mut(|button| {
            button.countdown = button.countdown.saturating_sub(1);
            if button.countdown == 0 {
                self.show_switch(button.line, button.released);
            }
            button.countdown > 0
        });
        self.level.buttons = buttons;
    }
}
