//! Finding the reason for each entry, with the hindsight of the whole log.

use std::collections::VecDeque;
use std::ops::Range;

use super::hindsight::Hindsight;
use super::packets::{self, Path};
use super::{Mark, Moment, Words, client_server, incidents, waits};
use crate::games::command_fields;
use crate::log::{Entry, Evidence, Fate, Lane, Log, Micros, What};
use crate::measure::{TIC, lateness};

/// Anything sooner than this after its cause is said to follow it at once.
const AT_ONCE: Micros = 1000;

/// What is remembered about one lane.
#[derive(Clone, Default)]
struct LaneState<'a> {
    /// Each time that more tics had all their commands: the first that still did not, when, and
    /// whose command did it.
    completions: VecDeque<(u32, Micros, Lane)>,
    /// The first tic not yet shown or, at a relay, not yet closed.
    shown: u32,
    shown_at: Micros,
    /// The index of the moment at which the current wait began, and whom it is for.
    wait: Option<(usize, &'a [Lane])>,
    /// By receiver.
    paths: Vec<Path>,
    /// Its counters before the current entry.
    nettics: [Option<u32>; ticlock_net::MAX_SEATS],
}

/// How a wait is over.
#[derive(Clone, Copy, PartialEq)]
enum Ending {
    TicShown,
    PeerStopped,
    LogEnded,
}

struct Narrator<'a> {
    log: &'a Log,
    hindsight: Hindsight<'a>,
    lane_states: Vec<LaneState<'a>>,
    moments: Vec<Moment<'a>>,
}

pub fn tell(log: &Log) -> Vec<Moment<'_>> {
    let lanes = log.lanes.len();
    let lane_states =
        vec![LaneState { paths: vec![Path::default(); lanes], ..LaneState::default() }; lanes];
    let moments = Vec::with_capacity(log.entries.len());
    let mut narrator = Narrator { log, hindsight: Hindsight::of(log), lane_states, moments };
    log.entries.iter().for_each(|entry| narrator.take(entry));
    (0..lanes).for_each(|lane| narrator.end_wait(lane, log.end, Ending::LogEnded));
    narrator.moments
}

impl<'a> Narrator<'a> {
    fn take(&mut self, entry: &'a Entry) {
        let &Entry { time, lane, .. } = entry;
        let mut moment = Moment {
            time,
            lane,
            mark: Mark::Alarm,
            counters: entry.counters.as_ref(),
            packet: None,
            until: time,
            phrase: "",
            other: entry.what.other().unwrap_or(lane),
            a: entry.what.tic().unwrap_or_default(),
            b: 0,
            text: "".into(),
            entry,
        };
        self.note_completion(entry);
        if let What::Stopped(_) = entry.what {
            self.end_wait(lane, time, Ending::PeerStopped);
        }
        (moment.mark, moment.phrase) = self
            .words(&mut moment)
            .or_else(|| client_server::words(self.log, &mut moment))
            .or_else(|| incidents::words(self.log, &mut moment))
            .expect("every kind of entry has its words");
        self.moments.push(moment);
        if let Some(counters) = entry.counters {
            self.lane_states[lane].nettics = counters.nettics;
        }
    }

    fn note_completion(&mut self, entry: &Entry) {
        let lowest = entry.counters.and_then(|it| it.nettics.into_iter().flatten().min());
        let completions = &mut self.lane_states[entry.lane].completions;
        if let Some(lowest) = lowest
            && completions.back().is_none_or(|&(before, ..)| lowest > before)
        {
            let by = match entry.what {
                What::Received(packet) => self.log.packets[packet].from,
                _ => entry.lane,
            };
            completions.push_back((lowest, entry.time, by));
        }
    }

