//! The window's copy of a match under way, with its chat, scoreboard and figures.

use std::sync::MutexGuard;
use std::time::{Duration, Instant};

use anyhow::Result;
use ticlock_net::{PlayerInfo, Stats};
use ticlock_netplay::seat_of;
use ticlock_render::Canvas;
use ticlock_sim::{BySeat, Game, Life, Mode, Phase, Seat, State};
use ticlock_ui::{Action, Chat, KillCam, Link, MatchPanels, NetworkFigures, Request};

use super::{Desk, Spectacle, lobby};
use crate::session::{Feed, Notice, Order, Session};
use crate::window::WindowEvent;

/// How long the game stands still before the player is told why.
const STALL_NOTICE_AFTER: Duration = Duration::from_millis(500);

pub struct MatchView {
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

impl MatchView {
    pub fn new(desk: &Desk, game: Game, seat: Option<Seat>, sync: &str) -> Result<Self> {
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
        figures.sync = sync.to_owned();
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

    /// Takes what is new from the feed, and lets go of it before doing anything slow.
    pub fn catch_up(&mut self, desk: &Desk, mut feed: MutexGuard<'_, Feed>) -> Result<()> {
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

    pub fn state(&self) -> &State {
        self.game.state()
    }

    pub fn is_seated(&self) -> bool {
        self.seat.is_some()
    }

    pub fn say(&mut self, text: String) {
        self.spectacle.screen.say(text);
    }

    /// Takes an event, and passes on any request that it leaves. Chat goes out through `session`.
    pub fn input(&mut self, desk: &Desk, session: &Session, event: WindowEvent) -> Option<Request> {
        match event {
            WindowEvent::Press(input) if self.chat.is_typing() => {
                session.order(Order::Say(self.chat.press(input)?));
            }
            WindowEvent::Typed(typed) if self.chat.is_typing() => self.chat.type_char(typed),
            _ => {
                let request = self.spectacle.input(desk, &self.game, event)?;
                return self.grant(desk, request);
            }
        }
        None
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

    /// `steering` says whether the keyboard, and not a bot, has the seat.
    pub fn draw(&mut self, desk: &Desk, canvas: &mut Canvas, steering: bool) {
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
