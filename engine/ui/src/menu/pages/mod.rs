//! What is on each page.

mod game;
mod hosting;
mod invitation;
mod lobby;
mod multiplayer;
mod options;
mod room;

use super::MenuAction;
use super::item::{Item, List};
use super::model::{Model, Page};
use crate::Bindings;
use crate::room::Room;

pub(super) fn build(page: &Page, model: &Model) -> List {
    let no_room = Room::default();
    let room = model.room.as_ref().unwrap_or(&no_room);
    match page {
        Page::Main => game::main(model),
        Page::Episodes => game::episodes(model),
        Page::Skills(map) => game::skills(*map),
        Page::Load => game::load(model),
        Page::SavedMatch(players) => game::saved_match(*players),
        Page::Save => game::save(model),
        Page::Options => options::general(&model.preferences),
        Page::Video => options::video(&model.preferences),
        Page::Keys => options::keys(&model.preferences, &model.keyboard),
        Page::Multiplayer => multiplayer::start(model),
        Page::Host(purpose) => hosting::host(model, *purpose),
        Page::HostSave(purpose) => hosting::saves(model, *purpose),
        Page::Files => hosting::files(model),
        Page::Browser => multiplayer::browser(model),
        Page::Password { was_wrong } => multiplayer::password(model, *was_wrong),
        Page::Full => multiplayer::full(),
        Page::Progress(text, bytes) => multiplayer::progress(text, *bytes),
        Page::Lobby(lobby) => lobby::lobby(lobby, model),
        Page::Room => room::room(room, model),
        Page::Invitation => invitation::invitation(room, model),
        Page::Vote => room::vote(room, model),
        Page::Standings => room::standings(room),
        Page::Chat => room::chat(model),
        Page::ChangeMap => room::change_map(room, model),
        Page::Rotation => room::rotation(room, model),
        Page::Bots => room::bots(room),
        Page::Kick => room::kick(room),
        Page::ConfirmKick(name) => room::confirm_kick(name),
        Page::ConfirmLeaving(action) => confirm_leaving(action.clone(), model),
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

fn confirm_leaving(action: MenuAction, model: &Model) -> List {
    let place = if model.is_in_lobby() { "the lobby" } else { "this match" };
    let has_company = |room: &&Room| room.people.iter().any(|person| !person.is_you);
    let others = match model.room.as_ref().filter(has_company) {
        Some(room) if room.closes_with_you => "That closes the room for everybody.",
        Some(_) => "The others go on without you.",
        None => "",
    };
    confirm("Leave", &format!("Leave {place}?\n{others}"), move |model| {
        model.back();
        model.go_on(action.clone());
    })
}

/// The place of `item` among those picked, from 1, or nothing.
fn numbered_in<T: PartialEq>(picked: &[T], item: &T) -> String {
    picked.iter().position(|it| it == item).map_or(String::new(), |place| (place + 1).to_string())
}

/// A button that opens another page.
fn link(label: impl Into<String>, page: Page) -> Item {
    Item::button(label, move |model| model.open(page.clone()))
}
