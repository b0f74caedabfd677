//! From the flags that choose a game to its settings, or to the save that it goes on from.

use std::path::Path;

use anyhow::{Result, ensure};
use ticlock_files::{GameFiles, Purpose, Saved, Saves};
use ticlock_sim::{Mode, Settings};

use crate::cli::{FileArgs, MapArg, NewGameArgs, WindowArgs};
use crate::files;

/// The settings for `players` players. It also warns of anything odd about the first level.
pub fn settings(
    args: &NewGameArgs,
    files: &GameFiles,
    usual_mode: Mode,
    players: usize,
) -> Result<Settings> {
    let wads = files.content.wads();
    let map = match args.map {
        Some(MapArg(maps)) => maps[usize::from(wads.iwad_kind().has_episodes())],
        None => files.first_map()?,
    };
    files.content.geometry(map)?;
    files.flaws_of(map).iter().for_each(|warning| note!("{warning}"));
    let mut settings = files.settings(map).with_players(players);
    settings.skill = args.skill.unwrap_or(settings.skill);
    settings.mode = args.mode.unwrap_or(usual_mode);
    (settings.no_monsters, settings.fast_monsters, settings.respawn_monsters) =
        (args.no_monsters, args.fast, args.respawn);
    (settings.time_limit, settings.frag_limit) = (args.time_limit, args.frag_limit);
    let rules = &mut settings.house_rules;
    (rules.teams, rules.no_friendly_fire) = (args.teams, args.no_friendly_fire);
    (rules.keep_gear, rules.no_multiplayer_weapons) = (args.keep_gear, args.no_multiplayer_weapons);
    let is_deathmatch = settings.mode.is_deathmatch();
    ensure!(
        is_deathmatch || !args.teams,
        "--teams is a way to play deathmatch; add --mode deathmatch"
    );
    ensure!(
        !is_deathmatch || !args.keep_gear && !args.no_multiplayer_weapons,
        "--keep-gear and --no-multiplayer-weapons belong to co-op; add --mode coop"
    );
    ensure!(
        !is_deathmatch || args.teams || !args.no_friendly_fire,
        "--no-friendly-fire needs friends; add --teams or --mode coop"
    );
    Ok(settings)
}

/// The game that `--load` names, if it is given. A saved game keeps its own rules.
pub fn load(
    name: Option<&Path>,
    game: &NewGameArgs,
    file_args: &FileArgs,
    window: &WindowArgs,
) -> Result<Option<Saved>> {
    let Some(name) = name else { return Ok(None) };
    if *game != NewGameArgs::default() {
        note!(
            "warning: a saved game keeps its own map and rules, so the flags for a new one are ignored"
        );
    }
    let folders = window.folders();
    let path = Saves::new(&folders).path_named(name)?;
    files::warned(|warnings| Saved::open_with(&path, &file_args.choice(), &folders, warnings))
        .map(Some)
}

/// The files and the settings for a match of `players`.
pub fn new_match(
    game: &NewGameArgs,
    file_args: &FileArgs,
    players: usize,
) -> Result<(GameFiles, Settings)> {
    let purpose =
        if game.mode == Some(Mode::Coop) { Purpose::Campaign } else { Purpose::Deathmatch };
    let files = files::load(file_args, purpose)?;
    let settings = settings(game, &files, Mode::Deathmatch, players)?;
    Ok((files, settings))
}
