//! Agreeing on who leaves or joins, and on which tic, with no leader.
//!
//! Each player repeats its *motion* to the others and merges theirs into it. Merging only ever
//! adds: more players dropped, later cuts, a later tic for the newcomer. A motion is carried when
//! everybody it does not drop has sent exactly it. Naming a player also means ignoring it from then
//! on, so two different motions can only be carried by groups that no longer hear each other.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::link::Link;
use super::roster::{Cut, Member};
use super::table::Table;
use crate::io::{Io, Repeat, millis};
use crate::trace::Note;
use crate::wire::play::{Control, pack, unpack};
use crate::wire::{self, Key};
use crate::{Command, Departure, MAX_SEATS, Seat, Seats, Tic};

const RESEND: Duration = millis(30);
const MAX_TAIL_TICS: usize = 128;
/// A newcomer's first tic is at least this far off, so that nobody has to wait for it.
const JOIN_NOTICE: Duration = millis(200);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Motion {
    epoch: u32,
    /// The voter holds all of a dropped player's commands before its cut.
    drops: [Option<Cut>; MAX_SEATS],
    /// Its `first` is the earliest tic that suits every voter so far.
    newcomer: Option<Member>,
}

impl Motion {
    fn is_open(&self) -> bool {
        self.newcomer.is_some() || self.drops.iter().any(Option::is_some)
    }

    /// All that voters must agree on, which leaves out the newcomer's address.
    fn terms(&self) -> (u32, [Option<Cut>; MAX_SEATS], Option<(Key, Tic)>) {
        (
            self.epoch,
            self.drops,
            self.newcomer.as_ref().map(|member| (member.identity, member.first)),
        )
    }
}

#[derive(Default)]
pub(crate) struct Vote {
    motion: Motion,
    /// Who has sent exactly `motion`.
    in_favour: Seats,
    /// Nobody can be more than one vote behind, since each needs everybody.
    last_carried: Option<Motion>,
    resend: Repeat,
    /// Newcomers whom the other parts of the player have yet to hear of.
    pub admitted: Seats,
}

impl Vote {
    pub fn new(epoch: u32) -> Vote {
        Vote { motion: Motion { epoch, ..Motion::default() }, ..Vote::default() }
    }

    /// No tic from here on may be confirmed, because a newcomer might be in it.
    pub fn fence(&self) -> Tic {
        self.motion.newcomer.as_ref().map_or(Tic(u32::MAX), |newcomer| newcomer.first)
    }

    pub fn shun<C: Command>(
        &mut self,
        table: &mut Table<C>,
        io: &mut Io,
        seat: Seat,
        why: Departure,
    ) {
        if table.others.contains(seat) {
            table.others = table.others.without(seat);
            io.note(Note::Shunned(seat));
            self.amend(|motion| {
                motion.drops[seat] = Some(Cut { tic: table.ledger.have(seat), why })
            });
        }
    }

    /// One newcomer is seated per vote. Of two, the lower identity goes first.
    pub fn propose<C: Command>(&mut self, table: &Table<C>, newcomer: &Member) {
        let (mut chosen, earliest) = match &self.motion.newcomer {
            Some(rival) if rival.identity <= newcomer.identity => (rival.clone(), rival.first),
            Some(rival) => (newcomer.clone(), rival.first),
            None => {
                let notice = JOIN_NOTICE + table.longest_round_trip() * 4;
                let tics = notice.div_duration_f64(table.rules.tic_duration()) as u32;
                (newcomer.clone(), table.made() + tics)
            }
        };
        chosen.first = earliest.max(newcomer.first);
        self.amend(|motion| motion.newcomer = Some(chosen));
    }

    fn amend(&mut self, change: impl FnOnce(&mut Motion)) {
        let before = self.motion.terms();
        change(&mut self.motion);
        if self.motion.terms() != before {
            self.in_favour = Seats::default();
            self.resend.hurry();
        }
    }

    pub fn update<C: Command>(&mut self, table: &mut Table<C>, io: &mut Io) {
        while self.motion.is_open() && table.others.iter().all(|seat| self.in_favour.contains(seat))
        {
            let motion = self.motion.clone();
            for seat in table.others.iter() {
                table.tell(io, seat, Control::Carried(motion.clone()));
            }
            self.enact(table, io, motion);
        }
        if self.motion.is_open() && self.resend.due(io, RESEND) {
            for seat in table.others.iter() {
                table.tell(io, seat, Control::Vote(self.motion.clone()));
            }
        }
    }

