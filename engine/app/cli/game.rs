//! The arguments of the commands that play a game.

use std::path::PathBuf;
use std::str::FromStr;

use clap::{Args, ValueEnum, value_parser};
use ticlock_files::Folders;
use ticlock_netplay::Prowess;
use ticlock_session::{DEFAULT_PORT, Leadership, RecordOptions};
use ticlock_sim::{Mode, Skill};
use ticlock_udp::BindArg;
use ticlock_wad_tools::{BadMapName, MapName};

use super::FileArgs;

/// `ticlock` with no command.
#[derive(Debug, Args)]
pub struct QuickArgs {
    /// How many bots to play against
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u8).range(1..=7))]
    pub bots: u8,
    /// End after this many tics, at 35 a second
    #[arg(long, value_name = "N")]
    pub tics: Option<u32>,
    /// Open no window: a bot takes your seat, and the scores are printed
    #[arg(long)]
    pub headless: bool,
    #[command(flatten)]
    pub game: NewGameArgs,
    #[command(flatten)]
    pub record: RecordArgs,
    #[command(flatten)]
    pub files: FileArgs,
    #[command(flatten)]
    pub window: WindowArgs,
}

#[derive(Debug, Args)]
pub struct PlayArgs {
    /// Go on from a saved game: a slot from 1 to 8, "quick", or any recording's file
    #[arg(long, value_name = "SAVE")]
    pub load: Option<PathBuf>,
    /// Use the rules of a netgame, though alone
    #[arg(long)]
    pub solo_net: bool,
    /// Move at this percentage of the usual speed
    #[arg(long, value_name = "PERCENT", value_parser = value_parser!(u16).range(10..=400))]
    pub turbo: Option<u16>,
    /// Race a recording, and compare splits with it; repeat for more
    #[arg(long, value_name = "DEMO", conflicts_with = "headless")]
    pub ghost: Vec<PathBuf>,
    /// Start frozen, with slow motion, single tics and rewinding; a recording notes their use
    #[arg(long, conflicts_with_all = ["headless", "bot"])]
    pub tas: bool,
    /// Let a bot play
    #[arg(long)]
    pub bot: bool,
    /// Open no window, and play as fast as possible
    #[arg(long, requires = "tics")]
    pub headless: bool,
    /// End after this many tics, at 35 a second
    #[arg(long, value_name = "N")]
    pub tics: Option<u32>,
    /// At the end, print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub game: NewGameArgs,
    #[command(flatten)]
    pub record: RecordArgs,
    #[command(flatten)]
    pub files: FileArgs,
    #[command(flatten)]
    pub window: WindowArgs,
}

#[derive(Debug, Args)]
pub struct HostArgs {
    /// Start when this many seats are filled, yours and your bots' included [default: 2, or 1 + bots]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=8))]
    pub players: Option<u8>,
    /// Fill this many of the seats with bots
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u8).range(0..=7))]
    pub bots: u8,
    /// How well they fight: novice, regular or veteran [default: regular]
    #[arg(long, value_name = "SKILL")]
    pub bot_skill: Option<Prowess>,
    /// Two play at a time: the winner stays, and the rest queue
    #[arg(long, conflicts_with_all = ["teams", "load"])]
    pub duel: bool,
    /// Play these maps in turn, as in MAP01,MAP05
    #[arg(long, value_name = "A,B,C", conflicts_with = "load")]
    pub maps: Option<MapsArg>,
    /// Let latecomers in until there are this many players
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = value_parser!(u8).range(1..=8))]
    pub max_players: u8,
    /// Let nobody take a seat after the start
    #[arg(long)]
    pub no_late_join: bool,
    /// Keep spectators this far behind the players, as in a tournament
    #[arg(long, value_name = "SECONDS", value_parser = value_parser!(u16).range(0..=300), conflicts_with = "chocolate")]
    pub spectator_delay: Option<u16>,
    /// How the match is paced [default: lockstep]
    #[arg(long, value_name = "MODE")]
    pub sync: Option<SyncArg>,
    /// Classic and Chocolate Doom: repeat this many old commands in each packet
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(0..=6))]
    pub extratics: Option<u8>,
    /// Classic and Chocolate Doom: let each command drive this many tics
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=9))]
    pub ticdup: Option<u8>,
    /// End the match for all after this many tics, at 35 a second
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub tics: Option<u32>,
    /// Go on from a saved game: a slot from 1 to 8, "quick", or any recording's file
    #[arg(long, value_name = "SAVE")]
    pub load: Option<PathBuf>,
    #[command(flatten)]
    pub peer: PeerArgs,
    #[command(flatten)]
    pub game: NewGameArgs,
}

