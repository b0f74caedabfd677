//! The player: an armoured figure, posed for each frame.

use super::frames::{write_from, write_rotations};
use crate::WadWriter;
use crate::builtin::paint::{Hue, noise};
use crate::builtin::solid::{Camera, Material, Model, Motion, Vector};

const SUIT: Material = Material::Matte(Hue::Steel.at(0.42));
const BLOOD: Material = Material::Shiny(Hue::Red.at(0.45));
const HIP_HEIGHT: f32 = 27.0;

#[derive(Clone, Copy)]
pub struct Pose {
    /// How far the right leg swings forward, and the left back.
    stride: f32,
    /// How far the left and right knees bend.
    knees: [f32; 2],
    /// How far the upper body leans back.
    lean: f32,
    /// How far the hips sink.
    sink: f32,
    arms: Arms,
}

#[derive(Clone, Copy, PartialEq)]
enum Arms {
    Carrying,
    Aiming,
    Firing,
    Flung,
}

pub fn write(wad: &mut WadWriter) {
    let stepping = |stride, knees, sink| Pose { stride, knees, sink, ..Pose::CARRYING };
    let upright = [
        stepping(26.0, [22.0, 14.0], 2.0),
        stepping(-10.0, [70.0, 4.0], 0.0),
        stepping(-26.0, [14.0, 22.0], 2.0),
        stepping(10.0, [4.0, 70.0], 0.0),
        Pose::AIMING,
        Pose::FIRING,
        Pose { lean: 16.0, ..stepping(12.0, [20.0, 30.0], 2.0) },
    ];
    for (letter, pose) in ('A'..).zip(upright) {
        write_rotations(wad, "PLAY", letter, &pose.figure(Hue::Green));
    }
    write_from(wad, "PLAY", 'H', (0..7).map(falling).map(Camera::portrait));
    write_from(wad, "PLAY", 'O', (0..9).map(bursting).map(Camera::portrait));
}

/// A helmet around the origin.
pub fn helmet(armour: Material, visor: Material) -> Model {
    Model::new()
        .egg([0.0, 0.0, 0.4], [4.7, 5.0, 4.9], armour)
        .egg([0.0, 2.3, 0.3], [3.9, 3.4, 2.3], visor)
        .block([0.0, 3.0, -3.2], [2.2, 1.7, 1.2], Material::GUNMETAL)
        .block([0.0, -0.4, 4.4], [0.9, 3.2, 1.0], Material::STEEL)
        .rod([-5.2, 0.0, -0.6], [5.2, 0.0, -0.6], 1.8, Material::STEEL)
}

impl Pose {
    pub const CARRYING: Self =
        Self { stride: 12.0, knees: [6.0, 14.0], lean: -7.0, sink: 1.0, arms: Arms::Carrying };
    pub const AIMING: Self =
        Self { stride: -14.0, knees: [20.0, 6.0], arms: Arms::Aiming, ..Self::CARRYING };
    pub const FIRING: Self = Self { lean: -2.0, arms: Arms::Firing, ..Self::AIMING };

    /// The figure, standing on the origin.
    pub fn figure(self, hue: Hue) -> Model {
        let armour = Material::Shiny(hue.at(0.7));
        let upper =
            torso(armour).with(self.arms.model(armour)).moved(Motion::NONE.pitch(self.lean));
        Model::new()
            .with(upper)
            .with(leg(-1.0, -self.stride, self.knees[0], armour))
            .with(leg(1.0, self.stride, self.knees[1], armour))
            .moved(Motion::to([0.0, 0.0, HIP_HEIGHT - self.sink]))
    }
}

/// From the hips up.
fn torso(armour: Material) -> Model {
    Model::new()
        .egg([0.0, 0.0, 0.0], [6.2, 4.4, 4.0], armour)
        .egg([0.0, 0.0, 6.0], [5.4, 4.0, 6.0], SUIT)
        .block([0.0, 0.0, 2.6], [5.6, 3.9, 1.1], Material::RUBBER)
        .block([0.0, 4.0, 2.6], [1.4, 0.5, 1.2], Material::BRASS)
        .egg([0.0, 0.6, 13.0], [8.0, 5.8, 6.8], armour)
        .block([0.0, 5.6, 14.5], [1.6, 0.8, 1.1], Material::WHITE)
        .block([0.0, -6.0, 12.5], [4.6, 2.4, 5.6], Material::STEEL)
        .block([0.0, -8.2, 13.0], [2.2, 0.8, 4.0], armour)
        .both_sides(|model, side| {
            model.egg([9.2 * side, 0.0, 17.0], [4.4, 4.4, 3.6], armour).rod(
                [3.6 * side, -7.5, 5.0],
                [3.6 * side, -7.5, 8.0],
                1.5,
                Material::lamp(Hue::Fire),
            )
        })
        .with(helmet(armour, Material::lamp(Hue::Cyan)).moved(Motion::to([0.0, 0.8, 23.6])))
}

