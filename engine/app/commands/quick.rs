//! The match against bots that `ticlock` alone plays.

use anyhow::Result;

use super::peer;
use crate::cli::QuickArgs;
use crate::matches::{Match, Report};
use crate::output::Verdict;
use crate::recording::RecordPlan;
use crate::session::{self, BindArg, Plan};
use crate::shell::{Shell, Versus};
use crate::window::NoWindow;

/// With nobody watching, half a minute of play is enough, and it can go faster than life.
const UNSEEN_TICS: u32 = 1050;
const UNSEEN_TIC_RATE: u16 = 120;

pub fn run(args: &QuickArgs) -> Result<Verdict> {
    let record = RecordPlan::from_args(&args.record)?;
    let (bots, players) = (usize::from(args.bots), usize::from(args.bots) + 1);
    let mut hosting = peer::new_hosting(&args.game, &args.files, players)?;
    hosting.setup.settings.no_monsters |= hosting.setup.settings.mode.is_deathmatch();
    hosting.setup.coarse_turning = args.record.needs_coarse_turning();
    hosting.rules.tic_limit = args.tics;
    let start = |plan| Match::start(Plan { record, ..plan }, bots, Report::ScoresAndChecksums);

    if !args.headless {
        match Shell::open(&args.window, hosting.files.clone()) {
            Ok(mut shell) => {
                let desk = shell.desk();
                desk.controls().set_coarse_turning(hosting.setup.coarse_turning);
                let running = start(desk.plan(hosting.into(), Some(BindArg::LOOPBACK)))?;
                let scene = Versus::new(desk, running)?;
                return shell.run(scene);
            }
            Err(error) if error.is::<NoWindow>() => note!(
                "ticlock: {error}.\nWith no window, {players} bots play a short match unseen, each a UDP peer on loopback."
            ),
            Err(error) => return Err(error),
        }
    }
    hosting.rules.tic_limit.get_or_insert(UNSEEN_TICS);
    hosting.rules.tic_rate = UNSEEN_TIC_RATE;
    start(Plan::new(hosting.into(), Some(BindArg::LOOPBACK), "Host Bot", session::random_bot()))?
        .finish()
}
