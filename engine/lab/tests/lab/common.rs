use std::sync::{Arc, LazyLock};

use ticlock_lab::log::What;
use ticlock_lab::{Lesson, Log, Place, Scenario, Section, Story};
use ticlock_sim::{Content, Patches};
use ticlock_wad_tools::{WadStack, builtin};

pub static CONTENT: LazyLock<Arc<Content>> =
    LazyLock::new(|| Content::new(WadStack::new(builtin::iwad(), []), Patches::default()).unwrap());

/// `scenario` changed by words such as `sync=classic` and `event:at_ms=5,do=crash,player=2`.
pub fn changed(mut scenario: Scenario, changes: &str) -> Scenario {
    for change in changes.split_whitespace() {
        let group = Section::ALL.iter().find_map(|&(name, section, _)| {
            Some((section, change.strip_prefix(name)?.strip_prefix(':')?))
        });
        let (key, value) = change.split_once('=').unwrap();
        match group {
            Some((section, fields)) => scenario.add(section, fields, Place::flag(key)).unwrap(),
            None => scenario.set(key, value, Place::flag(key)).unwrap(),
        }
    }
    scenario
}

pub fn play(changes: &str) -> Log {
    changed(Scenario::default(), changes).run(&CONTENT).unwrap()
}

pub fn lesson(name: &str, changes: &str) -> Log {
    changed(Lesson::named(name).unwrap().scenario(), changes).run(&CONTENT).unwrap()
}

/// What one lane did, in order.
pub fn doings(log: &Log, lane: usize) -> impl Iterator<Item = &What> {
    log.entries.iter().filter(move |entry| entry.lane == lane).map(|entry| &entry.what)
}

/// The sentences that hold `words`.
pub fn saying(log: &Log, words: &str) -> Vec<String> {
    let story = Story::of(log);
    let sentences = story.moments.iter().map(|moment| story.sentence(moment));
    sentences.filter(|sentence| sentence.contains(words)).collect()
}

#[track_caller]
pub fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!(
        (value - expected).abs() <= tolerance,
        "{value} is not within {tolerance} of {expected}"
    );
}

#[track_caller]
pub fn assert_speed(log: &Log, expected: f64) {
    log.figures().iter().for_each(|peer| assert_near(peer.tics_per_second, expected, 0.6));
}
