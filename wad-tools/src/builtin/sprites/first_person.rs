//! The weapons as their holder sees them.

use super::frames::{write_frames, write_from};
use super::{blasts, guns};
use crate::WadWriter;
use crate::builtin::paint::{Canvas, Hue};
use crate::builtin::solid::{Camera, Material, Model, Motion, Point};

const EYE: Camera = Camera { focal_length: 250.0, reach: (160, 100) };
/// The point that a weapon's offsets are counted from, relative to the middle of the screen.
const ANCHOR: (i32, i32) = (1 - 160, 32 - 100);
const GLOVE: Material = Material::Matte(Hue::Brown.at(0.55));
const ARMOUR: Material = Material::Shiny(Hue::Moss.at(0.55));
const SLEEVE: Material = Material::Matte(Hue::Steel.at(0.42));

pub fn write(wad: &mut WadWriter) {
    fists(wad);
    chainsaw(wad);
    pistol(wad);
    shotgun(wad);
    double_shotgun(wad);
    chaingun(wad);
    launcher(wad);
    energy_weapons(wad);
}

/// Where a long gun is held: a little to the right, so that its side shows.
fn held(kick: f32) -> Motion {
    Motion::NONE.pitch(5.0 + kick).yaw(4.0).shift([4.0, 21.0 - 0.6 * kick, -11.0])
}

fn view(model: Model, hold: Motion) -> Canvas {
    anchored(EYE.shoot(&model.moved(hold)), (0, 0))
}

/// Places a picture's origin `at` a pixel counted from the middle of the screen.
fn anchored(canvas: Canvas, at: (i32, i32)) -> Canvas {
    let (x, y) = canvas.origin;
    canvas.with_origin(x - at.0 + ANCHOR.0, y - at.1 + ANCHOR.1)
}

/// A muzzle flash. The engine draws it over the gun, so the gun's shape is cut out of it.
fn flash(gun: &Canvas, muzzle: Point, hue: Hue, radius: i32) -> Canvas {
    let mut flash = anchored(blasts::star(hue, radius), EYE.project(muzzle));
    let (dx, dy) = (gun.origin.0 - flash.origin.0, gun.origin.1 - flash.origin.1);
    for y in 0..flash.height {
        for x in 0..flash.width {
            if gun.get(x + dx, y + dy).is_some() {
                flash.set(x, y, None);
            }
        }
    }
    flash.trimmed()
}

/// A gloved hand closed around the origin, on the left (-1) or right (1) arm.
fn fist(side: f32) -> Model {
    let (wrist, elbow) = ([0.9 * side, -3.0, -1.2], [5.0 * side, -13.0, -7.0]);
    Model::new()
        .egg([0.3 * side, -0.6, 0.0], [2.6, 2.7, 2.0], GLOVE)
        .each([-1.8, -0.6, 0.6, 1.8], |model, x| {
            model.limb([x, 1.0, 1.1], [x, 2.2, -0.9], 0.78, GLOVE).ball(
                [x, 0.7, 1.6],
                0.5,
                Material::STEEL,
            )
        })
        .limb([-1.7 * side, -1.4, -0.4], [-2.4 * side, 1.2, -0.7], 0.8, GLOVE)
        .block([0.4 * side, -1.0, 1.7], [1.5, 1.1, 0.45], ARMOUR)
        .limb(wrist, elbow, 1.9, SLEEVE)
        .rod([1.3 * side, -4.0, -1.8], [1.7 * side, -5.0, -2.35], 2.3, Material::STEEL)
        .rod([1.9 * side, -5.5, -2.65], elbow, 2.5, ARMOUR)
}

/// The left hand, cupped under a gun.
fn support(place: Point) -> Model {
    fist(-1.0).moved(Motion::NONE.roll(-35.0).yaw(-18.0).shift(place))
}

fn fists(wad: &mut WadWriter) {
    let punch = |place, pitch| fist(-1.0).moved(Motion::NONE.roll(-10.0).pitch(pitch).shift(place));
    let guard = |place| fist(1.0).moved(Motion::NONE.roll(25.0).pitch(28.0).shift(place));
    let frames = [
        guard([6.5, 21.0, -5.2]).with(punch([-7.5, 23.0, -6.6], 25.0)),
        guard([7.5, 20.0, -6.4]).with(punch([-6.0, 19.0, -4.6], 20.0)),
        punch([-3.4, 22.0, -3.2], 8.0),
        punch([-1.0, 25.0, -2.2], 2.0),
    ];
    write_frames(wad, "PUNG", frames.map(|model| view(model, Motion::NONE)));
}

fn chainsaw(wad: &mut WadWriter) {
    let frames = [(0.0, 8.0, 27.0), (0.5, 8.6, 27.5), (0.0, 17.0, 24.0), (0.5, 17.5, 24.0)];
    let frames = frames.map(|(travel, pitch, reach)| {
        let hold = Motion::NONE.roll(22.0).pitch(pitch).yaw(20.0).shift([10.0, reach, -12.5]);
        view(guns::chainsaw(travel), hold)
    });
    write_frames(wad, "SAWG", frames);
}

