//! Text from other people.

/// A line of chat is cut to this length.
pub const MAX_CHAT_BYTES: usize = 200;
const MAX_NAME_BYTES: usize = 32;

/// Cuts `text` to `max_bytes`, and removes what could steer a terminal or reorder a line.
pub fn clean(text: &str, max_bytes: usize) -> String {
    let steers =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut bytes = 0;
    let fits = |c: &char| {
        bytes += c.len_utf8();
        bytes <= max_bytes
    };
    text.chars().filter(|&c| !steers(c)).take_while(fits).collect()
}

pub(crate) fn clean_name(name: &str) -> String {
    match clean(name, MAX_NAME_BYTES).trim() {
        "" => "player".to_owned(),
        name => name.to_owned(),
    }
}

/// `name`, with a number after it if it is one of `taken`.
pub fn distinct_name(name: &str, taken: &[&str]) -> String {
    let stem = clean(name, MAX_NAME_BYTES - " 99".len());
    let numbered = (2..).map(|number| format!("{} {number}", stem.trim_end()));
    let mut names = std::iter::once(name.to_owned()).chain(numbered);
    names.find(|name| !taken.contains(&name.as_str())).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_lose_control_characters_and_are_cut_between_characters() {
        assert_eq!(clean_name("\x1b[2Jred\n\u{202e}"), "[2Jred");
        assert_eq!(clean_name(&"€".repeat(20)), "€".repeat(10));
        assert_eq!(clean_name(" \t"), "player");
    }

    #[test]
    fn a_name_that_is_taken_gets_a_number_and_still_fits() {
        assert_eq!(distinct_name("Ann", &["Bob"]), "Ann");
        assert_eq!(distinct_name("Ann", &["Ann", "Ann 2"]), "Ann 3");
        let longest = "n".repeat(MAX_NAME_BYTES);
        assert_eq!(distinct_name(&longest, &[&longest]), format!("{} 2", &longest[3..]));
    }
}
