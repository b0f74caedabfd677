//! Saying, without playing it, whether a map can be played and by how many.

use std::collections::BTreeSet;

use ticlock_wad_tools::graphics::{Colormaps, Palettes};
use ticlock_wad_tools::map::{Map, MapThing, ThingOptions};
use ticlock_wad_tools::{MapName, Name, WadError};

use crate::error::OTHER_PORT;
use crate::geometry::MAX_DEATHMATCH_STARTS;
use crate::requirement::{latest, sector_type_since};
use crate::tables::{KindId, ThingFlags};
use crate::world::{DOOM2_MONSTERS, is_known_sector_type};
use crate::{Content, GameError, Requirement, Seat};

/// What Boom shows for things that are not meant to be seen.
const BLANK_SPRITE: &str = "TNT1";
const PLAYER_STARTS: std::ops::RangeInclusive<i16> = 1..=Seat::VANILLA_COUNT as i16;

/// What a map offers, and what is wrong with it.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Survey {
    /// How many players, from player 1 on, have starts of their own.
    pub coop_starts: usize,
    /// How many deathmatch starts the game uses.
    pub deathmatch_starts: usize,
    /// What stops it from being played at all.
    pub faults: Vec<GameError>,
    /// What is odd about it, in words.
    pub warnings: Vec<String>,
    /// The rules that it and the patches need, unless Doom's own will do.
    pub needs: Option<Requirement>,
}

impl Survey {
    /// Looks over `map`.
    pub fn of(content: &Content, map: MapName) -> Self {
        let level = match Map::load(content.wads(), map) {
            Ok(level) => level,
            Err(error) => return Self { faults: vec![error.into()], ..Self::default() },
        };
        let iwad = content.wads().iwad_kind();
        let entry =
            content.map_info().entry(map).and_then(|it| Requirement::of_entry(iwad, map, it));
        let patches = content.patches();
        let needs = Requirement::declared(content.wads()).or_else(|| {
            latest(
                [Requirement::of_map(&level, patches), Requirement::of_patches(patches), entry]
                    .into_iter()
                    .flatten(),
            )
        });
        let needs = needs.filter(|needs| !needs.version.is_vanilla());
        // Another map of the set, or a flag, may have chosen a later version.
        let is_extended = needs.is_some() || patches.tables().is_extended();
        let most_starts = if is_extended { usize::MAX } else { MAX_DEATHMATCH_STARTS };
        // Vanilla quirk (P_LoadThings): a Doom II monster in Doom 1 ends the list.
        let doom1 = iwad.has_episodes() && !is_extended;
        let ends_list = |thing: &MapThing| doom1 && DOOM2_MONSTERS.contains(&thing.kind);
        let things = level.things.split(ends_list).next().unwrap_or_default();
        let has_start = |&player: &i16| things.iter().any(|thing| thing.kind == player);
        let starts = level.things.iter().filter(|thing| thing.kind == MapThing::DEATHMATCH_START);
        let mut survey = Self {
            coop_starts: PLAYER_STARTS.take_while(has_start).count(),
            deathmatch_starts: starts.take(most_starts).count(),
            faults: damaged_colours(content).map(GameError::from).collect(),
            warnings: level.warnings.iter().map(ToString::to_string).collect(),
            needs,
        };
        if survey.deathmatch_starts == 0 && !PLAYER_STARTS.into_iter().any(|it| has_start(&it)) {
            survey.faults.push(GameError::NoStarts { map });
        }
        let describe = |fault| format!("{fault}; that and any like it were worked around");
        survey.warnings.extend(level.mended.map(describe));
        if things.len() < level.things.len() {
            survey
                .warnings
                .push("it has a Doom II monster, so that and every later thing is left out".into());
        }
        survey.warnings.extend(describe_things(content, things).into_iter().flatten());
        survey.warnings.extend(describe_unknown_sectors(&level, is_extended));
        survey.warnings.extend(describe_missing_pictures(content, &level));
        survey
    }
}