#[derive(Debug, Args)]
#[command(mut_arg("players", |arg| arg.help("Start when this many seats are filled, the bots' included [default: 1 + bots]")))]
pub struct ServeArgs {
    /// Who may change the game besides you: a name, "first" for whoever has been there longest, or "none"
    #[arg(long, value_name = "WHO", default_value = "first")]
    pub leader: Leadership,
    #[command(flatten)]
    pub host: HostArgs,
}

#[derive(Debug, Args)]
pub struct JoinArgs {
    /// An invitation, or the name or address of the host or any player [default: search the LAN]
    #[arg(value_name = "LINK|ADDR[:PORT]")]
    pub address: Option<String>,
    /// Watch instead of playing
    #[arg(long, conflicts_with = "bot")]
    pub spectate: bool,
    /// If the match is full, watch until a seat is free
    #[arg(long, conflicts_with = "spectate")]
    pub wait: bool,
    /// Chocolate Doom: if you are first, start at this many players [default: 2 if headless]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=4))]
    pub players: Option<u8>,
    /// Chocolate Doom: leave after this many tics, at 35 a second
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub tics: Option<u32>,
    #[command(flatten)]
    pub peer: PeerArgs,
    #[command(flatten)]
    pub game: NewGameArgs,
}

#[derive(Debug, Args)]
pub struct ListArgs {
    /// Ask on this port and the three after it
    #[arg(long, default_value_t = DEFAULT_PORT)]
    pub port: u16,
    /// Print a JSON array
    #[arg(long)]
    pub json: bool,
}

