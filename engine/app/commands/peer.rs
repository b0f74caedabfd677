//! `host` and `join`

use std::time::Duration;

use anyhow::{Result, bail, ensure};
use ticlock_files::{Folders, GameFiles, Saved};
use ticlock_net::{ClassicRules, JoinOptions, RollbackRules, SyncMode};
use ticlock_session::{Destination, GuestFiles, Hosting, Network, Probe, Role};

use super::{chocolate, list, new_game, take_part};
use crate::cli::{HostArgs, JoinArgs, NewGameArgs, SyncArg};
use crate::output::Verdict;
use crate::udp::Udp;

const PROBE_POLL: Duration = Duration::from_millis(5);

pub fn host(args: &HostArgs) -> Result<Verdict> {
    let saved =
        new_game::load(args.load.as_deref(), &args.game, &args.peer.files, &args.peer.window)?;
    let players = seats_to_fill(args, saved.as_ref().map_or(2, Saved::usual_players))?;
    if args.peer.chocolate {
        return chocolate::host(args, players);
    }
    ensure!(!args.peer.allow_mismatch, "--allow-mismatch belongs to --chocolate; drop it");

    let mut hosting = match saved {
        Some(saved) => Hosting::resume(saved, players)?,
        None => {
            let (files, settings) = new_game::new_match(&args.game, &args.peer.files, players)?;
            Hosting::new(files, settings)
        }
    };
    hosting.setup.coarse_turning = args.peer.record.options().needs_coarse_turning();
    let rules = &mut hosting.rules;
    (rules.sync, rules.tic_limit) = (sync_mode(args)?, args.tics);
    (rules.late_join, rules.capacity) = (!args.no_late_join, args.max_players);
    let files = hosting.files.clone();
    take_part::run(&args.peer, hosting.into(), || Ok(files), args.bots.into())
}

fn seats_to_fill(args: &HostArgs, usual: usize) -> Result<usize> {
    let (bots, most) = (usize::from(args.bots), usize::from(args.max_players));
    let players = args.players.map_or(usual.max(bots + 1), usize::from);
    ensure!(
        bots < players,
        "--bots {bots} and your own seat make more than --players {players}; raise it to {}",
        bots + 1
    );
    ensure!(players <= most, "{players} players are more than --max-players {most}");
    Ok(players)
}

pub fn join(args: &JoinArgs) -> Result<Verdict> {
    let destination = match &args.address {
        Some(address) if args.peer.chocolate => Destination::Chocolate(
            Udp::default().resolve(address, ticlock_chocolate::DEFAULT_PORT)?,
        ),
        Some(address) => identify(address)?,
        None => list::choose_match(args.peer.chocolate)?,
    };
    let address = match destination {
        Destination::Mesh(address) => address,
        Destination::Chocolate(server) => return chocolate::join(args, server),
    };
    let sets_rules =
        args.game != NewGameArgs::default() || args.players.is_some() || args.tics.is_some();
    if sets_rules || args.peer.allow_mismatch {
        note!(
            "warning: the host decides the game and its files, so your flags for them are ignored"
        );
    }
    let mut options = JoinOptions::new(address);
    options.spectate = args.spectate;
    // A mistake in a file's name should not wait for the host to answer.
    let (choice, folders) = (args.peer.files.choice(), Folders::of_user());
    GameFiles::check_names(&choice, &folders)?;
    let role = Role::Guest(options, GuestFiles::Find(choice, Box::new(folders)));
    take_part::run(&args.peer, role, GameFiles::builtin, 0)
}

fn identify(address: &str) -> Result<Destination> {
    let probe = Probe::start(&Udp::default(), address)?;
    loop {
        match probe.destination() {
            Some(destination) => return Ok(destination),
            None => std::thread::sleep(PROBE_POLL),
        }
    }
}

/// Classic's own flags imply it.
fn sync_mode(args: &HostArgs) -> Result<SyncMode> {
    let has_classic_flags = args.ticdup.is_some() || args.extratics.is_some();
    let usual = if has_classic_flags { SyncArg::Classic } else { SyncArg::Lockstep };
    match args.sync.unwrap_or(usual) {
        SyncArg::Classic => {
            let mut classic = ClassicRules::default();
            classic.ticdup = args.ticdup.unwrap_or(classic.ticdup);
            classic.extratics = args.extratics.unwrap_or(classic.extratics);
            Ok(SyncMode::Classic(classic))
        }
        _ if has_classic_flags => {
            bail!("--ticdup and --extratics belong to --sync classic; drop them or use that")
        }
        SyncArg::Lockstep => Ok(SyncMode::Lockstep),
        SyncArg::Rollback => Ok(SyncMode::Rollback(RollbackRules::default())),
    }
}
