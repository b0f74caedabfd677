//! What the members of a room send each other. Each datagram ends with a CRC-32 of the room's key and
//! its own bytes, as a match's do.

use std::net::SocketAddr;

use serde::{Deserialize, Serialize};
use ticlock_net::{MAX_CHAT_BYTES, Offer, Seat, checksum, clean_text};
use ticlock_netplay::MatchSetup;
use ticlock_wad_tools::MapName;

use super::channel::Segment;
use super::command::Command;
use super::standings::MapResult;
use super::state::{GameChoice, MAX_NAME_BYTES, MatchId, Member, MemberId, Part, RoomState};

const ROOM_MARK: u8 = 0xc4;
/// Enough to list the longest rotation.
const MAX_NOTICE_BYTES: usize = 1024;

/// The room's secret, which whoever may see a match's offer learns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomKey(pub u64);

/// What a match's offer says of its room, after the game's own settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ticket {
    pub room: RoomKey,
    pub id: MatchId,
    /// A newcomer only watches until the room says that its turn has come.
    pub has_queue: bool,
}

impl Ticket {
    pub fn after(&self, setup: &MatchSetup) -> Vec<u8> {
        postcard::to_extend(self, setup.to_bytes()).expect("plain data always encodes")
    }

    /// A match that another program hosts with the library may have no room.
    pub fn of(offer: &Offer) -> Option<Self> {
        let (_, rest) = postcard::take_from_bytes::<MatchSetup>(&offer.settings).ok()?;
        postcard::from_bytes(rest).ok()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Packet {
    pub from: MemberId,
    pub body: Body,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Body {
    /// The cookie proves that the member listens at its address, and is sent until it has.
    ToCoordinator {
        connection: u32,
        cookie: Option<u64>,
        segment: Segment,
    },
    ToMember {
        connection: u32,
        segment: Segment,
    },
    Cookie {
        connection: u32,
        cookie: u64,
    },
    /// The sender is the coordinator, and does not know that connection.
    Reset {
        connection: u32,
    },
    /// This is who coordinates.
    Redirect(MemberId, SocketAddr),
    /// From a coordinator to those that it has lost, who may have another.
    Probe(Rank),
    Goodbye,
    /// There is no place for another spectator here, so listen to this one.
    Overflow(MemberId, SocketAddr),
    /// From a listener to whoever passes the room's news on to it.
    Listen {
        connection: u32,
        cookie: Option<u64>,
        segment: Segment,
    },
}

/// Of two coordinators, the one with the higher goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Rank {
    pub people: u8,
    pub progress: u32,
    pub is_server: bool,
    /// Higher for one who has been there longer.
    pub seniority: u8,
    pub id: MemberId,
}

/// From a member to the coordinator.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Request {
    /// The first on every connection.
    Join(Member),
    Report(Part),
    Command(Command),
    /// The leader has a game to host, with files or a save of its own choosing.
    Offer {
        game: GameChoice,
        rotation: Vec<MapName>,
    },
    /// The next match's lobby is open, for this game among these maps.
    Hosting(MatchId, GameChoice, Vec<MapName>),
    CannotHost(MatchId, String),
    MapBegan(MatchId, MapName),
    /// With the tic that it ended on, if it was finished.
    MapEnded(MatchId, Option<u32>, MapResult),
    /// The game has no more levels.
    GameOver(MatchId),
}

/// From the coordinator to a member.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Update {
    State(Box<RoomState>),
    Chat {
        seat: Option<Seat>,
        name: String,
        text: String,
        is_to_team: bool,
    },
    /// For one member, and for everybody.
    Notice(String),
    Announcement(String),
    Kicked,
}

impl Update {
    /// Makes what the coordinator at `sender` wrote fit for use here.
    pub fn adopt_from(&mut self, sender: SocketAddr) {
        match self {
            Self::State(state) => state.adopt_from(sender),
            Self::Chat { name, text, .. } => {
                (*name, *text) =
                    (clean_text(name, MAX_NAME_BYTES), clean_text(text, MAX_CHAT_BYTES));
            }
            Self::Notice(text) | Self::Announcement(text) => {
                *text = clean_text(text, MAX_NOTICE_BYTES)
            }
            Self::Kicked => {}
        }
    }
}

impl RoomKey {
    pub fn seal(self, packet: &Packet) -> Vec<u8> {
        let mut bytes =
            postcard::to_extend(packet, vec![ROOM_MARK]).expect("plain data always encodes");
        bytes.extend(self.crc(&bytes));
        bytes
    }

    pub fn open(self, datagram: &[u8]) -> Option<Packet> {
        let (content, crc) = datagram.split_last_chunk()?;
        let packet = content.strip_prefix(&[ROOM_MARK]).filter(|_| self.crc(content) == *crc)?;
        postcard::from_bytes(packet).ok()
    }

    fn crc(self, bytes: &[u8]) -> [u8; 4] {
        checksum(&[&self.0.to_le_bytes(), bytes].concat()).to_le_bytes()
    }
}

/// Whether a datagram is of some room, and not of a match.
pub fn is_of_a_room(datagram: &[u8]) -> bool {
    datagram.first() == Some(&ROOM_MARK)
}
