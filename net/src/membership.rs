//! Who is playing, and agreeing on who leaves or joins on which tic, with no leader.
//!
//! Each player repeats its [`Proposal`] to the others and merges theirs into it. Merging only ever
//! adds: more players dropped, later cuts, a later tic for the newcomer. A proposal is carried when
//! everybody it does not drop has sent exactly it. Naming a player also means ignoring it from then
//! on, so two different proposals can only be carried by groups that no longer hear each other.

use std::net::SocketAddr;
use std::time::Duration;

use crate::address::is_private;
use crate::command_log::CommandLog;
use crate::io::{Io, Repeat};
use crate::key::Key;
use crate::time::millis;
use crate::wire::commands::{MAX_PACKED_BYTES, pack};
use crate::wire::control::{Control, Proposal, Tail};
use crate::wire::roster::{Cut, Member, Roster};
use crate::{
    Command, Departure, MAX_SEATS, PlayerId, Rules, Seat, Seats, Tic, Time, seating, wire,
};

const RESEND: Duration = millis(30);
const MAX_TAIL_TICS: usize = 128;
const REMEMBERED_VOTES: usize = 64;

/// The one owner of the roster.
pub(crate) struct Membership {
    me: Seat,
    rules: Rules,
    roster: Roster,
    proposal: Proposal,
    /// Who has sent exactly `proposal`.
    in_favour: Seats,
    /// Nobody can be more than one vote behind, since each needs everybody.
    last_carried: Option<Proposal>,
    resend: Repeat,
    /// What we have sent in this epoch, latest first, and since when we have sent the latest.
    votes: Vec<Terms>,
    voted_at: Option<Time>,
    /// Who has proposed to drop each seat, in this epoch.
    accusers: [Seats; MAX_SEATS],
    /// Where each player's commands ended when we stopped listening to it.
    first_cuts: [Tic; MAX_SEATS],
}

/// What the rest of the player must do about a step of the vote, in order.
pub(crate) enum Change {
    Send(Seat, Control),
    /// We no longer listen to this seat, and are voting to drop it.
    Disconnected(Seat),
    /// This member has left the seat, or taken it.
    Seat(Seat, Member),
}

/// All that voters must agree on.
type Terms = (u32, [Option<Cut>; MAX_SEATS], Option<(Candidate, Tic)>);
/// All that decides which seat a newcomer gets. Each peer has its own view of an open address.
type Candidate = (Key, Option<PlayerId>, Option<SocketAddr>);

fn terms(proposal: &Proposal) -> Terms {
    let newcomer = proposal.newcomer.as_ref().map(|member| (candidate(member), member.first));
    (proposal.epoch, proposal.drops, newcomer)
}

fn candidate(member: &Member) -> Candidate {
    (member.identity, member.player, Some(member.address).filter(|&it| is_private(it)))
}

impl Membership {
    pub fn new(me: Seat, rules: Rules, roster: Roster) -> Membership {
        let membership = Membership {
            me,
            rules,
            proposal: Proposal { epoch: roster.epoch, ..Proposal::default() },
            roster,
            in_favour: Seats::default(),
            last_carried: None,
            resend: Repeat::default(),
            votes: Vec::new(),
            voted_at: None,
            accusers: Default::default(),
            first_cuts: Default::default(),
        };
        membership.assert_invariants();
        membership
    }

    pub fn me(&self) -> Seat {
        self.me
    }

    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// The players we still listen to: the roster's, less ourselves and those being dropped.
    pub fn others(&self) -> Seats {
        self.roster.players().without(self.me).filter(|seat| self.proposal.drops[seat].is_none())
    }

    /// No tic from here on may be confirmed, because a newcomer might be in it.
    pub fn fence(&self) -> Tic {
        self.proposal.newcomer.as_ref().map_or(Tic(u32::MAX), |newcomer| newcomer.first)
    }

    pub fn is_dropping(&self) -> bool {
        self.proposal.drops.iter().any(Option::is_some)
    }

    pub fn into_roster(self) -> Roster {
        self.roster
    }

    fn is_voting(&self) -> bool {
        self.proposal.newcomer.is_some() || self.is_dropping()
    }

    pub fn set_address(&mut self, seat: Seat, address: SocketAddr) {
        self.roster.members[seat].iter_mut().for_each(|member| member.address = address);
    }

