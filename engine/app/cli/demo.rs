//! The `demo` commands' arguments.

use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::{FileArgs, WindowArgs};

#[derive(Debug, Subcommand)]
pub enum DemoCommand {
    /// Watch a recording
    Play(WatchArgs),
    /// Say what a recording is and which files it needs
    Info(InfoArgs),
    /// Play a recording unseen, and report each level
    Verify(VerifyArgs),
    /// Print a line that sums up the state after each tic
    Trace(TraceArgs),
    /// Save the screen after one tic as a 320×200 PNG
    Shot(ShotArgs),
}

/// A recording, and what to play it with.
#[derive(Clone, Debug, Args)]
pub struct DemoArgs {
    /// A .lmp, a match file, a zip with one in it, or a lump name such as DEMO1
    pub demo: PathBuf,
    /// Use the rules of a netgame, though player 2 is absent
    #[arg(long)]
    pub solo_net: bool,
    /// End each deathmatch level after this long, as the recording did
    #[arg(long, value_name = "MINUTES")]
    pub time_limit: Option<u16>,
    #[command(flatten)]
    pub files: FileArgs,
}

#[derive(Debug, Args)]
pub struct WatchArgs {
    /// Open no window, and play it to its end at once
    #[arg(long)]
    pub headless: bool,
    /// With --headless, print one JSON object
    #[arg(long, requires = "headless")]
    pub json: bool,
    #[command(flatten)]
    pub demo: DemoArgs,
    #[command(flatten)]
    pub window: WindowArgs,
}

#[derive(Debug, Args)]
pub struct InfoArgs {
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub demo: DemoArgs,
}

#[derive(Debug, Args)]
pub struct VerifyArgs {
    /// Write Chocolate Doom's -statdump report; "-" is standard output
    #[arg(long, value_name = "FILE")]
    pub statdump: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub demo: DemoArgs,
}

#[derive(Debug, Args)]
pub struct TraceArgs {
    /// Print every player, thing and sector after this tic instead; the first tic is 0
    #[arg(long, value_name = "TIC")]
    pub at: Option<u32>,
    /// Move the state to a fresh engine before every tic, which must change no line
    #[arg(long)]
    pub restore_every_tic: bool,
    #[command(flatten)]
    pub demo: DemoArgs,
}

#[derive(Debug, Args)]
pub struct ShotArgs {
    /// The tic after which to look; the first is 0
    #[arg(long, value_name = "TIC")]
    pub at: u32,
    /// Where to save the picture
    #[arg(long, short, value_name = "PNG")]
    pub output: PathBuf,
    /// Whose eyes to look through, from 1 [default: the recorder's]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=8))]
    pub player: Option<u8>,
    #[command(flatten)]
    pub demo: DemoArgs,
}
