use ticlock_sim::tables::{ThingFlags, Weapon};
use ticlock_sim::*;
use ticlock_wad_tools::MapName;

use crate::setup::number::*;
use crate::setup::{GameSetup, *};

#[test]
fn the_god_cheat_heals_and_protects_until_it_is_typed_again() {
    let play = GameSetup::new(&switch_room(hall().special(DEADLY_FLOOR), 0)).start().wait(1);
    assert_eq!(play.player().health, 80);
    let play = play.press(cheat(Cheat::God)).wait(10 * SECOND);
    assert_eq!(play.player().health, 100);
    assert_eq!(play.press(cheat(Cheat::God)).wait(32).player().health, 80);
}

#[test]
fn the_clipping_cheat_walks_through_walls() {
    let play = GameSetup::new(&switch_room(hall(), 0)).start().hold(WALK, SECOND);
    assert!(play.body().position.x.is_positive());
    assert!(play.press(cheat(Cheat::NoClip)).hold(WALK, SECOND).body().position.x.is_negative());
}

#[test]
fn the_weapon_cheats_differ_only_in_keys() {
    for (code, has_keys) in [(Cheat::Arsenal, false), (Cheat::ArsenalAndKeys, true)] {
        let player = *GameSetup::new(&room()).start().press(cheat(code)).player();
        assert_eq!((player.weapons, player.ammo), ([true; Weapon::COUNT], [200, 50, 300, 50]));
        assert_eq!((player.armor, player.armor_class), (200, 2));
        assert_eq!(player.keys, [has_keys; Key::COUNT]);
    }
}

#[test]
fn the_chainsaw_cheat_also_ends_invulnerability() {
    let play = GameSetup::new(&room()).start().press(cheat(Cheat::Power(Power::Invulnerability)));
    let player = *play.press(cheat(Cheat::Chainsaw)).player();
    assert!(player.owns(Weapon::Chainsaw) && !player.has_power(Power::Invulnerability));
}

#[test]
fn each_power_cheat_toggles_its_power() {
    for power in Power::ALL {
        let play = GameSetup::new(&room()).start().press(cheat(Cheat::Power(power)));
        assert!(play.player().has_power(power), "{power:?}");
        let play = play.press(cheat(Cheat::Power(power)));
        assert!(!play.player().has_power(power) && !play.body().is(ThingFlags::SHADOW));
    }
}

#[test]
fn warping_starts_afresh_on_a_map_that_exists() {
    let episodic = |episode, map| MapName::Episodic { episode, map };
    for (from, to) in [(MAP01, MapName::Numbered(23)), (episodic(1, 1), episodic(2, 3))] {
        let play =
            GameSetup::on(from, &room()).and(to, &room()).start().press(cheat(Cheat::Arsenal));
        let play = play.press(cheat(Cheat::Warp(24))).wait(1);
        assert_eq!((play.state().level.map, play.player().armor), (from, 200));
        let play = play.press(cheat(Cheat::Warp(23))).wait(1);
        assert_eq!((play.state().level.map, play.player().armor), (to, 0));
    }
}

#[test]
fn netgames_ignore_cheats() {
    assert!(!GameSetup::new(&room()).players(2).start().press(cheat(Cheat::God)).player().god_mode);
}

#[test]
fn nightmare_ignores_every_cheat_but_warping() {
    let setup = GameSetup::new(&room()).and(MapName::Numbered(2), &room());
    let play = setup.set(|settings| settings.skill = Skill::Nightmare).start();
    let play = play.press(cheat(Cheat::God));
    assert!(!play.player().god_mode);
    assert_eq!(play.press(cheat(Cheat::Warp(2))).wait(1).state().level.map, MapName::Numbered(2));
}

#[test]
fn every_cheat_survives_the_trip_through_bytes() {
    let plain = [Cheat::God, Cheat::NoClip, Cheat::Arsenal, Cheat::ArsenalAndKeys, Cheat::Chainsaw];
    let between_peers = [Cheat::Abandon, Cheat::Return, Cheat::TakeOver];
    let numbered = Power::ALL.map(Cheat::Power).into_iter().chain((0..100).map(Cheat::Warp));
    for code in plain.into_iter().chain(between_peers).chain(numbered) {
        let command = TicCommand { forward: -50, side: 40, turn: -300, ..cheat(code) };
        assert_eq!(TicCommand::from_bytes(command.to_bytes()), command);
    }
}
