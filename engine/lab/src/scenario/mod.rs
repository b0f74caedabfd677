//! What to try: the players, the way they keep in step, the network, and what goes wrong when.

mod conflicts;
mod error;
mod events;
mod file;
mod knob_table;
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
use ticlock_sim::{Mode, Seat, TICS_PER_SECOND};
use ticlock_statesync::Techniques;
use ticlock_wad_tools::MapName;

use crate::games::Bug;
use crate::log::{GameName, Subject};
pub use error::{Place, ScenarioError};
pub(crate) use events::{Action, Change, Route, ScriptedEvent};
pub use knobs::{Knob, KnobValues};
pub use link::Link;
pub use model::Model;
pub use sections::Section;
pub use setting::Setting;
use techniques::Technique;
use value::word;
pub(crate) use value::{millis, unknown};

const GAMES: &[(&str, GameName)] =
    &[("doom", GameName::Doom), ("pinball", GameName::Pinball), ("hands", GameName::Hands)];
/// The models that real matches use.
const MESH: &[Model] = &[Model::StopAndWait, Model::Classic, Model::Rollback, Model::Lockstep];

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

impl Machine {
    /// How long a tic lasts by its clock.
    pub fn tic_ms(&self) -> f64 {
        1000.0 / f64::from(TICS_PER_SECOND) / (1.0 + self.drift_percent / 100.0)
    }
}

/// What a dishonest player's program does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cheat {
    /// It shows whatever is in its memory, in sight or not.
    SeeAll,
    /// It makes each command only once it has heard from the others.
    LookAhead,
    /// It commits on time, but reveals whichever command is best once it has seen the others'.
    Renege,
}

impl Cheat {
    const ALL: &[(&str, Option<Self>)] = &[
        ("none", None),
        ("see-all", Some(Self::SeeAll)),
        ("look-ahead", Some(Self::LookAhead)),
        ("renege", Some(Self::Renege)),
    ];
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
    pub(crate) game: GameName,
    pub(crate) bug: Option<Bug>,
    pub(crate) model: Model,
    pub(crate) repairs: bool,
    /// `None` is as long as the timeout.
    pub(crate) away_after: Option<Duration>,
    pub(crate) turn_tics: u32,
    pub(crate) turn_grace: Duration,
    pub(crate) commitments: bool,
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
            game: GameName::Doom,
            bug: None,
            model: Model::Lockstep,
            repairs: true,
            away_after: None,
            turn_tics: 4,
            turn_grace: Duration::from_millis(50),
            commitments: true,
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
    #[doc(hidden)]
    pub fn length(&self) -> Duration {
        self.length
    }

    /// Whether the game is Doom.
    #[doc(hidden)]
    pub fn plays_doom(&self) -> bool {
        self.game == GameName::Doom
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

    /// The players' names and then the server's or the relay's, if there is one.
    pub(crate) fn lanes(&self) -> Vec<String> {
        let named = self.machines.get(self.players).and_then(|machine| machine.name.clone());
        let server = self.model.hub().map(|usual| named.unwrap_or_else(|| usual.to_owned()));
        self.names().into_iter().chain(server).collect()
    }

    pub(crate) fn lane_count(&self) -> usize {
        self.players + usize::from(self.model.hub().is_some())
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
        match (self.game, self.bug) {
            (GameName::Doom, _) => {}
            (game, None) => write!(f, "{}, ", word(GAMES, &game))?,
            (game, bug) => write!(f, "{} (bug {}), ", word(GAMES, &game), word(Bug::ALL, &bug))?,
        }
        write!(f, "{players} players, {model}")?;
        let ClassicRules { ticdup, extratics, .. } = self.classic;
        match (model, self.input_delay) {
            (Model::Classic, _) => write!(f, " (ticdup {ticdup}, extratics {extratics})")?,
            (Model::Lockstep | Model::Rollback, Some(tics)) => write!(f, " (input delay {tics})")?,
            (Model::Relay, _) => {
                write!(
                    f,
                    " (turn tics {}, grace {} ms)",
                    self.turn_tics,
                    self.turn_grace.as_millis()
                )?;
            }
            (Model::CommitReveal, _) if !self.commitments => write!(f, " (commitments off)")?,
            _ if model.has_server() && !self.switches.is_empty() => {
                let switches = self.switches.iter().map(|(key, value)| format!("{key} {value}"));
                write!(f, " ({})", Vec::from_iter(switches).join(", "))?;
            }
            _ => {}
        }
        if !self.repairs && MESH.contains(model) {
            write!(f, ", repair off")?;
        }
        write!(f, ", {} ms round trip, {} % loss", link.round_trip_ms, link.loss_percent)?;
        let transport = if link.tcp { " over TCP" } else { "" };
        write!(f, "{transport}, {} s, seed {seed}", self.length.as_secs_f64())
    }
}
