//! `demo bench`

use std::time::Instant;

use anyhow::Result;
use serde_json::json;
use ticlock_render::View;
use ticlock_sim::TICS_PER_SECOND;
use ticlock_ui::{GameScreen, Overlay};

use super::open;
use crate::cli::BenchArgs;
use crate::output::Verdict;

pub fn run(args: &BenchArgs) -> Result<Verdict> {
    let mut demo = open::load(&args.demo)?;
    demo.check_tic(0)?;
    let (mut canvas, mut screen) =
        (ticlock_client::export::canvas(args.size)?, GameScreen::new(&demo.files.content)?);
    screen.set_melts(false);
    let (seat, started) = (demo.playback.recording().viewpoint, Instant::now());
    while demo.playback.step()? {
        let game = demo.playback.game();
        screen.tick(game, seat, game.events());
        screen.draw(&mut canvas, game, View::of(seat), Overlay::default(), started.elapsed());
    }
    let (seconds, tics, (width, height)) =
        (started.elapsed().as_secs_f64(), demo.tics(), args.size);
    let rate = f64::from(tics) / seconds;
    if args.json {
        say!(
            "{}",
            json!({ "tics": tics, "width": width, "height": height, "seconds": seconds, "frames_per_second": rate })
        )?;
    } else {
        say!("{rate:.1} frames per second at {width}x{height}")?;
        say!(
            "timed {tics} gametics in {:.0} realtics ({rate:.6} fps)",
            seconds * f64::from(TICS_PER_SECOND)
        )?;
    }
    Ok(open::verdict(&demo))
}
