//! Real processes that sleep, are cut off or are killed, and the one history that they keep.

#![cfg(unix)]

use crate::support::*;

/// Waits until a recording that is being made has gained a second of play.
fn wait_for_play(home: &Home, recording: &str) -> u32 {
    let tics = home.recording(recording).map_or(0, |so_far| so_far.script.len()) + 35;
    wait_for_tics(home, recording, tics);
    tics
}

/// Lets each peer record the first `tics`, ends them all, and gives the trace that they share.
fn finish_with_one_history<const N: usize>(
    home: &Home,
    peers: [(Running, &str); N],
    tics: u32,
) -> Vec<String> {
    peers.iter().for_each(|(_, recording)| wait_for_tics(home, recording, tics));
    peers.iter().for_each(|(peer, _)| peer.interrupt());
    let traces = peers.map(|(peer, recording)| {
        let played = peer.finish().json()["tics"].clone();
        assert_eq!(home.run(&format!("demo info {recording} --json")).json()["tics"], played);
        let said = home.run(&format!("demo verify {recording}")).with_status(0).err;
        assert!(!said.contains("warning"), "{said}");
        let trace = home.run(&format!("demo trace {recording}")).output();
        Vec::from_iter(trace.lines().take(tics as usize).map(str::to_owned))
    });
    assert!(traces.iter().all(|trace| trace.len() == tics as usize && *trace == traces[0]));
    traces[0].clone()
}

#[test]
fn the_guest_who_played_on_wins_over_a_host_that_slept_with_its_bot() {
    let home = Home::new();
    let (host, address) = home.host("--players 3 --bots 1 --name Ada --record host.tlm");
    let guest = home.join(&address, "--record guest.tlm");
    wait_for_play(&home, "guest.tlm");
    guest.skip_news();
    host.suspend();
    guest.wait_for("playing on alone");
    wait_for_play(&home, "guest.tlm");
    wait_for_play(&home, "guest.tlm");
    home.write("played.tlm", home.read("guest.tlm"));
    host.resume();
    guest.wait_for("Ada is back.");

    let tics = wait_for_play(&home, "guest.tlm");
    let trace = finish_with_one_history(&home, [(host, "host.tlm"), (guest, "guest.tlm")], tics);
    let played = home.run("demo trace played.tlm").output();
    assert!(trace.starts_with(&Vec::from_iter(played.lines().map(str::to_owned))));
}

#[test]
fn after_both_players_have_slept_their_recordings_and_a_spectators_are_whole() {
    let home = Home::new();
    let (ada, address) = home.host("--mode coop --name Ada --record ada.tlm");
    let bob = home.join(&address, "--name Bob --record bob.tlm");
    for (sleeper, name, other, recording) in
        [(&bob, "Bob", &ada, "ada.tlm"), (&ada, "Ada", &bob, "bob.tlm")]
    {
        wait_for_play(&home, recording);
        other.skip_news();
        sleeper.suspend();
        other.wait_for(&format!("{name} is away."));
        wait_for_play(&home, recording);
        other.skip_news();
        sleeper.resume();
        other.wait_for(&format!("{name} is back."));
    }
    let eve = home.start(&format!(
        "join {address} --spectate --headless --json --bind 127.0.0.1:0 --record eve.tlm"
    ));
    let tics = wait_for_play(&home, "ada.tlm");
    finish_with_one_history(&home, [(eve, "eve.tlm"), (ada, "ada.tlm"), (bob, "bob.tlm")], tics);
    let info = home.run("demo info eve.tlm").output();
    assert!(info.contains("1 (Ada)") && info.contains("2 (Bob)"), "{info}");
}

#[cfg(target_os = "linux")]
mod on_a_lan {
    use ticlock_wad_tools::map::{Area, MapBuilder};
    use ticlock_wad_tools::{MapName, WadWriter};

    use super::*;
    use crate::lan::Machine;

    const PEER: &str = "--headless --bot --json";

