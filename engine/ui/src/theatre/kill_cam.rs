//! A fragged player's last seconds, seen again through the killer's eyes.

use std::collections::VecDeque;
use std::time::Duration;

use ticlock_render::{Canvas, View};
use ticlock_sim::{BySeat, Event, EventKind, Game, Life, Phase, Seat, State, TICS_PER_SECOND};
use ticlock_wad_tools::WadError;

use super::hud;
use crate::names::name_of;
use crate::painter::Painter;
use crate::{LevelScreen, Overlay};

const TICS_BEFORE_DEATH: u32 = 3 * TICS_PER_SECOND;
/// The player sees their own fall first, and the replay ends with it.
const TICS_AFTER_DEATH: u32 = TICS_PER_SECOND;
const CAPTION_TOP: i32 = 8;

/// Keeps the last seconds of a live match, and replays them while its own player lies dead.
///
/// It works on copies, so the match goes on. Respawning ends the replay.
pub struct KillCam {
    reel: VecDeque<State>,
    progress: KillCamState,
    /// Holds the frame that is being drawn.
    stand_in: Game,
    screen: LevelScreen,
    painter: Painter,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum KillCamState {
    Recording,
    Falling { killer: Seat, until_tic: u32 },
    Showing { killer: Seat, since: Duration },
}

impl KillCam {
    /// For the match that `game` is a copy of.
    pub fn new(game: &Game) -> Result<Self, WadError> {
        Ok(Self {
            reel: VecDeque::new(),
            progress: KillCamState::Recording,
            stand_in: game.clone(),
            screen: LevelScreen::new(game.content())?,
            painter: Painter::new(game.content())?,
        })
    }

    /// Dresses each seat's player in the colour of another seat.
    pub fn set_colours(&mut self, worn: BySeat<Seat>) {
        self.screen.set_colours(worn);
    }

    /// Takes in the newest `state` and the `events` since the last, for the player in `seat`.
    /// Tics may be skipped, or come again after a rollback.
    pub fn watch(&mut self, state: &State, seat: Seat, events: &[Event], now: Duration) {
        for event in events {
            if let EventKind::Death { victim, killer: Some(killer) } = event.kind
                && victim == seat
                && killer != seat
            {
                self.progress =
                    KillCamState::Falling { killer, until_tic: event.tic + TICS_AFTER_DEATH };
            }
        }
        let is_dead = state.players[seat].life == Life::Dead && state.phase == Phase::Level;
        self.progress = match self.progress {
            _ if !is_dead => KillCamState::Recording,
            KillCamState::Falling { killer, until_tic } if state.tic >= until_tic => {
                KillCamState::Showing { killer, since: now }
            }
            KillCamState::Showing { .. } => return,
            progress => progress,
        };
        self.record(state);
    }

    fn record(&mut self, state: &State) {
        let is_superseded =
            |frame: &State| frame.tic >= state.tic || frame.level.map != state.level.map;
        let is_stale = |frame: &State| state.tic - frame.tic > TICS_BEFORE_DEATH + TICS_AFTER_DEATH;
        // A frame that is dropped lends its memory to the new one.
        let mut spare = None;
        while self.reel.back().is_some_and(is_superseded) {
            spare = self.reel.pop_back();
        }
        while self.reel.front().is_some_and(is_stale) {
            spare = self.reel.pop_front();
        }
        if state.phase == Phase::Level {
            if let Some(frame) = &mut spare {
                frame.clone_from(state);
            }
            self.reel.push_back(spare.unwrap_or_else(|| state.clone()));
        }
    }

    /// The killer and the frame that belong on the screen at `now`, if a replay is showing.
    pub fn showing(&self, now: Duration) -> Option<(Seat, &State)> {
        let KillCamState::Showing { killer, since } = self.progress else { return None };
        let tic = self.reel.front()?.tic + tics(now.saturating_sub(since)) as u32;
        let mut frames = self.reel.iter().filter(|frame| frame.body(killer).is_some());
        Some((killer, frames.find(|frame| frame.tic >= tic)?))
    }

    /// Draws the replay, and says whether there is one. If not, draw the match as usual.
    pub fn draw(&mut self, canvas: &mut Canvas, names: &[String], now: Duration) -> bool {
        let KillCamState::Showing { killer, since } = self.progress else { return false };
        let Some(tic) = self.showing(now).map(|(_, frame)| frame.tic) else { return false };
        let frame = &self.reel[self.reel.partition_point(|frame| frame.tic < tic)];
        if self.stand_in.state().tic != tic {
            if self.stand_in.restore(frame).is_err() {
                return false;
            }
            self.screen.tick(&self.stand_in, killer, &[]);
        }
        let view = View::of(killer).between(tics(now.saturating_sub(since)).fract());
        self.screen.draw(
            canvas,
            &self.stand_in,
            view,
            Overlay { messages: false, ..Overlay::default() },
        );
        let caption =
            format!("Replay: {} fragged you\nPress use to respawn", name_of(names, killer));
        hud::draw_notice(canvas, &self.painter, &caption, CAPTION_TOP);
        true
    }
}

fn tics(time: Duration) -> f32 {
    time.as_secs_f32() * TICS_PER_SECOND as f32
}
