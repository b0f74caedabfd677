//! Every top-level setting, once, for files, flags, sweeps and help.

use std::time::Duration;

use ticlock_net::MAX_SEATS;
use ticlock_sim::Mode;

use super::link::LINK;
use super::techniques::TECHNIQUES;
use super::value::{
    MAX_SECONDS, choice, input_delay, millis, number, quote, switch, unknown, whole,
};
use super::{GAMES, MESH, Model, Place, Scenario, ScenarioError, Setting, knobs};
use crate::games::Bug;
use crate::log::Subject;

type Set = fn(&mut Scenario, &str) -> Result<(), String>;

/// A setting that goes straight into the scenario.
struct Setter {
    setting: Setting,
    set: Set,
}

const fn setter(words: [&'static str; 3], set: Set) -> Setter {
    Setter { setting: Setting::new(words), set }
}

impl Setter {
    const fn only(mut self, models: &'static [Model]) -> Self {
        self.setting.models = models;
        self
    }
}

const MATCH: &[Setter] = &[
    setter(["players", "N", "How many peers play, 2 to 8 [default: 4]"], |it, text| {
        whole(text, 2..=MAX_SEATS).map(|players| it.players = players)
    }),
    setter(["seconds", "S", "How long they play, up to 1200 [default: 60]"], |it, text| {
        number(text, 1.0..=MAX_SECONDS).map(|seconds| it.length = Duration::from_secs_f64(seconds))
    }),
    setter(
        ["seed", "N", "Decides the bots' play and the network's luck [default: 1]"],
        |it, text| whole(text, 0..=u64::MAX).map(|seed| it.seed = seed),
    ),
    setter(["map", "MAP", "The level [default: the first]"], |it, text| {
        let map =
            text.parse().map_err(|_| format!("cannot be {}; write MAP01 or E1M1", quote(text)));
        map.map(|map| it.map = Some(map))
    }),
    setter(["mode", "MODE", "coop, deathmatch or altdeath [default: altdeath]"], |it, text| {
        let modes =
            [("coop", Mode::Coop), ("deathmatch", Mode::Deathmatch), ("altdeath", Mode::AltDeath)];
        choice(text, &modes).map(|mode| it.mode = mode)
    }),
    setter(
        [
            "sync",
            "MODEL",
            "stop-and-wait, classic, lockstep (the default), rollback, snapshots, server, relay or commit-reveal",
        ],
        |it, text| choice(text, Model::ALL).map(|model| it.model = model),
    ),
    setter(
        ["backup_tics", "N", "Classic: the size of the command ring, 4 to 32 [default: 12]"],
        |it, text| whole(text, 4..=32).map(|tics| it.classic.backup_tics = tics),
    )
    .only(&[Model::Classic]),
    setter(
        ["extratics", "N", "Classic: old commands repeated in each packet [default: 0]"],
        |it, text| whole(text, 0..=16).map(|tics| it.classic.extratics = tics),
    )
    .only(&[Model::StopAndWait, Model::Classic]),
    setter(
        ["ticdup", "N", "Classic: tics driven by each command, 1 to 9 [default: 1]"],
        |it, text| whole(text, 1..=9).map(|tics| it.classic.ticdup = tics),
    )
    .only(&[Model::StopAndWait, Model::Classic]),
    setter(
        ["input_delay", "TICS", "Lockstep and rollback: 0 to 30, or auto [default: auto]"],
        |it, text| input_delay(text).map(|delay| it.input_delay = delay),
    )
    .only(&[Model::Rollback, Model::Lockstep]),
    setter(
        ["prediction_window", "TICS", "Rollback: the most tics guessed, 1 to 32 [default: 12]"],
        |it, text| whole(text, 1..=32).map(|n| it.rollback.prediction_window = n),
    )
    .only(&[Model::Rollback]),
    setter(
        [
            "away_after_ms",
            "MS",
            "Lockstep and rollback: the wait for a silent peer [default: 1500]",
        ],
        |it, text| number(text, 250.0..=1500.0).map(|ms| it.away_after = Some(millis(ms))),
    )
    .only(&[Model::Rollback, Model::Lockstep]),
    setter(
        ["repair", "on|off", "Load the majority's state after a desync [default: on]"],
        |it, text| switch(text).map(|on| it.repairs = on),
    )
    .only(MESH),
    setter(["turn_tics", "N", "Relay: the tics in a turn, 1 to 17 [default: 4]"], |it, text| {
        whole(text, 1..=17).map(|tics| it.turn_tics = tics)
    })
    .only(&[Model::Relay]),
    setter(
        ["turn_grace_ms", "MS", "Relay: how late a command may be, up to 1000 [default: 50]"],
        |it, text| number(text, 0.0..=1000.0).map(|ms| it.turn_grace = millis(ms)),
    )
    .only(&[Model::Relay]),
    setter(
        ["commitments", "on|off", "Commit-reveal: send a hash before each command [default: on]"],
        |it, text| switch(text).map(|on| it.commitments = on),
    )
    .only(&[Model::CommitReveal]),
    setter(["game", "GAME", "doom, pinball or hands [default: doom]"], |it, text| {
        choice(text, GAMES).map(|game| it.game = game)
    }),
    setter(["bug", "BUG", "Pinball: none, float, hash-order or stray-draw"], |it, text| {
        choice(text, Bug::ALL).map(|bug| it.bug = bug)
    }),
    setter(["bots", "KIND", "replayed, or live [default: live with a server]"], |it, text| {
        choice(text, &[("replayed", false), ("live", true)]).map(|live| it.live_bots = Some(live))
    }),
    setter(["title", "TEXT", "The report's heading"], |it, text| {
        it.title = text.trim().to_owned();
        Ok(())
    }),
    setter(["about", "TEXT", "A paragraph to go under it"], |it, text| {
        it.about = text.trim().to_owned();
        Ok(())
    }),
    setter(["question", "TEXT", "Something for the reader to try"], |it, text| {
        it.question = text.trim().to_owned();
        Ok(())
    }),
    setter(["answer", "TEXT", "What comes of trying it"], |it, text| {
        it.answer = text.trim().to_owned();
        Ok(())
    }),
    setter(["knobs", "KEYS", "The settings that a page offers as controls"], |it, text| {
        knobs::list(text).map(|keys| it.knobs = keys)
    }),
    setter(["subject", "EVENT", "The kind of event to open at, such as loss"], |it, text| {
        choice(text, Subject::ALL).map(|subject| it.subject = Some(subject))
    }),
    setter(["focus_ms", "MS", "Where diagrams and `step` begin [default: 1000]"], |it, text| {
        number(text, 0.0..=MAX_SECONDS * 1000.0).map(|ms| it.focus = millis(ms))
    }),
];

impl Scenario {
    /// Every key that [`Scenario::set`] takes.
    pub fn settings() -> impl Iterator<Item = Setting> {
        let shared = MATCH.iter().map(|it| it.setting).chain(LINK.iter().map(|it| it.setting));
        shared.chain(TECHNIQUES.iter().map(|it| it.setting))
    }

    /// Changes one setting. `place` is for the error, now or from [`Scenario::check`].
    pub fn set(&mut self, key: &str, value: &str, place: Place) -> Result<(), ScenarioError> {
        let (key, outcome) = if let Some(it) = MATCH.iter().find(|it| it.setting.key == key) {
            (it.setting.key, (it.set)(self, value))
        } else if let Some(it) = LINK.iter().find(|it| it.setting.key == key) {
            (it.setting.key, (it.parse)(value).map(|value| value.apply(&mut self.link)))
        } else if let Some(it) = TECHNIQUES.iter().find(|it| it.setting.key == key) {
            let key = it.setting.key;
            (key, (it.parse)(value).map(|value| _ = self.switches.insert(key, value)))
        } else {
            let keys: Vec<_> = Self::settings().map(|setting| setting.key).collect();
            return Err(place.error(unknown("setting", key, &keys)));
        };
        outcome.map_err(|problem| place.error(format!("{key} {problem}")))?;
        self.places.insert(key, place);
        Ok(())
    }

    /// A warning for each setting that the chosen model has no use for.
    pub fn unused_settings(&self) -> Vec<String> {
        let model = self.model;
        let unused = Self::settings().filter(|setting| !setting.applies_to(model));
        let warning = |setting: Setting| {
            let (key, place) = self.places.get_key_value(setting.key)?;
            let needed = setting.models.last()?;
            Some(format!("{place}: {key} does nothing with {model}; set sync to {needed}"))
        };
        unused.filter_map(warning).collect()
    }

    /// This scenario with one setting changed, as its flag would.
    pub fn with(mut self, key: &str, value: impl ToString) -> Result<Self, ScenarioError> {
        self.set(key, &value.to_string(), Place::flag(key))?;
        Ok(self)
    }
}
