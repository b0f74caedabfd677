//! Doom, as the lab looks into it.

use ticlock_fixed::Vec2;
use ticlock_net::{StateSwap, Tic};
use ticlock_netplay::NetGame;
use ticlock_sim::{Event, Game, Seat, TicCommand};

use super::{Corruption, LabGame};
use crate::log::Disagreement;

impl LabGame for NetGame {
    const MOVER: &str = "player";

    fn positions(&self) -> Vec<Option<Vec2>> {
        let state = self.confirmed().state();
        Seat::all().map(|seat| state.body(seat).map(|body| body.position)).collect()
    }

    fn differences(&self, swap: &StateSwap) -> Vec<Disagreement> {
        Disagreement::in_doom(swap, self.confirmed().content())
    }

    fn corrupt_after(&mut self, tic: Tic, corruption: Corruption) {
        match corruption {
            Corruption::FlipBit => self.inject_desync_at(tic),
            Corruption::StrayDraw => self.inject_stray_draw_at(tic),
        }
    }

    fn screen(&self) -> Option<&Game> {
        Some(self.shown())
    }

    fn take_events(&mut self) -> Vec<Event> {
        NetGame::take_events(self).collect()
    }
}

pub fn fields(bytes: [u8; TicCommand::SIZE]) -> Vec<(&'static str, String)> {
    let TicCommand { forward, side, turn, buttons, .. } = TicCommand::from_bytes(bytes);
    let held = match buttons.0 {
        0 => "none".to_owned(),
        1 => "fire".to_owned(),
        2 => "use".to_owned(),
        3 => "fire and use".to_owned(),
        bits => format!("{bits:#04x}"),
    };
    let numbers = [("forward", forward.into()), ("side", side.into()), ("turn", turn)];
    let numbers = numbers.map(|(name, value)| (name, value.to_string()));
    numbers.into_iter().chain([("buttons", held)]).collect()
}
