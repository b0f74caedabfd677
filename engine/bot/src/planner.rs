//! Deciding where to go, and what to do when the way there fails.

use std::collections::BTreeMap;

use fastrand::Rng;
use ticlock_fixed::Angle;
use ticlock_sim::TICS_PER_SECOND;

use crate::controls::Intent;
use crate::journey::{End, Journey};
use crate::nav::{Finish, NodeId, Search, Setbacks, Wish};
use crate::point::Point;
use crate::situation::Situation;
use crate::wants::{self, Goal};

const RETHINK_TICS: u32 = 4 * TICS_PER_SECOND;
const GIVE_UP_TICS: u32 = 30 * TICS_PER_SECOND;
const SETBACK_TICS: u32 = 20 * TICS_PER_SECOND;
/// Long enough for a pickup to show in the state, whatever the delay.
const VISITED_TICS: u32 = 3 * TICS_PER_SECOND;
const BLUNDER_TICS: u32 = 12;
const MAX_STALLS: u32 = 4;
/// How much better another goal must be before the present one is dropped for it.
const LOYALTY: f32 = 1.5;
/// No running player moves this far between two commands.
const TELEPORT_JUMP: f32 = 200.0;

#[derive(Clone, Copy, Debug)]
struct Quest {
    wish: Wish<Goal>,
    since: u32,
    stalls: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Planner {
    quest: Option<Quest>,
    journey: Option<Journey>,
    rethink_tic: u32,
    setbacks: Setbacks,
    /// Goals to leave alone, each until some tic.
    shunned: BTreeMap<NodeId, u32>,
    /// A blind dash to get free, and the tic at which it ends.
    blunder: (Intent, u32),
    last_position: Point,
}

impl Planner {
    /// Drops the route and the goal, to weigh them all again before the next step.
    pub fn interrupt(&mut self) {
        (self.quest, self.journey) = (None, None);
    }

    pub fn is_at_switch(&self) -> bool {
        self.journey.as_ref().is_some_and(Journey::is_at_switch)
    }

    /// Whether it is on its way to an item.
    pub fn is_fetching(&self) -> bool {
        self.quest.is_some_and(|quest| quest.wish.goal.is_item())
    }

    /// While there is nowhere to go, looks now and then for an item that has become worth having.
    pub fn linger(&mut self, now: &Situation) {
        self.interrupt();
        if now.tic >= self.rethink_tic {
            self.rethink_tic = now.tic + RETHINK_TICS;
            self.plan(now, wants::item_wishes(now).collect());
        }
    }

    /// The next step toward whatever is most worth having. `lead` is where a foe was last known.
    pub fn travel(&mut self, now: &Situation, lead: Option<NodeId>, dice: &mut Rng) -> Intent {
        let position = now.body.position.into();
        let jump = std::mem::replace(&mut self.last_position, position).distance(position);
        if jump > TELEPORT_JUMP {
            self.journey = None;
        }
        if now.tic < self.blunder.1 {
            return self.blunder.0;
        }
        self.review_quest(now);
        let due = now.tic >= self.rethink_tic && !self.is_at_switch();
        if due || self.quest.is_none() {
            self.rethink_tic = now.tic + RETHINK_TICS;
            self.plan(now, wants::wishes(now, lead, dice));
        } else if self.journey.is_none() {
            self.plan(now, Vec::new());
        }
        match self.journey.as_mut().map(|journey| journey.steer(now)) {
            Some(Ok(intent)) => return intent,
            Some(Err(end)) => self.end_leg(now, end, dice),
            None => self.blunder(now, dice),
        }
        Intent { velocity: now.me.velocity, ..Intent::default() }
    }

    fn review_quest(&mut self, now: &Situation) {
        let Some(Quest { wish, since, stalls }) = self.quest else { return };
        if stalls >= MAX_STALLS || now.tics_since(since) > GIVE_UP_TICS {
            self.abandon(now.tic + SETBACK_TICS);
        } else if !wish.goal.still_stands(now) {
            self.abandon(now.tic);
        }
    }

    fn abandon(&mut self, until: u32) {
        self.shunned.extend(self.quest.take().map(|quest| (quest.wish.node, until)));
        self.journey = None;
    }

    /// Sets out for the best of `wishes` and the present goal.
    fn plan(&mut self, now: &Situation, mut wishes: Vec<Wish<Goal>>) {
        self.setbacks.forget_old(now.tic);
        self.shunned.retain(|_, until| *until > now.tic);
        wishes.retain(|wish| !self.shunned.contains_key(&wish.node));
        wishes.extend(self.quest.map(|it| Wish { worth: it.wish.worth * LOYALTY, ..it.wish }));

        let search = Search::new(now.atlas, now.level, now.player, &self.setbacks);
        let Some((wish, leg)) = search.best(now.me.at, &wishes) else {
            return self.abandon(now.tic + VISITED_TICS);
        };
        let same = self.quest.filter(|quest| quest.wish.node == wish.node);
        self.quest = same.or(Some(Quest { wish, since: now.tic, stalls: 0 }));
        self.journey = Some(Journey::new(leg, wish.goal.at, now.tic));
    }

    fn end_leg(&mut self, now: &Situation, end: End, dice: &mut Rng) {
        self.journey = None;
        let until = now.tic + SETBACK_TICS;
        match end {
            End::Worked => {}
            End::Arrived => self.abandon(now.tic + VISITED_TICS),
            End::Failed(Finish::Arrive) => self.abandon(until),
            End::Failed(Finish::Teleport(approach) | Finish::Work(approach, _)) => {
                self.setbacks.lines.insert(approach.line, until);
            }
            End::Astray(node) => self.note_stall(node, until),
            End::Stalled(node) => {
                self.note_stall(node, until);
                self.blunder(now, dice);
            }
        }
    }

    fn note_stall(&mut self, node: NodeId, until: u32) {
        self.setbacks.nodes.insert(node, until);
        if let Some(quest) = &mut self.quest {
            quest.stalls += 1;
        }
    }

    /// Dashes off at random, by a safe way if a few tries find one.
    fn blunder(&mut self, now: &Situation, dice: &mut Rng) {
        const DASH: f32 = 64.0;
        let ways = [(); 6].map(|()| Point::along(Angle::from_bits(dice.u32(..))) * DASH);
        let possible = |&way: &Point| {
            now.atlas.terrain.walk(now.level, now.me.at, now.me.at + way * 0.5).is_ok()
        };
        let safe = ways.into_iter().find(|&way| now.is_safe(way));
        let way = safe.or_else(|| ways.into_iter().find(possible)).unwrap_or(ways[0] * 0.2);
        let intent = Intent { velocity: way * (1.0 / BLUNDER_TICS as f32), ..Intent::default() };
        self.blunder = (intent, now.tic + BLUNDER_TICS);
    }
}
