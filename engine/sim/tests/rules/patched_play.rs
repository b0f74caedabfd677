//! What patches do to a game.

use ticlock_sim::tables::{FrameId, ThingKind, Weapon};
use ticlock_sim::*;

use crate::setup::number::*;
use crate::setup::{GameSetup, *};

const HEALTH_BONUS: i16 = 2014;
const ARMOR_BONUS: i16 = 2015;
const GREEN_ARMOR: i16 = 2018;
const BLUE_ARMOR: i16 = 2019;
const SOULSPHERE: i16 = 2013;
const MEGASPHERE: i16 = 83;
const BULLET_BOX: i16 = 2048;

/// Walks over `items` under a `Misc` section with these fields.
fn collect(items: &[i16], misc: &str) -> Play {
    let mut map = room();
    items.iter().for_each(|&item| _ = map.thing(item, (100, 192), 0));
    GameSetup::new(&map).patched(&format!("Misc 0\n{misc}")).start().hold(WALK, SECOND)
}

/// Health, armour and armour class.
fn vitals(items: &[i16], misc: &str) -> (i32, i32, i32) {
    let player = *collect(items, misc).player();
    (player.health, player.armor, player.armor_class)
}

#[test]
fn misc_sets_what_a_player_starts_with() {
    let play = collect(&[], "Initial Health = 7\nInitial Bullets = 8");
    assert_eq!((play.player().health, play.body().health, play.player().ammo[0]), (7, 7, 8));
}

#[test]
fn misc_sets_what_health_pickups_give() {
    assert_eq!(vitals(&[HEALTH_BONUS; 3], "Max Health = 102").0, 102);
    assert_eq!(vitals(&[SOULSPHERE], "Soulsphere Health = 5").0, 105);
    assert_eq!(vitals(&[SOULSPHERE], "Max Soulsphere = 150").0, 150);
    assert_eq!(vitals(&[MEGASPHERE], "Megasphere Health = 30").0, 30);
}

#[test]
fn armour_classes_apply_to_suits_and_not_to_bonuses_or_the_megasphere() {
    let misc = "Green Armor Class = 3\nBlue Armor Class = 4\nMax Armor = 2";
    assert_eq!(vitals(&[GREEN_ARMOR], misc), (100, 300, 3));
    assert_eq!(vitals(&[BLUE_ARMOR], misc), (100, 400, 4));
    assert_eq!(vitals(&[ARMOR_BONUS; 3], misc), (100, 2, 1));
    assert_eq!(vitals(&[MEGASPHERE], misc), (200, 200, 2));
}

#[test]
fn misc_sets_what_cheats_give() {
    let misc = "God Mode Health = 9\nIDFA Armor = 1\nIDFA Armor Class = 3\n\
                IDKFA Armor = 5\nIDKFA Armor Class = 7";
    let after = |code| {
        let player = *collect(&[], misc).press(cheat(code)).player();
        (player.health, player.armor, player.armor_class)
    };
    let codes = [Cheat::God, Cheat::Arsenal, Cheat::ArsenalAndKeys];
    assert_eq!(codes.map(after), [(9, 0, 0), (100, 1, 3), (100, 5, 7)]);
}

#[test]
fn misc_sets_the_price_of_a_bfg_shot() {
    let play = collect(&[], "BFG Cells/Shot = 7").press(cheat(Cheat::Arsenal));
    let play = play.press(TicCommand { buttons: Buttons::choose(Weapon::Bfg), ..IDLE });
    assert_eq!(play.shoot().wait(SECOND).player().ammo, [200, 50, 293, 50]);
}

#[test]
fn ammo_sections_set_what_pickups_hold_and_how_much_fits() {
    let bullets = |fields| collect(&[BULLET_BOX], &format!("\nAmmo 0\n{fields}")).player().ammo[0];
    assert_eq!([bullets("Per ammo = 3"), bullets("Max ammo = 60")], [65, 60]);
}

