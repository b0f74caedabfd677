//! Datagrams between players. The frequent ones are packed by hand; the rest use postcard.

use byteorder::{LE, ReadBytesExt};

use super::control::Control;
use super::{append, content, parse};
use crate::Seat;

const CLASSIC: u8 = 0;
const LOCKSTEP: u8 = 1;
const CONTROL: u8 = 2;
const HAS_STATUS: u8 = 0x80;
/// The usual lockstep packet goes directly to a player who is heard directly, and acknowledges a tic
/// near its own first. Its first byte is this plus the difference, and it is two bytes shorter.
const SHORT_LOCKSTEP: u8 = 0xe8;
const SHORT_LEADS: std::ops::RangeInclusive<i16> = -8..=23;
const RETRANSMIT: u8 = 0x80;

#[derive(Clone, Debug)]
pub(crate) struct Packet {
    pub header: Header,
    pub status: Option<Status>,
    pub body: Body,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Header {
    pub from: Seat,
    pub to: Seat,
    /// The player asked to pass the packet on; `from` when it goes directly.
    pub via: Seat,
    /// How `from` has lately heard `to`.
    pub hearing: Hearing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hearing {
    Directly,
    Nothing,
    Through(Seat),
}

/// Rides on a packet a few times a second.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Status {
    /// The sender has run this many tics (low bits)...
    pub run: u16,
    /// ...and this is the chain of their checksums.
    pub chain: u32,
    pub stamp: u16,
    /// The receiver's latest stamp, plus the time that the sender has held it.
    pub echo: Option<u16>,
    /// How late the receiver's commands arrive, by the sender's tic clock.
    pub lag_ms: Option<i16>,
}

#[derive(Clone, Debug)]
pub(crate) enum Body {
    Classic(ClassicPacket),
    Lockstep(LockstepPacket),
    Control(Control),
}

/// Doom's `doomdata_t`. Tic numbers are low bits.
#[derive(Clone, Debug)]
pub(crate) struct ClassicPacket {
    pub first: u16,
    pub retransmit_from: Option<u16>,
    pub count: u8,
    pub commands: Vec<u8>,
}

/// Tic numbers are low bits.
#[derive(Clone, Debug)]
pub(crate) struct LockstepPacket {
    pub first: u16,
    /// The first of the receiver's tics that the sender lacks.
    pub acknowledged: u16,
    pub changes: Vec<u8>,
}

impl Packet {
    /// The datagram, still to be sealed.
    pub fn encode(header: Header, status: Option<Status>, body: &Body) -> Vec<u8> {
        if let Body::Lockstep(packet) = body
            && let Some(short) = packet.encode_short(header, status)
        {
            return short;
        }
        let kind = match body {
            Body::Classic(_) => CLASSIC,
            Body::Lockstep(_) => LOCKSTEP,
            Body::Control(_) => CONTROL,
        };
        let hearing = match header.hearing {
            Hearing::Directly => 0,
            Hearing::Nothing => 1,
            Hearing::Through(seat) => 8 | u8::from(seat),
        };
        let mut bytes = Vec::with_capacity(64);
        bytes.push(kind << 6 | u8::from(header.from) << 3 | u8::from(header.to));
        bytes.push(status.map_or(0, |_| HAS_STATUS) | u8::from(header.via) << 4 | hearing);
        if let Some(status) = status {
            status.write(&mut bytes);
        }
        match body {
            Body::Classic(packet) => packet.write(&mut bytes),
            Body::Lockstep(packet) => packet.write(&mut bytes),
            Body::Control(control) => return append(bytes, control),
        }
        bytes
    }

    /// Does not check the seal, whose keys depend on the header.
    pub fn decode(datagram: &[u8]) -> Option<Packet> {
        let (&[first, second], mut rest) = content(datagram)?.split_first_chunk()?;
        let lead = i16::from(first) - i16::from(SHORT_LOCKSTEP);
        if SHORT_LEADS.contains(&lead) {
            return LockstepPacket::read_short(lead, second, rest).ok();
        }
        let header = Header {
            from: Seat::from_low_bits(first >> 3),
            to: Seat::from_low_bits(first),
            via: Seat::from_low_bits(second >> 4),
            hearing: match second & 0xf {
                0 => Hearing::Directly,
                8.. => Hearing::Through(Seat::from_low_bits(second)),
                _ => Hearing::Nothing,
            },
        };
        let status =
            if second & HAS_STATUS == 0 { None } else { Some(Status::read(&mut rest).ok()?) };
        let body = match first >> 6 {
            CLASSIC => Body::Classic(ClassicPacket::read(rest).ok()?),
            LOCKSTEP => Body::Lockstep(LockstepPacket::read(rest).ok()?),
            CONTROL => Body::Control(parse(rest)?),
            _ => return None,
        };
        Some(Packet { header, status, body })
    }
}

impl Status {
    const NO_ECHO: u16 = u16::MAX;
    const NO_LAG: i16 = i16::MIN;

