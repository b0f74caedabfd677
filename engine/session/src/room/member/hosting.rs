//! Opening a room, and hosting the lobbies of its matches.

use std::time::Duration;

use anyhow::{Context, Result};
use ticlock_net::{Profile, SavedSeat, Seat, Time};
use ticlock_netplay::seat_of;
use ticlock_sim::Team;

use super::RoomMember;
use super::attending::Attendance;
use crate::hosting::Hosting;
use crate::local_game::LocalGame;
use crate::observer::Observer;
use crate::protocol::{Mesh, Protocol};
use crate::room::link::RoomLink;
use crate::room::standings::RoomStandings;
use crate::room::state::{
    Activity, Bot, MatchId, MatchPlan, Member, OWN_ADDRESS, Part, RoomState, Start, derive,
};
use crate::room::wire::{Request, RoomKey, Ticket};

/// How long a lobby waits for those who are expected. Whoever is slower joins late.
const GATHER_TIME: Duration = Duration::from_secs(10);
/// The same once the leader has said to start, for those who are just arriving.
const LAST_CALL: Duration = Duration::from_secs(1);

impl Hosting {
    /// A room with only `me` in it, and this as its first match.
    pub(crate) fn new_room(&self, me: &Member, bots: usize) -> RoomState {
        let current = MatchPlan {
            id: me.part.of,
            host: me.id,
            game: self.choice(),
            start: match self.auto_start {
                _ if me.is_server => Start::WhenGathered,
                true => Start::WhenFull,
                false => Start::WhenLeaderSays,
            },
            lineup: Vec::from_iter((!me.is_server).then_some(me.id)),
            maps: self.files.content.wads().maps(),
            map: self.setup.settings.map,
        };
        RoomState {
            progress: 0,
            members: vec![me.clone()],
            queue: vec![me.id],
            bots: (1..).take(bots).map(|number| Bot { number, owner: me.id }).collect(),
            prowess: self.prowess,
            leadership: self.leadership.clone(),
            current,
            next: None,
            has_played: false,
            rotation: self.rotation.clone(),
            vote: None,
            standings: RoomStandings::default(),
            banned: Vec::new(),
            banned_keys: Vec::new(),
            server: me.is_server.then_some(me.address),
        }
    }
}

impl RoomMember {
    /// Opens a room with that many bots, and the lobby of its first match.
    pub fn host(
        hosting: Hosting,
        bots: usize,
        profile: Profile,
        observer: Option<Box<dyn Observer>>,
        game: &mut LocalGame,
    ) -> Result<Self> {
        let (key, id) =
            (RoomKey(derive(&(profile.seed, "room"))), MatchId(derive(&(profile.seed, "match"))));
        let (is_server, part) = (hosting.is_server, Part { of: id, activity: Activity::InLobby });
        let me = Member { is_server, wants_to_play: !is_server, part, ..Member::new(&profile) };
        let room = hosting.new_room(&me, bots);
        let ticket = Ticket { room: key, id, has_queue: room.has_queue() };
        let options = hosting.options(&room, &room.current, &ticket)?;
        let mesh = Mesh::host(Time::ZERO, options, &hosting.files, profile.clone(), observer)?;
        let mut attendance = Attendance::new(Some(id), OWN_ADDRESS);
        attendance.is_resumed = hosting.setup.resumes.is_some();
        game.load(hosting.files, hosting.setup)?;
        let secret = derive(&(profile.seed, "cookies"));
        let link = RoomLink::open(Time::ZERO, key, me.clone(), secret, room.clone());
        let mut member = Self::new(me, profile, mesh, attendance);
        (member.link, member.is_admitted) = (Some(link), true);
        member.set_room(Box::new(room));
        Ok(member)
    }

