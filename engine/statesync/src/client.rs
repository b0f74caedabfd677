//! A machine that sends commands, and draws what it is told.

use std::collections::{BTreeMap, VecDeque};

use ticlock_netplay::Pilot;
use ticlock_sim::{Event, Game, GameError, Seat, TICS_PER_SECOND};

use crate::screen::{self, Clocks};
use crate::techniques::delta;
use crate::techniques::effects::LocalEffects;
use crate::techniques::interpolation::Timeline;
use crate::techniques::prediction::Predictor;
use crate::techniques::snapshot::{Key, Record, World};
use crate::wire::{self, ClientCommand, Commands, Header};
use crate::{Tally, Techniques};

/// With this many commands unanswered, a client stops making more.
const MAX_PENDING: usize = 3 * TICS_PER_SECOND as usize;
/// Sounds and messages that nobody collects are dropped beyond this.
const MAX_EVENTS: usize = 256;

pub struct Client {
    pub seat: Seat,
    pub screen: Game,
    /// The server's tic at which the other things are drawn.
    pub view_tic: Option<u32>,
    pub events: Vec<Event>,
    pilot: Box<dyn Pilot>,
    techniques: Techniques,
    /// Its own count of tics.
    now: u32,
    /// The newest snapshot's header.
    newest: Option<Header>,
    /// The latest word on everything.
    known: World,
    baselines: BTreeMap<u32, World>,
    /// The commands that the server has not been heard to run.
    pending: VecDeque<ClientCommand>,
    timeline: Timeline,
    predictor: Predictor,
    effects: LocalEffects,
}

impl Client {
    /// `opening` is the level as it loads, to show until the first snapshot.
    pub fn new(seat: Seat, opening: Game, pilot: Box<dyn Pilot>, techniques: Techniques) -> Self {
        Self {
            seat,
            screen: opening,
            view_tic: None,
            events: Vec::new(),
            pilot,
            techniques,
            now: 0,
            newest: None,
            known: World::new(),
            baselines: BTreeMap::new(),
            pending: VecDeque::new(),
            timeline: Timeline::default(),
            predictor: Predictor::default(),
            effects: LocalEffects::default(),
        }
    }

    pub fn obeyed(&self) -> u32 {
        self.newest.as_ref().map_or(0, |header| header.obeyed)
    }

    /// Takes a snapshot in, unless it is damaged or a newer one has overtaken it.
    pub fn receive(&mut self, datagram: &[u8]) -> Option<()> {
        let (header, mut bytes) = wire::open::<Header>(datagram)?;
        if self.newest.as_ref().is_some_and(|newest| newest.tic >= header.tic) {
            return None;
        }
        let mut world = match header.baseline_age {
            Some(age) => self.baselines.get(&header.tic.checked_sub(age)?)?.clone(),
            None => World::new(),
        };
        let mut news = Vec::new();
        while !bytes.is_empty() {
            news.push(delta::read(&mut bytes, &world)?);
        }

        let old_map = self.map();
        for (key, record) in news {
            delta::apply(&mut world, key, record.clone());
            delta::apply(&mut self.known, key, record);
        }
        if self.map() != old_map {
            self.timeline.clear();
        }
        self.timeline.push(header.tic, self.now, self.known.clone());
        self.baselines.retain(|&tic, _| header.tic - tic < delta::BASELINE_LIFE);
        self.baselines.insert(header.tic, world);
        self.pending.drain(..(header.obeyed - self.obeyed()) as usize);
        self.newest = Some(header);
        Some(())
    }

    fn map(&self) -> Option<ticlock_wad_tools::MapName> {
        match self.known.get(&Key::LevelInfo)? {
            Record::LevelInfo(level_info) => Some(level_info.map),
            _ => None,
        }
    }

    /// Reads the controls, and returns the number of the command that this made.
    pub fn make_command(&mut self) -> Option<u32> {
        let number = self.obeyed() + self.pending.len() as u32;
        (self.pending.len() < MAX_PENDING).then(|| {
            let command = self.pilot.command(&self.screen, self.seat, number);
            self.pending.push_back(ClientCommand { command, view_tic: self.view_tic.unwrap_or(0) });
            number
        })
    }

    pub fn commands(&self) -> Commands {
        let queued = self.newest.as_ref().map_or(0, |header| header.queued);
        Commands {
            acknowledged: self.newest.as_ref().map(|header| header.tic),
            first: self.obeyed() + queued,
            batch: self.pending.iter().skip(queued as usize).copied().collect(),
        }
    }

    /// Until the server has spoken, prediction starts from the level as it loads.
    fn draw_opening(&mut self) -> Result<(), GameError> {
        match self.pending.get(self.screen.state().tic as usize) {
            Some(input) if self.techniques.prediction => {
                self.screen.edit().tick_player(self.seat, input.command)
            }
            _ => Ok(()),
        }
    }

    /// Builds this tic's picture.
    pub fn draw(&mut self, tally: &mut Tally) -> Result<(), GameError> {
        self.view_tic = self.timeline.view_tic(self.now, &self.techniques);
        self.now += 1;
        let (Some(view_tic), Some(newest)) = (self.view_tic, &self.newest) else {
            return self.draw_opening();
        };
        let last_shown = self.screen.state().tic;
        let things = self.timeline.things_at(view_tic, self.screen.tables());
        let clocks = Clocks { server_tic: newest.tic, obeyed: newest.obeyed };
        screen::build(&mut self.screen, self.seat, &self.known, &things, clocks)?;
        if !self.techniques.prediction {
            return Ok(());
        }

        let (pending, smooth) =
            (self.pending.iter().map(|it| it.command), self.techniques.smoothing);
        let prediction = self.predictor.predict(&mut self.screen, self.seat, pending, smooth)?;
        tally.predicted_steps += self.pending.len() as u64;
        if prediction.correction > 0.0 {
            tally.corrections.add(prediction.correction);
        }
        if self.screen.state().tic > last_shown {
            self.events.extend_from_slice(prediction.sandbox.events());
            self.events.truncate(MAX_EVENTS);
            if self.techniques.local_effects {
                self.effects.gather(&prediction.sandbox);
            }
        }
        self.effects.draw(&mut self.screen);
        Ok(())
    }
}
