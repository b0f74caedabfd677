//! Placing other runs in the level that is shown.

use ticlock_demos::ghost::{Ghost, Pose};
use ticlock_render::{Camera, GhostSprite};
use ticlock_sim::State;

/// Those that are still in the level at its present time, `progress` of the way from the tic before.
pub(crate) fn sprites(ghosts: &[Ghost], state: &State, progress: f32) -> Vec<GhostSprite> {
    let (map, time) = (state.level.map, state.level.time as usize);
    let feet = |pose: &Pose| Camera { position: pose.position, z: pose.z, angle: pose.angle };
    let sprite = |(index, ghost): (usize, &Ghost)| {
        let poses = ghost.poses(map);
        let now = poses.get(time)?;
        let before = if state.paused { now } else { &poses[time.saturating_sub(1)] };
        let place = feet(before).toward(feet(now), progress);
        Some(GhostSprite { place, frame: now.frame, colour: Ghost::colour(index) })
    };
    ghosts.iter().enumerate().filter_map(sprite).collect()
}
