//! One [`Target`] for each kind of input that a stranger can hand to ticlock.
//!
//! A target parses its bytes and, if they load, uses the result as the game would: bots play it,
//! and it is drawn and heard. Any panic, hang or runaway allocation is a bug. `cargo fuzz` and the
//! seeded tests in `tests/` run the same functions. `docs/limits.md` has the commands.

mod chocolate;
mod datagrams;
mod files;
mod games;
mod play;
mod private;
mod test_level;

pub use chocolate::CHOCOLATE;
pub use datagrams::DATAGRAM;
pub use files::{MAP, MUSIC, PATCH, PICTURE, PREFERENCES, SOUND, WAD, ZIP};
pub use games::{DEMO, MATCH_FILE, SETTINGS, SNAPSHOT};

pub use private::{INVITATION, ROOM, TRANSPORT};

/// A parser, and everything that trusts what it returns.
pub struct Target {
    /// Its name to `cargo fuzz`.
    pub name: &'static str,
    /// Sound inputs, for mutation to start from.
    pub seeds: fn() -> Vec<Vec<u8>>,
    /// Tries an input. `None` means that it was refused.
    pub run: fn(&[u8]) -> Option<()>,
}

/// Every target.
pub const TARGETS: [Target; 17] = [
    WAD,
    ZIP,
    MAP,
    PICTURE,
    SOUND,
    MUSIC,
    PATCH,
    PREFERENCES,
    DEMO,
    MATCH_FILE,
    SNAPSHOT,
    SETTINGS,
    DATAGRAM,
    ROOM,
    INVITATION,
    TRANSPORT,
    CHOCOLATE,
];

/// Divides an input that has several parts, so that one can grow without shifting the others.
const DIVIDER: &[u8] = b"<PART>";

fn join(parts: impl IntoIterator<Item = Vec<u8>>) -> Vec<u8> {
    Vec::from_iter(parts).join(DIVIDER)
}

fn parts(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = Some(bytes);
    std::iter::from_fn(move || {
        let bytes = rest?;
        let end = bytes.windows(DIVIDER.len()).position(|window| window == DIVIDER);
        rest = end.map(|end| &bytes[end + DIVIDER.len()..]);
        Some(&bytes[..end.unwrap_or(bytes.len())])
    })
}
