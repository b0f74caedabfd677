//! The one machine that plays the real game.

use ticlock_sim::{BySeat, Game, GameError, Seat, TICS_PER_SECOND, TicCommands, Turn};

use crate::command_queue::CommandQueue;
use crate::decisions::point;
use crate::snapshot_sender::{Outcome, SnapshotSender};
use crate::techniques::lag_compensation::{self, History, LONGEST_REWIND, Target};
use crate::techniques::snapshot;
use crate::wire::{self, Commands};
use crate::{Hit, Shot, Tally, Techniques};

/// How long the first tic waits for everybody's first commands.
const PATIENCE: u32 = 2 * TICS_PER_SECOND;
/// A client that is silent for this long loses its seat, until it speaks again.
const TIMEOUT: u32 = 3 * TICS_PER_SECOND;

struct ClientSlot {
    seat: Seat,
    command_queue: CommandQueue,
    snapshot_sender: SnapshotSender,
    silent_for: u32,
}

pub struct Server {
    pub game: Game,
    pub history: History,
    techniques: Techniques,
    slots: Vec<ClientSlot>,
    waited: u32,
}

/// How things stood as a player's turn began.
struct BeforeTurn {
    ammo: i32,
    targets: Vec<Target>,
}

impl Server {
    pub fn new(game: Game, techniques: Techniques) -> Self {
        let slot = |seat| ClientSlot {
            seat,
            command_queue: CommandQueue::default(),
            snapshot_sender: SnapshotSender::new(seat, techniques),
            silent_for: 0,
        };
        let slots = game.state().settings.players().map(slot).collect();
        Self { game, history: History::default(), techniques, slots, waited: 0 }
    }

    pub fn receive(&mut self, client: usize, datagram: &[u8]) {
        let Some((commands, _)) = wire::open::<Commands>(datagram) else { return };
        let slot = &mut self.slots[client];
        slot.silent_for = 0;
        slot.command_queue.receive(&commands);
        if let Some(tic) = commands.acknowledged {
            slot.snapshot_sender.acknowledge(tic);
        }
    }

    /// Whether the match has begun. It begins with a command in hand to spare, against jitter.
    pub fn is_ready(&mut self) -> bool {
        let all_here = self.slots.iter().all(|slot| slot.command_queue.queued() >= 2);
        self.waited = if all_here { PATIENCE } else { (self.waited + 1).min(PATIENCE) };
        self.waited == PATIENCE
    }

    /// Returns the shots that it judged.
    pub fn tick(&mut self, tallies: &mut BySeat<Tally>) -> Result<Vec<Shot>, GameError> {
        let (mut commands, mut view_tics) = (TicCommands::default(), BySeat::<u32>::default());
        for slot in self.slots.iter_mut().filter(|slot| slot.silent_for < TIMEOUT) {
            slot.silent_for += 1;
            let input = slot.command_queue.take();
            (commands[slot.seat], view_tics[slot.seat]) = (Some(input.command), input.view_tic);
        }
        let (mut before, mut shots, tic) = (None, Vec::new(), self.game.state().tic);
        self.game.tick_with(&commands, |game, turn| match turn {
            Turn::Begins(seat) if lag_compensation::may_shoot(&game.state().players[seat]) => {
                before = Some(BeforeTurn {
                    ammo: ammo(game, seat),
                    targets: lag_compensation::targets(game),
                });
                if self.techniques.lag_compensation {
                    let shooter = game.state().players[seat].body;
                    lag_compensation::arrange(game, self.history.at(view_tics[seat]), shooter);
                }
            }
            Turn::Begins(_) => {}
            Turn::Ends(seat) => {
                let Some(before) = before.take() else { return };
                let has_fired = ammo(game, seat) < before.ammo;
                let hit = end_turn(game, seat, &before);
                if has_fired {
                    let behind = tic.saturating_sub(view_tics[seat]).min(LONGEST_REWIND);
                    let is_rewound = self.techniques.lag_compensation;
                    shots.push(Shot { client: seat.index(), tic, behind, is_rewound, hit });
                    tallies[seat].shots += 1;
                    tallies[seat].hits += u32::from(hit.is_some());
                    tallies[seat].hits_behind_cover +=
                        u32::from(hit.is_some_and(|it| it.is_covered));
                }
            }
        })?;
        self.history.record(&self.game);
        Ok(shots)
    }

    /// The snapshots that are due now, each with its client.
    pub fn snapshots(&mut self) -> Vec<(usize, Outcome)> {
        let is_due = snapshot::is_due(self.game.state().tic, self.techniques.snapshot_rate);
        let slots = self.slots.iter_mut().enumerate();
        slots
            .filter(|(_, slot)| is_due && slot.silent_for < TIMEOUT)
            .map(|(client, it)| {
                (client, it.snapshot_sender.snapshot(&self.game, &it.command_queue))
            })
            .collect()
    }
}

fn ammo(game: &Game, seat: Seat) -> i32 {
    game.state().players[seat].ammo.iter().sum()
}

/// Puts the targets back where they really are, and returns the one that the turn hurt.
fn end_turn(game: &mut Game, seat: Seat, before: &BeforeTurn) -> Option<Hit> {
    let victim = before.targets.iter().find(|target| {
        target
            .in_game(game)
            .is_some_and(|now| now.health < target.health && now.player != Some(seat))
    });
    let sighting = |game: &Game| {
        let mut standing = *victim?.in_game(game)?;
        // A kill has already flattened the victim, which could hide it behind a mere step.
        standing.height = game.tables()[standing.kind].height;
        Some((standing, game.can_see(game.state().body(seat)?, &standing)))
    };
    let judged = sighting(game);
    lag_compensation::arrange(game, &before.targets, None);
    let ((then, was_seen), (now, is_seen)) = judged.zip(sighting(game))?;
    Some(Hit {
        client: now.player.map(Seat::index),
        judged_at: point(then.position),
        now_at: point(now.position),
        moved: snapshot::distance(then.position, now.position).round() as u32,
        is_covered: was_seen && !is_seen,
    })
}
