//! Walking one leg of a route, and doing what waits at its end.

use ticlock_sim::{Buttons, TICS_PER_SECOND, Trigger};
use ticlock_wad_tools::map::SectorId;

use crate::controls::Intent;
use crate::nav::{Block, Leg, LegEnd, NodeId};
use crate::point::{Point, degrees};
use crate::situation::Situation;
use crate::weapons;

const TOP_SPEED: f32 = 17.0;
const CREEP_SPEED: f32 = 4.0;
/// A player can stop within this many tics' travel.
const BRAKING_TICS: f32 = 4.5;
/// How far ahead corners are cut.
const LOOKAHEAD: f32 = 144.0;
const AT_NODE: f32 = 10.0;
const NEAR_NODE: f32 = 28.0;
const USE_RANGE: f32 = 64.0;
const ASTRAY_TICS: u32 = 6;
const STALL_TICS: u32 = 30;
/// Longer than a lift rests. A stopped platform, or a door that shuts for 30 seconds, is also busy.
const PATIENCE_TICS: u32 = 5 * TICS_PER_SECOND;
const FINISH_TICS: u32 = 60;
/// Pressing a door twice shuts it again.
const PRESS_INTERVAL_TICS: u32 = 20;

/// Why a leg is over.
#[derive(Clone, Copy, Debug)]
pub enum End {
    Arrived,
    /// The door or lift is moving, so the way beyond it can be found.
    Worked,
    /// The bot has been pushed off its route, or the level has changed.
    Astray(NodeId),
    /// Something that the map does not show is in the way.
    Stalled(NodeId),
    /// This sector is at work, and has not let the bot by in good time.
    Waited(SectorId),
    /// What should have happened at the end did not.
    Failed(LegEnd),
}

#[derive(Clone, Debug)]
pub struct RouteFollower {
    leg: Leg,
    destination: Point,
    /// The node being walked to, and the furthest that has been.
    next: usize,
    furthest: usize,
    progress_tic: u32,
    on_course_tic: u32,
    waiting_since: Option<u32>,
    finishing_since: Option<u32>,
    pressed_tic: Option<u32>,
}

impl RouteFollower {
    /// `leg` has at least one node.
    pub fn new(leg: Leg, destination: Point, tic: u32) -> Self {
        Self {
            leg,
            destination,
            next: 0,
            furthest: 0,
            progress_tic: tic,
            on_course_tic: tic,
            waiting_since: None,
            finishing_since: None,
            pressed_tic: None,
        }
    }

    pub fn steer(&mut self, now: &Situation) -> Result<Intent, End> {
        if matches!(self.leg.finish, LegEnd::Work(_, sector) if now.level[sector].is_busy()) {
            return Err(End::Worked);
        }
        if let Some(since) = self.finishing_since {
            let overdue = now.tics_since(since) > FINISH_TICS + now.delay;
            return if overdue { Err(End::Failed(self.leg.finish)) } else { self.finish(now) };
        }
        self.advance(now);
        self.check_course(now)?;
        let way = self.place(now, self.next) - now.me.at;
        if self.next + 1 == self.leg.nodes.len() && way.length() < NEAR_NODE {
            self.finishing_since = Some(now.tic);
        }
        let speed = (self.straight_run(now) / BRAKING_TICS).clamp(CREEP_SPEED, TOP_SPEED);
        let view = self.place(now, self.next + 2) - now.me.at;
        Ok(Intent { velocity: way.resized(speed), facing: Some(view.angle()), ..Intent::default() })
    }

    pub fn is_at_switch(&self) -> bool {
        self.finishing_since.is_some() && matches!(self.leg.finish, LegEnd::Work(..))
    }

    /// Whether a door or lift is in its way, and at work.
    pub fn is_waiting(&self) -> bool {
        self.waiting_since.is_some()
    }

    /// Where a node is. Past the last comes the point of the whole leg.
    fn place(&self, now: &Situation, index: usize) -> Point {
        match (self.leg.nodes.get(index), self.leg.finish) {
            (Some(&node), _) => now.nav_map.graph[node].at,
            (None, LegEnd::Arrive) => self.destination,
            (None, LegEnd::Teleport(approach) | LegEnd::Work(approach, _)) => approach.aim,
        }
    }

