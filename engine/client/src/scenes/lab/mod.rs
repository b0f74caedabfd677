//! The lab's scene: the keyboard against bots, with every peer's screen in one picture.

mod split_screen;

use std::time::Duration;

use anyhow::Result;
use ticlock_lab::{Model, Scenario, Trial};
use ticlock_netplay::BotPilot;
use ticlock_render::{Canvas, View};
use ticlock_sim::Seat;
use ticlock_ui::{Font, GameScreen, Input, Request};
use ticlock_wad_tools::graphics::Palettes;

use crate::context::Context;
use crate::game_view::GameView;
use crate::input::InputEvent;
use crate::scene::{Flow, Scene};
use crate::tic_clock::TIC;
use split_screen::SplitScreen;

const KEYS: &str = "[ ] delay   ; ' loss   / model   \\ ghosts";
const OWN_KEYS: [Input; 6] = [
    Input::LeftBracket,
    Input::RightBracket,
    Input::Semicolon,
    Input::Apostrophe,
    Input::Slash,
    Input::Backslash,
];
const DELAY_STEP_MS: f64 = 20.0;
const LOSS_STEP_PERCENT: f64 = 5.0;
/// The figures under each screen cover this long.
const METER_PERIOD: Duration = Duration::from_secs(1);
/// A hitch in the window holds the whole simulated world still, so it costs no peer anything.
const LONGEST_FRAME: Duration = Duration::from_millis(100);

pub struct LabScene {
    scenario: Scenario,
    trial: Trial,
    /// The simulated network's clock, and the client's when that was last moved on.
    clock: (Duration, Duration),
    metered_at: Duration,
    /// The first player's screen, which has the sound and the controls.
    own: GameView,
    others: Vec<GameScreen>,
    panes: Vec<Pane>,
    split_screen: SplitScreen,
    font: Font,
    /// Whether to draw a shadow where a server has each player.
    ghosts: bool,
    /// A change of model, which takes a new match.
    next: Option<Scenario>,
}

#[derive(Clone, Default)]
struct Pane {
    /// The tic on show, and when it came.
    tic: (u32, Duration),
    metered_tic: u32,
    figures: String,
}

impl LabScene {
    pub fn new(context: &mut Context, scenario: Scenario) -> Result<Self> {
        let (content, names) = (&context.files.content, scenario.names());
        let trial = Trial::new(&scenario, content, |lane| match lane {
            0 => context.pilot(),
            _ => Box::new(BotPilot::new(scenario.seed())),
        })?;
        let mut own = GameView::new(context, trial.screen(0), Some(Seat::FIRST))?;
        let others = names[1..].iter().map(|_| GameScreen::new(content));
        let mut others = others.collect::<Result<Vec<_>, _>>()?;
        others.iter_mut().chain([&mut own.screen]).for_each(|screen| screen.set_melts(false));
        let panes = vec![Pane::default(); names.len()];
        own.names = names;
        let scene = Self {
            clock: (Duration::ZERO, context.now),
            metered_at: Duration::ZERO,
            split_screen: SplitScreen::new(content)?,
            font: Font::builtin(&Palettes::load(content.wads())?[0]),
            ghosts: true,
            next: None,
            scenario,
            trial,
            own,
            others,
            panes,
        };
        context.note(scene.status());
        Ok(scene)
    }

    fn status(&self) -> String {
        let (model, link) = (self.scenario.model(), self.scenario.link());
        format!("{model}, {} ms round trip, {}% loss", link.round_trip_ms, link.loss_percent)
    }

    /// A step beyond the setting's range is ignored.
    fn adjust(&mut self, context: &mut Context, key: &str, value: f64) {
        if let Ok(changed) = self.scenario.clone().with(key, value.max(0.0)) {
            self.trial.set_link(changed.link());
            self.scenario = changed;
            context.note(self.status());
        }
    }

    fn choose_next_model(&mut self) {
        let models = Model::ALL.iter().map(|&(_, model)| model).cycle();
        let later = models.skip_while(|&model| model != self.scenario.model()).skip(1);
        let mut changed = later.filter_map(|model| self.scenario.clone().with("sync", model).ok());
        self.next = changed.find(|scenario| scenario.check().is_ok());
    }

