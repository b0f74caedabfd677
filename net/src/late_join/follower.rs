//! The side of a late join that catches up.

use std::net::SocketAddr;

use super::replica::Replica;
use crate::command_log::CommandLog;
use crate::handshake::client::{HandshakeClient, Heard};
use crate::io::{Io, Repeat};
use crate::key::Key;
use crate::tic_runner::TicRunner;
use crate::wire::handshake::{Application, Follow, GuestRequest, Reply};
use crate::wire::roster::Roster;
use crate::{
    Command, Ending, Event, JoinError, Offer, Profile, Request, Seat, SyncMode, Tic, chat,
};

pub(crate) struct Follower<C> {
    pub offer: Offer,
    pub roster: Option<Roster>,
    /// It still has a match of its own to go back to, so it tries only one sponsor.
    pub has_fallback: bool,
    client: HandshakeClient,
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
    pub fn new(client: HandshakeClient, offer: Offer, application: Application) -> Follower<C> {
        Follower {
            offer,
            roster: None,
            has_fallback: false,
            client,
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
        (offer, roster, past_stays): (Offer, Roster, Vec<Key>),
        address: SocketAddr,
    ) -> Follower<C> {
        let found = offer.files.iter().map(|file| Some(file.sha1)).collect();
        let application = Application::new(profile, false, found);
        Follower {
            roster: Some(roster),
            untouched: false,
            past_stays,
            has_fallback: true,
            ..Follower::new(HandshakeClient::new(io.now, address, profile), offer, application)
        }
    }

    pub fn runner(&mut self) -> Option<&mut TicRunner> {
        Some(&mut self.replica.as_mut()?.runner)
    }

    pub fn say_bye(&self, io: &mut Io) {
        self.client.send(io, &GuestRequest::Bye);
    }

    pub fn update(&mut self, io: &mut Io, profile: &Profile) -> Result<(), Ending> {
        if let Err(error) =
            self.client.update(io, self.offer.rules.timeout, Some(&self.application))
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
        if self.client.is_connected() {
            self.ask_sponsor(io);
        }
        Ok(())
    }

    fn ask_sponsor(&mut self, io: &mut Io) {
        let replica = self.replica.as_mut();
        let follow = Follow {
            attempt: self.attempt,
            untouched: self.untouched,
            next_tic: replica.as_ref().map(|replica| replica.log.confirmed()),
            caught_up: replica.as_ref().is_some_and(|replica| replica.is_caught_up()),
            epoch: self.roster_is_current.then_some(self.epoch),
            next_line: self.next_line,
        };
        if let Some(want) =
            replica.and_then(|replica| replica.download.as_mut()?.poll(io, self.client.round_trip))
        {
            self.client.send(io, &GuestRequest::Want(want));
        }
        if self.poll.due(io, self.offer.rules.tic_duration()) {
            self.client.send(io, &GuestRequest::Follow(follow));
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
        (self.untouched, self.has_fallback) = (false, false);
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
        let Some(roster) = self.roster.as_ref().filter(|_| gone && !self.has_fallback) else {
            return Err(Ending::Failed(error));
        };
        self.failed.push(self.client.address);
        let untried =
            roster.addresses(profile.identity()).find(|address| !self.failed.contains(address));
        self.client = HandshakeClient::new(io.now, untried.ok_or(Ending::Abandoned)?, profile);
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
        let outcome = match self.client.receive(io, datagram) {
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
                return Err(refusal.explain(Some(&self.offer), &[]));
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
                self.roster.iter().for_each(|roster| chat::announce(io, roster, &line));
            }
            _ => {}
        }
        Ok(())
    }

    fn take_roster(&mut self, io: &mut Io, roster: Roster) {
        let roster = roster.received_from(self.client.address);
        match &self.roster {
            Some(old) => {
                roster.changes_since(old, self.offer.rules.end()).for_each(|it| io.emit(it))
            }
            None => io.emit(Event::Started { seat: None, players: roster.describe() }),
        }
        (self.epoch, self.roster_is_current, self.roster) = (roster.epoch, true, Some(roster));
    }

    /// The seat that the vote gave us, once we hold every command of those who have left, which
    /// only our sponsor would send.
    pub fn granted_seat(&self) -> Option<Seat> {
        let (roster, replica) = (self.roster.as_ref()?, self.replica.as_ref()?);
        let seat = roster.seat_of(self.application.identity)?;
        let (me, confirmed) = (roster.player(seat)?, replica.log.confirmed());
        let new_stay = me.first > Tic(0) && !self.past_stays.contains(&me.key);
        let complete =
            replica.loaded && confirmed >= roster.last_departure.max(replica.runner.run());
        (self.roster_is_current && new_stay && complete && confirmed <= me.first).then_some(seat)
    }

    pub fn take_seat(self, io: &mut Io, seat: Seat) -> Option<Seated<C>> {
        self.say_bye(io);
        let (roster, Replica { log, runner, .. }) = (self.roster?, self.replica?);
        io.emit(Event::Seated { seat, tic: roster.player(seat)?.first });
        Some(Seated { offer: self.offer, roster, log, runner, past_stays: self.past_stays })
    }
}

/// What a follower brings to its seat.
pub(crate) struct Seated<C> {
    pub offer: Offer,
    pub roster: Roster,
    pub log: CommandLog<C>,
    pub runner: TicRunner,
    pub past_stays: Vec<Key>,
}
