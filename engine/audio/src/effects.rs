//! The channels that sound effects play on.

use std::collections::BTreeMap;
use std::sync::Arc;

use ticlock_fixed::Vec2;
use ticlock_sim::tables::{Sound, SoundId};
use ticlock_sim::{Content, Event, EventKind, SoundSource, State, ThingId};
use ticlock_wad_tools::map::SectorId;

use crate::clip::Clip;
use crate::listener::{Gain, Listener};

/// Bits of a channel's position that lie between two samples.
const FRACTION_BITS: u32 = 32;
/// Once the effects come to this many samples, 256 MiB of them, the rest are silent.
const MAX_SAMPLES: usize = 1 << 27;

/// What makes a sound. Each makes one at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Source {
    /// `born` tells the thing from a later one with its id.
    Thing {
        id: ThingId,
        born: u32,
    },
    Sector(SectorId, Vec2),
    Head,
    Everywhere,
    Menu,
}

impl Source {
    /// `None` if the thing is gone already, or the sound is in someone else's head.
    fn of(source: SoundSource, state: &State, listener: &Listener) -> Option<Self> {
        match source {
            SoundSource::Thing(id, _) => {
                Some(Self::Thing { id, born: state.level.thing(id)?.born })
            }
            SoundSource::Sector(id, centre) => Some(Self::Sector(id, centre)),
            SoundSource::Player(seat) => (listener.seat == Some(seat)).then_some(Self::Head),
            SoundSource::Everywhere => Some(Self::Everywhere),
        }
    }

    /// `None` if it is gone or out of earshot.
    fn gain(self, state: &State, listener: &Listener) -> Option<Gain> {
        let point = match self {
            Self::Thing { id, born } => {
                state.level.thing(id).filter(|thing| thing.born == born)?.position
            }
            Self::Sector(_, centre) => centre,
            Self::Head | Self::Everywhere | Self::Menu => return Some(Gain::CENTRE),
        };
        listener.gain_at(point, state.level.map)
    }
}

#[derive(Debug)]
struct Channel {
    sound: SoundId,
    source: Source,
    gain: Gain,
    /// How many samples have been played, with [`FRACTION_BITS`].
    position: u64,
}

impl Channel {
    /// Adds the next stretch to `out`. Returns whether any is left after it.
    fn mix(&mut self, clip: &Clip, rate: u32, out: &mut [[i32; 2]]) -> bool {
        let step = (u64::from(clip.rate) << FRACTION_BITS) / u64::from(rate);
        let level = |index: usize| clip.samples.get(index).copied().map(i32::from);
        for [left, right] in out {
            let index = (self.position >> FRACTION_BITS) as usize;
            let Some(here) = level(index) else { return false };
            let between = i32::from((self.position >> (FRACTION_BITS - 8)) as u8);
            let sample = here + (level(index + 1).unwrap_or(0) - here) * between / 256;
            *left += sample * self.gain.left / Gain::FULL;
            *right += sample * self.gain.right / Gain::FULL;
            self.position += step;
        }
        true
    }
}

/// The sounds' samples, and those that are playing, oldest first.
#[derive(Debug)]
pub(crate) struct Effects {
    /// One that is missing or damaged is empty, and one with no name is left out.
    clips: BTreeMap<SoundId, Arc<Clip>>,
    channels: Vec<Channel>,
    limit: usize,
}

impl Effects {
    /// Decodes every sound now, because later the sound card would have to wait for it.
    pub fn load(content: &Content, limit: usize) -> Self {
        let (mut by_lump, mut samples_held) = (BTreeMap::new(), 0);
        let clips = content.patches().named_sounds().filter_map(|sound| {
            // The chaingun's sound is the pistol's under another name.
            let heard = if sound == Sound::Chgun { Sound::Pistol.into() } else { sound };
            let lump = content.patches().sound_named(heard)?;
            let clip = by_lump.entry(lump).or_insert_with(|| {
                let loaded = (samples_held < MAX_SAMPLES).then(|| Clip::load(content.wads(), lump));
                let clip = loaded.and_then(Result::ok).unwrap_or_default();
                samples_held += clip.samples.len();
                Arc::new(clip)
            });
            Some((sound, clip.clone()))
        });
        Self { clips: clips.collect(), channels: Vec::new(), limit }
    }

    pub fn set_limit(&mut self, limit: usize) {
        self.limit = limit;
        self.channels.truncate(limit);
    }

    pub fn hear(&mut self, state: &State, listener: &Listener, events: &[Event]) {
        self.channels.retain_mut(|channel| {
            channel.source.gain(state, listener).map(|gain| channel.gain = gain).is_some()
        });
        for event in events {
            let (sound, source) = match event.kind {
                EventKind::Sound(sound, source) => (sound.into(), source),
                EventKind::AddedSound(sound, source) => (sound, source),
                EventKind::LevelStarted(_) => {
                    self.stop_world();
                    continue;
                }
                _ => continue,
            };
            if let Some(source) = Source::of(source, state, listener)
                && let Some(gain) = source.gain(state, listener)
            {
                self.start(Channel { sound, source, gain, position: 0 });
            }
        }
    }

    pub fn play_in_menu(&mut self, sound: Sound) {
        self.start(Channel {
            sound: sound.into(),
            source: Source::Menu,
            gain: Gain::CENTRE,
            position: 0,
        });
    }

    pub fn stop_world(&mut self) {
        self.channels.retain(|channel| channel.source == Source::Menu);
    }

    /// The menu has a channel to itself, so that a busy, paused game cannot drown it.
    fn start(&mut self, new: Channel) {
        self.channels.retain(|channel| channel.source != new.source);
        if new.source == Source::Menu || self.make_room_for(new.sound) {
            self.channels.push(new);
        }
    }

    /// If all channels are busy, stops the oldest of the least important sounds, unless it matters
    /// more than `sound`.
    fn make_room_for(&mut self, sound: SoundId) -> bool {
        let playing = self.channels.iter().enumerate();
        let playing = playing.filter(|(_, channel)| channel.source != Source::Menu);
        if playing.clone().count() < self.limit {
            return true;
        }
        let weakest = playing.rev().max_by_key(|(_, channel)| channel.sound.priority());
        let Some((index, _)) = weakest.filter(|(_, old)| old.sound.priority() >= sound.priority())
        else {
            return false;
        };
        self.channels.remove(index);
        true
    }

    pub fn mix(&mut self, rate: u32, paused: bool, out: &mut [[i32; 2]]) {
        self.channels.retain_mut(|channel| {
            let is_held = paused && channel.source != Source::Menu;
            let clip = self.clips.get(&channel.sound);
            is_held || clip.is_some_and(|clip| channel.mix(clip, rate, out))
        });
    }
}
