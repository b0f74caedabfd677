//! The `wad` commands.

mod check;
mod extract;
mod map;

use anyhow::Result;
use serde_json::json;
use ticlock_files::open_wads;
use ticlock_wad_tools::{SearchPath, Wad};

use crate::cli::{WadArg, WadCommand};
use crate::output::Verdict;

pub fn run(command: WadCommand) -> Result<Verdict> {
    match command {
        WadCommand::List { wad, json } => list(&open(&wad)?, json)?,
        WadCommand::Extract { wad, lumps, output, force } => {
            extract::run(&open(&wad)?, &lumps, &output, force)?
        }
        WadCommand::Map { wad, map, map_flag, output } => {
            map::run(open(&wad)?, map.or(map_flag), &output)?
        }
        WadCommand::Check { wad, iwad, deh, json } => return check::run(&wad, iwad, deh, json),
    }
    Ok(Verdict::Passed)
}

fn open(wad: &WadArg) -> Result<Vec<Wad>> {
    open_wads(&wad.name, &SearchPath::from_system())
}

fn list(wads: &[Wad], json: bool) -> Result<()> {
    if json {
        let lumps = wads.iter().flat_map(|wad| {
            wad.lumps().iter().map(|lump| {
                json!({ "file": wad.name(), "name": lump.name.to_string(), "offset": lump.offset, "size": lump.size })
            })
        });
        return say!("{}", lumps.collect::<serde_json::Value>());
    }
    for wad in wads {
        note!("{}: {} lumps, SHA-1 {}", wad.name(), wad.lumps().len(), wad.sha1()?);
        for (index, lump) in wad.lumps().iter().enumerate() {
            say!("{index:>5}  {:<8}  {:>9}", lump.name.to_string(), lump.size)?;
        }
    }
    Ok(())
}