    pub fn receive_vote<C: Command>(
        &mut self,
        table: &mut Table<C>,
        io: &mut Io,
        from: Seat,
        theirs: Motion,
    ) {
        if let Some(carried) = self.last_carried.as_ref().filter(|last| last.epoch == theirs.epoch)
        {
            table.tell(io, from, Control::Carried(carried.clone()));
        }
        if theirs.epoch != self.motion.epoch
            || theirs.drops[table.me].or(theirs.drops[from]).is_some()
        {
            return;
        }
        for (seat, cut) in Seat::all().filter_map(|seat| Some((seat, theirs.drops[seat]?))) {
            self.shun(table, io, seat, cut.why);
            self.merge_cut(table, io, from, seat, cut);
        }
        if let Some(newcomer) = localised(table, from, &theirs).newcomer {
            self.propose(table, &newcomer);
        }
        if theirs.terms() == self.motion.terms() {
            self.in_favour = self.in_favour.with(from);
        }
    }

    /// Whoever has more of a dropped player's commands shares them, since it may have run them.
    fn merge_cut<C: Command>(
        &mut self,
        table: &mut Table<C>,
        io: &mut Io,
        voter: Seat,
        seat: Seat,
        theirs: Cut,
    ) {
        let Some(ours) = self.motion.drops[seat] else { return };
        if theirs.why == Departure::Quit {
            self.amend(|motion| motion.drops[seat] = Some(Cut { why: Departure::Quit, ..ours }));
        }
        if theirs.tic < ours.tic {
            let tics = theirs.tic.until(ours.tic).take(MAX_TAIL_TICS);
            let commands = pack(tics.map_while(|tic| table.ledger.command(seat, tic)));
            let epoch = self.motion.epoch;
            table.tell(io, voter, Control::Tail { epoch, seat, first: theirs.tic, commands });
        }
    }

    pub fn receive_tail<C: Command>(
        &mut self,
        table: &mut Table<C>,
        epoch: u32,
        seat: Seat,
        first: Tic,
        commands: &[u8],
    ) {
        if let Some(cut) = self.motion.drops[seat].filter(|_| epoch == self.motion.epoch) {
            table.ledger.store(seat, first, unpack(commands));
            self.amend(|motion| {
                motion.drops[seat] = Some(Cut { tic: table.ledger.have(seat), ..cut })
            });
        }
    }

    pub fn receive_carried<C: Command>(
        &mut self,
        table: &mut Table<C>,
        io: &mut Io,
        from: Seat,
        carried: Motion,
    ) {
        // It was carried with our vote, so we already hold the same cuts.
        let voted = |seat: Seat| {
            let tic = |motion: &Motion| motion.drops[seat].map(|cut| cut.tic);
            tic(&carried).is_none() || tic(&carried) == tic(&self.motion)
        };
        if carried.epoch == self.motion.epoch && Seat::all().all(voted) {
            self.enact(table, io, localised(table, from, &carried));
        }
    }

    fn enact<C: Command>(&mut self, table: &mut Table<C>, io: &mut Io, carried: Motion) {
        for seat in Seat::all() {
            if let (Some(cut), Some(member)) =
                (carried.drops[seat], &mut table.roster.members[seat])
            {
                member.left = Some(cut);
                table.roster.last_departure = table.roster.last_departure.max(cut.tic);
                self.motion.drops[seat] = None;
                if cut.tic < table.runner.end && table.runner.run() < table.runner.end {
                    io.emit(member.departed(seat, cut));
                }
            }
        }
        if let Some(mut newcomer) = carried.newcomer.clone() {
            newcomer.key = newcomer.identity.derive(&wire::append(Vec::new(), &carried.terms()));
            self.seat(table, io, newcomer);
        }
        table.roster.epoch = table.roster.epoch.wrapping_add(1);
        self.amend(|motion| (motion.epoch, motion.newcomer) = (table.roster.epoch, None));
        self.last_carried = Some(carried);
    }

    fn seat<C: Command>(&mut self, table: &mut Table<C>, io: &mut Io, mut newcomer: Member) {
        let roster = &mut table.roster;
        let Some(seat) = roster.seat_for(&newcomer, table.rules.capacity) else { return };
        if roster.seat_of(newcomer.identity).is_some() {
            return;
        }
        let earliest = newcomer.first.max(roster.last_departure).0;
        let tic = Tic(earliest
            .checked_next_multiple_of(table.rules.tics_per_command())
            .unwrap_or(earliest));
        newcomer.returning = roster.members[seat].as_ref().is_some_and(|former| {
            former.identity == newcomer.identity || former.name == newcomer.name
        });
        (newcomer.first, newcomer.left) = (tic, None);
        io.emit(newcomer.joined(seat));
        roster.members[seat] = Some(newcomer);
        table.ledger.leave_empty(seat, tic);
        table.links[seat] = Link::new(io.now);
        table.others = table.others.with(seat);
        self.admitted = self.admitted.with(seat);
    }
}

fn localised<C>(table: &Table<C>, sender: Seat, motion: &Motion) -> Motion {
    let mut motion = motion.clone();
    if let (Some(newcomer), Some(sender)) = (&mut motion.newcomer, table.roster.player(sender)) {
        newcomer.adopt_from(sender.address);
    }
    motion
}
