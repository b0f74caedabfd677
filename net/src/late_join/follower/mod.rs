//! The side of a late join that catches up.

mod seat;
mod serving;
mod vetting;

use std::net::SocketAddr;
use std::time::Duration;

use super::audience::MAX_DEPTH;
use super::readiness::Readiness;
use super::replica::Replica;
use super::search::SponsorSearch;
use crate::absence::LONG_HOLD;
use crate::address::is_private;
use crate::backfill::Backfill;
use crate::chat::Chat;
use crate::feeder::has_followers;
use crate::handshake::client::{HandshakeClient, Heard};
use crate::handshake::server::HandshakeServer;
use crate::io::{Io, Repeat};
use crate::key::Key;
use crate::wire::handshake::{Application, Feed, Follow, GuestRequest, Refusal, Reply, Wish};
use crate::wire::roster::{Roster, translate};
use crate::wire::transfer::Blob;
use crate::{Command, Ending, JoinError, Presence, Profile, Request, Rules, SyncMode, Tic, Time};
use vetting::Vetting;

/// How long somebody with no seat to go back to keeps looking for the match.
const SEARCH_TIME: Duration = Duration::from_secs(180);
/// The same, for one who never got as far as learning who plays.
const FIRST_SEARCH_TIME: Duration = Duration::from_secs(5);
/// A machine that is too slow to follow jumps ahead each time that it is this far behind.
const SLOW_LAG_TICS: u32 = 350;
const REMEMBERED_STAYS: usize = 8;
/// How long those whom we feed may hold up our end.
const LINGER: Duration = Duration::from_secs(4);

/// What a peer remembers of its stays in a seat.
#[derive(Default)]
pub(crate) struct Stays {
    /// Their keys, which must not be taken up again.
    keys: Vec<Key>,
    pub readiness: Readiness,
}

