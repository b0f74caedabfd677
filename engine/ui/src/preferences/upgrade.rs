//! From version 1, which on X11 named a key by what it types, to version 2, which names positions.

use toml_edit::value;

use super::{PreferencesError, VERSION, read, write};
use crate::{Action, Bindings, Input, KeyboardLayout};

pub(super) fn to_current(text: &str, layout: &KeyboardLayout) -> Result<String, PreferencesError> {
    let (mut preferences, document) = read::parse(text)?;
    let version = document.get("version").and_then(|it| it.as_value());
    if text.trim().is_empty() || version.and_then(|it| it.as_integer()) == Some(VERSION) {
        return Ok(text.into());
    }
    let stamped = match version.and_then(|it| it.span()) {
        Some(span) => format!("{}{VERSION}{}", &text[..span.start], &text[span.end..]),
        None => {
            let mut document = document.into_mut();
            document["version"] = value(VERSION);
            write::with_line_ends_of(text, &document)
        }
    };
    preferences.bindings = by_position(&preferences.bindings, layout);
    write::update(&preferences, &stamped)
}

/// A key that the player chose stays under the same finger. A default was always meant as a
/// position and becomes one, unless a chosen key is there.
fn by_position(old: &Bindings, layout: &KeyboardLayout) -> Bindings {
    let position = |name: Input| {
        KeyboardLayout::default()
            .typed_by(name)
            .and_then(|typed| layout.key_for(typed))
            .unwrap_or(name)
    };
    let is_chosen = |action: Action, name: Input| !action.default_inputs().contains(&name);
    let rivals = |action: Action| {
        let applies_too =
            move |it: &&Action| **it != action && it.is_for_map() == action.is_for_map();
        let others = Action::ALL.iter().filter(applies_too);
        others.flat_map(|&other| old.inputs(other).iter().map(move |&name| (other, name)))
    };
    let place = |action: Action, name: Input| {
        let is_chosen_for_rival = |key: Input| {
            rivals(action)
                .any(|(rival, it)| it != name && is_chosen(rival, it) && position(it) == key)
        };
        let is_default_of_rival =
            |key: Input| rivals(action).any(|(rival, it)| it == key && !is_chosen(rival, it));
        if is_chosen(action, name) {
            Some(position(name))
        } else if is_chosen_for_rival(name) {
            Some(position(name)).filter(|&key| key != name && !is_default_of_rival(key))
        } else {
            Some(name)
        }
    };
    let mut new = Bindings::default();
    for &action in Action::ALL {
        let mut keys = Vec::new();
        for key in old.inputs(action).iter().filter_map(|&name| place(action, name)) {
            if !keys.contains(&key) {
                keys.push(key);
            }
        }
        new.set(action, keys);
    }
    new
}
