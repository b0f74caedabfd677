//! Where PrBoom+ and dsda-doom start a demo, given `-warp` and `-skipsec` or `-skiptic`.

use anyhow::{Context, Result};
use ticlock_demos::When;
use ticlock_wad_tools::MapName;

/// The length after `-skipsec` or `-skiptic`, as WHEN writes it. Below zero it counts from the end.
pub fn length(flag: &str, value: &str) -> Result<String> {
    let length = if flag == "skipsec" { format!("{value}s") } else { value.to_owned() };
    let forward = length.strip_prefix('-').unwrap_or(&length).parse::<When>().ok();
    let wanted = if flag == "skipsec" { "seconds, as in 90 or 1:30" } else { "a number of tics" };
    forward.map(|_| length.clone()).with_context(|| format!("-{flag} takes {wanted}, not {value}"))
}

/// The value for `--start`.
pub fn start(map: Option<MapName>, length: Option<String>) -> Option<String> {
    match (map, length) {
        (Some(map), Some(length)) if !length.starts_with('-') => Some(format!("{map}+{length}")),
        (None, Some(length)) if length.starts_with('-') => Some(format!("end{length}")),
        (map, length) => map.map(|map| map.to_string()).or(length),
    }
}
