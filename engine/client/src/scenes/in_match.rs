//! The scene for a match under way, with its chat, scoreboard and figures.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use ticlock_demos::Recording;
use ticlock_files::Slot;
use ticlock_net::{PlayerInfo, Presence};
use ticlock_netplay::seat_of;
use ticlock_render::{Canvas, SeatColours};
use ticlock_session::{Doing, Event, Order, Status};
use ticlock_sim::{EventKind, Game, Life, Mode, Phase, Seat};
use ticlock_ui::{Action, KillCam, Link, MatchPanels, Request, Situation};

use crate::connection::Connection;
use crate::context::Context;
use crate::game_view::GameView;
use crate::input::InputEvent;
use crate::last_frame::LastFrame;
use crate::network_meter::NetworkMeter;
use crate::options::Steering;
use crate::scene::{Flow, Scene};
use crate::{colours, room_menu};

/// How long the game stands still before the player is told why.
const STALL_NOTICE_AFTER: Duration = Duration::from_millis(500);

pub struct MatchScene {
    connection: Connection,
    /// Which of the room's matches it is.
    match_number: u32,
    /// A copy of the peer's, so that drawing never holds the peer up.
    game: Game,
    revision: u64,
    reached_at: Duration,
    turn_in_flight: i16,
    presence: Option<Presence>,
    links: Vec<Link>,
    view: GameView,
    kill_cam: KillCam,
    panels: MatchPanels,
    meter: NetworkMeter,
    /// A save that waits for the peer to send its history.
    saving: Option<(Slot, String, Receiver<Recording>)>,
}

impl MatchScene {
    pub fn new(
        context: &Context,
        mut connection: Connection,
        game: Game,
        match_number: u32,
    ) -> Result<Self> {
        let feed = connection.running.feed();
        let (seat, meter) = (feed.seat, NetworkMeter::new(feed.sync, &feed.stats, context.now));
        let seen_lines = feed.seen_lines.clone();
        drop(feed);
        connection.chat.set_content(game.content())?;
        let mut view = GameView::new(context, &game, seat)?;
        if let Some(lines) = &seen_lines {
            view.screen.restore_seen_lines(&game, lines);
        }
        // The others do not wait while the picture melts.
        view.screen.set_melts(false);
        let mut scene = Self {
            connection,
            match_number,
            revision: 0,
            reached_at: context.now,
            turn_in_flight: 0,
            presence: None,
            links: Vec::new(),
            view,
            kill_cam: KillCam::new(&game)?,
            panels: MatchPanels::new(game.content())?,
            meter,
            saving: None,
            game,
        };
        // Once an evening is enough.
        if match_number == 0 || scene.seat().is_none() {
            scene.tell_keys(context);
        }
        Ok(scene)
    }

    fn seat(&self) -> Option<Seat> {
        self.view.viewpoint.seat()
    }

    fn tell_keys(&mut self, context: &Context) {
        let key = |action| context.key_name(action);
        self.view.screen.say(match self.seat() {
            Some(_) => format!(
                "{} opens and respawns. {} chats. Esc: menu.",
                key(Action::Use),
                key(Action::Chat)
            ),
            None => format!("{} watches the next player.", key(Action::FollowNext)),
        });
    }

    /// Takes what is new from the feed, and lets go of it before doing anything slow.
    fn catch_up(&mut self, context: &Context) -> Result<Flow> {
        let mut feed = self.connection.running.feed();
        if feed.match_number != self.match_number || !matches!(feed.status, Status::Playing) {
            return Ok(Flow::NextMatch);
        }
        let (tic_before, is_first) = (self.game.state().tic, self.revision == 0);
        if let Some((state, reached_at)) =
            feed.shown.as_ref().filter(|_| feed.revision != self.revision)
        {
            self.game.restore(state)?;
            (self.revision, self.reached_at) = (feed.revision, *reached_at);
        }
        self.view.viewpoint.set_seat(feed.seat);
        (self.turn_in_flight, self.presence) = (feed.turn_in_flight, feed.presence);
        self.meter.read(&feed.stats, context.now);
        let has_moved = is_first || self.game.state().tic != tic_before;
        let events = has_moved.then(|| std::mem::take(&mut feed.game_events));
        let players = feed.players.clone();
        drop(feed);

        self.note_players(&players);
        if let Some(mut events) = events {
            // The match's own news says who came and went, and why.
            events.retain(|event| !matches!(event.kind, EventKind::Joined(_) | EventKind::Left(_)));
            self.view.tick(context, &self.game, &events);
            match self.seat() {
                Some(seat) => self.kill_cam.watch(self.game.state(), seat, &events, context.now),
                None => self.kill_cam.spectate(self.game.state(), context.now),
            }
        }
        Ok(Flow::Stay)
    }

