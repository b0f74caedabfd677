//! Video with sound, encoded by the user's own ffmpeg.

use std::io::Write;
use std::path::{self, Path};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use ticlock_client::export::{Clip, FrameRate, canvas, pixels_of};
use ticlock_files::disk::{refuse_to_overwrite_game_files, temporary_file};
use ticlock_render::Pixels;
use ticlock_sim::TICS_PER_SECOND;
use ticlock_ui::Overlay;

use crate::cli::ExportArgs;
use crate::interrupt;

const USUAL_SIZE: (u16, u16) = (1280, 720);
/// Left alone, ffmpeg converts by BT.601 and says nothing, and players take HD video for BT.709.
const TO_BT709: &str = "scale=out_color_matrix=bt709:out_range=tv,format=yuv420p,\
    setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv";

pub fn write(clip: &mut Clip, args: &ExportArgs) -> Result<()> {
    let size @ (width, height) = args.size.unwrap_or(USUAL_SIZE);
    ensure!(width % 2 == 0 && height % 2 == 0, "a video's --size must be even both ways");
    refuse_to_overwrite_game_files(&args.output)?;
    let probe = Command::new("ffmpeg").arg("-version").output();
    probe.context("video needs ffmpeg; install it, or export a .gif, .png frames or a .wav")?;

    // ffmpeg has one standard input, which the pictures need, so the sound goes ahead in a file.
    let soundtrack = temporary_file(&std::env::temp_dir())?;
    clip.write_wav(soundtrack.reopen()?, !args.no_music)?;
    let rate = args.fps.map_or(FrameRate::EveryTics(args.every), FrameRate::PerSecond);
    let mut ffmpeg = command(size, rate, soundtrack.path(), &args.output)?.spawn()?;
    let (mut pipe, mut pixels) = (ffmpeg.stdin.take().context("ffmpeg has no input")?, Vec::new());
    let sent = clip.film(canvas(size)?, rate, Overlay::default(), |canvas, _| {
        canvas.write_rgb(&mut pixels);
        let bytes = Vec::from_iter(pixels.iter().map(|pixel| pixel.to_le_bytes()));
        Ok(pipe.write_all(bytes.as_flattened())?)
    });
    drop(pipe);
    let status = ffmpeg.wait()?;
    // A terminal's Ctrl-C reaches ffmpeg too.
    ensure!(!interrupt::requested(), "interrupted");
    ensure!(status.success(), "ffmpeg failed, and says why above");
    sent
}

/// The paths are made absolute, so that ffmpeg cannot take one for an option or a URL.
fn command(
    size @ (width, height): (u16, u16),
    rate: FrameRate,
    sound: &Path,
    output: &Path,
) -> Result<Command> {
    let rate = match rate {
        FrameRate::EveryTics(tics) => format!("{TICS_PER_SECOND}/{tics}"),
        FrameRate::PerSecond(frames) => frames.to_string(),
    };
    let pixel_shape = if pixels_of(size) == Pixels::Tall { "5/6" } else { "1" };
    let mut command = Command::new("ffmpeg");
    command
        .args(["-y", "-loglevel", "error", "-f", "rawvideo", "-pixel_format", "bgr0"])
        .args(["-video_size", &format!("{width}x{height}")])
        .args(["-framerate", &rate, "-i", "-", "-f", "wav", "-i"])
        .arg(path::absolute(sound)?)
        .args(["-vf", &format!("{TO_BT709},setsar={pixel_shape}")])
        .arg(path::absolute(output)?)
        .stdin(Stdio::piped())
        .stdout(Stdio::null());
    Ok(command)
}
