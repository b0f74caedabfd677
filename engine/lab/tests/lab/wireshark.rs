use std::net::SocketAddr;
use std::process::Command;
use std::time::Duration;

use ticlock_lab::log::Content;
use ticlock_lab::{DISSECTOR, Pcap};

use crate::common::*;

/// A row of `fields` for each packet.
fn tshark(capture: &[u8], fields: &[&str]) -> Vec<Vec<String>> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("ticlock.lua"), DISSECTOR).unwrap();
    std::fs::write(folder.path().join("match.pcap"), capture).unwrap();
    let output = Command::new("tshark")
        .current_dir(&folder)
        .args(["-n", "-r", "match.pcap", "-X", "lua_script:ticlock.lua", "-T", "fields"])
        .args(["-o", "udp.check_checksum:TRUE", "-o", "ip.check_checksum:TRUE"])
        .args(fields.iter().flat_map(|field| ["-e", field]))
        .output()
        .expect("tshark is installed");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let text = String::from_utf8(output.stdout).unwrap();
    text.lines().map(|line| line.split('\t').map(str::to_owned).collect()).collect()
}

#[test]
#[ignore = "needs tshark"]
fn wireshark_reads_every_packet_as_the_netcode_does() {
    let fields = ["first", "count", "retransmit", "acknowledged", "message", "cut_short"];
    let fields = fields.map(|name| format!("ticlock.{name}"));
    let checks = ["_ws.lua.error", "ip.checksum.status", "udp.checksum.status"];
    let fields: Vec<_> = fields.iter().map(String::as_str).chain(checks).collect();
    for (name, changes) in [("lost-packet", ""), ("leaver", ""), ("desync", "sync=rollback")] {
        let log = lesson(name, changes);
        let rows = tshark(&log.pcap(), &fields);
        assert_eq!(rows.len(), log.packets.len());
        for (row, packet) in rows.iter().zip(&log.packets) {
            assert_eq!(row[5..], ["", "", "1", "1"], "{name}");
            let text = |tic: Option<u32>| tic.map_or(String::new(), |tic| tic.to_string());
            let (numbers, message) = match &packet.content {
                Content::Commands { tics, wants, acknowledges } => {
                    ([Some(tics.start), Some(tics.len() as u32), *wants, *acknowledges], "")
                }
                // The log does not look inside a packet that is only passing through.
                Content::Message(name) if name == "relayed" => continue,
                Content::Message(name) => ([None; 4], name.as_str()),
                other => panic!("{other:?} is not tested"),
            };
            assert_eq!(row[..4], numbers.map(text), "{name}");
            assert_eq!(row[4], message, "{name}");
        }
    }
}

#[test]
#[ignore = "needs tshark"]
fn a_connect_request_makes_any_port_known_and_a_short_datagram_is_flagged() {
    let address = |text: &str| text.parse::<SocketAddr>().unwrap();
    let (guest, host, other) =
        (address("[::1]:50001"), address("[::1]:50002"), address("[::1]:50003"));
    // The example in docs/protocol.md, with a CRC of zeros.
    let commands = [0x4a, 0x10, 0x2c, 0x01, 0x2d, 0x01, 0x0c, 0x40, 0x01, 0x00, 0, 0, 0, 0];
    let mut pcap = Pcap::new(Vec::new()).unwrap();
    pcap.write(Duration::ZERO, guest, host, &[&b"\xc0TLK\x01"[..], &[0; 27]].concat()).unwrap();
    pcap.write(Duration::ZERO, other, guest, &commands).unwrap();
    pcap.write(Duration::ZERO, other, guest, &commands[..7]).unwrap();
    let fields = ["_ws.col.Info", "ticlock.command.turn_low", "udp.checksum.status"];
    assert_eq!(
        tshark(&pcap.finish().unwrap(), &fields),
        [
            ["ConnectRequest", "", "1"],
            ["Seat 1 to 2, Lockstep: 2 from tic 300, has those before 301", "64", "1"],
            ["Cut short", "", "1"],
        ]
    );
}

#[test]
#[ignore = "needs tshark"]
fn wireshark_invents_no_fields_for_the_labs_own_models() {
    for changes in ["sync=server", "sync=relay", "sync=commit-reveal", "game=pinball"] {
        let log = play(&format!("seconds=1 {changes}"));
        let fields = ["ticlock.kind", "ticlock.cut_short", "_ws.lua.error", "ticlock_lab.payload"];
        let rows = tshark(&log.pcap(), &fields);
        assert!(!log.has_peer_packets() && rows.len() == log.packets.len());
        for (row, packet) in rows.iter().zip(&log.packets) {
            assert_eq!(row[..3], ["", "", ""], "{changes}");
            assert_eq!(row[3].len(), 2 * packet.bytes.len(), "{changes}");
        }
    }
}
