//! Carrying out what members ask.

use anyhow::{Context, Result, ensure};
use ticlock_net::transport::is_private;
use ticlock_net::{MAX_CHAT_BYTES, clean_text};
use ticlock_netplay::seat_of;
use ticlock_sim::Team;

use super::Coordinator;
use crate::room::command::{Command, LeaderCommand, MAX_ROTATION};
use crate::room::state::{Activity, Bot, Leadership, Member, Start};
use crate::room::wire::Update;

const MAX_BANNED: usize = 256;

impl Coordinator {
    pub(super) fn obey(&mut self, member: &Member, command: Command) -> Result<()> {
        match command {
            Command::Say(text) => self.chat(member, &text, false),
            Command::SayToTeam(text) => self.chat(member, &text, true),
            Command::CallVote(map) => self.call_vote(member, map)?,
            Command::Vote(aye) => self.vote(member.id, aye)?,
            Command::JoinTeam(team) => {
                self.state.member_mut(member.id).into_iter().for_each(|it| it.team = team);
                if self.state.is_under_way() {
                    self.tell(member.id, "You will change teams with the next match.");
                }
            }
            Command::WantToPlay(wants) => self.want_to_play(member, wants)?,
            Command::Lead(command) => {
                self.check_leads(member)?;
                self.lead(member, command)?;
            }
        }
        Ok(())
    }

    pub(super) fn check_leads(&self, member: &Member) -> Result<()> {
        let leader = self.state.leader();
        let who = leader.map_or("the server's operator", |leader| &leader.name);
        ensure!(
            member.is_server || leader == Some(member),
            "Only {who} can do that, but anybody can call a vote on the map."
        );
        Ok(())
    }

    fn chat(&mut self, from: &Member, text: &str, is_to_team: bool) {
        let seat = |member: &Member| match self.state.activity(member) {
            Activity::Playing(seat) => Some(seat),
            _ => None,
        };
        // Without teams, the players are one side and the spectators another.
        let has_teams = self.state.current.game.settings.house_rules.teams;
        let side =
            |member: &Member| seat(member).map(|seat| has_teams.then(|| Team::of(seat_of(seat))));
        let (name, text) = (from.name.clone(), clean_text(text, MAX_CHAT_BYTES));
        let line = Update::Chat { seat: seat(from), name, text, is_to_team };
        let listeners =
            self.state.members.iter().filter(|it| !is_to_team || side(it) == side(from));
        let lines = Vec::from_iter(listeners.map(|member| (Some(member.id), line.clone())));
        self.outbox.extend(lines);
    }

    fn want_to_play(&mut self, member: &Member, wants: bool) -> Result<()> {
        ensure!(!member.is_server, "A server has no seat.");
        if member.wants_to_play == wants {
            return Ok(());
        }
        self.state.member_mut(member.id).into_iter().for_each(|it| it.wants_to_play = wants);
        self.send_to_back(member.id);
        match self.state.activity(member) {
            Activity::Playing(_) if !wants => {
                self.tell(member.id, "You will watch from the next match.")
            }
            _ if wants => self.announce(format!("{} wants to play.", member.name)),
            _ => self.announce(format!("{} is watching.", member.name)),
        }
        Ok(())
    }

    fn lead(&mut self, leader: &Member, command: LeaderCommand) -> Result<()> {
        let (mut game, mut start) = (self.game_so_far(), self.usual_start());
        match command {
            LeaderCommand::Map(map) => game.settings.map = self.known_map(map)?,
            LeaderCommand::Restart => start = Start::WhenGathered,
            LeaderCommand::Next => game.settings.map = self.next_map(),
            LeaderCommand::Lobby => start = Start::WhenLeaderSays,
            LeaderCommand::Mode(style) => game.set_style(style),
            LeaderCommand::Skill(skill) => game.settings.skill = skill,
            LeaderCommand::FragLimit(limit) => game.settings.frag_limit = limit,
            LeaderCommand::TimeLimit(limit) => game.settings.time_limit = limit,
            other => return self.manage(leader, other),
        }
        self.propose(game, start, None);
        Ok(())
    }

