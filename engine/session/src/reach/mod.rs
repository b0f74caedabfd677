//! Getting reachable from the internet, and giving the user a link and the truth about it.
//!
//! The [`Network`](crate::Network) does what can block: it reads the routes, talks to the router and
//! looks names up. Each answer comes through a [`Watch`]. STUN is spoken here, because it has to use
//! the match's own socket.

mod diagnosis;
mod enquiries;
mod facts;
mod stun;
mod watch;

use std::net::SocketAddr;
use std::time::Duration;

use ticlock_net::transport::Transport;
use ticlock_net::{Datagram, Invitation, Time};

use crate::event::Event;
pub use diagnosis::Diagnosis;
use enquiries::Enquiries;
pub use enquiries::{Enquiry, Lookup};
use facts::Facts;
pub use facts::{MappingProtocol, OwnAddresses, RouterAnswer, is_public, is_unicast};
pub use stun::{STUN_PORT, StunClient};
pub use watch::{Reporter, Watch};

const POLL_INTERVAL: Duration = Duration::from_millis(100);
/// After this, the user is told what is known. A later answer still counts.
const PATIENCE: Duration = Duration::from_secs(8);

/// How a member of a private room can let friends in.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct InvitationView {
    /// `None` while it is being made.
    pub link: Option<Invitation>,
    /// Whether it will work.
    pub diagnosis: Diagnosis,
    /// Whether this member has tried to make itself reachable.
    pub invites: bool,
}

#[derive(Default)]
pub struct Reach {
    enquiries: Enquiries,
    /// The link that this member joined by.
    came_by: Option<Invitation>,
    /// When to stop waiting, which is known from the first update after an enquiry.
    deadline: Option<Time>,
    next_poll: Time,
    /// Those that the transport has been given.
    addresses: Vec<SocketAddr>,
    view: Option<InvitationView>,
    told_diagnosis: Option<Diagnosis>,
    told_link: Option<Invitation>,
    is_link_wanted: bool,
}

impl Reach {
    pub fn new(came_by: Option<Invitation>) -> Self {
        Self { came_by, ..Self::default() }
    }

    pub fn enquire(&mut self, enquiry: Enquiry) {
        self.enquiries.add(enquiry);
        (self.deadline, self.next_poll) = (None, Time::ZERO);
    }

    /// Says whether the datagram was its own.
    pub fn receive(&mut self, now: Time, from: SocketAddr, bytes: &[u8]) -> bool {
        self.enquiries.receive(now, from, bytes)
    }

    pub fn wake_at(&self) -> Option<Time> {
        self.enquiries.has_begun().then_some(self.next_poll)
    }

    /// `None` in an open room.
    pub fn view(&self) -> Option<&InvitationView> {
        self.view.as_ref()
    }

    /// Does the work that is due, and gives any news. An open room has no `transport`.
    pub fn update(
        &mut self,
        now: Time,
        transport: Option<&mut Transport>,
        send: &mut dyn FnMut(&Datagram),
    ) -> Vec<Event> {
        if self.wake_at().is_none_or(|due| now < due) {
            return Vec::new();
        }
        self.next_poll = now + POLL_INTERVAL;
        let Some(facts) = self.enquiries.facts() else { return Vec::new() };
        self.enquiries.stun_request(now).inspect(|request| send(request));
        let deadline = *self.deadline.get_or_insert(now + PATIENCE);
        let is_settled = now >= deadline || self.enquiries.are_all_answered_by(&facts);
        self.view = transport.map(|transport| {
            let addresses = facts.addresses();
            if std::mem::replace(&mut self.addresses, addresses) != self.addresses {
                transport.set_addresses(self.addresses.clone());
            }
            self.view_of(&facts, is_settled, transport.invitation())
        });
        let mut news = if is_settled { self.news(&facts) } else { Vec::new() };
        news.extend(self.answer().into_iter().flatten());
        news
    }

    /// A link is held back until it is settled, as the first one printed is the one that gets sent.
    fn view_of(&self, facts: &Facts, is_settled: bool, own: Option<Invitation>) -> InvitationView {
        let invites = self.enquiries.asks_router();
        let (link, diagnosis) = match &self.came_by {
            _ if invites && is_settled => (own, Diagnosis::of(facts)),
            _ if invites => (None, Diagnosis::pending()),
            Some(link) => (Some(link.clone()), Diagnosis::passed_on()),
            None => (own, Diagnosis::untried()),
        };
        InvitationView { link, diagnosis, invites }
    }

    fn news(&mut self, facts: &Facts) -> Vec<Event> {
        let (diagnosis, link) = match self.view.clone().filter(|view| view.invites) {
            Some(view) => (Some(view.diagnosis), view.link),
            None => (Diagnosis::of_stun(facts), None),
        };
        let diagnosis = if_new(diagnosis, &mut self.told_diagnosis).map(Event::Reachability);
        let link = if_new(link, &mut self.told_link);
        let link = link.map(|link| Event::Invitation { link, was_asked_for: false });
        diagnosis.into_iter().chain(link).collect()
    }

    /// Has the link told as soon as there is one, for `/invite`.
    pub fn ask_for_link(&mut self) {
        (self.is_link_wanted, self.next_poll) = (true, Time::ZERO);
    }

    fn answer(&mut self) -> Option<[Event; 2]> {
        let view = self.view.as_ref().filter(|_| self.is_link_wanted)?;
        let link = Event::Invitation { link: view.link.clone()?, was_asked_for: true };
        self.is_link_wanted = false;
        Some([Event::Notice(view.diagnosis.headline.clone()), link])
    }
}

fn if_new<T: Clone + PartialEq>(news: Option<T>, told: &mut Option<T>) -> Option<T> {
    news.filter(|news| told.replace(news.clone()).as_ref() != Some(news))
}
