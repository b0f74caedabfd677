//! The command line.

mod classic;
mod demo;
mod game;
mod generate;
mod lab;
mod wad;

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, CommandFactory, Parser, Subcommand};
use ticlock_files::FileChoice;
use ticlock_sim::{Dialect, GameVersion};

use crate::output;

pub use demo::*;
pub use game::*;
pub use generate::*;
pub use lab::*;
pub use wad::*;

/// A Doom-compatible peer-to-peer lockstep engine.
///
/// With no command, it starts a deathmatch against bots. Doom's own flags work too, such as -iwad,
/// -warp and -playdemo, and so does a bare run.lmp, maps.wad or ticlock:// link.
#[derive(Debug, Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub quick: QuickArgs,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Play alone
    Play(PlayArgs),
    /// Gather a match on the LAN or the internet, and play in it
    Host(HostArgs),
    /// Keep a room open for others, with no seat and no window
    Serve(ServeArgs),
    /// Join a match
    Join(JoinArgs),
    /// List the matches on the LAN
    List(ListArgs),
    /// Watch, inspect and check recordings
    #[command(subcommand)]
    Demo(DemoCommand),
    /// Look inside WADs
    #[command(subcommand)]
    Wad(WadCommand),
    /// See, feel and measure the netcode on a simulated network
    #[command(subcommand)]
    Lab(LabCommand),
    /// Print the manual page, or completions for a shell
    Generate(GenerateArgs),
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
    /// Load nothing from the autoload folder
    #[arg(long)]
    pub no_autoload: bool,
    /// Behave as this release: 1.9, ultimate, final, final2, chex, boom, mbf, prboom or mbf21 [default: the demo's own, or what the files need]
    #[arg(long, value_name = "VERSION")]
    pub game_version: Option<GameVersion>,
    /// Read patches as this port does: chocolate, dsda, woof or ticlock [default: the demo's own]
    #[arg(long, value_name = "PORT")]
    pub dialect: Option<Dialect>,
}

impl FileArgs {
    pub fn choice(&self) -> FileChoice {
        FileChoice {
            iwad: self.iwad.clone(),
            pwads: self.file.clone(),
            patches: self.deh.clone(),
            skip_embedded_patches: self.no_deh,
            skip_autoload: self.no_autoload,
            version: self.game_version,
            dialect: self.dialect,
        }
    }
}

/// Exits by itself for `--help`, `--version` and mistakes.
pub fn parse(mut arguments: impl Iterator<Item = OsString>) -> Result<Cli> {
    let program = arguments.next();
    let mut words = Vec::from_iter(arguments);
    if words.first().and_then(|word| word.to_str()).is_some_and(ticlock_session::has_link) {
        words.insert(0, "join".into());
    }
    let translated = classic::translate(words, &Cli::command())?;
    Cli::try_parse_from(program.into_iter().chain(translated)).or_else(|answer| {
        let printed = answer.print();
        if !answer.use_stderr() {
            output::written(printed)?;
        }
        std::process::exit(answer.exit_code())
    })
}
