//! Finding matches for the menu to list.

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use anyhow::Result;
use ticlock_net::Found;
use ticlock_ui::MatchListing;

use crate::session::discovery::Search;
use crate::session::{DEFAULT_PORT, Summary};

const SEARCH_ROUND: Duration = Duration::from_millis(300);

/// A search of the LAN, which goes on until this is dropped.
pub struct Browser(Receiver<Vec<MatchListing>>);

impl Browser {
    pub fn start() -> Result<Self> {
        let mut search = Search::new(DEFAULT_PORT)?;
        let (sender, receiver) = mpsc::sync_channel(1);
        let mut next_round = move || {
            let ours = search.listen(SEARCH_ROUND);
            let theirs = search.chocolate_servers().into_iter().filter_map(chocolate_listing);
            ours.iter().filter_map(listing).chain(theirs).collect()
        };
        std::thread::Builder::new()
            .name("browser".into())
            .spawn(move || while sender.send(next_round()).is_ok() {})?;
        Ok(Self(receiver))
    }

    pub fn latest(&self) -> Option<Vec<MatchListing>> {
        self.0.try_recv().ok()
    }
}

fn listing(found: &Found) -> Option<MatchListing> {
    let listing = found.listing.as_ref().ok()?;
    let Summary { map, mode } = Summary::heard_in(listing);
    let mut row = MatchListing::default();
    (row.address, row.ping) = (found.address.to_string(), found.ping);
    (row.host, row.map, row.mode) = (listing.host.clone(), map, mode);
    (row.players, row.seats) = (listing.players.into(), listing.seats.into());
    (row.details, row.locked) = (listing.files.join(", "), listing.locked);
    Some(row)
}

fn chocolate_listing(found: ticlock_chocolate::Found) -> Option<MatchListing> {
    let listing = Some(found.listing).filter(|listing| listing.compatible && !listing.started)?;
    let mut row = MatchListing::default();
    (row.address, row.ping) = (found.address.to_string(), found.ping);
    (row.host, row.mode) = (listing.description, "chocolate".into());
    (row.players, row.seats) = (listing.players.into(), listing.seats.into());
    row.details = format!("{}, served by {}", listing.edition, listing.program);
    Some(row)
}
