//! The pages for hosting, finding and gathering a match.

use ticlock_sim::{Mode, Seat, Skill};

use super::game::SKILLS;
use super::{link, options};
use crate::Preferences;
use crate::match_panels::milliseconds;
use crate::menu::data::*;
use crate::menu::item::{Item, List};
use crate::menu::model::{Model, Page};
use crate::names::name_of;

/// A host name's 253 characters, a colon and a port.
const LONGEST_ADDRESS: usize = 259;
const MATCH_COLUMNS: [i32; 4] = [96, 142, 228, 274];
const PLAYER_COLUMNS: [i32; 2] = [164, 250];

pub(super) fn start(preferences: &Preferences) -> List {
    let items = vec![
        link("Join a match...", Page::Browser).hint("Lists the matches on your network."),
        link("Host a match...", Page::Host),
        Item::note(""),
        options::name(preferences),
    ];
    List::rows(("M_MULTI", "Multiplayer"), items)
}

fn mode_name(mode: Mode) -> String {
    String::from(match mode {
        Mode::Coop => "Co-op",
        Mode::Deathmatch => "Deathmatch",
        Mode::AltDeath => "Altdeath",
    })
}

fn limit(label: &str, value: Option<u16>, set: fn(&mut Model, Option<u16>)) -> Item {
    let limits = [None].into_iter().chain([5, 10, 15, 20, 30, 50].map(Some));
    let describe = |limit: Option<u16>| limit.map_or("None".into(), |limit| limit.to_string());
    Item::choice(label, value, limits, describe, set)
}

pub(super) fn host(model: &Model) -> List {
    let now = &model.host;
    let set_mode = |model: &mut Model, mode: Mode| {
        (model.host.mode, model.host.monsters) = (mode, !mode.is_deathmatch());
    };
    let set_seats = |model: &mut Model, seats: usize| {
        (model.host.seats, model.host.bots) = (seats, model.host.bots.min(seats - 1));
    };
    let set_password = |model: &mut Model, password: String| {
        model.host.password = Some(password).filter(|password| !password.is_empty());
    };
    let modes = [Mode::Deathmatch, Mode::AltDeath, Mode::Coop];
    let syncs = [SyncChoice::Lockstep, SyncChoice::Rollback, SyncChoice::Classic];
    let skill_name = |skill: Skill| SKILLS[skill as usize].1.into();
    let number = |count: usize| count.to_string();
    let items = vec![
        Item::button("Open the lobby", open_lobby),
        Item::note(""),
        Item::choice("Mode", now.mode, modes, mode_name, set_mode).hint(match now.mode {
            Mode::Coop => "Reach the exit together.",
            Mode::Deathmatch => "Weapons stay. Other items go once taken.",
            Mode::AltDeath => "Items and weapons come back after 30 seconds.",
        }),
        Item::choice(
            "Level",
            now.map,
            model.maps.clone(),
            |map| map.to_string(),
            |m, map| m.host.map = map,
        ),
        Item::choice("Skill", now.skill, Skill::ALL, skill_name, |m, skill| m.host.skill = skill),
        Item::switch("Monsters", now.monsters, |m, monsters| m.host.monsters = monsters),
        Item::choice("Seats", now.seats, 2..=Seat::COUNT, number, set_seats),
        Item::choice("Bots", now.bots, 0..now.seats, number, |m, bots| m.host.bots = bots),
        limit("Frag limit", now.frag_limit, |m, limit| m.host.frag_limit = limit)
            .enabled(now.mode.is_deathmatch()),
        limit("Minutes", now.time_limit, |m, limit| m.host.time_limit = limit)
            .enabled(now.mode.is_deathmatch()),
        Item::choice(
            "Sync",
            now.sync,
            syncs,
            |sync| format!("{sync:?}"),
            |m, sync| m.host.sync = sync,
        )
        .hint(match now.sync {
            SyncChoice::Lockstep => "Delays input just enough for the link.",
            SyncChoice::Rollback => "Acts at once, and corrects wrong guesses.",
            SyncChoice::Classic => "Waits for everyone, as Doom does.",
        }),
        Item::password("Password", now.password.as_deref().unwrap_or_default(), set_password)
            .hint("Leave it empty to let anyone in."),
    ];
    List::rows(("", "Host a match"), items)
}

