//! MBF's two sides: the players with their friends, and the rest. How each finds the other.

use super::senses::FieldOfView;
use crate::state::ThinkerClass;
use crate::tables::{StateId, ThingFlags, ThingKind};
use crate::world::World;
use crate::world::combat::GRUDGE_STEPS;
use crate::world::physics::blockmap::Cell;
use crate::{Life, RandomClass, Thing, ThingId};

/// How many rings of blockmap cells a monster searches around its own.
const NEARBY_RINGS: i32 = 4;
/// Up to this many friends are quicker to go through than the things in those rings.
const FEW_FRIENDS: usize = 64;
/// Chances in 256.
const JOIN_DUEL_CHANCE: i32 = 101;
const STOP_HELPING_CHANCE: i32 = 180;
const FORGIVE_CHANCE: i32 = 129;

/// The cells around `(x, y)`, ring by ring, in MBF's order.
fn cells_around((x, y): Cell) -> impl Iterator<Item = Cell> {
    let ring = move |out: i32| {
        let rows =
            (1 - out..out).flat_map(move |along| [(x + along, y - out), (x + along, y + out)]);
        rows.chain(
            (-out..=out).rev().flat_map(move |along| [(x - out, y + along), (x + out, y + along)]),
        )
    };
    std::iter::once((x, y)).chain((1..=NEARBY_RINGS).flat_map(ring))
}

#[inline]
pub(super) fn is_live_monster(thing: &Thing) -> bool {
    (thing.health > 0)
        & (thing.is(ThingFlags::COUNTS_AS_KILL) | (thing.kind == ThingKind::LostSoul))
}

