//! Video with sound, encoded by the user's own ffmpeg.

use std::io::Write;
use std::path::{self, Path};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use ticlock_files::disk::{refuse_to_overwrite_game_files, temporary_file};
use ticlock_sim::TICS_PER_SECOND;

use super::{Clip, film, sound};
use crate::cli::ExportArgs;
use crate::interrupt;

const USUAL_SIZE: (u16, u16) = (1280, 720);

pub fn write(clip: &mut Clip, args: &ExportArgs) -> Result<()> {
    let size @ (width, height) = args.size.unwrap_or(USUAL_SIZE);
    ensure!(width % 2 == 0 && height % 2 == 0, "a video's --size must be even both ways");
    refuse_to_overwrite_game_files(&args.output)?;
    let probe = Command::new("ffmpeg").arg("-version").output();
    probe.context("video needs ffmpeg; install it, or export a .gif, .png frames or a .wav")?;

    // ffmpeg has one standard input, which the pictures need, so the sound goes ahead in a file.
    let soundtrack = temporary_file(&std::env::temp_dir())?;
    sound::write(clip, args, soundtrack.reopen()?)?;
    let mut ffmpeg = command(size, args.every, soundtrack.path(), &args.output)?.spawn()?;
    let (mut pipe, mut pixels) = (ffmpeg.stdin.take().context("ffmpeg has no input")?, Vec::new());
    let sent = film(clip, args, size, |canvas, _| {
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
    (width, height): (u16, u16),
    every: u16,
    sound: &Path,
    output: &Path,
) -> Result<Command> {
    let mut command = Command::new("ffmpeg");
    command
        .args(["-y", "-loglevel", "error", "-f", "rawvideo", "-pixel_format", "bgr0"])
        .args(["-video_size", &format!("{width}x{height}")])
        .args(["-framerate", &format!("{TICS_PER_SECOND}/{every}"), "-i", "-", "-f", "wav", "-i"])
        .arg(path::absolute(sound)?)
        .args(["-pix_fmt", "yuv420p"])
        .arg(path::absolute(output)?)
        .stdin(Stdio::piped())
        .stdout(Stdio::null());
    Ok(command)
}
