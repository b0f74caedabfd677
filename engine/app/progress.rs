//! A progress bar on standard error.

use std::io::{self, IsTerminal, Write};

const WIDTH: u64 = 30;

/// Redraws the bar on a terminal. Anywhere else, only the end is reported.
pub fn show(label: &str, done: u64, total: u64) {
    let mut terminal = io::stderr();
    if terminal.is_terminal() {
        let filled = "#".repeat((done.min(total) * WIDTH / total.max(1)) as usize);
        _ = write!(
            terminal,
            "\r[{filled:<0$}] {1:>3}% ",
            WIDTH as usize,
            done * 100 / total.max(1)
        );
    }
    if done >= total {
        note!("{label}: {total} bytes, done.");
    }
}
