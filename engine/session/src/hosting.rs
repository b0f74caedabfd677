//! What a host has decided about its match.

use anyhow::Result;
use ticlock_files::{GameFiles, Saved};
use ticlock_net::{HostOptions, Offer, PlayerId, Rules, SavedSeat, Seat};
use ticlock_netplay::{MatchSetup, seat_of};
use ticlock_sim::Settings;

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

    pub(crate) fn options(&self) -> Result<HostOptions> {
        let mut offer = Offer::new(self.rules, self.setup.to_bytes(), self.files.offered()?);
        let Settings { map, mode, .. } = self.setup.settings;
        (offer.map, offer.mode) = (map.to_string(), mode.to_string());
        let mut options = HostOptions::new(offer, self.players);
        options.auto_start = self.auto_start;
        options.preferred_seats.clone_from(&self.preferred_seats);
        options.saved_seats.clone_from(&self.saved_seats);
        Ok(options)
    }
}

/// A match of these files, with these rules.
pub(crate) fn match_setup(files: &GameFiles, settings: Settings) -> MatchSetup {
    let mut setup = MatchSetup::new(settings);
    setup.embedded_patches = files.embedded_patches;
    setup
}

/// A game in a few words, for people to read.
pub(crate) fn summary(settings: &Settings) -> String {
    format!("{} {}", settings.map, settings.mode)
}
