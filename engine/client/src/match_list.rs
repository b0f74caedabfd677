//! The matches that a search has found, as the menu lists them.

use ticlock_net::Found;
use ticlock_session::FoundMatches;
use ticlock_ui::MatchListing;

/// Those that can be joined.
pub fn rows(matches: FoundMatches) -> Vec<MatchListing> {
    let theirs = matches.chocolate.into_iter().filter_map(chocolate_listing);
    matches.mesh.iter().filter_map(listing).chain(theirs).collect()
}

fn listing(found: &Found) -> Option<MatchListing> {
    let listing = found.listing.as_ref().ok()?;
    let mut row = MatchListing::default();
    (row.address, row.ping) = (found.address.to_string(), found.ping);
    (row.host, row.map, row.mode) =
        (listing.host.clone(), listing.map.clone(), listing.mode.clone());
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
