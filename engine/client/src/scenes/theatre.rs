//! The scene that plays a recording in a [`Theatre`], from which the viewer can take over.

use anyhow::{Context as _, Result};
use ticlock_audio::{Listener, song_of};
use ticlock_demos::clock;
use ticlock_files::Saved;
use ticlock_render::Canvas;
use ticlock_session::{Match, RecordOptions, RecordPlan, SoloGame};
use ticlock_sim::Game;
use ticlock_ui::{Action, Reaction, Request, Situation, Soundtrack, Theatre};

use super::lobby::LobbyScene;
use super::solo::SoloScene;
use crate::context::Context;
use crate::host_choices;
use crate::input::InputEvent;
use crate::options::{Steering, TakeOver};
use crate::output::Output;
use crate::scene::{Flow, Scene};

pub struct TheatreScene {
    theatre: Theatre,
    take_over: Option<TakeOver>,
    /// How the viewer has asked to play on, until the game has reached the tic that they meant.
    leaving: Option<Reaction>,
}

impl TheatreScene {
    pub fn new(theatre: Theatre, take_over: Option<TakeOver>) -> Self {
        Self { theatre, take_over, leaving: None }
    }

    fn sound(&self, context: &Context, sounds: &Soundtrack) {
        let (game, projector) = (self.theatre.game(), self.theatre.projector());
        let listener = match projector.free_camera(game) {
            Some(camera) => Listener::free(camera.position, camera.angle),
            None => Listener::of(game.state(), projector.watched()),
        };
        let mut mixer = context.speaker.mixer();
        if sounds.leapt {
            mixer.stop_sounds();
        }
        if sounds.moved {
            mixer.hear(game.state(), listener, &sounds.events);
            mixer.play_music(projector.special_song(game).unwrap_or_else(|| song_of(game)));
        }
        mixer.set_paused(!self.theatre.is_playing());
    }

    /// The game on show, as that of the player who is watched.
    fn so_far(&self, context: &Context) -> Saved {
        let mut recording = self.theatre.seeker().recording_so_far();
        recording.viewpoint = self.theatre.projector().watched();
        Saved { files: context.files.clone(), game: self.theatre.game().clone(), recording }
    }

    fn take_over(&self) -> Result<&TakeOver> {
        self.take_over.as_ref().context("Install ticlock to take over.")
    }

    fn takes_over_at_end(&self) -> bool {
        self.take_over.as_ref().is_some_and(|it| it.at_end)
    }

    fn record_options(&self, context: &Context) -> Result<RecordOptions> {
        let mut options = self.take_over()?.record.clone();
        options.path.get_or_insert_with(|| context.folders.unused_name("takeover", "lmp"));
        Ok(options)
    }

    fn solo_game(&self, context: &Context) -> Result<SoloGame> {
        let record = RecordPlan::claim_attempts(&self.record_options(context)?)?;
        let mut game = SoloGame::resume(self.so_far(context), context.pilot());
        let index = self.theatre.seeker().index();
        if index.reached() >= game.game().state().tic {
            game.set_splits(index.splits().clone());
        }
        record.into_iter().try_for_each(|plan| game.record(plan))?;
        Ok(game)
    }

    /// Starts a game from where the viewer took over. It is always recorded.
    fn play_on(&mut self, context: &mut Context, how: Reaction) -> Result<Box<dyn Scene>> {
        let options = self.record_options(context)?;
        let coarse_turning = options.needs_coarse_turning();
        context.reset()?;
        context.controls().set_coarse_turning(coarse_turning);
        let tic = self.theatre.seeker().position().saturating_sub(1);
        context.note(format!("Taking over after tic {tic} of the recording."));
        if how == Reaction::TakeOver {
            let mut scene = SoloScene::new(context, self.solo_game(context)?)?;
            scene.set_ghosts(self.theatre.projector().ghosts().clone());
            if self.theatre.panels_mut().timer {
                scene.show_timer();
            }
            scene.give_tools(context, false);
            return Ok(Box::new(scene));
        }
        let (saved, record) = (self.so_far(context), RecordPlan::claim(&options)?);
        let mut hosting = host_choices::resume(saved)?;
        hosting.setup.coarse_turning = coarse_turning;
        let mut plan = context.plan(hosting.into());
        (plan.record, plan.bind) = (record, self.take_over()?.bind);
        let running = Match::start(context.network.clone(), plan, 0)?;
        context.note(format!("Hosting the rest on {}.", running.address()));
        Ok(Box::new(LobbyScene::new(context, running, Steering::Keyboard)?))
    }
}

