//! One [`Target`] for each kind of input that a stranger can hand to ticlock.
//!
//! Most only parse their bytes, and are fast. Those named `play_*` also use what loads as the game
//! would: bots play it, and it is drawn and heard. Any panic, hang or runaway allocation is a bug.
//! libFuzzer and the seeded tests in `tests/` run the same functions. `docs/limits.md` has the
//! commands.

mod audio;
mod chocolate;
mod datagrams;
mod deprecated;
mod games;
mod internet;
mod lab;
mod play;
mod private;
mod test_level;
mod texts;
mod wads;

use std::sync::LazyLock;

use memchr::memmem::Finder;
use ticlock_wad_tools::{WadStack, WadWriter};

pub use deprecated::*;

/// A parser, or a parser and everything that trusts what it returns.
#[derive(Clone, Copy)]
pub struct Target {
    /// Its name to `fuzz/run`.
    pub name: &'static str,
    /// Sound inputs, for mutation to start from.
    pub seeds: fn() -> Vec<Vec<u8>>,
    /// Tries an input. `None` means that it was refused.
    pub run: fn(&[u8]) -> Option<()>,
}

/// Every target.
pub const ALL_TARGETS: &[Target] = &[
    audio::MUSIC,
    audio::SOUND,
    chocolate::CHOCOLATE,
    datagrams::MESSAGE,
    games::CLAIMS,
    games::DEMO,
    games::MATCH_FILE,
    games::SETTINGS,
    games::SNAPSHOT,
    games::TABLE,
    internet::ROUTER,
    internet::STUN,
    lab::EVENT_LOG,
    lab::SCENARIO,
    private::INVITATION,
    private::ROOM,
    texts::INCLUDE,
    texts::MAP_INFO,
    texts::PATCH,
    texts::PREFERENCES,
    texts::WORDS,
    wads::MAP,
    wads::PICTURE,
    wads::WAD,
    wads::ZIP,
    audio::PLAY_MUSIC,
    audio::PLAY_SOUND,
    datagrams::PLAY_MATCH,
    games::PLAY_DEMO,
    games::PLAY_MATCH_FILE,
    games::PLAY_SETTINGS,
    games::PLAY_SNAPSHOT,
    lab::PLAY_EVENT_LOG,
    private::PLAY_ROOM,
    private::PLAY_TRANSPORT,
    texts::PLAY_PATCH,
    wads::PLAY_MAP,
    wads::PLAY_PICTURE,
    wads::PLAY_WAD,
];

impl Target {
    /// # Panics
    /// If there is none of that name.
    pub const fn named(name: &str) -> Self {
        let mut rest = ALL_TARGETS;
        while let [target, others @ ..] = rest {
            if target.name.as_bytes().eq_ignore_ascii_case(name.as_bytes()) {
                return *target;
            }
            rest = others;
        }
        panic!("there is no such target");
    }
}

/// A WAD with no IWAD under it, which costs nothing to load.
fn stack_of(wad: WadWriter) -> Option<WadStack> {
    Some(WadStack::new(wad.into_wad("fuzz.wad").ok()?, []))
}

/// Divides an input that has several parts, so that one can grow without shifting the others.
const DIVIDER: &[u8] = b"<PART>";

fn join(parts: impl IntoIterator<Item = Vec<u8>>) -> Vec<u8> {
    Vec::from_iter(parts).join(DIVIDER)
}

fn parts(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    static FINDER: LazyLock<Finder> = LazyLock::new(|| Finder::new(DIVIDER));
    let mut rest = Some(bytes);
    std::iter::from_fn(move || {
        let bytes = rest?;
        let end = FINDER.find(bytes);
        rest = end.map(|end| &bytes[end + DIVIDER.len()..]);
        Some(&bytes[..end.unwrap_or(bytes.len())])
    })
}
