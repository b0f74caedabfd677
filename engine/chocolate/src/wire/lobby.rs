//! The bodies of the messages that come before play.

use ticlock_sim::Seat;

use super::PROTOCOL;
use super::bytes::{Reader, Writer, optional};
use crate::identity::{Checksums, Edition};

const MAGIC: u32 = 0x56AB_E18C;
const MAGIC_BEFORE_3: u32 = 0xCCD9_74D4;

/// A client's request to connect (`SYN`).
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Hello {
    pub program: String,
    pub edition: Edition,
    pub coarse_turning: bool,
    pub spectator: bool,
    pub seats: u8,
    pub checksums: Checksums,
    pub name: String,
}

impl Hello {
    /// The inner `None` is a client with which we have no protocol in common.
    pub(super) fn read(reader: &mut Reader) -> Option<Option<Self>> {
        match reader.u32()? {
            MAGIC => {}
            MAGIC_BEFORE_3 => return Some(None),
            _ => return None,
        }
        let program = reader.text()?;
        if !speaks_our_protocol(reader)? {
            return Some(None);
        }
        let [mode, mission, coarse_turning, spectator, seats, freedoom] = reader.array()?;
        let checksums =
            Checksums { wads: reader.array()?, tables: reader.array()?, freedoom: freedoom != 0 };
        let _hexen_class = reader.u8()?;
        Some(Some(Self {
            program,
            edition: Edition { mode, mission },
            coarse_turning: coarse_turning != 0,
            spectator: spectator != 0,
            seats,
            checksums,
            name: reader.text()?,
        }))
    }

    pub(super) fn write(hello: Option<&Self>, writer: &mut Writer) {
        let Some(hello) = hello else {
            writer.bytes(&MAGIC_BEFORE_3.to_be_bytes());
            return;
        };
        let Self { edition, checksums, .. } = hello;
        writer.bytes(&MAGIC.to_be_bytes()).text(&hello.program).bytes(&[1]).text(PROTOCOL);
        writer.bytes(&[edition.mode, edition.mission, hello.coarse_turning.into()]);
        writer.bytes(&[hello.spectator.into(), hello.seats, checksums.freedoom.into()]);
        writer.bytes(&checksums.wads).bytes(&checksums.tables).bytes(&[0]).name(&hello.name);
    }
}

fn speaks_our_protocol(reader: &mut Reader) -> Option<bool> {
    Some(reader.list(Reader::text)?.iter().any(|name| name == PROTOCOL))
}

/// Who is in the lobby (`WAITING_DATA`).
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Roster {
    /// Each player's name and address.
    pub players: Vec<(String, String)>,
    pub spectators: u8,
    pub ready: u8,
    pub seats: u8,
    /// Whether the recipient is the one who starts the game.
    pub controls: bool,
    pub you: Option<u8>,
    /// The controller's.
    pub checksums: Checksums,
}

impl Roster {
    pub(super) fn read(reader: &mut Reader) -> Option<Self> {
        let [players, spectators, ready, seats] = reader.array()?;
        let (controls, you) = (reader.flag()?, reader.optional()?);
        if !is_seating(players, you) {
            return None;
        }
        let players = (0..players).map(|_| reader.text().zip(reader.text()));
        let players = players.collect::<Option<_>>()?;
        let checksums =
            Checksums { wads: reader.array()?, tables: reader.array()?, freedoom: reader.flag()? };
        Some(Self { players, spectators, ready, seats, controls, you, checksums })
    }

    pub(super) fn write(&self, writer: &mut Writer) {
        writer.bytes(&[self.players.len() as u8, self.spectators, self.ready, self.seats]);
        writer.bytes(&[self.controls.into(), optional(self.you)]);
        for (name, address) in &self.players {
            writer.name(name).name(address);
        }
        writer
            .bytes(&self.checksums.wads)
            .bytes(&self.checksums.tables)
            .bytes(&[self.checksums.freedoom.into()]);
    }
}

fn is_seating(players: u8, you: Option<u8>) -> bool {
    usize::from(players) <= Seat::COUNT && you.is_none_or(|you| you < players)
}

/// The rules of a game (`GAMESTART`).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Start {
    /// How many tics each command drives; never 0.
    pub ticdup: u8,
    pub extratics: u8,
    pub mode: u8,
    pub no_monsters: bool,
    pub fast_monsters: bool,
    pub respawn_monsters: bool,
    pub episode: u8,
    pub map: u8,
    pub skill: i8,
    pub version: u8,
    pub coarse_turning: bool,
    pub new_sync: bool,
    pub time_limit: u32,
    pub saved_game: Option<u8>,
    pub players: u8,
    pub you: Option<u8>,
}

impl Start {
    pub(super) fn read(reader: &mut Reader) -> Option<Self> {
        let start = Self {
            ticdup: reader.u8()?,
            extratics: reader.u8()?,
            mode: reader.u8()?,
            no_monsters: reader.flag()?,
            fast_monsters: reader.flag()?,
            respawn_monsters: reader.flag()?,
            episode: reader.u8()?,
            map: reader.u8()?,
            skill: reader.i8()?,
            version: reader.u8()?,
            coarse_turning: reader.flag()?,
            new_sync: reader.flag()?,
            time_limit: reader.u32()?,
            saved_game: reader.optional()?,
            players: reader.array().map(|[_strife_random, players]| players)?,
            you: reader.optional()?,
        };
        Some(start).filter(|_| start.ticdup > 0 && is_seating(start.players, start.you))
    }

    pub(super) fn write(&self, writer: &mut Writer) {
        writer.bytes(&[self.ticdup, self.extratics, self.mode]);
        writer.bytes(&[self.no_monsters, self.fast_monsters, self.respawn_monsters].map(u8::from));
        writer.bytes(&[self.episode, self.map, self.skill.cast_unsigned(), self.version]);
        writer.bytes(&[self.coarse_turning, self.new_sync].map(u8::from));
        writer.bytes(&self.time_limit.to_be_bytes());
        writer.bytes(&[optional(self.saved_game), 0, self.players, optional(self.you)]);
        let hexen_classes = vec![0; self.players.into()];
        writer.bytes(&hexen_classes);
    }
}

/// What a server tells anybody who asks (`QUERY_RESPONSE`).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Listing {
    /// The server's name and version.
    pub program: String,
    /// Whether its lobby has closed.
    pub started: bool,
    /// Seats taken.
    pub players: u8,
    /// Seats in all.
    pub seats: u8,
    /// The game, which the first player decides.
    pub edition: Edition,
    /// What its owner calls it.
    pub description: String,
    /// Whether it speaks the protocol of Chocolate Doom 3.
    pub compatible: bool,
}

impl Listing {
    pub(super) fn read(reader: &mut Reader) -> Option<Self> {
        Some(Self {
            program: reader.text()?,
            started: reader.flag()?,
            players: reader.u8()?,
            seats: reader.u8()?,
            edition: Edition { mode: reader.u8()?, mission: reader.u8()? },
            description: reader.text()?,
            // Servers from before 3.0 end here.
            compatible: speaks_our_protocol(reader).unwrap_or(false),
        })
    }

    pub(super) fn write(&self, writer: &mut Writer) {
        writer.text(&self.program).bytes(&[self.started.into(), self.players, self.seats]);
        writer.bytes(&[self.edition.mode, self.edition.mission]).text(&self.description);
        if self.compatible {
            writer.bytes(&[1]).text(PROTOCOL);
        }
    }
}
