//! Reading a patch by lines, or by count.

/// A patch's text and a place in it.
pub(super) struct Reader<'a> {
    rest: &'a str,
    /// The number of the line last read, from 1.
    pub line: usize,
}

/// Decodes a patch, whether DOS or a modern editor wrote it, with CRLF as LF.
pub(super) fn decode(bytes: &[u8]) -> String {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units = bytes.as_chunks().0.iter().copied().map(unit);
        String::from_utf16_lossy(&units.collect::<Vec<_>>())
    };
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] => String::from_utf8_lossy(rest).into_owned(),
        // `Text` sections count bytes, so each must stay one character.
        _ => bytes.iter().copied().map(char::from).collect(),
    };
    const DOS_END_OF_FILE: char = '\x1a';
    let text = text.trim_end_matches(['\0', DOS_END_OF_FILE]);
    if text.contains('\n') { text.replace("\r\n", "\n") } else { text.replace('\r', "\n") }
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, line: 0 }
    }

    /// The next line, trimmed.
    pub fn next_line(&mut self) -> Option<&'a str> {
        if self.rest.is_empty() {
            return None;
        }
        let line;
        (line, self.rest) = self.rest.split_once('\n').unwrap_or((self.rest, ""));
        self.line += 1;
        Some(line.trim_ascii())
    }

    /// The next `count` characters, if there are that many.
    pub fn take(&mut self, count: usize) -> Option<&'a str> {
        let mut boundaries = self.rest.char_indices().map(|(at, _)| at).chain([self.rest.len()]);
        let taken;
        (taken, self.rest) = self.rest.split_at(boundaries.nth(count)?);
        self.line += taken.matches('\n').count();
        Some(taken)
    }
}
