//! Ctrl-C, as a request to stop tidily: say goodbye to the peers and finish the recording.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

const INTERRUPTED_STATUS: i32 = 130;
const POLL_INTERVAL: Duration = Duration::from_millis(25);
/// `timeout` signals both a program and its process group, which is one request and not two.
const ECHO: Duration = Duration::from_millis(100);

static REQUESTED: AtomicBool = AtomicBool::new(false);

/// Whether the user has asked to stop. From the first call on, it takes a second Ctrl-C to end the
/// program at once.
pub fn requested() -> bool {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        // Without a handler, Ctrl-C just ends the program, which recordings survive too.
        let mut first = None;
        _ = ctrlc::set_handler(move || {
            REQUESTED.store(true, Ordering::Relaxed);
            if first.get_or_insert_with(Instant::now).elapsed() > ECHO {
                std::process::exit(INTERRUPTED_STATUS);
            }
        });
    });
    REQUESTED.load(Ordering::Relaxed)
}

/// Sleeps until `done`, or until the user asks to stop.
pub fn wait_until(mut done: impl FnMut() -> bool) {
    while !done() && !requested() {
        std::thread::sleep(POLL_INTERVAL);
    }
}
