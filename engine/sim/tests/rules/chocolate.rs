//! Plays the other tests' scenes in Chocolate Doom, which settles the values that they expect.
//!
//! Each scene becomes a demo that ends by saving the game, and the save holds the state.

use std::fs;
use std::process::Command;

use ticlock_sim::*;
use ticlock_wad_tools::MapName;

use crate::setup::number::*;
use crate::setup::*;
use crate::{machinery, overruns, patched_play, progress, seats, versions};

const SAVE: TicCommand = TicCommand { buttons: Buttons(0x82), ..IDLE };
const END_OF_DEMO: u8 = 0x80;

/// The part of a state that is compared.
#[derive(Debug, PartialEq)]
struct Summary {
    map_and_time: (MapName, u32),
    /// Health, armour and its class, then each ammunition, then each limit.
    players: Vec<Vec<i32>>,
    /// Floor, ceiling and flat.
    sectors: Vec<[i32; 3]>,
    /// Kind, x, y, z, rate of climb, frame and health.
    things: Vec<[i32; 7]>,
}

fn summarise(state: &State) -> Summary {
    let player = |(_, p): (Seat, &Player)| {
        [&[p.health, p.armor, p.armor_class][..], &p.ammo, &p.max_ammo].concat()
    };
    let sector = |s: &Sector| [s.floor.floor(), s.ceiling.floor(), s.floor_flat.index() as i32];
    let thing = |(_, t): (ThingId, &Thing)| {
        let [x, y, z, climb] = [t.position.x, t.position.y, t.z, t.momentum_z].map(|n| n.to_bits());
        [t.kind as i32, x, y, z, climb, t.frame as i32, t.health]
    };
    Summary {
        map_and_time: (state.level.map, state.level.time),
        players: state.present_players().map(player).collect(),
        sectors: state.level.sectors().iter().map(sector).collect(),
        things: state.level.things().map(thing).collect(),
    }
}

/// Reads a saved game of `game`'s level. The numbers are the sizes and offsets of Doom's records.
fn summarise_save(save: &[u8], game: &Game) -> Summary {
    let word = |at: usize| i32::from_le_bytes(save[at..at + 4].try_into().unwrap());
    let short = |at: usize| i32::from(i16::from_le_bytes([save[at], save[at + 1]]));
    let map = &game.geometry().map;

    let player_count = game.state().present_players().count();
    let players = (0..player_count)
        .map(|index| 52 + 280 * index)
        .map(|at| (32..44).chain(156..188).step_by(4).map(|field| word(at + field)).collect());
    let first_sector = 52 + 280 * player_count;
    let sectors = (0..map.sectors.len()).map(|index| first_sector + 14 * index);

    let mut at = first_sector + 14 * map.sectors.len() + 6 * map.lines.len() + 10 * map.sides.len();
    let mut things = Vec::new();
    while save[at] != 0 {
        at = (at + 1).next_multiple_of(4);
        things.push([88, 12, 16, 20, 80, 100, 108].map(|field| word(at + field)));
        at += 154;
    }
    let time = u32::from_be_bytes([0, save[47], save[48], save[49]]);
    Summary {
        map_and_time: (MapName::Numbered(save[42]), time),
        players: players.collect(),
        sectors: sectors.map(|at| [0, 2, 4].map(|field| short(at + field))).collect(),
        things,
    }
}

fn demo(play: &Play) -> Vec<u8> {
    let Settings { skill, map: MapName::Numbered(map), mode, present, .. } = play.setup.settings
    else {
        panic!("Chocolate Doom knows the built-in art only as Doom II");
    };
    let mut demo = vec![109, skill as u8, 1, map, mode as u8, 0, 0, 0, 0];
    demo.extend(present[..Seat::VANILLA_COUNT].iter().map(|&present| u8::from(present)));
    // The game is saved as the tic after the request begins.
    for command in play.history.iter().chain(&[play.commands(IDLE)]).flatten().flatten() {
        let [forward, side, _, turn, buttons, _] = command.to_bytes();
        demo.extend([forward, side, turn, buttons]);
    }
    demo.push(END_OF_DEMO);
    demo
}

