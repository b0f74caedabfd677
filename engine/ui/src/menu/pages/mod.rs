//! What is on each page.

mod game;
mod multiplayer;
mod options;

use super::item::{Item, List};
use super::model::{Model, Page};
use crate::Bindings;

pub(super) fn build(page: &Page, model: &Model) -> List {
    match page {
        Page::Main => game::main(model),
        Page::Episodes => game::episodes(model),
        Page::Skills(map) => game::skills(*map),
        Page::Load => game::load(model),
        Page::SavedMatch(players) => game::saved_match(*players),
        Page::Save => game::save(model),
        Page::Options => options::general(&model.preferences),
        Page::Video => options::video(&model.preferences),
        Page::Keys => options::keys(&model.preferences),
        Page::Multiplayer => multiplayer::start(&model.preferences),
        Page::Host => multiplayer::host(model),
        Page::Browser => multiplayer::browser(model),
        Page::Password => multiplayer::password(model),
        Page::Progress(text, bytes) => multiplayer::progress(text, *bytes),
        Page::Lobby(lobby) => multiplayer::lobby(lobby),
        Page::Confirm(title, question, action) => {
            let action = action.clone();
            confirm(title, question, move |model| model.finish(action.clone()))
        }
        Page::ResetKeys => confirm("Keys", "Put every key back as it came?", |model| {
            model.prefer(|preferences| preferences.bindings = Bindings::default());
            model.back();
        }),
        Page::Message(text) => {
            List::rows(("", ""), vec![Item::button("OK", Model::back)]).paragraph(text)
        }
    }
}

fn confirm(title: &str, question: &str, yes: impl Fn(&mut Model) + 'static) -> List {
    let answers = vec![Item::button("Yes", yes), Item::button("No", Model::back)];
    List::rows(("", title), answers).paragraph(question)
}

/// A button that opens another page.
fn link(label: impl Into<String>, page: Page) -> Item {
    Item::button(label, move |model| model.open(page.clone()))
}
