//! What every member of a room knows.

use std::fmt::Display;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use serde::{Deserialize, Serialize};
use ticlock_net::{MAX_SEATS, PlayerId, Profile, Rules, Seat, Sha1, clean_text, translate_address};
use ticlock_netplay::Prowess;
use ticlock_sim::{Mode, Settings, Team};
use ticlock_wad_tools::MapName;

use super::standings::RoomStandings;

/// How a member writes its own address, which it cannot know.
pub const OWN_ADDRESS: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::UNSPECIFIED), 0);
pub const MAX_MEMBERS: usize = 64;
pub const MAX_NAME_BYTES: usize = 32;
/// A duel with no limit would never reach the next in the queue.
const DUEL_FRAG_LIMIT: u16 = 10;

/// One run of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MemberId(#[serde(with = "postcard::fixint::le")] pub u64);

/// One of the room's matches. Two sides of a split room never make the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchId(pub u64);

/// A number that does not reveal those that it is made from.
pub fn derive(from: &impl Serialize) -> u64 {
    let hash = Sha1::of(&postcard::to_stdvec(from).expect("plain data always encodes"));
    u64::from_le_bytes(std::array::from_fn(|index| hash.0[index]))
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoomState {
    /// Counts matches, results and kicks. When a split room meets again, the side with more wins.
    pub progress: u32,
    /// Whoever has been there longest comes first.
    pub members: Vec<Member>,
    /// The same people, in the order that they get seats.
    pub queue: Vec<MemberId>,
    pub bots: Vec<Bot>,
    pub prowess: Prowess,
    pub leadership: Leadership,
    pub current: MatchPlan,
    /// The next match, while its host loads it.
    pub next: Option<MatchPlan>,
    /// Whether any match has started. Until then the room closes with its host.
    pub has_played: bool,
    pub rotation: Vec<MapName>,
    pub vote: Option<Vote>,
    pub standings: RoomStandings,
    pub banned: Vec<PlayerId>,
    /// In a private room, as the IPs of their private addresses.
    pub banned_keys: Vec<IpAddr>,
    /// Where the room's server was, if it has had one. In a private room no other key can be that.
    pub server: Option<SocketAddr>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub id: MemberId,
    pub player: PlayerId,
    pub name: String,
    /// As the holder of this state would reach it. Port 0 is the holder itself.
    pub address: SocketAddr,
    /// It is `ticlock serve`, and no person.
    pub is_server: bool,
    pub wants_to_play: bool,
    pub team: Option<Team>,
    /// The coordinator has not heard it lately.
    pub is_away: bool,
    pub part: Part,
}

impl Member {
    /// A person who has yet to join a match.
    pub fn new(profile: &Profile) -> Self {
        Self {
            id: MemberId(derive(&(profile.seed, "member"))),
            player: profile.player_id(),
            name: clean_text(&profile.name, MAX_NAME_BYTES),
            address: profile.private_address().unwrap_or(OWN_ADDRESS),
            is_server: false,
            wants_to_play: true,
            team: None,
            is_away: false,
            part: Part { of: MatchId(0), activity: Activity::Joining },
        }
    }
}

/// What a member has to do with one match.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    pub of: MatchId,
    pub activity: Activity,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Activity {
    /// It is connecting, or fetching files.
    Joining,
    InLobby,
    /// It has this seat, or is on its way back to it.
    Playing(Seat),
    Watching,
    /// It cannot take part.
    Out,
}

/// A bot, which runs on its owner's machine and leaves with it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bot {
    pub number: u8,
    pub owner: MemberId,
}

impl Bot {
    pub fn name(&self) -> String {
        format!("Bot {}", self.number)
    }
}

/// Who leads a room.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Leadership {
    /// Whoever has been there longest.
    #[default]
    Seniority,
    /// Only the person with this name.
    Named(String),
    /// Only a server's operator.
    Nobody,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchPlan {
    pub id: MatchId,
    /// Whose lobby gathers it, and whose files it is played with.
    pub host: MemberId,
    pub game: GameChoice,
    pub start: Start,
    /// Who gets a seat first.
    pub lineup: Vec<MemberId>,
    /// The maps of those files.
    pub maps: Vec<MapName>,
    /// The map that play has reached.
    pub map: MapName,
}

impl MatchPlan {
    /// Whether a newcomer must wait its turn, and not just take any seat that it finds free.
    pub fn has_queue(&self) -> bool {
        self.game.is_duel || self.lineup.len() >= self.game.seats().max(2)
    }
}

/// All that is chosen about a match but its files.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameChoice {
    pub settings: Settings,
    pub rules: Rules,
    /// Two play, the winner stays and the rest queue.
    pub is_duel: bool,
    /// How many it takes to start by itself.
    pub players: u8,
}

impl GameChoice {
    pub fn set_style(&mut self, style: Style) {
        let settings = &mut self.settings;
        settings.mode = match style {
            Style::Plain(mode) => mode,
            _ if settings.mode.is_deathmatch() => settings.mode,
            _ => Mode::Deathmatch,
        };
        (settings.house_rules.teams, self.is_duel) = (style == Style::Teams, style == Style::Duel);
        if self.is_duel && settings.time_limit.is_none() {
            settings.frag_limit.get_or_insert(DUEL_FRAG_LIMIT);
        }
    }

