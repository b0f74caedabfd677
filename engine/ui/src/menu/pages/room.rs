//! The pages about a room: who is there, votes, standings, chat, and what its leader can do.

use ticlock_sim::{Mode, Team};
use ticlock_wad_tools::MapName;

use super::game::SKILLS;
use super::{confirm, hosting, invitation, link, numbered_in};
use crate::Chat;
use crate::menu::data::MenuAction;
use crate::menu::item::{Item, List};
use crate::menu::model::{Model, Page, Purpose};
use crate::menu::roster::RosterRow;
use crate::room::{Room, RoomAction};

const STANDINGS_COLUMNS: [i32; 4] = [138, 176, 214, 258];
const CHAT_ENTRY_LEFT: i32 = 44;

/// `name`, and who leads.
pub(super) fn title(name: &str, room: Option<&Room>) -> String {
    let leader = room.and_then(|room| room.people.iter().find(|person| person.leads));
    leader.map_or(name.into(), |leader| format!("{name}, led by {}", leader.name))
}

/// `summary` with the rules, and then the files.
pub(super) fn about(summary: &str, Room { game, files, .. }: &Room) -> String {
    let mut rules = vec![summary.to_owned()];
    if game.mode != Mode::Coop {
        rules.extend(game.frag_limit.map(|limit| format!("first to {limit}")));
        rules.extend(game.time_limit.map(|minutes| format!("{minutes} min")));
    }
    match (game.monsters, game.mode) {
        (true, _) => {
            rules.push(format!("{} monsters", SKILLS[game.skill as usize].1).to_lowercase())
        }
        (false, Mode::Coop) => rules.push("no monsters".into()),
        (false, _) => {}
    }
    let house_rules = [
        (game.house_rules.no_friendly_fire, "no friendly fire"),
        (game.house_rules.keep_gear, "keep gear"),
        (game.house_rules.no_multiplayer_weapons, "no extra guns"),
    ];
    rules.extend(house_rules.into_iter().filter(|(is_on, _)| *is_on).map(|(_, name)| name.into()));
    format!("{}\n{}", rules.join(", "), files.join(", ")).trim_end().into()
}

/// What has been said, and then how any vote stands.
pub(super) fn log(model: &Model) -> Vec<String> {
    let Some(room) = &model.room else { return Vec::new() };
    let vote = room.vote.map(|vote| vote.prompt(&model.preferences.bindings, &model.keyboard));
    room.log.iter().cloned().chain(vote).collect()
}

pub(super) fn team(room: &Room) -> Option<Item> {
    let you = room.you().filter(|_| room.game.house_rules.teams)?;
    let name = |team: Option<Team>| team.map_or("Either", |it| it.colour().colour_name()).into();
    let teams = [None].into_iter().chain(Team::ALL.map(Some));
    Some(Item::choice("Team", you.team, teams, name, |m, team| m.ask(RoomAction::JoinTeam(team))))
}

pub(super) fn play(room: &Room) -> Option<Item> {
    let name = |plays| if plays { "Play" } else { "Watch" }.into();
    let ask = |model: &mut Model, plays| model.ask(RoomAction::WantToPlay(plays));
    Some(Item::choice("You", room.you()?.wants_to_play, [true, false], name, ask))
}

/// A button that asks something of the room, and has nothing more to show.
fn order(label: impl Into<String>, action: RoomAction) -> Item {
    Item::button(label, move |model| model.finish_in_room(action.clone()))
}

pub(super) fn room(room: &Room, model: &Model) -> List {
    let mut items = vec![
        link("Vote...", Page::Vote),
        link("Standings...", Page::Standings),
        link("Chat...", Page::Chat),
    ];
    items.extend(invitation::entrance(room));
    items.extend(play(room));
    items.extend(team(room));
    if room.you_lead {
        items.push(link("Change map...", Page::ChangeMap));
        items.push(hosting::entrance("Change game...", Purpose::Change));
        if !model.is_in_lobby() {
            items.extend([
                order("Restart", RoomAction::Restart),
                order("Next map", RoomAction::NextMap),
                order("To the lobby", RoomAction::BackToLobby),
            ]);
        }
        items.push(Item::button("Rotation...", |model| {
            model.rotation = model.room.iter().flat_map(|room| room.rotation.clone()).collect();
            model.open(Page::Rotation);
        }));
        items.extend([link("Bots...", Page::Bots), link("Kick...", Page::Kick)]);
    }
    let bots = room.bots.iter().map(|name| RosterRow { name: name.clone(), ..Default::default() });
    let roster = room.people.iter().map(RosterRow::from).chain(bots).collect();
    let summary = format!("{} {}", room.game.map, hosting::mode_name(&room.game));
    List::beside_roster(title("Room", Some(room)), items, roster)
        .paragraph(about(&summary, room))
        .log(log(model))
}

