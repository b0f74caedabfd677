//! `host` and `join` for matches with Chocolate Doom and Crispy Doom.

use std::net::SocketAddr;

use anyhow::{Result, bail};
use ticlock_chocolate::MAX_PLAYERS;
use ticlock_session::ChocolatePlan;

use super::{new_game, take_part};
use crate::cli::{HostArgs, JoinArgs, NewGameArgs, PeerArgs};
use crate::output::Verdict;

pub fn host(args: &HostArgs, players: usize) -> Result<Verdict> {
    refuse(&[
        (args.load.is_some(), "--load", "each of its players would need a savegame of its own"),
        (args.sync.is_some(), "--sync", "it has one way of keeping in step"),
        (args.duel || args.maps.is_some(), "--duel or --maps", "it has one match, and no room"),
        (args.bot_skill.is_some(), "--bot-skill", "that is a room's to set, and it has none"),
    ])?;
    let mut plan = prepare(&args.peer, &args.game, None)?;
    let options = &mut plan.options;
    (options.start_at, options.tic_limit) = (Some(players), args.tics);
    options.seats = MAX_PLAYERS.min(args.max_players.into());
    options.ticdup = args.ticdup.unwrap_or(options.ticdup);
    options.extratics = args.extratics.unwrap_or(options.extratics);
    take_part(&args.peer, plan, args.bots.into())
}

pub fn join(args: &JoinArgs, server: SocketAddr) -> Result<Verdict> {
    let mut plan = prepare(&args.peer, &args.game, Some(server))?;
    // A controller with no window has no button to start the game with.
    let start_at = args.players.map(usize::from).or(args.peer.headless.then_some(2));
    let options = &mut plan.options;
    (options.start_at, options.tic_limit, options.spectate) = (start_at, args.tics, args.spectate);
    take_part(&args.peer, plan, 0)
}

fn take_part(args: &PeerArgs, plan: ChocolatePlan, bots: usize) -> Result<Verdict> {
    let files = plan.files.clone();
    take_part::run(args, plan.into(), None, || Ok(files), bots)
}

fn prepare(
    args: &PeerArgs,
    game: &NewGameArgs,
    server: Option<SocketAddr>,
) -> Result<ChocolatePlan> {
    let lab = "they describe ticlock's own protocol, though --pcap works";
    refuse(&[
        (args.password.is_some(), "--password", "it has no authentication"),
        (args.input_delay.is_some(), "--input-delay", "it runs each tic as soon as it is whole"),
        (args.results.is_some(), "--results", "they are a room's, though --json gives the scores"),
        (args.tap.report.is_some() || args.tap.log.is_some(), "--report or --log", lab),
    ])?;
    let (files, settings) = new_game::new_match(game, &args.files, 1)?;
    let has_house_rules = settings.house_rules != Default::default();
    refuse(&[(has_house_rules, "teams or co-op options", "vanilla Doom has no such rules")])?;
    let mut plan = ChocolatePlan::new(files, settings, server)?;
    plan.options.coarse_turning = args.record.options().needs_coarse_turning();
    plan.options.allow_mismatch = args.allow_mismatch;
    Ok(plan)
}

/// Each row says whether a flag was given, which, and why it cannot be had.
fn refuse(flags: &[(bool, &str, &str)]) -> Result<()> {
    match flags.iter().find(|(given, ..)| *given) {
        Some((_, flag, why)) => {
            bail!("Chocolate Doom's protocol cannot have {flag}: {why}; drop it")
        }
        None => Ok(()),
    }
}
