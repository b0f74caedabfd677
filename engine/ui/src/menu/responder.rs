//! What the keys and the mouse do to a list.

use ticlock_render::Canvas;
use ticlock_sim::tables::Sound;

use super::item::{Control, Item, List};
use super::model::{Model, Page};
use super::{Focus, Menu};
use crate::room::RoomAction;
use crate::text_entry::{Ended, TextEntry};
use crate::{Action, Input};

impl Menu {
    /// Takes a key or a button.
    pub fn press(&mut self, input: Input) {
        let Some((list, selected)) = self.current() else { return };
        match (std::mem::replace(&mut self.focus, Focus::Choosing), &list.items[selected].control) {
            (Focus::Typing(mut entry), Control::Text { set, .. }) => match entry.press(input) {
                None => self.focus = Focus::Typing(entry),
                Some(Ended::Accepted) => self.act(Sound::Pistol, |model| set(model, entry.text())),
                Some(Ended::Cancelled) if self.is_prompting() => self.back(),
                Some(Ended::Cancelled) => {}
            },
            (Focus::AwaitingKey, _) if input == Input::Escape => {}
            (Focus::AwaitingKey, Control::Key(set)) => {
                self.act(Sound::Pistol, |model| set(model, Some(input)));
            }
            _ => self.steer(input, &list, selected),
        }
    }

    /// Takes a release, which ends the dragging of a slider.
    pub fn release(&mut self, input: Input) {
        if input == Input::MouseLeft && matches!(self.focus, Focus::Dragging) {
            self.focus = Focus::Choosing;
        }
    }

    /// Takes a typed character. Outside a text field, it finds the next item that starts with it.
    pub fn type_char(&mut self, typed: char) {
        if let Focus::Typing(entry) = &mut self.focus {
            return entry.type_char(typed);
        }
        let Some((list, selected)) = self.current() else { return };
        let starts =
            |item: &Item| item.label.starts_with(|first: char| first.eq_ignore_ascii_case(&typed));
        match (self.model.page(), list.seek(selected, 1, starts)) {
            // Here the character is that of a key just bound.
            (Some(Page::Keys), _) | (_, None) => {}
            (Some(page), Some(answer)) if page.is_a_question() => {
                self.select(answer);
                self.activate();
            }
            (_, Some(found)) => self.select(found),
        }
    }

    /// Says where the mouse is, from 0 to 1 across and down `canvas`. Standing still does nothing.
    pub fn point(&mut self, canvas: &Canvas, across: f32, down: f32) {
        let bounds = canvas.bounds();
        let along = |from: i32, to: i32, part: f32| {
            from + ((to - from) as f32 * part.clamp(0.0, 1.0)) as i32
        };
        let pointer =
            (along(bounds.left, bounds.right, across), along(bounds.top, bounds.bottom, down));
        if self.pointer.replace(pointer).is_none_or(|before| before == pointer) {
            return;
        }
        let Some((list, selected)) = self.current() else { return };
        match (&self.focus, self.layout(&list).item_at(pointer)) {
            (Focus::Dragging, _) => self.drag(&list, selected),
            (Focus::Choosing, Some(index)) => self.select(index),
            _ => {}
        }
    }

    fn steer(&mut self, input: Input, list: &List, selected: usize) {
        let (page, last) = (self.layout(list).visible.len(), list.items.len() - 1);
        let step = |step| list.seek(selected, step, |_| true);
        let target = match input {
            Input::Up => step(-1),
            Input::Down | Input::Tab => step(1),
            Input::WheelUp => step(-1).filter(|&above| above < selected),
            Input::WheelDown => step(1).filter(|&below| below > selected),
            Input::PageUp => list.settle(selected.saturating_sub(page)),
            Input::PageDown => list.settle(selected + page),
            Input::Home => list.settle(0),
            Input::End => list.settle(last),
            _ => return self.operate(input, list, selected),
        };
        self.select(target.unwrap_or(selected));
    }

    fn operate(&mut self, input: Input, list: &List, selected: usize) {
        match (input, &list.items[selected].control) {
            (Input::Backspace | Input::Delete, Control::Key(set)) => {
                self.act(Sound::Stnmov, |model| set(model, None));
            }
            (Input::Escape | Input::MouseRight, _) => self.back(),
            (Input::Enter | Input::PadEnter, _) => self.activate(),
            (Input::Left, control) => self.adjust(control, -1),
            (Input::Right, control) => self.adjust(control, 1),
            (Input::MouseLeft, _) => self.click(list),
            _ => self.vote(input),
        }
    }

    /// The keys that answer a vote work in the menu too.
    fn vote(&mut self, input: Input) {
        let is_open = self.model.room.as_ref().is_some_and(|room| room.vote.is_some());
        for (action, aye) in [(Action::VoteYes, true), (Action::VoteNo, false)] {
            if is_open && self.model.preferences.bindings.inputs(action).contains(&input) {
                self.act(Sound::Pistol, |model| model.ask(RoomAction::Vote(aye)));
            }
        }
    }

    fn click(&mut self, list: &List) {
        let Some(index) = self.pointer.and_then(|at| self.layout(list).item_at(at)) else { return };
        self.select(index);
        if let Control::Slider { .. } = list.items[index].control {
            self.focus = Focus::Dragging;
            self.drag(list, index);
        } else {
            self.activate();
        }
    }

    fn drag(&mut self, list: &List, index: usize) {
        let control = &list.items[index].control;
        let (&Control::Slider { at, count, .. }, Some((x, _))) = (control, self.pointer) else {
            return;
        };
        if let Some(stop) = self.layout(list).stop_at(x, count) {
            self.adjust(control, stop as isize - at as isize);
        }
    }

    fn select(&mut self, index: usize) {
        let Some(open_page) = self.model.trail.last_mut() else { return };
        if std::mem::replace(&mut open_page.selected, index) != index {
            self.model.play(Sound::Pstop);
        }
    }

    pub(super) fn activate(&mut self) {
        let Some((list, selected)) = self.current() else { return };
        match &list.items[selected].control {
            Control::Button(press) => self.act(Sound::Pistol, press),
            choice @ Control::Choice { .. } => self.adjust(choice, 1),
            Control::Text { text, limit, .. } => {
                self.focus = Focus::Typing(TextEntry::new(text, *limit))
            }
            Control::Key(_) => self.focus = Focus::AwaitingKey,
            Control::Slider { .. } | Control::None => {}
        }
    }

    fn adjust(&mut self, control: &Control, step: isize) {
        let (from, to, set) = match *control {
            Control::Choice { at, count, ref set } => {
                (at, (at as isize + step).rem_euclid(count as isize) as usize, set)
            }
            Control::Slider { at, count, ref set } => {
                (at, at.saturating_add_signed(step).min(count - 1), set)
            }
            _ => return,
        };
        if to != from {
            self.act(Sound::Stnmov, |model| set(model, to));
        }
    }

    fn back(&mut self) {
        let closes = self.model.trail.len() == 1;
        self.act(if closes { Sound::Swtchx } else { Sound::Swtchn }, Model::back);
    }

    /// The sound comes last, so that it is heard at a volume that has just been set.
    fn act(&mut self, sound: Sound, change: impl FnOnce(&mut Model)) {
        self.change_page(change);
        self.model.play(sound);
    }
}
