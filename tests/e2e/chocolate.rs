//! Matches with the real Chocolate Doom and Crispy Doom, each in a namespace with only loopback.

#![cfg(target_os = "linux")]

use serde_json::Value;

use crate::lan::Machine;
use crate::support::*;

/// A minute of MAP01, the tally's 12 seconds, and long enough on MAP02 for a desync to show.
const LONG_GAME: u32 = 2750;

struct Party {
    home: Home,
    machine: Machine,
}

impl Party {
    fn new() -> Self {
        Self { home: Home::new(), machine: Machine::new() }
    }

    fn ours(&self, words: &str) -> Running {
        self.machine.start(&self.home, &format!("{words} --headless --json --iwad {FREEDM}"))
    }

    fn stock(&self, program: &str, words: &str) -> Running {
        self.stock_with(FREEDM, program, words)
    }

    fn stock_with(&self, iwad: &str, program: &str, words: &str) -> Running {
        let words = format!("-iwad {iwad} -nosound -nogui -noblit {words}");
        let mut command =
            self.machine.command(&self.home, &format!("/usr/games/{program}"), &words);
        command.env("SDL_VIDEODRIVER", "dummy").env("SDL_AUDIODRIVER", "dummy");
        self.home.launch(command)
    }

    fn stock_server(&self) -> Running {
        let command =
            self.machine.command(&self.home, "/usr/games/chocolate-server", "-privateserver");
        let server = self.home.launch(command);
        self.wait_for_players(0);
        server
    }

    fn wait_for_players(&self, players: u8) -> Value {
        let list = || self.machine.start(&self.home, "list --json").finish().json();
        eventually(|| Some(list()[0].clone()).filter(|found| found["players"] == players))
            .unwrap_or_else(|| panic!("no server with {players} players, only {}", list()))
    }

    fn trace(&self, recording: &str, flags: &str) -> Vec<String> {
        let trace = self.home.run(&format!("demo trace {recording} --iwad {FREEDM} {flags}"));
        trace.output().lines().map(str::to_owned).collect()
    }

    /// A stock client that records ends when anybody leaves.
    fn assert_same_game(&self, stock: Running, recording: &str, flags: &str, tics: u32) {
        let Finished { out, err, .. } = stock.finish();
        assert!(err.contains("recorded") && !err.contains("consistency"), "{out}\n{err}");
        let [theirs, ours] = [recording, "ours.lmp"].map(|name| self.trace(name, flags));
        assert!(ours.len() >= tics as usize);
        assert_eq!(theirs.iter().zip(&ours).position(|(theirs, ours)| theirs != ours), None);
        assert_eq!(theirs.len(), ours.len());
    }

    fn assert_frags_and_a_level_change(&self) {
        use ticlock_sim::{Content, EventKind, Patches};
        use ticlock_wad_tools::{MapName, Wad, WadStack};
        let (wads, mut patches) =
            (WadStack::new(Wad::open(FREEDM).unwrap(), []), Patches::default());
        patches.apply_lumps(&wads).unwrap();
        let recording = ticlock_demos::Recording::parse(&self.home.read("ours.lmp")).unwrap();
        let (mut frags, mut game) = (
            0,
            ticlock_sim::Game::new(Content::new(wads, patches).unwrap(), recording.settings)
                .unwrap(),
        );
        for tic in 0..recording.script.len() {
            game.tick(&recording.script.get(tic).unwrap()).unwrap();
            for event in game.events() {
                if let EventKind::LevelFinished(result) = &event.kind {
                    frags += result.scores.iter().flatten().flat_map(|it| it.frags).sum::<i32>();
                }
            }
        }
        assert!(frags > 0);
        assert_eq!(game.state().level.map, MapName::Numbered(2));
    }
}

#[test]
#[ignore = "needs root, FreeDM and Chocolate Doom"]
fn two_bots_play_with_a_stock_client_on_a_stock_server() {
    let party = Party::new();
    let _server = party.stock_server();
    let stock =
        party.stock("chocolate-doom", "-connect 127.0.0.1 -nodes 4 -deathmatch -timer 1 -record a");
    let found = party.wait_for_players(1);
    assert_eq!([&found["protocol"], &found["game"]], ["chocolate", "Doom II"]);
    let guests = ["--bot --record ours.lmp", "127.0.0.1 --bot", "--chocolate 127.0.0.1 --spectate"]
        .map(|words| party.ours(&format!("join {words} --tics {LONG_GAME}")))
        .map(|guest| guest.finish().with_status(0));
    assert!(guests.iter().all(|guest| !guest.err.contains("checksum")), "{guests:#?}");
    assert_agree(&guests.map(Finished::json), LONG_GAME);
    party.assert_same_game(stock, "a.lmp", "--time-limit 1", LONG_GAME);
    party.assert_frags_and_a_level_change();
}

