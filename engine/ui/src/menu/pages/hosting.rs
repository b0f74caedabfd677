//! The pages for choosing a game: to host it, or to take a room to it.

use ticlock_bot::Prowess;
use ticlock_sim::{HouseRules, Mode, Seat, Skill};

use super::game::{SKILLS, slots};
use super::{link, numbered_in, options};
use crate::menu::data::*;
use crate::menu::item::{Item, List};
use crate::menu::model::{Model, Page, Purpose};
use crate::room::{FileAction, RoomAction};

const VALUES_LEFT: i32 = 112;
const FILE_MARKS_LEFT: i32 = 166;

/// A mode, with what a room adds to Doom's own.
#[derive(Clone, Copy, PartialEq)]
enum ModeChoice {
    Deathmatch,
    AltDeath,
    Teams,
    Duel,
    Coop,
}

impl ModeChoice {
    const ALL: [Self; 5] = [Self::Deathmatch, Self::AltDeath, Self::Teams, Self::Duel, Self::Coop];

    fn of(game: &HostChoices) -> Self {
        match game.mode {
            Mode::Coop => Self::Coop,
            _ if game.duel => Self::Duel,
            _ if game.house_rules.teams => Self::Teams,
            Mode::Deathmatch => Self::Deathmatch,
            Mode::AltDeath => Self::AltDeath,
        }
    }

    fn name_and_hint(self) -> (&'static str, &'static str) {
        match self {
            Self::Deathmatch => ("Deathmatch", "Weapons stay. Other items go once taken."),
            Self::AltDeath => ("Altdeath", "Items and weapons come back after 30 seconds."),
            Self::Teams => ("Teams", "Deathmatch, red against blue."),
            Self::Duel => ("Duel", "Two play. The winner stays, and the rest queue."),
            Self::Coop => ("Co-op", "Reach the exit together."),
        }
    }

    fn choose(model: &mut Model, mode: Self) {
        let (game, is_coop) = (&mut model.host, mode == Self::Coop);
        let was_coop = game.mode == Mode::Coop;
        game.mode = match mode {
            Self::Coop => Mode::Coop,
            Self::AltDeath => Mode::AltDeath,
            _ => Mode::Deathmatch,
        };
        (game.house_rules.teams, game.duel) = (mode == Self::Teams, mode == Self::Duel);
        if is_coop != was_coop {
            game.monsters = is_coop;
            if game.time_limit.is_none() {
                game.frag_limit = game.frag_limit.or(HostChoices::default().frag_limit);
            }
            model.emit(MenuAction::Files(FileAction::SuitMode { is_coop }));
        }
    }
}

pub(super) fn mode_name(game: &HostChoices) -> &'static str {
    ModeChoice::of(game).name_and_hint().0
}

/// A button that opens the page, with the loaded files or the room's game to start from.
pub(super) fn entrance(label: &str, purpose: Purpose) -> Item {
    Item::button(label, move |model| {
        model.emit(MenuAction::Files(FileAction::List));
        model.files = None;
        match model.room.as_ref().filter(|_| purpose == Purpose::Change) {
            Some(room) => {
                model.host = HostChoices {
                    password: model.host.password.take(),
                    invite: model.host.invite,
                    ..room.game.clone()
                }
            }
            None if model.host.mode == Mode::Coop => {
                model.emit(MenuAction::Files(FileAction::SuitMode { is_coop: true }))
            }
            None => {}
        }
        model.open(Page::Host(purpose));
    })
}

pub(super) fn host(model: &Model, purpose: Purpose) -> List {
    let (now, content) = (&model.host, model.hosted_content());
    let (title, go) = match purpose {
        Purpose::Host => ("Host a match", "Open the lobby"),
        Purpose::Change => ("Change game", "Play this"),
    };
    let (mode, maps) = (ModeChoice::of(now), content.wads().maps());
    let skill_name = |skill: Skill| SKILLS[skill as usize].1.into();
    let mut items = vec![Item::button(go, move |model| submit(model, purpose, None))];
    items.extend((purpose == Purpose::Host).then(|| place(now.invite)));
    items.push(
        Item::choice(
            "Mode",
            mode,
            ModeChoice::ALL,
            |mode| mode.name_and_hint().0.into(),
            ModeChoice::choose,
        )
        .hint(mode.name_and_hint().1),
    );
    items.extend(model.files.iter().map(|files| {
        let names = [&files.picked_iwad].into_iter().chain(&files.picked_add_ons);
        link("Files...", Page::Files)
            .value(Vec::from_iter(names.map(String::as_str)).join(", "))
            .hint("The IWAD, and any PWADs and patches.")
    }));
    items.extend([
        Item::choice("Level", now.map, maps, |map| map.to_string(), |m, map| m.host.map = map),
        Item::choice("Skill", now.skill, Skill::ALL, skill_name, |m, skill| m.host.skill = skill),
        Item::switch("Monsters", now.monsters, |m, monsters| m.host.monsters = monsters),
    ]);
    items.extend(if mode == ModeChoice::Coop { coop_rules(now.house_rules) } else { limits(now) });
    items.push(seats(now));
    if purpose == Purpose::Host {
        items.extend([
            Item::choice("Bots", now.bots, 0..now.seats, number, |m, bots| m.host.bots = bots),
            bot_skill(now.bot_skill, |m, skill| m.host.bot_skill = skill),
            options::record(model),
            password(now),
        ]);
    }
    items.push(sync(now.sync));
    items.push(
        link("Saved game...", Page::HostSave(purpose)).hint("Go on together from a saved game."),
    );
    List::rows(("", title), items).values_at(VALUES_LEFT).beside_plan(content, now.map)
}