#[track_caller]
fn assert_agrees(play: Play) {
    let play = play.hold(SAVE, 1);
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::write(path("doom2.wad"), play.setup.iwad()).unwrap();
    fs::write(path("scene.lmp"), demo(&play)).unwrap();

    let mut doom = Command::new("chocolate-doom");
    doom.current_dir(&folder).env("HOME", folder.path()).env_remove("XDG_DATA_HOME");
    doom.env("PATH", format!("{}:/usr/games", std::env::var("PATH").unwrap()));
    doom.env("SDL_VIDEODRIVER", "dummy");
    doom.args("-iwad doom2.wad -timedemo scene.lmp -savedir . -nodraw -nosound -nogui".split(' '));
    doom.args(["-gameversion", &play.setup.settings.version.to_string()]);
    if let Some(minutes) = play.setup.settings.time_limit {
        doom.args(["-timer", &minutes.to_string()]);
    }
    if !play.setup.patch.is_empty() {
        fs::write(path("scene.deh"), &play.setup.patch).unwrap();
        doom.args(["-deh", "scene.deh"]);
    }
    let complaints = doom.output().expect("chocolate-doom is installed").stderr;
    let Ok(save) = fs::read(path("doomsav0.dsg")) else {
        panic!("Chocolate Doom saved nothing: {}", String::from_utf8_lossy(&complaints));
    };
    assert_eq!(summarise(play.state()), summarise_save(&save, &play.game));
}

macro_rules! scenes {
    ($($name:ident: $plays:expr;)*) => {$(
        #[test]
        #[ignore = "needs Chocolate Doom"]
        fn $name() {
            $plays.into_iter().for_each(assert_agrees);
        }
    )*};
}

scenes! {
    agrees_on_too_many_special_lines: [9, 10].map(overruns::walk_over_special_lines);
    agrees_on_doors_that_crush: [12, 13].map(overruns::close_a_door_on_special_lines);
    agrees_on_ghosts: [146, 148].map(overruns::shoot_through_candles);
    agrees_on_overwritten_aim: [120, 143].map(overruns::shoot_up_through_candles);
    agrees_on_short_reject_tables: [4, 5].map(|walls| overruns::face_a_zombie(walls, false));
    agrees_on_missing_back_sides:
        [false, true].map(|opening| overruns::behind_a_false_window(opening).shoot());
    agrees_on_things_of_no_type: [overruns::start_with_things_of_no_type()];
    agrees_on_too_many_neighbours: [21, 22].map(overruns::raise_a_floor_among);
    agrees_on_respawn_fog: (0..360).step_by(45).map(overruns::respawn_facing);
    agrees_on_stairs_that_crush: [overruns::ride_stairs_into_the_ceiling()];
    agrees_on_missing_targets: [overruns::attack_with_no_target()];
    agrees_on_ammo_types: [4, 5, 7].map(overruns::fire_a_pistol_with_ammo_type);
    agrees_on_donuts: [
        machinery::donut().wait(19),
        machinery::donut().wait(4 * SECOND),
        machinery::donut_whose_pillar_is_a_room(),
        overruns::lower_a_donut_with_no_outside(),
    ];
    agrees_on_blocked_floors: [machinery::raise_a_floor_into_the_player()];
    agrees_on_timed_doors: [
        machinery::timed_door(DOOR_CLOSES_LATER, 100).wait(31 * SECOND),
        machinery::timed_door(DOOR_OPENS_LATER, 0).wait(301 * SECOND),
        machinery::timed_door(DOOR_OPENS_LATER, 0).wait(307 * SECOND),
    ];
    agrees_on_the_time_limit:
        [seats::one_minute_match(Mode::Deathmatch).wait(61 * SECOND).skip_tally()];
    agrees_on_teleports: versions::VERSIONS.map(versions::teleport_into_a_pit);
    agrees_on_lost_souls: versions::VERSIONS.map(versions::dodge_a_lost_soul);
    agrees_on_secret_exits_and_stories: [
        progress::take_a_stray_secret_exit(),
        progress::read_on(progress::leave(&["MAP15", "MAP31"], SECRET_EXIT_SWITCH)),
        progress::read_on(progress::leave(&["MAP15", "MAP16"], SECRET_EXIT_SWITCH)),
        progress::read_on(progress::leave(&["MAP06", "MAP07"], EXIT_SWITCH)),
    ];
    agrees_on_infighting: [202, 221].map(patched_play::barons_in_a_row);
}
