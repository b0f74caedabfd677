//! The server's stream of snapshots to one client.

use std::collections::{BTreeMap, VecDeque};

use ticlock_sim::{Game, Seat};

use crate::command_queue::CommandQueue;
use crate::techniques::budget::Budget;
use crate::techniques::snapshot::{self, Key, Record, World};
use crate::techniques::{dead_reckoning, delta, effects, relevance};
use crate::wire::{self, Header};
use crate::{CourseChange, Omission, Techniques};

/// A header's count of commands is only true together with these.
const ESSENTIALS: [Key; 2] = [Key::LevelInfo, Key::Own];

/// How many of the records that were left out are named.
const NAMED_OMISSIONS: usize = 6;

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

/// What came of a snapshot's being due.
pub struct Outcome {
    /// There is none while the budget cannot afford one.
    pub snapshot: Option<Snapshot>,
    pub courses: Vec<CourseChange>,
    pub omission: Option<Omission>,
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

    pub fn snapshot(&mut self, game: &Game, command_queue: &CommandQueue) -> Outcome {
        let tic = game.state().tic;
        let courses = self.observe(game);
        self.in_flight.retain(|sent| tic - sent.tic < delta::BASELINE_LIFE);
        self.baseline.take_if(|sent| tic - sent.tic >= delta::BASELINE_LIFE);
        let (keys, room) = self.agenda(game);
        let snapshot = self.write(tic, keys.clone(), room, command_queue);

        let sent = snapshot.as_ref().and(self.in_flight.back()).map_or(0, |sent| sent.keys.len());
        let omission = (sent < keys.len()).then(|| Omission {
            client: self.seat.index(),
            room: room as u32,
            sent: sent as u32,
            waiting: (keys.len() - sent) as u32,
            first_waiting: keys[sent..]
                .iter()
                .take(NAMED_OMISSIONS)
                .map(|&key| self.name(key, game))
                .collect(),
        });
        Outcome { snapshot, courses, omission }
    }

    /// What a record is of, and how far from the player that is.
    fn name(&self, key: Key, game: &Game) -> (String, Option<u32>) {
        let name = match (key, self.wanted.get(&key)) {
            (_, Some(Record::Thing(entity))) => {
                let name = entity.player.map(|seat| format!("player {}", seat.index() + 1));
                let eyes = game.state().body(self.seat).map(|body| body.position);
                let away = eyes.map(|eyes| snapshot::distance(eyes, entity.position) as u32);
                return (name.unwrap_or_else(|| format!("{:?}", entity.kind)), away);
            }
            (Key::Thing(_), _) => "a thing that is gone or hidden".to_owned(),
            (Key::LevelInfo, _) => "the level".to_owned(),
            (Key::Own, _) => "its own player".to_owned(),
            (Key::Rival(seat), _) => format!("player {}'s health and score", seat.index() + 1),
            (Key::Sector(_), _) => "a door, lift or light".to_owned(),
        };
        (name, None)
    }

    /// Writes as many of `keys` as fit in `room`, unless too few do.
    fn write(
        &mut self,
        tic: u32,
        mut keys: Vec<Key>,
        room: usize,
        command_queue: &CommandQueue,
    ) -> Option<Snapshot> {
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

    fn observe(&mut self, game: &Game) -> Vec<CourseChange> {
        let mut world = snapshot::describe(game, self.seat);
        if self.techniques.local_effects {
            effects::leave_out(&mut world);
        }
        if self.techniques.relevance {
            relevance::leave_out_hidden(&mut world, game, self.seat);
        }
        let courses =
            dead_reckoning::steady(&mut world, &self.wanted, game, self.seat, &self.techniques);

        let is_news =
            |key: &&Key| !self.techniques.deltas || world.get(key) != self.wanted.get(key);
        let gone = self.wanted.keys().filter(|key| !world.contains_key(key));
        let news = world.keys().filter(is_news).chain(gone);
        self.unconfirmed.extend(news.map(|&key| (key, game.state().tic)));
        self.wanted = world;
        courses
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
