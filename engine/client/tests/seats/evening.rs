//! A whole evening, by the menus alone.

use std::collections::BTreeMap;
use std::f64::consts::TAU;
use std::time::Duration;

use ticlock_client::InputEvent;
use ticlock_demos::{Playback, Recording};
use ticlock_files::{FileChoice, Folders, GameFiles};
use ticlock_sim::{Mode, Phase, Seat, Standings, State, Team, Winner};
use ticlock_ui::Input;
use ticlock_ui::room::{Room, Standing};
use ticlock_wad_tools::map::{Area, MapBuilder, MapThing};
use ticlock_wad_tools::{MapName, WadWriter};

use crate::harness::*;

/// Maps that are each one bare room, where everybody can see everybody.
fn bare_rooms(sides: &[i16]) -> Vec<u8> {
    let mut wad = WadWriter::pwad();
    for (number, &side) in (1..).zip(sides) {
        let mut map = MapBuilder::new();
        map.add(Area::rect((0, 0), (side, side)).walls("ASHLAR").flats("PAVING", "BEAMS"));
        let (near, middle, far) = (48, side / 2, side - 48);
        let corners = [(near, near), (far, far), (near, far), (far, near)];
        for (kind, corner) in (1..).zip(corners) {
            map.thing(kind, corner, 90);
            map.thing(MapThing::DEATHMATCH_START, corner, 90);
        }
        map.thing(MapThing::DEATHMATCH_START, (middle, near), 90);
        map.write(MapName::Numbered(number), &mut wad).unwrap();
    }
    wad.finish()
}

fn room(machine: &Machine) -> Room {
    machine.client().menu().room().cloned().unwrap_or_default()
}

fn sees(machine: &Machine, test: impl Fn(&State) -> bool) -> bool {
    machine.client().game().is_some_and(|game| test(game.state()))
}

fn is_at_tally(machine: &Machine) -> bool {
    sees(machine, |state| matches!(state.phase, Phase::Intermission(_)))
}

/// Waits until each of them shows a level of which `test` holds, with this many players in it.
#[track_caller]
fn wait_for_level(machines: &[&Machine], players: usize, test: impl Fn(&State) -> bool) {
    for machine in machines {
        machine.wait_until("the next level", |machine| {
            let is_full = |state: &State| state.present_players().count() == players;
            sees(machine, |state| state.phase == Phase::Level && is_full(state) && test(state))
        });
    }
}

fn seat(machine: &Machine) -> Seat {
    machine.wait_until("a player's eyes", |machine| machine.eyes().is_some());
    machine.eyes().unwrap()
}

/// Aims with the mouse and fires until the map ends.
#[track_caller]
fn frag(shooter: &Machine, victim: &Machine) {
    const COUNTS_PER_TURN: f64 = 4096.0;
    let seats = [shooter, victim].map(seat);
    let game = shooter.game().unwrap();
    let [own, other] = seats.map(|seat| game.state().body(seat).unwrap());
    let (east, north) = (other.position.x - own.position.x, other.position.y - own.position.y);
    let facing = f64::from(own.angle.to_bits()) / 2f64.powi(32);
    let right = (facing - north.to_f64().atan2(east.to_f64()) / TAU + 0.5).rem_euclid(1.0) - 0.5;
    shooter.input(InputEvent::Motion((right * COUNTS_PER_TURN) as f32, 0.0));
    shooter.hold_until(Input::LeftCtrl, "the winning frag", is_at_tally);
}

/// Plays back each match that `machine` recorded, checking that it stays in sync, and adds up the
/// deathmatch maps. It gives how many matches there were too.
fn replay_recordings(machine: &Machine) -> (usize, BTreeMap<String, Standing>) {
    let (mut totals, folders) = (BTreeMap::new(), Folders::under(&machine.path("")));
    let paths = machine.path("recordings").read_dir().unwrap().map(|file| file.unwrap().path());
    let paths = Vec::from_iter(paths);
    for path in &paths {
        let recording = Recording::parse(&std::fs::read(path).unwrap()).unwrap();
        let choice = FileChoice::default();
        let files = GameFiles::for_recording(&recording, path, &choice, &folders, &mut Vec::new());
        let names = recording.names.clone().map(Option::unwrap_or_default);
        let mut playback = Playback::new(recording, files.unwrap().content, None).unwrap();
        let mut was_at_tally = false;
        while playback.step().unwrap() {
            let state = playback.game().state();
            let is_at_tally = matches!(state.phase, Phase::Intermission(_));
            if !std::mem::replace(&mut was_at_tally, is_at_tally) && is_at_tally {
                add_map(&mut totals, &Standings::of(state).with_names(&names));
            }
        }
        assert_eq!(playback.divergence(), None, "{}", path.display());
    }
    (paths.len(), totals)
}

fn add_map(totals: &mut BTreeMap<String, Standing>, map: &Standings) {
    for row in map.by_seat() {
        let new = || Standing { name: row.name.clone(), ..Standing::default() };
        let total = totals.entry(row.name.clone()).or_insert_with(new);
        let side = row.team.map_or(Winner::Player(row.seat), Winner::Team);
        total.maps += 1;
        total.wins += u32::from(map.winner() == Some(side));
        total.frags += row.frags;
        total.deaths += row.deaths;
    }
}

