//! Deaths that change the level, and the final boss.

use ticlock_fixed::{Fixed, Vec2};
use ticlock_wad_tools::MapName;

use super::senses::FieldOfView;
use crate::state::DoorKind;
use crate::tables::{FrameId, Sound, ThingFlags, ThingKind};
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
fn reward(map: MapName, version: GameVersion, boss: ThingKind) -> Option<(Effect, u16)> {
    use ThingKind::{Arachnotron, Baron, Cyberdemon, Mancubus, Spiderdemon};
    let lower_floor = (Effect::Floor(FloorMove::LowerToLowest), BOSS_TAG);
    let (episode, map) = match (map, boss) {
        (MapName::Numbered(7), Mancubus) => return Some(lower_floor),
        (MapName::Numbered(7), Arachnotron) => {
            return Some((Effect::Floor(FloorMove::RaiseByTexture), SECOND_BOSS_TAG));
        }
        (MapName::Numbered(_), _) => return None,
        (MapName::Episodic { episode, map }, _) => (episode, map),
    };
    let counts = if version < GameVersion::Ultimate {
        map == 8 && (boss != Baron || episode == 1)
    } else {
        matches!(
            (episode, map, boss),
            (1, 8, Baron)
                | (2, 8, Cyberdemon)
                | (3 | 4, 8, Spiderdemon)
                | (4, 6, Cyberdemon)
                | (5.., 8, _)
        )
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
        if let Some((effect, tag)) = reward(self.level.map, self.settings.version, self[boss].kind)
            && self.present_seats().any(|seat| self[seat].health > 0)
            && self.was_last_of_its_kind(boss)
        {
            self.apply_to_tag(effect, tag, None);
        }
    }

    #[doc(alias = "A_KeenDie")]
    pub(super) fn keen_died(&mut self, keen: ThingId) {
        self[keen].flags -= ThingFlags::SOLID;
        if self.was_last_of_its_kind(keen) {
            self.apply_to_tag(Effect::Door(DoorKind::Open, Speed::Normal), BOSS_TAG, None);
        }
    }

    fn was_last_of_its_kind(&self, dead: ThingId) -> bool {
        let kind = self[dead].kind;
        !self.level.things().any(|(id, thing)| id != dead && thing.kind == kind && thing.health > 0)
    }

    #[doc(alias = "A_BrainAwake")]
    pub(super) fn wake_brain(&mut self) {
        let targets = self.level.things().filter(|(_, thing)| thing.kind == ThingKind::BossTarget);
        self.level.boss_targets = targets.map(|(id, _)| id).collect();
        self.play(Sound::Bossit, SoundSource::Everywhere);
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
        self[cube].reaction = tics.checked_div(self.tables[self[cube].frame].tics).unwrap_or(0);
        self[cube].target = Some(target);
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
        let roll = self.random.byte();
        let (_, kind) = HATCHLINGS[HATCHLINGS.partition_point(|&(below, _)| below <= roll)];
        let monster = self.spawn(kind, position, Height::At(z));
        self.emit(EventKind::Hatched(monster));
        if self.look_for_players(monster, FieldOfView::AllRound) {
            self.set_frame(monster, self.tables[kind].see);
        }
        self.teleport_move(monster, self[monster].position);
        self.remove(cube);
    }

    /// A row of explosions across the wall in front of the dying brain.
    #[doc(alias = "A_BrainScream")]
    pub(super) fn start_fireworks(&mut self, brain: ThingId) {
        for x in (-196..320).step_by(8) {
            self.spawn_firework(self[brain].position + Vec2::from_ints(x, -320));
        }
        self.play(Sound::Bosdth, SoundSource::Everywhere);
    }

    /// Each explosion sets off another beside it.
    #[doc(alias = "A_BrainExplode")]
    pub(super) fn continue_fireworks(&mut self, explosion: ThingId) {
        let aside = Vec2::new(self.random.offset(11), Fixed::ZERO);
        self.spawn_firework(self[explosion].position + aside);
    }

    fn spawn_firework(&mut self, position: Vec2) {
        let z = Fixed::from_bits(128) + Fixed::from_int(2 * self.random.byte());
        let firework = self.spawn(ThingKind::Rocket, position, Height::At(z));
        self[firework].momentum_z = Fixed::from_bits(512 * self.random.byte());
        self.set_frame(firework, FrameId::Brainexplode1);
        self.hurry(firework, 7);
    }
}