fn open_lobby(model: &mut Model) {
    let mut choices = model.host.clone();
    if !choices.mode.is_deathmatch() {
        (choices.frag_limit, choices.time_limit) = (None, None);
    }
    model.show_stage(Page::Progress("Opening the lobby...".into(), None));
    model.emit(MenuAction::HostMatch(choices));
}

fn join(model: &mut Model, password: Option<String>) {
    model.show_stage(Page::Progress(format!("Calling {}...", model.join.address), None));
    model.emit(MenuAction::JoinMatch(JoinChoices { password, ..model.join.clone() }));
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
        if locked { model.show_stage(Page::Password) } else { join(model, None) }
    };
    let seats = format!("{}/{}", found.players, found.seats);
    let ping = found.ping.as_millis().to_string();
    let lock = if locked { " (password)" } else { "" };
    Item::button(&found.host, choose)
        .cells(MATCH_COLUMNS, [&found.map, &found.mode, &seats, &ping])
        .hint(format!("{}{lock}\n{}", found.address, found.details))
}

pub(super) fn password(model: &Model) -> List {
    let field = Item::password("Password", "", |model, password| join(model, Some(password)));
    List::rows(("", "Join a match"), vec![field])
        .paragraph(format!("{} needs a password.", model.join.address))
        .values_at(MATCH_COLUMNS[0])
}

pub(super) fn progress(text: &str, bytes: Option<(u64, u64)>) -> List {
    let list = List::rows(("M_MULTI", "Multiplayer"), vec![Item::button("Cancel", Model::back)]);
    let Some((done, total)) = bytes else { return list.paragraph(text) };
    let [done_kib, total_kib] = [done, total].map(|bytes| bytes.div_ceil(1024));
    let list = list.paragraph(format!("{text}\n{done_kib} of {total_kib} KiB"));
    List { progress: Some(done as f32 / total.max(1) as f32), ..list }
}

pub(super) fn lobby(lobby: &Lobby) -> List {
    // What can be chosen comes first, so that the cursor stays put as people come and go.
    let mut items = Vec::new();
    if lobby.hosting {
        let is_full = lobby.players.len() >= lobby.seats;
        items.push(Item::button("Start now", |model| model.emit(MenuAction::StartMatch)));
        items.push(
            Item::button("Add a bot", |model| model.emit(MenuAction::AddBot)).enabled(!is_full),
        );
    }
    if let Some(you) = lobby.you.and_then(|you| lobby.players.get(you)) {
        let is_free = |&seat: &Seat| {
            seat == you.colour || lobby.players.iter().all(|player| player.colour != seat)
        };
        let name = |seat| name_of(&[], seat).into();
        let ask = |model: &mut Model, seat| model.emit(MenuAction::SetColour(seat));
        items.push(
            Item::switch("Ready", you.ready, |model, ready| {
                model.emit(MenuAction::SetReady(ready))
            })
            .value(if you.ready { "Yes" } else { "No" }),
        );
        items.push(Item::choice("Colour", you.colour, Seat::all().filter(is_free), name, ask));
    }
    items.push(Item::button("Leave", Model::back));
    let seats = 0..lobby.seats.max(lobby.players.len()).min(Seat::COUNT);
    items.extend(seats.map(|seat| lobby.players.get(seat).map_or(Item::note("Open seat"), player)));
    List::rows(("", "Lobby"), items).paragraph(&lobby.summary)
}

fn player(player: &LobbyPlayer) -> Item {
    let ready = if player.ready { "Ready" } else { "Not ready" };
    Item::note(&player.name)
        .swatch(player.colour)
        .cells(PLAYER_COLUMNS, [ready, &milliseconds(player.ping)])
}
