//! What a host has decided about its match.

use anyhow::Result;
use ticlock_net::{HostOptions, Offer, Rules, Seat};
use ticlock_netplay::MatchSetup;
use ticlock_sim::Settings;

use super::{Role, Summary, offer};
use crate::files::GameFiles;
use crate::saves::Saved;

pub struct Hosting {
    pub files: GameFiles,
    pub setup: MatchSetup,
    pub rules: Rules,
    /// Start as soon as the seats are filled, without waiting to be told.
    pub auto_start: bool,
    players: usize,
    preferred_seats: Vec<Seat>,
}

impl Hosting {
    /// A new game, for as many players as `settings` has.
    pub fn new(files: GameFiles, mut settings: Settings) -> Self {
        settings.netgame = true;
        Self {
            setup: files.match_setup(settings),
            files,
            rules: Rules::default(),
            auto_start: true,
            players: settings.players().count(),
            preferred_seats: Vec::new(),
        }
    }

    /// A match that goes on from where a recording ends. The host is whoever it is seen through,
    /// and the guests take over from the others.
    pub fn resume(Saved { files, game, recording }: Saved, players: usize) -> Result<Self> {
        let mut seats = Vec::from_iter(game.state().present_players().map(|(seat, _)| seat));
        seats.sort_by_key(|&seat| seat != recording.viewpoint);
        let preferred_seats = seats.iter().filter_map(|seat| Seat::new(seat.index())).collect();

        let mut setup = files.match_setup(game.state().settings);
        setup.settings.map = game.state().level.map;
        setup.resumes = Some(files.provenance()?.stamp(recording).to_match_file());
        Ok(Self { setup, players, preferred_seats, ..Self::new(files, game.state().settings) })
    }

    pub(super) fn options(&self) -> Result<HostOptions> {
        let mut offer = Offer::new(self.rules, self.setup.to_bytes(), offer::listed(&self.files)?);
        offer.summary = Summary::of(&self.setup.settings).to_string();
        let mut options = HostOptions::new(offer, self.players);
        options.auto_start = self.auto_start;
        options.preferred_seats.clone_from(&self.preferred_seats);
        Ok(options)
    }
}

impl From<Hosting> for Role {
    fn from(hosting: Hosting) -> Self {
        Self::Host(Box::new(hosting))
    }
}
