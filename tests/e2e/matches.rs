//! Matches between real processes, over UDP on loopback.

use std::net::UdpSocket;

use serde_json::Value;

use crate::demos::chocolate_doom_plays;
use crate::support::*;

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs a system where the display can be taken away")]
fn with_no_display_and_no_iwad_four_bots_play_and_agree() {
    let run = Home::new().run("--tics 200").with_status(0);
    assert!(run.err.contains("no display") && run.err.contains("Freedoom"), "{}", run.err);
    let rows = run.out.lines().filter(|line| line.contains("Bot "));
    let checksums: Vec<_> = rows.filter_map(|row| row.split_whitespace().last()).collect();
    assert_eq!(checksums, [checksums[0]; 4]);
    assert_eq!(checksums[0].len(), 8);
}

#[test]
fn peers_agree_and_record_the_same_game_in_every_sync_mode() {
    let modes =
        ["--sync classic", "--ticdup 2 --extratics 1", "--sync lockstep", "--sync rollback"];
    let started = modes.map(|mode| {
        let home = Home::new();
        let (host, address) =
            home.host(&format!("--players 3 --bots 1 --tics 100 --record host.lmp {mode}"));
        let guest = home.join(&address, "--record guest.lmp");
        (home, [host, guest])
    });
    for (home, peers) in started {
        let reports = peers.map(|peer| peer.finish().json());
        assert_agree(&reports, 100);
        for key in
            ["desyncs", "tics_per_second", "longest_stall_ms", "input_delay_tics", "bytes_sent"]
        {
            assert!(reports[0][key].is_number(), "{key}");
        }
        let trace = home.run("demo trace host.lmp").output();
        assert_eq!(trace.lines().count(), 100);
        assert_eq!(trace, home.run("demo trace guest.lmp").output());
        assert_eq!(home.read("host.lmp")[0], 109);
    }
}

#[test]
fn eight_players_fit_a_coop_map_with_two_starts() {
    let home = Home::new();
    home.write("room.wad", room_wad("MAP01", 512));
    let (host, _) =
        home.host("--players 8 --bots 7 --mode coop --file room.wad --tics 10 --record all.lmp");
    assert_eq!(host.finish().json()["players"].as_array().unwrap().len(), 8);

    let things = home.run("demo trace all.tlm --at 0").output();
    let bodies = things.lines().filter(|line| line.contains(" type=0 "));
    let places: std::collections::BTreeSet<Vec<_>> =
        bodies.map(|line| line.split(' ').skip(3).take(2).collect()).collect();
    assert_eq!(places.len(), 8);
}

#[test]
fn a_guest_fetches_a_pwad_and_a_patch_once_and_can_replay_with_them() {
    let (here, there) = (Home::new(), Home::new());
    here.write("room.wad", room_wad("MAP07", 512));
    here.write("tough.deh", "Misc 0\nInitial Health = 150\n");
    for (round, fetches) in [(1, true), (2, false)] {
        let (host, address) = here.host("--file room.wad --deh tough.deh --tics 20");
        let guest = there.join(&address, &format!("--record round{round}.lmp")).finish();
        assert_eq!(guest.err.contains("Fetching room.wad"), fetches, "{}", guest.err);
        assert_agree(&[host.finish().json(), guest.json()], 20);
    }
    assert!(there.run("demo trace round1.lmp --at 0").output().contains("health=150"));
}

#[test]
fn a_guest_finds_a_renamed_file_by_its_hash() {
    let (here, there) = (Home::new(), Home::new());
    here.write("room.wad", room_wad("MAP01", 512));
    there.write("room.wad", room_wad("MAP01", 640));
    there.write("renamed.wad", room_wad("MAP01", 512));
    let (host, address) = here.host("--file room.wad --tics 20");
    let guest = there.join(&address, "").finish();
    assert!(!guest.err.contains("Fetching"), "{}", guest.err);
    assert_agree(&[host.finish().json(), guest.json()], 20);
}

#[test]
fn a_failed_join_says_why_and_leaves_the_seat_free() {
    let (here, there) = (Home::new(), Home::new());
    let mut iwad = ticlock_wad_tools::builtin::iwad_bytes();
    here.write("game.wad", [&iwad[..], b"ours"].concat());
    let (host, address) = here.host("--iwad game.wad --password sesame --tics 20");

    there.join(&address, "").finish().refused(&["needs a password"]);
    there.join(&address, "--password barley").finish().refused(&["password is wrong"]);
    there.join(&address, "--password sesame").finish().refused(&["game.wad", "not found"]);
    iwad.extend(b"mine");
    there.write("other.wad", iwad);
    there
        .join(&address, "--password sesame --iwad other.wad")
        .finish()
        .refused(&["game.wad", "not the host's copy"]);

    let guest = here.join(&address, "--password sesame");
    assert_agree(&[host.finish().json(), guest.finish().json()], 20);
}

#[test]
fn garbage_datagrams_change_nothing() {
    let home = Home::new();
    let (host, address) = home.host("--tics 70");
    let stranger = UdpSocket::bind("127.0.0.1:0").unwrap();
    let scatter = || {
        for length in [0, 1, 5, 40, 1200, 9000] {
            let junk: Vec<u8> = (0..length).map(|index| (index * 37 + length) as u8).collect();
            stranger.send_to(&junk, &address).unwrap();
        }
    };
    scatter();
    let guest = home.join(&address, "");
    host.wait_for("Started");
    scatter();
    assert_agree(&[host.finish().json(), guest.finish().json()], 70);
}

