//! Turning a password into a strong secret with SPAKE2, and limiting how fast it can be guessed.
//!
//! An exchange tests one guess, and a capture of it tests none. Its secret stands in for the
//! match's in the guest's first handshake, which therefore fails if the passwords differ.

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use spake2::{Ed25519Group, Identity, Password, Spake2};

use super::keys::Keys;
use crate::key::Key;
use crate::rate_limit::RateLimit;
use crate::signature::derive;
use crate::wire::handshake::{Open, Refusal};
use crate::{Time, wire};

const EXCHANGE_LIFE: Duration = Duration::from_secs(10);

pub(super) type Exchange = Spake2<Ed25519Group>;

/// The guest's half, and its message.
pub(super) fn start(keys: &mut Keys, password: &str, nonce: Key) -> (Exchange, Vec<u8>) {
    let (guest, member) = identities(nonce);
    Exchange::start_a_with_rng(&Password::new(password), &guest, &member, &mut keys.random)
}

fn identities(nonce: Key) -> (Identity, Identity) {
    (Identity::new(&nonce.0), Identity::new(b"ticlock"))
}

/// The half of a member who knows the password.
pub(super) struct PasswordCheck {
    password: String,
    cookie_secret: [u8; 32],
    /// The limits bound both lists.
    attempts: Vec<Attempt>,
    guesses_by_network: BTreeMap<IpAddr, RateLimit<5, 12_000>>,
    guesses: RateLimit<30, 1000>,
}

struct Attempt {
    source: SocketAddr,
    nonce: Key,
    since: Time,
    reply: Vec<u8>,
    secret: Vec<u8>,
    is_judged: bool,
}

impl PasswordCheck {
    pub fn new(keys: &mut Keys, password: String) -> PasswordCheck {
        PasswordCheck {
            password,
            cookie_secret: keys.bytes(),
            attempts: Vec::new(),
            guesses_by_network: BTreeMap::new(),
            guesses: RateLimit::default(),
        }
    }

    /// A guest returns this first, so that it cannot spend another address's guesses.
    pub fn cookie(&self, source: SocketAddr, nonce: Key) -> Key {
        Key(derive(&self.cookie_secret, &wire::append(Vec::new(), &(source, nonce))))
    }

    pub fn answer(
        &mut self,
        now: Time,
        keys: &mut Keys,
        (source, nonce): (SocketAddr, Key),
        theirs: &[u8],
    ) -> Option<Open> {
        self.attempts.retain(|attempt| now < attempt.since + EXCHANGE_LIFE);
        if let Some(attempt) = self.attempt(source, nonce) {
            return Some(Open::PakeReply { nonce, message: attempt.reply.clone() });
        }
        self.guesses_by_network.retain(|_, guesses| !guesses.is_full(now));
        let mut own = self.guesses_by_network.get(&network_of(source)).copied().unwrap_or_default();
        if !(own.take(now) && self.guesses.take(now)) {
            return Some(Open::Refused { nonce, refusal: Refusal::TooManyGuesses });
        }
        self.guesses_by_network.insert(network_of(source), own);
        let ((guest, member), password) = (identities(nonce), Password::new(&self.password));
        let (exchange, reply) =
            Exchange::start_b_with_rng(&password, &guest, &member, &mut keys.random);
        let (secret, message) = (exchange.finish(theirs).ok()?, reply.clone());
        self.attempts.push(Attempt { source, nonce, since: now, reply, secret, is_judged: false });
        Some(Open::PakeReply { nonce, message })
    }

    fn attempt(&mut self, source: SocketAddr, nonce: Key) -> Option<&mut Attempt> {
        self.attempts.iter_mut().find(|it| (it.source, it.nonce) == (source, nonce))
    }

    /// What this guest has too, if its password is right.
    pub fn secret(&mut self, source: SocketAddr, nonce: Key) -> Option<Vec<u8>> {
        Some(self.attempt(source, nonce)?.secret.clone())
    }

    /// A right password is no guess. Returns whether the verdict is news.
    pub fn judge(&mut self, source: SocketAddr, nonce: Key, is_right: bool) -> bool {
        let attempt = self.attempt(source, nonce);
        let is_news = attempt.is_some_and(|it| !std::mem::replace(&mut it.is_judged, true));
        if is_news && is_right {
            self.guesses.give_back();
            self.guesses_by_network.entry(network_of(source)).and_modify(RateLimit::give_back);
        }
        is_news
    }
}

/// One home has a whole /64 of IPv6.
fn network_of(source: SocketAddr) -> IpAddr {
    match source.ip().to_canonical() {
        IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
        ip => ip,
    }
}