/// Nothing can be drawn without these.
fn damaged_colours(content: &Content) -> impl Iterator<Item = WadError> {
    let faults = [Palettes::load(content.wads()).err(), Colormaps::load(content.wads()).err()];
    faults.into_iter().flatten().filter(|fault| !matches!(fault, WadError::MissingLump(_)))
}

/// The first few of `items`, unless there are none.
fn listed<T: ToString>(items: impl IntoIterator<Item = T>) -> Option<String> {
    const MOST_SHOWN: usize = 5;
    let mut shown = Vec::from_iter(items.into_iter().take(MOST_SHOWN + 1).map(|it| it.to_string()));
    if let Some(last) = shown.get_mut(MOST_SHOWN) {
        *last = "and more".into();
    }
    (!shown.is_empty()).then(|| shown.join(", "))
}

fn describe_things(content: &Content, things: &[MapThing]) -> [Option<String>; 2] {
    let (wads, patches) = (content.wads(), content.patches());
    let tables = patches.tables();
    let spawned = things.iter().filter(|thing| thing.options.intersects(ThingOptions::ALL_SKILLS));
    let mut numbers = BTreeSet::from_iter(spawned.map(|thing| thing.kind));
    numbers.retain(|&number| number > *PLAYER_STARTS.end() && number != MapThing::DEATHMATCH_START);
    let kind = |number: i16| tables.kind_of_map_thing(number);
    let unknown = listed(numbers.iter().filter(|&&number| kind(number).is_none()));

    let sprite_of = |&lump| wads.lump(lump).name.as_bytes().first_chunk::<4>().copied();
    let mut sprites = Vec::from_iter(wads.sprite_lumps().iter().filter_map(sprite_of));
    sprites.dedup();
    let is_invisible = |kind: KindId| {
        let sprite = patches.sprite_named(tables[tables[kind].spawn].sprite).unwrap_or_default();
        let is_there = sprite.as_bytes().first_chunk().is_some_and(|it| sprites.contains(it));
        !is_there && sprite != BLANK_SPRITE && !tables[kind].flags.contains(ThingFlags::UNSEEN)
    };
    let invisible = listed(numbers.iter().filter(|&&it| kind(it).is_some_and(is_invisible)));
    [
        unknown.map(|types| format!("its things of unknown type {types} are left out; {OTHER_PORT}")),
        invisible.map(|types| {
            format!("no loaded WAD has sprites for its things of type {types}; it may be for another IWAD")
        }),
    ]
}

fn describe_unknown_sectors(level: &Map, is_extended: bool) -> Option<String> {
    let specials = BTreeSet::from_iter(level.sectors.iter().map(|sector| sector.special));
    let is_known = |special| {
        is_known_sector_type(special) || is_extended && sector_type_since(special).is_some()
    };
    let types = listed(specials.into_iter().filter(|&special| !is_known(special)))?;
    Some(format!("its sectors of unknown type {types} do nothing; it may be for another engine"))
}

fn describe_missing_pictures(content: &Content, level: &Map) -> Option<String> {
    // Their fronts name colormaps and translucency maps where textures would be.
    const WATER_AND_GLASS: [u16; 2] = [242, 260];
    let controls = level.lines.iter().filter(|line| WATER_AND_GLASS.contains(&line.special));
    let controls = BTreeSet::from_iter(controls.map(|line| line.front.index()));
    let sides = level.sides.iter().enumerate().filter(|(index, _)| !controls.contains(index));
    let walls = sides.flat_map(|(_, side)| [side.upper, side.middle, side.lower]);
    let walls = walls.filter(|&it| !it.is_no_texture() && content.textures().find(it).is_none());
    let flats = level.sectors.iter().flat_map(|sector| [sector.floor_flat, sector.ceiling_flat]);
    let missing: BTreeSet<Name> =
        walls.chain(flats.filter(|&name| content.flats().find(name).is_none())).collect();
    let (example, count) = (missing.first()?, missing.len());
    Some(format!(
        "no loaded WAD has {count} of its pictures, such as {example}; it may be for another IWAD"
    ))
}
