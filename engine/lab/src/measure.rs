//! The figures that sum a log up.

use std::collections::VecDeque;

use serde::Serialize;
use ticlock_sim::TICS_PER_SECOND;
use ticlock_statesync::Tally;

use crate::log::{Lane, Log, Micros, What};

pub(crate) const TIC: f64 = 1e6 / TICS_PER_SECOND as f64;

/// How one participant fared.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Figures {
    /// Its name.
    pub name: String,
    /// How many tics it showed.
    pub tics: u32,
    /// The game's speed, from its first tic until it stopped or the log ended. 35 is full speed.
    pub tics_per_second: f64,
    /// How often its picture came a whole tic late, or more.
    pub stalls: u32,
    /// The longest of those waits, beyond the usual time between pictures.
    pub longest_stall_ms: f64,
    /// The mean time from making a command to showing its tic.
    pub input_delay_ms: f64,
    /// Retransmit requests that it honoured.
    pub retransmits: u32,
    /// How often it reran tics after a wrong guess.
    pub rollbacks: u32,
    /// How many tics it reran each time, on average.
    pub mean_rollback_depth: f64,
    /// The most that it reran at once.
    pub deepest_rollback: u32,
    /// Datagrams that it sent.
    pub packets_sent: u32,
    /// Those known to be lost or damaged.
    pub packets_lost: u32,
    /// Their UDP payload.
    pub bytes_sent: u64,
    /// The same, per second and to all the others together.
    pub bytes_per_second: f64,
    /// The payload sent to it each second, by all the others together.
    pub bytes_received_per_second: f64,
    /// A client's: the records of things in that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub updates_per_second: Option<f64>,
    /// A client's: how its screen compared with the server's game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub client: Option<Tally>,
    /// How often it found that another's state differed.
    pub desyncs: u32,
    /// How often it took over another's state.
    pub repairs: u32,
    /// Through a relay: the share of its commands that missed their turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub missed_percent: Option<f64>,
    /// It is a relay, which has no pictures to measure.
    #[serde(skip)]
    pub(crate) is_relay: bool,
}

/// A tic reaching a screen for the first time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FirstDisplay {
    pub time: Micros,
    /// Since its command was made. The repeats of ticdup have no command of their own.
    pub delay: Option<Micros>,
}

pub(crate) fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| sum / count)
}

/// How much longer than usual a gap between two pictures is. A whole tic of it is a stall.
pub(crate) fn lateness(gap: f64, ticdup: u32) -> f64 {
    gap - TIC * f64::from(ticdup)
}

impl Log {
    /// The lanes whose doings are known: all of them, or a real match's witness.
    pub(crate) fn observed(&self) -> impl Iterator<Item = Lane> {
        (0..self.lanes.len()).filter(|&lane| self.witness.is_none_or(|witness| witness == lane))
    }

    /// The figures of each observed lane.
    pub fn figures(&self) -> Vec<Figures> {
        self.observed().map(|lane| self.figures_of(lane)).collect()
    }

    pub(crate) fn first_displays(&self, lane: Lane) -> Vec<FirstDisplay> {
        let (mut first_displays, mut made, mut latest) = (Vec::new(), VecDeque::new(), None);
        for entry in self.entries.iter().filter(|entry| entry.lane == lane) {
            match entry.what {
                What::Made(tic) => made.push_back((tic, entry.time)),
                What::Ran(tic) | What::Predicted(tic) | What::Served(tic) | What::Drew(tic)
                    if Some(tic) > latest =>
                {
                    latest = Some(tic);
                    let due = made.partition_point(|&(made_for, _)| made_for <= tic);
                    let delay = made.drain(..due).next_back().map(|(_, at)| entry.time - at);
                    first_displays.push(FirstDisplay { time: entry.time, delay });
                }
                _ => {}
            }
        }
        first_displays
    }

