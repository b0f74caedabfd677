//! `play`

use anyhow::Result;
use ticlock_netplay::{BotPilot, Idle, Pilot};
use ticlock_sim::{Mode, Settings};

use super::new_game;
use crate::cli::{NewGameArgs, PlayArgs};
use crate::files::{GameFiles, Purpose};
use crate::interrupt;
use crate::output::Verdict;
use crate::recording::RecordPlan;
use crate::saves::Saved;
use crate::shell::{Shell, Solo, Title};
use crate::solo_game::SoloGame;

/// A bot that plays alone plays the same way every time.
const BOT_SEED: u64 = 1;

enum Beginning {
    Saved(Box<Saved>),
    New(GameFiles, Settings),
}

pub fn run(args: &PlayArgs) -> Result<Verdict> {
    let record = RecordPlan::from_args(&args.record)?;
    let beginning = choose_beginning(args)?;
    if args.headless {
        return play_unseen(start(args, beginning, record, Box::new(Idle))?);
    }
    let files = match &beginning {
        Beginning::Saved(saved) => &saved.files,
        Beginning::New(files, _) => files,
    };
    let mut shell = Shell::open(&args.window, files.clone())
        .map_err(|error| super::suggest("--headless --tics N", error))?;
    let desk = shell.desk();
    desk.controls().set_turbo(args.turbo.unwrap_or(100));
    if wants_title(args, files) {
        let title = Title::new(desk)?;
        return shell.run(title);
    }
    desk.controls().set_coarse_turning(args.record.needs_coarse_turning());
    let game = start(args, beginning, record, desk.pilot())?;
    let solo = Solo::new(desk, game)?;
    shell.run(solo)
}

fn choose_beginning(args: &PlayArgs) -> Result<Beginning> {
    let saved = new_game::load(args.load.as_deref(), &args.game, &args.files, &args.window)?;
    if let Some(saved) = saved {
        return Ok(Beginning::Saved(Box::new(saved)));
    }
    let files = GameFiles::from_args(&args.files, Purpose::Campaign)?;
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
        Beginning::New(files, settings) => SoloGame::new(files, settings, pilot)?,
    };
    (game.is_bot, game.tics_left, game.prints_json) = (args.bot, args.tics, args.json);
    if let Some(plan) = record {
        game.record(plan)?;
    }
    Ok(game)
}

/// The title shows unless something was asked for that its menu would not lead to.
fn wants_title(args: &PlayArgs, files: &GameFiles) -> bool {
    let wads = files.content.wads();
    let starts_as_usual =
        new_game::first_added_map(wads).is_none_or(|map| wads.maps().first() == Some(&map));
    let is_plain = args.load.is_none() && args.record.record.is_none() && args.tics.is_none();
    starts_as_usual
        && is_plain
        && !args.bot
        && !args.solo_net
        && args.game == NewGameArgs::default()
}

fn play_unseen(mut game: SoloGame) -> Result<Verdict> {
    let mut played = Ok(true);
    while matches!(played, Ok(true)) && !interrupt::requested() {
        played = game.step();
    }
    let verdict = game.finish();
    played.and(verdict)
}
