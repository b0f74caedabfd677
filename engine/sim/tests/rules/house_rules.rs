//! The rules that vanilla lacks: teams, friendly fire, and what co-op players keep and find.

use ticlock_sim::tables::{Ammo, ThingKind, Weapon};
use ticlock_sim::*;
use ticlock_wad_tools::MapName;
use ticlock_wad_tools::map::{MapBuilder, ThingOptions};

use crate::setup::number::*;
use crate::setup::{GameSetup, *};

const BLUE_CARD: i16 = 5;
const GREEN_ARMOR: i16 = 2018;

fn setup(map: &MapBuilder, players: usize, mode: Mode, rules: &str) -> GameSetup {
    let setup = GameSetup::new(map).and(MapName::Numbered(2), map).players(players);
    setup.set(|settings| (settings.mode, settings.house_rules) = (mode, rules.parse().unwrap()))
}

/// Four players, of whom the first faces the seats of `targets`, the nearest first.
fn firing_line(targets: &[i16]) -> MapBuilder {
    let mut map = room();
    for other in 1..4 {
        let place = match targets.iter().position(|&target| target == other) {
            Some(rank) => (80 + 40 * rank as i16, 192),
            None => (100 * other, 400),
        };
        map.thing(other + 1, place, 180);
    }
    map
}

fn is_dead(index: usize) -> impl Fn(&State) -> bool {
    move |state| state.players[index].life == Life::Dead
}

#[test]
fn house_rules_are_spelled_as_a_list() {
    for text in ["none", "teams", "no-friendly-fire, keep-gear, no-multiplayer-weapons"] {
        let rules: HouseRules = text.parse().unwrap();
        assert_eq!((rules.to_string().as_str(), rules.is_vanilla()), (text, text == "none"));
    }
    assert!("None".parse::<HouseRules>().unwrap().is_vanilla());
    let refusal = "teams, jumping".parse::<HouseRules>().unwrap_err().to_string();
    assert!(refusal.contains("jumping") && refusal.contains("none"), "{refusal}");
}

#[test]
fn seats_alternate_between_the_teams_which_wear_their_own_colours() {
    assert!(Seat::all().map(Team::of).eq(Team::ALL.into_iter().cycle().take(8)));
    for team in Team::ALL {
        assert_eq!(team.colour().colour_name().parse(), Ok(team));
    }
}

#[test]
fn a_team_kill_costs_a_frag_and_does_not_count_towards_the_limit() {
    let setup = setup(&firing_line(&[2]), 4, Mode::Deathmatch, "teams");
    let play = setup.set(|settings| settings.frag_limit = Some(1)).start();
    let play = play.until(FIRE, is_dead(2)).wait(2);
    assert_eq!(play.state().phase, Phase::Level);
    let standings = Standings::of(play.state());
    assert_eq!(standings.team_scores(), Some([(Team::Red, -1), (Team::Blue, 0)]));
    assert_eq!(standings.winner(), Some(Winner::Team(Team::Blue)));
}

#[test]
fn the_frag_limit_applies_to_a_teams_sum_and_the_tally_names_the_team() {
    let mut map = room();
    for (kind, place) in [(2, (80, 192)), (3, (32, 400)), (4, (80, 400))] {
        map.thing(kind, place, 0);
    }
    let setup = setup(&map, 4, Mode::Deathmatch, "teams");
    let mut play = setup.set(|settings| settings.frag_limit = Some(2)).start();
    for _ in 0..10 * SECOND {
        let red = Some(if play.state().phase == Phase::Level { FIRE } else { IDLE });
        play.tick([red, Some(IDLE), red, Some(IDLE), None, None, None, None]).unwrap();
    }
    let Phase::Intermission(tally) = &play.state().phase else { panic!("the level goes on") };
    let standings = Standings::of_level(&tally.result, Mode::Deathmatch);
    assert_eq!(standings, Standings::of(play.state()));
    assert_eq!(standings.team_scores(), Some([(Team::Red, 2), (Team::Blue, 0)]));
    assert_eq!(standings.winner(), Some(Winner::Team(Team::Red)));
    let rows = standings.by_seat().iter().map(|row| (row.team.unwrap(), row.frags, row.deaths));
    assert!(rows.eq([(Team::Red, 1, 0), (Team::Blue, 0, 1)].repeat(2)));
}