impl Scene for TheatreScene {
    fn input(&mut self, context: &mut Context, event: InputEvent) -> Option<Request> {
        match event {
            InputEvent::Press(input) => match self.theatre.press(input) {
                Reaction::Ignored => match context.controls().press(input)? {
                    Request::Timer => self.theatre.panels_mut().timer ^= true,
                    Request::Position => self.theatre.panels_mut().position ^= true,
                    other => return Some(other),
                },
                Reaction::Taken => {}
                how => self.leaving = Some(how),
            },
            InputEvent::Release(input) => {
                self.theatre.release(input);
                context.controls().release(input);
            }
            InputEvent::FocusLost => {
                self.theatre.release_all();
                context.controls().clear();
            }
            InputEvent::Typed(typed) => self.theatre.type_char(typed),
            InputEvent::Motion(right, _) => self.theatre.move_mouse(right),
            InputEvent::Pointer(across, down) => self.theatre.point(across, down),
        }
        None
    }

    fn work(&mut self, context: &mut Context, has_time: &dyn Fn() -> bool) {
        if context.menu.is_open() {
            return self.theatre.hold(context.now);
        }
        let sounds = self.theatre.update(context.now, has_time);
        self.sound(context, &sounds);
    }

    fn update(&mut self, context: &mut Context) -> Result<Flow> {
        self.theatre.set_keyboard(*context.menu.keyboard());
        if context.menu.is_open() {
            return Ok(Flow::Stay);
        }
        if self.takes_over_at_end() && self.theatre.has_run_out() {
            // If that fails, the viewer must be left to read why.
            self.theatre.set_paused(true);
            self.leaving.get_or_insert(Reaction::TakeOver);
        }
        if let Some(how) = self.leaving.take_if(|_| !self.theatre.is_seeking()) {
            match self.play_on(context, how) {
                Ok(scene) => return Ok(Flow::Become(scene)),
                Err(error) => self.theatre.say(format!("{error:#}")),
            }
        }
        Ok(if self.theatre.is_over() { Flow::Over } else { Flow::Stay })
    }

    fn draw(&mut self, context: &mut Context, canvas: &mut Canvas) {
        let frag_table = context.controls().is_held(Action::FragTable);
        let overlay = context.overlay().with_frag_table(frag_table);
        self.theatre.draw(canvas, overlay, context.preferences().video.interpolate);
    }

    fn say(&mut self, _: &mut Context, text: String) {
        self.theatre.say(text);
    }

    fn game(&self) -> Option<&Game> {
        Some(self.theatre.game())
    }

    fn wants_mouse(&self) -> bool {
        self.theatre.wants_mouse()
    }

    fn situation(&self) -> Situation {
        Situation::Unsaveable
    }

    fn close(&mut self, context: &mut Context) -> Result<()> {
        if let (false, Some(tic)) =
            (self.theatre.is_over(), self.theatre.seeker().position().checked_sub(1))
        {
            context
                .note(format!("Stopped at {}. To come back here, add --start {tic}", clock(tic)));
        }
        if self.takes_over_at_end() {
            let mut game = self.solo_game(context)?;
            game.finish();
            context.output.extend(game.take_events().into_iter().map(Output::Event));
        }
        Ok(())
    }
}