fn host_both_stock_clients(loss_percent: u8) {
    let party = Party::new();
    let host = party.ours(&format!(
        "host --chocolate --bot --bots 1 --players 4 --time-limit 1 --tics {LONG_GAME} --record ours.lmp"
    ));
    host.wait_for("2 of 4");
    party.home.write("lossy.py", include_str!("lossy.py"));
    let relay = format!("lossy.py 3000 2342 {loss_percent}");
    let relay = party.home.launch(party.machine.command(&party.home, "/usr/bin/python3", &relay));
    relay.wait_for("relaying");
    let chocolate = party.stock("chocolate-doom", "-connect 127.0.0.1:3000 -record a");
    let crispy = party.stock("crispy-doom", "-connect 127.0.0.1:3000 -record b");
    assert_agree(&[host.finish().json()], LONG_GAME);
    if loss_percent > 0 {
        relay.wait_for("lost 500");
    }
    party.assert_same_game(chocolate, "a.lmp", "--time-limit 1", LONG_GAME);
    party.assert_same_game(crispy, "b.lmp", "--time-limit 1", LONG_GAME);
    party.assert_frags_and_a_level_change();
}

#[test]
#[ignore = "needs root, FreeDM, Chocolate Doom and Crispy Doom"]
fn chocolate_and_crispy_play_on_our_host() {
    host_both_stock_clients(0);
}

#[test]
#[ignore = "needs root, FreeDM, Chocolate Doom and Crispy Doom"]
fn chocolate_and_crispy_play_on_our_host_with_a_tenth_of_packets_lost() {
    host_both_stock_clients(10);
}

#[test]
#[ignore = "needs root, FreeDM and Chocolate Doom"]
fn we_start_a_game_as_controller_and_it_outlives_a_leaver() {
    let party = Party::new();
    let _server = party.stock_server();
    let first =
        party.ours("join 127.0.0.1 --chocolate --players 4 --bot --tics 700 --record a.tlm");
    first.wait_for("1 of 4");
    let second = party.ours("join 127.0.0.1 --chocolate --bot --tics 700");
    let leaver = party.ours("join 127.0.0.1 --chocolate --bot --tics 70 --name Ada");
    let _stock = party.stock("chocolate-doom", "-connect 127.0.0.1");
    assert_agree(&[leaver.finish().json()], 70);
    let first = first.finish();
    // The stock client would have left too, at the first wrong consistency byte.
    assert_eq!(first.err.matches(" left.").count(), 1, "{}", first.err);
    assert!(first.err.contains("Ada left."), "{}", first.err);
    assert_agree(&[first.json(), second.finish().json()], 700);
    party.home.run(&format!("demo verify a.tlm --iwad {FREEDM}")).output();
}

#[test]
#[ignore = "needs root, FreeDM and Chocolate Doom"]
fn a_stock_client_finds_our_host_and_follows_its_ticdup() {
    let party = Party::new();
    let host = party.ours("host --chocolate --bot --ticdup 2 --tics 400 --record ours.lmp");
    host.wait_for("1 of 2");
    // Their broadcast goes nowhere without a default route.
    let mut route = party.machine.command(&party.home, "ip", "route add default dev lo");
    assert!(route.status().unwrap().success());
    let stock = party.stock("chocolate-doom", "-autojoin -record a");
    assert_agree(&[host.finish().json()], 400);
    party.assert_same_game(stock, "a.lmp", "", 400);
}

