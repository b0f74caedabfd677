//! The sync test names each mistake that is planted in a small game.

use std::cell::Cell;
use std::sync::atomic::{AtomicU32, Ordering};

use ticlock_net::*;

/// The tic on which a mistake first matters.
const BAD_TIC: u32 = 100;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Push(u16);

impl Command for Push {
    const SIZE: usize = 1;

    fn write(&self, bytes: &mut [u8]) {
        bytes[0] = self.0 as u8;
    }

    fn read(bytes: &[u8]) -> Push {
        Push(bytes[0].into())
    }
}

#[derive(Clone, Copy, Default)]
struct Cart {
    place: u32,
    /// Stays 0 until the bad tic, and is not in the checksum.
    speed: u32,
}

impl Cart {
    fn run(&mut self, step: &Step<Push>) {
        let push: u32 = step.commands.iter().flatten().map(|push| u32::from(push.0)).sum();
        self.speed += if step.tic.0 >= BAD_TIC { push + 1 } else { 0 };
        self.place = self.place.wrapping_add(self.speed + push);
    }
}

#[derive(Default)]
struct Race {
    mistake: Option<SyncFault>,
    confirmed: Cart,
    predicted: Cart,
    tics: u32,
}

impl Race {
    fn has(&self, fault: SyncFault) -> bool {
        self.mistake == Some(fault) && self.tics >= BAD_TIC
    }

    fn nudge_if(&mut self, fault: SyncFault) {
        self.confirmed.place += u32::from(self.has(fault));
    }
}

impl Game for Race {
    type Command = Push;

    fn make_command(&mut self, _seat: Seat, _tic: Tic) -> Push {
        self.nudge_if(SyncFault::InputChangesState);
        Push(if self.has(SyncFault::LossyCommand) { 256 } else { 1 })
    }

    fn advance(&mut self, step: &Step<Push>) -> u32 {
        static GLOBAL: AtomicU32 = AtomicU32::new(0);
        if self.has(SyncFault::NotDeterministic) {
            self.confirmed.place += GLOBAL.fetch_add(1, Ordering::Relaxed);
        }
        self.confirmed.run(step);
        self.tics += 1;
        self.confirmed.place
    }

    fn is_over(&self) -> bool {
        self.tics == 700
    }

    fn roll_back(&mut self) {
        let old = std::mem::replace(&mut self.predicted, self.confirmed);
        if self.has(SyncFault::WrongPrediction) {
            self.predicted.speed = old.speed;
        }
    }

    fn predict(&mut self, step: &Step<Push>) {
        self.nudge_if(SyncFault::PredictionChangesState);
        self.predicted.run(step);
    }

    fn save(&mut self) -> Option<Vec<u8>> {
        self.nudge_if(SyncFault::SaveChangesState);
        let Cart { place, speed } = self.confirmed;
        let speed = if self.has(SyncFault::IncompleteSnapshot) { 0 } else { speed };
        postcard::to_stdvec(&(place, speed)).ok().filter(|_| !self.has(SyncFault::CannotSave))
    }

    fn load(&mut self, tic: Tic, snapshot: &[u8]) -> bool {
        let (place, speed) = postcard::from_bytes(snapshot).unwrap();
        (self.confirmed, self.tics) = (Cart { place, speed }, tic.0);
        !self.has(SyncFault::CannotLoad)
    }
}

fn rules(rollback: bool, late_join: bool) -> Rules {
    let mut rules = Rules::default();
    if rollback {
        rules.sync = SyncMode::Rollback(RollbackRules::default());
    }
    rules.late_join = late_join;
    rules
}

fn race(mistake: Option<SyncFault>) -> SyncTest<'static, Race> {
    SyncTest::new(rules(true, true), move || Race { mistake, ..Race::default() })
        .predicted_checksum(|race| race.predicted.place)
}

#[test]
fn a_sound_game_passes_and_is_played_until_it_is_over() {
    assert_eq!(race(None).run(), Ok(700));
    assert_eq!(race(None).seed(9).tics(33).run(), Ok(33));
    assert_eq!(race(None).tics(0).run(), Ok(0));
}

#[test]
fn each_mistake_is_named_with_its_tic() {
    use SyncFault::*;
    let every_tic = [
        LossyCommand,
        NotDeterministic,
        InputChangesState,
        PredictionChangesState,
        WrongPrediction,
    ];
    let of_snapshots = [CannotSave, SaveChangesState, CannotLoad, IncompleteSnapshot];
    let next_snapshot = BAD_TIC.next_multiple_of(16);
    let faults = every_tic.map(|it| (it, BAD_TIC)).into_iter();
    for (fault, tic) in faults.chain(of_snapshots.map(|it| (it, next_snapshot))) {
        let error = race(Some(fault)).run().unwrap_err();
        assert_eq!((error.fault, error.tic), (fault, Tic(tic)));
    }
}

/// It can only advance, and counts the players who come and go.
struct HeadCount<'a> {
    players: Option<usize>,
    changes: &'a Cell<[u32; 2]>,
}

impl Game for HeadCount<'_> {
    type Command = Push;

    fn make_command(&mut self, _seat: Seat, _tic: Tic) -> Push {
        Push(0)
    }

    fn advance(&mut self, step: &Step<Push>) -> u32 {
        let now = step.commands.iter().flatten().count();
        let (before, [joins, leaves]) =
            (self.players.replace(now).unwrap_or(now), self.changes.get());
        self.changes.set([joins + u32::from(now > before), leaves + u32::from(now < before)]);
        0
    }
}

#[test]
fn a_game_need_do_only_what_its_rules_ask() {
    let changes = &Cell::default();
    let test = |rules| SyncTest::new(rules, || HeadCount { players: None, changes }).run();
    assert_eq!(test(rules(false, false)), Ok(1000));
    assert!(changes.get().iter().all(|&count| count > 0), "nobody came or went");
    assert_eq!(test(rules(true, false)).unwrap_err().fault, SyncFault::CannotRollBack);
    assert_eq!(test(rules(false, true)).unwrap_err().fault, SyncFault::CannotSave);
}

#[test]
fn the_commands_can_be_chosen() {
    let error = race(None).commands(|_, tic| Push(tic.0 as u16)).run().unwrap_err();
    assert_eq!((error.fault, error.tic), (SyncFault::LossyCommand, Tic(256)));
}
