//! The cheat that sends nothing false: reading what the game would not draw.

use std::time::Duration;

use ticlock_net::Time;
use ticlock_sim::{Game, Seat};

use super::Trial;
use crate::log::What;

/// By now a server's client has had a snapshot, on any usual link.
pub const FIRST_SEARCH: Time = Duration::from_secs(1);
const SEARCH_PERIOD: Duration = Duration::from_millis(250);

/// What the memory of `me` says about each rival who is not in its sight.
fn search(memory: &Game, me: Seat) -> Vec<What> {
    let state = memory.state();
    let Some(eyes) = state.body(me) else { return Vec::new() };
    let rivals = state.present_players().map(|(seat, _)| seat).filter(|&seat| seat != me);
    let hidden =
        rivals.filter(|&seat| !state.body(seat).is_some_and(|it| memory.can_see(eyes, it)));
    let finding = |seat: Seat| {
        let way = state.body(seat).map(|body| body.position - eyes.position);
        What::Spied { other: seat.index(), distance: way.map(|it| it.length().round() as u32) }
    };
    hidden.map(finding).collect()
}

impl Trial {
    /// Runs the backend, stopping now and then for the cheaters to look.
    pub(super) fn play_until(&mut self, time: Time) {
        while let Some(due) = self.next_search.filter(|&due| due <= time) {
            self.backend.run_until(due);
            self.next_search = Some(due + SEARCH_PERIOD);
            for (lane, seat) in Seat::all().enumerate().take(self.scenario.players) {
                if self.sees_everything(lane) {
                    let findings = search(self.screen(lane), seat);
                    findings.into_iter().for_each(|what| self.backend.write(lane, what));
                }
            }
        }
        self.backend.run_until(time);
    }
}
