//! The rules of a room, as its coordinator applies them. Requests and the time go in; a new state
//! and words for the members come out.

mod commands;
mod matches;
mod reports;
mod votes;

use std::time::Duration;

use anyhow::Result;
use ticlock_net::transport::{is_private, may_be_same_machine};
use ticlock_net::{Time, clean_text, distinct_name};

use super::state::{Activity, MAX_MEMBERS, MAX_NAME_BYTES, Member, MemberId, Part, RoomState};
use super::wire::{Request, Update};
use matches::Timers;
use reports::Unconfirmed;

/// An absent member keeps its place for as long as a match keeps its seat.
const PLACE_HOLD: Duration = Duration::from_secs(120);

pub struct Coordinator {
    pub state: RoomState,
    /// Each for one member, or for all.
    pub outbox: Vec<(Option<MemberId>, Update)>,
    me: MemberId,
    now: Time,
    away_since: Vec<(MemberId, Time)>,
    vote_ends_at: Option<Time>,
    timers: Timers,
    unconfirmed: Unconfirmed,
}

impl Coordinator {
    pub fn new(now: Time, me: MemberId, state: RoomState) -> Self {
        Self {
            state,
            outbox: Vec::new(),
            me,
            now,
            away_since: Vec::new(),
            vote_ends_at: None,
            timers: Timers::new(now),
            unconfirmed: Unconfirmed::default(),
        }
    }

    fn tell(&mut self, to: MemberId, text: impl Into<String>) {
        self.outbox.push((Some(to), Update::Notice(text.into())));
    }

    fn announce(&mut self, text: impl Into<String>) {
        self.outbox.push((None, Update::Announcement(text.into())));
    }

    pub fn handle(&mut self, now: Time, from: MemberId, request: Request) {
        self.now = now;
        if let Err(error) = self.answer(from, request) {
            self.tell(from, format!("{error:#}"));
        }
    }

    fn answer(&mut self, from: MemberId, request: Request) -> Result<()> {
        let member = self.state.member(from).cloned();
        let is_report =
            matches!(request, Request::MapBegan(..) | Request::MapEnded(..) | Request::GameOver(_));
        if is_report && member.as_ref().is_some_and(|member| !self.believes(member, &request)) {
            return Ok(());
        }
        match (request, member) {
            (Request::Join(member), _) => self.admit(Member { id: from, ..member }),
            (_, None) => {}
            (Request::Report(part), Some(member)) => self.take_report(&member, part),
            (Request::Command(command), Some(member)) => self.obey(&member, command)?,
            (Request::Offer { game, rotation }, Some(member)) => {
                self.take_offer(&member, game, rotation)?
            }
            (Request::Hosting(id, game, maps), _) => self.open_next(from, id, game, maps),
            (Request::CannotHost(id, why), _) => {
                if self.state.next.as_ref().is_some_and(|next| next.host == from) {
                    self.cancel_next(id, &why)
                }
            }
            (Request::MapBegan(id, map), _) => self.map_began(id, map),
            (Request::MapEnded(id, tic, result), _) => self.map_ended(id, tic, &result),
            (Request::GameOver(id), _) => self.game_over(id),
        }
        Ok(())
    }

    fn admit(&mut self, mut new: Member) {
        if let Some(known) = self.state.member_mut(new.id) {
            (known.address, known.part, known.is_away) = (new.address, new.part, false);
            return;
        }
        if self.state.banned.contains(&new.player) {
            return self.outbox.push((Some(new.id), Update::Kicked));
        }
        if is_private(new.address) {
            new.is_server &= self.state.server.is_some_and(|it| it.ip() == new.address.ip());
            // A socket is one member, however often it joins.
            let same = self.state.members.iter().find(|it| it.address == new.address);
            same.map(|it| it.id).into_iter().for_each(|id| self.remove(id));
        }
        if self.state.members.len() >= MAX_MEMBERS {
            let Some(absent) = self.state.members.iter().find(|it| it.is_away) else {
                return self.tell(
                    new.id,
                    format!("The room has {MAX_MEMBERS} members, so you cannot chat or vote."),
                );
            };
            self.remove(absent.id);
        }
        let names = Vec::from_iter(self.state.members.iter().map(|member| member.name.as_str()));
        new.name = distinct_name(&clean_text(&new.name, MAX_NAME_BYTES), &names);
        new.is_away = false;
        self.state.queue.push(new.id);
        self.state.members.push(new.clone());
        self.merge_restarts();
        if !new.wants_to_play && !new.is_server {
            self.announce(format!("{} is watching.", new.name));
        }
    }

    fn take_report(&mut self, member: &Member, part: Part) {
        self.state.member_mut(member.id).into_iter().for_each(|member| member.part = part);
        if matches!(part.activity, Activity::Playing(_)) && part.of == self.state.current.id {
            self.seated(member);
        }
    }

    pub fn set_away(&mut self, id: MemberId, is_away: bool) {
        self.state.member_mut(id).into_iter().for_each(|member| member.is_away = is_away);
    }

    /// A member has said goodbye.
    pub fn part(&mut self, id: MemberId) {
        if let Some(member) = self.state.member(id).cloned() {
            // A match tells of its own players, and of one who never got in there is nothing to tell.
            let is_news =
                !matches!(self.state.activity(&member), Activity::Playing(_) | Activity::Joining);
            if is_news && !member.is_server {
                self.announce(format!("{} left.", member.name));
            }
            self.remove(id);
        }
    }

    fn remove(&mut self, id: MemberId) {
        let state = &mut self.state;
        state.members.retain(|member| member.id != id);
        state.queue.retain(|&queued| queued != id);
        state.bots.retain(|bot| bot.owner != id);
    }

    /// Somebody whose last run has fallen silent takes over its name and its places.
    fn merge_restarts(&mut self) {
        let members = &self.state.members;
        let pair =
            members.iter().enumerate().filter(|(_, old)| old.is_away).find_map(|(at, old)| {
                let is_same = |new: &&Member| {
                    new.player == old.player && may_be_same_machine(new.address, old.address)
                };
                let new = members[at..].iter().filter(is_same).find(|new| !new.is_away)?;
                Some((old.clone(), new.clone()))
            });
        let Some((old, new)) = pair else { return };
        self.remove(new.id);
        let state = &mut self.state;
        state.bots.retain(|bot| bot.owner != old.id);
        let places = state.queue.iter_mut().chain(&mut state.current.lineup);
        places.filter(|id| **id == old.id).for_each(|id| *id = new.id);
        state
            .member_mut(old.id)
            .into_iter()
            .for_each(|it| *it = Member { name: old.name.clone(), ..new.clone() });
    }

    /// Runs the timers.
    pub fn update(&mut self, now: Time) {
        self.now = now;
        self.merge_restarts();
        let away =
            Vec::from_iter(self.state.members.iter().filter(|it| it.is_away).map(|it| it.id));
        let since = |id| self.away_since.iter().find(|(it, _)| *it == id).map_or(now, |it| it.1);
        self.away_since = away.into_iter().map(|id| (id, since(id))).collect();
        let expired = self.away_since.iter().filter(|(_, since)| now >= *since + PLACE_HOLD);
        Vec::from_iter(expired.map(|(id, _)| *id)).into_iter().for_each(|id| self.remove(id));

        self.count_votes();
        self.keep_playing();
    }
}
