//! Playing a song's events on the synthesiser, each at its time.

use super::Repeat;
use super::bank::Bank;
use super::chip::Chip;
use super::song::Song;
use super::synth::Synth;
use crate::Frame;

#[derive(Debug)]
pub(super) struct Sequencer {
    song: Song,
    synth: Synth,
    next_event: usize,
    /// The chip's samples since the song last began.
    clock: u64,
}

impl Sequencer {
    pub fn new(song: Song, bank: Bank) -> Self {
        Self { song, synth: Synth::new(bank), next_event: 0, clock: 0 }
    }

    /// Plays at most one event per sample of the chip, so that no song can stall the mixer.
    pub fn next_frame(&mut self, repeat: Repeat) -> Frame {
        let now_micros = self.clock * 1_000_000 / Chip::RATE;
        self.clock += 1;
        match self.song.events.get(self.next_event) {
            Some(event) if event.at_micros <= now_micros => {
                self.synth.play(event.channel, event.action);
                self.next_event += 1;
            }
            None if now_micros >= self.song.length_micros => {
                self.synth.reset();
                if repeat == Repeat::Forever {
                    (self.next_event, self.clock) = (0, 0);
                }
            }
            _ => {}
        }
        self.synth.next_frame()
    }
}