    #[test]
    #[ignore = "needs root, for network namespaces"]
    fn a_player_who_is_cut_off_is_told_plays_nothing_alone_and_keeps_their_marine() {
        let (home, here, there) = (Home::new(), Machine::new(), Machine::new());
        here.connect(&there, 1);
        let ada = here.start(
            &home,
            &format!("host {PEER} --mode coop --players 3 --name Ada --record ada.tlm"),
        );
        ada.address();
        let bob = there.start(&home, &format!("join 10.1.0.1 {PEER} --name Bob --record bob.tlm"));
        ada.wait_for("2 of 3");
        let _cy = here.start(&home, &format!("join 10.1.0.1 {PEER} --name Cy"));
        wait_for_play(&home, "bob.tlm");

        [&ada, &bob].into_iter().for_each(Running::skip_news);
        there.set_cable(1, "down");
        bob.wait_for("Reconnecting.");
        ada.wait_for("Bob is away.");
        wait_for_play(&home, "ada.tlm");
        ada.skip_news();
        there.set_cable(1, "up");
        ada.wait_for("Bob is back.");

        let tics = wait_for_play(&home, "ada.tlm");
        assert!(!bob.news().contains("alone"), "{}", bob.news());
        finish_with_one_history(&home, [(bob, "bob.tlm"), (ada, "ada.tlm")], tics);
        // A seat that has a command for every tic never lost its body, or anything on it.
        let whole = home.recording("ada.tlm").unwrap();
        assert!(whole.script.iter().take(tics as usize).all(|tic| tic[1].is_some()));
    }

    /// The first room's floor ends the level in a few seconds, and the second has no exit.
    fn two_rooms() -> Vec<u8> {
        const HURTS_AND_EXITS: u16 = 11;
        let mut wad = WadWriter::pwad();
        for (map, special) in [(1, HURTS_AND_EXITS), (2, 0)] {
            let mut room = MapBuilder::new();
            let area = Area::rect((0, 0), (256, 256)).flats("SHEETS", "SHEETS").walls("GIRDER");
            room.add(area.special(special));
            room.thing(1, (32, 64), 180);
            room.write(MapName::Numbered(map), &mut wad).unwrap();
        }
        wad.finish()
    }

    #[test]
    #[ignore = "needs root, for network namespaces"]
    fn once_the_host_is_killed_the_match_is_listed_once_at_its_level_and_guests_serve_its_files() {
        let [host_home, guests_home, late_home] = [(); 3].map(|()| Home::new());
        let [first, second, third] = [(); 3].map(|()| Machine::new());
        second.connect(&first, 1);
        second.connect(&third, 2);
        host_home.write("rooms.wad", two_rooms());
        let words = format!("host {PEER} --mode coop --players 3 --file rooms.wad --name Ada");
        let mut host = first.start(&host_home, &words);
        host.address();
        let guests = ["Bob", "Cy"].map(|name| {
            second.start(&guests_home, &format!("join {PEER} --name {name} --record {name}.tlm"))
        });
        wait_for_recording(&guests_home, "Bob.tlm", |so_far| !so_far.entries.is_empty());
        host.kill();

        let list = || third.start(&late_home, "list --json").finish().json();
        let found = eventually(|| {
            Some(list()).filter(|it| it[0]["host"].as_str().is_some_and(|host| host != "Ada"))
        });
        let found = found.expect("no guest took over the listing");
        assert_eq!((found.as_array().unwrap().len(), &found[0]["map"]), (1, &"MAP02".into()));
        let late = third.start(&late_home, &format!("join {PEER} --name Dee"));
        late.wait_for("Fetching rooms.wad");
        late.wait_for("You are player 4.");
        let tics = wait_for_play(&guests_home, "Bob.tlm");
        let [bob, cy] = guests;
        finish_with_one_history(&guests_home, [(bob, "Bob.tlm"), (cy, "Cy.tlm")], tics);
        late.interrupt();
        assert_eq!(late.finish().json()["desyncs"], 0);
    }
}
