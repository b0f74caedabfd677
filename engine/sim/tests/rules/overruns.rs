//! Where Doom reads or writes memory that is not its own, and demos depend on the result.

use ticlock_fixed::{Fixed, Vec2};
use ticlock_sim::tables::{Ammo, FrameId, ThingKind};
use ticlock_sim::*;
use ticlock_wad_tools::map::{Area, LineFlags, MapBuilder};

use crate::setup::number::*;
use crate::setup::{GameSetup, *};

/// The player walks over `count` special lines, 2 units apart, and into a pillar at x = 96.
pub fn walk_over_special_lines(count: i16) -> Play {
    let mut map = room();
    for x in (0..count).map(|line| 76 + 2 * line) {
        map.add(Area::rect((x, 140), (120, 244)).heights(0, 128));
        map.line((x, 140), (x, 244)).special(LIFT_LINE).tag(TAG);
    }
    map.add(Area::rect((96, 150), (112, 234)).solid());
    GameSetup::new(&map).start().hold(TicCommand { forward: 5, ..IDLE }, 3 * SECOND)
}

#[test]
fn a_tenth_special_line_under_a_thing_hides_the_walls_from_it() {
    let reach = |count| walk_over_special_lines(count).body().bounds().right.floor();
    assert!(reach(9) <= 96);
    assert!(reach(10) > 100);
}

/// A door closes on two players, and the second stands on 12 or 13 special lines.
///
/// The ninth to twelfth shrink that player's box to a speck near (448.6, 448.6), so the thirteenth
/// is a long diagonal through it. The twelfth is added first and met late, in the next blockmap
/// cell, which turns the speck across the diagonal.
pub fn close_a_door_on_special_lines(count: usize) -> Play {
    let mut map = MapBuilder::new();
    map.add(Area::rect((58, 0), (4100, 4100)).heights(0, 64).tag(TAG));
    map.line((58, 128), (58, 256)).special(CLOSE_DOOR_SWITCH).tag(TAG);
    map.thing(1, (90, 192), 180);
    map.thing(2, (436, 448), 0);

    map.add(Area::rect((450, 440), (470, 449)));
    map.line((450, 440), (450, 449)).special(LIFT_LINE);
    for x in 421..432 {
        map.add(Area::rect((x, 400), (432, 500)));
        map.line((x, 400), (x, 500)).special(LIFT_LINE);
    }
    map.add(Area::polygon([(444, 444), (4000, 4000), (444, 4000)]));
    map.line((444, 444), (4000, 4000)).special(if count == 13 { LIFT_LINE } else { 0 });
    GameSetup::new(&map).players(2).start().press(USE).wait(20)
}

#[test]
fn a_thirteenth_special_line_under_a_thing_makes_a_door_crush_it() {
    let health = |count| close_a_door_on_special_lines(count).state().players[1].health;
    assert_eq!([health(12), health(13)], [100, 60]);
}

fn room_with_candles(count: usize) -> MapBuilder {
    let mut map = room();
    (0..count).for_each(|_| _ = map.thing(CANDLE, (200, 192), 0));
    map
}

/// The player shoots through a heap of candles, then backs into the wall at x = 0.
pub fn shoot_through_candles(count: usize) -> Play {
    let play = GameSetup::new(&room_with_candles(count)).start().shoot();
    play.hold(TicCommand { forward: -25, ..IDLE }, SECOND)
}

#[test]
fn a_shot_past_148_things_makes_everything_a_ghost() {
    assert!(shoot_through_candles(146).body().position.x.is_positive());
    assert!(shoot_through_candles(148).body().position.x.is_negative());
}

/// The player fires a shotgun through a heap of candles, up at a baron on a ledge.
pub fn shoot_up_through_candles(count: usize) -> Play {
    let mut map = room_with_candles(count);
    map.add(Area::rect((260, 0), (1024, 512)).heights(48, 128));
    map.thing(SHOTGUN, (32, 192), 0);
    map.thing(BARON, (290, 192), 0);
    let nudge = TicCommand { forward: 1, ..IDLE };
    GameSetup::new(&map).start().hold(nudge, 1).wait(SECOND).shoot()
}

