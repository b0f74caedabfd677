//! `demo play`

use anyhow::Result;
use ticlock_demos::Moment;
use ticlock_demos::seek::Seeker;
use ticlock_ui::{Reaction, Theatre};

use super::open::Loaded;
use crate::cli::{BYTES_PER_MEGABYTE, WatchArgs};
use crate::commands::suggest;
use crate::disk;
use crate::matches::{Match, Report};
use crate::output::Verdict;
use crate::recording::RecordPlan;
use crate::saves::Saved;
use crate::session::{Hosting, Plan};
use crate::shell::{Auditorium, Desk, Scene, Shell, Solo, Versus};
use crate::solo_game::SoloGame;

pub fn run(args: WatchArgs) -> Result<Verdict> {
    let demo = Loaded::open(&args.demo)?;
    if args.headless {
        return play_unseen(demo, args.json);
    }
    RecordPlan::from_args(&args.record)?;
    if let Some(Moment::Tic(tic)) = args.start {
        demo.check_tic(tic)?;
    }
    let shell = Shell::open(&args.window, demo.files.clone())
        .map_err(|error| suggest("--headless", error))?;
    let budget_bytes = usize::from(args.memory).saturating_mul(BYTES_PER_MEGABYTE);
    let (seeker, indexer) = Seeker::new(demo.playback.clone(), budget_bytes);
    let divergence = seeker.divergence();
    std::thread::Builder::new().name("indexer".into()).spawn(|| indexer.run())?;

    let mut theatre = Theatre::new(seeker, args.start.unwrap_or(Moment::Tic(0)))?;
    theatre.set_paused(args.paused);
    theatre.set_speed(args.speed);
    theatre.set_view(args.view.player, args.view.camera.into());
    demo.wrong_files.first().inspect(|difference| theatre.say(format!("Warning: {difference}.")));
    let scene = Auditorium::new(
        theatre,
        Box::new(move |desk, how, saved| play_on(desk, how, saved, &args)),
    );
    let after = shell.run(scene)?;
    Ok(demo.verdict_given(divergence.get().copied()).and(after))
}

fn play_unseen(mut demo: Loaded, json: bool) -> Result<Verdict> {
    while demo.playback.step()? {}
    if json {
        say!("{}", serde_json::json!({ "tics": demo.tics() }))?;
    } else {
        say!("Played {} tics.", demo.tics())?;
    }
    Ok(demo.verdict())
}

/// Starts a game from where the viewer took over. It is always recorded.
fn play_on(
    desk: &mut Desk,
    how: Reaction,
    saved: Saved,
    args: &WatchArgs,
) -> Result<Box<dyn Scene>> {
    let mut record = args.record.clone();
    record.record.get_or_insert_with(|| disk::unused_name("takeover", "lmp"));
    let (plan, coarse_turning) = (RecordPlan::from_args(&record)?, record.needs_coarse_turning());
    desk.controls().set_coarse_turning(coarse_turning);
    let tic = saved.game.state().tic.saturating_sub(1);
    note!("Taking over after tic {tic} of the recording.");
    if how == Reaction::TakeOver {
        let mut game = SoloGame::resume(saved, desk.pilot());
        plan.into_iter().try_for_each(|plan| game.record(plan))?;
        return Ok(Box::new(Solo::new(desk, game)?));
    }
    let players = saved.usual_players();
    let mut hosting = Hosting::resume(saved, players)?;
    (hosting.auto_start, hosting.rules.late_join) = (false, true);
    hosting.setup.coarse_turning = coarse_turning;
    let plan = Plan { record: plan, ..desk.plan(hosting.into(), args.bind) };
    let running = Match::start(plan, 0, Report::Scores)?;
    note!("Hosting the rest on {}.", running.session.address());
    Ok(Box::new(Versus::new(desk, running)?))
}
