//! Between the hosting page's choices and the game that a room plays.

use anyhow::Result;
use ticlock_files::{GameFiles, Saved, Slot};
use ticlock_net::{ClassicRules, RollbackRules, SyncMode};
use ticlock_session::{Hosting, RoomView, Style};
use ticlock_sim::Seat;
use ticlock_ui::{HostChoices, SyncChoice};

use crate::context::Context;

/// The game that `choices` describe. If it is for a `room`, what the page cannot say stays as it is.
pub fn hosting(
    context: &mut Context,
    choices: &HostChoices,
    files: GameFiles,
    room: Option<&RoomView>,
) -> Result<Hosting> {
    let mut hosting = match choices.save {
        Some(slot) => resume(context.open_save(Slot::Numbered(slot))?)?,
        None => new_game(choices, files, room),
    };
    match room {
        Some(room) => hosting.rules = room.rules,
        None => hosting.rules.late_join = true,
    }
    // A saved game's players must find their own seats, whichever those were.
    hosting.rules.capacity = choices.save.map_or(choices.seats, |_| Seat::COUNT) as u8;
    hosting.prowess = choices.bot_skill;
    if sync_choice(hosting.rules.sync) != choices.sync {
        hosting.rules.sync = match choices.sync {
            SyncChoice::Classic => SyncMode::Classic(ClassicRules::default()),
            SyncChoice::Lockstep => SyncMode::Lockstep,
            SyncChoice::Rollback => SyncMode::Rollback(RollbackRules::default()),
        };
    }
    Ok(hosting)
}

fn new_game(choices: &HostChoices, files: GameFiles, room: Option<&RoomView>) -> Hosting {
    let mut settings = files.settings(choices.map).with_players(choices.seats);
    (settings.mode, settings.skill) = (choices.mode, choices.skill);
    (settings.no_monsters, settings.house_rules) = (!choices.monsters, choices.house_rules);
    (settings.frag_limit, settings.time_limit) = (choices.frag_limit, choices.time_limit);
    if let Some(RoomView { settings: before, .. }) = room {
        settings.fast_monsters = before.fast_monsters;
        settings.respawn_monsters = before.respawn_monsters;
    }
    let mut hosting = Hosting::new(files, settings);
    if choices.duel {
        hosting.set_style(Style::Duel);
    }
    // A rotation of arenas is no way through a campaign.
    if let Some(room) = room.filter(|_| choices.mode.is_deathmatch()) {
        hosting.rotation.clone_from(&room.rotation);
    }
    hosting
}

/// Its lobby waits for the leader, as the same people may not all come.
pub fn resume(saved: Saved) -> Result<Hosting> {
    let players = saved.usual_players();
    let mut hosting = Hosting::resume(saved, players)?;
    (hosting.auto_start, hosting.rules.late_join) = (false, true);
    Ok(hosting)
}

/// What the page would have to say for the game that `room` plays now.
pub fn of(room: &RoomView) -> HostChoices {
    let (settings, mut choices) = (&room.settings, HostChoices::default());
    (choices.mode, choices.map, choices.skill) = (settings.mode, room.map, settings.skill);
    (choices.monsters, choices.house_rules) = (!settings.no_monsters, settings.house_rules);
    (choices.frag_limit, choices.time_limit) = (settings.frag_limit, settings.time_limit);
    (choices.seats, choices.sync) = (room.rules.capacity.into(), sync_choice(room.rules.sync));
    (choices.duel, choices.bot_skill) = (room.style == Style::Duel, room.prowess);
    choices
}

fn sync_choice(sync: SyncMode) -> SyncChoice {
    match sync {
        SyncMode::Classic(_) => SyncChoice::Classic,
        SyncMode::Rollback(_) => SyncChoice::Rollback,
        _ => SyncChoice::Lockstep,
    }
}
