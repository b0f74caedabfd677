//! Figures laid out in columns.

use std::fmt;

use serde::Serialize;
use ticlock_statesync::Tally;

use crate::measure::{Figures, mean};

/// Which machines besides the players there are, and so which columns apply.
#[derive(Clone, Copy)]
pub(crate) struct Hubs {
    pub server: bool,
    relay: bool,
}

impl Hubs {
    pub fn among<'a>(mut figures: impl Iterator<Item = &'a Figures> + Clone) -> Self {
        let server = figures.clone().any(|it| it.client.is_some());
        Self { server, relay: figures.any(|it| it.missed_percent.is_some()) }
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
    /// What it measures, in one sentence.
    pub meaning: &'static str,
    /// How many decimals mean anything.
    pub decimals: usize,
    /// Reads it. A figure that a participant does not have is NaN.
    pub value: fn(&Figures) -> f64,
}

impl Column {
    /// The columns of a table of peers, in order.
    #[rustfmt::skip]
    const PEERS: [Self; 10] = [
        Self::new(["tics_per_second", "Tics/s", "Tics shown a second, where 35 is full speed."],
            1, |it| if it.is_relay { f64::NAN } else { it.tics_per_second }),
        Self::new(["input_delay_ms", "Delay ms", "The mean time from making a command to seeing it obeyed."],
            0, |it| if it.is_relay { f64::NAN } else { it.input_delay_ms }),
        Self::new(["stalls", "Stalls", "Pictures that came a whole tic late, or more."],
            0, |it| it.stalls.into()),
        Self::new(["longest_stall_ms", "Worst ms", "How late the latest of those pictures was."],
            0, |it| it.longest_stall_ms),
        Self::new(["packets_lost", "Lost", "Packets that this machine sent and the network lost or damaged."],
            0, |it| it.packets_lost.into()),
        Self::new(["retransmits", "Retransmits", "Requests to send commands again that it heeded."],
            0, |it| it.retransmits.into()),
        Self::new(["rollbacks", "Rollbacks", "How often it went back and reran tics that it had guessed."],
            0, |it| it.rollbacks.into()),
        Self::new(["mean_rollback_depth", "Depth", "How many tics it reran each time, on average."],
            1, |it| it.mean_rollback_depth),
        Self::new(["bytes_per_second", "Bytes/s", "The UDP payload that it sent a second, to all the others together."],
            0, |it| it.bytes_per_second),
        Self::new(["desyncs", "Desyncs", "How often it found that another peer's state differed from its own."],
            0, |it| it.desyncs.into()),
    ];

    /// The further columns for when there is a server.
    #[rustfmt::skip]
    const CLIENT_SERVER: [Self; 10] = [
        Self::new(["bytes_received_per_second", "Down B/s", "The UDP payload sent to it a second."],
            0, |it| it.bytes_received_per_second),
        Self::new(["updates_per_second", "Updates/s", "Records of things sent to it a second."],
            0, |it| it.updates_per_second.unwrap_or(f64::NAN)),
        Self::new(["view_delay_ms", "View ms", "How far behind the server it draws the other players."],
            0, |it| of_client(it, |it| it.view_delay_ms.mean())),
        Self::new(["jerk", "Jerk", "The mean change in a rival's step from one picture to the next, in map units."],
            1, |it| of_client(it, |it| it.jerk.mean())),
        Self::new(["position_error", "Error", "How far it draws a rival from where that rival was, where a player is 32 wide."],
            1, |it| of_client(it, |it| it.position_error.mean())),
        Self::new(["corrections", "Fixes", "How often the server's word corrected its prediction."],
            0, |it| of_client(it, |it| it.corrections.count.into())),
        Self::new(["mean_correction", "Fix size", "The mean size of those corrections, in map units."],
            1, |it| of_client(it, |it| it.corrections.mean())),
        Self::new(["hit_percent", "Hit %", "The share of its bullets and shells that hurt something."],
            0, |it| of_client(it, |it| 100.0 * f64::from(it.hits) / f64::from(it.shots))),
        Self::new(["hits_behind_cover", "Covered", "Its hits on a victim who had by then reached cover."],
            0, |it| of_client(it, |it| it.hits_behind_cover.into())),
        Self::new(["hidden_known_percent", "Known %", "How much of the time it knows where a hidden rival is."],
            0, |it| of_client(it, |it| 100.0 * it.hidden_rivals_known.mean())),
    ];

