//! Finding the frag that wins a deathmatch: the last one that left its side ahead.

use ticlock_sim::{Phase, Seat, Standings, State, TICS_PER_SECOND, Team, Winner};

use super::TICS_AFTER_DEATH;
use super::history::{Clip, History};

/// With the first tic and the last, just under four seconds.
const LENGTH_TICS: u32 = 4 * TICS_PER_SECOND - 2;

/// Frags are read from the scores and not from events, which a rollback cannot take back.
#[derive(Clone, Copy, PartialEq)]
struct Frag {
    killer: Seat,
    victim: Seat,
    /// How often the one has now killed the other.
    count: i32,
}

impl Frag {
    fn latest(state: &State, killer: Seat, victim: Seat) -> Self {
        Self { killer, victim, count: state.players[killer].score.frags[victim] }
    }

    /// A rollback or a new level undoes it.
    fn stands(self, state: &State) -> bool {
        Self::latest(state, self.killer, self.victim).count >= self.count
    }

    fn is_by_winner(self, standings: &Standings) -> bool {
        let sides = [Winner::Player(self.killer), Winner::Team(Team::of(self.killer))];
        standings.winner().is_some_and(|winner| sides.contains(&winner))
    }
}

#[derive(Default)]
pub(super) struct WinningFrag {
    /// One whose victim is still falling, and the tic at which its clip will end.
    pending: Option<(Frag, u32)>,
    kept: Option<(Frag, Clip)>,
}

impl WinningFrag {
    /// Takes in the newest `state`, which `history` has recorded.
    pub fn watch(&mut self, state: &State, history: &History) {
        self.pending.take_if(|(frag, _)| !frag.stands(state));
        self.kept.take_if(|(frag, _)| !frag.stands(state));
        let is_new = |frag: &Frag| self.kept.as_ref().is_none_or(|(kept, _)| kept != frag);
        let found = history.before(state.tic).and_then(|before| leading_frag(before, state));
        if let Some(frag) = found.filter(is_new) {
            self.pending = Some((frag, state.tic + TICS_AFTER_DEATH));
        }
        let is_over = |end_tic: u32| state.tic >= end_tic || state.phase != Phase::Level;
        if let Some((frag, end_tic)) = self.pending.take_if(|(_, end_tic)| is_over(*end_tic)) {
            self.kept = history.clip(frag.killer, end_tic, LENGTH_TICS).map(|clip| (frag, clip));
        }
    }

    /// Its victim and its clip, if the side that made it won by these `standings`.
    pub fn replay(&self, standings: &Standings) -> Option<(Seat, Clip)> {
        let (frag, clip) = self.kept.as_ref().filter(|(frag, _)| frag.is_by_winner(standings))?;
        Some((frag.victim, clip.clone()))
    }
}

/// A frag since `before` by the side that is now ahead.
fn leading_frag(before: &State, now: &State) -> Option<Frag> {
    let pairs = Seat::all().flat_map(|killer| Seat::all().map(move |victim| (killer, victim)));
    pairs
        .filter(|&(killer, victim)| killer != victim && !now.settings.are_allies(killer, victim))
        .map(|(killer, victim)| Frag::latest(now, killer, victim))
        .find(|frag| !frag.stands(before) && frag.is_by_winner(&Standings::of(now)))
}
