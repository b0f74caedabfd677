//! Where a list's items go on the page, and drawing them there.

use std::ops::Range;
use std::time::Duration;

use ticlock_render::{Canvas, Rect};

use super::item::{Control, Item, List, Side, Style};
use super::{Focus, roster};
use crate::Font;
use crate::painter::{CENTRE, Ink, Painter, Rgb, Shade};

const LEFT: i32 = 16;
const RIGHT: i32 = Canvas::PAGE_WIDTH - LEFT;
const TOP: i32 = 32;
const CAPTION_TOP: i32 = 4;
const UNDER_CAPTION: i32 = 16;
const HINT_TOP: i32 = 180;
const ROW_HEIGHT: i32 = 11;
const LARGE_ROW_HEIGHT: i32 = 16;
const MOST_PARAGRAPH_LINES: usize = 12;
const MOST_LINES_OVER_ROSTER: usize = 6;
const PLAN_LEFT: i32 = 218;
const PLAN_SIZE: (i32, i32) = (96, 80);
const ROSTER_LEFT: i32 = 140;
/// A lobby's items, or a roster of every seat.
const FEWEST_ROWS_BESIDE_ROSTER: usize = 8;
const FEWEST_LOG_LINES: i32 = 2;
/// From the end of the rows to what is beside them, with room for the scroll bar.
const GUTTER: i32 = 14;
const SLIDER_WIDTH: i32 = 96;
const SKULL_BLINK: Duration = Duration::from_millis(229);

const HIGHLIGHT: Rgb = [55, 55, 55];
const TROUGH: Rgb = [95, 95, 95];
const FILLED: Rgb = [235, 190, 60];

pub(super) struct Layout<'a> {
    painter: &'a Painter,
    list: &'a List,
    paragraph: Vec<&'a str>,
    top: i32,
    /// Where the rows end.
    right: i32,
    row_height: i32,
    /// The items that show.
    pub visible: Range<usize>,
}

impl<'a> Layout<'a> {
    /// Scrolls as little from `first` as will show `selected` and, if it can, the row above.
    pub fn new(painter: &'a Painter, list: &'a List, first: usize, selected: usize) -> Self {
        let lines = painter.font(Ink::White).wrap(&list.paragraph, RIGHT - LEFT);
        let (right, most_lines) = match list.side {
            Side::Plan(..) => (PLAN_LEFT - GUTTER, MOST_PARAGRAPH_LINES),
            Side::Roster(_) => (ROSTER_LEFT - GUTTER, MOST_LINES_OVER_ROSTER),
            Side::Nothing | Side::Log => (RIGHT, MOST_PARAGRAPH_LINES),
        };
        let paragraph: Vec<_> = lines.take(most_lines).collect();
        let (top, row_height, bottom) = match (list.style, &list.side) {
            (Style::Large { top, .. }, _) => (top, LARGE_ROW_HEIGHT, Canvas::PAGE_HEIGHT),
            (_, Side::Log) => (HINT_TOP - ROW_HEIGHT - 2, ROW_HEIGHT, HINT_TOP),
            (_, Side::Roster(_)) => (
                UNDER_CAPTION + paragraph.len() as i32 * Font::LINE_HEIGHT + 6,
                ROW_HEIGHT - 1,
                Canvas::PAGE_HEIGHT - FEWEST_LOG_LINES * Font::LINE_HEIGHT - 4,
            ),
            _ => {
                let gap = if paragraph.is_empty() { 0 } else { 5 };
                let bar = if list.progress.is_some() { ROW_HEIGHT + 2 } else { 0 };
                let above = paragraph.len() as i32 * Font::LINE_HEIGHT + gap + bar;
                let has_hints = list.items.iter().any(|item| !item.hint.is_empty());
                (
                    TOP + above,
                    ROW_HEIGHT,
                    if has_hints { HINT_TOP - 2 } else { Canvas::PAGE_HEIGHT },
                )
            }
        };
        let (room, count) = (((bottom - top) / row_height).max(1) as usize, list.items.len());
        let heading = selected.checked_sub(1).filter(|&above| !list.items[above].is_selectable());
        let first = first.min(heading.unwrap_or(selected)).max((selected + 1).saturating_sub(room));
        let first = first.min(count.saturating_sub(room));
        let visible = first..count.min(first + room);
        Self { painter, list, paragraph, top, right, row_height, visible }
    }

    pub fn plan_area(&self) -> Rect {
        let top = self.top - 2;
        Rect { left: PLAN_LEFT, top, right: PLAN_LEFT + PLAN_SIZE.0, bottom: top + PLAN_SIZE.1 }
    }

