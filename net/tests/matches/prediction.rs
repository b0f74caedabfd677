//! What rollback tells a game, and asks of it.

use ticlock_net::sim::Match;
use ticlock_net::*;

use crate::common::*;

/// Each command is its tic, so every guess is wrong.
#[derive(Default)]
struct Counter {
    predictions: Vec<Step<[u8; 1]>>,
}

impl Game for Counter {
    type Command = [u8; 1];

    fn make_command(&mut self, _seat: Seat, tic: Tic) -> [u8; 1] {
        [tic.0 as u8 + 1]
    }

    fn advance(&mut self, step: &Step<[u8; 1]>) -> u32 {
        assert!(step.guessed.is_empty());
        0
    }

    fn roll_back(&mut self) {}

    fn predict(&mut self, step: &Step<[u8; 1]>) {
        self.predictions.push(*step);
    }
}

#[test]
fn a_prediction_names_exactly_the_seats_that_are_guessed() {
    let rules = rules(rollback(), 200);
    let mut game = Match::gather(3, link(200, 0.2), rules, 3, |_| Counter::default()).unwrap();
    assert!(game.run_to_end(secs(60)));
    let steps = &game.nodes[0].game.predictions;
    for step in steps {
        let is_wrong =
            |&seat: &Seat| step.commands[seat].is_some_and(|[it]| it != step.tic.0 as u8 + 1);
        assert_eq!(step.guessed, Seat::all().filter(is_wrong).collect());
    }
    assert!([1, 2].iter().all(|&count| steps.iter().any(|step| step.guessed.len() == count)));
}
