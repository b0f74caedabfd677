//! Between the menu's pages about matches and the network.

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use anyhow::Result;
use ticlock_net::{Found, JoinOptions, Rules};
use ticlock_netplay::MatchSetup;
use ticlock_render::SeatColours;
use ticlock_sim::{BySeat, Seat, Settings};
use ticlock_ui::{HostChoices, JoinChoices, Lobby, LobbyPlayer, MatchListing, Menu, SyncChoice};

use super::{Desk, Versus};
use crate::cli::{FileArgs, SyncArg};
use crate::commands::chocolate;
use crate::matches::{self, Match, Report};
use crate::session::discovery::{self, Destination, Search};
use crate::session::{Audience, Bind, DEFAULT_PORT, GuestFiles, Hosting, Plan, Role, Stage};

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
    let (map, mode) = matches::map_and_mode(listing);
    let mut row = MatchListing::default();
    (row.address, row.ping) = (found.address.to_string(), found.ping);
    (row.host, row.map, row.mode) = (listing.host.clone(), map.to_owned(), mode.to_owned());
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

pub fn host(desk: &mut Desk, choices: &HostChoices) -> Result<Versus> {
    let mut settings = Settings::new(desk.files.version, choices.map).with_players(choices.seats);
    (settings.mode, settings.skill, settings.no_monsters) =
        (choices.mode, choices.skill, !choices.monsters);
    (settings.frag_limit, settings.time_limit, settings.netgame) =
        (choices.frag_limit, choices.time_limit, true);
    let mut setup = MatchSetup::new(settings);
    setup.embedded_patches = desk.files.embedded_patches;
    let mut rules = Rules::default();
    (rules.late_join, rules.capacity) = (true, choices.seats as u8);
    rules.sync = matches::sync_mode(match choices.sync {
        SyncChoice::Classic => SyncArg::Classic,
        SyncChoice::Lockstep => SyncArg::Lockstep,
        SyncChoice::Rollback => SyncArg::Rollback,
    });
    let hosting = Hosting {
        files: desk.files.clone(),
        setup,
        rules,
        players: choices.seats,
        auto_start: false,
    };
    let plan = plan(desk, Role::Host(Box::new(hosting)), DEFAULT_PORT, &choices.password);
    Versus::new(desk, Match::start(plan, choices.bots, Report::Scores)?, true)
}

pub fn join(desk: &mut Desk, choices: &JoinChoices) -> Result<Versus> {
    let role = match discovery::identify(choices.address.trim())? {
        Destination::Chocolate(server) => {
            chocolate::guest(desk.files.clone(), server, choices.spectate)?
        }
        Destination::Mesh(address) => {
            let mut options = JoinOptions::new(address);
            options.spectate = choices.spectate;
            let files = FileArgs { also_search: desk.files.folders(), ..FileArgs::default() };
            Role::Guest(options, GuestFiles::Find(files))
        }
    };
    let plan = plan(desk, role, 0, &choices.password);
    Ok(Versus::new(desk, Match::start(plan, 0, Report::Scores)?, true)?
        .asking_for_password_at(&choices.address))
}

fn plan(desk: &Desk, role: Role, port: u16, password: &Option<String>) -> Plan {
    let mut plan = Plan::new(role, Bind::Everywhere(port), &desk.preferences().name, desk.pilot());
    plan.profile.password.clone_from(password);
    plan.audience = Audience::Window;
    plan
}

/// Shows how far a match has got toward starting.
pub fn show(menu: &mut Menu, stage: Stage, running: &Match, summary: &str) {
    match stage {
        Stage::Connecting | Stage::Playing => menu.show_progress("Connecting", None),
        Stage::Fetching { name, received, total } => {
            menu.show_progress(format!("Fetching {name}"), Some((received, total)))
        }
        Stage::Lobby(lobby) => {
            let worn = colours(lobby.players.iter().map(|player| player.colour).enumerate());
            let mut shown = Lobby::default();
            for (place, player) in lobby.players.into_iter().enumerate() {
                let mut row = LobbyPlayer::default();
                (row.name, row.ready) = (player.name, player.ready);
                row.colour = worn.get(place).copied().unwrap_or_default();
                row.ping = (place > 0).then_some(player.ping);
                shown.players.push(row);
            }
            (shown.seats, shown.you, shown.hosting) =
                (lobby.seats, lobby.you, running.is_hosting());
            let port = running.session.address().port();
            shown.summary = if shown.hosting {
                format!("{summary}, on port {port}")
            } else {
                summary.to_owned()
            };
            menu.show_lobby(shown);
        }
    }
}

/// A wish for a colour, as the network carries it. 0 is no wish.
pub fn wish_for(colour: Seat) -> u8 {
    colour.index() as u8 + 1
}

/// What each seat wears, given some seats' indexes and wishes.
pub fn colours(wishes: impl Iterator<Item = (usize, u8)>) -> BySeat<Seat> {
    let mut by_seat = BySeat::default();
    for (seat, wish) in wishes.filter_map(|(index, wish)| Some((Seat::new(index)?, wish))) {
        by_seat[seat] = Seat::all().find(|&colour| wish_for(colour) == wish);
    }
    SeatColours::share_out(by_seat)
}
