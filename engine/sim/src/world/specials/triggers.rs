//! Crossing, using and shooting lines, and the switches on them.

use ticlock_fixed::Facing;

use ticlock_wad_tools::map::{LineFlags, LineId, SectorId};

use super::doors::DoorPlan;
use super::floors::FloorMove;
use super::generalised::STAIRS_GO_UP;
use super::line_types::{Effect, LineSpecial, Trigger, Who};
use super::planes::Plane;
use crate::state::{Button, CeilingKind, SwitchFace};
use crate::tables::{Sound, ThingKind};
use crate::world::World;
use crate::{BossAction, SoundSource, TICS_PER_SECOND, ThingId, WallPart};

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

/// Where an effect acts.
#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    pub sectors: &'a [SectorId],
    pub tag: u16,
    /// The sector in front of the line, which those that change their flat copy.
    pub model: SectorId,
    /// Whether the sector is the one behind the line.
    pub is_behind: bool,
}

impl<'a> World<'a> {
    /// What `line` does when `thing` sets it off in this way.
    fn special_for(&self, line: LineId, trigger: Trigger, thing: ThingId) -> Option<LineSpecial> {
        let (shape, is_player) = (&self.geometry[line], self[thing].player.is_some());
        let special = self.decode(self.level.line_special(line), shape.tag)?;
        let barred = if is_player { Who::Monsters } else { Who::Players };
        let heeds_secrecy = match special.effect {
            Effect::CustomDoor(_) => true,
            _ => trigger == Trigger::Use && !special.is_generalised,
        };
        let is_hidden = !is_player && heeds_secrecy && shape.flags.contains(LineFlags::SECRET);
        (special.trigger == trigger && special.who != barred && !is_hidden).then_some(special)
    }

    /// What a line of this type and tag can do under these rules.
    fn decode(&self, number: u16, tag: u16) -> Option<LineSpecial> {
        LineSpecial::decode(number, self.compat.extended_maps).filter(|special| {
            let walks = special.trigger == Trigger::Walk;
            // Boom quirks (P_CrossSpecialLine): crushers were forgotten, and so was a locked door's tag.
            let is_forgotten = walks
                && matches!(special.effect, Effect::CustomCrusher { .. })
                && !self.compat.mbf21_maps;
            let takes_any_tag = match special.is_generalised {
                true => walks && special.lock.is_some(),
                false => self.compat.zero_tags_match,
            };
            !is_forgotten && (tag != 0 || takes_any_tag || special.allows_no_tag())
        })
    }

    /// Whether a dead player is kept from an exit.
    fn is_barred_zombie(&self, thing: ThingId, special: &LineSpecial) -> bool {
        let is_dead = self[thing].player.is_some_and(|seat| self[seat].health <= 0);
        is_dead
            && !self.compat.zombies_exit
            && matches!(special.effect, Effect::Exit | Effect::SecretExit)
    }

    #[doc(alias = "P_CrossSpecialLine")]
    pub(in crate::world) fn cross_line(&mut self, line: LineId, from: Facing, thing: ThingId) {
        let Some(special) = self.special_for(line, Trigger::Walk, thing) else { return };
        if MISSILES_THAT_TRIGGER_NOTHING.contains(&self[thing].kind)
            || !self.admits(thing, &special)
        {
            return;
        }
        let is_wrong_way = matches!(special.effect, Effect::Teleport(_)) && from == Facing::Back;
        let worked = !is_wrong_way && self.work(line, &special, thing);
        if !special.repeats && (worked || !self.compat.lines_wait_to_work) {
            self.level.line_specials[line.index()] = 0;
        }
    }

    #[doc(alias = "P_ShootSpecialLine")]
    pub(in crate::world) fn shoot_line(&mut self, line: LineId, shooter: ThingId) {
        let special = self.special_for(line, Trigger::Shoot, shooter);
        let Some(special) = special.filter(|special| self.admits(shooter, special)) else { return };
        let always_flips =
            !self.compat.lines_wait_to_work || matches!(special.effect, Effect::Door(..));
        if self.work(line, &special, shooter) || always_flips {
            self.press_switch(line, special.repeats);
        }
    }

    /// Returns whether the line is one that `user` may try, whether or not it worked
    /// (`P_UseSpecialLine`).
    #[doc(alias = "P_UseSpecialLine")]
    pub(in crate::world) fn use_line(&mut self, line: LineId, from: Facing, user: ThingId) -> bool {
        let special = self.special_for(line, Trigger::Use, user).filter(|_| from == Facing::Front);
        let Some(special) = special else { return false };
        if self.admits(user, &special) && self.work(line, &special, user) {
            if !special.acts_behind {
                self.press_switch(line, special.repeats);
            } else if !special.repeats {
                self.level.line_specials[line.index()] = 0;
            }
        }
        true
    }

    fn admits(&mut self, thing: ThingId, special: &LineSpecial) -> bool {
        !self.is_barred_zombie(thing, special) && self.unlocks(self[thing].player, special)
    }

