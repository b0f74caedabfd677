//! Every decoder at once and with no peer, for fuzzing.

use super::commands::unpack_rows;
use super::frame::Frame;
use super::{parse, seal};
use crate::key::Key;
use crate::trace::describe;
use crate::{Offer, Tic};

/// Reads `bytes` as a datagram that lacks only its CRC, as a frame, as an offer and as blocks of
/// history. Says whether they were any of those.
pub fn decode_any(bytes: &[u8]) -> bool {
    let rows = |(_, rows): &(u32, Vec<u8>)| unpack_rows::<[u8; 9]>(rows).count();
    describe(&seal(&[Key::PUBLIC], bytes.to_vec()), Tic(0)).is_some()
        | Frame::decode(bytes).is_some()
        | parse::<Offer>(bytes).is_some_and(|mut offer| offer.validate().is_ok())
        | parse::<Vec<_>>(bytes).is_some_and(|blocks| blocks.iter().map(rows).sum::<usize>() > 0)
}
