//! In a private match, finding out that a sponsor feeds us a game that the others do not have.
//!
//! Every few seconds one other member, the *witness*, is asked for its chain of checksums at a tic that
//! we have run. If that differs, or it is far ahead, or silent, the players are asked, and most decide.

use std::net::SocketAddr;
use std::time::Duration;

use crate::io::{Io, Repeat};
use crate::key::Key;
use crate::time::millis;
use crate::wire::handshake::Open;
use crate::{Tic, Time};

const PERIOD: Duration = Duration::from_secs(5);
const RESEND: Duration = millis(300);
/// Long enough to make a session with a member that we have yet to meet.
const ANSWER_TIME: Duration = Duration::from_secs(2);
/// A sponsor that is this far behind the others is keeping tics from us.
const STALLED_TICS: u32 = 350;

#[derive(Default)]
pub(super) struct CrossCheck {
    round: Option<Round>,
    next_at: Time,
    resend: Repeat,
    /// Every player has been asked once, which has also made our sessions with them.
    pub has_met_players: bool,
}

struct Round {
    since: Time,
    claim: (Tic, u32),
    /// How far our sponsor had fed us.
    newest: Tic,
    /// With whether each agrees, once it has answered. One that does not know the tic abstains.
    asked: Vec<(SocketAddr, Option<Option<bool>>)>,
    is_of_players: bool,
}

/// What a follower has, and who can vouch for it.
pub(super) struct Evidence {
    pub offer: Key,
    pub claim: (Tic, u32),
    pub newest: Tic,
    pub witness: Option<SocketAddr>,
    /// None of them on the sponsor's machine.
    pub players: Vec<SocketAddr>,
}

impl CrossCheck {
    /// Has the next round start at once, as there is a new sponsor or a new state to check.
    pub fn restart(&mut self) {
        (self.round, self.next_at) = (None, Time::ZERO);
    }

    pub fn is_due(&self, io: &mut Io) -> bool {
        self.round.is_some() || io.reached(self.next_at)
    }

    /// Returns whether the sponsor is outvoted.
    pub fn update(&mut self, io: &mut Io, evidence: Evidence) -> bool {
        if self.round.is_none() {
            self.ask(io, &evidence, evidence.witness);
        }
        let Some(round) = &self.round else { return false };
        let mut silent = round.asked.iter().filter(|(_, answer)| answer.is_none()).peekable();
        if silent.peek().is_some() && !io.reached(round.since + ANSWER_TIME) {
            if self.resend.due(io, RESEND) {
                let check = Open::Check { nonce: evidence.offer, tic: round.claim.0 }.encode();
                silent.for_each(|&(member, _)| io.send(member, check.clone()));
            }
            return false;
        }
        let (is_unanswered, [ayes, noes]) =
            (silent.peek().is_some(), [true, false].map(|it| round.count(it)));
        if !round.is_of_players && (noes > 0 || is_unanswered) {
            self.ask(io, &evidence, None);
            return false;
        }
        self.has_met_players |= round.is_of_players;
        (self.round, self.next_at) = (None, io.now + PERIOD);
        // The sponsor has a vote of its own, and a tie leaves things as they are.
        noes > ayes + 1
    }

    fn ask(&mut self, io: &mut Io, evidence: &Evidence, witness: Option<SocketAddr>) {
        let members = witness.map_or(evidence.players.clone(), |witness| vec![witness]);
        // What the witness has said still counts.
        let mut asked = self.round.take().map_or(Vec::new(), |round| round.asked);
        asked.retain(|(member, answer)| answer.is_some() && !members.contains(member));
        asked.extend(members.into_iter().map(|member| (member, None)));
        let Evidence { claim, newest, .. } = *evidence;
        self.round =
            Some(Round { since: io.now, claim, newest, asked, is_of_players: witness.is_none() });
        self.resend.hurry();
        io.wake_by(io.now);
    }

    pub fn receive(&mut self, source: SocketAddr, tic: Tic, chain: Option<u32>, newest: Tic) {
        let Some(round) = self.round.as_mut().filter(|round| round.claim.0 == tic) else { return };
        let is_stalled = newest.since(round.newest) > STALLED_TICS;
        let agrees =
            if is_stalled { Some(false) } else { chain.map(|chain| chain == round.claim.1) };
        let asked = round.asked.iter_mut().filter(|(member, _)| *member == source);
        asked.for_each(|(_, answer)| *answer = Some(agrees));
    }
}

impl Round {
    /// How many machines have given this answer.
    fn count(&self, agrees: bool) -> usize {
        let those = self.asked.iter().filter(|(_, answer)| *answer == Some(Some(agrees)));
        std::collections::BTreeSet::from_iter(those.map(|(member, _)| member.ip())).len()
    }
}