#[test]
fn a_shot_past_143_things_levels_the_aim_of_the_other_pellets() {
    let damage = |count| 1000 - shoot_up_through_candles(count).things(ThingKind::Baron)[0].health;
    assert!(damage(120) >= 7 * 5);
    assert!((5..=15).contains(&damage(143)));
}

#[test]
fn a_player_whose_start_was_overwritten_still_comes_back() {
    let mut map = room_with_candles(146);
    map.add(Area::rect((0, 160), (64, 224)).heights(0, 128).special(DEADLY_FLOOR));
    map.thing(2, (32, 400), 0);
    let play = GameSetup::new(&map).players(2).start().shoot();
    let play = play.until(IDLE, |state| state.players[0].life == Life::Dead).press(USE).wait(1);
    assert_eq!(play.player().life, Life::Alive);
}

/// A zombie on a dais faces the player, in a room with so many walls.
pub fn face_a_zombie(walls: usize, has_reject: bool) -> Play {
    let mut map = MapBuilder::new();
    let corners = [(0, 0), (0, 512), (512, 512), (512, 0), (256, -64)];
    map.add(Area::polygon(corners.into_iter().take(walls)));
    map.add(Area::rect((300, 100), (400, 300)));
    map.thing(1, (32, 192), 0);
    map.thing(ZOMBIEMAN, (350, 192), 180);
    let setup = GameSetup::new(&map);
    if has_reject { setup } else { setup.emptying("REJECT") }.start().wait(SECOND)
}

#[test]
fn without_a_reject_table_the_count_of_lines_decides_who_is_blind() {
    let wakes = |walls, has_reject| {
        face_a_zombie(walls, has_reject).things(ThingKind::Zombieman)[0].target.is_some()
    };
    assert_eq!([wakes(5, true), wakes(4, false), wakes(5, false)], [true, true, false]);
}

pub fn lower_a_donut_with_no_outside() -> Play {
    let mut map = switch_room(hall().floor(-16), DONUT_SWITCH);
    map.add(Area::rect((400, 200), (464, 264)).heights(40, 128).tag(TAG));
    GameSetup::new(&map).start().press(USE).wait(3 * SECOND)
}

#[test]
fn a_donut_with_no_outside_goes_to_height_0_and_flat_22() {
    let play = lower_a_donut_with_no_outside();
    assert_eq!([play.heights(0), play.heights(1)], [(0, 128); 2]);
    assert_eq!(play.sector(0).floor_flat.index(), 22);
}

/// A zombie faces the player through a pillar whose walls claim to be two-sided. In front of it
/// there may be a real two-sided line.
pub fn behind_a_false_window(after_an_opening: bool) -> Play {
    let mut map = room();
    if after_an_opening {
        map.add(Area::rect((100, 100), (120, 300)).heights(0, 128));
    }
    let pillar = map.add(Area::rect((200, 100), (220, 300)).solid());
    map.around(pillar).flags(LineFlags::TWO_SIDED);
    map.thing(ZOMBIEMAN, (300, 192), 180);
    GameSetup::new(&map).start()
}

#[test]
fn a_two_sided_line_with_no_back_blocks_sight() {
    let play = behind_a_false_window(true).wait(SECOND);
    assert_eq!(play.things(ThingKind::Zombieman)[0].target, None);
}

#[test]
fn a_two_sided_line_with_no_back_has_the_opening_of_the_line_before() {
    let is_hit = |play: Play| play.shoot().things(ThingKind::Zombieman)[0].health < 20;
    assert!(is_hit(behind_a_false_window(true)));
    assert!(!is_hit(behind_a_false_window(false)));
}

pub fn start_with_things_of_no_type() -> Play {
    let mut map = room();
    map.thing(0, (100, 100), 0);
    map.thing(-1, (200, 100), 0);
    GameSetup::new(&map).start().wait(1)
}

#[test]
fn things_of_type_0_or_less_are_ignored() {
    assert_eq!(start_with_things_of_no_type().state().level.things().count(), 1);
}

