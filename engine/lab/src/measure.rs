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
}

impl Figures {
    fn of_client(&self, read: fn(&Tally) -> f64) -> f64 {
        self.client.as_ref().map_or(f64::NAN, read)
    }
}

/// A tic reaching a screen for the first time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Showing {
    pub time: Micros,
    /// Since its command was made. The repeats of ticdup have no command of their own.
    pub delay: Option<Micros>,
}

pub(crate) fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| sum / count)
}

impl Log {
    /// The lanes whose doings are known: all of them, or a real match's witness.
    pub fn observed(&self) -> impl Iterator<Item = Lane> {
        (0..self.lanes.len()).filter(|&lane| self.witness.is_none_or(|witness| witness == lane))
    }

    /// The figures of each observed lane.
    pub fn figures(&self) -> Vec<Figures> {
        self.observed().map(|lane| self.figures_of(lane)).collect()
    }

    pub(crate) fn showings(&self, lane: Lane) -> Vec<Showing> {
        let (mut showings, mut made, mut latest) = (Vec::new(), VecDeque::new(), None);
        for entry in self.entries.iter().filter(|entry| entry.lane == lane) {
            match entry.what {
                What::Made(tic) => made.push_back((tic, entry.time)),
                What::Ran(tic) | What::Predicted(tic) | What::Served(tic) | What::Drew(tic)
                    if Some(tic) > latest =>
                {
                    latest = Some(tic);
                    let due = made.partition_point(|&(made_for, _)| made_for <= tic);
                    let delay = made.drain(..due).next_back().map(|(_, at)| entry.time - at);
                    showings.push(Showing { time: entry.time, delay });
                }
                _ => {}
            }
        }
        showings
    }

    /// When `lane` stopped, or else when the log ends.
    pub(crate) fn end_of(&self, lane: Lane) -> Micros {
        let mut own = self.entries.iter().filter(|entry| entry.lane == lane);
        own.find(|entry| matches!(entry.what, What::Stopped(_))).map_or(self.end, |it| it.time)
    }

    fn figures_of(&self, lane: Lane) -> Figures {
        let mut figures = Figures { name: self.lanes[lane].clone(), ..Figures::default() };
        self.count(lane, &mut figures);
        let showings = self.showings(lane);
        let delays = showings.iter().filter_map(|showing| showing.delay);
        figures.input_delay_ms = mean(delays.map(|delay| delay as f64 / 1e3)).unwrap_or_default();
        if let Some(&tally) = self.clients.get(lane) {
            // One picture can show several commands for the first time, and each of them counts.
            figures.input_delay_ms = tally.input_delay_ms.mean();
            figures.updates_per_second =
                Some(tally.updates as f64 * 1e6 / self.end_of(lane).max(1) as f64);
            figures.client = Some(tally);
        }
        figures.tics = showings.len() as u32;

        // A wait that is still going on at the end counts, unless the match itself has ended.
        let (end, usual_gap) = (self.end_of(lane), TIC * f64::from(self.ticdup));
        let mut times: Vec<_> = showings.iter().map(|showing| showing.time as f64).collect();
        let Some(&last) = times.last() else { return figures };
        let is_waiting = end == self.end && self.witness.is_none() && end as f64 > last + usual_gap;
        times.push(if is_waiting { end as f64 } else { last + usual_gap });
        for lateness in times.windows(2).map(|pair| pair[1] - pair[0] - usual_gap) {
            if lateness >= TIC {
                figures.stalls += 1;
                figures.longest_stall_ms = figures.longest_stall_ms.max(lateness / 1e3);
            }
        }
        let seconds = (times[showings.len()] - times[0]) / 1e6;
        figures.tics_per_second = showings.len() as f64 / seconds;
        figures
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

/// One column of a table of figures.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Column {
    /// Its name in JSON and CSV.
    pub key: &'static str,
    /// Its name for people.
    pub heading: &'static str,
    /// How many decimals mean anything.
    pub decimals: usize,
    /// Reads it. A figure that a participant does not have is NaN.
    pub value: fn(&Figures) -> f64,
}

impl Column {
    /// The columns of a table of peers, in order.
    pub const ALL: [Self; 10] = [
        Self::new("tics_per_second", "Tics/s", 1, |it| it.tics_per_second),
        Self::new("input_delay_ms", "Delay ms", 0, |it| it.input_delay_ms),
        Self::new("stalls", "Stalls", 0, |it| it.stalls.into()),
        Self::new("longest_stall_ms", "Worst ms", 0, |it| it.longest_stall_ms),
        Self::new("packets_lost", "Lost", 0, |it| it.packets_lost.into()),
        Self::new("retransmits", "Retransmits", 0, |it| it.retransmits.into()),
        Self::new("rollbacks", "Rollbacks", 0, |it| it.rollbacks.into()),
        Self::new("mean_rollback_depth", "Depth", 1, |it| it.mean_rollback_depth),
        Self::new("bytes_per_second", "Bytes/s", 0, |it| it.bytes_per_second),
        Self::new("desyncs", "Desyncs", 0, |it| it.desyncs.into()),
    ];

