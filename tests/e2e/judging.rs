//! `demo verify` and `demo diff` as a demo archive's moderator uses them.

use std::fs;

use serde_json::{Value, json};
use ticlock_wad_tools::map::{Area, MapBuilder};
use ticlock_wad_tools::{MapName, WadWriter};

use crate::support::*;

/// Three corridors, each with a key on the way to its exit.
fn track_wad() -> Vec<u8> {
    const WALK_TO_EXIT: u16 = 52;
    const BLUE_CARD: i16 = 5;
    let mut wad = WadWriter::pwad();
    for number in 1..=3 {
        let mut map = MapBuilder::new();
        let hall = map.add(Area::rect((0, 0), (800, 128)));
        let porch = map.add(Area::rect((800, 0), (900, 128)).light(255));
        map.between(hall, porch).special(WALK_TO_EXIT);
        map.thing(1, (64, 64), 0);
        map.thing(BLUE_CARD, (400, 64), 0);
        map.write(MapName::Numbered(number), &mut wad).unwrap();
    }
    wad.finish()
}

/// Straight on at `speed`, on skill 4, tapping use to skip each tally.
fn run(speed: u8, tics: u32) -> Vec<u8> {
    let commands = (0..tics).flat_map(|tic| [speed, 0, 0, (tic % 2 * 2) as u8]);
    demo_header(4).into_iter().chain(commands).chain([0x80]).collect()
}

fn home_with_track() -> Home {
    let home = Home::new();
    home.write("track.wad", track_wad());
    home
}

#[test]
fn the_total_adds_whole_seconds_and_is_checked_against_the_text() {
    let home = home_with_track();
    home.write("movie.lmp", run(50, 160));
    home.write("MOVIE.TXT", "Pwad: track.wad\r\nTime: 0:02\r\nCategory: UV-Max\r\n");
    let text = home.run("demo verify movie.lmp").output();
    for phrase in [
        "MAP02   0:01.54",
        "Total   0:02\n",
        "Category: UV Speed",
        "The IWAD is guessed",
        "MOVIE.TXT claims 0:02, which is so",
        "claims UV Max, which is NOT so",
    ] {
        assert!(text.contains(phrase), "{phrase}: {text}");
    }
    let report = home.run("demo verify movie.lmp --iwad builtin --json").json();
    let keys = ["time", "total_seconds", "category", "iwad_guessed"].map(|key| &report[key]);
    assert_eq!(json!(keys), json!(["0:02", 2, "UV Speed", false]));
    assert!(home.run("demo info movie.lmp").output().contains("track.wad, says MOVIE.TXT"));

    home.run("-playdemo movie -analysis").with_status(0);
    assert!(home.read("analysis.txt").ends_with(b"category UV Speed\nsignature 0\n"));
}

#[test]
fn require_exit_fails_a_run_that_never_finishes_or_stops_short_of_its_claim() {
    let home = home_with_track();
    for (name, tics, claim, status) in
        [("none", 30, "0:01", 1), ("short", 100, "0:03", 1), ("whole", 100, "0:01.54", 0)]
    {
        home.write(&format!("{name}.lmp"), run(50, tics));
        home.write(&format!("{name}.txt"), format!("Wad: track\nTime: {claim}"));
        home.run(&format!("demo verify {name}.lmp")).with_status(0);
        home.run(&format!("demo verify {name}.lmp --require-exit")).with_status(status);
    }
    let out = home.run("demo verify . --require-exit").with_status(1).out;
    assert!(out.contains("FAILED: it ends in MAP02, short of the 0:03"), "{out}");
}

#[test]
fn a_folder_of_zips_gives_a_line_for_each_demo() {
    let home = Home::new();
    fs::create_dir(home.path("in")).unwrap();
    let (fast, turbo, wad) = (run(50, 60), run(100, 40), track_wad());
    let text = b"Pwad: track.wad\nTime: 0:01.20";
    home.write("in/one.zip", zip(&[("a.lmp", &fast), ("readme.txt", text), ("TRACK.WAD", &wad)]));
    home.write(
        "in/pack.zip",
        zip(&[("a.lmp", &fast), ("b/b.LMP", &turbo), ("c.lmp", b""), ("track.wad", &wad)]),
    );
    home.write("in/torn.zip", &zip(&[("a.lmp", &fast)])[..40]);
    home.write("in/wadless.zip", zip(&[("a.lmp", &fast), ("a.txt", text)]));
    let out = home.run("demo verify in").with_status(2).out.replace('\\', "/");
    let lines = Vec::from_iter(out.lines());
    let expected = [
        ("in/one.zip ", "0:01.54  UV Speed    its text claims 0:01.20"),
        ("in/pack.zip/a.lmp ", "0:01.54  UV Speed    IWAD guessed"),
        ("in/pack.zip/b.LMP ", "turbo at tic 0"),
        ("in/pack.zip/c.lmp ", "FAILED"),
        ("in/torn.zip ", "FAILED"),
        ("in/wadless.zip ", "track.wad not found"),
        ("4 played", "2 could not"),
    ];
    assert_eq!(lines.len(), expected.len(), "{out}");
    for (line, (start, phrase)) in lines.iter().zip(expected) {
        assert!(line.starts_with(start) && line.contains(phrase), "{phrase}: {out}");
    }
    let pack = home.run("demo verify in/pack.zip --json").with_status(2).out;
    assert_eq!(serde_json::from_str::<Vec<Value>>(&pack).unwrap().len(), 3);
    assert_eq!(home.run("demo verify in/pack.zip/b.lmp --json").json()["turbo"]["tic"], 0);
    home.run("demo info in/pack.zip").refused(&["3 recordings", "a.lmp"]);
    home.run("demo verify in/pack.zip --analysis a.txt").refused(&["just one"]);
}

