//! The `lab` commands, and what a real match leaves for them.

use std::fs::File;

use crate::support::*;

#[test]
fn flags_override_a_scenario_file() {
    let home = Home::new();
    home.write("far.toml", home.run("lab lesson long-link --source").output());
    let speed = |flags: &str| {
        let report = home.run(&format!("lab run far.toml --json --seconds 5 {flags}")).json();
        report["peers"][0]["tics_per_second"].as_f64().unwrap()
    };
    assert!(speed("") < 28.0 && speed("--round-trip-ms 10") > 34.0);
    assert!(speed("--round-trip-ms 10 --peer player=2,tic_cost_ms=100") < 12.0);
}

#[test]
fn mistakes_name_their_place_and_their_fix() {
    let home = Home::new();
    home.write("typo.toml", "players = 2\nlos_percent = 5\n");
    home.write("fine.toml", "seconds = 1\n");
    let cases: [(&str, &[&str]); 10] = [
        ("run typo.toml", &["typo.toml, line 2", "did you mean loss_percent?"]),
        ("run absent.toml", &["cannot read absent.toml"]),
        ("run --loss-percent -5", &["--loss-percent", "from 0 to 100"]),
        ("run --event at_ms=5,do=crash,player=7", &["--event", "no player 7"]),
        ("run fine.toml --report fine.toml", &["fine.toml is being read"]),
        ("lesson lost-pakcet", &["did you mean lost-packet?"]),
        ("compare --sweep players=2,9", &["--sweep", "from 2 to 8"]),
        ("compare --models rolback", &["--models", "did you mean rollback?"]),
        ("play floats", &["plays only Doom", "lab run"]),
        ("report typo.toml", &["not a whole event log"]),
    ];
    for (words, phrases) in cases {
        home.run(&format!("lab {words}")).refused(phrases);
    }
}

#[test]
fn a_lesson_tells_its_story_in_one_command() {
    let said = Home::new().run("lab lesson lost-packet").output();
    let phrases = [
        "One lost packet",
        "1 retransmit",
        "loses the packet",
        "going back",
        "Retransmits",
        "Answer:",
    ];
    assert!(phrases.map(|phrase| said.find(phrase).expect(phrase)).is_sorted(), "{said}");
}

#[test]
fn stepping_goes_on_to_the_next_trouble_and_back() {
    let home = Home::new();
    home.write("keys", "n\n\nb\nq\n5\n");
    let mut command = home.command(BINARY, "lab step lost-packet --player 2 --focus-ms 1000");
    command.stdin(File::open(home.path("keys")).unwrap());
    let said = home.launch(command).finish().output();
    let events: Vec<_> = said.lines().filter(|line| line.contains(" ms  ")).collect();
    assert_eq!((events.len(), events[1]), (4, events[3]), "{said}");
    assert!(events[1].contains("the network loses the packet") && said.contains("maketic"));
}

#[test]
fn stepping_through_a_lesson_begins_at_its_event_with_the_details() {
    let said = Home::new().run("lab step wrong-prediction").output();
    let lines = Vec::from_iter(said.lines());
    assert!(lines[1].contains("guessed wrong") && lines[2].ends_with("Guess  Real"), "{said}");
}

#[test]
fn a_comparison_is_written_as_csv_and_plotted() {
    let home = Home::new();
    let words = "lab compare --sweep players=2,3 --seconds 2 --csv - --plot plot.svg";
    let csv = home.run(words).output();
    assert_eq!(csv.lines().filter(|row| row.starts_with("3,")).count(), 6);
    assert!(home.read("plot.svg").starts_with(b"<svg"));
}

#[test]
fn the_sync_test_passes_a_recording_and_fails_on_a_flipped_bit() {
    let home = Home::new();
    home.run("play --bot --headless --tics 200 --record run.lmp").with_status(0);
    assert_eq!(home.run("lab synctest run.lmp --json").json()["tics"], 200);
    let said = home.run("lab synctest run.lmp --flip-at 50").with_status(1).out;
    assert!(said.contains("tic 50") && said.contains("player 1: score.secrets"), "{said}");
}

fn play_a_tapped_match(home: &Home) {
    let (host, address) = home.host("--tics 70 --name <script> --report host.html");
    let guest = home.join(&address, "--name Guest --log guest.json --pcap guest.pcap");
    assert_agree(&[host.finish().json(), guest.finish().json()], 70);
}

#[test]
fn a_real_match_leaves_a_report_and_a_log() {
    let home = Home::new();
    play_a_tapped_match(&home);
    let page = String::from_utf8(home.read("host.html")).unwrap();
    assert!(page.contains(r"A real match, as \u003cscript> saw it"));
    let peers = &home.run("lab report guest.json --json --report guest.html").json()["peers"];
    assert_eq!((&peers[0]["name"], &peers[0]["tics"]), (&"Guest".into(), &70.into()));
    assert!(peers[1].is_null() && home.path("guest.html").exists());
}

#[test]
fn a_log_that_cannot_be_written_is_refused_before_the_match() {
    let words = "host --headless --bind 127.0.0.1:0 --report absent/match.html";
    Home::new().run(words).refused(&["cannot write absent/match.html"]);
}

#[test]
#[ignore = "needs tshark"]
fn wireshark_reads_a_real_match_from_its_first_request() {
    let home = Home::new();
    play_a_tapped_match(&home);
    home.write("ticlock.lua", home.run("lab dissector").output());
    let tshark = home.command("tshark", "-n -r guest.pcap -X lua_script:ticlock.lua");
    let listing = home.launch(tshark).finish().output();
    assert!(listing.lines().all(|line| line.contains(" ticlock ")), "{listing}");
    let steps = [
        "ConnectRequest",
        "Challenge",
        "ChallengeResponse",
        "Welcome",
        "Start",
        "Seat 1 to 0, Lockstep",
    ];
    assert!(steps.map(|step| listing.find(step).expect(step)).is_sorted());
    assert!(["Cut short", "Unknown", "Lua Error"].iter().all(|fault| !listing.contains(fault)));
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs Xvfb and xdotool"]
fn keys_change_the_network_and_the_model_during_play() {
    let home = Home::new();
    let desktop = crate::desktop::Desktop::new(&home);
    let game = desktop.start("lab play");
    game.wait_for("lockstep, 100 ms round trip, 0% loss");
    desktop.tap("bracketright bracketright bracketleft apostrophe slash");
    game.wait_for("rollback, 120 ms round trip, 5% loss");
    game.interrupt();
    game.finish().with_status(0);
}