    /// The commands that start no match.
    fn manage(&mut self, leader: &Member, command: LeaderCommand) -> Result<()> {
        match command {
            LeaderCommand::Start => {
                ensure!(
                    !self.state.is_under_way(),
                    "The match has started; restart begins it again."
                );
                self.state.next.as_mut().unwrap_or(&mut self.state.current).start = Start::Now;
            }
            LeaderCommand::Rotation(maps) => {
                let maps = maps.into_iter().take(MAX_ROTATION).map(|map| self.known_map(map));
                self.state.rotation = maps.collect::<Result<_>>()?;
                let names = Vec::from_iter(self.state.rotation.iter().map(ToString::to_string));
                self.announce(match names.is_empty() {
                    true => "The maps follow in their own order.".to_owned(),
                    false => format!("The maps are {}.", names.join(", ")),
                });
            }
            LeaderCommand::Kick(name) => self.kick(leader, &name)?,
            LeaderCommand::AddBot => self.add_bot()?,
            LeaderCommand::RemoveBot => {
                _ = self.state.bots.pop().context("There is no bot to remove.")?
            }
            LeaderCommand::BotSkill(prowess) => {
                self.state.prowess = prowess;
                self.announce(format!("The bots' skill is {prowess}."));
            }
            LeaderCommand::Leader(leadership) => self.hand_over(leader, leadership)?,
            _ => {}
        }
        Ok(())
    }

    fn add_bot(&mut self) -> Result<()> {
        let state = &mut self.state;
        let seats = state.current.game.seats();
        ensure!(
            state.contenders().count() + state.bots.len() < seats,
            "All {seats} seats are taken."
        );
        let number = (1..).find(|&number| state.bots.iter().all(|bot| bot.number != number));
        state.bots.push(Bot { number: number.unwrap_or_default(), owner: self.me });
        Ok(())
    }

    fn named(&self, name: &str) -> Result<Member> {
        let people = || self.state.members.iter().filter(|member| !member.is_server);
        let exact = people().find(|member| member.name == name);
        let found =
            exact.or_else(|| people().find(|member| member.name.eq_ignore_ascii_case(name)));
        found
            .cloned()
            .with_context(|| format!("Nobody here is called {name:?}; who lists the names."))
    }

    fn kick(&mut self, leader: &Member, name: &str) -> Result<()> {
        if let Some(bot) =
            self.state.bots.iter().position(|bot| bot.name().eq_ignore_ascii_case(name))
        {
            self.state.bots.remove(bot);
            return Ok(());
        }
        let member = self.named(name)?;
        ensure!(member.id != leader.id, "You cannot kick yourself; leave instead.");
        self.outbox.push((Some(member.id), Update::Kicked));
        self.remove(member.id);
        // Two programs can share a key and a name, and the other has done nothing.
        if self.state.members.iter().all(|other| other.player != member.player) {
            self.state.banned.insert(0, member.player);
            self.state.banned.truncate(MAX_BANNED);
        }
        let key = member.address.ip();
        if is_private(member.address) && self.state.members.iter().all(|it| it.address.ip() != key)
        {
            self.state.banned_keys.insert(0, key);
            self.state.banned_keys.truncate(MAX_BANNED);
        }
        self.state.note_progress();
        self.announce(format!("{} was kicked by {}.", member.name, leader.name));
        Ok(())
    }

    /// An operator sets the rule. A person passes the lead on, by making another the most senior.
    fn hand_over(&mut self, leader: &Member, leadership: Leadership) -> Result<()> {
        match leadership {
            _ if leader.is_server => {
                self.state.leadership = leadership;
                match (self.state.leader(), self.state.leadership.clone()) {
                    (None, Leadership::Named(name)) => {
                        self.announce(format!("Nobody leads until {name} comes."))
                    }
                    (None, Leadership::Nobody) => self.announce("Nobody leads."),
                    _ => {}
                }
            }
            Leadership::Named(name) if self.state.leadership == Leadership::Seniority => {
                let heir = self.named(&name)?.id;
                self.state.members.sort_by_key(|member| (!member.is_server, member.id != heir));
            }
            _ => anyhow::bail!("Only a server's operator can do that."),
        }
        Ok(())
    }
}
