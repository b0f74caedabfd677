//! What a bot does with each tic of one life.

use fastrand::Rng;
use ticlock_sim::tables::Weapon;
use ticlock_sim::{Buttons, Thing};

use crate::aim::Aim;
use crate::controls::Intent;
use crate::perception::Perception;
use crate::planner::Planner;
use crate::situation::Situation;
use crate::steering::{self, Steering};
use crate::{goals, weapons};

/// With nobody in view, it holds the best weapon for this distance.
const USUAL_DISTANCE: f32 = 280.0;

#[derive(Clone, Debug, Default)]
pub struct Behaviour {
    perception: Perception,
    planner: Planner,
    steering: Steering,
    aim: Aim,
    /// The last tic in which a rocket already asked for may leave the tube.
    launch_tic: u32,
}

impl Behaviour {
    pub fn think(&mut self, now: &Situation, dice: &mut Rng) -> Intent {
        let intent = self.decide(now, dice);
        if intent.buttons.fires() && now.player.weapon == Weapon::RocketLauncher {
            self.launch_tic = now.tic + weapons::LAUNCH_TICS;
        } else if now.tic < self.launch_tic {
            // Turning away or running on now could put the rocket into a wall.
            return Intent { buttons: intent.buttons, ..Intent::default() };
        }
        intent
    }

    fn decide(&mut self, now: &Situation, dice: &mut Rng) -> Intent {
        if let Some(foe) = self.perception.foe(now) {
            return self.fight(now, foe, dice);
        }
        let mut intent = self.go_about(now, dice);
        if intent.buttons == Buttons::NONE && !self.planner.is_at_switch() {
            intent.buttons = weapons::choose(now, USUAL_DISTANCE);
        }
        intent
    }

    fn go_about(&mut self, now: &Situation, dice: &mut Rng) -> Intent {
        if let Some(velocity) = steering::escort(now).filter(|_| !self.planner.is_fetching()) {
            self.planner.linger(now);
            let facing = now.leader().map(|leader| leader.angle);
            return Intent { velocity, facing, ..Intent::default() };
        }
        let intent = self.planner.travel(now, self.perception.lead(now), dice);
        Intent { velocity: steering::sidestep(now, intent.velocity), ..intent }
    }

    /// A fit bot stands and fights. One that is hurt, ill armed or too far shoots as it goes.
    fn fight(&mut self, now: &Situation, foe: &Thing, dice: &mut Rng) -> Intent {
        let in_reach = weapons::can_reach(now, foe);
        let is_game = goals::is_fit(now) || steering::escort(now).is_some();
        let stands = is_game && in_reach || weapons::is_melee(now.player.weapon);
        let circling = stands.then(|| self.steering.circle(now, foe, dice)).flatten();
        let velocity = if let Some(velocity) = circling {
            self.planner.interrupt();
            velocity
        } else {
            let travel = self.go_about(now, dice);
            if !in_reach || self.planner.is_at_switch() {
                return travel;
            }
            travel.velocity
        };
        let (facing, fires) = self.aim.at(now, foe, dice);
        let trigger = if fires { Buttons::FIRE } else { Buttons::NONE };
        let buttons = trigger | weapons::choose(now, now.distance_to(foe));
        Intent { velocity, facing: Some(facing), buttons }
    }
}
