//! What can be asked of a room, from the menus, in chat or on a host's standard input.

use std::convert::Infallible;
use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};
use ticlock_netplay::Prowess;
use ticlock_sim::{Skill, Team};
use ticlock_wad_tools::MapName;

use super::state::{Leadership, Style};

/// The most maps in a rotation.
pub const MAX_ROTATION: usize = 128;

/// Something that a member asks of the room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Command {
    /// Chat to everybody.
    Say(String),
    /// Chat to one's team, or among spectators.
    SayToTeam(String),
    /// Call a vote on playing this map.
    CallVote(MapName),
    /// Vote for or against.
    Vote(bool),
    /// Play on this team from the next map, or on either.
    JoinTeam(Option<Team>),
    /// Ask for a seat, or give it up from the next map.
    WantToPlay(bool),
    /// What only the leader, or a server's operator, may ask.
    Lead(LeaderCommand),
}

/// Those that change the game start a new match, or change the lobby if the room is in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the list in `Line::HELP` describes them")]
pub enum LeaderCommand {
    Map(MapName),
    Restart,
    Next,
    Lobby,
    Start,
    Mode(Style),
    Skill(Skill),
    FragLimit(Option<u16>),
    TimeLimit(Option<u16>),
    Rotation(Vec<MapName>),
    Kick(String),
    AddBot,
    RemoveBot,
    BotSkill(Prowess),
    Leader(Leadership),
}

impl From<LeaderCommand> for Command {
    fn from(command: LeaderCommand) -> Self {
        Self::Lead(command)
    }
}

/// A line that was typed, without any slash before it.
#[derive(Clone, Debug, PartialEq)]
pub enum Line {
    Command(Command),
    /// Play with this IWAD alone.
    Iwad(PathBuf),
    /// Play with these PWADs and patches on the same IWAD.
    Files(Vec<PathBuf>),
    Who,
    Standings,
    /// Show the link, which is this machine's own business.
    Invite,
    Help,
}

impl Line {
    pub const HELP: [&str; 3] = [
        "Anybody: say TEXT, team TEXT, vote MAP, yes, no, join red|blue, watch, play, who, standings, invite",
        "The leader: map MAP, restart, next, lobby, start, maps A,B,C, kick NAME, leader NAME",
        "bot add|remove|novice|regular|veteran, mode, skill, fraglimit, timelimit, iwad, files",
    ];
}

impl FromStr for Line {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self> {
        let line = line.trim();
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (word, rest) = (word.to_ascii_lowercase(), rest.trim());
        let text = |example: &str| {
            ensure!(!rest.is_empty(), "write it like: {word} {example}");
            Ok(rest.to_owned())
        };
        Ok(Self::Command(match word.as_str() {
            "help" | "?" => return Ok(Self::Help),
            "who" => return Ok(Self::Who),
            "standings" => return Ok(Self::Standings),
            "invite" => return Ok(Self::Invite),
            "iwad" => return Ok(Self::Iwad(text("freedm.wad")?.into())),
            "files" | "file" => return Ok(Self::Files(list(rest).map(PathBuf::from).collect())),
            "say" => Command::Say(text("hello")?),
            "team" => Command::SayToTeam(text("cover me")?),
            "vote" => Command::CallVote(value(&text("MAP05")?)?),
            "yes" | "no" => Command::Vote(word == "yes"),
            "join" if rest.eq_ignore_ascii_case("any") => Command::JoinTeam(None),
            "join" => Command::JoinTeam(Some(value(&text("red")?)?)),
            "watch" | "play" => Command::WantToPlay(word == "play"),
            _ => Command::Lead(leader_command(&word, rest, text)?),
        }))
    }
}

