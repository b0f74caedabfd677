//! Files with the oddities that real ones have.

use ticlock_wad_tools::{WadWriter, builtin};

use crate::support::*;

/// A name and its bytes.
type Entry<'a> = (&'a str, &'a [u8]);

const PLAY: &str = "play --headless --tics 3";

/// A demo of three idle tics on MAP01 or E1M1, with another port's footer if `port` is not empty.
fn demo(port: &str, command_line: &str) -> Vec<u8> {
    let footer = WadWriter::pwad().add("PORTNAME", port).add("CMDLINE", command_line).finish();
    let header = demo_header(3);
    [&header[..], &[0; 12], &[0x80], if port.is_empty() { &[] } else { &footer }].concat()
}

fn wad(lumps: &[Entry]) -> Vec<u8> {
    let mut wad = WadWriter::pwad();
    lumps.iter().for_each(|&(name, bytes)| _ = wad.add(name, bytes));
    wad.finish()
}

fn starting_with(health: u32) -> String {
    format!("Misc 0\nInitial Health = {health}\n")
}

/// The first player's health as a recording starts.
fn health(home: &Home, words: &str) -> u32 {
    let state = home.run(&format!("demo trace {words} --at 0")).output();
    state.split(' ').find_map(|field| field.strip_prefix("health=")).unwrap().parse().unwrap()
}

#[test]
fn patches_are_applied_in_the_order_of_the_port_that_recorded_the_demo() {
    let home = Home::new();
    home.write("a.wad", wad(&[("DEHACKED", starting_with(50).as_bytes())]));
    home.write("b.deh", starting_with(70));
    let files = "--file a.wad --deh b.deh";
    for (port, expected) in [("", 50), ("Crispy Doom", 50), ("Woof", 50), ("dsda-doom", 70)] {
        home.write("run.lmp", demo(port, ""));
        assert_eq!(health(&home, &format!("run.lmp {files}")), expected, "{port}");
    }
    assert_eq!(health(&home, &format!("run.lmp {files} --dialect chocolate")), 50);
    for (flag, expected) in [("-nosound", 70), ("-dehlump", 50)] {
        home.run(&format!("{flag} {files} --headless --tics 3 --record own.lmp --force")).output();
        assert_eq!(health(&home, "own.lmp"), expected, "{flag}");
    }
}

/// The first release's code recorded these, with a patch and markers that it misread.
#[test]
fn recordings_of_the_first_release_keep_its_reading_of_their_files() {
    let home = Home::new();
    home.write("add.wad", include_bytes!("fixtures/release-1/add.wad"));
    home.write("flawed.deh", include_bytes!("fixtures/release-1/flawed.deh"));
    home.write("run.lmp", include_bytes!("fixtures/release-1/run.lmp"));
    home.write("run.tlm", include_bytes!("fixtures/release-1/run.tlm"));
    home.run("demo convert run.lmp -o copy.tlm").output();
    home.run(&format!("{PLAY} --load run.tlm --record more.tlm")).output();
    let (host, address) = home.host("--load run.tlm --tics 110 --record match.tlm");
    let guest = home.join(&address, "").finish().json();
    assert_eq!(host.finish().json()["checksum"], guest["checksum"]);
    for name in ["run.lmp", "run.tlm", "copy.tlm", "more.tlm", "match.tlm"] {
        home.run(&format!("demo verify {name}")).with_status(0);
        assert_eq!(health(&home, name), 70, "{name}");
    }
    assert_ne!(home.run("demo verify run.lmp --dialect ticlock").status, Some(0));
}

#[test]
fn a_demos_files_are_found_in_its_own_zip() {
    let (home, add_on) = (Home::new(), wad(&[("DEHACKED", starting_with(50).as_bytes())]));
    let other = wad(&[("DEHACKED", starting_with(60).as_bytes())]);
    let named = demo("dsda-doom", "-file \"A.WAD\"");
    home.write(
        "named.zip",
        zip(&[("run.lmp", &named), ("wads/a.wad", &add_on), ("b.wad", &other)]),
    );
    home.write("plain.zip", zip(&[("run.lmp", &demo("", "")), ("a.wad", &add_on)]));
    assert_eq!(["named.zip", "plain.zip"].map(|name| health(&home, name)), [50, 50]);
}

