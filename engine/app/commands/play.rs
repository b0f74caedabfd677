//! `play`

use anyhow::Result;
use ticlock_netplay::{BotPilot, Idle, Pilot};
use ticlock_sim::Mode;

use super::new_game;
use crate::cli::{NewGameArgs, PlayArgs};
use crate::files::{GameFiles, Purpose};
use crate::interrupt;
use crate::output::Verdict;
use crate::recording::RecordPlan;
use crate::shell::{Shell, Solo, Title};
use crate::solo_game::SoloGame;

/// A bot that plays alone plays the same way every time.
const BOT_SEED: u64 = 1;

pub fn run(args: &PlayArgs) -> Result<Verdict> {
    let record = RecordPlan::from_args(&args.record)?;
    let saved = new_game::load(args.load.as_deref(), &args.game, &args.files, &args.window)?;
    let files = match &saved {
        Some(saved) => saved.files.clone(),
        None => GameFiles::from_args(&args.files, Purpose::Campaign)?,
    };
    let settings = saved
        .is_none()
        .then(|| new_game::settings(&args.game, &files, Mode::Coop, 1))
        .transpose()?;
    let start = |keyboard: Box<dyn Pilot>| {
        let pilot = if args.bot { Box::new(BotPilot::new(BOT_SEED)) } else { keyboard };
        let mut game = match (saved, settings) {
            (Some(saved), _) => SoloGame::resume(saved, pilot),
            (None, settings) => {
                let mut settings = settings.expect("a game that is not loaded is new");
                settings.netgame = args.solo_net;
                SoloGame::new(files.clone(), settings, pilot)?
            }
        };
        (game.is_bot, game.tics_left, game.prints_json) = (args.bot, args.tics, args.json);
        record.into_iter().try_for_each(|plan| game.record(plan))?;
        Ok::<_, anyhow::Error>(game)
    };
    if args.headless {
        return play_unseen(start(Box::new(Idle))?);
    }

    let mut shell = Shell::open(&args.window, files.clone()).map_err(super::suggest_headless)?;
    let desk = shell.desk();
    desk.controls().set_turbo(args.turbo.unwrap_or(100));
    if wants_title(args, &files) {
        let title = Title::new(desk)?;
        return shell.run(title);
    }
    desk.controls().set_coarse_turning(args.record.needs_coarse_turning());
    let game = start(desk.pilot())?;
    let solo = Solo::new(desk, game)?;
    shell.run(solo)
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
