//! The command line.

mod demo;

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Parser, Subcommand};
use ticlock_sim::GameVersion;

pub use demo::*;

/// A Doom-compatible peer-to-peer lockstep engine.
#[derive(Debug, Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Watch, inspect and check recordings
    #[command(subcommand)]
    Demo(DemoCommand),
}

#[derive(Clone, Debug, Default, Args)]
#[command(next_help_heading = "Game files")]
pub struct FileArgs {
    /// The game: a file, a bare name to search for, or "builtin" [default: the best one found]
    #[arg(long, value_name = "FILE")]
    pub iwad: Option<PathBuf>,
    /// Add a PWAD, or a zip of them; repeat for more
    #[arg(long, value_name = "PWAD")]
    pub file: Vec<PathBuf>,
    /// Apply a DeHackEd or BEX patch; repeat for more
    #[arg(long, value_name = "PATCH")]
    pub deh: Vec<PathBuf>,
    /// Skip the patches that WADs carry in DEHACKED lumps
    #[arg(long)]
    pub no_deh: bool,
    /// Behave as this release: 1.9, ultimate, final or final2 [default: the IWAD's own]
    #[arg(long, value_name = "VERSION")]
    pub game_version: Option<GameVersion>,
}

/// Exits by itself for `--help`, `--version` and mistakes.
pub fn parse(arguments: impl Iterator<Item = OsString>) -> Result<Cli> {
    Ok(Cli::parse_from(arguments))
}
