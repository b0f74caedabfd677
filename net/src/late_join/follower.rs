//! The side of a late join that catches up.

use std::net::SocketAddr;
use std::time::Duration;

use super::probation::Probation;
use super::replica::Replica;
use super::search::SponsorSearch;
use crate::absence::LONG_HOLD;
use crate::backfill::Backfill;
use crate::handshake::client::{HandshakeClient, Heard};
use crate::handshake::server::{HandshakeServer, Incoming};
use crate::io::{Io, Repeat};
use crate::key::Key;
use crate::wire::handshake::{Application, Follow, GuestRequest, Refusal, Reply, Wish};
use crate::wire::roster::{Cut, Roster, StandIn, translate};
use crate::wire::transfer::Blob;
use crate::{
    Command, Departure, Ending, JoinError, Presence, Profile, Request, Rules, Seat, SyncMode, Tic,
    Time, chat, seating, wire,
};

/// How long somebody with no seat to go back to keeps looking for the match.
const SEARCH_TIME: Duration = Duration::from_secs(180);
/// The same, for one who never got as far as learning who plays.
const FIRST_SEARCH_TIME: Duration = Duration::from_secs(5);
/// A machine that is too slow to follow jumps ahead each time that it is this far behind.
const SLOW_LAG_TICS: u32 = 350;
const REMEMBERED_STAYS: usize = 8;

/// What a peer remembers of its stays in a seat.
#[derive(Default)]
pub(crate) struct Stays {
    /// Their keys, which must not be taken up again.
    keys: Vec<Key>,
    pub probation: Probation,
}

impl Stays {
    pub fn begin(&mut self, now: Time, key: Key) {
        self.keys.insert(0, key);
        self.keys.truncate(REMEMBERED_STAYS);
        self.probation.seated(now);
    }
}

pub(crate) struct Follower<C> {
    pub server: HandshakeServer,
    pub replica: Replica<C>,
    pub stays: Stays,
    roster: Option<Roster>,
    /// The latest roster that lists us. With it we can play on if the others cannot be found.
    home: Option<Roster>,
    stranded: bool,
    /// For a host without a seat to tell those who missed the start.
    founders: Option<Roster>,
    search: SponsorSearch,
    application: Application,
    backfill: Backfill,
    /// The latest epoch that the sponsor has shown, and whether `roster` is of that epoch.
    epoch: u32,
    roster_is_current: bool,
    /// The sponsor's latest tic.
    tic: Tic,
    match_is_full: bool,
    next_line: Option<u32>,
    picture_is_stale: bool,
    poll: Repeat,
}

impl<C: Command> Follower<C> {
    pub fn new(
        now: Time,
        (server, client): (HandshakeServer, HandshakeClient),
        application: Application,
        replica: Replica<C>,
    ) -> Follower<C> {
        Follower {
            tic: replica.runner.run(),
            server,
            replica,
            stays: Stays::default(),
            roster: None,
            home: None,
            stranded: false,
            founders: None,
            search: SponsorSearch::new(now, client),
            application,
            backfill: Backfill::default(),
            epoch: 0,
            roster_is_current: false,
            match_is_full: false,
            next_line: None,
            picture_is_stale: false,
            poll: Repeat::default(),
        }
    }

    /// The same follower, if it was playing with `roster` until now.
    pub fn returning(mut self, io: &Io, roster: Roster, stays: Stays) -> Follower<C> {
        self.search.learn(roster.addresses(self.application.identity));
        (self.roster, self.home, self.stays) = (Some(roster.clone()), Some(roster), stays);
        self.stays.probation.unseated(io);
        self
    }

    /// The same follower, if it has just started the match with `roster`.
    pub fn founding(mut self, roster: Roster) -> Follower<C> {
        self.search.learn(roster.addresses(self.application.identity));
        (self.roster, self.founders) = (Some(roster.clone()), Some(roster));
        self
    }

    /// Starts or stops asking for a seat.
    pub fn set_wish(&mut self, wish: Wish) {
        self.application.revision += u32::from(self.application.wish != wish);
        self.application.wish = wish;
    }