    /// The further columns for when there is a server.
    pub const SERVED: [Self; 10] = [
        Self::new("bytes_received_per_second", "Down B/s", 0, |it| it.bytes_received_per_second),
        Self::new("updates_per_second", "Updates/s", 0, |it| {
            it.updates_per_second.unwrap_or(f64::NAN)
        }),
        Self::new("view_delay_ms", "View ms", 0, |it| it.of_client(|it| it.view_delay_ms.mean())),
        Self::new("jerk", "Jerk", 1, |it| it.of_client(|it| it.jerk.mean())),
        Self::new("position_error", "Error", 1, |it| it.of_client(|it| it.position_error.mean())),
        Self::new("corrections", "Fixes", 0, |it| it.of_client(|it| it.corrections.count.into())),
        Self::new("mean_correction", "Fix size", 1, |it| it.of_client(|it| it.corrections.mean())),
        Self::new("hit_percent", "Hit %", 0, |it| {
            it.of_client(|it| 100.0 * f64::from(it.hits) / f64::from(it.shots))
        }),
        Self::new("hits_behind_cover", "Covered", 0, |it| {
            it.of_client(|it| it.hits_behind_cover.into())
        }),
        Self::new("hidden_known_percent", "Known %", 0, |it| {
            it.of_client(|it| 100.0 * it.hidden_rivals_known.mean())
        }),
    ];

    /// The column with this key.
    pub fn named(key: &str) -> Option<Self> {
        Self::all(true).find(|column| column.key == key)
    }

    pub(crate) fn all(has_server: bool) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().chain(Self::SERVED.into_iter().filter(move |_| has_server))
    }

    /// With a server, a table drops most of the peers' columns to make room.
    pub(crate) fn shown(has_server: bool) -> impl Iterator<Item = Self> {
        const OF_PEERS: [&str; 7] = [
            "stalls",
            "longest_stall_ms",
            "packets_lost",
            "retransmits",
            "rollbacks",
            "mean_rollback_depth",
            "desyncs",
        ];
        Self::all(has_server).filter(move |column| !has_server || !OF_PEERS.contains(&column.key))
    }

    /// Its mean over those who have it.
    pub fn mean(&self, figures: &[Figures]) -> f64 {
        mean(figures.iter().map(self.value).filter(|value| !value.is_nan())).unwrap_or(f64::NAN)
    }

    const fn new(
        key: &'static str,
        heading: &'static str,
        decimals: usize,
        value: fn(&Figures) -> f64,
    ) -> Self {
        Self { key, heading, decimals, value }
    }

    /// A value as a table shows it.
    pub fn format(&self, value: f64) -> String {
        if value.is_nan() { "-".to_owned() } else { format!("{value:.0$}", self.decimals) }
    }
}

/// Rows of text, of which the first holds the headings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Table {
    /// How many columns, from the left, hold words and not numbers.
    pub(crate) labels: usize,
    pub(crate) rows: Vec<Vec<String>>,
}

impl Table {
    pub(crate) fn new(labels: &[&str], has_server: bool) -> Self {
        let headings =
            labels.iter().copied().chain(Column::shown(has_server).map(|column| column.heading));
        Self { labels: labels.len(), rows: vec![headings.map(str::to_owned).collect()] }
    }

    /// A row for each participant.
    pub fn of(figures: &[Figures]) -> Self {
        let has_server = figures.iter().any(|it| it.client.is_some());
        let mut table = Self::new(&[if has_server { "Machine" } else { "Peer" }], has_server);
        for figures in figures {
            let cells =
                Column::shown(has_server).map(|column| column.format((column.value)(figures)));
            table.rows.push([figures.name.clone()].into_iter().chain(cells).collect());
        }
        table
    }
}

impl std::fmt::Display for Table {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let width = |column: usize| self.rows.iter().map(|row| row[column].chars().count()).max();
        let line = |row: &Vec<String>| {
            let cells = row.iter().enumerate().map(|(column, cell)| {
                let width = width(column).unwrap_or_default();
                if column < self.labels {
                    format!("{cell:width$}")
                } else {
                    format!("{cell:>width$}")
                }
            });
            cells.collect::<Vec<_>>().join("  ")
        };
        f.write_str(&self.rows.iter().map(line).collect::<Vec<_>>().join("\n"))
    }
}
