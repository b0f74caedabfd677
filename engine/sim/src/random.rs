use serde::{Deserialize, Serialize};
use ticlock_fixed::{Angle, Fixed};

use crate::Options;

#[rustfmt::skip]
#[doc(alias = "rndtable")]
const TABLE: [u8; 256] = [
      0,   8, 109, 220, 222, 241, 149, 107,  75, 248, 254, 140,  16,  66,  74,  21,
    211,  47,  80, 242, 154,  27, 205, 128, 161,  89,  77,  36,  95, 110,  85,  48,
    212, 140, 211, 249,  22,  79, 200,  50,  28, 188,  52, 140, 202, 120,  68, 145,
     62,  70, 184, 190,  91, 197, 152, 224, 149, 104,  25, 178, 252, 182, 202, 182,
    141, 197,   4,  81, 181, 242, 145,  42,  39, 227, 156, 198, 225, 193, 219,  93,
    122, 175, 249,   0, 175, 143,  70, 239,  46, 246, 163,  53, 163, 109, 168, 135,
      2, 235,  25,  92,  20, 145, 138,  77,  69, 166,  78, 176, 173, 212, 166, 113,
     94, 161,  41,  50, 239,  49, 111, 164,  70,  60,   2,  37, 171,  75, 136, 156,
     11,  56,  42, 146, 138, 229,  73, 146,  77,  61,  98, 196, 135, 106,  63, 197,
    195,  86,  96, 203, 113, 101, 170, 247, 181, 113,  80, 250, 108,   7, 255, 237,
    129, 226,  79, 107, 112, 166, 103, 241,  24, 223, 239, 120, 198,  58,  60,  82,
    128,   3, 184,  66, 143, 224, 145, 224,  81, 206, 163,  45,  63,  90, 168, 114,
     59,  33, 159,  95,  28, 139, 123,  98, 125, 196,  15,  70, 194, 253,  54,  14,
    109, 226,  71,  17, 161,  93, 186,  87, 244, 138,  20,  52, 123, 251,  26,  36,
     17,  46,  52, 231, 232,  76,  31, 221,  84,  37, 216, 165, 212, 106, 197, 242,
     98,  43,  39, 175, 254, 145, 190,  84, 118, 222, 187, 136, 120, 163, 236, 249,
];

/// What a number is drawn for. With demo insurance, each of these has its own generator.
#[derive(Clone, Copy)]
#[doc(alias = "pr_class_t")]
pub(crate) enum RandomClass {
    Charge = 0,
    Impact = 1,
    Crush = 2,
    CustomLift = 3,
    DeathTics = 4,
    Topple = 5,
    Pain = 6,
    Lights = 7,
    Explode = 8,
    Respawn = 9,
    FirstLook = 10,
    MapThing = 11,
    Puff = 12,
    Blood = 13,
    Missile = 14,
    Shadow = 15,
    Lift = 16,
    Punch = 17,
    PunchAngle = 18,
    Saw = 19,
    Plasma = 20,
    Gunshot = 21,
    Misfire = 22,
    SuperShotgun = 23,
    Bfg = 24,
    SuitLeak = 25,
    DeathmatchStart = 26,
    MissileRange = 27,
    Walk = 28,
    ChaseAxis = 29,
    ChaseTurn = 30,
    See = 31,
    FaceTarget = 32,
    Zombieman = 33,
    ShotgunGuy = 34,
    Chaingunner = 35,
    SpiderRefire = 36,
    Imp = 37,
    Demon = 38,
    Cacodemon = 39,
    Baron = 40,
    Tracer = 41,
    Revenant = 42,
    Scream = 43,
    BrainScream = 44,
    ChaingunnerRefire = 45,
    BrainExplode = 46,
    Hatch = 47,
    Shared = 49,
    OpenDoor = 50,
    Friends = 52,
    SkipTarget = 54,
    BackOff = 55,
    AvoidCrusher = 56,
    StayOnLift = 57,
    HelpFriend = 58,
    Leap = 59,
    RandomJump = 60,
    Defect = 61,
    Mbf21 = 63,
}