    /// Stops listening to `seat`, and proposes to drop it after the commands that we hold.
    pub fn disconnect(&mut self, seat: Seat, cut: Cut) -> Option<Change> {
        self.others().contains(seat).then(|| {
            self.amend(|proposal| proposal.drops[seat] = Some(cut));
            self.first_cuts[seat] = cut.tic;
            Change::Disconnected(seat)
        })
    }

    /// One newcomer is seated per vote. Of two, the lower identity goes first. `earliest` is the
    /// first tic that suits us, if we have not named one yet.
    pub fn propose(&mut self, newcomer: &Member, earliest: Tic) {
        let (mut chosen, earliest) = match &self.proposal.newcomer {
            Some(rival) if candidate(rival) <= candidate(newcomer) => (rival.clone(), rival.first),
            Some(rival) => (newcomer.clone(), rival.first),
            None => (newcomer.clone(), earliest),
        };
        chosen.first = earliest.max(newcomer.first);
        self.amend(|proposal| proposal.newcomer = Some(chosen));
    }

    fn amend(&mut self, change: impl FnOnce(&mut Proposal)) {
        let before = terms(&self.proposal);
        change(&mut self.proposal);
        if terms(&self.proposal) != before {
            (self.in_favour, self.voted_at) = (Seats::default(), None);
            self.resend.hurry();
        }
        self.assert_invariants();
    }

    /// Carries our proposal if all are for it, and otherwise repeats it.
    pub fn update(&mut self, io: &mut Io) -> Vec<Change> {
        let mut changes = Vec::new();
        while self.is_voting() && self.others().iter().all(|seat| self.in_favour.contains(seat)) {
            changes.extend(self.tell_all(Control::Carried));
            changes.extend(self.enact(self.proposal.clone()));
        }
        if self.is_voting() && self.resend.due(io, RESEND) {
            changes.extend(self.tell_all(Control::Vote));
            if self.voted_at.is_none() {
                self.voted_at = Some(io.now);
                self.votes.insert(0, terms(&self.proposal));
                self.votes.truncate(REMEMBERED_VOTES);
            }
        }
        changes
    }

    /// Those who have not agreed to our proposal, though we have been sending it for `duration`.
    pub fn holdouts(&self, io: &Io, duration: Duration) -> Seats {
        let is_overdue = self.voted_at.is_some_and(|at| io.since(at) >= duration);
        self.others().minus(self.in_favour).filter(|_| is_overdue)
    }

    pub fn has_voted_for(&self, proposal: &Proposal) -> bool {
        self.votes.contains(&terms(proposal))
    }

    /// Whether each player that `theirs` would drop is among our own `suspects`, or has been named by
    /// two machines.
    pub fn is_supported(&mut self, from: Seat, theirs: &Proposal, suspects: Seats) -> bool {
        if theirs.epoch != self.proposal.epoch {
            return true;
        }
        let accused = self.others().filter(|seat| theirs.drops[seat].is_some());
        accused.iter().for_each(|seat| self.accusers[seat] = self.accusers[seat].with(from));
        accused.minus(suspects).iter().all(|seat| self.roster.people(self.accusers[seat]) > 1)
    }

    fn tell_all(&self, message: fn(Proposal) -> Control) -> impl Iterator<Item = Change> {
        self.others().iter().map(move |seat| Change::Send(seat, message(self.proposal.clone())))
    }

    pub fn receive_vote<C: Command>(
        &mut self,
        log: &CommandLog<C>,
        from: Seat,
        theirs: Proposal,
        earliest: Tic,
    ) -> Vec<Change> {
        if let Some(carried) = self.last_carried.as_ref().filter(|last| last.epoch == theirs.epoch)
        {
            return vec![Change::Send(from, Control::Carried(carried.clone()))];
        }
        let mut changes = Vec::new();
        if theirs.epoch != self.proposal.epoch
            || theirs.drops[self.me].or(theirs.drops[from]).is_some()
        {
            return changes;
        }
        for (seat, cut) in Seat::all().filter_map(|seat| Some((seat, theirs.drops[seat]?))) {
            changes.extend(self.disconnect(seat, Cut { tic: log.have(seat), ..cut }));
            changes.extend(self.merge_cut(log, from, seat, cut));
        }
        let theirs = self.localised(from, theirs);
        if let Some(newcomer) = &theirs.newcomer {
            self.propose(newcomer, earliest);
        }
        if terms(&theirs) == terms(&self.proposal) {
            self.in_favour = self.in_favour.with(from);
        }
        changes
    }

