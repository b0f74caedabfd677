//! The main page, and those for starting, saving and loading a game.

use ticlock_sim::{Episode, Skill};
use ticlock_wad_tools::MapName;

use super::link;
use crate::menu::item::{Item, List};
use crate::menu::model::{Model, Page};
use crate::menu::{Menu, MenuAction, Situation};

const LONGEST_SAVE_NAME: usize = 32;
const SAVE_NAMES_LEFT: i32 = 34;

/// Each skill's lump and name.
pub(super) const SKILLS: [(&str, &str); Skill::COUNT] = [
    ("M_JKILL", "Gentle"),
    ("M_ROUGH", "Easy"),
    ("M_HURT", "Normal"),
    ("M_ULTRA", "Hard"),
    ("M_NMARE", "Merciless"),
];

pub(super) fn main(model: &Model) -> List {
    let new_game = match (&model.episodes[..], model.maps.first()) {
        (&[Episode { map, .. }], _) | (&[], Some(&map)) => Page::Skills(map),
        _ => Page::Episodes,
    };
    let mut items = Vec::from_iter(model.room.iter().map(|_| link("Room", Page::Room)));
    items.extend([
        link("New game", new_game).picture("M_NGAME").enabled(!model.maps.is_empty()),
        link("Multiplayer", Page::Multiplayer).picture("M_MULTI"),
        link("Options", Page::Options).picture("M_OPTION"),
        link("Load game", Page::Load).picture("M_LOADG"),
    ]);
    if let Situation::Saveable(_) = model.situation {
        items.push(link("Save game", Page::Save).picture("M_SAVEG"));
    }
    if model.situation != Situation::Title {
        let confirm = match model.is_in_match {
            true => Page::ConfirmLeaving(MenuAction::Leave),
            false => Page::Confirm("End game", "Leave this game?", MenuAction::Leave),
        };
        items.push(link("End game", confirm).picture("M_ENDGAM"));
    }
    let confirm = Page::Confirm("Quit", "Leave ticlock?", MenuAction::Quit);
    items.push(link("Quit", confirm).picture("M_QUITG"));
    List::large(97, 64, &[("M_DOOM", "ticlock", 2)], items)
}

pub(super) fn episodes(model: &Model) -> List {
    let item =
        |it: &Episode| link(it.name.clone(), Page::Skills(it.map)).picture(it.picture.clone());
    let items = model.episodes.iter().map(item).collect();
    List::large(48, 63, &[("M_EPISOD", "Episode", 38)], items)
}

pub(super) fn skills(map: MapName) -> List {
    let item = |(skill, (lump, name))| {
        Item::button(name, move |model| model.ask_to_leave_for(MenuAction::NewGame { map, skill }))
            .picture(lump)
    };
    let items = Skill::ALL.into_iter().zip(SKILLS).map(item).collect();
    List::large(48, 63, &[("M_NEWG", "New game", 14), ("M_SKILL", "How hard?", 38)], items)
}

pub(super) fn slots(
    model: &Model,
    title: (&'static str, &str),
    item: impl Fn(usize, &str, Option<&str>) -> Item,
) -> List {
    let row = |slot: usize| {
        let name = model.saves.get(slot).and_then(Option::as_deref);
        item(slot, &(slot + 1).to_string(), name).value(name.unwrap_or("Empty"))
    };
    let back = [Item::note(""), Item::button("Back", Model::back)];
    List::rows(title, (0..Menu::SAVE_SLOTS).map(row).chain(back).collect())
        .values_at(SAVE_NAMES_LEFT)
}

pub(super) fn load(model: &Model) -> List {
    slots(model, ("M_LOADG", "Load game"), |slot, number, name| {
        Item::button(number, move |model| model.ask_to_leave_for(MenuAction::Load { slot }))
            .enabled(name.is_some())
    })
}

pub(super) fn saved_match(players: usize) -> List {
    let items = vec![
        Item::button("Host it", |model| model.finish(MenuAction::HostSavedMatch))
            .hint("Each player who joins gets their own marine."),
        Item::button("Play alone", |model| model.finish(MenuAction::PlaySavedMatchAlone)),
        Item::button("Back", Model::back),
    ];
    List::rows(("M_LOADG", "Load game"), items)
        .paragraph(format!("This game was saved with {players} players."))
}

pub(super) fn save(model: &Model) -> List {
    let level = match model.situation {
        Situation::Saveable(map) => Some(map.to_string()),
        _ => None,
    };
    slots(model, ("M_SAVEG", "Save game"), |slot, number, name| {
        let save = move |model: &mut Model, name: String| {
            let name = if name.trim().is_empty() { "Unnamed" } else { name.trim() }.into();
            model.finish(MenuAction::Save { slot, name });
        };
        Item::text(number, name.or(level.as_deref()).unwrap_or_default(), LONGEST_SAVE_NAME, save)
            .hint(if name.is_some() { "Saving here replaces this game." } else { "" })
            .enabled(level.is_some())
    })
}
