//! Following a match from outside it, through one player, the *sponsor*.
//!
//! A spectator does only this. A latecomer does it until it has caught up; its sponsor then calls a
//! vote to seat it. Nobody waits for a follower.

mod replica;

use std::net::SocketAddr;

use crate::door::visit::{Heard, Visit};
use crate::door::{self, Door};
use crate::io::{Io, Repeat};
use crate::play::Player;
use crate::play::roster::Roster;
use crate::play::runner::Runner;
use crate::wire::Key;
use crate::wire::door::{Application, Ask, Follow, Reply};
use crate::{Command, Ending, Event, JoinError, Offer, Profile, Request, Seat, SyncMode, Tic};
use replica::Replica;

pub(crate) struct Follower<C> {
    pub offer: Offer,
    pub roster: Option<Roster>,
    /// The match that this peer was playing, to go back to if it cannot rejoin the other.
    pub fallback: Option<Box<Player<C>>>,
    visit: Visit,
    application: Application,
    replica: Option<Replica<C>>,
    /// Counts the replicas asked for, so that a late answer to an old request is ignored.
    attempt: u32,
    /// The game is still at tic 0.
    untouched: bool,
    /// The latest epoch that the sponsor has shown, and whether `roster` is of that epoch.
    epoch: u32,
    roster_is_current: bool,
    next_line: Option<u32>,
    /// Sponsors that have failed since the last tic came.
    failed: Vec<SocketAddr>,
    /// The keys of seats that this peer held before, and must not take up again.
    past_stays: Vec<Key>,
    picture_is_stale: bool,
    poll: Repeat,
}

impl<C: Command> Follower<C> {
    pub fn new(visit: Visit, offer: Offer, application: Application) -> Follower<C> {
        Follower {
            offer,
            roster: None,
            fallback: None,
            visit,
            application,
            replica: None,
            attempt: 0,
            untouched: true,
            epoch: 0,
            roster_is_current: false,
            next_line: None,
            failed: Vec::new(),
            past_stays: Vec::new(),
            picture_is_stale: false,
            poll: Repeat::default(),
        }
    }

    /// A player that was dropped asks the player at `address` to let it back in.
    pub fn rejoining(
        io: &Io,
        profile: &Profile,
        player: Box<Player<C>>,
        address: SocketAddr,
    ) -> Follower<C> {
        let offer = player.door.offer.clone();
        let found = offer.files.iter().map(|file| Some(file.sha1)).collect();
        let application = Application::new(profile, false, found);
        Follower {
            roster: Some(player.table.roster.clone()),
            untouched: false,
            past_stays: player.stays.clone(),
            fallback: Some(player),
            ..Follower::new(Visit::new(io.now, address, profile), offer, application)
        }
    }

    pub fn runner(&mut self) -> Option<&mut Runner> {
        Some(&mut self.replica.as_mut()?.runner)
    }

    pub fn say_bye(&self, io: &mut Io) {
        self.visit.ask(io, &Ask::Bye);
    }

    pub fn update(&mut self, io: &mut Io, profile: &Profile) -> Result<(), Ending> {
        if let Err(error) = self.visit.update(io, self.offer.rules.timeout, Some(&self.application))
        {
            self.change_sponsor(io, profile, error)?;
        }
        if let Some(replica) = &mut self.replica {
            if replica.verify().is_err() {
                io.stats.desyncs += 1;
                self.start_over();
            } else if replica.has_run_last_tic() && replica.is_verified() && !self.picture_is_stale
            {
                self.say_bye(io);
                return Err(Ending::Finished);
            }
        }
        if self.visit.is_inside() {
            self.ask_sponsor(io);
        }
        Ok(())
    }

    fn ask_sponsor(&mut self, io: &mut Io) {
        let replica = self.replica.as_mut();
        let follow = Follow {
            attempt: self.attempt,
            untouched: self.untouched,
            next_tic: replica.as_ref().map(|replica| replica.ledger.confirmed()),
            caught_up: replica.as_ref().is_some_and(|replica| replica.is_caught_up()),
            epoch: self.roster_is_current.then_some(self.epoch),
            next_line: self.next_line,
        };
        if let Some(want) =
            replica.and_then(|replica| replica.download.as_mut()?.poll(io, self.visit.round_trip))
        {
            self.visit.ask(io, &Ask::Want(want));
        }
        if self.poll.due(io, self.offer.rules.tic_duration()) {
            self.visit.ask(io, &Ask::Follow(follow));
        }
    }

    pub fn next_request(&mut self, io: &mut Io) -> Option<Request<C>> {
        let replica = self.replica.as_mut()?;
        let Some(request) = replica.next_request(io, !self.application.spectate) else {
            // A follower guesses nothing, but a rollback game draws its predicted state.
            let ready = replica.loaded && !replica.runner.is_waiting_for_game();
            return (ready && std::mem::take(&mut self.picture_is_stale))
                .then_some(Request::RollBack);
        };
        self.picture_is_stale = matches!(self.offer.rules.sync, SyncMode::Rollback(_));
        (self.untouched, self.fallback) = (false, None);
        Some(request)
    }

