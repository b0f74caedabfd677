//! The client and server backend: `ticlock-statesync`'s teaching model.

use std::time::Duration;

use ticlock_net::Time;
use ticlock_net::sim::Network;
use ticlock_netplay::Pilot;
use ticlock_sim::{Event, Game};
use ticlock_statesync::{Deed, Note, Payload, Session};

use super::{Backend, Fault, PacketIndex, packet};
use crate::log::{self, Entry, Lane, Log, What};
use crate::scenario::{Scenario, millis};

pub struct ClientServer {
    session: Session,
    log: Log,
    packet_index: PacketIndex,
}

impl ClientServer {
    pub fn start(
        scenario: &Scenario,
        game: Game,
        pilot: impl FnMut(Lane) -> Box<dyn Pilot>,
    ) -> Self {
        let mut session = Session::new(game, scenario.techniques(), scenario.seed, pilot);
        for (lane, machine) in scenario.machines.iter().enumerate().take(scenario.players + 1) {
            session.set_tic_length(lane, millis(machine.tic_ms().max(machine.tic_cost_ms)));
        }
        session.take_notes();
        Self { session, log: Log::default(), packet_index: PacketIndex::default() }
    }

    fn copy_notes(&mut self) {
        for Note { time, node: lane, deed, .. } in self.session.take_notes() {
            if let Some(what) = self.translate(time, lane, deed) {
                self.log.entries.push(Entry::new(time, lane, what));
            }
        }
    }

    fn translate(&mut self, time: Time, lane: Lane, deed: Deed) -> Option<What> {
        Some(match deed {
            Deed::Sent { to, bytes, payload, transit } => {
                let content = match payload {
                    Payload::Commands(tics) => {
                        log::Content::Commands { tics, wants: None, acknowledges: None }
                    }
                    Payload::Snapshot { tic, updates } => {
                        log::Content::Snapshot { tic, updates: updates as u32 }
                    }
                    _ => log::Content::Message("unknown".to_owned()),
                };
                self.packet_index.sent(transit);
                let network = &self.session.network;
                self.log.packets.push(packet(network, time, (lane, to), transit, content, bytes));
                What::Sent(self.log.packets.len() - 1)
            }
            Deed::Received(id) => What::Received(self.packet_index.of(id)?),
            Deed::Made(number) => What::Made(number),
            Deed::Drew(number) => What::Drew(number),
            Deed::Corrected(units) if units >= 0.5 => What::Corrected(units.round() as u32),
            Deed::Ran(tic) => What::Served(tic),
            Deed::Shot(shot) => What::Judged(shot.into()),
            Deed::Steered(change) => What::Steered(change.into()),
            Deed::LeftOut(omission) => What::LeftOut(omission.into()),
            _ => return None,
        })
    }
}

impl Backend for ClientServer {
    fn network(&mut self) -> &mut Network {
        &mut self.session.network
    }

    fn run_until(&mut self, time: Time) {
        while self.session.now() < time {
            let outcome =
                self.session.run_until(time.min(self.session.now() + Duration::from_secs(1)));
            self.copy_notes();
            if let Err(error) = outcome {
                let server = self.session.server_node();
                (0..=server).for_each(|lane| self.session.freeze(lane, Duration::MAX));
                self.write(server, What::Stopped(format!("ends the match: {error}")));
            }
        }
    }

    fn inject(&mut self, lane: Lane, fault: Fault) {
        let what = match fault {
            Fault::Crash | Fault::Quit => {
                self.session.freeze(lane, Duration::MAX);
                What::Stopped("stops, and says nothing".to_owned())
            }
            Fault::Freeze(duration) => {
                self.session.freeze(lane, duration);
                What::frozen(duration)
            }
            Fault::Corrupt(_) => {
                self.session.corrupt(lane);
                What::Scripted("has one bit of its game flipped".to_owned())
            }
        };
        self.write(lane, what);
    }

    fn write(&mut self, lane: Lane, what: What) {
        self.log.entries.push(Entry::new(self.session.now(), lane, what));
    }

    fn take_log(&mut self) -> Log {
        self.packet_index = PacketIndex::default();
        Log { ticdup: 1, clients: self.session.take_tallies(), ..std::mem::take(&mut self.log) }
    }

    fn screen(&self, lane: Lane) -> Option<&Game> {
        Some(self.session.screen(lane))
    }

    fn screen_with_ghosts(&self, lane: Lane) -> Option<Game> {
        Some(self.session.screen_with_ghosts(lane))
    }

    fn take_events(&mut self, lane: Lane) -> Vec<Event> {
        self.session.take_events(lane)
    }
}
