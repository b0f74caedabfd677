//! Turning intentions into commands, and allowing for the commands still on their way.

use std::collections::VecDeque;

use ticlock_fixed::Angle;
use ticlock_sim::{Buttons, State, Thing, TicCommand};

use crate::nav::Terrain;
use crate::point::{Point, degrees};
use crate::situation::{Pose, Situation};

/// The speed that one unit of a command's movement adds.
const THRUST: f32 = 1.0 / 32.0;
const FRICTION: f32 = 29.0 / 32.0;
/// No faster than a person holding the run key.
const MAX_FORWARD: f32 = 50.0;
const MAX_SIDE: f32 = 40.0;
/// A demo keeps only the high byte of a turn.
const TURN_UNIT: i16 = 256;
const TURN_UNIT_DEGREES: f32 = 360.0 / 256.0;
/// The share of what is left to turn that is turned each tic, which eases the view to a stop.
const TURN_EASING: f32 = 0.6;
const MAX_TICDUP: u32 = 9;

/// What a bot wants of its body.
#[derive(Clone, Copy, Debug, Default)]
pub struct Intent {
    pub velocity: Point,
    pub facing: Option<Angle>,
    pub buttons: Buttons,
}

#[derive(Clone, Debug, Default)]
pub struct Controls {
    /// Commands that have not finished running, each with its first tic.
    sent: VecDeque<(u32, TicCommand)>,
    /// The tics between the last three commands.
    gaps: [u32; 2],
}

impl Controls {
    /// The most tics that a bot looks ahead.
    pub const MAX_DELAY: u32 = 64;

    /// Starts on the command for `tic`, when the game is about to run `next_to_run`.
    pub fn begin(&mut self, next_to_run: u32, tic: u32) {
        self.sent.retain(|&(first, _)| first < tic);
        self.gaps = [self.gaps[1], self.sent.back().map_or(1, |&(last, _)| tic - last)];
        let oldest = next_to_run.max(tic.saturating_sub(Self::MAX_DELAY));
        while self.sent.get(1).is_some_and(|&(first, _)| first <= oldest) {
            self.sent.pop_front();
        }
    }

    pub fn remember(&mut self, tic: u32, command: TicCommand) {
        self.sent.push_back((tic, command));
    }

    /// For how many tics a command is held. One long gap is a stall, and two are ticdup.
    fn hold_tics(&self) -> f32 {
        self.gaps[0].min(self.gaps[1]).clamp(1, MAX_TICDUP) as f32
    }

    /// Where `body` will be at `tic`, if only walls interfere.
    pub fn foresee(&self, terrain: &Terrain, state: &State, body: &Thing, tic: u32) -> Pose {
        let mut pose =
            Pose { at: body.position.into(), velocity: body.momentum.into(), angle: body.angle };
        let dazed_until = state.tic.saturating_add(body.reaction.max(0) as u32);
        for tic in (dazed_until..tic).take(Self::MAX_DELAY as usize) {
            let running = self.sent.iter().rev().find(|&&(first, _)| first <= tic);
            let command = running.map(|&(_, command)| command).unwrap_or_default();
            pose.angle += angle_of(command.turn);
            let ahead = Point::along(pose.angle);
            let push = ahead * f32::from(command.forward) + ahead.right() * f32::from(command.side);
            let free = pose.velocity + push * THRUST;
            let moves = [free, Point::new(free.x, 0.0), Point::new(0.0, free.y)];
            let fits = |&step: &Point| terrain.walk(&state.level, pose.at, pose.at + step).is_ok();
            let step = moves.into_iter().find(fits).unwrap_or_default();
            (pose.at, pose.velocity) = (pose.at + step, step * FRICTION);
        }
        pose
    }

    pub fn express(&self, intent: Intent, now: &Situation) -> TicCommand {
        let (me, hold) = (now.me, self.hold_tics());
        let left = intent.facing.map_or(0.0, |facing| degrees(facing - me.angle));
        let limit = now.reflexes.turn_degrees_per_tic;
        let per_tic = (left * TURN_EASING.min(1.0 / hold)).clamp(-limit, limit);
        let turn = (per_tic / TURN_UNIT_DEGREES).round() as i16 * TURN_UNIT;

        let midway = Angle::from_signed(angle_of(turn).to_signed() / 2) * (hold as i32 + 1);
        let ahead = Point::along(me.angle + midway);
        let upkeep = intent.velocity * (1.0 - FRICTION);
        let correction = (intent.velocity * FRICTION - me.velocity) * (1.0 / (hold + 1.0));
        let push = (upkeep + correction) * (1.0 / THRUST);
        let (forward, side) = (push.dot(ahead), push.dot(ahead.right()));
        let excess = (forward.abs() / MAX_FORWARD).max(side.abs() / MAX_SIDE).max(1.0);
        TicCommand {
            forward: (forward / excess) as i8,
            side: (side / excess) as i8,
            turn,
            buttons: intent.buttons,
            cheat: None,
        }
    }
}

fn angle_of(turn: i16) -> Angle {
    Angle::from_signed(i32::from(turn) << 16)
}
