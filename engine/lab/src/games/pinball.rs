//! Balls among round bumpers, chased by the players' discs.
//!
//! A round bumper widens any error in a ball's path, so the least difference between two machines
//! soon shows. The rules are deterministic until a [`Bug`] is switched on.

use serde::{Deserialize, Serialize};
use ticlock_fixed::{Fixed, Vec2};
use ticlock_net::{Commands, Tic};

use super::small::{COLOURS, Local, Rules};
use super::{Corruption, scramble};

const TABLE: Vec2 = Vec2::from_ints(320, 240);
const BALLS: usize = 6;
const BALL_RADIUS: i32 = 4;
const BALL_SPEED: i32 = 6;
const BUMPER_RADIUS: i32 = 20;
const DISC_RADIUS: i32 = 11;
const BUMPERS: [(i32, i32); 8] =
    [(60, 52), (160, 48), (260, 52), (108, 120), (212, 120), (60, 188), (160, 192), (260, 188)];

/// A way in which something local leaks into the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bug {
    /// Bounces use floats, and every other machine keeps the steps of a sum at double precision.
    Float,
    /// The balls move in the order of a hash table, whose key differs on each machine.
    HashOrder,
    /// A machine picks a sound for its own player's hits with the game's random numbers.
    StrayDraw,
}