    /// When `lane` stopped, or else when the log ends.
    pub(crate) fn end_of(&self, lane: Lane) -> Micros {
        let mut own = self.entries.iter().filter(|entry| entry.lane == lane);
        own.find(|entry| matches!(entry.what, What::Stopped(_))).map_or(self.end, |it| it.time)
    }

    fn figures_of(&self, lane: Lane) -> Figures {
        let mut figures = Figures { name: self.lanes[lane].clone(), ..Figures::default() };
        self.count(lane, &mut figures);
        figures.is_relay = self.relay() == Some(lane);
        figures.missed_percent =
            self.relay().filter(|&it| it != lane).map(|_| self.missed_percent(lane));
        let first_displays = self.first_displays(lane);
        let delays = first_displays.iter().filter_map(|first_display| first_display.delay);
        figures.input_delay_ms = mean(delays.map(|delay| delay as f64 / 1e3)).unwrap_or_default();
        if let Some(&tally) = self.clients.get(lane) {
            // One picture can show several commands for the first time, and each of them counts.
            figures.input_delay_ms = tally.input_delay_ms.mean();
            figures.updates_per_second =
                Some(tally.updates as f64 * 1e6 / self.end_of(lane).max(1) as f64);
            figures.client = Some(tally);
        }
        figures.tics = first_displays.len() as u32;

        // A wait that is still going on at the end counts, unless the match itself has ended.
        let (end, usual_gap) = (self.end_of(lane), TIC * f64::from(self.ticdup));
        let mut times: Vec<_> =
            first_displays.iter().map(|first_display| first_display.time as f64).collect();
        let Some(&last) = times.last() else { return figures };
        let is_waiting = end == self.end && self.witness.is_none() && end as f64 > last + usual_gap;
        times.push(if is_waiting { end as f64 } else { last + usual_gap });
        for lateness in times.windows(2).map(|pair| lateness(pair[1] - pair[0], self.ticdup)) {
            if lateness >= TIC {
                figures.stalls += 1;
                figures.longest_stall_ms = figures.longest_stall_ms.max(lateness / 1e3);
            }
        }
        let seconds = (times[first_displays.len()] - times[0]) / 1e6;
        figures.tics_per_second = first_displays.len() as f64 / seconds;
        figures
    }

    fn missed_percent(&self, lane: Lane) -> f64 {
        let (mut missed, mut closed) = (0.0, 0.0);
        for entry in &self.entries {
            match &entry.what {
                What::Missed { who, tics } if *who == lane => missed += tics.len() as f64,
                What::Closed(tics) => closed += tics.len() as f64,
                _ => {}
            }
        }
        100.0 * missed / f64::max(closed, 1.0)
    }

    fn count(&self, lane: Lane, figures: &mut Figures) {
        let mut rerun = 0.0;
        for entry in self.entries.iter().filter(|entry| entry.lane == lane) {
            match entry.what {
                What::Sent(index) => {
                    figures.packets_sent += 1;
                    figures.packets_lost += u32::from(self.packets[index].fate.is_loss());
                    figures.bytes_sent += self.packets[index].bytes.len() as u64;
                }
                What::RolledBack { depth, .. } => {
                    rerun += f64::from(depth);
                    figures.rollbacks += 1;
                    figures.deepest_rollback = figures.deepest_rollback.max(depth);
                }
                What::Retransmitting { .. } => figures.retransmits += 1,
                What::Desync { .. } => figures.desyncs += 1,
                What::Repaired { .. } => figures.repairs += 1,
                _ => {}
            }
        }
        let received =
            self.packets.iter().filter(|it| it.to == lane).map(|it| it.bytes.len() as f64);
        figures.bytes_received_per_second = received.sum::<f64>() * 1e6 / self.end.max(1) as f64;
        figures.mean_rollback_depth = rerun / f64::from(figures.rollbacks.max(1));
        figures.bytes_per_second =
            figures.bytes_sent as f64 * 1e6 / self.end_of(lane).max(1) as f64;
    }
}
