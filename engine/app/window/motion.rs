//! How far the mouse has moved, by the device's own counts where it has any.

/// Raw counts are free of the desktop's acceleration. A tablet, a virtual machine or a remote
/// desktop reports positions instead, and for those the pointer's travel has to serve.
#[derive(Default)]
pub struct Motion {
    /// Since the last frame; `None` unless the device that last moved gives counts.
    counts: Option<(f32, f32)>,
}

impl Motion {
    pub fn add_counts(&mut self, right: f32, down: f32) {
        let sum = self.counts.get_or_insert_default();
        *sum = (sum.0 + right, sum.1 + down);
    }

    pub fn note_absolute_device(&mut self) {
        self.counts = None;
    }

    /// This frame's motion, given how far the pointer went, or `None` if it was not captured.
    pub fn take(&mut self, pointer_travel: Option<(i32, i32)>) -> Option<(f32, f32)> {
        let counts = self.counts.as_mut().map(std::mem::take);
        pointer_travel.map(|(right, down)| counts.unwrap_or((right as f32, down as f32)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_preferred_to_the_pointer_until_an_absolute_device_moves() {
        let mut motion = Motion::default();
        motion.add_counts(9.0, 9.0);
        assert_eq!(motion.take(None), None);
        motion.add_counts(3.0, 1.0);
        motion.add_counts(2.0, 0.0);
        assert_eq!(motion.take(Some((40, 8))), Some((5.0, 1.0)));
        assert_eq!(motion.take(Some((7, 0))), Some((0.0, 0.0)));
        motion.note_absolute_device();
        assert_eq!(motion.take(Some((7, 0))), Some((7.0, 0.0)));
    }
}
