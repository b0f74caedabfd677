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

fn asks_for_boom(map: &str, keys: &str) -> bool {
    let info = format!("map {map} {{ {keys} }}");
    let setup = GameSetup::on(map.parse().unwrap(), &room()).with_lump("UMAPINFO", &info);
    let content = setup.content(Patches::default());
    let needs = Requirement::of(content.wads(), content.patches());
    needs.is_some_and(|needs| needs.version == GameVersion::Boom)
}

#[test]
fn every_change_to_the_order_of_levels_asks_for_boom() {
    let changes = [
        ("MAP01", r#"next = "MAP03""#),
        ("MAP03", r#"nextsecret = "MAP31""#),
        ("MAP15", r#"nextsecret = "MAP32""#),
        ("MAP05", "endgame = true"),
        ("MAP32", "endcast = true"),
        ("MAP30", r#"next = "MAP31""#),
        ("MAP31", r#"next = "MAP32""#),
        ("E1M3", r#"nextsecret = "E1M7""#),
        ("E1M5", r#"endpic = "CREDIT""#),
        ("E1M8", r#"next = "E1M9""#),
        ("E1M8", "endgame = false"),
        ("E1M9", r#"next = "E1M2""#),
    ];
    let missed = changes.iter().filter(|(map, keys)| !asks_for_boom(map, keys));
    assert_eq!(Vec::from_iter(missed), [&("", ""); 0]);
}

#[test]
fn spelling_out_the_usual_order_asks_for_nothing() {
    for (map, keys) in [
        ("MAP01", r#"next = "MAP02" endgame = false"#),
        ("MAP15", r#"next = "MAP16" nextsecret = "MAP31""#),
        ("MAP30", r#"next = "MAP31" endcast = true"#),
        ("MAP31", r#"next = "MAP16" nextsecret = "MAP32""#),
        ("MAP32", r#"next = "MAP16""#),
        ("E1M3", r#"next = "E1M4" nextsecret = "E1M9""#),
        ("E1M8", r#"endpic = "CREDIT""#),
        ("E2M9", r#"next = "E2M6""#),
    ] {
        assert!(!asks_for_boom(map, keys), "{map}: {keys}");
    }
}