    fn rules(&self) -> &Rules {
        &self.server.offer.rules
    }

    /// Who plays, and the tic that they have reached.
    pub fn roster(&self) -> Option<(&Roster, Tic)> {
        Some((self.roster.as_ref()?, self.tic))
    }

    pub fn presence(&self, io: &Io) -> Presence {
        match self.application.wish {
            _ if self.search.is_lost(io) => Presence::Reconnecting,
            _ if self.stays.probation.is_too_slow() => Presence::TooSlow,
            Wish::Watch => Presence::Watching,
            Wish::Play | Wish::PlayOrWait if self.match_is_full => Presence::WaitingForSeat,
            Wish::Play | Wish::PlayOrWait if self.home.is_some() => Presence::Reconnecting,
            Wish::Play | Wish::PlayOrWait => Presence::Joining,
        }
    }

    pub fn say_bye(&self, io: &mut Io) {
        self.search.client.send(io, &GuestRequest::Bye);
    }

    pub fn update(&mut self, io: &mut Io, profile: &Profile) -> Result<(), Ending> {
        self.server.update(io);
        self.replica.update(io);
        let stopped = !self.search.discount_our_own_absence(io).is_zero();
        let probation = &mut self.stays.probation;
        if stopped || !self.search.is_served(io) {
            probation.interrupted(io.now);
        }
        probation.update(io, self.replica.lag());
        if probation.is_too_slow() && self.replica.lag() > Some(SLOW_LAG_TICS) {
            self.replica.skip_ahead();
        }

        let replica = &self.replica;
        if replica.has_run_last_tic() && !self.picture_is_stale {
            let whole = replica.log.is_handed_over(replica.runner.run());
            if replica.is_verified() && whole || self.search.has_searched_for(io, LONG_HOLD / 4) {
                self.say_bye(io);
                return Err(Ending::Finished);
            }
        } else if !replica.has_tics_in_hand() || self.roster.is_none() {
            self.check_patience(io)?;
        }
        if self.search.has_failed(io) {
            self.search.turn_to(io, profile, None);
            self.forget_sponsor();
        }
        self.search.client.keep_alive(io, Some(&self.application));
        if self.search.client.is_connected() {
            self.ask_sponsor(io);
        }
        Ok(())
    }

    fn check_patience(&mut self, io: &mut Io) -> Result<(), Ending> {
        let (time, error) = match (&self.home, &self.roster) {
            (Some(_), _) => (LONG_HOLD, JoinError::MatchLost),
            (None, Some(_)) => (SEARCH_TIME, JoinError::MatchLost),
            (None, None) => (FIRST_SEARCH_TIME, JoinError::HostLost(self.search.client.address)),
        };
        if self.search.all_have_left(io) {
            self.give_up(Ending::Abandoned)
        } else if self.search.has_searched_for(io, time) {
            self.give_up(Ending::Failed(error))
        } else {
            Ok(())
        }
    }

    /// Nobody can be found. Only one who has had a seat can go on.
    fn give_up(&mut self, ending: Ending) -> Result<(), Ending> {
        self.stranded = self.home.is_some();
        if self.stranded { Ok(()) } else { Err(ending) }
    }

    fn forget_sponsor(&mut self) {
        (self.epoch, self.roster_is_current, self.next_line) = (0, false, None);
        self.replica.forget_sponsor();
        self.poll.hurry();
    }

    fn ask_sponsor(&mut self, io: &mut Io) {
        let client = &self.search.client;
        let mut wants = self.replica.poll_download(io, client.round_trip);
        if self.replica.lag().is_some() {
            wants.extend(self.backfill.poll(io, &self.replica.log, client.round_trip));
        }
        wants.into_iter().for_each(|want| client.send(io, &GuestRequest::Want(want)));

        // Full feeds are asked for one batch at a time, so that they cannot flood a slow link.
        let pause = if self.replica.is_far_from_fed() { client.round_trip } else { Duration::ZERO };
        if self.poll.due(io, self.server.offer.rules.tic_duration() + pause) {
            let follow = Follow {
                progress: self.replica.progress(),
                ready: self.stays.probation.is_served(io, self.replica.lag()),
                epoch: self.roster_is_current.then_some(self.epoch),
                next_line: self.next_line,
            };
            client.send(io, &GuestRequest::Follow(follow));
        }
    }

