//! The scene for a match until its first tic: calling the host, fetching files, and the lobby.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use ticlock_net::{JoinError, LobbyView, Presence};
use ticlock_render::Canvas;
use ticlock_session::{Feed, Match, Plan, RecordPlan, Status};
use ticlock_sim::Game;
use ticlock_ui::{JoinChoices, Lobby, LobbyPlayer, Request, Situation, TitleScreen};

use super::in_match::MatchScene;
use crate::colours;
use crate::connection::Connection;
use crate::context::Context;
use crate::input::InputEvent;
use crate::last_frame::LastFrame;
use crate::options::Steering;
use crate::scene::{Flow, Scene};

/// A room's next match usually starts well within this, and then needs no lobby on the screen.
const LONGEST_STILL: Duration = Duration::from_secs(3);

pub struct LobbyScene {
    /// `None` once it has been handed on.
    connection: Option<Connection>,
    /// Whom to call again, if it turns out that a password is needed or the match is full.
    retry_address: Option<String>,
    /// Where others can reach this machine.
    own_address: String,
    backdrop: Backdrop,
    /// What the lobby's page shows, once this person is in the room.
    page: Option<Lobby>,
}

enum Backdrop {
    Title(Box<TitleScreen>),
    /// The room's last match, and since when.
    Still(Box<LastFrame>, Duration),
}

impl LobbyScene {
    pub fn new(context: &Context, running: Match, steering: Steering) -> Result<Self> {
        let backdrop = Backdrop::Title(Box::new(backdrop(context)?));
        Ok(Self::with(context, Connection::new(context, running, steering)?, backdrop))
    }

    pub fn between_matches(context: &Context, connection: Connection, last: LastFrame) -> Self {
        context.speaker.mixer().stop_sounds();
        let backdrop = Backdrop::Still(Box::new(last), context.now);
        Self { page: Some(Lobby::default()), ..Self::with(context, connection, backdrop) }
    }

    fn with(context: &Context, connection: Connection, backdrop: Backdrop) -> Self {
        let own_address = addresses(context, connection.running.address());
        Self {
            connection: Some(connection),
            retry_address: None,
            own_address,
            backdrop,
            page: None,
        }
    }

    pub fn join(context: &Context, mut plan: Plan, choices: &JoinChoices) -> Result<Self> {
        plan.profile.password.clone_from(&choices.password);
        let lobby = Self::start(context, plan, 0)?;
        Ok(Self { retry_address: Some(choices.address.clone()), ..lobby })
    }

    pub fn start(context: &Context, mut plan: Plan, bots: usize) -> Result<Self> {
        if context.preferences().record_matches {
            plan.record = Some(RecordPlan::in_folder(&context.folders.recordings())?);
        }
        Self::new(context, Match::start(context.network.clone(), plan, bots)?, Steering::Keyboard)
    }

    fn end(&mut self, context: &mut Context) -> Result<Flow> {
        if let Some(address) = self.retry_address.take()
            && let Err(error) = self.close(context)
        {
            match error.downcast_ref() {
                Some(JoinError::PasswordNeeded) => context.menu.ask_password(address),
                Some(JoinError::WrongPassword) => context.menu.refuse_password(address),
                Some(JoinError::Full) => context.menu.offer_to_wait(),
                _ => return Err(error),
            }
        }
        Ok(Flow::Over)
    }

    /// Shows how far the match has got toward starting.
    fn show_progress(&mut self, context: &mut Context) {
        let Some(connection) = &self.connection else { return };
        let feed = connection.running.feed();
        context.controls().set_coarse_turning(feed.coarse_turning);
        let delay = feed.room.as_ref().map_or(0, |room| room.rules.spectator_delay.as_secs());
        let held_back = || format!("The match has begun. Spectators see it {delay} s later.");
        match (&feed.status, &mut self.page) {
            (Status::Playing, _) if delay == 0 || feed.presence != Some(Presence::Watching) => {
                return;
            }
            (Status::Playing, Some(page)) => page.summary = held_back(),
            (Status::Playing, None) => context.menu.show_progress(held_back(), None),
            (Status::Lobby(lobby), _) => self.page = Some(page(lobby, &feed, &self.own_address)),
            (Status::SittingOut(why), _) => {
                self.page.insert(Lobby::default()).summary =
                    format!("Sitting out: {why}.\n{}", feed.summary);
            }
            // The page stays while one lobby gives way to the next, and any typing with it.
            (Status::Connecting, Some(page)) if page.summary.is_empty() => {
                page.summary = "Connecting".into();
            }
            (Status::Connecting, Some(_)) => {}
            (Status::Fetching { name, received, total }, Some(page)) => {
                page.summary = format!("Fetching {name}: {}%", received * 100 / total.max(&1));
            }
            (Status::Connecting, None) => context.menu.show_progress("Connecting", None),
            (Status::Fetching { name, received, total }, None) => {
                context.menu.show_progress(format!("Fetching {name}"), Some((*received, *total)));
            }
        }
        let is_wanted = match (&self.backdrop, &feed.status) {
            (Backdrop::Title(_), _) => true,
            _ if connection.chat.is_typing() => false,
            (_, Status::SittingOut(_)) => true,
            (Backdrop::Still(_, since), _) => {
                context.now > *since + LONGEST_STILL
                    || feed.room.as_ref().is_some_and(|room| room.waits_in_lobby)
            }
        };
        if let Some(page) = self.page.clone().filter(|_| is_wanted || context.menu.shows_lobby()) {
            context.controls().clear();
            context.menu.show_lobby(page);
        }
    }

