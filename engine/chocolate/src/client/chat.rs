//! Doom's chat: one character in each command, after one that says whom the line is for.

use std::collections::VecDeque;

use ticlock_sim::{BySeat, Seat};

/// 1 to 4 address one player.
const TO_ALL: u8 = 5;
const ENTER: u8 = b'\r';
const BACKSPACE: u8 = 0x7f;
const MAX_LINE: usize = 80;
/// Half a minute of typing. Lines beyond it are dropped.
const MAX_WAITING: usize = 1050;

#[derive(Default)]
pub(super) struct Chat {
    outgoing: VecDeque<u8>,
    /// Each player's addressee and unfinished line.
    incoming: BySeat<(u8, String)>,
}

impl Chat {
    /// Doom's font ends at `_` and has only capitals, which each reader makes for itself.
    pub fn say(&mut self, text: &str) {
        let spell = |c: char| if matches!(c, ' '..='_' | 'a'..='z') { c as u8 } else { b'?' };
        for line in text.trim().chars().map(spell).collect::<Vec<_>>().chunks(MAX_LINE) {
            if self.outgoing.len() < MAX_WAITING {
                self.outgoing.extend([&[TO_ALL], line, &[ENTER]].concat());
            }
        }
    }

    pub fn next_byte(&mut self) -> Option<u8> {
        self.outgoing.pop_front()
    }

    /// The line that `byte` finishes, if `listener` is meant to read it (`HU_Ticker`).
    #[doc(alias = "HU_Ticker")]
    pub fn hear(&mut self, speaker: Seat, byte: u8, listener: Option<Seat>) -> Option<String> {
        let (addressee, line) = &mut self.incoming[speaker];
        match byte {
            1..=TO_ALL => (*addressee, *line) = (byte, String::new()),
            BACKSPACE => _ = line.pop(),
            b' '..=b'~' if line.len() < MAX_LINE => line.push(byte.into()),
            ENTER => {
                let is_ours =
                    listener.is_some_and(|seat| seat.index() + 1 == usize::from(*addressee));
                let line = std::mem::take(line);
                return (!line.is_empty() && (is_ours || *addressee == TO_ALL)).then_some(line);
            }
            _ => {}
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn heard(bytes: &[u8], listener: usize) -> Vec<String> {
        let mut chat = Chat::default();
        bytes.iter().filter_map(|&byte| chat.hear(Seat::FIRST, byte, Seat::new(listener))).collect()
    }

    #[test]
    fn a_private_line_reaches_only_its_addressee_with_its_corrections_made() {
        assert_eq!(heard(b"\x02hj\x7fi\x1b\r", 1), ["hi"]);
        assert!(heard(b"\x02hi\r", 2).is_empty());
    }

    #[test]
    fn a_long_line_is_split_and_what_the_font_lacks_is_marked() {
        let mut chat = Chat::default();
        chat.say(&format!("{}é\r!", "a".repeat(80)));
        assert_eq!(heard(&Vec::from(chat.outgoing), 1), ["a".repeat(80), "??!".into()]);
    }
}