    pub fn next_request(&mut self, io: &mut Io) -> Option<Request<C>> {
        let in_a_hurry = self.application.wish != Wish::Watch && !self.match_is_full;
        let Some(request) = self.replica.next_request(io, in_a_hurry) else {
            // A follower guesses nothing, but a rollback game draws its predicted state.
            let ready = !self.replica.runner.is_waiting_for_game();
            return (ready && std::mem::take(&mut self.picture_is_stale))
                .then_some(Request::RollBack);
        };
        self.picture_is_stale = matches!(self.rules().sync, SyncMode::Rollback(_));
        Some(request)
    }

    /// Returns whether the datagram was for this follower.
    pub fn receive(
        &mut self,
        io: &mut Io,
        profile: &Profile,
        source: SocketAddr,
        datagram: &[u8],
    ) -> Result<bool, Ending> {
        match self.search.client.receive(io, datagram) {
            Ok(Heard::Nothing) => return Ok(self.receive_from_stranger(io, source, datagram)),
            Ok(Heard::Handled) => {}
            Ok(Heard::Reply(reply)) => self.take_reply(io, profile, reply)?,
            // Another match may have taken over the address, so only a first try ends here.
            Err(error) if self.roster.is_none() => return Err(Ending::Failed(error)),
            Err(_) => {}
        }
        Ok(true)
    }

    /// A follower can be found and serves files, but sends on anybody who would follow it.
    fn receive_from_stranger(&mut self, io: &mut Io, source: SocketAddr, datagram: &[u8]) -> bool {
        let sponsor = self.search.is_served(io).then_some(self.search.client.address);
        match (self.server.receive(io, source, datagram), sponsor.zip(self.roster())) {
            (Incoming::Ignored, _) => return false,
            (Incoming::Query(nonce), Some((_, (roster, tic)))) => {
                self.server.answer_query(io, source, nonce, self.server.running(roster, tic));
            }
            (Incoming::From(index, GuestRequest::Present { .. }), _) => {
                let applicant = &self.server.applicants[index];
                let is_founder = |roster: &&Roster| {
                    applicant
                        .application
                        .as_ref()
                        .is_some_and(|it| roster.seat_of(it.identity).is_some())
                };
                let founders = self.founders.as_ref().filter(is_founder).cloned();
                applicant
                    .reply(io, &founders.map_or(Reply::Running, |it| Reply::Start(Box::new(it))));
            }
            (Incoming::From(index, GuestRequest::Follow(_)), Some((sponsor, _))) => {
                self.server.applicants[index].reply(io, &Reply::Redirect(sponsor));
            }
            _ => {}
        }
        true
    }

    fn take_reply(&mut self, io: &mut Io, profile: &Profile, reply: Reply) -> Result<(), Ending> {
        let before = self.replica.progress();
        if matches!(
            reply,
            Reply::Feed(_) | Reply::Begin { .. } | Reply::Diverged(_) | Reply::Roster(..)
        ) {
            self.search.served(io.now);
        }
        match reply {
            Reply::Refused(Refusal::Closed) => {
                self.forget_sponsor();
                if !self.search.deserted(io, profile) && !self.has_all_tics() {
                    self.give_up(Ending::Abandoned)?;
                }
            }
            Reply::Refused(refusal) => {
                return Err(Ending::Failed(refusal.explain(Some(&self.server.offer), &[])));
            }
            Reply::Redirect(address) => {
                let address = translate(address, self.search.client.address);
                self.search.turn_to(io, profile, Some(address));
                self.forget_sponsor();
            }
            Reply::Roster(roster, tic) if roster.epoch >= self.epoch => {
                self.take_roster(*roster, tic)
            }
            Reply::Diverged(position) => self.replica.take_diverged(position),
            Reply::Begin { attempt, snapshot } => self.replica.take_begin(attempt, snapshot)?,
            Reply::Unavailable(blob) => self.replica.take_unavailable(blob),
            Reply::Chunk(chunk) if matches!(chunk.blob, Blob::History(_)) => {
                self.backfill.receive(io, &mut self.replica.log, &chunk);
            }
            Reply::Chunk(chunk) => self.replica.take_chunk(io, &chunk)?,
            Reply::Feed(feed) => {
                self.roster_is_current &= feed.epoch <= self.epoch;
                self.epoch = self.epoch.max(feed.epoch);
                (self.tic, self.match_is_full) = (self.tic.max(feed.claim.0), feed.is_full);
                self.next_line.get_or_insert(feed.next_line);
                self.replica.take_feed(&feed);
                if feed.ends_batch && before != self.replica.progress() {
                    self.poll.hurry();
                }
            }
            Reply::Chat(line) if self.next_line.is_some_and(|next| line.number >= next) => {
                self.next_line = Some(line.number.saturating_add(1));
                self.roster.iter().for_each(|roster| chat::announce(io, roster, &line));
            }
            _ => {}
        }
        if std::mem::discriminant(&before) != std::mem::discriminant(&self.replica.progress()) {
            self.poll.hurry();
        }
        Ok(())
    }

