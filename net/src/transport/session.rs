//! A finished Noise handshake: encrypting datagrams, and refusing any that has been seen before.

use snow::{HandshakeState, StatelessTransportState};

use crate::wire::frame::ENCRYPTED_MARK;

/// The mark, and the low 16 bits of the packet's number.
const HEADER_BYTES: usize = 3;
const TAG_BYTES: usize = 16;

pub(super) struct Session {
    noise: StatelessTransportState,
    /// Four bits of it come from the handshake, so a receiver tries few sessions, from any address.
    mark: u8,
    sent: u64,
    window: ReplayWindow,
    /// The handshake's last message, until the other end shows that it has had it.
    pub confirmation: Option<Vec<u8>>,
}

impl Session {
    pub fn new(handshake: HandshakeState, confirmation: Option<Vec<u8>>) -> Option<Session> {
        let mark = ENCRYPTED_MARK | handshake.get_handshake_hash()[0] & 0x0f;
        let noise = handshake.into_stateless_transport_mode().ok()?;
        Some(Session { noise, mark, sent: 0, window: ReplayWindow::default(), confirmation })
    }

    pub fn encrypt(&mut self, plaintext: &[u8]) -> Option<Vec<u8>> {
        let mut datagram = vec![0; HEADER_BYTES + plaintext.len() + TAG_BYTES];
        let [low, high, ..] = self.sent.to_le_bytes();
        datagram[..HEADER_BYTES].copy_from_slice(&[self.mark, low, high]);
        self.noise.write_message(self.sent, plaintext, &mut datagram[HEADER_BYTES..]).ok()?;
        self.sent += 1;
        Some(datagram)
    }

    pub fn decrypt(&mut self, datagram: &[u8]) -> Option<Vec<u8>> {
        let (&[mark, low, high], ciphertext) = datagram.split_first_chunk()?;
        let number = self.window.expand(u16::from_le_bytes([low, high]));
        if mark != self.mark || !self.window.is_new(number) {
            return None;
        }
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
    fn expand(&self, short: u16) -> u64 {
        self.newest.saturating_add_signed((short.wrapping_sub(self.newest as u16) as i16).into())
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
            let is_new = window.expand(number as u16) == number && window.is_new(number);
            is_new.then(|| window.insert(number)).is_some()
        };
        let cases = [(0, true), (0, false), (5, true), (3, true), (3, false), (30_000, true)];
        let later = [(60_000, true), (65_540, true), (65_530, true), (65_412, false), (5, false)];
        for (number, is_new) in cases.into_iter().chain(later) {
            assert_eq!(arrives(number), is_new, "{number}");
        }
    }
}