impl Stays {
    pub fn begin(&mut self, now: Time, key: Key) {
        self.keys.insert(0, key);
        self.keys.truncate(REMEMBERED_STAYS);
        self.readiness.seated(now);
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
    /// What we have heard, for those whom we feed.
    chat: Chat,
    /// How many sponsors there are from here up to a player, and our sponsor's own.
    depth: u8,
    upstream: Option<SocketAddr>,
    vetting: Vetting,
    finished_at: Option<Time>,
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
            vetting: Vetting::new(is_private(client.address)),
            chat: Chat::default(),
            depth: 1,
            upstream: None,
            finished_at: None,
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
        self.stays.readiness.unseated(io);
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
        if std::mem::replace(&mut self.application.wish, wish) != wish {
            self.application.revision += 1;
            self.vetting.wish_changed();
            self.search.client.hurry();
        }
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
            _ if self.search.is_lost(io) && !self.is_playing_out() => Presence::Reconnecting,
            _ if self.stays.readiness.is_too_slow() => Presence::TooSlow,
            Wish::Watch => Presence::Watching,
            Wish::Play | Wish::PlayOrWait if self.match_is_full => Presence::WaitingForSeat,
            Wish::Play | Wish::PlayOrWait if self.home.is_some() => Presence::Reconnecting,
            Wish::Play | Wish::PlayOrWait => Presence::Joining,
        }
    }

    /// Whether it has been sent the whole of a match that is over, and has some still to show.
    fn is_playing_out(&self) -> bool {
        self.replica.is_released() && self.replica.has_all_tics() && self.replica.has_tics_in_hand()
    }

    /// Whether it is held back, and has been or may yet be sent more than it has shown.
    pub fn has_more_to_show(&self, io: &Io) -> bool {
        let is_coming =
            !self.replica.has_all_tics() && self.search.was_served_within(io, LINGER / 2);
        self.replica.is_held_back() && (self.replica.has_tics_in_hand() || is_coming)
    }

    pub fn say_bye(&self, io: &mut Io) {
        self.search.client.send(io, &GuestRequest::Bye);
    }

    pub fn update(&mut self, io: &mut Io, profile: &Profile) -> Result<(), Ending> {
        self.server.update(io);
        self.replica.update(io);
        let stopped = !self.search.discount_our_own_absence(io).is_zero();
        let readiness = &mut self.stays.readiness;
        if stopped || !self.search.is_served(io) {
            readiness.interrupted(io.now);
        }
        readiness.update(io, self.replica.lag());
        if readiness.is_too_slow() && self.replica.lag() > Some(SLOW_LAG_TICS) {
            self.replica.skip_ahead();
        }

        let replica = &self.replica;
        if replica.has_run_last_tic() && !self.picture_is_stale {
            let whole = replica.log.is_handed_over(replica.runner.run());
            let is_done =
                replica.is_verified() && whole || self.search.has_searched_for(io, LONG_HOLD / 4);
            if is_done && self.finished_at.is_none() {
                self.say_bye(io);
                self.finished_at = Some(io.now);
            }
        } else if self.is_playing_out() && replica.log.history().gap().is_none() {
            // The sponsor has gone on to something else, and owes us nothing.
            self.search.served(io.now);
            return Ok(());
        } else if !replica.has_tics_in_hand() || self.roster.is_none() {
            self.check_patience(io)?;
        }
        if let Some(at) = self.finished_at {
            let is_needed = has_followers(&self.server, io) && !io.reached(at + LINGER);
            return if is_needed { Ok(()) } else { Err(Ending::Finished) };
        }
        if self.search.is_deserted() && !self.can_feed(io) {
            self.server.close(io);
        }
        if self.is_sponsor_outvoted(io) {
            self.leave_sponsor(io, profile);
        } else if self.search.has_failed(io) {
            self.search.give_up_on_sponsor(io, profile, false);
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
        self.vetting.sponsor_changed();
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
                ready: self.stays.readiness.is_ready(io, self.replica.lag())
                    && self.vetting.is_ready_for_seat(),
                insists: self.search.insists(io),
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
        if self.vetting.receive(source, datagram) {
            return Ok(true);
        }
        match self.search.client.receive(io, datagram) {
            Ok(Heard::Nothing) => return Ok(self.serve(io, source, datagram)),
            Ok(Heard::Handled) => {}
            Ok(Heard::Reply(reply)) => match self.take_reply(io, profile, reply) {
                Err(Ending::Abandoned) => return Err(Ending::Abandoned),
                Err(ending) => self.reject(io, profile, ending)?,
                Ok(()) => {}
            },
            // Another match may have taken over the address, so only a first try ends here.
            Err(error) if self.roster.is_none() => return Err(Ending::Failed(error)),
            Err(_) => {}
        }
        Ok(true)
    }

    fn take_reply(&mut self, io: &mut Io, profile: &Profile, reply: Reply) -> Result<(), Ending> {
        let before = self.replica.progress();
        if matches!(
            reply,
            Reply::Feed(_)
                | Reply::Begin { .. }
                | Reply::Diverged(_)
                | Reply::Roster(..)
                | Reply::Wait { .. }
        ) {
            self.search.served(io.now);
        }
        match reply {
            Reply::Refused(Refusal::Closed) => {
                self.forget_sponsor();
                if !self.search.deserted(io, profile) && !self.replica.has_all_tics() {
                    self.give_up(Ending::Abandoned)?;
                }
            }
            Reply::Refused(refusal) => {
                return Err(Ending::Failed(refusal.explain(Some(&self.server.offer), &[])));
            }
            Reply::Redirect(address) => {
                let address = translate(address, self.search.client.address);
                if self.search.redirected(io, profile, address) {
                    self.forget_sponsor();
                }
            }
            Reply::Feed(Feed { depth: MAX_DEPTH.., .. }) | Reply::Wait { depth: MAX_DEPTH.. } => {
                self.leave_sponsor(io, profile)
            }
            Reply::Wait { depth } => self.depth = depth + 1,
            Reply::Roster(roster, tic) if roster.epoch >= self.epoch => {
                self.take_roster(*roster, tic)
            }
            Reply::Diverged(position) => {
                // A spectator's sponsor may itself have gone over to another side of a split.
                let is_news = self.replica.take_diverged(position);
                if is_news && self.depth > 1 {
                    (self.epoch, self.roster_is_current) = (0, false);
                }
            }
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
                (self.depth, self.upstream) = (feed.depth + 1, feed.upstream);
                self.replica.take_feed(&feed);
                if feed.ends_batch && before != self.replica.progress() {
                    self.poll.hurry();
                }
            }
            Reply::Chat(line) if self.next_line.is_some_and(|next| line.number >= next) => {
                self.next_line = Some(line.number.saturating_add(1));
                self.roster.iter().for_each(|it| self.chat.add(io, it, line.seat, &line.text));
            }
            _ => {}
        }
        if std::mem::discriminant(&before) != std::mem::discriminant(&self.replica.progress()) {
            self.poll.hurry();
        }
        Ok(())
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
}