const GENERATORS: usize = 64;

/// The gameplay random numbers (`P_Random`): a position in a fixed table of 256 bytes or, from Boom
/// on, a set of seeded generators.
///
/// Peers stay in sync only while they draw the same numbers in the same order, so nothing outside
/// the simulation may draw from it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[doc(alias = "P_Random")]
pub struct Random {
    index: u8,
    generators: Option<Generators>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Generators {
    /// In two halves, as serde takes no longer array.
    values: [[u32; GENERATORS / 2]; 2],
    /// With demo insurance, what the clock adds to each number.
    insurance: Option<u8>,
}

impl Generators {
    #[inline(never)]
    fn byte(&mut self, class: RandomClass) -> u8 {
        let class = if self.insurance.is_some() { class } else { RandomClass::Shared } as u32;
        let value = &mut self.values.as_flattened_mut()[class as usize];
        let byte = (*value >> 20) as u8;
        *value = value.wrapping_mul(1_664_525).wrapping_add(221_297 + 2 * class);
        byte.wrapping_add(self.insurance.unwrap_or(0))
    }
}

impl Random {
    /// How many numbers have been drawn, modulo 256. In Doom's table, it is the last one's position.
    #[doc(alias = "prndindex")]
    pub fn index(self) -> u8 {
        self.index
    }

    #[doc(alias = "M_ClearRandom")]
    pub(crate) fn seeded(options: &Options) -> Self {
        let mut values = [[0; GENERATORS / 2]; 2];
        let mut value = options.seed.wrapping_mul(2).wrapping_add(1);
        values.as_flattened_mut().fill_with(|| {
            value = value.wrapping_mul(69_069);
            value
        });
        let insurance = options.demo_insurance.then_some(0);
        Self { index: 0, generators: Some(Generators { values, insurance }) }
    }

    /// Tells insured generators the time.
    pub(crate) fn set_clock(&mut self, tics: u32) {
        if let Some(Generators { insurance: Some(added), .. }) = &mut self.generators {
            *added = (tics as u8).wrapping_mul(7);
        }
    }

    /// What a saved game must keep: the index, and any generators' values.
    pub(crate) fn parts(&mut self) -> (&mut u8, &mut [u32]) {
        let values = self.generators.as_mut().map(|all| all.values.as_flattened_mut());
        (&mut self.index, values.unwrap_or_default())
    }

    /// The next number, from 0 to 255.
    #[inline]
    #[doc(alias = "P_Random")]
    pub(crate) fn byte(&mut self, class: RandomClass) -> i32 {
        self.index = self.index.wrapping_add(1);
        match &mut self.generators {
            None => TABLE[usize::from(self.index)].into(),
            Some(generators) => generators.byte(class).into(),
        }
    }

    /// One number less the next: from -255 to 255, and most often small.
    #[doc(alias = "P_SubRandom")]
    pub(crate) fn spread(&mut self, class: RandomClass) -> i32 {
        let first = self.byte(class);
        first - self.byte(class)
    }

    /// A small angle either way: a spread with `shift` bits added below it.
    pub(crate) fn swerve(&mut self, class: RandomClass, shift: u32) -> Angle {
        Angle::from_signed(self.spread(class) << shift)
    }

    /// A small distance either way: a spread with `shift` bits added below it.
    pub(crate) fn offset(&mut self, class: RandomClass, shift: u32) -> Fixed {
        Fixed::from_bits(self.spread(class) << shift)
    }

    /// A throw of a die, from 1 to `sides`. A patch can ask for one with none, which gives 1.
    pub(crate) fn die(&mut self, class: RandomClass, sides: i32) -> i32 {
        self.byte(class).checked_rem(sides).unwrap_or(0) + 1
    }

    /// One of `choices`.
    pub(crate) fn pick<T: Copy>(&mut self, class: RandomClass, choices: &[T]) -> T {
        choices[self.byte(class) as usize % choices.len()]
    }
}
