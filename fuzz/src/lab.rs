//! The lab's scenarios and event logs.

use std::collections::HashSet;
use std::mem::discriminant;

use ticlock_lab::log::What;
use ticlock_lab::{Lesson, Log, Scenario, Story};

use crate::Target;
use crate::test_level::BUILTIN;

/// A scenario file.
pub const SCENARIO: Target = Target {
    name: "scenario",
    seeds: || {
        // The settings come after the prose.
        let settings = |lesson: &Lesson| Some(lesson.source.split_once("\n\n")?.1.into());
        let whole = include_bytes!("../../engine/lab/tests/fixtures/scenario-1.toml");
        Lesson::ALL.iter().filter_map(settings).chain([whole.into()]).collect()
    },
    run: |bytes| Scenario::from_toml(bytes).ok().map(|scenario| _ = scenario.check()),
};

/// An event log.
pub const EVENT_LOG: Target = Target {
    name: "event_log",
    seeds: || {
        let lessons = ["lost-packet", "wrong-prediction", "desync", "lag-compensation"];
        let log = |name| Lesson::named(name).unwrap().scenario().run(&BUILTIN).unwrap();
        lessons.into_iter().flat_map(|name| excerpts(log(name))).collect()
    },
    run: |bytes| Log::from_json(bytes).ok().map(drop),
};

/// The same, measured, told in sentences and made into a report.
pub const PLAY_EVENT_LOG: Target = Target {
    name: "play_event_log",
    seeds: EVENT_LOG.seeds,
    run: |bytes| {
        let log = Log::from_json(bytes).ok()?;
        _ = (log.figures(), log.pcap(), Story::of(&log).report());
        Some(())
    },
};

/// Short logs, which between them have an entry of each kind that `log` has.
fn excerpts(mut log: Log) -> Vec<Vec<u8>> {
    let (mut entries, mut kinds) = (std::mem::take(&mut log.entries), HashSet::new());
    entries.retain(|entry| match entry.what {
        What::Sent(packet) | What::Received(packet) => packet == 0,
        ref what => kinds.insert(discriminant(what)),
    });
    log.packets.truncate(1);
    log.packets[0].bytes.truncate(8);
    for prose in [&mut log.about, &mut log.question, &mut log.answer, &mut log.setup] {
        prose.clear();
    }
    let excerpt = |entries: &[_]| {
        log.entries = entries.to_vec();
        log.to_json()
    };
    entries.chunks(3).map(excerpt).collect()
}