impl World<'_> {
    #[inline]
    pub(in crate::world) fn is_friend(&self, id: ThingId) -> bool {
        self.is_mbf(id, ThingFlags::FRIEND)
    }

    #[inline]
    pub(in crate::world) fn are_friends(&self, one: ThingId, other: ThingId) -> bool {
        self.is_friend(one) && self.is_friend(other)
    }

    pub(in crate::world) fn are_opposed(&self, one: ThingId, other: ThingId) -> bool {
        self.is_friend(one) != self.is_friend(other)
    }

    fn class_of(&self, id: ThingId) -> ThinkerClass {
        if self.is_friend(id) { ThinkerClass::Friends } else { ThinkerClass::Enemies }
    }

    fn is_badly_hurt(&self, id: ThingId) -> bool {
        self[id].health.wrapping_mul(2) < self.info(id).health
    }

    /// Puts a thing last on its side's list, or on none if it is no living monster.
    #[doc(alias = "P_UpdateThinker")]
    pub(in crate::world) fn update_class(&mut self, id: ThingId) {
        self.leave_class(id);
        if self.compat.mbf_things && is_live_monster(&self[id]) && !self[id].removed {
            let class = self.class_of(id);
            self.extra_mut(id).class = Some(class);

            self.level.extension.class_lists[class as usize].push_back(id);
        }
    }

    pub(in crate::world) fn leave_class(&mut self, id: ThingId) {
        if let Some(class) = self.extra(id).class {
            let list = &mut self.level.extension.class_lists[class as usize];
            list.iter().position(|&it| it == id).and_then(|place| list.remove(place));
            self.extra_mut(id).class = None;
        }
    }

    /// Gives a thing another's flag. MBF quirk: it stays on the list that it was on.
    pub(in crate::world) fn take_side_of(&mut self, id: ThingId, model: ThingId) {
        if self.compat.mbf_things {
            let is_friend = self.is_friend(model);
            self[id].flags.set(ThingFlags::FRIEND, is_friend);
        }
    }

    pub(super) fn join_side_of(&mut self, id: ThingId, model: ThingId) {
        self.take_side_of(id, model);
        self.update_class(id);
    }

    /// Tells friends who hurt a player, and puts the dying first on their list.
    pub(in crate::world) fn call_for_help(&mut self, victim: ThingId, attacker: Option<ThingId>) {
        if self[victim].player.is_some() {
            self[victim].target = attacker;
        }
        if self.is_badly_hurt(victim) && !self[victim].removed {
            let class = self.class_of(victim);
            self.leave_class(victim);
            self.extra_mut(victim).class = Some(class);
            self.level.extension.class_lists[class as usize].push_front(victim);
        }
    }

    pub(in crate::world) fn living_last_enemy(&self, id: ThingId) -> Option<ThingId> {
        self.extra(id).last_enemy.filter(|&enemy| self[enemy].health > 0)
    }

    /// Keeps the target that a monster is about to turn from, unless it remembers a better one.
    pub(in crate::world) fn remember_enemy(&mut self, id: ThingId, attacker: ThingId) {
        let is_better = |known: ThingId| match self.compat.mbf_things {
            true => self.are_opposed(id, known) || self[id].target == Some(attacker),
            false => self[known].player.is_some(),
        };
        if self.compat.keeps_last_enemy && !self.living_last_enemy(id).is_some_and(is_better) {
            self.extra_mut(id).last_enemy = self[id].target;
        }
    }

    pub(super) fn returns_to_last_enemy(&mut self, id: ThingId) -> bool {
        let enemy = self.living_last_enemy(id).filter(|&enemy| !self.are_friends(id, enemy));
        let returns = self.compat.monsters_remember && enemy.is_some();
        if returns {
            (self[id].target, self.extra_mut(id).last_enemy) = (enemy, None);
        }
        returns
    }

    /// Friends look for monsters first, and the rest for players.
    #[inline]
    #[doc(alias = "P_LookForTargets")]
    pub(super) fn look_for_targets(&mut self, id: ThingId, view: FieldOfView) -> bool {
        if self.is_friend(id) {
            return self.look_for_monsters(id, view) || self.follow_a_player(id, view);
        }
        self.look_for_players(id, view)
            || self.compat.keeps_last_enemy && self.look_for_monsters(id, view)
    }

    /// Searches nearby, and then some of the other side's list.
    #[inline(never)]
    #[doc(alias = "P_LookForMonsters")]
    fn look_for_monsters(&mut self, id: ThingId, view: FieldOfView) -> bool {
        if self.returns_to_last_enemy(id) {
            return true;
        }
        let prey =
            if self.is_friend(id) { ThinkerClass::Enemies } else { ThinkerClass::Friends } as usize;
        if self.level.extension.class_lists[prey].is_empty() {
            return false;
        }
        if self.picks_nearby(id, view) {
            return true;
        }
        let tries = (self.random.byte(RandomClass::Friends) as usize & 31) + 15;
        let listed = self.level.extension.class_lists[prey].len();
        let found = (0..tries.min(listed))
            .any(|place| self.picks(id, self.level.extension.class_lists[prey][place], view));
        if !found && listed > tries {
            self.level.extension.class_lists[prey].rotate_left(tries);
        }
        found
    }

    fn picks_nearby(&mut self, id: ThingId, view: FieldOfView) -> bool {
        let (x, y) = self.level.grid.locate(self[id].position);
        // Most often there is no enemy, which a search in any order will show.
        self.has_enemy_in(id, [-NEARBY_RINGS, NEARBY_RINGS].map(|out| (x + out, y + out)))
            && !cells_around((x, y))
                .all(|cell| self.all_things_in(cell, |world, other| !world.picks(id, other, view)))
    }

    /// Whether a monster of the other side may be in these cells.
    fn has_enemy_in(&mut self, id: ThingId, cells @ [first, last]: [Cell; 2]) -> bool {
        let is_friend = self.is_friend(id);
        self.thinking.into_iter().for_each(|thinking| self.scratch.friends.note(thinking));
        self.scratch.friends.update(&self.level.things);
        let is_near = |&other: &ThingId| {
            let (x, y) = self.level.grid.locate(self.extra(other).linked_at);
            (first.0..=last.0).contains(&x) && (first.1..=last.1).contains(&y)
        };
        let is_enemy = move |thing: &Thing| {
            (thing.is(ThingFlags::FRIEND) != is_friend) & is_live_monster(thing)
        };
        match self.scratch.friends.all() {
            friends if !is_friend && friends.len() <= FEW_FRIENDS => friends.iter().any(is_near),
            _ => !self.search_cells(cells, is_enemy).is_empty(),
        }
    }

    /// Makes `other` the target if it is an enemy in view, and mostly not if it is in a fair fight.
    #[inline(always)]
    #[doc(alias = "PIT_FindTarget")]
    fn picks(&mut self, id: ThingId, other: ThingId, view: FieldOfView) -> bool {
        self.are_opposed(id, other)
            && is_live_monster(&self[other])
            && self.picks_enemy(id, other, view)
    }

    #[inline(never)]
    fn picks_enemy(&mut self, id: ThingId, other: ThingId, view: FieldOfView) -> bool {
        let rival = self[other].target.filter(|&rival| self[rival].target == Some(other));
        let is_left_alone = rival.is_some_and(|rival| {
            self.random.byte(RandomClass::SkipTarget) >= JOIN_DUEL_CHANCE
                && self.are_opposed(rival, other)
                && !self.is_badly_hurt(rival)
        });
        if is_left_alone || !self.notices(id, other, view) {
            return false;
        }
        self.extra_mut(id).last_enemy = self[id].target.replace(other);
        self.update_class(other);
        true
    }

    /// Goes back to a living player, and to one in view if there is one.
    fn follow_a_player(&mut self, id: ThingId, view: FieldOfView) -> bool {
        let living = self
            .players
            .each_ref()
            .map(|it| it.body.filter(|_| it.present && it.life == Life::Alive));
        let mut bodies = living.into_iter().flatten();
        let Some(body) =
            bodies.clone().find(|&body| self.notices(id, body, view)).or(bodies.next())
        else {
            return false;
        };
        self[id].target = Some(body);
        // It must not go on firing, now at the player.
        if self.info(id).missile != StateId::NULL {
            self.set_frame(id, self.info(id).see);
            self[id].flags -= ThingFlags::JUST_HIT;
        }
        true
    }

    /// Now and then looks for a better target. Returns whether that took this step's time.
    #[inline(never)]
    pub(super) fn reconsiders_target(&mut self, id: ThingId, target: ThingId) -> bool {
        if self.compat.monsters_help_friends && self.helps_a_friend(id) {
            return true;
        }
        let steps = &mut self.extra_mut(id).pursuit_steps;
        if *steps > 0 {
            *steps -= 1;
            return false;
        }
        *steps = GRUDGE_STEPS as u8;
        let is_foe = self.are_opposed(id, target) || !self.is_friend(id) && self.compat.infighting;
        let is_good = self[target].health > 0
            && (self.compat.old_pursuit && !self.settings.netgame
                || is_foe && self.sees(id, target));
        if !is_good && self.look_for_targets(id, FieldOfView::AllRound) {
            return true;
        }
        // A friend that only bites gives up the chase, unless it has had a bite lately.
        if self.info(id).missile != StateId::NULL || !self.is_friend(id) {
            return false;
        }
        let has_fought = self[id].is(ThingFlags::JUST_HIT);
        self[id].flags -= ThingFlags::JUST_HIT;
        !has_fought && self.follow_a_player(id, FieldOfView::AllRound)
    }

    #[doc(alias = "P_HelpFriend")]
    fn helps_a_friend(&mut self, id: ThingId) -> bool {
        if self[id].health.wrapping_mul(3) < self.info(id).health {
            return false;
        }
        let class = self.class_of(id) as usize;
        for place in 0..self.level.extension.class_lists[class].len() {
            let friend = self.level.extension.class_lists[class][place];
            let attacker = self[friend]
                .target
                .filter(|&it| self[friend].is(ThingFlags::JUST_HIT) && self[id].target != Some(it));
            if !self.is_badly_hurt(friend) {
                if self.random.byte(RandomClass::HelpFriend) < STOP_HELPING_CHANCE {
                    break;
                }
            } else if attacker
                .is_some_and(|attacker| self.picks(id, attacker, FieldOfView::AllRound))
            {
                self[id].grudge = GRUDGE_STEPS;
                return true;
            }
        }
        false
    }

    /// Whether a friend that has just been hurt fires at its target. Among friends it may forgive.
    pub(super) fn friend_strikes_back(&mut self, target: ThingId) -> bool {
        match self[target].player {
            _ if self[target].health <= 0 => false,
            _ if !self.is_friend(target) => true,
            Some(_) if self.compat.infighting => true,
            None if self[target].is(ThingFlags::JUST_HIT) => false,
            _ => self.random.byte(RandomClass::Defect) >= FORGIVE_CHANCE,
        }
    }

    /// Whether another friend stands in a friend's line of fire.
    #[doc(alias = "P_HitFriend")]
    pub(super) fn would_hit_friend(&mut self, id: ThingId) -> bool {
        let Some(target) = self[id].target.filter(|_| self.is_friend(id)) else { return false };
        let offset = self[target].position - self[id].position;
        let first = self.aim(id, offset.angle(), offset.rough_length());
        first.is_some_and(|(other, _)| other != target && self.is_friend(other))
    }
}
