//! The rules that vanilla Doom lacks, and when each applies.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Mode, Seat, Settings, Team, UnknownChoice};

/// Rules that vanilla Doom lacks. A match file records them, and a `.lmp` cannot.
///
/// They are spelled as a list, such as `teams, no-friendly-fire`, or as `none`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct HouseRules {
    /// A deathmatch is between two [`Team`]s, and the frag limit applies to their scores.
    pub teams: bool,
    /// Co-op partners and team-mates cannot hurt each other, except by telefragging.
    pub no_friendly_fire: bool,
    /// In a co-op netgame, the dead come back with their weapons, ammunition, armour and keys.
    pub keep_gear: bool,
    /// In co-op, the weapons that a map has only in netgames are left out.
    pub no_multiplayer_weapons: bool,
}

impl HouseRules {
    /// Whether none is on.
    pub fn is_vanilla(&self) -> bool {
        *self == Self::default()
    }

    /// The spellings of those that are on.
    pub fn names(mut self) -> impl Iterator<Item = &'static str> {
        self.by_name().map(|(name, on)| on.then_some(name)).into_iter().flatten()
    }

    fn by_name(&mut self) -> [(&'static str, &mut bool); 4] {
        [
            ("teams", &mut self.teams),
            ("no-friendly-fire", &mut self.no_friendly_fire),
            ("keep-gear", &mut self.keep_gear),
            ("no-multiplayer-weapons", &mut self.no_multiplayer_weapons),
        ]
    }
}

const NONE: &str = "none";

impl fmt::Display for HouseRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_vanilla() {
            f.pad(NONE)
        } else {
            f.pad(&Vec::from_iter(self.names()).join(", "))
        }
    }
}

impl FromStr for HouseRules {
    type Err = UnknownChoice;

    fn from_str(text: &str) -> Result<Self, UnknownChoice> {
        let mut rules = Self::default();
        for word in text.split(',').map(str::trim).filter(|word| !word.eq_ignore_ascii_case(NONE)) {
            let mut known = rules.by_name();
            match known.iter_mut().find(|(name, _)| name.eq_ignore_ascii_case(word)) {
                Some((_, on)) => **on = true,
                None => {
                    let names = known.map(|(name, _)| name);
                    return Err(UnknownChoice::new(word, &[&names[..], &[NONE]].concat()));
                }
            }
        }
        Ok(rules)
    }
}

impl Settings {
    /// Whether this is a deathmatch between teams.
    pub fn has_teams(&self) -> bool {
        self.house_rules.teams && self.mode.is_deathmatch()
    }

    /// Whether the players in two different seats are co-op partners or team-mates.
    pub fn are_allies(&self, one: Seat, other: Seat) -> bool {
        one != other
            && (self.mode == Mode::Coop || self.has_teams() && Team::of(one) == Team::of(other))
    }

    pub(crate) fn keeps_gear(&self) -> bool {
        self.house_rules.keep_gear && self.mode == Mode::Coop && self.netgame
    }

    pub(crate) fn omits_multiplayer_weapons(&self) -> bool {
        self.house_rules.no_multiplayer_weapons && self.mode == Mode::Coop
    }
}
