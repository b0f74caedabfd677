//! One line of text being typed.

use std::time::Duration;

use ticlock_render::Canvas;

use crate::Input;
use crate::painter::{Ink, Painter};

/// How a key ended the typing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ended {
    Accepted,
    Cancelled,
}

#[derive(Clone, Debug)]
pub(crate) struct TextEntry {
    letters: Vec<char>,
    caret: usize,
    limit: usize,
}

impl TextEntry {
    /// Starts at the end of `text`, and takes at most `limit` characters.
    pub fn new(text: &str, limit: usize) -> Self {
        let letters: Vec<_> = text.chars().take(limit).collect();
        Self { caret: letters.len(), letters, limit }
    }

    pub fn text(&self) -> String {
        self.letters.iter().collect()
    }

    pub fn type_char(&mut self, typed: char) {
        if !typed.is_control() && self.letters.len() < self.limit {
            self.letters.insert(self.caret, typed);
            self.caret += 1;
        }
    }

    pub fn press(&mut self, input: Input) -> Option<Ended> {
        match input {
            Input::Enter | Input::PadEnter => return Some(Ended::Accepted),
            Input::Escape | Input::MouseRight => return Some(Ended::Cancelled),
            Input::Left => self.caret = self.caret.saturating_sub(1),
            Input::Right => self.caret = self.letters.len().min(self.caret + 1),
            Input::Home => self.caret = 0,
            Input::End => self.caret = self.letters.len(),
            Input::Backspace if self.caret > 0 => {
                self.caret -= 1;
                self.letters.remove(self.caret);
            }
            Input::Delete if self.caret < self.letters.len() => {
                self.letters.remove(self.caret);
            }
            _ => {}
        }
        None
    }

    /// The same, with stars for letters.
    pub fn masked(&self) -> Self {
        Self { letters: vec!['*'; self.letters.len()], ..*self }
    }

    /// Draws the part around the caret that fits between `left` and `right`.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        painter: &Painter,
        (left, right): (i32, i32),
        y: i32,
        now: Duration,
    ) {
        let font = painter.font(Ink::White);
        let backward: String = self.letters[..self.caret].iter().rev().collect();
        let before = font.fit(&backward, right - left - font.width("_"));
        let shown: String = self.letters[self.caret - before.chars().count()..].iter().collect();
        painter.text(canvas, Ink::White, (left, right), y, &shown);
        if now.as_millis() % 600 < 400 {
            painter.font(Ink::Gold).draw(canvas, left + font.width(before), y + 1, "_");
        }
    }
}
