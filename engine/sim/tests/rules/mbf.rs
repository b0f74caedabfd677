//! What MBF and MBF21 add to things, and the patches that ask for it.

use ticlock_sim::GameVersion::{Boom, Doom19, Mbf, Mbf21};
use ticlock_sim::tables::{ThingKind, Weapon};
use ticlock_sim::*;

use crate::setup::number::*;
use crate::setup::*;

fn zombie_room() -> GameSetup {
    let mut map = room();
    map.thing(ZOMBIEMAN, (200, 192), 180);
    GameSetup::new(&map)
}

#[test]
fn a_friend_leaves_the_player_alone() {
    let friendly = "Thing 2\nBits = SOLID+SHOOTABLE+COUNTKILL+FRIEND";
    let is_hurt = |setup: GameSetup| {
        let mut play = setup.under(Mbf).start();
        (0..120 * SECOND).any(|_| {
            play.tick(play.commands(IDLE)).unwrap();
            play.player().health < 100
        })
    };
    assert_eq!([zombie_room(), zombie_room().patched(friendly)].map(is_hurt), [true, false]);
}

#[test]
fn a_touchy_thing_dies_when_it_is_touched() {
    let mine = "Thing 2\nBits = SOLID+SHOOTABLE+TOUCHY";
    let play = zombie_room().under(Mbf).patched(mine).start().hold(WALK, 2 * SECOND);
    assert!(play.state().level.things().any(|(_, it)| it.player.is_none() && it.health <= 0));
}

#[test]
fn tables_grow_to_hold_what_a_patch_names() {
    let mut map = room();
    map.thing(7000, (500, 192), 0);
    let patch = "Thing 5000\nID # = 7000\nInitial frame = 90000\n\n\
        Frame 90000\nDuration = 2\nNext frame = 90001\n\n\
        Frame 90001\nArgs1 = 31\n\n[CODEPTR]\nFRAME 90001 = SpawnObject";
    let play = GameSetup::new(&map).under(Mbf21).patched(patch).start().wait(5);
    assert_eq!(play.things(ThingKind::Barrel).len(), 1);
}

#[test]
fn a_weapon_spends_its_ammunition_per_shot() {
    let patch = format!("Weapon {}\nAmmo per shot = 7", Weapon::Pistol as u8);
    let play = GameSetup::new(&room()).under(Mbf21).patched(&patch).start().shoot();
    assert_eq!(play.player().ammo[0], 43);
}

#[test]
fn an_action_that_the_version_lacks_is_refused_by_name() {
    let patch = b"[CODEPTR]\nFRAME 174 = Mushroom\n";
    let refusal = Patches::default().for_version(Doom19).apply("test.bex", patch).unwrap_err();
    assert!(refusal.to_string().contains("Mushroom"), "{refusal}");

    let mut patches = Patches::default().for_version(Boom);
    patches.apply("test.bex", patch).unwrap();
    let content = GameSetup::new(&room()).content(patches);
    assert_eq!(Requirement::of(content.wads(), content.patches()).map(|it| it.version), Some(Mbf));
}

#[test]
fn options_survive_being_written_as_text() {
    let mut options = Options::usual_for(Mbf21);
    assert!(options.set("player_helpers", 2) && options.set("comp_pain", 1));
    assert_eq!(options.to_string().parse().ok(), Some(options));
}