    /// A wait is a stall only if the figures count one.
    fn end_wait(&mut self, lane: Lane, time: Micros, ending: Ending) {
        let state = &mut self.lane_states[lane];
        let Some((index, missing)) = state.wait.take() else { return };
        let wait = &mut self.moments[index];
        wait.until = time;
        let counts = match ending {
            Ending::TicShown => true,
            Ending::PeerStopped => false,
            Ending::LogEnded => self.log.witness.is_none(),
        };
        let gap = (time - state.shown_at) as f64;
        if counts && state.shown > 0 && lateness(gap, self.log.ticdup) >= TIC {
            wait.mark = Mark::Stall;
        }
        waits::explain(self.log, &self.hindsight, wait, missing, ending == Ending::TicShown);
    }

    /// The words for an entry about commands and tics.
    #[rustfmt::skip]
    fn words(&mut self, moment: &mut Moment<'a>) -> Option<Words> {
        use Mark::*;
        let (log, state) = (self.log, &mut self.lane_states[moment.lane]);
        Some(match moment.entry.what {
            What::Sent(index) => {
                let packet = &log.packets[*moment.packet.insert(index)];
                packets::sent(log, packet, &mut state.paths[packet.to], moment)
            }
            What::Received(index) => {
                let packet = &log.packets[*moment.packet.insert(index)];
                let had = match log.relay() {
                    Some(relay) if relay == moment.lane => Some(state.shown),
                    Some(_) => state.nettics.get(moment.lane).copied().flatten(),
                    None => state.nettics.get(packet.from).copied().flatten(),
                };
                (Received, packets::received(log, packet, had, moment))
            }
            What::Made(_) if packets::is_sealed(log) => (Made, "{me} reads its controls for tic {a}, having run every tic before."),
            What::Made(_) => (Made, "{me}'s clock calls for a command, so it reads its controls for tic {a}."),
            What::Ran(_) => (Ran, self.ran(moment)),
            What::Predicted(_) if self.show(moment) => (Guess, "{me} shows tic {a} without waiting, guessing that each missing command repeats the last."),
            What::Predicted(_) => (Rerun, "{me} reruns tic {a}, unseen, with the commands that it has now."),
            What::Waiting { ref missing, .. } => {
                // It gets its own words when it ends.
                self.lane_states[moment.lane].wait.get_or_insert((self.moments.len(), missing));
                (Wait, "{me} still cannot run tic {a}.")
            }
            What::RolledBack { to, depth } => {
                (moment.a, moment.b) = (to, to.saturating_add(depth));
                (Rollback, self.rolled_back(moment))
            }
            What::WindowFull => (Decision, "{me} makes no command, because its window of commands not yet run is full; it loses this step of its clock."),
            What::Gap { from, tic } => (Decision, match self.hindsight.carrier((from, moment.lane), tic) {
                Some((it, _)) if it.fate == Fate::Arrived && it.due >= moment.time => "{me} throws that packet away, because it has overtaken the one with {other}'s tic {a}, which looks just like a loss.",
                _ => "{me} throws that packet away, because it still lacks {other}'s tic {a}, and will ask for it again.",
            }),
            What::Retransmitting { to, .. } => {
                self.lane_states[moment.lane].paths[to].owes_retransmit = true;
                (Decision, "{me} heeds {other}'s request, and will go back to tic {a} in its next packet.")
            }
            What::Throttled(_) => (Decision, "{me} ignores {other}'s retransmit request, because it answered one in the last ten packets."),
            What::SpedUp => (Decision, "{me} is not ahead of the key player's commands, so it takes an extra clock step."),
            What::SlowedDown => (Decision, "{me} has stayed ahead of the key player for four frames, so it skips a clock step."),
            What::Closed(ref tics) => {
                (moment.a, moment.b, self.lane_states[moment.lane].shown) = (tics.start, tics.end, tics.end);
                (Made, "{me} closes the turn of {tics} by its own clock, and waits for nobody.")
            }
            What::Missed { who, ref tics } => (Late, self.missed(who, tics, moment)),
            _ => return None,
        })
    }

    /// Returns whether `moment` is the first sight of its tic.
    fn show(&mut self, moment: &Moment) -> bool {
        let is_new = moment.a >= self.lane_states[moment.lane].shown;
        if is_new {
            self.end_wait(moment.lane, moment.time, Ending::TicShown);
            let state = &mut self.lane_states[moment.lane];
            (state.shown, state.shown_at) = (moment.a.saturating_add(1), moment.time);
        }
        is_new
    }

