use serde_json::json;
use ticlock_lab::{Lesson, Scenario};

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
