//! Taking part in a match as `host` and `join` do, in a window or without one.

use std::path::Path;
use std::rc::Rc;

use anyhow::{Result, ensure};
use ticlock_client::Steering;
use ticlock_files::GameFiles;
use ticlock_net::{Invitation, Tic};
use ticlock_netplay::{BotPilot, Idle};
use ticlock_session::{Audience, Match, Network, Plan, RecordPlan, Results, Role};
use ticlock_udp::{Capture, Udp};

use crate::cli::PeerArgs;
use crate::console::Console;
use crate::disk::{create_file, is_standard_output};
use crate::output::Verdict;
use crate::scores::Report;
use crate::shell::Shell;
use crate::{files, lab_log, operator};

/// `lobby_files` are what a window shows until the match's own files are known.
pub fn run(
    args: &PeerArgs,
    role: Role,
    invitation: Option<Invitation>,
    lobby_files: impl FnOnce() -> Result<GameFiles>,
    bots: usize,
) -> Result<Verdict> {
    let record = match &args.record_dir {
        Some(folder) => Some(RecordPlan::in_folder(folder)?),
        None => RecordPlan::claim(&args.record.options())?,
    };
    let is_recording = |path: &Path| record.as_ref().is_some_and(|record| record.is_at(path));
    let is_taken = |path: &Path| is_recording(path) || args.tap.files().any(|other| other == path);
    ensure!(!args.results.as_deref().is_some_and(is_taken), "--results needs a file of its own");
    ensure!(
        !args.tap.files().any(is_recording),
        "a report, log or capture cannot share the recording's file; give each its own name"
    );
    ensure!(
        !args.tap.files().any(is_standard_output)
            && !args.results.as_deref().is_some_and(is_standard_output),
        "a match's results, report, log and capture cannot go to standard output; name a file"
    );
    let (udp, mut console) = (Rc::new(Udp::default()), Console::new(Report::json_if(args.json)));
    console.results = args.results.as_deref().map(Results::open).transpose()?;
    if args.headless {
        console.operator = matches!(role, Role::Host(_)).then(operator::lines);
        let name = files::settings(&args.window)?.preferences().name.clone();
        let mut plan = Plan::new(role, &name, Box::new(Idle), udp.random_seed());
        (plan.audience, plan.record, plan.invitation) = (Audience::Terminal, record, invitation);
        plan.folders = Some(args.window.folders());
        return console.follow(start(args, udp, plan, bots)?);
    }
    let mut shell = Shell::open(&args.window, lobby_files()?)
        .map_err(|error| super::suggest("--headless", error))?;
    let mut plan = shell.client.plan(role);
    (plan.record, plan.invitation) = (record, invitation);
    let steering = if args.bot { Steering::Bot } else { Steering::Keyboard };
    shell.client.start_match(start(args, udp, plan, bots)?, steering)?;
    shell.run_with(console)
}

fn start(args: &PeerArgs, udp: Rc<Udp>, mut plan: Plan, bots: usize) -> Result<Match> {
    if args.bot {
        plan.pilot = Box::new(BotPilot::new(udp.random_seed()));
    }
    let profile = &mut plan.profile;
    args.name.iter().for_each(|name| profile.name.clone_from(name));
    (profile.password, profile.input_delay) = (args.password.clone(), args.input_delay);
    plan.bind = args.bind.map_or(plan.bind, |bind| bind.or_port(plan.role.usual_port()));
    (plan.invite, plan.stun_server) = (args.invite, args.stun.clone());
    plan.public_address.clone_from(&args.public_address);
    plan.inject_desync = args.inject_desync.map(Tic);
    plan.observer = lab_log::open(&args.tap)?;
    if let Some(path) = &args.tap.pcap {
        udp.capture_next(Capture::new(create_file(path)?, path));
    }
    let hosted = plan.role.hosts();
    let running = Match::start(udp, plan, bots)?;
    hosted.inspect(|game| note!("Hosting {game} on {}.", running.address()));
    Ok(running)
}
