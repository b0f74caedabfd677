//! Everything that changes in a game, as one plain value.

/// Defines a struct whose `clone_from` reuses its fields' memory, which a derived one does not.
macro_rules! reusing_clone {
    (
        $(#[$doc:meta])*
        pub struct $name:ident { $($(#[$field_doc:meta])* $vis:vis $field:ident: $type:ty,)* }
    ) => {
        $(#[$doc])*
        #[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub struct $name { $($(#[$field_doc])* $vis $field: $type,)* }

        impl Clone for $name {
            fn clone(&self) -> Self {
                Self { $($field: Clone::clone(&self.$field)),* }
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)*
            }
        }
    };
}

mod extension;
mod level;
mod mover;
mod player;
mod thing;

use serde::{Deserialize, Serialize};
use ticlock_fixed::Fixed;
use ticlock_wad_tools::MapName;
use ticlock_wad_tools::map::MapThing;

pub(crate) use extension::*;
pub(crate) use level::{Button, Grid, SwitchFace, Thinker};
pub use level::{Level, Sector, Totals, WallPart};
pub(crate) use mover::*;
pub(crate) use player::EYE_HEIGHT;
pub use player::{Key, Life, Player, Power, Score, WeaponSprite};
pub use thing::{Heading, Thing, ThingId};

use crate::{BySeat, Finale, Intermission, Random, Seat, Settings};

reusing_clone! {
    /// A whole game between two tics.
    ///
    /// It holds all that can affect a later tic, and no pointers. To take a snapshot, `clone_from`
    /// it into an old one: that allocates nothing once the old one is big enough.
    pub struct State {
        /// What was decided before the match.
        pub settings: Settings,
        /// How many tics have run, which is also the number of the next.
        #[doc(alias = "gametic")]
        pub tic: u32,
        /// The gameplay random numbers.
        pub random: Random,
        /// Whether the level is frozen.
        pub paused: bool,
        /// Whether a level is being played.
        #[doc(alias = "gamestate")]
        pub phase: Phase,
        /// Each seat's player, present or not.
        pub players: BySeat<Player>,
        /// The level being played, or the one just finished.
        pub level: Level,
        /// What happens at the start of the next tic.
        #[doc(alias = "gameaction")]
        pub(crate) pending: Option<Transition>,
        pub(crate) stale_globals: StaleGlobals,
    }
}

impl State {
    /// The players who are present.
    pub fn present_players(&self) -> impl Iterator<Item = (Seat, &Player)> + Clone {
        Seat::all().zip(&self.players).filter(|(_, player)| player.present)
    }

    /// Whether the last tic reached an exit, which takes effect at the start of the next.
    pub fn is_exiting(&self) -> bool {
        matches!(self.pending, Some(Transition::Exit { .. }))
    }

    /// The body of the player in `seat`, if anyone is there.
    pub fn body(&self, seat: Seat) -> Option<&Thing> {
        self.players[seat].body.map(|id| &self.level[id])
    }

    /// The height of a player's eyes. Unlike `view_z`, it is right before their first tic too.
    pub fn eye_z(&self, seat: Seat) -> Fixed {
        match self.body(seat) {
            Some(body) if self.level.time == 0 => body.z + EYE_HEIGHT,
            _ => self.players[seat].view_z,
        }
    }
}

/// What the players are looking at.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(clippy::large_enum_variant, reason = "a box would make snapshots allocate")]
#[doc(alias("gamestate_t", "G_DoCompleted", "G_WorldDone", "F_Ticker"))]
#[doc(alias = "F_StartFinale")]
pub enum Phase {
    /// A level.
    #[doc(alias = "GS_LEVEL")]
    Level,
    /// The tally between two levels.
    #[doc(alias = "GS_INTERMISSION")]
    Intermission(Intermission),
    /// A page of story, or the ending.
    #[doc(alias = "GS_FINALE")]
    Finale(Finale),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[doc(alias = "gameaction_t")]
pub(crate) enum Transition {
    Exit {
        secret: bool,
    },
    Load(MapName),
    /// The page that ends an episode or a game, which comes a tic later than others.
    #[doc(alias = "ga_victory")]
    Victory(Finale),
}

/// What Doom keeps in globals and reads again, in a later tic or level, without setting it first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct StaleGlobals {
    /// The range of the last shot, which decides how any later puff of smoke starts.
    #[doc(alias = "attackrange")]
    pub attack_range: Fixed,
    /// The gap in the line examined last.
    pub opening: Opening,
    /// Whether the last player to move was on the ground.
    #[doc(alias = "onground")]
    pub on_ground: bool,
    /// On the easy skills the final boss throws every other cube.
    pub boss_throws: bool,
    /// A level without some player's start keeps the one from the level before.
    #[doc(alias = "playerstarts")]
    pub starts: [MapThing; Seat::VANILLA_COUNT],
    /// Where the last exit led. A secret exit with no secret level goes there again.
    pub next_map: Option<MapName>,
    /// Whether a co-op tally has ever had a frag to show.
    #[doc(alias = "dofrags")]
    pub coop_frags: bool,
    /// Whether a secret level has been found, which the tally's map shows.
    #[doc(alias = "didsecret")]
    pub found_secret_level: bool,
    /// The tic from which homing missiles and insured generators count.
    #[doc(alias = "basetic")]
    pub base_tic: u32,
    /// The whole seconds of each level finished so far.
    #[doc(alias = "totalleveltimes")]
    pub total_seconds: u32,
}

/// The gap between the floors and the ceilings on either side of a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Opening {
    #[doc(alias = "opentop")]
    pub top: Fixed,
    #[doc(alias = "openbottom")]
    pub bottom: Fixed,
    #[doc(alias = "openrange")]
    pub height: Fixed,
    #[doc(alias = "lowfloor")]
    pub lower_floor: Fixed,
}

impl Opening {
    #[inline]
    pub fn between(front: &Sector, back: &Sector) -> Self {
        let (top, bottom) = (front.ceiling.min(back.ceiling), front.floor.max(back.floor));
        Self { top, bottom, height: top - bottom, lower_floor: front.floor.min(back.floor) }
    }
}
