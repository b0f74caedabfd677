//! The `demo` commands that need no window, on the sample recordings.

use std::fs;

use serde_json::json;
use ticlock_demos::Recording;

use crate::support::*;

pub const DEATHMATCH: &[u8] = include_bytes!("../../demos/samples/deathmatch.lmp");
pub const CROWD: &[u8] = include_bytes!("../../demos/samples/crowd.tlm");
const HEADER_BYTES: usize = 13;
const BYTES_PER_TIC: usize = 4 * 4;

pub fn home_with_samples() -> Home {
    let home = Home::new();
    home.write("four.lmp", DEATHMATCH);
    home.write("crowd.tlm", CROWD);
    home
}

/// The four-player sample, with player 1 turned round at tic 40.
pub fn tampered() -> Vec<u8> {
    let mut bytes = DEATHMATCH.to_vec();
    bytes[HEADER_BYTES + 40 * BYTES_PER_TIC + 2] ^= 0x80;
    bytes
}

pub fn chocolate_doom_plays(home: &Home, demo: &str, flags: &str) -> Finished {
    let flags = format!("-nogui -nosound -nodraw -noblit {flags} -timedemo {demo}");
    let mut chocolate = home.command("/usr/games/chocolate-doom", &flags);
    chocolate.env("SDL_VIDEODRIVER", "dummy").env("SDL_AUDIODRIVER", "dummy");
    home.launch(chocolate).finish()
}

/// Checks that Chocolate Doom plays a demo to the `-statdump` that we report for it.
#[cfg(unix)]
pub fn assert_chocolate_agrees(home: &Home, demo: &str, files: &str) {
    let played = chocolate_doom_plays(home, demo, &format!("{files} -statdump theirs.txt"));
    assert!(played.err.contains("gametics"), "{played:?}");
    let ours = home.run(&format!("demo verify {demo} {files} --statdump -")).output();
    assert!(ours.contains("Time:"), "it reaches no exit");
    assert_eq!(String::from_utf8(home.read("theirs.txt")).unwrap(), ours);
}

#[test]
fn every_sample_plays_as_it_was_recorded() {
    let home = Home::new();
    let mut command = home.command(BINARY, "demo verify --json");
    command.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/demos/samples"));
    let runs = home.launch(command).finish().json();
    assert_eq!(runs.as_array().unwrap().len(), 3);
    for run in runs.as_array().unwrap() {
        assert!(run["ok"] == true && run["checkpoints"].as_u64() > Some(0), "{run}");
    }
}

#[test]
fn verify_names_the_files_and_the_levels_or_says_that_no_exit_is_reached() {
    let home = home_with_samples();
    let table = home.run("demo verify crowd.tlm --levelstat stats.txt").output();
    assert!(table.contains("(SHA-1 ") && table.contains("\nMAP01 "), "{table}");
    assert!(home.read("stats.txt").starts_with(b"MAP01 - 0:"));
    assert!(home.run("demo verify four").output().contains("never reaches an exit"));
    home.run("demo verify four --json --statdump -").refused(&["only one"]);
}

#[test]
fn verify_gives_a_deathmatchs_frags_and_names_its_winner() {
    let home = home_with_samples();
    let level = &home.run("demo verify crowd.tlm --json").json()["levels"][0];
    let players = level["players"].as_array().unwrap();
    let best = players.iter().max_by_key(|player| player["frags"].as_i64()).unwrap();
    let limit = Recording::parse(CROWD).unwrap().settings.frag_limit;
    assert_eq!((players.len(), &best["frags"]), (8, &json!(limit)));
    assert_eq!(level["winner"], json!({ "seat": best["seat"], "name": best["name"] }));
    assert!(best["items"].is_i64() && players.iter().any(|it| it["deaths"].as_i64() > Some(0)));
    let table = home.run("demo verify crowd.tlm").output();
    assert!(table.contains(&format!("{} wins.", best["name"].as_str().unwrap())), "{table}");
    assert!(home.run("demo verify four").output().contains("MAP01, unfinished"));
}

#[test]
fn a_team_match_shows_its_rules_and_scores_and_cannot_become_a_lmp() {
    let (home, mut recording) = (Home::new(), Recording::parse(DEATHMATCH).unwrap());
    recording.settings.house_rules.teams = true;
    home.write("teams.tlm", recording.to_match_file());
    assert!(home.run("demo info teams.tlm").output().contains(", teams"));
    assert_eq!(home.run("demo info teams.tlm --json").json()["house_rules"], json!(["teams"]));
    let end = &home.run("demo verify teams.tlm --json").json()["unfinished"];
    let frags = |index: usize| end["players"][index]["frags"].as_i64().unwrap();
    let sums = json!({ "red": frags(0) + frags(2), "blue": frags(1) + frags(3) });
    assert_eq!((&end["team_scores"], &end["players"][1]["team"]), (&sums, &json!("blue")));
    home.run("demo convert teams.tlm -o teams.lmp").refused(&["rules that vanilla Doom lacks"]);
}

