//! The lines on some recent paths. A voodoo doll that a conveyor holds against a door slides along
//! the same paths in every tic.

use ticlock_fixed::Ray;

use super::trace::Intercept;

const SLOTS: usize = 256;

/// What was found on each path, nearest first.
#[derive(Debug, Default)]
pub struct RecentTraces(Vec<(Option<Ray>, Vec<Intercept>)>);

impl RecentTraces {
    /// A path that meets more lines is not kept. With many more, tracing it overruns Doom's list.
    pub const MAX_INTERCEPTS: usize = 32;

    pub fn get(&self, path: Ray) -> Option<&[Intercept]> {
        let (known, intercepts) = self.0.get(slot_of(path))?;
        (*known == Some(path)).then_some(intercepts)
    }

    pub fn keep(&mut self, path: Ray, intercepts: &[Intercept]) {
        self.0.resize_with(SLOTS, Default::default);
        let (known, kept) = &mut self.0[slot_of(path)];
        *known = Some(path);
        intercepts.clone_into(kept);
    }
}

fn slot_of(Ray { origin, delta }: Ray) -> usize {
    let mix = |hash: u32, part: i32| (hash.rotate_left(16) ^ part as u32).wrapping_mul(0x9e37_79b9);
    let hash =
        [origin.x, origin.y, delta.x, delta.y].map(|it| it.to_bits()).into_iter().fold(0, mix);
    (hash >> (u32::BITS - SLOTS.ilog2())) as usize
}
