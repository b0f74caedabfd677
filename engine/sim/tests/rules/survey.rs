//! What a survey says of a map, against what a game of it does.

use ticlock_sim::GameVersion::{Boom, Doom19};
use ticlock_sim::*;

use crate::setup::number::*;
use crate::setup::*;

#[test]
fn a_music_changer_is_called_unknown_only_where_it_is_left_out() {
    let mut map = room();
    map.thing(14_101, (100, 100), 0);
    for (version, things, is_unknown) in [(Doom19, 1, true), (Boom, 2, false)] {
        let play = GameSetup::new(&map).under(version).start();
        assert_eq!(play.state().level.things().count(), things);
        let warnings = Survey::of(play.game.content(), MAP01).warnings;
        let is_warned = warnings.iter().any(|it| it.contains("unknown type 14101"));
        assert_eq!(is_warned, is_unknown, "{version}: {warnings:?}");
    }
}

#[test]
fn deathmatch_starts_past_the_tenth_count_from_boom_on() {
    let mut map = room();
    (0..12).for_each(|index| _ = map.thing(DEATHMATCH_START, (100 + 64 * index, 100), 0));
    let starts =
        |setup: GameSetup| Survey::of(setup.start().game.content(), MAP01).deathmatch_starts;
    let plain = GameSetup::new(&map);
    let (chosen, declared) =
        (plain.clone().under(Boom), plain.clone().with_lump("COMPLVL", "boom"));
    assert_eq!([plain, chosen, declared].map(starts), [10, 12, 12]);
}
