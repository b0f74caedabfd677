//! The three messages that make a [`Session`]. Each end proves the shared secret and its own key.
//!
//! ```text
//! Initiation (whom it is for)  ->
//!                              <-  Response (key, port, the match's secret)
//! Confirmation (key, port)     ->
//! ```

use std::net::SocketAddr;

use serde::Serialize;
use serde::de::DeserializeOwned;
use snow::HandshakeState;

use super::keys::Keys;
use super::session::Session;
use crate::address::private_address;
use crate::invitation::Secret;
use crate::key::Key;
use crate::wire::handshake::Open;
use crate::{MAX_DATAGRAM_BYTES, wire};

/// An initiation's payload is padded to this, so that the response is shorter.
const INITIATION_PAYLOAD_BYTES: usize = 80;

pub(super) struct Initiator {
    pub nonce: Key,
    /// To repeat until it is answered.
    pub initiation: Vec<u8>,
    /// A guest with a password does not know.
    to: Option<SocketAddr>,
    state: HandshakeState,
}

/// The other end of a handshake that has finished.
pub(super) struct Established {
    pub address: SocketAddr,
    pub session: Session,
}

impl Initiator {
    pub fn new(keys: &mut Keys, nonce: Key, secret: &[u8], to: Option<SocketAddr>) -> Initiator {
        let mut state = keys.initiator(secret);
        let message = write(&mut state, &to, INITIATION_PAYLOAD_BYTES);
        Initiator { nonce, initiation: Open::Initiation { nonce, message }.encode(), to, state }
    }

    /// Finishes the handshake in `slot`, unless `response` is forged.
    pub fn finish(
        slot: &mut Option<Initiator>,
        keys: &Keys,
        response: &[u8],
    ) -> Option<(Established, Secret)> {
        let (port, secret) = read(&mut slot.as_mut()?.state, response)?;
        let Initiator { nonce, to, mut state, .. } = slot.take()?;
        let address = address_of(&state, port).filter(|&it| to.is_none_or(|to| to == it))?;
        let message = write(&mut state, &keys.address.port(), 0);
        let session = Session::new(state, Some(Open::Confirmation { nonce, message }.encode()))?;
        Some((Established { address, session }, secret))
    }
}

pub(super) struct Responder(HandshakeState);

impl Responder {
    /// `None` unless `initiation` was made with `proof`, for us or for anybody.
    pub fn new(keys: &mut Keys, proof: &[u8], initiation: &[u8]) -> Option<Responder> {
        let mut state = keys.responder(proof);
        let to: Option<SocketAddr> = read(&mut state, initiation)?;
        let is_padded = initiation.len() > INITIATION_PAYLOAD_BYTES + size_of_val(&keys.public);
        (is_padded && to.is_none_or(|to| to == keys.address)).then_some(Responder(state))
    }

    pub fn respond(&mut self, keys: &Keys, nonce: Key, secret: Secret) -> Vec<u8> {
        let message = write(&mut self.0, &(keys.address.port(), secret), 0);
        Open::Response { nonce, message }.encode()
    }

    /// Finishes the handshake in `slot`, unless `confirmation` is forged.
    pub fn finish(slot: &mut Option<Responder>, confirmation: &[u8]) -> Option<Established> {
        let port = read(&mut slot.as_mut()?.0, confirmation)?;
        let Responder(state) = slot.take()?;
        Some(Established {
            address: address_of(&state, port)?,
            session: Session::new(state, None)?,
        })
    }
}

fn address_of(state: &HandshakeState, port: u16) -> Option<SocketAddr> {
    let key = state.get_remote_static()?.try_into().ok()?;
    (port != 0).then(|| private_address(key, port))
}

fn write(state: &mut HandshakeState, payload: &impl Serialize, least_bytes: usize) -> Vec<u8> {
    let mut payload = wire::append(Vec::new(), payload);
    payload.resize(payload.len().max(least_bytes), 0);
    let mut message = [0; MAX_DATAGRAM_BYTES];
    // A key of low order can make this fail, and the handshake then gets no further.
    let length = state.write_message(&payload, &mut message).unwrap_or(0);
    message[..length].to_vec()
}

fn read<T: DeserializeOwned>(state: &mut HandshakeState, message: &[u8]) -> Option<T> {
    let mut payload = [0; MAX_DATAGRAM_BYTES];
    let length = state.read_message(message, &mut payload).ok()?;
    wire::parse(&payload[..length])
}
