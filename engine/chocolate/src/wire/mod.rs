//! The datagrams of `CHOCOLATE_DOOM_0`. Each is one message: a type, perhaps a number, and a body.

mod bytes;
mod input;
mod lobby;

use bytes::{Reader, Writer};
pub(crate) use input::{Diff, Input, OwnTic, RelayedTic};
pub use lobby::Listing;
pub(crate) use lobby::{Hello, Roster, Start};

/// As many tics of four players as are sure to fit in the 1,500 bytes that their programs read.
pub(crate) const MAX_TICS_PER_DATAGRAM: u32 = 32;

const PROTOCOL: &str = "CHOCOLATE_DOOM_0";
const RELIABLE: u8 = 0x80;

const SYN: u8 = 0;
const REJECTED: u8 = 2;
const KEEPALIVE: u8 = 3;
const WAITING_DATA: u8 = 4;
const GAMESTART: u8 = 5;
const GAMEDATA: u8 = 6;
const GAMEDATA_ACK: u8 = 7;
const DISCONNECT: u8 = 8;
const DISCONNECT_ACK: u8 = 9;
const RELIABLE_ACK: u8 = 10;
const GAMEDATA_RESEND: u8 = 11;
const CONSOLE_MESSAGE: u8 = 12;
const QUERY: u8 = 13;
const QUERY_RESPONSE: u8 = 14;
const LAUNCH: u8 = 15;

/// Who sent a datagram. Some types have one body in each direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sender {
    /// A player or spectator.
    Client,
    /// The server.
    Server,
}

/// How many bytes a turn takes. It is settled when the game starts, and no datagram says it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Turning {
    /// Two.
    #[default]
    Fine,
    /// One, as in a vanilla demo.
    Coarse,
}

impl Turning {
    pub(crate) fn of(start: &Start) -> Self {
        if start.coarse_turning { Self::Coarse } else { Self::Fine }
    }
}

/// Tic numbers and acknowledgements travel as their low byte.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Message {
    /// `None` is from a client that speaks only other protocols.
    Hello(Option<Hello>),
    Welcome {
        program: String,
    },
    Rejected(String),
    KeepAlive,
    Roster(Roster),
    AskLaunch,
    Launch {
        players: u8,
    },
    Start(Start),
    OwnTics {
        ack: u8,
        first: u8,
        tics: Vec<OwnTic>,
    },
    RelayedTics {
        first: u8,
        tics: Vec<RelayedTic>,
    },
    TicAck(u8),
    Resend {
        first: u32,
        count: u8,
    },
    Goodbye,
    GoodbyeAck,
    ReliableAck(u8),
    Console(String),
    Query,
    Listing(Listing),
}

/// One datagram's content.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Packet {
    /// Its number among the reliable messages, if it is one.
    pub(crate) sequence: Option<u8>,
    pub(crate) message: Message,
}

impl From<Message> for Packet {
    fn from(message: Message) -> Self {
        Self { sequence: None, message }
    }
}

