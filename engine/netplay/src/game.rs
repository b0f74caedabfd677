use std::collections::VecDeque;
use std::sync::Arc;

use ticlock_demos::{DemoError, Playback, Recorder, Recording};
use ticlock_net::{Commands, PlayerInfo, Step, Tic};
use ticlock_sim::{Content, Event, Game, GameError, Seat, Settings, TicCommands};

use crate::presented::Presented;
use crate::{MatchSetup, NetCommand, Pilot, SetupError, seat_of};

type RecorderHook = Box<dyn FnOnce(Recording) -> Recorder + Send>;

/// One peer's copy of a match.
pub struct NetGame {
    confirmed: Game,
    /// With rollback, a copy that runs ahead on guesses.
    predicted: Option<Game>,
    pilot: Box<dyn Pilot>,
    /// The recording before the network's tic 0, until the recorder takes it. It has tics only if
    /// the match resumes a game.
    opening: Option<Recording>,
    is_resumed: bool,
    first_tic: u32,
    /// Whether the game has been set up for the players who are really there.
    begun: bool,
    seat: Option<Seat>,
    start_recorder: Option<RecorderHook>,
    recorder: Option<Recorder>,
    /// Whether the recorder holds every tic that led to the confirmed game.
    is_whole: bool,
    presented: Presented,
    /// The local player's turns, by tic, that may not have been simulated yet.
    turns: VecDeque<(u32, i16)>,
    desync_at: Option<Tic>,
    stray_draw_at: Option<Tic>,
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
            is_resumed: earlier.is_some(),
            opening: Some(
                earlier.unwrap_or_else(|| Recording::new(setup.settings, setup.settings.console)),
            ),
            confirmed,
            predicted: None,
            pilot,
            begun: false,
            seat: None,
            start_recorder: None,
            recorder: None,
            is_whole: true,
            presented: Presented::default(),
            turns: VecDeque::new(),
            desync_at: None,
            stray_draw_at: None,
            fault: None,
            recording_fault: None,
        })
    }

    /// Records the match. `start` is called at the first tic, when the players are known or,
    /// for a peer that comes late, once the earlier commands have come.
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
            None => self.opening.iter_mut().for_each(|it| it.names[seat] = Some(name.to_owned())),
        }
    }

    /// Notes a player's name and who they are, for the recording.
    pub fn note_player(&mut self, player: &PlayerInfo) {
        let seat = seat_of(player.seat);
        self.name_seat(seat, &player.name);
        match (player.id, &mut self.recorder) {
            (Some(id), Some(recorder)) => recorder.identify_seat(seat, id.0),
            (Some(id), None) => {
                self.opening.iter_mut().for_each(|it| it.player_ids[seat] = Some(id.0))
            }
            (None, _) => {}
        }
    }

    /// Whether the recorder has the whole match so far. For a moment after a jump it has not.
    pub fn is_recording_whole(&self) -> bool {
        self.is_whole
    }

    /// Drops the recording's checkpoints from `tic` on, once this copy is known to have been wrong.
    pub fn distrust_since(&mut self, tic: Tic) {
        let tic = self.game_tic(tic);
        self.recorder.iter_mut().for_each(|recorder| recorder.distrust_since(tic));
    }

    /// Brings the recording up to date and hands it over.
    pub fn stop_recording(&mut self) -> Option<Recorder> {
        self.finish_recording();
        self.recorder.take()
    }

    /// Flips one bit of this copy's state after `tic`, to show how a desync is handled.
    pub fn inject_desync_at(&mut self, tic: Tic) {
        self.desync_at = Some(tic);
    }

    /// Has this copy skip a random number after `tic`: a desync that spreads. From Boom on, whose
    /// numbers do not come from the table, only the count of them changes.
    pub fn inject_stray_draw_at(&mut self, tic: Tic) {
        self.stray_draw_at = Some(tic);
    }

    /// The game after the last tic that all agree on.
    pub fn confirmed(&self) -> &Game {
        &self.confirmed
    }

    /// The game to draw: the newest guess, if there is one.
    pub fn shown(&self) -> &Game {
        newest(&self.confirmed, self.predicted.as_ref())
    }

    /// The game's number for one of the network's tics. They differ in a resumed game.
    fn game_tic(&self, tic: Tic) -> u32 {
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

    /// Has any recorder take in the confirmed game. A failure is kept, and play goes on.
    fn write(&mut self, action: impl FnOnce(&mut Recorder, &Game) -> Result<(), DemoError>) {
        if let Some(recorder) = &mut self.recorder
            && let Err(fault) = action(recorder, &self.confirmed)
        {
            self.recording_fault = Some(fault);
        }
    }

    fn finish_recording(&mut self) {
        if self.is_whole {
            self.write(Recorder::finish);
        } else {
            self.write(|recorder, _| recorder.flush());
        }
    }

    /// Starts the recording with the commands of the network's first tic. It may have started on a
    /// branch where others were there.
    fn start_recording(&mut self, commands: &TicCommands) {
        if let Some(recorder) = self.recorder.as_mut().filter(|_| !self.is_resumed) {
            recorder.set_founders(&seated(recorder.recording().settings, commands));
        }
        let Some(mut recording) = self.opening.take() else { return };
        if !self.is_resumed {
            recording.settings = seated(recording.settings, commands);
        }
        recording.viewpoint = self.seat.unwrap_or(recording.viewpoint);
        self.recorder = self.start_recorder.take().map(|start| start(recording));
    }

    fn run_confirmed(&mut self, step: &Step<NetCommand>) -> Result<(), GameError> {
        let commands = commands_of(&step.commands);
        if !std::mem::replace(&mut self.begun, true) && !self.is_resumed {
            seat_players(&mut self.confirmed, &commands)?;
        }
        self.confirmed.tick(&commands)?;
        if step.record {
            self.is_whole = step.whole;
            self.presented.take_confirmed(self.game_tic(step.tic), self.confirmed.events());
        }
        if step.whole {
            if step.tic == Tic(0) {
                self.start_recording(&commands);
            }
            self.write(|recorder, game| recorder.record(&commands, game));
        }
        if self.desync_at.take_if(|tic| *tic == step.tic).is_some() {
            self.confirmed.inject_desync();
        }
        if self.stray_draw_at.take_if(|tic| *tic == step.tic).is_some() {
            skip_random_number(&mut self.confirmed)?;
        }
        Ok(())
    }
}