#[test]
fn three_people_and_a_bot_play_a_whole_evening() {
    let lan = Lan::new();
    let [ada, bob, cy] = ["Ada", "Bob", "Cy"].map(|name| lan.machine(name));
    let (pit, yard) = (bare_rooms(&[256, 288]), bare_rooms(&[320]));
    std::fs::write(ada.path("pit.wad"), pit).unwrap();
    for owner in [&ada, &bob] {
        std::fs::write(owner.path("yard.wad"), &yard).unwrap();
    }

    // A deathmatch, which starts once it is full, and which the bot wins.
    ada.pick(&["Multiplayer", "Host a match", "Files", "pit.wad", "Done"]);
    for (label, value) in [("Frag limit", "1"), ("Bots", "1"), ("Record", "On")] {
        ada.set(label, value);
    }
    ada.pick(&["Open the lobby"]);
    ada.wait_for_text("Bot 1");
    for guest in [&bob, &cy] {
        guest.pick(&["Multiplayer"]);
        guest.set("Record", "On");
        guest.pick(&["Join a match", "Ada"]);
        ada.wait_to_say(&guest.name);
    }
    cy.wait_until("the bot's win", is_at_tally);
    cy.wait_for_text("Maps won: 1 by Bot 1");

    // A vote, which takes two of the three.
    bob.pick(&["Room", "Vote", "MAP02"]);
    cy.wait_for_text("Vote on MAP02: 1 of 2. F1 yes, F2 no");
    cy.tap(Input::F1);
    wait_for_level(&[&ada, &bob, &cy], 4, |state| state.settings.map == MapName::Numbered(2));
    cy.wait_until("the bot's second win", is_at_tally);

    // Teams, on a PWAD that Cy lacks, chosen from the lobby.
    ada.pick(&["Room", "Bots", "Remove a bot", "Back", "To the lobby"]);
    ada.wait_for_text("Start now");
    ada.pick(&["Room", "Change game", "Files", "pit.wad", "yard.wad", "Done"]);
    ada.set("Mode", "Teams");
    ada.pick(&["Play this"]);
    cy.wait_for_text("MAP01 teams, first to 1 builtin, yard.wad");
    assert!(cy.has_said("Fetching yard.wad") && !bob.has_said("Fetching yard.wad"));
    for (member, team) in [(&ada, "Blue"), (&bob, "Red"), (&cy, "Blue")] {
        member.set("Team", team);
    }
    ada.start();
    wait_for_level(&[&ada, &bob, &cy], 3, |state| state.settings.has_teams());
    assert_eq!([&ada, &bob, &cy].map(|it| Team::of(seat(it))), [Team::Blue, Team::Red, Team::Blue]);
    ada.tap(Input::Y);
    ada.enter("get him");
    cy.wait_for_text("Ada (team): get him");
    assert!(!bob.has_said("get him"));
    frag(&cy, &bob);

    // A duel. Bob wins, so Cy takes Ada's place.
    ada.pick(&["Room", "Change game"]);
    ada.set("Mode", "Duel");
    ada.pick(&["Play this"]);
    wait_for_level(&[&ada, &bob, &cy], 2, |state| !state.settings.has_teams());
    cy.wait_for_text("You are number 1 in the queue");
    frag(&bob, &ada);
    wait_for_level(&[&ada, &bob, &cy], 2, |_| true);
    ada.wait_for_text("You are number 1 in the queue");

    // The leader leaves, and Bob, who came next, leads.
    ada.pick(&["End game"]);
    ada.wait_for_text("The others go on without you.");
    ada.pick(&["Yes"]);
    cy.wait_to_say("Bob leads.");
    frag(&bob, &cy);

    // Co-op, saved and then gone back to.
    bob.pick(&["Room", "Change game"]);
    bob.set("Mode", "Co-op");
    bob.set("Friendly fire", "Off");
    bob.pick(&["Play this"]);
    wait_for_level(&[&bob, &cy], 2, |state| state.settings.mode == Mode::Coop);
    assert!(sees(&cy, |state| state.settings.house_rules.no_friendly_fire));
    let cys = seat(&cy);
    let place = |machine: &Machine| machine.game().unwrap().state().body(cys).unwrap().position;
    let walk = |key| {
        let before = place(&cy);
        cy.hold_until(key, "a step", |cy| place(cy) != before);
        lan.run_for(Duration::from_secs(2));
        place(&bob)
    };
    let saved_place = walk(Input::S);
    bob.pick(&["Save game", "1"]);
    bob.enter("");
    bob.wait_for_text("Game saved.");
    assert_ne!(walk(Input::D), saved_place);
    bob.pick(&["Room", "Change game", "Saved game", "1"]);
    wait_for_level(&[&bob, &cy], 2, |state| state.body(cys).unwrap().position == saved_place);
    cy.wait_for_eyes(cys);

    // The standings are those of the recordings, and everybody has the same.
    let standings = room(&cy).standings;
    assert_eq!(room(&bob).standings, standings);
    let results = Vec::from_iter(standings.iter().map(|it| (it.name.as_str(), it.wins, it.maps)));
    assert_eq!(results[2..], [("Cy", 1, 4), ("Ada", 1, 4)]);
    assert!(results[..2].contains(&("Bob", 2, 5)) && results[..2].contains(&("Bot 1", 2, 2)));
    cy.pick(&["Room", "Standings"]);
    cy.wait_for_text("Bob 2 5 2");
    cy.pick(&["Back"]);
    cy.tap(Input::Escape);
    let standings = BTreeMap::from_iter(standings.into_iter().map(|row| (row.name.clone(), row)));
    for member in [&cy, &bob] {
        member.pick(&["End game", "Yes"]);
        assert_eq!(member.outcomes()[0].stats.desyncs, 0);
        assert_eq!(replay_recordings(member), (7, standings.clone()), "{}", member.name);
    }
    assert_eq!(replay_recordings(&ada).0, 5);
}
