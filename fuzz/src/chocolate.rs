//! Datagrams of Chocolate Doom's protocol.

use ticlock_chocolate::wire::{Packet, Sender, Turning};

use crate::Target;

/// One datagram, read in each of the four ways. What parses must survive being written again.
pub const CHOCOLATE: Target = Target { name: "chocolate", seeds, run };

fn seeds() -> Vec<Vec<u8>> {
    let sums = [7; 40];
    let hello = b"\0\0\x56\xab\xe1\x8cDoom\0\x01CHOCOLATE_DOOM_0\0\x02\x01\0\0\x04\x01";
    vec![
        [&hello[..], &sums, b"\0Ada\0"].concat(),
        [&b"\0\x04\x01\0\0\x04\x01\0Ada\0here\0"[..], &sums, b"\x01"].concat(),
        b"\x80\x05\x02\x01\x01\x01\0\0\0\x01\x01\x02\x04\0\x01\0\0\0\0\xff\x40\x02\x01\0\0".into(),
        b"\0\x06\x42\x41\x02\0\x18\x04\0\0\0\x18\x06\0\0\x20".into(),
        b"\0\x06\x41\x02\0\x1a\x01\x04\0\0\0\x18\x01\x06\0\0\x20".into(),
        b"\0\x0eDoom\0\0\0\x08\x04\0Server\0\x01CHOCOLATE_DOOM_0\0".into(),
    ]
}

fn run(bytes: &[u8]) -> Option<()> {
    let mut parsed = None;
    for sender in [Sender::Client, Sender::Server] {
        for turning in [Turning::Fine, Turning::Coarse] {
            let rewrite = |it: &[u8]| Some(Packet::parse(it, sender, turning)?.to_bytes(turning));
            if let Some(written) = rewrite(bytes) {
                assert_eq!(rewrite(&written), Some(written));
                parsed = Some(());
            }
        }
    }
    parsed
}