/// What `host` and `join` share.
#[derive(Debug, Args)]
pub struct PeerArgs {
    /// Listen at this address, port or both [default: every interface; a host on port 5029, a guest on 5030 or another]
    #[arg(long, value_name = "ADDR:PORT")]
    pub bind: Option<BindArg>,
    /// Speak the protocol of Chocolate Doom and Crispy Doom, whose port is 2342
    #[arg(long)]
    pub chocolate: bool,
    /// Chocolate Doom: play with others whose WAD checksum differs
    #[arg(long)]
    pub allow_mismatch: bool,
    /// What the others see you as [default: from the settings]
    #[arg(long)]
    pub name: Option<String>,
    /// The match's password, which is never sent
    #[arg(long, env = "TICLOCK_PASSWORD", hide_env_values = true)]
    pub password: Option<String>,
    /// Play over the internet: ask the router for a port, and print a ticlock:// link for friends
    #[arg(long, conflicts_with = "chocolate")]
    pub invite: bool,
    /// Learn this machine's public address from this STUN server
    #[arg(long, value_name = "SERVER[:PORT]", conflicts_with = "chocolate")]
    pub stun: Option<String>,
    /// Put this address or host name in the link, for a port that is forwarded by hand
    #[arg(long, value_name = "ADDR[:PORT]", requires = "invite")]
    pub public_address: Option<String>,
    /// Fix the input delay at this many tics [default: follow the link]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(0..=30))]
    pub input_delay: Option<u8>,
    /// Open no window and play no sound
    #[arg(long)]
    pub headless: bool,
    /// Let a bot take this seat
    #[arg(long)]
    pub bot: bool,
    /// At the end, print one JSON object of figures
    #[arg(long)]
    pub json: bool,
    /// Add each map's players, frags and deaths to this JSON file
    #[arg(long, value_name = "FILE")]
    pub results: Option<PathBuf>,
    /// Record each match as a match file in this folder
    #[arg(long, value_name = "FOLDER", conflicts_with = "record")]
    pub record_dir: Option<PathBuf>,
    /// For debugging: flip one bit of this peer's state after this tic
    #[arg(long, value_name = "TIC")]
    pub inject_desync: Option<u32>,
    #[command(flatten)]
    pub tap: super::TapArgs,
    #[command(flatten)]
    pub record: RecordArgs,
    #[command(flatten)]
    pub files: FileArgs,
    #[command(flatten)]
    pub window: WindowArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum SyncArg {
    /// Doom's own algorithm
    Classic,
    /// Wait behind an input delay that follows the link
    Lockstep,
    /// Predict, and rerun when wrong
    Rollback,
}

#[derive(Clone, Debug, Default, PartialEq, Args)]
#[command(next_help_heading = "A new game")]
pub struct NewGameArgs {
    /// The first level: MAP01, E1M1, or just a number [default: the first]
    #[arg(long)]
    pub map: Option<MapArg>,
    /// From 1, the easiest, to 5 [default: 3]
    #[arg(long, value_name = "1-5")]
    pub skill: Option<Skill>,
    /// coop, deathmatch or altdeath [default: coop alone, deathmatch otherwise]
    #[arg(long)]
    pub mode: Option<Mode>,
    /// Leave the monsters out
    #[arg(long, alias = "nomonsters")]
    pub no_monsters: bool,
    /// Make monsters move and shoot faster
    #[arg(long)]
    pub fast: bool,
    /// Bring dead monsters back
    #[arg(long)]
    pub respawn: bool,
    /// End each deathmatch level after this long
    #[arg(long, value_name = "MINUTES", value_parser = value_parser!(u16).range(1..))]
    pub time_limit: Option<u16>,
    /// End each deathmatch level when a player or a team has this score
    #[arg(long, value_name = "FRAGS", value_parser = value_parser!(u16).range(1..))]
    pub frag_limit: Option<u16>,
    /// Play deathmatch as red against blue
    #[arg(long)]
    pub teams: bool,
    /// Let nobody hurt a co-op partner or a team-mate
    #[arg(long)]
    pub no_friendly_fire: bool,
    /// Co-op: keep weapons, ammunition, armour and keys after death
    #[arg(long)]
    pub keep_gear: bool,
    /// Co-op: leave out the weapons that a map has only in netgames
    #[arg(long)]
    pub no_multiplayer_weapons: bool,
}

#[derive(Clone, Debug, Default, Args)]
#[command(next_help_heading = "Recording")]
pub struct RecordArgs {
    /// Record the game: a .lmp, or a match file if the name ends in .tlm
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Keep turning smooth in a .lmp, which the DOS game then cannot play
    #[arg(long)]
    pub longtics: bool,
    /// Replace the recording if it exists
    #[arg(long)]
    pub force: bool,
}

impl RecordArgs {
    pub fn options(&self) -> RecordOptions {
        RecordOptions { path: self.record.clone(), longtics: self.longtics, force: self.force }
    }
}

#[derive(Clone, Debug, Default, Args)]
#[command(next_help_heading = "Window and sound")]
pub struct WindowArgs {
    /// The window's size [default: from the settings]
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<(u16, u16)>,
    /// Fill the screen
    #[arg(long, overrides_with = "windowed")]
    pub fullscreen: bool,
    /// Do not fill the screen
    #[arg(long)]
    pub windowed: bool,
    /// Leave the mouse alone
    #[arg(long)]
    pub no_mouse: bool,
    /// Play no music
    #[arg(long)]
    pub no_music: bool,
    /// Play no sound effects
    #[arg(long)]
    pub no_sfx: bool,
    /// Play neither
    #[arg(long)]
    pub no_sound: bool,
    /// Use this settings file
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Keep saved games in this folder
    #[arg(long, value_name = "FOLDER")]
    pub save_dir: Option<PathBuf>,
}

impl WindowArgs {
    pub fn folders(&self) -> Folders {
        Folders::of_user().saving_in(self.save_dir.clone())
    }
}

/// A level of Doom II and a level of Doom, of which the IWAD chooses one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MapArg(pub [MapName; 2]);

impl FromStr for MapArg {
    type Err = BadMapName;

    /// One name, a number as `-warp` has it, or the two as in `MAP02/E2M5`.
    fn from_str(text: &str) -> Result<Self, BadMapName> {
        let (first, second) = text.split_once('/').unwrap_or((text, text));
        Ok(Self(match text.parse() {
            Ok(number) => {
                [MapName::Numbered(number), MapName::Episodic { episode: number, map: 1 }]
            }
            Err(_) => [first.parse()?, second.parse()?],
        }))
    }
}

#[derive(Clone, Debug)]
pub struct MapsArg(pub Vec<MapName>);

impl FromStr for MapsArg {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        ticlock_session::rotation(text).map(Self)
    }
}

pub fn size(text: &str) -> Result<(u16, u16), String> {
    let sides = text
        .split_once(['x', 'X'])
        .and_then(|(width, height)| Some((width.parse().ok()?, height.parse().ok()?)));
    let fits = |&(width, height): &(u16, u16)| {
        (320..=8192).contains(&width) && (200..=8192).contains(&height)
    };
    sides.filter(fits).ok_or("write it like 1280x720, from 320x200 to 8192x8192".into())
}
