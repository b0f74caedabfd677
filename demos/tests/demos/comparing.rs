//! Where two recordings part.

use ticlock_demos::compare::{first_other_command, first_other_state};
use ticlock_demos::{Playback, Recording};
use ticlock_sim::GameVersion;

use crate::test_game::{content, lmp, play};

fn walk(odd_one: [u8; 4]) -> Recording {
    let mut commands = [[25, 0, 0, 0]; 30];
    commands[12] = odd_one;
    Recording::parse(&lmp(&commands)).unwrap()
}

#[test]
fn the_first_other_command_and_the_fields_that_it_changes_are_named() {
    let (straight, turned) = (walk([25, 0, 0, 0]), walk([25, 0, 1, 0]));
    let parting = first_other_command(&straight.script, &turned.script).unwrap();
    assert_eq!((parting.tic, parting.commands.map(|each| each.unwrap().turn)), (12, [0, 256]));
    let parting = first_other_state(&mut play(&straight), &mut play(&turned)).unwrap().unwrap();
    assert_eq!(parting.tic, 12);
    let described = Vec::from_iter(parting.differences.iter().map(ToString::to_string));
    let is_angle = |each: &String| each.ends_with("(Player): angle is 0 or 16777216");
    assert!(described.iter().any(is_angle), "{described:?}");
}

#[test]
fn what_changes_nothing_does_not_part_the_states() {
    let (straight, saving) = (walk([25, 0, 0, 0]), walk([25, 0, 0, 0x82]));
    assert!(first_other_command(&straight.script, &saving.script).is_some());
    let mut as_final = Playback::new(saving, content(), Some(GameVersion::Final)).unwrap();
    assert_eq!(first_other_state(&mut play(&straight), &mut as_final).unwrap(), None);
}
