//! Reading one value. Each error finishes a sentence that starts with the setting's name.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use ticlock_net::Profile;

/// A match's whole log is kept in memory.
pub const MAX_SECONDS: f64 = 1200.0;

/// The most characters of the user's text that an error repeats.
const LONGEST_QUOTE: usize = 60;

pub fn quote(text: &str) -> String {
    format!("{:?}", text.trim().chars().take(LONGEST_QUOTE).collect::<String>())
}

fn within<T: FromStr + PartialOrd + Display>(
    text: &str,
    range: RangeInclusive<T>,
    kind: &str,
) -> Result<T, String> {
    text.trim().parse().ok().filter(|value| range.contains(value)).ok_or_else(|| {
        format!("cannot be {}; use {kind} from {} to {}", quote(text), range.start(), range.end())
    })
}

pub fn whole<T: FromStr + PartialOrd + Display>(
    text: &str,
    range: RangeInclusive<T>,
) -> Result<T, String> {
    within(text, range, "a whole number")
}

pub fn number(text: &str, range: RangeInclusive<f64>) -> Result<f64, String> {
    within(text, range, "a plain number")
}

pub fn percent(text: &str) -> Result<f64, String> {
    number(text, 0.0..=100.0)
}

pub fn millis(count: f64) -> Duration {
    Duration::from_secs_f64(count / 1000.0)
}

pub fn input_delay(text: &str) -> Result<Option<u8>, String> {
    if text.trim().eq_ignore_ascii_case("auto") {
        return Ok(None);
    }
    whole(text, 0..=Profile::MAX_INPUT_DELAY).map(Some).map_err(|error| error + ", or auto")
}

pub fn choice<T: Copy>(text: &str, choices: &[(&str, T)]) -> Result<T, String> {
    let chosen = choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(text.trim()));
    chosen.map(|&(_, value)| value).ok_or_else(|| {
        let words: Vec<_> = choices.iter().map(|&(word, _)| word).collect();
        format!("cannot be {}; {}", quote(text), remedy(text, &words))
    })
}

/// The reverse of [`choice`].
pub fn word<T: PartialEq>(choices: &[(&'static str, T)], value: &T) -> &'static str {
    choices.iter().find(|(_, choice)| choice == value).map_or("", |&(word, _)| word)
}

pub fn switch(text: &str) -> Result<bool, String> {
    choice(text, &[("on", true), ("off", false), ("true", true), ("false", false)])
}

/// The error for a `kind` of name that is not among those `known`.
pub fn unknown(kind: &str, given: &str, known: &[&str]) -> String {
    format!("there is no {kind} {}; {}", quote(given), remedy(given, known))
}

fn remedy(given: &str, known: &[&str]) -> String {
    const ALIKE: f64 = 0.8;
    let given: String = given.to_lowercase().chars().take(LONGEST_QUOTE).collect();
    let scored = known.iter().map(|word| (strsim::jaro_winkler(&given, word), word));
    match scored.max_by(|one, other| one.0.total_cmp(&other.0)) {
        Some((score, word)) if score >= ALIKE => format!("did you mean {word}?"),
        _ => format!("choose from {}", known.join(", ")),
    }
}
