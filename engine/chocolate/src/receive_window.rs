//! Putting a stream of tics back in order, and asking for those that were lost.

use std::collections::VecDeque;
use std::time::Duration;

use ticlock_net::Time;

use crate::connection::Repeat;
use crate::wire::Message;

/// How many tics either side keeps (`BACKUPTICS`).
pub(crate) const WINDOW: u32 = 128;
const ASK_AGAIN_AFTER: Duration = Duration::from_millis(150);

/// The tic nearest to `near` whose low byte is `byte`.
pub(crate) fn expand(byte: u8, near: u32) -> Option<u32> {
    near.checked_add_signed(byte.wrapping_sub(near as u8).cast_signed().into())
}

/// The tics received of one stream, from the oldest that is still needed.
pub(crate) struct ReceiveWindow<T> {
    first: u32,
    tics: VecDeque<Option<T>>,
    /// The first tic that is missing.
    end: u32,
    ask: Repeat,
    asked_for: Option<u32>,
}

impl<T: Copy> ReceiveWindow<T> {
    pub fn new(now: Time) -> Self {
        Self { first: 0, tics: VecDeque::new(), end: 0, ask: Repeat::done_at(now), asked_for: None }
    }

    /// How many tics have come without a gap.
    pub fn end(&self) -> u32 {
        self.end
    }

    /// A tic from before the first gap.
    pub fn get(&self, tic: u32) -> Option<T> {
        (self.first..self.end).contains(&tic).then(|| self.tics[(tic - self.first) as usize])?
    }

    /// Stores a datagram's tics. Returns the number of the last, if that is news.
    pub fn store(&mut self, now: Time, first: u8, tics: &[T]) -> Option<u32> {
        let mut newest = None;
        for (tic, &content) in (expand(first, self.end)?..).zip(tics) {
            newest = None;
            if (self.end..self.first + WINDOW).contains(&tic) {
                let index = (tic - self.first) as usize;
                self.tics.resize(self.tics.len().max(index + 1), None);
                newest = self.tics[index].is_none().then_some(tic);
                self.tics[index].get_or_insert(content);
            }
        }
        while let Some(Some(_)) = self.tics.get((self.end - self.first) as usize) {
            (self.end, self.ask) = (self.end + 1, Repeat::done_at(now));
        }
        newest
    }

    pub fn forget_before(&mut self, tic: u32) {
        let first = tic.clamp(self.first, self.end);
        self.tics.drain(..(first - self.first) as usize);
        self.first = first;
    }

    /// Asks at once for a gap, and now and then for the next tic when none comes.
    ///
    /// A stock server answers only if it holds the whole range, so the range is never a guess.
    pub fn request(&mut self, now: Time) -> Option<Message> {
        let beyond = self.tics.iter().skip((self.end - self.first) as usize);
        let gap = beyond.take_while(|tic| tic.is_none()).count() as u8;
        if gap > 0 && self.asked_for.replace(self.end) != Some(self.end) {
            self.ask = Repeat::default();
        }
        let request = Message::Resend { first: self.end, count: gap.max(1) };
        self.ask.due(now, ASK_AGAIN_AFTER).then_some(request)
    }
}
