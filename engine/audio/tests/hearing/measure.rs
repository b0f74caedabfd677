//! What can be told about a stretch of samples.

use ticlock_audio::{Frame, Mixer};

pub const LEFT: usize = 0;
pub const RIGHT: usize = 1;

pub fn render(mixer: &mut Mixer, millis: u32) -> Vec<Frame> {
    let mut frames = vec![[0; 2]; (mixer.rate() * millis / 1000) as usize];
    mixer.render(&mut frames);
    frames
}

/// The greatest level in each ear.
pub fn peaks(frames: &[Frame]) -> [i32; 2] {
    [LEFT, RIGHT].map(|ear| frames.iter().map(|f| i32::from(f[ear]).abs()).max().unwrap_or(0))
}

/// The chip idles a step or two off zero.
fn is_audible(frame: &Frame) -> bool {
    frame.iter().any(|sample| sample.unsigned_abs() > 100)
}

pub fn is_silent(frames: &[Frame]) -> bool {
    !frames.iter().any(is_audible)
}

/// The frequency of a plain tone, from the times at which it rises through zero.
pub fn hertz(frames: &[Frame], rate: u32) -> f64 {
    let rises: Vec<_> =
        (1..frames.len()).filter(|&at| frames[at - 1][LEFT] < 0 && frames[at][LEFT] >= 0).collect();
    (rises.len() - 1) as f64 * f64::from(rate) / (rises[rises.len() - 1] - rises[0]) as f64
}

/// When each stretch of sound starts and ends, to the nearest 10 ms.
pub fn spans_millis(frames: &[Frame], rate: u32) -> Vec<(u32, u32)> {
    let mut spans: Vec<(u32, u32)> = Vec::new();
    for (index, _) in (0..).zip(frames).filter(|(_, frame)| is_audible(frame)) {
        let now = (index * 100 + rate / 2) / rate * 10;
        match spans.last_mut() {
            Some((_, end)) if now <= *end + 10 => *end = now,
            _ => spans.push((now, now)),
        }
    }
    spans
}

#[track_caller]
pub fn assert_in_tune(hertz: f64, expected: f64) {
    let cents = 1200.0 * (hertz / expected).log2();
    assert!(cents.abs() < 4.0, "{hertz} Hz is {cents} cents from {expected} Hz");
}
