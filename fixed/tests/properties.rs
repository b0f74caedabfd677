//! Each operation against a model in wider integers, or in floats where it is only an estimate.

use std::f64::consts::TAU;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use ticlock_fixed::{Angle, BoundingBox, Facing, Fixed, Ray, Vec2};

const ONE: i128 = 1 << 16;

fn seeded() -> ProptestConfig {
    let cases = ProptestConfig::with_cases(4000);
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..cases }
}

/// Numbers of every size, and those at the edges.
fn any_fixed() -> impl Strategy<Value = Fixed> {
    let scaled = (any::<i32>(), 0..32).prop_map(|(bits, shift)| bits >> shift);
    let edges = prop::sample::select(&[i32::MIN, i32::MIN + 1, -1, 0, 1, 0x1_0000, i32::MAX][..]);
    prop_oneof![4 => scaled, 1 => edges].prop_map(Fixed::from_bits)
}

fn any_point() -> impl Strategy<Value = Vec2> {
    (any_fixed(), any_fixed()).prop_map(|(x, y)| Vec2::new(x, y))
}

/// Whole points, close enough together that nothing overflows, and often in line.
fn map_point() -> impl Strategy<Value = Vec2> {
    let coordinate = || prop_oneof![-1000..1000, -2..2];
    (coordinate(), coordinate()).prop_map(|(x, y)| Vec2::from_ints(x, y))
}

fn wide(number: Fixed) -> i128 {
    number.to_bits().into()
}

fn wrapped(bits: i128) -> Fixed {
    Fixed::from_bits(bits as i32)
}

/// Positive if `b` points to the left of `a`.
fn cross(a: Vec2, b: Vec2) -> i128 {
    wide(a.x) * wide(b.y) - wide(a.y) * wide(b.x)
}

fn true_side(ray: &Ray, point: Vec2) -> Option<Facing> {
    let turn = cross(ray.delta, point - ray.origin);
    (turn != 0).then_some(if turn > 0 { Facing::Back } else { Facing::Front })
}