/// The simulation lets nobody else draw, so this edits the stored form, which begins with the index.
fn skip_random_number(game: &mut Game) -> Result<(), GameError> {
    let mut state = game.state().clone();
    let skipped = postcard::to_stdvec(&state.random).and_then(|mut bytes| {
        bytes[0] = state.random.index().wrapping_add(1);
        postcard::from_bytes(&bytes)
    });
    state.random = skipped.expect("any index is a valid one");
    game.restore(&state)
}

fn newest<'a>(confirmed: &'a Game, predicted: Option<&'a Game>) -> &'a Game {
    predicted.filter(|guess| guess.state().tic > confirmed.state().tic).unwrap_or(confirmed)
}

fn commands_of(commands: &Commands<NetCommand>) -> TicCommands {
    commands.map(|command| command.map(|NetCommand(command)| command))
}

/// The settings of a new game whose first tic has `commands`.
fn seated(mut settings: Settings, commands: &TicCommands) -> Settings {
    settings.present = commands.map(|command| command.is_some());
    settings.extra_seats = settings.present[Seat::VANILLA_COUNT..].contains(&true);
    settings.netgame = true;
    settings
}

/// Starts a new game again, unless it already has exactly the players who have `commands`.
fn seat_players(game: &mut Game, commands: &TicCommands) -> Result<(), GameError> {
    let settings = seated(game.state().settings, commands);
    if settings != game.state().settings {
        *game = Game::new(game.content().clone(), settings)?;
    }
    Ok(())
}

impl ticlock_net::Game for NetGame {
    type Command = NetCommand;

    fn make_command(&mut self, seat: ticlock_net::Seat, tic: Tic) -> NetCommand {
        let (seat, tic) = (*self.seat.insert(seat_of(seat)), self.game_tic(tic));
        let now = self.confirmed.state().tic;
        let command =
            self.pilot.command(newest(&self.confirmed, self.predicted.as_ref()), seat, tic);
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
        let commands = commands_of(&step.commands);
        let Some(guess) = &mut self.predicted else { return };
        // Who plays is a guess too, until the first tic is confirmed.
        let is_new_game = step.tic == Tic(0) && !self.is_resumed;
        let ready = if is_new_game { seat_players(guess, &commands) } else { Ok(()) };
        match ready.and_then(|()| guess.tick(&commands)) {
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
        // The recording's last checkpoint must be of the game that its commands led to.
        self.finish_recording();
        (self.confirmed, self.predicted, self.begun, self.fault) = (game, None, tic > Tic(0), None);
        self.is_whole = false;
        true
    }

    fn backfill(&mut self, first: Tic, commands: &[Commands<NetCommand>]) {
        if let (Tic(0), Some(opening)) = (first, commands.first()) {
            self.start_recording(&commands_of(opening));
        }
        let first = self.game_tic(first);
        self.write(|recorder, _| recorder.backfill(first, commands.iter().map(commands_of)));
        let tic = self.confirmed.state().tic;
        if first.wrapping_add(commands.len() as u32) == tic {
            self.recorder.iter_mut().for_each(|recorder| recorder.truncate(tic));
            self.is_whole = true;
            self.finish_recording();
        }
    }
}
