//! When to make a command, what to send and retransmit, and when to run a tic.

mod classic;
mod clock;
mod delay;
mod lockstep;
mod retransmit;
mod rollback;
mod work;

use crate::io::Io;
use crate::match_state::MatchState;
use crate::wire::packet::Body;
use crate::{Command, Seat, SyncMode, Tic};
use classic::Classic;
use lockstep::Lockstep;
use rollback::Predictor;
pub(crate) use work::Work;

pub(crate) enum Pacing<C> {
    Classic(Classic),
    Lockstep(Lockstep<C>),
}

impl<C: Command> Pacing<C> {
    pub fn new(state: &MatchState<C>, fixed_delay: Option<u8>) -> Pacing<C> {
        let lockstep = |predictor| Pacing::Lockstep(Lockstep::new(state, fixed_delay, predictor));
        match state.rules().sync {
            SyncMode::Classic(rules) => {
                Pacing::Classic(Classic::new(rules, state.rules().tic_duration()))
            }
            SyncMode::Lockstep => lockstep(None),
            SyncMode::Rollback(rules) => lockstep(Some(Predictor::new(rules))),
        }
    }

    pub fn next(&mut self, state: &mut MatchState<C>, io: &mut Io) -> Option<Work<C>> {
        match self {
            Pacing::Classic(classic) => classic.try_run_tics(state, io),
            Pacing::Lockstep(lockstep) => lockstep.next(state, io),
        }
    }

    pub fn receive(&mut self, state: &mut MatchState<C>, io: &mut Io, from: Seat, body: &Body) {
        match (self, body) {
            (Pacing::Classic(classic), Body::Classic(packet)) => {
                classic.get_packet(state, io, from, packet)
            }
            (Pacing::Lockstep(lockstep), Body::Lockstep(packet)) => {
                lockstep.receive(state, io, from, packet)
            }
            _ => {}
        }
    }

    /// Starts sending to `seat`.
    pub fn connect(&mut self, state: &MatchState<C>, seat: Seat) {
        match self {
            Pacing::Classic(classic) => classic.connect(seat, state.maketic()),
            Pacing::Lockstep(lockstep) => lockstep.connect(seat, state.maketic()),
        }
    }

    pub fn disconnected(&mut self, state: &MatchState<C>) {
        if let Pacing::Lockstep(lockstep) = self {
            lockstep.disconnected(state);
        }
    }

    /// The tic that the shared clock reads. Classic mode has none.
    pub fn due(&self) -> Option<Tic> {
        match self {
            Pacing::Classic(_) => None,
            Pacing::Lockstep(lockstep) => Some(lockstep.due()),
        }
    }

    pub fn fix_delay(&mut self, tics: Option<u8>) {
        if let Pacing::Lockstep(lockstep) = self {
            lockstep.fix_delay(tics);
        }
    }

    /// The confirmed state has been repaired.
    pub fn state_replaced(&mut self) {
        if let Pacing::Lockstep(lockstep) = self {
            lockstep.state_replaced();
        }
    }
}
