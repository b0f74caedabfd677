//! Big-endian numbers and NUL-ended text.

const MAX_TEXT_CHARS: usize = 256;

pub(super) struct Reader<'a>(pub &'a [u8]);

impl Reader<'_> {
    pub fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (first, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(*first)
    }

    pub fn u8(&mut self) -> Option<u8> {
        self.array().map(u8::from_be_bytes)
    }

    pub fn i8(&mut self) -> Option<i8> {
        self.array().map(i8::from_be_bytes)
    }

    pub fn i16(&mut self) -> Option<i16> {
        self.array().map(i16::from_be_bytes)
    }

    pub fn u32(&mut self) -> Option<u32> {
        self.array().map(u32::from_be_bytes)
    }

    /// Their programs send an option's position on the command line for "true".
    pub fn flag(&mut self) -> Option<bool> {
        Some(self.u8()? != 0)
    }

    /// A number that is negative for "none".
    pub fn optional(&mut self) -> Option<Option<u8>> {
        Some(self.i8()?.try_into().ok())
    }

    /// One line, without anything that could steer a terminal.
    pub fn text(&mut self) -> Option<String> {
        let end = self.0.iter().position(|&byte| byte == 0)?;
        let text = String::from_utf8_lossy(&self.0[..end]).replace('\n', " ");
        self.0 = &self.0[end + 1..];
        let steers = |c: &char| {
            c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        };
        Some(text.chars().filter(|c| !steers(c)).take(MAX_TEXT_CHARS).collect())
    }

    /// A count, then that many items.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..self.u8()?).map(|_| item(self)).collect()
    }
}

#[derive(Default)]
pub(super) struct Writer(pub Vec<u8>);

impl Writer {
    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.extend_from_slice(bytes);
        self
    }

    pub fn text(&mut self, text: &str) -> &mut Self {
        self.0.extend(text.bytes().filter(|&byte| byte != 0));
        self.bytes(&[0])
    }

    /// A client drops a whole lobby for one name that is longer than this.
    pub fn name(&mut self, name: &str) -> &mut Self {
        const MAX_NAME_BYTES: usize = 29;
        self.text((0..=MAX_NAME_BYTES).rev().find_map(|end| name.get(..end)).unwrap_or_default())
    }
}

pub(super) fn optional(number: Option<u8>) -> u8 {
    number.unwrap_or(u8::MAX)
}
