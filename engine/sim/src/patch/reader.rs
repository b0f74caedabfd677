//! Reading a patch by lines, or by count.

use ticlock_wad_tools::text::{has_byte_order_mark, to_utf8};

/// A patch's text and a place in it.
pub(super) struct Reader<'a> {
    rest: &'a str,
    /// The number of the line last read, from 1.
    pub line: usize,
}

/// Decodes a patch, whether DOS or a modern editor wrote it, with CRLF as LF.
pub fn decode(bytes: &[u8]) -> String {
    let text = if has_byte_order_mark(bytes) {
        String::from_utf8_lossy(&to_utf8(bytes)).into_owned()
    } else {
        // `Text` sections count bytes, so each must stay one character.
        bytes.iter().copied().map(char::from).collect()
    };
    const DOS_END_OF_FILE: char = '\x1a';
    let text = text.trim_end_matches(['\0', DOS_END_OF_FILE]);
    if text.contains('\n') { text.replace("\r\n", "\n") } else { text.replace('\r', "\n") }
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, line: 0 }
    }

    /// The next line, without its line end.
    pub fn next_line(&mut self) -> Option<&'a str> {
        if self.rest.is_empty() {
            return None;
        }
        let line;
        (line, self.rest) = self.rest.split_once('\n').unwrap_or((self.rest, ""));
        self.line += 1;
        Some(line)
    }

    /// The next `count` characters, or as many as there are.
    pub fn take(&mut self, count: usize) -> &'a str {
        let end = self.rest.char_indices().nth(count).map_or(self.rest.len(), |(at, _)| at);
        let taken;
        (taken, self.rest) = self.rest.split_at(end);
        self.line += taken.matches('\n').count();
        taken
    }
}
