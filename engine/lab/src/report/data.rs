//! A story, packed small enough to ride inside a page. `page/story.js` unpacks it.

use std::collections::HashMap;
use std::io::Write;

use base64::prelude::*;
use flate2::Compression;
use flate2::write::DeflateEncoder;
use serde_json::{Value, json};

use super::diagram::Frame;
use super::numbers::{Number, numbers};
use super::page::table_markup;
use super::shapes::{LEGEND, Shape, sample};
use crate::log::{Content, Lane, Log, Micros};
use crate::measure::{TIC, mean};
use crate::story::{Mark, Moment, Story};
use crate::table::Table;

const CHART_POINTS: Micros = 600;
const NONE: i64 = -1;

/// Numbers each distinct item in order of appearance.
struct Numbering<T> {
    numbers: HashMap<T, i64>,
    items: Vec<T>,
}

impl<T: Copy + Eq + std::hash::Hash> Numbering<T> {
    fn new() -> Self {
        Self { numbers: HashMap::new(), items: Vec::new() }
    }

    fn number(&mut self, item: T) -> i64 {
        *self.numbers.entry(item).or_insert_with(|| {
            self.items.push(item);
            self.items.len() as i64 - 1
        })
    }
}

fn deflated(bytes: &[u8]) -> String {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::new(4));
    let packed = encoder.write_all(bytes).and_then(|()| encoder.finish());
    BASE64_STANDARD.encode(packed.expect("writing to a vector cannot fail"))
}

/// Each value as a zigzag varint of its change from the one before, after their count.
fn column(values: impl Iterator<Item = i64>) -> String {
    let mut before = 0;
    let changes = values.map(|value| value - std::mem::replace(&mut before, value));
    deflated(&postcard::to_stdvec(&Vec::from_iter(changes)).expect("numbers always encode"))
}

fn or_none(value: Option<u32>) -> i64 {
    value.map_or(NONE, i64::from)
}

impl Story<'_> {
    /// What a [`Page`](crate::Page) needs to show it, as JSON.
    #[doc(hidden)]
    pub fn page_data(&self) -> String {
        let log = self.log;
        let (mut phrases, mut texts) = (Numbering::<(Mark, &str)>::new(), Numbering::new());
        let each = |read: &dyn Fn(&Moment) -> i64| column(self.moments.iter().map(read));
        let counter = |read: &dyn Fn(&crate::log::Counters) -> Option<u32>| {
            each(&|moment| or_none(moment.counters.and_then(read)))
        };
        let mut moments = json!({
            "time": each(&|it| it.time as i64),
            "length": each(&|it| (it.until - it.time) as i64),
            "lane": each(&|it| it.lane as i64),
            "other": each(&|it| it.other as i64),
            "a": each(&|it| it.a.into()),
            "b": each(&|it| it.b.into()),
            "packet": each(&|it| it.packet.map_or(NONE, |index| index as i64)),
            "phrase": column(self.moments.iter().map(|it| phrases.number((it.mark, it.phrase)))),
            "text": column(self.moments.iter().map(|it| texts.number(&*it.text))),
            "maketic": counter(&|it| Some(it.maketic)),
            "gametic": counter(&|it| Some(it.gametic)),
        });
        for lane in 0..log.lanes.len() {
            moments[format!("nettics{lane}")] = counter(&|it| *it.nettics.get(lane)?).into();
        }
        let numbers = numbers(self, ..);
        let number = |read: fn(&Number) -> u64| column(numbers.iter().map(|it| read(it) as i64));
        let details = self.moments.iter().enumerate();
        let details = details.filter_map(|(index, it)| Some((index, self.details(it)?.rows)));
        let words = json!({
            "texts": texts.items,
            "numbers": Vec::from_iter(numbers.iter().map(|it| &it.text)),
            "details": Vec::from_iter(details),
        });
        let phrases = phrases.items.iter().map(|&(mark, text)| {
            let (name, notable, shape) = (mark.name(), mark.is_notable(), Shape::of(mark));
            json!({ "mark": name, "notable": notable, "seen": shape.is_seen(), "shape": shape, "text": text })
        });
        let lanes = Vec::from_iter(log.observed());
        json!({
            "title": log.title,
            "about": log.about,
            "question": log.question,
            "answer": log.answer,
            "summary": self.summary(),
            "opening": self.opening(),
            "setup": log.setup,
            "focus": log.focus,
            "glimpse": Log::GLIMPSE.as_micros() as u64,
            "end": log.end,
            "lanes": log.lanes,
            "hasPeerPackets": log.has_peer_packets(),
            "ticdup": log.ticdup,
            "backupTics": log.backup_tics,
            "figures": table_markup(&Table::of(&log.figures()), |row| lanes[row]),
            "series": Vec::from_iter(lanes.iter().map(|&lane| series(log, lane))),
            "frame": Frame::of(log),
            "legend": self.legend(),
            "distantPacket": Shape::DISTANT_PACKET,
            "phrases": Vec::from_iter(phrases),
            "words": deflated(words.to_string().as_bytes()),
            "numbers": {
                "time": number(|it| it.time),
                "lane": number(|it| it.lane as u64),
                "widestPixel": number(|it| it.widest_pixel),
            },
            "moments": moments,
            "packets": packets(log),
            "bytes": deflated(&Vec::from_iter(log.packets.iter().flat_map(|it| it.bytes.clone()))),
        })
        .to_string()
    }

    fn legend(&self) -> Vec<Value> {
        let occurs = |(mark, ..): &&(Mark, _, _)| self.moments.iter().any(|it| it.mark == *mark);
        let entry = |&(mark, name, meaning): &(Mark, &str, &str)| {
            let picture = format!(
                "<svg class=\"diagram\" width=\"26\" height=\"18\" viewBox=\"-1 -9 26 18\">{}</svg>",
                sample(mark)
            );
            json!({ "picture": picture, "name": name, "meaning": meaning })
        };
        LEGEND.iter().filter(occurs).map(entry).collect()
    }
}

fn packets(log: &Log) -> Value {
    let each = |read: fn(&crate::log::Packet) -> i64| column(log.packets.iter().map(read));
    json!({
        "size": each(|it| it.bytes.len() as i64),
        "from": each(|it| it.from as i64),
        "to": each(|it| it.to as i64),
        "first": each(|it| match &it.content {
            Content::Commands { tics, .. } => tics.start.into(),
            Content::Snapshot { .. } | Content::Message(_) => NONE,
        }),
    })
}

/// Points of time, speed and input delay. Each covers a whole number of commands.
fn series(log: &Log, lane: Lane) -> Value {
    let first_displays = log.first_displays(lane);
    let tics = (log.end / CHART_POINTS / TIC as Micros).max(7) as usize;
    let tics = tics.next_multiple_of(log.ticdup as usize);
    let tenths = |value: f64| (value * 10.0).round() / 10.0;
    let points = first_displays.windows(tics + 1).step_by(tics).map(|stretch| {
        let (start, end) = (stretch[0].time, stretch[tics].time);
        let delays = stretch[1..].iter().filter_map(|it| Some(it.delay? as f64 / 1e3));
        let speed = tics as f64 * 1e6 / (end - start).max(1) as f64;
        json!([start, end, tenths(speed), tenths(mean(delays).unwrap_or_default())])
    });
    json!({ "lane": lane, "points": points.collect::<Vec<_>>() })
}
