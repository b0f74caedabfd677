//! `demo shot`

use anyhow::Result;
use ticlock_client::export::{Clip, FrameRate};
use ticlock_render::Canvas;
use ticlock_ui::Overlay;

use super::open;
use crate::cli::ShotArgs;
use crate::disk::write_file;
use crate::output::Verdict;

pub fn run(args: &ShotArgs) -> Result<Verdict> {
    let demo = open::load(&args.demo)?;
    let tic = demo.locate(args.at)?;
    demo.check_tic(tic)?;
    let framing = args.view.framing(&demo, &args.demo)?;
    let mut clip = Clip::new(demo, tic..tic + 1, framing, Box::new(|_, _| Ok(())))?;
    let overlay = Overlay::default().with_messages(false);
    clip.film(Canvas::classic(), FrameRate::EveryTics(1), overlay, |canvas, _| {
        write_file(&args.output, &ticlock_client::png(canvas)?)
    })?;
    Ok(open::verdict_given(&clip.demo, clip.divergence))
}
