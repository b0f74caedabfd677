//! Where `UMAPINFO` sends the players.

use ticlock_sim::*;
use ticlock_wad_tools::MapName;

use crate::setup::number::*;
use crate::setup::*;

fn exit_under(version: GameVersion, info: &str) -> Play {
    let map = switch_room(hall(), EXIT_SWITCH);
    let setup =
        GameSetup::new(&map).and(MapName::Numbered(2), &map).and(MapName::Numbered(40), &map);
    setup.with_lump("UMAPINFO", info).under(version).start().press(USE)
}

#[test]
fn the_next_map_is_obeyed_from_boom_on() {
    let next = |version| {
        exit_under(version, r#"map MAP01 { next = "MAP40" }"#).skip_tally().state().level.map
    };
    assert_eq!([GameVersion::Doom19, GameVersion::Boom].map(next), [2, 40].map(MapName::Numbered));
}

#[test]
fn a_story_comes_before_the_next_map() {
    let play =
        exit_under(GameVersion::Mbf21, r#"map MAP01 { intertext = "So", "on" }"#).skip_tally();
    assert!(matches!(play.state().phase, Phase::Finale(_)));
    let play = play.until(IDLE, |state| state.phase == Phase::Level);
    assert_eq!(play.state().level.map, MapName::Numbered(2));
}

#[test]
fn any_map_can_end_the_game_with_no_tally() {
    let play = exit_under(GameVersion::Mbf21, "map MAP01 { endcast = true nointermission = true }");
    assert!(matches!(play.wait(2).state().phase, Phase::Finale(Finale { next: None, .. })));
}

#[test]
fn a_damaged_lump_is_warned_of_and_play_goes_on() {
    let play = exit_under(GameVersion::Mbf21, "map MAP01 { next = ").skip_tally();
    assert!(!play.game.content().map_info().warnings().is_empty());
    assert_eq!(play.state().level.map, MapName::Numbered(2));
}
