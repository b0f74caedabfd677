//! The process's one audio device, which plays every mixer that is still in use.

#[cfg_attr(not(windows), path = "miniaudio.rs")]
#[cfg_attr(windows, path = "wasapi.rs")]
mod backend;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError, Weak};
use std::thread;

use crate::{Frame, Mixer};

/// How many frames of one mixer are rendered at a time, on the stack.
const BLOCK: usize = 256;

static MIXERS: Mutex<Vec<Weak<Mutex<Mixer>>>> = Mutex::new(Vec::new());
static IS_OPEN: AtomicBool = AtomicBool::new(false);

/// Plays `mixer` until it is dropped. This opens the device, unless it is open or being opened.
pub(crate) fn attach(mixer: Weak<Mutex<Mixer>>) {
    let mut mixers = lock(&MIXERS);
    mixers.retain(|old| old.strong_count() > 0);
    mixers.push(mixer);
    if !IS_OPEN.swap(true, Ordering::Relaxed) {
        // A stuck sound server can block the opening for ever, so nobody waits for it. Every error
        // means the same thing, which is silence.
        let open = || IS_OPEN.store(backend::play(fill).is_ok(), Ordering::Relaxed);
        _ = thread::Builder::new().name("audio".into()).spawn(open);
    }
}

fn fill(out: &mut [Frame]) {
    out.fill([0; 2]);
    for mixer in lock(&MIXERS).iter().filter_map(Weak::upgrade) {
        let mut mixer = lock(&mixer);
        for sums in out.chunks_mut(BLOCK) {
            let block = &mut [[0; 2]; BLOCK][..sums.len()];
            mixer.render(block);
            for (sum, sample) in sums.as_flattened_mut().iter_mut().zip(block.as_flattened()) {
                *sum = sum.saturating_add(*sample);
            }
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
