//! Telling the user what happens in a match, on the terminal and in the window.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use ticlock_net::{LobbyView, Seat, StateSwap};
use ticlock_netplay::{DesyncReport, seat_of};
use ticlock_sim::Content;

use super::Audience;
use super::feed::{self, Notice, SharedFeed, Stage};
use crate::{disk, progress};

/// A peer that is not deterministic desyncs again and again, and the first reports say it all.
const MAX_REPORTS: u32 = 5;

pub struct News {
    audience: Audience,
    feed: SharedFeed,
    names: [String; ticlock_net::MAX_SEATS],
    /// How many were in the lobby when it was last listed.
    lobby_size: usize,
    fetching: Option<ProgressBar>,
    reports_written: u32,
}

impl News {
    pub fn new(audience: Audience, feed: SharedFeed) -> Self {
        let names = Default::default();
        Self { audience, feed, names, lobby_size: 0, fetching: None, reports_written: 0 }
    }

    pub fn name(&self, seat: Seat) -> &str {
        &self.names[seat]
    }

    pub fn set_name(&mut self, seat: Seat, name: &str) {
        name.clone_into(&mut self.names[seat]);
    }

    /// As in "player 2 (Ada)".
    pub fn describe(&self, seat: Seat) -> String {
        format!("{seat} ({})", self.name(seat))
    }

    fn tell_terminal(&self, text: &str) {
        if self.audience != Audience::Nobody {
            note!("{text}");
        }
    }

    pub fn announce(&self, text: String) {
        self.tell_terminal(&text);
        feed::append(&mut self.feed.lock().notices, [Notice::News(text)]);
    }

    pub fn chat(&self, seat: Seat, name: String, text: String) {
        self.tell_terminal(&format!("{name}: {text}"));
        let line = Notice::Chat { seat: seat_of(seat), name, text };
        feed::append(&mut self.feed.lock().notices, [line]);
    }

    pub fn fetching(&mut self, name: String, received: u64, total: u64) {
        let label = format!("Fetching {name}");
        if received < total {
            self.fetching.get_or_insert_with(|| progress::bar(label, total)).set_position(received);
        } else {
            self.fetching = None;
            self.tell_terminal(&format!("{label}: {total} bytes, done."));
        }
        self.feed.lock().stage = Stage::Fetching { name, received, total };
    }

    pub fn lobby(&mut self, lobby: &LobbyView) {
        let (size, seats) = (lobby.players.len(), lobby.seats);
        if std::mem::replace(&mut self.lobby_size, size) != size {
            let names: Vec<_> = lobby.players.iter().map(|player| player.name.as_str()).collect();
            self.tell_terminal(&format!("{size} of {seats} here: {}", names.join(", ")));
        }
    }

    pub fn started(&self, seat: Option<Seat>, sync: &'static str) {
        let role = seat.map_or("Watching.".to_owned(), |seat| format!("Started; you are {seat}."));
        self.tell_terminal(&role);
        let mut feed = self.feed.lock();
        (feed.stage, feed.sync) = (Stage::Playing, sync);
    }

    /// Says how two states differ, and writes that in a file.
    pub fn report(&mut self, own_seat: Option<Seat>, swap: &StateSwap, content: &Arc<Content>) {
        if self.audience == Audience::Nobody || self.reports_written == MAX_REPORTS {
            return;
        }
        self.reports_written += 1;
        let us = own_seat.map_or("a spectator".to_owned(), |seat| self.describe(seat));
        let report = DesyncReport::new(swap, content, us, self.describe(swap.seat));
        note!("{report}.");
        let (ours, theirs) = (own_seat.map_or(0, |seat| seat.index() + 1), swap.seat.index() + 1);
        match save(&report, &format!("desync-{}-p{ours}-p{theirs}", report.tic)) {
            Ok(path) => note!("Wrote {}.", path.display()),
            Err(error) => note!("warning: {error:#}"),
        }
    }
}

/// Writes a report in the current folder, under a name that is free.
fn save(report: &DesyncReport, stem: &str) -> Result<PathBuf> {
    let path = disk::unused_name(stem, "json");
    let json = serde_json::to_vec_pretty(report)?;
    File::create_new(&path)
        .and_then(|mut file| file.write_all(&json))
        .with_context(|| format!("cannot write {}", path.display()))?;
    Ok(path)
}
