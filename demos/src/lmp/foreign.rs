//! Naming the demos that cannot be played.

use super::END_MARKER;
use crate::DemoError;

const MAX_OLD_SKILL: u8 = 4;

/// Why `bytes`, which are not empty and not a demo that is played, are refused.
pub(super) fn identify(bytes: &[u8]) -> DemoError {
    DemoError::OtherEngine(match bytes {
        [b'P', b'K', ..] => return DemoError::Container("a zip archive"),
        [b'I' | b'P', b'W', b'A', b'D', ..] => return DemoError::Container("a WAD"),
        [b'F', b'O', b'R', b'M', _, _, _, _, b'Z', b'D', b'E', b'M', ..] => "ZDoom",
        [0..=MAX_OLD_SKILL, ..] => match unsigned_game(bytes) {
            Some(game) => return DemoError::OtherEngine(game),
            None => "Doom 1.2, Heretic or Hexen",
        },
        [101, ..] => "Strife",
        [110, ..] => "TASDoom or Linux Doom 1.10",
        [200 | 201, ..] => "Boom 2.00 or 2.01",
        [203, _, b'B', ..] => "LxDoom",

        [210..=213, ..] => "PrBoom 2.1 to 2.4",

        [255, 0x1d, b'D', b'S', b'D', b'A', ..] => "dsda-doom extended",
        [255, b'P', b'R', b'+', b'U', b'M', ..] => "PrBoom+ UMAPINFO",
        [255, b'E', b'T', b'E', b'R', b'N', ..] => "Eternity",
        _ => return DemoError::Unknown(bytes.first().copied().unwrap_or(0)),
    })
}

/// These formats have no signature. They are told apart by which layout lands on the end marker.
fn unsigned_game(bytes: &[u8]) -> Option<&'static str> {
    let fits = |header_size: usize, command_size: usize| {
        let mut starts = (header_size..bytes.len()).step_by(command_size);
        starts.find(|&at| bytes[at] == END_MARKER) == Some(bytes.len() - 1)
    };
    let has_episodes = bytes.get(2).is_some_and(|&map| map <= 9);
    // Hexen's header gives each seat a class as well.
    let could_be_hexen = bytes.get(1) == Some(&1) && (fits(19, 6) || fits(11, 6));
    match (has_episodes && fits(7, 4), has_episodes && fits(7, 6), could_be_hexen) {
        (true, false, false) => Some("Doom 1.2"),
        (true, true, _) => Some("Doom 1.2 or Heretic"),
        (false, true, false) => Some("Heretic"),
        (false, true, true) => Some("Heretic or Hexen"),
        (false, false, true) => Some("Hexen"),
        _ => None,
    }
}