    fn write(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self.run.to_le_bytes());
        bytes.extend(self.chain.to_le_bytes());
        bytes.extend(self.stamp.to_le_bytes());
        bytes.extend(self.echo.unwrap_or(Self::NO_ECHO).to_le_bytes());
        bytes.extend(self.lag_ms.unwrap_or(Self::NO_LAG).to_le_bytes());
    }

    fn read(bytes: &mut &[u8]) -> std::io::Result<Status> {
        Ok(Status {
            run: bytes.read_u16::<LE>()?,
            chain: bytes.read_u32::<LE>()?,
            stamp: bytes.read_u16::<LE>()?,
            echo: Some(bytes.read_u16::<LE>()?).filter(|&echo| echo != Self::NO_ECHO),
            lag_ms: Some(bytes.read_i16::<LE>()?).filter(|&lag| lag != Self::NO_LAG),
        })
    }
}

impl ClassicPacket {
    fn write(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self.first.to_le_bytes());
        bytes.push(self.retransmit_from.map_or(0, |_| RETRANSMIT) | self.count);
        bytes.extend(self.retransmit_from.iter().flat_map(|tic| tic.to_le_bytes()));
        bytes.extend(&self.commands);
    }

    fn read(mut bytes: &[u8]) -> std::io::Result<ClassicPacket> {
        let first = bytes.read_u16::<LE>()?;
        let count = bytes.read_u8()?;
        let retransmit_from =
            (count & RETRANSMIT != 0).then(|| bytes.read_u16::<LE>()).transpose()?;
        Ok(ClassicPacket {
            first,
            retransmit_from,
            count: count & !RETRANSMIT,
            commands: bytes.to_vec(),
        })
    }
}

impl LockstepPacket {
    fn encode_short(&self, header: Header, status: Option<Status>) -> Option<Vec<u8>> {
        let lead = self.acknowledged.wrapping_sub(self.first) as i16;
        let is_usual = header.via == header.from && header.hearing == Hearing::Directly;
        (is_usual && SHORT_LEADS.contains(&lead)).then(|| {
            let route = u8::from(header.from) << 3 | u8::from(header.to);
            let mut bytes = vec![SHORT_LOCKSTEP.wrapping_add(lead as u8)];
            bytes.push(status.map_or(0, |_| HAS_STATUS) | route);
            status.inspect(|status| status.write(&mut bytes));
            bytes.extend(self.first.to_le_bytes().iter().chain(&self.changes));
            bytes
        })
    }

    fn read_short(lead: i16, route: u8, mut bytes: &[u8]) -> std::io::Result<Packet> {
        let [from, to] = [route >> 3, route].map(Seat::from_low_bits);
        let header = Header { from, to, via: from, hearing: Hearing::Directly };
        let status = (route & HAS_STATUS != 0).then(|| Status::read(&mut bytes)).transpose()?;
        let first = bytes.read_u16::<LE>()?;
        let (acknowledged, changes) = (first.wrapping_add_signed(lead), bytes.to_vec());
        Ok(Packet {
            header,
            status,
            body: Body::Lockstep(LockstepPacket { first, acknowledged, changes }),
        })
    }

    fn write(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self.first.to_le_bytes());
        bytes.extend(self.acknowledged.to_le_bytes());
        bytes.extend(&self.changes);
    }

    fn read(mut bytes: &[u8]) -> std::io::Result<LockstepPacket> {
        let first = bytes.read_u16::<LE>()?;
        let acknowledged = bytes.read_u16::<LE>()?;
        Ok(LockstepPacket { first, acknowledged, changes: bytes.to_vec() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::wire::commands::pack_changes;

    /// The example in `docs/protocol.md`. If this changes, so must `PROTOCOL_VERSION`.
    #[test]
    fn a_lockstep_packet_has_the_documented_bytes() {
        let [from, to] = [1, 2].map(Seat::from_low_bits);
        let header = Header { from, to, via: from, hearing: Hearing::Directly };
        let changes = pack_changes([25, 0, 0, 0, 0, 0], [[25, 0, 0x40, 1, 0, 0]; 2].into_iter());
        let body = Body::Lockstep(LockstepPacket { first: 300, acknowledged: 301, changes });
        assert_eq!(
            Packet::encode(header, None, &body),
            [0xe9, 0x0a, 0x2c, 0x01, 0x0c, 0x40, 0x01, 0x00]
        );
        assert_eq!(
            Packet::encode(Header { hearing: Hearing::Nothing, ..header }, None, &body),
            [0x4a, 0x11, 0x2c, 0x01, 0x2d, 0x01, 0x0c, 0x40, 0x01, 0x00]
        );
    }
}
