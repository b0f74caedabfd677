//! `host`, `serve` and `join`

use std::time::Duration;

use anyhow::{Result, bail, ensure};
use ticlock_files::{Folders, GameFiles, Purpose, Saved};
use ticlock_net::{ClassicRules, JoinOptions, RollbackRules, SyncMode};
use ticlock_session::{
    Destination, GuestFiles, Hosting, Network, Probe, Role, Style, invitation_in,
};
use ticlock_sim::Mode;
use ticlock_udp::Udp;

use super::{chocolate, list, new_game, take_part};
use crate::cli::{FileArgs, HostArgs, JoinArgs, MapArg, NewGameArgs, ServeArgs, SyncArg};
use crate::output::Verdict;

const PROBE_POLL: Duration = Duration::from_millis(5);

pub fn host(args: &HostArgs) -> Result<Verdict> {
    let saved = load(args)?;
    let players = seats_to_fill(args, saved.as_ref().map_or(2, Saved::usual_players))?;
    if args.peer.chocolate {
        return chocolate::host(args, players);
    }
    open_room(args, hosting(args, saved, players)?)
}

pub fn serve(ServeArgs { leader, host: mut args }: ServeArgs) -> Result<Verdict> {
    ensure!(
        !args.peer.chocolate,
        "serve speaks only ticlock's own protocol; use host --chocolate --headless"
    );
    ensure!(!args.peer.bot, "a server has no seat for --bot; use --bots 1");
    args.peer.headless = true;
    args.peer.name.get_or_insert("Server".into());
    let mut hosting = hosting(&args, load(&args)?, seats_to_fill(&args, 1)?)?;
    (hosting.is_server, hosting.leadership) = (true, leader);
    open_room(&args, hosting)
}

fn load(args: &HostArgs) -> Result<Option<Saved>> {
    new_game::load(args.load.as_deref(), &args.game, &args.peer.files, &args.peer.window)
}

fn open_room(args: &HostArgs, hosting: Hosting) -> Result<Verdict> {
    let files = hosting.files.clone();
    take_part::run(&args.peer, hosting.into(), None, || Ok(files), args.bots.into())
}

fn hosting(args: &HostArgs, saved: Option<Saved>, players: usize) -> Result<Hosting> {
    ensure!(!args.peer.allow_mismatch, "--allow-mismatch belongs to --chocolate; drop it");
    let rotation = args.maps.clone().map(|maps| maps.0).unwrap_or_default();
    let mut hosting = match saved {
        Some(saved) => Hosting::resume(saved, players)?,
        None => {
            let map = args.game.map.or(rotation.first().map(|&map| MapArg([map; 2])));
            let game = NewGameArgs { map, ..args.game.clone() };
            let (files, settings) = new_game::new_match(&game, &args.peer.files, players)?;
            Hosting::new(files, settings)
        }
    };
    // A mistake in the last map should not wait for the evening's end.
    for &map in &rotation {
        hosting.files.content.geometry(map)?;
    }
    if args.duel {
        ensure!(args.game.mode != Some(Mode::Coop), "a duel is a deathmatch; drop --mode coop");
        ensure!(
            players <= 2,
            "a duel has two seats, and the rest queue; use at most --players 2 and --bots 1"
        );
        hosting.set_style(Style::Duel);
    }
    (hosting.rotation, hosting.prowess) = (rotation, args.bot_skill.unwrap_or_default());
    hosting.setup.coarse_turning = args.peer.record.options().needs_coarse_turning();
    let rules = &mut hosting.rules;
    (rules.sync, rules.tic_limit) = (sync_mode(args)?, args.tics);
    (rules.late_join, rules.capacity) = (!args.no_late_join, args.max_players);
    rules.spectator_delay = Duration::from_secs(args.spectator_delay.unwrap_or(0).into());
    Ok(hosting)
}

fn seats_to_fill(args: &HostArgs, usual: usize) -> Result<usize> {
    let (bots, most) = (usize::from(args.bots), usize::from(args.max_players));
    let players = args.players.map_or(usual.max(bots + 1), usize::from);
    ensure!(
        bots < players,
        "--bots {bots} and one person make more than --players {players}; raise it to {}",
        bots + 1
    );
    ensure!(players <= most, "{players} players are more than --max-players {most}");
    Ok(players)
}

pub fn join(args: &JoinArgs) -> Result<Verdict> {
    let invitation = args.address.as_deref().map(invitation_in).transpose()?.flatten();
    ensure!(
        invitation.is_some() || !args.peer.invite,
        "--invite passes an invitation on, so join by a ticlock:// link"
    );
    ensure!(
        invitation.is_none() || !args.peer.chocolate,
        "an invitation is for ticlock's own protocol; drop --chocolate"
    );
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
    (options.spectate, options.wait_for_seat) = (args.spectate, args.wait);
    // A mistake in a file's name should not wait for the host to answer.
    let (choice, folders) = (args.peer.files.choice(), Folders::of_user());
    GameFiles::check_names(&choice, &folders)?;
    let role = Role::Guest(options, GuestFiles::Find(choice, Box::new(folders)));
    let no_autoload = args.peer.files.no_autoload;
    let builtin = FileArgs { iwad: Some("builtin".into()), no_autoload, ..FileArgs::default() };
    take_part::run(
        &args.peer,
        role,
        invitation,
        || crate::files::load(&builtin, Purpose::Deathmatch),
        0,
    )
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
