//! `host` and `join`

use anyhow::{Result, bail, ensure};
use ticlock_net::{JoinOptions, SyncMode, Tic};
use ticlock_netplay::Idle;
use ticlock_sim::Mode;

use super::{chocolate, list, new_game};
use crate::cli::{FileArgs, HostArgs, JoinArgs, NewGameArgs, PeerArgs, SyncArg};
use crate::files::{GameFiles, Purpose};
use crate::matches::{self, Match, Report};
use crate::output::Verdict;
use crate::recording::RecordPlan;
use crate::saves::Saved;
use crate::session::discovery::{self, Destination};
use crate::session::{self, Audience, GuestFiles, Hosting, Plan, Role, Tap};
use crate::settings_file::SettingsFile;
use crate::shell::{Shell, Versus};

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
        None => new_hosting(&args.game, &args.peer.files, players)?,
    };
    hosting.setup.coarse_turning = args.peer.record.needs_coarse_turning();
    let rules = &mut hosting.rules;
    (rules.sync, rules.tic_limit) = (sync_mode(args)?, args.tics);
    (rules.late_join, rules.capacity) = (!args.no_late_join, args.max_players);
    let files = hosting.files.clone();
    take_part(&args.peer, hosting.into(), || Ok(files), args.bots.into())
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
        Some(address) if args.peer.chocolate => {
            Destination::Chocolate(session::resolve_on(address, ticlock_chocolate::DEFAULT_PORT)?)
        }
        Some(address) => discovery::identify(address)?,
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
    GameFiles::check_names(&args.peer.files)?;
    let role = Role::Guest(options, GuestFiles::Find(args.peer.files.clone()));
    take_part(&args.peer, role, GameFiles::builtin, 0)
}

/// `lobby_files` are what a window shows until the match's own files are known.
pub(super) fn take_part(
    args: &PeerArgs,
    role: Role,
    lobby_files: impl FnOnce() -> Result<GameFiles>,
    bots: usize,
) -> Result<Verdict> {
    let record = RecordPlan::from_args(&args.record)?;
    ensure!(
        !args.tap.files().any(|path| record.as_ref().is_some_and(|record| record.is_at(path))),
        "a report, log or capture cannot share the recording's file; give each its own name"
    );
    let hosted = role.hosts();
    let start = |mut plan: Plan| {
        if args.bot {
            plan.pilot = session::random_bot();
        }
        let profile = &mut plan.profile;
        args.name.iter().for_each(|name| profile.name.clone_from(name));
        (profile.password, profile.input_delay) = (args.password.clone(), args.input_delay);
        (plan.record, plan.inject_desync) = (record, args.inject_desync.map(Tic));
        plan.tap = Tap::open(&args.tap)?;
        let running = Match::start(plan, bots, Report::json_if(args.json))?;
        hosted.inspect(|game| note!("Hosting {game} on {}.", running.session.address()));
        anyhow::Ok(running)
    };
    if args.headless {
        let settings = SettingsFile::load(args.window.config.clone())?;
        let plan = Plan::new(role, args.bind, &settings.preferences().name, Box::new(Idle));
        return start(Plan { audience: Audience::Terminal, ..plan })?.finish();
    }
    let mut shell = Shell::open(&args.window, lobby_files()?)
        .map_err(|error| super::suggest("--headless", error))?;
    let running = start(shell.desk().plan(role, args.bind))?;
    let scene = Versus::new(shell.desk(), running)?.steered_by_bot(args.bot);
    shell.run(scene)
}

pub(super) fn purpose(game: &NewGameArgs) -> Purpose {
    if game.mode == Some(Mode::Coop) { Purpose::Campaign } else { Purpose::Deathmatch }
}

pub(super) fn new_hosting(game: &NewGameArgs, files: &FileArgs, players: usize) -> Result<Hosting> {
    let files = GameFiles::from_args(files, purpose(game))?;
    let settings = new_game::settings(game, &files, Mode::Deathmatch, players)?;
    Ok(Hosting::new(files, settings))
}

/// Classic's own flags imply it.
fn sync_mode(args: &HostArgs) -> Result<SyncMode> {
    let has_classic_flags = args.ticdup.is_some() || args.extratics.is_some();
    let usual = if has_classic_flags { SyncArg::Classic } else { SyncArg::Lockstep };
    match matches::sync_mode(args.sync.unwrap_or(usual)) {
        SyncMode::Classic(mut classic) => {
            classic.ticdup = args.ticdup.unwrap_or(classic.ticdup);
            classic.extratics = args.extratics.unwrap_or(classic.extratics);
            Ok(SyncMode::Classic(classic))
        }
        _ if has_classic_flags => {
            bail!("--ticdup and --extratics belong to --sync classic; drop them or use that")
        }
        other => Ok(other),
    }
}
