//! The scene for a game with no network.

mod tools;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use ticlock_demos::ghost::Ghost;
use ticlock_demos::timer::Splits;
use ticlock_files::{Saved, Slot};
use ticlock_render::Canvas;
use ticlock_session::{Event, SoloGame};
use ticlock_sim::{Game, Skill, TICS_PER_SECOND};
use ticlock_ui::run_panels::{Panels, Run, RunPanels};
use ticlock_ui::{Action, Request, Situation, Tool};
use ticlock_wad_tools::MapName;

use crate::context::Context;
use crate::game_view::GameView;
use crate::input::InputEvent;
use crate::output::Output;
use crate::scene::{Flow, NextGame, Scene};
use crate::tic_clock::TicClock;
use tools::Tools;

const NOTICE_LASTS: Duration = Duration::from_secs(4);

pub struct SoloScene {
    game: SoloGame,
    view: GameView,
    tic_clock: TicClock,
    panels: RunPanels,
    /// Only in a run that is being built, so that a slip of the finger cannot spoil an honest one.
    tools: Option<Tools>,
    shows_position: bool,
    /// Whether the timer shows though the preferences do not ask for it.
    forces_timer: bool,
    /// What is asked of the game and has yet to be done.
    requests: Vec<Request>,
    /// What must be seen even with messages off, and until when.
    notice: Option<(String, Duration)>,
}

impl SoloScene {
    pub fn new(context: &mut Context, game: SoloGame) -> Result<Self> {
        Ok(Self {
            view: open_view(context, &game)?,
            panels: RunPanels::new(game.game().content())?,
            game,
            tic_clock: TicClock::default(),
            tools: None,
            shows_position: false,
            forces_timer: false,
            requests: Vec::new(),
            notice: None,
        })
    }

    pub fn new_game(context: &mut Context, map: MapName, skill: Skill) -> Result<Self> {
        let mut settings = context.files.settings(map);
        settings.skill = skill;
        let mut warnings = Vec::new();
        let files = context.files.for_playing_alone(&context.folders, &mut warnings);
        warnings.iter().for_each(|warning| context.note(warning.to_string()));
        let game = SoloGame::new(files?, settings, context.pilot())?;
        Self::new(context, game)
    }

    /// Races these runs, with the timer on.
    pub fn set_ghosts(&mut self, ghosts: Arc<[Ghost]>) {
        self.forces_timer |= !ghosts.is_empty();
        self.view.ghosts = ghosts;
    }

    pub fn show_timer(&mut self) {
        self.forces_timer = true;
    }

    /// Lets the player slow time, step through it and rewind it.
    pub fn give_tools(&mut self, context: &Context, is_frozen: bool) {
        let tools = self.tools.insert(Tools::default());
        if is_frozen {
            tools.press(Tool::Freeze, context.now);
        }
        self.shows_position = true;
        self.game.allow_rewinding();
        self.view.screen.say(tools::hint(&context.preferences().bindings, context.menu.keyboard()));
    }

    fn pass_on_news(&mut self, context: &mut Context) {
        for event in self.game.take_events() {
            if let Event::Warning(warning) = &event {
                self.notice = Some((warning.to_string(), context.now + NOTICE_LASTS));
            }
            context.output.push(Output::Event(event));
        }
    }

    fn is_a_run(&self) -> bool {
        self.game.attempt().is_some() || self.tools.is_some() || !self.view.ghosts.is_empty()
    }

    fn shows_timer(&self, context: &Context) -> bool {
        self.forces_timer || context.preferences().timer
    }

    fn file_name(&self) -> Option<String> {
        Some(self.game.path().and_then(Path::file_name)?.display().to_string())
    }

    /// Somebody who is only playing has progress to lose, so is asked first.
    fn restart(&mut self, context: &Context) -> Result<()> {
        const QUESTION: &str = "Press that again to restart the level with a pistol.";
        let is_asked = self.notice.take().is_some_and(|it| it.0 == QUESTION && context.now < it.1);
        if !(is_asked || self.is_a_run() || self.shows_timer(context)) {
            self.notice = Some((QUESTION.into(), context.now + NOTICE_LASTS));
            return Ok(());
        }
        self.game.restart()?;
        self.show_new_attempt(context);
        Ok(())
    }