    fn note_players(&mut self, players: &[PlayerInfo]) {
        self.view.names.resize(Seat::COUNT, String::new());
        self.links.clear();
        let wishes = players.iter().map(|player| (player.seat.index(), player.colour));
        let worn = match self.game.state().settings.has_teams() {
            true => SeatColours::of_teams(),
            false => colours::worn(wishes),
        };
        self.view.screen.set_colours(worn);
        self.panels.set_colours(worn);
        self.kill_cam.set_colours(worn);
        self.connection.colours = worn;
        for player in players {
            let seat = seat_of(player.seat);
            self.view.names[seat.index()].clone_from(&player.name);
            if Some(seat) != self.seat() {
                let mut link = Link::new(seat, player.ping, player.relay.map(seat_of));
                (link.away, link.is_relayed) = (player.away, player.is_relayed);
                self.links.push(link);
            }
        }
    }

    fn show_news(&mut self, context: &mut Context) {
        self.connection.take_news(context);
        for event in std::mem::take(&mut self.connection.unshown) {
            match event {
                Event::Seated(_) => {
                    self.view.screen.say(event.to_string());
                    self.tell_keys(context);
                }
                // The notice in the middle says it for as long as it is true.
                Event::Presence(Presence::Reconnecting | Presence::Playing) => {}
                _ => self.view.screen.say(event.to_string()),
            }
        }
    }

    /// Writes the save that was asked for, if the peer has answered, and gives what to say of it.
    fn finish_saving(&mut self, context: &Context) -> Option<String> {
        let (slot, title, answer) = self.saving.as_ref()?;
        let saved = match answer.try_recv() {
            Ok(mut history) => {
                history.seen_lines = self.view.screen.seen_lines();
                context.save(*slot, title.clone(), history)
            }
            Err(TryRecvError::Empty) => return None,
            Err(_) => Err(anyhow!("The game was not saved: its past had yet to be fetched.")),
        };
        self.saving = None;
        Some(saved.unwrap_or_else(|error| format!("{error:#}")))
    }

    /// Draws any `trouble`, how a vote or the queue stands, and with the scores the room's own.
    fn draw_captions(
        &self,
        context: &Context,
        canvas: &mut Canvas,
        trouble: Option<&str>,
        is_at_tally: bool,
    ) {
        let room = context.menu.room();
        let shows_scores = self.game.state().settings.mode.is_deathmatch()
            && (is_at_tally || context.controls().is_held(Action::FragTable));
        let mut footer =
            Vec::from_iter(room.filter(|_| shows_scores).and_then(room_menu::maps_won));
        let vote = room.and_then(|room| {
            Some(room.vote?.prompt(&context.preferences().bindings, context.menu.keyboard()))
        });
        let mut news = vote.or_else(|| self.place_in_queue());
        // A tally has its heading where notices go.
        footer.extend(news.take_if(|_| is_at_tally));
        let mut notice = trouble.map(String::from).or(news);
        // The network's figures reach into that place too.
        footer.extend(notice.take_if(|_| self.view.shows_figures));
        self.panels.draw_footer(canvas, &footer);
        if let Some(text) = notice {
            self.panels.draw_notice(canvas, &text);
        }
    }

    fn place_in_queue(&self) -> Option<String> {
        match self.connection.room()?.people.iter().find(|person| person.is_you)?.doing {
            queued @ Doing::Queued(_) => Some(format!("You are {queued}")),
            _ => None,
        }
    }

    fn grant(&mut self, context: &Context, request: Request) -> Option<Request> {
        // Looking through an enemy's eyes would be cheating.
        let may_follow = self.seat().is_none() || self.game.state().settings.mode == Mode::Coop;
        match request {
            Request::NetworkOverlay => self.view.shows_figures ^= true,
            Request::FollowNext if may_follow => self.view.viewpoint.follow_next(self.game.state()),
            other => return self.connection.grant(context, other),
        }
        None
    }
}

