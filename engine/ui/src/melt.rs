//! The old picture sliding off the new one in ragged strips (`wipe_doMelt`).

use std::time::Duration;

use ticlock_render::Canvas;
use ticlock_sim::TICS_PER_SECOND;

/// In page pixels.
const STRIP_WIDTH: f64 = 2.0;
const LONGEST_DELAY_TICS: u8 = 15;
/// A strip's speed doubles for this long, and then it is steady.
const GATHERING_TICS: f32 = 5.0;
const ROWS_PER_TIC: f32 = 8.0;

/// Melts from whatever the canvas last held each time that the scene changes.
pub(crate) struct Melt<Scene> {
    scene: Option<Scene>,
    old: Option<(Canvas, Duration)>,
}

impl<Scene: PartialEq> Melt<Scene> {
    pub fn new() -> Self {
        Self { scene: None, old: None }
    }

    pub fn is_running(&self) -> bool {
        self.old.is_some()
    }

    /// Takes `scene` to be showing already.
    pub fn skip_to(&mut self, scene: Scene) {
        (self.scene, self.old) = (Some(scene), None);
    }

    /// Call it before drawing `scene`.
    pub fn watch(&mut self, canvas: &Canvas, scene: Scene, now: Duration) {
        let is_unused = canvas.palette().iter().all(|&colour| colour == [0; 3]);
        if self.scene.as_ref() != Some(&scene) && !is_unused {
            self.old = Some((canvas.clone(), now));
        }
        self.scene = Some(scene);
    }

    /// Call it after drawing.
    pub fn draw(&mut self, canvas: &mut Canvas, now: Duration) {
        let Some((old, start)) = &mut self.old else { return };
        let tics = now.saturating_sub(*start).as_secs_f32() * TICS_PER_SECOND as f32;
        let (width, height) = (canvas.width(), canvas.height());
        if (old.width(), old.height()) != (width, height) || fallen(tics, LONGEST_DELAY_TICS) >= 1.0
        {
            self.old = None;
            return;
        }
        let mut random = fastrand::Rng::with_seed(start.as_millis() as u64);
        let (mut delay, mut strip) = (random.u8(..=LONGEST_DELAY_TICS), 0);
        let strip_width = STRIP_WIDTH * canvas.zoom().0;
        for x in 0..width {
            if (x as f64 / strip_width) as usize > strip {
                delay = delay.saturating_add_signed(random.i8(-1..=1)).min(LONGEST_DELAY_TICS);
                strip += 1;
            }
            let top = height.min((fallen(tics, delay) * height as f32) as usize);
            canvas.column_mut(x, top..height).copy_from_slice(old.column_mut(x, 0..height - top));
        }
    }
}

/// How far a strip has fallen, where 1 is the whole screen.
fn fallen(tics: f32, delay: u8) -> f32 {
    let tics = (tics - f32::from(delay)).max(0.0);
    let rows =
        tics.min(GATHERING_TICS).exp2() - 1.0 + (tics - GATHERING_TICS).max(0.0) * ROWS_PER_TIC;
    rows / Canvas::PAGE_HEIGHT as f32
}
