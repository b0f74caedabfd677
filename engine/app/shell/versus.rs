//! The scene for a match, from knocking at the host's door to the last tic.

use std::sync::mpsc;

use anyhow::{Context, Result, ensure};
use ticlock_demos::Recording;
use ticlock_net::JoinError;
use ticlock_render::Canvas;
use ticlock_sim::{Game, Mode};
use ticlock_ui::{MenuAction, Request, Situation, TitleScreen};

use super::match_view::MatchView;
use super::{Desk, Flow, Scene, lobby};
use crate::matches::Match;
use crate::output::Verdict;
use crate::session::{Order, Stage};
use crate::window::WindowEvent;

pub struct Versus {
    running: Option<Match>,
    /// Whether the keyboard, and not a bot, has the seat.
    steering: bool,
    /// Whom to knock at again, if it turns out that a password is needed.
    retry_address: Option<String>,
    backdrop: TitleScreen,
    /// `None` until the first tic.
    view: Option<Box<MatchView>>,
    /// How the match came out, once it is closed.
    verdict: Verdict,
}

impl Versus {
    pub fn new(desk: &mut Desk, running: Match) -> Result<Self> {
        desk.in_match = true;
        let mut backdrop = TitleScreen::new(&desk.files.content)?;
        backdrop.advance();
        Ok(Self {
            running: Some(running),
            steering: true,
            retry_address: None,
            backdrop,
            view: None,
            verdict: Verdict::Passed,
        })
    }

    pub fn steered_by_bot(self, bot: bool) -> Self {
        Self { steering: !bot, ..self }
    }

    pub fn asking_for_password_at(self, address: &str) -> Self {
        Self { retry_address: Some(address.to_owned()), ..self }
    }

    fn end(&mut self, desk: &mut Desk) -> Result<Flow> {
        if let Some(address) = self.retry_address.take()
            && let Err(error) = self.close()
        {
            let Some(JoinError::PasswordNeeded | JoinError::WrongPassword) = error.downcast_ref()
            else {
                return Err(error);
            };
            desk.menu.ask_password(address);
        }
        Ok(Flow::Over)
    }
}

/// Shows the lobby, until the match has a first tic to show.
fn await_start(desk: &mut Desk, running: &Match) -> Result<Option<MatchView>> {
    let feed = running.session.feed();
    desk.controls().set_coarse_turning(feed.coarse_turning);
    if !matches!(feed.stage, Stage::Playing) {
        lobby::show(&mut desk.menu, feed.stage.clone(), running, &feed.summary);
        return Ok(None);
    }
    let (Some(files), Some((state, _))) = (feed.files.clone(), feed.shown.clone()) else {
        return Ok(None);
    };
    let (seat, sync) = (feed.seat, feed.sync);
    // Setting up takes a while, and the peer must not wait for it.
    drop(feed);
    desk.use_files(&files)?;
    desk.menu.close();
    MatchView::new(desk, Game::from_state(files.content, state)?, seat, sync).map(Some)
}

impl Scene for Versus {
    fn input(&mut self, desk: &mut Desk, event: WindowEvent) -> Option<Request> {
        self.view.as_mut()?.input(desk, &self.running.as_ref()?.session, event)
    }

    fn update(&mut self, desk: &mut Desk) -> Result<Flow> {
        let Some(running) = self.running.as_ref().filter(|running| !running.session.is_over())
        else {
            return self.end(desk);
        };
        match &mut self.view {
            Some(view) => view.catch_up(desk, running.session.feed())?,
            None => self.view = await_start(desk, running)?.map(Box::new),
        }
        Ok(Flow::Stay)
    }

    fn draw(&mut self, desk: &mut Desk, canvas: &mut Canvas) {
        match &mut self.view {
            Some(view) => view.draw(desk, canvas, self.steering),
            None => self.backdrop.draw(canvas, desk.now()),
        }
    }

    fn say(&mut self, text: String) {
        if let Some(view) = &mut self.view {
            view.say(text);
        }
    }

    fn wants_mouse(&self) -> bool {
        self.steering && self.view.as_ref().is_some_and(|view| view.is_seated())
    }

    fn situation(&self) -> Situation {
        match self.view.as_ref().map(|view| view.state()) {
            Some(state) if state.settings.mode == Mode::Coop => {
                Situation::Saveable(state.level.map)
            }
            _ => Situation::Unsaveable,
        }
    }

    fn history(&mut self) -> Result<Recording> {
        ensure!(self.situation() != Situation::Unsaveable, "Only a co-op match can be saved.");
        let (reply, answer) = mpsc::channel();
        self.running.as_ref().context("The match is over.")?.session.order(Order::History(reply));
        answer.recv().ok().context("Only a player who was there from the start can save.")
    }

    fn choose(&mut self, choice: MenuAction) -> Result<()> {
        let Some(running) = &mut self.running else { return Ok(()) };
        match choice {
            MenuAction::SetReady(ready) => running.session.order(Order::Ready(ready)),
            MenuAction::SetColour(colour) => {
                running.session.order(Order::Colour(lobby::wish_for(colour)))
            }
            MenuAction::StartMatch => running.session.order(Order::Start),
            MenuAction::AddBot => running.add_bot()?,
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self) -> Result<Verdict> {
        if let Some(running) = self.running.take() {
            running.session.order(Order::Leave);
            self.verdict = running.finish()?;
        }
        Ok(self.verdict)
    }
}
