//! `serve`, and a headless host's standard input.

use std::io::Write;
use std::process::Stdio;

use serde_json::Value;

use crate::support::*;

/// A program whose standard input the test writes to.
fn operate(home: &Home, words: &str) -> (Running, impl FnMut(&[u8]) + use<>) {
    let (reader, mut writer) = std::io::pipe().unwrap();
    let mut command = home.command(BINARY, words);
    command.stdin(Stdio::from(reader));
    (home.launch(command), move |line: &[u8]| writer.write_all(line).unwrap())
}

fn results(home: &Home) -> Vec<Value> {
    serde_json::from_slice(&home.read("results.json")).unwrap()
}

#[test]
#[cfg(unix)]
fn a_server_obeys_its_input_and_finishes_its_files_when_it_is_terminated() {
    let home = Home::new();
    let flags =
        "--maps MAP02,MAP01 --record-dir matches --results results.json --bots 1 --no-monsters";
    let (server, mut type_in) = operate(&home, &format!("serve --bind 127.0.0.1:0 {flags}"));
    let ada = home.join(&server.address(), "--name Ada");
    wait_for_tics(&home, "matches/match-0001.tlm", 70);
    // As a file from Notepad has it.
    type_in(b"\xef\xbb\xbfsay hello\r\n\r\ndance\r\nNEXT\r\n");
    ada.wait_for("Server: hello");
    server.wait_for("there is no command \"dance\"");
    ada.wait_for("Next: MAP01 deathmatch.");
    wait_for_tics(&home, "matches/match-0002.tlm", 70);
    server.terminate();
    server.finish().with_status(0);

    let results = results(&home);
    assert_eq!(Vec::from_iter(results.iter().map(|result| &result["map"])), ["MAP02", "MAP01"]);
    for result in &results {
        let players = result["players"].as_array().unwrap();
        assert!(players.len() == 2 && players.iter().any(|player| player["name"] == "Ada"));
        assert!(players.iter().all(|player| player["frags"].is_i64() && player["deaths"].is_u64()));
    }
    home.run("demo verify matches/match-0001.tlm matches/match-0002.tlm").with_status(0);
}

#[test]
fn a_headless_host_changes_files_and_kicks_and_a_guest_records_each_match() {
    let home = Home::new();
    home.write("arena.wad", room_wad("MAP07", 512));
    let (host, mut type_in) = operate(&home, "host --headless --name Ada --bind 127.0.0.1:0");
    let bob = home.join(&host.address(), "--name Bob --record bob.tlm");
    wait_for_tics(&home, "bob.tlm", 1);
    type_in(b"files missing.wad\nfiles arena.wad\n");
    host.wait_for("Not done: cannot find missing.wad");
    wait_for_tics(&home, "bob-2.tlm", 1);
    assert_eq!(home.recording("bob-2.tlm").unwrap().files[1].name, "arena.wad");
    type_in(b"kick Bob\n");
    bob.finish().refused(&["you were kicked"]);
}

#[test]
fn a_script_s_lines_take_effect_in_order_and_new_files_keep_the_rotation() {
    let home = Home::new();
    home.write("arena.wad", room_wad("MAP07", 512));
    let flags = "--players 1 --maps MAP02 --record-dir matches --bind 127.0.0.1:0";
    let (host, mut type_in) = operate(&home, &format!("host --headless {flags}"));
    host.wait_for("Started");
    type_in(b"lobby\nmode teams\nfiles arena.wad\nmap MAP07\nmode altdeath\nnext\nstart\n");
    wait_for_tics(&home, "matches/match-0002.tlm", 1);
    let news = host.news();
    let steps = Vec::from_iter(news.lines().filter_map(|line| line.strip_prefix("Next: ")));
    let expected =
        "MAP02 deathmatch. MAP02 teams. MAP02 teams. MAP07 teams. MAP07 altdeath. MAP02 altdeath.";
    assert_eq!(steps.join(" "), expected);
    assert_eq!(home.recording("matches/match-0002.tlm").unwrap().files[1].name, "arena.wad");
}

