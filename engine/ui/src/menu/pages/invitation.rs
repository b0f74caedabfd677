//! The page about a private room's link, and whether friends can get in by it.

use super::link;
use super::multiplayer::LONGEST_ADDRESS;
use crate::menu::data::MenuAction;
use crate::menu::item::{Item, List};
use crate::menu::model::{Model, Page};
use crate::room::{ClipboardAction, Invitation, Room, RoomAction};

const VALUES_LEFT: i32 = 130;

/// The way to the page, if the room takes invitations.
pub(super) fn entrance(room: &Room) -> Option<Item> {
    room.invitation.as_ref().map(|_| link("Invitation...", Page::Invitation))
}

pub(super) fn invitation(room: &Room, model: &Model) -> List {
    let Invitation { link, headline, details, lacks_public_address, invites } =
        room.invitation.clone().unwrap_or_default();
    let reach = match invites {
        true => public_address(&model.public_address),
        false => Item::button("Make my own link", |model| model.ask(RoomAction::Invite))
            .hint("Asks your router for a port, so that friends can come in through you."),
    };
    let items =
        vec![copy(link, model.copied_link.as_ref()), reach, Item::button("Back", Model::back)];
    let next = if lacks_public_address { "Then give your public address below.\n" } else { "" };
    let about = format!("{headline}\n{next}{}", details.join(" "));
    List::rows(("", "Invitation"), items).values_at(VALUES_LEFT).paragraph(about)
}

/// The cursor stays on it while the link is being made.
fn copy(link: Option<String>, copied: Option<&String>) -> Item {
    let state = match (&link, copied) {
        (None, _) => "Not ready yet",
        (_, None) => "",
        (Some(link), Some(copied)) if link == copied => "Copied",
        _ => "Changed since the last copy",
    };
    let copy = move |model: &mut Model| {
        if let Some(link) = link.clone() {
            model.emit(MenuAction::Clipboard(ClipboardAction::CopyLink(link)));
        }
    };
    Item::button("Copy the link", copy)
        .value(state)
        .hint("Whoever has it can join, so send it only to friends.")
}

fn public_address(now: &str) -> Item {
    let set = |model: &mut Model, address: String| {
        model.public_address = address.trim().into();
        model.ask(RoomAction::SetPublicAddress(model.public_address.clone()));
    };
    Item::text("Public address", now, LONGEST_ADDRESS, set)
        .hint("For a port forwarded by hand: your home's address or name, and perhaps :port.")
}
