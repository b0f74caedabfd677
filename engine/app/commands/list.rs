//! `list`, and choosing among the matches that it finds.

use std::io::{self, IsTerminal};
use std::net::SocketAddr;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use serde_json::json;
use ticlock_net::Found;

use crate::cli::ListArgs;
use crate::matches::map_and_mode;
use crate::output::Verdict;
use crate::session::DEFAULT_PORT;
use crate::session::discovery::Search;

const SEARCH_TIME: Duration = Duration::from_millis(800);
/// `join` searches this many times, in case the host is only just starting.
const JOIN_SEARCHES: usize = 6;
const HEADING: &str =
    "Address                Map    Mode        Seats  Ping    Host              Files";

pub fn run(args: &ListArgs) -> Result<Verdict> {
    let found = Search::new(args.port)?.listen(SEARCH_TIME);
    if args.json {
        say!("{}", found.iter().map(as_json).collect::<serde_json::Value>())?;
    } else if found.is_empty() {
        note!("No match found on the LAN. Start one with: ticlock host");
    } else {
        say!("{HEADING}")?;
        found.iter().try_for_each(|found| say!("{}", row(found)))?;
    }
    Ok(Verdict::Passed)
}

/// The only match on the LAN, or the one that the user picks.
pub fn choose_match() -> Result<SocketAddr> {
    note!("Searching the LAN for a match.");
    let mut search = Search::new(DEFAULT_PORT)?;
    let found =
        (0..JOIN_SEARCHES).map(|_| search.listen(SEARCH_TIME)).find(|found| !found.is_empty());
    let found = found.context(
        "no match found on the LAN; have somebody run `ticlock host`, or give their address",
    )?;
    if let [only] = &found[..] {
        return Ok(only.address);
    }
    note!("    {HEADING}");
    found.iter().zip(1..).for_each(|(found, number)| note!("{number:<3} {}", row(found)));
    note!("Which one? Type its number.");
    let mut answer = String::new();
    if io::stdin().is_terminal() {
        io::stdin().read_line(&mut answer)?;
    }
    match answer.trim().parse::<usize>().ok().and_then(|number| found.get(number.checked_sub(1)?)) {
        Some(chosen) => Ok(chosen.address),
        None => bail!(
            "there are {} matches; choose one, as in: ticlock join {}",
            found.len(),
            found[0].address
        ),
    }
}

fn row(found: &Found) -> String {
    let address = found.address.to_string();
    let listing = match &found.listing {
        Ok(listing) => listing,
        Err(version) => {
            return format!("{address:<22} another release of ticlock (protocol {version})");
        }
    };
    let (map, mode) = map_and_mode(listing);
    let (seats, ping) = (
        format!("{}/{}", listing.players, listing.seats),
        format!("{} ms", found.ping.as_millis()),
    );
    let marks = [(listing.started, " (started)"), (listing.locked, " (password)")];
    let marks: String =
        marks.into_iter().filter(|(applies, _)| *applies).map(|(_, mark)| mark).collect();
    format!(
        "{address:<22} {map:<6} {mode:<11} {seats:<6} {ping:<7} {:<17} {}{marks}",
        listing.host,
        listing.files.join(" ")
    )
}

fn as_json(found: &Found) -> serde_json::Value {
    let (address, ping_ms) = (found.address.to_string(), found.ping.as_secs_f64() * 1000.0);
    let Ok(listing) = &found.listing else {
        return json!({ "address": address, "ping_ms": ping_ms, "compatible": false });
    };
    let (map, mode) = map_and_mode(listing);
    json!({
        "address": address,
        "ping_ms": ping_ms,
        "compatible": true,
        "host": listing.host,
        "map": map,
        "mode": mode,
        "files": listing.files,
        "players": listing.players,
        "seats": listing.seats,
        "started": listing.started,
        "password": listing.locked,
    })
}
