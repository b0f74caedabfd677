//! Progress bars on standard error.

use std::borrow::Cow;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// It shows only on a terminal, and clears itself when dropped.
pub fn bar(label: impl Into<Cow<'static, str>>, steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} [{bar:30}] {percent:>3}%, {eta} left");
    let style = style.expect("the template is well formed").progress_chars("#> ");
    ProgressBar::new(steps)
        .with_style(style)
        .with_prefix(label)
        .with_finish(ProgressFinish::AndClear)
}
