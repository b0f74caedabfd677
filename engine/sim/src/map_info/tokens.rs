//! The words, strings and punctuation of a `UMAPINFO` lump.

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Word(String),
    Quoted(String),
    Mark(char),
}

impl Token {
    pub fn text(&self) -> &str {
        match self {
            Self::Word(text) | Self::Quoted(text) => text,
            Self::Mark(_) => "",
        }
    }

    pub fn is_word(&self, word: &str) -> bool {
        matches!(self, Self::Word(text) if text.eq_ignore_ascii_case(word))
    }
}

pub(super) struct Tokens<'a> {
    rest: &'a str,
    /// The line of the token last read, from 1.
    pub line: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1 }
    }

    pub fn peek(&self) -> Option<Token> {
        Self { ..*self }.next()
    }

    /// Reads past `mark` if it comes next, and says whether it did.
    pub fn skip(&mut self, mark: char) -> bool {
        self.peek() == Some(Token::Mark(mark)) && self.next().is_some()
    }

    pub fn expect(&mut self, mark: char) -> Result<(), String> {
        if self.skip(mark) { Ok(()) } else { Err(format!("expected {mark:?}")) }
    }

    pub fn value(&mut self) -> Result<Token, String> {
        match self.next() {
            Some(Token::Mark(mark)) => Err(format!("expected a word or a string, not {mark:?}")),
            token => token.ok_or("it ends inside an entry".into()),
        }
    }

    fn advance(&mut self, bytes: usize) -> &'a str {
        let passed;
        (passed, self.rest) = self.rest.split_at(bytes);
        self.line += passed.matches('\n').count();
        passed
    }

    fn skip_blanks(&mut self) {
        loop {
            let is_blank = |c: char| c.is_whitespace() || c.is_control();
            self.advance(self.rest.find(|c| !is_blank(c)).unwrap_or(self.rest.len()));
            let end = match self.rest.as_bytes() {
                [b'/', b'/', ..] => "\n",
                [b'/', b'*', ..] => "*/",
                _ => return,
            };
            self.advance(self.rest.find(end).map_or(self.rest.len(), |at| at + end.len()));
        }
    }

    fn quoted(&mut self) -> String {
        let (mut text, mut characters) = (String::new(), self.rest.chars());
        while let Some(character) = characters.next().filter(|&it| it != '"') {
            text.extend(match character {
                '\\' => characters.next().map(|it| if it == 'n' { '\n' } else { it }),
                plain => Some(plain),
            });
        }
        self.advance(self.rest.len() - characters.as_str().len());
        text
    }
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        self.skip_blanks();
        let in_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-');
        let first = self.rest.chars().next()?;
        if in_word(first) {
            let length = self.rest.find(|c| !in_word(c)).unwrap_or(self.rest.len());
            return Some(Token::Word(self.advance(length).to_owned()));
        }
        self.advance(first.len_utf8());
        Some(if first == '"' { Token::Quoted(self.quoted()) } else { Token::Mark(first) })
    }
}
