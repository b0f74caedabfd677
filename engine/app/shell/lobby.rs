//! Between the menu's pages about matches and the network.

use anyhow::Result;
use ticlock_net::JoinOptions;
use ticlock_render::SeatColours;
use ticlock_sim::{BySeat, Seat, Settings};
use ticlock_ui::{HostChoices, JoinChoices, Lobby, LobbyPlayer, Menu, SyncChoice};

use super::{Desk, Versus};
use crate::cli::{FileArgs, SyncArg};
use crate::commands::chocolate;
use crate::matches::{self, Match, Report};
use crate::session::discovery::{self, Destination};
use crate::session::{GuestFiles, Hosting, Role, Stage};

pub fn host(desk: &mut Desk, choices: &HostChoices) -> Result<Versus> {
    let mut settings = Settings::new(desk.files.version, choices.map).with_players(choices.seats);
    (settings.mode, settings.skill, settings.no_monsters) =
        (choices.mode, choices.skill, !choices.monsters);
    (settings.frag_limit, settings.time_limit) = (choices.frag_limit, choices.time_limit);
    let mut hosting = Hosting::new(desk.files.clone(), settings);
    hosting.auto_start = false;
    (hosting.rules.late_join, hosting.rules.capacity) = (true, choices.seats as u8);
    hosting.rules.sync = matches::sync_mode(match choices.sync {
        SyncChoice::Classic => SyncArg::Classic,
        SyncChoice::Lockstep => SyncArg::Lockstep,
        SyncChoice::Rollback => SyncArg::Rollback,
    });
    start(desk, hosting.into(), &choices.password, choices.bots)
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
    Ok(start(desk, role, &choices.password, 0)?.asking_for_password_at(&choices.address))
}

fn start(desk: &mut Desk, role: Role, password: &Option<String>, bots: usize) -> Result<Versus> {
    let mut plan = desk.plan(role, None);
    plan.profile.password.clone_from(password);
    Versus::new(desk, Match::start(plan, bots, Report::Scores)?)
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
