//! In a private match, getting a player's commands by way of the others when it does not send them.
//!
//! A player could otherwise have another dropped by starving it, since nobody can tell which of two
//! who blame each other is at fault. So whoever lacks commands says so, and a witness who has them asks
//! their maker to sign them and passes them on. If the maker will not, the witness misses it too.

use std::time::Duration;

use crate::io::{Io, Repeat};
use crate::match_state::MatchState;
use crate::rate_limit::RateLimit;
use crate::signature::MachineKey;
use crate::time::millis;
use crate::wire::commands::{pack, unpack};
use crate::wire::control::{Control, SignedCommands};
use crate::{Command, MAX_SEATS, Seat, Seats, Tic, Time, wire};

/// We go on asking for this long after it was last needed, or of any use.
const ASKING_TIME: Duration = millis(500);
/// A witness drops a demand that nobody has repeated for this long.
const DEMAND_LIFE: Duration = millis(400);
const MAX_SIGNED_TICS: usize = 90;
const MAX_SIGNED_BYTES: usize = 720;
/// No player can be further behind than this.
const MAX_LACKED_TICS: u32 = 128;

pub(crate) struct Forwarding {
    key: MachineKey,
    asking_until: [Time; MAX_SEATS],
    ask: Repeat,
    /// What we, as a witness, want each player to sign.
    demands: [Option<Demand>; MAX_SEATS],
    askers: [Seats; MAX_SEATS],
    demand_rates: [RateLimit<2, 20>; MAX_SEATS],
    /// Signing and checking take time, so no player can have us do much of either.
    work_rates: [RateLimit<32, 3>; MAX_SEATS],
}

#[derive(Clone, Copy)]
struct Demand {
    first: Tic,
    end: Tic,
    since: Time,
    repeated_at: Time,
}

impl Forwarding {
    pub fn new(key: MachineKey) -> Forwarding {
        Forwarding {
            key,
            asking_until: Default::default(),
            ask: Repeat::default(),
            demands: Default::default(),
            askers: Default::default(),
            demand_rates: Default::default(),
            work_rates: Default::default(),
        }
    }

    /// How long each player has left a demand unanswered.
    pub fn refusals(&self, io: &Io) -> [Duration; MAX_SEATS] {
        self.demands.map(|demand| demand.map_or(Duration::ZERO, |it| io.since(it.since)))
    }

    /// `overdue` are those whose commands we have been waiting for.
    pub fn update<C: Command>(&mut self, state: &mut MatchState<C>, io: &mut Io, overdue: Seats) {
        for demand in &mut self.demands {
            demand.take_if(|it| io.since(it.repeated_at) >= DEMAND_LIFE);
        }
        overdue.iter().for_each(|seat| self.asking_until[seat] = io.now + ASKING_TIME);
        let lacked = state.others().filter(|seat| io.now < self.asking_until[seat]);
        if lacked.is_empty() || !self.ask.due(io, state.rules().tic_duration()) {
            return;
        }
        for seat in lacked.iter() {
            let lacks = Control::Lacks { seat, first: state.nettics(seat) };
            state.others().without(seat).iter().for_each(|to| state.tell(io, to, lacks.clone()));
        }
    }

    pub fn receive_lacks<C: Command>(
        &mut self,
        state: &mut MatchState<C>,
        io: &mut Io,
        from: Seat,
        (seat, first): (Seat, Tic),
    ) {
        let Some(maker) = state.roster().player(seat) else { return };
        // Asking for what cannot be given must not put the maker in the wrong.
        let is_fair = (maker.first.max(state.lowtic() - MAX_LACKED_TICS)..state.nettics(seat))
            .contains(&first);
        if !is_fair || !state.others().without(from).contains(seat) {
            return;
        }
        let end = state.nettics(seat).min(first + signed_tics::<C>());
        let demand = self.demands[seat].get_or_insert(Demand {
            first,
            end,
            since: io.now,
            repeated_at: io.now,
        });
        (demand.repeated_at, self.askers[seat]) = (io.now, self.askers[seat].with(from));
        if self.demand_rates[seat].take(io.now) {
            state.tell(io, seat, Control::Sign { first: demand.first });
        }
    }

    pub fn receive_demand<C: Command>(
        &mut self,
        state: &mut MatchState<C>,
        io: &mut Io,
        from: Seat,
        first: Tic,
    ) {
        let (seat, end) = (state.me(), state.rules().next_command_at(first + signed_tics::<C>()));
        let tics = first.until(end.min(state.maketic()));
        let commands = pack(tics.map_while(|tic| state.log().command(seat, tic)));
        if let Some(message) =
            message(state, seat, first, &commands).filter(|_| self.work_rates[from].take(io.now))
        {
            let signature = self.key.sign(&message);
            state.tell(
                io,
                from,
                Control::Signed(SignedCommands { seat, first, commands, signature }),
            );
        }
    }

    pub fn receive_signed<C: Command>(
        &mut self,
        state: &mut MatchState<C>,
        io: &mut Io,
        from: Seat,
        signed: SignedCommands,
    ) -> Option<()> {
        let SignedCommands { seat, first, ref commands, signature } = signed;
        let (had, end) = (state.nettics(seat), first + unpack::<C>(commands).count() as u32);
        let is_wanted =
            if from == seat { !self.askers[seat].is_empty() } else { first <= had && had < end };
        (is_wanted && state.others().contains(seat) && self.work_rates[from].take(io.now))
            .then_some(())?;
        let maker = state.roster().player(seat)?.address;
        signature.is_by(maker, &message(state, seat, first, commands)?).then_some(())?;
        if from == seat {
            self.demands[seat].take_if(|demand| first <= demand.first && end >= demand.end);
            let askers = self.askers[seat].filter(|it| state.others().contains(it));
            askers.iter().for_each(|to| state.tell(io, to, Control::Signed(signed.clone())));
        } else {
            state.log_mut().store(seat, first, unpack(commands));
            (state.link_mut(seat).heard_at, self.asking_until[seat]) =
                (io.now, io.now + ASKING_TIME);
        }
        Some(())
    }
}

/// How many tics one signature covers.
fn signed_tics<C: Command>() -> u32 {
    MAX_SIGNED_TICS.min(MAX_SIGNED_BYTES / C::SIZE) as u32
}

/// A signature is good for one stay in one match.
fn message<C: Command>(
    state: &MatchState<C>,
    seat: Seat,
    first: Tic,
    commands: &[u8],
) -> Option<Vec<u8>> {
    let roster = state.roster();
    Some(wire::append(
        b"commands".to_vec(),
        &(roster.key, roster.player(seat)?.key, first, commands),
    ))
}
