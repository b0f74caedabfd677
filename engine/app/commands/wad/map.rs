//! `wad map`

use std::path::Path;

use anyhow::{Context, Result};
use ticlock_client::export::map_svg;
use ticlock_wad_tools::map::Map;
use ticlock_wad_tools::{MapName, Wad, WadStack};

use crate::disk::write_file;

pub fn run(wads: Vec<Wad>, map: Option<MapName>, output: &Path) -> Result<()> {
    let mut wads = wads.into_iter();
    let wads = WadStack::new(wads.next().context("there is no WAD in it")?, wads);
    let name = map.or(wads.maps().first().copied()).context("it has no maps to draw")?;

    write_file(output, map_svg(&Map::load(&wads, name)?).as_bytes())
}
