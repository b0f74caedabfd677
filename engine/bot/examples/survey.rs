//! Plays four bots on every map of an IWAD, and prints how they did and what they cost.
//!
//! `survey [IWAD|builtin] [DELAY] [TICDUP] [FOLDER|-] [MAP]...`. Routes are drawn in the folder, as
//! SVG. The worst tic is the longest that all four bots took over one.

#[path = "../tests/bots/bot_match.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod bot_match;

use std::error::Error;

use std::time::{Duration, Instant};

use bot_match::{BotMatch, Lag, settings};
use ticlock_fixed::Vec2;
use ticlock_sim::{Content, Game, Mode, Patches, TICS_PER_SECOND};
use ticlock_wad_tools::map::Plan;
use ticlock_wad_tools::{SearchPath, Wad, WadStack, builtin};

const MINUTES: u32 = 5;
const TICS: u32 = MINUTES * 60 * TICS_PER_SECOND;
const COLOURS: [&str; 4] = ["lime", "dodgerblue", "orange", "red"];

fn main() -> Result<(), Box<dyn Error>> {
    let argument = |index| std::env::args().nth(index);
    let iwad = match argument(1).filter(|name| name != "builtin") {
        Some(name) => Wad::open(SearchPath::from_system().find_wad(name)?)?,
        None => builtin::iwad(),
    };
    let delay = argument(2).map_or(Ok(0), |it| it.parse())?;
    let ticdup = argument(3).map_or(Ok(1), |it| it.parse())?.max(1);
    let content = Content::new(WadStack::new(iwad, []), Patches::default())?;

    println!("map    frags/min  suicides  accidents  worst tic ms  µs/bot/tic  longest stay");
    let chosen =
        std::env::args().skip(5).map(|name| name.parse()).collect::<Result<Vec<_>, _>>()?;
    for map in if chosen.is_empty() { content.wads().maps() } else { chosen } {
        let mut settings = settings(map, Mode::Deathmatch, COLOURS.len());
        settings.no_monsters = true;
        let mut bot_match = BotMatch::new(&content, settings, 1, Lag { delay, ticdup });
        let mut worst = Duration::ZERO;
        let (mut thinking, mut routes) = (Duration::ZERO, COLOURS.map(|_| Vec::new()));
        for _ in 0..TICS {
            let spent = timed(|| bot_match.ask());
            (thinking, worst) = (thinking + spent, worst.max(spent));
            bot_match.tick();
            for (route, seat) in routes.iter_mut().zip(settings.players()) {
                route.extend(bot_match.game.state().body(seat).map(|body| body.position));
            }
        }
        let (tally, (stay, spot)) = (bot_match.tally, bot_match.tally.longest_stay);
        println!(
            "{:6} {:9.1} {:9} {:10} {:13.1} {:11.1}  {} s at {spot:?}",
            map.to_string(),
            f64::from(tally.frags) / f64::from(MINUTES),
            tally.suicides,
            tally.accidents,
            worst.as_secs_f64() * 1e3,
            thinking.as_secs_f64() * 1e6 / f64::from(TICS) / COLOURS.len() as f64,
            stay / TICS_PER_SECOND,
        );
        if let Some(folder) = argument(4).filter(|name| name != "-") {
            std::fs::write(format!("{folder}/{map}.svg"), drawing(&bot_match.game, &routes))?;
        }
    }
    Ok(())
}

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

fn drawing(game: &Game, routes: &[Vec<Vec2>]) -> String {
    let mut plan = Plan::of(&game.geometry().map);
    let is_walked = |&from: &Vec2, &to: &Vec2| (to - from).rough_length().floor() < 64;
    for (route, colour) in routes.iter().zip(COLOURS) {
        for stroke in route.chunk_by(is_walked) {
            plan.path(stroke.iter().copied(), colour);
        }
    }
    plan.to_string()
}
