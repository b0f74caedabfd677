//! Feeds that have overtaken others.
//!
//! With long commands a feed may hold a single tic. If each that came out of order had to be asked
//! for again, a follower would never catch up.

use std::collections::BTreeMap;

use crate::command_log::CommandLog;
use crate::wire::commands::{groups, unpack_rows};
use crate::wire::handshake::Feed;
use crate::{Command, Tic};

/// For each eight bytes of a command after the first. Short ones come many tics to a feed.
const MAX_FEEDS: usize = 12;

/// Their rows, by first tic.
#[derive(Default)]
pub(super) struct EarlyFeeds(BTreeMap<Tic, Vec<u8>>);

impl EarlyFeeds {
    /// Stores `feed` and any that were waiting for it, or has it wait.
    pub fn store<C: Command>(&mut self, log: &mut CommandLog<C>, feed: &Feed) {
        self.0.insert(feed.first, feed.rows.clone());
        while let Some(next) = self.0.first_entry().filter(|next| *next.key() <= log.confirmed()) {
            let (first, rows) = next.remove_entry();
            log.store_rows(first, unpack_rows(&rows));
        }
        if self.0.len() > MAX_FEEDS * (groups::<C>() - 1) {
            self.0.pop_last();
        }
    }

    /// What comes next may be of another branch.
    pub fn clear(&mut self) {
        self.0.clear();
    }
}
