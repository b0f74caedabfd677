//! The `wad` commands.

use ticlock_wad_tools::WadWriter;

use crate::support::*;

#[test]
fn list_shows_each_lump() {
    let home = Home::new();
    home.write("room.wad", room_wad("MAP03", 256));
    let lumps = home.run("wad list room --json").json();
    assert_eq!([&lumps[0]["name"], &lumps[1]["name"]], ["MAP03", "THINGS"]);
    assert_eq!(home.run("wad list room.wad").output().lines().count(), 11);
}

#[test]
fn extract_keeps_odd_and_repeated_names_inside_the_folder() {
    let (home, mut wad) = (Home::new(), WadWriter::pwad());
    wad.add("../EVIL", "up").add("TWIN", "first").add("TWIN", "second");
    home.write("odd.wad", wad.finish());
    home.run("wad extract odd.wad -o out").with_status(0);
    assert_eq!(home.read("out/%2E%2E%2FEVIL.lmp"), b"up");
    assert_eq!(
        [home.read("out/TWIN.lmp"), home.read("out/TWIN~2.lmp")],
        [&b"first"[..], b"second"]
    );
    home.run("wad extract odd.wad -o out").refused(&["already exists", "--force"]);
    home.run("wad extract odd.wad NOPE").refused(&["NOPE"]);
}

#[test]
fn an_extracted_map_is_a_wad_that_can_be_played() {
    let home = Home::new();
    home.run("wad extract builtin map02").with_status(0);
    let maps = home.run("wad check MAP02.wad --json").json();
    assert_eq!(maps[0]["map"], "MAP02");
    assert_eq!([&maps[0]["coop_starts"], &maps[0]["deathmatch_starts"]], [4, 8]);
}

#[test]
fn check_fails_a_map_that_cannot_be_played_and_says_why() {
    let (home, mut wad) = (Home::new(), WadWriter::pwad());
    wad.marker("MAP01").add("TEXTMAP", "namespace = \"zdoom\";").marker("ENDMAP");
    home.write("modern.wad", wad.finish());
    let report = home.run("wad check modern.wad").with_status(1).out;
    assert!(report.contains("not playable") && report.contains("UDMF"), "{report}");
}

#[test]
fn map_draws_the_walls_and_the_starts() {
    let home = Home::new();
    home.write("room.wad", room_wad("E2M3", 256));
    let svg = home.run("wad map room.wad").output();
    assert!(svg.starts_with("<svg") && svg.contains("E2M3") && svg.contains("256 -256"), "{svg}");
    assert_eq!(svg.matches("<circle").count(), 4);
}

#[test]
#[ignore = "needs Freedoom and FreeDM"]
fn every_free_map_passes_the_check() {
    for iwad in [FREEDM, FREEDOOM_2] {
        assert_eq!(
            Home::new().run(&format!("wad check {iwad}")).output().matches("  playable ").count(),
            32
        );
    }
}
