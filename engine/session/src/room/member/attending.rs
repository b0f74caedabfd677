//! Being in the match that the room names: going over to it, and coping when that fails.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::Duration;

use anyhow::Result;
use ticlock_files::FileChoice;
use ticlock_net::transport::is_private;
use ticlock_net::{Departure, Ending, JoinError, JoinOptions, Presence, Profile, Time};

use super::RoomMember;
use super::map_watch::MapWatch;
use crate::event::Event;
use crate::local_game::LocalGame;
use crate::plan::GuestFiles;
use crate::protocol::{Mesh, Protocol};
use crate::room::link::RoomLink;
use crate::room::state::{Activity, MatchId, MatchPlan, Member, Part, RoomState, Start, derive};
use crate::room::wire::Request;

/// A lobby that has closed may have been replaced, and the room takes a moment to say so.
const GRACE: Duration = Duration::from_millis(700);
/// A bot quits when the room goes to another match, and its goodbye can come before that news.
const BOT_GOODBYE_WAIT: Duration = Duration::from_secs(1);
const MAX_ATTEMPTS: usize = 6;
/// Long enough to send the longest delay's tics over a slow link.
const RELEASE_TIME: Duration = Duration::from_secs(15);

/// How a member stands with one match.
pub struct Attendance {
    /// Not known of a guest's first until its offer comes.
    pub id: Option<MatchId>,
    pub has_started: bool,
    /// When the first player came, if this member hosts the lobby.
    pub gathering_since: Option<Time>,
    /// It hosts a saved game, whose players have their seats.
    pub is_resumed: bool,
    /// Whom it called.
    address: SocketAddr,
    attempts: usize,
    stage: Stage,
    /// Bots' goodbyes, each with the time at which it is news if this is still the match.
    bot_goodbyes: VecDeque<(Time, Event)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    In,
    /// The peer has ended, and at this time the member decides what to do.
    Ended(Time),
    SittingOut,
}

impl Attendance {
    pub fn new(id: Option<MatchId>, address: SocketAddr) -> Self {
        Self {
            id,
            has_started: false,
            gathering_since: None,
            is_resumed: false,
            address,
            attempts: 1,
            stage: Stage::In,
            bot_goodbyes: VecDeque::new(),
        }
    }

    pub fn wakes_at(&self) -> Option<Time> {
        let decides_at = match self.stage {
            Stage::Ended(at) => Some(at),
            _ => None,
        };
        decides_at.into_iter().chain(self.bot_goodbyes.front().map(|&(at, _)| at)).min()
    }

    pub fn has_noted_end(&self) -> bool {
        self.stage != Stage::In
    }
}

impl RoomMember {
    pub(super) fn activity(&self, game: &LocalGame) -> Activity {
        let is_in_lobby = || game.loaded().is_some() && self.mesh.is_in_lobby();
        match (self.mesh.last_seat(), self.mesh.presence()) {
            _ if self.attendance.stage == Stage::SittingOut => Activity::Out,
            _ if !self.attendance.has_started && is_in_lobby() => Activity::InLobby,
            _ if !self.attendance.has_started => Activity::Joining,
            (_, Some(Presence::Watching | Presence::WaitingForSeat)) => Activity::Watching,
            (Some(seat), _) => Activity::Playing(seat),
            (None, Some(Presence::Joining)) => Activity::Joining,
            (None, _) => Activity::Watching,
        }
    }

    /// Trouble with a match's files ends only a member that has never been in one.
    pub(super) fn next_match_event(
        &mut self,
        now: Time,
        game: &mut LocalGame,
    ) -> Result<Option<Event>> {
        if self.attendance.bot_goodbyes.front().is_some_and(|&(at, _)| now >= at) {
            return Ok(self.attendance.bot_goodbyes.pop_front().map(|(_, goodbye)| goodbye));
        }
        let event = loop {
            match self.mesh.next_event(now, game) {
                Ok(Some(event)) if self.is_no_news(&event) => {}
                Ok(Some(event)) if self.is_goodbye_of_listed_bot(&event) => {
                    self.attendance.bot_goodbyes.push_back((now + BOT_GOODBYE_WAIT, event));
                }
                event => break event,
            }
        };
        if let Some(ticket) = self.mesh.take_ticket().filter(|_| self.link.is_none()) {
            let me = Member {
                part: Part { of: ticket.id, activity: Activity::Joining },
                ..self.me.clone()
            };
            let secret = derive(&(self.profile.seed, "cookies"));
            self.link = Some(RoomLink::join(now, ticket.room, me, secret, self.attendance.address));
            self.attendance.id = Some(ticket.id);
        }
        match event {
            Ok(Some(Event::Started { seat, .. })) => {
                let delay =
                    self.mesh.peer().offer().map_or(0, |it| it.rules.spectator_delay.as_secs());
                if delay > 0 && seat.is_none() && !self.me.is_server {
                    let notice = format!("Spectators see the match {delay} s after it happens.");
                    self.news.push_back(Event::Notice(notice));
                }
                self.attendance.has_started = true;
                self.apply_room();
                event
            }
            // A bot that has a new owner must be seen to leave before it comes back.
            Ok(Some(Event::Joined { .. })) => {
                self.news.extend(self.attendance.bot_goodbyes.drain(..).map(|(_, it)| it));
                event
            }
            Err(error) if self.is_admitted => {
                self.mesh.leave();
                Ok(Some(self.sit_out(format!("{error:#}"))))
            }
            event => event,
        }
    }

