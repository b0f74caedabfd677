//! A member of a room: a link to its coordinator, and a peer in whichever match it plays now.

mod attending;
mod hosting;
mod lines;
mod map_watch;

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::sync::Arc;

use anyhow::{Result, ensure};
use ticlock_files::GameFiles;
use ticlock_net::transport::{Entry, Transport};
use ticlock_net::{
    Datagram, Ending, JoinError, JoinOptions, LobbyView, PlayerInfo, Presence, Profile, Seat,
    Stats, Time,
};
use ticlock_netplay::MatchSetup;

use super::command::{Command, LeaderCommand};
use super::link::RoomLink;
use super::state::{MatchId, Member, OWN_ADDRESS, Part, RoomState};
use super::view::RoomView;
use super::wire::{Request, Update, is_of_a_room};
use crate::bots::BotOrders;
use crate::event::Event;
use crate::hosting::Hosting;
use crate::local_game::LocalGame;
use crate::observer::Observer;
use crate::plan::GuestFiles;
use crate::protocol::{Mesh, Protocol};
use crate::tally::TallyRules;
use attending::Attendance;
use map_watch::MapWatch;

const MAX_WAITING_LINES: usize = 1024;

pub struct RoomMember {
    /// As it first introduces itself.
    me: Member,
    /// With a new seed for each match.
    profile: Profile,
    /// A guest has none until its first match's offer has named the room.
    link: Option<RoomLink>,
    link_wakes_at: Option<Time>,
    /// As it was when it was last acted on.
    room: Option<Arc<RoomState>>,
    view: Option<Arc<RoomView>>,
    /// Whom that room has it stay in touch with, until the transport has been told.
    new_contacts: Option<Vec<SocketAddr>>,
    /// The peer of the latest match, which may have ended.
    mesh: Mesh,
    /// The one before, and until when it sends its end to spectators who were held back.
    previous: Option<(Mesh, Time)>,
    attendance: Attendance,
    /// Whether any match has let it in.
    is_admitted: bool,
    /// The files and setup that were last loaded, to use again.
    last_game: Option<(GameFiles, MatchSetup)>,
    /// What this member, as leader, has offered to host.
    offered: Option<Box<Hosting>>,
    /// The last match that it could not host.
    declined: Option<MatchId>,
    map_watch: MapWatch,
    reported: Option<Part>,
    requests: Vec<Request>,
    typed: VecDeque<String>,
    is_link_wanted: bool,
    news: VecDeque<Event>,
    are_bot_orders_stale: bool,
    /// How the observer of the first match finished.
    observed: Result<()>,
    /// It is leaving the room, for this reason.
    ending: Option<Ending>,
}

impl RoomMember {
    /// Joins the match at `options.address`, and then its room.
    pub fn join(
        options: JoinOptions,
        files: GuestFiles,
        profile: Profile,
        observer: Option<Box<dyn Observer>>,
    ) -> Self {
        let me = Member { wants_to_play: !options.spectate, ..Member::new(&profile) };
        let attendance = Attendance::new(None, options.address);
        let mesh = Mesh::join(Time::ZERO, options, files, profile.clone(), observer);
        Self::new(me, profile, mesh, attendance)
    }

    fn new(me: Member, profile: Profile, mesh: Mesh, attendance: Attendance) -> Self {
        Self {
            me,
            profile,
            link: None,
            link_wakes_at: None,
            room: None,
            view: None,
            new_contacts: None,
            mesh,
            previous: None,
            attendance,
            is_admitted: false,
            last_game: None,
            offered: None,
            declined: None,
            map_watch: MapWatch::default(),
            reported: None,
            requests: Vec::new(),
            typed: VecDeque::new(),
            is_link_wanted: false,
            news: VecDeque::new(),
            are_bot_orders_stale: true,
            observed: Ok(()),
            ending: None,
        }
    }

    fn tally_rules(&self) -> TallyRules {
        self.room.as_ref().map_or_else(TallyRules::default, |room| TallyRules {
            room_picks_next_map: room.picks_next_map(),
            is_unattended: room.has_server(),
        })
    }