    /// The match's game and its number, once it has a first tic to give.
    fn first_tic(&mut self, context: &mut Context) -> Result<Option<(Game, u32)>> {
        let Some(connection) = &self.connection else { return Ok(None) };
        let feed = connection.running.feed();
        let shown = feed.shown.clone().filter(|_| matches!(feed.status, Status::Playing));
        let (files, number) = (feed.files.clone(), feed.match_number);
        // Setting up takes a while, and the peer must not wait for it.
        drop(feed);
        let Some(files) = files else { return Ok(None) };
        let are_new = !Arc::ptr_eq(&files.content, &context.files.content);
        context.use_files(&files)?;
        // The menu now draws with their palette, which would discolour the old title.
        if are_new && let Backdrop::Title(title) = &mut self.backdrop {
            **title = backdrop(context)?;
        }
        let game = shown.map(|(state, _)| Game::from_state(files.content, state)).transpose()?;
        Ok(game.map(|game| (game, number)))
    }
}

/// What shows behind the menu until there is a game.
pub fn backdrop(context: &Context) -> Result<TitleScreen> {
    let mut backdrop = TitleScreen::new(&context.files.content)?;
    backdrop.advance();
    Ok(backdrop)
}

fn addresses(context: &Context, bound: SocketAddr) -> String {
    /// As many as fit on two lines.
    const MOST: usize = 3;
    let interfaces = context.network.interfaces().into_iter().map(|interface| interface.ip);
    let outward = interfaces.filter(|ip| bound.ip().is_unspecified() && !ip.is_loopback());
    let mut ips = Vec::from_iter(outward.take(MOST).map(|ip| ip.to_string()));
    if ips.is_empty() {
        ips.push(ticlock_session::own_address(bound).ip().to_string());
    }
    format!("{} on port {}", ips.join(" or "), bound.port())
}

fn page(lobby: &LobbyView, Feed { leads, summary, room, .. }: &Feed, own_address: &str) -> Lobby {
    let worn = colours::worn(lobby.players.iter().map(|player| player.colour).enumerate());
    let mut page = Lobby::default();
    for (place, player) in lobby.players.iter().enumerate() {
        let mut row = LobbyPlayer::default();
        (row.name, row.ready) = (player.name.clone(), player.ready);
        row.colour = worn.get(place).copied().unwrap_or_default();
        row.ping = Some(player.ping).filter(|ping| !ping.is_zero());
        page.players.push(row);
    }
    (page.seats, page.you, page.hosting) = (lobby.seats, lobby.you, *leads);
    let is_host = room.as_ref().map_or(*leads, |room| room.you_host);
    page.address = is_host.then(|| own_address.into());
    page.summary.clone_from(summary);
    page
}

impl Scene for LobbyScene {
    fn input(&mut self, context: &mut Context, event: InputEvent) -> Option<Request> {
        let (Backdrop::Still(last, _), Some(connection)) =
            (&mut self.backdrop, &mut self.connection)
        else {
            return None;
        };
        let request = (!connection.type_chat(event)).then(|| last.input(context, event))??;
        connection.grant(context, request)
    }

    fn update(&mut self, context: &mut Context) -> Result<Flow> {
        let Some(connection) = self.connection.as_mut().filter(|it| !it.running.is_over()) else {
            return self.end(context);
        };
        connection.take_news(context);
        self.show_progress(context);
        let game = self.first_tic(context)?;
        let Some(((game, number), mut connection)) =
            game.and_then(|it| Some((it, self.connection.take()?)))
        else {
            return Ok(Flow::Stay);
        };
        if let Some(typed) = context.menu.close_lobby() {
            connection.chat.resume(&typed);
        }
        Ok(Flow::Become(Box::new(MatchScene::new(context, connection, game, number)?)))
    }

    fn draw(&mut self, context: &mut Context, canvas: &mut Canvas) {
        match (&mut self.backdrop, &mut self.connection) {
            (Backdrop::Title(title), _) => title.draw(canvas, context.now),
            (Backdrop::Still(last, _), Some(connection)) => last.draw(context, canvas, connection),
            (Backdrop::Still(..), None) => {}
        }
    }

    fn wants_mouse(&self) -> bool {
        matches!(&self.backdrop, Backdrop::Still(last, _) if last.had_mouse)
    }

    fn situation(&self) -> Situation {
        Situation::Unsaveable
    }

    fn connection(&mut self) -> Option<&mut Connection> {
        self.connection.as_mut()
    }

    fn close(&mut self, context: &mut Context) -> Result<()> {
        self.connection.as_mut().map_or(Ok(()), |connection| connection.close(context))
    }
}
