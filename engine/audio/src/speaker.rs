//! A mixer that the sound card plays.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ticlock_sim::Content;

use crate::Mixer;

/// The rate that a speaker mixes at. The system converts it if the device wants another.
pub(crate) const RATE: u32 = 48_000;

/// A [`Mixer`] that plays through the sound card. Clones are cheap and share it.
///
/// All speakers play through one device, which stays open until the process ends. A speaker falls
/// silent when its last clone is dropped.
#[derive(Clone, Debug)]
pub struct Speaker {
    mixer: Arc<Mutex<Mixer>>,
}

impl Speaker {
    /// Starts playing, as soon as the device is ready. This neither waits nor fails: with no
    /// device, or without the `speaker` feature, nothing is heard.
    pub fn open(content: Arc<Content>) -> Self {
        let speaker = Self::silent(content);
        #[cfg(feature = "speaker")]
        crate::device::attach(Arc::downgrade(&speaker.mixer));
        speaker
    }

    /// A speaker that touches no device.
    pub fn silent(content: Arc<Content>) -> Self {
        Self { mixer: Arc::new(Mutex::new(Mixer::new(content, RATE))) }
    }

    /// The mixer. The device waits while the guard lives, so make a call or two and drop it.
    pub fn mixer(&self) -> MutexGuard<'_, Mixer> {
        self.mixer.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
