//! The peer-to-peer backend: the very netcode and game that a LAN match runs.

use std::sync::Arc;
use std::time::Duration;

use ticlock_net::sim::{self, Conditions, Match, Network, Record, Transit};
use ticlock_net::{HostOptions, JoinOptions, Offer, Rules, SyncMode, Tic, Time};
use ticlock_netplay::{MatchSetup, NetGame, Pilot};
use ticlock_sim::{Content, Event, Game};

use super::{Backend, Fault, LabError};
use crate::log::{Fate, Lane, Log, LogWriter, What};
use crate::scenario::{Model, Scenario, millis};

pub struct PeerToPeer {
    game: Match<NetGame>,
    writer: LogWriter,
    /// The network's number for the first packet in the log.
    first_id: Option<u64>,
}

impl PeerToPeer {
    /// The lobby fills at once, over a perfect network, so that lane `n` gets seat `n`.
    pub fn gather(
        scenario: &Scenario,
        content: &Arc<Content>,
        mut pilot: impl FnMut(Lane) -> Box<dyn Pilot>,
    ) -> Result<Self, LabError> {
        let setup = MatchSetup::new(scenario.game_settings(content));
        let mut rules = Rules::default();
        // A real match soon plays on without a slow or frozen peer, which would hide what it costs.
        rules.away_after = rules.timeout;
        rules.sync = match scenario.model {
            Model::StopAndWait | Model::Classic => SyncMode::Classic(scenario.classic_rules()),
            Model::Rollback => SyncMode::Rollback(scenario.rollback),
            _ => SyncMode::Lockstep,
        };
        let offer = Offer::new(rules, setup.to_bytes(), Vec::new());
        let mut hosting = HostOptions::new(offer, scenario.players);
        hosting.auto_start = false;

        let mut game = Match::new(scenario.seed, Conditions::default());
        for (lane, (name, machine)) in
            scenario.names().into_iter().zip(&scenario.machines).enumerate()
        {
            let mut profile = game.profile();
            (profile.name, profile.colour) = (name, lane as u8);
            profile.input_delay = machine.input_delay.unwrap_or(scenario.input_delay);
            let copy = NetGame::new(content.clone(), &setup, pilot(lane))?;
            match lane {
                0 => game.host(profile, hosting.clone(), copy)?,
                _ => game.join(profile, JoinOptions::new(Match::<NetGame>::address(0)), copy),
            };
            game.run_for(Duration::ZERO);
            game.nodes[lane].clock_rate = 1.0 + machine.drift_percent / 100.0;
            game.nodes[lane].tic_cost = millis(machine.tic_cost_ms);
        }
        game.start_log();
        game.nodes[0].peer.start();

        let mut writer = LogWriter::default();
        writer.content = Some(content.clone());
        writer.set_mode(rules.sync);
        Ok(Self { game, writer, first_id: None })
    }

    fn copy_log(&mut self) {
        for sim::Entry { time, node: lane, record, probe, .. } in self.game.take_log() {
            match record {
                Record::Sent { to, bytes, transit } => {
                    self.first_id.get_or_insert(transit.id);
                    let (due, fate) = arrival(transit);
                    let due = due.unwrap_or(time + self.game.network.link(lane, to).delay);
                    let packet = self.writer.packet((lane, to), (time, due), fate, bytes);
                    self.writer.write(time, lane, What::Sent(packet), probe);
                }
                Record::Received(id) => {
                    if let Some(packet) = self.first_id.and_then(|first| id.checked_sub(first)) {
                        self.writer.write(time, lane, What::Received(packet as usize), probe);
                    }
                }
                Record::Note(note) => self.writer.note(time, lane, note, probe),
                Record::Event(event) => self.writer.event(time, lane, &event, probe),
                _ => {}
            }
        }
    }

    fn write(&mut self, lane: Lane, what: What) {
        self.writer.write(self.game.now(), lane, what, self.game.nodes[lane].peer.probe());
    }
}

pub fn arrival(transit: Transit) -> (Option<Time>, Fate) {
    match transit.fate {
        sim::Fate::Arrives(time) if transit.resends > 0 => (Some(time), Fate::Resent),
        sim::Fate::Arrives(time) if transit.held_up => (Some(time), Fate::HeldUp),
        sim::Fate::Arrives(time) => (Some(time), Fate::Arrived),
        sim::Fate::Corrupted(time) => (Some(time), Fate::Damaged),
        sim::Fate::Blocked => (None, Fate::Blocked),
        _ => (None, Fate::Lost),
    }
}

impl Backend for PeerToPeer {
    fn network(&mut self) -> &mut Network {
        &mut self.game.network
    }

    fn run_until(&mut self, time: Time) {
        // A second at a time, so that the log is never held twice over.
        while self.game.now() < time {
            self.game.run_for((time - self.game.now()).min(Duration::from_secs(1)));
            self.copy_log();
        }
    }

    fn inject(&mut self, lane: Lane, fault: Fault) {
        let now = self.game.now();
        let node = &mut self.game.nodes[lane];
        let what = match fault {
            Fault::Crash => {
                node.crashed = true;
                What::Stopped("crashes, and says nothing to the others".to_owned())
            }
            Fault::Quit => {
                node.peer.leave();
                What::Scripted("quits".to_owned())
            }
            Fault::Freeze(duration) => {
                node.busy_until = now + duration;
                What::Scripted(format!("freezes for {} ms", duration.as_millis()))
            }
            Fault::FlipBit => {
                let tic = node.game.confirmed().state().tic;
                node.game.inject_desync_at(Tic(tic));
                What::Scripted(format!("will have one bit of its state flipped after tic {tic}"))
            }
        };
        self.write(lane, what);
    }

    fn remark(&mut self, lane: Lane, words: String) {
        self.write(lane, What::Scripted(words));
    }

    fn take_log(&mut self) -> Log {
        let log = &mut self.writer.log;
        let blank = Log { ticdup: log.ticdup, backup_tics: log.backup_tics, ..Log::default() };
        self.first_id = None;
        std::mem::replace(log, blank)
    }

    fn screen(&self, lane: Lane) -> &Game {
        self.game.nodes[lane].game.shown()
    }

    fn take_events(&mut self, lane: Lane) -> Vec<Event> {
        self.game.nodes[lane].game.take_events().collect()
    }
}
