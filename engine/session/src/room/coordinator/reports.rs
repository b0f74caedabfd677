//! Whether to believe what a member says has happened in the game.

use std::collections::{BTreeSet, VecDeque};
use std::net::IpAddr;

use ticlock_net::transport::is_private;

use super::Coordinator;
use crate::room::state::{Activity, Member, derive};
use crate::room::wire::Request;

/// A few for each machine, so that one cannot push out the others'.
const REMEMBERED_BY_MACHINE: usize = 4;
const REMEMBERED: usize = 256;

/// The hashes of reports that one machine has made, and no other yet.
#[derive(Default)]
pub(super) struct Unconfirmed(VecDeque<(IpAddr, u64)>);

impl Coordinator {
    /// In a private room of three machines or more, it takes the leader's word, ours, or two others'.
    pub(super) fn believes(&mut self, from: &Member, report: &Request) -> bool {
        let state = &self.state;
        let is_in = |it: &&Member| !it.is_away && !matches!(state.activity(it), Activity::Out);
        let machines =
            BTreeSet::from_iter(state.members.iter().filter(is_in).map(|it| it.address.ip()));
        if !is_private(from.address)
            || machines.len() < 3
            || from.id == self.me
            || self.check_leads(from).is_ok()
        {
            return true;
        }
        let (machine, hash, Unconfirmed(reports)) =
            (from.address.ip(), derive(report), &mut self.unconfirmed);
        let is_confirmed =
            reports.iter().any(|&(other, theirs)| other != machine && theirs == hash);
        let mut own = 0;
        reports.push_front((machine, hash));
        reports.retain(|&(other, _)| {
            own += usize::from(other == machine);
            other != machine || own <= REMEMBERED_BY_MACHINE
        });
        reports.truncate(REMEMBERED);
        is_confirmed
    }
}
