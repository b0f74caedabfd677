//! Taking the words of a command line apart, and putting them together.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use anyhow::{Context, Result};

pub type Words = std::iter::Peekable<std::vec::IntoIter<OsString>>;

/// The name in a word like `-WARP`, in lower case. Our own short flags have one letter.
pub fn classic_flag(word: &OsStr) -> Option<String> {
    let name = word.to_str()?.strip_prefix('-')?;
    let is_name = name.len() > 1 && name.starts_with(|c: char| c.is_ascii_alphabetic());
    (is_name && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c)))
        .then(|| name.to_ascii_lowercase())
}

/// The name in a word like `--map=E1M1`.
pub fn flag_name(word: &OsStr) -> Option<&str> {
    let name = word.as_encoded_bytes().strip_prefix(b"--")?.split(|&byte| byte == b'=').next()?;
    std::str::from_utf8(name).ok()
}

pub fn joined(flag: &str, value: impl Into<OsString>) -> OsString {
    [flag.into(), "=".into(), value.into()].into_iter().collect::<OsString>()
}

pub fn value(flag: &str, words: &mut Words) -> Result<OsString> {
    words.next().with_context(|| format!("-{flag} needs a value after it"))
}

/// The words up to the next flag or console command.
pub fn list(words: &mut Words) -> impl Iterator<Item = OsString> {
    let is_listed = |word: &OsString| match word.as_encoded_bytes() {
        [b'-', ..] => false,
        [b'+', ..] => Path::new(word).extension().is_some(),
        _ => true,
    };
    std::iter::from_fn(move || words.next_if(is_listed)).filter(|word| !word.is_empty())
}

pub fn is_number(word: &OsString) -> bool {
    word.as_encoded_bytes().first().is_some_and(u8::is_ascii_digit)
}

/// Whether it is not spelled as one of our own flags.
pub fn is_stray(word: &OsStr) -> bool {
    flag_name(word).is_none() && word != "-h" && word != "-V"
}
