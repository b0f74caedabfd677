//! The pages for finding and joining a match.

use super::{hosting, link, options};
use crate::menu::data::*;
use crate::menu::item::{Item, List};
use crate::menu::model::{Model, Page, Purpose};
use crate::room::ClipboardAction;

/// Enough for any host name, and for a link with the words that were copied with it.
pub(super) const LONGEST_ADDRESS: usize = 1024;
const MATCH_COLUMNS: [i32; 4] = [96, 142, 228, 274];

pub(super) fn start(model: &Model) -> List {
    let items = vec![
        link("Join a match...", Page::Browser).hint("Lists the matches on your network."),
        paste(),
        hosting::entrance("Host a match...", Purpose::Host),
        Item::note(""),
        options::name(&model.preferences),
        options::colour(&model.preferences),
        options::record(model),
    ];
    List::rows(("M_MULTI", "Multiplayer"), items)
}

fn paste() -> Item {
    Item::button("Paste an invitation", |m| {
        m.emit(MenuAction::Clipboard(ClipboardAction::PasteLink))
    })
    .hint("Joins by a friend's ticlock:// link, once you have copied it. So does Ctrl+V.")
}

fn join(model: &mut Model, password: Option<String>) {
    model.join.password = password;
    model.ask_to_leave_for(MenuAction::JoinMatch(model.join.clone()));
}

pub(super) fn browser(model: &Model) -> List {
    let join_typed = |model: &mut Model, address: String| {
        model.typed_address = address.trim().into();
        if !model.typed_address.is_empty() {
            model.join.address.clone_from(&model.typed_address);
            join(model, None);
        }
    };
    let mut items = vec![
        Item::text("Address", &model.typed_address, LONGEST_ADDRESS, join_typed)
            .hint("For a match that is not listed: a name or an address, and perhaps :port."),
        paste(),
        Item::switch("Only watch", model.join.spectate, |m, watch| m.join.spectate = watch),
        Item::note(""),
        Item::note("Host").cells(MATCH_COLUMNS, ["Level", "Mode", "Seats", "Ping"]),
    ];
    items.extend(model.matches.iter().map(listed_match));
    if model.matches.is_empty() {
        items.push(Item::note("Looking for matches..."));
    }
    List::rows(("", "Join a match"), items).values_at(MATCH_COLUMNS[0])
}

fn listed_match(found: &MatchListing) -> Item {
    let (address, locked) = (found.address.clone(), found.locked);
    let choose = move |model: &mut Model| {
        model.join.address.clone_from(&address);
        if locked {
            model.show_stage(Page::Password { was_wrong: false })
        } else {
            join(model, None)
        }
    };
    let seats = format!("{}/{}", found.players, found.seats);
    let ping = found.ping.as_millis().to_string();
    let lock = if locked { " (password)" } else { "" };
    Item::button(&found.host, choose)
        .cells(MATCH_COLUMNS, [&found.map, &found.mode, &seats, &ping])
        .hint(format!("{}{lock}\n{}", found.address, found.details))
}

pub(super) fn password(model: &Model, was_wrong: bool) -> List {
    let refusal = if was_wrong { "That password was wrong.\n" } else { "" };
    let field = Item::password("Password", "", |model, password| join(model, Some(password)));
    List::rows(("", "Join a match"), vec![field])
        .paragraph(format!("{refusal}{} needs a password.", model.join.whom()))
        .values_at(MATCH_COLUMNS[0])
}

pub(super) fn full() -> List {
    let wait = |model: &mut Model| {
        model
            .go_on(MenuAction::JoinMatch(JoinChoices { wait_for_seat: true, ..model.join.clone() }))
    };
    let items =
        vec![Item::button("Watch and wait for a seat", wait), Item::button("Back", Model::back)];
    List::rows(("", "Join a match"), items).paragraph("The match is full.")
}

pub(super) fn progress(text: &str, bytes: Option<(u64, u64)>) -> List {
    let list = List::rows(("M_MULTI", "Multiplayer"), vec![Item::button("Cancel", Model::back)]);
    let Some((done, total)) = bytes else { return list.paragraph(text) };
    let [done_kib, total_kib] = [done, total].map(|bytes| bytes.div_ceil(1024));
    let list = list.paragraph(format!("{text}\n{done_kib} of {total_kib} KiB"));
    List { progress: Some(done as f32 / total.max(1) as f32), ..list }
}
