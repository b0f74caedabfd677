//! Deaths that change the level, and the final boss.

use ticlock_fixed::{Fixed, Vec2};
use ticlock_wad_tools::MapName;

use super::senses::FieldOfView;
use crate::compat::Compat;
use crate::state::DoorKind;
use crate::tables::{FrameId, Mbf21Flags, Sound, ThingFlags, ThingKind};
use crate::world::World;
use crate::world::specials::floors::FloorMove;
use crate::world::specials::line_types::Effect;
use crate::world::specials::planes::Speed;
use crate::world::things::{Height, nobody};
use crate::*;

/// The tags of the sectors that bosses' deaths move.
const BOSS_TAG: u16 = 666;
const SECOND_BOSS_TAG: u16 = 667;

/// What a cube hatches into: the first whose number is above a random byte.
const HATCHLINGS: [(i32, ThingKind); 11] = [
    (50, ThingKind::Imp),
    (90, ThingKind::Demon),
    (120, ThingKind::Spectre),
    (130, ThingKind::PainElemental),
    (160, ThingKind::Cacodemon),
    (162, ThingKind::ArchVile),
    (172, ThingKind::Revenant),
    (192, ThingKind::Arachnotron),
    (222, ThingKind::Mancubus),
    (246, ThingKind::HellKnight),
    (256, ThingKind::Baron),
];

/// What happens when the last `boss` on `map` dies, and to which tag.
fn reward(map: MapName, compat: &Compat, boss: &Thing) -> Option<(Effect, u16)> {
    let lower_floor = (Effect::Floor(FloorMove::LowerToLowest), BOSS_TAG);
    let (episode, map) = match map {
        MapName::Numbered(7) if boss.has(Mbf21Flags::MAP07BOSS1) => return Some(lower_floor),
        MapName::Numbered(7) if boss.has(Mbf21Flags::MAP07BOSS2) => {
            return Some((Effect::Floor(FloorMove::RaiseByTexture), SECOND_BOSS_TAG));
        }
        MapName::Numbered(_) => return None,
        MapName::Episodic { episode, map } => (episode, map),
    };
    let counts = match (episode, map) {
        _ if compat.old_boss_rules && (episode < 4 || !compat.extended_maps) => {
            map == 8 && (!boss.has(Mbf21Flags::E1M8BOSS) || episode == 1)
        }
        (1, 8) => boss.has(Mbf21Flags::E1M8BOSS),
        (2, 8) => boss.has(Mbf21Flags::E2M8BOSS),
        (3, 8) => boss.has(Mbf21Flags::E3M8BOSS),
        (4, 6) => boss.has(Mbf21Flags::E4M6BOSS),
        (4, 8) => boss.has(Mbf21Flags::E4M8BOSS),
        (5.., 8) => true,
        _ => false,
    };

    counts.then_some(match (episode, map) {
        (1, _) | (4, 8) => lower_floor,
        (4, _) => (Effect::Door(DoorKind::Open, Speed::Fast), BOSS_TAG),
        _ => (Effect::Exit, BOSS_TAG),
    })
}