fn pistol(wad: &mut WadWriter) {
    let hold = |kick: f32| Motion::NONE.pitch(3.0 + kick).yaw(6.0).shift([3.2, 26.0, -8.4]);
    let frames = [(0.0, 0.0), (1.8, 4.0), (0.6, 13.0)].map(|(slide, kick)| {
        let hand = fist(1.0).moved(Motion::NONE.roll(50.0).shift([0.7, -0.2, -0.8]));
        view(guns::pistol(slide).with(hand).with(support([-1.4, 0.6, -1.4])), hold(kick))
    });
    write_frames(
        wad,
        "PISF",
        [flash(&frames[1], hold(4.0).apply([0.0, 13.0, 3.4]), Hue::Fire, 24)],
    );
    write_frames(wad, "PISG", frames);
}

fn shotgun(wad: &mut WadWriter) {
    let frames =
        [(0.0, 0.0), (0.0, 0.6), (2.5, 1.0), (5.5, 1.0)].map(|(pump, lift): (f32, f32)| {
            let hold =
                Motion::NONE.roll(20.0 * lift).pitch(17.0 * lift).yaw(17.0 * lift).then(held(0.0));
            view(guns::shotgun(pump).with(support([-1.2, 19.0 - pump, -0.2])), hold)
        });
    let muzzle = held(0.0).apply([0.0, 35.0, 3.6]);
    write_frames(wad, "SHTF", [24, 34].map(|radius| flash(&frames[0], muzzle, Hue::Fire, radius)));
    write_frames(wad, "SHTG", frames);
}

fn double_shotgun(wad: &mut WadWriter) {
    let tilted = |pitch, yaw| Motion::NONE.pitch(pitch).yaw(yaw).then(held(0.0));
    let gripped =
        |open| guns::double_shotgun(open, true).with(support([-2.0, 15.0, -0.6 - open / 7.0]));
    let loading = |place| {
        let shells = Model::new().both_sides(|model, side| {
            model.rod(
                [1.3 * side, 1.0, 1.0],
                [1.3 * side, 5.5, 0.4],
                1.0,
                Material::paint(Hue::Red),
            )
        });
        guns::double_shotgun(32.0, false)
            .with(fist(-1.0).with(shells).moved(Motion::NONE.yaw(-35.0).shift(place)))
    };
    let open = tilted(26.0, 16.0).shift([0.0, 1.0, 1.0]);
    let frames = [
        view(gripped(0.0), held(0.0)),
        view(gripped(0.0), tilted(13.0, 6.0)),
        view(gripped(14.0), tilted(22.0, 12.0)),
        view(guns::double_shotgun(32.0, false), open),
        view(loading([-8.0, 4.0, 2.0]), open),
        view(loading([-2.6, 4.6, 3.6]), open),
        view(guns::double_shotgun(32.0, true), open),
        view(gripped(8.0), tilted(11.0, 6.0)),
    ];
    let muzzle = held(0.0).apply([0.0, 31.0, 3.6]);
    write_from(
        wad,
        "SHT2",
        'I',
        [34, 46].map(|radius| flash(&frames[0], muzzle, Hue::Fire, radius)),
    );
    write_frames(wad, "SHT2", frames);
}

fn chaingun(wad: &mut WadWriter) {
    let frames =
        [(0.0, 0.0), (30.0, 0.7)].map(|(spin, kick)| view(guns::chaingun(spin), held(kick)));
    let muzzle = held(0.0).apply([0.0, 33.0, 4.0]);
    let flashes =
        [(0, 28), (1, 35)].map(|(at, radius)| flash(&frames[at], muzzle, Hue::Fire, radius));
    write_frames(wad, "CHGF", flashes);
    write_frames(wad, "CHGG", frames);
}

fn launcher(wad: &mut WadWriter) {
    let hold = |kick| held(kick).shift([1.0, 1.0, -1.0]);
    let frames = [0.0, 2.5].map(|kick| view(guns::launcher(), hold(kick)));
    let muzzle = hold(2.5).apply([0.0, 31.0, 3.4]);
    write_frames(
        wad,
        "MISF",
        [27, 36, 46, 54].map(|radius| flash(&frames[1], muzzle, Hue::Fire, radius)),
    );
    write_frames(wad, "MISG", frames);
}

fn energy_weapons(wad: &mut WadWriter) {
    let venting = Motion::NONE.roll(18.0).pitch(14.0).yaw(14.0).then(held(0.0));
    let plasma = [view(guns::plasma_gun(0.8), held(0.0)), view(guns::plasma_gun(0.45), venting)];
    let (muzzle, hot) = (held(0.0).apply([0.0, 29.0, 3.4]), view(guns::plasma_gun(1.2), held(0.0)));
    write_frames(
        wad,
        "PLSF",
        [27, 33].map(|radius| flash(&hot, muzzle, Hue::Cyan, radius).under(&hot)),
    );
    write_frames(wad, "PLSG", plasma);

    let hold = |kick| held(kick).shift([-2.0, 2.0, -1.5]);
    let big = [view(guns::big_gun(0.7), hold(0.0)), view(guns::big_gun(1.1), hold(1.5))];
    let muzzle = hold(1.5).apply([0.0, 28.0, 4.5]);
    write_frames(wad, "BFGF", [36, 58].map(|radius| flash(&big[1], muzzle, Hue::Green, radius)));
    write_frames(wad, "BFGG", big);
}