fn radians(angle: Angle) -> f64 {
    f64::from(angle.to_signed()) * TAU / 2_f64.powi(32)
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn sums_and_whole_multiples_wrap(a in any_fixed(), b in any_fixed(), factor: i32) {
        prop_assert_eq!(a + b, wrapped(wide(a) + wide(b)));
        prop_assert_eq!(a - b, wrapped(wide(a) - wide(b)));
        prop_assert_eq!(-a, wrapped(-wide(a)));
        prop_assert_eq!(a.abs(), wrapped(wide(a).abs()));
        prop_assert_eq!(a * factor, wrapped(wide(a) * i128::from(factor)));
    }

    #[test]
    fn products_round_down_and_wrap(a in any_fixed(), b in any_fixed()) {
        prop_assert_eq!(a * b, wrapped((wide(a) * wide(b)).div_euclid(ONE)));
    }

    #[test]
    fn quotients_round_toward_zero_and_saturate_from_16384(a in any_fixed(), b in any_fixed()) {
        // The lowest number has no magnitude, so it slips past Doom's test for overflow.
        prop_assume!(a != Fixed::MIN && b != Fixed::MIN);
        let limit = if a.is_negative() == b.is_negative() { Fixed::MAX } else { Fixed::MIN };
        let exact = (wide(a) * ONE).checked_div(wide(b)).filter(|bits| bits.abs() < 16_384 * ONE);
        prop_assert_eq!(a / b, exact.map_or(limit, wrapped));
    }

    #[test]
    fn whole_quotients_round_toward_zero(a in any_fixed(), b in any_fixed()) {
        let exact = wide(a).checked_div(wide(b));
        prop_assert_eq!(a.whole_ratio(b), exact.unwrap_or(0) as i32);
        if let Some(exact) = exact {
            prop_assert_eq!(a / b.to_bits(), wrapped(exact));
        }
    }

    #[test]
    fn floor_rounds_down_and_round_rounds_halves_up(a in any_fixed()) {
        prop_assert_eq!(i128::from(a.floor()), wide(a).div_euclid(ONE));
        prop_assert_eq!(i128::from(a.round()), (wide(a) + ONE / 2).div_euclid(ONE));
    }

    #[test]
    fn angles_wrap_round_the_circle(a: u32, b: u32, factor: i32) {
        let angle = |bits: i128| Angle::from_bits(bits.rem_euclid(1 << 32) as u32);
        let (a, b) = (i128::from(a), i128::from(b));
        prop_assert_eq!(angle(a) + angle(b), angle(a + b));
        prop_assert_eq!(angle(a) - angle(b), angle(a - b));
        prop_assert_eq!(angle(a) * factor, angle(a * i128::from(factor)));
    }

    #[test]
    fn sines_and_cosines_are_within_half_a_step(bits: u32) {
        let (angle, tolerance) = (Angle::from_bits(bits), TAU / 16_384.0 + 2.0 / 65_536.0);
        prop_assert!((angle.sin().to_f64() - radians(angle).sin()).abs() < tolerance);
        prop_assert!((angle.cos().to_f64() - radians(angle).cos()).abs() < tolerance);
    }

    #[test]
    fn directions_and_lengths_are_close_to_the_true_ones(step in map_point()) {
        let (x, y) = (step.x.to_f64(), step.y.to_f64());
        let (length, error) = (x.hypot(y), radians(step.angle()) - y.atan2(x));
        prop_assert!(error.cos() > 0.001_f64.cos());
        prop_assert!((step.length().to_f64() - length).abs() <= length / 500.0);
        prop_assert!((length..=length * 1.12).contains(&step.rough_length().to_f64()));
    }

    #[test]
    fn the_three_side_tests_are_exact_for_whole_points(
        start in map_point(), end in map_point(), point in map_point(),
    ) {
        let ray = Ray::between(start, end);
        if let Some(side) = true_side(&ray, point) {
            let sides = [ray.wall_side(point), ray.partition_side(point), ray.path_side(point)];
            prop_assert_eq!(sides, [side; 3]);
        }
    }

    #[test]
    fn crossings_are_exact_for_whole_points(points in prop::array::uniform4(map_point())) {
        let (ray, other) = (Ray::between(points[0], points[1]), Ray::between(points[2], points[3]));
        let reach = cross(other.origin - ray.origin, other.delta) * ONE;
        let exact = reach.checked_div(cross(ray.delta, other.delta)).unwrap_or(0);
        prop_assume!(exact.abs() < 16_384 * ONE);
        prop_assert_eq!(ray.crossing_fraction(&other), wrapped(exact));
    }

    #[test]
    fn a_box_is_on_the_side_that_all_its_corners_are(points in prop::array::uniform4(map_point())) {
        let wall = Ray::between(points[0], points[1]);
        let bounds = BoundingBox::enclosing([points[2], points[3]]);
        let BoundingBox { top, bottom, left, right } = bounds;
        let sides = [(left, top), (right, top), (left, bottom), (right, bottom)]
            .map(|(x, y)| true_side(&wall, Vec2::new(x, y)));
        if !sides.contains(&None) {
            prop_assert_eq!(bounds.side_of(&wall), sides[0].filter(|_| sides == [sides[0]; 4]));
        }
    }

    #[test]
    fn geometry_never_overflows(a in any_point(), b in any_point(), c in any_point()) {
        let ray = Ray::between(a, b);
        let bounds = BoundingBox::around(c, a.x);
        _ = (a.x / b.x, a.angle_to(b), a.length(), a.rough_length(), ray.at(c.x));
        _ = (ray.wall_side(c), ray.partition_side(c), ray.path_side(c));
        _ = (ray.crossing_fraction(&Ray::between(b, c)), bounds.side_of(&ray), bounds.centre());
    }
}