    pub fn style(&self) -> Style {
        if self.is_duel { Style::Duel } else { Style::of(&self.settings) }
    }

    pub fn seats(&self) -> usize {
        if self.is_duel { 2 } else { MAX_SEATS.min(self.rules.capacity.into()) }
    }

    pub fn summary(&self) -> String {
        format!("{} {}", self.settings.map, self.style())
    }
}

/// A way to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Style {
    /// One of Doom's own.
    Plain(Mode),
    /// Deathmatch in two teams.
    Teams,
    /// Deathmatch for two, where the winner stays.
    Duel,
}

impl Style {
    /// A game does not know that it is a duel.
    pub(crate) fn of(settings: &Settings) -> Self {
        if settings.has_teams() { Self::Teams } else { Self::Plain(settings.mode) }
    }
}

impl Display for Style {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Plain(mode) => mode.fmt(f),
            Self::Teams => f.write_str("teams"),
            Self::Duel => f.write_str("duel"),
        }
    }
}

/// When a lobby ends.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Start {
    /// When it is full and all are ready, or the leader says.
    WhenFull,
    WhenLeaderSays,
    /// As soon as those who are expected have come.
    WhenGathered,
    Now,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Vote {
    pub map: MapName,
    pub ayes: Vec<MemberId>,
    pub noes: Vec<MemberId>,
}

impl RoomState {
    pub fn member(&self, id: MemberId) -> Option<&Member> {
        self.members.iter().find(|member| member.id == id)
    }

    pub fn member_mut(&mut self, id: MemberId) -> Option<&mut Member> {
        self.members.iter_mut().find(|member| member.id == id)
    }

    /// Those who are here, less any server.
    pub fn people(&self) -> impl Iterator<Item = &Member> + Clone {
        self.members.iter().filter(|member| !member.is_server && !member.is_away)
    }

    pub fn has_server(&self) -> bool {
        self.members.iter().any(|member| member.is_server && !member.is_away)
    }

    pub fn leader(&self) -> Option<&Member> {
        self.people().find(|person| match &self.leadership {
            Leadership::Seniority => true,
            Leadership::Named(name) => person.name.eq_ignore_ascii_case(name),
            Leadership::Nobody => false,
        })
    }

    /// Those who are here and want to play, in the order that they get seats.
    pub fn contenders(&self) -> impl Iterator<Item = &Member> {
        let queue = self.queue.iter().filter_map(|&id| self.member(id));
        queue.filter(|member| member.wants_to_play && !member.is_away)
    }

    /// What `member` is doing about the current match.
    pub fn activity(&self, member: &Member) -> Activity {
        if member.part.of == self.current.id { member.part.activity } else { Activity::Joining }
    }

    pub fn is_under_way(&self) -> bool {
        let activities = self.members.iter().map(|member| self.activity(member));
        activities.into_iter().any(|it| matches!(it, Activity::Playing(_) | Activity::Watching))
    }

    /// The bots that play in the current match: those for whom the people leave a seat.
    pub fn active_bots(&self) -> &[Bot] {
        let is_in = |it: &&Member| {
            self.current.lineup.contains(&it.id)
                || !matches!(self.activity(it), Activity::Joining | Activity::Out)
        };
        let people = self.members.iter().filter(|it| it.wants_to_play).filter(is_in).count();
        let room = if self.people().next().is_some() {
            self.current.game.seats().saturating_sub(people)
        } else {
            0
        };
        &self.bots[..self.bots.len().min(room)]
    }

    /// Those whom `me` may need at a moment's notice, when nobody is left to introduce them: the
    /// next coordinators and, if it plays, the other players.
    pub fn contacts(&self, me: MemberId) -> Vec<SocketAddr> {
        const HEIRS: usize = 3;
        let present = || self.members.iter().filter(|member| !member.is_away);
        let players = Vec::from_iter(self.contenders().take(MAX_SEATS).map(|member| member.id));
        let is_close =
            |id: MemberId| players.contains(&id) || present().take(HEIRS).any(|it| it.id == id);
        let contacts = present().filter(|it| it.id != me && is_close(it.id) && is_close(me));
        contacts.map(|member| member.address).collect()
    }

    pub fn note_progress(&mut self) {
        self.progress = self.progress.saturating_add(1);
    }

    pub fn has_queue(&self) -> bool {
        self.current.has_queue()
    }

    /// Whether it is a member's turn for a seat that is free, or for the next that will be.
    pub fn may_take_seat(&self, id: MemberId) -> bool {
        let is_seated = |member: &&Member| matches!(self.activity(member), Activity::Playing(_));
        let free =
            self.current.game.seats().saturating_sub(self.members.iter().filter(is_seated).count());
        let waiting =
            self.contenders().filter(|it| !is_seated(it) && self.activity(it) != Activity::Out);
        let seated = self.contenders().filter(is_seated);
        waiting.take(free.max(1)).chain(seated).any(|member| member.id == id)
    }

    /// Whether the room, and not the game, decides what follows a tally.
    pub fn picks_next_map(&self) -> bool {
        self.current.game.is_duel || !self.rotation.is_empty()
    }

    pub fn adopt_from(&mut self, sender: SocketAddr) {
        self.members.truncate(MAX_MEMBERS);
        for member in &mut self.members {
            member.name = clean_text(&member.name, MAX_NAME_BYTES);
            member.address = translate_address(member.address, sender);
        }
        self.standings.clean();
    }
}
