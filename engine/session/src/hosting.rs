//! What a host has decided about its match.

use anyhow::Result;
use ticlock_files::{GameFiles, Patching, Saved};
use ticlock_net::{HostOptions, Offer, PlayerId, Rules, SavedSeat, Seat};
use ticlock_netplay::{MatchSetup, Prowess, seat_of};
use ticlock_sim::Settings;
use ticlock_wad_tools::MapName;

use crate::room::state::{GameChoice, Leadership, MatchPlan, RoomState, Start, Style};
use crate::room::wire::Ticket;

/// The match that a host is to gather.
pub struct Hosting {
    /// What it is played with.
    pub files: GameFiles,
    /// The game.
    pub setup: MatchSetup,
    /// Its pacing, seats and end.
    pub rules: Rules,
    /// Start as soon as the seats are filled, without waiting to be told.
    pub auto_start: bool,
    /// Two play, the winner stays and the rest queue.
    pub is_duel: bool,
    /// The maps to play in turn, in place of the game's own order.
    pub rotation: Vec<MapName>,
    /// How well the room's bots fight.
    pub prowess: Prowess,
    /// The host has no seat, and stays when everybody has gone.
    pub is_server: bool,
    /// Who leads the room.
    pub leadership: Leadership,
    players: usize,
    preferred_seats: Vec<Seat>,
    saved_seats: Vec<SavedSeat>,
}

impl Hosting {
    /// A new game, for as many players as `settings` has.
    pub fn new(files: GameFiles, mut settings: Settings) -> Self {
        settings.netgame = true;
        Self {
            setup: match_setup(&files, settings),
            files,
            rules: Rules::default(),
            auto_start: true,
            is_duel: false,
            rotation: Vec::new(),
            prowess: Prowess::default(),
            is_server: false,
            leadership: Leadership::default(),
            players: settings.players().count(),
            preferred_seats: Vec::new(),
            saved_seats: Vec::new(),
        }
    }

    /// A match that goes on from where a recording ends. Its players get their own seats. Of
    /// strangers, the first takes over from whoever it is seen through, and the rest from the others.
    pub fn resume(Saved { files, game, recording }: Saved, players: usize) -> Result<Self> {
        let mut seats = Vec::from_iter(game.state().present_players().map(|(seat, _)| seat));
        seats.sort_by_key(|&seat| seat != recording.viewpoint);
        let preferred_seats = seats.iter().filter_map(|seat| Seat::new(seat.index())).collect();
        let saved_seat = |seat: Seat| {
            let (name, id) = (&recording.names[seat_of(seat)], recording.player_ids[seat_of(seat)]);
            let mut saved = SavedSeat::new(seat, name.as_ref()?, id.map(PlayerId));
            saved.has_body = game.state().players[seat_of(seat)].present;
            Some(saved)
        };
        let saved_seats = Seat::all().filter_map(saved_seat).collect();

        let mut setup = match_setup(&files, game.state().settings);
        setup.settings.map = game.state().level.map;
        setup.resumes = Some(files.provenance()?.stamp(recording).to_match_file());
        Ok(Self {
            setup,
            players,
            preferred_seats,
            saved_seats,
            ..Self::new(files, game.state().settings)
        })
    }

    pub(crate) fn of(files: GameFiles, game: GameChoice) -> Self {
        let GameChoice { settings, rules, is_duel, players } = game;
        Self { rules, is_duel, players: players.into(), ..Self::new(files, settings) }
    }

    /// Changes the way of playing. A duel with no limit is given one.
    pub fn set_style(&mut self, style: Style) {
        let mut game = self.choice();
        game.set_style(style);
        (self.setup.settings, self.is_duel) = (game.settings, game.is_duel);
    }

    pub(crate) fn choice(&self) -> GameChoice {
        let Self { rules, is_duel, .. } = *self;
        GameChoice { settings: self.setup.settings, rules, is_duel, players: self.players as u8 }
    }

    pub(crate) fn options(
        &self,
        room: &RoomState,
        plan: &MatchPlan,
        ticket: &Ticket,
    ) -> Result<HostOptions> {
        let (game, mut rules) = (plan.game, plan.game.rules);
        rules.capacity = game.seats() as u8;
        let mut offer = Offer::new(rules, ticket.after(&self.setup), self.files.offered()?);
        (offer.map, offer.mode) = (game.settings.map.to_string(), game.style().to_string());
        let server = room.members.iter().find(|member| member.is_server);
        server.into_iter().for_each(|server| offer.set_server(server.player, server.address));
        let starts_when_full = plan.start == Start::WhenFull;
        let is_counted =
            starts_when_full || plan.start == Start::WhenLeaderSays && self.setup.resumes.is_some();
        let seats = if is_counted && !game.is_duel {
            usize::from(game.players).max(plan.lineup.len()).min(game.seats())
        } else {
            game.seats()
        };
        let mut options = HostOptions::new(offer, seats);
        (options.auto_start, options.plays) = (starts_when_full, plan.lineup.contains(&plan.host));
        options.preferred_seats.clone_from(&self.preferred_seats);
        options.saved_seats.clone_from(&self.saved_seats);
        Ok(options)
    }
}

/// A match of these files, with these rules.
pub(crate) fn match_setup(files: &GameFiles, settings: Settings) -> MatchSetup {
    let mut setup = MatchSetup::new(settings);
    Patching { embedded: setup.embedded_patches, dialect: setup.dialect } = files.patching;
    setup
}

/// How a match's patches are applied.
pub(crate) fn patching(setup: &MatchSetup) -> Patching {
    Patching { embedded: setup.embedded_patches, dialect: setup.dialect }
}

/// A game in a few words, for people to read.
pub(crate) fn summary(settings: &Settings) -> String {
    format!("{} {}", settings.map, settings.mode)
}
