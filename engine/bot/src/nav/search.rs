//! Dijkstra's search, which picks a destination and finds the way there in one pass.
//!
//! A shut door or a raised lift becomes passable once the search has reached a switch for it. The
//! way to that switch is then the first [`Leg`] of the route, and the rest is planned after it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use ticlock_sim::{Level, Player, Trigger};
use ticlock_wad_tools::map::{LineId, SectorId};

use super::NavMap;
use super::graph::{Approach, NodeId};
use super::terrain::Block;
use crate::point::Point;

// Costs are in map units of walking.
const WAITING_COST: u32 = 192;
const TELEPORT_COST: u32 = 256;
const AVOIDED_COST: u32 = 512;
/// Added to every route, so that a trifle at the bot's feet does not beat a prize nearby.
const SETTING_OUT_COST: u32 = 256;
const UNREACHED: u32 = u32::MAX;

/// A place worth going to.
#[derive(Clone, Copy, Debug)]
pub struct Candidate<T> {
    pub node: NodeId,
    pub worth: f32,
    pub goal: T,
}

/// A stretch that can be walked without setting anything off.
#[derive(Clone, Debug)]
pub struct Leg {
    pub nodes: Vec<NodeId>,
    pub finish: LegEnd,
}

/// What to do at the end of a [`Leg`].
#[derive(Clone, Copy, Debug)]
pub enum LegEnd {
    Arrive,
    Teleport(Approach),
    /// Set off a line to move this sector.
    Work(Approach, SectorId),
}

/// Where a bot has lately failed, with the tic at which it will have forgotten.
#[derive(Clone, Debug, Default)]
pub struct AvoidList {
    pub nodes: BTreeMap<NodeId, u32>,
    pub lines: BTreeMap<LineId, u32>,
    /// Sectors that were waited for in vain.
    pub sectors: BTreeMap<SectorId, u32>,
}

impl AvoidList {
    pub fn forget_old(&mut self, now: u32) {
        self.nodes.retain(|_, until| *until > now);
        self.lines.retain(|_, until| *until > now);
        self.sectors.retain(|_, until| *until > now);
    }
}

/// A step that may be blocked.
#[derive(Clone, Copy, Debug)]
struct Step {
    from: NodeId,
    to: NodeId,
    cost: u32,
    teleporter: Option<Approach>,
}

/// One search, for one player, of the level as it stands.
pub struct Search<'a> {
    nav_map: &'a NavMap,
    level: &'a Level,
    player: &'a Player,
    avoid_list: &'a AvoidList,
    costs: Vec<u32>,
    came_from: Vec<NodeId>,
    /// For the few nodes that take more than walking to reach, what it takes.
    errands: BTreeMap<NodeId, LegEnd>,
    /// The cheapest approach to each switch reached so far.
    switches: BTreeMap<LineId, Approach>,
    /// Steps that wait for a switch to be reached.
    blocked: Vec<(Step, Block)>,
    frontier: BinaryHeap<Reverse<(u32, NodeId)>>,
}

impl<'a> Search<'a> {
    pub fn new(
        nav_map: &'a NavMap,
        level: &'a Level,
        player: &'a Player,
        avoid_list: &'a AvoidList,
    ) -> Self {
        Self {
            nav_map,
            level,
            player,
            avoid_list,
            costs: vec![UNREACHED; nav_map.graph.node_count()],
            came_from: vec![NodeId::default(); nav_map.graph.node_count()],
            errands: BTreeMap::new(),
            switches: BTreeMap::new(),
            blocked: Vec::new(),
            frontier: BinaryHeap::new(),
        }
    }

    /// The candidate that gives most for its distance from `from`, and the first leg of the way.
    pub fn best<T: Copy>(
        mut self,
        from: Point,
        candidates: &[Candidate<T>],
    ) -> Option<(Candidate<T>, Leg)> {
        if candidates.is_empty() {
            return None;
        }
        self.start_at(from);
        let mut is_candidate = vec![false; self.costs.len()];
        candidates.iter().for_each(|candidate| is_candidate[candidate.node.index()] = true);
        let mut left = candidates.to_vec();
        let (mut best, mut best_rate, mut horizon) = (None, 0.0, UNREACHED);
        while let Some(Reverse((cost, node))) = self.frontier.pop() {
            if cost > horizon {
                break;
            } else if cost > self.costs[node.index()] {
                continue;
            }
            if is_candidate[node.index()] {
                for candidate in left.extract_if(.., |candidate| candidate.node == node) {
                    let rate = candidate.worth / (cost + SETTING_OUT_COST) as f32;
                    if rate > best_rate {
                        (best, best_rate) = (Some(candidate), rate);
                    }
                }
                let greatest = left.iter().map(|candidate| candidate.worth).fold(0.0, f32::max);
                horizon = ((greatest / best_rate) as u32).saturating_sub(SETTING_OUT_COST);
            }
            self.expand(node);
        }
        best.map(|candidate| (candidate, self.first_leg(candidate.node)))
    }

