use std::collections::VecDeque;
use std::sync::Arc;

use ticlock_demos::{DemoError, Playback, Recorder, Recording};
use ticlock_net::{Step, Tic};
use ticlock_sim::{
    BySeat, Content, Event, Game, GameError, Seat, Settings, TicCommand, TicCommands,
};

use crate::presented::Presented;
use crate::{MatchSetup, Pilot, SetupError, seat_of};

/// A [`TicCommand`] as the netcode carries it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NetCommand(pub TicCommand);

impl ticlock_net::Command for NetCommand {
    const SIZE: usize = TicCommand::SIZE;

    fn write(&self, bytes: &mut [u8]) {
        bytes.copy_from_slice(&self.0.to_bytes());
    }

    fn read(bytes: &[u8]) -> Self {
        Self(TicCommand::from_bytes(std::array::from_fn(|index| bytes[index])))
    }

    fn repeated(self) -> Self {
        Self(self.0.repeated())
    }
}

type RecorderHook = Box<dyn FnOnce(Recording) -> Recorder + Send>;

/// One peer's copy of a match.
pub struct NetGame {
    confirmed: Game,
    /// With rollback, a copy that runs ahead on guesses.
    predicted: Option<Game>,
    pilot: Box<dyn Pilot>,
    /// The game that the match resumes, whose tics come before the network's tic 0.
    earlier: Option<Recording>,
    first_tic: u32,
    /// Whether the game has been set up for the players who are really there.
    begun: bool,
    seat: Option<Seat>,
    start_recorder: Option<RecorderHook>,
    recorder: Option<Recorder>,
    names: BySeat<Option<String>>,
    presented: Presented,
    /// The local player's turns, by tic, that may not have been simulated yet.
    turns: VecDeque<(u32, i16)>,
    desync_at: Option<Tic>,
    fault: Option<GameError>,
    recording_fault: Option<DemoError>,
}

impl NetGame {
    /// Loads the match's level, or replays the game that it resumes.
    pub fn new(
        content: Arc<Content>,
        setup: &MatchSetup,
        pilot: Box<dyn Pilot>,
    ) -> Result<Self, SetupError> {
        let earlier = setup.resumes.as_deref().map(Recording::parse).transpose()?;
        let confirmed = match &earlier {
            Some(recording) => {
                let mut playback =
                    Playback::new(recording.clone(), content, Some(setup.settings.version))?;
                playback.run_to_end()?;
                playback.into_game()
            }
            None => Game::new(content, setup.settings)?,
        };
        Ok(Self {
            first_tic: confirmed.state().tic,
            confirmed,
            predicted: None,
            pilot,
            earlier,
            begun: false,
            seat: None,
            start_recorder: None,
            recorder: None,
            names: BySeat::default(),
            presented: Presented::default(),
            turns: VecDeque::new(),
            desync_at: None,
            fault: None,
            recording_fault: None,
        })
    }

    /// Records the match. `start` is called at the first tic, when the players are known. It is
    /// never called for a peer that comes late, which lacks the earlier commands.
    pub fn record_with(&mut self, start: impl FnOnce(Recording) -> Recorder + Send + 'static) {
        self.start_recorder = Some(Box::new(start));
    }

    /// The recorder, while there is one.
    pub fn recorder(&mut self) -> Option<&mut Recorder> {
        self.recorder.as_mut()
    }

    /// Notes who sits in a seat, for the recording.
    pub fn name_seat(&mut self, seat: Seat, name: &str) {
        match &mut self.recorder {
            Some(recorder) => recorder.name_seat(seat, name),
            None => self.names[seat] = Some(name.to_owned()),
        }
    }

    /// Drops the recording's checkpoints from `tic` on, once this copy is known to have been wrong.
    pub fn distrust_since(&mut self, tic: Tic) {
        let tic = self.game_tic(tic);
        self.recorder.iter_mut().for_each(|recorder| recorder.distrust_since(tic));
    }

    /// Brings the recording up to date and hands it over.
    pub fn stop_recording(&mut self) -> Option<Recorder> {
        let mut recorder = self.recorder.take()?;
        self.recording_fault =
            recorder.finish(&self.confirmed).err().or(self.recording_fault.take());
        Some(recorder)
    }

    /// Flips one bit of this copy's state after `tic`, to show how a desync is handled.
    pub fn inject_desync_at(&mut self, tic: Tic) {
        self.desync_at = Some(tic);
    }

    /// The game after the last tic that all agree on.
    pub fn confirmed(&self) -> &Game {
        &self.confirmed
    }

    /// The game to draw: the newest guess, if there is one.
    pub fn shown(&self) -> &Game {
        self.predicted
            .as_ref()
            .filter(|guess| guess.state().tic > self.confirmed.state().tic)
            .unwrap_or(&self.confirmed)
    }

    /// The game's number for one of the network's tics. They differ in a resumed game.
    pub fn game_tic(&self, tic: Tic) -> u32 {
        self.first_tic.wrapping_add(tic.0)
    }

