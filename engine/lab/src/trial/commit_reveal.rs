//! Stop-and-wait lockstep in which nobody shows a command until everybody is bound to theirs.
//!
//! For each tic, a peer first sends a commitment: a hash of its command and of a random salt, without
//! which the few possible commands could all be tried. Once it holds everybody's, it reveals both.
//! With commitments off it reveals at once, and whoever waits can answer the others' commands.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use ticlock_net::{Command, Commands, Time};
use ticlock_sim::TICS_PER_SECOND;

use super::machines::{Machines, Protocol};
use crate::games::{LabGame, bytes_of, scramble};
use crate::log::{Content, Evidence, Lane, What};
use crate::scenario::{Cheat, Scenario};

/// A player who reneges plays fair until this tic, so that there is fair play to compare with.
const FIRST_RENEGED_TIC: u32 = TICS_PER_SECOND;

type Commitment = [u8; 32];

#[derive(Clone, Serialize, Deserialize)]
struct Opening {
    command: Vec<u8>,
    salt: Option<[u8; 16]>,
}

impl Opening {
    fn commitment(&self) -> Option<Commitment> {
        Some(Sha256::new().chain_update(self.salt?).chain_update(&self.command).finalize().into())
    }
}

/// What one player has said about one tic.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Said {
    commitment: Option<Commitment>,
    opening: Option<Opening>,
}

/// No peer is ever more than a tic ahead of another, so this is all that the receiver can lack.
#[derive(Serialize, Deserialize)]
pub struct Message {
    tic: u32,
    current: Said,
    previous: Option<Opening>,
}

#[derive(Default)]
struct Peer {
    cheat: Option<Cheat>,
    /// By tic and player, its own words included.
    said: BTreeMap<(u32, Lane), Said>,
    /// Its command for the next tic, until it is revealed.
    secret: Option<Opening>,
    next_command: Time,
    next_send: Time,
    told_of_wait: Option<u32>,
}

pub struct CommitReveal {
    commits: bool,
    seed: u64,
    peers: Vec<Peer>,
}

impl CommitReveal {
    pub fn new(scenario: &Scenario) -> Self {
        let machines = scenario.machines.iter().take(scenario.players);
        let peers = machines.map(|it| Peer { cheat: it.cheat, ..Peer::default() }).collect();
        Self { commits: scenario.commitments, seed: scenario.seed, peers }
    }

    /// The others of whom `me` has not heard `enough` about a tic.
    fn lacking(&self, me: Lane, tic: u32, enough: fn(&Said) -> bool) -> Vec<Lane> {
        let lacks =
            |&lane: &Lane| lane != me && !self.peers[me].said.get(&(tic, lane)).is_some_and(enough);
        (0..self.peers.len()).filter(lacks).collect()
    }

    fn revealed<C: Command>(&self, me: Lane, tic: u32) -> Commands<C> {
        std::array::from_fn(|lane| {
            Some(C::read(&self.peers[me].said.get(&(tic, lane))?.opening.as_ref()?.command))
        })
    }

    /// Swaps a cheater's command for the best answer to the others', if it has seen them all.
    fn answer<G: LabGame>(&self, io: &mut Machines<G>, me: Lane, tic: u32, command: &mut Vec<u8>) {
        let mut commands = self.revealed(me, tic);
        let has_seen = self.lacking(me, tic, |it| it.opening.is_some()).is_empty();
        let best = io.games[me].game.best_reply(me, &commands).filter(|_| has_seen);
        commands[me] = best;
        let known = best
            .map(|_| Evidence::Commands(commands.into_iter().flatten().map(bytes_of).collect()));
        io.write(me, What::LookedAhead { tic, saw_commands: best.is_some() }, known);
        *command = best.map_or(std::mem::take(command), bytes_of);
    }

    fn commit<G: LabGame>(&mut self, io: &mut Machines<G>, me: Lane, tic: u32) {
        let looks_ahead = self.peers[me].cheat == Some(Cheat::LookAhead);
        let has_spoken = |it: &Said| it.commitment.is_some() || it.opening.is_some();
        if looks_ahead && !self.lacking(me, tic, has_spoken).is_empty() {
            return;
        }
        let mut command = bytes_of(io.make_command(me));
        if looks_ahead {
            self.answer(io, me, tic, &mut command);
        }
        // The seed stands for the operating system's random numbers, so that a run can be repeated.
        let half = scramble(scramble(self.seed ^ me as u64) ^ u64::from(tic));
        let salt = (u128::from(half) << 64 | u128::from(scramble(half))).to_le_bytes();
        let (peer, opening) =
            (&mut self.peers[me], Opening { command, salt: self.commits.then_some(salt) });
        peer.said.insert((tic, me), Said { commitment: opening.commitment(), opening: None });
        peer.next_command = (peer.next_command + io.nodes[me].tic).max(io.now);
        (peer.secret, peer.next_send) = (Some(opening), io.now);
    }

