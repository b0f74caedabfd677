//! Reporting a desync, and keeping the recording honest after a repair.

use ticlock_net::{Desync, Seat, StateSwap, Tic};
use ticlock_netplay::DesyncReport;

use crate::event::Event;
use crate::local_game::LocalGame;

/// A peer that is not deterministic desyncs again and again, and the first reports say it all.
const MAX_REPORTS: u32 = 5;

#[derive(Default)]
pub struct Desyncs {
    /// The first tic of the latest.
    parted_at: Option<Tic>,
    reports: u32,
}

impl Desyncs {
    pub fn detected(&mut self, desync: Desync, game: &LocalGame) -> Event {
        self.parted_at = Some(desync.tic);
        Event::Desync { desync, name: game.name(desync.seat) }
    }

    /// Says how the two states differ.
    pub fn report(
        &mut self,
        swap: &StateSwap,
        own: Option<Seat>,
        game: &LocalGame,
    ) -> Option<Event> {
        let content = &game.loaded().filter(|_| self.reports < MAX_REPORTS)?.files.content;
        self.reports += 1;
        let describe = |seat| format!("{seat} ({})", game.name(seat));
        let us = own.map_or("a spectator".to_owned(), describe);
        let report = DesyncReport::new(swap, content, us, describe(swap.seat));
        let (ours, theirs) = (own.map_or(0, |seat| seat.index() + 1), swap.seat.index() + 1);
        let file_stem = format!("desync-{}-p{ours}-p{theirs}", report.tic);
        Some(Event::DesyncReport { report, file_stem })
    }

    pub fn repaired(&self, tic: Tic, from: Seat, game: &mut LocalGame) -> Event {
        if let Some(game) = game.game() {
            // The state was already wrong at `tic`, even if where it went wrong is not known.
            game.distrust_since(self.parted_at.unwrap_or(tic - 1));
        }
        Event::Repaired { tic, from, name: game.name(from) }
    }
}