    /// Returns the tic that the game has jumped to, if a load was owed.
    pub fn give_loaded(&mut self, io: &mut Io, loaded: bool) -> Result<Option<Tic>, Ending> {
        let Some(replica) = &mut self.replica else { return Ok(None) };
        match replica.runner.take_loaded(io, loaded) {
            Some(_) if !loaded => Err(Ending::Failed(JoinError::Unusable("snapshot"))),
            tic => {
                replica.loaded |= tic.is_some();
                Ok(tic)
            }
        }
    }

    fn start_over(&mut self) {
        self.replica = None;
        self.attempt += 1;
        self.poll.hurry();
    }

    /// The new sponsor may be on the other side of a partition, so nothing old is kept.
    fn change_sponsor(
        &mut self,
        io: &mut Io,
        profile: &Profile,
        error: JoinError,
    ) -> Result<(), Ending> {
        if self.replica.as_ref().is_some_and(Replica::has_run_last_tic) {
            return Err(Ending::Finished);
        }
        let gone =
            matches!(error, JoinError::NoAnswer(_) | JoinError::HostLost(_) | JoinError::Closed);
        let Some(roster) = self.roster.as_ref().filter(|_| gone && self.fallback.is_none()) else {
            return Err(Ending::Failed(error));
        };
        self.failed.push(self.visit.address);
        let untried =
            roster.addresses(profile.identity()).find(|address| !self.failed.contains(address));
        self.visit = Visit::new(io.now, untried.ok_or(Ending::Abandoned)?, profile);
        (self.epoch, self.roster_is_current, self.next_line) = (0, false, None);
        self.start_over();
        io.wake_by(io.now);
        Ok(())
    }

    /// Returns whether the datagram was for this follower.
    pub fn receive(
        &mut self,
        io: &mut Io,
        profile: &Profile,
        datagram: &[u8],
    ) -> Result<bool, Ending> {
        let outcome = match self.visit.receive(io, datagram) {
            Ok(Heard::Nothing) => return Ok(false),
            Ok(Heard::Handled) => Ok(()),
            Ok(Heard::Reply(reply)) => self.take_reply(io, reply),
            Err(error) => Err(error),
        };
        outcome.or_else(|error| self.change_sponsor(io, profile, error))?;
        Ok(true)
    }

    fn take_reply(&mut self, io: &mut Io, reply: Reply) -> Result<(), JoinError> {
        match (reply, &mut self.replica) {
            (Reply::Refused(refusal), _) => {
                return Err(door::explain(refusal, Some(&self.offer), &[]));
            }
            (Reply::Roster(roster), _) if roster.epoch >= self.epoch => {
                self.take_roster(io, *roster)
            }
            (Reply::Begin { attempt, snapshot, first, next_line }, _)
                if attempt == self.attempt && (snapshot.is_some() || self.untouched) =>
            {
                self.start_over();
                self.replica = Some(Replica::new(&self.offer.rules, snapshot, first));
                self.next_line.get_or_insert(next_line);
            }
            (Reply::Chunk(chunk), Some(replica)) => replica.take_chunk(&chunk)?,
            (Reply::Unavailable(blob), Some(replica))
                if replica.download.as_ref().is_some_and(|wanted| wanted.blob == blob) =>
            {
                self.start_over();
            }
            (Reply::Feed(feed), Some(replica)) => {
                self.failed.clear();
                self.roster_is_current &= feed.epoch <= self.epoch;
                self.epoch = self.epoch.max(feed.epoch);
                if replica.take_feed(&feed) {
                    self.poll.hurry();
                }
            }
            (Reply::Chat(line), _) if self.next_line.is_some_and(|next| line.number >= next) => {
                self.next_line = Some(line.number.saturating_add(1));
                self.roster.iter().for_each(|roster| line.announce(io, roster));
            }
            _ => {}
        }
        Ok(())
    }

    fn take_roster(&mut self, io: &mut Io, roster: Roster) {
        let roster = roster.received_from(self.visit.address);
        match &self.roster {
            Some(old) => roster.announce_changes(io, old, self.offer.rules.end()),
            None => io.emit(Event::Started { seat: None, players: roster.describe() }),
        }
        (self.epoch, self.roster_is_current, self.roster) = (roster.epoch, true, Some(roster));
    }

    /// The seat that the vote gave us, once we hold every command of those who have left, which
    /// only our sponsor would send.
    pub fn granted_seat(&self) -> Option<Seat> {
        let (roster, replica) = (self.roster.as_ref()?, self.replica.as_ref()?);
        let seat = roster.seat_of(self.application.identity)?;
        let (me, confirmed) = (roster.player(seat)?, replica.ledger.confirmed());
        let new_stay = me.first > Tic(0) && !self.past_stays.contains(&me.key);
        let complete =
            replica.loaded && confirmed >= roster.last_departure.max(replica.runner.run());
        (self.roster_is_current && new_stay && complete && confirmed <= me.first).then_some(seat)
    }

    pub fn take_seat(self, io: &mut Io, profile: &Profile, seat: Seat) -> Option<Player<C>> {
        self.say_bye(io);
        let (roster, replica) = (self.roster?, self.replica?);
        io.emit(Event::Seated { seat, tic: roster.player(seat)?.first });
        let door = Door::new(io.now, self.offer, profile);
        let mut player =
            Player::new(io.now, profile, seat, roster, door, (replica.ledger, replica.runner));
        player.stays.extend(self.past_stays);
        Some(player)
    }
}
