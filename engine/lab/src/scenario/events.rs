//! What a scenario does to some of its links and machines, from the start or at a set time.

use std::time::Duration;

use super::error::Place;
use super::link::{Link, LinkSetting};
use crate::games::Corruption;

/// Some of the paths between players.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Route {
    pub(super) from: usize,
    /// `None` is everybody else.
    pub(super) to: Option<usize>,
    pub(super) one_way: bool,
}

impl Route {
    pub fn paths(self, players: usize) -> impl Iterator<Item = (usize, usize)> {
        let Self { from, to, one_way } = self;
        let ends = (0..players).filter(move |&end| end != from && to.is_none_or(|to| to == end));
        let ways = if one_way { 1 } else { 2 };
        ends.flat_map(move |end| [(from, end), (end, from)].into_iter().take(ways))
    }
}

/// Link settings to lay over whatever the link then is.
#[derive(Clone, Debug, Default)]
pub(crate) struct Change(pub(super) Vec<LinkSetting>);

impl Change {
    pub fn apply(&self, link: &mut Link) {
        self.0.iter().for_each(|setting| setting.apply(link));
    }
}

#[derive(Clone, Debug)]
pub(crate) struct ScriptedEvent {
    pub at: Duration,
    pub action: Action,
    pub place: Place,
}

#[derive(Clone, Debug)]
pub(crate) enum Action {
    Lose(Route, u32),
    Cut(Route),
    Mend(Route),
    Change(Route, Change),
    Crash(usize),
    Quit(usize),
    Freeze(usize, Duration),
    Corrupt(usize, Corruption),
}
