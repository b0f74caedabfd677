//! What to try: the players, the way they keep in step, the network, and what goes wrong when.

mod dials;
mod error;
mod events;
mod file;
mod knobs;
mod link;
mod model;
mod sections;
mod setting;
mod techniques;
mod top_level;
mod value;

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use ticlock_net::{ClassicRules, MAX_SEATS, RollbackRules};
use ticlock_sim::{Mode, Seat};
use ticlock_statesync::Techniques;
use ticlock_wad_tools::MapName;

use crate::log::Subject;
pub use error::{Place, ScenarioError};
pub(crate) use events::{Action, Change, Route, ScriptedEvent};
pub use knobs::{Knob, KnobValues};
pub use link::Link;
pub use model::Model;
pub use sections::Section;
pub use setting::Setting;
use techniques::Technique;
pub(crate) use value::{millis, unknown};

/// One player's computer.
#[derive(Clone, Debug, Default)]
pub(crate) struct Machine {
    pub name: Option<String>,
    pub drift_percent: f64,
    pub tic_cost_ms: f64,
    pub cheat: Option<Cheat>,
    /// In place of the scenario's, if it is given. The inner `None` is `auto`.
    pub input_delay: Option<Option<u8>>,
}

/// What a dishonest player's program does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cheat {
    /// It shows whatever is in its memory, in sight or not.
    SeeAll,
}

impl Cheat {
    const ALL: &[(&str, Option<Self>)] = &[("none", None), ("see-all", Some(Self::SeeAll))];
}

/// An experiment. Files, flags and sweeps all change it through [`Scenario::set`].
#[derive(Clone, Debug)]
pub struct Scenario {
    pub(crate) title: String,
    pub(crate) about: String,
    pub(crate) question: String,
    pub(crate) answer: String,
    /// The keys of its own knobs.
    knobs: Vec<String>,
    subject: Option<Subject>,
    pub(crate) focus: Duration,
    pub(crate) players: usize,
    pub(crate) length: Duration,
    pub(crate) seed: u64,
    pub(crate) map: Option<MapName>,
    pub(crate) mode: Mode,
    pub(crate) model: Model,
    pub(crate) classic: ClassicRules,
    pub(crate) rollback: RollbackRules,
    pub(crate) input_delay: Option<u8>,
    /// Whether bots react to their own screens; `None` leaves it to the model.
    pub(crate) live_bots: Option<bool>,
    /// The techniques that were switched, by key.
    switches: BTreeMap<&'static str, Technique>,
    pub(crate) link: Link,
    pub(crate) machines: [Machine; MAX_SEATS],
    pub(crate) links: Vec<(Route, Change)>,
    pub(crate) events: Vec<ScriptedEvent>,
    /// Where each top-level setting was last given.
    places: BTreeMap<&'static str, Place>,
    /// Every mention of a player, to check once the number of players is final.
    mentions: Vec<(usize, Place)>,
}

impl Default for Scenario {
    fn default() -> Self {
        Self {
            title: "A simulated match".to_owned(),
            about: String::new(),
            question: String::new(),
            answer: String::new(),
            knobs: Vec::new(),
            subject: None,
            focus: Duration::from_secs(1),
            players: 4,
            length: Duration::from_secs(60),
            seed: 1,
            map: None,
            mode: Mode::AltDeath,
            model: Model::Lockstep,
            classic: ClassicRules::default(),
            rollback: RollbackRules::default(),
            input_delay: None,
            live_bots: None,
            switches: BTreeMap::new(),
            link: Link { round_trip_ms: 60.0, ..Link::default() },
            machines: Default::default(),
            links: Vec::new(),
            events: Vec::new(),
            places: BTreeMap::new(),
            mentions: Vec::new(),
        }
    }
}

impl Scenario {
    /// Its heading.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// How long it lasts, by the virtual clock.
    pub fn length(&self) -> Duration {
        self.length
    }

    /// Whether the game is Doom.
    pub fn plays_doom(&self) -> bool {
        true
    }

    /// What to open at, unless a flag has named the very time.
    pub(crate) fn subject(&self) -> Option<Subject> {
        self.subject.filter(|_| !matches!(self.places.get("focus_ms"), Some(Place::Flag(_))))
    }

