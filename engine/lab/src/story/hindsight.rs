//! What the whole log says, gathered first so that each entry can be given its real cause.

use std::ops::Range;

use crate::log::{Content, Lane, Log, Micros, Packet, What};

pub struct Hindsight<'a> {
    log: &'a Log,
    /// By sender and receiver: each packet that was the first to carry some tic, and where it ends.
    carriers: Vec<Vec<Vec<(u32, usize)>>>,
    /// By packet: whether it came after a gap, and was thrown away.
    is_discarded: Vec<bool>,
    freezes: Vec<Vec<Range<Micros>>>,
    stops: Vec<Option<Micros>>,
}

impl<'a> Hindsight<'a> {
    pub fn of(log: &'a Log) -> Self {
        let lanes = log.lanes.len();
        let mut carriers = vec![vec![Vec::<(u32, _)>::new(); lanes]; lanes];
        for (index, packet) in log.packets.iter().enumerate() {
            let path = &mut carriers[packet.from][packet.to];
            if let Content::Commands { tics, .. } = &packet.content
                && tics.end > path.last().map_or(0, |&(end, _)| end)
            {
                path.push((tics.end, index));
            }
        }
        let mut is_discarded = vec![false; log.packets.len()];
        let (mut freezes, mut stops) = (vec![Vec::new(); lanes], vec![None; lanes]);
        let mut last_read = vec![None; lanes];
        for entry in &log.entries {
            match (&entry.what, last_read[entry.lane]) {
                (&What::Received(index), _) => last_read[entry.lane] = Some(index),
                (What::Gap { .. }, Some(index)) => is_discarded[index] = true,
                (What::Frozen(time), _) => freezes[entry.lane].push(entry.time..entry.time + time),
                (What::Stopped(_), _) => _ = stops[entry.lane].get_or_insert(entry.time),
                _ => {}
            }
        }
        Self { log, carriers, is_discarded, freezes, stops }
    }

    /// The first packet that takes a command for `tic` along a path, and whether it was thrown away.
    pub fn carrier(&self, (from, to): (Lane, Lane), tic: u32) -> Option<(&'a Packet, bool)> {
        let path = &self.carriers[from][to];
        let &(_, index) = path.get(path.partition_point(|&(end, _)| end <= tic))?;
        Some((&self.log.packets[index], self.is_discarded[index]))
    }

    /// Whether a lane was frozen for any of `span`.
    pub fn was_frozen(&self, lane: Lane, span: Range<Micros>) -> bool {
        let overlaps = |it: &Range<_>| !it.is_empty() && it.start < span.end && span.start < it.end;
        self.freezes[lane].iter().any(overlaps)
    }

    pub fn has_stopped(&self, lane: Lane, by: Micros) -> bool {
        self.stops[lane].is_some_and(|time| time <= by)
    }
}