#[test]
fn a_missing_iwad_takes_one_line_without_the_places_searched() {
    let (home, mut footer) = (Home::new(), WadWriter::pwad());
    footer.add("CMDLINE", "-iwad absent.wad");
    home.write("a.lmp", [run(50, 1), footer.finish()].concat());
    let out = home.run("demo verify .").with_status(2).out;
    assert!(out.lines().next().unwrap().ends_with("name it with --iwad"), "{out}");
}

#[test]
fn demos_in_two_folders_each_get_their_own_wad_of_one_name() {
    let home = Home::new();
    for (folder, wad) in [("a", track_wad()), ("b", room_wad("MAP01", 256))] {
        fs::create_dir(home.path(folder)).unwrap();
        home.write(&format!("{folder}/map.wad"), wad);
        home.write(&format!("{folder}/run.lmp"), run(50, 60));
        home.write(&format!("{folder}/run.txt"), "Pwad: map.wad");
    }
    let runs = home.run("demo verify a b --json").json();
    assert_eq!([&runs[0]["reaches_exit"], &runs[1]["reaches_exit"]], [true, false]);
}

#[test]
fn names_in_csv_stay_text() {
    let home = Home::new();
    home.write("@track.wad", track_wad());
    home.write("=1+1,2.lmp", run(50, 60));
    home.write("007", run(50, 1));
    let csv = home.run("demo verify =1+1,2.lmp 007 +gone.lmp --file=@track.wad --csv");
    let csv = csv.with_status(2).out;
    let rows = Vec::from_iter(csv.lines());
    assert!(rows[0].starts_with("demo,status,") && rows.len() == 4, "{csv}");
    assert!(rows[1].starts_with("\"'=1+1,2.lmp\",\"ok\",") && rows[1].contains("\"'@track.wad\""));
    assert!(rows[1].contains(",\"0:00:01.54\",1.54,"), "{csv}");
    assert!(rows[2].starts_with("\"'007\",\"no exit\","), "{csv}");
    assert!(rows[3].starts_with("\"'+gone.lmp\",\"unplayable\","), "{csv}");
}

#[test]
fn a_demo_that_was_edited_or_cut_says_so_and_where() {
    let home = home_with_track();
    home.write("run.lmp", run(50, 60));
    home.run("demo convert run.lmp -o run.csv").with_status(0);
    let table = String::from_utf8(home.read("run.csv")).unwrap();
    home.write("run.csv", table.replace("\n12,50,", "\n12,49,"));
    home.run("demo convert run.csv -o edited.lmp").with_status(0);
    home.run("demo convert edited.lmp --until 58 -o cut.tlm").with_status(0);
    let edits = json!([{ "tic": 12, "kind": "table" }, { "tic": 58, "kind": "cut" }]);
    for command in ["demo info cut.tlm", "demo verify cut.tlm --file track.wad"] {
        assert!(home.run(command).output().contains("edited as a table at tic 12 (0:00.34), cut"));
        assert_eq!(home.run(&format!("{command} --json")).json()["edits"], edits);
    }
}

#[test]
fn diff_compares_the_splits_of_two_runs() {
    let home = home_with_track();
    let diff = |[fast, slow]: [u32; 2], flag: &str| {
        home.write("fast.lmp", run(50, fast));
        home.write("slow.lmp", run(25, slow));
        home.run(&format!("demo diff fast.lmp slow.lmp --file track.wad {flag}")).with_status(1).out
    };
    let rows = |text: String| {
        let table = text.lines().skip_while(|line| !line.starts_with("Split")).skip(1);
        Vec::from_iter(table.map(|line| Vec::from_iter(line.split_whitespace()).join(" ")))
    };
    assert_eq!(
        rows(diff([60, 105], "")),
        ["MAP01 blue card 0:00.77 0:01.31 +0:00.54", "MAP01 0:01.54 0:02.80 +0:01.26"]
    );
    assert_eq!(
        rows(diff([160, 105], "")),
        ["MAP01 0:01.54 0:02.80 +0:01.26 +0:01", "MAP02 0:01.54 -", "Total 0:02 0:02"]
    );
    let report: Value = serde_json::from_str(&diff([60, 105], "--json")).unwrap();
    let exit = json!({ "map": "MAP01", "goal": "exit", "first": 54, "second": 98 });
    assert_eq!(report["splits"][1], exit);
}
