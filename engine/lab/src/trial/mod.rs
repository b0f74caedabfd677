//! A scenario being played.
//!
//! Each family of models implements [`Backend`], and [`Trial::new`] picks one. The links, the
//! script, the inputs and everything made from the log are shared by all of them.

mod auditor;
mod client_server;
mod commit_reveal;
mod inputs;
mod machines;
mod peer_to_peer;
mod relay;
mod spy;
mod watched;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use ticlock_net::sim::{self, Network, Transit};
use ticlock_net::{OptionsError, Time};
use ticlock_netplay::{BotPilot, MatchSetup, NetGame, Pilot, SetupError};
use ticlock_sim::{Content, Event, Game, GameError, GameVersion, Options, Requirement, Settings};
use ticlock_wad_tools::MapName;

use crate::games::{Corruption, Hands, LabGame, Pinball, SmallGame};
use crate::log::{self, Fate, GameName, LabProtocol, Lane, Log, Packet, What, micros};
use crate::measure::TIC;
use crate::scenario::{Action, Cheat, Link, Model, Route, Scenario, ScenarioError, ScriptedEvent};
use commit_reveal::CommitReveal;
pub use inputs::Inputs;
use machines::Simulation;
use relay::Relay;
use watched::Watched;

/// Why an experiment cannot be carried out.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LabError {
    /// The scenario is impossible.
    #[error(transparent)]
    Scenario(#[from] ScenarioError),
    /// The netcode refuses its rules.
    #[error(transparent)]
    Rules(#[from] OptionsError),
    /// The match cannot be set up.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// The level cannot be played.
    #[error(transparent)]
    Game(#[from] GameError),
}

/// Something that befalls one machine.
#[derive(Clone, Copy, Debug)]
enum Fault {
    Crash,
    Quit,
    Freeze(Duration),
    Corrupt(Corruption),
}

/// Machines that keep a game in step in some way, over a simulated network.
trait Backend {
    fn network(&mut self) -> &mut Network;
    fn run_until(&mut self, time: Time);
    fn inject(&mut self, lane: Lane, fault: Fault);
    fn write(&mut self, lane: Lane, what: What);
    /// What was logged since the last call.
    fn take_log(&mut self) -> Log;
    /// A player's picture, if the game is Doom.
    fn screen(&self, lane: Lane) -> Option<&Game>;
    fn screen_with_ghosts(&self, _: Lane) -> Option<Game> {
        None
    }
    fn sketch(&self, _: Lane) -> Option<String> {
        None
    }
    fn take_events(&mut self, lane: Lane) -> Vec<Event>;
}

/// Turns the network's numbers for packets into their places in a log, which may begin at any of them.
#[derive(Default)]
struct PacketIndex {
    first_id: Option<u64>,
}

impl PacketIndex {
    fn sent(&mut self, transit: Transit) {
        self.first_id.get_or_insert(transit.id);
    }

    /// `None` for one that was sent before the log began.
    fn of(&self, id: u64) -> Option<usize> {
        Some(id.checked_sub(self.first_id?)? as usize)
    }
}

/// When a datagram arrives or would have, and what becomes of it.
fn arrival(
    network: &Network,
    now: Time,
    (from, to): (Lane, Lane),
    transit: Transit,
) -> (Time, Fate) {
    let usual = now + network.link(from, to).delay;
    match transit.fate {
        sim::Fate::Arrives(time) if transit.resends > 0 => (time, Fate::Resent),
        sim::Fate::Arrives(time) if transit.held_up => (time, Fate::HeldUp),
        sim::Fate::Arrives(time) => (time, Fate::Arrived),
        sim::Fate::Corrupted(time) => (time, Fate::Damaged),
        sim::Fate::Blocked => (usual, Fate::Blocked),
        _ => (usual, Fate::Lost),
    }
}

fn packet(
    network: &Network,
    now: Time,
    (from, to): (Lane, Lane),
    transit: Transit,
    content: log::Content,
    bytes: Vec<u8>,
) -> Packet {
    let (due, fate) = arrival(network, now, (from, to), transit);
    Packet { from, to, sent: micros(now), due: micros(due), fate, content, bytes }
}

/// Players who each run the whole game, as `new_game(lane)` makes it.
fn peers<G: LabGame>(
    scenario: &Scenario,
    setup: &MatchSetup,
    new_game: impl FnMut(Lane) -> Result<G, SetupError>,
) -> Result<Box<dyn Backend>, LabError> {
    let games = (0..scenario.players).map(new_game);
    let games = games.map(|game| Ok(Watched::new(game?, scenario.repairs)));
    let games = games.collect::<Result<_, SetupError>>()?;
    Ok(match scenario.model {
        Model::Relay => Box::new(Simulation::new(scenario, games, Relay::new(scenario))),
        Model::CommitReveal => {
            Box::new(Simulation::new(scenario, games, CommitReveal::new(scenario)))
        }
        _ => Box::new(peer_to_peer::PeerToPeer::gather(scenario, setup, games)?),
    })
}

/// A match in progress on a virtual clock.
pub struct Trial {
    scenario: Scenario,
    backend: Box<dyn Backend>,
    /// By sender, then receiver.
    links: Vec<Vec<Link>>,
    script: VecDeque<ScriptedEvent>,
    now: Time,
    /// When those who see everything next search their memory, if there are any.
    next_search: Option<Time>,
    /// The level as it loads, for a lane with no picture of Doom.
    backdrop: Game,
}

impl Trial {
    /// Gathers the players, each steered by `pilot(lane)`.
    pub fn new(
        scenario: &Scenario,
        content: &Arc<Content>,
        mut pilot: impl FnMut(Lane) -> Box<dyn Pilot>,
    ) -> Result<Self, LabError> {
        scenario.check()?;
        let setup = MatchSetup::new(scenario.game_settings(content));
        let backdrop = Game::new(content.clone(), setup.settings)?;
        let &Scenario { players, seed, bug, .. } = scenario;
        let backend: Box<dyn Backend> = match scenario.game {
            _ if scenario.model.has_server() => {
                Box::new(client_server::ClientServer::start(scenario, backdrop.clone(), pilot))
            }
            GameName::Doom => {
                peers(scenario, &setup, |lane| NetGame::new(content.clone(), &setup, pilot(lane)))?
            }
            GameName::Pinball => peers(scenario, &setup, |lane| {
                Ok(SmallGame::<Pinball>::new(players, seed, lane, bug))
            })?,
            GameName::Hands => peers(scenario, &setup, |lane| {
                Ok(SmallGame::<Hands>::new(players, seed, lane, bug))
            })?,
        };
        let mut script = scenario.events.clone();
        script.sort_by_key(|event| event.at);
        let (scenario, script) = (scenario.clone(), script.into());
        let mut trial = Self {
            backend,
            links: Vec::new(),
            script,
            now: Time::ZERO,
            next_search: None,
            backdrop,
            scenario,
        };
        trial.next_search =
            (0..players).any(|lane| trial.sees_everything(lane)).then_some(spy::FIRST_SEARCH);
        trial.set_link(trial.scenario.link);
        Ok(trial)
    }

    /// Replaces the link that all share. The scenario's `[[link]]` groups still apply over it.
    pub fn set_link(&mut self, link: Link) {
        let lanes = self.scenario.lane_count();
        self.links = vec![vec![link; lanes]; lanes];
        for (route, change) in &self.scenario.links {
            route.paths(lanes).for_each(|(from, to)| change.apply(&mut self.links[from][to]));
        }
        self.lay_links();
    }

    fn lay_links(&mut self) {
        for (from, links) in self.links.iter().enumerate() {
            for (to, link) in links.iter().enumerate() {
                self.backend.network().set_link(from, to, link.conditions());
            }
        }
    }

    /// Plays on until the network's clock reads `time`.
    pub fn run_until(&mut self, time: Time) {
        while self.script.front().is_some_and(|next| next.at <= time)
            && let Some(ScriptedEvent { at, action, .. }) = self.script.pop_front()
        {
            self.play_until(at);
            self.act(&action);
        }
        self.play_until(time);
        self.now = self.now.max(time);
    }

    fn act(&mut self, action: &Action) {
        let lanes = self.scenario.lane_count();
        match *action {
            Action::Crash(lane) => self.backend.inject(lane, Fault::Crash),
            Action::Quit(lane) => self.backend.inject(lane, Fault::Quit),
            Action::Freeze(lane, duration) => self.backend.inject(lane, Fault::Freeze(duration)),
            Action::Corrupt(lane, how) => self.backend.inject(lane, Fault::Corrupt(how)),
            Action::Cut(route) => self.set_cut(route, true),
            Action::Mend(route) => self.set_cut(route, false),
            Action::Lose(route, count) => {
                for (from, to) in route.paths(lanes) {
                    self.backend.network().lose_next(from, to, count);
                }
            }
            Action::Change(route, ref change) => {
                for (from, to) in route.paths(lanes) {
                    change.apply(&mut self.links[from][to]);
                    let Link { round_trip_ms, loss_percent, .. } = self.links[from][to];
                    let news = format!(
                        "now has a round trip of {round_trip_ms} ms and {loss_percent} % loss"
                    );
                    self.remark_on_link(from, to, &news);
                }
                self.lay_links();
            }
        }
    }

    fn set_cut(&mut self, route: Route, cut: bool) {
        for (from, to) in route.paths(self.scenario.lane_count()) {
            self.backend.network().set_cut(from, to, cut);
            self.remark_on_link(from, to, if cut { "is cut now" } else { "is mended now" });
        }
    }

    fn remark_on_link(&mut self, from: Lane, to: Lane, news: &str) {
        let lanes = self.scenario.lanes();
        // With a server or a relay, nothing passes between two players.
        if self.scenario.model.hub().is_none() || from.max(to) == self.scenario.players {
            let words = format!("has a link to {} that {news}", lanes[to]);
            self.backend.write(from, What::Scripted(words));
        }
    }

    /// What has happened since the last call.
    pub fn take_log(&mut self) -> Log {
        let scenario = &self.scenario;
        let mut log = Log {
            question: scenario.question.clone(),
            answer: scenario.answer.clone(),
            subject: scenario.subject(),
            title: scenario.title.clone(),
            about: scenario.about.clone(),
            setup: scenario.to_string(),
            focus: micros(scenario.focus.min(self.now.saturating_sub(Log::GLIMPSE))),
            end: micros(self.now),
            lanes: scenario.lanes(),
            game: scenario.game,
            protocol: match scenario.model {
                Model::Relay => Some(LabProtocol::Relay),
                Model::CommitReveal if scenario.commitments => Some(LabProtocol::CommitReveal),
                Model::CommitReveal => Some(LabProtocol::RevealOnly),
                _ => None,
            },
            slow: (0..scenario.players)
                .filter(|&it| scenario.machines[it].tic_cost_ms * 1e3 > TIC)
                .collect(),
            ..self.backend.take_log()
        };
        log.focus_on_subject();
        log
    }

    /// That player's screen as an SVG of 320 by 240, unless the game is Doom.
    #[doc(hidden)]
    pub fn sketch(&self, lane: Lane) -> Option<String> {
        self.backend.sketch(lane)
    }

    /// Whether that player cheats by showing all that its machine knows, in sight or not.
    #[doc(hidden)]
    pub fn sees_everything(&self, lane: Lane) -> bool {
        self.scenario.machines.get(lane).is_some_and(|it| it.cheat == Some(Cheat::SeeAll))
    }

    /// Doom as the player in `lane` sees it now. In another game, it is the level as it loads.
    pub fn screen(&self, lane: Lane) -> &Game {
        self.backend.screen(lane).unwrap_or(&self.backdrop)
    }

    /// That screen with a shadow wherever the server has a player or a monster, if there is a server.
    pub fn screen_with_ghosts(&self, lane: Lane) -> Option<Game> {
        self.backend.screen_with_ghosts(lane)
    }

    /// The sounds and messages for that player since the last call.
    pub fn take_events(&mut self, lane: Lane) -> Vec<Event> {
        self.backend.take_events(lane)
    }
}

impl Scenario {
    /// Plays the whole scenario with bots.
    pub fn run(&self, content: &Arc<Content>) -> Result<Log, LabError> {
        self.run_on(&Inputs::new(self, content)?)
    }

    /// Plays it on inputs that other runs may share.
    pub(crate) fn run_on(&self, inputs: &Inputs) -> Result<Log, LabError> {
        let mut trial = self.trial(inputs)?;
        trial.run_until(self.length);
        Ok(trial.take_log())
    }

    /// The match that [`Scenario::run`] plays, before it has begun.
    #[doc(hidden)]
    pub fn trial(&self, inputs: &Inputs) -> Result<Trial, LabError> {
        // A server's game soon parts from the recorded one, and then replayed commands miss.
        let is_live = self.live_bots.unwrap_or(self.model.has_server());
        Trial::new(self, inputs.content(), |_| match is_live {
            true => Box::new(BotPilot::new(self.seed)),
            false => Box::new(inputs.clone()),
        })
    }

    fn game_settings(&self, content: &Content) -> Settings {
        let wads = content.wads();
        let usual = [MapName::Numbered(1), MapName::Episodic { episode: 1, map: 1 }];
        let first = usual.into_iter().find(|&map| content.geometry(map).is_ok());
        let map = self.map.or(first).unwrap_or(usual[0]);
        let needed = Requirement::of(wads, content.patches()).map(|it| it.version);
        let mut settings =
            Settings::new(needed.unwrap_or(GameVersion::usual_for(wads.iwad_kind())), map);
        settings.options = Options::load(wads, settings.version);
        (settings.mode, settings.no_monsters) = (self.mode, self.mode.is_deathmatch());
        settings.with_players(self.players)
    }
}
