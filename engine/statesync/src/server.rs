//! The one machine that plays the real game.

use ticlock_sim::{BySeat, Game, GameError, Seat, TICS_PER_SECOND, TicCommands, Turn};

use crate::feed::{Feed, Snapshot};
use crate::inbox::Inbox;
use crate::techniques::rewind::{self, History, Target};
use crate::techniques::snapshot;
use crate::wire::{self, Commands};
use crate::{Tally, Techniques};

/// How long the first tic waits for everybody's first commands.
const PATIENCE: u32 = 2 * TICS_PER_SECOND;
/// A client that is silent for this long loses its seat, until it speaks again.
const TIMEOUT: u32 = 3 * TICS_PER_SECOND;

struct Guest {
    seat: Seat,
    inbox: Inbox,
    feed: Feed,
    silent_for: u32,
}

pub struct Server {
    pub game: Game,
    pub history: History,
    techniques: Techniques,
    guests: Vec<Guest>,
    waited: u32,
}

/// How things stood as a player's turn began.
struct BeforeTurn {
    ammo: i32,
    targets: Vec<Target>,
}

impl Server {
    pub fn new(game: Game, techniques: Techniques) -> Self {
        let guest = |seat| Guest {
            seat,
            inbox: Inbox::default(),
            feed: Feed::new(seat, techniques),
            silent_for: 0,
        };
        let guests = game.state().settings.players().map(guest).collect();
        Self { game, history: History::default(), techniques, guests, waited: 0 }
    }

    pub fn receive(&mut self, client: usize, datagram: &[u8]) {
        let Some((commands, _)) = wire::open::<Commands>(datagram) else { return };
        let guest = &mut self.guests[client];
        guest.silent_for = 0;
        guest.inbox.receive(&commands);
        if let Some(tic) = commands.acknowledged {
            guest.feed.acknowledge(tic);
        }
    }

    /// Whether the match has begun. It begins with a command in hand to spare, against jitter.
    pub fn is_ready(&mut self) -> bool {
        let all_here = self.guests.iter().all(|guest| guest.inbox.queued() >= 2);
        self.waited = if all_here { PATIENCE } else { (self.waited + 1).min(PATIENCE) };
        self.waited == PATIENCE
    }

    pub fn tick(&mut self, tallies: &mut BySeat<Tally>) -> Result<(), GameError> {
        let (mut commands, mut view_tics) = (TicCommands::default(), BySeat::<u32>::default());
        for guest in self.guests.iter_mut().filter(|guest| guest.silent_for < TIMEOUT) {
            guest.silent_for += 1;
            let order = guest.inbox.take();
            (commands[guest.seat], view_tics[guest.seat]) = (Some(order.command), order.view_tic);
        }
        let mut before = None;
        self.game.tick_with(&commands, |game, turn| match turn {
            Turn::Begins(seat) if rewind::may_shoot(&game.state().players[seat]) => {
                before =
                    Some(BeforeTurn { ammo: ammo(game, seat), targets: rewind::targets(game) });
                if self.techniques.lag_compensation {
                    let shooter = game.state().players[seat].body;
                    rewind::arrange(game, self.history.at(view_tics[seat]), shooter);
                }
            }
            Turn::Begins(_) => {}
            Turn::Ends(seat) => {
                if let Some(before) = before.take() {
                    rewind::arrange(game, &before.targets, None);
                    score_shot(game, seat, &before, &mut tallies[seat]);
                }
            }
        })?;
        self.history.record(&self.game);
        Ok(())
    }

    /// The snapshots that are due now, each with its client.
    pub fn snapshots(&mut self) -> Vec<(usize, Snapshot)> {
        let is_due = snapshot::is_due(self.game.state().tic, self.techniques.snapshot_rate);
        let guests = self.guests.iter_mut().enumerate();
        guests
            .filter(|(_, guest)| is_due && guest.silent_for < TIMEOUT)
            .filter_map(|(client, it)| Some((client, it.feed.snapshot(&self.game, &it.inbox)?)))
            .collect()
    }
}

fn ammo(game: &Game, seat: Seat) -> i32 {
    game.state().players[seat].ammo.iter().sum()
}

fn score_shot(game: &Game, seat: Seat, before: &BeforeTurn, tally: &mut Tally) {
    let Some(shooter) = game.state().body(seat).filter(|_| ammo(game, seat) < before.ammo) else {
        return;
    };
    let victim = before.targets.iter().find_map(|target| {
        target.in_game(game).filter(|now| now.health < target.health && now.player != Some(seat))
    });
    tally.shots += 1;
    tally.hits += u32::from(victim.is_some());
    // A kill has already flattened the victim, which could hide it behind a mere step.
    let standing = |victim: &ticlock_sim::Thing| {
        let mut standing = *victim;
        standing.height = game.tables()[victim.kind].height;
        standing
    };
    let is_hidden = victim.is_some_and(|victim| !game.can_see(shooter, &standing(victim)));
    tally.hits_behind_cover += u32::from(is_hidden);
}
