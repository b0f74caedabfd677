//! The match against bots that `ticlock` alone plays.

use std::rc::Rc;

use anyhow::Result;
use ticlock_client::Steering;
use ticlock_netplay::BotPilot;
use ticlock_session::{Bind, Hosting, Match, Network, Plan, RecordPlan};
use ticlock_sim::Game;
use ticlock_udp::Udp;

use super::new_game;
use crate::cli::QuickArgs;
use crate::console::Console;
use crate::output::Verdict;
use crate::scores::Report;
use crate::shell::Shell;
use crate::window::NoWindow;

/// With nobody watching, half a minute of play is enough, and it can go faster than life.
const UNSEEN_TICS: u32 = 1050;
const UNSEEN_TIC_RATE: u16 = 120;

pub fn run(args: &QuickArgs) -> Result<Verdict> {
    let record = RecordPlan::claim(&args.record.options())?;
    let (bots, players) = (usize::from(args.bots), usize::from(args.bots) + 1);
    let (files, settings) = new_game::new_match(&args.game, &args.files, players)?;
    let mut hosting = Hosting::new(files, settings);
    hosting.setup.settings.no_monsters |= hosting.setup.settings.mode.is_deathmatch();
    hosting.setup.coarse_turning = args.record.options().needs_coarse_turning();
    hosting.rules.tic_limit = args.tics;
    let udp = Rc::new(Udp::default());
    let network = udp.clone();
    let start = move |mut plan: Plan| {
        (plan.record, plan.bind) = (record, Bind::LOOPBACK);
        Match::start(network, plan, bots)
    };

    if !args.headless {
        match Shell::open(&args.window, hosting.files.clone()) {
            Ok(mut shell) => {
                let client = &mut shell.client;
                client.controls().set_coarse_turning(hosting.setup.coarse_turning);
                // A match of a set length is a script's, which has nobody to press a key.
                if args.tics.is_some() {
                    client.start_match(start(client.plan(hosting.into()))?, Steering::Keyboard)?;
                } else {
                    let level = Game::new(hosting.files.content.clone(), hosting.setup.settings)?;
                    client.start_match_at_key(level, hosting.into(), start)?;
                }
                return shell.run(Report::ScoresAndChecksums);
            }
            Err(error) if error.is::<NoWindow>() => note!(
                "ticlock: {error}.\nWith no window, {players} bots play a short match unseen, each a UDP peer on loopback."
            ),
            Err(error) => return Err(error),
        }
    }
    hosting.rules.tic_limit.get_or_insert(UNSEEN_TICS);
    hosting.rules.tic_rate = UNSEEN_TIC_RATE;
    let pilot = Box::new(BotPilot::new(udp.random_seed()));
    let running = start(Plan::new(hosting.into(), "Host Bot", pilot, udp.random_seed()))?;
    Console::new(Report::ScoresAndChecksums).follow(running)
}
