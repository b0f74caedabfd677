//! `list`, and choosing among the matches that it finds.

use std::io::{self, IsTerminal};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use serde_json::json;
use ticlock_net::{Found, Listing};
use ticlock_session::{DEFAULT_PORT, Destination, Search};
use ticlock_udp::Udp;

use crate::cli::ListArgs;
use crate::output::Verdict;

const SEARCH_TIME: Duration = Duration::from_millis(800);
/// `join` searches this many times, in case the host is only just starting.
const JOIN_SEARCHES: usize = 6;
const HEADING: &str =
    "Address                Map    Mode        Seats  Ping    Host              Files";

/// A match of either protocol.
struct Entry {
    destination: Destination,
    row: String,
    json: serde_json::Value,
}

fn search_once(search: &Search, only_chocolate: bool) -> Vec<Entry> {
    std::thread::sleep(SEARCH_TIME);
    let matches = search.matches();
    let ours = matches.mesh.into_iter().filter(|_| !only_chocolate).map(|found| Entry {
        destination: Destination::Mesh(found.address),
        row: row(&found),
        json: as_json(&found),
    });
    ours.chain(matches.chocolate.iter().map(chocolate_entry)).collect()
}

pub fn run(args: &ListArgs) -> Result<Verdict> {
    let found = search_once(&Search::start(&Udp::default(), args.port)?, false);
    if args.json {
        say!("{}", found.into_iter().map(|found| found.json).collect::<serde_json::Value>())?;
    } else if found.is_empty() {
        note!("No match found on the LAN. Start one with: ticlock host");
    } else {
        say!("{HEADING}")?;
        found.iter().try_for_each(|found| say!("{}", found.row))?;
    }
    Ok(Verdict::Passed)
}

/// The only match on the LAN, or the one that the user picks.
pub fn choose_match(only_chocolate: bool) -> Result<Destination> {
    note!("Searching the LAN for a match.");
    let search = Search::start(&Udp::default(), DEFAULT_PORT)?;
    let found = (0..JOIN_SEARCHES)
        .map(|_| search_once(&search, only_chocolate))
        .find(|found| !found.is_empty());
    let found = found.context(
        "no match found on the LAN; have somebody run `ticlock host`, or give their address",
    )?;
    if let [only] = &found[..] {
        return Ok(only.destination);
    }
    note!("    {HEADING}");
    found.iter().zip(1..).for_each(|(found, number)| note!("{number:<3} {}", found.row));
    note!("Which one? Type its number.");
    let mut answer = String::new();
    if io::stdin().is_terminal() {
        io::stdin().read_line(&mut answer)?;
    }
    match answer.trim().parse::<usize>().ok().and_then(|number| found.get(number.checked_sub(1)?)) {
        Some(chosen) => Ok(chosen.destination),
        None => {
            let (Destination::Mesh(first) | Destination::Chocolate(first)) = found[0].destination;
            bail!("there are {} matches; choose one, as in: ticlock join {first}", found.len())
        }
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
    let Listing { map, mode, .. } = listing;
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
    json!({
        "address": address,
        "ping_ms": ping_ms,
        "compatible": true,
        "protocol": "ticlock",
        "host": listing.host,
        "map": listing.map,
        "mode": listing.mode,
        "files": listing.files,
        "players": listing.players,
        "seats": listing.seats,
        "started": listing.started,
        "password": listing.locked,
    })
}

/// Their servers do not say the map, the mode or the files.
fn chocolate_entry(found: &ticlock_chocolate::Found) -> Entry {
    let ticlock_chocolate::Found { address, ping, listing, .. } = found;
    let (host, game, program) = (&listing.description, listing.edition, &listing.program);
    let seats = format!("{}/{}", listing.players, listing.seats);
    let mark = match (listing.compatible, listing.started) {
        (false, _) => " (too old)",
        (_, true) => " (started)",
        _ => "",
    };
    Entry {
        destination: Destination::Chocolate(*address),
        row: format!(
            "{:<22} -      chocolate   {seats:<6} {:<7} {host:<17} {game}, served by {program}{mark}",
            address.to_string(),
            format!("{} ms", ping.as_millis()),
        ),
        json: json!({
            "address": address.to_string(),
            "ping_ms": ping.as_secs_f64() * 1000.0,
            "compatible": listing.compatible,
            "protocol": "chocolate",
            "host": host,
            "program": program,
            "game": game.to_string(),
            "players": listing.players,
            "seats": listing.seats,
            "started": listing.started,
        }),
    }
}
