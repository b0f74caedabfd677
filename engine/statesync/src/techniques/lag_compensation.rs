//! Lag compensation: for the length of a shooter's turn, put the targets where the shooter saw them.
//!
//! Whoever aims well then hits, at any delay. The victim pays, by being shot after reaching cover.

use std::collections::VecDeque;

use ticlock_fixed::{Fixed, Vec2};
use ticlock_sim::tables::{ThingFlags, Weapon};
use ticlock_sim::{Game, Player, TICS_PER_SECOND, Thing, ThingId};

/// No shot is judged further in the past than this.
pub const LONGEST_REWIND: u32 = TICS_PER_SECOND;

#[derive(Clone, Copy)]
pub struct Target {
    pub id: ThingId,
    pub born: u32,
    pub position: Vec2,
    z: Fixed,
    pub health: i32,
}

impl Target {
    /// The thing as it is now, unless it has gone.
    pub fn in_game<'a>(&self, game: &'a Game) -> Option<&'a Thing> {
        game.state().level.thing(self.id).filter(|thing| thing.born == self.born)
    }
}

/// Everything that can be shot.
pub fn targets(game: &Game) -> Vec<Target> {
    let shootable = game.state().level.things().filter(|(_, it)| it.is(ThingFlags::SHOOTABLE));
    let target =
        |(id, &Thing { born, position, z, health, .. })| Target { id, born, position, z, health };
    shootable.map(target).collect()
}

/// Whether a hitscan attack could go off in this player's next turn.
pub fn may_shoot(player: &Player) -> bool {
    let throws =
        matches!(player.weapon, Weapon::RocketLauncher | Weapon::PlasmaRifle | Weapon::Bfg);
    !throws && (player.fire_held || player.command.buttons.fires())
}

/// Moves all the `targets` but the shooter's own body.
pub fn arrange(game: &mut Game, targets: &[Target], shooter: Option<ThingId>) {
    for target in targets.iter().filter(|target| Some(target.id) != shooter) {
        if target.in_game(game).is_some_and(|it| (it.position, it.z) != (target.position, target.z))
        {
            game.edit().move_thing(target.id, target.position, target.z);
        }
    }
}

/// Where the targets were after each of the last tics.
#[derive(Default)]
pub struct History(VecDeque<(u32, Vec<Target>)>);

impl History {
    pub fn record(&mut self, game: &Game) {
        if self.0.len() > LONGEST_REWIND as usize {
            self.0.pop_front();
        }
        self.0.push_back((game.state().tic, targets(game)));
    }

    /// The targets at `tic`, or at the nearest tic that is remembered.
    pub fn at(&self, tic: u32) -> &[Target] {
        let nearest = self.0.iter().find(|(when, _)| *when >= tic).or(self.0.back());
        nearest.map_or(&[], |(_, targets)| targets)
    }
}
