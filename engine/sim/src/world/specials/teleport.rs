//! Teleporters.

use ticlock_fixed::Vec2;

use crate::tables::{ThingFlags, ThingKind};
use crate::world::World;
use crate::world::things::{FOG_DISTANCE, Height};
use crate::{GameVersion, Geometry, Level, Thing, ThingId};

const DAZE_TICS: i32 = 18;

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
    #[doc(alias = "EV_Teleport")]
    pub(super) fn teleport(&mut self, id: ThingId, tag: u16) {
        if self[id].is(ThingFlags::MISSILE) {
            return;
        }
        let Some(&Thing { position, angle, .. }) = self.geometry.teleport_landing(self.level, tag)
        else {
            return;
        };
        let Thing { position: departure, z: departure_z, player, .. } = self[id];
        if !self.teleport_move(id, position) {
            return;
        }
        // Vanilla quirk: the first Final Doom left this out, so things arrive at their old height.
        if self.settings.version != GameVersion::Final {
            self[id].z = self[id].floor_z;
        }
        self.spawn_fog(departure, Height::At(departure_z));
        let ahead = Vec2::new(angle.cos() * FOG_DISTANCE, angle.sin() * FOG_DISTANCE);
        self.spawn_fog(position + ahead, Height::At(self[id].z));
        if let Some(seat) = player {
            self[seat].view_z = self[id].z + self[seat].view_height;
            self[id].reaction = DAZE_TICS;
        }
        self[id].angle = angle;
        self[id].halt();
    }
}
