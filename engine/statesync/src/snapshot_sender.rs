//! The server's stream of snapshots to one client.

use std::collections::{BTreeMap, VecDeque};

use ticlock_sim::{Game, Seat};

use crate::Techniques;
use crate::command_queue::CommandQueue;
use crate::techniques::budget::Budget;
use crate::techniques::snapshot::{self, Key, World};
use crate::techniques::{dead_reckoning, delta, effects, relevance};
use crate::wire::{self, Header};

/// A header's count of commands is only true together with these.
const ESSENTIALS: [Key; 2] = [Key::LevelInfo, Key::Own];

struct Sent {
    tic: u32,
    /// Its baseline with its records applied, which both ends can work out.
    world: World,
    keys: Vec<Key>,
}

pub struct Snapshot {
    pub bytes: Vec<u8>,
    /// How many things it has news of.
    pub updates: usize,
}

pub struct SnapshotSender {
    seat: Seat,
    techniques: Techniques,
    /// What the client should know.
    wanted: World,
    /// The records that it may not, and the tic at which each last changed.
    unconfirmed: BTreeMap<Key, u32>,
    in_flight: VecDeque<Sent>,
    baseline: Option<Sent>,
    budget: Option<Budget>,
}

impl SnapshotSender {
    pub fn new(seat: Seat, techniques: Techniques) -> Self {
        Self {
            seat,
            techniques,
            wanted: World::new(),
            unconfirmed: BTreeMap::new(),
            in_flight: VecDeque::new(),
            baseline: None,
            budget: techniques.budget.map(|bytes| Budget::new(bytes, techniques.snapshot_rate)),
        }
    }

    pub fn acknowledge(&mut self, tic: u32) {
        let Some(index) = self.in_flight.iter().position(|sent| sent.tic == tic) else { return };
        self.baseline = self.in_flight.drain(..=index).next_back();
        for key in self.baseline.iter().flat_map(|sent| &sent.keys) {
            if self.unconfirmed.get(key).is_some_and(|&changed| changed <= tic) {
                self.unconfirmed.remove(key);
            }
        }
    }

    /// The next snapshot, unless the budget cannot afford one yet.
    pub fn snapshot(&mut self, game: &Game, command_queue: &CommandQueue) -> Option<Snapshot> {
        let tic = game.state().tic;
        self.observe(game);
        self.in_flight.retain(|sent| tic - sent.tic < delta::BASELINE_LIFE);
        self.baseline.take_if(|sent| tic - sent.tic >= delta::BASELINE_LIFE);
        let (mut keys, room) = self.agenda(game);

        let baseline = self.baseline.as_ref().filter(|_| self.techniques.deltas);
        let mut world = baseline.map(|sent| sent.world.clone()).unwrap_or_default();
        let baseline_age = baseline.map(|sent| tic - sent.tic);
        let header = Header {
            tic,
            baseline_age,
            obeyed: command_queue.obeyed,
            queued: command_queue.queued(),
        };
        let mut bytes = wire::encode(&header);
        if bytes.len() + wire::SEAL_SIZE > room {
            return None;
        }
        for index in 0..keys.len() {
            let (key, before) = (keys[index], bytes.len());
            delta::write(&mut bytes, key, self.wanted.get(&key), &world);
            if bytes.len() + wire::SEAL_SIZE > room {
                // Save up, so that the essentials alone never use the whole budget.
                if keys[..index].iter().all(|key| ESSENTIALS.contains(key)) {
                    return None;
                }
                bytes.truncate(before);
                keys.truncate(index);
                break;
            }
            delta::apply(&mut world, key, self.wanted.get(&key).cloned());
        }

        let bytes = wire::seal(bytes);
        if let Some(budget) = &mut self.budget {
            budget.spend(bytes.len(), &keys);
        }
        let updates = keys.iter().filter(|key| matches!(key, Key::Thing(_))).count();
        self.in_flight.push_back(Sent { tic, world, keys });
        Some(Snapshot { bytes, updates })
    }

    fn observe(&mut self, game: &Game) {
        let mut world = snapshot::describe(game, self.seat);
        if self.techniques.local_effects {
            effects::leave_out(&mut world);
        }
        if self.techniques.relevance {
            relevance::leave_out_hidden(&mut world, game, self.seat);
        }
        dead_reckoning::steady(&mut world, &self.wanted, game, &self.techniques);

        let is_news =
            |key: &&Key| !self.techniques.deltas || world.get(key) != self.wanted.get(key);
        let gone = self.wanted.keys().filter(|key| !world.contains_key(key));
        let news = world.keys().filter(is_news).chain(gone);
        self.unconfirmed.extend(news.map(|&key| (key, game.state().tic)));
        self.wanted = world;
    }

    /// What to send, in order, and how many bytes there are to send it in.
    fn agenda(&mut self, game: &Game) -> (Vec<Key>, usize) {
        let waiting = self.unconfirmed.keys().copied();
        let (mut keys, mut rest): (Vec<_>, Vec<_>) =
            waiting.partition(|key| ESSENTIALS.contains(key));
        let viewer = game.state().body(self.seat).map(|body| body.position).unwrap_or_default();
        let room = self.budget.as_mut().map(|budget| budget.plan(&mut rest, &self.wanted, viewer));
        keys.append(&mut rest);
        (keys, room.unwrap_or(usize::MAX))
    }
}
