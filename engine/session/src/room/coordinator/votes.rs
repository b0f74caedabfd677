//! Votes on the map. One passes when more than half of the people are for it.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use ticlock_wad_tools::MapName;

use super::Coordinator;
use crate::room::state::{Member, MemberId, Vote};

const VOTE_TIME: Duration = Duration::from_secs(30);

impl Coordinator {
    pub(super) fn call_vote(&mut self, caller: &Member, map: MapName) -> Result<()> {
        let map = self.known_map(map)?;
        match &self.state.vote {
            Some(open) => ensure!(open.map == map, "The vote on {} must end first.", open.map),
            None => {
                self.state.vote = Some(Vote { map, ayes: Vec::new(), noes: Vec::new() });
                self.announce(format!("{} calls a vote on {map}. Chat /yes or /no.", caller.name));
            }
        }
        self.vote(caller.id, true)
    }

    pub(super) fn vote(&mut self, voter: MemberId, aye: bool) -> Result<()> {
        let Vote { ayes, noes, .. } =
            self.state.vote.as_mut().context("There is no vote; call one like: vote MAP05")?;
        ayes.retain(|&id| id != voter);
        noes.retain(|&id| id != voter);
        if aye { ayes } else { noes }.push(voter);
        Ok(())
    }

    pub(super) fn count_votes(&mut self) {
        let Some(vote) = &self.state.vote else { return self.vote_ends_at = None };
        let ends_at = *self.vote_ends_at.get_or_insert(self.now + VOTE_TIME);
        let count =
            |ids: &[MemberId]| self.state.people().filter(|it| ids.contains(&it.id)).count();
        let (map, people) = (vote.map, self.state.people().count());
        if count(&vote.ayes) * 2 > people {
            self.announce(format!("The vote on {map} passes."));
            let mut game = self.game_so_far();
            game.settings.map = map;
            self.propose(game, self.usual_start(), None);
        } else if count(&vote.noes) * 2 >= people || self.now >= ends_at {
            self.announce(format!("The vote on {map} fails."));
        } else {
            return;
        }
        (self.state.vote, self.vote_ends_at) = (None, None);
    }
}
