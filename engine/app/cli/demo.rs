//! The `demo` commands' arguments.

use std::path::PathBuf;

use clap::{Args, Subcommand, ValueEnum, value_parser};
use ticlock_client::export::Framing;
use ticlock_client::load_ghosts;
use ticlock_demos::When;
use ticlock_demos::seek::DEFAULT_BUDGET_BYTES;
use ticlock_files::{Folders, LoadedDemo};
use ticlock_sim::{GameVersion, Seat};
use ticlock_udp::BindArg;
use ticlock_ui::run_panels::Panels;
use ticlock_ui::{Lookout, Speed};

use super::game::size;
use super::{FileArgs, RecordArgs, WindowArgs};

pub const BYTES_PER_MEGABYTE: usize = 1_000_000;

#[derive(Debug, Subcommand)]
pub enum DemoCommand {
    /// Watch a recording: seek, rewind, change cameras, take over. H lists the keys
    Play(WatchArgs),
    /// Say what a recording is and which files it needs
    Info(InfoArgs),
    /// Play recordings unseen, and judge them: times, kills and category
    Verify(VerifyArgs),
    /// Print a line that sums up the state after each tic
    Trace(TraceArgs),
    /// Save the screen after one tic as a 320×200 PNG
    Shot(ShotArgs),
    /// Find where two recordings part, or one under two sets of files, and compare their splits; or read a desync report
    Diff(DiffArgs),
    /// Save a stretch as a GIF, PNG frames, a WAV, a video or an SVG route map
    Export(ExportArgs),
    /// Change between .lmp, match file and an editable table, and cut
    Convert(ConvertArgs),
    /// Draw every tic unseen, and report the frame rate
    Bench(BenchArgs),
}

/// A recording, and what to play it with.
#[derive(Clone, Debug, Args)]
pub struct DemoArgs {
    /// A .lmp, a match file, a table, a zip with a .lmp in it, or a lump name such as DEMO1
    pub demo: PathBuf,
    #[command(flatten)]
    pub playback: PlaybackArgs,
}