impl Packet {
    /// `None` if it is short, impossible or of an unknown type. Surplus bytes are ignored.
    pub fn parse(bytes: &[u8], sender: Sender, turning: Turning) -> Option<Self> {
        let reader = &mut Reader(bytes);
        let (sequence, kind) = match reader.array()? {
            [0, kind] => (None, kind),
            [RELIABLE, kind] => (Some(reader.u8()?), kind),
            _ => return None,
        };
        let message = match (kind, sender) {
            (SYN, Sender::Client) => Message::Hello(Hello::read(reader)?),
            (SYN, Sender::Server) => Message::Welcome { program: reader.text()? },
            (REJECTED, Sender::Server) => Message::Rejected(reader.text()?),
            (KEEPALIVE, _) => Message::KeepAlive,
            (WAITING_DATA, Sender::Server) => Message::Roster(Roster::read(reader)?),
            (GAMESTART, _) => Message::Start(Start::read(reader)?),
            (GAMEDATA, Sender::Client) => Message::OwnTics {
                ack: reader.u8()?,
                first: reader.u8()?,
                tics: reader.list(|reader| OwnTic::read(reader, turning))?,
            },
            (GAMEDATA, Sender::Server) => Message::RelayedTics {
                first: reader.u8()?,
                tics: reader.list(|reader| RelayedTic::read(reader, turning))?,
            },
            (GAMEDATA_ACK, Sender::Client) => Message::TicAck(reader.u8()?),
            (DISCONNECT, _) => Message::Goodbye,
            (DISCONNECT_ACK, _) => Message::GoodbyeAck,
            (RELIABLE_ACK, _) => Message::ReliableAck(reader.u8()?),
            (GAMEDATA_RESEND, _) => Message::Resend { first: reader.u32()?, count: reader.u8()? },
            (CONSOLE_MESSAGE, Sender::Server) => Message::Console(reader.text()?),
            (QUERY, Sender::Client) => Message::Query,
            (QUERY_RESPONSE, Sender::Server) => Message::Listing(Listing::read(reader)?),
            (LAUNCH, Sender::Client) => Message::AskLaunch,
            (LAUNCH, Sender::Server) => Message::Launch { players: reader.u8()? },
            _ => return None,
        };
        Some(Self { sequence, message })
    }

    /// The datagram.
    pub fn to_bytes(&self, turning: Turning) -> Vec<u8> {
        let mut body = Writer::default();
        self.message.write(&mut body, turning);
        let kind = self.message.kind();
        match self.sequence {
            Some(sequence) => [&[RELIABLE, kind, sequence], &body.0[..]].concat(),
            None => [&[0, kind], &body.0[..]].concat(),
        }
    }
}

impl Message {
    fn write(&self, body: &mut Writer, turning: Turning) {
        match self {
            Self::Hello(hello) => Hello::write(hello.as_ref(), body),
            Self::Welcome { program } => _ = body.text(program).text(PROTOCOL),
            Self::Rejected(text) | Self::Console(text) => _ = body.text(text),
            Self::Roster(roster) => roster.write(body),
            Self::Start(start) => start.write(body),
            Self::OwnTics { ack, first, tics } => {
                body.bytes(&[*ack, *first, tics.len() as u8]);
                tics.iter().for_each(|tic| tic.write(body, turning));
            }
            Self::RelayedTics { first, tics } => {
                body.bytes(&[*first, tics.len() as u8]);
                tics.iter().for_each(|tic| tic.write(body, turning));
            }
            Self::Launch { players: byte } | Self::TicAck(byte) | Self::ReliableAck(byte) => {
                body.0.push(*byte)
            }
            Self::Resend { first, count } => _ = body.bytes(&first.to_be_bytes()).bytes(&[*count]),
            Self::Listing(listing) => listing.write(body),
            Self::KeepAlive | Self::AskLaunch | Self::Goodbye | Self::GoodbyeAck | Self::Query => {}
        }
    }

    fn kind(&self) -> u8 {
        match self {
            Self::Hello(_) | Self::Welcome { .. } => SYN,
            Self::Rejected(_) => REJECTED,
            Self::KeepAlive => KEEPALIVE,
            Self::Roster(_) => WAITING_DATA,
            Self::AskLaunch | Self::Launch { .. } => LAUNCH,
            Self::Start(_) => GAMESTART,
            Self::OwnTics { .. } | Self::RelayedTics { .. } => GAMEDATA,
            Self::TicAck(_) => GAMEDATA_ACK,
            Self::Resend { .. } => GAMEDATA_RESEND,
            Self::Goodbye => DISCONNECT,
            Self::GoodbyeAck => DISCONNECT_ACK,
            Self::ReliableAck(_) => RELIABLE_ACK,
            Self::Console(_) => CONSOLE_MESSAGE,
            Self::Query => QUERY,
            Self::Listing(_) => QUERY_RESPONSE,
        }
    }
}