    fn row_top(&self, index: usize) -> i32 {
        self.top + (index - self.visible.start) as i32 * self.row_height
    }

    /// The item under a point on the page.
    pub fn item_at(&self, (x, y): (i32, i32)) -> Option<usize> {
        let covers = |&index: &usize| (0..self.row_height).contains(&(y + 2 - self.row_top(index)));
        let found =
            self.visible.clone().find(covers).filter(|_| (LEFT - 8..self.right + 8).contains(&x));
        found.filter(|&index| self.list.items[index].is_selectable())
    }

    /// The stop of a slider with `count` stops that lies under column `x`, if the slider is near.
    pub fn stop_at(&self, x: i32, count: usize) -> Option<usize> {
        let Style::Rows { values } = self.list.style else { return None };
        let along = (x - values).clamp(0, SLIDER_WIDTH) as f32 / SLIDER_WIDTH as f32;
        (x >= values - 16).then(|| (along * (count - 1) as f32).round() as usize)
    }

    pub fn draw(&self, canvas: &mut Canvas, selected: usize, focus: &Focus, now: Duration) {
        self.painter.shade(canvas, canvas.bounds(), Shade::Deep);
        for (lump, words, y) in &self.list.headings {
            let offset = self.painter.picture(lump).map_or(0, |picture| picture.left_offset());
            let x = CENTRE - self.painter.word_size((lump, words)).0 / 2 + offset;
            self.painter.word(canvas, (lump, words), x, *y);
        }
        self.painter.font(Ink::Gold).draw_centred(canvas, CAPTION_TOP, &self.list.caption);
        self.draw_paragraph(canvas);
        self.draw_side(canvas);
        for index in self.visible.clone() {
            let (item, y) = (&self.list.items[index], self.row_top(index));
            let focus = (index == selected && item.is_selectable()).then_some(focus);
            match self.list.style {
                Style::Large { left, .. } => self.draw_word(canvas, item, (left, y), focus, now),
                Style::Rows { values } => self.draw_row(canvas, item, (values, y), focus, now),
            }
        }
        self.draw_scroll_bar(canvas);
        self.draw_hint(canvas, selected, focus);
    }

    fn draw_side(&self, canvas: &mut Canvas) {
        match &self.list.side {
            Side::Roster(rows) => {
                let count = self.visible.len().max(FEWEST_ROWS_BESIDE_ROSTER) as i32;
                let bottom = self.top + count * self.row_height;
                let area = Rect { left: ROSTER_LEFT, top: self.top, right: RIGHT, bottom };
                roster::draw(canvas, self.painter, rows, area);
                let rule = Rect { left: LEFT, top: bottom, right: RIGHT, bottom: bottom + 1 };
                canvas.fill(rule, self.painter.colour(HIGHLIGHT));
                self.draw_log(canvas, bottom + 4..Canvas::PAGE_HEIGHT);
            }
            Side::Log => self.draw_log(canvas, UNDER_CAPTION..self.top - 3),
            Side::Nothing | Side::Plan(..) => {}
        }
    }

    /// As much of its end as fits. A line that goes on is indented, so nobody can fake another's.
    fn draw_log(&self, canvas: &mut Canvas, rows: Range<i32>) {
        const INDENT: i32 = 8;
        let font = self.painter.font(Ink::White);
        let wrapped = self.list.log.iter().map(|said| font.wrap(said, RIGHT - LEFT - INDENT));
        let lines = Vec::from_iter(wrapped.flat_map(Iterator::enumerate));
        let hidden = lines.len().saturating_sub(rows.len() / Font::LINE_HEIGHT as usize);
        for (&(place, line), y) in
            lines[hidden..].iter().zip(rows.step_by(Font::LINE_HEIGHT as usize))
        {
            font.draw(canvas, if place == 0 { LEFT } else { LEFT + INDENT }, y, line);
        }
    }

    fn draw_paragraph(&self, canvas: &mut Canvas) {
        let top = if self.list.caption.is_empty() { TOP } else { UNDER_CAPTION };
        for (line, y) in self.paragraph.iter().zip((top..).step_by(Font::LINE_HEIGHT as usize)) {
            self.painter.font(Ink::White).draw_centred(canvas, y, line);
        }
        if let Some(done) = self.list.progress {
            self.draw_bar(canvas, LEFT..RIGHT, self.top - ROW_HEIGHT - 3, done);
        }
    }

    fn draw_bar(&self, canvas: &mut Canvas, across: Range<i32>, y: i32, full: f32) {
        let bar = Rect { left: across.start, top: y + 1, right: across.end, bottom: y + 6 };
        canvas.fill(bar, self.painter.colour(TROUGH));
        let right = bar.left + (across.len() as f32 * full.clamp(0.0, 1.0)) as i32;
        canvas.fill(Rect { right, ..bar }, self.painter.colour(FILLED));
    }