fn leg(side: f32, swing: f32, bend: f32, armour: Material) -> Model {
    let shin = Model::new()
        .limb([0.0; 3], [0.0, 0.0, -10.0], 2.5, SUIT)
        .egg([0.0, 0.5, -6.0], [3.3, 3.4, 5.6], armour)
        .ball([0.0, 1.8, 0.0], 2.4, Material::STEEL)
        .block([0.0, 1.5, -12.8], [2.7, 4.6, 1.9], Material::GUNMETAL);
    Model::new()
        .limb([0.0; 3], [0.0, 0.0, -12.0], 2.9, SUIT)
        .egg([0.4 * side, 0.4, -4.6], [3.7, 3.9, 5.8], armour)
        .with(shin.moved(Motion::NONE.pitch(-bend).shift([0.0, 0.0, -12.3])))
        .moved(Motion::NONE.pitch(swing + bend / 4.0).roll(-4.0 * side).shift([
            3.8 * side,
            0.0,
            0.0,
        ]))
}

impl Arms {
    fn model(self, armour: Material) -> Model {
        let arm = |side: f32, elbow, hand| {
            Model::new()
                .limb([9.2 * side, 0.0, 15.5], elbow, 2.4, SUIT)
                .limb(elbow, hand, 2.5, armour)
                .ball(hand, 2.7, Material::RUBBER)
        };
        let (grip, elbows) = match self {
            Self::Flung => {
                let left = arm(-1.0, [-15.0, 1.0, 12.0], [-19.0, 3.0, 18.0]);
                return left.with(arm(1.0, [13.0, 1.0, 8.0], [12.0, 5.0, 1.0]));
            }
            Self::Carrying => (
                Motion::NONE.pitch(10.0).yaw(28.0).shift([5.0, 7.0, 7.0]),
                [[-9.5, 6.0, 9.0], [11.0, -1.0, 8.0]],
            ),
            Self::Aiming | Self::Firing => (
                Motion::NONE.pitch(5.0).shift([3.0, 8.0, 13.5]),
                [[-6.0, 8.0, 11.0], [11.0, 3.0, 10.0]],
            ),
        };
        rifle(self == Self::Firing)
            .moved(grip)
            .with(arm(-1.0, elbows[0], grip.apply([-1.0, 8.0, -1.0])))
            .with(arm(1.0, elbows[1], grip.apply([0.5, 0.0, -1.0])))
    }
}

fn rifle(firing: bool) -> Model {
    let rifle = Model::new()
        .block([0.0, 3.5, 2.2], [1.6, 8.5, 2.0], Material::Shiny(Hue::Grey.at(0.55)))
        .block([0.0, 4.5, -1.5], [1.1, 1.4, 2.8], Material::GUNMETAL)
        .tube([12.0, 19.0], 2.6, 1.3, Material::GUNMETAL);
    if !firing {
        return rifle;
    }
    let flame = Material::Glowing(Hue::Fire.at(0.95));
    rifle
        .egg([0.0, 24.0, 2.6], [3.2, 6.0, 3.2], flame)
        .egg([0.0, 21.0, 2.6], [7.0, 1.4, 1.4], flame)
        .egg([0.0, 21.0, 2.6], [1.4, 1.4, 7.0], flame)
}

/// Thrown onto its back, and turned so that the body lies across the view.
fn falling(frame: usize) -> Model {
    let tilt = [8.0, 20.0, 38.0, 60.0, 80.0, 85.0, 88.0][frame];
    let height = [26.0, 24.0, 19.0, 13.0, 7.0, 6.0, 5.0][frame];
    let knee = [20.0, 50.0, 75.0, 70.0, 55.0, 35.0, 18.0][frame];
    let pose = Pose {
        stride: 6.0,
        knees: [knee * 0.6, knee],
        lean: 6.0,
        sink: HIP_HEIGHT,
        arms: Arms::Flung,
    };
    let turn = Motion::NONE.pitch(tilt).yaw(170.0 - 0.65 * tilt).shift([0.0, 0.0, height]);
    let body = pose.figure(Hue::Green).ball([2.0, 5.0, 11.0], 2.8, BLOOD).moved(turn);
    if frame < 4 { body } else { body.with(puddle(4.0 * frame as f32)) }
}

/// Every part flies outward and lands in a heap.
fn bursting(frame: u8) -> Model {
    let time = f32::from(frame + 1) / 9.0;
    let scatter = |seed: i32| Vector([0, 1, 2].map(|axis| noise::speck(seed, axis)));
    let mut model = Pose { arms: Arms::Flung, ..Pose::CARRYING }
        .figure(Hue::Green)
        .moved(Motion::NONE.yaw(180.0))
        .each(0..26, |model, drop| {
            let place = scatter(drop + 100) * 7.0 + Vector([0.0, -2.0, 34.0]);
            model.ball(place.0, 2.4 + noise::speck(drop, 9), BLOOD)
        });
    for (seed, part) in (0..).zip(&mut model.parts) {
        let ([x, y, z], [dx, dy, dz]) = (part.place.origin.0, scatter(seed).0);
        let height = (z + (55.0 + 30.0 * dz) * time - 135.0 * time * time).max(2.0);
        let spread = time * (2.0 - time);
        part.place = part.place.roll(200.0 * dx * time);
        part.place.origin = Vector([x + 22.0 * dx * spread, y + 14.0 * dy * spread, height]);
        part.size = part.size * (1.0 - 0.3 * time);
    }
    model.with(puddle(28.0 * time))
}

fn puddle(radius: f32) -> Model {
    Model::new().egg([0.0, -3.0, 0.5], [radius, radius * 0.7, 0.8], BLOOD)
}