    /// The sounds and messages to present, each once, however often its tic was run.
    pub fn take_events(&mut self) -> impl Iterator<Item = Event> {
        self.presented.waiting.drain(..)
    }

    /// How far the local player has turned in commands that [`NetGame::shown`] does not have yet,
    /// in 65,536ths of a circle. Adding it to the view hides the input delay from the mouse.
    pub fn turn_in_flight(&self) -> i16 {
        let unseen = self.turns.iter().filter(|(tic, _)| *tic >= self.shown().state().tic);
        unseen.fold(0, |total, (_, turn)| total.wrapping_add(*turn))
    }

    /// What ended the game early, if anything did.
    pub fn fault(&self) -> Option<&GameError> {
        self.fault.as_ref()
    }

    /// The last failure to write the recording, once. Play goes on regardless.
    pub fn take_recording_fault(&mut self) -> Option<DemoError> {
        self.recording_fault.take()
    }

    /// Starts the level again with exactly the players who have commands for the first tic.
    fn begin(&mut self, commands: &TicCommands) -> Result<(), GameError> {
        if std::mem::replace(&mut self.begun, true) {
            return Ok(());
        }
        let recording = match self.earlier.take() {
            Some(earlier) => earlier,
            None => {
                let settings = seated(self.confirmed.state().settings, commands);
                self.confirmed = Game::new(self.confirmed.content().clone(), settings)?;
                self.predicted = self.predicted.take().map(|_| self.confirmed.clone());
                Recording::new(settings, settings.console)
            }
        };
        if let Some(start) = self.start_recorder.take() {
            let mut recording = recording;
            recording.viewpoint = self.seat.unwrap_or(recording.viewpoint);
            recording.names = std::mem::take(&mut self.names);
            self.recorder = Some(start(recording));
        }
        Ok(())
    }

    fn run_confirmed(&mut self, step: &Step<NetCommand>) -> Result<(), GameError> {
        let commands = commands_of(step);
        self.begin(&commands)?;
        self.confirmed.tick(&commands)?;
        if step.record {
            self.presented.take_confirmed(self.game_tic(step.tic), self.confirmed.events());
            let written =
                self.recorder.as_mut().map(|recorder| recorder.record(&commands, &self.confirmed));
            self.recording_fault = written.and_then(Result::err).or(self.recording_fault.take());
        }
        if self.desync_at.take_if(|tic| *tic == step.tic).is_some() {
            self.confirmed.inject_desync();
        }
        Ok(())
    }
}

fn commands_of(step: &Step<NetCommand>) -> TicCommands {
    step.commands.map(|command| command.map(|NetCommand(command)| command))
}

fn seated(mut settings: Settings, commands: &TicCommands) -> Settings {
    settings.present = commands.map(|command| command.is_some());
    settings.extra_seats = settings.present[Seat::VANILLA_COUNT..].contains(&true);
    settings.netgame = true;
    settings
}

impl ticlock_net::Game for NetGame {
    type Command = NetCommand;

    fn make_command(&mut self, seat: ticlock_net::Seat, tic: Tic) -> NetCommand {
        let (seat, tic) = (*self.seat.insert(seat_of(seat)), self.game_tic(tic));
        let now = self.confirmed.state().tic;
        let newest = self
            .predicted
            .as_ref()
            .filter(|guess| guess.state().tic > now)
            .unwrap_or(&self.confirmed);
        let command = self.pilot.command(newest, seat, tic);
        self.turns.retain(|&(made_for, _)| made_for >= now);
        self.turns.push_back((tic, command.turn));
        NetCommand(command)
    }

    fn advance(&mut self, step: &Step<NetCommand>) -> u32 {
        if self.fault.is_none() {
            self.fault = self.run_confirmed(step).err();
        }
        self.confirmed.checksum()
    }

    fn is_over(&self) -> bool {
        self.fault.is_some()
    }

    fn roll_back(&mut self) {
        let restored = self
            .predicted
            .as_mut()
            .is_some_and(|guess| guess.restore(self.confirmed.state()).is_ok());
        if !restored {
            self.predicted = Some(self.confirmed.clone());
        }
    }

    fn predict(&mut self, step: &Step<NetCommand>) {
        let commands = commands_of(step);
        self.fault = self.fault.take().or(self.begin(&commands).err());
        let Some(guess) = &mut self.predicted else { return };
        match guess.tick(&commands) {
            Ok(()) => self.presented.take_guess(guess.events()),
            // If the real commands lead there too, the confirmed game will say so.
            Err(_) => self.predicted = None,
        }
    }

    fn save(&mut self) -> Option<Vec<u8>> {
        Some(self.confirmed.state().to_bytes())
    }

    fn load(&mut self, tic: Tic, snapshot: &[u8]) -> bool {
        let loaded = Game::from_bytes(self.confirmed.content().clone(), snapshot);
        let Some(game) = loaded.ok().filter(|game| game.state().tic == self.game_tic(tic)) else {
            return false;
        };
        (self.confirmed, self.predicted, self.begun, self.fault) = (game, None, true, None);
        true
    }
}
