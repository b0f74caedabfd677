//! The scene for a match until its first tic: calling the host, fetching files, and the lobby.

use anyhow::Result;
use ticlock_files::Saved;
use ticlock_net::{ClassicRules, JoinError, LobbyView, RollbackRules, SyncMode};
use ticlock_render::Canvas;
use ticlock_session::{Feed, Hosting, Match, Order, Role, Status};
use ticlock_sim::{Game, Settings};
use ticlock_ui::{
    HostChoices, JoinChoices, Lobby, LobbyPlayer, MenuAction, Situation, SyncChoice, TitleScreen,
};

use super::in_match::MatchScene;
use crate::connection::{self, Connection};
use crate::context::Context;
use crate::options::Steering;
use crate::scene::{Flow, Scene};

pub struct LobbyScene {
    /// `None` once it has been handed on.
    pub connection: Option<Connection>,
    /// Whom to call again, if it turns out that a password is needed.
    retry_address: Option<String>,
    backdrop: TitleScreen,
}

impl LobbyScene {
    pub fn new(context: &Context, running: Match, steering: Steering) -> Result<Self> {
        let connection = Some(Connection::new(running, steering));
        Ok(Self { connection, retry_address: None, backdrop: backdrop(context)? })
    }

    /// With no connection yet.
    pub fn between_matches(context: &mut Context) -> Result<Self> {
        context.controls().clear();
        context.speaker.mixer().stop_sounds();
        Ok(Self { connection: None, retry_address: None, backdrop: backdrop(context)? })
    }

    pub fn host(context: &mut Context, choices: &HostChoices) -> Result<Self> {
        let mut settings =
            Settings::new(context.files.version, choices.map).with_players(choices.seats);
        (settings.mode, settings.skill, settings.no_monsters) =
            (choices.mode, choices.skill, !choices.monsters);
        (settings.frag_limit, settings.time_limit) = (choices.frag_limit, choices.time_limit);
        let mut hosting = Hosting::new(context.files.clone(), settings);
        (hosting.rules.late_join, hosting.rules.capacity) = (true, choices.seats as u8);
        hosting.rules.sync = match choices.sync {
            SyncChoice::Classic => SyncMode::Classic(ClassicRules::default()),
            SyncChoice::Lockstep => SyncMode::Lockstep,
            SyncChoice::Rollback => SyncMode::Rollback(RollbackRules::default()),
        };
        Self::start(context, hosting.into(), choices.password.clone(), choices.bots)
    }

    pub fn host_saved(context: &Context, saved: Saved) -> Result<Self> {
        let players = saved.usual_players();
        let mut hosting = Hosting::resume(saved, players)?;
        (hosting.auto_start, hosting.rules.late_join) = (false, true);
        Self::start(context, hosting.into(), None, 0)
    }

    pub fn join(context: &Context, role: Role, choices: &JoinChoices) -> Result<Self> {
        let lobby = Self::start(context, role, choices.password.clone(), 0)?;
        Ok(Self { retry_address: Some(choices.address.clone()), ..lobby })
    }

    fn start(context: &Context, role: Role, password: Option<String>, bots: usize) -> Result<Self> {
        let mut plan = context.plan(role);
        plan.profile.password = password;
        Self::new(context, Match::start(context.network.clone(), plan, bots)?, Steering::Keyboard)
    }

    fn end(&mut self, context: &mut Context) -> Result<Flow> {
        if let Some(address) = self.retry_address.take()
            && let Err(error) = self.close(context)
        {
            let Some(JoinError::PasswordNeeded | JoinError::WrongPassword) = error.downcast_ref()
            else {
                return Err(error);
            };
            context.menu.ask_password(address);
        }
        Ok(Flow::Over)
    }
}

/// What shows behind the menu until there is a game.
pub fn backdrop(context: &Context) -> Result<TitleScreen> {
    let mut backdrop = TitleScreen::new(&context.files.content)?;
    backdrop.advance();
    Ok(backdrop)
}

/// Shows how far the match has got toward starting, until it has a first tic to give.
fn await_start(context: &mut Context, running: &Match) -> Result<Option<(Game, u32)>> {
    let feed = running.feed();
    context.controls().set_coarse_turning(feed.coarse_turning);
    match &feed.status {
        Status::Connecting => context.menu.show_progress("Connecting", None),
        Status::Fetching { name, received, total } => {
            context.menu.show_progress(format!("Fetching {name}"), Some((*received, *total)));
        }
        Status::Lobby(lobby) => {
            context.menu.show_lobby(page(lobby, &feed, running.address().port()));
        }
        Status::SittingOut(why) => context.menu.show_progress(format!("Sitting out: {why}"), None),
        Status::Playing => {}
    }
    let shown = feed.shown.clone().filter(|_| matches!(feed.status, Status::Playing));
    let Some((state, _)) = shown else { return Ok(None) };
    let Some(files) = feed.files.clone() else { return Ok(None) };
    let number = feed.match_number;
    // Setting up takes a while, and the peer must not wait for it.
    drop(feed);
    context.use_files(&files)?;
    Ok(Some((Game::from_state(files.content, state)?, number)))
}

fn page(lobby: &LobbyView, Feed { leads, summary, .. }: &Feed, port: u16) -> Lobby {
    let worn = connection::colours(lobby.players.iter().map(|player| player.colour).enumerate());
    let mut page = Lobby::default();
    for (place, player) in lobby.players.iter().enumerate() {
        let mut row = LobbyPlayer::default();
        (row.name, row.ready) = (player.name.clone(), player.ready);
        row.colour = worn.get(place).copied().unwrap_or_default();
        row.ping = (place > 0).then_some(player.ping);
        page.players.push(row);
    }
    (page.seats, page.you, page.hosting) = (lobby.seats, lobby.you, *leads);
    page.summary = if *leads { format!("{summary}, on port {port}") } else { summary.clone() };
    page
}

impl Scene for LobbyScene {
    fn update(&mut self, context: &mut Context) -> Result<Flow> {
        let Some(connection) = self.connection.as_mut().filter(|it| !it.running.is_over()) else {
            return self.end(context);
        };
        connection.take_news(context);
        let game = await_start(context, &connection.running)?;
        let Some(((game, number), connection)) =
            game.and_then(|it| Some((it, self.connection.take()?)))
        else {
            return Ok(Flow::Stay);
        };
        context.menu.close();
        Ok(Flow::Become(Box::new(MatchScene::new(context, connection, game, number)?)))
    }

    fn draw(&mut self, context: &mut Context, canvas: &mut Canvas) {
        self.backdrop.draw(canvas, context.now);
    }

    fn has_peers(&self) -> bool {
        true
    }

    fn situation(&self) -> Situation {
        Situation::Unsaveable
    }

    fn choose(&mut self, choice: MenuAction) -> Result<()> {
        let Some(Connection { running, .. }) = &mut self.connection else { return Ok(()) };
        match choice {
            MenuAction::SetReady(ready) => running.order(Order::Ready(ready)),
            MenuAction::SetColour(seat) => running.order(Order::Colour(connection::wish_for(seat))),
            MenuAction::StartMatch => running.order(Order::Start),
            MenuAction::AddBot => running.add_bot()?,
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self, context: &mut Context) -> Result<()> {
        self.connection.as_mut().map_or(Ok(()), |connection| connection.close(context))
    }
}
