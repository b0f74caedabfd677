//! Finding the causes of desyncs in a game, with no network.

mod error;
mod script;

use crate::omitted::is_omitted;
use crate::{Command, Commands, Game, Rules, Seat, Step, SyncMode, Tic};
pub use error::{SyncError, SyncFault};
use script::Script;

/// How long a game plays from one snapshot before the next is tried.
const SNAPSHOT_TICS: usize = 16;

/// Plays a game on random commands, then again in each way that a match can disturb it, and compares
/// the checksums of every tic. The [`SyncFault`] tells which way made them differ.
///
/// The rules say what the game must be able to do: roll back, and save if there is late join.
///
/// ```
/// use ticlock_net::sim::ToyGame;
/// use ticlock_net::{Rules, SyncTest};
///
/// let mut rules = Rules::default();
/// rules.late_join = true;
/// SyncTest::new(rules, || ToyGame::new(1)).tics(500).run()?;
/// # Ok::<(), ticlock_net::SyncError>(())
/// ```
///
/// It runs in one process, so it cannot find what differs between machines, such as `f32::sin`.
#[must_use = "nothing is tested until `run`"]
pub struct SyncTest<'a, G: Game> {
    rules: Rules,
    new_game: Box<dyn FnMut() -> G + 'a>,
    tics: u32,
    seed: u64,
    command: Option<Box<CommandSource<'a, G::Command>>>,
    predicted_checksum: Option<fn(&G) -> u32>,
}

type CommandSource<'a, C> = dyn FnMut(Seat, Tic) -> C + 'a;

/// The undisturbed game: each tic's commands, and the checksum and `is_over` after it.
struct Reference<C> {
    rows: Vec<Commands<C>>,
    results: Vec<(u32, bool)>,
}

impl<'a, G: Game> SyncTest<'a, G> {
    /// A test of the games that `new_game` makes, each ready for tic 0.
    pub fn new(rules: Rules, new_game: impl FnMut() -> G + 'a) -> Self {
        let (new_game, tics) = (Box::new(new_game), rules.tic_limit.unwrap_or(u32::MAX).min(1000));
        SyncTest { rules, new_game, tics, seed: 0, command: None, predicted_checksum: None }
    }

    /// Plays this many tics, unless the game is over sooner; 1,000 by default.
    pub fn tics(self, tics: u32) -> Self {
        SyncTest { tics, ..self }
    }

    /// Picks other commands, and other tics for players to come and go.
    pub fn seed(self, seed: u64) -> Self {
        SyncTest { seed, ..self }
    }

    /// Takes the commands from `command`, to reach parts of the game that random ones do not.
    pub fn commands(self, command: impl FnMut(Seat, Tic) -> G::Command + 'a) -> Self {
        SyncTest { command: Some(Box::new(command)), ..self }
    }

    /// Also checks that right guesses lead to the confirmed state. `checksum` sums the predicted
    /// state as [`Game::advance`] sums the confirmed one.
    pub fn predicted_checksum(self, checksum: fn(&G) -> u32) -> Self {
        SyncTest { predicted_checksum: Some(checksum), ..self }
    }

    /// Returns how many tics were compared, or the first fault.
    pub fn run(mut self) -> Result<u32, SyncError> {
        let reference = self.play_reference()?;
        self.replay(&reference, SyncFault::NotDeterministic, |_, _| Ok(()))?;
        self.replay(&reference, SyncFault::InputChangesState, |game, tic| {
            let mut seats = Seat::all().filter(|&seat| reference.row(tic)[seat].is_some());
            seats.try_for_each(|seat| check_encoding(game.make_command(seat, tic), tic))
        })?;
        if let SyncMode::Rollback(rollback) = self.rules.sync {
            let window = u32::from(rollback.prediction_window.max(1));
            // A confirmed state that is spoilt spoils the predictions too, so that is ruled out first.
            for checksum in std::iter::once(None).chain(self.predicted_checksum.map(Some)) {
                self.replay(&reference, SyncFault::PredictionChangesState, |game, tic| {
                    reference.predict(game, tic, 1 + tic.0 % window, checksum)
                })?;
            }
        }
        self.check_snapshots(&reference)?;
        Ok(reference.end().0)
    }

