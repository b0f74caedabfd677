//! Skies: clouds over two ranges of mountains.

use crate::builtin::paint::noise::{cloud, hills, mottle, speck};
use crate::builtin::paint::{Canvas, Hue, Ink, mix};

#[derive(Clone, Copy)]
pub struct Sky {
    air: Hue,
    /// The lightness of the air overhead and at the horizon.
    light: (f32, f32),
    clouds: Ink,
    mountains: Ink,
    starry: bool,
}

pub const DUSK: Sky = Sky {
    air: Hue::Orange,
    light: (0.3, 1.15),
    clouds: Hue::Brick.at(0.42),
    mountains: Hue::Brick.at(0.45),
    starry: false,
};
pub const NIGHT: Sky = Sky {
    air: Hue::Blue,
    light: (0.08, 0.62),
    clouds: Hue::Steel.at(0.24),
    mountains: Hue::Steel.at(0.3),
    starry: true,
};
pub const INFERNO: Sky = Sky {
    air: Hue::Fire,
    light: (0.15, 0.8),
    clouds: Hue::Red.at(0.2),
    mountains: Hue::Red.at(0.2),
    starry: false,
};

impl Sky {
    /// It repeats every 256 pixels across.
    pub fn paint(self, width: i32, height: i32) -> Canvas {
        let ridge = |x, level: f32, seed| {
            let peaks = hills(x, seed, 32, 256).abs() - 0.4 * hills(x, seed, 64, 256);
            (level + 0.16 * peaks + 0.05 * mottle(x, seed)) * height as f32
        };
        let ridges = Vec::from_iter((0..width).map(|x| [ridge(x, 0.53, 64), ridge(x, 0.66, 192)]));
        Canvas::from_fn(width, height, |x, y| {
            let [far, near] = ridges[x as usize].map(|ridge| y as f32 - ridge);
            let crags = |depth: f32| mottle(2 * x + y, y) * (0.2 - 0.004 * depth).max(0.05);
            let ink = if near > 0.0 {
                self.mountains.times(0.45).plus(0.6 * crags(near))
            } else if far > 0.0 {
                self.mountains.plus(crags(far) + 0.003 * far)
            } else {
                self.air(x, y, y as f32 / (0.66 * height as f32))
            };
            ink.dithered(x, y)
        })
    }

    fn air(self, x: i32, y: i32, lowness: f32) -> Ink {
        let cover = cloud(x, 5 * y) + 0.12 - 0.4 * lowness;
        let air = self.air.at(mix(self.light.0, self.light.1, lowness));
        if cover > 0.1 {
            self.clouds.plus(0.3 * lowness - 0.4 * (cover - 0.1))
        } else if self.starry && speck(x, y) > 0.985 {
            Hue::Steel.at(0.75 + 0.25 * speck(y, x))
        } else {
            // Clouds are fringed with the light behind them.
            air.plus(0.6 * (0.12 - cover.abs()).max(0.0))
        }
    }
}
