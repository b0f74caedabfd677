use ticlock_fixed::Angle;
use ticlock_sim::{Game, Level, Player, Seat, Thing};

use crate::nav::{NavMap, NodeId};
use crate::point::{Point, units};
use crate::prowess::Reflexes;

/// A body's place and motion.
#[derive(Clone, Copy, Debug)]
pub struct Pose {
    pub at: Point,
    pub velocity: Point,
    pub angle: Angle,
}

/// All that a living bot has to go on while it makes one command.
pub struct Situation<'a> {
    pub game: &'a Game,
    pub level: &'a Level,
    pub nav_map: &'a NavMap,
    pub seat: Seat,
    pub player: &'a Player,
    pub body: &'a Thing,
    /// Where the body will be when the command runs.
    pub me: Pose,
    /// The tic in which the command runs.
    pub tic: u32,
    /// How many tics run before it.
    pub delay: u32,
    pub reflexes: Reflexes,
    pub leader: Option<Seat>,
}

impl<'a> Situation<'a> {
    pub fn is_deathmatch(&self) -> bool {
        self.game.state().settings.mode.is_deathmatch()
    }

    /// The other living players.
    pub fn others(&self) -> impl Iterator<Item = (Seat, &'a Thing)> {
        let state = self.game.state();
        let others = state.present_players().filter(|&(seat, _)| seat != self.seat);
        others
            .filter_map(|(seat, _)| Some((seat, state.body(seat)?)))
            .filter(|(_, body)| body.health > 0)
    }

    /// Whether the player in `seat` is a co-op partner or a team-mate.
    pub fn is_ally(&self, seat: Seat) -> bool {
        self.game.state().settings.are_allies(self.seat, seat)
    }

    /// Those who must not be hurt.
    pub fn friends(&self) -> impl Iterator<Item = &'a Thing> {
        self.others().filter(|&(seat, _)| self.is_ally(seat)).map(|(_, body)| body)
    }

    /// The living players whom it plays against.
    pub fn opponents(&self) -> impl Iterator<Item = &'a Thing> {
        self.others().filter(|&(seat, _)| !self.is_ally(seat)).map(|(_, body)| body)
    }

    /// The body of the player to keep near.
    pub fn leader(&self) -> Option<&'a Thing> {
        let leader = self.leader.filter(|_| !self.is_deathmatch())?;
        self.others().find_map(|(seat, body)| (seat == leader).then_some(body))
    }

    pub fn distance_to(&self, thing: &Thing) -> f32 {
        self.me.at.distance(thing.position.into())
    }

    pub fn node_under(&self, thing: &Thing) -> Option<NodeId> {
        self.nav_map.graph.node_touching(self.level, thing.position.into(), units(thing.floor_z))
    }

    /// Whether this far in this direction can be walked with no care.
    pub fn is_safe(&self, way: Point) -> bool {
        self.nav_map.terrain.is_safe(self.level, self.me.at, self.me.at + way)
    }

    pub fn tics_since(&self, tic: u32) -> u32 {
        self.tic.saturating_sub(tic)
    }
}