#[test]
fn a_missing_file_is_a_warning_unless_its_hash_is_known() {
    let home = Home::new();
    home.write("run.lmp", demo("Woof", "-file \"extras.wad\""));
    let run = home.run("demo verify run.lmp").with_status(0);
    assert!(run.err.contains("extras.wad, which was not found"), "{}", run.err);
    home.write("own.lmp", include_bytes!("fixtures/release-1/run.lmp"));
    home.run("demo trace own.lmp").refused(&["needs add.wad", "games/doom"]);
}

#[test]
fn a_failed_search_lists_its_places() {
    let (home, words) = (Home::new(), format!("{PLAY} --iwad nowhere"));
    let mut usual = home.command(BINARY, &words);
    usual.env_remove("TICLOCK_HOME");
    home.launch(usual).finish().refused(&["current folder", "games/doom", "Steam"]);
    assert!(!home.run(&words).with_status(2).err.contains("Steam"));
}

#[test]
fn a_file_that_is_not_a_wad_is_one_lump() {
    let home = Home::new();
    home.write("dehacked.txt", starting_with(50));
    home.write("map01.lmp", demo("", ""));
    assert_eq!(health(&home, "map01.lmp --file dehacked.txt --file map01.lmp"), 50);
    home.run(&format!("{PLAY} --file dehacked.txt --record own.lmp")).output();
    assert_eq!(health(&home, "own.lmp"), 50);
}

#[test]
fn what_cannot_be_drawn_or_heard_is_warned_of_by_play_and_check_alike() {
    let home = Home::new();
    let png: &[u8] = b"\x89PNG, and the rest";
    let cases: [(&[Entry], &str); 7] = [
        (&[("D_RUNNIN", b"OggS, and the rest")], "D_RUNNIN in a.wad: it is damaged, or is not PCM"),
        (&[("DSPISTOL", b"RIFF, and the rest")], "DSPISTOL in a.wad: not heard"),
        (&[("TITLEPIC", png)], "TITLEPIC in a.wad: not drawn, as it is a PNG"),
        (
            &[("SS_START", b""), ("PLAYA1", b"cut short"), ("SS_END", b"")],
            "PLAYA1 in a.wad: not drawn",
        ),
        (
            &[("FF_START", b""), ("NEW", png), ("FF_END", b"")],
            "NEW in a.wad: it is among the flats",
        ),
        (&[("FF_START", b"")], "a.wad: its FF_START has no end marker"),
        (&[("PNAMES", &[0; 4])], "no loaded WAD has its patch"),
    ];
    for (lumps, words) in cases {
        home.write("a.wad", wad(lumps));
        for command in [format!("{PLAY} --file a.wad"), "wad check a.wad".into()] {
            let run = home.run(&command).with_status(0);
            assert!(run.err.contains(words), "{}", run.err);
        }
    }
}

#[test]
fn check_takes_an_add_on_as_one_even_if_it_calls_itself_an_iwad() {
    let home = Home::new();
    home.write("a.wad", [b"IWAD", &room_wad("MAP05", 256)[4..]].concat());
    assert!(home.run("wad check a.wad").output().starts_with("MAP05  playable alone"));
    home.run("a.wad --headless --tics 1").output();
}

#[test]
fn chex_quest_is_played_with_its_patch_or_says_that_it_is_not() {
    let (home, mut chex) = (Home::new(), WadWriter::pwad());
    let iwad = builtin::iwad();
    for &lump in iwad.lumps() {
        let name = if lump.name == "MAP01".into() { "E1M1".into() } else { lump.name };
        chex.add(name, iwad.read_lump(lump).unwrap());
    }
    home.write("CHEX.WAD", chex.finish());
    assert!(home.run(PLAY).with_status(0).err.contains("chex.deh was not found"));
    home.write("chex.deh", starting_with(50));
    home.write("run.lmp", demo("", ""));
    home.run(&format!("{PLAY} --record own.lmp")).output();
    assert_eq!(["run.lmp", "own.lmp"].map(|name| health(&home, name)), [50, 50]);
    assert_eq!(home.recording("own.lmp").unwrap().settings.version.to_string(), "chex");
}
