//! Measuring a client against the server, as only a simulation can.

use std::collections::BTreeMap;

use ticlock_fixed::Vec2;
use ticlock_sim::{Seat, TICS_PER_SECOND};

use crate::Tally;
use crate::client::Client;
use crate::server::Server;
use crate::techniques::snapshot::distance;

const TIC_MS: f64 = 1000.0 / TICS_PER_SECOND as f64;

/// Watches one client's screen.
#[derive(Default)]
pub(crate) struct Observer {
    /// Each rival's birth, position and step in the last picture.
    trails: BTreeMap<Seat, (u32, Vec2, Option<Vec2>)>,
}

impl Observer {
    pub fn look(&mut self, client: &Client, server: &Server, tally: &mut Tally) {
        let (Some(view_tic), truth) = (client.view_tic, server.game.state()) else { return };
        tally.view_delay_ms.add(f64::from(truth.tic.saturating_sub(view_tic)) * TIC_MS);
        let trails = std::mem::take(&mut self.trails);
        for (seat, rival) in truth.present_players().filter(|&(seat, _)| seat != client.seat) {
            let drawn = client.screen.state().body(seat);
            if let Some((eyes, body)) = truth.body(client.seat).zip(truth.body(seat))
                && !server.game.can_see(eyes, body)
            {
                tally.hidden_rivals_known.add(f64::from(u8::from(drawn.is_some())));
            }
            let Some(drawn) = drawn else { continue };
            let mut past = server.history.at(view_tic).iter();
            if let Some(then) = past.find(|it| (Some(it.id), it.born) == (rival.body, drawn.born)) {
                tally.position_error.add(distance(then.position, drawn.position));
            }
            let trail = trails.get(&seat).filter(|(born, ..)| *born == drawn.born);
            let step = trail.map(|&(_, position, _)| drawn.position - position);
            if let (Some(step), Some(&(.., Some(last_step)))) = (step, trail) {
                tally.jerk.add(distance(step, last_step));
            }
            self.trails.insert(seat, (drawn.born, drawn.position, step));
        }
    }
}