    /// Passes on what there is to tell the room, and acts on what it has said.
    fn talk_to_room(&mut self, now: Time, game: &mut LocalGame) {
        let part = self.attendance.id.map(|of| Part { of, activity: self.activity(game) });
        let Some(link) = &mut self.link else { return };
        if part != std::mem::replace(&mut self.reported, part) {
            self.requests.extend(part.map(Request::Report));
            self.are_bot_orders_stale = true;
        }
        self.requests.drain(..).for_each(|request| link.request(now, request));
        self.link_wakes_at = Some(link.update(now));
        while let Some(update) = self.link.as_mut().and_then(RoomLink::next_update) {
            // Acting on it may give more to tell.
            self.link_wakes_at = Some(now);
            match update {
                Update::State(room) => {
                    self.set_room(room);
                    game.set_tally_rules(self.tally_rules());
                    self.follow_room(now, game);
                }
                Update::Chat { seat, name, text, is_to_team } => {
                    self.news.push_back(Event::Chat { seat, name, text, is_to_team });
                }
                Update::Notice(text) | Update::Announcement(text) => {
                    self.news.push_back(Event::Notice(text))
                }
                Update::Kicked => self.end(Ending::Failed(JoinError::Banned)),
            }
        }
        if self.is_line_due() {
            self.link_wakes_at = Some(now);
        }
    }

    fn set_room(&mut self, room: Box<RoomState>) {
        let known = self.room.as_ref().and_then(|room| room.leader()).map(|leader| leader.id);
        // Everybody knows that the host leads its first lobby.
        if let Some(leader) = room.leader().filter(|leader| Some(leader.id) != known)
            && (room.has_played || room.has_server())
        {
            self.news.push_back(Event::Notice(format!("{} leads.", leader.name)));
        }
        self.view = Some(Arc::new(RoomView::of(&room, self.me.id)));
        self.new_contacts = Some(room.contacts(self.me.id));
        (self.room, self.are_bot_orders_stale) = (Some(room.into()), true);
    }

    fn end(&mut self, ending: Ending) {
        if self.ending.is_none() {
            self.ending = Some(ending);
            self.mesh.leave();
            self.link.iter_mut().for_each(RoomLink::say_goodbye);
        }
    }
}

impl Protocol for RoomMember {
    fn receive(&mut self, now: Time, from: SocketAddr, bytes: &[u8]) {
        match &mut self.link {
            Some(link) if is_of_a_room(bytes) && self.ending.is_none() => {
                link.receive(now, from, bytes)
            }
            Some(_) if is_of_a_room(bytes) => {}
            _ => {
                self.previous
                    .iter_mut()
                    .for_each(|(it, _)| it.peer().serve_last_spectators(now, from, bytes));
                self.mesh.receive(now, from, bytes)
            }
        }
    }

    fn enter_by(&mut self, now: Time, entry: Entry) {
        match entry {
            Entry::Private(member) => self.attendance = Attendance::new(None, member),
            Entry::Open(_) => {
                self.profile.make_open();
                self.me.address = OWN_ADDRESS;
            }
            Entry::Failed(_) => {}
        }
        self.mesh.enter_by(now, entry);
    }

    fn instruct(&mut self, transport: &mut Transport) {
        let (Some(room), Some(contacts)) = (&self.room, self.new_contacts.take()) else { return };
        transport.set_banned(&room.banned_keys);
        transport.keep_in_touch(contacts);
    }

    fn drive(&mut self, now: Time, game: &mut LocalGame) {
        self.mesh.drive(now, game);
        self.watch_map(game);
    }

    fn next_event(&mut self, now: Time, game: &mut LocalGame) -> Result<Option<Event>> {
        if self.news.is_empty() {
            let event = self.next_match_event(now, game)?;
            self.news.extend(event);
        }
        if self.news.is_empty() && self.ending.is_none() {
            self.carry_out_lines(game);
            self.attend(now, game);
        }
        if self.news.is_empty() && self.ending.is_none() {
            self.talk_to_room(now, game);
        }
        if self.ending.is_some() && self.mesh.is_over() {
            self.leave_map(game);
        }
        Ok(self.news.pop_front())
    }

