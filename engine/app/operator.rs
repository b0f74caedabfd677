//! The lines that somebody types, or pipes, to a host with no window.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::Duration;

const MAX_LINE_BYTES: u64 = 4096;
/// A pipe that writes faster than the room takes commands is made to wait.
const BACKLOG: usize = 16;
const RETRY: Duration = Duration::from_secs(1);

/// The end of the input is no request to stop, as a service has none to begin with.
pub fn lines() -> Receiver<String> {
    let (sender, lines) = mpsc::sync_channel(BACKLOG);
    thread::spawn(move || forward(&sender));
    lines
}

fn forward(lines: &SyncSender<String>) {
    // A background job that reads its terminal would be stopped. This makes the read fail instead.
    #[cfg(unix)]
    let _ = nix::sys::signal::SigSet::from(nix::sys::signal::SIGTTIN).thread_block();
    let mut input = io::stdin().lock();
    loop {
        let mut bytes = Vec::new();
        match input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes) {
            Ok(0) => return,
            Ok(length) if length as u64 == MAX_LINE_BYTES => {
                note!(
                    "warning: standard input has a line of over {MAX_LINE_BYTES} bytes, so it is no longer read"
                );
                return;
            }
            Ok(_) => {}
            Err(_) => thread::sleep(RETRY),
        }
        let line = String::from_utf8_lossy(&bytes);
        let line = line.trim_start_matches('\u{feff}').trim().trim_start_matches('/');
        if !line.is_empty() && !line.starts_with('#') && lines.send(line.into()).is_err() {
            return;
        }
    }
}
