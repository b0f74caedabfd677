//! A frag's last seconds, seen again through the killer's eyes.

mod history;
mod winning_frag;

use std::time::Duration;

use ticlock_render::{Canvas, View};
use ticlock_sim::{
    BySeat, Event, EventKind, Game, Life, Phase, Seat, Standings, State, TICS_PER_SECOND,
};
use ticlock_wad_tools::WadError;

use crate::messages::draw_in_corner;
use crate::names::name_of;
use crate::painter::Ink;
use crate::{LevelScreen, Overlay};
use history::{Clip, History};
use winning_frag::WinningFrag;

const TICS_BEFORE_DEATH: u32 = 3 * TICS_PER_SECOND;
/// The player sees their own fall first, and the replay ends with it.
const TICS_AFTER_DEATH: u32 = TICS_PER_SECOND;
const CAPTION_TOP: i32 = 8;
const CAPTION_HEIGHT: usize = 13;

/// Keeps the last seconds of a live match. It replays them while its own player lies dead, and
/// replays a deathmatch's winning frag in the first seconds of the tally.
///
/// It works on copies, so the match goes on. Respawning ends the replay.
pub struct KillCam {
    history: History,
    winning_frag: WinningFrag,
    /// Who has just fragged its own player, and the tic at which the replay of that starts.
    falling: Option<(Seat, u32)>,
    replay: Option<Replay>,
    /// Holds the frame that is being drawn.
    stand_in: Game,
    screen: LevelScreen,
}

struct Replay {
    subject: Subject,
    clip: Clip,
    since: Duration,
}

#[derive(Clone, Copy, PartialEq)]
enum Subject {
    OwnDeath,
    WinningFrag { victim: Seat },
}

impl KillCam {
    /// For the match that `game` is a copy of.
    pub fn new(game: &Game) -> Result<Self, WadError> {
        Ok(Self {
            history: History::default(),
            winning_frag: WinningFrag::default(),
            falling: None,
            replay: None,
            stand_in: game.clone(),
            screen: LevelScreen::new(game.content())?,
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
                self.falling = Some((killer, event.tic + TICS_AFTER_DEATH));
            }
        }
        let is_dead = state.players[seat].life == Life::Dead && state.phase == Phase::Level;
        self.follow(state, is_dead, now);
    }

    /// The same for somebody with no seat, who is shown only the winning frag.
    #[doc(hidden)]
    pub fn spectate(&mut self, state: &State, now: Duration) {
        self.follow(state, false, now);
    }

    fn follow(&mut self, state: &State, is_dead: bool, now: Duration) {
        self.history.record(state);
        self.winning_frag.watch(state, &self.history);
        self.falling.take_if(|_| !is_dead);
        self.replay.take_if(|replay| match replay.subject {
            Subject::OwnDeath => !is_dead,
            Subject::WinningFrag { .. } => !matches!(state.phase, Phase::Intermission(_)),
        });

        if let Some((killer, _)) = self.falling.take_if(|(_, until_tic)| state.tic >= *until_tic) {
            let clip = self.history.clip(killer, state.tic, TICS_BEFORE_DEATH + TICS_AFTER_DEATH);
            self.replay = clip.map(|clip| Replay { subject: Subject::OwnDeath, clip, since: now });
        }
        if let (Phase::Intermission(tally), None) = (&state.phase, &self.replay) {
            let standings = Standings::of_level(&tally.result, state.settings.mode);
            let since =
                now.saturating_sub(Duration::from_secs(tally.tics.into()) / TICS_PER_SECOND);
            self.replay = self.winning_frag.replay(&standings).map(|(victim, clip)| Replay {
                subject: Subject::WinningFrag { victim },
                clip,
                since,
            });
        }
    }

    /// The killer and the frame that belong on the screen at `now`, if a replay is showing.
    pub fn showing(&self, now: Duration) -> Option<(Seat, &State)> {
        let replay = self.replay.as_ref()?;
        Some((replay.clip.killer, replay.frame(now)?.0))
    }

    /// Draws the replay, and says whether there is one. If not, draw the match as usual.
    pub fn draw(&mut self, canvas: &mut Canvas, names: &[String], now: Duration) -> bool {
        self.draw_with(canvas, Overlay::default().with_names(names), now)
    }

    /// The same, with the names, HUD and field of view of `overlay`.
    #[doc(hidden)]
    pub fn draw_with(&mut self, canvas: &mut Canvas, overlay: Overlay, now: Duration) -> bool {
        let Some(replay) = &self.replay else { return false };
        let Some((frame, progress)) = replay.frame(now) else { return false };
        let killer = replay.clip.killer;
        if self.stand_in.state().tic != frame.tic {
            if self.stand_in.restore(frame).is_err() {
                return false;
            }
            self.screen.tick(&self.stand_in, killer, &[]);
        }
        let view = View::of(killer).between(progress);
        self.screen.draw(canvas, &self.stand_in, view, overlay.with_messages(false));
        if overlay.is_behind_menu {
            return true;
        }
        let (painter, caption) = (self.screen.painter(), replay.caption(overlay.names));
        if overlay.is_beside_figures {
            draw_in_corner(canvas, painter, overlay, caption);
        } else {
            for (line, y) in caption.iter().zip((CAPTION_TOP..).step_by(CAPTION_HEIGHT)) {
                painter.caption(canvas, Ink::White, y, line);
            }
        }
        true
    }
}

impl Replay {
    fn frame(&self, now: Duration) -> Option<(&State, f32)> {
        self.clip.frame(now.saturating_sub(self.since).as_secs_f32() * TICS_PER_SECOND as f32)
    }

    fn caption(&self, names: &[String]) -> [String; 2] {
        let killer = name_of(names, self.clip.killer);
        match self.subject {
            Subject::OwnDeath => {
                [format!("Replay: {killer} fragged you"), "Press use to respawn".into()]
            }
            Subject::WinningFrag { victim } => [
                "Replay: the winning frag".into(),
                format!("{killer} fragged {}", name_of(names, victim)),
            ],
        }
    }
}
