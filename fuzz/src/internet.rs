//! What a STUN server and a router answer.

use std::net::SocketAddr;

use ticlock_net::Time;
use ticlock_session::StunClient;

use crate::Target;

/// A reply to the transaction 0.
pub const STUN: Target = Target {
    name: "stun",
    seeds: || {
        let reply = |family: u8, address: &[u8]| {
            let size = address.len() as u8;
            let header = [1, 1, 0, size + 8, 0x21, 0x12, 0xa4, 0x42];
            [&header[..], &[0; 12], &[0, 0x20, 0, size + 4, 0, family, 1, 2], address].concat()
        };
        vec![reply(1, &[7; 4]), reply(2, &[7; 16])]
    },
    run: |bytes| {
        let server = SocketAddr::from(([192, 0, 2, 1], 3478));
        StunClient::new(server, 0).receive(Time::ZERO, server, bytes).then_some(())
    },
};

/// A reply in NAT-PMP or PCP.
pub const ROUTER: Target = Target {
    name: "router",
    seeds: || {
        let mapping = b"\x11\0\0\0\x13\xa5\x13\xa5\0\0\0\0\0\0\0\0\0\0\xff\xff\xc0\0\x02\x01";
        vec![
            b"\0\x80\0\0\0\0\0\x01\xc0\0\x02\x01".into(),
            b"\0\x81\0\0\0\0\0\x01\x13\xa5\x13\xa5\0\0\0\x78".into(),
            [&b"\x02\x81\0\0\0\0\0\x78"[..], &[0; 28], mapping].concat(),
        ]
    },
    run: |bytes| ticlock_udp::decode_router_answer(bytes).then_some(()),
};
