//! The report that dsda-doom writes for `-analysis`.

use super::category::is_solo_net;
use super::{Analysis, JudgedLevel, Rule, Signature};

impl Analysis {
    /// dsda-doom's `analysis.txt`, for a demo with this `signature`.
    pub fn to_dsda_file(&self, signature: Signature) -> String {
        let (settings, keeps) = (&self.settings, |rule| self.keeps(rule));
        let flag = |is_so: bool| u8::from(is_so).to_string();
        let sum = |part: fn(&JudgedLevel) -> i32| self.levels.iter().map(part).sum::<i32>();
        let signature = match signature {
            Signature::Absent => "0",
            Signature::Valid => "1",
            Signature::Broken => "-1",
        };
        let lines = [
            ("skill", (settings.skill as u8 + 1).to_string()),
            ("nomonsters", flag(settings.no_monsters)),
            ("respawn", flag(settings.respawn_monsters)),
            ("fast", flag(settings.fast_monsters)),
            ("pacifist", flag(keeps(Rule::NoHarm))),
            ("stroller", flag(keeps(Rule::NoHarm) && keeps(Rule::Walking))),
            ("reality", flag(keeps(Rule::NoDamage))),
            ("almost_reality", flag(keeps(Rule::OnlyFloorDamage) && !keeps(Rule::NoDamage))),
            ("reborn", flag(!keeps(Rule::OneLife))),
            ("100k", flag(keeps(Rule::FullKills))),
            ("100s", flag(keeps(Rule::AllSecrets))),
            ("missed_monsters", sum(|level| level.missed_monsters).to_string()),
            ("missed_secrets", sum(|level| level.missed_secrets).to_string()),
            ("weapon_collector", flag(self.has_weapons && keeps(Rule::AllWeapons))),
            ("tyson_weapons", flag(keeps(Rule::TysonWeapons))),
            ("turbo", flag(!keeps(Rule::NoTurbo))),
            ("solo_net", flag(is_solo_net(settings))),
            ("coop_spawns", flag(false)),
            ("category", self.category_name()),
            ("signature", signature.into()),
        ];
        lines.map(|(key, value)| format!("{key} {value}\n")).concat()
    }
}