#[test]
fn tampering_and_wrong_files_are_reported_with_status_1() {
    let home = home_with_samples();
    home.write("odd.lmp", tampered());
    assert!(home.run("demo verify odd.lmp").with_status(1).err.contains("tics 35 and 69"));
    home.write("room.wad", room_wad("MAP09", 256));
    let wrong = home.run("demo verify four.lmp --file room.wad").with_status(1);
    assert!(wrong.err.contains("without room.wad"), "{}", wrong.err);
}

#[test]
fn one_bad_recording_in_a_folder_does_not_stop_the_others() {
    let home = Home::new();
    fs::create_dir_all(home.path("runs/deeper")).unwrap();
    home.run("demo verify runs").refused(&["no .lmp"]);
    home.write("runs/deeper/good.LMP", DEATHMATCH);
    home.write("runs/a-odd.lmp", tampered());
    home.write("runs/notes.txt", "not a demo");
    assert!(home.run("demo verify runs").with_status(1).out.contains("2 played, 1 of them not"));

    home.write("runs/boom.lmp", [200, 0]);
    let out = home.run("demo verify runs --json").with_status(2).out;
    let runs: Vec<serde_json::Value> = serde_json::from_str(&out).unwrap();
    assert_eq!(Vec::from_iter(runs.iter().map(|run| run["ok"] == true)), [false, false, true]);
    assert!(runs[1]["error"].as_str().unwrap().contains("Boom"));
}

#[test]
fn restoring_the_state_at_every_tic_changes_no_trace_line() {
    let home = home_with_samples();
    let straight = home.run("demo trace crowd.tlm").output();
    assert!(straight.contains("MAP02"));
    assert_eq!(home.run("demo trace crowd.tlm --restore-every-tic").output(), straight);
}

#[test]
fn diff_gives_the_tic_and_the_fields_at_which_two_recordings_part() {
    let home = home_with_samples();
    home.write("odd.lmp", tampered());
    let text = home.run("demo diff four.lmp odd.lmp").with_status(1).out;
    for phrase in ["commands part at tic 40", "with player 1", "states part at tic 40", "angle is"]
    {
        assert!(text.contains(phrase), "{phrase}: {text}");
    }
    assert_eq!(home.run("demo diff four.lmp four.lmp --json").json()["same"], true);
    home.run("demo convert four.lmp --until 100 -o short.lmp").with_status(0);
    assert!(home.run("demo diff four.lmp short.lmp").with_status(1).out.contains("first goes on"));
    home.run("demo diff four.lmp").refused(&["--other-deh"]);
}

#[test]
fn diff_plays_one_recording_under_two_sets_of_files() {
    let home = home_with_samples();
    home.write("hale.deh", "Patch File for DeHackEd v3.0\n\nMisc 0\nInitial Health = 150\n");
    let text = home.run("demo diff four.lmp --other-deh hale.deh").with_status(1).out;
    assert!(text.contains("at tic 0") && text.contains("player 1: health is 100 or 150"), "{text}");
}

#[test]
fn diff_reads_a_desync_report() {
    let home = Home::new();
    let difference =
        json!({ "object": "player 1", "field": "score.secrets", "first": "0", "second": "1" });
    let report = json!({
        "desync_report": 1, "tic": 412, "compared_at": 420, "peer": "Ann", "other_peer": "Bea",
        "differences": [difference],
    });
    home.write("desync.json", report.to_string());
    let text = home.run("demo diff desync.json").with_status(1).out;
    assert!(text.contains("tic 412") && text.contains("score.secrets is 0 or 1"), "{text}");
    home.write("other.json", "{}");
    home.run("demo diff other.json").refused(&["not a desync report"]);
}

#[test]
fn convert_round_trips_and_cuts_but_replaces_nothing_unasked() {
    let home = home_with_samples();
    for (there, back) in [("table.csv", "a.lmp"), ("match.tlm", "b.lmp")] {
        home.run(&format!("demo convert four.lmp -o {there}")).with_status(0);
        home.run(&format!("demo convert {there} -o {back}")).with_status(0);
        assert_eq!(home.read(back), DEATHMATCH);
    }
    home.run("demo convert four.lmp --until 0:02 -o a.lmp").refused(&["--force"]);
    home.run("demo convert four.lmp --until 0:02 -o a.lmp --force").with_status(0);
    assert_eq!(home.run("demo verify a.lmp --json").json()["tics"], 70);

    home.run("demo convert crowd.tlm --until MAP02 -o first.tlm").with_status(0);
    let (cut, whole) =
        (home.run("demo trace first.tlm").output(), home.run("demo trace crowd.tlm").output());
    assert!(!cut.contains("MAP02") && whole[cut.len()..].split(' ').nth(1) == Some("MAP02"));
    let refusal = home.run("demo convert crowd.tlm -o crowd.lmp");
    assert_eq!(refusal.err.matches(".tlm").count(), 2, "its name, and one remedy: {}", refusal.err);
    refusal.refused(&["more than four seats", "keep it as a .tlm"]);
    home.run("demo convert four.lmp -o four.xyz").refused(&[".csv"]);
}