impl Scene for MatchScene {
    fn input(&mut self, context: &mut Context, event: InputEvent) -> Option<Request> {
        if self.connection.type_chat(event) {
            return None;
        }
        let request = self.view.input(context, &self.game, event)?;
        self.grant(context, request)
    }

    fn update(&mut self, context: &mut Context) -> Result<Flow> {
        if self.connection.running.is_over() {
            return Ok(Flow::Over);
        }
        if let flow @ Flow::NextMatch = self.catch_up(context)? {
            return Ok(flow);
        }
        self.show_news(context);
        if let Some(text) = self.finish_saving(context) {
            self.view.screen.say(text);
        }
        Ok(Flow::Stay)
    }

    fn draw(&mut self, context: &mut Context, canvas: &mut Canvas) {
        let (game, state, seat) = (&self.game, self.game.state(), self.seat());
        let elapsed = context.now.saturating_sub(self.reached_at);
        let view = match self.connection.steering {
            Steering::Keyboard => self.view.own_view(context, game, elapsed, self.turn_in_flight),
            Steering::Bot => self.view.view(context, game, elapsed),
        };
        let overlay =
            context.overlay().with_names(&self.view.names).beside_figures(self.view.shows_figures);
        let replays = self.kill_cam.draw_with(canvas, overlay, context.now);
        if !replays {
            self.view.draw(context, canvas, game, view, false);
        }
        if context.menu.is_open() {
            return;
        }

        let names = &self.view.names;
        let is_fragged = seat.is_some_and(|seat| state.players[seat].life == Life::Dead)
            && state.settings.mode.is_deathmatch()
            && state.phase == Phase::Level;
        let is_covered = replays || self.connection.chat.is_expanded(context.now);
        let figures = self.view.shows_figures.then(|| self.meter.figures());
        if is_fragged && !is_covered || context.controls().is_held(Action::FragTable) {
            self.panels.draw_scoreboard(canvas, state, seat, names, &self.links);
            if let Some(figures) = figures {
                self.panels.draw_figures_by_scoreboard(canvas, figures, names, &self.links);
            }
        } else if let Some(figures) = figures {
            self.panels.draw_figures(canvas, figures, names, &self.links);
        }
        let notice = match self.presence {
            Some(Presence::Reconnecting) => Some("Reconnecting"),
            Some(Presence::TooSlow) => Some("This machine cannot keep up"),
            _ => (elapsed > STALL_NOTICE_AFTER).then_some("Waiting for the other players"),
        };
        let is_at_tally = matches!(state.phase, Phase::Intermission(_)) && !replays;
        self.draw_captions(context, canvas, notice, is_at_tally);
        self.connection.chat.draw(canvas, context.now);
    }

    fn say(&mut self, _: &mut Context, text: String) {
        self.view.screen.say(text);
    }

    fn game(&self) -> Option<&Game> {
        Some(&self.game)
    }

    fn wants_mouse(&self) -> bool {
        self.connection.steering == Steering::Keyboard && self.seat().is_some()
    }

    fn connection(&mut self) -> Option<&mut Connection> {
        Some(&mut self.connection)
    }

    fn situation(&self) -> Situation {
        match self.game.state() {
            state if state.settings.mode == Mode::Coop => Situation::Saveable(state.level.map),
            _ => Situation::Unsaveable,
        }
    }

    fn save(&mut self, _: &mut Context, slot: Slot, title: String) -> Result<()> {
        ensure!(self.situation() != Situation::Unsaveable, "Only a co-op match can be saved.");
        let (reply, answer) = mpsc::channel();
        self.connection.running.order(Order::History(reply));
        self.saving = Some((slot, title, answer));
        Ok(())
    }

    fn hand_over(self: Box<Self>) -> Option<(Connection, LastFrame)> {
        let had_mouse = self.wants_mouse();
        let Self { connection, game, view, panels, .. } = *self;
        Some((connection, LastFrame { game, view, panels, had_mouse }))
    }

    fn close(&mut self, context: &mut Context) -> Result<()> {
        let closed = self.connection.close(context);
        if let Some(text) = self.finish_saving(context) {
            context.note(text);
        }
        closed
    }
}
