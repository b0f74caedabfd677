//! What the players say to each other.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use ticlock_render::{Canvas, Rect};
use ticlock_sim::{Content, Seat};
use ticlock_wad_tools::WadError;

use crate::painter::{Ink, Painter, Shade};
use crate::text_entry::{Ended, TextEntry};
use crate::{Font, Input};

const LIFETIME: Duration = Duration::from_secs(10);
const ROWS_IN_PLAY: usize = 5;
const ROWS_WHILE_TYPING: usize = 12;
const LINES_KEPT: usize = 32;
const ENTRY_TOP: i32 = Canvas::STATUS_BAR_TOP - Font::LINE_HEIGHT - 2;
const INDENT: i32 = 10;

struct ChatLine {
    seat: Option<Seat>,
    line: String,
    when: Duration,
}

/// The line being typed, and the last lines heard.
///
/// While it [is typing](Chat::is_typing), give it every key and character.
#[doc(alias = "HU_Responder")]
pub struct Chat {
    painter: Painter,
    log: VecDeque<ChatLine>,
    entry: Option<TextEntry>,
    /// The key that opens the line also types its letter, before anything else can happen.
    just_opened: bool,
    is_to_team: bool,
    /// When a command was last sent, as its answer may need many rows.
    asked_at: Option<Duration>,
    last_drawn: Duration,
}

impl Chat {
    /// The most characters in a line.
    pub const LONGEST_LINE: usize = 120;

    /// With nothing said.
    pub fn new(content: &Arc<Content>) -> Result<Self, WadError> {
        Ok(Self {
            painter: Painter::new(content)?,
            log: VecDeque::new(),
            entry: None,
            just_opened: false,
            is_to_team: false,
            asked_at: None,
            last_drawn: Duration::ZERO,
        })
    }

    /// Starts a line.
    pub fn open(&mut self) {
        self.resume("");
        self.just_opened = true;
    }

    /// Starts a line for this player's side alone.
    #[doc(hidden)]
    pub fn open_to_team(&mut self) {
        self.open();
        self.is_to_team = true;
    }

    /// Goes on with a line that was begun elsewhere.
    #[doc(hidden)]
    pub fn resume(&mut self, text: &str) {
        (self.entry, self.is_to_team) = (Some(TextEntry::new(text, Self::LONGEST_LINE)), false);
    }

    /// Whether the latest line was started with [`Chat::open_to_team`].
    #[doc(hidden)]
    pub fn is_to_team(&self) -> bool {
        self.is_to_team
    }

    /// Changes to another game's colours, and keeps what has been said and typed.
    pub fn set_content(&mut self, content: &Arc<Content>) -> Result<(), WadError> {
        self.painter = Painter::new(content)?;
        Ok(())
    }

    /// The last lines heard, oldest first.
    #[doc(hidden)]
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.log.iter().rev().map(|said| said.line.as_str())
    }

    /// Whether a line is being typed.
    pub fn is_typing(&self) -> bool {
        self.entry.is_some()
    }

    /// Takes a key. Enter gives the line to send, unless it is blank; Escape drops it.
    pub fn press(&mut self, input: Input) -> Option<String> {
        self.just_opened = false;
        let ended = self.entry.as_mut()?.press(input)?;
        let line = self.entry.take()?.text();
        self.asked_at = line.trim().starts_with('/').then_some(self.last_drawn);
        (ended == Ended::Accepted && !line.trim().is_empty()).then(|| line.trim().into())
    }

    /// Takes a typed character.
    pub fn type_char(&mut self, typed: char) {
        if let Some(entry) = self.entry.as_mut().filter(|_| !self.just_opened) {
            entry.type_char(typed);
        }
    }

    /// Adds a line to the log; a spectator has no seat. `now` counts from any fixed moment.
    pub fn hear(&mut self, seat: Option<Seat>, name: &str, text: &str, now: Duration) {
        self.add(seat, format!("{}: {}", clean(name), clean(text)), now);
    }

    /// Adds a line that nobody said, such as the answer to a command.
    #[doc(hidden)]
    pub fn notice(&mut self, text: &str, now: Duration) {
        self.add(None, clean(text), now);
    }

    fn add(&mut self, seat: Option<Seat>, line: String, now: Duration) {
        self.log.push_front(ChatLine { seat, line, when: now });
        self.log.truncate(LINES_KEPT);
    }

    /// Whether it may cover much of the view: while a line is typed, or a command is answered.
    #[doc(hidden)]
    pub fn is_expanded(&self, now: Duration) -> bool {
        self.is_typing() || self.asked_at.is_some_and(|asked_at| now < asked_at + LIFETIME)
    }

    /// Draws the newest lines above the status bar, and older ones too while typing.
    pub fn draw(&mut self, canvas: &mut Canvas, now: Duration) {
        (self.just_opened, self.last_drawn) = (false, now);
        let (painter, font) = (&self.painter, self.painter.font(Ink::White));
        let left = canvas.bounds().left + 2;
        let right = canvas.bounds().right.min(left + Canvas::PAGE_WIDTH) - 2;
        let strip =
            |right, top| Rect { left: left - 2, top: top - 1, right: right + 2, bottom: top + 8 };

        let shown = self.log.iter().filter(|said| self.is_typing() || now < said.when + LIFETIME);
        let upward = shown.flat_map(|said| {
            let lines: Vec<_> = font.wrap(&said.line, right - left - INDENT).enumerate().collect();
            lines.into_iter().rev().map(|(place, line)| (said.seat.filter(|_| place == 0), line))
        });
        let rows = if self.is_expanded(now) { ROWS_WHILE_TYPING } else { ROWS_IN_PLAY };
        for (row, (seat, line)) in (1..).zip(upward.take(rows)) {
            let y = ENTRY_TOP - row * Font::LINE_HEIGHT;
            painter.shade(canvas, strip(left + INDENT + font.width(line), y), Shade::Light);
            if let Some(seat) = seat {
                painter.swatch(canvas, seat, left, y);
            }
            font.draw(canvas, left + INDENT, y, line);
        }
        if let Some(entry) = &self.entry {
            painter.shade(canvas, strip(right, ENTRY_TOP), Shade::Deep);
            let prompt = if self.is_to_team { "Team: " } else { "Say: " };
            painter.font(Ink::Gold).draw(canvas, left, ENTRY_TOP, prompt);
            entry.draw(canvas, painter, (left + font.width(prompt), right), ENTRY_TOP, now);
        }
    }
}

/// Without line ends, nobody can fake a line from someone else.
fn clean(text: &str) -> String {
    text.chars()
        .take(2 * Chat::LONGEST_LINE)
        .map(|c| if c.is_control() { ' ' } else { c })
        .collect()
}
