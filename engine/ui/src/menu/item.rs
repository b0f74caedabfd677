//! What a page is made of. Pages are built afresh from the model whenever they are needed, so
//! they cannot fall out of step with it.

use std::sync::Arc;

use ticlock_sim::Content;
use ticlock_wad_tools::MapName;

use super::model::Model;
use super::roster::RosterRow;
use crate::Input;

type Handler<T> = Box<dyn Fn(&mut Model, T)>;

pub(super) enum Control {
    /// It only shows something, and the cursor passes over it.
    None,
    Button(Box<dyn Fn(&mut Model)>),
    /// One of `count` values, which go round.
    Choice {
        at: usize,
        count: usize,
        set: Handler<usize>,
    },
    /// One of `count` values, along a bar.
    Slider {
        at: usize,
        count: usize,
        set: Handler<usize>,
    },
    Text {
        text: String,
        limit: usize,
        secret: bool,
        set: Handler<String>,
    },
    /// Waits for a key. Erasing it gives `None`.
    Key(Handler<Option<Input>>),
}

pub(super) struct Item {
    pub label: String,
    /// The lump that stands for the label on a page of large words.
    pub picture: String,
    pub value: String,
    /// Further columns, each with its left edge.
    pub cells: Vec<(i32, String)>,
    /// The map whose plan shows while the cursor is here.
    pub map: Option<MapName>,
    /// Shown at the foot of the page while the cursor is here.
    pub hint: String,
    pub control: Control,
}

impl Item {
    fn new(label: impl Into<String>, value: impl Into<String>, control: Control) -> Self {
        let (label, value) = (label.into(), value.into());
        let (picture, hint) = Default::default();
        Self { label, picture, value, cells: Vec::new(), map: None, hint, control }
    }

    pub fn note(label: impl Into<String>) -> Self {
        Self::new(label, "", Control::None)
    }

    pub fn button(label: impl Into<String>, act: impl Fn(&mut Model) + 'static) -> Self {
        Self::new(label, "", Control::Button(Box::new(act)))
    }

    pub fn switch(label: &str, on: bool, set: impl Fn(&mut Model, bool) + 'static) -> Self {
        Self::choice(label, on, [false, true], |on| if on { "On" } else { "Off" }.into(), set)
    }

    pub fn choice<T: Copy + PartialEq + 'static>(
        label: &str,
        value: T,
        values: impl IntoIterator<Item = T>,
        describe: impl Fn(T) -> String,
        set: impl Fn(&mut Model, T) + 'static,
    ) -> Self {
        let mut values = Vec::from_iter(values);
        if !values.contains(&value) {
            values.push(value);
        }
        let (at, count) =
            (values.iter().take_while(|&&other| other != value).count(), values.len());
        let set = Box::new(move |model: &mut Model, at: usize| set(model, values[at]));
        Self::new(label, describe(value), Control::Choice { at, count, set })
    }

    /// `stops` rise. A value between two of them stays as it is until the slider is moved.
    pub fn slider<T: Copy + PartialOrd + ToString + 'static>(
        label: &str,
        value: T,
        stops: impl IntoIterator<Item = T>,
        set: impl Fn(&mut Model, T) + 'static,
    ) -> Self {
        let stops = Vec::from_iter(stops);
        let (at, count) = (stops.iter().rposition(|&stop| stop <= value).unwrap_or(0), stops.len());
        let set = Box::new(move |model: &mut Model, at: usize| set(model, stops[at]));
        Self::new(label, value.to_string(), Control::Slider { at, count, set })
    }

    pub fn text(
        label: &str,
        text: &str,
        limit: usize,
        set: impl Fn(&mut Model, String) + 'static,
    ) -> Self {
        let set = Box::new(set);
        Self::new(label, text, Control::Text { text: text.into(), limit, secret: false, set })
    }

    pub fn password(label: &str, text: &str, set: impl Fn(&mut Model, String) + 'static) -> Self {
        const LONGEST: usize = 128;
        let (text, set) = (text.to_owned(), Box::new(set));
        let stars = "*".repeat(text.chars().count());
        Self::new(label, stars, Control::Text { text, limit: LONGEST, secret: true, set })
    }

    pub fn key(
        label: &str,
        keys: String,
        set: impl Fn(&mut Model, Option<Input>) + 'static,
    ) -> Self {
        Self::new(label, keys, Control::Key(Box::new(set)))
    }

    pub fn picture(self, lump: impl Into<String>) -> Self {
        Self { picture: lump.into(), ..self }
    }

    pub fn value(self, value: impl Into<String>) -> Self {
        Self { value: value.into(), ..self }
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: hint.into(), ..self }
    }

    pub fn cells<const N: usize>(self, lefts: [i32; N], texts: [impl Into<String>; N]) -> Self {
        Self { cells: lefts.into_iter().zip(texts.map(Into::into)).collect(), ..self }
    }

    pub fn showing(self, map: MapName) -> Self {
        Self { map: Some(map), ..self }
    }

    pub fn enabled(self, enabled: bool) -> Self {
        if enabled { self } else { Self { control: Control::None, ..self } }
    }

    pub fn is_selectable(&self) -> bool {
        !matches!(self.control, Control::None)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    /// Doom's large words and skull, with the first word's corner at this place.
    Large { left: i32, top: i32 },
    /// Rows of small text, with the values starting at this column.
    Rows { values: i32 },
}

