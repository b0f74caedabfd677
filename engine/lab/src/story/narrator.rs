//! Finding the reason for each entry, with the hindsight of the whole log.

use std::collections::VecDeque;

use super::{Mark, Moment};
use crate::log::{Content, Entry, Fate, Lane, Log, Micros, Packet, What};
use crate::measure::TIC;

/// Anything sooner than this after its cause is said to follow it at once.
const AT_ONCE: Micros = 1000;
/// A command that is unsent this near the end of a log might yet have been.
const LAST_MOMENTS: Micros = 500_000;

/// What is remembered about one lane.
#[derive(Clone, Default)]
struct LaneState {
    /// Each time that more tics had all their commands: the first that still did not, when, and
    /// whose command did it.
    completions: VecDeque<(u32, Micros, Lane)>,
    /// The first tic not yet shown.
    shown: u32,
    shown_at: Micros,
    /// The index of the moment at which the current wait began.
    wait: Option<usize>,
    /// By receiver: the first tic never yet sent, and whether a retransmit is due.
    sent: Vec<(u32, bool)>,
    /// Its counters before the current entry.
    nettics: [Option<u32>; ticlock_net::MAX_SEATS],
}

struct Narrator<'a> {
    log: &'a Log,
    lane_states: Vec<LaneState>,
    /// By sender and receiver: each packet that was the first to carry some tic, and where it ends.
    carriers: Vec<Vec<Vec<(u32, &'a Packet)>>>,
    moments: Vec<Moment<'a>>,
}

pub fn tell(log: &Log) -> Vec<Moment<'_>> {
    let lanes = log.lanes.len();
    let mut carriers = vec![vec![Vec::<(u32, _)>::new(); lanes]; lanes];
    for packet in &log.packets {
        let path = &mut carriers[packet.from][packet.to];
        if let Content::Commands { tics, .. } = &packet.content
            && tics.end > path.last().map_or(0, |&(end, _)| end)
        {
            path.push((tics.end, packet));
        }
    }
    let lane_states =
        vec![LaneState { sent: vec![(0, false); lanes], ..LaneState::default() }; lanes];
    let moments = Vec::with_capacity(log.entries.len());
    let mut narrator = Narrator { log, lane_states, carriers, moments };
    log.entries.iter().for_each(|entry| narrator.take(entry));
    (0..lanes).for_each(|lane| narrator.end_wait(lane, log.end));
    narrator.moments
}