    fn has_all_tics(&self) -> bool {
        self.replica.log.confirmed() >= self.replica.runner.end()
    }

    fn take_roster(&mut self, roster: Roster, tic: Tic) {
        let (roster, identity) =
            (roster.received_from(self.search.client.address), self.application.identity);
        self.search.learn(roster.addresses(identity));
        let gone = roster.iter().filter(|(_, member)| member.left.is_some() && !member.is_away());
        gone.for_each(|(_, member)| self.search.forget(member.address));
        if roster.find(identity).is_some() {
            self.home = Some(roster.clone());
        }
        (self.epoch, self.roster_is_current, self.tic) = (roster.epoch, true, tic);
        self.roster = Some(roster);
    }

    /// The seat to take now, and the roster to play with.
    pub fn seat(&self, now: Time) -> Option<(Seat, Roster)> {
        if self.replica.runner.is_loading() || self.replica.runner.is_waiting_for_game() {
            return None;
        }
        self.granted_seat().or_else(|| self.seat_apart(now))
    }

    /// The seat that the vote gave us, once we hold every command of those who have left, which
    /// only our sponsor would send.
    fn granted_seat(&self) -> Option<(Seat, Roster)> {
        let roster = self.roster.as_ref().filter(|_| self.roster_is_current)?;
        let seat = roster.seat_of(self.application.identity)?;
        let (me, confirmed) = (roster.player(seat)?, self.replica.log.confirmed());
        let complete = self.replica.lag().is_some()
            && (roster.last_departure..=me.first).contains(&confirmed)
            && self.rules().next_command_at(confirmed) == confirmed;
        (complete && !self.stays.keys.contains(&me.key)).then(|| (seat, roster.clone()))
    }

    /// Our own seat in a match from which everybody else is away.
    fn seat_apart(&self, now: Time) -> Option<(Seat, Roster)> {
        let mut roster = self.home.as_ref().filter(|_| self.stranded)?.clone();
        let (rules, log) = (self.rules(), &self.replica.log);
        let tic = log.confirmed();
        let bodies = log.row(tic - 1);
        for seat in Seat::all() {
            let Some(member) = &mut roster.members[seat] else { continue };
            let has_body = bodies[seat].is_some() && tic > Tic(0);
            let idle_until = if has_body { tic + rules.tics_in(rules.body_hold) } else { tic };
            let why = member.left.map_or(Departure::Vanished, |cut| cut.why);
            member.left = Some(Cut { tic, why });
            member.stand_in = StandIn { idle_until, entry: None };
        }
        (roster.epoch, roster.last_departure) = (roster.epoch.wrapping_add(1), tic);
        let (seat, me) = roster.find(self.application.identity)?;
        let mut me = me.clone();
        (me.first, me.key) = (tic, me.key.derive(&wire::append(Vec::new(), &now)));
        seating::occupy(&mut roster, rules, seat, me);
        Some((seat, roster))
    }
}
