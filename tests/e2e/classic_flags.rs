//! Doom's own spellings, as launchers and habit use them.

use crate::support::*;

/// What `demo info` says of a game that is started with these flags.
fn started_with(home: &Home, flags: &str) -> serde_json::Value {
    home.run(&format!("{flags} -record run --headless --tics 3 --force")).with_status(0);
    home.run("demo info run.lmp --json").json()
}

#[test]
fn a_launchers_command_line_starts_the_game_that_it_describes() {
    let home = Home::new();
    home.write("a.wad", room_wad("MAP05", 256));
    home.write("b.wad", room_wad("MAP06", 256));
    let flags = "-IWAD builtin -file a.wad -merge b.wad -warp 5 -skill 4 -skill 1 -altdeath -fast -nosound -mb 16";
    let info = started_with(&home, flags);
    assert_eq!(
        [&info["map"], &info["mode"], &info["options"][0]],
        ["MAP05", "altdeath", "fast monsters"]
    );
    assert_eq!(info["skill"], 4);
    assert_eq!([&info["files"][1]["name"], &info["files"][2]["name"]], ["b.wad", "a.wad"]);
}

#[test]
fn words_and_values_are_read_as_loosely_as_doom_reads_them() {
    let home = Home::new();
    home.write("a.wad", room_wad("MAP03", 256));
    for (flags, map, skill, mode) in [
        ("-file a.wad +map map01 -warp 3 +set sv_cheats 1", "MAP03", 3, "coop"),
        ("-warp 2 1 stray -2", "MAP02", 3, "coop"),
        ("-warp 02x -skill 4.0", "MAP02", 4, "coop"),
        ("-warp 0 -skill 9 -timer 0", "MAP01", 5, "coop"),
        ("-warp -skill 2 -iwad", "MAP01", 2, "coop"),
        ("-episode 2 -fast -respawn -fast", "MAP01", 3, "coop"),
        ("-deathmatch -timer 5min -altdeath -avg -fullscreen -window", "MAP01", 3, "altdeath"),
    ] {
        let info = started_with(&home, flags);
        assert_eq!([&info["map"], &info["mode"]], [map, mode], "{flags}");
        assert_eq!(info["skill"], skill, "{flags}");
    }
}

#[test]
fn a_response_file_and_a_bare_wad_work() {
    let home = Home::new();
    home.write("my maps.wad", room_wad("MAP09", 256));
    home.write("flags.txt", "-file \"my maps.wad\"\r\n-skill 2\r\n");
    assert_eq!(started_with(&home, "@flags.txt")["skill"], 2);
    home.write("room.wad", room_wad("MAP07", 256));
    assert_eq!(started_with(&home, "room.wad")["map"], "MAP07");
}

#[test]
fn playback_flags_choose_the_demo_command() {
    let home = Home::new();
    started_with(&home, "-warp 1");
    assert!(home.run("run.lmp --headless").output().contains("3 tics"));
    assert!(home.run("-playdemo run --headless").output().contains("3 tics"));
    home.run("-nosound -nodraw -timedemo run -statdump stats.txt").with_status(0);
    assert_eq!(home.read("stats.txt"), b"");
}

#[test]
fn a_flag_that_would_change_play_is_refused_and_a_strange_one_is_mentioned() {
    let home = Home::new();
    home.run("-complevel 7").refused(&["-complevel 7", "1.9"]);
    home.run("-playdemo").refused(&["-playdemo needs a value"]);
    let run = home.run("-vidmode gl --headless --tics 1").with_status(0);
    assert!(run.err.contains("ignored -vidmode gl"), "{}", run.err);
}
