//! What the simulation tells the outside world.

use ticlock_fixed::Vec2;
use ticlock_wad_tools::MapName;
use ticlock_wad_tools::map::SectorId;

use crate::tables::{Sound, SoundId, Weapon};
use crate::{LevelEntry, LevelResult, Message, Seat, ThingId};

/// Something that happened in a tic, for sound, text or statistics.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    /// The tic that it happened in. After a rollback, skip the tics already presented.
    pub tic: u32,
    /// What happened.
    pub kind: EventKind,
}

/// The kinds of [`Event`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EventKind {
    /// A sound starts, cutting off the last one from the same source.
    #[doc(alias = "S_StartSound")]
    Sound(Sound, SoundSource),
    /// A player is told something.
    Message(Seat, Message),
    /// A player died.
    Death {
        /// Who died.
        victim: Seat,
        /// The player to blame, who may be the victim.
        killer: Option<Seat>,
    },
    /// A player took a seat in mid-game.
    Joined(Seat),
    /// A player gave up their seat.
    Left(Seat),
    /// A level is about to be loaded, and this is what it inherits.
    Entering(Box<LevelEntry>),
    /// A level was loaded. The first level is loaded before tic 0, and has no such event.
    LevelStarted(MapName),
    /// A level's exit was reached.
    LevelFinished(Box<LevelResult>),
    /// A player began an attack.
    #[doc(alias = "P_FireWeapon")]
    Fired(Seat, Weapon),
    /// A crusher is about to hurt a thing.
    Crushing(ThingId),
    /// A thing was hit, and is not immune.
    #[doc(alias = "P_DamageMobj")]
    #[non_exhaustive]
    Damage {
        /// What was hit.
        victim: ThingId,
        /// What hit it: a missile, a barrel or the attacker. A floor or a crusher is nothing.
        inflictor: Option<ThingId>,
        /// Who is to blame.
        attacker: Option<ThingId>,
        /// The health that it lost.
        amount: i32,
    },
    /// Pain made a monster choose its target anew, while it was hunting a living player.
    #[non_exhaustive]
    Provoked {
        /// The monster.
        monster: ThingId,
        /// That player's body.
        hunted: ThingId,
    },
    /// A thing was killed, be it a monster, a barrel or a player's body.
    #[doc(alias = "P_KillMobj")]
    #[non_exhaustive]
    Killed {
        /// What died.
        victim: ThingId,
        /// Whose count of kills went up.
        credited: Option<Seat>,
    },
    /// A corpse was brought back to life where it lay.
    #[non_exhaustive]
    Raised {
        /// What rose.
        monster: ThingId,
        /// The arch-vile.
        raiser: ThingId,
    },
    /// One of the final boss's cubes became this monster.
    Hatched(ThingId),
    /// As [`EventKind::Sound`], for a sound that Doom lacks.
    AddedSound(SoundId, SoundSource),
}

/// Where a sound comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SoundSource {
    /// A thing, now at this point. The sound follows it and ends if it is removed.
    Thing(ThingId, Vec2),
    /// A sector, whose middle is this point.
    Sector(SectorId, Vec2),
    /// Inside one player's head.
    Player(Seat),
    /// Everywhere at once.
    Everywhere,
}
