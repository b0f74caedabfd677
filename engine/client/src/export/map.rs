//! A map from above, with its starts, monsters and items.

use ticlock_sim::tables::{Tables, ThingFlags, ThingKind};
use ticlock_wad_tools::map::{Map, MapThing, Plan};

const STARTS: (&str, &str) = ("#66dd66", "starts");
const MONSTERS: (&str, &str) = ("#ff5c5c", "monsters");
const ITEMS: (&str, &str) = ("#ffd54f", "items");

/// The map as SVG.
pub fn map_svg(map: &Map) -> String {
    let (mut plan, tables) = (Plan::of(map), Tables::default());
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
    plan.to_string()
}
