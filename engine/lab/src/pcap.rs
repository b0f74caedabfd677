//! Captures that Wireshark opens, written without any privileges.

use std::io::{self, Write};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::Duration;

use byteorder::{BE, LE, WriteBytesExt};

use crate::log::{Fate, Lane, Log};

/// A Wireshark plug-in, in Lua, that decodes ticlock's datagrams.
pub const DISSECTOR: &str = include_str!("../wireshark/ticlock.lua");

const MATCH_PORT: u16 = 5029;
/// The dissector makes no attempt on what goes to this port.
const MODEL_PORT: u16 = 5030;
const MAGIC: u32 = 0xa1b2_c3d4;
const VERSION: [u16; 2] = [2, 4];
const LINKTYPE_RAW: u32 = 101;
const UDP: u8 = 17;
const HOP_LIMIT: u8 = 64;
const IPV4_HEADER_BYTES: u16 = 20;
const UDP_HEADER_BYTES: u16 = 8;
const MAX_PAYLOAD_BYTES: usize = 65_000;

/// A `.pcap` file being written. The IP and UDP headers are made up from the addresses.
pub struct Pcap<W> {
    file: W,
}

impl<W: Write> Pcap<W> {
    /// Writes the file's header.
    pub fn new(mut file: W) -> io::Result<Self> {
        file.write_u32::<LE>(MAGIC)?;
        VERSION.into_iter().try_for_each(|part| file.write_u16::<LE>(part))?;
        let (zone, accuracy, longest) = (0, 0, u16::MAX.into());
        [zone, accuracy, longest, LINKTYPE_RAW]
            .into_iter()
            .try_for_each(|word| file.write_u32::<LE>(word))?;
        Ok(Self { file })
    }

    /// Adds a datagram. `time` counts from 1970.
    pub fn write(
        &mut self,
        time: Duration,
        from: SocketAddr,
        to: SocketAddr,
        payload: &[u8],
    ) -> io::Result<()> {
        let packet = ip_packet(from, to, &payload[..payload.len().min(MAX_PAYLOAD_BYTES)])?;
        let length = packet.len() as u32;
        [time.as_secs() as u32, time.subsec_micros(), length, length]
            .into_iter()
            .try_for_each(|word| self.file.write_u32::<LE>(word))?;
        self.file.write_all(&packet)
    }

    /// Flushes the file and hands it back.
    pub fn finish(mut self) -> io::Result<W> {
        self.file.flush().map(|()| self.file)
    }
}

fn ip_packet(from: SocketAddr, to: SocketAddr, payload: &[u8]) -> io::Result<Vec<u8>> {
    let length = UDP_HEADER_BYTES + payload.len() as u16;
    let (mut packet, addresses) = match (from.ip().to_canonical(), to.ip().to_canonical()) {
        (IpAddr::V4(from), IpAddr::V4(to)) => {
            let addresses = [from.octets(), to.octets()].concat();
            let [high, low] = (IPV4_HEADER_BYTES + length).to_be_bytes();
            let header = [0x45, 0, high, low, 0, 0, 0, 0, HOP_LIMIT, UDP];
            ([&header[..], &checksum(&[&header, &addresses]), &addresses].concat(), addresses)
        }
        (from, to) => {
            let octets = |address| match address {
                IpAddr::V4(address) => address.to_ipv6_mapped().octets(),
                IpAddr::V6(address) => address.octets(),
            };
            let (addresses, [high, low]) = ([from, to].map(octets).concat(), length.to_be_bytes());
            ([&[0x60, 0, 0, 0, high, low, UDP, HOP_LIMIT], &addresses[..]].concat(), addresses)
        }
    };
    let mut udp = Vec::new();
    [from.port(), to.port(), length].into_iter().try_for_each(|word| udp.write_u16::<BE>(word))?;
    let sum = checksum(&[&addresses, &[0, UDP], &length.to_be_bytes(), &udp, payload]);
    // Zero would mean that there is no checksum.
    packet.extend([&udp[..], &if sum == [0; 2] { [0xff; 2] } else { sum }, payload].concat());
    Ok(packet)
}

/// The Internet checksum. Only the last part may have an odd length.
fn checksum(parts: &[&[u8]]) -> [u8; 2] {
    let word = |pair: &[u8]| u32::from(pair[0]) << 8 | pair.get(1).map_or(0, |&low| low.into());
    let sum: u32 = parts.iter().flat_map(|part| part.chunks(2)).map(word).sum();
    let fold = |sum: u32| (sum & 0xffff) + (sum >> 16);
    (!(fold(fold(sum)) as u16)).to_be_bytes()
}

impl Log {
    /// Every datagram as it left its sender, lost ones too. Lane `n` is `10.0.0.(n + 1)`. The
    /// port is 5029 if it [has peer packets](Log::has_peer_packets), and otherwise 5030.
    pub fn pcap(&self) -> Vec<u8> {
        let port = if self.has_peer_packets() { MATCH_PORT } else { MODEL_PORT };
        let address = |lane: Lane| (Ipv4Addr::new(10, 0, 0, lane as u8 + 1), port).into();
        let mut packets: Vec<_> =
            self.packets.iter().filter(|it| it.fate != Fate::Blocked).collect();
        packets.sort_by_key(|packet| packet.sent);
        let written = Pcap::new(Vec::new()).and_then(|mut pcap| {
            for packet in packets {
                let time = Duration::from_micros(packet.sent);
                pcap.write(time, address(packet.from), address(packet.to), &packet.bytes)?;
            }
            pcap.finish()
        });
        written.expect("writing to a vector cannot fail")
    }
}
