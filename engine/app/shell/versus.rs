//! The scene for a match, from knocking at the host's door to the last tic.

use std::sync::mpsc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use ticlock_demos::Recording;
use ticlock_net::{JoinError, PlayerInfo, Stats};
use ticlock_netplay::seat_of;
use ticlock_render::Canvas;
use ticlock_sim::{BySeat, Game, Life, Mode, Phase, Seat};
use ticlock_ui::{
    Action, Chat, KillCam, Link, MatchPanels, MenuAction, NetworkFigures, Request, Situation,
    TitleScreen,
};

use super::spectacle::Spectacle;
use super::{Desk, Flow, Scene, lobby};
use crate::matches::Match;
use crate::output::Verdict;
use crate::session::{Feed, Notice, Order, Stage};
use crate::window::WindowEvent;

/// How long the game stands still before the player is told why.
const STALL_NOTICE_AFTER: Duration = Duration::from_millis(500);

pub struct Versus {
    running: Option<Match>,
    /// Whether the keyboard, and not a bot, has the seat.
    steering: bool,
    /// Whom to knock at again, if it turns out that a password is needed.
    retry_address: Option<String>,
    backdrop: TitleScreen,
    play: Option<Box<Play>>,
}

/// The window's copy of a match under way.
struct Play {
    game: Game,
    revision: u64,
    reached_at: Instant,
    turn_in_flight: i16,
    seat: Option<Seat>,
    links: Vec<Link>,
    colours: BySeat<Seat>,
    spectacle: Spectacle,
    kill_cam: KillCam,
    chat: Chat,
    panels: MatchPanels,
    figures: NetworkFigures,
    shows_figures: bool,
    /// The counts a moment ago, for working out rates.
    sampled: (Instant, Stats),
}

impl Versus {
    pub fn new(desk: &mut Desk, running: Match, steering: bool) -> Result<Self> {
        desk.in_match = true;
        let mut backdrop = TitleScreen::new(&desk.files.content)?;
        backdrop.advance();
        Ok(Self { running: Some(running), steering, retry_address: None, backdrop, play: None })
    }

    pub fn asking_for_password_at(self, address: &str) -> Self {
        Self { retry_address: Some(address.to_owned()), ..self }
    }

    fn end(&mut self, desk: &mut Desk) -> Result<Flow> {
        let Some(address) = self.retry_address.take() else { return Ok(Flow::Over) };
        match self.close() {
            Err(error)
                if matches!(
                    error.downcast_ref(),
                    Some(JoinError::PasswordNeeded | JoinError::WrongPassword)
                ) =>
            {
                desk.menu.ask_password(address);
                Ok(Flow::Over)
            }
            closed => closed.map(|_| Flow::Over),
        }
    }
}

impl Scene for Versus {
    fn input(&mut self, desk: &mut Desk, event: WindowEvent) -> Option<Request> {
        let (Some(play), Some(running)) = (&mut self.play, &self.running) else { return None };
        match event {
            WindowEvent::Press(input) if play.chat.is_typing() => {
                running.session.order(Order::Say(play.chat.press(input)?))
            }
            WindowEvent::Typed(typed) if play.chat.is_typing() => play.chat.type_char(typed),
            _ => {
                return play
                    .spectacle
                    .input(desk, &play.game, event)
                    .and_then(|request| play.grant(desk, request));
            }
        }
        None
    }

    fn update(&mut self, desk: &mut Desk) -> Result<Flow> {
        let Some(running) = self.running.as_ref().filter(|running| !running.session.is_over())
        else {
            return self.end(desk);
        };
        let mut feed = running.session.feed();
        match (&mut self.play, feed.stage.clone()) {
            (Some(play), _) => play.catch_up(desk, feed)?,
            (None, Stage::Playing) => {
                // Setting up takes a while, and the peer must not wait for it.
                let (Some(files), Some((state, _))) = (feed.files.clone(), feed.shown.clone())
                else {
                    return Ok(Flow::Stay);
                };
                desk.controls().set_coarse_turning(feed.coarse_turning);
                let (seat, sync) = (feed.seat, std::mem::take(&mut feed.sync));
                drop(feed);
                desk.use_files(&files)?;
                desk.menu.close();
                self.play = Some(Box::new(Play::new(
                    desk,
                    Game::from_state(files.content, state)?,
                    seat,
                    sync,
                )?));
            }
            (None, stage) => {
                desk.controls().set_coarse_turning(feed.coarse_turning);
                lobby::show(&mut desk.menu, stage, running, &feed.summary);
            }
        }
        Ok(Flow::Stay)
    }

    fn draw(&mut self, desk: &mut Desk, canvas: &mut Canvas) {
        match &mut self.play {
            Some(play) => play.draw(desk, canvas, self.steering),
            None => self.backdrop.draw(canvas, desk.now()),
        }
    }

    fn say(&mut self, text: String) {
        if let Some(play) = &mut self.play {
            play.spectacle.screen.say(text);
        }
    }

    fn wants_mouse(&self) -> bool {
        self.steering && self.play.as_ref().is_some_and(|play| play.seat.is_some())
    }

