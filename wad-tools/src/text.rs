//! Text files as editors save them: patches, tables and settings.

use std::borrow::Cow;

/// A byte that UTF-8 never has.
const INVALID: u8 = 0xff;

/// Whether `file` starts with the byte-order mark of UTF-8 or UTF-16.
pub fn has_byte_order_mark(file: &[u8]) -> bool {
    matches!(file, [0xef, 0xbb, 0xbf, ..] | [0xff, 0xfe, ..] | [0xfe, 0xff, ..])
}

/// `file` without its byte-order mark, converted if that says it is UTF-16, as Notepad, PowerShell
/// and spreadsheets can save. What was invalid stays so, for the caller to refuse or replace.
///
/// ```
/// use ticlock_wad_tools::text::to_utf8;
///
/// assert_eq!(*to_utf8(b"\xff\xfeh\0i\0"), *b"hi");
/// ```
pub fn to_utf8(file: &[u8]) -> Cow<'_, [u8]> {
    match file {
        [0xff, 0xfe, ..] => without_marks(&from_utf16(file, u16::from_le_bytes)).to_vec().into(),
        [0xfe, 0xff, ..] => without_marks(&from_utf16(file, u16::from_be_bytes)).to_vec().into(),
        _ => without_marks(file).into(),
    }
}

fn from_utf16(file: &[u8], unit: fn([u8; 2]) -> u16) -> Vec<u8> {
    let mut utf8 = Vec::new();
    for decoded in char::decode_utf16(file.as_chunks().0.iter().copied().map(unit)) {
        match decoded {
            Ok(letter) => utf8.extend(letter.encode_utf8(&mut [0; 4]).as_bytes()),
            Err(_) => utf8.push(INVALID),
        }
    }
    utf8
}

/// A file that two programs have converted can have two.
fn without_marks(mut utf8: &[u8]) -> &[u8] {
    while let Some(rest) = utf8.strip_prefix("\u{feff}".as_bytes()) {
        utf8 = rest;
    }
    utf8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_marked_encoding_gives_the_same_text() {
        let marked = "\u{feff}Zoë 😀";
        let wide = |unit: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(unit).collect();
        for file in [marked.into(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)] as [Vec<u8>; 3]
        {
            assert!(has_byte_order_mark(&file));
            assert_eq!(*to_utf8(&file), *"Zoë 😀".as_bytes());
        }
    }

    #[test]
    fn what_is_invalid_stays_invalid() {
        let half_a_pair = b"\xff\xfea\0\x00\xd8b\0";
        for file in [&half_a_pair[..], b"a\xe9b"] {
            assert_eq!(String::from_utf8_lossy(&to_utf8(file)), "a\u{fffd}b");
        }
    }
}
