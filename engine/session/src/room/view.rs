//! The room as one member shows it.

use std::fmt;

use ticlock_net::Rules;
use ticlock_netplay::{Prowess, seat_of};
use ticlock_sim::{Seat, Settings, Team};
use ticlock_wad_tools::MapName;

use super::standings::RoomStanding;
use super::state::{Activity, Member, MemberId, RoomState, Start, Style};

/// Who is in the room, and what it plays.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RoomView {
    /// Whoever has been there longest comes first. A server is not among them.
    pub people: Vec<Person>,
    /// The bots' names.
    pub bots: Vec<String>,
    /// How well they fight.
    pub prowess: Prowess,
    /// Whether this member may give the leader's commands.
    pub you_lead: bool,
    /// Whether the room closes if this member leaves now. Otherwise the others go on.
    pub closes_with_you: bool,
    /// Whether the current match's lobby is on this machine.
    pub you_host: bool,
    /// Whether the latest match's lobby waits for people, and does not start once it has gathered.
    pub waits_in_lobby: bool,
    /// The current match's game, from its first map.
    pub settings: Settings,
    /// Its way of playing.
    pub style: Style,
    /// Its pacing and seats.
    pub rules: Rules,
    /// The map that play has reached.
    pub map: MapName,
    /// Every map of the current files.
    pub maps: Vec<MapName>,
    /// The maps that are played in turn, if the leader has chosen any.
    pub rotation: Vec<MapName>,
    /// The vote that is open.
    pub vote: Option<VoteView>,
    /// Over all the deathmatch maps so far, best first.
    pub standings: Vec<RoomStanding>,
}

/// Somebody in a room. It displays as their name and what they are doing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Person {
    /// No two are the same.
    pub name: String,
    /// Whether it is this member.
    pub is_you: bool,
    /// Whether they lead.
    pub leads: bool,
    /// The team that they have asked for.
    pub team: Option<Team>,
    /// Whether they want a seat.
    pub wants_to_play: bool,
    /// What they are doing.
    pub doing: Doing,
}

/// What a [`Person`] is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Doing {
    /// Connecting, or fetching files.
    Joining,
    /// Waiting for the start.
    InLobby,
    /// Playing in this seat.
    Playing(Seat),
    /// Watching by choice.
    Watching,
    /// Watching until there is a seat, with this place in the queue, from 1.
    Queued(usize),
    /// They lack the match's files, or cannot reach it.
    SittingOut,
    /// They have not been heard lately.
    Away,
}

/// A vote on the map.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct VoteView {
    /// The map.
    pub map: MapName,
    /// How many are for it.
    pub ayes: usize,
    /// How many it needs.
    pub needed: usize,
    /// Whether this member has voted.
    pub have_voted: bool,
}

impl RoomView {
    pub(crate) fn of(state: &RoomState, me: MemberId) -> Self {
        let (leader, current) = (state.leader().map(|leader| leader.id), &state.current);
        let person = |member: &Member| Person {
            name: member.name.clone(),
            is_you: member.id == me,
            leads: Some(member.id) == leader,
            team: member.team,
            wants_to_play: member.wants_to_play,
            doing: doing(state, member),
        };
        Self {
            people: state.members.iter().filter(|member| !member.is_server).map(person).collect(),
            bots: state.bots.iter().map(|bot| bot.name()).collect(),
            prowess: state.prowess,
            you_lead: leader == Some(me) || state.member(me).is_some_and(|me| me.is_server),
            closes_with_you: current.host == me && !state.has_played && !state.has_server(),
            you_host: current.host == me,
            waits_in_lobby: matches!(
                state.next.as_ref().unwrap_or(current).start,
                Start::WhenFull | Start::WhenLeaderSays
            ),
            settings: current.game.settings,
            style: current.game.style(),
            rules: current.game.rules,
            map: current.map,
            maps: current.maps.clone(),
            rotation: state.rotation.clone(),
            vote: state.vote.as_ref().map(|vote| VoteView {
                map: vote.map,
                ayes: vote.ayes.len(),
                needed: state.people().count() / 2 + 1,
                have_voted: vote.ayes.contains(&me) || vote.noes.contains(&me),
            }),
            standings: state.standings.ranked(),
        }
    }
}

fn doing(state: &RoomState, member: &Member) -> Doing {
    let is_waiting = |member: &&Member| match state.activity(member) {
        Activity::Watching => true,
        Activity::InLobby => {
            state.current.lineup.len() >= state.current.game.seats()
                && !state.current.lineup.contains(&member.id)
        }
        _ => false,
    };
    let place = state.contenders().filter(is_waiting).position(|other| other.id == member.id);
    match (state.activity(member), place) {
        _ if member.is_away => Doing::Away,
        (_, Some(place)) => Doing::Queued(place + 1),
        (Activity::Joining, _) => Doing::Joining,
        (Activity::InLobby, _) if member.wants_to_play => Doing::InLobby,
        (Activity::Playing(seat), _) => Doing::Playing(seat_of(seat)),
        (Activity::InLobby | Activity::Watching, _) => Doing::Watching,
        (Activity::Out, _) => Doing::SittingOut,
    }
}

impl fmt::Display for Doing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Joining => f.write_str("joining"),
            Self::InLobby => f.write_str("in the lobby"),
            Self::Playing(seat) => write!(f, "player {seat}"),
            Self::Watching => f.write_str("watching"),
            Self::Queued(place) => write!(f, "number {place} in the queue"),
            Self::SittingOut => f.write_str("sitting out"),
            Self::Away => f.write_str("away"),
        }
    }
}

impl fmt::Display for Person {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}{}", self.name, self.doing, if self.leads { ", leads" } else { "" })
    }
}
