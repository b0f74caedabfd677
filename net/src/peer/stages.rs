//! How a peer moves between stages.
//!
//! ```text
//! Hosting ------------------> Playing --> Over
//!                             ^  ^  |
//! Joining --------------------'  |  | dropped
//!    '--> Following -- seated ---'  |
//!              ^--------------------'
//! ```

use super::{Peer, Stage};
use crate::door::Door;
use crate::door::guest::{Entrance, Guest};
use crate::follow::Follower;
use crate::play::Player;
use crate::play::ledger::Ledger;
use crate::play::roster::Roster;
use crate::play::runner::Runner;
use crate::{Command, Ending, Event, JoinError, Seat, Tic};

impl<C: Command> Peer<C> {
    /// Runs the current stage's timers.
    pub(super) fn update(&mut self) {
        if let Stage::Hosting(lobby) = &mut self.stage
            && let Some(roster) = lobby.update(&mut self.io, &self.profile)
            && let Stage::Hosting(lobby) = std::mem::replace(&mut self.stage, Stage::Over)
        {
            self.stage = self.start_playing(roster, lobby.door);
        }
        self.move_on();
        let ending = match &mut self.stage {
            Stage::Joining(guest) => guest.update(&mut self.io).err().map(Ending::Failed),
            Stage::Following(follower) => follower.update(&mut self.io, &self.profile).err(),
            Stage::Playing(player) => player.update(&mut self.io),
            Stage::Hosting(_) | Stage::Over => None,
        };
        if let Some(ending) = ending {
            self.end(ending);
        }
    }

    /// Changes stage if the current one has finished its job.
    pub(super) fn move_on(&mut self) {
        self.stage = match std::mem::replace(&mut self.stage, Stage::Over) {
            Stage::Joining(guest) if guest.entrance.is_some() => self.enter(*guest),
            Stage::Following(follower) => match follower.granted_seat() {
                Some(seat) => self.seat_follower(*follower, seat),
                None => Stage::Following(follower),
            },
            Stage::Playing(player) if !player.table.runner.is_waiting_for_game() => {
                self.rejoin_if_dropped(player)
            }
            stage => stage,
        };
    }

    fn enter(&mut self, guest: Guest) -> Stage<C> {
        match (guest.entrance, guest.offer, guest.application) {
            (Some(Entrance::Play(roster)), Some(offer), _) => {
                self.start_playing(*roster, Door::new(self.io.now, offer, &self.profile))
            }
            (Some(Entrance::Follow), Some(offer), Some(application)) => {
                Stage::Following(Box::new(Follower::new(guest.visit, offer, application)))
            }
            _ => self.unusable_roster(),
        }
    }

    fn start_playing(&mut self, roster: Roster, door: Door) -> Stage<C> {
        let Some(seat) = roster.seat_of(self.profile.identity()) else {
            return self.unusable_roster();
        };
        self.io.emit(Event::Started { seat: Some(seat), players: roster.describe() });
        let tic_zero = (Ledger::new(Tic(0)), Runner::new(&door.offer.rules));
        Stage::Playing(Box::new(Player::new(
            self.io.now,
            &self.profile,
            seat,
            roster,
            door,
            tic_zero,
        )))
    }

    fn seat_follower(&mut self, follower: Follower<C>, seat: Seat) -> Stage<C> {
        match follower.take_seat(&mut self.io, &self.profile, seat) {
            Some(player) => Stage::Playing(Box::new(player)),
            None => self.unusable_roster(),
        }
    }

    fn rejoin_if_dropped(&mut self, mut player: Box<Player<C>>) -> Stage<C> {
        match player.exile.way_back.take() {
            None => Stage::Playing(player),
            Some(_) if !player.table.rules.late_join => self.over(Ending::Dropped),
            Some(address) => Stage::Following(Box::new(Follower::rejoining(
                &self.io,
                &self.profile,
                player,
                address,
            ))),
        }
    }

    /// Ends the peer, unless it was trying to rejoin and still has its own match to go back to.
    pub(super) fn end(&mut self, ending: Ending) {
        let fallback = match &mut self.stage {
            Stage::Following(follower) => follower.fallback.take(),
            _ => None,
        };
        self.stage = match fallback {
            Some(mut player) => {
                player.exile.rejoin_failed(self.io.now);
                self.wake();
                Stage::Playing(player)
            }
            None => self.over(ending),
        };
    }

    fn unusable_roster(&mut self) -> Stage<C> {
        self.over(Ending::Failed(JoinError::Unusable("list of players")))
    }

    fn over(&mut self, ending: Ending) -> Stage<C> {
        self.io.emit(Event::Ended(ending));
        Stage::Over
    }
}
