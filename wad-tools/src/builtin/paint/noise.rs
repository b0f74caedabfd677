//! Repeatable randomness, addressed by position. Every value lies between -1 and 1.

use std::sync::LazyLock;

use super::mix;

/// Unrelated from one point to the next.
pub fn speck(x: i32, y: i32) -> f32 {
    let mut bits = (x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32).wrapping_mul(0x85eb_ca77);
    bits = (bits ^ bits >> 15).wrapping_add(0x51ed).wrapping_mul(0x2c1b_3c6d);
    bits = (bits ^ bits >> 13).wrapping_mul(0x297a_2d39);
    (bits >> 16) as f32 / 32768.0 - 1.0
}

/// Rolling hills `size` pixels apart, which repeat after `period`. Both are powers of two.
pub fn hills(x: i32, y: i32, size: i32, period: i32) -> f32 {
    let shift = size.trailing_zeros();
    let wrap = (period >> shift) - 1;
    let corner =
        |dx, dy| speck(((x >> shift) + dx) & wrap, (((y >> shift) + dy) & wrap) + 99 * size);
    let [across, down] = [x, y].map(|at| {
        let t = (at & (size - 1)) as f32 / size as f32;
        t * t * (3.0 - 2.0 * t)
    });
    let row = |dy| mix(corner(0, dy), corner(1, dy), across);
    mix(row(0), row(1), down)
}

/// Blotches of several sizes, which repeat every 64 pixels.
pub fn mottle(x: i32, y: i32) -> f32 {
    static TILE: LazyLock<Vec<f32>> = LazyLock::new(|| {
        let octaves = [(16, 0.45), (8, 0.3), (4, 0.15), (2, 0.1)];
        let at = |x, y| octaves.iter().map(|&(size, part)| part * hills(x, y, size, 64)).sum();
        (0..64 * 64).map(|index| at(index % 64, index / 64)).collect()
    });
    TILE[((y & 63) * 64 + (x & 63)) as usize]
}

/// Billows that repeat every 256 pixels.
pub fn cloud(x: i32, y: i32) -> f32 {
    static TILE: LazyLock<Vec<f32>> = LazyLock::new(|| {
        let at = |x, y| 0.55 * hills(x, y, 32, 128) + 0.3 * hills(x, y, 16, 128);
        (0..128 * 128).map(|index| at(index % 128, index / 128)).collect()
    });
    TILE[(((y / 2) & 127) * 128 + ((x / 2) & 127)) as usize] + 0.3 * mottle(x, y)
}