#[test]
#[cfg(unix)]
fn a_guest_who_lacks_the_new_iwad_sits_out_and_plays_on_with_its_own_once_the_host_has_left() {
    use ticlock_wad_tools::builtin;
    let (hosts, guests) = (Home::new(), Home::new());
    let mut other = builtin::iwad_bytes();
    other[20] ^= 1;
    hosts.write("other.wad", other);
    hosts.write("arena.wad", room_wad("MAP07", 512));
    let (host, mut type_in) = operate(&hosts, "host --headless --bind 127.0.0.1:0");
    let guest = guests.join(&host.address(), "");
    guest.wait_for("Started");
    type_in(b"iwad other.wad\nfiles arena.wad\n");
    guest.wait_for("Next: MAP07");
    guest.wait_for("Sitting this match out: the match needs other.wad");
    guest.skip_news();
    host.terminate();
    guest.wait_for("Next: MAP01");
    guest.wait_for("Started; you are player 1.");
}

#[test]
fn two_programs_can_share_a_file_of_results() {
    let home = Home::new();
    let (host, address) = home.host("--tics 40 --results results.json");
    home.join(&address, "--results results.json").finish().with_status(0);
    host.finish().with_status(0);
    assert!(matches!(&results(&home)[..], [first, second] if first == second));
}

#[test]
fn results_are_added_to_those_of_an_earlier_run_and_never_replace_another_file() {
    let home = Home::new();
    let play =
        || home.host("--players 1 --tics 40 --name =Ada\" --results results.json").0.finish();
    play().with_status(0);
    let saved_in_notepad =
        String::from_utf8(home.read("results.json")).unwrap().replace('\n', "\r\n");
    home.write("results.json", format!("\u{feff}{saved_in_notepad}"));
    play().with_status(0);
    home.write("results.json", &home.read("results.json")[3..]);
    let names = results(&home).into_iter().map(|result| result["players"][0]["name"].clone());
    assert_eq!(Vec::from_iter(names), ["=Ada\""; 2]);

    home.write("notes.txt", "keep me");
    home.run("host --headless --bind 127.0.0.1:0 --results notes.txt")
        .refused(&["holds no results"]);
    assert_eq!(home.read("notes.txt"), b"keep me");
}

#[test]
fn flags_that_contradict_each_other_are_refused_with_a_remedy() {
    let home = Home::new();
    home.write("file", "");
    for (words, phrase) in [
        ("serve --maps MAP01,MAP77", "MAP77"),
        ("serve --maps ,", "like MAP01,MAP05"),
        ("serve --bot", "--bots 1"),
        ("serve --record-dir file", "name a folder"),
        ("serve --duel --players 3", "two seats"),
        ("serve --teams --mode coop", "--mode deathmatch"),
        ("serve --keep-gear", "--mode coop"),
        ("host --headless --chocolate --teams", "vanilla Doom has no such rules"),
        ("-dedicated --chocolate", "host --chocolate"),
    ] {
        home.run(&format!("{words} --bind 127.0.0.1:0")).refused(&[phrase]);
    }
}

#[test]
#[ignore = "needs 1 GB of memory, for 53 processes"]
fn fifty_spectators_of_a_private_server_agree_with_its_players() {
    const FLAGS: &str = "--password swordfish --iwad arena.wad";
    let (home, iwad) = (Home::new(), ticlock_wad_tools::builtin::iwad().to_bytes().unwrap());
    home.write("arena.wad", iwad);
    let server =
        home.start(&format!("serve --json --bind 127.0.0.1:0 --players 2 --tics 350 {FLAGS}"));
    let address = server.address();
    let watch = |number| {
        let flags = format!("--spectate --headless --json --bind 127.0.0.1:0 --name Fan{number}");
        let spectator = home.start(&format!("join {address} {flags} {FLAGS}"));
        spectator.wait_for("1 of");
        spectator
    };
    let mut members = vec![home.join(&address, FLAGS)];
    members.extend((0..50).map(watch));
    members.extend([home.join(&address, FLAGS), server]);
    assert_agree(&Vec::from_iter(members.into_iter().map(|it| it.finish().json())), 350);
}