/// Two barons that cannot walk stand in a row, and the one behind throws at the player.
pub fn barons_in_a_row(infight: u8) -> Play {
    let mut map = room();
    map.thing(BARON, (400, 192), 0);
    map.thing(BARON, (500, 192), 180);
    let patch = format!("Misc 0\nMonsters Infight = {infight}\n\nThing 16\nSpeed = 0");
    GameSetup::new(&map).patched(&patch).start().wait(10 * SECOND)
}

#[test]
fn infighting_lets_a_monster_hurt_its_own_kind() {
    let is_hurt = |infight| barons_in_a_row(infight).things(ThingKind::Baron)[0].health < 1000;
    assert_eq!([is_hurt(202), is_hurt(221)], [false, true]);
}

#[track_caller]
fn assert_endless(patch: &str) {
    let mut map = room();
    map.thing(ZOMBIEMAN, (300, 192), 180);
    let error = GameSetup::new(&map)
        .patched(patch)
        .try_start()
        .and_then(|mut play| (0..5 * SECOND).try_for_each(|_| play.tick(play.commands(FIRE))));
    assert!(matches!(error, Err(GameError::EndlessFrames(_))), "{error:?}");
}

fn instant_loop(frame: FrameId) -> String {
    format!("Frame {0}\nDuration = 0\nNext frame = {0}\n\n", frame as usize)
}

#[test]
fn frames_that_loop_in_no_time_are_an_error() {
    assert_endless(&instant_loop(FrameId::PlayAtk2));
    assert_endless(&instant_loop(FrameId::Pistol1));
    assert_endless(&instant_loop(FrameId::Pistolflash));
}

#[test]
fn actions_that_set_each_other_off_for_ever_are_an_error() {
    let pointer = |frame, action| format!("[CODEPTR]\nFRAME {} = {action}", frame as usize);
    assert_endless(&pointer(FrameId::PossRun1, "Look"));
    assert_endless(&pointer(FrameId::Pistol1, "ReFire"));
    assert_endless(&pointer(FrameId::Pistol, "Raise"));
    assert_endless(&pointer(FrameId::Pistolflash, "GunFlash"));
}

#[test]
fn text_renames_the_sky_flat_animations_and_switches_as_in_chocolate_doom() {
    let setup = GameSetup::new(&switch_room(hall(), number::EXIT_SWITCH));
    let plain = setup.content(Patches::default());
    let other = plain.textures().iter().last().unwrap().name.to_string();
    let rename = |old: &str, new: &str| format!("Text {} {}\n{old}{new}\n", old.len(), new.len());
    let renames = [
        ("F_SKY1", "CEILING"),
        ("LAVA1", "SPARE0"),
        ("LAVA4", "SPARE1"),
        ("SW1BRCOM", "WALL"),
        ("SW2BRCOM", &other),
    ];
    for (dialect, is_renamed) in
        [(Dialect::Chocolate, true), (Dialect::Dsda, false), (Dialect::FirstRelease, false)]
    {
        let mut patches = Patches::in_dialect(dialect);
        patches
            .apply("test.deh", renames.map(|(old, new)| rename(old, new)).concat().as_bytes())
            .unwrap();
        let content = setup.content(patches);
        let flat = |name: &str| content.flats().find(name.into());
        let geometry = content.geometry(MAP01).unwrap();
        assert_eq!(geometry.sky_flat == flat("CEILING"), is_renamed);
        let shown =
            [1, 9].map(|time| content.surfaces().animate_flat(flat("SPARE0").unwrap(), time));
        assert_eq!(shown[0] != shown[1], is_renamed);

        let mut game = Game::new(content.clone(), setup.settings).unwrap();
        for command in [IDLE, USE] {
            game.tick(&std::array::from_fn(|seat| (seat == 0).then_some(command))).unwrap();
        }
        let switch = geometry.map.lines.iter().find(|line| line.special != 0).unwrap().front;
        let shown = geometry.texture(&game.state().level, switch, WallPart::Middle);
        assert_eq!(content.textures()[shown].name == other.as_str().into(), is_renamed);
    }
}