    fn start_at(&mut self, from: Point) {
        let NavMap { terrain, graph } = self.nav_map;
        for reach in [32.0, 96.0] {
            for node in graph.nodes_around(from, reach) {
                if terrain.walk(self.level, from, graph[node].at).is_ok() {
                    self.reach(node, node, (from.distance(graph[node].at) * 2.0) as u32, None);
                }
            }
            if !self.frontier.is_empty() {
                return;
            }
        }
    }

    fn expand(&mut self, from: NodeId) {
        let graph = &self.nav_map.graph;
        let penalty = if self.avoid_list.nodes.contains_key(&from) { AVOIDED_COST } else { 0 };
        let so_far = self.costs[from.index()] + penalty;
        for link in graph.links_from(from) {
            let (to, cost) = (link.to, so_far + u32::from(link.cost));
            if cost >= self.costs[to.index()] {
                continue;
            } else if link.changeable {
                self.try_step(Step { from, to, cost, teleporter: None }, graph[to].at);
            } else {
                self.reach(from, to, cost, None);
            }
        }
        for &approach in graph.approaches_from(from) {
            let line = approach.line;
            if self.level.line_special(line) == 0 || self.avoid_list.lines.contains_key(&line) {
                continue;
            }
            if let Some(to) = approach.landing {
                let cost = so_far + TELEPORT_COST;
                self.try_step(Step { from, to, cost, teleporter: Some(approach) }, approach.aim);
            } else if !self.switches.contains_key(&line) {
                self.try_switch(approach);
            }
        }
    }

    fn try_step(&mut self, step: Step, toward: Point) {
        let Step { from, to, cost, teleporter } = step;
        let errand = teleporter.map(LegEnd::Teleport);
        let NavMap { terrain, graph } = self.nav_map;
        let is_worth_waiting = |sector| !self.avoid_list.sectors.contains_key(&sector);
        match terrain.walk_as_planned(self.level, graph[from].at, toward) {
            Ok(_) => self.reach(from, to, cost, errand),
            Err(Block::Teleporter) if errand.is_some() => self.reach(from, to, cost, errand),
            Err(block) if terrain.shifting(self.level, block).is_some_and(is_worth_waiting) => {
                self.reach(from, to, cost + WAITING_COST / 4, errand);
            }
            Err(block) if !self.unblock(step, block) => self.blocked.push((step, block)),
            Err(_) => {}
        }
    }

    fn try_switch(&mut self, approach: Approach) {
        let NavMap { terrain, graph } = self.nav_map;
        let crossing = || terrain.walk(self.level, graph[approach.from].at, approach.aim);
        if approach.trigger != Trigger::Walk || crossing().is_ok() {
            self.switches.insert(approach.line, approach);
            let mut blocked = std::mem::take(&mut self.blocked);
            blocked.retain(|&(step, block)| !self.unblock(step, block));
            self.blocked = blocked;
        }
    }

    /// Takes a blocked step by way of a switch, and returns whether there was one.
    fn unblock(&mut self, step: Step, block: Block) -> bool {
        let NavMap { terrain, graph } = self.nav_map;
        // A switch does nothing for a sector that is already at work.
        let remedies = terrain.remedies(self.level, block);
        let idle = remedies.filter(|&(sector, _)| !self.level[sector].is_busy());
        let switches = idle.flat_map(|(sector, sector_move)| {
            let switches = terrain.sector_ranges[sector.index()].switches.iter();
            switches
                .filter(move |switch| switch.sector_move == sector_move)
                .map(move |it| (sector, it))
        });
        let has_key = |key| self.player.keys[key as usize];
        let errands = switches
            .filter(|(_, it)| it.role.lock.is_none_or(|lock| lock.keys().into_iter().any(has_key)))
            .filter_map(|(sector, switch)| {
                let approach = *self.switches.get(&switch.line)?;
                let back = graph[approach.from].at.distance(graph[step.from].at) as u32;
                Some((self.costs[approach.from.index()] + back, LegEnd::Work(approach, sector)))
            });
        let Some((detour, errand)) = errands.min_by_key(|&(cost, _)| cost) else { return false };
        self.reach(step.from, step.to, step.cost.max(detour) + WAITING_COST, Some(errand));
        true
    }

    fn reach(&mut self, from: NodeId, to: NodeId, cost: u32, errand: Option<LegEnd>) {
        let known = self.costs[to.index()];
        if known <= cost {
            return;
        }
        self.costs[to.index()] = cost;
        self.came_from[to.index()] = from;
        self.frontier.push(Reverse((cost, to)));
        if let Some(errand) = errand {
            self.errands.insert(to, errand);
        } else if known != UNREACHED {
            self.errands.remove(&to);
        }
    }

    /// Walks back from `end`, starting afresh at each errand. Costs fall all the way, so it ends.
    fn first_leg(&self, end: NodeId) -> Leg {
        let mut leg = Leg { nodes: Vec::new(), finish: LegEnd::Arrive };
        let mut node = end;
        loop {
            if let Some(&finish @ (LegEnd::Teleport(approach) | LegEnd::Work(approach, _))) =
                self.errands.get(&node)
            {
                (leg, node) = (Leg { nodes: Vec::new(), finish }, approach.from);
                continue;
            }
            leg.nodes.push(node);
            let before = self.came_from[node.index()];
            if before == node {
                leg.nodes.reverse();
                return leg;
            }
            node = before;
        }
    }
}
