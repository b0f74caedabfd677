//! Holding the sentences to the log.

use ticlock_lab::log::{Content, Fate, Packet, What};
use ticlock_lab::{Log, Mark, Moment, Story};

use crate::common::*;

/// The packets that bring a waiting peer the command that it lacks.
fn carriers<'a>(log: &'a Log, lane: usize, what: &'a What) -> impl Iterator<Item = &'a Packet> {
    log.packets.iter().filter(move |packet| match (&packet.content, what) {
        (Content::Commands { tics, .. }, What::Waiting { tic, missing }) => {
            packet.to == lane && missing.contains(&packet.from) && tics.contains(tic)
        }
        _ => false,
    })
}

fn is_frozen_during(log: &Log, lane: usize, wait: &Moment) -> bool {
    log.entries.iter().any(|entry| match entry.what {
        What::Frozen(time @ 1..) => {
            entry.lane == lane && entry.time < wait.until && entry.time + time > wait.time
        }
        _ => false,
    })
}

fn is_fair_to(log: &Log, wait: &Moment, what: &What, sentence: &str) -> bool {
    let What::Waiting { missing, .. } = what else { return false };
    let any = |test: &dyn Fn(&Packet) -> bool| carriers(log, wait.lane, what).any(test);
    let has_stopped = |&lane: &usize| doings(log, lane).any(|it| matches!(it, What::Stopped(_)));
    let is_unsent = |&from: &usize| !any(&|it| it.from == from && it.sent <= wait.time);
    match sentence {
        _ if is_frozen_during(log, wait.lane, wait) => sentence.contains("is frozen itself"),
        it if it.contains("frozen") => missing.iter().any(|&it| is_frozen_during(log, it, wait)),
        it if it.contains("has stopped") => missing.iter().any(has_stopped),
        it if it.contains("TCP") => any(&|it| matches!(it.fate, Fate::Resent | Fate::HeldUp)),
        it if it.contains("is lost") => any(&|it| it.fate.is_loss() && it.sent <= wait.until),
        it if it.contains("on its way") => {
            any(&|it| !it.fate.is_loss() && (it.sent..=it.due).contains(&wait.time))
        }
        it if it.contains(" yet") => missing.iter().any(is_unsent),
        it if it.contains("thrown away") => {
            doings(log, wait.lane).any(|it| matches!(it, What::Gap { .. }))
        }
        _ => true,
    }
}

/// Checks what can be checked of any log's story.
#[track_caller]
pub fn assert_truthful(log: &Log) {
    let (story, figures, setup) = (Story::of(log), log.figures(), &log.setup);
    for text in tell_all(log) {
        let flaws = ["{", "NaN", " inf", "waits 0 ms", "for 0 ms at"];
        assert!(!text.is_empty() && !flaws.iter().any(|it| text.contains(it)), "{setup}: {text}");
    }
    for (moment, entry) in story.moments.iter().zip(&log.entries) {
        let sentence = story.sentence(moment);
        let is_true = match entry.what {
            What::Waiting { .. } => is_fair_to(log, moment, &entry.what, &sentence),
            What::Sent(index) => {
                let fate = log.packets[index].fate;
                (moment.mark == Mark::Lost) == fate.is_loss()
                    && sentence.contains("TCP") == matches!(fate, Fate::Resent | Fate::HeldUp)
            }
            _ => true,
        };
        assert!(is_true, "{setup}: at {} µs, {sentence}", entry.time);
    }
    for (lane, peer) in figures.iter().enumerate() {
        let drawn = story.moments.iter().filter(|it| (it.lane, it.mark) == (lane, Mark::Stall));
        assert!(drawn.count() <= peer.stalls as usize, "{setup}: {}", peer.name);
    }
    let (summary, players) = (story.summary(), &figures[..log.players()]);
    let says = |words| summary.contains(words);
    assert_eq!(
        says("peers made"),
        players.iter().any(|it| it.retransmits > 0),
        "{setup}: {summary}"
    );
    assert_eq!(
        says("rolled back"),
        players.iter().any(|it| it.rollbacks > 0),
        "{setup}: {summary}"
    );
    assert!(
        !says("Nobody stalled") || players.iter().all(|it| it.stalls == 0),
        "{setup}: {summary}"
    );
    assert!(
        !says("same checksum") || players.iter().all(|it| it.desyncs == 0),
        "{setup}: {summary}"
    );
}

const MODELS: [&str; 7] =
    ["stop-and-wait", "classic", "lockstep", "rollback", "relay", "commit-reveal", "server"];

#[test]
fn the_story_is_true_of_every_model_under_every_mishap() {
    let mishaps = [
        "loss_percent=15 corrupt_percent=3 duplicate_percent=5 reorder_percent=5",
        "loss_percent=10 transport=tcp",
        "event:at_ms=1010,do=freeze,player=2,for_ms=700",
        "event:at_ms=500,do=freeze,player=1,for_ms=2000",
        "event:at_ms=1000,do=crash,player=3",
        "event:at_ms=1000,do=quit,player=1",
        "event:at_ms=1000,do=cut,from=1,to=2",
        "peer:player=3,tic_cost_ms=45 peer:player=2,drift_percent=-20",
        "loss_percent=100",
    ];
    for model in MODELS {
        for mishap in mishaps {
            assert_truthful(&play(&format!("players=3 seconds=4 sync={model} {mishap}")));
        }
    }
}

#[test]
fn a_wait_in_a_freeze_is_blamed_on_the_freeze() {
    let log =
        play("players=2 seconds=3 sync=classic event:at_ms=1010,do=freeze,player=2,for_ms=700");
    let story = Story::of(&log);
    let long =
        story.moments.iter().filter(|it| it.packet.is_none() && it.until - it.time > 400_000);
    let mut said = Vec::from_iter(long.map(|wait| story.sentence(wait)));
    said.sort();
    assert_eq!(said.len(), 2, "{said:?}");
    assert!(said[0].ends_with("because Indigo is frozen."), "{said:?}");
    assert!(said[1].starts_with("Indigo") && said[1].contains("is frozen itself"), "{said:?}");
}

#[test]
fn the_stalls_that_are_drawn_are_those_that_are_counted() {
    for name in ["lost-packet", "long-link", "head-of-line", "relay", "leaver", "ticdup"] {
        let log = lesson(name, "");
        let story = Story::of(&log);
        let drawn = story.moments.iter().filter(|it| it.mark == Mark::Stall).count();
        assert_eq!(drawn as u32, log.figures().iter().map(|it| it.stalls).sum::<u32>(), "{name}");
    }
}

#[test]
fn snapshots_that_tcp_holds_up_are_told_as_such() {
    let log = lesson("deltas", "transport=tcp");
    let held = saying(&log, "TCP delivers in order");
    assert!(
        !held.is_empty() && held.iter().all(|it| it.starts_with("Server sends Green snapshot"))
    );
    assert!(saying(&log, "never be sent again").is_empty());
}
