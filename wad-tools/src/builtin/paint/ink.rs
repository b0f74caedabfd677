//! Colours as a hue and a lightness, which map straight to palette indexes.

/// How many palette entries each hue has.
pub const STEPS: u8 = 16;

/// One ramp of the palette, in the palette's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hue {
    /// The only ramp that runs from dark to light, because index 0 has to be black.
    Brick,
    Pink,
    Red,
    Skin,
    Brown,
    Grey,
    Indigo,
    /// The ramp that the engine swaps for each player's own.
    Green,
    Sand,
    Moss,
    Yellow,
    Cyan,
    Blue,
    Orange,
    Fire,
    Steel,
}

impl Hue {
    /// The hue of each seat.
    pub const SEATS: [Self; 8] = {
        use Hue::*;
        [Green, Indigo, Brown, Red, Yellow, Blue, Orange, Pink]
    };

    /// This hue at a lightness from 0 to 1.
    pub const fn at(self, light: f32) -> Ink {
        Ink { hue: self, light }
    }
}

/// A colour. Its lightness may stray outside 0 to 1 until it becomes an index.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ink {
    pub hue: Hue,
    pub light: f32,
}

impl Ink {
    pub const BLACK: Self = Hue::Brick.at(0.0);

    /// Lighter by `amount`, or darker if that is negative.
    pub fn plus(self, amount: f32) -> Self {
        self.hue.at(self.light + amount)
    }

    /// With its lightness scaled.
    pub fn times(self, factor: f32) -> Self {
        self.hue.at(self.light * factor)
    }

    /// Nudged in a fine pattern, so that slow gradients show no bands.
    pub fn dithered(self, x: i32, y: i32) -> Self {
        const NUDGES: [f32; 4] = [-0.375, 0.125, 0.375, -0.125];
        self.plus(NUDGES[(y & 1) as usize * 2 + (x & 1) as usize] / f32::from(STEPS))
    }

    /// The nearest palette index.
    pub fn index(self) -> u8 {
        let step = ((self.light * f32::from(STEPS)) as u8).min(STEPS - 1);
        self.hue as u8 * STEPS + if self.hue == Hue::Brick { step } else { STEPS - 1 - step }
    }
}
