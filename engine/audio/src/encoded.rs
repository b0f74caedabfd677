//! WAV, Ogg Vorbis, FLAC and MP3, decoded as they are heard.

use std::fmt;
use std::io::Cursor;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;

use crate::Frame;

const RATES: std::ops::RangeInclusive<u32> = 1..=192_000;
/// After this many packets in a row with no sound in them, the rest is given up.
const MAX_BAD_PACKETS: usize = 64;

/// Whether a lump starts as one of these formats does.
pub(crate) fn is_encoded(bytes: &[u8]) -> bool {
    match bytes {
        [b'R', b'I', b'F', b'F', ..] => bytes.get(8..12) != Some(b"RMID"),
        [0xff, 0xe0..=0xff, ..] => true,
        _ => [&b"OggS"[..], b"fLaC", b"ID3"].iter().any(|magic| bytes.starts_with(magic)),
    }
}

/// A lump's frames, from its start. Channels past the first two are left out.
pub(crate) struct Stream {
    /// Frames per second.
    pub rate: u32,
    /// `None` once it has ended.
    source: AssertUnwindSafe<Option<Source>>,
    /// The latest packet's, channel by channel.
    samples: Vec<Vec<i16>>,
    next: usize,
}

struct Source {
    format: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    track: u32,
}

/// A damaged file must not end the game, even if it trips the decoder up. The panic's message is
/// still printed, and nothing is caught where panics abort, as on WebAssembly.
fn guarded<T>(decode: impl FnOnce() -> Option<T>) -> Option<T> {
    catch_unwind(AssertUnwindSafe(decode)).ok()?
}

impl Stream {
    /// `None` if the lump is damaged or in another codec.
    pub fn open(bytes: Arc<[u8]>) -> Option<Self> {
        guarded(|| {
            let input = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
            let probe = symphonia::default::get_probe();
            let format = probe.probe(&Hint::new(), input, Default::default(), Default::default());
            let format = format.ok()?;
            let track = format.default_track(TrackType::Audio)?;
            let parameters = track.codec_params.as_ref()?.audio()?;
            let rate = parameters.sample_rate.filter(|rate| RATES.contains(rate))?;
            let codecs = symphonia::default::get_codecs();
            let decoder = codecs.make_audio_decoder(parameters, &Default::default()).ok()?;
            let source = Source { track: track.id, format, decoder };
            Some(Self {
                rate,
                source: AssertUnwindSafe(Some(source)),
                samples: Vec::new(),
                next: 0,
            })
        })
    }
}

impl Source {
    fn decode_packet(&mut self, samples: &mut Vec<Vec<i16>>) -> Option<()> {
        for _ in 0..MAX_BAD_PACKETS {
            let packet = self.format.next_packet().ok()??;
            if packet.track_id != self.track {
                continue;
            }
            match self.decoder.decode(&packet) {
                Ok(audio) if audio.samples_interleaved() > 0 => {
                    audio.copy_to_vecs_planar(samples);
                    return Some(());
                }
                Ok(_) | Err(Error::DecodeError(_)) => {}
                Err(_) => break,
            }
        }
        None
    }
}

impl Iterator for Stream {
    type Item = Frame;

    fn next(&mut self) -> Option<Frame> {
        if self.samples.first().is_none_or(|left| self.next >= left.len()) {
            let mut source = self.source.take()?;
            guarded(|| source.decode_packet(&mut self.samples))?;
            (*self.source, self.next) = (Some(source), 0);
        }
        let sample = |channel: usize| self.samples.get(channel)?.get(self.next).copied();
        let left = sample(0)?;
        let frame = [left, sample(1).unwrap_or(left)];
        self.next += 1;
        Some(frame)
    }
}

impl fmt::Debug for Stream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stream").field("rate", &self.rate).finish_non_exhaustive()
    }
}
