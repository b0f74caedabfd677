//! Settings that do not go together.

use ticlock_net::ClassicRules;

use super::{Action, Cheat, Model, Place, Scenario, ScenarioError};
use crate::games::Corruption;
use crate::log::GameName;

impl Scenario {
    /// Refuses settings that are each possible, but not together.
    pub fn check(&self) -> Result<(), ScenarioError> {
        let players = self.lane_count();
        if let Some((index, place)) = self.mentions.iter().find(|(index, _)| *index >= players) {
            let number = index + 1;
            return Err(place.error(format!(
                "there is no player {number}; choose 1 to {players}, or raise players to {number}"
            )));
        }
        if let Some(late) = self.events.iter().find(|event| event.at >= self.length) {
            let (at, end) = (late.at.as_millis(), self.length.as_millis());
            return Err(late.place.error(format!(
                "at_ms is {at}, but the match ends at {end}; lower at_ms or raise seconds"
            )));
        }
        if let Some((key, place)) = self.loose_knob().zip(self.places.get("knobs")) {
            return Err(place.error(format!(
                "the knob {key} turns nothing; name its group, counting from 1, as in \
                peer2.drift_percent or event1.count"
            )));
        }
        self.check_game()?;
        let ClassicRules { extratics, backup_tics, .. } = self.classic_rules();
        match self.places.get("extratics") {
            Some(place) if extratics > backup_tics / 2 => Err(place.error(format!(
                "{extratics} extratics do not fit in {backup_tics} backup tics; use at most {}",
                backup_tics / 2
            ))),
            _ => Ok(()),
        }
    }

    /// What needs a certain game or model is refused elsewhere, lest it seem to have been defeated.
    fn check_game(&self) -> Result<(), ScenarioError> {
        let cheats = Vec::from_iter(self.machines.iter().filter_map(|machine| machine.cheat));
        let waiting = cheats.iter().filter(|&&cheat| cheat != Cheat::SeeAll).count();
        let (key, problem) = if !self.plays_doom() && self.model.has_server() {
            ("game", "a server plays only Doom; set game to doom, or sync to lockstep")
        } else if self.bug.is_some() && self.game != GameName::Pinball {
            ("bug", "only pinball has bugs to switch on; set game to pinball")
        } else if cheats.contains(&Cheat::SeeAll) && !self.plays_doom() {
            ("cheat", "only Doom hides anything for see-all to show; set game to doom")
        } else if waiting > 0 && (self.game, self.model) != (GameName::Hands, Model::CommitReveal) {
            (
                "cheat",
                "look-ahead and renege need game = \"hands\" and sync = \"commit-reveal\"; set both",
            )
        } else if waiting > 1 {
            ("cheat", "two who look ahead or renege would wait for each other for ever; keep one")
        } else {
            return self.check_draws();
        };
        Err(self.places.get(key).cloned().unwrap_or(Place::flag(key)).error(problem.to_owned()))
    }

    fn check_draws(&self) -> Result<(), ScenarioError> {
        let mut events = self.events.iter();
        match events.find(|it| matches!(it.action, Action::Corrupt(_, Corruption::StrayDraw))) {
            Some(draw) if self.model.has_server() || self.game == GameName::Hands => {
                let problem = "draw needs peers who share random numbers; play doom or pinball with \
                    no server, or use flip";
                Err(draw.place.error(problem.to_owned()))
            }
            _ => Ok(()),
        }
    }
}
