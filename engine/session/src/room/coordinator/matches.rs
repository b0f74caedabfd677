//! What is played next, who hosts it, and who gets a seat.

use std::time::Duration;

use anyhow::{Result, ensure};
use ticlock_net::{MAX_CHAT_BYTES, Time, clean_text};
use ticlock_wad_tools::MapName;

use super::Coordinator;
use crate::room::command::MAX_ROTATION;
use crate::room::standings::MapResult;
use crate::room::state::{
    Activity, GameChoice, MatchId, MatchPlan, Member, MemberId, Start, derive,
};
use crate::tally::ROOM_MOVES_ON;

/// How long a host may take to load the next match.
const HOSTING_TIME: Duration = Duration::from_secs(30);
/// How long a match may be left without its host or its players before it is replaced.
const STRANDED_TIME: Duration = Duration::from_secs(1);
/// A host that failed is likely to fail again.
const RETRY_TIME: Duration = Duration::from_secs(5);
/// Those who start a match all report their seats within this.
const STARTING_TIME: Duration = Duration::from_secs(2);
const REMEMBERED_RESULTS: usize = 8;
const MAX_MAPS: usize = 256;

pub(super) struct Timers {
    proposed_at: Time,
    started_at: Option<Time>,
    retry_at: Time,
    stranded_since: Option<Time>,
    tally_ends_at: Option<Time>,
    /// Every member reports each result, and the first report counts.
    counted: Vec<(MatchId, MapName, Option<u32>)>,
    previous: Option<MatchId>,
}

impl Timers {
    pub fn new(now: Time) -> Self {
        Self {
            proposed_at: now,
            started_at: None,
            retry_at: now,
            stranded_since: None,
            tally_ends_at: None,
            counted: Vec::new(),
            previous: None,
        }
    }
}

impl Coordinator {
    /// The game that is played, or about to be, from the start of the map that it has reached.
    pub(super) fn game_so_far(&self) -> GameChoice {
        let plan = self.state.next.as_ref().unwrap_or(&self.state.current);
        let mut game = plan.game;
        game.settings.map = plan.map;
        game
    }

    /// A change in the lobby stays in the lobby.
    pub(super) fn usual_start(&self) -> Start {
        let plan = self.state.next.as_ref().unwrap_or(&self.state.current);
        match plan.start {
            Start::WhenFull | Start::WhenLeaderSays
                if self.state.next.is_some() || !self.state.is_under_way() =>
            {
                plan.start
            }
            _ => Start::WhenGathered,
        }
    }

    pub(super) fn known_map(&self, map: MapName) -> Result<MapName> {
        let maps = &self.state.current.maps;
        let range = maps.first().zip(maps.last()).map(|(first, last)| format!("{first} to {last}"));
        ensure!(
            maps.contains(&map),
            "These files have no {map}; their maps go from {}.",
            range.unwrap_or_default()
        );
        Ok(map)
    }

    pub(super) fn next_map(&self) -> MapName {
        let (state, map) = (&self.state, self.game_so_far().settings.map);
        let maps = if state.rotation.is_empty() { &state.current.maps } else { &state.rotation };
        let after = maps.iter().position(|&it| it == map).map_or(0, |at| at + 1);
        maps.get(after).or(maps.first()).copied().unwrap_or(map)
    }

    pub(super) fn send_to_back(&mut self, id: MemberId) {
        self.state.queue.sort_by_key(|&queued| queued == id);
    }

    /// Asks `host`, or else whoever has the current files, to open the next match's lobby.
    pub(super) fn propose(&mut self, game: GameChoice, start: Start, host: Option<MemberId>) {
        let state = &self.state;
        let has_files = |member: &&Member| {
            !member.is_away && !matches!(state.activity(member), Activity::Joining | Activity::Out)
        };
        let candidates = state.member(self.me).into_iter().chain(&state.members);
        let host = host.or(state.next.as_ref().map(|next| next.host));
        let host = host.or(candidates.clone().find(has_files).map(|member| member.id));
        let plan = MatchPlan {
            id: MatchId(derive(&(
                self.me,
                state.current.id,
                self.now,
                state.next.as_ref().map(|it| it.id),
            ))),
            host: host.unwrap_or(self.me),
            game,
            start,
            lineup: state.contenders().take(game.seats()).map(|member| member.id).collect(),
            maps: state.current.maps.clone(),
            map: game.settings.map,
        };
        (self.state.next, self.timers.proposed_at) = (Some(plan), self.now);
    }

    pub(super) fn take_offer(
        &mut self,
        leader: &Member,
        game: GameChoice,
        mut rotation: Vec<MapName>,
    ) -> Result<()> {
        self.check_leads(leader)?;
        rotation.truncate(MAX_ROTATION);
        if !rotation.is_empty() {
            self.state.rotation = rotation;
        }
        self.propose(game, self.usual_start(), Some(leader.id));
        Ok(())
    }

    pub(super) fn open_next(
        &mut self,
        host: MemberId,
        id: MatchId,
        game: GameChoice,
        mut maps: Vec<MapName>,
    ) {
        let Some(next) = self.state.next.take_if(|next| (next.id, next.host) == (id, host)) else {
            return;
        };
        // Somebody who is cut off finds the match deserted, and must not take the rest out of it.
        if self.timers.stranded_since.is_none() {
            self.state.note_progress();
        }
        maps.truncate(MAX_MAPS);
        self.state.rotation.retain(|map| maps.contains(map));
        self.timers = Timers {
            previous: Some(self.state.current.id),
            counted: std::mem::take(&mut self.timers.counted),
            ..Timers::new(self.now)
        };
        self.state.current = MatchPlan { game, maps, map: game.settings.map, ..next };
    }

