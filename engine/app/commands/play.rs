//! `play`

use anyhow::Result;
use ticlock_client::{Aids, Output, load_ghosts};
use ticlock_files::{GameFiles, Purpose, Saved};
use ticlock_netplay::{BotPilot, Idle, Pilot};
use ticlock_session::{RecordPlan, SoloGame};
use ticlock_sim::{Mode, Settings};

use super::new_game;
use crate::cli::{NewGameArgs, PlayArgs};
use crate::console::Console;
use crate::output::Verdict;
use crate::scores::Report;
use crate::shell::Shell;
use crate::{files, interrupt};

/// A bot that plays alone plays the same way every time.
const BOT_SEED: u64 = 1;

enum Beginning {
    Saved(Box<Saved>),
    New(GameFiles, Settings),
}

pub fn run(args: &PlayArgs) -> Result<Verdict> {
    let record = RecordPlan::claim_attempts(&args.record.options())?;
    let beginning = choose_beginning(args)?;
    if args.headless {
        return play_unseen(
            start(args, beginning, record, Box::new(Idle))?,
            Report::json_if(args.json),
        );
    }
    let files = match &beginning {
        Beginning::Saved(saved) => &saved.files,
        Beginning::New(files, _) => files,
    };
    let ghosts = load_ghosts(&args.ghost, files, &args.files.choice(), &args.window.folders())?;
    let mut shell = Shell::open(&args.window, files.clone())
        .map_err(|error| super::suggest("--headless --tics N", error))?;
    let client = &mut shell.client;
    client.controls().set_turbo(args.turbo.unwrap_or(100));
    if wants_title(args, files) {
        return shell.run(Report::Scores);
    }
    client.controls().set_coarse_turning(args.record.options().needs_coarse_turning());
    client.start_solo(
        start(args, beginning, record, client.pilot())?,
        Aids { ghosts, tools: args.tas },
    )?;
    shell.run(Report::json_if(args.json))
}

fn choose_beginning(args: &PlayArgs) -> Result<Beginning> {
    let saved = new_game::load(args.load.as_deref(), &args.game, &args.files, &args.window)?;
    if let Some(saved) = saved {
        return Ok(Beginning::Saved(Box::new(saved)));
    }
    let files = files::load(&args.files, Purpose::Campaign)?;
    let mut settings = new_game::settings(&args.game, &files, Mode::Coop, 1)?;
    settings.netgame = args.solo_net;
    Ok(Beginning::New(files, settings))
}

fn start(
    args: &PlayArgs,
    beginning: Beginning,
    record: Option<RecordPlan>,
    keyboard: Box<dyn Pilot>,
) -> Result<SoloGame> {
    let pilot = if args.bot { Box::new(BotPilot::new(BOT_SEED)) } else { keyboard };
    let mut game = match beginning {
        Beginning::Saved(saved) => SoloGame::resume(*saved, pilot),
        // A demo has only the files that were named, so that it plays wherever those are.
        Beginning::New(files, settings) if record.is_some() => {
            SoloGame::new(files, settings, pilot)?
        }
        Beginning::New(files, settings) => {
            let folders = args.window.folders();
            let files = files::warned(|warnings| files.for_playing_alone(&folders, warnings))?;
            SoloGame::new(files, settings, pilot)?
        }
    };
    (game.is_bot, game.tics_left) = (args.bot, args.tics);
    if let Some(plan) = record {
        game.record(plan)?;
    }
    Ok(game)
}

/// The title shows unless something was asked for that its menu would not lead to.
fn wants_title(args: &PlayArgs, files: &GameFiles) -> bool {
    let starts_as_usual = files.first_map().ok() == files.content.wads().maps().first().copied();
    let is_plain = args.load.is_none() && args.record.record.is_none() && args.tics.is_none();
    starts_as_usual
        && is_plain
        && !(args.bot || args.tas)
        && args.ghost.is_empty()
        && !args.solo_net
        && args.game == NewGameArgs::default()
}

fn play_unseen(mut game: SoloGame, report: Report) -> Result<Verdict> {
    let (mut console, mut played) = (Console::new(report), Ok(true));
    while matches!(played, Ok(true)) && !interrupt::requested() {
        played = game.step();
        console.print_events(game.take_events());
    }
    game.finish();
    console.print_events(game.take_events());
    let (tics, checksum) = (game.game().state().tic, game.game().checksum());
    let printed = console.print(Output::SoloEnded { tics, checksum });
    played.and(printed).map(|()| Verdict::Passed)
}
