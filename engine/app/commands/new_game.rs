//! From the flags that choose a game to its settings, or to the save that it goes on from.

use std::path::Path;

use anyhow::{Context, Result};
use ticlock_sim::{Mode, Settings, Survey};
use ticlock_wad_tools::{MapName, WadStack};

use crate::cli::{FileArgs, MapArg, NewGameArgs, WindowArgs};
use crate::files::GameFiles;
use crate::saves::{Saved, Saves};

/// The settings for `players` players. It also warns of anything odd about the first level.
pub fn settings(
    args: &NewGameArgs,
    files: &GameFiles,
    usual_mode: Mode,
    players: usize,
) -> Result<Settings> {
    let wads = files.content.wads();
    let map = match args.map {
        Some(MapArg::Named(map)) => map,
        Some(MapArg::Number(episode)) if wads.iwad_kind().has_episodes() => {
            MapName::Episodic { episode, map: 1 }
        }
        Some(MapArg::Number(map)) => MapName::Numbered(map),
        None => first_added_map(wads)
            .or(wads.maps().first().copied())
            .context("the loaded WADs have no maps")?,
    };
    files.content.geometry(map)?;
    Survey::of(&files.content, map)
        .warnings
        .iter()
        .for_each(|warning| note!("warning: {map}: {warning}"));
    let mut settings = Settings::new(files.version, map).with_players(players);
    settings.skill = args.skill.unwrap_or(settings.skill);
    settings.mode = args.mode.unwrap_or(usual_mode);
    (settings.no_monsters, settings.fast_monsters, settings.respawn_monsters) =
        (args.no_monsters, args.fast, args.respawn);
    (settings.time_limit, settings.frag_limit) = (args.time_limit, args.frag_limit);
    Ok(settings)
}

/// The game that `--load` names, if it is given. A saved game keeps its own rules.
pub fn load(
    name: Option<&Path>,
    game: &NewGameArgs,
    files: &FileArgs,
    window: &WindowArgs,
) -> Result<Option<Saved>> {
    let Some(name) = name else { return Ok(None) };
    if *game != NewGameArgs::default() {
        note!(
            "warning: a saved game keeps its own map and rules, so the flags for a new one are ignored"
        );
    }
    Saved::open_with(&Saves::new(window.save_dir.clone()).path_named(name)?, files).map(Some)
}

/// The first of the maps that the PWADs bring.
pub fn first_added_map(wads: &WadStack) -> Option<MapName> {
    let lumps = wads.files().iter().skip(1).flat_map(|wad| wad.lumps());
    lumps.filter_map(|lump| MapName::from_lump(lump.name)).min()
}