    fn advance(&mut self, now: &Situation) {
        let at = now.me.at;
        while self.next + 1 < self.leg.nodes.len() {
            let (node, after) = (self.place(now, self.next), self.place(now, self.next + 1));
            let distance = at.distance(node);
            let walk = || now.nav_map.terrain.walk(now.level, at, after);
            let passed = at.distance(after) < node.distance(after);
            let moves_on = distance < LOOKAHEAD
                && match walk() {
                    Ok(walk) => !walk.risky || distance < NEAR_NODE || passed,
                    Err(Block::Wall | Block::Teleporter) => distance < AT_NODE / 2.0,
                    Err(_) => distance < AT_NODE,
                };
            if !moves_on {
                break;
            }
            self.next += 1;
        }
        if self.next > self.furthest || now.body.reaction > 0 {
            (self.furthest, self.progress_tic, self.waiting_since) = (self.next, now.tic, None);
        }
    }

    fn check_course(&mut self, now: &Situation) -> Result<(), End> {
        let walk = |index| now.nav_map.terrain.walk(now.level, now.me.at, self.place(now, index));
        match walk(self.next).map_err(|block| now.nav_map.terrain.shifting(now.level, block)) {
            Ok(_) => self.on_course_tic = now.tic,
            Err(Some(sector)) => {
                if now.tics_since(*self.waiting_since.get_or_insert(now.tic)) > PATIENCE_TICS {
                    return Err(End::Waited(sector));
                }
                (self.on_course_tic, self.progress_tic) = (now.tic, now.tic);
            }
            // Momentum has carried it wide of a corner.
            Err(None) => {
                if let Some(index) = (0..self.next).rev().take(5).find(|&it| walk(it).is_ok()) {
                    self.next = index;
                }
            }
        }
        if now.tics_since(self.progress_tic) > STALL_TICS + now.delay {
            Err(End::Stalled(self.leg.nodes[self.next]))
        } else if now.tics_since(self.on_course_tic) > ASTRAY_TICS + now.delay {
            Err(End::Astray(self.leg.nodes[self.next]))
        } else {
            Ok(())
        }
    }

    /// How far the route goes on in the direction in which the bot is heading.
    fn straight_run(&self, now: &Situation) -> f32 {
        const MAX_SWERVE: f32 = 20.0;
        let way = self.place(now, self.next) - now.me.at;
        let ahead = way.resized(1.0);
        (self.next + 1..self.next + 3)
            .map(|index| self.place(now, index) - now.me.at)
            .take_while(|offset| offset.dot(ahead.right()).abs() < MAX_SWERVE)
            .map(|offset| offset.dot(ahead))
            .fold(way.length(), f32::max)
    }

    fn finish(&mut self, now: &Situation) -> Result<Intent, End> {
        let end = self.place(now, self.leg.nodes.len());
        let way = end - now.me.at;
        let heading = |way: Point| Intent {
            velocity: way.resized(2.0 * CREEP_SPEED),
            facing: Some(way.angle()),
            ..Intent::default()
        };
        match self.leg.finish {
            LegEnd::Arrive if way.x.abs().max(way.y.abs()) < NEAR_NODE => Err(End::Arrived),
            LegEnd::Arrive => Ok(heading(way)),
            LegEnd::Teleport(approach) | LegEnd::Work(approach, _) => {
                let start = now.nav_map.graph[approach.from].at;
                Ok(match approach.trigger {
                    Trigger::Walk => heading(way + (end - start).resized(16.0)),
                    trigger => Intent {
                        velocity: (start + (end - start) * 0.25 - now.me.at) * (1.0 / BRAKING_TICS),
                        facing: Some(way.angle()),
                        buttons: self.press(now, way, trigger),
                    },
                })
            }
        }
    }

    fn press(&mut self, now: &Situation, way: Point, trigger: Trigger) -> Buttons {
        const SQUARELY_DEGREES: f32 = 10.0;
        let reach = now.me.at + Point::along(now.me.angle) * (USE_RANGE + NEAR_NODE);
        let ready = way.length() < USE_RANGE - AT_NODE
            && degrees(way.angle() - now.me.angle).abs() < SQUARELY_DEGREES
            && self
                .pressed_tic
                .is_none_or(|it| now.tics_since(it) > PRESS_INTERVAL_TICS + now.delay)
            && !now.nav_map.terrain.has_exit_switch_between(now.me.at, reach);
        match trigger {
            _ if !ready => Buttons::NONE,
            Trigger::Shoot => weapons::shoot_switch(now),
            _ => {
                self.pressed_tic = Some(now.tic);
                Buttons::USE
            }
        }
    }
}
