//! Places to look from that are nobody's eyes.

use std::f64::consts::TAU;
use std::time::Duration;

use ticlock_fixed::{Angle, Fixed, Vec2};
use ticlock_render::Camera;
use ticlock_sim::{Game, Seat, Sector};
use ticlock_wad_tools::map::LineId;

const CHASE_DISTANCE: f64 = 112.0;
const CHASE_HEIGHT: Fixed = Fixed::from_int(64);
/// How close a camera comes to a wall, a floor or a ceiling.
const CLEARANCE: f64 = 8.0;
const FLYING_UNITS_PER_SECOND: f64 = 400.0;
const TURNS_PER_SECOND: f64 = 0.35;

/// What the free camera is asked to do. Each part is 1 at its usual pace.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct CameraInput {
    pub forward: f64,
    pub right: f64,
    pub up: f64,
    pub left_turn: f64,
}

fn fixed(units: f64) -> Fixed {
    Fixed::from_bits((units * f64::from(Fixed::ONE.to_bits())) as i32)
}

fn units(place: Vec2) -> (f64, f64) {
    (place.x.to_f64(), place.y.to_f64())
}

/// The sine and cosine, finer than the game's tables, which would make a camera judder.
fn sin_cos(angle: Angle) -> (f64, f64) {
    (f64::from(angle.to_bits()) / 2_f64.powi(32) * TAU).sin_cos()
}

pub(super) fn turned(angle: Angle, turns: f64) -> Angle {
    angle + Angle::from_bits((turns.rem_euclid(1.0) * 2_f64.powi(32)) as u32)
}

/// Where a player's feet are, and which way they face.
pub(super) fn feet(game: &Game, seat: Seat) -> Option<Camera> {
    let body = game.state().body(seat)?;
    Some(Camera { position: body.position, z: body.z, angle: body.angle })
}

/// Behind and above `feet`, and nearer to them where a wall is in the way.
pub(super) fn chasing(game: &Game, feet: Camera) -> Camera {
    let (sin, cos) = sin_cos(feet.angle);
    let above = within_sector(game, Camera { z: feet.z + CHASE_HEIGHT, ..feet });
    let lines = game.geometry().map.lines.iter().enumerate();
    let walls = lines.filter_map(|(index, line)| {
        let distance =
            crossing(units(feet.position), (-cos, -sin), [line.start, line.end].map(units))?;
        blocks(game, LineId::new(index), above.z).then_some(distance)
    });
    let back = (walls.fold(CHASE_DISTANCE + CLEARANCE, f64::min) - CLEARANCE).max(0.0);
    let position = feet.position - Vec2::new(fixed(cos * back), fixed(sin * back));
    within_sector(game, Camera { position, ..above })
}

/// How far along a ray it meets a line, if it does.
fn crossing(from: (f64, f64), way: (f64, f64), [start, end]: [(f64, f64); 2]) -> Option<f64> {
    let cross = |a: (f64, f64), b: (f64, f64)| a.0 * b.1 - a.1 * b.0;
    let (line, offset) = ((end.0 - start.0, end.1 - start.1), (start.0 - from.0, start.1 - from.1));
    let (distance, along) =
        (cross(offset, line) / cross(way, line), cross(offset, way) / cross(way, line));
    (distance >= 0.0 && (0.0..=1.0).contains(&along)).then_some(distance)
}

fn blocks(game: &Game, line: LineId, z: Fixed) -> bool {
    let (line, level) = (&game.geometry()[line], &game.state().level);
    let is_open = |sector: &Sector| (sector.floor..sector.ceiling).contains(&z);
    !line.back.is_some_and(|back| is_open(&level[back]) && is_open(&level[line.front]))
}

fn within_sector(game: &Game, camera: Camera) -> Camera {
    let sector = &game.state().level[game.geometry().map.sector_at(camera.position)];
    let z = camera.z.min(sector.ceiling - fixed(CLEARANCE)).max(sector.floor + fixed(CLEARANCE));
    Camera { z, ..camera }
}

/// The free camera after `elapsed`. It passes through walls, but keeps to the level's bounds.
pub(super) fn flown(
    game: &Game,
    camera: Camera,
    camera_input: CameraInput,
    elapsed: Duration,
) -> Camera {
    if camera_input == CameraInput::default() {
        return camera;
    }
    let seconds = elapsed.as_secs_f64().min(0.25);
    let (reach, (sin, cos)) = (seconds * FLYING_UNITS_PER_SECOND, sin_cos(camera.angle));
    let ((x, y), bounds) = (units(camera.position), game.geometry().map.bounds());
    let east = fixed(x + (camera_input.forward * cos + camera_input.right * sin) * reach);
    let north = fixed(y + (camera_input.forward * sin - camera_input.right * cos) * reach);
    let moved = Camera {
        position: Vec2::new(
            east.max(bounds.left).min(bounds.right),
            north.max(bounds.bottom).min(bounds.top),
        ),
        z: fixed(camera.z.to_f64() + camera_input.up * reach / 2.0),
        angle: turned(camera.angle, camera_input.left_turn * seconds * TURNS_PER_SECOND),
    };
    within_sector(game, moved)
}
