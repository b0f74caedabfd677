//! Teleporters.

use ticlock_fixed::{Angle, Facing, Fixed, Ray, Vec2};
use ticlock_wad_tools::map::LineId;

use crate::tables::{ThingFlags, ThingKind};
use crate::world::World;
use crate::world::physics::rotated;
use crate::world::things::{FOG_DISTANCE, Height};
use crate::{Geometry, Level, Thing, ThingId};

const DAZE_TICS: i32 = 18;
/// How often an arrival is nudged by the least amount, to get it to the right side of a line.
#[doc(alias = "FUDGEFACTOR")]
const MAX_NUDGES: usize = 10;

/// All but Doom's keep a thing's speed, and its height above the floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::world) enum TeleportKind {
    Foggy,
    Silent,
    /// To the same place along another line with the tag.
    ToLine,
    ToLineReversed,
}

impl Geometry {
    /// Where a teleporter with this tag leads: the first landing in the first sector that has one.
    pub fn teleport_landing<'a>(&self, level: &'a Level, tag: u16) -> Option<&'a Thing> {
        let landings = level.things().map(|(_, thing)| thing).filter(|thing| {
            thing.kind == ThingKind::TeleportLanding && self.map[thing.sector].tag == tag
        });
        landings.min_by_key(|landing| landing.sector)
    }
}

impl World<'_> {
    /// Returns whether the thing went.
    pub(super) fn teleport(&mut self, id: ThingId, line: LineId, kind: TeleportKind) -> bool {
        self.teleport_by_tag(id, line, self.geometry[line].tag, kind)
    }

    pub(super) fn teleport_by_tag(
        &mut self,
        id: ThingId,
        line: LineId,
        tag: u16,
        kind: TeleportKind,
    ) -> bool {
        let landing =
            || self.geometry.teleport_landing(self.level, tag).map(|it| (it.position, it.angle));
        match kind {
            _ if self[id].is(ThingFlags::MISSILE) => false,
            TeleportKind::Foggy => {
                landing().is_some_and(|(to, angle)| self.teleport_in_fog(id, to, angle))
            }
            TeleportKind::Silent => landing().is_some_and(|(to, angle)| {
                let turn = self.geometry[line].ray.delta.angle() - angle + Angle::DEG_90;
                self.teleport_silently(id, to, turn, None)
            }),
            TeleportKind::ToLine => self.teleport_to_line(id, line, tag, false),
            TeleportKind::ToLineReversed => self.teleport_to_line(id, line, tag, true),
        }
    }

    #[doc(alias = "EV_Teleport")]
    fn teleport_in_fog(&mut self, id: ThingId, position: Vec2, angle: Angle) -> bool {
        let Thing { position: departure, z: departure_z, player, .. } = self[id];
        if !self.teleport_move(id, position, false) {
            return false;
        }
        // Vanilla quirk: the first Final Doom left this out, so things arrive at their old height.
        if !self.compat.teleports_keep_height {
            self[id].z = self[id].floor_z;
        }
        self.spawn_fog(departure, Height::At(departure_z));
        let ahead = Vec2::new(angle.cos() * FOG_DISTANCE, angle.sin() * FOG_DISTANCE);
        self.spawn_fog(position + ahead, Height::At(self[id].z));
        if let Some(seat) = self.viewer(id) {
            self[seat].view_z = self[id].z + self[seat].view_height;
            self[seat].effort = Vec2::ZERO;
        }
        if player.is_some() {
            self[id].reaction = DAZE_TICS;
        }
        self[id].angle = angle;
        self[id].halt();
        true
    }

    /// `floor` is what the thing's height is measured from on arrival, if not the floor under it.
    #[doc(alias = "EV_SilentTeleport")]
    fn teleport_silently(
        &mut self,
        id: ThingId,
        to: Vec2,
        turn: Angle,
        floor: Option<Fixed>,
    ) -> bool {
        let height = self[id].z - self[id].floor_z;
        if !self.teleport_move(id, to, false) {
            return false;
        }
        let thing = &mut self[id];
        thing.z = height + floor.unwrap_or(thing.floor_z);
        thing.angle += turn;
        thing.momentum = rotated(thing.momentum, turn);
        if let Some(seat) = self.owner(id) {
            // The eyes move at once, and any step that they were easing over goes on.
            let easing = std::mem::take(&mut self[seat].view_height_change);
            self.place_eyes(seat, id);
            self[seat].view_height_change = easing;
        }
        true
    }

    #[doc(alias = "EV_SilentLineTeleport")]
    fn teleport_to_line(&mut self, id: ThingId, line: LineId, tag: u16, is_reversed: bool) -> bool {
        let mut others = self
            .geometry
            .tagged_lines(tag)
            .iter()
            .filter(|&&other| other != line)
            .map(|&other| &self.geometry[other]);
        let Some((exit, back)) = others.find_map(|exit| Some((exit, exit.back?))) else {
            return false;
        };
        let (entry, offset) =
            (self.geometry[line].ray, self[id].position - self.geometry[line].ray.origin);
        let along =
            if is_wide(&entry) { offset.x / entry.delta.x } else { offset.y / entry.delta.y };
        let (along, about_turn) =
            if is_reversed { (Fixed::ONE - along, Angle::ZERO) } else { (along, Angle::DEG_180) };
        let turn = about_turn + exit.ray.delta.angle() - entry.delta.angle();

        // A player who arrives on a step down starts behind it, so that the view does not jerk.
        let (front, back) = (self[exit.front].floor, self[back].floor);
        let is_behind = is_reversed || self.owner(id).is_some() && front < back;
        let to = nudged(
            exit.ray.end() - exit.ray.delta * along,
            &exit.ray,
            if is_behind { Facing::Back } else { Facing::Front },
        );
        self.teleport_silently(id, to, turn, Some(front.max(back)))
    }
}

fn is_wide(line: &Ray) -> bool {
    line.delta.x.abs() > line.delta.y.abs()
}

/// A point on `line`, moved just enough to count as being on one `side`.
fn nudged(mut point: Vec2, line: &Ray, side: Facing) -> Vec2 {
    let toward = |run: Fixed| {
        if run.is_negative() == (side == Facing::Back) { Fixed::EPSILON } else { -Fixed::EPSILON }
    };
    let nudge = match is_wide(line) {
        true => Vec2::new(Fixed::ZERO, -toward(line.delta.x)),
        false => Vec2::new(toward(line.delta.y), Fixed::ZERO),
    };
    for _ in 0..MAX_NUDGES {
        if line.wall_side(point) != side {
            point += nudge;
        }
    }
    point
}