#[test]
fn without_friendly_fire_only_partners_and_team_mates_are_spared() {
    for (mode, rules, target, is_spared) in [
        (Mode::Coop, "none", 1, false),
        (Mode::Coop, "no-friendly-fire", 1, true),
        (Mode::Deathmatch, "no-friendly-fire", 2, false),
        (Mode::Deathmatch, "teams", 2, false),
        (Mode::Deathmatch, "teams, no-friendly-fire", 2, true),
        (Mode::Deathmatch, "teams, no-friendly-fire", 1, false),
    ] {
        let play = setup(&firing_line(&[target]), 4, mode, rules).start().shoot();
        let health = play.state().players[target as usize].health;
        assert_eq!(health == 100, is_spared, "{mode} with {rules}");
    }
}

#[test]
fn without_friendly_fire_a_barrel_still_hurts_whoever_shot_it() {
    let mut map = room();
    map.thing(2, (100, 232), 0);
    map.thing(BARREL, (100, 192), 0);
    let play = setup(&map, 2, Mode::Coop, "no-friendly-fire").start();
    let play = play.until(FIRE, |state| state.players[0].health < 100);
    assert_eq!(play.state().players[1].health, 100);
}

/// Player 1 has picked up a shotgun, a key and armour, and has been killed by the floor.
fn dead_with_gear(mode: Mode, rules: &str) -> Play {
    let mut map = switch_room(hall().special(DEADLY_FLOOR), EXIT_SWITCH);
    map.thing(2, (32, 232), 180);
    for kind in [SHOTGUN, BLUE_CARD, GREEN_ARMOR] {
        map.thing(kind, (32, 192), 0);
    }
    setup(&map, 2, mode, rules).start().hold(WALK, 1).until(IDLE, is_dead(0))
}

fn gear(player: &Player) -> (bool, bool, bool, bool) {
    assert_eq!(player.life, Life::Alive);
    let has_shells = player.ammo[Ammo::Shells as usize] > 0;
    let has_key = player.keys[Key::BlueCard as usize];
    (player.owns(Weapon::Shotgun), has_shells, player.armor > 0, has_key)
}

#[test]
fn gear_and_keys_outlast_a_death_only_in_co_op_with_the_rule() {
    let reborn = |mode, rules| gear(dead_with_gear(mode, rules).press(USE).wait(1).player());
    assert_eq!(reborn(Mode::Coop, "keep-gear"), (true, true, true, true));
    assert_eq!(reborn(Mode::Coop, "none"), (false, false, false, false));
    // A deathmatch gives everybody all the keys.
    assert_eq!(reborn(Mode::Deathmatch, "keep-gear"), (false, false, false, true));
}

#[test]
fn kept_gear_goes_to_a_player_who_returns_and_not_to_a_stranger() {
    for (cheat, keeps) in
        [(Some(Cheat::Return), true), (Some(Cheat::TakeOver), false), (None, false)]
    {
        let mut play = dead_with_gear(Mode::Coop, "keep-gear");
        let mut commands = play.commands(IDLE);
        for command in [None, Some(TicCommand { cheat, ..IDLE })] {
            commands[0] = command;
            play.tick(commands).unwrap();
        }
        assert_eq!(gear(play.player()), (keeps, keeps, keeps, keeps), "{cheat:?}");
    }
}

#[test]
fn a_death_by_a_monster_counts_as_a_death_and_as_nobodys_frag() {
    let mut map = room();
    map.thing(BARON, (100, 192), 180);
    map.thing(2, (1000, 32), 0);
    let play = setup(&map, 2, Mode::Coop, "none").start().until(FIRE, is_dead(0));
    let standings = Standings::of(play.state());
    assert_eq!((standings.by_seat()[0].deaths, standings.by_seat()[0].frags), (1, 0));
}

#[test]
fn only_the_weapons_of_netgames_are_left_out_and_only_in_co_op() {
    let mut map = firing_line(&[]);
    map.thing(SHOTGUN, (500, 100), 0);
    for kind in [SHOTGUN, BARREL] {
        map.thing(kind, (600, 100), 0).options |= ThingOptions::MULTIPLAYER_ONLY;
    }
    let counts = |mode, rules| {
        let play = setup(&map, 2, mode, rules).start();
        [ThingKind::Shotgun, ThingKind::Barrel].map(|kind| play.things(kind).len())
    };
    assert_eq!(counts(Mode::Coop, "no-multiplayer-weapons"), [1, 1]);
    assert_eq!(counts(Mode::Coop, "none"), [2, 1]);
    assert_eq!(counts(Mode::Deathmatch, "no-multiplayer-weapons"), [2, 1]);
}
