//! How a peer moves between roles.
//!
//! ```text
//! Hosting or Joining -------> Playing --> Over
//!    |                           ^  |
//!    |                           |  | the others played on without us
//!    '--> Following -- seated ---'  |
//!              ^--------------------'
//! ```

use super::{Peer, Role};
use crate::command_log::CommandLog;
use crate::handshake::client::HandshakeClient;
use crate::handshake::server::HandshakeServer;
use crate::late_join::follower::{Follower, Stays};
use crate::late_join::replica::Replica;
use crate::lobby::guest::{Entrance, Guest};
use crate::match_state::MatchState;
use crate::membership::Membership;
use crate::partition::Defeat;
use crate::player::Player;
use crate::tic_runner::TicRunner;
use crate::wire::handshake::{Application, Position, Wish};
use crate::wire::roster::Roster;
use crate::{Command, Ending, Event, JoinError, Presence, Rules, Seat};

impl<C: Command> Peer<C> {
    /// Runs the current role's timers.
    pub(super) fn update(&mut self) {
        if let Role::Hosting(lobby) = &mut self.role
            && let Some(roster) = lobby.update(&mut self.io, &self.profile)
            && let Role::Hosting(lobby) = std::mem::replace(&mut self.role, Role::Over)
        {
            self.role = match roster.seat_of(self.profile.identity()) {
                Some(_) => self.start_playing(roster, lobby.server),
                None => self.watch_own_match(roster, lobby.server),
            };
        }
        self.move_on();
        let ending = match &mut self.role {
            Role::Joining(guest) => guest.update(&mut self.io).err().map(Ending::Failed),
            Role::Following(follower) => follower.update(&mut self.io, &self.profile).err(),
            Role::Playing(player) => player.update(&mut self.io),
            Role::Hosting(_) | Role::Over => None,
        };
        self.announce();
        if let Some(ending) = ending {
            self.end(ending);
        }
    }

    /// Changes role if the current one has finished its job.
    pub(super) fn move_on(&mut self) {
        self.role = match std::mem::replace(&mut self.role, Role::Over) {
            Role::Joining(guest) if guest.entrance.is_some() => self.enter(*guest),
            Role::Following(follower) => match follower.seat(self.io.now) {
                Some((seat, roster)) => self.seat_follower(*follower, seat, roster),
                None => Role::Following(follower),
            },
            Role::Playing(mut player) => match player.take_defeat() {
                Some(defeat) => self.unseat(*player, defeat),
                None => Role::Playing(player),
            },
            role => role,
        };
    }

    pub(super) fn announce(&mut self) {
        let (io, announcer) = (&mut self.io, &mut self.announcer);
        match &self.role {
            Role::Playing(player) => {
                let state = &player.state;
                announcer.roster(
                    io,
                    state.roster(),
                    Some(state.me()),
                    [state.gametic(), state.end()],
                );
            }
            Role::Following(follower) => {
                let Some((roster, tic)) = follower.roster() else { return };
                announcer.roster(io, roster, None, [tic, follower.replica.runner.end()]);
            }
            _ => return,
        }
        if let Some(presence) = self.presence() {
            self.announcer.presence(&mut self.io, presence);
        }
    }

    /// How this peer takes part, from the start of play until it ends.
    pub fn presence(&self) -> Option<Presence> {
        match &self.role {
            Role::Playing(player) => Some(player.presence()),
            Role::Following(follower) => follower.roster().map(|_| follower.presence(&self.io)),
            _ => None,
        }
    }

    fn enter(&mut self, guest: Guest) -> Role<C> {
        match (guest.entrance, guest.server, guest.application) {
            (Some(Entrance::Play(roster)), Some(server), _) => self.start_playing(*roster, server),
            (Some(Entrance::Follow), Some(server), Some(application)) => {
                let replica = at_tic_zero(&server.offer.rules);
                let ends = (server, guest.client);
                Role::Following(Box::new(Follower::new(self.io.now, ends, application, replica)))
            }
            _ => self.unusable_roster(),
        }
    }

    fn start_playing(&mut self, roster: Roster, server: HandshakeServer) -> Role<C> {
        let Some(seat) = roster.seat_of(self.profile.identity()) else {
            return self.unusable_roster();
        };
        let replica = at_tic_zero(&server.offer.rules);
        self.player_in((seat, roster), server, replica, Stays::default())
    }

    /// A host without a seat follows the first player.
    fn watch_own_match(&mut self, roster: Roster, server: HandshakeServer) -> Role<C> {
        let Some(address) = roster.addresses(self.profile.identity()).next() else {
            return self.unusable_roster();
        };
        let client = HandshakeClient::new(self.io.now, address, &self.profile);
        let application = Application::new(&self.profile, Wish::Watch, &server.offer);
        let replica = at_tic_zero(&server.offer.rules);
        let follower = Follower::new(self.io.now, (server, client), application, replica);
        Role::Following(Box::new(follower.founding(roster)))
    }

    fn seat_follower(&mut self, follower: Follower<C>, seat: Seat, roster: Roster) -> Role<C> {
        follower.say_bye(&mut self.io);
        let Follower { mut server, replica, stays, .. } = follower;
        let tics = [replica.runner.run(), replica.runner.end()];
        self.announcer.roster(&mut self.io, &roster, None, tics);
        let tic = roster.player(seat).map(|me| me.first).unwrap_or_default();
        self.io.emit(Event::Seated { seat, tic });
        server.restart(self.io.now);
        self.player_in((seat, roster), server, replica, stays)
    }

    fn player_in(
        &mut self,
        (seat, roster): (Seat, Roster),
        server: HandshakeServer,
        Replica { log, runner, .. }: Replica<C>,
        mut stays: Stays,
    ) -> Role<C> {
        let (now, rules) = (self.io.now, server.offer.rules);
        roster.player(seat).inspect(|me| stays.begin(now, me.key));
        let state = MatchState::new(now, rules, Membership::new(seat, rules, roster), log, runner);
        self.io.wake_by(now);
        Role::Playing(Box::new(Player::new(now, &self.profile, state, server, stays)))
    }

    fn unseat(&mut self, player: Player<C>, defeat: Defeat) -> Role<C> {
        let Player { state, server, stays, .. } = player;
        let (roster, log, runner) = state.into_parts();
        let mut replica = Replica::new(&server.offer.rules, log, runner);
        replica.apart_since = defeat.apart_since;
        let application = Application::new(&self.profile, Wish::PlayOrWait, &server.offer);
        let client = HandshakeClient::new(self.io.now, defeat.address, &self.profile);
        let follower = Follower::new(self.io.now, (server, client), application, replica);
        self.io.stats.absences += 1;
        Role::Following(Box::new(follower.returning(&self.io, roster, stays)))
    }

    pub(super) fn end(&mut self, ending: Ending) {
        if let Role::Following(follower) = &mut self.role {
            follower.server.close(&mut self.io);
        }
        self.role = self.over(ending);
    }

    fn unusable_roster(&mut self) -> Role<C> {
        self.over(Ending::Failed(JoinError::Unusable("list of players")))
    }

    fn over(&mut self, ending: Ending) -> Role<C> {
        self.io.emit(Event::Ended(ending));
        Role::Over
    }
}

fn at_tic_zero<C: Command>(rules: &Rules) -> Replica<C> {
    Replica::new(rules, CommandLog::new(Position::default()), TicRunner::new(rules))
}
