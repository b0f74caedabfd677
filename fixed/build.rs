//! Generates Doom's trigonometric tables.
//!
//! `libm` gives the same bits on every platform; the system's `sin` need not, and one differing
//! entry would desync a match.

use std::{env, fs, path::PathBuf};

/// The original tables were made with this slightly wrong π, and round through single precision.
const PI: f64 = 3.141592657;

fn single(value: f64) -> f64 {
    f64::from(value as f32)
}

fn fine_angle_radians(index: i32) -> f64 {
    single((f64::from(index) + 0.5) * PI * 2.0 / 8192.0)
}

fn table(name: &str, element: &str, length: i32, entry: impl Fn(i32) -> f64) -> String {
    let entries: Vec<i64> = (0..length).map(|index| entry(index) as i64).collect();
    format!("pub(crate) static {name}: [{element}; {length}] = {entries:?};\n")
}

fn main() -> std::io::Result<()> {
    let tables = [
        table("SINE", "i32", 10_240, |i| 65536.0 * libm::sin(fine_angle_radians(i))),
        table("TANGENT", "i32", 4096, |i| {
            single(65536.0 * libm::tan(fine_angle_radians(i - 2048)))
        }),
        table("ARCTANGENT", "u32", 2049, |i| {
            single(4294967295.0 * single(libm::atan(f64::from(i) / 2048.0) / (PI * 2.0)))
        }),
    ];
    println!("cargo::rerun-if-changed=build.rs");
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(folder.join("tables.rs"), tables.concat())
}
