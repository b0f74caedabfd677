//! Every top-level setting, once, for files, flags, sweeps and help.

use std::time::Duration;

use ticlock_net::{MAX_SEATS, Profile};
use ticlock_sim::Mode;

use super::techniques::TECHNIQUES;
use super::value::{choice, number, percent, quote, unknown, whole};
use super::{Link, Model, Place, Scenario, ScenarioError, millis};

/// A match's whole log is kept in memory.
pub(super) const MAX_SECONDS: f64 = 1200.0;

/// A top-level key of a scenario file, which is also a flag.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Setting {
    /// Its name in a file.
    pub key: &'static str,
    /// A word for its value.
    pub value_name: &'static str,
    /// One line about it.
    pub help: &'static str,
    /// The models that heed it; empty for all.
    pub(super) models: &'static [Model],
}

impl Setting {
    pub(super) fn applies_to(&self, model: Model) -> bool {
        self.models.is_empty() || self.models.contains(&model)
    }
}

type Setter<T> = fn(&mut T, &str) -> Result<(), String>;

pub(super) struct Knob<T> {
    pub setting: Setting,
    pub set: Setter<T>,
}

pub(super) const fn knob<T>([key, value_name, help]: [&'static str; 3], set: Setter<T>) -> Knob<T> {
    Knob { setting: Setting { key, value_name, help, models: &[] }, set }
}

impl<T> Knob<T> {
    pub(super) const fn only(mut self, models: &'static [Model]) -> Self {
        self.setting.models = models;
        self
    }
}

const MATCH: &[Knob<Scenario>] = &[
    knob(["players", "N", "How many peers play, 2 to 8 [default: 4]"], |it, text| {
        whole(text, 2..=MAX_SEATS).map(|players| it.players = players)
    }),
    knob(["seconds", "S", "How long they play, up to 1200 [default: 60]"], |it, text| {
        number(text, 1.0..=MAX_SECONDS).map(|seconds| it.length = Duration::from_secs_f64(seconds))
    }),
    knob(
        ["seed", "N", "Decides the bots' play and the network's luck [default: 1]"],
        |it, text| whole(text, 0..=u64::MAX).map(|seed| it.seed = seed),
    ),
    knob(["map", "MAP", "The level [default: the first]"], |it, text| {
        let map =
            text.parse().map_err(|_| format!("cannot be {}; write MAP01 or E1M1", quote(text)));
        map.map(|map| it.map = Some(map))
    }),
    knob(["mode", "MODE", "coop, deathmatch or altdeath [default: altdeath]"], |it, text| {
        let modes =
            [("coop", Mode::Coop), ("deathmatch", Mode::Deathmatch), ("altdeath", Mode::AltDeath)];
        choice(text, &modes).map(|mode| it.mode = mode)
    }),
    knob(
        [
            "sync",
            "MODEL",
            "stop-and-wait, classic, lockstep (the default), rollback, snapshots or server",
        ],
        |it, text| choice(text, Model::ALL).map(|model| it.model = model),
    ),
    knob(
        ["backup_tics", "N", "Classic: the size of the command ring, 4 to 32 [default: 12]"],
        |it: &mut Scenario, text| whole(text, 4..=32).map(|tics| it.classic.backup_tics = tics),
    )
    .only(&[Model::Classic]),
    knob(
        ["extratics", "N", "Classic: old commands repeated in each packet [default: 0]"],
        |it: &mut Scenario, text| whole(text, 0..=16).map(|tics| it.classic.extratics = tics),
    )
    .only(&[Model::StopAndWait, Model::Classic]),
    knob(
        ["ticdup", "N", "Classic: tics driven by each command, 1 to 9 [default: 1]"],
        |it: &mut Scenario, text| whole(text, 1..=9).map(|tics| it.classic.ticdup = tics),
    )
    .only(&[Model::StopAndWait, Model::Classic]),
    knob(
        ["input_delay", "TICS", "Lockstep and rollback: 0 to 30, or auto [default: auto]"],
        |it: &mut Scenario, text| input_delay(text).map(|delay| it.input_delay = delay),
    )
    .only(&[Model::Rollback, Model::Lockstep]),
    knob(
        ["prediction_window", "TICS", "Rollback: the most tics guessed, 1 to 32 [default: 12]"],
        |it: &mut Scenario, text| whole(text, 1..=32).map(|n| it.rollback.prediction_window = n),
    )
    .only(&[Model::Rollback]),
    knob(["bots", "KIND", "replayed, or live [default: live with a server]"], |it, text| {
        choice(text, &[("replayed", false), ("live", true)]).map(|live| it.live_bots = Some(live))
    }),
    knob(["title", "TEXT", "The report's heading"], |it, text| {
        it.title = text.trim().to_owned();
        Ok(())
    }),
    knob(["about", "TEXT", "A paragraph to go under it"], |it, text| {
        it.about = text.trim().to_owned();
        Ok(())
    }),
    knob(["focus_ms", "MS", "Where diagrams and `step` begin [default: 1000]"], |it, text| {
        number(text, 0.0..=MAX_SECONDS * 1000.0).map(|ms| it.focus = millis(ms))
    }),
];

pub(super) const LINK: &[Knob<Link>] = &[
    knob(["round_trip_ms", "MS", "The delay there and back [default: 60]"], |it, text| {
        number(text, 0.0..=2000.0).map(|ms| it.round_trip_ms = ms)
    }),
    knob(["jitter_ms", "MS", "How much a one-way trip varies [default: a tenth]"], |it, text| {
        number(text, 0.0..=1000.0).map(|ms| it.jitter_ms = Some(ms))
    }),
    knob(["loss_percent", "P", "Packets lost, each way [default: 0]"], |it, text| {
        percent(text).map(|share| it.loss_percent = share)
    }),
    knob(
        ["burst", "N", "The mean length of a run of losses [default: 1, at random]"],
        |it, text| number(text, 1.0..=100.0).map(|length| it.burst = length),
    ),
    knob(["duplicate_percent", "P", "Packets that arrive twice"], |it, text| {
        percent(text).map(|share| it.duplicate_percent = share)
    }),
    knob(["reorder_percent", "P", "Packets held back for three tics"], |it, text| {
        percent(text).map(|share| it.reorder_percent = share)
    }),
    knob(["corrupt_percent", "P", "Packets that have a bit flipped"], |it, text| {
        percent(text).map(|share| it.corrupt_percent = share)
    }),
    knob(["transport", "KIND", "udp, or tcp: reliable and in order [default: udp]"], |it, text| {
        choice(text, &[("udp", false), ("tcp", true)]).map(|tcp| it.tcp = tcp)
    }),
];

pub(super) fn input_delay(text: &str) -> Result<Option<u8>, String> {
    if text.trim().eq_ignore_ascii_case("auto") {
        return Ok(None);
    }
    whole(text, 0..=Profile::MAX_INPUT_DELAY).map(Some).map_err(|error| error + ", or auto")
}

pub(super) fn all() -> impl Iterator<Item = Setting> {
    let shared = MATCH.iter().map(|knob| knob.setting).chain(LINK.iter().map(|knob| knob.setting));
    shared.chain(TECHNIQUES.iter().map(|knob| knob.setting))
}

pub(super) fn find<T>(knobs: &'static [Knob<T>], key: &str) -> Option<&'static Knob<T>> {
    knobs.iter().find(|knob| knob.setting.key == key)
}

impl Scenario {
    /// Every key that [`Scenario::set`] takes.
    pub fn settings() -> impl Iterator<Item = Setting> {
        all()
    }

    /// Changes one setting. `place` is for the error, now or from [`Scenario::check`].
    pub fn set(&mut self, key: &str, value: &str, place: Place) -> Result<(), ScenarioError> {
        let (key, outcome) = if let Some(knob) = find(MATCH, key) {
            (knob.setting.key, (knob.set)(self, value))
        } else if let Some(knob) = find(LINK, key) {
            (knob.setting.key, (knob.set)(&mut self.link, value))
        } else if let Some(knob) = find(TECHNIQUES, key) {
            let outcome = (knob.set)(&mut self.techniques(), value);
            if outcome.is_ok() {
                self.switches.insert(knob.setting.key, value.trim().to_owned());
            }
            (knob.setting.key, outcome)
        } else {
            let keys: Vec<_> = all().map(|setting| setting.key).collect();
            return Err(place.error(unknown("setting", key, &keys)));
        };
        outcome.map_err(|problem| place.error(format!("{key} {problem}")))?;
        self.places.insert(key, place);
        Ok(())
    }

    /// This scenario with one setting changed, as its flag would.
    pub fn with(mut self, key: &str, value: impl ToString) -> Result<Self, ScenarioError> {
        self.set(key, &value.to_string(), Place::flag(key))?;
        Ok(self)
    }
}