fn leader_command(
    word: &str,
    rest: &str,
    text: impl Fn(&str) -> Result<String>,
) -> Result<LeaderCommand> {
    let limit = |example| {
        let number = text(example)?.replace("none", "0").parse().ok();
        let number =
            number.with_context(|| format!("write it like: {word} {example}, or 0 for none"))?;
        Ok::<_, Error>(Some(number).filter(|&number| number > 0))
    };
    Ok(match (word, rest.to_ascii_lowercase().as_str()) {
        ("map", _) => LeaderCommand::Map(value(&text("MAP05")?)?),
        ("restart", "") => LeaderCommand::Restart,
        ("next", "") => LeaderCommand::Next,
        ("lobby", "") => LeaderCommand::Lobby,
        ("start", "") => LeaderCommand::Start,
        ("restart" | "next" | "lobby" | "start", _) => bail!("write {word} by itself"),
        ("mode", "teams") => LeaderCommand::Mode(Style::Teams),
        ("mode", "duel") => LeaderCommand::Mode(Style::Duel),
        ("mode", mode) => {
            let mistake = || anyhow!("the modes are coop, deathmatch, altdeath, teams and duel");
            LeaderCommand::Mode(Style::Plain(mode.parse().map_err(|_| mistake())?))
        }
        ("skill", _) => LeaderCommand::Skill(value(&text("4")?)?),
        ("fraglimit", _) => LeaderCommand::FragLimit(limit("20")?),
        ("timelimit", _) => LeaderCommand::TimeLimit(limit("10")?),
        ("maps", "" | "none") => LeaderCommand::Rotation(Vec::new()),
        ("maps", _) => LeaderCommand::Rotation(rotation(rest)?),
        ("kick", _) => LeaderCommand::Kick(text("NAME")?),
        ("bot", "add") => LeaderCommand::AddBot,
        ("bot", "remove") => LeaderCommand::RemoveBot,
        ("bot", other) => {
            let mistake =
                || anyhow!("write bot add, bot remove, or bot and novice, regular or veteran");
            let skill = other.strip_prefix("skill").unwrap_or(other).trim();
            LeaderCommand::BotSkill(skill.parse().map_err(|_| mistake())?)
        }
        ("leader", _) => LeaderCommand::Leader(text("NAME")?.parse()?),
        _ => bail!("there is no command {word:?}; help lists them"),
    })
}

impl FromStr for Leadership {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(match text.to_ascii_lowercase().as_str() {
            "first" => Self::Seniority,
            "none" => Self::Nobody,
            _ => Self::Named(text.into()),
        })
    }
}

/// Maps, as in `MAP01,MAP05`.
pub fn rotation(text: &str) -> Result<Vec<MapName>> {
    let maps = list(text).map(value).collect::<Result<Vec<_>>>()?;
    ensure!(
        (1..=MAX_ROTATION).contains(&maps.len()),
        "name from 1 to {MAX_ROTATION} maps, like MAP01,MAP05"
    );
    Ok(maps)
}

/// Items are parted by commas or, if there are none, by spaces.
fn list(text: &str) -> impl Iterator<Item = &str> {
    let separator = if text.contains(',') { ',' } else { ' ' };
    text.split(separator).map(str::trim).filter(|item| !item.is_empty())
}

fn value<T: FromStr<Err: Display>>(text: &str) -> Result<T> {
    text.parse().map_err(|error| anyhow!("{error}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lead(line: &str) -> LeaderCommand {
        match line.parse().unwrap() {
            Line::Command(Command::Lead(command)) => command,
            other => panic!("{line:?} is {other:?}"),
        }
    }

    #[test]
    fn case_spacing_and_line_ends_make_no_difference() {
        let maps = LeaderCommand::Rotation([1, 5].map(MapName::Numbered).into());
        assert_eq!(lead(" MAP  map05\r"), LeaderCommand::Map(MapName::Numbered(5)));
        assert_eq!([lead("maps MAP01, map05,"), lead("maps MAP01  MAP05")], [maps.clone(), maps]);
        assert_eq!(lead("Bot skill Veteran"), LeaderCommand::BotSkill(Prowess::Veteran));
        assert_eq!(lead("kick Bob  Smith"), LeaderCommand::Kick("Bob  Smith".into()));
        assert_eq!(
            [lead("fraglimit 0"), lead("fraglimit none")],
            [const { LeaderCommand::FragLimit(None) }; 2]
        );
    }

    #[test]
    fn a_mistake_gets_an_example() {
        let mistake = |line: &str| line.parse::<Line>().unwrap_err().to_string();
        assert_eq!(mistake("map"), "write it like: map MAP05");
        assert_eq!(mistake("fraglimit -3"), "write it like: fraglimit 20, or 0 for none");
        assert_eq!(mistake("dance"), "there is no command \"dance\"; help lists them");
    }
}
