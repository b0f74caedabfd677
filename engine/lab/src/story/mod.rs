//! A log told in plain sentences, each of which says why.

mod client_server;
mod details;
mod excerpt;
mod hindsight;
mod incidents;
mod narrator;
mod packets;
mod prose;
mod summary;
mod waits;

use std::borrow::Cow;

use crate::log::{Counters, Entry, Lane, Log, Micros, micros};

/// A kind of moment, and its sentence with the blanks still in it.
type Words = (Mark, &'static str);

/// The kind of a moment, which decides how it is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mark {
    /// A packet of new commands.
    Packet,
    /// One that repeats earlier commands.
    Repeat,
    /// One that asks for a retransmit.
    Request,
    /// One that had to be sent again, or that waited behind such a one.
    Resend,
    /// One that did not get there.
    Lost,
    /// A packet that is not about commands.
    Message,
    /// A packet being read.
    Received,
    /// A command being made, or a relay closing a turn.
    Made,
    /// A tic run for good.
    Ran,
    /// A tic shown on a guess.
    Guess,
    /// A guessed tic run again.
    Rerun,
    /// Waiting for a command.
    Wait,
    /// Waiting for so long that the picture comes a whole tic late.
    Stall,
    /// Going back after a wrong guess.
    Rollback,
    /// A decision about gaps, retransmits or the clock.
    Decision,
    /// A desync, a departure, or something that the scenario did.
    Alarm,
    /// A server judging a shot.
    Shot,
    /// A server setting a new course for a client to draw a player on.
    Course,
    /// A server leaving out what its budget has no room for.
    Omitted,
    /// A command missing its turn at a relay.
    Late,
    /// A player cheating.
    Cheat,
}

impl Mark {
    /// Its class in the diagrams' style sheet.
    pub(crate) fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// Whether it would not happen on a good network.
    pub fn is_notable(self) -> bool {
        use Mark::*;
        matches!(
            self,
            Request | Resend | Lost | Stall | Rollback | Decision | Alarm | Omitted | Late | Cheat
        )
    }
}

/// One entry of a log, understood.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Moment<'a> {
    /// When.
    pub time: Micros,
    /// Who.
    pub lane: Lane,
    /// Its kind.
    pub mark: Mark,
    /// The lane's counters just afterwards.
    pub counters: Option<&'a Counters>,
    /// The one of [`Log::packets`] that it sends or reads.
    pub packet: Option<usize>,
    /// When a wait ends, or a packet arrives.
    pub until: Micros,
    /// The sentence, with blanks for the fields below. The report fills them in as it needs to,
    /// since a long match has nearly a million.
    pub(crate) phrase: &'static str,
    pub(crate) other: Lane,
    pub(crate) a: u32,
    pub(crate) b: u32,
    pub(crate) text: Cow<'a, str>,
    entry: &'a Entry,
}

impl Moment<'_> {
    /// Whether the same participant did the same thing for the same reason.
    pub fn is_like(&self, other: &Moment) -> bool {
        (self.lane, self.phrase) == (other.lane, other.phrase)
    }
}

/// Every moment of a log.
#[non_exhaustive]
pub struct Story<'a> {
    /// What it was made from.
    pub log: &'a Log,
    /// One for each entry.
    pub moments: Vec<Moment<'a>>,
}

impl<'a> Story<'a> {
    /// Works out the reasons.
    pub fn of(log: &'a Log) -> Self {
        Self { log, moments: narrator::tell(log) }
    }

    /// The index of the first moment at or after `time`.
    pub fn first_at(&self, time: Micros) -> usize {
        self.moments.partition_point(|moment| moment.time < time)
    }

    /// The index of the moment to open at, within [`Log::GLIMPSE`] of the focus: the log's subject
    /// or else the first trouble. With neither, it is the first moment from the focus on.
    #[doc(hidden)]
    pub fn opening(&self) -> Option<usize> {
        let view = self.log.focus..self.log.focus.saturating_add(micros(Log::GLIMPSE));
        let (first, end) = (self.first_at(view.start), self.first_at(view.end));
        let trouble = || (first..end).find(|&index| self.moments[index].mark.is_notable());
        self.log.example(view).or_else(trouble).or((first < self.moments.len()).then_some(first))
    }

    /// What happened, and why. `report/page/story.js` fills the same blanks.
    pub fn sentence(&self, moment: &Moment) -> String {
        let &Moment { a, b, .. } = moment;
        let fill = |(index, part): (usize, &str)| match part {
            _ if index % 2 == 0 => part.to_owned(),
            "me" => self.log.lanes[moment.lane].clone(),
            "other" => self.log.lanes[moment.other].clone(),
            "a" => a.to_string(),
            "b" => b.to_string(),
            "tics" if b == a => "no commands".to_owned(),
            "tics" if b - a == 1 => format!("tic {a}"),
            "tics" => format!("tics {a} to {}", b - 1),
            "ms" => ((moment.until - moment.time + 500) / 1000).to_string(),
            _ => moment.text.to_string(),
        };
        moment.phrase.split(['{', '}']).enumerate().map(fill).collect()
    }

    /// The moment as a line for a terminal.
    pub fn line(&self, moment: &Moment) -> String {
        format!("{:>9.1} ms  {}", moment.time as f64 / 1e3, self.sentence(moment))
    }

    /// The lane's counters just after the moment, under Doom's names.
    pub fn counters(&self, moment: &Moment) -> Option<String> {
        let Counters { maketic, gametic, nettics } = moment.counters?;
        let have = |(name, tic): (&String, &Option<u32>)| Some(format!("{name} {}", (*tic)?));
        let nettics: Vec<_> = self.log.lanes.iter().zip(nettics).filter_map(have).collect();
        Some(format!("gametic {gametic}, maketic {maketic}, nettics: {}", nettics.join(", ")))
    }
}
