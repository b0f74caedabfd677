//! The lines of text that come and go at the top of the screen.

use std::borrow::Cow;
use std::collections::VecDeque;

use ticlock_render::{Canvas, Rect};
use ticlock_sim::{Seat, TICS_PER_SECOND};

use crate::match_panels::FIGURES_PANEL_WIDTH;
use crate::names::name_of;
use crate::painter::{Ink, Painter, Shade};
use crate::{Font, Overlay};

const MOST_AT_ONCE: usize = 4;
const MOST_LINES_EACH: usize = 3;
const LIFETIME_TICS: u32 = 4 * TICS_PER_SECOND;

/// Something to tell the player. Names are filled in as it is drawn.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Notice {
    Text(String),
    Death { victim: Seat, killer: Option<Seat> },
    Joined(Seat),
    Left(Seat),
}

impl Notice {
    fn text(&self, names: &[String]) -> Cow<'_, str> {
        let name = |&seat: &Seat| name_of(names, seat);
        Cow::Owned(match self {
            Self::Text(text) => return text.into(),
            Self::Death { victim, killer: Some(killer) } if killer != victim => {
                format!("{} fragged {}.", name(killer), name(victim))
            }
            Self::Death { victim, .. } => format!("{} died.", name(victim)),
            Self::Joined(seat) => format!("{} joined.", name(seat)),
            Self::Left(seat) => format!("{} left.", name(seat)),
        })
    }
}

/// The notices on show, oldest first, each with the tics that it has left.
#[derive(Debug, Default)]
pub(crate) struct Messages(VecDeque<(Notice, u32)>);

impl Messages {
    pub fn add(&mut self, notice: Notice) {
        self.0.retain(|(shown, _)| *shown != notice);
        if self.0.len() == MOST_AT_ONCE {
            self.0.pop_front();
        }
        self.0.push_back((notice, LIFETIME_TICS));
    }

    pub fn tick(&mut self) {
        self.0.retain_mut(|(_, tics_left)| {
            *tics_left -= 1;
            *tics_left > 0
        });
    }

    pub fn draw(&self, canvas: &mut Canvas, painter: &Painter, overlay: Overlay) {
        let texts = self.0.iter().map(|(notice, _)| notice.text(overlay.names));
        draw_in_corner(canvas, painter, overlay, texts);
    }
}

/// Draws `texts` down from the top left corner, wrapped short of any network figures.
pub(crate) fn draw_in_corner(
    canvas: &mut Canvas,
    painter: &Painter,
    overlay: Overlay,
    texts: impl IntoIterator<Item = impl AsRef<str>>,
) {
    let (bounds, font) = (canvas.bounds(), painter.font(Ink::Plain));
    let (left, mut y) = (bounds.left + 2, bounds.top + 2);
    let (right, most_lines) = match overlay.is_beside_figures {
        true => (bounds.right - FIGURES_PANEL_WIDTH - 1, 2 * MOST_LINES_EACH),
        false => (bounds.right, MOST_LINES_EACH),
    };
    for text in texts {
        for line in font.wrap(text.as_ref(), right - left).take(most_lines) {
            if y + Font::LINE_HEIGHT > overlay.view_bottom() {
                return;
            }
            let (top, right) = (y - 1, left + font.width(line) + 1);
            let strip = Rect { left: bounds.left, top, right, bottom: top + Font::LINE_HEIGHT };
            painter.shade(canvas, strip, Shade::Light);
            font.draw(canvas, left, y, line);
            y += Font::LINE_HEIGHT;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(messages: &Messages) -> Vec<Cow<'_, str>> {
        messages.0.iter().map(|(notice, _)| notice.text(&["Ann".into()])).collect()
    }

    #[test]
    fn the_newest_four_different_messages_last_four_seconds() {
        let mut messages = Messages::default();
        for text in ["a", "b", "c", "d", "c"] {
            messages.add(Notice::Text(text.into()));
        }
        messages.add(Notice::Death { victim: Seat::new(3).unwrap(), killer: Some(Seat::FIRST) });
        (0..139).for_each(|_| messages.tick());
        assert_eq!(shown(&messages), ["b", "d", "c", "Ann fragged Red."]);
        messages.tick();
        assert!(shown(&messages).is_empty());
    }
}
