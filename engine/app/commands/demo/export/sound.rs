//! A stretch's sound as a WAV file.

use std::fs::File;
use std::io::BufWriter;

use anyhow::{Result, ensure};
use hound::{SampleFormat, WavSpec, WavWriter};
use ticlock_audio::{Listener, Mixer, song_of};
use ticlock_sim::TICS_PER_SECOND;

use super::Clip;
use crate::cli::ExportArgs;
use crate::progress;

const SPEC: WavSpec = WavSpec {
    channels: 2,
    sample_rate: 44_100,
    bits_per_sample: 16,
    sample_format: SampleFormat::Int,
};
/// A WAV file counts its bytes in 32 bits.
const MAX_HOURS: u32 = 6;

pub fn write(clip: &mut Clip, args: &ExportArgs, file: File) -> Result<()> {
    let tics = clip.tics.len() as u32;
    ensure!(
        tics <= MAX_HOURS * 3600 * TICS_PER_SECOND,
        "sound is limited to {MAX_HOURS} hours; choose less with --start and --until"
    );
    let mut wav = WavWriter::new(BufWriter::new(file), SPEC)?;
    let mut mixer = Mixer::new(clip.demo.files.content.clone(), SPEC.sample_rate);
    let (mut frames, bar) = (Vec::new(), progress::bar("Mixing", tics.into()));
    clip.play(|game, projector| {
        mixer.hear(game.state(), Listener::of(game.state(), projector.watched()), game.events());
        if !args.no_music {
            mixer.play_music(projector.special_song(game).unwrap_or_else(|| song_of(game)));
        }
        mixer.render_tic(&mut frames);
        bar.inc(1);
        Ok(frames.drain(..).flatten().try_for_each(|sample| wav.write_sample(sample))?)
    })?;
    Ok(wav.finalize()?)
}
