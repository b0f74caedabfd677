//! The page for a match that has not started.

use ticlock_sim::{Seat, Team};

use super::{invitation, link, options, room};
use crate::match_panels::milliseconds;
use crate::menu::data::{Lobby, MenuAction};
use crate::menu::item::{Item, List};
use crate::menu::model::{Model, Page};
use crate::menu::roster::RosterRow;
use crate::room::Room;

pub(super) fn lobby(lobby: &Lobby, model: &Model) -> List {
    let room = model.room.as_ref();
    let mut items = Vec::new();
    if lobby.hosting {
        let is_full = lobby.players.len() >= lobby.seats;
        items.push(Item::button("Start now", |model| model.emit(MenuAction::StartMatch)));
        items.push(
            Item::button("Add a bot", |model| model.emit(MenuAction::AddBot)).enabled(!is_full),
        );
    }
    items.extend(room.and_then(invitation::entrance));
    let you = lobby.you.and_then(|you| lobby.players.get(you));
    items.extend(you.map(|you| {
        Item::switch("Ready", you.ready, |model, ready| model.emit(MenuAction::SetReady(ready)))
            .value(if you.ready { "Yes" } else { "No" })
    }));
    let team = room.and_then(room::team);
    items.extend(team.or(you.map(|you| colour(lobby, you.colour))));
    if let Some(room) = room {
        items.extend(room::play(room));
        items.extend([link("Chat...", Page::Chat), link("Room...", Page::Room)]);
    }
    items.push(Item::button("Leave", Model::back));

    let mut about = vec![room.map_or(lobby.summary.clone(), |it| room::about(&lobby.summary, it))];
    about.extend(match room.and_then(|room| room.invitation.as_ref()) {
        Some(invitation) if invitation.invites => Some(invitation.headline.clone()),
        _ => lobby.address.as_ref().map(|address| format!("Join at {address}")),
    });
    let list = List::beside_roster(room::title("Lobby", room), items, roster(lobby, room));
    list.paragraph(about.join("\n")).log(room::log(model))
}

fn colour(lobby: &Lobby, worn: Seat) -> Item {
    let is_free =
        |&seat: &Seat| seat == worn || lobby.players.iter().all(|player| player.colour != seat);
    let ask = |model: &mut Model, colour| {
        model.preferences.colour = Some(colour);
        model.emit(MenuAction::SetColour(colour));
    };
    let name = |colour| options::colour_name(Some(colour));
    Item::choice("Colour", worn, Seat::all().filter(is_free), name, ask)
}

/// Those with a seat, the seats that are left, and then those who watch or queue.
fn roster(lobby: &Lobby, room: Option<&Room>) -> Vec<RosterRow> {
    let people = room.map_or(&[][..], |room| &room.people);
    let has_teams = room.is_some_and(|room| room.game.house_rules.teams);
    let mut rows = Vec::from_iter(lobby.players.iter().enumerate().map(|(place, player)| {
        let team = || people.iter().find(|person| person.name == player.name)?.team;
        RosterRow {
            swatch: if has_teams { team().map(Team::colour) } else { Some(player.colour) },
            name: player.name.clone(),
            is_you: lobby.you == Some(place),
            status: match (player.ready, player.ping) {
                (false, _) => "Not ready".into(),
                (true, None) => "Ready".into(),
                (true, ping) => format!("Ready {}", milliseconds(ping)),
            },
        }
    }));
    match lobby.seats.saturating_sub(rows.len()) {
        0 => {}
        1 => rows.push(RosterRow::remark("1 open seat".into())),
        open => rows.push(RosterRow::remark(format!("{open} open seats"))),
    }
    let has_seat = |name: &str| lobby.players.iter().any(|player| player.name == name);
    rows.extend(people.iter().filter(|person| !has_seat(&person.name)).map(RosterRow::from));
    rows
}
