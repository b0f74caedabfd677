//! Writing text into XML.

/// `text` as the content of an XML element. A tab or line end becomes a space, and other characters
/// that XML forbids are dropped.
///
/// ```
/// assert_eq!(ticlock_wad_tools::text::escape_xml("<a>\n&\0"), "&lt;a&gt; &amp;");
/// ```
pub fn escape_xml(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '\t' | '\n' | '\r' => escaped.push(' '),
            '\u{fffe}' | '\u{ffff}' => {}
            _ if character.is_control() => {}
            _ => escaped.push(character),
        }
    }
    escaped
}
