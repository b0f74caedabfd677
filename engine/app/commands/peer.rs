//! `host`, `join`, and the match against bots that `ticlock` alone plays.

use anyhow::{Result, bail, ensure};
use ticlock_net::{JoinOptions, Rules, SyncMode, Tic};
use ticlock_netplay::{BotPilot, Idle, MatchSetup, Pilot};
use ticlock_sim::Mode;

use super::{chocolate, list, new_game};
use crate::cli::{HostArgs, JoinArgs, NewGameArgs, PeerArgs, QuickArgs, SyncArg};
use crate::files::{GameFiles, Purpose};
use crate::matches::{self, Match, Report};
use crate::output::Verdict;
use crate::recording::{self, RecordPlan};
use crate::saves::Saved;
use crate::session::discovery::{self, Destination};
use crate::session::{self, Audience, Bind, DEFAULT_PORT, GuestFiles, Hosting, Plan, Role};
use crate::settings_file::SettingsFile;
use crate::shell::{Shell, Versus};
use crate::window::NoDisplay;

/// With nobody watching, half a minute of play is enough, and it can go faster than life.
const UNSEEN_TICS: u32 = 1050;
const UNSEEN_TIC_RATE: u16 = 120;

pub fn quick(args: &QuickArgs) -> Result<Verdict> {
    let record = RecordPlan::from_args(&args.record)?;
    let (bots, players) = (usize::from(args.bots), usize::from(args.bots) + 1);
    let mut hosting =
        new_hosting(&args.game, GameFiles::from_args(&args.files, purpose(&args.game))?, players)?;
    hosting.setup.settings.no_monsters |= hosting.setup.settings.mode.is_deathmatch();
    hosting.setup.coarse_turning = args.record.needs_coarse_turning();
    hosting.rules.tic_limit = args.tics;

    let shell = match (!args.headless)
        .then(|| Shell::open(&args.window, hosting.files.clone()))
        .transpose()
    {
        Err(error) if error.is::<NoDisplay>() => {
            note!(
                "There is no display, so {players} bots play a short match unseen, each a UDP peer on loopback."
            );
            None
        }
        opened => opened?,
    };
    let Some(mut shell) = shell else {
        (hosting.rules.tic_limit, hosting.rules.tic_rate) =
            (args.tics.or(Some(UNSEEN_TICS)), UNSEEN_TIC_RATE);
        let plan = Plan::new(Role::Host(Box::new(hosting)), Bind::LOOPBACK, "Bot 0", bot());
        return Match::start(Plan { record, ..plan }, bots, Report::ScoresAndChecksums)?.finish();
    };
    let desk = shell.desk();
    desk.controls().set_coarse_turning(hosting.setup.coarse_turning);
    let plan = Plan::new(
        Role::Host(Box::new(hosting)),
        Bind::LOOPBACK,
        &desk.preferences().name,
        desk.pilot(),
    );
    let running = Match::start(
        Plan { record, audience: Audience::Window, ..plan },
        bots,
        Report::ScoresAndChecksums,
    )?;
    let scene = Versus::new(desk, running, true)?;
    shell.run(scene)
}

pub fn host(args: &HostArgs) -> Result<Verdict> {
    let bots = usize::from(args.bots);
    let saved =
        new_game::load(args.load.as_deref(), &args.game, &args.peer.files, &args.peer.window)?;
    let usual_players =
        saved.as_ref().map_or(2, |saved| saved.game.state().present_players().count().max(2));
    let players = args.players.map_or(usual_players.max(bots + 1), usize::from);
    ensure!(
        bots < players,
        "--bots {bots} and your own seat make more than --players {players}; raise it to {}",
        bots + 1
    );
    ensure!(
        players <= args.max_players.into(),
        "{players} players are more than --max-players {}",
        args.max_players
    );

    if args.peer.chocolate {
        return chocolate::host(args, players);
    }
    ensure!(!args.peer.allow_mismatch, "--allow-mismatch belongs to --chocolate; drop it");

    let mut hosting = match saved {
        Some(saved) => resumed_hosting(saved, players)?,
        None => new_hosting(
            &args.game,
            GameFiles::from_args(&args.peer.files, purpose(&args.game))?,
            players,
        )?,
    };
    hosting.setup.coarse_turning = args.peer.record.needs_coarse_turning();
    let rules = &mut hosting.rules;
    (rules.sync, rules.tic_limit) = (sync_mode(args)?, args.tics);
    (rules.late_join, rules.capacity) = (!args.no_late_join, args.max_players);
    let files = hosting.files.clone();
    take_part(&args.peer, Role::Host(Box::new(hosting)), || Ok(files), bots)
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
    take_part(
        &args.peer,
        Role::Guest(options, GuestFiles::Find(args.peer.files.clone())),
        GameFiles::builtin,
        0,
    )
}

