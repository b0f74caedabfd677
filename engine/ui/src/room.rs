//! What the menus show of a room and of the files to host with, and what they ask of them.
//!
//! This module serves the `ticlock` program, and may change with any release.

use std::sync::Arc;

use ticlock_bot::Prowess;
use ticlock_sim::{Content, Team};
use ticlock_wad_tools::MapName;

use crate::HostChoices;

/// The people who stay together from match to match.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Room {
    /// What it plays, with the map that play has reached.
    pub game: HostChoices,
    /// Their names, the IWAD's first.
    pub files: Vec<String>,
    pub maps: Vec<MapName>,
    pub rotation: Vec<MapName>,
    pub people: Vec<Person>,
    pub bots: Vec<String>,
    pub you_lead: bool,
    pub closes_with_you: bool,
    pub vote: Option<Vote>,
    /// Best first.
    pub standings: Vec<Standing>,
    /// The last lines of chat and notices, oldest first.
    pub log: Vec<String>,
    /// `None` if the room takes none.
    pub invitation: Option<Invitation>,
}

impl Room {
    pub fn you(&self) -> Option<&Person> {
        self.people.iter().find(|person| person.is_you)
    }
}

/// How this member can let friends in.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Invitation {
    /// `None` while it is being made.
    pub link: Option<String>,
    /// Whether it will work, in a line.
    pub headline: String,
    pub details: Vec<String>,
    pub lacks_public_address: bool,
    /// Whether this member has tried to make itself reachable.
    pub invites: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Person {
    pub name: String,
    /// In a word or two.
    pub doing: String,
    pub is_you: bool,
    pub leads: bool,
    pub wants_to_play: bool,
    /// The one that they have asked for.
    pub team: Option<Team>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vote {
    pub map: MapName,
    pub ayes: usize,
    pub needed: usize,
    pub have_voted: bool,
}

impl Vote {
    /// How it stands and, to one who has yet to vote, which keys do that.
    pub fn prompt(self, bindings: &crate::Bindings, keyboard: &crate::KeyboardLayout) -> String {
        use crate::Action::{VoteNo, VoteYes};
        let count = format!("Vote on {}: {} of {}.", self.map, self.ayes, self.needed);
        match [VoteYes, VoteNo].map(|action| bindings.inputs(action).first()) {
            [Some(yes), Some(no)] if !self.have_voted => {
                format!("{count} {} yes, {} no", keyboard.name(*yes), keyboard.name(*no))
            }
            _ => count,
        }
    }
}

/// One name's totals over the room's deathmatch maps.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Standing {
    pub name: String,
    pub maps: u32,
    pub wins: u32,
    pub frags: i32,
    pub deaths: i32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum RoomAction {
    /// Chat or, after a slash, a command.
    Say(String),
    CallVote(MapName),
    Vote(bool),
    JoinTeam(Option<Team>),
    WantToPlay(bool),
    /// Take the room to this game, with the files that have been picked.
    ChangeGame(HostChoices),
    ChangeMap(MapName),
    Restart,
    NextMap,
    BackToLobby,
    SetRotation(Vec<MapName>),
    Kick(String),
    RemoveBot,
    SetBotSkill(Prowess),
    /// Get a port, and make a link that leads to this machine.
    Invite,
    /// Put this in the link. It may be empty.
    SetPublicAddress(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum ClipboardAction {
    CopyLink(String),
    /// Join by the link that it holds.
    PasteLink,
}

/// The files that a match can be hosted with, by name, and those that have been picked.
#[derive(Clone)]
pub struct FileList {
    pub iwads: Vec<String>,
    pub add_ons: Vec<String>,
    pub picked_iwad: String,
    /// In load order.
    pub picked_add_ons: Vec<String>,
    /// What the picked ones hold.
    pub content: Arc<Content>,
    pub first_map: MapName,
}

/// Each is answered with a [`FileList`].
#[derive(Clone, Debug, PartialEq)]
pub enum FileAction {
    /// Look for files, and pick those that are loaded.
    List,
    PickIwad(String),
    ToggleAddOn(String),
    /// Unless an IWAD has been picked, take one that suits co-op, or else deathmatch.
    SuitMode {
        is_coop: bool,
    },
}
