//! How long a tally stays up. Doom moves on when anybody presses a button, so the rule lies in which
//! buttons each peer sends, and a recording needs to know nothing of it.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use ticlock_netplay::Pilot;
use ticlock_sim::{Buttons, Game, Phase, Seat, Stage, State, TICS_PER_SECOND, TicCommand};

use crate::handle::lock;

/// After this much of a tally, a room that picks its own maps goes to the next.
pub const ROOM_MOVES_ON: Duration = Duration::from_secs(11);

/// What the room adds to a game's own rules.
#[derive(Clone, Copy, Debug, Default)]
pub struct TallyRules {
    pub room_picks_next_map: bool,
    /// Nobody may be there to press a button, as on a server.
    pub is_unattended: bool,
}

/// In seconds: no button counts before the first, and one is pressed for the player at the second.
struct Timing(u32, u32);

impl TallyRules {
    /// With how many tics the screen has been up.
    fn timing(self, state: &State) -> Option<(Timing, u32)> {
        let is_deathmatch = state.settings.mode.is_deathmatch();
        Some(match &state.phase {
            Phase::Intermission(tally) if matches!(tally.stage, Stage::Leaving { .. }) => None?,
            Phase::Intermission(tally) if self.room_picks_next_map => (Timing(20, 20), tally.tics),
            Phase::Intermission(tally) if is_deathmatch => (Timing(7, 12), tally.tics),
            Phase::Intermission(tally) if self.is_unattended => (Timing(0, 20), tally.tics),
            Phase::Finale(story) if story.next.is_none() => None?,
            Phase::Finale(story) if is_deathmatch => (Timing(0, 2), story.tics),
            Phase::Finale(story) if self.is_unattended => (Timing(0, 40), story.tics),
            _ => None?,
        })
    }

    /// Whether the game's ending has been up long enough for the room to start another.
    pub fn is_game_over(self, state: &State) -> bool {
        let Phase::Finale(ending) = state.phase else { return false };
        let seconds = match state.settings.mode.is_deathmatch() {
            true => 5,
            false if self.is_unattended => 60,
            false => return false,
        };
        ending.next.is_none() && ending.tics >= seconds * TICS_PER_SECOND
    }
}

/// One pilot for all of a session's games, whose buttons follow the [`TallyRules`].
#[derive(Clone)]
pub struct SessionPilot(Arc<Mutex<Shared>>);

struct Shared {
    pilot: Box<dyn Pilot>,
    rules: TallyRules,
    is_pressing: bool,
}

impl SessionPilot {
    pub fn new(pilot: Box<dyn Pilot>) -> Self {
        Self(Arc::new(Mutex::new(Shared {
            pilot,
            rules: TallyRules::default(),
            is_pressing: false,
        })))
    }

    pub fn set_rules(&self, rules: TallyRules) {
        lock(&self.0).rules = rules;
    }
}

impl Pilot for SessionPilot {
    fn command(&mut self, game: &Game, seat: Seat, tic: u32) -> TicCommand {
        let shared = &mut *lock(&self.0);
        let mut command = shared.pilot.command(game, seat, tic);
        let timing = shared.rules.timing(game.state()).filter(|_| !command.buttons.is_special());
        if let Some((Timing(earliest, latest), tics)) = timing {
            // Only a fresh press counts, so the button goes up and down.
            shared.is_pressing = tics >= latest * TICS_PER_SECOND && !shared.is_pressing;
            if !(earliest..latest).contains(&(tics / TICS_PER_SECOND)) {
                command.buttons = if shared.is_pressing { Buttons::USE } else { Buttons::NONE };
            }
        }
        command
    }

    fn new_game(&mut self) {
        lock(&self.0).pilot.new_game();
    }
}