/// A row for each map, beside the plan of whichever is selected.
fn maps(title: &str, room: &Room, model: &Model, row: impl Fn(MapName) -> Item) -> List {
    let item = |&map: &MapName| {
        let item = row(map).showing(map);
        if map == room.game.map && item.value.is_empty() { item.value("Now") } else { item }
    };
    let mut items = Vec::from_iter(room.maps.iter().map(item));
    items.push(Item::button("Back", Model::back));
    List::rows(("", title), items).beside_plan(&model.content, room.game.map)
}

pub(super) fn vote(room: &Room, model: &Model) -> List {
    let Some(vote) = room.vote else {
        return maps("Call a vote", room, model, |map| {
            order(map.to_string(), RoomAction::CallVote(map))
                .hint("It passes if more than half are for it.")
        });
    };
    let items = vec![order("Yes", RoomAction::Vote(true)), order("No", RoomAction::Vote(false))];
    List::rows(("", "Vote"), items)
        .paragraph(format!("Play {}? It has {} of {} votes.", vote.map, vote.ayes, vote.needed))
        .beside_plan(&model.content, vote.map)
}

pub(super) fn change_map(room: &Room, model: &Model) -> List {
    maps("Change map", room, model, |map| order(map.to_string(), RoomAction::ChangeMap(map)))
}

pub(super) fn rotation(room: &Room, model: &Model) -> List {
    let mut list = maps("Rotation", room, model, |map| {
        let toggle = move |model: &mut Model| match model.rotation.contains(&map) {
            true => model.rotation.retain(|&other| other != map),
            false => model.rotation.push(map),
        };
        Item::button(map.to_string(), toggle)
            .value(numbered_in(&model.rotation, &map))
            .hint("Enter adds or removes it.\nThe first row puts the rotation to use.")
    });
    let apply = Item::button("Use this rotation", |model| {
        model.ask(RoomAction::SetRotation(model.rotation.clone()));
        model.back();
    });
    list.items.insert(0, apply.hint("With no maps picked, they follow in their own order."));
    list
}

pub(super) fn standings(room: &Room) -> List {
    let mut items =
        vec![Item::note("").cells(STANDINGS_COLUMNS, ["Won", "Maps", "Frags", "Deaths"])];
    items.extend(room.standings.iter().map(|row| {
        let figures = [row.wins.into(), row.maps.into(), row.frags.into(), row.deaths.into()];
        // The cursor has to rest on the rows, for a long list to scroll.
        Item::button(&row.name, |_| {})
            .cells(STANDINGS_COLUMNS, figures.map(|n: i64| n.to_string()))
    }));
    if room.standings.is_empty() {
        items.push(Item::note("No deathmatch map has ended yet."));
    }
    items.extend([Item::note(""), Item::button("Back", Model::back)]);
    List::rows(("", "Standings"), items)
}

pub(super) fn chat(model: &Model) -> List {
    let say = |model: &mut Model, line: String| match line.trim() {
        "" => model.back(),
        line => model.ask(RoomAction::Say(line.into())),
    };
    let entry = Item::text("Say", "", Chat::LONGEST_LINE, say);
    List::under_log("Chat: /help lists the commands", entry, CHAT_ENTRY_LEFT).log(log(model))
}

pub(super) fn bots(room: &Room) -> List {
    let wanted = room.people.iter().filter(|person| person.wants_to_play).count();
    let is_full = wanted + room.bots.len() >= if room.game.duel { 2 } else { room.game.seats };
    let items = vec![
        Item::button("Add a bot", |model| model.emit(MenuAction::AddBot)).enabled(!is_full),
        Item::button("Remove a bot", |model| model.ask(RoomAction::RemoveBot))
            .enabled(!room.bots.is_empty()),
        hosting::bot_skill(room.game.bot_skill, |m, skill| m.ask(RoomAction::SetBotSkill(skill))),
        Item::button("Back", Model::back),
    ];
    let bots = if room.bots.is_empty() { "No bots".into() } else { room.bots.join(", ") };
    let seats = if is_full { " Every seat is taken." } else { "" };
    List::rows(("", "Bots"), items).paragraph(format!("{bots}.{seats}"))
}

pub(super) fn kick(room: &Room) -> List {
    let others = room.people.iter().filter(|person| !person.is_you).map(|person| &person.name);
    let row = |name: &String| link(name, Page::ConfirmKick(name.clone()));
    let mut items = Vec::from_iter(others.map(row));
    items.push(Item::button("Back", Model::back));
    List::rows(("", "Kick"), items)
}

pub(super) fn confirm_kick(name: &str) -> List {
    let action = RoomAction::Kick(name.into());
    let question = format!("Kick {name}?\nThey cannot come back to this room.");
    confirm("Kick", &question, move |model| model.finish_in_room(action.clone()))
}