fn place(invite: bool) -> Item {
    let hint = match invite {
        true => "A private match, with a link to send to friends. Asks your router for a port.",
        false => "Anybody on this network can see and join it.",
    };
    let name = |invite| if invite { "Internet" } else { "LAN" }.into();
    Item::choice("Play on", invite, [false, true], name, |m, on| m.host.invite = on).hint(hint)
}

fn number(count: usize) -> String {
    count.to_string()
}

fn limits(now: &HostChoices) -> Vec<Item> {
    let limit = |label, value, set: fn(&mut Model, Option<u16>)| {
        let limits = [None].into_iter().chain([1, 3, 5, 10, 15, 20, 30, 50].map(Some));
        let describe = |limit: Option<u16>| limit.map_or("None".into(), |limit| limit.to_string());
        Item::choice(label, value, limits, describe, set)
    };
    vec![
        limit("Frag limit", now.frag_limit, |m, limit| m.host.frag_limit = limit),
        limit("Minutes", now.time_limit, |m, limit| m.host.time_limit = limit),
    ]
}

fn coop_rules(now: HouseRules) -> Vec<Item> {
    vec![
        Item::switch("Friendly fire", !now.no_friendly_fire, |m, on| {
            m.host.house_rules.no_friendly_fire = !on
        })
        .hint("Whether players can hurt each other."),
        Item::switch("Keep gear", now.keep_gear, |m, on| m.host.house_rules.keep_gear = on)
            .hint("Weapons, ammunition and keys outlast a death."),
        Item::switch("Extra guns", !now.no_multiplayer_weapons, |m, on| {
            m.host.house_rules.no_multiplayer_weapons = !on
        })
        .hint("The weapons that a map has only in multiplayer."),
    ]
}

fn seats(now: &HostChoices) -> Item {
    let set = |model: &mut Model, seats: usize| {
        (model.host.seats, model.host.bots) = (seats, model.host.bots.min(seats - 1));
    };
    match now.duel {
        true => Item::note("Seats").value("2"),
        false => Item::choice("Seats", now.seats, 2..=Seat::COUNT, number, set)
            .hint("A lobby starts by itself once it is full and all are ready."),
    }
}

pub(super) fn bot_skill(now: Prowess, set: fn(&mut Model, Prowess)) -> Item {
    Item::choice("Bot skill", now, Prowess::ALL, |skill| format!("{skill:?}"), set)
}

fn password(now: &HostChoices) -> Item {
    let set = |model: &mut Model, password: String| {
        model.host.password = Some(password).filter(|password| !password.is_empty());
    };
    Item::password("Password", now.password.as_deref().unwrap_or_default(), set).hint(
        if now.invite {
            "With one, people on this network can join without the link."
        } else {
            "Leave it empty to let anyone in."
        },
    )
}

fn sync(now: SyncChoice) -> Item {
    let all = [SyncChoice::Lockstep, SyncChoice::Rollback, SyncChoice::Classic];
    let hint = match now {
        SyncChoice::Lockstep => "Delays input just enough for the link.",
        SyncChoice::Rollback => "Acts at once, and corrects wrong guesses.",
        SyncChoice::Classic => "Waits for everyone, as Doom does.",
    };
    Item::choice("Sync", now, all, |sync| format!("{sync:?}"), |m, sync| m.host.sync = sync)
        .hint(hint)
}

/// What is set for another mode is kept for the page, but is no part of this game.
fn submit(model: &mut Model, purpose: Purpose, save: Option<usize>) {
    let mut game = HostChoices { save, ..model.host.clone() };
    if game.mode.is_deathmatch() {
        let teams = std::mem::take(&mut game.house_rules).teams;
        game.house_rules.teams = teams;
    } else {
        (game.frag_limit, game.time_limit) = (None, None);
    }
    match purpose {
        Purpose::Host => model.ask_to_leave_for(MenuAction::HostMatch(game)),
        Purpose::Change => model.finish_in_room(RoomAction::ChangeGame(game)),
    }
}

pub(super) fn saves(model: &Model, purpose: Purpose) -> List {
    let list = slots(model, ("", "Host a save"), |slot, number, name| {
        Item::button(number, move |model| submit(model, purpose, Some(slot)))
            .enabled(name.is_some())
    });
    list.paragraph("It has its own files and rules.")
}

pub(super) fn files(model: &Model) -> List {
    let mut items = vec![Item::button("Done", Model::back)];
    let Some(files) = &model.files else { return List::rows(("", "Files"), items) };
    let row = |name: &String, action: FileAction| {
        Item::button(name, move |model| model.emit(MenuAction::Files(action.clone())))
    };
    items.push(Item::note("IWAD"));
    items.extend(files.iwads.iter().map(|name| {
        row(name, FileAction::PickIwad(name.clone()))
            .value(if *name == files.picked_iwad { "Use" } else { "" })
            .hint("Every player needs a copy of the IWAD.")
    }));
    items.push(Item::note("PWADs and patches"));
    items.extend(files.add_ons.iter().map(|name| {
        row(name, FileAction::ToggleAddOn(name.clone()))
            .value(numbered_in(&files.picked_add_ons, name))
            .hint("Enter adds or removes it. Guests fetch what they lack.")
    }));
    if files.add_ons.is_empty() {
        items.push(Item::note("None in the current"));
        items.push(Item::note("folder or DOOMWADDIR"));
    }
    let list = List::rows(("", "Files"), items).values_at(FILE_MARKS_LEFT);
    list.beside_plan(&files.content, model.host.map)
}
