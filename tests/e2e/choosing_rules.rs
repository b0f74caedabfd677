//! Which version's rules a game's files are played by, and how that is told.

use ticlock_wad_tools::map::{Area, LineFlags, MapBuilder};
use ticlock_wad_tools::{MapName, WadWriter};

use crate::support::*;

/// A room whose west wall has these properties, and some other lumps.
fn wad((special, tag, flags): (u16, u16, u16), lumps: &[(&str, &str)]) -> Vec<u8> {
    let (mut map, mut wad) = (MapBuilder::new(), WadWriter::pwad());
    map.add(Area::rect((0, 0), (256, 256)).walls("BRICKS").flats("SLABS", "BEAMS").tag(1));
    map.line((0, 0), (0, 256)).special(special).tag(tag).flags(LineFlags::from_bits_retain(flags));
    map.thing(1, (128, 128), 0);
    map.write(MapName::Numbered(1), &mut wad).unwrap();
    lumps.iter().for_each(|&(name, text)| _ = wad.add(name, text));
    wad.finish()
}

/// The version that a new game is recorded as, and what was said as it started.
fn played_as(home: &Home, flags: &str) -> (String, String) {
    let play = format!("play --headless --tics 3 --file a.wad --record a.lmp --force {flags}");
    let said = home.run(&play).with_status(0).err;
    home.run("demo verify a.lmp").with_status(0);
    (home.run("demo info a.lmp --json").json()["game_version"].as_str().unwrap().into(), said)
}

#[test]
fn the_rules_follow_what_the_files_use_and_junk_does_not_count() {
    let (home, plain) = (Home::new(), (0, 0, 0));
    let mbf21_patch = "Thing 12\nMBF21 Bits = 1\n";
    let cases: [(_, &[_], _, _); 10] = [
        ((242, 1, 0), &[], "boom", "MAP01 has line type 242"),
        ((242, 9, 0), &[], "1.9", ""),
        ((271, 1, 0), &[], "1.9", ""),
        ((1, 0, 0xfe00), &[], "1.9", ""),
        ((1024, 1, 0), &[], "mbf21", "line type 1024"),
        (plain, &[("DEHACKED", mbf21_patch)], "mbf21", "a patch uses"),
        (plain, &[("UMAPINFO", "map MAP01 { levelname = \"Hall\" }")], "1.9", ""),
        (plain, &[("UMAPINFO", "map MAP01 { next = \"MAP01\" }")], "boom", "UMAPINFO gives"),
        (plain, &[("COMPLVL", "\u{feff}MBF\r\n")], "mbf", "the COMPLVL lump says mbf"),
        ((242, 1, 0), &[("COMPLVL", "vanilla")], "1.9", ""),
    ];
    for (line, lumps, version, reason) in cases {
        home.write("a.wad", wad(line, lumps));
        let (played, said) = played_as(&home, "");
        assert_eq!((&*played, said.contains("because")), (version, !reason.is_empty()), "{said}");
        assert!(said.contains(reason), "{said}");
        let needs = if version == "1.9" { "vanilla" } else { version };
        assert_eq!(home.run("wad check a.wad --json").json()[0]["needs"], needs);
    }
}

#[test]
fn the_flag_wins_with_a_warning_if_it_gives_too_little() {
    let home = Home::new();
    home.write("a.wad", wad((242, 1, 0), &[]));
    let (played, said) = played_as(&home, "--game-version 1.9");
    assert!(played == "1.9" && said.contains("these files need boom"), "{said}");
    let (played, said) = played_as(&home, "--game-version mbf21");
    assert!(played == "mbf21" && !said.contains("because"), "{said}");
}

#[test]
fn an_options_lump_reaches_a_new_games_header() {
    const MBF21_RECOIL: usize = 13;
    let home = Home::new();
    let recoil = |options| {
        home.write("a.wad", wad((0, 0, 0), &[("COMPLVL", "mbf21"), ("OPTIONS", options)]));
        played_as(&home, "");
        home.read("a.lmp")[MBF21_RECOIL]
    };
    assert_eq!(["# weapon_recoil 1", "junk\r\nweapon_recoil  1 # kick\r\n"].map(recoil), [0, 1]);
}
