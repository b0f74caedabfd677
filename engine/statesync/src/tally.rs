//! Measuring a client against the server, as only a simulation can.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ticlock_fixed::Vec2;
use ticlock_sim::{Seat, TICS_PER_SECOND};

use crate::client::Client;
use crate::server::Server;
use crate::techniques::snapshot::distance;

const TIC_MS: f64 = 1000.0 / TICS_PER_SECOND as f64;

/// A series of measurements, summed up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Gauge {
    /// How many there were.
    pub count: u32,
    /// Their total.
    pub sum: f64,
    /// The largest.
    pub max: f64,
}

impl Gauge {
    pub(crate) fn add(&mut self, value: f64) {
        *self = Self { count: self.count + 1, sum: self.sum + value, max: self.max.max(value) };
    }

    /// Their mean, or 0 if there were none.
    pub fn mean(&self) -> f64 {
        self.sum / f64::from(self.count.max(1))
    }
}

/// How one client fared. Distances are in map units; a player is 32 wide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tally {
    /// The UDP payload sent to it.
    pub bytes_down: u64,
    /// How many records of things that held.
    pub updates: u64,
    /// From making a command to seeing it obeyed.
    pub input_delay_ms: Gauge,
    /// How far behind the server it draws the others.
    pub view_delay_ms: Gauge,
    /// The size of each correction to its predicted position.
    pub corrections: Gauge,
    /// How many tics of its own player it ran, reruns included.
    pub predicted_steps: u64,
    /// How far each rival is drawn from where it was at the tic being drawn.
    pub position_error: Gauge,
    /// How much each rival's step differs from its step in the picture before.
    pub jerk: Gauge,
    /// For each rival out of sight in each picture, 1 if the client knows where it is, or else 0.
    pub hidden_rivals_known: Gauge,
    /// Bullets and shells that it fired.
    pub shots: u32,
    /// Those that hurt something.
    pub hits: u32,
    /// Those whose victim was by then out of its sight.
    pub hits_behind_cover: u32,
}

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