type Words = (Mark, &'static str);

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
            a: 0,
            b: 0,
            text: "".into(),
            entry,
        };
        self.note_completion(entry);
        (moment.mark, moment.phrase) =
            super::client_server::words(self.log, &entry.what, &mut moment)
                .unwrap_or_else(|| self.words(&entry.what, &mut moment));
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

    /// The first packet that brings the moment's tic `from` another lane.
    fn carrier(&self, from: Lane, moment: &Moment) -> Option<&'a Packet> {
        let path = &self.carriers[from][moment.lane];
        path.get(path.partition_point(|&(end, _)| end <= moment.a)).map(|&(_, packet)| packet)
    }

    fn end_wait(&mut self, lane: Lane, time: Micros) {
        if let Some(index) = self.lane_states[lane].wait.take() {
            let late =
                (time - self.lane_states[lane].shown_at) as f64 / TIC - f64::from(self.log.ticdup);
            let wait = &mut self.moments[index];
            wait.until = time;
            if late >= 1.0 && self.lane_states[lane].shown > 0 {
                wait.mark = Mark::Stall;
            }
        }
    }

    #[rustfmt::skip]
    fn words(&mut self, what: &'a What, moment: &mut Moment<'a>) -> Words {
        use Mark::*;
        if let What::Made(tic) | What::Ran(tic) | What::Predicted(tic) | What::Waiting { tic, .. }
        | What::Gap { tic, .. } | What::Retransmitting { tic, .. } | What::Joined { tic, .. }
        | What::Left { tic, .. } | What::Away { tic, .. } | What::Desync { tic, .. } | What::Repaired { tic, .. } = *what {
            moment.a = tic;
        }
        if let What::Compared { difference: text, .. } | What::Stopped(text) | What::Scripted(text) = what {
            moment.text = text.into();
        }
        match *what {
            What::Sent(index) => self.sent(index, moment),
            What::Received(index) => self.received(index, moment),
            What::Ran(_) => self.ran(moment),
            What::Predicted(_) => self.predicted(moment),
            What::Waiting { ref missing, .. } => self.waiting(missing, moment),
            What::Made(_) => (Made, "{me}'s clock calls for a command, so it reads its controls for tic {a}."),
            What::RolledBack { to, depth } => {
                (moment.a, moment.b) = (to, to.saturating_add(depth));
                (Rollback, "{me} showed a guess that cannot stand, so it goes back to its confirmed state and reruns {tics}.")
            }
            What::WindowFull => (Decision, "{me} makes no command, because its window of commands not yet run is full; this step of its clock is lost, and the game slows."),
            What::Gap { from, .. } if self.carrier(from, moment).is_some_and(|it| it.fate == Fate::Arrived && it.due >= moment.time) => {
                (Decision, "{me} throws that packet away, because it has overtaken the one with {other}'s tic {a}, which looks just like a loss.")
            }
            What::Gap { .. } => (Decision, "{me} throws that packet away, because it still lacks {other}'s tic {a}, and will ask for it again."),
            What::Retransmitting { to, .. } => {
                self.lane_states[moment.lane].sent[to].1 = true;
                (Decision, "{me} heeds {other}'s request, and will go back to tic {a} in its next packet.")
            }
            What::Throttled(_) => (Decision, "{me} ignores {other}'s retransmit request, because it answered one in the last ten packets."),
            What::SpedUp => (Decision, "{me} is not ahead of the key player's commands, so it takes an extra clock step."),
            What::SlowedDown => (Decision, "{me} has stayed ahead of the key player for four frames, so it skips a clock step."),
            What::Shunned(_) => (Alarm, "{me} stops listening to {other}, and votes to play on without it."),
            What::Joined { .. } => (Alarm, "{me} knows that all agree: {other} plays from tic {a}."),
            What::Left { .. } => (Alarm, "{me} knows that all agree: {other}'s seat is empty from tic {a}."),
            What::Away { .. } => (Alarm, "{me} knows that all agree: {other} is away, and stands still from tic {a}."),
            What::Desync { .. } => (Alarm, "{me} finds a desync: its checksums and {other}'s first differ after tic {a}."),
            What::Compared { .. } => (Alarm, "{me} compares its state with {other}'s, and finds the difference in {text}."),
            What::Repaired { .. } => (Alarm, "{me} is the odd one out, so it loads {other}'s state at tic {a} and reruns the tics since."),
            What::Stopped(_) => {
                self.end_wait(moment.lane, moment.time);
                (Alarm, "{me} {text}.")
            }
            What::Served(_) | What::Drew(_) | What::Corrected(_) => unreachable!("told in served.rs"),
            What::Scripted(_) => (Alarm, "By the script, {me} {text}."),
        }
    }

    #[rustfmt::skip]
    fn sent(&mut self, index: usize, moment: &mut Moment<'a>) -> Words {
        use Mark::*;
        let packet = &self.log.packets[index];
        (moment.packet, moment.other, moment.until) = (Some(index), packet.to, packet.due.max(moment.time));
        let (tics, wants) = match &packet.content {
            Content::Commands { tics, wants, .. } => (tics, wants),
            Content::Snapshot { .. } => return (Packet, "{me} sends {other} a snapshot."),
            Content::Message(name) => {
                moment.text = name.into();
                return match packet.fate.is_loss() {
                    true => (Lost, "{me} sends {other} a {text} message, which does not get through."),
                    false => (Message, "{me} sends {other} a {text} message."),
                };
            }
        };
        (moment.a, moment.b) = (tics.start, tics.end);
        let (unsent, retransmit) = &mut self.lane_states[moment.lane].sent[packet.to];
        let repeats = !tics.is_empty() && tics.start < *unsent;
        let retransmit = std::mem::take(retransmit);
        *unsent = tics.end.max(*unsent);
        let is_classic = self.log.backup_tics.is_some();
        match packet.fate {
            Fate::Lost if retransmit => (Lost, "{me} sends {other} {tics} again, but the network loses this packet too, and the throttle will ignore the next requests."),
            Fate::Lost => (Lost, "{me} sends {other} {tics}, but the network loses the packet, and neither is told."),
            Fate::Blocked => (Lost, "{me} sends {other} {tics}, but the link is cut, so the packet is lost."),
            Fate::Damaged => (Lost, "{me} sends {other} {tics}, but a bit flips on the way, so the packet is as good as lost."),
            Fate::Resent => (Resend, "{me} sends {other} {tics}; the packet is lost and TCP sends it again, so it takes {ms} ms."),
            Fate::HeldUp => (Resend, "{me} sends {other} {tics}, but TCP delivers in order, so it waits behind a lost packet and takes {ms} ms."),
            _ if retransmit => (Resend, "{me} sends {other} {tics}, going back as it was asked to."),
            _ if wants.is_some() => {
                moment.text = wants.unwrap_or_default().to_string().into();
                (Request, "{me} sends {other} {tics}, and asks for everything from tic {text} again.")
            }
            _ if repeats && is_classic => (Repeat, "{me} sends {other} {tics}, repeating what it sent last in case that was lost."),
            _ if repeats => (Repeat, "{me} sends {other} {tics}: everything that {other} has not yet acknowledged."),
            _ if tics.is_empty() => (Packet, "{me} has no new command, but sends {other} a packet anyway, which would reveal a gap."),
            _ => (Packet, "{me} sends {other} {tics}."),
        }
    }

    #[rustfmt::skip]
    fn received(&self, index: usize, moment: &mut Moment<'a>) -> Words {
        let packet = &self.log.packets[index];
        (moment.packet, moment.other) = (Some(index), packet.from);
        let before = self.lane_states[moment.lane].nettics.get(packet.from).copied().flatten();
        let after = moment.counters.and_then(|counters| *counters.nettics.get(packet.from)?);
        let phrase = match &packet.content {
            _ if packet.fate == Fate::Damaged => "{me} ignores a packet from {other}, because its CRC is wrong.",
            Content::Snapshot { .. } => "{me} receives a snapshot from {other}.",
            Content::Message(name) => {
                moment.text = name.into();
                "{me} reads {other}'s {text} message."
            }
            Content::Commands { tics, .. } => {
                (moment.a, moment.b) = (tics.start, tics.end);
                match after {
                    _ if after > before => "{me} receives {tics} from {other}, and so has all its commands up to there.",
                    Some(have) if tics.start > have => "{me} receives {tics} from {other}, but an earlier command is missing.",
                    _ => "{me} receives {tics} from {other}, and learns nothing new.",
                }
            }
        };
        (Mark::Received, phrase)
    }

    /// Returns whether `moment` is the first sight of its tic.
    fn show(&mut self, moment: &Moment) -> bool {
        let shown = &mut self.lane_states[moment.lane].shown;
        let is_new = moment.a >= *shown;
        *shown = moment.a.saturating_add(1).max(*shown);
        if is_new {
            self.end_wait(moment.lane, moment.time);
            self.lane_states[moment.lane].shown_at = moment.time;
        }
        is_new
    }

    #[rustfmt::skip]
    fn ran(&mut self, moment: &mut Moment) -> Words {
        let is_new = self.show(moment);
        let completions = &mut self.lane_states[moment.lane].completions;
        completions.drain(..completions.partition_point(|&(lowest, ..)| lowest <= moment.a));
        let (_, since, by) = completions.front().copied().unwrap_or((0, moment.time, moment.lane));
        (moment.other, moment.b) = (by, ((moment.time - since + 500) / 1000) as u32);
        let phrase = match moment.time - since {
            _ if !is_new => "{me} now has everybody's real commands for tic {a}, so it runs that tic on its confirmed state.",
            AT_ONCE.. if self.log.backup_tics.is_some() => "{me} runs tic {a}; it has had every command for {b} ms, but its machine was busy.",
            AT_ONCE.. => "{me} runs tic {a} when its input delay is up, having had every command for {b} ms.",
            _ if by == moment.lane => "{me} runs tic {a}, because it needs nothing more from the others.",
            _ => "{me} runs tic {a}, because the last command that it lacked has just come from {other}.",
        };
        (Mark::Ran, phrase)
    }

    #[rustfmt::skip]
    fn predicted(&mut self, moment: &mut Moment) -> Words {
        match self.show(moment) {
            true => (Mark::Guess, "{me} shows tic {a} without waiting, guessing that each missing command repeats the last."),
            false => (Mark::Rerun, "{me} reruns tic {a}, unseen, with the commands that it has now."),
        }
    }

    /// Of those missing, it blames the one whose command is in the most trouble.
    #[rustfmt::skip]
    fn waiting(&mut self, missing: &[Lane], moment: &mut Moment) -> Words {
        self.end_wait(moment.lane, moment.time);
        self.lane_states[moment.lane].wait = Some(self.moments.len());
        let trouble = |&from: &Lane| {
            let carrier = self.carrier(from, moment);
            let (rank, phrase) = match carrier {
                _ if self.log.witness.is_some() => (0, "{me} waits {ms} ms to run tic {a}, because {other}'s command has not arrived."),
                None if moment.time + LAST_MOMENTS > self.log.end => (0, "{me} is waiting for {other}'s command for tic {a} when the log ends."),
                None => (4, "{me} waits {ms} ms to run tic {a}, because {other} never sends it that command."),
                Some(packet) if packet.fate.is_loss() => (3, "{me} waits {ms} ms to run tic {a}, because the first packet with {other}'s command is lost."),
                Some(packet) if matches!(packet.fate, Fate::Resent | Fate::HeldUp) => (2, "{me} waits {ms} ms to run tic {a}, because TCP is holding {other}'s command until a lost packet has been sent again."),
                Some(packet) if packet.sent > moment.time => (1, "{me} waits {ms} ms to run tic {a}, because {other} has not sent its command yet."),
                Some(packet) if packet.due < moment.time => (2, "{me} waits {ms} ms to run tic {a}, because {other}'s command came after a gap and was thrown away."),
                Some(_) => (0, "{me} waits {ms} ms to run tic {a}, because {other}'s command is still on its way."),
            };
            (rank, carrier.map(|packet| packet.due), from, phrase)
        };
        let Some((.., from, phrase)) = missing.iter().map(trouble).max() else {
            return (Mark::Wait, "{me} waits {ms} ms to run tic {a}, because the players are voting on who is still there.");
        };
        moment.other = from;
        (Mark::Wait, phrase)
    }
}
