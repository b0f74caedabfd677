//! The sound card on Unix, through miniaudio. Nothing else names that crate.

use std::path::Path;
use std::{env, fs, mem};

use maudio::MaResult;
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use crate::Frame;
use crate::speaker::RATE;

/// Under half a tic, so that a shot is heard in the tic that shows it.
const PERIOD_MILLIS: u32 = 12;

/// Has `fill` called for samples from now on.
pub(super) fn play(fill: fn(&mut [Frame])) -> MaResult<()> {
    let context = ContextBuilder::new().preferred_backends(backends()).build()?;
    const { assert!(RATE == 48_000, "the device is opened at this rate") };
    let mut device = DeviceBuilder::playback()
        .i16()
        .context(&context)
        .playback_channels(2)
        .sample_rate(SampleRate::Sr48000)
        .period_size_millis(PERIOD_MILLIS)
        .with_callback(move |_, samples| fill(samples.as_chunks_mut().0))?;
    let started = device.device_start();
    // Closing a device hangs if its sound server has died.
    mem::forget((device, context));
    started
}

/// JACK is left out, and ALSA unless it has a chance: both complain on stderr when they fail.
fn backends() -> Vec<Backend> {
    use Backend::*;
    let mut backends = vec![CoreAudio, PulseAudio, Sndio, Audio4, Oss];
    if alsa_may_play() {
        backends.push(Alsa);
    }
    backends
}

fn alsa_may_play() -> bool {
    let has_card = fs::read_dir("/dev/snd").is_ok_and(|entries| {
        entries.flatten().any(|entry| entry.file_name().to_string_lossy().starts_with("pcm"))
    });
    has_card
        || env::var_os("ALSA_CONFIG_PATH").is_some()
        || env::home_dir().is_some_and(|home| home.join(".asoundrc").exists())
        || Path::new("/etc/asound.conf").exists()
}
