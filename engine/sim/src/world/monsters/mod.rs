//! What monsters, and other things with animations that act, do.

mod attacks;
mod bosses;
mod chase;
mod friend_list;
mod friends;
mod headings;
mod mbf_ai;
mod senses;
mod summoners;
mod walking;

pub(super) use friend_list::FriendList;
pub(super) use senses::NoiseFlood;

use super::World;
use crate::tables::{Action, Mbf21Flags, Sound, SoundId, ThingFlags};
use crate::{RandomClass, SoundSource, ThingId};

pub(super) const EXPLOSION_DAMAGE: i32 = 128;

/// Sounds that stand in for each other at random.
const ALTERNATIVES: [&[Sound]; 4] = [
    &[Sound::Posit1, Sound::Posit2, Sound::Posit3],
    &[Sound::Bgsit1, Sound::Bgsit2],
    &[Sound::Podth1, Sound::Podth2, Sound::Podth3],
    &[Sound::Bgdth1, Sound::Bgdth2],
];
const WAKING: std::ops::Range<usize> = 0..2;
const DYING: std::ops::Range<usize> = 2..4;

impl World<'_> {
    /// Runs a frame's action for a thing.
    pub(super) fn act(&mut self, id: ThingId, action: Action) {
        match action {
            Action::Look => self.look(id),
            Action::Chase => self.chase(id),
            Action::Hoof => self.chase_noisily(id, Sound::Hoof),
            Action::Metal => self.chase_noisily(id, Sound::Metal),
            Action::BabyMetal => self.chase_noisily(id, Sound::Bspwlk),
            Action::FaceTarget => _ = self.face_target(id),

            Action::Pain => self.sound(id, self.info(id).pain_sound),
            Action::Scream => {
                self.cry(id, self.info(id).death_sound, &ALTERNATIVES[DYING], RandomClass::Scream)
            }
            Action::XScream => self.sound(id, Sound::Slop),
            Action::PlayerScream => {
                let mangled = self[id].health < -50 && !self.iwad().has_episodes();
                self.sound(id, if mangled { Sound::Pdiehi } else { Sound::Pldeth });
            }
            Action::Fall => self[id].flags -= ThingFlags::SOLID,
            Action::Explode => self.blast(id, self[id].target, EXPLOSION_DAMAGE, EXPLOSION_DAMAGE),
            Action::BfgSpray => self.spray_bfg_rays(id),
            Action::Tracer => self.home_in(id),

            Action::VileChase => self.chase_or_raise(id),
            Action::VileStart => self.sound(id, Sound::Vilatk),
            Action::VileTarget => self.kindle_flame(id),
            Action::VileAttack => self.immolate(id),
            Action::StartFire => self.move_flame(id, Sound::Flamst),
            Action::FireCrackle => self.move_flame(id, Sound::Flame),
            Action::Fire => self.move_flame(id, Sound::Silence),
            Action::PainAttack => self.spit_soul_at_target(id),
            Action::PainDie => self.burst_into_souls(id),

            Action::BossDeath => self.boss_died(id),
            Action::KeenDie => self.keen_died(id),
            Action::BrainAwake => self.wake_brain(),
            Action::BrainPain => self.play(Sound::Bospn, SoundSource::Everywhere),
            Action::BrainScream => self.start_fireworks(id),
            Action::BrainExplode => self.continue_fireworks(id),
            Action::BrainDie => self.exit_level(),
            Action::BrainSpit => self.throw_cube(id),
            Action::SpawnSound => self.fly_cube(id, Sound::Boscub),
            Action::SpawnFly => self.fly_cube(id, Sound::Silence),

            attack => self.monster_attack(id, attack),
        }
    }

    fn chase_noisily(&mut self, id: ThingId, footstep: Sound) {
        self.sound(id, footstep);
        self.chase(id);
    }

    /// Makes a sound, or one of its alternatives. The two great bosses are heard everywhere.
    fn cry(&mut self, id: ThingId, sound: SoundId, alternatives: &[&[Sound]], class: RandomClass) {
        let group = alternatives.iter().find(|group| group.iter().any(|&it| sound == it));
        let sound = group.map_or(sound, |group| self.random.pick(class, group).into());
        match self[id].has(Mbf21Flags::BOSS | Mbf21Flags::FULLVOLSOUNDS) {
            true => self.play(sound, SoundSource::Everywhere),
            false => self.sound(id, sound),
        }
    }
}
