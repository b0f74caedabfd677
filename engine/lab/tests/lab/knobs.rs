use serde_json::json;
use ticlock_lab::{KnobValues, LabError, Lesson, Scenario};

use crate::common::*;

fn keys(scenario: &Scenario) -> Vec<String> {
    scenario.knobs().into_iter().map(|knob| knob.key).collect()
}

#[test]
fn knobs_reach_into_groups_and_follow_the_model() {
    let own = "knobs=extratics,peer2.drift_percent,event1.count";
    let scenario = changed(Lesson::named("lost-packet").unwrap().scenario(), own);
    assert_eq!(keys(&scenario)[3..], ["extratics", "peer2.drift_percent", "event1.count"]);

    let turned = scenario.with_knob("event1.count", "3").unwrap();
    assert_eq!(turned.run(&CONTENT).unwrap().figures()[1].packets_lost, 3);
    let mut knob = json!(turned.knobs()[5]);
    knob["help"].take();
    let expected = json!({
        "key": "event1.count", "label": "Indigo: packets lost", "help": null,
        "value": "3", "min": 1.0, "max": 10.0, "step": 1.0,
    });
    assert_eq!(knob, expected);
    assert!(!keys(&turned.with_knob("sync", "rollback").unwrap()).contains(&"extratics".into()));
}

#[test]
fn a_knob_that_turns_nothing_is_refused() {
    let error = |key| Scenario::default().with_knob(key, "1").unwrap_err().to_string();
    for key in ["event1.count", "link1.loss_percent", "peer9.tic_cost_ms", "peer0.x", "tikdup"] {
        assert!(error(key).contains("there is no"), "{}", error(key));
    }
    let loose = Scenario::default().with("knobs", "drift_percent").unwrap().check().unwrap_err();
    assert!(loose.to_string().contains("as in peer2.drift_percent"));
}

#[test]
fn a_knob_offers_only_what_fits_the_other_settings() {
    let offer = |name, key| {
        let knobs = Lesson::named(name).unwrap().scenario().knobs();
        json!(knobs.into_iter().find(|knob| knob.key == key).unwrap().values)
    };
    assert_eq!(offer("look-ahead", "sync"), json!({ "choices": ["commit-reveal"] }));
    assert_eq!(offer("see-all", "peer2.cheat"), json!({ "choices": ["none", "see-all"] }));
    assert_eq!(offer("wrong-majority", "players")["min"], 3.0);
}

/// Each turn is made on top of all before it, in an order that differs from lesson to lesson.
#[test]
fn every_offered_value_runs_whatever_the_other_knobs_say() {
    for (number, lesson) in Lesson::ALL.iter().enumerate() {
        let mut scenario = lesson.scenario().with("seconds", 4.5).unwrap();
        let turns = scenario.knobs().into_iter().flat_map(|knob| {
            let values = match knob.values {
                KnobValues::Range { min, max, .. } => vec![max.to_string(), min.to_string()],
                KnobValues::Choices { choices } => choices,
                other => panic!("{other:?} is not tested"),
            };
            values.into_iter().map(move |value| (knob.key.clone(), value))
        });
        let mut turns = Vec::from_iter(turns.enumerate());
        turns.sort_by_key(|(index, _)| (index + 1) * (number + 2) * 37 % 101);
        for (_, (key, value)) in turns {
            let turned = scenario.clone().with_knob(&key, &value).unwrap();
            assert!(turned.knobs().iter().all(|knob| knob.key != key || knob.value == value));
            match turned.run(&CONTENT) {
                Ok(log) => {
                    crate::narration::assert_truthful(&log);
                    scenario = turned;
                }
                Err(LabError::Scenario(error)) => assert!(error.problem.contains("; "), "{error}"),
                Err(error) => panic!("{}: {error}", lesson.name),
            }
        }
    }
}