    fn is_no_news(&self, event: &Event) -> bool {
        match event {
            Event::LobbyChanged(_) => self.is_passing_through_lobby(),
            // A room has its own chat. The match's reaches a spectator on its sponsor's word alone.
            Event::Chat { .. } => self.room.is_some() && is_private(self.me.address),
            _ => false,
        }
    }

    fn is_goodbye_of_listed_bot(&self, event: &Event) -> bool {
        let Event::Left { name, why: Departure::Quit } = event else { return false };
        self.room.iter().flat_map(|room| room.active_bots()).any(|bot| bot.name() == *name)
    }

    /// Between two matches a lobby lasts for a moment, and who is in it is no news.
    fn is_passing_through_lobby(&self) -> bool {
        let plan = self.room.as_ref().map(|room| room.next.as_ref().unwrap_or(&room.current));
        plan.is_some_and(|plan| plan.start == Start::WhenGathered && !plan.lineup.is_empty())
    }

    fn sit_out(&mut self, why: String) -> Event {
        self.attendance.stage = Stage::SittingOut;
        Event::SittingOut { why }
    }

    /// Acts on a new state of the room.
    pub(super) fn follow_room(&mut self, now: Time, game: &mut LocalGame) {
        let Some(room) = self.room.clone().filter(|_| self.ending.is_none()) else { return };
        let is_ours = |plan: &MatchPlan| self.attendance.id == Some(plan.id);
        match &room.next {
            Some(next) if is_ours(next) => {}
            Some(next) if next.host == self.me.id && self.declined != Some(next.id) => {
                if let Err(error) = self.host_next(now, next, game) {
                    self.declined = Some(next.id);
                    self.requests.push(Request::CannotHost(next.id, format!("{error:#}")));
                }
            }
            _ if is_ours(&room.current) || self.stays_behind(&room) => {}
            _ => {
                self.leave_match(&room.current, game);
                self.call(now, 1, game);
            }
        }
        self.apply_room();
    }

    /// A spectator who was held back sees the old match out. A listener keeps out of a passing lobby.
    fn stays_behind(&self, room: &RoomState) -> bool {
        let is_listener = self.link.as_ref().is_some_and(|link| link.listens_to().is_some());
        self.mesh.has_more_to_show() && !room.may_take_seat(self.me.id)
            || is_listener && room.current.start == Start::WhenGathered && !room.is_under_way()
    }

    pub(super) fn replace_mesh(&mut self, now: Time, mut mesh: Mesh) {
        mesh.inherit_observer(&mut self.mesh);
        let mut old = std::mem::replace(&mut self.mesh, mesh);
        if old.peer().offer().is_some_and(|offer| !offer.rules.spectator_delay.is_zero()) {
            self.previous = Some((old, now + RELEASE_TIME));
        }
    }

    /// Tells the peer who is banned, and whether it is this member's turn for a seat.
    fn apply_room(&mut self) {
        let Some(room) = &self.room else { return };
        let peer = self.mesh.peer();
        room.banned.iter().for_each(|&player| peer.ban(player));
        // A newcomer who did not ask to wait is told if the match is full.
        if room.member(self.me.id).is_some() && (self.is_admitted || room.has_queue()) {
            peer.set_spectating(!room.may_take_seat(self.me.id));
        }
        self.assign_seats();
    }

    /// Puts the game away, for the one that `next` plans. The old peer says no goodbye, since all the
    /// others are dropping theirs.
    pub(super) fn leave_match(&mut self, next: &MatchPlan, game: &mut LocalGame) {
        self.leave_map(game);
        self.last_game =
            game.loaded().map(|it| (it.files.clone(), it.setup.clone())).or(self.last_game.take());
        self.last_game.iter_mut().for_each(|(_, setup)| setup.resumes = None);
        self.news.extend(game.unload());
        self.news.push_back(Event::NextMatch { summary: next.game.summary() });
        // An observer follows only the first match that starts.
        if self.attendance.has_started {
            self.observed = self.finish_observer();
        }
        self.map_watch = MapWatch::default();
        self.attendance = Attendance::new(Some(next.id), self.attendance.address);
    }