/// What shares the page with the items.
pub(super) enum Side {
    Nothing,
    /// To their right, the plan of the selected item's map, or else of this one.
    Plan(Arc<Content>, MapName),
    /// To their right, people. Under both goes the log.
    Roster(Vec<RosterRow>),
    /// Above them, the log.
    Log,
}

/// A title, perhaps a paragraph, and a list of items.
pub(super) struct List {
    pub style: Style,
    /// From the top down: each one's lump, its words and its row.
    pub headings: Vec<(&'static str, String, i32)>,
    /// A heading in small letters, for a page that needs the room.
    pub caption: String,
    pub paragraph: String,
    /// How full the progress bar is, from 0 to 1.
    pub progress: Option<f32>,
    pub items: Vec<Item>,
    pub side: Side,
    /// Chat and notices, oldest first.
    pub log: Vec<String>,
}

impl List {
    pub fn large(
        left: i32,
        top: i32,
        headings: &[(&'static str, &str, i32)],
        items: Vec<Item>,
    ) -> Self {
        let headings = headings.iter().map(|&(lump, words, y)| (lump, words.into(), y)).collect();
        let style = Style::Large { left, top };
        let (caption, paragraph, log) = Default::default();
        Self {
            style,
            headings,
            caption,
            paragraph,
            progress: None,
            items,
            side: Side::Nothing,
            log,
        }
    }

    pub fn rows((lump, title): (&'static str, &str), items: Vec<Item>) -> Self {
        Self::large(0, 0, &[(lump, title, 8)], items).values_at(164)
    }

    pub fn beside_roster(caption: String, items: Vec<Item>, roster: Vec<RosterRow>) -> Self {
        Self { caption, side: Side::Roster(roster), ..Self::large(0, 0, &[], items).values_at(70) }
    }

    pub fn under_log(caption: &str, entry: Item, values: i32) -> Self {
        let list = Self::large(0, 0, &[], vec![entry]).values_at(values);
        Self { caption: caption.into(), side: Side::Log, ..list }
    }

    pub fn beside_plan(self, content: &Arc<Content>, map: MapName) -> Self {
        Self { side: Side::Plan(content.clone(), map), ..self }
    }

    pub fn log(self, log: Vec<String>) -> Self {
        Self { log, ..self }
    }

    pub fn values_at(self, values: i32) -> Self {
        Self { style: Style::Rows { values }, ..self }
    }

    pub fn paragraph(self, paragraph: impl Into<String>) -> Self {
        Self { paragraph: paragraph.into(), ..self }
    }

    /// The nearest item to `from` that the cursor can rest on, looking down the list first.
    pub fn settle(&self, from: usize) -> Option<usize> {
        let from = from.min(self.items.len());
        (from..self.items.len()).chain((0..from).rev()).find(|&at| self.items[at].is_selectable())
    }

    /// The next item that the cursor can rest on and that is `wanted`, going round the ends.
    pub fn seek(&self, from: usize, step: isize, wanted: impl Fn(&Item) -> bool) -> Option<usize> {
        let count = self.items.len() as isize;
        let places = (1..=count).map(|far| (from as isize + far * step).rem_euclid(count) as usize);
        places.into_iter().find(|&at| self.items[at].is_selectable() && wanted(&self.items[at]))
    }
}
