//! Walking toward a target, and deciding when to attack it.

use ticlock_fixed::{Angle, Facing, Fixed, Vec2};

use super::senses::FieldOfView;
use crate::tables::{FrameId, Sound, ThingFlags, ThingKind};
use crate::world::World;
use crate::world::combat::MELEE_RANGE;
use crate::world::physics::FLOAT_SPEED;
use crate::{Heading, ThingId};

/// The chance in 256, at each step, that a monster is heard.
const GROWL_CHANCE: i32 = 3;

impl World<'_> {
    /// One step of a monster that is awake.
    #[doc(alias = "A_Chase")]
    pub(super) fn chase(&mut self, id: ThingId) {
        self.cool_down(id);
        self.turn_toward_heading(id);
        let Some(target) = self[id].target.filter(|&target| self[target].is(ThingFlags::SHOOTABLE))
        else {
            if !self.look_for_players(id, FieldOfView::AllRound) {
                self.set_frame(id, self.info(id).spawn);
            }
            return;
        };
        if self[id].is(ThingFlags::JUST_ATTACKED) {
            self[id].flags -= ThingFlags::JUST_ATTACKED;
            if !self.settings.monsters_are_fast() {
                self.choose_heading(id);
            }
            return;
        }
        if self.start_attack(id, target) {
            return;
        }
        let may_switch = self.settings.netgame && self[id].grudge == 0;
        if may_switch && !self.sees(id, target) && self.look_for_players(id, FieldOfView::AllRound)
        {
            return;
        }
        self[id].steps_left = self[id].steps_left.wrapping_sub(1);
        if self[id].steps_left < 0 || !self.step(id) {
            self.choose_heading(id);
        }
        let growl = self.info(id).active_sound;
        if growl != Sound::Silence && self.random.byte() < GROWL_CHANCE {
            self.sound(id, growl);
        }
    }

    fn cool_down(&mut self, id: ThingId) {
        let target_lives = self[id].target.is_some_and(|target| self[target].health > 0);
        let thing = &mut self[id];
        thing.reaction = thing.reaction.wrapping_sub((thing.reaction != 0).into());
        thing.grudge = if target_lives { thing.grudge.max(1) - 1 } else { 0 };
    }

    fn turn_toward_heading(&mut self, id: ThingId) {
        let thing = &mut self[id];
        let Some(wanted) = thing.heading.angle() else { return };
        let nearest_eighth =
            Angle::from_bits(thing.angle.to_bits() & Angle::DEG_45.to_bits().wrapping_neg());
        thing.angle =
            nearest_eighth - Angle::DEG_45 * (nearest_eighth - wanted).to_signed().signum();
    }

    fn start_attack(&mut self, id: ThingId, target: ThingId) -> bool {
        let info = self.info(id);
        if info.melee != FrameId::Null && self.in_melee_range(id, target) {
            self.sound(id, info.attack_sound);
            self.set_frame(id, info.melee);
            return true;
        }
        let ready = self[id].steps_left == 0 || self.settings.monsters_are_fast();
        let fires = info.missile != FrameId::Null && ready && self.decides_to_fire(id, target);
        if fires {
            self.set_frame(id, info.missile);
            self[id].flags |= ThingFlags::JUST_ATTACKED;
        }
        fires
    }

    #[doc(alias = "P_CheckMeleeRange")]
    pub(super) fn in_melee_range(&mut self, id: ThingId, target: ThingId) -> bool {
        let reach = MELEE_RANGE - Fixed::from_int(20) + self.info(target).radius;
        (self[target].position - self[id].position).rough_length() < reach && self.sees(id, target)
    }

    /// The nearer the target, the likelier a shot.
    #[doc(alias = "P_CheckMissileRange")]
    fn decides_to_fire(&mut self, id: ThingId, target: ThingId) -> bool {
        if !self.sees(id, target) {
            return false;
        }
        if self[id].is(ThingFlags::JUST_HIT) {
            self[id].flags -= ThingFlags::JUST_HIT;
            return true;
        }
        if self[id].reaction != 0 {
            return false;
        }
        let eagerness = if self.info(id).melee == FrameId::Null { 192 } else { 64 };
        let distance = (self[id].position - self[target].position).rough_length();
        let distance = (distance - Fixed::from_int(eagerness)).floor();
        let reluctance = match self[id].kind {
            ThingKind::ArchVile if distance > 14 * 64 => return false,
            ThingKind::Revenant if distance < 196 => return false,
            ThingKind::Cyberdemon => (distance >> 1).min(160),
            ThingKind::Revenant | ThingKind::Spiderdemon | ThingKind::LostSoul => distance >> 1,
            _ => distance,
        };
        self.random.byte() >= reluctance.min(200)
    }

    /// Where one step along its heading would take a monster.
    pub(super) fn next_step(&self, id: ThingId) -> Vec2 {
        let (unit, speed) = (self[id].heading.step(), self.info(id).speed);
        self[id].position + Vec2::new(unit.x * speed, unit.y * speed)
    }

    /// Takes a step, or floats or opens a door to make one possible. Returns whether the heading
    /// is worth keeping.
    #[doc(alias = "P_Move")]
    fn step(&mut self, id: ThingId) -> bool {
        if self[id].heading == Heading::Nowhere {
            return false;
        }
        if self.try_move(id, self.next_step(id)) {
            let thing = &mut self[id];
            thing.flags -= ThingFlags::IN_FLOAT;
            if !thing.is(ThingFlags::FLOATS) {
                thing.z = thing.floor_z;
            }
            return true;
        }
        let (thing, probe) = (&mut self.level.things[id.index()], &self.scratch.probe);
        if thing.is(ThingFlags::FLOATS) && probe.has_headroom {
            thing.z += if thing.z < probe.floor { FLOAT_SPEED } else { -FLOAT_SPEED };
            thing.flags |= ThingFlags::IN_FLOAT;
            return true;
        }
        let mut opened = false;
        while let Some(line) = self.scratch.probe.special_lines.pop() {
            self[id].heading = Heading::Nowhere;
            opened |= self.use_line(line, Facing::Front, id);
        }
        opened
    }

    /// Takes the first heading that it can step along, most direct first.
    #[doc(alias = "P_NewChaseDir")]
    fn choose_heading(&mut self, id: ThingId) {
        let Some(target) = self[id].target else { return };
        let old = self[id].heading;
        let back = old.opposite();
        let offset = self[target].position - self[id].position;
        let mut axes = [
            heading_along(offset.x, Heading::East, Heading::West),
            heading_along(offset.y, Heading::North, Heading::South),
        ];
        if self.walk_any(id, [diagonal(axes)], back) {
            return;
        }
        if self.random.byte() > 200 || offset.y.abs() > offset.x.abs() {
            axes.reverse();
        }
        if self.walk_any(id, [axes[0], axes[1], old], back) {
            return;
        }
        let mut all_round = Heading::ALL;
        if self.random.byte() & 1 == 0 {
            all_round.reverse();
        }
        if !self.walk_any(id, all_round, back) && !self.walk_any(id, [back], Heading::Nowhere) {
            self[id].heading = Heading::Nowhere;
        }
    }

    /// `P_TryWalk`, for each heading but `except` until one works.
    #[doc(alias = "P_TryWalk")]
    fn walk_any(
        &mut self,
        id: ThingId,
        headings: impl IntoIterator<Item = Heading>,
        except: Heading,
    ) -> bool {
        let mut headings =
            headings.into_iter().filter(|&way| way != Heading::Nowhere && way != except);
        let walked = headings.any(|heading| {
            self[id].heading = heading;
            self.step(id)
        });
        if walked {
            self[id].steps_left = self.random.byte() & 15;
        }
        walked
    }
}

fn heading_along(offset: Fixed, ahead: Heading, behind: Heading) -> Heading {
    const NEAR_ENOUGH: Fixed = Fixed::from_int(10);
    match offset {
        _ if offset > NEAR_ENOUGH => ahead,
        _ if offset < -NEAR_ENOUGH => behind,
        _ => Heading::Nowhere,
    }
}

fn diagonal(axes: [Heading; 2]) -> Heading {
    match axes {
        [Heading::East, Heading::North] => Heading::NorthEast,
        [Heading::West, Heading::North] => Heading::NorthWest,
        [Heading::West, Heading::South] => Heading::SouthWest,
        [Heading::East, Heading::South] => Heading::SouthEast,
        _ => Heading::Nowhere,
    }
}