    pub(super) fn cancel_next(&mut self, id: MatchId, why: &str) {
        if let Some(next) = self.state.next.take_if(|next| next.id == id) {
            self.timers.retry_at = self.now + RETRY_TIME;
            self.announce(format!(
                "{} cannot be played: {}",
                next.map,
                clean_text(why, MAX_CHAT_BYTES)
            ));
        }
    }

    /// A duel starts again for a new challenger, who would otherwise begin several frags behind.
    pub(super) fn seated(&mut self, member: &Member) {
        let is_late = self.now > *self.timers.started_at.get_or_insert(self.now) + STARTING_TIME;
        let state = &mut self.state;
        state.has_played = true;
        let is_known =
            |id: &MemberId| state.member(*id).is_some_and(|it| it.player == member.player);
        if !state.current.game.is_duel || state.current.lineup.iter().any(is_known) {
            return;
        }
        state.current.lineup.push(member.id);
        if is_late && state.next.is_none() {
            self.propose(self.game_so_far(), Start::WhenGathered, None);
        }
    }

    pub(super) fn map_began(&mut self, id: MatchId, map: MapName) {
        if id == self.state.current.id {
            self.state.current.map = map;
        }
    }

    pub(super) fn map_ended(&mut self, id: MatchId, tic: Option<u32>, result: &MapResult) {
        let (is_current, timers) = (id == self.state.current.id, &mut self.timers);
        // Peers leave an unfinished map on different tics.
        let key = (id, result.map, tic);
        if !is_current && Some(id) != timers.previous || timers.counted.contains(&key) {
            return;
        }
        timers.counted.insert(0, key);
        timers.counted.truncate(REMEMBERED_RESULTS);
        self.state.standings.add(result);
        self.state.note_progress();
        if !is_current || !result.is_finished {
            return;
        }
        timers.tally_ends_at = Some(self.now + ROOM_MOVES_ON);
        if self.state.current.game.is_duel {
            self.requeue_duellists(result);
        }
    }

    /// The winner stays. After a draw both do.
    fn requeue_duellists(&mut self, result: &MapResult) {
        let state = &self.state;
        let place = |id: &MemberId| {
            let Activity::Playing(seat) = state.activity(state.member(*id)?) else { return None };
            let row = result.players.iter().find(|row| row.seat.index() == seat.index())?;
            Some(row.has_won || result.winner.is_none())
        };
        let mut queue = state.queue.clone();
        queue.sort_by_key(|id| match place(id) {
            Some(true) => 0,
            None => 1,
            Some(false) => 2,
        });
        self.state.queue = queue;
    }

    pub(super) fn game_over(&mut self, id: MatchId) {
        if id == self.state.current.id && self.state.next.is_none() {
            self.move_on();
        }
    }

    fn move_on(&mut self) {
        let mut game = self.game_so_far();
        if !game.is_duel || !self.state.rotation.is_empty() {
            game.settings.map = self.next_map();
        }
        self.propose(game, Start::WhenGathered, None);
    }

    /// Moves on after a tally, and replaces a match that cannot go on.
    pub(super) fn keep_playing(&mut self) {
        if let Some(next) = &self.state.next {
            let is_gone = self.state.member(next.host).is_none_or(|host| host.is_away);
            if is_gone || self.now >= self.timers.proposed_at + HOSTING_TIME {
                self.cancel_next(next.id, "whoever was to host it does not answer");
            }
            return;
        }
        if self.timers.tally_ends_at.take_if(|at| self.now >= *at).is_some()
            && self.state.picks_next_map()
        {
            return self.move_on();
        }
        let start = self.replacement();
        self.timers.stranded_since = start.map(|_| self.timers.stranded_since.unwrap_or(self.now));
        if let Some((start, since)) = start.zip(self.timers.stranded_since)
            && self.now >= self.timers.retry_at.max(since + STRANDED_TIME)
        {
            self.propose(self.game_so_far(), start, None);
        }
    }

    /// How to start the match that must replace the current one, if one must.
    fn replacement(&self) -> Option<Start> {
        let (state, current) = (&self.state, &self.state.current);
        if !state.has_played && !state.has_server() {
            return None;
        }
        let is_seated = |member: &&Member| matches!(state.activity(member), Activity::Playing(_));
        if !state.is_under_way() {
            let host = state.member(current.host).filter(|host| !host.is_away);
            let is_open = host.is_some_and(|host| state.activity(host) != Activity::Out);
            return (!is_open)
                .then_some(self.usual_start())
                .filter(|_| state.has_server() || state.contenders().next().is_some());
        }
        let seated = Vec::from_iter(state.members.iter().filter(is_seated));
        let is_waiting =
            |member: &&Member| !is_seated(member) && state.activity(member) != Activity::Out;
        let somebody_waits = state.contenders().any(|member| is_waiting(&member));
        let present = seated.iter().filter(|member| !member.is_away).count();
        let has_gone = |id: &MemberId| state.member(*id).is_none();
        let is_stranded = if current.game.is_duel
            && current.lineup.iter().any(has_gone)
            && state.contenders().count() >= 2
        {
            // The next in the queue may not be let in before a new match.
            true
        } else if somebody_waits {
            present == 0
        } else {
            seated.is_empty()
                && state.has_server()
                && (state.people().next().is_none() || state.active_bots().is_empty())
        };
        is_stranded.then_some(Start::WhenGathered)
    }
}
