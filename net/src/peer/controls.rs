//! What the user can do to a peer, and see of it.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::sync::Arc;

use super::{Peer, Role};
use crate::handshake::server::HandshakeServer;
use crate::player::Player;
use crate::trace::{Note, Probe};
use crate::wire::handshake::{GuestRequest, REQUEST_MARK, Wish};
use crate::wire::roster::Roster;
use crate::{
    Command, Ending, LobbyView, Offer, OptionsError, PlayerId, PlayerInfo, Profile, SavedSeat,
    Seat, Sha1, Stats, Tic, Time,
};
#[cfg(doc)]
use crate::{Event, JoinError};

impl<C: Command> Peer<C> {
    /// Answers [`Event::Offered`] with the hash of the file found for each one offered, in order.
    /// Any that is missing or different ends in a [`JoinError`] that names it, on both sides.
    pub fn answer(&mut self, found: &[Option<Sha1>]) {
        if let Role::Joining(guest) = &mut self.role {
            guest.answer(&self.profile, found);
        }
        self.wake();
    }

    /// After [`Event::Offered`], asks the host for the file with this index. [`Event::FileFetched`]
    /// follows, or an ending with [`JoinError::NotShared`].
    pub fn fetch_file(&mut self, index: usize) {
        if let Role::Joining(guest) = &mut self.role
            && let Err(error) = guest.fetch(index)
        {
            self.end(Ending::Failed(error));
        }
        self.wake();
    }

    /// Lets guests fetch the file of the offer that has this content, from whenever the offer is
    /// known. Returns `false` for a file that [may not be fetched](crate::FileInfo::may_be_fetched).
    pub fn share_file(&mut self, content: Arc<[u8]>) -> bool {
        self.server().is_some_and(|server| server.share(content))
    }

    /// Tells match browsers which map play has reached.
    #[doc(hidden)]
    pub fn set_map(&mut self, map: &str) {
        self.server().into_iter().for_each(|server| server.set_map(map));
    }

    fn server(&mut self) -> Option<&mut HandshakeServer> {
        match &mut self.role {
            Role::Hosting(lobby) => Some(&mut lobby.server),
            Role::Joining(guest) => guest.server.as_mut(),
            Role::Following(follower) => Some(&mut follower.server),
            Role::Playing(player) => Some(&mut player.server),
            Role::Over => None,
        }
    }

    /// As a player, sends a line to the other players and the spectators.
    pub fn say(&mut self, text: &str) {
        if let Role::Playing(player) = &mut self.role {
            player.say(&mut self.io, text);
        }
        self.wake();
    }

    /// In the lobby, says whether the player is ready.
    pub fn set_ready(&mut self, ready: bool) {
        self.edit_profile(|profile| profile.ready = ready);
    }

    /// In the lobby, changes the player's colour.
    pub fn set_colour(&mut self, colour: u8) {
        self.edit_profile(|profile| profile.colour = colour);
    }

    /// Changes [`Profile::input_delay`], at any time.
    pub fn set_input_delay(&mut self, tics: Option<u8>) {
        if let Role::Playing(player) = &mut self.role {
            player.pacing.fix_delay(tics);
        }
        self.edit_profile(|profile| profile.input_delay = tics);
    }

    fn edit_profile(&mut self, edit: impl FnOnce(&mut Profile)) {
        edit(&mut self.profile);
        if let Role::Joining(guest) = &mut self.role {
            guest.profile_changed(&self.profile);
        }
        self.wake();
    }

    /// As the host of a lobby, changes its number of seats, for instance to add a bot.
    pub fn set_seats(&mut self, seats: usize) -> Result<(), OptionsError> {
        self.wake();
        match &mut self.role {
            Role::Hosting(lobby) => lobby.set_seats(seats),
            _ => Ok(()),
        }
    }

    /// As the host of a lobby, replaces [`HostOptions::saved_seats`](crate::HostOptions::saved_seats).
    #[doc(hidden)]
    pub fn set_saved_seats(&mut self, seats: Vec<SavedSeat>) {
        if let Role::Hosting(lobby) = &mut self.role {
            lobby.set_saved_seats(seats);
        }
    }

    /// As a guest in the lobby or a peer without a seat, says whether to only watch, or to take a
    /// seat as soon as one is free.
    #[doc(hidden)]
    pub fn set_spectating(&mut self, spectating: bool) {
        let wish = if spectating { Wish::Watch } else { Wish::PlayOrWait };
        match &mut self.role {
            Role::Joining(guest) if guest.wish != wish => {
                guest.wish = wish;
                guest.profile_changed(&self.profile);
            }
            Role::Following(follower) => follower.set_wish(wish),
            _ => {}
        }
    }

