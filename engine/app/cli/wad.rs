//! The `wad` commands' arguments.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use ticlock_wad_tools::MapName;

#[derive(Debug, Subcommand)]
pub enum WadCommand {
    /// List a WAD's lumps
    List {
        #[command(flatten)]
        wad: WadArg,
        /// Print a JSON array
        #[arg(long)]
        json: bool,
    },
    /// Copy lumps out into files
    Extract {
        #[command(flatten)]
        wad: WadArg,
        /// The lumps to take; a map's name takes the whole map, as a WAD [default: all]
        lumps: Vec<String>,
        /// The folder to put them in
        #[arg(long, short, value_name = "FOLDER", default_value = ".")]
        output: PathBuf,
        /// Replace files that exist
        #[arg(long)]
        force: bool,
    },
    /// Say whether each map can be played, and by how many
    Check {
        #[command(flatten)]
        wad: WadArg,
        /// The game that an add-on is for [default: the best one found]
        #[arg(long, value_name = "FILE")]
        iwad: Option<PathBuf>,
        /// Apply a DeHackEd or BEX patch; repeat for more
        #[arg(long, value_name = "PATCH")]
        deh: Vec<PathBuf>,
        /// Print a JSON array
        #[arg(long)]
        json: bool,
    },
    /// Draw a map as SVG
    Map {
        #[command(flatten)]
        wad: WadArg,
        /// Which map: MAP01 or E1M1 [default: the first]
        map: Option<MapName>,
        /// The same, as a flag
        #[arg(long = "map", value_name = "MAP", conflicts_with = "map", hide = true)]
        map_flag: Option<MapName>,
        /// Where to save it; "-" is standard output
        #[arg(long, short, value_name = "SVG", default_value = "-")]
        output: PathBuf,
    },
}

#[derive(Debug, Args)]
pub struct WadArg {
    /// A WAD, a zip with one in it, a bare name to search for, or "builtin"
    #[arg(value_name = "WAD")]
    pub name: PathBuf,
}
