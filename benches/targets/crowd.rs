//! A rollback match between four peers on the simulated network, among ten thousand monsters.

use std::time::Duration;

use anyhow::{Result, ensure};
use ticlock_net::sim::{Conditions, Match};
use ticlock_net::{Ending, RollbackRules, Rules, SyncMode};
use ticlock_netplay::{MatchSetup, NetGame, Pilot};
use ticlock_sim::tables::ThingFlags;
use ticlock_sim::{
    Buttons, Content, Game, GameVersion, Patches, Seat, Settings, TICS_PER_SECOND, TicCommand,
};
use ticlock_wad_tools::map::{Area, MapBuilder};
use ticlock_wad_tools::{MapName, Wad, WadStack, WadWriter};

use crate::runner::{BENCHMARK, Runner};
use crate::table::{Target, print_row};

/// Has this program play the match, so that it can be timed as a process.
pub const FLAG: &str = "--crowded-match";

const MAP: MapName = MapName::Numbered(1);
/// Until MBF, a monster in a netgame checks at every step that it can see its target.
const VERSIONS: [GameVersion; 2] = [GameVersion::Mbf21, GameVersion::Boom];
const PEERS: usize = 4;
const ROUND_TRIP: Duration = Duration::from_millis(100);
const SECONDS: u32 = 15;
const FEWEST_AWAKE: usize = 10_000;
/// Imps, demons, revenants, cacodemons, Hell knights and barons.
const MONSTERS: [i16; 7] = [3001, 3002, 66, 3001, 3005, 69, 3003];
/// Nobody may die: the crowd would thin, and monsters whose targets are dead go back to sleep.
const HEALTH: i32 = 100_000_000;

pub fn measure(runner: &Runner) -> Result<()> {
    for version in VERSIONS {
        let [cost] = runner.race([format!("{BENCHMARK} {FLAG} {version}")])?;
        let share = 100.0 * cost.cpu_seconds / PEERS as f64 / f64::from(SECONDS);
        let work =
            format!("Rollback among 10,000 monsters, `{version}`, one peer's share of a core");
        print_row(&work, " %", share, &[], Target::AtMost(50.0));
    }
    Ok(())
}

/// Fails unless the match was as hard as it is said to be.
pub fn play(version: GameVersion) -> Result<()> {
    let content = Content::new(WadStack::new(Wad::open("freedoom2.wad")?, [field()?]), hardy()?)?;
    let setup = MatchSetup::new(Settings::new(version, MAP).with_players(PEERS));
    let mut games = Vec::new();
    for _ in 0..PEERS {
        games.push(NetGame::new(content.clone(), &setup, Box::new(Restless))?);
    }
    let (mut rules, tics) = (Rules::default(), SECONDS * TICS_PER_SECOND);
    (rules.sync, rules.tic_limit) = (SyncMode::Rollback(RollbackRules::default()), Some(tics));
    let link = Conditions::round_trip(ROUND_TRIP);
    let mut game = Match::gather(1, link, rules, PEERS, |_| games.remove(0))?;

    for _ in 0..2 * SECONDS * TICS_PER_SECOND {
        game.run_for(Duration::from_secs(1) / TICS_PER_SECOND);
        game.nodes.iter_mut().for_each(|node| node.game.take_events().for_each(drop));
        let confirmed = game.nodes[0].game.confirmed();
        let tic = confirmed.state().tic;
        if (TICS_PER_SECOND..tics).contains(&tic) && tic.is_multiple_of(8) {
            let awake = monsters_awake(confirmed);
            ensure!(awake >= FEWEST_AWAKE, "only {awake} monsters are awake at tic {tic}");
        }
    }
    for node in &game.nodes {
        let stats = node.peer.stats();
        println!("{} rollbacks, {} tics rerun", stats.rollbacks, stats.tics_rerun);
        ensure!(node.ending() == Some(&Ending::Finished) && stats.tics == tics, "a peer stopped");
        ensure!(stats.desyncs == 0, "the peers disagreed");
        ensure!(stats.rollbacks > u64::from(tics * 9 / 10), "too many guesses were right");
    }
    Ok(())
}

fn hardy() -> Result<Patches> {
    let (mut patches, mut text) =
        (Patches::default(), format!("Misc 0\nInitial Health = {HEALTH}\n"));
    for kind in MONSTERS.iter().flat_map(|&number| patches.tables().kind_placed_by(number.into())) {
        text += &format!("\nThing {}\nHit points = {HEALTH}\n", kind.index() + 1);
    }
    patches.apply("hardy.deh", text.as_bytes())?;
    Ok(patches)
}

fn monsters_awake(game: &Game) -> usize {
    let (tables, things) = (game.tables(), game.state().level.things());
    let monsters = things.filter(|(_, it)| it.is(ThingFlags::COUNTS_AS_KILL) && it.health > 0);
    let awake = monsters.filter(|(_, monster)| {
        let standing = tables[monster.kind_id].spawn;
        ![standing, tables[standing].next].contains(&monster.state)
    });
    awake.count()
}

/// Runs about and shoots, with a mouse that moves on every tic, so that every guess is wrong.
struct Restless;

impl Pilot for Restless {
    fn command(&mut self, _: &Game, seat: Seat, tic: u32) -> TicCommand {
        let turn = 256 * ((tic as usize + seat.index()) % 5) as i16;
        TicCommand { forward: 50, turn, buttons: Buttons::FIRE, ..TicCommand::default() }
    }
}

/// Open ground in plots of uneven height, some with a pillar. The players start in the middle one,
/// within earshot of all the rest, and in sight of much of it.
fn field() -> Result<Wad> {
    const PLOTS_OUT: i16 = 10;
    const PLOT: i16 = 448;
    const PITCH: i16 = 88;
    let square = |out: i16| (-out..=out).flat_map(move |x| (-out..=out).map(move |y| (x, y)));
    let (mut map, mut kinds) = (MapBuilder::new(), MONSTERS.into_iter().cycle());
    for (column, row) in square(PLOTS_OUT) {
        let (x, y) = (column * PLOT, row * PLOT);
        let around = |reach| Area::rect((x - reach, y - reach), (x + reach, y + reach));
        map.add(around(PLOT / 2).heights(8 * (column + 2 * row).rem_euclid(4), 256));
        if (column, row) == (0, 0) {
            for (seat, start) in (1..).zip([(-64, -64), (64, -64), (64, 64), (-64, 64)]) {
                map.thing(seat, start, 0);
            }
            continue;
        }
        if (column + row) % 3 == 0 {
            map.add(around(32).solid());
        }
        for ((across, up), kind) in square(2).filter(|&it| it != (0, 0)).zip(&mut kinds) {
            map.thing(kind, (x + across * PITCH, y + up * PITCH), 0);
        }
    }
    let mut wad = WadWriter::pwad();
    map.write(MAP, &mut wad)?;
    Ok(wad.into_wad("field.wad")?)
}