    /// Has a player leave the lobby or the match, and refuses them here from now on. They can still
    /// come in through a member that has not done the same.
    #[doc(hidden)]
    pub fn ban(&mut self, player: PlayerId) {
        self.server().into_iter().for_each(|server| server.ban(player));
    }

    /// Takes the place of [`Peer::receive`] once the match has been given up for another. Spectators
    /// who were held back are sent the rest, and the peer need no longer be driven.
    #[doc(hidden)]
    pub fn serve_last_spectators(&mut self, now: Time, from: SocketAddr, datagram: &[u8]) {
        if datagram.first() == Some(&REQUEST_MARK) {
            self.server().into_iter().for_each(|server| server.is_over = true);
            self.receive(now, from, datagram);
        }
    }

    /// Whether this is a spectator that is held back, and is yet to show what it has been kept from.
    #[doc(hidden)]
    pub fn has_more_to_show(&self) -> bool {
        matches!(&self.role, Role::Following(follower) if follower.has_more_to_show(&self.io))
    }

    /// As the host of a lobby, starts with whoever is there.
    pub fn start(&mut self) {
        if let Role::Hosting(lobby) = &mut self.role {
            lobby.request_start();
        }
        self.wake();
    }

    /// Says goodbye. Keep driving the peer until [`Event::Ended`], a tenth of a second at most.
    pub fn leave(&mut self) {
        self.leave_with(Ending::Left);
    }

    pub(super) fn leave_with(&mut self, ending: Ending) {
        self.wake();
        match &mut self.role {
            Role::Playing(player) => return player.leave(ending),
            Role::Hosting(lobby) => lobby.server.close(&mut self.io),
            Role::Following(follower) => follower.say_bye(&mut self.io),
            Role::Joining(guest) => guest.client.send(&mut self.io, &GuestRequest::Bye),
            Role::Over => return,
        }
        self.end(ending);
    }

    /// The match, from when it is known until the peer ends.
    pub fn offer(&self) -> Option<&Offer> {
        match &self.role {
            Role::Hosting(lobby) => Some(&lobby.server.offer),
            Role::Joining(guest) => guest.offer(),
            Role::Playing(player) => Some(&player.server.offer),
            Role::Following(follower) => Some(&follower.server.offer),
            Role::Over => None,
        }
    }

    /// The lobby with current pings, until play begins.
    pub fn lobby(&self) -> Option<&LobbyView> {
        match &self.role {
            Role::Hosting(lobby) => Some(&lobby.view),
            Role::Joining(guest) => Some(&guest.lobby),
            _ => None,
        }
    }

    /// This peer's seat, while it plays.
    pub fn seat(&self) -> Option<Seat> {
        Some(self.player()?.state.me())
    }

    /// Everybody who is in the game now, [away](PlayerInfo::away) or not.
    pub fn players(&self) -> Vec<PlayerInfo> {
        let mut players = match &self.role {
            Role::Playing(player) => player.state.players(&self.io),
            _ => self.roster().map(|(roster, tic)| roster.describe(tic)).unwrap_or_default(),
        };
        self.transport.iter().for_each(|transport| self.mark_relays(transport, &mut players));
        players
    }

    /// The last player of each seat that is now empty.
    #[doc(hidden)]
    pub fn former_players(&self) -> Vec<PlayerInfo> {
        let Some((roster, tic)) = self.roster() else { return Vec::new() };
        let gone = roster.iter().filter(|(_, member)| !member.is_present(tic));
        gone.map(|(seat, member)| member.describe(seat)).collect()
    }

    pub(super) fn roster(&self) -> Option<(&Roster, Tic)> {
        match &self.role {
            Role::Playing(player) => Some((player.state.roster(), player.state.gametic())),
            Role::Following(follower) => follower.roster(),
            _ => None,
        }
    }

    /// The counts so far. They remain after the end.
    pub fn stats(&self) -> &Stats {
        &self.io.stats
    }

    /// The lockstep counters, while this peer plays.
    pub fn probe(&self) -> Option<Probe> {
        self.player().map(Player::probe)
    }

    /// Turns on or off the notes that [`Peer::next_note`] returns.
    pub fn set_tracing(&mut self, on: bool) {
        self.io.notes = on.then(VecDeque::new);
    }

    /// The next decision traced, and when it was taken.
    pub fn next_note(&mut self) -> Option<(Time, Note)> {
        self.io.notes.as_mut()?.pop_front()
    }

    fn player(&self) -> Option<&Player<C>> {
        match &self.role {
            Role::Playing(player) => Some(player),
            _ => None,
        }
    }
}
