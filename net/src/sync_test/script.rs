//! The players of a sync test, who press anything, and come and go as the rules allow.

use super::CommandSource;
use crate::{Command, Commands, MAX_SEATS, Rules, Seat, Seats, Tic};

/// On average a command is held, and a seat stays as it is, for this many tics.
const HOLD_TICS: u32 = 8;
const STAY_TICS: u32 = 300;

pub(super) struct Script<C> {
    random: fastrand::Rng,
    seats: Seats,
    late_join: bool,
    /// The seats that have had a player.
    used: Seats,
    row: Commands<C>,
}

impl<C: Command> Script<C> {
    pub fn new(rules: &Rules, seed: u64) -> Script<C> {
        Script {
            random: fastrand::Rng::with_seed(seed),
            seats: Seat::all().take(rules.capacity.max(1).into()).collect(),
            late_join: rules.late_join,
            used: Seats::default(),
            row: [None; MAX_SEATS],
        }
    }

    pub fn next_row(&mut self, tic: Tic, mut source: Option<&mut CommandSource<C>>) -> Commands<C> {
        for seat in self.seats.iter() {
            let (was_here, was_used) = (self.row[seat].is_some(), self.used.contains(seat));
            // The first player stays, so that there is always a match.
            let is_here = match tic {
                _ if seat.index() == 0 => true,
                Tic(0) => !self.late_join || seat.index() < self.seats.len().div_ceil(2),
                _ => was_here != (self.random.u32(..STAY_TICS) == 0),
            };
            self.row[seat] = match &mut source {
                _ if !is_here => None,
                _ if was_used && !was_here => {
                    Some(C::entering(!self.late_join || self.random.bool()))
                }
                Some(source) => Some(source(seat, tic)),
                None if was_here && self.random.u32(..HOLD_TICS) > 0 => self.row[seat],
                None => Some(self.random_command()),
            };
            if is_here {
                self.used = self.used.with(seat);
            }
        }
        self.row
    }

    fn random_command(&mut self) -> C {
        let mut bytes = vec![0; C::SIZE];
        self.random.fill(&mut bytes);
        // That of a player who is away would hardly ever come by chance.
        if self.random.u32(..8) == 0 { C::default() } else { C::read(&bytes) }
    }
}