    fn next_datagram(&mut self, now: Time) -> Option<Datagram> {
        self.previous.take_if(|(_, until)| now >= *until);
        (self.mesh.next_datagram(now))
            .or_else(|| self.link.as_mut()?.next_datagram())
            .or_else(|| self.previous.as_mut()?.0.next_datagram(now))
    }

    fn wake_at(&self) -> Option<Time> {
        let own = [self.link_wakes_at, self.attendance.wakes_at()];
        own.into_iter()
            .filter(|_| self.ending.is_none())
            .chain([self.mesh.wake_at()])
            .flatten()
            .min()
    }

    fn say(&mut self, text: &str) {
        match self.room {
            Some(_) => self.command(Command::Say(text.into())),
            None => self.mesh.say(text),
        }
    }

    fn type_line(&mut self, line: &str) -> Result<()> {
        ensure!(self.typed.len() < MAX_WAITING_LINES, "{MAX_WAITING_LINES} commands are waiting");
        self.typed.push_back(line.into());
        Ok(())
    }

    fn take_link_request(&mut self) -> bool {
        std::mem::take(&mut self.is_link_wanted)
    }

    fn command(&mut self, command: Command) {
        self.requests.extend(self.link.is_some().then_some(Request::Command(command)));
    }

    fn change(&mut self, hosting: Box<Hosting>) {
        self.requests
            .push(Request::Offer { game: hosting.choice(), rotation: hosting.rotation.clone() });
        self.offered = Some(hosting);
    }

    fn set_ready(&mut self, ready: bool) {
        self.profile.ready = ready;
        self.mesh.set_ready(ready);
    }

    fn set_colour(&mut self, colour: u8) {
        self.profile.colour = colour;
        self.mesh.set_colour(colour);
    }

    fn start(&mut self) {
        self.command(LeaderCommand::Start.into());
    }

    fn leave(&mut self) {
        // A match that has just reached its last tic was not left.
        if !self.mesh.is_over() || self.attendance.has_noted_end() {
            self.end(Ending::Left);
        }
    }

    fn leads(&self) -> bool {
        self.view.as_ref().is_some_and(|view| view.you_lead)
    }

    fn room(&self) -> Option<Arc<RoomView>> {
        self.view.clone()
    }

    fn take_bot_orders(&mut self, game: &LocalGame) -> Option<BotOrders> {
        let room = self.room.as_ref().filter(|_| self.are_bot_orders_stale)?;
        self.are_bot_orders_stale = false;
        let plan = &room.current;
        let loaded = game.loaded().filter(|_| self.attendance.id == Some(plan.id));
        let own = room.active_bots().iter().filter(|bot| bot.owner == self.me.id);
        Some(BotOrders {
            of: plan.id,
            // Only the host lets anybody into a lobby. After the start, any member does.
            host: room
                .member(plan.host)
                .map(|host| host.address)
                .filter(|_| plan.host != self.me.id && !self.attendance.has_started),
            invitation: None,
            banned_keys: room.banned_keys.clone(),
            files: loaded.map(|loaded| loaded.files.clone()),
            owner: self.profile.clone(),
            names: own.map(|bot| bot.name()).collect(),
            prowess: room.prowess,
        })
    }

    fn sync_name(&self) -> &'static str {
        self.mesh.sync_name()
    }

    fn lobby(&self) -> Option<LobbyView> {
        self.mesh.lobby()
    }

    fn seat(&self) -> Option<Seat> {
        self.mesh.seat()
    }

    fn presence(&self) -> Option<Presence> {
        self.mesh.presence()
    }

    fn players(&self) -> Vec<PlayerInfo> {
        self.mesh.players()
    }

    fn mark_relays(&self, transport: &Transport, players: &mut [PlayerInfo]) {
        self.mesh.mark_relays(transport, players);
    }

    fn stats(&self) -> &Stats {
        self.mesh.stats()
    }

    fn finish_observer(&mut self) -> Result<()> {
        std::mem::replace(&mut self.observed, Ok(())).and(self.mesh.finish_observer())
    }

    fn finish(&mut self) -> Result<Ending> {
        let ending = self.mesh.finish()?;
        // A peer that is told to leave on its last tic still finishes.
        Ok(self.ending.clone().filter(|_| ending != Ending::Finished).unwrap_or(ending))
    }
}
