//! Saying, without playing it, whether a map can be played and by how many.

use std::collections::BTreeSet;

use ticlock_wad_tools::map::{MapThing, ThingOptions};
use ticlock_wad_tools::{MapName, Name};

use crate::world::{DOOM2_MONSTERS, is_known_sector_type};
use crate::{Content, GameError, Seat};

/// What a map offers, and what is wrong with it.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Survey {
    /// How many players, from player 1 on, have starts of their own.
    pub coop_starts: usize,
    /// How many deathmatch starts the game uses.
    pub deathmatch_starts: usize,
    /// What stops it from loading, on some skill or in some mode.
    pub faults: Vec<GameError>,
    /// What is odd about it, in words.
    pub warnings: Vec<String>,
}

impl Survey {
    /// Looks over `map`.
    pub fn of(content: &Content, map: MapName) -> Self {
        let geometry = match content.geometry(map) {
            Ok(geometry) => geometry,
            Err(error) => return Self { faults: vec![error.into()], ..Self::default() },
        };
        let things = &geometry.map.things;
        let has_start = |&player: &i16| things.iter().any(|thing| thing.kind == player);
        let mut survey = Self {
            coop_starts: (1..=Seat::VANILLA_COUNT as i16).take_while(has_start).count(),
            deathmatch_starts: geometry.deathmatch_starts.len(),
            faults: unknown_things(content, things)
                .map(|kind| GameError::UnknownThing { map, kind })
                .collect(),
            warnings: geometry.map.warnings.iter().map(ToString::to_string).collect(),
        };
        if survey.coop_starts + survey.deathmatch_starts == 0 {
            survey.faults.push(GameError::NoStarts { map });
        }
        let specials: BTreeSet<_> =
            geometry.map.sectors.iter().map(|sector| sector.special).collect();
        for special in specials.into_iter().filter(|&special| !is_known_sector_type(special)) {
            survey
                .warnings
                .push(format!("standing in its sectors of unknown type {special} ends the game"));
        }
        if content.wads().iwad_kind().has_episodes()
            && things.iter().any(|thing| DOOM2_MONSTERS.contains(&thing.kind))
        {
            survey
                .warnings
                .push("it has a Doom II monster, so that and every later thing is left out".into());
        }
        survey.warnings.extend(describe_missing(&geometry.missing_pictures));
        survey
    }
}

fn unknown_things(content: &Content, things: &[MapThing]) -> impl Iterator<Item = i16> {
    let spawned = things.iter().filter(|thing| thing.options.intersects(ThingOptions::ALL_SKILLS));
    let kinds: BTreeSet<_> = spawned.map(|thing| thing.kind).collect();
    let is_start =
        |kind: i16| kind <= Seat::VANILLA_COUNT as i16 || kind == MapThing::DEATHMATCH_START;
    let tables = content.patches().tables();
    kinds
        .into_iter()
        .filter(move |&kind| !is_start(kind) && tables.kind_numbered(kind.into()).is_none())
}

fn describe_missing(pictures: &BTreeSet<Name>) -> Option<String> {
    let (example, count) = (pictures.first()?, pictures.len());
    Some(format!(
        "no loaded WAD has {count} of its pictures, such as {example}; it may be for another IWAD"
    ))
}