#[test]
fn the_others_play_on_when_the_host_is_killed_and_its_recording_survives() {
    let home = Home::new();
    let (mut host, address) = home.host("--players 3 --tics 350 --name Ada --record host.lmp");
    let guests = [home.join(&address, "--record guest.lmp"), home.join(&address, "")];
    wait_for_tics(&home, "host.lmp", 35);
    host.kill();

    let guests = guests.map(Running::finish);
    assert!(guests[0].err.contains("Ada is away"), "{}", guests[0].err);
    assert_agree(&guests.map(Finished::json), 350);
    let whole = home.run("demo trace guest.lmp").output();
    assert_eq!(whole.lines().count(), 350);
    assert!(whole.starts_with(&home.run("demo trace host.lmp").output()));
}

#[test]
fn a_latecomer_and_a_spectator_end_on_the_same_tic_as_the_rest() {
    let home = Home::new();
    // Long enough for two programs to start and catch up on a busy machine.
    let (host, address) = home.host("--players 4 --bots 3 --tics 700 --record host.lmp");
    wait_for_tics(&home, "host.lmp", 105);
    let latecomer = home.join(&address, "--name Fifth --record late.lmp");
    let spectator =
        home.start(&format!("join {address} --spectate --headless --json --bind 127.0.0.1:0"));
    let reports = [host, latecomer, spectator].map(|peer| peer.finish().json());
    assert_agree(&reports, 700);
    assert_eq!([&reports[1]["seat"], &reports[2]["seat"]], [&5.into(), &Value::Null]);
    assert!(home.run("demo info host.tlm").output().contains("5 (Fifth)"));
    home.run("demo verify host.tlm").with_status(0);
    home.run("demo verify late.tlm").with_status(0);
    home.run("demo diff host.tlm late.tlm").with_status(0);
}

#[test]
fn a_desync_is_named_reported_and_repaired() {
    let home = Home::new();
    let (host, address) = home.host("--players 3 --bots 1 --tics 140");
    host.wait_for("2 of 3");
    let odd_one = home.join(&address, "--name Odd --inject-desync 34 --record odd.lmp");
    let [host, odd_one] = [host, odd_one].map(|peer| peer.finish().with_status(1));
    assert!(host.err.contains("Desync at tic 34 with player 3 (Odd)"), "{}", host.err);
    assert!(odd_one.err.contains("Repaired"), "{}", odd_one.err);
    assert_agree(&[host, odd_one].map(|peer| serde_json::from_str(&peer.out).unwrap()), 140);

    let report: Value = serde_json::from_slice(&home.read("desync-34-p1-p3.json")).unwrap();
    let difference = &report["differences"][0];
    assert_eq!([&difference["object"], &difference["field"]], ["player 1", "score.secrets"]);
    home.run("demo verify odd.lmp").with_status(0);
}

#[test]
#[cfg(unix)]
fn ctrl_c_says_goodbye_and_finishes_the_recording() {
    let home = Home::new();
    let (host, address) = home.host("");
    let guest = home.join(&address, "--name Bea --record bea.lmp");
    wait_for_tics(&home, "bea.lmp", 35);
    guest.interrupt();
    let tics = guest.finish().json()["tics"].clone();
    assert_eq!(home.run("demo info bea.lmp --json").json()["tics"], tics);
    host.wait_for("Bea left");
    host.interrupt();
    host.finish().with_status(0);
}

#[test]
#[cfg(unix)]
fn a_recording_whose_folder_vanishes_is_kept_elsewhere() {
    let home = Home::new();
    std::fs::create_dir(home.path("gone")).unwrap();
    let (host, address) = home.host("--tics 10 --record gone/match.lmp");
    std::fs::remove_dir(home.path("gone")).unwrap();
    let _guest = home.join(&address, "");
    let news = host.finish().err;
    let spare = news.split(' ').find(|word| word.ends_with(".tlm")).expect(&news);
    assert_eq!(home.run(&format!("demo info {spare} --json")).json()["tics"], 10);
}

#[test]
fn a_host_can_be_reached_by_name() {
    let home = Home::new();
    let (host, address) = home.host("--tics 10");
    let guest = home.join(&address.replace("127.0.0.1", "localhost"), "");
    assert_agree(&[host.finish().json(), guest.finish().json()], 10);
}

#[test]
#[ignore = "needs FreeDM and Chocolate Doom"]
fn four_processes_play_freedm_and_chocolate_doom_replays_it() {
    let home = Home::new();
    let (host, address) = home.host(&format!(
        "--players 4 --iwad {FREEDM} --sync classic --tics 2100 --record match.lmp"
    ));
    let guests = [(); 3].map(|()| home.join(&address, &format!("--iwad {FREEDM}")));
    let reports: Vec<_> =
        [host].into_iter().chain(guests).map(|peer| peer.finish().json()).collect();
    assert_agree(&reports, 2100);
    let frags = reports[0]["players"]
        .as_array()
        .unwrap()
        .iter()
        .map(|player| player["frags"].as_i64().unwrap());
    assert!(frags.max() > Some(0), "{}", reports[0]);

    let played = chocolate_doom_plays(&home, "match.lmp", &format!("-iwad {FREEDM}"));
    assert!(
        played.err.contains("timed 2100 gametics") || played.err.contains("timed 2101 gametics"),
        "{played:?}"
    );
}