    fn situation(&self) -> Situation {
        match self.play.as_ref().map(|play| play.game.state()) {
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
        let Some(running) = self.running.take() else { return Ok(Verdict::Passed) };
        running.session.order(Order::Leave);
        running.finish()
    }
}

impl Play {
    fn new(desk: &Desk, game: Game, seat: Option<Seat>, sync: String) -> Result<Self> {
        let mut spectacle = Spectacle::new(desk, &game, seat.unwrap_or_default())?;
        // The others do not wait while the picture melts.
        spectacle.screen.set_melts(false);
        let key = |action| {
            desk.preferences()
                .bindings
                .inputs(action)
                .first()
                .map_or("no key", |input| input.name())
        };
        spectacle.screen.say(match seat {
            Some(_) => format!(
                "{} opens and respawns. {} chats. Esc: menu.",
                key(Action::Use),
                key(Action::Chat)
            ),
            None => format!("{} watches the next player.", key(Action::FollowNext)),
        });
        let mut figures = NetworkFigures::default();
        figures.sync = sync;
        Ok(Self {
            revision: 0,
            reached_at: Instant::now(),
            turn_in_flight: 0,
            seat,
            links: Vec::new(),
            colours: BySeat::default(),
            spectacle,
            kill_cam: KillCam::new(&game)?,
            chat: Chat::new(game.content())?,
            panels: MatchPanels::new(game.content())?,
            figures,
            shows_figures: false,
            sampled: (Instant::now(), Stats::default()),
            game,
        })
    }

    fn catch_up(&mut self, desk: &Desk, mut feed: std::sync::MutexGuard<'_, Feed>) -> Result<()> {
        let tic_before = self.game.state().tic;
        let is_first = self.revision == 0;
        if let Some((state, reached_at)) =
            feed.shown.as_ref().filter(|_| feed.revision != self.revision)
        {
            self.game.restore(state)?;
            (self.revision, self.reached_at) = (feed.revision, *reached_at);
        }
        if feed.seat != self.seat {
            self.seat = feed.seat;
            self.spectacle.watched = feed.seat.unwrap_or(self.spectacle.watched);
        }
        self.turn_in_flight = feed.turn_in_flight;
        self.note_players(&feed.players);
        self.note_stats(&feed.stats);
        let has_moved = is_first || self.game.state().tic != tic_before;
        let events = if has_moved { std::mem::take(&mut feed.events) } else { Vec::new() };
        let notices = std::mem::take(&mut feed.notices);
        drop(feed);

        if has_moved {
            self.spectacle.tick(desk, &self.game, &events);
            if let Some(seat) = self.seat {
                self.kill_cam.watch(self.game.state(), seat, &events, desk.now());
            }
        }
        for notice in notices {
            match notice {
                Notice::News(text) => self.spectacle.screen.say(text),
                Notice::Chat { seat, name, text } => {
                    self.chat.hear(Some(self.colours[seat]), &name, &text, desk.now())
                }
            }
        }
        Ok(())
    }

    fn note_players(&mut self, players: &[PlayerInfo]) {
        self.spectacle.names.resize(Seat::COUNT, String::new());
        self.links.clear();
        self.colours =
            lobby::colours(players.iter().map(|player| (player.seat.index(), player.colour)));
        self.spectacle.screen.set_colours(self.colours);
        self.panels.set_colours(self.colours);
        self.kill_cam.set_colours(self.colours);
        for player in players {
            let seat = seat_of(player.seat);
            self.spectacle.names[seat.index()].clone_from(&player.name);
            if Some(seat) != self.seat {
                self.links.push(Link::new(seat, player.ping, player.relay.map(seat_of)));
            }
        }
    }

    fn note_stats(&mut self, stats: &Stats) {
        let (seconds, before) = (self.sampled.0.elapsed().as_secs_f64(), &self.sampled.1);
        if seconds < 1.0 {
            return;
        }
        let rate = |now: u64, before: u64| now.saturating_sub(before) as f64 / seconds;
        let figures = &mut self.figures;
        figures.tics_per_second = rate(stats.tics.into(), before.tics.into());
        figures.input_delay_tics = stats.input_delay_tics;
        figures.longest_stall = stats.longest_stall;
        figures.bytes_sent_per_second = rate(stats.bytes_sent, before.bytes_sent) as u64;
        figures.bytes_received_per_second =
            rate(stats.bytes_received, before.bytes_received) as u64;
        figures.retransmits = stats.retransmits;
        figures.rollbacks = stats.rollbacks;
        figures.desyncs = stats.desyncs;
        self.sampled = (Instant::now(), stats.clone());
    }

    fn grant(&mut self, desk: &Desk, request: Request) -> Option<Request> {
        // Looking through an enemy's eyes would be cheating.
        let may_follow = self.seat.is_none() || self.game.state().settings.mode == Mode::Coop;
        match request {
            Request::Chat if self.seat.is_some() => {
                desk.controls().clear();
                self.chat.open();
            }
            Request::NetworkOverlay => self.shows_figures ^= true,
            Request::FollowNext if may_follow => self.spectacle.follow_next(&self.game),
            other => return Some(other),
        }
        None
    }

    fn draw(&mut self, desk: &Desk, canvas: &mut Canvas, steering: bool) {
        let (state, elapsed) = (self.game.state(), self.reached_at.elapsed());
        let view = match steering && self.seat == Some(self.spectacle.watched) {
            true => self.spectacle.own_view(desk, &self.game, elapsed, self.turn_in_flight),
            false => self.spectacle.view(desk, elapsed),
        };
        let replays = self.kill_cam.draw(canvas, &self.spectacle.names, desk.now());
        if !replays {
            self.spectacle.draw(desk, canvas, &self.game, view, false);
        }

        let names = &self.spectacle.names;
        let is_fragged = self.seat.is_some_and(|seat| state.players[seat].life == Life::Dead)
            && state.settings.mode.is_deathmatch()
            && state.phase == Phase::Level;
        if is_fragged && !replays || desk.controls().is_held(Action::FragTable) {
            self.panels.draw_scoreboard(canvas, state, self.seat, names, &self.links);
        }
        if self.shows_figures {
            self.panels.draw_figures(canvas, &self.figures, names, &self.links);
        }
        if elapsed > STALL_NOTICE_AFTER {
            self.panels.draw_notice(canvas, "Waiting for the other players");
        }
        self.chat.draw(canvas, desk.now());
    }
}
