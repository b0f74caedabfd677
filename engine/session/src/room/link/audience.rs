//! Passing the room's news on to spectators for whom it has no place.
//!
//! The coordinator sends such a *listener* to a spectator who is a member. Each passes the news to a few,
//! and sends any more down to those in turn, so a large audience costs the coordinator nothing.

use std::net::SocketAddr;

use ticlock_net::Time;

use super::AWAY_AFTER;
use super::client::{Client, Clients};
use crate::room::channel::Segment;
use crate::room::state::{MemberId, RoomState};
use crate::room::wire::{Body, Request, Update};

const FANOUT: usize = 4;

#[derive(Default)]
pub struct Audience {
    listeners: Clients,
    turn: usize,
}

impl Audience {
    pub fn listeners(&self) -> &Clients {
        &self.listeners
    }

    /// Returns what to answer, if the segment is not taken.
    pub fn receive(
        &mut self,
        now: Time,
        (id, address): (MemberId, SocketAddr),
        connection: u32,
        segment: Segment,
    ) -> Option<Body> {
        let count = self.listeners.iter().count();
        if count >= FANOUT && self.listeners.iter().all(|it| it.id != id) && segment.is_opening() {
            self.turn += 1;
            let &Client { id, address, .. } = self.listeners.iter().nth(self.turn % count)?;
            return Some(Body::Overflow(id, address));
        }
        let taken = self.listeners.receive::<Request>(now, (id, address), connection, segment);
        taken.is_err().then_some(Body::Reset { connection })
    }

    pub fn part(&mut self, id: MemberId) {
        self.listeners.remove(id);
    }

    pub fn pass_on(&mut self, update: &Update) {
        match update {
            Update::State(_) => self.listeners.state_changed(),
            Update::Chat { is_to_team: false, .. } | Update::Announcement(_) => {
                self.listeners.send(update, |_| true)
            }
            Update::Chat { .. } | Update::Notice(_) | Update::Kicked => {}
        }
    }

    pub fn poll(&mut self, now: Time, state: Option<&RoomState>) -> Vec<(SocketAddr, Body)> {
        self.listeners.forget_those_silent(now, AWAY_AFTER);
        state.into_iter().for_each(|state| self.listeners.send_state(state));
        self.listeners.poll(now)
    }
}