    fn play_reference(&mut self) -> Result<Reference<G::Command>, SyncError> {
        let (mut game, mut script) = ((self.new_game)(), Script::new(&self.rules, self.seed));
        let mut reference = Reference { rows: Vec::new(), results: Vec::new() };
        for tic in Tic(0).until(Tic(self.tics)) {
            let row = script.next_row(tic, self.command.as_deref_mut());
            let mut commands = row.into_iter().flatten().flat_map(|it| [it, it.repeated()]);
            commands.try_for_each(|command| check_encoding(command, tic))?;
            reference.rows.push(row);
            reference.results.push((game.advance(&Step::confirmed(tic, row)), game.is_over()));
            if game.is_over() {
                break;
            }
        }
        Ok(reference)
    }

    /// Plays a new game, which is disturbed before each tic.
    fn replay(
        &mut self,
        reference: &Reference<G::Command>,
        fault: SyncFault,
        mut disturb: impl FnMut(&mut G, Tic) -> Result<(), SyncError>,
    ) -> Result<(), SyncError> {
        let mut game = (self.new_game)();
        Tic(0).until(reference.end()).try_for_each(|tic| {
            disturb(&mut game, tic)?;
            reference.advance(&mut game, tic, fault)
        })
    }

    /// Each snapshot goes to a new game, as for a latecomer, and to one that has gone astray, as for
    /// a repair.
    fn check_snapshots(&mut self, reference: &Reference<G::Command>) -> Result<(), SyncError> {
        let (mut saver, mut repaired) = ((self.new_game)(), (self.new_game)());
        for first in Tic(0).until(reference.end()).step_by(SNAPSHOT_TICS) {
            let Some(snapshot) = saver.save() else {
                let is_optional = first == Tic(0) && !self.rules.late_join;
                return SyncFault::CannotSave.unless(is_optional, first);
            };
            let end = reference.end().min(first + SNAPSHOT_TICS as u32);
            let play = |game: &mut G, fault| {
                first.until(end).try_for_each(|tic| reference.advance(game, tic, fault))
            };
            play(&mut saver, SyncFault::SaveChangesState)?;
            for game in [&mut (self.new_game)(), &mut repaired] {
                SyncFault::CannotLoad.unless(game.load(first, &snapshot), first)?;
                play(game, SyncFault::IncompleteSnapshot)?;
            }
            if end < reference.end() {
                repaired.advance(&Step::rerun(end, reference.wrong_row(end)));
            }
        }
        Ok(())
    }
}

impl<C: Command> Reference<C> {
    fn end(&self) -> Tic {
        Tic(self.rows.len() as u32)
    }

    fn row(&self, tic: Tic) -> Commands<C> {
        self.rows[tic.0 as usize]
    }

    /// The same players, with the commands that they gave half a match away.
    fn wrong_row(&self, tic: Tic) -> Commands<C> {
        let (row, other) =
            (self.row(tic), self.row(Tic((tic + self.end().0 / 2).0 % self.end().0)));
        std::array::from_fn(|seat| row[seat].map(|_| other[seat].unwrap_or_default()))
    }

    fn advance(
        &self,
        game: &mut impl Game<Command = C>,
        tic: Tic,
        fault: SyncFault,
    ) -> Result<(), SyncError> {
        let result = (game.advance(&Step::rerun(tic, self.row(tic))), game.is_over());
        fault.unless(result == self.results[tic.0 as usize], tic)
    }

    /// Runs `depth` tics ahead on wrong guesses, and then again on right ones.
    fn predict<G: Game<Command = C>>(
        &self,
        game: &mut G,
        first: Tic,
        depth: u32,
        checksum: Option<fn(&G) -> u32>,
    ) -> Result<(), SyncError> {
        for is_right in [false, true] {
            SyncFault::CannotRollBack.unless(!is_omitted(game, G::roll_back), first)?;
            for tic in first.until(self.end().min(first + depth)) {
                let row = if is_right { self.row(tic) } else { self.wrong_row(tic) };
                let guessed = Seat::all().filter(|&seat| !is_right && row[seat].is_some());
                let step = Step { guessed: guessed.collect(), ..Step::rerun(tic, row) };
                let predicts = !is_omitted(game, |game| game.predict(&step));
                SyncFault::CannotRollBack.unless(predicts, tic)?;
                if let Some(checksum) = checksum.filter(|_| is_right) {
                    let (expected, _) = self.results[tic.0 as usize];
                    SyncFault::WrongPrediction.unless(checksum(game) == expected, tic)?;
                }
            }
        }
        Ok(())
    }
}

/// A peer plays its own command as it was made, and the others play what they read.
fn check_encoding<C: Command>(command: C, tic: Tic) -> Result<(), SyncError> {
    let mut bytes = vec![0; C::SIZE];
    command.write(&mut bytes);
    SyncFault::LossyCommand.unless(C::read(&bytes) == command, tic)
}
