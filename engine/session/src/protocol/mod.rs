//! What a session needs of a protocol.

mod chocolate;
mod mesh;

use std::net::SocketAddr;
use std::sync::Arc;

use anyhow::{Result, bail};
use ticlock_net::transport::{Entry, Transport};
use ticlock_net::{Datagram, Ending, LobbyView, PlayerInfo, Presence, Profile, Seat, Stats, Time};

use crate::bots::BotOrders;
use crate::event::Event;
use crate::hosting::Hosting;
use crate::local_game::LocalGame;
use crate::observer::Observer;
use crate::plan::{GuestFiles, Role};
use crate::room::command::{Command, Line};
use crate::room::member::RoomMember;
use crate::room::state::MatchId;
use crate::room::view::RoomView;
pub use mesh::Mesh;

/// One peer of either protocol. Its clock starts at zero, and it loads the game when it learns
/// what that is.
pub trait Protocol: Send {
    fn receive(&mut self, now: Time, from: SocketAddr, bytes: &[u8]);

    /// Tells a guest of a private room how its transport's call was answered.
    fn enter_by(&mut self, _now: Time, _entry: Entry) {}

    /// Tells a private room's transport whom to refuse, and whom to stay in touch with, if that
    /// may have changed.
    fn instruct(&mut self, _transport: &mut Transport) {}

    /// Runs the timers, and any tics that are due.
    fn drive(&mut self, now: Time, game: &mut LocalGame);

    /// Acts on what has happened, up to the next piece of news.
    fn next_event(&mut self, now: Time, game: &mut LocalGame) -> Result<Option<Event>>;

    fn next_datagram(&mut self, now: Time) -> Option<Datagram>;

    /// `None` once it has ended.
    fn wake_at(&self) -> Option<Time>;

    fn say(&mut self, text: &str);

    /// Takes a typed command, or says why it cannot. Without a room, nearly none applies.
    fn type_line(&mut self, line: &str) -> Result<()> {
        match line.parse() {
            Ok(Line::Command(Command::Say(text))) => self.say(&text),
            Ok(Line::Invite) => bail!("this match has no invitation; others join by its address"),
            _ => bail!("this match has no room, so its only command is say TEXT"),
        }
        Ok(())
    }

    /// Whether a line has asked for the invitation since the last call.
    fn take_link_request(&mut self) -> bool {
        false
    }

    fn command(&mut self, _command: Command) {}

    fn change(&mut self, _hosting: Box<Hosting>) {}

    fn room(&self) -> Option<Arc<RoomView>> {
        None
    }

    /// The bots that this machine should run, if that may have changed.
    fn take_bot_orders(&mut self, _game: &LocalGame) -> Option<BotOrders> {
        None
    }

    fn set_ready(&mut self, _ready: bool) {}

    fn set_colour(&mut self, _colour: u8) {}

    fn start(&mut self);

    fn leave(&mut self);

    /// Whether this peer is the one to start the match.
    fn leads(&self) -> bool;

    /// What the lobby says of the match until its game is loaded.
    fn provisional_summary(&self) -> &'static str {
        ""
    }

    /// The way of keeping in step, in a word.
    fn sync_name(&self) -> &'static str;

    fn lobby(&self) -> Option<LobbyView>;

    fn seat(&self) -> Option<Seat>;

    fn presence(&self) -> Option<Presence> {
        None
    }

    fn players(&self) -> Vec<PlayerInfo>;

    fn mark_relays(&self, _transport: &Transport, _players: &mut [PlayerInfo]) {}

    fn stats(&self) -> &Stats;

    /// How it ended.
    fn finish(&mut self) -> Result<Ending>;

    /// Has any observer write what it has seen.
    fn finish_observer(&mut self) -> Result<()> {
        Ok(())
    }
}

/// A host's level is loaded at once, so that a mistake in it is reported before anybody waits.
pub fn open(
    role: Role,
    bots: usize,
    only_match: Option<MatchId>,
    profile: Profile,
    observer: Option<Box<dyn Observer>>,
    game: &mut LocalGame,
) -> Result<Box<dyn Protocol>> {
    Ok(match role {
        Role::Host(hosting) => Box::new(RoomMember::host(*hosting, bots, profile, observer, game)?),
        // A bot plays one match, and knows nothing of the room.
        Role::Guest(options, files @ GuestFiles::Shared(_)) => {
            let mut mesh = Mesh::join(Time::ZERO, options, files, profile, observer);
            mesh.expect(only_match, None);
            Box::new(mesh)
        }
        Role::Guest(options, files) => {
            Box::new(RoomMember::join(options, files, profile, observer))
        }
        Role::Chocolate(plan) => Box::new(chocolate::Chocolate::open(*plan, profile.name)?),
    })
}
