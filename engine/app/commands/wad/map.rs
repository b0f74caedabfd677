//! `wad map`

use std::path::Path;

use anyhow::{Context, Result};
use ticlock_sim::tables::{Tables, ThingFlags, ThingKind};
use ticlock_wad_tools::map::{Map, MapThing, Plan};
use ticlock_wad_tools::{MapName, Wad, WadStack};

use crate::disk::write_file;

const STARTS: (&str, &str) = ("#66dd66", "starts");
const MONSTERS: (&str, &str) = ("#ff5c5c", "monsters");
const ITEMS: (&str, &str) = ("#ffd54f", "items");

pub fn run(wads: Vec<Wad>, map: Option<MapName>, output: &Path) -> Result<()> {
    let mut wads = wads.into_iter();
    let wads = WadStack::new(wads.next().context("there is no WAD in it")?, wads);
    let name = map.or(wads.maps().first().copied()).context("it has no maps to draw")?;
    let (map, tables) = (Map::load(&wads, name)?, Tables::default());

    let mut plan = Plan::of(&map);
    for thing in &map.things {
        match tables.kind_numbered(thing.kind.into()).map(|kind| (kind, &tables[kind])) {
            _ if thing.kind == MapThing::DEATHMATCH_START => {
                plan.dot(thing.position(), 12, STARTS.0, "Deathmatch start")
            }
            _ if (1..=4).contains(&thing.kind) => {
                plan.dot(thing.position(), 16, STARTS.0, &format!("Player {}", thing.kind))
            }
            Some((kind, info)) if info.flags.contains(ThingFlags::ITEM) => {
                plan.dot(thing.position(), 8, ITEMS.0, kind.name())
            }
            Some((kind, info))
                if info.flags.contains(ThingFlags::COUNTS_AS_KILL)
                    || kind == ThingKind::LostSoul =>
            {
                plan.dot(thing.position(), info.radius.floor(), MONSTERS.0, kind.name());
            }
            _ => {}
        }
    }
    [STARTS, MONSTERS, ITEMS]
        .into_iter()
        .for_each(|(colour, meaning)| plan.legend(colour, meaning));
    write_file(output, plan.to_string().as_bytes())
}