#[test]
fn an_exported_gif_keeps_time_and_shows_what_the_png_frames_do() {
    let home = home_with_samples();
    for output in ["clip.gif", "clip.png"] {
        home.run(&format!("demo export four.lmp --start 0:02 --until 0:03 --every 5 -o {output}"))
            .with_status(0);
    }
    let gif = home.read("clip.gif");
    let mut decoder = gif::DecodeOptions::new().read_info(&gif[..]).unwrap();
    let (mut picture, mut hundredths) = (vec![0; 320 * 240], 0);
    for tic in (70..105).step_by(5) {
        let frame = decoder.read_next_frame().unwrap().unwrap();
        picture[usize::from(frame.top) * 320..][..frame.buffer.len()]
            .copy_from_slice(&frame.buffer);
        hundredths += frame.delay;
        assert!(picture == pixels_of(&home.read(&format!("clip-{tic:06}.png"))));
    }
    assert!(hundredths == 100 && decoder.read_next_frame().unwrap().is_none());
}

pub fn pixels_of(png: &[u8]) -> Vec<u8> {
    let mut reader = png::Decoder::new(std::io::Cursor::new(png)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    pixels
}

#[test]
fn exported_sound_is_as_long_as_the_stretch_and_a_route_map_has_the_deaths() {
    let home = home_with_samples();
    home.run("demo export four.lmp --start 0:10 --until 0:20 -o clip.wav").with_status(0);
    let mut wav = hound::WavReader::open(home.path("clip.wav")).unwrap();
    assert_eq!(wav.duration(), 10 * wav.spec().sample_rate);
    assert!(wav.samples::<i16>().any(|sample| sample.unwrap() > 1000));

    home.run("demo export four.lmp -o route.svg").with_status(0);
    assert!(String::from_utf8(home.read("route.svg")).unwrap().contains(" died at 0:"));
}

#[test]
fn export_refuses_what_it_cannot_make() {
    let home = home_with_samples();
    home.run("demo export four.lmp -o four.lmp").refused(&[".gif"]);
    home.run("demo export four.lmp -o a.gif --start 9:00").refused(&["its tics are 0 to"]);
    home.run("demo export four.lmp -o a.gif --start MAP09").refused(&["never reaches MAP09"]);
    home.run("demo export four.lmp -o a.gif --start 50 --until 50").refused(&["not after"]);
    home.run("demo export four.lmp -o a.gif --player 5").refused(&["player 5 is not"]);
    let mut without_ffmpeg = home.command(BINARY, "demo export four.lmp -o a.mp4");
    without_ffmpeg.env("PATH", home.path("nowhere"));
    home.launch(without_ffmpeg).finish().refused(&["needs ffmpeg"]);
    assert!(!home.path("a.gif").exists() && !home.path("a.mp4").exists());
}

#[test]
#[ignore = "needs ffmpeg"]
fn an_exported_video_has_every_frame_and_sound() {
    let home = home_with_samples();
    home.run("demo export four.lmp --until 0:02 --size 320x240 --output=-odd:name.mp4")
        .with_status(0);
    let probe = "-v error -show_entries stream=codec_type,nb_frames -of csv ./-odd:name.mp4";
    let streams = home.launch(home.command("ffprobe", probe)).finish().output();
    assert!(streams.contains("video,70") && streams.contains("audio"), "{streams}");
}

#[test]
fn bench_reports_as_timedemo_does() {
    let home = home_with_samples();
    let mut short = Recording::parse(DEATHMATCH).unwrap();
    short.truncate(20);
    home.write("short.lmp", short.to_lmp().unwrap());
    assert!(home.run("-timedemo short").output().contains("timed 20 gametics in "));
    assert!(home.run("demo bench short --size 640x400").output().contains("second at 640x400"));
}

#[test]
#[cfg(unix)]
#[ignore = "needs FreeDM and Chocolate Doom"]
fn chocolate_doom_gives_our_statdump_for_a_rollback_match() {
    let home = Home::new();
    let flags = format!("--players 4 --bots 2 --iwad {FREEDM} --sync rollback --input-delay 0");
    let (host, address) =
        home.host(&format!("{flags} --time-limit 1 --tics 2110 --record match.lmp"));
    let guest = home.join(&address, &format!("--iwad {FREEDM}"));
    // On loopback nothing is late by itself, and the host would never have to guess.
    wait_for_tics(&home, "match.lmp", 35);
    (0..20).for_each(|_| guest.hiccup());
    assert!(host.finish().json()["rollbacks"].as_u64() > Some(0));
    assert_chocolate_agrees(&home, "match.lmp", &format!("-iwad {FREEDM} -timer 1"));
}