    fn show_new_attempt(&mut self, context: &Context) {
        self.cut(context);
        self.notice = None;
        if let Some((number, name)) = self.game.attempt().zip(self.file_name()) {
            self.view.screen.say(format!("Attempt {number}: {name}"));
        }
    }

    fn load(&mut self, context: &mut Context, saved: Saved) -> Result<()> {
        let (before, content) = (self.file_name(), self.game.game().content().clone());
        self.game.load(saved)?;
        self.pass_on_news(context);
        let ghosts = std::mem::take(&mut self.view.ghosts);
        self.view = open_view(context, &self.game)?;
        if Arc::ptr_eq(&content, self.game.game().content()) {
            self.view.ghosts = ghosts;
        } else {
            self.panels = RunPanels::new(self.game.game().content())?;
        }
        if let Some((before, after)) = before.zip(self.file_name()) {
            let text = match before == after {
                true => format!("Loaded. {after} is recorded again from here."),
                false => format!("Loaded. {before} is kept, and recording goes on in {after}."),
            };
            context.note(text.clone());
            self.notice = Some((text, context.now + NOTICE_LASTS));
        }
        Ok(())
    }

    /// Shows a game that has leapt in time. Keys that are down stay so, ready for its first tic.
    fn cut(&mut self, context: &Context) {
        context.speaker.mixer().stop_sounds();
        self.view.screen.cut_to(self.game.game());
        self.view.tick(context, self.game.game(), &[]);
        self.tic_clock.hold();
    }

    /// Returns `false` once there are no tics left.
    fn step(&mut self, context: &Context) -> Result<bool> {
        let has_run = self.game.step_with(self.tools.as_ref().and_then(Tools::aid))?;
        if has_run {
            self.view.tick(context, self.game.game(), self.game.game().events());
        }
        Ok(has_run)
    }

    fn apply(&mut self, context: &Context, tool: Tool) -> Result<()> {
        match tool {
            Tool::NextTic => _ = self.step(context)?,
            Tool::RedoTic if self.game.redo()? => {
                self.view.tick(context, self.game.game(), self.game.game().events())
            }
            Tool::PreviousTic | Tool::Rewind => {
                self.game.rewind(if tool == Tool::Rewind { TICS_PER_SECOND } else { 1 })?;
                self.cut(context);
            }
            _ => {}
        }
        Ok(())
    }

    fn grant_requests(&mut self, context: &Context) -> Result<()> {
        for request in std::mem::take(&mut self.requests) {
            match (request, &mut self.tools) {
                (Request::Restart, _) => self.restart(context)?,
                (Request::Tool(tool), Some(tools)) => {
                    tools.press(tool, context.now);
                    self.apply(context, tool)?;
                }
                _ => {}
            }
        }
        let repeat = self.tools.as_mut().and_then(|it| it.repeat(&context.controls(), context.now));
        repeat.map_or(Ok(()), |tool| self.apply(context, tool))
    }

    fn speed_percent(&self) -> u32 {
        self.tools.as_ref().map_or(100, Tools::speed_percent)
    }

    fn draw_panels(&self, context: &Context, canvas: &mut Canvas) {
        let (state, seat) = (self.game.game().state(), self.game.seat());
        let (splits, earlier) = self.game.splits();
        let mut run = Run {
            splits: splits.map_or(&[], Splits::all),
            ghosts: &self.view.ghosts,
            earlier,
            attempt: self.game.attempt(),
            speed_percent: self.speed_percent(),
            ..Run::of(state, seat)
        };
        if run.speed_percent == 0 {
            // The command that the next tic would get.
            run.command = context.controls().clone().command(Some(&state.players[seat]));
        }
        let (commands, position) = (self.shows_position, self.shows_position);
        let panels = Panels { timer: self.shows_timer(context), counts: false, commands, position };
        let notice = self.notice.as_ref().filter(|(_, until)| context.now < *until);
        let (bottom, notice) =
            (self.view.screen.panels_bottom(), notice.map(|(text, _)| text.as_str()));
        self.panels.draw_above(canvas, bottom, panels, &run, notice);
    }
}