    #[rustfmt::skip]
    fn ran(&mut self, moment: &mut Moment) -> &'static str {
        let (log, is_new) = (self.log, self.show(moment));
        let completions = &mut self.lane_states[moment.lane].completions;
        completions.drain(..completions.partition_point(|&(lowest, ..)| lowest <= moment.a));
        let (_, since, by) = completions.front().copied().unwrap_or((0, moment.time, moment.lane));
        (moment.other, moment.b) = (by, ((moment.time - since + 500) / 1000) as u32);
        match moment.time - since {
            _ if !is_new => "{me} now has everybody's real commands for tic {a}, so it runs that tic on its confirmed state.",
            _ if moment.counters.is_none() => "{me} runs tic {a} as it catches up with the others, who are not waiting for it.",
            AT_ONCE.. if self.hindsight.was_frozen(moment.lane, since..moment.time) => "{me} runs tic {a}; it has had every command for {b} ms, but was frozen.",
            AT_ONCE.. if log.relay().is_some() => "{me} runs tic {a}, whose turn came {b} ms ago: it spreads each turn's tics out.",
            AT_ONCE.. if log.slow.contains(&moment.lane) => "{me}, whose machine cannot keep up, runs tic {a}, having had every command for {b} ms.",
            AT_ONCE.. if log.backup_tics.is_some() || log.protocol.is_some() => "{me} runs tic {a}; it has had every command for {b} ms, but its machine was busy.",
            AT_ONCE.. => "{me} runs tic {a} now that its input delay is up, having had every command for {b} ms.",
            _ if by == moment.lane => "{me} runs tic {a}, because it needs nothing more from the others.",
            _ => "{me} runs tic {a}, because the last command that it lacked has just come from {other}.",
        }
    }

    #[rustfmt::skip]
    fn rolled_back(&self, moment: &mut Moment) -> &'static str {
        let Some(Evidence::Guess { who, tic, guess, real }) = moment.entry.evidence.as_deref() else {
            return "{me} showed a guess that cannot stand, so it goes back to its confirmed state and reruns {tics}.";
        };
        let [guess, real] = [guess, real].map(|bytes| command_fields(self.log.game, bytes));
        let wrong = guess.iter().zip(&real).find(|(guess, real)| guess != real);
        let values = wrong.map(|((name, guess), (_, real))| format!(" ({name} {real}, not {guess})"));
        (moment.other, moment.text) = (*who, format!("{tic}{}", values.unwrap_or_default()).into());
        match *tic < moment.a {
            true => "{me} guessed wrong about {other}'s command for tic {text}. Its confirmed state has run the real one, so it starts again from there and reruns {tics}.",
            false => "{me} guessed wrong about {other}'s command for tic {text}, so it goes back to its confirmed state and reruns {tics}.",
        }
    }

    #[rustfmt::skip]
    fn missed(&self, who: Lane, tics: &Range<u32>, moment: &mut Moment) -> &'static str {
        (moment.a, moment.b) = (tics.start, tics.end);
        let carrier = self.hindsight.carrier((who, moment.lane), tics.start).map(|(packet, _)| packet);
        moment.text = match carrier.filter(|packet| packet.sent <= moment.time) {
            None if self.hindsight.has_stopped(who, moment.time) => "it has stopped".into(),
            None if self.hindsight.was_frozen(who, moment.time..moment.time + 1) => "it is frozen".into(),
            None => "it has not sent them".into(),
            Some(packet) if packet.fate.is_loss() => "their packet was lost".into(),
            Some(packet) if packet.due <= moment.time => "they have not been read".into(),
            Some(packet) => format!("they will come {} ms too late", (packet.due - moment.time).div_ceil(1000)).into(),
        };
        "{other}'s commands for {tics} miss their turn, because {text}. {me} puts empty ones in their place, for everybody."
    }
}
