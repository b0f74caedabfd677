//! The numbers of rows in tables that patches can lengthen. Doom's own rows also have names.

use serde::{Deserialize, Serialize};

use super::{FrameId, Sound, Sprite, ThingKind};

macro_rules! open_ids {
    ($($(#[$doc:meta])* $name:ident extends $named:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize)]
        pub struct $name(u32);

        impl $name {
            pub(crate) const fn new(index: usize) -> Self {
                Self(index as u32)
            }

            /// Its row, from 0.
            #[inline]
            pub const fn index(self) -> usize {
                self.0 as usize
            }

            /// Its name, if Doom has this row.
            pub fn in_doom(self) -> Option<$named> {
                $named::from_number(self.index())
            }

            /// Its name or, if Doom lacks this row, that of Doom's last, which no rule singles out.
            #[inline]
            pub(crate) fn or_last(self) -> $named {
                static ALL: [$named; $named::COUNT] = $named::ALL;
                ALL[self.index().min($named::COUNT - 1)]
            }
        }

        impl From<$named> for $name {
            #[inline]
            fn from(named: $named) -> Self {
                Self(named as u32)
            }
        }

        impl PartialEq<$named> for $name {
            #[inline]
            fn eq(&self, named: &$named) -> bool {
                self.0 == *named as u32
            }
        }
    )*};
}

open_ids! {
    /// Any row of the frame table: a patch's `Frame` number.
    StateId extends FrameId;
    /// Any row of the thing table: a patch's `Thing` number, less 1.
    KindId extends ThingKind;
    /// Any set of pictures.
    SpriteId extends Sprite;
    /// Any sound effect.
    SoundId extends Sound;
}

impl StateId {
    /// No frame: a thing that reaches it is removed.
    pub const NULL: Self = Self(0);
}

impl SoundId {
    /// The sound that a patch means by `number`. A negative one is silence.
    pub(crate) fn at(number: i32) -> Self {
        Self(number.try_into().unwrap_or(0))
    }
}