    /// If the next match cannot be played, the one under way is not disturbed.
    pub(super) fn host_next(
        &mut self,
        now: Time,
        plan: &MatchPlan,
        game: &mut LocalGame,
    ) -> Result<()> {
        let loaded = game.loaded().map(|it| (&it.files, &it.setup));
        let last = loaded.or(self.last_game.as_ref().map(|(files, setup)| (files, setup)));
        let is_coarse = last.is_some_and(|(_, setup)| setup.coarse_turning);
        let mut plan = plan.clone();
        let mut hosting = match self.offered.take().filter(|offered| offered.choice() == plan.game)
        {
            Some(offered) => *offered,
            None => {
                // These are an earlier match's, if all who had the current files have left.
                let (files, setup) = last.context("its host has no files yet")?;
                let settings = &mut plan.game.settings;
                (settings.version, settings.options) =
                    (setup.settings.version, setup.settings.options);
                if !files.content.wads().has_map(settings.map) {
                    settings.map = files.first_map()?;
                }
                Hosting::new(files.clone(), *settings)
            }
        };
        hosting.setup.coarse_turning |= is_coarse;
        let (link, room) =
            self.link.as_ref().zip(self.room.as_ref()).context("there is no room")?;
        let ticket = Ticket { room: link.key(), id: plan.id, has_queue: plan.has_queue() };
        let options = hosting.options(room, &plan, &ticket)?;
        let prepared = game.prepare(hosting.files.clone(), hosting.setup)?;
        let mesh = Mesh::host(now, options, &hosting.files, self.fresh_profile(), None)?;

        self.leave_match(&plan, game);
        self.replace_mesh(now, mesh);
        self.attendance.is_resumed = prepared.setup.resumes.is_some();
        game.install(prepared);
        self.requests.push(Request::Hosting(
            plan.id,
            plan.game,
            hosting.files.content.wads().maps(),
        ));
        Ok(())
    }

    /// The room, if this member hosts its lobby now.
    fn hosted_room(&self) -> Option<&RoomState> {
        let is_ours =
            |plan: &MatchPlan| plan.host == self.me.id && Some(plan.id) == self.attendance.id;
        self.room.as_deref().filter(|room| is_ours(&room.current) && !self.attendance.has_started)
    }

    pub(super) fn start_when_due(&mut self, now: Time) {
        let Some(room) = self.hosted_room() else { return };
        let (plan, here) =
            (&room.current, self.mesh.lobby().map_or(0, |lobby| lobby.players.len()));
        let is_coming =
            |it: &&Member| plan.lineup.contains(&it.id) && room.activity(it) != Activity::Out;
        let people = room.contenders().filter(is_coming).count();
        let fewest = if people == 0 { plan.game.players.into() } else { 1 };
        let (start, expected) = (plan.start, people + room.active_bots().len());
        let since = self.attendance.gathering_since.filter(|_| here > 0).unwrap_or(now);
        self.attendance.gathering_since = (here > 0).then_some(since);
        let is_due = match start {
            Start::Now => here > 0 && (here >= expected || now >= since + LAST_CALL),
            Start::WhenGathered => {
                here >= fewest && (here >= expected || now >= since + GATHER_TIME)
            }
            Start::WhenFull | Start::WhenLeaderSays => false,
        };
        if is_due {
            self.mesh.start();
        }
    }

    /// A team is a set of seats, so whoever asks for one gets such a seat. After the first match the
    /// rest sit in the order of the queue, so that colours and teams do not change with each map.
    pub(super) fn assign_seats(&mut self) {
        let Some(room) = self.hosted_room().filter(|_| !self.attendance.is_resumed) else { return };
        let game = room.current.game;
        let team = |member: &Member| member.team.filter(|_| game.settings.has_teams());
        let players = room.contenders().filter(|member| room.activity(member) != Activity::Out);
        let mut players = Vec::from_iter(players.take(game.seats()));
        players.retain(|member| room.has_played || team(member).is_some());
        players.sort_by_key(|member| team(member).is_none());
        let mut free = Vec::from_iter(Seat::all().take(game.seats()));
        let seat = |member: &Member| {
            let fits =
                |&seat: &Seat| team(member).is_none_or(|team| team == Team::of(seat_of(seat)));
            let seat = free.remove(free.iter().position(fits)?);
            Some(SavedSeat::new(seat, &member.name, Some(member.player)))
        };
        let seats = Vec::from_iter(players.into_iter().filter_map(seat));
        self.mesh.peer().set_saved_seats(seats);
    }
}
