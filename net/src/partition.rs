//! Finding the rest of a match again, and settling which side's history goes on.
//!
//! Each side keeps probing the players that it has lost. When a probe is answered, the side with
//! more people wins, then the one that has played more tics, and the other's players come back as
//! followers. Nobody gives way before an answer has shown that the path works in both directions.

use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use crate::address::may_be_from;
use crate::io::{Io, Repeat};
use crate::key::Key;
use crate::match_state::MatchState;
use crate::time::millis;
use crate::wire::probe::{Answer, PartitionProbe, Standing, Verdict};
use crate::{Command, MAX_SEATS, Seats, Tic, Time};

const PROBE_PERIOD: Duration = millis(500);
/// Counted in play since they went away.
const PROBING_TIME: Duration = Duration::from_secs(30 * 60);
/// An older answer may have waited in a socket while things changed.
const ANSWER_LIFE: Duration = Duration::from_secs(2);
/// A lead of fewer tics is a tie, since the figures that are compared are not equally old.
const CLEAR_LEAD_TICS: u32 = 18;
/// How long to run no tic on hearing that we were dropped. Each would have to be undone.
const PAUSE: Duration = millis(600);

/// The other side's history goes on.
pub(crate) struct Defeat {
    /// Where to ask to be let back in.
    pub address: SocketAddr,
    /// From this tic we played without them, if we did.
    pub apart_since: Option<Tic>,
}

#[derive(Default)]
pub(crate) struct PartitionRecovery {
    defeat: Option<Defeat>,
    probe: Repeat,
    paused_until: Time,
    /// The machines that have lately told us of another side.
    rivals: Vec<(IpAddr, Time)>,
}

impl PartitionRecovery {
    pub fn take_defeat(&mut self) -> Option<Defeat> {
        self.defeat.take()
    }

    pub fn is_paused(&self, io: &mut Io) -> bool {
        !io.reached(self.paused_until)
    }

    /// Probes those who are away, and `missed`, who may think that we are.
    pub fn update<C: Command>(
        &mut self,
        state: &MatchState<C>,
        io: &mut Io,
        missed: Seats,
        holding: bool,
    ) {
        let lately = state.gametic() - state.rules().tics_in(PROBING_TIME);
        let mut lost = state
            .roster()
            .iter()
            .filter(|&(seat, member)| match member.left {
                Some(cut) => member.is_away() && cut.tic >= lately,
                None => holding && missed.contains(seat),
            })
            .peekable();
        if lost.peek().is_none() {
            return self.probe.hurry();
        }
        if self.probe.due(io, PROBE_PERIOD) {
            for (_, member) in lost {
                let probe = describe_our_side(state, io, missed, member.identity);
                io.send(member.address, probe.encode(state.roster().key));
            }
        }
    }

    pub fn receive<C: Command>(
        &mut self,
        state: &MatchState<C>,
        io: &mut Io,
        missed: Seats,
        (source, theirs): (SocketAddr, PartitionProbe),
    ) {
        let roster = state.roster();
        if roster.find(theirs.sender).is_some_and(|(_, it)| !may_be_from(source, it.address)) {
            return;
        }
        let seat = roster.seat_of(theirs.sender);
        // If we have not dropped them, we have been waiting for them and played nothing apart.
        let waiting = seat.is_some();
        let dropped_us = match theirs.receiver {
            Standing::Playing => false,
            Standing::Dropped(key) => roster.player(state.me()).is_some_and(|me| me.key == key),
            Standing::Unknown => true,
        };
        if seat == Some(state.me())
            || seat.is_some_and(|it| state.others().contains(it)) && !dropped_us
        {
            return;
        }
        let absent = if waiting { missed.union(theirs.players) } else { missed };
        let mut ours = describe_our_side(state, io, absent, theirs.sender);
        if waiting && theirs.tic > ours.tic + CLEAR_LEAD_TICS * 4 {
            ours.people = 0;
        }
        let is_believed = !state.is_private() || self.is_corroborated(state, io, missed, source);
        let verdict = judge(&ours, &theirs, waiting);
        if waiting && is_believed && verdict == Verdict::Lose {
            self.paused_until = io.now + PAUSE;
        }
        if theirs.answer.is_none_or(|answer| !answer.is_last) {
            let is_last = theirs.answer.is_some();
            ours.answer = Some(Answer { echo: theirs.time, verdict, is_last });
            io.send(source, ours.encode(roster.key));
        }
        let fresh = theirs.answer.filter(|it| it.echo <= io.now && io.since(it.echo) < ANSWER_LIFE);
        let defeated = fresh.is_some_and(|answer| verdict < answer.verdict);
        if defeated && is_believed && state.gametic() < state.end() {
            let cut = roster.find(theirs.sender).and_then(|(_, member)| member.left);
            let apart_since = (!waiting).then(|| cut.map_or(roster.last_departure, |cut| cut.tic));
            self.defeat = Some(Defeat { address: source, apart_since });
        }
    }

    /// Whether as many machines speak of another side as still play on ours. One liar is not enough.
    fn is_corroborated<C: Command>(
        &mut self,
        state: &MatchState<C>,
        io: &Io,
        missed: Seats,
        source: SocketAddr,
    ) -> bool {
        self.rivals.retain(|&(machine, at)| machine != source.ip() && io.since(at) < ANSWER_LIFE);
        self.rivals.insert(0, (source.ip(), io.now));
        self.rivals.truncate(MAX_SEATS);
        let is_rival = |seat| {
            let member = state.roster().player(seat);
            member.is_some_and(|it| {
                self.rivals.iter().any(|&(machine, _)| machine == it.address.ip())
            })
        };
        let loyal = state.others().minus(missed).filter(|seat| !is_rival(seat)).with(state.me());
        self.rivals.len() >= state.roster().people(loyal)
    }
}

/// Tics are compared by one side only, since the two would see different figures.
fn judge(ours: &PartitionProbe, theirs: &PartitionProbe, waiting: bool) -> Verdict {
    if ours.people != theirs.people {
        return if ours.people > theirs.people { Verdict::Win } else { Verdict::Lose };
    }
    let decides = |side: &PartitionProbe| (side.players.iter().next(), side.lowest);
    if waiting {
        Verdict::Lose
    } else if decides(ours) > decides(theirs) {
        Verdict::Defer
    } else if theirs.tic > ours.tic + CLEAR_LEAD_TICS {
        Verdict::Lose
    } else {
        Verdict::Win
    }
}

/// Our side less `absent`, for the peer with the identity `to`.
fn describe_our_side<C: Command>(
    state: &MatchState<C>,
    io: &Io,
    absent: Seats,
    to: Key,
) -> PartitionProbe {
    let roster = state.roster();
    let players = state.others().minus(absent).with(state.me());
    let member = |seat| roster.player(seat);
    PartitionProbe {
        sender: member(state.me()).map_or(Key::PUBLIC, |me| me.identity),
        receiver: match roster.find(to) {
            Some((seat, _)) if state.others().contains(seat) => Standing::Playing,
            Some((_, member)) => Standing::Dropped(member.key),
            None => Standing::Unknown,
        },
        players,
        people: roster.people(players) as u8,
        lowest: players.iter().find_map(member).map_or(Key::PUBLIC, |lowest| lowest.key),
        tic: state.gametic(),
        time: io.now,
        answer: None,
    }
}