#[test]
#[ignore = "needs root, Freedoom, FreeDM and Chocolate Doom"]
fn a_wrong_iwad_a_full_game_and_a_vanished_server_are_explained() {
    let party = Party::new();
    let mut server = party.stock_server();
    let _stock = party.stock("chocolate-doom", "-connect 127.0.0.1");
    party.wait_for_players(1);
    let join_with = |iwad: &str| {
        let words = format!("join --chocolate 127.0.0.1 --headless --iwad {iwad}");
        party.machine.start(&party.home, &words).finish()
    };
    join_with(FREEDOOM_2).refused(&["other WADs than your freedoom2.wad", "--iwad"]);
    join_with("/usr/share/games/doom/freedoom1.wad").refused(&["mismatch", "--iwad"]);

    let guests = [(); 3].map(|()| party.ours("join --chocolate 127.0.0.1"));
    guests.iter().for_each(|guest| _ = guest.wait_for("4 of 4"));
    join_with(FREEDM).refused(&["full", "--spectate"]);

    server.kill();
    guests.into_iter().for_each(|guest| guest.finish().refused(&["stopped answering"]));
}

/// A PWAD that replaces `sprite` and a flat of FreeDM's, so needs `-merge`, and has `patch` in it.
fn mod_with(sprite: &str, patch: &str) -> Vec<u8> {
    use ticlock_wad_tools::{Name, Wad, WadWriter};
    let (iwad, mut pwad) = (Wad::open(FREEDM).unwrap(), WadWriter::pwad());
    let lump = |name| iwad.read(Name::new(name)).unwrap();
    pwad.marker("SS_START").add(sprite, lump("BAL1A0")).marker("SS_END");
    pwad.marker("FF_START").add("FLAT1", lump("FLAT2")).marker("FF_END");
    pwad.add("DEHACKED", format!("Patch File for DeHackEd v3.0\n\n{patch}")).finish()
}

#[test]
#[ignore = "needs root, FreeDM and Chocolate Doom"]
fn a_stock_client_may_merge_the_hosts_pwad_and_a_patch_that_it_lacks_is_explained() {
    const THING: &str = "Thing 12\nHit points = 5\n\n";
    const ACTION: &str = "Thing 12\nHit points = 5\n\n[CODEPTR]\nFRAME 731 = Look\n";
    for (sprite, patch, flags, warning) in [
        ("BAL1A0", THING, "-dehlump", None),
        ("BAL1A0", THING, "", Some("needs -dehlump")),
        ("BAL1A0", ACTION, "-dehlump", Some("skips BEX [CODEPTR]")),
        // One lump replaces several, which moves the patch to before where they start looking.
        ("TROOA0", THING, "-dehlump", Some("under -merge")),
    ] {
        let party = Party::new();
        party.home.write("mod.wad", mod_with(sprite, patch));
        let host = party.ours("host --chocolate --bot --file mod.wad --tics 35");
        host.wait_for("1 of 2");
        let _stock =
            party.stock("chocolate-doom", &format!("-connect 127.0.0.1 -merge mod.wad {flags}"));
        let host = host.finish().with_status(0);
        assert_eq!(host.err.contains("desync"), warning.is_some(), "{}", host.err);
        assert!(host.err.contains(warning.unwrap_or_default()), "{}", host.err);
    }
}

#[test]
#[ignore = "needs root, Freedoom, FreeDM and Chocolate Doom"]
fn a_stock_client_with_the_same_iwad_and_release_is_let_in_whatever_they_are() {
    for (name, original, ours, theirs) in [
        ("hacx.wad", FREEDM, "", ""),
        ("tnt.wad", FREEDM, "--game-version 1.9", "-gameversion 1.9"),
        (
            "doom.wad",
            "/usr/share/games/doom/freedoom1.wad",
            "--game-version 1.9",
            "-gameversion 1.9",
        ),
    ] {
        let party = Party::new();
        party.home.write(name, std::fs::read(original).unwrap());
        let words = format!("host --chocolate --headless --json --tics 35 --iwad {name} {ours}");
        let host = party.machine.start(&party.home, &words);
        host.wait_for("1 of 2");
        let _stock =
            party.stock_with(name, "chocolate-doom", &format!("-connect 127.0.0.1 {theirs}"));
        assert_agree(&[host.finish().json()], 35);
    }
}

#[test]
fn what_their_protocol_cannot_carry_is_refused_with_a_reason() {
    let home = Home::new();
    for (flags, reason) in [
        ("--password sesame", "no authentication"),
        ("--frag-limit 5", "no frag limit"),
        ("--players 5", "seats 4 players"),
        ("--sync rollback", "one way of keeping in step"),
    ] {
        home.run(&format!("host --chocolate --headless --bind 127.0.0.1:0 {flags}"))
            .refused(&[reason]);
    }
}
