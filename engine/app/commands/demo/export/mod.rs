//! `demo export`

mod animation;
mod sound;
mod video;

use anyhow::{Context, Result, bail, ensure};
use ticlock_demos::clock;
use ticlock_demos::route::RouteMap;
use ticlock_render::Canvas;
use ticlock_ui::Overlay;

use super::clip::{self, Clip};
use super::ending_of;
use super::open;
use crate::cli::ExportArgs;
use crate::disk::{create_file, write_file};
use crate::output::Verdict;
use crate::progress;

const PICTURE_SIZE: (u16, u16) = (320, 240);

pub fn run(args: &ExportArgs) -> Result<Verdict> {
    let export = match ending_of(&args.output).as_str() {
        "gif" => animation::write,
        "png" => write_frames,
        "wav" => |clip: &mut Clip, args: &ExportArgs| {
            sound::write(clip, args, create_file(&args.output)?)
        },
        "svg" => write_route,
        "mp4" | "mkv" | "mov" | "webm" => video::write,
        _ => bail!(
            "cannot tell what {} is to be; end it in .gif, .png, .wav, .svg, .mp4, .mkv, .mov or .webm",
            args.output.display()
        ),
    };
    let demo = open::load(&args.demo)?;
    let start = args.start.map_or(Ok(0), |moment| demo.locate(moment))?;
    demo.check_tic(start)?;
    let end = args.until.map_or(Ok(u32::MAX), |moment| demo.locate(moment))?.min(demo.tics());
    ensure!(start < end, "--until is tic {end}, which is not after the start at tic {start}");

    let mut clip = Clip::new(demo, start..end, args.view)?;
    export(&mut clip, args).with_context(|| format!("cannot export {}", args.output.display()))?;
    note!("Exported {} (tics {start} to {}).", clock(end - start), end - 1);
    Ok(clip.verdict())
}

/// Draws the first tic and every `--every`th after it, and gives each to `keep` with its tic.
fn film(
    clip: &mut Clip,
    args: &ExportArgs,
    size: (u16, u16),
    mut keep: impl FnMut(&Canvas, u32) -> Result<()>,
) -> Result<()> {
    let (mut canvas, first) = (clip::canvas(size)?, clip.tics.start);
    let bar = progress::bar("Drawing", clip.tics.len() as u64);
    clip.play(|game, projector| {
        let tic = game.state().tic - 1;
        bar.inc(1);
        if !(tic - first).is_multiple_of(args.every.into()) {
            return Ok(());
        }
        projector.draw(&mut canvas, game, 1.0, Overlay::default());
        keep(&canvas, tic)
    })
}

/// `run.png` becomes `run-000120.png` and so on, numbered by tic.
fn write_frames(clip: &mut Clip, args: &ExportArgs) -> Result<()> {
    film(clip, args, args.size.unwrap_or(PICTURE_SIZE), |canvas, tic| {
        let mut name = args.output.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{tic:06}.png"));
        write_file(&args.output.with_file_name(name), &ticlock_client::png(canvas)?)
    })
}

fn write_route(clip: &mut Clip, args: &ExportArgs) -> Result<()> {
    let (mut map, bar) = (RouteMap::default(), progress::bar("Playing", clip.tics.len() as u64));
    clip.play(|game, _| {
        map.watch(game);
        bar.inc(1);
        Ok(())
    })?;
    ensure!(
        !map.is_empty(),
        "the stretch is all between levels; choose another with --start and --until"
    );
    write_file(&args.output, map.to_svg(&clip.demo.playback.recording().names).as_bytes())
}
