//! A peer with a password, whose datagrams pass through a transport of its own.

use std::panic::AssertUnwindSafe;

use super::{Peer, Role};
use crate::handshake::client::HandshakeClient;
use crate::transport::{Entry, Transport};
use crate::{Command, Ending, PlayerInfo, Profile, Seat, Time};

/// `snow`'s boxed ciphers would otherwise take unwind safety away from every `Peer`.
pub(super) type OwnTransport = AssertUnwindSafe<Box<Transport>>;

/// The transport that `open` makes, unless there is no password or the caller runs one already.
pub(super) fn own_transport(
    profile: &mut Profile,
    open: impl FnOnce(&Profile) -> Option<Transport>,
) -> Option<OwnTransport> {
    profile.password.as_ref().filter(|_| profile.private_address().is_none())?;
    let transport = open(profile)?;
    profile.set_private_address(transport.address());
    Some(AssertUnwindSafe(Box::new(transport)))
}

impl<C: Command> Peer<C> {
    /// Tells a guest what came of its transport's call. Until then it is not to be driven.
    #[doc(hidden)]
    pub fn enter_by(&mut self, now: Time, entry: Entry) {
        self.io.now = self.io.now.max(now);
        self.wake();
        let address = match entry {
            Entry::Private(member) => member,
            Entry::Open(address) => {
                self.transport = None;
                self.profile.make_open();
                address
            }
            Entry::Failed(error) => return self.end(Ending::Failed(error)),
        };
        if let Role::Joining(guest) = &mut self.role {
            guest.client = HandshakeClient::new(self.io.now, address, &self.profile);
        }
    }

    /// Says which of [`Peer::players`] `transport` reaches through a relay.
    #[doc(hidden)]
    pub fn mark_relays(&self, transport: &Transport, players: &mut [PlayerInfo]) {
        let Some((roster, _)) = self.roster() else { return };
        for player in players {
            let relay = roster.player(player.seat).and_then(|it| transport.relay_to(it.address));
            let is_relay = |&seat: &Seat| roster.player(seat).map(|it| it.address) == relay;
            (player.is_relayed, player.relay) =
                (relay.is_some(), roster.players().iter().find(is_relay));
        }
    }

    pub(super) fn is_dialling(&self) -> bool {
        matches!(self.role, Role::Joining(_))
            && self.transport.as_ref().is_some_and(|transport| transport.is_dialling())
    }

    /// Hands the transport what there is to send, and runs its timers.
    pub(super) fn update_transport(&mut self) {
        let (io, Some(transport)) = (&mut self.io, &mut self.transport) else { return };
        io.datagrams.drain(..).for_each(|datagram| transport.send(io.now, datagram));
        transport.update(io.now);
        std::iter::from_fn(|| transport.next_event()).for_each(|event| io.emit(event));
        let (ours, theirs) = (&mut io.stats, transport.stats());
        (ours.bytes_sent, ours.bytes_received) = (theirs.bytes_sent, theirs.bytes_received);
        ours.datagrams_sent = theirs.datagrams_sent;
        if let Some(entry) = transport.take_entry().filter(|_| !matches!(self.role, Role::Over)) {
            self.enter_by(self.io.now, entry);
        }
    }
}
