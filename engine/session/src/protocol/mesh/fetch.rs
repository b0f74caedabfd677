//! A guest's answer to an offer: finding its files, fetching the rest, and loading the game.

use anyhow::Result;
use ticlock_files::{Checklist, GameFiles, Warning};
use ticlock_net::{Offer, Peer};
use ticlock_netplay::{MatchSetup, NetCommand};

use crate::local_game::LocalGame;
use crate::plan::GuestFiles;

#[derive(Default)]
pub enum JoinState {
    /// With where to look, once the host says which files are needed.
    AwaitingOffer(GuestFiles),
    /// With the files so far, while the host sends another.
    Fetching(Box<(MatchSetup, Checklist)>),
    #[default]
    Done,
}

/// Lets whoever joins through this peer fetch the add-ons.
pub fn share(files: &GameFiles, peer: &mut Peer<NetCommand>) -> Result<()> {
    files.add_ons()?.into_iter().for_each(|content| _ = peer.share_file(content.into()));
    Ok(())
}

impl JoinState {
    /// As a person does, and a bot does not.
    pub fn finds_files(&self) -> bool {
        matches!(self, Self::AwaitingOffer(GuestFiles::Find(..)))
    }

    pub fn offered(
        &mut self,
        offer: &Offer,
        peer: &mut Peer<NetCommand>,
        game: &mut LocalGame,
        warnings: &mut Vec<Warning>,
    ) -> Result<()> {
        let setup = MatchSetup::from_bytes(&offer.settings)?;
        match std::mem::take(self) {
            Self::AwaitingOffer(GuestFiles::Find(choice, folders)) => {
                let checklist = Checklist::new(&offer.files, &choice, *folders)?;
                *self = Self::go_on(setup, checklist, peer, game, warnings)?;
            }
            Self::AwaitingOffer(GuestFiles::Shared(files)) => {
                share(&files, peer)?;
                game.load(files, setup)?;
                peer.answer(&Vec::from_iter(offer.files.iter().map(|file| Some(file.sha1))));
            }
            other => *self = other,
        }
        Ok(())
    }

    pub fn fetched(
        &mut self,
        (index, content): (usize, Vec<u8>),
        peer: &mut Peer<NetCommand>,
        game: &mut LocalGame,
        warnings: &mut Vec<Warning>,
    ) -> Result<()> {
        if let Self::Fetching(so_far) = std::mem::take(self) {
            let (setup, mut checklist) = *so_far;
            checklist.receive(index, content, warnings)?;
            *self = Self::go_on(setup, checklist, peer, game, warnings)?;
        }
        Ok(())
    }

    /// Asks for the next file or, if there is none, answers the host.
    fn go_on(
        setup: MatchSetup,
        mut checklist: Checklist,
        peer: &mut Peer<NetCommand>,
        game: &mut LocalGame,
        warnings: &mut Vec<Warning>,
    ) -> Result<Self> {
        if let Some(index) = checklist.next_to_fetch() {
            peer.fetch_file(index);
            return Ok(Self::Fetching(Box::new((setup, checklist))));
        }
        let hashes = checklist.hashes();
        if let Some(files) =
            checklist.load(crate::hosting::patching(&setup), setup.settings.version, warnings)?
        {
            share(&files, peer)?;
            game.load(files, setup)?;
        }
        peer.answer(&hashes);
        Ok(Self::Done)
    }
}