    fn read_meters(&mut self) {
        self.metered_at = self.clock.0;
        for (lane, peer) in
            self.trial.take_log().figures().into_iter().take(self.panes.len()).enumerate()
        {
            let (pane, tic) = (&mut self.panes[lane], self.trial.screen(lane).state().tic);
            let tics = tic.saturating_sub(std::mem::replace(&mut pane.metered_tic, tic));
            pane.figures = format!("{tics} tics/s, {:.0} ms lag", peer.input_delay_ms);
            if peer.rollbacks > 0 {
                pane.figures += &format!(", {} rollbacks", peer.rollbacks);
            }
        }
    }
}

impl Scene for LabScene {
    fn input(&mut self, context: &mut Context, event: InputEvent) -> Option<Request> {
        let (delay, loss) = (self.scenario.link().round_trip_ms, self.scenario.link().loss_percent);
        match event {
            InputEvent::Typed('[') => self.adjust(context, "round_trip_ms", delay - DELAY_STEP_MS),
            InputEvent::Typed(']') => self.adjust(context, "round_trip_ms", delay + DELAY_STEP_MS),
            InputEvent::Typed(';') => {
                self.adjust(context, "loss_percent", loss - LOSS_STEP_PERCENT)
            }
            InputEvent::Typed('\'') => {
                self.adjust(context, "loss_percent", loss + LOSS_STEP_PERCENT)
            }
            InputEvent::Typed('/') => self.choose_next_model(),
            InputEvent::Typed('\\') => self.ghosts = !self.ghosts,
            // Whatever these keys do in a game, they do not do it here.
            InputEvent::Press(key)
                if OWN_KEYS.contains(&context.menu.keyboard().us_equivalent(key)) => {}
            _ => return self.own.input(context, self.trial.screen(0), event),
        }
        None
    }

    fn update(&mut self, context: &mut Context) -> Result<Flow> {
        if let Some(scenario) = self.next.take() {
            *self = Self::new(context, scenario)?;
        }
        let (meter_due, now) = (self.metered_at + METER_PERIOD, context.now);
        let elapsed = (now - self.clock.1).min(LONGEST_FRAME);
        let time = self.clock.0 + if context.menu.is_open() { Duration::ZERO } else { elapsed };
        if time >= meter_due {
            self.trial.run_until(meter_due);
            self.clock.0 = meter_due;
            self.read_meters();
        }
        self.trial.run_until(time);
        self.clock = (time, now);

        for (seat, pane) in Seat::all().zip(&mut self.panes) {
            let (lane, tic) = (seat.index(), self.trial.screen(seat.index()).state().tic);
            if tic != pane.tic.0 {
                pane.tic = (tic, time);
                let events = self.trial.take_events(lane);
                match lane {
                    0 => self.own.tick(context, self.trial.screen(lane), &events),
                    _ => _ = self.others[lane - 1].tick(self.trial.screen(lane), seat, &events),
                }
            }
        }
        Ok(Flow::Stay)
    }

    /// The mouse's turn is not shown early here, as it is in a match: the delay is there to be felt.
    fn draw(&mut self, context: &mut Context, canvas: &mut Canvas) {
        const LINE: i32 = Font::LINE_HEIGHT + 1;
        let footer = Canvas::PAGE_HEIGHT - 2 * LINE;
        let Self { own, others, panes, trial, font, split_screen, clock, ghosts, .. } = self;
        split_screen.draw(canvas, footer - 2, panes.len(), |lane, screen| {
            let with_ghosts = ghosts.then(|| trial.screen_with_ghosts(lane)).flatten();
            let (pane, game) = (&panes[lane], with_ghosts.as_ref().unwrap_or(trial.screen(lane)));
            let progress = (clock.0 - pane.tic.1).div_duration_f32(TIC).min(1.0);
            let view = View::of(Seat::new(lane).unwrap_or_default()).between(progress);
            let overlay = context.overlay().with_names(&own.names);
            match lane {
                0 => own.screen.draw(screen, game, view, overlay, context.now),
                _ => others[lane - 1].draw(screen, game, view, overlay, context.now),
            }
            let name = if lane == 0 { "You" } else { &own.names[lane] };
            let bottom = Canvas::STATUS_BAR_TOP;
            font.draw(screen, 4, bottom - 2 * LINE, &format!("{name}: tic {}", pane.tic.0));
            font.draw(screen, 4, bottom - LINE, &pane.figures);
        });
        self.font.draw_centred(canvas, footer, &self.status());
        self.font.draw_centred(canvas, footer + LINE, KEYS);
    }

    fn say(&mut self, _: &mut Context, text: String) {
        self.own.screen.say(text);
    }

    fn wants_mouse(&self) -> bool {
        true
    }
}
