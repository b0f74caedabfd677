//! Something that a [`Network`](crate::Network) keeps finding out, on a thread of its own.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::time::Duration;

/// The latest answer to a standing question. Dropping it withdraws the question.
pub struct Watch<T> {
    latest: Option<T>,
    answers: Receiver<T>,
    _interest: Sender<()>,
}

/// The other end of a [`Watch`].
pub struct Reporter<T> {
    answers: Sender<T>,
    interest: Receiver<()>,
}

impl<T> Watch<T> {
    /// One with no answer yet, and the way to give it some.
    pub fn channel() -> (Self, Reporter<T>) {
        let ((sender, answers), (_interest, interest)) = (mpsc::channel(), mpsc::channel());
        (Self { latest: None, answers, _interest }, Reporter { answers: sender, interest })
    }

    /// One whose answer never changes.
    pub fn fixed(answer: T) -> Self {
        Self { latest: Some(answer), ..Self::channel().0 }
    }

    /// The newest answer, if there has been any.
    pub fn latest(&mut self) -> Option<&T> {
        self.latest = self.answers.try_iter().last().or(self.latest.take());
        self.latest.as_ref()
    }
}

impl<T> Reporter<T> {
    /// Replaces the answer.
    pub fn report(&self, answer: T) {
        _ = self.answers.send(answer);
    }

    /// Whether the watch is still held.
    pub fn is_wanted(&self) -> bool {
        self.interest.try_recv() != Err(TryRecvError::Disconnected)
    }

    /// Sleeps for `time`, or until the watch is dropped.
    pub fn pause(&self, time: Duration) {
        _ = self.interest.recv_timeout(time);
    }
}
