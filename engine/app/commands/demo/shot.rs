//! `demo shot`

use anyhow::Result;
use ticlock_render::Canvas;
use ticlock_ui::Overlay;

use super::clip::Clip;
use super::open;
use crate::cli::ShotArgs;
use crate::disk::write_file;
use crate::output::Verdict;

pub fn run(args: &ShotArgs) -> Result<Verdict> {
    let demo = open::load(&args.demo)?;
    let tic = demo.locate(args.at)?;
    demo.check_tic(tic)?;
    let (mut clip, mut canvas) = (Clip::new(demo, tic..tic + 1, args.view)?, Canvas::classic());
    clip.play(|game, projector| {
        projector.draw(&mut canvas, game, 1.0, Overlay::default().with_messages(false));
        write_file(&args.output, &ticlock_client::png(&canvas)?)
    })?;
    Ok(clip.verdict())
}
