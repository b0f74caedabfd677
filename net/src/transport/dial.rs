//! A guest's first session, made with an invitation or a password.

use std::net::SocketAddr;
use std::time::Duration;

use super::handshake::{Established, Initiator};
use super::keys::Keys;
use super::password::{self, Exchange};
use crate::invitation::Secret;
use crate::io::{Io, Repeat};
use crate::key::Key;
use crate::time::millis;
use crate::wire::handshake::{Open, Refusal};
use crate::{Invitation, JoinError, PROTOCOL_VERSION, Time};

const RETRY: Duration = millis(150);

/// How a guest's call was answered.
#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    /// By the member with this private address.
    Private(SocketAddr),
    /// By a match at this address that has no password. The transport is of no more use.
    Open(SocketAddr),
    /// It did not get in.
    Failed(JoinError),
}

pub(super) struct Dial {
    pub addresses: Vec<SocketAddr>,
    /// Whose session is being confirmed.
    pub member: Option<SocketAddr>,
    pub entry: Option<Entry>,
    nonce: Key,
    password: Option<String>,
    exchange: Option<Exchange>,
    initiator: Option<Initiator>,
    /// What to repeat until it is answered.
    request: Option<Vec<u8>>,
    /// The reason to give if nothing better comes in time.
    failure: JoinError,
    patience: Duration,
    gives_up_at: Option<Time>,
    retry: Repeat,
}

impl Dial {
    pub fn invited(keys: &mut Keys, invitation: &Invitation, patience: Duration) -> Dial {
        let addresses = invitation.addresses().to_vec();
        let mut dial =
            Dial::new(keys, JoinError::Unreachable(addresses.clone()), addresses, patience);
        dial.initiate(keys, &invitation.0.secret, Some(invitation.member()));
        dial
    }

    pub fn with_password(
        keys: &mut Keys,
        address: SocketAddr,
        password: String,
        patience: Duration,
    ) -> Dial {
        let dial = Dial::new(keys, JoinError::NoAnswer(address), vec![address], patience);
        let request = Some(Open::ConnectRequest { nonce: dial.nonce }.encode());
        Dial { password: Some(password), request, ..dial }
    }

    fn new(
        keys: &mut Keys,
        failure: JoinError,
        addresses: Vec<SocketAddr>,
        patience: Duration,
    ) -> Dial {
        Dial {
            addresses,
            member: None,
            entry: None,
            nonce: keys.nonce(),
            password: None,
            exchange: None,
            initiator: None,
            request: None,
            failure,
            patience,
            gives_up_at: None,
            retry: Repeat::default(),
        }
    }

    fn initiate(&mut self, keys: &mut Keys, secret: &[u8], to: Option<SocketAddr>) {
        let initiator = Initiator::new(keys, self.nonce, secret, to);
        self.ask(initiator.initiation.clone());
        self.initiator = Some(initiator);
    }

    fn ask(&mut self, request: Vec<u8>) {
        self.request = Some(request);
        self.retry.hurry();
    }

    pub fn update(&mut self, io: &mut Io) {
        if io.reached(*self.gives_up_at.get_or_insert(io.now.saturating_add(self.patience))) {
            self.entry.get_or_insert(Entry::Failed(self.failure.clone()));
        }
        if let Some(request) = self.request.as_ref().filter(|_| self.retry.due(io, RETRY)) {
            self.addresses.iter().for_each(|&address| io.send(address, request.clone()));
        }
    }

    pub fn is_answered_by(&self, message: &Open) -> bool {
        message.nonce() == self.nonce
    }

    /// Returns the session and the match's secret, with the message that completes them.
    pub fn receive(
        &mut self,
        keys: &mut Keys,
        version: u8,
        message: Open,
    ) -> Option<(Established, Secret)> {
        match message {
            Open::OtherVersion { .. } => {
                self.fail(JoinError::OtherVersion { theirs: version, ours: PROTOCOL_VERSION })
            }
            Open::Challenge { locked: false, .. } if self.password.is_some() => {
                self.entry = Some(Entry::Open(self.addresses[0]));
            }
            Open::Challenge { nonce, cookie, .. } => {
                let (exchange, message) = password::start(keys, &self.password.take()?, nonce);
                self.exchange = Some(exchange);
                self.ask(Open::Pake { nonce, cookie, message }.encode());
            }
            Open::PakeReply { message, .. } => {
                let secret = self.exchange.take()?.finish(&message).ok()?;
                self.initiate(keys, &secret, None);
            }
            Open::Response { message, .. } => {
                let (established, secret) = Initiator::finish(&mut self.initiator, keys, &message)?;
                (self.member, self.request) = (Some(established.address), None);
                return Some((established, secret));
            }
            // Another address may yet answer, or a right password free a place among the guesses.
            Open::Refused {
                refusal: it @ (Refusal::WrongInvitation | Refusal::TooManyGuesses),
                ..
            } => {
                self.failure = it.explain(None, &[]);
            }
            Open::Refused { refusal, .. } => self.fail(refusal.explain(None, &[])),
            _ => {}
        }
        None
    }

    fn fail(&mut self, error: JoinError) {
        self.entry = Some(Entry::Failed(error));
    }
}
