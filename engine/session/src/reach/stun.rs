//! Asking a STUN server (RFC 8489) what address a socket has, to the internet.

use std::net::SocketAddr;
use std::time::Duration;

use stun_types::attribute::XorMappedAddress;
use stun_types::message::{
    BINDING, Message, MessageClass, MessageType, MessageWrite, MessageWriteVec, TransactionId,
};
use ticlock_net::{Datagram, Time};

use super::facts::StunAnswer;

/// The standard one.
pub const STUN_PORT: u16 = 3478;

const RESEND_INTERVAL: Duration = Duration::from_millis(500);
const TRIES: u8 = 8;
/// A NAT may forget a quiet port after 30 seconds.
const REFRESH_INTERVAL: Duration = Duration::from_secs(20);

/// Asks one server again and again, and keeps its answer.
pub struct StunClient {
    server: SocketAddr,
    /// Only an answer that repeats it counts, so nobody off the path can forge one.
    transaction: TransactionId,
    tries: u8,
    next_request: Time,
    answer: Option<StunAnswer>,
}

impl StunClient {
    /// `secret` numbers the first transaction.
    pub fn new(server: SocketAddr, secret: u128) -> Self {
        Self {
            server,
            transaction: secret.into(),
            tries: 0,
            next_request: Time::ZERO,
            answer: None,
        }
    }

    /// Goes over to another server, as when its name has moved.
    pub fn set_server(&mut self, server: SocketAddr) {
        self.server = server;
    }

    /// An address stands until another is heard, so that a server's outage changes no link.
    pub fn answer(&self) -> Option<StunAnswer> {
        self.answer.clone()
    }

    /// The request that is due, if any.
    pub fn request(&mut self, now: Time) -> Option<Datagram> {
        if now < self.next_request {
            return None;
        }
        if self.tries == TRIES {
            self.answer.get_or_insert(StunAnswer::Silent(self.server));
            self.end_transaction(now);
            return None;
        }
        (self.tries, self.next_request) = (self.tries + 1, now + RESEND_INTERVAL);
        let kind = MessageType::from_class_method(MessageClass::Request, BINDING);
        let bytes = Message::builder(kind, self.transaction, MessageWriteVec::new()).finish();
        Some(Datagram { to: self.server, bytes })
    }

    /// Says whether the datagram was the answer to its request.
    pub fn receive(&mut self, now: Time, from: SocketAddr, bytes: &[u8]) -> bool {
        let Some(seen) = (from == self.server).then(|| self.read(bytes)).flatten() else {
            return false;
        };
        self.answer = Some(StunAnswer::SeenAt(seen));
        self.end_transaction(now);
        true
    }

    fn read(&self, bytes: &[u8]) -> Option<SocketAddr> {
        let message = Message::from_bytes(bytes).ok()?;
        let seen = message.attribute::<XorMappedAddress>().ok()?.addr(self.transaction);
        let is_ours = message.transaction_id() == self.transaction;
        (is_ours && message.has_class(MessageClass::Success) && seen.port() != 0).then_some(seen)
    }

    fn end_transaction(&mut self, now: Time) {
        self.transaction = u128::from(self.transaction).wrapping_add(1).into();
        (self.tries, self.next_request) = (0, now + REFRESH_INTERVAL);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// The transaction and the address of RFC 5769's sample response.
    const TRANSACTION: u128 = 0xb7e7_a701_bc34_d686_fa87_dfae;
    const RESPONSE: &[u8] = b"\x01\x01\x00\x0c\x21\x12\xa4\x42\xb7\xe7\xa7\x01\xbc\x34\xd6\x86\
        \xfa\x87\xdf\xae\x00\x20\x00\x08\x00\x01\xa1\x47\xe1\x12\xa6\x43";

    fn server() -> SocketAddr {
        "198.51.100.1:3478".parse().unwrap()
    }

    #[test]
    fn only_the_servers_answer_to_the_open_request_counts() {
        let mut client = StunClient::new(server(), TRANSACTION);
        assert_eq!(client.request(Time::ZERO).unwrap().bytes[4..], RESPONSE[4..20]);
        assert!(!client.receive(Time::ZERO, "198.51.100.2:3478".parse().unwrap(), RESPONSE));
        assert!(client.receive(Time::ZERO, server(), RESPONSE));
        assert_eq!(client.answer(), Some(StunAnswer::SeenAt("192.0.2.1:32853".parse().unwrap())));
        assert!(!client.receive(Time::ZERO, server(), RESPONSE));
        assert!(client.request(RESEND_INTERVAL).is_none());
        assert!(client.request(REFRESH_INTERVAL).is_some());
    }

    #[test]
    fn a_silent_server_is_given_up_on_and_later_asked_again() {
        let mut client = StunClient::new(server(), TRANSACTION);
        let mut asked = |steps: std::ops::Range<u32>| {
            steps.filter_map(|step| client.request(RESEND_INTERVAL * step)).count()
        };
        assert_eq!([asked(0..40), asked(40..80)], [usize::from(TRIES); 2]);
        assert_eq!(client.answer(), Some(StunAnswer::Silent(server())));
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 4096,
            rng_seed: RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn a_damaged_answer_is_never_a_panic(
            damage in prop::collection::vec((0..64_usize, any::<u8>()), 1..4),
            length in prop_oneof![Just(RESPONSE.len()), 0..64_usize],
        ) {
            let mut bytes = RESPONSE.to_vec();
            bytes.resize(64, 0);
            damage.into_iter().for_each(|(at, byte)| bytes[at] = byte);
            let mut client = StunClient::new(server(), TRANSACTION);
            let is_taken = client.receive(Time::ZERO, server(), &bytes[..length]);
            prop_assert!(!is_taken || bytes[4..20] == RESPONSE[4..20]);
        }
    }
}
