//! `demo export`

mod video;

use anyhow::{Context, Result, bail, ensure};
use ticlock_client::export::{Clip, FrameRate, Progress, canvas};
use ticlock_demos::clock;
use ticlock_ui::Overlay;

use super::{ending_of, open};
use crate::cli::ExportArgs;
use crate::disk::{create_file, write_file};
use crate::output::Verdict;
use crate::{interrupt, progress};

const PICTURE_SIZE: (u16, u16) = (320, 240);
const VIDEO_ENDINGS: [&str; 4] = ["mp4", "mkv", "mov", "webm"];

pub fn run(args: &ExportArgs) -> Result<Verdict> {
    let ending = ending_of(&args.output);
    let is_video = VIDEO_ENDINGS.contains(&ending.as_str());
    let export: fn(&mut Clip, &ExportArgs) -> Result<()> = match ending.as_str() {
        "gif" => |clip, args| {
            let size = args.size.unwrap_or(PICTURE_SIZE);
            clip.write_gif(create_file(&args.output)?, size, args.every)
        },
        "png" => write_frames,
        "wav" => |clip, args| clip.write_wav(create_file(&args.output)?, !args.no_music),
        "svg" => |clip, args| write_file(&args.output, clip.route_map()?.as_bytes()),
        _ if is_video => video::write,
        _ => bail!(
            "cannot tell what {} is to be; end it in .gif, .png, .wav, .svg, .mp4, .mkv, .mov or .webm",
            args.output.display()
        ),
    };
    ensure!(is_video || args.fps.is_none(), "--fps is only for a video; use --every for the rest");
    let demo = open::load(&args.demo)?;
    let start = args.start.map_or(Ok(0), |when| demo.locate(when))?;
    demo.check_tic(start)?;
    let end = args.until.map_or(Ok(u32::MAX), |when| demo.locate(when))?.min(demo.tics());
    ensure!(start < end, "--until is tic {end}, which is not after the start at tic {start}");

    let framing = args.view.framing(&demo, &args.demo)?;
    let mut clip = Clip::new(demo, start..end, framing, show_progress(start, end))?;
    export(&mut clip, args).with_context(|| format!("cannot export {}", args.output.display()))?;
    note!("Exported {} (tics {start} to {}).", clock(end - start), end - 1);
    Ok(open::verdict_given(&clip.demo, clip.divergence))
}

fn show_progress(start: u32, end: u32) -> Progress {
    let mut bar = None;
    Box::new(move |doing, done| {
        // Ending by an error, and not by the signal, closes files and removes temporary ones.
        ensure!(!interrupt::requested(), "interrupted at tic {}", start + done);
        bar.get_or_insert_with(|| progress::bar(doing, (end - start).into())).inc(1);
        bar.take_if(|_| start + done + 1 == end);
        Ok(())
    })
}

/// `run.png` becomes `run-000120.png` and so on, numbered by tic.
fn write_frames(clip: &mut Clip, args: &ExportArgs) -> Result<()> {
    let canvas = canvas(args.size.unwrap_or(PICTURE_SIZE))?;
    clip.film(canvas, FrameRate::EveryTics(args.every), Overlay::default(), |canvas, tic| {
        let mut name = args.output.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{tic:06}.png"));
        write_file(&args.output.with_file_name(name), &ticlock_client::png(canvas)?)
    })
}
