//! What a peer does about each event, and how it tells the user.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use ticlock_net::{Departure, Event, LobbyView, PlayerInfo, Seat, StateSwap, SyncMode, Tic};
use ticlock_netplay::{DesyncReport, NetGame, seat_of};

use super::Audience;
use super::feed::{self, Notice, Stage};
use super::worker::Worker;
use crate::progress;

/// A peer that is not deterministic desyncs again and again, and the first reports say it all.
const MAX_REPORTS: u32 = 5;

impl Worker {
    pub(super) fn handle(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Offered(offer) => return self.consider_offer(offer),
            Event::FileFetched { file, content } => return self.gather(Some((file, content))),
            Event::FileProgress { file, received, total } => {
                self.show_progress(file, received, total)
            }
            Event::LobbyChanged(lobby) => self.show_lobby(&lobby),
            Event::TurnedAway { address, reason } => {
                self.announce(format!("Turned {address} away, and told it: {reason}"))
            }
            Event::Started { seat, players } => self.start(seat, &players),
            Event::Jumped { tic } => self.jump(tic),
            Event::Seated { seat, .. } => self.announce(format!("You are {seat}.")),
            Event::Joined { player, returning, .. } => {
                self.note_name(&player);
                self.announce(format!(
                    "{} {}.",
                    player.name,
                    if returning { "is back" } else { "joined" }
                ));
            }
            Event::Left { name, why: Departure::Quit, .. } => {
                self.announce(format!("{name} left."))
            }
            Event::Left { name, .. } => {
                self.announce(format!("{name} stopped answering, and was dropped."))
            }
            Event::Chat { seat, name, text } => self.chat(seat_of(seat), name, text),
            Event::Desync(desync) => {
                self.parted_at = Some(desync.tic);
                let (tic, peer) = (desync.tic.0, self.describe(desync.seat));
                self.announce(format!(
                    "Desync at tic {tic} with {peer}: checksum {:08x}, not {:08x}.",
                    desync.theirs, desync.ours
                ));
            }
            Event::StatesSwapped(swap) => self.report(&swap),
            Event::Repaired { tic, from } => self.repaired(tic, from),
            Event::Ended(ending) => self.ending = Some(ending),
            _ => {}
        }
        Ok(())
    }

    fn tell_terminal(&self, text: &str) {
        if self.audience != Audience::Nobody {
            note!("{text}");
        }
    }

    pub(super) fn announce(&self, text: String) {
        self.tell_terminal(&text);
        feed::offer(&mut self.feed().notices, [Notice::News(text)]);
    }

    fn describe(&self, seat: Seat) -> String {
        format!("{seat} ({})", self.names[seat_of(seat)])
    }

    fn show_progress(&self, file: usize, received: u64, total: u64) {
        let name =
            self.peer.offer().and_then(|offer| offer.files.get(file)).map(|file| file.name.clone());
        let name = name.unwrap_or_default();
        progress::show(&format!("Fetching {name}"), received, total);
        self.feed().stage = Stage::Fetching { name, received, total };
    }

    pub(super) fn show_lobby(&mut self, lobby: &LobbyView) {
        if std::mem::replace(&mut self.lobby_size, lobby.players.len()) == lobby.players.len() {
            return;
        }
        let names: Vec<_> = lobby.players.iter().map(|player| player.name.as_str()).collect();
        self.tell_terminal(&format!(
            "{} of {} here: {}",
            names.len(),
            lobby.seats,
            names.join(", ")
        ));
    }

    pub(super) fn start(&mut self, seat: Option<Seat>, players: &[PlayerInfo]) {
        players.iter().for_each(|player| self.note_name(player));
        self.tell_terminal(
            &seat.map_or("Watching.".to_owned(), |seat| format!("Started; you are {seat}.")),
        );
        let sync = match self.peer.offer().map(|offer| offer.rules.sync) {
            Some(SyncMode::Classic(_)) => "classic",
            Some(SyncMode::Rollback(_)) => "rollback",
            Some(_) => "lockstep",
            None => "chocolate",
        };
        let mut feed = self.feed();
        (feed.stage, feed.sync) = (Stage::Playing, sync.into());
    }

    fn note_name(&mut self, player: &PlayerInfo) {
        let seat = seat_of(player.seat);
        self.names[seat].clone_from(&player.name);
        if let Some(game) = &mut self.game {
            game.name_seat(seat, &player.name);
        }
    }

    fn jump(&mut self, tic: Tic) {
        if std::mem::take(&mut self.records_to_file) {
            self.announce(format!(
                "Caught up at tic {}. Only a player who saw every tic can record them all.",
                tic.0
            ));
        }
        self.stop_recording();
    }

    pub(super) fn chat(&mut self, seat: ticlock_sim::Seat, name: String, text: String) {
        self.tell_terminal(&format!("{name}: {text}"));
        if let Some(recorder) = self.game.as_mut().and_then(NetGame::recorder) {
            recorder.chat(&name, &text);
        }
        feed::offer(&mut self.feed().notices, [Notice::Chat { seat, name, text }]);
    }

    fn repaired(&mut self, tic: Tic, from: Seat) {
        self.announce(format!("Repaired at tic {} from {}.", tic.0, self.describe(from)));
        if let (Some(game), Some(parted_at)) = (&mut self.game, self.parted_at) {
            game.distrust_since(parted_at);
        }
    }

    fn report(&mut self, swap: &StateSwap) {
        let Some(game) = self.game.as_ref().filter(|_| self.reports_written < MAX_REPORTS) else {
            return;
        };
        if self.audience == Audience::Nobody {
            return;
        }
        let own_seat = self.peer.seat();
        let us = own_seat.map_or("a spectator".to_owned(), |seat| self.describe(seat));
        let report =
            DesyncReport::new(swap, game.confirmed().content(), us, self.describe(swap.seat));
        self.reports_written += 1;
        self.tell_terminal(&format!("{report}."));
        let own_number = own_seat.map_or(0, |seat| seat.index() + 1);
        match save(
            &report,
            &format!("desync-{}-p{own_number}-p{}", report.tic, swap.seat.index() + 1),
        ) {
            Ok(path) => self.tell_terminal(&format!("Wrote {}.", path.display())),
            Err(error) => self.tell_terminal(&format!("warning: {error:#}")),
        }
    }
}

/// Writes a report in the current folder, under a name that is free.
fn save(report: &DesyncReport, stem: &str) -> Result<PathBuf> {
    let path = crate::folders::unused_name(stem, "json");
    let json = serde_json::to_vec_pretty(report)?;
    File::create_new(&path)
        .and_then(|mut file| file.write_all(&json))
        .with_context(|| format!("cannot write {}", path.display()))?;
    Ok(path)
}
