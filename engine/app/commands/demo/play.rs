//! `demo play`

use anyhow::Result;
use ticlock_client::TakeOver;
use ticlock_demos::Moment;
use ticlock_demos::seek::Seeker;
use ticlock_files::LoadedDemo;
use ticlock_session::{Bind, DEFAULT_PORT, RecordPlan};
use ticlock_ui::Theatre;

use super::open;
use crate::cli::{BYTES_PER_MEGABYTE, WatchArgs};
use crate::commands::suggest;
use crate::output::Verdict;
use crate::scores::Report;
use crate::shell::Shell;

pub fn run(args: WatchArgs) -> Result<Verdict> {
    let demo = open::load(&args.demo)?;
    if args.headless {
        return play_unseen(demo, args.json);
    }
    RecordPlan::claim_attempts(&args.record.options())?;
    args.start.and_then(|when| when.tic(demo.tics())).map_or(Ok(()), |tic| demo.check_tic(tic))?;
    let framing = args.view.framing(&demo, &args.demo)?;
    let mut shell = Shell::open(&args.window, demo.files.clone())
        .map_err(|error| suggest("--headless", error))?;
    let budget_bytes = usize::from(args.memory).saturating_mul(BYTES_PER_MEGABYTE);
    let (seeker, indexer) = Seeker::new(demo.playback.clone(), budget_bytes);
    let divergence = seeker.divergence();
    std::thread::Builder::new().name("indexer".into()).spawn(|| indexer.run())?;

    let mut theatre = Theatre::new(seeker, Moment::Tic(0))?;
    args.start.inspect(|&when| theatre.go_to(when));
    theatre.set_paused(args.paused);
    theatre.set_speed(args.speed);
    theatre.set_view(framing.player, framing.lookout);
    *theatre.panels_mut() = framing.panels;
    theatre.panels_mut().timer |= !framing.ghosts.is_empty();
    theatre.set_ghosts(framing.ghosts);
    demo.wrong_files.first().inspect(|difference| theatre.say(format!("Warning: {difference}.")));
    let bind = args.bind.map_or(Bind::Everywhere(DEFAULT_PORT), |it| it.or_port(DEFAULT_PORT));
    let take_over = TakeOver { record: args.record.options(), bind, at_end: args.play_on };
    shell.client.start_theatre(theatre, Some(take_over));
    let after = shell.run(Report::Scores)?;
    Ok(open::verdict_given(&demo, divergence.get().copied()).and(after))
}

fn play_unseen(mut demo: LoadedDemo, json: bool) -> Result<Verdict> {
    while demo.playback.step()? {}
    if json {
        say!("{}", serde_json::json!({ "tics": demo.tics() }))?;
    } else {
        say!("Played {} tics.", demo.tics())?;
    }
    Ok(open::verdict(&demo))
}
