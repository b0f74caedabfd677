//! Reading a command line as loosely as Doom does, for launchers and scripts rely on that.

use std::ffi::OsString;

use anyhow::{Context, Result, ensure};
use ticlock_wad_tools::MapName;
use ticlock_wad_tools::text::to_utf8;

const MAX_RESPONSE_FILE_BYTES: u64 = 1 << 20;

/// The whole number that `word` starts with, or 0.
#[doc(alias = "atoi")]
pub fn number(word: &str) -> u32 {
    let digits = word.trim_start().trim_start_matches('+').chars().map_while(|c| c.to_digit(10));
    digits.fold(0, |number: u32, digit| number.saturating_mul(10).saturating_add(digit))
}

/// The level that `-warp` means in Doom II, and the one in Doom 1, which reads one digit of each
/// word. Crispy Doom also takes a level's name.
pub fn warp(first: &str, second: Option<&str>) -> [MapName; 2] {
    if let (0, Ok(named)) = (number(first), first.parse()) {
        return [named; 2];
    }
    let digit =
        |word: &str| number(word.trim_start_matches('0').get(..1).unwrap_or("")).max(1) as u8;
    [
        MapName::Numbered(number(first).clamp(1, 99) as u8),
        MapName::Episodic { episode: digit(first), map: second.map_or(1, digit) },
    ]
}

/// Replaces each `@file` with the words in that file.
pub fn expand_response_files(words: Vec<OsString>) -> Result<Vec<OsString>> {
    let mut expanded: Vec<OsString> = Vec::new();
    for word in words {
        let is_a_value =
            expanded.last().is_some_and(|flag| flag == "--name" || flag == "--password");
        let Some(path) =
            word.to_str().and_then(|word| word.strip_prefix('@')).filter(|_| !is_a_value)
        else {
            expanded.push(word);
            continue;
        };
        let unreadable = || format!("cannot read the response file {path}");
        let file = std::fs::metadata(path).with_context(unreadable)?;
        ensure!(
            file.is_file() && file.len() <= MAX_RESPONSE_FILE_BYTES,
            "{path} is not a text file of flags"
        );
        expanded.extend(response_words(&std::fs::read(path).with_context(unreadable)?));
    }
    Ok(expanded)
}

/// The words in a response file, where double quotes keep spaces.
pub fn response_words(file: &[u8]) -> Vec<OsString> {
    let (text, mut all) = (String::from_utf8_lossy(&to_utf8(file)).into_owned(), Vec::new());
    for (index, piece) in text.trim_matches('\x1a').split('"').enumerate() {
        let is_quoted = index % 2 == 1;
        let words = piece.split(|c: char| !is_quoted && c.is_whitespace());
        all.extend(words.filter(|word| !word.is_empty()).map(OsString::from));
    }
    all
}
