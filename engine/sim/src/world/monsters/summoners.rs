//! The monsters that bring others: the arch-vile, with its flame, and the pain elemental.

use ticlock_fixed::{Angle, BoundingBox, Fixed, Vec2};

use ticlock_wad_tools::map::LineFlags;

use crate::geometry::MAX_RADIUS;
use crate::tables::{FrameId, KindId, Sound, SoundId, StateId, ThingFlags, ThingKind};
use crate::world::World;
use crate::world::combat::TELEFRAG_DAMAGE;
use crate::world::physics::blockmap::all_by_columns;
use crate::world::physics::collision::Leap;
use crate::world::things::{Height, nobody};
use crate::{EventKind, Heading, Thing, ThingId};

const FLAME_DISTANCE: Fixed = Fixed::from_int(24);
const MAX_LOST_SOULS: usize = 20;

impl World<'_> {
    /// Raises a corpse that the next step would reach, or else chases.
    #[doc(alias = "A_VileChase")]
    pub(super) fn chase_or_raise(&mut self, vile: ThingId) {
        let radius = self.tables[KindId::from(ThingKind::ArchVile)].radius;
        self.chase_or_heal(vile, radius, FrameId::VileHeal1.into(), Sound::Slop.into());
    }

    /// The same for any healer, which reaches `radius` and shows `healing`.
    #[doc(alias = "P_HealCorpse")]
    pub(in crate::world) fn chase_or_heal(
        &mut self,
        healer: ThingId,
        radius: Fixed,
        healing: StateId,
        sound: SoundId,
    ) {
        match self.corpse_ahead(healer, radius) {
            Some(corpse) => self.raise(healer, corpse, healing, sound),
            None => self.chase(healer),
        }
    }

    fn corpse_ahead(&mut self, vile: ThingId, radius: Fixed) -> Option<ThingId> {
        if self[vile].heading == Heading::Nowhere {
            return None;
        }
        let ahead = self.next_step(vile);
        let mut found = None;
        all_by_columns(self.cells_under(BoundingBox::around(ahead, MAX_RADIUS * 2)), |cell| {
            self.all_things_in(cell, |world, id| {
                found = world.can_be_raised(id, ahead, radius).then_some(id);
                found.is_none()
            })
        });
        found
    }

    #[doc(alias = "PIT_VileCheck")]
    fn can_be_raised(&mut self, id: ThingId, from: Vec2, radius: Fixed) -> bool {
        let (thing, info) = (&self[id], self.info(id));
        if !thing.is(ThingFlags::CORPSE) || thing.tics != -1 || info.raise == StateId::NULL {
            return false;
        }
        let reach = info.radius + radius;
        let offset = thing.position - from;
        if offset.x.abs() > reach || offset.y.abs() > reach {
            return false;
        }
        self[id].momentum = Vec2::ZERO;
        let corpse = self[id];
        self.restore_size(id);
        if !self.compat.ghosts {
            self[id].flags |= ThingFlags::SOLID;
        }
        let fits = self.check_position(id, corpse.position);
        (self[id].height, self[id].radius) = (corpse.height, corpse.radius);
        if !self.compat.ghosts {
            self[id].flags -= ThingFlags::SOLID;
        }
        fits
    }

    /// Vanilla quirk: a crushed corpse has no size to get back, and rises as a ghost.
    fn restore_size(&mut self, id: ThingId) {
        let (info, thing) = (self.info(id), &self[id]);
        (self[id].height, self[id].radius) = match self.compat.ghosts {
            true => (thing.height << 2, thing.radius),
            false => (info.height, info.radius),
        };
    }

    fn raise(&mut self, vile: ThingId, corpse: ThingId, healing: StateId, sound: SoundId) {
        let enemy = self[vile].target.replace(corpse);
        self.face_target(vile);
        self[vile].target = enemy;
        self.set_frame(vile, healing);
        self.sound(corpse, sound);

        let info = self.info(corpse);
        self.set_frame(corpse, info.raise);
        self.restore_size(corpse);
        let (flags, risen) = (self.usual_flags(info), &mut self[corpse]);
        (risen.flags, risen.health, risen.target) = (flags, info.health, None);
        if self.compat.mbf_things {
            self[corpse].flags -= ThingFlags::JUST_HIT;
            self.extra_mut(corpse).last_enemy = None;
            self.join_side_of(corpse, vile);
        }

        self.emit(EventKind::Raised { monster: corpse, raiser: vile });
    }

    #[doc(alias = "A_VileTarget")]
    pub(super) fn kindle_flame(&mut self, vile: ThingId) {
        let Some(victim) = self.face_target(vile) else { return };
        let Thing { position, z, .. } = self[victim];
        // Vanilla quirk: x is used for y too. It shows if the flame cannot move at once.
        let y = if self.compat.flames_start_in_place { position.y } else { position.x };
        let flame = self.spawn(ThingKind::VileFire, Vec2::new(position.x, y), Height::At(z));
        self[vile].tracer = Some(flame);
        (self[flame].target, self[flame].tracer) = (Some(vile), Some(victim));
        self.move_flame(flame, Sound::Silence);
    }

    /// Keeps the flame before its victim's face while the arch-vile can see them.
    #[doc(alias = "A_Fire")]
    pub(super) fn move_flame(&mut self, flame: ThingId, sound: Sound) {
        self.sound(flame, sound);
        let vile = self[flame].target.unwrap_or(nobody());
        let Some(victim) = self[flame].tracer.filter(|&victim| self.sees(vile, victim)) else {
            return;
        };
        let Thing { position, z, angle, .. } = self[victim];
        self.relocate(flame, position + Vec2::polar(FLAME_DISTANCE, angle));
        self[flame].z = z;
    }

    #[doc(alias = "A_VileAttack")]
    pub(super) fn immolate(&mut self, vile: ThingId) {
        let Some(victim) = self.face_target(vile).filter(|&victim| self.sees(vile, victim)) else {
            return;
        };
        self.sound(vile, Sound::Barexp);
        self.damage(victim, Some(vile), Some(vile), 20);
        self[victim].momentum_z = Fixed::from_int(1000) / self.info(victim).inertia();
        if let Some(flame) = self[vile].tracer {
            self[flame].position =
                self[victim].position - Vec2::polar(FLAME_DISTANCE, self[vile].angle);
            self.blast(flame, Some(vile), 70, 70);
        }
    }

    #[doc(alias = "A_PainAttack")]
    pub(super) fn spit_soul_at_target(&mut self, id: ThingId) {
        if self.face_target(id).is_some() {
            self.spit_soul(id, Angle::ZERO);
        }
    }

    #[doc(alias = "A_PainDie")]
    pub(super) fn burst_into_souls(&mut self, id: ThingId) {
        self[id].flags -= ThingFlags::SOLID;
        for bearing in [Angle::DEG_90, Angle::DEG_180, Angle::DEG_270] {
            self.spit_soul(id, bearing);
        }
    }

    #[doc(alias = "A_PainShootSkull")]
    fn spit_soul(&mut self, id: ThingId, bearing: Angle) {
        let mut souls = self.level.things().filter(|(_, thing)| thing.kind == ThingKind::LostSoul);
        if self.compat.limits_souls && souls.nth(MAX_LOST_SOULS).is_some() {
            return;
        }
        drop(souls);
        let Thing { position, z, angle, .. } = self[id];
        let both_radii =
            self.info(id).radius + self.tables[KindId::from(ThingKind::LostSoul)].radius;
        let mouth =
            position + Vec2::polar(Fixed::from_int(4) + both_radii * 3 / 2, angle + bearing);
        if !self.compat.souls_pass_walls && self.is_walled_off(position, mouth) {
            return;
        }
        let soul = self.spawn(ThingKind::LostSoul, mouth, Height::At(z + Fixed::from_int(8)));
        let (thing, room) = (&self[soul], &self[self[soul].sector]);
        let fits =
            self.compat.souls_pass_walls || thing.z >= room.floor && thing.top() <= room.ceiling;
        if fits {
            self.join_side_of(soul, id);
        }
        if fits && self.try_move(soul, mouth, Leap::Never) {
            self[soul].target = self[id].target;
            self.charge(soul);
        } else {
            self.damage(soul, Some(id), Some(id), TELEFRAG_DAMAGE);
        }
    }

    /// Whether a line that stops monsters, taken as endless, passes between two points near it.
    #[doc(alias("Check_Sides", "PIT_CrossLine"))]
    fn is_walled_off(&mut self, from: Vec2, to: Vec2) -> bool {
        let area = BoundingBox {
            left: from.x.min(to.x),
            right: from.x.max(to.x),
            bottom: from.y.min(to.y),
            top: from.y.max(to.y),
        };
        self.scratch.seen_lines.start_search();
        !all_by_columns(self.cells_under(area), |cell| {
            self.all_lines_in(cell, |world, line| {
                let line = &world.geometry[line];
                let blocks = !line.is_two_sided()
                    || line.flags.intersects(LineFlags::BLOCKS_ALL | LineFlags::BLOCKS_MONSTERS);
                let is_near = area.widened(Fixed::EPSILON).overlaps(&line.bounds);
                !(blocks && is_near && line.ray.wall_side(from) != line.ray.wall_side(to))
            })
        })
    }
}
