//! The archive's categories.

use std::fmt;

use ticlock_sim::{Settings, Skill, Totals};

use super::{Analysis, Breach, Rule};

/// Breaking one of these leaves a run in no category.
const ALWAYS: [Rule; 3] = [Rule::NoTurbo, Rule::NoCheats, Rule::OneLife];

/// A way to run a level. It displays as the archive's name for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Category {
    /// Every monster and every secret, on skill 4.
    UvMax,
    /// Every monster, with only the fist, the pistol and the chainsaw.
    UvTyson,
    /// Pacifist, without running or strafing.
    Stroller,
    /// Without hurting a monster.
    Pacifist,
    /// Just the exit, on skill 4.
    UvSpeed,
    /// Max, with fast monsters.
    UvFast,
    /// 100% kills and every secret, with monsters that respawn.
    UvRespawn,
    /// Every secret, on Nightmare.
    Nm100s,
    /// Just the exit, on Nightmare.
    NmSpeed,
    /// Every secret, with no monsters.
    NoMo100s,
    /// Just the exit, with no monsters.
    NoMo,
    /// Without being hurt. It is noted beside a run's category.
    Reality,
    /// Hurt only by floors. It too is noted beside a run's category.
    AlmostReality,
}

impl Category {
    /// Those that a game with these settings can be in. The first that it meets names it.
    fn open_to(settings: &Settings) -> &'static [Self] {
        let Settings { skill, no_monsters, fast_monsters, respawn_monsters, .. } = *settings;
        if is_solo_net(settings) || !settings.house_rules.is_vanilla() {
            return &[];
        }
        match (skill, no_monsters, fast_monsters, respawn_monsters) {
            (Skill::Hard, false, false, false) => {
                &[Self::UvMax, Self::UvTyson, Self::Stroller, Self::Pacifist, Self::UvSpeed]
            }
            (Skill::Hard, true, false, false) => &[Self::NoMo100s, Self::NoMo],
            (Skill::Hard, false, true, false) => &[Self::UvFast],
            (Skill::Hard, false, false, true) => &[Self::UvRespawn],
            (Skill::Nightmare, false, ..) => &[Self::Nm100s, Self::NmSpeed],
            _ => &[],
        }
    }

    /// What it asks, beyond what all do.
    fn rules(self) -> &'static [Rule] {
        match self {
            Self::UvMax | Self::UvFast => &[Rule::AllMonsters, Rule::AllSecrets],
            Self::UvTyson => &[Rule::AllMonsters, Rule::TysonWeapons],
            Self::Stroller => &[Rule::NoHarm, Rule::Walking],
            Self::Pacifist => &[Rule::NoHarm],
            Self::UvRespawn => &[Rule::FullKills, Rule::AllSecrets],
            Self::Nm100s | Self::NoMo100s => &[Rule::AllSecrets],
            Self::UvSpeed | Self::NmSpeed | Self::NoMo => &[],
            Self::Reality => &[Rule::NoDamage],
            Self::AlmostReality => &[Rule::OnlyFloorDamage],
        }
    }
}

impl fmt::Display for Category {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::UvMax => "UV Max",
            Self::UvTyson => "UV Tyson",
            Self::Stroller => "Stroller",
            Self::Pacifist => "Pacifist",
            Self::UvSpeed => "UV Speed",
            Self::UvFast => "UV Fast",
            Self::UvRespawn => "UV Respawn",
            Self::Nm100s => "NM 100S",
            Self::NmSpeed => "NM Speed",
            Self::NoMo100s => "NoMo 100S",
            Self::NoMo => "NoMo",
            Self::Reality => "Reality",
            Self::AlmostReality => "Almost Reality",
        })
    }
}

pub(super) fn is_solo_net(settings: &Settings) -> bool {
    settings.netgame && !settings.present[1]
}

impl Analysis {
    /// The strictest category that the run has kept to. `None` is the archive's "Other".
    #[doc(alias = "dsda_DetectCategory")]
    pub fn category(&self) -> Option<Category> {
        Category::open_to(&self.settings).iter().copied().find(|&category| self.meets(category))
    }

    pub(crate) fn category_name(&self) -> String {
        self.category().map_or("Other".into(), |category| category.to_string())
    }

    /// Whether its settings are those of any category.
    pub(crate) fn has_categories(&self) -> bool {
        !Category::open_to(&self.settings).is_empty()
    }

    /// Whether it has kept to `category`, be that the strictest or not.
    pub fn meets(&self, category: Category) -> bool {
        self.standing().any(|standing| standing == (category, None))
    }

    /// Each category that its settings and levels allow, and where that was lost, if it was.
    pub fn standing(&self) -> impl Iterator<Item = (Category, Option<&Breach>)> {
        let open = Category::open_to(&self.settings).iter().copied();
        let all = open.chain([Category::Reality, Category::AlmostReality]);
        all.filter(|&category| self.has_point(category)).map(|category| {
            let rules = ALWAYS.iter().chain(category.rules());
            (category, rules.filter_map(|&rule| self.breach(rule)).min_by_key(|breach| breach.tic))
        })
    }

    /// There is no Pacifist without monsters, nor any 100S without secrets.
    fn has_point(&self, category: Category) -> bool {
        use Category::*;
        let any = |count: fn(&Totals) -> i32| {
            self.levels.iter().any(|level| count(&level.result.totals) > 0)
        };
        let (kills, secrets) = (any(|totals| totals.kills), any(|totals| totals.secrets));
        match category {
            UvMax | UvFast => kills || secrets,
            UvRespawn => self.has_monsters && (kills || secrets),
            UvTyson => kills,
            Nm100s | NoMo100s => secrets,
            Stroller | Pacifist | Reality | AlmostReality => self.has_monsters,
            UvSpeed | NmSpeed | NoMo => true,
        }
    }
}
