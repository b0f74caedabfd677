//! Every setting that can be a knob: its words, the values worth trying, and how to read it.

use super::events::Action;
use super::value::word;
use super::{Cheat, Link, Machine, Scenario};
use crate::games::Bug;

pub(super) struct KnobSpec {
    pub key: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    pub values: Values,
    pub read: Read,
}

#[derive(Clone, Copy)]
pub(super) enum Values {
    Models,
    /// With spaces between them.
    Words(&'static str),
    /// The least, the most and the step.
    Range(i32, i32, usize),
}

#[derive(Clone, Copy)]
pub(super) enum Read {
    Scenario(fn(&Scenario) -> String),
    Link(fn(&Link) -> String),
    Machine(fn(&Machine) -> String),
    Action(fn(&Action) -> Option<String>),
}

const fn spec([key, label, help]: [&'static str; 3], values: Values, read: Read) -> KnobSpec {
    KnobSpec { key, label, help, values, read }
}

const SWITCH: Values = Values::Words("on off");

fn switch(on: bool) -> String {
    if on { "on" } else { "off" }.to_owned()
}

fn or(amount: Option<impl ToString>, word: &str) -> String {
    amount.map_or(word.to_owned(), |amount| amount.to_string())
}

#[rustfmt::skip]
pub(super) const KNOBS: &[KnobSpec] = &[
    spec(["sync", "Model", "How the machines keep in step."],
        Values::Models, Read::Scenario(|it| it.model.to_string())),
    spec(["round_trip_ms", "Round trip, ms", "The time that a packet takes there and back."],
        Values::Range(0, 600, 2), Read::Link(|it| it.round_trip_ms.to_string())),
    spec(["loss_percent", "Loss, %", "The share of packets lost at random, each way."],
        Values::Range(0, 50, 1), Read::Link(|it| it.loss_percent.to_string())),
    spec(["jitter_ms", "Jitter, ms", "How much each packet's trip varies, either way."],
        Values::Range(0, 100, 1), Read::Link(|it| it.jitter_ms.unwrap_or(it.round_trip_ms / 20.0).to_string())),
    spec(["transport", "Transport", "UDP may lose a packet. TCP sends it again, and delivers in order."],
        Values::Words("udp tcp"), Read::Link(|it| if it.tcp { "tcp" } else { "udp" }.to_owned())),
    spec(["players", "Players", "How many take part."],
        Values::Range(2, 8, 1), Read::Scenario(|it| it.players.to_string())),
    spec(["seed", "Seed", "Decides the bots' play and the network's luck."],
        Values::Range(1, 20, 1), Read::Scenario(|it| it.seed.to_string())),
    spec(["backup_tics", "Backup tics", "The ring of commands. One less than half of it may be outstanding."],
        Values::Range(4, 32, 2), Read::Scenario(|it| it.classic.backup_tics.to_string())),
    spec(["extratics", "Extra tics", "How many old commands each packet repeats."],
        Values::Range(0, 4, 1), Read::Scenario(|it| it.classic.extratics.to_string())),
    spec(["ticdup", "Ticdup", "How many tics each command drives."],
        Values::Range(1, 9, 1), Read::Scenario(|it| it.classic.ticdup.to_string())),
    spec(["input_delay", "Input delay, tics", "How long after making a command a peer shows its tic."],
        Values::Words("auto 0 1 2 3 4 5 6 8 12"), Read::Scenario(|it| or(it.input_delay, "auto"))),
    spec(["prediction_window", "Prediction window, tics", "The most tics that a peer may show on a guess."],
        Values::Range(1, 32, 1), Read::Scenario(|it| it.rollback.prediction_window.to_string())),
    spec(["away_after_ms", "Away after, ms", "How long the others wait for a silent player. A real match waits 350."],
        Values::Range(250, 1500, 50), Read::Scenario(|it| or(it.away_after.map(|time| time.as_millis()), "1500"))),
    spec(["repair", "Repair", "After a desync, the smaller side loads the larger side's state."],
        SWITCH, Read::Scenario(|it| switch(it.repairs))),
    spec(["bug", "Bug", "The way in which something local leaks into the rules."],
        Values::Words("none float hash-order stray-draw"), Read::Scenario(|it| word(Bug::ALL, &it.bug).to_owned())),
    spec(["turn_tics", "Tics in a turn", "How many tics' commands the relay gathers and sends at a time."],
        Values::Range(1, 17, 1), Read::Scenario(|it| it.turn_tics.to_string())),
    spec(["turn_grace_ms", "Grace, ms", "How much later than the nearest player's a command may reach the relay."],
        Values::Range(0, 400, 10), Read::Scenario(|it| it.turn_grace.as_millis().to_string())),
    spec(["commitments", "Commitments", "Everybody sends a hash of each command before anybody shows one."],
        SWITCH, Read::Scenario(|it| switch(it.commitments))),
    spec(["cheat", "Cheat", "What this player's altered program does."],
        Values::Words("none see-all look-ahead renege"), Read::Machine(|it| word(Cheat::ALL, &it.cheat).to_owned())),
    spec(["snapshot_rate", "Snapshots a second", "How often the server tells each client about the game."],
        Values::Range(1, 35, 1), Read::Scenario(|it| it.techniques().snapshot_rate.to_string())),
    spec(["deltas", "Deltas", "Send only what differs from the last acknowledged snapshot."],
        SWITCH, Read::Scenario(|it| switch(it.techniques().deltas))),
    spec(["prediction", "Prediction", "A client moves its own player at once."],
        SWITCH, Read::Scenario(|it| switch(it.techniques().prediction))),
    spec(["interpolation", "Interpolation, tics", "Draw the others this late, between two snapshots."],
        Values::Words("off 1 2 3 4 5 8 12"), Read::Scenario(|it| or(it.techniques().interpolation, "off"))),
    spec(["dead_reckoning", "Dead reckoning, units", "How far out a player's course may be before another is sent."],
        Values::Words("off 0 4 16 64"), Read::Scenario(|it| or(it.techniques().dead_reckoning, "off"))),
    spec(["lag_compensation", "Lag compensation", "Judge each shot against the targets as the shooter saw them."],
        SWITCH, Read::Scenario(|it| switch(it.techniques().lag_compensation))),
    spec(["relevance", "Relevance", "Say nothing of what is far away and out of sight."],
        SWITCH, Read::Scenario(|it| switch(it.techniques().relevance))),
    spec(["budget", "Budget, bytes a second", "The most that the server may send to each client."],
        Values::Words("off 600 1200 2400 4800"), Read::Scenario(|it| or(it.techniques().budget, "off"))),
    spec(["send_once", "Send once", "Clients fly missiles and animate items by themselves."],
        SWITCH, Read::Scenario(|it| switch(it.techniques().send_once))),
    spec(["local_effects", "Local effects", "Never send smoke or blood."],
        SWITCH, Read::Scenario(|it| switch(it.techniques().local_effects))),
    spec(["drift_percent", "Clock drift, %", "How much faster than true time this machine's clock runs."],
        Values::Range(-10, 10, 1), Read::Machine(|it| it.drift_percent.to_string())),
    spec(["tic_cost_ms", "Time for a tic, ms", "How long this machine takes to run one tic. Full speed allows 28."],
        Values::Range(0, 100, 5), Read::Machine(|it| it.tic_cost_ms.to_string())),
    spec(["count", "Packets lost", "How many in a row the script loses."],
        Values::Range(1, 10, 1), Read::Action(|it| match it {
            Action::Lose(_, count) => Some(count.to_string()),
            _ => None,
        })),
    spec(["for_ms", "Frozen for, ms", "How long this machine does nothing."],
        Values::Range(0, 3000, 100), Read::Action(|it| match it {
            Action::Freeze(_, time) => Some(time.as_millis().to_string()),
            _ => None,
        })),
];