    /// A match's keys come from its peers' seeds, and must not fit the last match's datagrams.
    pub(super) fn fresh_profile(&mut self) -> Profile {
        self.profile.seed = derive(&(self.profile.seed, "next"));
        self.profile.clone()
    }

    /// Calls the current match's host or, in turn, those who are in it.
    fn call(&mut self, now: Time, attempt: usize, game: &LocalGame) {
        let Some(room) = &self.room else { return };
        let is_in =
            |it: &&Member| matches!(room.activity(it), Activity::Playing(_) | Activity::Watching);
        let known =
            room.member(room.current.host).into_iter().chain(room.members.iter().filter(is_in));
        let known = known.filter(|member| member.id != self.me.id && !member.is_away);
        // A large audience must not all fetch the match from its host.
        let nearest =
            self.link.as_ref().and_then(RoomLink::listens_to).filter(|_| room.is_under_way());
        let known = Vec::from_iter(nearest.into_iter().chain(known.map(|member| member.address)));
        let Some(&address) = known.iter().cycle().nth(attempt - 1) else {
            self.mesh.leave();
            let event = self.sit_out("nobody is left in the match".into());
            return self.news.push_back(event);
        };
        let mut options = JoinOptions::new(address);
        (options.spectate, options.wait_for_seat) = (!room.may_take_seat(self.me.id), true);
        // The user's file flags were for the first match, but their folders may hold more.
        let last = self.last_game.as_ref().map(|(files, _)| files.clone());
        let folders = game.folders().preferring(last.iter().flat_map(|files| files.folders()));
        let choice = last.as_ref().map_or_else(FileChoice::default, |files| files.later_choice());
        let files = GuestFiles::Find(choice, Box::new(folders));
        let mut mesh = Mesh::join(now, options, files, self.fresh_profile(), None);
        mesh.expect(self.attendance.id, last);
        self.replace_mesh(now, mesh);
        (self.attendance.attempts, self.attendance.stage) = (attempt, Stage::In);
    }

    /// Runs the lobby if it is ours, and decides what follows when the peer has ended.
    pub(super) fn attend(&mut self, now: Time, game: &mut LocalGame) {
        let is_behind =
            |room: &RoomState| room.next.is_none() && self.attendance.id != Some(room.current.id);
        if self.room.as_deref().is_some_and(|room| is_behind(room) && !self.stays_behind(room)) {
            return self.follow_room(now, game);
        }
        if !self.mesh.is_over() {
            let is_in =
                self.attendance.has_started || game.loaded().is_some() && self.mesh.is_in_lobby();
            if is_in && !std::mem::replace(&mut self.is_admitted, true) {
                self.apply_room();
            }
            return self.start_when_due(now);
        }
        let ending = self.mesh.ending();
        let has_fault = game.loaded().is_some_and(|loaded| loaded.game.fault().is_some());
        let (has_server, has_players, has_played) = match &self.room {
            Some(room) => (room.has_server(), room.contenders().next().is_some(), room.has_played),
            None => return self.end(ending),
        };
        let is_passing = matches!(
            ending,
            Ending::Left
                | Ending::Failed(
                    JoinError::Closed | JoinError::HostLost(_) | JoinError::NoAnswer(_)
                )
        );
        match (self.attendance.stage, &ending) {
            (Stage::SittingOut, _) if has_server || has_players => {}
            (Stage::SittingOut, _) => self.end(Ending::Abandoned),
            // A server must not die of one bad map.
            (_, Ending::Finished) if has_fault && has_server => {
                let why = game.loaded().and_then(|it| it.game.fault()).map(ToString::to_string);
                self.requests.extend(self.attendance.id.map(Request::GameOver));
                self.leave_map(game);
                let event = self.sit_out(why.unwrap_or_default());
                self.news.push_back(event);
            }
            (_, Ending::Finished | Ending::Dropped) => self.end(ending),
            (_, Ending::Failed(JoinError::Banned | JoinError::MatchLost)) if !self.me.is_server => {
                self.end(ending)
            }
            (_, Ending::Failed(_)) if !self.is_admitted && !is_passing => self.end(ending),
            (Stage::In, _) => self.attendance.stage = Stage::Ended(now + GRACE),
            (Stage::Ended(at), _) if now < at => {}
            (_, Ending::Failed(_)) if is_passing && !has_played && !has_server => self.end(ending),
            (_, Ending::Abandoned) if !has_server && !has_players => self.end(ending),
            _ if is_passing
                && !self.attendance.has_started
                && self.attendance.attempts < MAX_ATTEMPTS =>
            {
                self.call(now, self.attendance.attempts + 1, game);
            }
            (_, ending) => {
                self.leave_map(game);
                let event = self.sit_out(match ending {
                    Ending::Failed(error) => error.to_string(),
                    _ => "it has no players left".into(),
                });
                self.news.push_back(event);
            }
        }
    }
}
