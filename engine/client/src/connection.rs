//! A room's matches as the client follows them, handed from scene to scene with their chat.

use std::sync::Arc;

use anyhow::Result;
use ticlock_netplay::seat_of;
use ticlock_session::{Command, Event, Match, Order, RoomView};
use ticlock_sim::{BySeat, Seat};
use ticlock_ui::room::{Room, RoomAction};
use ticlock_ui::{Chat, MenuAction, Request};

use crate::context::Context;
use crate::input::InputEvent;
use crate::options::Steering;
use crate::output::Output;
use crate::{colours, room_menu};

/// More than the screen shows at once.
const MAX_UNSHOWN: usize = 64;
const COPIED: &str = "The link is on the clipboard.";

pub struct Connection {
    pub running: Match,
    pub steering: Steering,
    /// Chat and the room's notices.
    pub chat: Chat,
    /// What each seat wears.
    pub colours: BySeat<Seat>,
    /// News that waits for a game to be shown over.
    pub unshown: Vec<Event>,
    /// What the room last went over to, in words.
    pub next_match: String,
    is_closed: bool,
}

impl Connection {
    pub fn new(context: &Context, running: Match, steering: Steering) -> Result<Self> {
        Ok(Self {
            running,
            steering,
            chat: Chat::new(&context.files.content)?,
            colours: colours::worn(std::iter::empty()),
            unshown: Vec::new(),
            next_match: String::new(),
            is_closed: false,
        })
    }

    pub fn room(&self) -> Option<Arc<RoomView>> {
        self.running.feed().room.clone()
    }

    /// The room, as the menus show it.
    pub fn room_page(&self) -> Option<Room> {
        let files = self.running.feed().files.as_ref().map(|files| files.names());
        let log = self.chat.lines().map(String::from).collect();
        let invitation = self.running.feed().invitation.clone();
        Some(room_menu::page(&*self.room()?, files.unwrap_or_default(), log, invitation))
    }

    pub fn take_news(&mut self, context: &mut Context) {
        self.running.update();
        for event in self.running.take_events() {
            match &event {
                Event::Chat { seat, name, text, is_to_team } => {
                    let name = if *is_to_team { format!("{name} (team)") } else { name.clone() };
                    let colour = seat.map(|seat| self.colours[seat_of(seat)]);
                    self.chat.hear(colour, &name, text, context.now);
                }
                Event::Notice(text) => self.chat.notice(text, context.now),
                // Nobody could copy it off the screen, where the letters are all capitals.
                Event::Invitation { link, was_asked_for: true } => {
                    let copied = context.copy_link(link.to_string()).map(|()| COPIED.into());
                    self.chat.notice(&copied.unwrap_or_else(|it| format!("{it:#}.")), context.now);
                }
                Event::NextMatch { summary } => self.next_match.clone_from(summary),
                event if is_for_the_screen(event) => self.unshown.push(event.clone()),
                _ => {}
            }
            context.output.push(Output::Event(event));
        }
        self.unshown.drain(..self.unshown.len().saturating_sub(MAX_UNSHOWN));
    }

    /// Offers an event to the line being typed, and says whether it took it.
    pub fn type_chat(&mut self, event: InputEvent) -> bool {
        match event {
            _ if !self.chat.is_typing() => return false,
            InputEvent::Typed(typed) => self.chat.type_char(typed),
            InputEvent::Press(input) => match self.chat.press(input) {
                Some(line) if self.chat.is_to_team() && !line.starts_with('/') => {
                    self.running.order(Order::Command(Command::SayToTeam(line)));
                }
                Some(line) => self.running.order(Order::Say(line)),
                None => {}
            },
            _ => return false,
        }
        true
    }

    /// Takes a request to chat or vote, and passes on any other.
    pub fn grant(&mut self, context: &Context, request: Request) -> Option<Request> {
        let room = self.room();
        match request {
            Request::TeamChat if room.is_some() => self.chat.open_to_team(),
            Request::Chat => self.chat.open(),
            Request::Vote(aye) if room.is_some_and(|room| room.vote.is_some()) => {
                self.running.order(Order::Command(Command::Vote(aye)));
            }
            other => return Some(other),
        }
        if self.chat.is_typing() {
            context.controls().clear();
        }
        None
    }

    /// Takes a choice made in the lobby or on the room's pages.
    pub fn choose(&mut self, choice: MenuAction) -> Result<()> {
        let order = match choice {
            MenuAction::SetReady(ready) => Some(Order::Ready(ready)),
            MenuAction::SetColour(colour) => Some(Order::Colour(colours::wish_for(colour))),
            MenuAction::StartMatch => Some(Order::Start),
            MenuAction::AddBot => return self.running.add_bot(),
            MenuAction::Room(RoomAction::Invite) => {
                self.running.invite();
                None
            }
            MenuAction::Room(RoomAction::SetPublicAddress(address)) => {
                self.running.set_public_address(&address);
                None
            }
            MenuAction::Room(action) => room_menu::order(action),
            _ => None,
        };
        order.into_iter().for_each(|order| self.running.order(order));
        Ok(())
    }

    /// Leaves, and reports how it went. Only the first call does anything.
    pub fn close(&mut self, context: &mut Context) -> Result<()> {
        if std::mem::replace(&mut self.is_closed, true) {
            return Ok(());
        }
        let outcome = self.running.finish();
        self.take_news(context);
        let outcome = outcome?;
        let checked = outcome.check();
        context.output.push(Output::MatchEnded(Box::new(outcome)));
        checked
    }
}

/// The menu shows the steps before the start, and files are the terminal's business.
fn is_for_the_screen(event: &Event) -> bool {
    use Event::*;
    let is_shown_otherwise = matches!(
        event,
        Fetching { .. }
            | LobbyChanged(_)
            | Started { .. }
            | DesyncReport { .. }
            | MapEnded(_)
            | SittingOut { .. }
            | Reachability(_)
            | Invitation { .. }
    );
    !is_shown_otherwise && !event.is_about_files()
}