    /// What decides the bots' play and the network's luck.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The link between any two players that no `[[link]]` singles out.
    pub fn link(&self) -> Link {
        self.link
    }

    /// The way that the players keep in step.
    pub fn model(&self) -> Model {
        self.model
    }

    /// What each player is called.
    pub fn names(&self) -> Vec<String> {
        let name = |(machine, seat): (&Machine, Seat)| {
            machine.name.clone().unwrap_or_else(|| seat.colour_name().to_owned())
        };
        self.machines.iter().zip(Seat::all()).take(self.players).map(name).collect()
    }

    /// The players' names and then the server's, if there is one.
    pub(crate) fn lanes(&self) -> Vec<String> {
        let named = self.machines.get(self.players).and_then(|machine| machine.name.clone());
        let server = self.model.has_server().then(|| named.unwrap_or_else(|| "Server".to_owned()));
        self.names().into_iter().chain(server).collect()
    }

    pub(crate) fn lane_count(&self) -> usize {
        self.players + usize::from(self.model.has_server())
    }

    /// Refuses settings that are each possible, but not together.
    pub fn check(&self) -> Result<(), ScenarioError> {
        let players = self.lane_count();
        if let Some((index, place)) = self.mentions.iter().find(|(index, _)| *index >= players) {
            let number = index + 1;
            return Err(place.error(format!(
                "there is no player {number}; choose 1 to {players}, or raise players to {number}"
            )));
        }
        if let Some(late) = self.events.iter().find(|event| event.at >= self.length) {
            let (at, end) = (late.at.as_millis(), self.length.as_millis());
            return Err(late.place.error(format!(
                "at_ms is {at}, but the match ends at {end}; lower at_ms or raise seconds"
            )));
        }
        if let Some((key, place)) = self.loose_knob().zip(self.places.get("knobs")) {
            return Err(place.error(format!(
                "the knob {key} turns nothing; name its group, counting from 1, as in \
                peer2.drift_percent or event1.count"
            )));
        }
        let ClassicRules { extratics, backup_tics, .. } = self.classic_rules();
        match self.places.get("extratics") {
            Some(place) if extratics > backup_tics / 2 => Err(place.error(format!(
                "{extratics} extratics do not fit in {backup_tics} backup tics; use at most {}",
                backup_tics / 2
            ))),
            _ => Ok(()),
        }
    }

    /// The model's own techniques, with the scenario's switches laid over them.
    pub(crate) fn techniques(&self) -> Techniques {
        let mut techniques = match self.model {
            Model::Snapshots => Techniques::PLAIN,
            _ => Techniques::USUAL,
        };
        self.switches.values().for_each(|switch| switch.apply(&mut techniques));
        techniques
    }

    pub(crate) fn classic_rules(&self) -> ClassicRules {
        const ONE_OUTSTANDING: u8 = 4;
        match self.model {
            Model::StopAndWait => {
                let mut rules = self.classic;
                rules.backup_tics = ONE_OUTSTANDING;
                rules
            }
            _ => self.classic,
        }
    }
}

impl fmt::Display for Scenario {
    /// The main settings, on one line.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { players, model, link, seed, .. } = self;
        write!(f, "{players} players, {model}")?;
        let ClassicRules { ticdup, extratics, .. } = self.classic;
        match (model, self.input_delay) {
            (Model::Classic, _) => write!(f, " (ticdup {ticdup}, extratics {extratics})")?,
            (Model::Lockstep | Model::Rollback, Some(tics)) => write!(f, " (input delay {tics})")?,
            _ if model.has_server() && !self.switches.is_empty() => {
                let switches = self.switches.iter().map(|(key, value)| format!("{key} {value}"));
                write!(f, " ({})", Vec::from_iter(switches).join(", "))?;
            }
            _ => {}
        }
        write!(f, ", {} ms round trip, {} % loss", link.round_trip_ms, link.loss_percent)?;
        let transport = if link.tcp { " over TCP" } else { "" };
        write!(f, "{transport}, {} s, seed {seed}", self.length.as_secs_f64())
    }
}
