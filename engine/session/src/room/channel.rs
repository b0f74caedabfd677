//! Messages of any size between two members, delivered once and in order.

use std::collections::VecDeque;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use ticlock_net::Time;

const FRAGMENT_BYTES: usize = 1000;
/// The most fragments in flight. After a loss, all are sent again.
const WINDOW: usize = 6;
/// Well above the state of a full room, and what a member that reads nothing may cost.
const MAX_MESSAGE_BYTES: usize = 64 << 10;
const MAX_QUEUED: usize = 512;
const RESEND: Duration = Duration::from_millis(200);
const HEARTBEAT: Duration = Duration::from_millis(1200);
/// After this much silence a heartbeat has been lost, so we ask for answers until one comes.
const OVERDUE: Duration = Duration::from_millis(1400);
const ASKING: Duration = Duration::from_millis(120);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Segment {
    /// The first fragment that the sender lacks.
    ack: u32,
    content: Content,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Content {
    Nothing,
    Question,
    Fragment(u32, Fragment),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Fragment {
    bytes: Vec<u8>,
    is_first: bool,
    is_last: bool,
}

impl Segment {
    /// Whether its sender has yet to hear anything.
    pub fn is_opening(&self) -> bool {
        self.ack == 0 && matches!(self.content, Content::Fragment(0, _))
    }

    pub fn drop_fragment(&mut self) {
        self.content = Content::Nothing;
    }
}

#[derive(Default)]
pub struct Channel {
    /// From the first that is unacknowledged, which has the number `acknowledged`.
    outgoing: VecDeque<Fragment>,
    acknowledged: u32,
    in_flight: usize,
    resend_at: Time,
    heartbeat_at: Time,
    /// When to ask for an answer, once anything has been heard.
    question_at: Option<Time>,
    received: u32,
    partial: Vec<u8>,
}

impl Channel {
    /// A message that there is no room for is dropped.
    pub fn send(&mut self, message: &impl Serialize) {
        let bytes = postcard::to_stdvec(message).expect("plain data always encodes");
        let count = bytes.len().div_ceil(FRAGMENT_BYTES);
        if self.outgoing.len() + count <= MAX_QUEUED {
            let fragment = |(index, bytes): (usize, &[u8])| Fragment {
                bytes: bytes.to_vec(),
                is_first: index == 0,
                is_last: index + 1 == count,
            };
            self.outgoing.extend(bytes.chunks(FRAGMENT_BYTES).enumerate().map(fragment));
        }
    }

    /// The messages of one fragment that the other end may lack.
    pub fn unacknowledged<T: DeserializeOwned>(&self) -> impl Iterator<Item = T> {
        let whole = self.outgoing.iter().filter(|fragment| fragment.is_first && fragment.is_last);
        whole.filter_map(|fragment| postcard::from_bytes(&fragment.bytes).ok())
    }

    pub fn is_idle(&self) -> bool {
        self.outgoing.is_empty()
    }

    /// Has all that is in flight sent again at once.
    pub fn hurry(&mut self) {
        self.in_flight = 0;
    }

    /// Whether `segment` has the fragment that is awaited.
    pub fn is_next(&self, segment: &Segment) -> bool {
        matches!(segment.content, Content::Fragment(number, _) if number == self.received)
    }

    /// Returns the message that `segment` completes.
    pub fn receive<T: DeserializeOwned>(&mut self, now: Time, segment: Segment) -> Option<T> {
        self.question_at = Some(now + OVERDUE);
        let done = segment.ack.wrapping_sub(self.acknowledged) as usize;
        if done <= self.outgoing.len() {
            self.outgoing.drain(..done);
            (self.acknowledged, self.in_flight) =
                (segment.ack, self.in_flight.saturating_sub(done));
        }
        if !matches!(segment.content, Content::Nothing) {
            self.heartbeat_at = Time::ZERO;
        }
        let Content::Fragment(number, fragment) = segment.content else { return None };
        if number != self.received {
            return None;
        }
        self.received = number.wrapping_add(1);
        self.partial.extend(fragment.bytes);
        self.partial.truncate(MAX_MESSAGE_BYTES);
        let message = fragment.is_last.then(|| std::mem::take(&mut self.partial))?;
        postcard::from_bytes(&message).ok()
    }

    /// What to send now.
    pub fn poll(&mut self, now: Time) -> Vec<Segment> {
        if now >= self.resend_at || self.in_flight == 0 {
            (self.in_flight, self.resend_at) = (0, now + RESEND);
        }
        let due = self.in_flight..self.outgoing.len().min(WINDOW);
        self.in_flight = self.in_flight.max(due.end);
        let number = |at: usize| self.acknowledged.wrapping_add(at as u32);
        let mut contents =
            Vec::from_iter(due.map(|at| Content::Fragment(number(at), self.outgoing[at].clone())));
        if self.question_at.is_some_and(|at| now >= at) {
            self.question_at = Some(now + ASKING);
            contents.push(Content::Question);
        }
        if contents.is_empty() && now >= self.heartbeat_at {
            contents.push(Content::Nothing);
        }
        if !contents.is_empty() {
            self.heartbeat_at = now + HEARTBEAT;
        }
        contents.into_iter().map(|content| Segment { ack: self.received, content }).collect()
    }

    pub fn wake_at(&self) -> Time {
        let resend_at = (!self.is_idle()).then_some(self.resend_at);
        resend_at.into_iter().chain(self.question_at).fold(self.heartbeat_at, Time::min)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn messages_of_any_size_come_once_and_in_order_when_a_third_of_all_segments_are_lost() {
        let messages = Vec::from_iter([0, 1, 999, 20_000, 5].map(|size| vec![size as u8; size]));
        let (mut sender, mut receiver, mut heard) =
            (Channel::default(), Channel::default(), Vec::new());
        messages.iter().for_each(|message| sender.send(message));
        let mut count = 0_u64;
        let mut survives = |_: &Segment| {
            count += 1;
            !super::super::state::derive(&count).is_multiple_of(3)
        };
        for now in (0..400).map(|step| Duration::from_millis(step * 50)) {
            for segment in sender.poll(now).into_iter().filter(&mut survives) {
                heard.extend(receiver.receive::<Vec<u8>>(now, segment.clone()));
                assert_eq!(receiver.receive::<Vec<u8>>(now, segment), None);
            }
            for segment in receiver.poll(now).into_iter().filter(&mut survives) {
                assert_eq!(sender.receive::<()>(now, segment), None);
            }
        }
        assert!(heard == messages && sender.is_idle());
    }
}
