//! Numbers, read as loosely as the C library reads them for the ports.

use crate::Dialect;

/// The number that `text` starts with, and whether nothing but a comment follows it.
///
/// `any_base` is `sscanf`'s `%i`, to which `0x10` is hexadecimal and `010` octal. Without it this
/// is `atoi`. Either keeps the low 32 bits, so flags may be written signed or unsigned.
fn scan(text: &str, any_base: bool) -> Option<(i32, bool)> {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let (base, digits) = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', digit, ..] if any_base && digit.is_ascii_hexdigit() => {
            (16, &unsigned[2..])
        }
        [b'0', ..] if any_base => (8, unsigned),
        _ => (10, unsigned),
    };
    let rest = digits.trim_start_matches(|c: char| c.is_digit(base));
    let digits = Some(&digits[..digits.len() - rest.len()]).filter(|digits| !digits.is_empty())?;
    let size = i64::from_str_radix(digits, base).unwrap_or(i64::MAX);
    let number = if text.starts_with('-') { -size } else { size };
    Some((number as i32, without_comment(rest).is_empty()))
}

pub(super) fn without_comment(text: &str) -> &str {
    text.split(['#', ';', '/']).next().unwrap_or_default().trim_ascii()
}

/// A number in a section's header.
pub(super) fn index(word: &str, dialect: Dialect) -> Option<i32> {
    match dialect {
        Dialect::FirstRelease => word.parse().ok(),
        _ => scan(word, true).map(|(number, _)| number),
    }
}

/// A field's value, and whether it is written so that every port reads it alike and whole.
pub(super) fn value(text: &str, dialect: Dialect) -> (i32, bool) {
    let (number, is_whole) = scan(text, dialect.parses_as_boom()).unwrap_or((0, false));
    (number, is_whole && scan(text, true) == scan(text, false))
}

pub(super) fn starts_with_number(text: &str) -> bool {
    scan(text, false).is_some()
}

/// The names in a list of flags, in upper case.
pub(super) fn flag_words(text: &str) -> impl Iterator<Item = String> {
    let words = without_comment(text).split(['+', '|', ',', ' ', '\t']);
    words.filter(|word| !word.is_empty()).map(str::to_ascii_uppercase)
}