impl World<'_> {
    #[doc(alias = "A_BossDeath")]
    pub(super) fn boss_died(&mut self, boss: ThingId) {
        let wins = |world: &Self| {
            world.present_seats().any(|seat| world[seat].health > 0)
                && world.was_last_of_its_kind(boss)
        };
        if let Some(actions) = self.map_entry().and_then(|entry| entry.boss_actions.as_ref()) {
            let kind = self[boss].kind_id;
            let own = actions.iter().filter(|action| action.boss == kind);
            if own.clone().next().is_some() && wins(self) {
                own.for_each(|action| self.run_boss_action(boss, action));
            }
        } else if let Some((effect, tag)) = reward(self.level.map, self.compat, &self[boss])
            && wins(self)
        {
            self.apply_to_tag(effect, tag);
        }
    }

    #[doc(alias = "A_KeenDie")]
    pub(super) fn keen_died(&mut self, keen: ThingId) {
        self[keen].flags -= ThingFlags::SOLID;
        if self.was_last_of_its_kind(keen) {
            self.apply_to_tag(Effect::Door(DoorKind::Open, Speed::Normal), BOSS_TAG);
        }
    }

    fn was_last_of_its_kind(&self, dead: ThingId) -> bool {
        let kind = self[dead].kind_id;
        !self
            .level
            .things()
            .any(|(id, thing)| id != dead && thing.kind_id == kind && thing.health > 0)
    }

    #[doc(alias = "A_BrainAwake")]
    pub(super) fn wake_brain(&mut self) {
        if !self.compat.boss_targets_are_fixed {
            self.find_boss_targets();
        }
        self.play(Sound::Bossit, SoundSource::Everywhere);
    }

    #[doc(alias = "P_SpawnBrainTargets")]
    pub(in crate::world) fn find_boss_targets(&mut self) {
        let targets = self.level.things().filter(|(_, thing)| thing.kind == ThingKind::BossTarget);
        self.level.boss_targets = targets.map(|(id, _)| id).collect();
    }

    #[doc(alias = "A_BrainSpit")]
    pub(super) fn throw_cube(&mut self, eye: ThingId) {
        self.stale_globals.boss_throws ^= true;
        if self.settings.skill <= Skill::Easy && !self.stale_globals.boss_throws {
            return;
        }
        let Some(target) = self.level.boss_targets.pop_front() else { return };
        self.level.boss_targets.push_back(target);
        let cube = self.fire_at(eye, target, ThingKind::SpawnCube);
        // The flight is timed by its north-south part alone, in frames.
        let tics =
            (self[target].position.y - self[eye].position.y).whole_ratio(self[cube].momentum.y);
        self[cube].reaction = tics.checked_div(self.tables[self[cube].state].tics).unwrap_or(0);
        self[cube].target = Some(target);
        self.join_side_of(cube, eye);
        self.play(Sound::Bospit, SoundSource::Everywhere);
    }

    /// Counts down a cube's flight, and hatches it at its target.
    #[doc(alias = "A_SpawnFly")]
    pub(super) fn fly_cube(&mut self, cube: ThingId, sound: Sound) {
        self.sound(cube, sound);
        self[cube].reaction = self[cube].reaction.wrapping_sub(1);
        if self[cube].reaction != 0 {
            return;
        }
        let Thing { position, z, .. } = self[self[cube].target.unwrap_or(nobody())];
        let fire = self.spawn(ThingKind::SpawnFire, position, Height::At(z));
        self.sound(fire, Sound::Telept);
        let roll = self.random.byte(RandomClass::Hatch);
        let (_, kind) = HATCHLINGS[HATCHLINGS.partition_point(|&(below, _)| below <= roll)];
        let monster = self.spawn(kind, position, Height::At(z));
        self.emit(EventKind::Hatched(monster));
        self.join_side_of(monster, cube);
        if self.look_for_targets(monster, FieldOfView::AllRound) {
            self.set_frame(monster, self.info(monster).see);
        }
        self.teleport_move(monster, self[monster].position, true);
        self.remove(cube);
    }

    /// A row of explosions across the wall in front of the dying brain.
    #[doc(alias = "A_BrainScream")]
    pub(super) fn start_fireworks(&mut self, brain: ThingId) {
        for x in (-196..320).step_by(8) {
            self.spawn_firework(
                self[brain].position + Vec2::from_ints(x, -320),
                RandomClass::BrainScream,
            );
        }
        self.play(Sound::Bosdth, SoundSource::Everywhere);
    }

    /// Each explosion sets off another beside it.
    #[doc(alias = "A_BrainExplode")]
    pub(super) fn continue_fireworks(&mut self, explosion: ThingId) {
        let aside = Vec2::new(self.random.offset(RandomClass::BrainExplode, 11), Fixed::ZERO);
        self.spawn_firework(self[explosion].position + aside, RandomClass::BrainExplode);
    }

    fn spawn_firework(&mut self, position: Vec2, class: RandomClass) {
        let z = Fixed::from_bits(128) + Fixed::from_int(2 * self.random.byte(class));
        let firework = self.spawn(ThingKind::Rocket, position, Height::At(z));
        self[firework].momentum_z = Fixed::from_bits(512 * self.random.byte(class));
        self.set_frame(firework, FrameId::Brainexplode1);
        self.hurry(firework, class, 7);
    }
}
