//! The sound card on Windows, through cpal. Nothing else names that crate.

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, Error, ErrorKind, StreamConfig};

use crate::Frame;
use crate::speaker::RATE;

/// Keeps a device that fails as soon as it is opened from being tried without pause.
const REOPEN_DELAY: Duration = Duration::from_millis(250);

/// Has `fill` called for samples, for as long as there is a default device.
pub(super) fn play(fill: fn(&mut [Frame])) -> Result<(), Error> {
    let config = StreamConfig { channels: 2, sample_rate: RATE, buffer_size: BufferSize::Default };
    loop {
        let device = cpal::default_host().default_output_device();
        let (report, errors) = mpsc::channel();
        let stream = device.ok_or(ErrorKind::DeviceNotAvailable)?.build_output_stream(
            config,
            move |samples: &mut [i16], _| fill(samples.as_chunks_mut().0),
            move |error: Error| _ = report.send(error.kind()),
            None,
        )?;
        stream.play()?;
        // A stream ends with its device, as when headphones are plugged in or pulled out.
        errors.iter().find(|kind| !matches!(kind, ErrorKind::Xrun | ErrorKind::RealtimeDenied));
        drop(stream);
        thread::sleep(REOPEN_DELAY);
    }
}
