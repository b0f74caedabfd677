//! The figures that define Doom's things, animations and weapons. Patches can change them.

mod action;
mod frame_rows;
mod rules;
mod sound;
mod sprite;
pub(crate) mod surfaces;
mod thing_info;
mod thing_rows;
mod weapon;

use std::ops::{Index, IndexMut};

pub use action::Action;
pub use frame_rows::FrameId;
pub use rules::Rules;
pub use rules::par_seconds;
pub(crate) use rules::par_under;
pub use sound::Sound;
pub use sprite::Sprite;
pub use thing_info::{ThingFlags, ThingInfo};
pub use thing_rows::ThingKind;
pub use weapon::{Ammo, AmmoUse, Weapon, WeaponInfo};

use ticlock_fixed::Fixed;

/// One step of an animation (`state_t`).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias = "state_t")]
pub struct Frame {
    /// The set of pictures to draw from.
    pub sprite: Sprite,
    /// Which of them: 0 for the one lettered `A`.
    #[doc(alias("frame", "FF_FRAMEMASK"))]
    pub picture: u8,
    /// Whether it is drawn at full brightness.
    #[doc(alias = "FF_FULLBRIGHT")]
    pub glows: bool,
    /// How long it lasts; -1 is for ever.
    pub tics: i32,
    /// What happens as it starts.
    pub action: Option<Action>,
    /// The frame that follows.
    #[doc(alias = "nextstate")]
    pub next: FrameId,
    /// Where a weapon moves to on the screen, unless the first number is 0.
    #[doc(alias("misc1", "misc2"))]
    pub weapon_offset: (i32, i32),
}

/// Every table, indexed by [`FrameId`], [`ThingKind`] or [`Weapon`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias("states", "mobjinfo", "weaponinfo"))]
pub struct Tables {
    frames: Box<[Frame; FrameId::COUNT]>,
    things: Box<[ThingInfo; ThingKind::COUNT]>,
    weapons: [WeaponInfo; Weapon::COUNT],
    /// Single figures, such as the starting health.
    pub rules: Rules,
}

impl Default for Tables {
    /// The tables of Doom 1.9.
    fn default() -> Self {
        Self {
            frames: Box::new(frame_rows::FRAMES),
            things: Box::new(thing_rows::THINGS),
            weapons: weapon::WEAPONS,
            rules: Rules::default(),
        }
    }
}

impl Tables {
    /// The first kind of thing that maps place with this number.
    pub fn kind_numbered(&self, editor_number: i32) -> Option<ThingKind> {
        ThingKind::ALL.into_iter().find(|&kind| self[kind].editor_number == editor_number)
    }

    /// These tables as Nightmare and `--fast` change them.
    #[doc(alias = "G_InitNew")]
    pub(crate) fn with_fast_monsters(&self) -> Self {
        let mut fast = self.clone();
        for frame in &mut fast.frames[FrameId::SargRun1 as usize..=FrameId::SargPain2 as usize] {
            frame.tics >>= 1;
        }
        for shot in [ThingKind::BaronShot, ThingKind::CacodemonShot, ThingKind::ImpShot] {
            fast[shot].speed = Fixed::from_int(20).to_bits();
        }
        fast
    }
}

macro_rules! rows {
    ($($table:ident[$id:ty] -> $row:ty;)*) => {$(
        impl Index<$id> for Tables {
            type Output = $row;
            #[inline]
            fn index(&self, id: $id) -> &$row {
                &self.$table[id as usize]
            }
        }

        impl IndexMut<$id> for Tables {
            fn index_mut(&mut self, id: $id) -> &mut $row {
                &mut self.$table[id as usize]
            }
        }
    )*};
}

rows! {
    frames[FrameId] -> Frame;
    things[ThingKind] -> ThingInfo;
    weapons[Weapon] -> WeaponInfo;
}