fn open_view(context: &mut Context, game: &SoloGame) -> Result<GameView> {
    context.use_files(game.files())?;
    context.menu.close();
    let mut view = GameView::new(context, game.game(), Some(game.seat()))?;
    if let Some(lines) = game.seen_lines() {
        view.screen.restore_seen_lines(game.game(), lines);
    }
    view.tick(context, game.game(), &[]);
    Ok(view)
}

impl Scene for SoloScene {
    fn input(&mut self, context: &mut Context, event: InputEvent) -> Option<Request> {
        match self.view.input(context, self.game.game(), event)? {
            Request::Timer => {
                context.menu.preferences_mut().timer = !self.shows_timer(context);
                self.forces_timer = false;
            }
            Request::Position => self.shows_position ^= self.tools.is_some(),
            Request::Restart if self.game.is_bot => {}
            request @ (Request::Restart | Request::Tool(_)) => self.requests.push(request),
            other => return Some(other),
        }
        None
    }

    fn update(&mut self, context: &mut Context) -> Result<Flow> {
        self.grant_requests(context)?;
        self.pass_on_news(context);
        if self.shows_timer(context) {
            self.game.find_splits()?;
        }
        // No commands are made meanwhile, so a recording is none the wiser.
        if context.menu.is_open() || self.view.screen.is_melting() || self.speed_percent() == 0 {
            self.tic_clock.hold();
            return Ok(Flow::Stay);
        }
        self.tic_clock.set_speed(self.speed_percent());
        while self.tic_clock.is_due(context.now) {
            if !self.step(context)? {
                return Ok(Flow::Over);
            }
        }
        Ok(Flow::Stay)
    }

    fn draw(&mut self, context: &mut Context, canvas: &mut Canvas) {
        let (game, elapsed) = (self.game.game(), self.tic_clock.since_last_tic(context.now));
        let view = match self.game.is_bot {
            true => self.view.view(context, game, elapsed),
            false => self.view.own_view(context, game, elapsed, 0),
        };
        let frag_table = context.controls().is_held(Action::FragTable);
        self.view.draw(context, canvas, game, view, frag_table);
        if !context.menu.is_open() {
            self.draw_panels(context, canvas);
        }
    }

    fn say(&mut self, _: &mut Context, text: String) {
        self.view.screen.say(text);
    }

    fn game(&self) -> Option<&Game> {
        Some(self.game.game())
    }

    fn wants_mouse(&self) -> bool {
        !self.game.is_bot
    }

    fn situation(&self) -> Situation {
        Situation::Saveable(self.game.game().state().level.map)
    }

    fn save(&mut self, context: &mut Context, slot: Slot, title: String) -> Result<()> {
        let mut history = self.game.history()?;
        history.seen_lines = self.view.screen.seen_lines();
        self.view.screen.say(context.save(slot, title, history)?);
        Ok(())
    }

    fn go_on_to(&mut self, context: &mut Context, next: NextGame) -> Result<Option<NextGame>> {
        if !self.is_a_run() {
            return Ok(Some(next));
        }
        context.controls().clear();
        context.speaker.mixer().stop_sounds();
        self.tic_clock.hold();
        if self.game.is_bot {
            self.game.hand_to(context.pilot());
        }
        match next {
            NextGame::Saved(saved) => self.load(context, *saved)?,
            NextGame::New(map, skill) => {
                self.game.restart_at(map, skill)?;
                context.menu.close();
                self.show_new_attempt(context);
            }
        }
        Ok(None)
    }

    fn close(&mut self, context: &mut Context) -> Result<()> {
        self.game.finish();
        self.pass_on_news(context);
        let (tics, checksum) = (self.game.game().state().tic, self.game.game().checksum());
        context.output.push(Output::SoloEnded { tics, checksum });
        Ok(())
    }
}
