//! A machine's key, and signing with it.

use std::net::SocketAddr;

use ed25519_dalek::{Signer, SigningKey, VerifyingKey};
use hkdf::Hkdf;
use serde::{Deserialize, Serialize};
use sha2::Sha256;

use crate::Profile;
use crate::address::private_address;

/// HKDF-SHA-256.
pub(crate) fn derive<const N: usize>(secret: &[u8], purpose: &[u8]) -> [u8; N] {
    let mut key = [0; N];
    Hkdf::<Sha256>::new(None, secret).expand(purpose, &mut key).expect("the key is short");
    key
}

/// An Ed25519 key. Its X25519 form is the one that sessions prove.
pub(crate) struct MachineKey(SigningKey);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Signature {
    key: [u8; 32],
    halves: [[u8; 32]; 2],
}

impl MachineKey {
    pub fn of(profile: &Profile) -> MachineKey {
        let secret = profile.key.map_or(profile.all_entropy(), Vec::from);
        MachineKey(SigningKey::from_bytes(&derive(&secret, b"machine key")))
    }

    /// The private half, and the public.
    pub fn for_key_exchange(&self) -> ([u8; 32], [u8; 32]) {
        (self.0.to_scalar_bytes(), self.0.verifying_key().to_montgomery().to_bytes())
    }

    pub fn sign(&self, message: &[u8]) -> Signature {
        let signature = self.0.sign(message);
        let halves = [*signature.r_bytes(), *signature.s_bytes()];
        Signature { key: self.0.verifying_key().to_bytes(), halves }
    }
}

impl Signature {
    pub fn is_by(&self, signer: SocketAddr, message: &[u8]) -> bool {
        let signature = ed25519_dalek::Signature::from_components(self.halves[0], self.halves[1]);
        VerifyingKey::from_bytes(&self.key).is_ok_and(|key| {
            private_address(&key.to_montgomery().to_bytes(), signer.port()) == signer
                && key.verify_strict(message, &signature).is_ok()
        })
    }
}