    /// Whoever has more of a dropped player's commands shares them, since it may have run them.
    fn merge_cut<C: Command>(
        &mut self,
        log: &CommandLog<C>,
        voter: Seat,
        seat: Seat,
        theirs: Cut,
    ) -> Option<Change> {
        let ours = self.proposal.drops[seat]?;
        if theirs.why == Departure::Quit {
            self.amend(|proposal| proposal.drops[seat] = Some(Cut { tic: ours.tic, ..theirs }));
        }
        (theirs.tic < ours.tic).then(|| {
            // The voter's next vote asks for any that do not fit.
            let most = MAX_TAIL_TICS.min(MAX_PACKED_BYTES / C::SIZE);
            let whole = most - most % self.rules.tics_per_command() as usize;
            let tics = theirs.tic.until(ours.tic).take(whole);
            let commands = pack(tics.map_while(|tic| log.command(seat, tic)));
            let tail = Tail { epoch: self.proposal.epoch, seat, first: theirs.tic, commands };
            Change::Send(voter, Control::Tail(tail))
        })
    }

    /// Whether `tail` belongs to the vote under way.
    pub fn awaits(&self, tail: &Tail) -> bool {
        tail.epoch == self.proposal.epoch && self.proposal.drops[tail.seat].is_some()
    }

    /// A player waits for us, so it cannot have got further than this before we stopped listening.
    pub fn latest_cut(&self, seat: Seat) -> Tic {
        self.rules.next_command_at(
            self.first_cuts[seat] + MAX_TAIL_TICS as u32 * self.rules.tics_per_command(),
        )
    }

    /// We now hold the commands before `tic` of a player who is being dropped.
    pub fn move_cut(&mut self, seat: Seat, tic: Tic) {
        self.amend(|proposal| proposal.drops[seat].iter_mut().for_each(|cut| cut.tic = tic));
    }

    pub fn receive_carried(&mut self, from: Seat, carried: Proposal) -> Vec<Change> {
        // It was carried with our vote, so we already hold the same cuts.
        let voted = |seat: Seat| {
            let tic = |proposal: &Proposal| proposal.drops[seat].map(|cut| cut.tic);
            tic(&carried).is_none() || tic(&carried) == tic(&self.proposal)
        };
        if carried.epoch != self.proposal.epoch || !Seat::all().all(voted) {
            return Vec::new();
        }
        self.enact(self.localised(from, carried))
    }

    fn enact(&mut self, carried: Proposal) -> Vec<Change> {
        let mut changes = Vec::new();
        for seat in Seat::all() {
            if let Some(cut) = carried.drops[seat] {
                seating::vacate(&mut self.roster, &self.rules, seat, cut);
                self.proposal.drops[seat] = None;
                changes.extend(self.change_of(seat));
            }
        }
        if let Some(mut newcomer) = carried.newcomer.clone() {
            newcomer.key = newcomer.identity.derive(&wire::append(Vec::new(), &terms(&carried)));
            changes.extend(self.admit(newcomer));
        }
        let epoch = self.roster.epoch.wrapping_add(1);
        (self.roster.epoch, self.last_carried) = (epoch, Some(carried));
        (self.votes, self.accusers) = Default::default();
        self.amend(|proposal| (proposal.epoch, proposal.newcomer) = (epoch, None));
        changes
    }

    fn admit(&mut self, newcomer: Member) -> Option<Change> {
        let seat = seating::seat_for(&self.roster, &self.rules, &newcomer, newcomer.first)?;
        if self.roster.seat_of(newcomer.identity).is_some() {
            return None;
        }
        seating::occupy(&mut self.roster, &self.rules, seat, newcomer);
        self.change_of(seat)
    }

    fn change_of(&self, seat: Seat) -> Option<Change> {
        Some(Change::Seat(seat, self.roster.members[seat].clone()?))
    }

    fn localised(&self, sender: Seat, mut proposal: Proposal) -> Proposal {
        if let (Some(newcomer), Some(sender)) = (&mut proposal.newcomer, self.roster.player(sender))
        {
            newcomer.adopt_from(sender.address);
        }
        proposal
    }

    fn assert_invariants(&self) {
        let players = self.roster.players();
        let dropping =
            Seats::from_iter(Seat::all().filter(|&it| self.proposal.drops[it].is_some()));
        debug_assert!(players.contains(self.me) && !dropping.contains(self.me));
        debug_assert!(dropping.iter().all(|seat| players.contains(seat)));
        debug_assert_eq!(self.proposal.epoch, self.roster.epoch);
    }
}