    /// Does what a line does, and returns whether anything came of it.
    fn work(&mut self, line: LineId, special: &LineSpecial, thing: ThingId) -> bool {
        let worked = match special.effect {
            Effect::DoorBehind(kind, speed) => self.work_door_behind(line, kind, speed, thing),
            Effect::Teleport(kind) => self.teleport(thing, line, kind),
            effect => self.apply(effect, self.site(line, self.geometry[line].tag, special)),
        };
        if worked && matches!(special.effect, Effect::CustomStairs(_)) {
            self.level.line_specials[line.index()] ^= STAIRS_GO_UP;
        }
        worked
    }

    fn site(&self, line: LineId, tag: u16, special: &LineSpecial) -> Site<'a> {
        let (line, is_behind) = (&self.geometry[line], special.acts_behind);
        let sectors = if is_behind { line.back.as_slice() } else { self.geometry.tagged(tag) };
        Site { sectors, tag, model: line.front, is_behind }
    }

    /// Acts as a player with no keys would on a copy of line 0 with this type and tag. Of the lines
    /// that are walked over, only the generalised work.
    #[doc(alias = "A_LineEffect")]
    pub(in crate::world) fn run_line_effect(&mut self, thing: ThingId, number: u16, tag: u16) {
        let works = |it: &LineSpecial| {
            it.lock.is_none()
                && (it.trigger == Trigger::Use || it.trigger == Trigger::Walk && it.is_generalised)
        };
        let special =
            self.decode(number, tag).filter(|it| works(it) && !self.extra(thing).spent_line_effect);
        if let Some(special) = special
            && self.work_unseen_line(&special, tag, thing)
            && !special.repeats
        {
            self.extra_mut(thing).spent_line_effect = true;
        }
    }

    pub(in crate::world) fn run_boss_action(&mut self, boss: ThingId, action: &BossAction) {
        let works = |it: &LineSpecial| {
            it.lock.is_none()
                && it.trigger != Trigger::Shoot
                && !matches!(it.effect, Effect::DoorBehind(..) | Effect::Teleport(_))
        };
        if let Some(special) = self.decode(action.special, action.tag).filter(works) {
            self.work_unseen_line(&special, action.tag, boss);
        }
    }

    fn work_unseen_line(&mut self, special: &LineSpecial, tag: u16, thing: ThingId) -> bool {
        let line = LineId::new(0);
        match special.effect {
            Effect::DoorBehind(kind, speed) => self.work_door_behind(line, kind, speed, thing),
            Effect::Teleport(kind) => self.teleport_by_tag(thing, line, tag, kind),
            effect => self.apply(effect, self.site(line, tag, special)),
        }
    }

    /// Starts an effect that no line asked for.
    pub(in crate::world) fn apply_to_tag(&mut self, effect: Effect, tag: u16) {
        let sectors = self.geometry.tagged(tag);
        self.apply(effect, Site { sectors, tag, model: SectorId::default(), is_behind: false });
    }

    /// Starts an effect, and returns whether anything came of it.
    fn apply(&mut self, effect: Effect, site: Site<'a>) -> bool {
        let raise_ceiling = Effect::Ceiling(CeilingKind::RaiseToHighest);
        let lower_floor = Effect::Floor(FloorMove::LowerToLowest);
        match effect {
            Effect::Door(kind, speed) => {
                return self.start_doors(site, DoorPlan::usual(kind, speed));
            }
            Effect::CustomDoor(plan) => return self.start_doors(site, plan),
            Effect::Floor(how) => {
                return self.start_in_idle(site, Plane::Floor, |world, sector| {
                    world.start_floor(sector, how, site.model)
                });
            }
            Effect::CustomPlane(plan) => {
                return self.start_in_idle(site, plan.plane, |world, sector| {
                    world.start_custom_plane(sector, plan, site.model)
                });
            }
            Effect::Lift(how) => return self.start_lifts(site, how),
            Effect::Ceiling(kind) => return self.start_ceilings(site, kind),
            Effect::CustomCrusher { speed, is_silent } => {
                return self.start_custom_crushers(site, speed, is_silent);
            }
            Effect::Stairs(speed) => return self.build_stairs(site, speed),
            Effect::CustomStairs(plan) => return self.build_custom_stairs(site, plan),
            Effect::Donut => return self.start_donuts(site),
            Effect::Elevator(how) => return self.start_elevators(site, how),
            Effect::Change(model) => return self.change_floors(site, model),
            Effect::RaiseCeilingLowerFloor => {
                return self.apply(raise_ceiling, site) | self.apply(lower_floor, site);
            }
            Effect::RaiseCeilingElseLowerFloor => {
                return self.apply(raise_ceiling, site) || self.apply(lower_floor, site);
            }
            Effect::StopCeiling => return self.set_ceilings_stopped(site.tag, true),
            Effect::StopLift => self.set_lifts_stopped(site.tag, true),
            Effect::Light(change) => self.change_lights(site.tag, change),
            Effect::Exit => self.exit_level(),
            Effect::SecretExit => self.take_secret_exit(),
            Effect::DoorBehind(..) | Effect::Teleport(_) => return false,
        }
        true
    }

    /// Calls `start` for each sector whose `plane` is free, and returns whether there was one.
    pub(super) fn start_in_idle(
        &mut self,
        site: Site,
        plane: Plane,
        mut start: impl FnMut(&mut Self, SectorId),
    ) -> bool {
        let mut started = false;
        for &sector in site.sectors {
            if self.mover_of(sector, plane).is_none() {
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
