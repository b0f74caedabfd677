//! The transport under a private room. It lasts as long as the room, whatever matches that plays.

use std::net::SocketAddr;

use ticlock_net::transport::{Entry, Transport, is_private};
use ticlock_net::{Datagram, Event as NetEvent, Invitation, Time};

use crate::event::Event;
use crate::network::{Interface, own_address};
use crate::plan::{Plan, Role};

pub struct Private {
    pub transport: Transport,
    /// The member to call once we are in, if not the one who lets us in.
    target: Option<SocketAddr>,
    /// Where the socket is bound, once it is.
    bound: Option<SocketAddr>,
}

impl Private {
    /// `None` for an open match.
    pub fn open(plan: &mut Plan) -> Option<Self> {
        let (profile, mut target) = (&plan.profile, None);
        let transport = match (&plan.role, &plan.invitation) {
            (Role::Host(_), _) if plan.invite || profile.password.is_some() => {
                Transport::host(profile)
            }
            (Role::Guest(options, _), Some(invitation)) => {
                target = Some(options.address).filter(|&address| is_private(address));
                Transport::invited(profile, invitation, options.patience)
            }
            (Role::Guest(options, _), None) => {
                Transport::with_password(profile, options.address, options.patience)?
            }
            _ => return None,
        };
        plan.profile.set_private_address(transport.address());
        Some(Self { transport, target, bound: None })
    }

    pub fn set_bound(&mut self, bound: SocketAddr, interfaces: &[Interface]) {
        let outward = interfaces.iter().filter(|it| !it.ip.is_loopback());
        let addresses = match bound.ip().is_unspecified() {
            true => outward.map(|it| SocketAddr::from((it.ip, bound.port()))).collect(),
            false => vec![bound],
        };
        self.transport.set_addresses(addresses);
        self.bound = Some(bound);
    }

    /// What lets this machine's bots in.
    pub fn local_invitation(&self) -> Option<Invitation> {
        self.transport.invitation_to(vec![own_address(self.bound?)])
    }

    /// How a guest's call was answered, once.
    pub fn take_entry(&mut self) -> Option<Entry> {
        Some(match self.transport.take_entry()? {
            Entry::Private(member) => Entry::Private(self.target.unwrap_or(member)),
            entry => entry,
        })
    }

    /// Runs the timers, and sends what is due. Returns when to be called again.
    pub fn update(
        &mut self,
        now: Time,
        send: &mut dyn FnMut(&Datagram),
        news: &mut Vec<Event>,
    ) -> Time {
        self.transport.update(now);
        std::iter::from_fn(|| self.transport.next_datagram()).for_each(|datagram| send(&datagram));
        while let Some(NetEvent::TurnedAway { address, reason }) = self.transport.next_event() {
            news.push(Event::TurnedAway { address, reason });
        }
        self.transport.wake_at()
    }
}