    fn reveal<G: LabGame>(&mut self, io: &mut Machines<G>, me: Lane, tic: u32) {
        let reneges = self.peers[me].cheat == Some(Cheat::Renege) && tic >= FIRST_RENEGED_TIC;
        let is_ready = match reneges {
            true => self.lacking(me, tic, |it| it.opening.is_some()).is_empty(),
            false => {
                !self.commits || self.lacking(me, tic, |it| it.commitment.is_some()).is_empty()
            }
        };
        let Some(mut opening) = self.peers[me].secret.take_if(|_| is_ready) else { return };
        if reneges {
            self.answer(io, me, tic, &mut opening.command);
        }
        io.nodes[me].counters.nettics[me] = Some(tic + 1);
        let peer = &mut self.peers[me];
        (peer.said.entry((tic, me)).or_default().opening, peer.next_send) = (Some(opening), io.now);
    }

    /// It says everything again from time to time, in case of a loss.
    fn send<G: LabGame>(&mut self, io: &mut Machines<G>, me: Lane, tic: u32) {
        let own = |tic| self.peers[me].said.get(&(tic, me)).cloned();
        let (current, previous) = (own(tic), tic.checked_sub(1).and_then(own));
        let tics = match &current {
            Some(said) => Some(tic..tic + u32::from(said.opening.is_some())),
            None => tic.checked_sub(1).map(|last| last..tic),
        };
        let previous = previous.and_then(|said| said.opening);
        let message = Message { tic, current: current.unwrap_or_default(), previous };
        if let Some(tics) = tics {
            let content = Content::Commands { tics, wants: None, acknowledges: None };
            let others = (0..self.peers.len()).filter(|&to| to != me);
            others.for_each(|to| io.send(me, to, &message, content.clone()));
        }
        self.peers[me].next_send = io.now + io.nodes[me].tic * 5 / 4;
    }

    /// Runs the tic, unless somebody has revealed a command that it did not commit to.
    fn run<G: LabGame>(&mut self, io: &mut Machines<G>, me: Lane, tic: u32) {
        let holds = |it: &Said| it.opening.as_ref().and_then(Opening::commitment) == it.commitment;
        if let Some(&other) = self.lacking(me, tic, holds).first() {
            io.write(me, What::Caught { other, tic }, None);
            return io.stop(me, "refuses to play on");
        }
        io.run_tic(me, self.revealed(me, tic));
        self.peers[me].said.retain(|&(of, _), _| of >= tic);
    }
}

impl<G: LabGame> Protocol<G> for CommitReveal {
    type Message = Message;

    fn receive(&mut self, io: &mut Machines<G>, me: Lane, from: Lane, message: Message) {
        let previous = Said { commitment: None, opening: message.previous };
        for (tic, news) in
            [(message.tic.saturating_sub(1), previous), (message.tic, message.current)]
        {
            // The first word stands, or a commitment would bind nobody.
            let said = self.peers[me].said.entry((tic, from)).or_default();
            said.commitment = said.commitment.or(news.commitment);
            said.opening = said.opening.take().or(news.opening);
            let have = &mut io.nodes[me].counters.nettics[from];
            *have = said.opening.as_ref().map(|_| tic + 1).max(*have);
        }
    }

    fn act(&mut self, io: &mut Machines<G>, me: Lane) -> Time {
        let tic = io.nodes[me].counters.gametic;
        if io.nodes[me].counters.maketic == tic && io.now >= self.peers[me].next_command {
            self.commit(io, me, tic);
        }
        self.reveal(io, me, tic);
        if io.now >= self.peers[me].next_send {
            self.send(io, me, tic);
        }
        let Peer { next_command, next_send, .. } = self.peers[me];
        if io.nodes[me].counters.maketic == tic {
            return if next_command > io.now { next_command.min(next_send) } else { next_send };
        }
        let missing = self.lacking(me, tic, |it| it.opening.is_some());
        if missing.is_empty() && self.peers[me].secret.is_none() {
            self.run(io, me, tic);
            return io.now;
        }
        if self.peers[me].told_of_wait.replace(tic) != Some(tic) {
            io.write(me, What::Waiting { tic, missing }, None);
        }
        next_send
    }
}
