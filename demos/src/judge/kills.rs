//! Kills as dsda-doom counts them, which is how the archive does.

use std::collections::{BTreeMap, BTreeSet};

use ticlock_sim::tables::ThingFlags;
use ticlock_sim::{BySeat, EventKind, LevelResult, Seat, State, ThingId};

use super::{Identity, identity};

/// Follows one level's kills, to correct Doom's own tally.
#[derive(Clone, Debug, Default)]
pub(crate) struct KillCount {
    has_killed: BySeat<bool>,
    /// Those in co-op that Doom credits to nobody.
    adopted: BySeat<i32>,
    /// Those of monsters that were raised again, or that the final boss made.
    discounted: BySeat<i32>,
    /// What the final boss made.
    from_boss: BTreeSet<Identity>,
    /// The living player whom a monster was hunting before something else provoked it.
    #[doc(alias = "lastenemy")]
    last_enemies: BTreeMap<Identity, ThingId>,
}

impl KillCount {
    /// Takes in an event of the tic that led to `state`.
    pub fn note(&mut self, event: &EventKind, state: &State) {
        let key = |id: ThingId| identity(id, state);
        match *event {
            EventKind::LevelStarted(_) => *self = Self::default(),
            EventKind::Hatched(monster) => _ = self.from_boss.insert(key(monster)),
            EventKind::Provoked { monster, hunted, .. } => {
                self.last_enemies.entry(key(monster)).or_insert(hunted);
            }
            EventKind::Killed { victim, .. } if state.level[victim].player.is_some() => {
                self.last_enemies.retain(|_, hunted| *hunted != victim);
            }
            EventKind::Killed { victim, credited, .. } => {
                if let Some(seat) = credited.or_else(|| self.adopt(key(victim), state)) {
                    self.has_killed[seat] = true;
                    self.discounted[seat] += i32::from(self.from_boss.contains(&key(victim)));
                }
            }
            // Later releases of dsda-doom also excuse what the final boss's arch-viles raise.
            EventKind::Raised { monster, .. } => {
                let mut killers = state.present_players().filter(|&(it, _)| self.has_killed[it]);
                if self.must_die(monster, state)
                    && let Some((seat, _)) = killers.next()
                {
                    self.discounted[seat] += 1;
                }
            }
            _ => {}
        }
    }

    /// Gives a co-op kill that no player made to the monster's last enemy, or to the first player.
    fn adopt(&mut self, monster @ (id, _): Identity, state: &State) -> Option<Seat> {
        if state.settings.mode.is_deathmatch() || !state.level[id].is(ThingFlags::COUNTS_AS_KILL) {
            return None;
        }
        let enemy = self.last_enemies.get(&monster).and_then(|&body| state.level[body].player);
        let seat = enemy.or(state.present_players().next().map(|(seat, _)| seat))?;
        self.adopted[seat] += 1;
        Some(seat)
    }

    /// Whether a Max has to kill it.
    fn must_die(&self, id: ThingId, state: &State) -> bool {
        state.level[id].is(ThingFlags::COUNTS_AS_KILL)
            && !state.level[id].is_friend_in(&state.settings)
            && !self.from_boss.contains(&identity(id, state))
    }

    /// How many more a Max would have to kill.
    pub fn still_alive(&self, state: &State) -> i32 {
        let living = state.level.things().filter(|(_, thing)| thing.health > 0);
        living.filter(|&(id, _)| self.must_die(id, state)).count() as i32
    }

    /// All the players' kills, however often one monster died.
    pub fn with_repeats(&self, result: &LevelResult) -> i32 {
        let kills = |seat: Seat| Some(result.scores[seat]?.kills + self.adopted[seat]);
        Seat::all().filter_map(kills).sum()
    }

    /// `result` with each of the level's own monsters counted once.
    pub fn counted_once(&self, result: &LevelResult) -> LevelResult {
        let mut result = *result;
        for (seat, score) in Seat::all().zip(&mut result.scores) {
            if let Some(score) = score {
                score.kills += self.adopted[seat] - self.discounted[seat];
            }
        }
        result
    }
}
