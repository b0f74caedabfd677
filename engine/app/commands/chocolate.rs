//! `host` and `join` for matches with Chocolate Doom and Crispy Doom.

use std::net::SocketAddr;

use anyhow::{Result, bail};
use ticlock_chocolate::{Identity, MAX_PLAYERS, Options};
use ticlock_demos::FileRole;
use ticlock_sim::{Mode, Settings};
use ticlock_wad_tools::Name;

use super::{new_game, peer};
use crate::cli::{HostArgs, JoinArgs, NewGameArgs, PeerArgs};
use crate::files::GameFiles;
use crate::output::Verdict;
use crate::session::{Chocolate, Role};

pub fn host(args: &HostArgs, players: usize) -> Result<Verdict> {
    refuse(&[
        (args.load.is_some(), "--load", "each of its players would need a savegame of its own"),
        (args.sync.is_some(), "--sync", "it has one way of keeping in step"),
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

/// For joining from the menu, with the files that are loaded.
pub fn guest(files: GameFiles, server: SocketAddr, spectate: bool) -> Result<Role> {
    let game = new_game::settings(&NewGameArgs::default(), &files, Mode::Deathmatch, 1)?;
    let mut plan = plan(files, game, Some(server))?;
    plan.options.spectate = spectate;
    Ok(Role::Chocolate(Box::new(plan)))
}

fn take_part(args: &PeerArgs, plan: Chocolate, bots: usize) -> Result<Verdict> {
    let files = plan.files.clone();
    peer::take_part(args, Role::Chocolate(Box::new(plan)), || Ok(files), bots)
}

fn prepare(args: &PeerArgs, game: &NewGameArgs, server: Option<SocketAddr>) -> Result<Chocolate> {
    let lab = "they describe ticlock's own protocol, though --pcap works";
    refuse(&[
        (args.password.is_some(), "--password", "it has no authentication"),
        (args.input_delay.is_some(), "--input-delay", "it runs each tic as soon as it is whole"),
        (args.tap.report.is_some() || args.tap.log.is_some(), "--report or --log", lab),
    ])?;
    let files = GameFiles::from_args(&args.files, peer::purpose(game))?;
    let settings = new_game::settings(game, &files, Mode::Deathmatch, 1)?;
    let mut plan = plan(files, settings, server)?;
    plan.options.coarse_turning = args.record.needs_coarse_turning();
    plan.options.allow_mismatch = args.allow_mismatch;
    Ok(plan)
}

/// A player with these files, who starts `game` if it falls to them.
fn plan(files: GameFiles, game: Settings, server: Option<SocketAddr>) -> Result<Chocolate> {
    let patched = files.embedded_patches && files.content.wads().contains(Name::new("DEHACKED"))
        || files.notes()?.iter().any(|note| note.role == FileRole::Patch);
    let options = Options::new("", Identity::of(&files.content, patched)?, game);
    Ok(Chocolate { server, options, files })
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
