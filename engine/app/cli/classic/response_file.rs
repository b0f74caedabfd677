//! Flags that are kept in a file.

use std::ffi::OsString;

use anyhow::{Context, Result, ensure};

const MAX_RESPONSE_FILE_BYTES: u64 = 1 << 20;

/// Replaces each `@file` with the words in that file, where double quotes keep spaces.
pub fn expand(words: Vec<OsString>) -> Result<Vec<OsString>> {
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
        let bytes = std::fs::read(path).with_context(unreadable)?;
        let text = String::from_utf8_lossy(&bytes);
        for (index, piece) in text.trim_matches(['\u{feff}', '\x1a']).split('"').enumerate() {
            let is_quoted = index % 2 == 1;
            let words = piece.split(|c: char| !is_quoted && c.is_whitespace());
            expanded.extend(words.filter(|word| !word.is_empty()).map(OsString::from));
        }
    }
    Ok(expanded)
}
