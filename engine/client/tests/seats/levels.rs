//! Going from one level to the next, on a PWAD that the guest has to fetch.

use ticlock_demos::Recording;
use ticlock_sim::Phase;
use ticlock_ui::Input;
use ticlock_wad_tools::map::{Area, MapBuilder};
use ticlock_wad_tools::{MapName, WadWriter};

use crate::harness::*;

/// Two rooms in which player 1 starts within reach of the exit, and player 2 faces away.
fn two_rooms() -> Vec<u8> {
    const EXIT_SWITCH: u16 = 11;
    let mut wad = WadWriter::pwad();
    for (map, side) in [(1, 256), (2, 512)] {
        let mut room = MapBuilder::new();
        let area =
            room.add(Area::rect((0, 0), (side, side)).walls("ASHLAR").flats("PAVING", "BEAMS"));
        room.walls_of(area).special(EXIT_SWITCH);
        room.thing(1, (32, 64), 180);
        room.thing(2, (96, 160), 0);
        room.write(MapName::Numbered(map), &mut wad).unwrap();
    }
    wad.finish()
}

#[test]
fn both_players_go_through_the_tally_to_the_next_level_and_can_save_there() {
    let lan = Lan::new();
    let (ada, bob) = (lan.machine_with("Ada", &[("rooms.wad", &two_rooms())]), lan.machine("Bob"));
    ada.host(&[("Mode", "Co-op")]);
    bob.join(&ada);
    ada.wait_to_say("Bob");
    assert!(bob.has_said("Fetching rooms.wad"));
    assert_eq!(bob.path("cache").read_dir().unwrap().count(), 1);
    ada.start();
    bob.wait_for_eyes(player(2));

    let is_at_tally =
        |machine: &Machine| matches!(machine.game().unwrap().state().phase, Phase::Intermission(_));
    ada.hold_until(Input::Space, "the exit", is_at_tally);
    bob.wait_until("the tally", is_at_tally);
    bob.wait_until("the next level", |bob| {
        bob.tap(Input::Space);
        !is_at_tally(bob)
    });
    bob.wait_for_eyes(player(2));
    ada.wait_for_eyes(player(1));
    bob.hold_until(Input::Backquote, "the scoreboard", |bob| bob.shows("MAP02"));

    bob.tap(Input::F6);
    bob.wait_for_text("Game saved.");
    let saved = Recording::parse(&std::fs::read(bob.path("saves/quick.tlm")).unwrap()).unwrap();
    assert_eq!((saved.viewpoint, saved.files[1].name.as_str()), (player(2), "rooms.wad"));
}