/// What a recording may not say for itself.
#[derive(Clone, Debug, Args)]
pub struct PlaybackArgs {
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
pub struct ViewArgs {
    /// Whom to watch, from 1 [default: the recorder]
    #[arg(long, value_name = "N", value_parser = seat)]
    pub player: Option<Seat>,
    /// Where to watch from
    #[arg(long, default_value = "eyes")]
    pub camera: CameraArg,
    /// Show the level's time, the splits and the total
    #[arg(long)]
    pub timer: bool,
    /// Show what the player is pressing
    #[arg(long)]
    pub inputs: bool,
    /// Show the player's position and speed
    #[arg(long)]
    pub position: bool,
    /// Show another run beside it, level by level; repeat for more
    #[arg(long, value_name = "DEMO")]
    pub ghost: Vec<PathBuf>,
}

impl ViewArgs {
    pub fn framing(&self, demo: &LoadedDemo, args: &DemoArgs) -> anyhow::Result<Framing> {
        let &Self { player, camera, timer, inputs: commands, position, .. } = self;
        let choice = args.playback.files.choice();
        let ghosts = load_ghosts(&self.ghost, &demo.files, &choice, &Folders::of_user())?;
        let panels = Panels { timer, counts: false, commands, position };
        Ok(Framing { player, lookout: camera.into(), panels, ghosts })
    }
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum CameraArg {
    /// The player's own view
    Eyes,
    /// Behind the player
    Chase,
    /// The whole level from above
    Map,
}

impl From<CameraArg> for Lookout {
    fn from(camera: CameraArg) -> Self {
        match camera {
            CameraArg::Eyes => Self::Eyes,
            CameraArg::Chase => Self::Chase,
            CameraArg::Map => Self::Map,
        }
    }
}

fn seat(text: &str) -> Result<Seat, String> {
    let index = text.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    index.and_then(Seat::new).ok_or(format!("players are numbered from 1 to {}", Seat::COUNT))
}

#[derive(Debug, Args)]
pub struct WatchArgs {
    /// Start at a tic (4200), a time (2:00) or a level (MAP07, MAP07+10s)
    #[arg(long, value_name = "WHEN")]
    pub start: Option<When>,
    /// Start paused
    #[arg(long)]
    pub paused: bool,
    /// 0.25, 0.5, 1, 2, 4, 8, 16, 32 or max
    #[arg(long, default_value_t = Speed::NORMAL)]
    pub speed: Speed,
    #[command(flatten)]
    pub view: ViewArgs,
    /// The most memory for the keyframes that make seeking quick
    #[arg(long, value_name = "MB", default_value_t = (DEFAULT_BUDGET_BYTES / BYTES_PER_MEGABYTE) as u16)]
    pub memory: u16,
    /// Take over when it ends; if you quit first, record as far as you watched
    #[arg(long, conflicts_with = "headless")]
    pub play_on: bool,
    /// Listen here on taking over as host [default: every interface, port 5029]
    #[arg(long, value_name = "ADDR:PORT")]
    pub bind: Option<BindArg>,
    /// Open no window, and play it to its end at once
    #[arg(long)]
    pub headless: bool,
    /// With --headless, print one JSON object
    #[arg(long, requires = "headless")]
    pub json: bool,
    #[command(flatten)]
    pub demo: DemoArgs,
    #[command(flatten)]
    pub record: RecordArgs,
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
    /// Recordings, lump names, or zips and folders to search for recordings
    #[arg(value_name = "DEMO", required = true)]
    pub demos: Vec<PathBuf>,
    /// Write Chocolate Doom's -statdump report; "-" is standard output
    #[arg(long, value_name = "FILE")]
    pub statdump: Option<PathBuf>,
    /// Write dsda-doom's -levelstat report; "-" is standard output
    #[arg(long, value_name = "FILE")]
    pub levelstat: Option<PathBuf>,
    /// Write dsda-doom's -analysis report; "-" is standard output
    #[arg(long, value_name = "FILE")]
    pub analysis: Option<PathBuf>,
    /// Print a JSON object, or an array of them for several recordings or a folder
    #[arg(long)]
    pub json: bool,
    /// Print a row for each recording, for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
    /// Print the whole report of each of several recordings, and not one line
    #[arg(long, conflicts_with_all = ["json", "csv"])]
    pub full: bool,
    /// Fail a run that reaches no exit, or stops short of the time that its text claims
    #[arg(long)]
    pub require_exit: bool,
    /// How many to play at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = value_parser!(u8).range(1..))]
    pub jobs: Option<u8>,
    #[command(flatten)]
    pub playback: PlaybackArgs,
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
    /// The tic after which to look, from 0; or a time (2:00) or a level (MAP07, MAP07+10s)
    #[arg(long, value_name = "TIC")]
    pub at: When,
    /// Where to save the picture
    #[arg(long, short, value_name = "PNG")]
    pub output: PathBuf,
    #[command(flatten)]
    pub view: ViewArgs,
    #[command(flatten)]
    pub demo: DemoArgs,
}

#[derive(Debug, Args)]
pub struct DiffArgs {
    /// A recording, or a desync report
    #[arg(value_name = "DEMO")]
    pub first: PathBuf,
    /// The recording to compare it with [default: itself, under the --other flags]
    #[arg(value_name = "OTHER")]
    pub second: Option<PathBuf>,
    /// List at most this many fields
    #[arg(long, value_name = "N", default_value_t = 20)]
    pub limit: usize,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub playback: PlaybackArgs,
    #[command(flatten)]
    pub other: OtherFileArgs,
}

#[derive(Clone, Debug, Default, PartialEq, Args)]
#[command(next_help_heading = "Game files for the second side only")]
pub struct OtherFileArgs {
    /// In place of --iwad
    #[arg(long, value_name = "FILE")]
    pub other_iwad: Option<PathBuf>,
    /// In place of every --file; repeat for more
    #[arg(long, value_name = "PWAD")]
    pub other_file: Vec<PathBuf>,
    /// In place of every --deh; repeat for more
    #[arg(long, value_name = "PATCH")]
    pub other_deh: Vec<PathBuf>,
    /// In place of --game-version
    #[arg(long, value_name = "VERSION")]
    pub other_game_version: Option<GameVersion>,
}

#[derive(Debug, Args)]
pub struct ExportArgs {
    /// Its ending chooses what is made: .gif, .png, .wav, .svg, or with ffmpeg .mp4, .mkv, .mov or .webm
    #[arg(long, short, value_name = "FILE")]
    pub output: PathBuf,
    /// Start at a tic (4200), a time (2:00) or a level (MAP07, MAP07+10s)
    #[arg(long, value_name = "WHEN")]
    pub start: Option<When>,
    /// Stop just before a tic, a time or a level
    #[arg(long, value_name = "WHEN")]
    pub until: Option<When>,
    /// The pictures' size [default: 320x240, or 1280x720 for a video]
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<(u16, u16)>,
    /// Keep one picture for so many tics, to make a smaller file
    #[arg(long, value_name = "TICS", default_value_t = 1, value_parser = value_parser!(u16).range(1..=2100))]
    pub every: u16,
    /// A video's frames a second, with movement smoothed between tics [default: 35]
    #[arg(long, value_name = "N", conflicts_with = "every", value_parser = value_parser!(u16).range(1..=240))]
    pub fps: Option<u16>,
    /// Leave the music out of the sound
    #[arg(long)]
    pub no_music: bool,
    #[command(flatten)]
    pub view: ViewArgs,
    #[command(flatten)]
    pub demo: DemoArgs,
}

#[derive(Debug, Args)]
pub struct ConvertArgs {
    /// Its ending chooses the format: .lmp, .tlm, or .csv or .txt for a table; "-" prints the table
    #[arg(long, short, value_name = "FILE")]
    pub output: PathBuf,
    /// Cut it just before a tic (4200), a time (2:00) or a level (MAP07, MAP07+10s)
    #[arg(long, value_name = "WHEN")]
    pub until: Option<When>,
    /// Replace the output if it exists
    #[arg(long)]
    pub force: bool,
    #[command(flatten)]
    pub demo: DemoArgs,
}

#[derive(Debug, Args)]
pub struct BenchArgs {
    /// The picture's size
    #[arg(long, value_name = "WxH", default_value = "320x200", value_parser = size)]
    pub size: (u16, u16),
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub demo: DemoArgs,
}
