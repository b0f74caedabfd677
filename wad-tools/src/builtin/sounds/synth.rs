//! A small synthesiser: layers of tones and noise, each with a sweep and an envelope.

use std::f32::consts::TAU;

use crate::Sound;
use crate::builtin::paint::{mix, noise};

const SAMPLE_RATE: u16 = 11_025;
const RATE: f32 = SAMPLE_RATE as f32;

#[derive(Clone, Copy)]
pub enum Wave {
    Sine,
    Saw,
    /// Noise below the pitch.
    Rumble,
    /// Noise around the pitch.
    Hiss,
    /// A buzz at the pitch, coloured by a vowel whose two resonances are given in hertz.
    Voice([f32; 2]),
}

#[derive(Clone, Copy)]
pub struct Layer {
    wave: Wave,
    /// The pitch in hertz at the start and at the end.
    sweep: (f32, f32),
    seconds: f32,
    start_seconds: f32,
    gain: f32,
    /// The share of its length that it takes to swell, and then stays at full strength.
    envelope: (f32, f32),
    flutter_hertz: f32,
}

impl Wave {
    /// A layer that strikes at once and dies away, while its pitch slides.
    pub const fn sweep(self, from: f32, to: f32, seconds: f32) -> Layer {
        Layer {
            wave: self,
            sweep: (from, to),
            seconds,
            start_seconds: 0.0,
            gain: 1.0,
            envelope: (0.002, 0.0),
            flutter_hertz: 0.0,
        }
    }

    pub const fn note(self, hertz: f32, seconds: f32) -> Layer {
        self.sweep(hertz, hertz, seconds)
    }
}

impl Layer {
    pub const fn after(self, seconds: f32) -> Self {
        Self { start_seconds: self.start_seconds + seconds, ..self }
    }

    pub const fn gain(self, gain: f32) -> Self {
        Self { gain, ..self }
    }

    pub const fn shaped(self, swell: f32, hold: f32) -> Self {
        Self { envelope: (swell, hold), ..self }
    }

    /// Pulses like an engine.
    pub const fn flutter(self, flutter_hertz: f32) -> Self {
        Self { flutter_hertz, ..self }
    }

    fn add_to(self, track: &mut Vec<f32>, seed: i32) {
        let (start, count) = ((self.start_seconds * RATE) as usize, (self.seconds * RATE) as usize);
        track.resize(track.len().max(start + count), 0.0);
        let glide = libm::powf(self.sweep.1 / self.sweep.0, 1.0 / count as f32);
        let (mut hertz, mut phase, mut filters) = (self.sweep.0, 0.0, [Filter::default(); 2]);
        for (at, sample) in (0..).zip(&mut track[start..start + count]) {
            hertz *= glide;
            phase = fraction(phase + hertz / RATE);
            let (saw, noise) = (2.0 * phase - 1.0, noise::speck(at, seed));
            let signal = match self.wave {
                Wave::Sine => 4.0 * saw * (1.0 - saw.abs()),
                Wave::Saw => filters[0].run(saw, 1800.0, 1.0).low,
                Wave::Rumble => filters[0].run(noise, hertz, 1.0).low * (1800.0 / hertz).sqrt(),
                Wave::Hiss => filters[0].run(noise, hertz, 0.35).band,
                Wave::Voice([first, second]) => {
                    let breath = saw + 0.5 * noise;
                    0.6 * filters[0].run(breath, first, 0.2).band
                        + 0.4 * filters[1].run(breath, second, 0.2).band
                }
            };
            let pulse = 1.0 - 0.8 * fraction(at as f32 * self.flutter_hertz / RATE);
            *sample += signal * pulse * self.gain * self.loudness(at as f32 / count as f32);
        }
    }

    fn loudness(self, progress: f32) -> f32 {
        let (swell, hold) = self.envelope;
        let left = ((1.0 - progress) / (1.0 - swell - hold)).min(1.0);
        (progress / swell).min(1.0) * left * left * mix(0.3, 1.0, left)
    }
}

/// A resonant state-variable filter.
#[derive(Clone, Copy, Default)]
struct Filter {
    low: f32,
    band: f32,
}

impl Filter {
    /// Takes two half steps, which keeps it stable up to about 3 kHz.
    fn run(&mut self, input: f32, hertz: f32, damping: f32) -> Self {
        let step = TAU * hertz / (2.0 * RATE);
        for _ in 0..2 {
            self.low += step * self.band;
            self.band += step * (input - self.low - damping * self.band);
        }
        *self
    }
}

fn fraction(positive: f32) -> f32 {
    positive - positive as i32 as f32
}

/// Mixes the layers, softly clipped and scaled so that the loudest sample is `peak` of full scale.
pub fn render(layers: &[Layer], peak: f32) -> Sound {
    let mut track = Vec::new();
    for (seed, layer) in (0..).zip(layers) {
        layer.add_to(&mut track, seed);
    }
    let clipped = track.iter().map(|sample| sample / (1.0 + sample * sample).sqrt());
    let scale = 127.0 * peak / clipped.clone().map(f32::abs).fold(f32::EPSILON, f32::max);
    Sound {
        sample_rate: SAMPLE_RATE,
        samples: clipped.map(|sample| (128.5 + sample * scale) as u8).collect(),
    }
}
