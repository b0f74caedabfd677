//! `wad check`

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;
use ticlock_files::{Folders, GameFiles, Purpose, Warning};
use ticlock_sim::{Seat, Survey};
use ticlock_wad_tools::MapName;

use crate::cli::{FileArgs, WadArg};
use crate::files;
use crate::output::Verdict;

pub fn run(wad: &WadArg, iwad: Option<PathBuf>, deh: Vec<PathBuf>, json: bool) -> Result<Verdict> {
    let is_game = iwad.is_none() && super::open(wad).is_ok_and(|wads| wads[0].is_whole_game());
    let args = match is_game {
        true => FileArgs { iwad: Some(wad.name.clone()), deh, ..FileArgs::default() },
        false => FileArgs { iwad, file: vec![wad.name.clone()], deh, ..FileArgs::default() },
    };
    let files = files::warned(|warnings| {
        let files =
            GameFiles::load(&args.choice(), &Folders::of_user(), Purpose::Campaign, warnings);
        // Those are the results.
        warnings.retain(|warning| !matches!(warning, Warning::Map(..) | Warning::Rules(_)));
        files
    })?;
    let maps =
        if is_game { files.content.wads().maps() } else { Vec::from_iter(files.added_maps()) };
    let surveys: Vec<_> =
        maps.into_iter().map(|map| (map, Survey::of(&files.content, map))).collect();
    if json {
        say!("{}", surveys.iter().map(as_json).collect::<serde_json::Value>())?;
    } else if surveys.is_empty() {
        say!("It has no maps.")?;
    } else {
        surveys.iter().try_for_each(print)?;
    }
    Ok(Verdict::passed_if(surveys.iter().all(|(_, survey)| survey.faults.is_empty())))
}

fn print((map, survey): &(MapName, Survey)) -> Result<()> {
    let Survey { coop_starts, deathmatch_starts, faults, warnings, needs, .. } = survey;
    if faults.is_empty() {
        let alone = if *coop_starts > 0 { "alone, or " } else { "only in a netgame, " };
        let most = Seat::COUNT;
        say!(
            "{map:<5}  playable {alone}by up to {most}; starts: {coop_starts} co-op, {deathmatch_starts} deathmatch"
        )?;
    }
    faults.iter().try_for_each(|fault| say!("{map:<5}  not playable: {fault}"))?;
    needs.iter().try_for_each(|needs| say!("       needs {needs}"))?;
    warnings.iter().try_for_each(|warning| say!("       warning: {warning}"))
}

fn as_json((map, survey): &(MapName, Survey)) -> serde_json::Value {
    json!({
        "map": map.to_string(),
        "playable": survey.faults.is_empty(),
        "needs": survey.needs.as_ref().map_or("vanilla".into(), |it| it.version.to_string()),
        "needs_because": survey.needs.as_ref().map(|it| &it.reason),
        "coop_starts": survey.coop_starts,
        "deathmatch_starts": survey.deathmatch_starts,
        "faults": survey.faults.iter().map(ToString::to_string).collect::<Vec<_>>(),
        "warnings": survey.warnings,
    })
}