/// A floor rises to the next one up. It meets 21 or 22 lines at height 64, then one at 32.
pub fn raise_a_floor_among(neighbours: usize) -> Play {
    let mut map = switch_room(hall().tag(TAG), NEXT_FLOOR_SWITCH);
    for x in [100, 200, 300, 400, 500] {
        map.add(Area::rect((x, 200), (x + 32, 232)).heights(64, 128));
    }
    let east_edge = if neighbours == 21 { 1024 } else { 64 };
    map.add(Area::rect((0, 0), (east_edge, 64)).heights(64, 128));
    map.add(Area::rect((0, 448), (1024, 512)).heights(32, 128));
    GameSetup::new(&map).start().press(USE).wait(3 * SECOND)
}

#[test]
fn the_22nd_higher_neighbour_hides_lower_ones_from_a_rising_floor() {
    assert_eq!(raise_a_floor_among(21).heights(0).0, 32);
    assert_eq!(raise_a_floor_among(22).heights(0).0, 64);
}

/// Player 1 dies, and comes back at a start at (512, 256).
pub fn respawn_facing(degrees: i16) -> Play {
    let mut map = MapBuilder::new();
    map.add(hall());
    map.add(Area::rect((480, 224), (544, 288)).heights(0, 128).special(DEADLY_FLOOR));
    map.thing(1, (512, 256), degrees);
    map.thing(2, (32, 32), 0);
    let play = GameSetup::new(&map).players(2).start();
    play.until(IDLE, |state| state.players[0].life == Life::Dead).press(USE).wait(1)
}

#[test]
fn respawn_fog_is_misplaced_at_starts_that_face_180_degrees_or_more() {
    let fog = |degrees| {
        let fog = respawn_facing(degrees).things(ThingKind::TeleportFog)[0].position;
        (fog.x.round() - 512, fog.y.round() - 256)
    };
    assert_eq!([0, 45, 90, 135].map(fog), [(20, 0), (14, 14), (0, 20), (-14, 14)]);
    assert_eq!([180, 225, 270, 315].map(fog), [(0, 13_378), (20, -20), (0, 0), (14, 20)]);
}

pub fn ride_stairs_into_the_ceiling() -> Play {
    let map = switch_room(hall().ceiling(60).tag(TAG), STAIRS_SWITCH);
    GameSetup::new(&map).start().press(USE).wait(SECOND)
}

#[test]
fn rising_stairs_hurt_what_they_squeeze_and_yet_stop_for_it() {
    let play = ride_stairs_into_the_ceiling();
    assert_eq!((play.sector(0).floor, play.player().health), (Fixed::from_int(4), 50));
}

/// A zombie that has seen nobody is patched to attack as a mancubus does.
pub fn attack_with_no_target() -> Play {
    let mut map = room();
    map.thing(ZOMBIEMAN, (400, 400), 0);
    let (frame, action) = (FrameId::PossStnd2 as usize, FrameId::FattAtk2 as usize);
    let patch = format!("Pointer 0 (Frame {frame})\nCodep Frame = {action}");
    GameSetup::new(&map).patched(&patch).start().wait(11)
}

#[test]
fn an_attack_with_no_target_is_aimed_at_the_origin() {
    let Vec2 { x, y } = attack_with_no_target().things(ThingKind::MancubusShot)[0].momentum;
    assert_eq!((x.round(), y.round()), (-14, -14));
}

pub fn fire_a_pistol_with_ammo_type(number: usize) -> Play {
    GameSetup::new(&room()).patched(&format!("Weapon 1\nAmmo type = {number}")).start().shoot()
}

#[test]
fn an_ammo_type_past_the_last_spends_a_carrying_limit() {
    let limits = |number| fire_a_pistol_with_ammo_type(number).player().max_ammo;
    assert_eq!(limits(4), [199, 50, 300, 50]);
    assert_eq!(limits(5), [200, 49, 300, 50]);
    assert_eq!(limits(7), [200, 50, 300, 49]);
    assert_eq!(fire_a_pistol_with_ammo_type(4).player().ammo[Ammo::Bullets as usize], 50);
}
