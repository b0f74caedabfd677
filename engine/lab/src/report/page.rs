//! The HTML report: a page, its scripts, and a story packed small enough to ride inside it.

use std::collections::HashMap;
use std::io::Write;

use base64::prelude::*;
use flate2::Compression;
use flate2::write::DeflateEncoder;
use serde_json::{Value, json};

use super::diagram::{LEGEND, sample};
use super::{COLOURS, DIAGRAM_STYLE};
use crate::log::{Content, Lane, Log, Micros};
use crate::measure::{TIC, mean};
use crate::story::{Mark, Moment, Story};
use crate::table::Table;

const SCRIPTS: [&str; 5] = [
    include_str!("story.js"),
    include_str!("diagram.js"),
    include_str!("charts.js"),
    include_str!("inspector.js"),
    include_str!("main.js"),
];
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
    /// The report, as one page that works offline.
    pub fn report(&self) -> String {
        let occurs = |&(mark, _): &(Mark, _)| self.moments.iter().any(|it| it.mark == mark);
        let legend = LEGEND.into_iter().filter(occurs).map(|(mark, label)| {
            let sample = sample(mark, (1.0, 9.0));
            format!(
                "<li><svg class=\"diagram\" width=\"26\" height=\"18\">{sample}</svg>{label}</li>"
            )
        });
        // The users' text goes in last and only as JSON, in which `<` cannot end the script.
        include_str!("page.html")
            .replace("/*DIAGRAM STYLE*/", DIAGRAM_STYLE)
            .replace("/*PAGE STYLE*/", include_str!("page.css"))
            .replace("/*SCRIPTS*/", &SCRIPTS.concat())
            .replace("<!--LEGEND-->", &legend.collect::<String>())
            .replace("/*DATA*/", &self.data().to_string().replace('<', "\\u003c"))
    }

    fn data(&self) -> Value {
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
            "notable": each(&|it| it.mark.is_notable().into()),
            "phrase": column(self.moments.iter().map(|it| phrases.number((it.mark, it.phrase)))),
            "text": column(self.moments.iter().map(|it| texts.number(&*it.text))),
            "maketic": counter(&|it| Some(it.maketic)),
            "gametic": counter(&|it| Some(it.gametic)),
        });
        for lane in 0..log.lanes.len() {
            moments[format!("nettics{lane}")] = counter(&|it| *it.nettics.get(lane)?).into();
        }
        json!({
            "title": log.title,
            "about": log.about,
            "setup": log.setup,
            "focus": log.focus,
            "glimpse": Log::GLIMPSE.as_micros() as u64,
            "end": log.end,
            "lanes": log.lanes,
            "colours": COLOURS,
            "hasServer": log.server().is_some(),
            "ticdup": log.ticdup,
            "backupTics": log.backup_tics,
            "table": Table::of(&log.figures()),
            "series": log.observed().map(|lane| series(log, lane)).collect::<Vec<_>>(),
            "marks": phrases.items.iter().map(|(mark, _)| mark.name()).collect::<Vec<_>>(),
            "phrases": phrases.items.iter().map(|(_, phrase)| phrase).collect::<Vec<_>>(),
            "texts": texts.items,
            "moments": moments,
            "packets": packets(log),
            "bytes": deflated(&Vec::from_iter(log.packets.iter().flat_map(|it| it.bytes.clone()))),
        })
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
