//! What goes into the menus, and what comes out.

use std::time::Duration;

use ticlock_bot::Prowess;
use ticlock_sim::tables::Sound;
use ticlock_sim::{HouseRules, Mode, Seat, Skill};
use ticlock_wad_tools::MapName;

use crate::room::{ClipboardAction, FileAction, RoomAction};

/// What the player has asked for. Starting, loading, hosting or joining ends any game in progress.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum MenuAction {
    /// Play this, from nowhere in particular.
    Sound(Sound),
    /// Start a game for one.
    NewGame {
        /// The first level.
        map: MapName,
        /// How hard it is.
        skill: Skill,
    },
    /// Save the game.
    Save {
        /// Where, from 0.
        slot: usize,
        /// What the player calls it. This is any text, so it is no file name.
        name: String,
    },
    /// Load a game.
    Load {
        /// From where, from 0.
        slot: usize,
    },
    /// Host the saved match that was [offered](super::Menu::offer_to_host), and show its lobby.
    HostSavedMatch,
    /// Go on from that saved match without the other players.
    PlaySavedMatchAlone,
    /// [`Menu::preferences`](super::Menu::preferences) has changed.
    PreferencesChanged,
    /// Host a match, and show its lobby.
    HostMatch(HostChoices),
    /// Look for matches, and go on listing them until told to stop.
    BrowseMatches,
    /// The list of matches no longer shows.
    StopBrowsing,
    /// Join a match.
    JoinMatch(JoinChoices),
    /// Tell the lobby whether this player is ready.
    SetReady(bool),
    /// Ask the lobby for this seat's colour.
    SetColour(Seat),
    /// Seat another bot.
    AddBot,
    /// Start with whoever is in the lobby.
    StartMatch,
    #[doc(hidden)]
    Room(RoomAction),
    #[doc(hidden)]
    Files(FileAction),
    /// Leave the game, the lobby or the attempt to join, for the title screen.
    Leave,
    /// End the program.
    Quit,
    #[doc(hidden)]
    Clipboard(ClipboardAction),
}

/// What is going on behind the menu, which decides what it offers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Situation {
    /// The title screen or a demo.
    #[default]
    Title,
    /// A game that can be saved, now on this level.
    Saveable(MapName),
    /// A game that cannot.
    Unsaveable,
}

/// How the peers of a match keep in step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SyncChoice {
    /// With an input delay that follows the link.
    Lockstep,
    /// By predicting, and rerunning when wrong.
    Rollback,
    /// As Doom does.
    Classic,
}

/// The match that a player wants to host.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HostChoices {
    /// What the players are trying to do.
    pub mode: Mode,
    /// The first level.
    pub map: MapName,
    /// How hard it is.
    pub skill: Skill,
    /// Whether there are monsters.
    pub monsters: bool,
    /// How many can play, the host and the bots included.
    pub seats: usize,
    /// How many seats bots take. It is less than `seats`.
    pub bots: usize,
    /// The score that ends a deathmatch level.
    pub frag_limit: Option<u16>,
    /// The minutes after which a deathmatch level ends.
    pub time_limit: Option<u16>,
    /// How the peers keep in step.
    pub sync: SyncChoice,
    /// What guests must know.
    pub password: Option<String>,
    /// Teams, and the co-op rules that Doom lacks.
    pub house_rules: HouseRules,
    /// Two play, the winner stays and the rest queue.
    pub duel: bool,
    /// How well the bots fight.
    pub bot_skill: Prowess,
    /// The slot of a saved game to go on from, whose own files and rules then apply.
    pub save: Option<usize>,
    /// Make a link for friends in other homes, and ask the router for a port.
    pub invite: bool,
}

impl Default for HostChoices {
    fn default() -> Self {
        Self {
            mode: Mode::Deathmatch,
            map: MapName::Numbered(1),
            skill: Skill::Medium,
            monsters: false,
            seats: 4,
            bots: 0,
            frag_limit: Some(20),
            time_limit: None,
            sync: SyncChoice::Lockstep,
            password: None,
            house_rules: HouseRules::default(),
            duel: false,
            bot_skill: Prowess::default(),
            save: None,
            invite: false,
        }
    }
}

/// The match that a player wants to join.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct JoinChoices {
    /// As typed or as it was listed. It may be an invitation.
    pub address: String,
    /// What they gave when asked for one.
    pub password: Option<String>,
    /// Watch, and take no seat.
    pub spectate: bool,
    /// If it is full, watch until a seat is free.
    pub wait_for_seat: bool,
}

impl JoinChoices {
    /// A link is long, and no business of whoever sees the screen.
    pub(super) fn whom(&self) -> &str {
        if self.address.contains("://") { "the host" } else { &self.address }
    }
}

/// A match that has been found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MatchListing {
    /// Where to join it.
    pub address: String,
    /// The host's name.
    pub host: String,
    /// The level.
    pub map: String,
    /// The mode, in a word.
    pub mode: String,
    /// Its files, or anything else to show while it is selected.
    pub details: String,
    /// The seats that are taken.
    pub players: usize,
    /// The seats in all.
    pub seats: usize,
    /// The round trip to the host.
    pub ping: Duration,
    /// Whether it needs a password.
    pub locked: bool,
}

/// A match that has not started.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lobby {
    /// At most two short lines about it, such as its level, mode and address.
    pub summary: String,
    /// Who is there.
    pub players: Vec<LobbyPlayer>,
    /// How many can be.
    pub seats: usize,
    /// Which of `players` is at this screen; `None` for a spectator.
    pub you: Option<usize>,
    /// Whether this screen may add bots and start.
    pub hosting: bool,
    /// Where others can join, if this machine hosts it.
    pub address: Option<String>,
}

/// Someone in a [`Lobby`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LobbyPlayer {
    /// What they call themselves.
    pub name: String,
    /// The seat whose colour they wear.
    pub colour: Seat,
    /// Whether they are ready.
    pub ready: bool,
    /// Their round trip to the host, if it is known.
    pub ping: Option<Duration>,
}
