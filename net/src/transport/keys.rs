//! A member's keys and random numbers, and the glue that hands them to `snow`.

use std::net::SocketAddr;

use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use snow::params::{CipherChoice, DHChoice, HashChoice};
use snow::resolvers::{CryptoResolver, DefaultResolver};
use snow::types::{Cipher, Dh, Hash, Random};
use snow::{Builder, HandshakeState};

use crate::address::{PublicKey, private_address};
use crate::key::Key;
use crate::signature::{MachineKey, derive};
use crate::{PROTOCOL_VERSION, Profile};

/// With the shared secret first, a stranger's message is refused before it costs any work.
const PATTERN: &str = "Noise_XXpsk0_25519_ChaChaPoly_SHA256";
const PROLOGUE: [u8; 4] = [b'T', b'L', b'K', PROTOCOL_VERSION];

pub(super) struct Keys {
    pub public: PublicKey,
    pub address: SocketAddr,
    pub random: ChaCha20Rng,
    private: [u8; 32],
}

impl Keys {
    pub fn new(profile: &Profile) -> Keys {
        let mut random = ChaCha20Rng::from_seed(derive(&profile.all_entropy(), b"random"));
        let (private, public) = MachineKey::of(profile).for_key_exchange();
        // Port 0 stands for the sender of a roster.
        let address = private_address(&public, (random.next_u32() as u16).max(1));
        Keys { public, address, random, private }
    }

    pub fn bytes<const N: usize>(&mut self) -> [u8; N] {
        let mut bytes = [0; N];
        self.random.fill_bytes(&mut bytes);
        bytes
    }

    pub fn nonce(&mut self) -> Key {
        Key(self.bytes())
    }

    pub fn initiator(&mut self, secret: &[u8]) -> HandshakeState {
        self.handshake(secret, |builder| builder.build_initiator())
    }

    pub fn responder(&mut self, secret: &[u8]) -> HandshakeState {
        self.handshake(secret, |builder| builder.build_responder())
    }

    fn handshake(
        &mut self,
        secret: &[u8],
        build: fn(Builder) -> Result<HandshakeState, snow::Error>,
    ) -> HandshakeState {
        let (psk, resolver) = (derive(secret, b"psk"), Box::new(SeededResolver(self.bytes())));
        let state = || {
            let builder = Builder::with_resolver(PATTERN.parse()?, resolver);
            build(builder.prologue(&PROLOGUE)?.local_private_key(&self.private)?.psk(0, &psk)?)
        };
        state().expect("the pattern has all that it needs")
    }
}

/// The usual primitives, with random numbers that come from our caller and not from the system.
struct SeededResolver([u8; 32]);

impl CryptoResolver for SeededResolver {
    fn resolve_rng(&self) -> Option<Box<dyn Random>> {
        Some(Box::new(SeededRandom(ChaCha20Rng::from_seed(self.0))))
    }

    fn resolve_dh(&self, choice: &DHChoice) -> Option<Box<dyn Dh>> {
        DefaultResolver.resolve_dh(choice)
    }

    fn resolve_hash(&self, choice: &HashChoice) -> Option<Box<dyn Hash>> {
        DefaultResolver.resolve_hash(choice)
    }

    fn resolve_cipher(&self, choice: &CipherChoice) -> Option<Box<dyn Cipher>> {
        DefaultResolver.resolve_cipher(choice)
    }
}

struct SeededRandom(ChaCha20Rng);

impl Random for SeededRandom {
    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), snow::Error> {
        self.0.fill_bytes(bytes);
        Ok(())
    }
}
