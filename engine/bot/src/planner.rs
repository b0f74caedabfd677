//! Deciding where to go, and what to do when the way there fails.

use std::collections::BTreeMap;

use fastrand::Rng;
use ticlock_fixed::Angle;
use ticlock_sim::TICS_PER_SECOND;

use crate::controls::Intent;
use crate::goals::{self, Goal};
use crate::nav::{AvoidList, Candidate, LegEnd, NodeId, Search};
use crate::point::Point;
use crate::route_follower::{End, RouteFollower};
use crate::situation::Situation;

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
struct ActiveGoal {
    candidate: Candidate<Goal>,
    since: u32,
    stalls: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Planner {
    active_goal: Option<ActiveGoal>,
    route_follower: Option<RouteFollower>,
    rethink_tic: u32,
    avoid_list: AvoidList,
    /// Goals to leave alone, each until some tic.
    shunned: BTreeMap<NodeId, u32>,
    /// A blind dash to get free, and the tic at which it ends.
    blunder: (Intent, u32),
    last_position: Point,
}

impl Planner {
    /// Drops the route and the goal, to weigh them all again before the next step.
    pub fn interrupt(&mut self) {
        (self.active_goal, self.route_follower) = (None, None);
    }

    pub fn is_at_switch(&self) -> bool {
        self.route_follower.as_ref().is_some_and(RouteFollower::is_at_switch)
    }

    /// Whether it is on its way to an item.
    pub fn is_fetching(&self) -> bool {
        self.active_goal.is_some_and(|active_goal| active_goal.candidate.goal.is_item())
    }

    /// While there is nowhere to go, looks now and then for an item that has become worth having.
    pub fn linger(&mut self, now: &Situation) {
        self.interrupt();
        if now.tic >= self.rethink_tic {
            self.rethink_tic = now.tic + RETHINK_TICS;
            self.plan(now, goals::item_candidates(now).collect());
        }
    }

    /// The next step toward whatever is most worth having. `lead` is where a foe was last known.
    pub fn travel(&mut self, now: &Situation, lead: Option<NodeId>, dice: &mut Rng) -> Intent {
        let position = now.body.position.into();
        let jump = std::mem::replace(&mut self.last_position, position).distance(position);
        if jump > TELEPORT_JUMP {
            self.route_follower = None;
        }
        if now.tic < self.blunder.1 {
            return self.blunder.0;
        }
        self.review_active_goal(now);
        // A new route would start the wait afresh.
        let is_waiting = self.route_follower.as_ref().is_some_and(RouteFollower::is_waiting);
        let due = now.tic >= self.rethink_tic && !self.is_at_switch() && !is_waiting;
        if due || self.active_goal.is_none() {
            self.rethink_tic = now.tic + RETHINK_TICS;
            self.plan(now, goals::candidates(now, lead, dice));
        } else if self.route_follower.is_none() {
            self.plan(now, Vec::new());
        }
        match self.route_follower.as_mut().map(|route_follower| route_follower.steer(now)) {
            Some(Ok(intent)) => return intent,
            Some(Err(end)) => self.end_leg(now, end, dice),
            None => self.blunder(now, dice),
        }
        Intent { velocity: now.me.velocity, ..Intent::default() }
    }

    fn review_active_goal(&mut self, now: &Situation) {
        let Some(ActiveGoal { candidate, since, stalls }) = self.active_goal else { return };
        if stalls >= MAX_STALLS || now.tics_since(since) > GIVE_UP_TICS {
            self.abandon(now.tic + SETBACK_TICS);
        } else if !candidate.goal.still_stands(now) {
            self.abandon(now.tic);
        }
    }

    fn abandon(&mut self, until: u32) {
        self.shunned
            .extend(self.active_goal.take().map(|active_goal| (active_goal.candidate.node, until)));
        self.route_follower = None;
    }

    /// Sets out for the best of `candidates` and the present goal.
    fn plan(&mut self, now: &Situation, mut candidates: Vec<Candidate<Goal>>) {
        self.avoid_list.forget_old(now.tic);
        self.shunned.retain(|_, until| *until > now.tic);
        candidates.retain(|candidate| !self.shunned.contains_key(&candidate.node));
        candidates.extend(
            self.active_goal
                .map(|it| Candidate { worth: it.candidate.worth * LOYALTY, ..it.candidate }),
        );

        let search = Search::new(now.nav_map, now.level, now.player, &self.avoid_list);
        let Some((candidate, leg)) = search.best(now.me.at, &candidates) else {
            return self.abandon(now.tic + VISITED_TICS);
        };
        let same =
            self.active_goal.filter(|active_goal| active_goal.candidate.node == candidate.node);
        self.active_goal = same.or(Some(ActiveGoal { candidate, since: now.tic, stalls: 0 }));
        self.route_follower = Some(RouteFollower::new(leg, candidate.goal.at, now.tic));
    }

    fn end_leg(&mut self, now: &Situation, end: End, dice: &mut Rng) {
        self.route_follower = None;
        let until = now.tic + SETBACK_TICS;
        match end {
            End::Worked => {}
            End::Arrived => self.abandon(now.tic + VISITED_TICS),
            End::Failed(LegEnd::Arrive) => self.abandon(until),
            End::Failed(LegEnd::Teleport(approach) | LegEnd::Work(approach, _)) => {
                self.avoid_list.lines.insert(approach.line, until);
            }
            End::Waited(sector) => _ = self.avoid_list.sectors.insert(sector, until),
            End::Astray(node) => self.note_stall(node, until),
            End::Stalled(node) => {
                self.note_stall(node, until);
                self.blunder(now, dice);
            }
        }
    }

    fn note_stall(&mut self, node: NodeId, until: u32) {
        self.avoid_list.nodes.insert(node, until);
        if let Some(active_goal) = &mut self.active_goal {
            active_goal.stalls += 1;
        }
    }

    /// Dashes off at random, by a safe way if a few tries find one.
    fn blunder(&mut self, now: &Situation, dice: &mut Rng) {
        const DASH: f32 = 64.0;
        let ways = [(); 6].map(|()| Point::along(Angle::from_bits(dice.u32(..))) * DASH);
        let possible = |&way: &Point| {
            now.nav_map.terrain.walk(now.level, now.me.at, now.me.at + way * 0.5).is_ok()
        };
        let safe = ways.into_iter().find(|&way| now.is_safe(way));
        let way = safe.or_else(|| ways.into_iter().find(possible)).unwrap_or(ways[0] * 0.2);
        let intent = Intent { velocity: way * (1.0 / BLUNDER_TICS as f32), ..Intent::default() };
        self.blunder = (intent, now.tic + BLUNDER_TICS);
    }
}