    /// The further column for when there is a relay.
    #[rustfmt::skip]
    const MISSED: Self =
        Self::new(["missed_percent", "Missed %", "The share of its commands that reached the relay too late, or never."],
            1, |it| it.missed_percent.unwrap_or(f64::NAN));

    /// The column with this key.
    pub fn named(key: &str) -> Option<Self> {
        Self::all(true).find(|column| column.key == key)
    }

    pub(crate) fn all(has_server: bool) -> impl Iterator<Item = Self> {
        let of_clients = Self::CLIENT_SERVER.into_iter().filter(move |_| has_server);
        Self::PEERS.into_iter().chain(of_clients).chain([Self::MISSED])
    }

    pub(crate) fn applicable(hubs: Hubs) -> impl Iterator<Item = Self> {
        Self::all(hubs.server).filter(move |column| hubs.relay || column.key != Self::MISSED.key)
    }

    /// With a server, a table drops most of the peers' columns to make room.
    pub(crate) fn shown(hubs: Hubs) -> impl Iterator<Item = Self> {
        const OF_PEERS: [&str; 7] = [
            "stalls",
            "longest_stall_ms",
            "packets_lost",
            "retransmits",
            "rollbacks",
            "mean_rollback_depth",
            "desyncs",
        ];
        Self::applicable(hubs).filter(move |column| !hubs.server || !OF_PEERS.contains(&column.key))
    }

    /// Its mean over those who have it.
    pub fn mean(&self, figures: &[Figures]) -> f64 {
        mean(figures.iter().map(self.value).filter(|value| !value.is_nan())).unwrap_or(f64::NAN)
    }

    const fn new(
        [key, heading, meaning]: [&'static str; 3],
        decimals: usize,
        value: fn(&Figures) -> f64,
    ) -> Self {
        Self { key, heading, meaning, decimals, value }
    }

    /// A value as a table shows it.
    pub fn format(&self, value: f64) -> String {
        if value.is_nan() { "-".to_owned() } else { format!("{value:.0$}", self.decimals) }
    }
}

fn of_client(figures: &Figures, read: fn(&Tally) -> f64) -> f64 {
    figures.client.as_ref().map_or(f64::NAN, read)
}

/// Rows of text, of which the first holds the headings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Table {
    /// How many columns, from the left, hold words and not numbers.
    pub(crate) labels: usize,
    pub(crate) rows: Vec<Vec<String>>,
    /// What each column after the labels measures, in a table of figures.
    #[serde(skip)]
    pub(crate) meanings: Vec<&'static str>,
}

impl Table {
    pub(crate) fn new(labels: &[&str], hubs: Hubs) -> Self {
        let headings =
            labels.iter().copied().chain(Column::shown(hubs).map(|column| column.heading));
        let meanings = Column::shown(hubs).map(|column| column.meaning).collect();
        Self { labels: labels.len(), rows: vec![headings.map(str::to_owned).collect()], meanings }
    }

    /// A table whose first column names its rows.
    pub(crate) fn of_words<const N: usize>(
        headings: [&str; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) -> Self {
        let rows = [headings.map(str::to_owned)].into_iter().chain(rows);
        Self { labels: 1, rows: rows.map(Vec::from).collect(), meanings: Vec::new() }
    }

    /// A row for each participant.
    pub fn of(figures: &[Figures]) -> Self {
        let hubs = Hubs::among(figures.iter());
        let mut table =
            Self::new(&[if hubs.server || hubs.relay { "Machine" } else { "Peer" }], hubs);
        for figures in figures {
            let cells = Column::shown(hubs).map(|column| column.format((column.value)(figures)));
            table.rows.push([figures.name.clone()].into_iter().chain(cells).collect());
        }
        table
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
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