impl Bug {
    pub const ALL: &[(&str, Option<Self>)] = &[
        ("none", None),
        ("float", Some(Self::Float)),
        ("hash-order", Some(Self::HashOrder)),
        ("stray-draw", Some(Self::StrayDraw)),
    ];
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Pinball {
    balls: [Ball; BALLS],
    discs: Vec<Disc>,
    seed: u64,
    /// How many random numbers have been drawn.
    draws: u32,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Ball {
    position: Vec2,
    velocity: Vec2,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Disc {
    position: Vec2,
    hits: u32,
}

fn dot(one: Vec2, other: Vec2) -> Fixed {
    one.x * other.x + one.y * other.y
}

fn length(vector: Vec2) -> Fixed {
    let [x, y] = [vector.x, vector.y].map(|part| i64::from(part.to_bits()));
    Fixed::from_bits((x * x + y * y).isqrt() as i32)
}

fn resized(vector: Vec2, size: i32) -> Vec2 {
    let length = length(vector).max(Fixed::EPSILON);
    Vec2::new(vector.x * size / length, vector.y * size / length)
}

/// Keeps a coordinate `margin` inside the table. Returns which way is back in, or 0.
fn confine(value: &mut Fixed, side: Fixed, margin: i32) -> i32 {
    let before = *value;
    *value = before.clamp(Fixed::from_int(margin), side - Fixed::from_int(margin));
    (*value - before).to_bits().signum()
}

impl Ball {
    fn roll(&mut self) {
        self.position += self.velocity;
        let across = (&mut self.position.x, &mut self.velocity.x, TABLE.x);
        for (position, speed, side) in
            [across, (&mut self.position.y, &mut self.velocity.y, TABLE.y)]
        {
            let inward = confine(position, side, BALL_RADIUS);
            *speed = if inward == 0 { *speed } else { speed.abs() * inward };
        }
    }

    /// Returns whether it hit the circle.
    fn bounce(&mut self, centre: Vec2, radius: i32, local: Local) -> bool {
        let (offset, reach) = (self.position - centre, radius + BALL_RADIUS);
        if length(offset) >= Fixed::from_int(reach) || dot(offset, self.velocity) >= Fixed::ZERO {
            return false;
        }
        if local.bug == Some(Bug::Float) {
            self.bounce_in_floats(centre, reach, local.lane % 2 == 1);
        } else {
            let normal = resized(offset, 1);
            self.position = centre + resized(offset, reach);
            self.velocity = self.velocity - normal * (dot(self.velocity, normal) * 2);
        }
        true
    }

    /// Whether each step is rounded to single precision, as SSE does, or only the results, as an x87
    /// may, is up to a C compiler. Both are spelled out here, so that any platform shows the same.
    fn bounce_in_floats(&mut self, centre: Vec2, reach: i32, is_wide: bool) {
        let step = |value: f64| if is_wide { value } else { f64::from(value as f32) };
        let dot = |one: [f64; 2], other: [f64; 2]| {
            step(step(one[0] * other[0]) + step(one[1] * other[1]))
        };
        let floats = |vector: Vec2| [vector.x, vector.y].map(Fixed::to_f64);
        let offset = floats(self.position - centre);
        let normal = offset.map(|part| step(part / step(dot(offset, offset).sqrt())));
        let along_normal = |from: Vec2, distance: f64| {
            let sums = [0, 1].map(|axis| floats(from)[axis] + step(normal[axis] * distance));
            let [x, y] = sums.map(|sum| Fixed::from_bits((sum as f32 * 65536.0) as i32));
            Vec2::new(x, y)
        };
        self.velocity = along_normal(self.velocity, -2.0 * dot(floats(self.velocity), normal));
        self.position = along_normal(centre, reach.into());
    }
}

impl Pinball {
    /// A small push in any direction, from the random numbers that all machines share.
    fn random_push(&mut self) -> Vec2 {
        self.draws = self.draws.wrapping_add(1);
        let bits = scramble(self.seed ^ u64::from(self.draws));
        let part = |bits: u64| Fixed::from_bits((bits as i16).into());
        Vec2::new(part(bits), part(bits >> 16))
    }

    fn move_ball(&mut self, index: usize, local: Local) {
        let mut ball = self.balls[index];
        ball.roll();
        for (x, y) in BUMPERS {
            if ball.bounce(Vec2::from_ints(x, y), BUMPER_RADIUS, local) {
                ball.velocity = resized(ball.velocity + self.random_push(), BALL_SPEED);
            }
        }
        for lane in 0..self.discs.len() {
            if ball.bounce(self.discs[lane].position, DISC_RADIUS, local) {
                self.discs[lane].hits += 1;
                if local.bug == Some(Bug::StrayDraw) && lane == local.lane {
                    self.random_push();
                }
            }
        }
        self.balls[index] = ball;
    }
}

impl Rules for Pinball {
    /// How far to move across and down.
    type Command = [u8; 2];
    const MOVER: &str = "ball";

    fn new(players: usize, seed: u64) -> Self {
        let ball = |index: usize| Ball {
            position: Vec2::from_ints(35 + 50 * index as i32, 12),
            velocity: Vec2::ZERO,
        };
        let disc = |lane: usize| Disc {
            position: Vec2::from_ints(320 * (lane as i32 + 1) / (players as i32 + 1), 226),
            hits: 0,
        };
        let (balls, discs) = (std::array::from_fn(ball), (0..players).map(disc).collect());
        let mut game = Self { balls, discs, seed: scramble(seed), draws: 0 };
        for index in 0..BALLS {
            game.balls[index].velocity = resized(game.random_push(), BALL_SPEED);
        }
        game
    }

    fn play(&self, local: Local, _: Tic) -> [u8; 2] {
        let here = self.discs[local.lane].position;
        let ways = self.balls.iter().map(|ball| ball.position - here);
        let way = ways.min_by_key(|&way| length(way)).unwrap_or_default();
        [way.x, way.y].map(|part| (part.round() / 8).clamp(-2, 2) as u8)
    }

    fn tick(&mut self, commands: &Commands<[u8; 2]>, local: Local) {
        for (disc, command) in self.discs.iter_mut().zip(commands) {
            let [across, down] = command.unwrap_or_default().map(|byte| i32::from(byte as i8));
            disc.position += Vec2::from_ints(across, down);
            confine(&mut disc.position.x, TABLE.x, DISC_RADIUS);
            confine(&mut disc.position.y, TABLE.y, DISC_RADIUS);
        }
        let mut order: [usize; BALLS] = std::array::from_fn(|index| index);
        if local.bug == Some(Bug::HashOrder) {
            order.sort_by_key(|&index| scramble(local.secret ^ index as u64));
        }
        order.into_iter().for_each(|index| self.move_ball(index, local));
    }

    fn corrupt(&mut self, corruption: Corruption) {
        match corruption {
            Corruption::FlipBit => self.discs[0].hits ^= 1,
            Corruption::StrayDraw => _ = self.random_push(),
        }
    }

    fn fields(&self) -> Vec<(String, String)> {
        let pair = |it: Vec2| format!("({:.5}, {:.5})", it.x.to_f64(), it.y.to_f64());
        let mut fields = vec![("random numbers drawn".to_owned(), self.draws.to_string())];
        for (number, ball) in (1..).zip(&self.balls) {
            fields.push((format!("ball {number}: position"), pair(ball.position)));
            fields.push((format!("ball {number}: velocity"), pair(ball.velocity)));
        }
        for (number, disc) in (1..).zip(&self.discs) {
            fields.push((format!("player {number}: position"), pair(disc.position)));
            fields.push((format!("player {number}: hits"), disc.hits.to_string()));
        }
        fields
    }

    fn draw(&self) -> String {
        let circle = |at: Vec2, radius: i32, colour: &str| {
            let (x, y) = (at.x.to_f64(), at.y.to_f64());
            format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius}\" fill=\"{colour}\"/>")
        };
        let mut shapes =
            BUMPERS.map(|(x, y)| circle(Vec2::from_ints(x, y), BUMPER_RADIUS, "#343b4d")).concat();
        for (disc, colour) in self.discs.iter().zip(COLOURS) {
            let (x, y, hits) = (disc.position.x.round(), disc.position.y.round() + 4, disc.hits);
            shapes += &circle(disc.position, DISC_RADIUS, colour);
            shapes += &format!(
                "<text x=\"{x}\" y=\"{y}\" font-size=\"11\" fill=\"#14171f\">{hits}</text>"
            );
        }
        shapes.extend(self.balls.map(|ball| circle(ball.position, BALL_RADIUS, "#f4f1e8")));
        shapes
    }

    fn positions(&self) -> Vec<Option<Vec2>> {
        self.balls.iter().map(|ball| Some(ball.position)).collect()
    }
}
