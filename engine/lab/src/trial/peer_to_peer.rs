//! The peer-to-peer backend: the very netcode and game that a LAN match runs.

use std::time::Duration;

use ticlock_net::sim::{self, Conditions, Match, Network, Record};
use ticlock_net::trace::{Note, Probe};
use ticlock_net::{Event, HostOptions, JoinOptions, Offer, Rules, SyncMode, Time};
use ticlock_netplay::MatchSetup;
use ticlock_sim::Game;

use super::auditor::Auditor;
use super::watched::Watched;
use super::{Backend, Fault, LabError, PacketIndex, arrival};
use crate::games::LabGame;
use crate::log::{Lane, Log, LogWriter, What};
use crate::scenario::{Model, Scenario, millis};

pub struct PeerToPeer<G: LabGame> {
    game: Match<Watched<G>>,
    auditor: Auditor,
    writer: LogWriter,
    packet_index: PacketIndex,
}

impl<G: LabGame> PeerToPeer<G> {
    /// The lobby fills at once, over a perfect network, so that lane `n` gets seat `n`.
    pub fn gather(
        scenario: &Scenario,
        setup: &MatchSetup,
        games: Vec<Watched<G>>,
    ) -> Result<Self, LabError> {
        let mut rules = Rules::default();
        // A real match soon plays on without a slow or frozen peer, which would hide what it costs.
        rules.away_after = scenario.away_after.unwrap_or(rules.timeout);
        rules.sync = match scenario.model {
            Model::StopAndWait | Model::Classic => SyncMode::Classic(scenario.classic_rules()),
            Model::Rollback => SyncMode::Rollback(scenario.rollback),
            _ => SyncMode::Lockstep,
        };
        let offer = Offer::new(rules, setup.to_bytes(), Vec::new());
        let mut hosting = HostOptions::new(offer, scenario.players);
        hosting.auto_start = false;

        let mut game = Match::new(scenario.seed, Conditions::default());
        for (lane, (name, copy)) in scenario.names().into_iter().zip(games).enumerate() {
            let machine = &scenario.machines[lane];
            let mut profile = game.profile();
            (profile.name, profile.colour) = (name, lane as u8);
            profile.input_delay = machine.input_delay.unwrap_or(scenario.input_delay);
            match lane {
                0 => game.host(profile, hosting.clone(), copy)?,
                _ => game.join(profile, JoinOptions::new(Match::<G>::address(0)), copy),
            };
            game.run_for(Duration::ZERO);
            game.nodes[lane].clock_rate = 1.0 + machine.drift_percent / 100.0;
            game.nodes[lane].tic_cost = millis(machine.tic_cost_ms);
        }
        game.start_log();
        game.nodes[0].peer.start();

        let mut writer = LogWriter::default();
        writer.set_mode(rules.sync);
        Ok(Self {
            game,
            auditor: Auditor::new(scenario.bug.is_some()),
            writer,
            packet_index: PacketIndex::default(),
        })
    }

    fn copy_log(&mut self) {
        for sim::Entry { time, node: lane, record, probe, .. } in self.game.take_log() {
            match record {
                Record::Sent { to, bytes, transit } => {
                    self.packet_index.sent(transit);
                    let (due, fate) = arrival(&self.game.network, time, (lane, to), transit);
                    let packet = self.writer.packet((lane, to), (time, due), fate, bytes);
                    self.writer.write(time, lane, What::Sent(packet), probe);
                }
                Record::Received(id) => {
                    if let Some(packet) = self.packet_index.of(id) {
                        self.writer.write(time, lane, What::Received(packet), probe);
                    }
                }
                Record::Note(note) => self.note(time, lane, note, probe),
                Record::Event(event) => self.event(time, lane, &event, probe),
                _ => {}
            }
        }
    }

    fn note(&mut self, time: Time, lane: Lane, note: Note, probe: Option<Probe>) {
        self.writer.note(time, lane, note, probe);
        let watched = &mut self.game.nodes[lane].game;
        let evidence = match note {
            Note::RolledBack { to, depth: 1.. } => watched.take_cause(to),
            Note::Ran(_) => {
                let sample = watched.samples.pop_front();
                sample.and_then(|it| self.auditor.observe::<G>(lane, it)).and_then(
                    |(what, evidence)| {
                        self.writer.write(time, lane, what, probe);
                        evidence
                    },
                )
            }
            _ => None,
        };
        evidence.into_iter().for_each(|evidence| self.writer.attach(evidence));
    }

    fn event(&mut self, time: Time, lane: Lane, event: &Event, probe: Option<Probe>) {
        self.writer.event(time, lane, event, probe);
        match event {
            Event::StatesSwapped(swap) => {
                let fields = self.game.nodes[lane].game.game.differences(swap);
                self.writer.compared(time, (lane, swap.seat.index()), fields, probe);
            }
            Event::Repaired { from, .. } => {
                self.writer.attach(self.auditor.repaired(lane, from.index()))
            }
            _ => {}
        }
    }
}

impl<G: LabGame> Backend for PeerToPeer<G> {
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
                What::frozen(duration)
            }
            Fault::Corrupt(how) => self.auditor.corrupt(lane, &mut node.game.game, how),
        };
        self.write(lane, what);
    }

    fn write(&mut self, lane: Lane, what: What) {
        self.writer.write(self.game.now(), lane, what, self.game.nodes[lane].peer.probe());
    }

    fn take_log(&mut self) -> Log {
        let log = &mut self.writer.log;
        let blank = Log { ticdup: log.ticdup, backup_tics: log.backup_tics, ..Log::default() };
        self.packet_index = PacketIndex::default();
        let (audit, score) = (Some(self.auditor.audit()), self.game.nodes[0].game.game.score());
        Log { audit, score, ..std::mem::replace(log, blank) }
    }

    fn screen(&self, lane: Lane) -> Option<&Game> {
        self.game.nodes.get(lane)?.game.game.screen()
    }

    fn sketch(&self, lane: Lane) -> Option<String> {
        self.game.nodes.get(lane)?.game.game.sketch()
    }

    fn take_events(&mut self, lane: Lane) -> Vec<ticlock_sim::Event> {
        self.game.nodes[lane].game.game.take_events()
    }
}
