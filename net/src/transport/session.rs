//! A finished Noise handshake: encrypting datagrams, and refusing any that has been seen before.

use snow::{HandshakeState, StatelessTransportState};

use crate::wire::frame::{ENCRYPTED_MARK, FRAME_MARK};

/// The mark is followed by the low 8 bits of the packet's number or, with this bit, the low 16.
const LONG_NUMBER: u8 = 0x08;
/// After a long run of losses only a long number can be placed, so one comes this often.
const LONG_NUMBER_PERIOD: u64 = 16;
const TAG_BYTES: usize = 16;

pub(super) struct Session {
    noise: StatelessTransportState,
    /// Three bits of it come from the handshake, so a receiver tries few sessions, from any address.
    mark: u8,
    sent: u64,
    window: ReplayWindow,
    /// The handshake's last message, until the other end shows that it has had it.
    pub confirmation: Option<Vec<u8>>,
}

impl Session {
    pub fn new(handshake: HandshakeState, confirmation: Option<Vec<u8>>) -> Option<Session> {
        let mark = ENCRYPTED_MARK | handshake.get_handshake_hash()[0] & 0x07;
        let noise = handshake.into_stateless_transport_mode().ok()?;
        Some(Session { noise, mark, sent: 0, window: ReplayWindow::default(), confirmation })
    }

    pub fn encrypt(&mut self, plaintext: &[u8]) -> Option<Vec<u8>> {
        let [low, high, ..] = self.sent.to_le_bytes();
        let is_long =
            self.sent.is_multiple_of(LONG_NUMBER_PERIOD) || plaintext.first() == Some(&FRAME_MARK);
        let mut datagram =
            if is_long { vec![self.mark | LONG_NUMBER, low, high] } else { vec![self.mark, low] };
        let header_bytes = datagram.len();
        datagram.resize(header_bytes + plaintext.len() + TAG_BYTES, 0);
        self.noise.write_message(self.sent, plaintext, &mut datagram[header_bytes..]).ok()?;
        self.sent += 1;
        Some(datagram)
    }

    pub fn decrypt(&mut self, datagram: &[u8]) -> Option<Vec<u8>> {
        let (number, ciphertext) = match *datagram {
            [mark, low, ref rest @ ..] if mark == self.mark => {
                (self.window.expand(low.into(), 8), rest)
            }
            [mark, low, high, ref rest @ ..] if mark == self.mark | LONG_NUMBER => {
                (self.window.expand(u16::from_le_bytes([low, high]), 16), rest)
            }
            _ => return None,
        };
        self.window.is_new(number).then_some(())?;
        let mut plaintext = vec![0; ciphertext.len().checked_sub(TAG_BYTES)?];
        self.noise.read_message(number, ciphertext, &mut plaintext).ok()?;
        self.window.insert(number);
        self.confirmation = None;
        Some(plaintext)
    }
}

/// Which of the latest 128 packets have come. Any that is older is refused.
#[derive(Default)]
struct ReplayWindow {
    newest: u64,
    /// Bit `n` is for packet `newest - n`.
    seen: u128,
}

impl ReplayWindow {
    /// The nearest number with these low bits. A wrong guess only fails to decrypt.
    fn expand(&self, short: u16, bits: u32) -> u64 {
        let distance = u64::from(short).wrapping_sub(self.newest) << (64 - bits);
        self.newest.saturating_add_signed(distance.cast_signed() >> (64 - bits))
    }

    fn is_new(&self, number: u64) -> bool {
        self.newest.checked_sub(number).is_none_or(|age| age < 128 && self.seen >> age & 1 == 0)
    }

    fn insert(&mut self, number: u64) {
        if number > self.newest {
            self.seen = self.seen.unbounded_shl((number - self.newest) as u32);
            self.newest = number;
        }
        self.seen |= 1 << (self.newest - number);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_packet_is_new_once_in_any_order_and_across_the_wrap_of_its_short_number() {
        let mut window = ReplayWindow::default();
        let mut arrives = |number: u64| {
            let is_new = window.expand(number as u16, 16) == number && window.is_new(number);
            is_new.then(|| window.insert(number)).is_some()
        };
        let cases = [(0, true), (0, false), (5, true), (3, true), (3, false), (30_000, true)];
        let later = [(60_000, true), (65_540, true), (65_530, true), (65_412, false), (5, false)];
        for (number, is_new) in cases.into_iter().chain(later) {
            assert_eq!(arrives(number), is_new, "{number}");
        }
    }
}
