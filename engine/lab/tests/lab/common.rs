use std::sync::{Arc, LazyLock};

use ticlock_lab::log::What;
use ticlock_lab::{Inputs, Lesson, Log, Place, Scenario, Section, Story, Trial};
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

/// A lesson with knobs turned, as in `event1.count=2`.
pub fn turned(name: &str, knobs: &str) -> Log {
    let turns = knobs.split(' ').map(|turn| turn.split_once('=').unwrap());
    let scenario = Lesson::named(name).unwrap().scenario();
    turns
        .fold(scenario, |it, (key, value)| it.with_knob(key, value).unwrap())
        .run(&CONTENT)
        .unwrap()
}

pub fn trial(name: &str, changes: &str) -> Trial {
    let scenario = changed(Lesson::named(name).unwrap().scenario(), changes);
    scenario.trial(&Inputs::new(&scenario, &CONTENT).unwrap()).unwrap()
}

#[track_caller]
pub fn assert_summary(log: &Log, words: &str) {
    let summary = Story::of(log).summary();
    assert!(summary.contains(words), "{summary}");
}

/// The sentence that a log opens at, and the rows of its details.
pub fn opening(log: &Log) -> (String, Vec<Vec<String>>) {
    let story = Story::of(log);
    let moment = &story.moments[story.opening().unwrap()];
    let rows = story.details(moment).map(|table| serde_json::json!(table)["rows"].take());
    (story.sentence(moment), rows.map_or(Vec::new(), |it| serde_json::from_value(it).unwrap()))
}

/// What one lane did, in order.
pub fn doings(log: &Log, lane: usize) -> impl Iterator<Item = &What> + Clone {
    log.entries.iter().filter(move |entry| entry.lane == lane).map(|entry| &entry.what)
}

/// The summary, and every sentence and table.
pub fn tell_all(log: &Log) -> Vec<String> {
    let story = Story::of(log);
    let tables = story.moments.iter().filter_map(|it| Some(story.details(it)?.to_string()));
    let sentences = story.moments.iter().map(|moment| story.sentence(moment));
    [story.summary()].into_iter().chain(sentences).chain(tables).collect()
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
