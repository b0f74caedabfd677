//! The keys that lines ask for.

use super::line_types::{Effect, LineSpecial, Lock};
use crate::tables::Sound;
use crate::world::World;
use crate::{Key, Message, Seat, SoundSource};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Keys {
    Colour(Lock),
    Only(Key),
    Any,
    AllColours,
    AllSix,
}

impl Key {
    pub(super) fn colour(self) -> Lock {
        [Lock::Blue, Lock::Yellow, Lock::Red][self as usize % 3]
    }
}

impl Keys {
    /// The colour to show for it, or for all of them the first.
    pub fn colour(self) -> Lock {
        match self {
            Self::Colour(colour) => colour,
            Self::Only(key) => key.colour(),
            Self::Any | Self::AllColours | Self::AllSix => Lock::Blue,
        }
    }

    fn refusal(self, effect: Effect) -> Message {
        use Message::*;
        match self {
            Self::Colour(colour) if matches!(effect, Effect::Door(..)) => {
                [BlueSwitchLocked, YellowSwitchLocked, RedSwitchLocked][colour as usize]
            }
            Self::Colour(colour) => {
                [BlueDoorLocked, YellowDoorLocked, RedDoorLocked][colour as usize]
            }
            Self::Only(key) => [
                BlueCardNeeded,
                YellowCardNeeded,
                RedCardNeeded,
                BlueSkullNeeded,
                YellowSkullNeeded,
                RedSkullNeeded,
            ][key as usize],
            Self::Any => AnyKeyNeeded,
            Self::AllColours => ThreeKeysNeeded,
            Self::AllSix => SixKeysNeeded,
        }
    }
}

impl World<'_> {
    /// Whether a line's lock, if it has one, opens. Only a player holds keys.
    #[doc(alias("EV_DoLockedDoor", "P_CanUnlockGenDoor"))]
    pub(super) fn unlocks(&mut self, seat: Option<Seat>, special: &LineSpecial) -> bool {
        let Some(keys) = special.lock else { return true };
        let Some(seat) = seat else { return false };
        let holds = |key: Key| self[seat].keys[key as usize];
        let has_colour = |colour: Lock| colour.keys().into_iter().any(holds);
        let opens = match keys {
            Keys::Colour(colour) => has_colour(colour),
            Keys::Only(key) => holds(key),
            Keys::Any => Key::ALL.into_iter().any(holds),
            Keys::AllSix => Key::ALL.into_iter().all(holds),
            Keys::AllColours => {
                let has_yellow =
                    holds(Key::YellowCard) || holds(Key::YellowSkull) != self.compat.three_keys_bug;
                has_colour(Lock::Blue) && has_colour(Lock::Red) && has_yellow
            }
        };
        if !opens {
            self.tell(seat, keys.refusal(special.effect));
            self.play(Sound::Oof, SoundSource::Player(seat));
        }
        opens
    }
}