/// `lobby_files` are what a window shows until the match's own files are known.
pub(super) fn take_part(
    args: &PeerArgs,
    role: Role,
    lobby_files: impl FnOnce() -> Result<GameFiles>,
    bots: usize,
) -> Result<Verdict> {
    let record = RecordPlan::from_args(&args.record)?;
    let mut shell = match args.headless {
        true => None,
        false => Some(Shell::open(&args.window, lobby_files()?).map_err(super::suggest_headless)?),
    };
    let (pilot, name, audience) = match shell.as_mut().map(Shell::desk) {
        Some(desk) => (desk.pilot(), desk.preferences().name.clone(), Audience::Window),
        None => {
            let settings = SettingsFile::load(args.window.config.clone())?;
            (Box::new(Idle) as _, settings.preferences().name.clone(), Audience::Terminal)
        }
    };
    let (summary, usual_port) = match &role {
        Role::Host(hosting) => (Some(hosting.setup.summary()), DEFAULT_PORT),
        Role::Chocolate(plan) if plan.server.is_none() => {
            let game = MatchSetup::new(plan.options.game).summary();
            (Some(format!("{game} for Chocolate Doom")), ticlock_chocolate::DEFAULT_PORT)
        }
        Role::Guest(..) | Role::Chocolate(_) => (None, 0),
    };
    let bind = args.bind.unwrap_or(Bind::Everywhere(usual_port));
    let mut plan = Plan::new(
        role,
        bind,
        args.name.as_ref().unwrap_or(&name),
        if args.bot { bot() } else { pilot },
    );
    (plan.profile.password, plan.profile.input_delay) = (args.password.clone(), args.input_delay);
    (plan.audience, plan.record, plan.inject_desync) =
        (audience, record, args.inject_desync.map(Tic));
    plan.tap = session::Tap::open(&args.tap)?;

    let running = Match::start(plan, bots, Report::json_if(args.json))?;
    summary.inspect(|summary| note!("Hosting {summary} on {}.", running.session.address()));
    let Some(mut shell) = shell else { return running.finish() };
    let scene = Versus::new(shell.desk(), running, !args.bot)?;
    shell.run(scene)
}

fn bot() -> Box<dyn Pilot> {
    Box::new(BotPilot::new(session::random_seed()))
}

pub(super) fn purpose(game: &NewGameArgs) -> Purpose {
    if game.mode == Some(Mode::Coop) { Purpose::Campaign } else { Purpose::Deathmatch }
}

fn new_hosting(game: &NewGameArgs, files: GameFiles, players: usize) -> Result<Hosting> {
    let mut setup = MatchSetup::new(new_game::settings(game, &files, Mode::Deathmatch, players)?);
    (setup.settings.netgame, setup.embedded_patches) = (true, files.embedded_patches);
    Ok(Hosting { files, setup, rules: Rules::default(), players, auto_start: true })
}

/// A match that goes on from where a recording ends.
pub fn resumed_hosting(Saved { files, game, recording }: Saved, players: usize) -> Result<Hosting> {
    let mut setup = MatchSetup::new(game.state().settings);
    (setup.settings.map, setup.embedded_patches) = (game.state().level.map, files.embedded_patches);
    setup.resumes =
        Some(recording::noting(recording, files.notes()?, files.embedded_patches).to_match_file());
    Ok(Hosting { files, setup, rules: Rules::default(), players, auto_start: true })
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