    fn draw_word(
        &self,
        canvas: &mut Canvas,
        item: &Item,
        (x, y): (i32, i32),
        focus: Option<&Focus>,
        now: Duration,
    ) {
        self.painter.word(canvas, (&item.picture, &item.label), x, y);
        if focus.is_some() {
            let skull = format!("M_SKULL{}", 1 + now.as_millis() / SKULL_BLINK.as_millis() % 2);
            if !self.painter.draw(canvas, &skull, x - 32, y - 5) {
                self.painter.large.draw(canvas, x - 16, y, ">");
            }
        }
    }

    fn draw_row(
        &self,
        canvas: &mut Canvas,
        item: &Item,
        (values, y): (i32, i32),
        focus: Option<&Focus>,
        now: Duration,
    ) {
        let painter = self.painter;
        if focus.is_some() {
            let row = Rect { left: LEFT - 4, top: y - 2, right: self.right + 4, bottom: y + 9 };
            canvas.fill(row, painter.colour(HIGHLIGHT));
            canvas.fill(Rect { right: row.left + 2, ..row }, painter.colour(FILLED));
        }
        let ink = match focus {
            Some(_) => Ink::White,
            None if item.is_selectable() => Ink::Plain,
            None => Ink::Grey,
        };
        let end = if item.value.is_empty() { self.right } else { values - 2 };
        let cells = item.cells.iter().map(|(left, text)| (*left, text));
        let rights = cells.clone().map(|(left, _)| left - 4).chain([end]);
        for ((left, text), right) in [(LEFT, &item.label)].into_iter().chain(cells).zip(rights) {
            painter.text(canvas, ink, (left, right), y, text);
        }

        let span = (values, self.right);
        match (focus, &item.control) {
            (Some(Focus::Typing(entry)), Control::Text { secret: true, .. }) => {
                entry.masked().draw(canvas, painter, span, y, now);
            }
            (Some(Focus::Typing(entry)), _) => entry.draw(canvas, painter, span, y, now),
            (Some(Focus::AwaitingKey), _) => {
                painter.text(canvas, Ink::White, span, y, "Press a key")
            }
            (_, &Control::Slider { at, count, .. }) => {
                let full = at as f32 / (count - 1) as f32;
                self.draw_bar(canvas, values..values + SLIDER_WIDTH, y, full);
                painter.text(canvas, Ink::Gold, (values + SLIDER_WIDTH + 6, RIGHT), y, &item.value);
            }
            (_, Control::None) => painter.text(canvas, Ink::Grey, span, y, &item.value),
            _ if self.is_cut_short(item) => {
                let font = painter.font(Ink::Gold);
                let start = font.fit(&item.value, self.right - values - font.width("..."));
                font.draw(canvas, values, y, &format!("{start}..."));
            }
            _ => painter.text(canvas, Ink::Gold, span, y, &item.value),
        }
    }

    fn is_cut_short(&self, item: &Item) -> bool {
        let Style::Rows { values } = self.list.style else { return false };
        self.painter.font(Ink::Gold).width(&item.value) > self.right - values
    }

    fn draw_scroll_bar(&self, canvas: &mut Canvas) {
        let (shown, count) = (self.visible.len() as i32, self.list.items.len() as i32);
        if shown == count {
            return;
        }
        let y = |index: i32| self.top - 2 + index * shown * self.row_height / count;
        let bar = |from, to| Rect {
            left: self.right + 7,
            top: y(from),
            right: self.right + 9,
            bottom: y(to),
        };
        canvas.fill(bar(0, count), self.painter.colour(TROUGH));
        canvas.fill(
            bar(self.visible.start as i32, self.visible.end as i32),
            self.painter.colour(FILLED),
        );
    }

    fn draw_hint(&self, canvas: &mut Canvas, selected: usize, focus: &Focus) {
        let hint = match focus {
            Focus::Typing(_) => "Enter accepts. Escape cancels.",
            Focus::AwaitingKey => "Escape cancels.",
            _ => match self.list.items.get(selected) {
                Some(item) if !item.hint.is_empty() && self.is_cut_short(item) => &item.value,
                item => item.map_or("", |item| &item.hint),
            },
        };
        let font = self.painter.font(Ink::Grey);
        for (line, row) in font.wrap(hint, RIGHT - LEFT).zip(0..2) {
            let y = HINT_TOP + row * Font::LINE_HEIGHT;
            font.draw(canvas, CENTRE - font.width(line) / 2, y, line);
        }
    }
}
