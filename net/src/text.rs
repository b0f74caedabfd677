//! Text from other people.

/// A line of chat is cut to this length.
pub const MAX_CHAT_BYTES: usize = 200;
const MAX_NAME_BYTES: usize = 32;

/// Cuts `text` to `max_bytes`, and removes what could steer a terminal or reorder a line.
pub(crate) fn clean(text: &str, max_bytes: usize) -> String {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_lose_control_characters_and_are_cut_between_characters() {
        assert_eq!(clean_name("\x1b[2Jred\n\u{202e}"), "[2Jred");
        assert_eq!(clean_name(&"€".repeat(20)), "€".repeat(10));
        assert_eq!(clean_name(" \t"), "player");
    }
}
