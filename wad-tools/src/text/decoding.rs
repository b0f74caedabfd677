//! Reading text files as editors save them.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

/// A byte that UTF-8 never has.
const INVALID: u8 = 0xff;

/// Whether `file` starts with the byte-order mark of UTF-8 or UTF-16.
pub fn has_byte_order_mark(file: &[u8]) -> bool {
    Encoding::for_bom(file).is_some()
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
    let (text, encoding, has_errors) = UTF_8.decode(file);
    if encoding == UTF_8 {
        return without_marks(file).into();
    }
    let mut pieces = Vec::from_iter(
        text.split(|c| has_errors && c == char::REPLACEMENT_CHARACTER).map(str::as_bytes),
    );
    // An odd byte at the end, such as a newline that a shell appended, is no reason to refuse it.
    pieces.truncate(pieces.len() - file.len() % 2);
    without_marks(&pieces.join(&INVALID)).to_vec().into()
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
    fn neither_a_stray_last_byte_nor_a_written_replacement_character_is_invalid() {
        assert_eq!(*to_utf8(b"\xff\xfea\0\n"), *b"a");
        assert_eq!(*to_utf8(b"\xff\xfe\xfd\xff"), *"\u{fffd}".as_bytes());
    }

    #[test]
    fn what_is_invalid_stays_invalid() {
        let half_a_pair = b"\xff\xfea\0\x00\xd8b\0";
        for file in [&half_a_pair[..], b"a\xe9b"] {
            assert_eq!(String::from_utf8_lossy(&to_utf8(file)), "a\u{fffd}b");
        }
    }
}
