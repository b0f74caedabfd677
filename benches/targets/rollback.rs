//! What a rollback costs: a restore, then eight tics, each with a snapshot and a checksum.

use std::hint::black_box;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use ticlock_bot::Bot;
use ticlock_demos::{Playback, Recording};
use ticlock_sim::{Content, Game, GameVersion, Mode, Patches, Settings, TicCommands};
use ticlock_wad_tools::{MapName, Wad, WadStack};

use crate::runner::Runner;
use crate::table::{Target, print_row};

const DEPTH: usize = 8;

pub fn measure(runner: &Runner) -> Result<()> {
    let deathmatch = worst_in_deathmatch(&content(runner, "freedm.wad", None)?)?;
    let work = "Rollback of 8 tics, FreeDM, 4 players, the worst";
    print_row(work, " ms", deathmatch.as_secs_f64() * 1e3, &[], Target::AtMost(0.25));

    let demo = Recording::parse(&std::fs::read(runner.path("hell-revealed.lmp"))?)?;
    let start = Playback::new(demo, content(runner, "miniwad.wad", Some("hr.wad"))?, None)?;
    let script = Vec::from_iter(start.recording().script.iter());
    let (tic, time) = worst_rollback(start.into_game(), &script)?;
    let work = format!("The same, Hell Revealed, the worst (tic {tic})");
    print_row(&work, " ms", time.as_secs_f64() * 1e3, &[], Target::AtMost(4.0));
    Ok(())
}

fn content(runner: &Runner, iwad: &str, pwad: Option<&str>) -> Result<Arc<Content>> {
    let open = |name| Wad::open(runner.path(name));
    let wads = WadStack::new(open(iwad)?, pwad.map(open).transpose()?);
    Ok(Content::new(wads, Patches::default())?)
}

/// Four bots play a minute on each map.
fn worst_in_deathmatch(content: &Arc<Content>) -> Result<Duration> {
    let worst_on = |map: MapName| -> Result<Duration> {
        let mut settings = Settings::new(GameVersion::Doom19, map).with_players(4);
        settings.mode = Mode::AltDeath;
        let start = Game::new(content.clone(), settings)?;
        let mut bots = Vec::from_iter(settings.players().map(|seat| (seat, Bot::new(seat, 1))));
        let (mut game, mut script) = (start.clone(), Vec::new());
        for _ in 0..60 * ticlock_sim::TICS_PER_SECOND {
            let mut commands = TicCommands::default();
            bots.iter_mut().for_each(|(seat, bot)| commands[*seat] = Some(bot.command(&game)));
            game.tick(&commands)?;
            script.push(commands);
        }
        Ok(worst_rollback(start, &script)?.1)
    };
    let mut maps = content.wads().maps().into_iter();
    maps.try_fold(Duration::ZERO, |worst, map| Ok(worst.max(worst_on(map)?)))
}

/// Rolls back every stretch of a script, and gives the first tic and the time of the slowest.
fn worst_rollback(mut game: Game, script: &[TicCommands]) -> Result<(u32, Duration)> {
    // The machine's interruptions look like slow stretches, so a new record must be repeated.
    const TRIES: usize = 10;
    let mut start = game.state().clone();
    let mut snapshots = vec![start.clone(); DEPTH];
    let mut worst = (0, Duration::ZERO);
    for stretch in script.chunks_exact(DEPTH) {
        start.clone_from(game.state());
        let mut time = Duration::MAX;
        for _ in 0..TRIES {
            let began = Instant::now();
            game.restore(&start)?;
            for (commands, snapshot) in stretch.iter().zip(&mut snapshots) {
                game.tick(commands)?;
                snapshot.clone_from(game.state());
                black_box((snapshot, game.checksum()));
            }
            time = time.min(began.elapsed());
            if time <= worst.1 {
                break;
            }
        }
        if time > worst.1 {
            worst = (start.tic, time);
        }
    }
    Ok(worst)
}
