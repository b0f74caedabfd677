//! `wad check`

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;
use ticlock_files::Purpose;
use ticlock_sim::{Seat, Survey};
use ticlock_wad_tools::{MapName, WadKind};

use crate::cli::{FileArgs, WadArg};
use crate::files;
use crate::output::Verdict;

pub fn run(wad: &WadArg, iwad: Option<PathBuf>, deh: Vec<PathBuf>, json: bool) -> Result<Verdict> {
    let wads = super::open(wad)?;
    let lumps = wads.iter().flat_map(|wad| wad.lumps());
    let maps: BTreeSet<_> = lumps.filter_map(|lump| MapName::from_lump(lump.name)).collect();
    let args = match iwad.is_none() && wads[0].kind() == WadKind::Iwad {
        true => FileArgs { iwad: Some(wad.name.clone()), deh, ..FileArgs::default() },
        false => FileArgs { iwad, file: vec![wad.name.clone()], deh, ..FileArgs::default() },
    };
    let files = files::load(&args, Purpose::Campaign)?;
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
    let Survey { coop_starts, deathmatch_starts, faults, warnings, .. } = survey;
    if faults.is_empty() {
        let alone = if *coop_starts > 0 { "alone, or " } else { "" };
        let most = Seat::COUNT;
        say!(
            "{map:<5}  playable {alone}by up to {most}; starts: {coop_starts} co-op, {deathmatch_starts} deathmatch"
        )?;
    }
    faults.iter().try_for_each(|fault| say!("{map:<5}  not playable: {fault}"))?;
    warnings.iter().try_for_each(|warning| say!("       warning: {warning}"))
}

fn as_json((map, survey): &(MapName, Survey)) -> serde_json::Value {
    json!({
        "map": map.to_string(),
        "playable": survey.faults.is_empty(),
        "coop_starts": survey.coop_starts,
        "deathmatch_starts": survey.deathmatch_starts,
        "faults": survey.faults.iter().map(ToString::to_string).collect::<Vec<_>>(),
        "warnings": survey.warnings,
    })
}
