//! A stretch's sound as a WAV file.

use std::io::{BufWriter, Seek, Write};

use anyhow::{Result, ensure};
use hound::{SampleFormat, WavSpec, WavWriter};
use ticlock_audio::{Listener, Mixer, song_of};
use ticlock_sim::TICS_PER_SECOND;

use super::Clip;

const SPEC: WavSpec = WavSpec {
    channels: 2,
    sample_rate: 44_100,
    bits_per_sample: 16,
    sample_format: SampleFormat::Int,
};
/// A WAV file counts its bytes in 32 bits.
const MAX_HOURS: u32 = 6;

impl Clip {
    /// Writes its effects as a WAV, and its music if that is wanted.
    pub fn write_wav(&mut self, file: impl Write + Seek, has_music: bool) -> Result<()> {
        let tics = self.tics.len() as u32;
        ensure!(
            tics <= MAX_HOURS * 3600 * TICS_PER_SECOND,
            "sound is limited to {MAX_HOURS} hours; choose less with --start and --until"
        );
        let mut wav = WavWriter::new(BufWriter::new(file), SPEC)?;
        let mut mixer = Mixer::new(self.demo.files.content.clone(), SPEC.sample_rate);
        let mut frames = Vec::new();
        self.play("Mixing", |game, projector, _| {
            mixer.hear(
                game.state(),
                Listener::of(game.state(), projector.watched()),
                game.events(),
            );
            if has_music {
                mixer.play_music(projector.special_song(game).unwrap_or_else(|| song_of(game)));
            }
            mixer.render_tic(&mut frames);
            Ok(frames.drain(..).flatten().try_for_each(|sample| wav.write_sample(sample))?)
        })?;
        Ok(wav.finalize()?)
    }
}
