//! Carrying out a typed line. Some need no word to the room.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use ticlock_files::{FileChoice, GameFiles, Purpose};

use super::RoomMember;
use crate::event::Event;
use crate::hosting::Hosting;
use crate::local_game::LocalGame;
use crate::protocol::Protocol;
use crate::room::command::Line;

impl RoomMember {
    pub(super) fn carry_out(&mut self, line: &str, game: &LocalGame) {
        let answer = line.parse().and_then(|line| self.answer(line, game));
        let answer = answer.unwrap_or_else(|error| vec![format!("Not done: {error:#}.")]);
        self.news.extend(answer.into_iter().map(Event::Notice));
    }

    fn answer(&mut self, line: Line, game: &LocalGame) -> Result<Vec<String>> {
        let view = self.view.clone().context("this match's room has not answered")?;
        match line {
            Line::Help => return Ok(Line::HELP.map(String::from).into()),
            Line::Who if view.people.is_empty() => return Ok(vec!["Nobody is here.".into()]),
            Line::Who => {
                let people = view.people.iter().map(ToString::to_string);
                return Ok(people.chain(view.bots.iter().cloned()).collect());
            }
            Line::Standings if view.standings.is_empty() => {
                return Ok(vec!["No deathmatch map has been played yet.".into()]);
            }
            Line::Standings => return Ok(view.standings.iter().map(ToString::to_string).collect()),
            Line::Command(command) => self.command(command),
            Line::Iwad(iwad) => self.change_files(Some(iwad), Vec::new(), game)?,
            Line::Files(add_ons) => self.change_files(None, add_ons, game)?,
        }
        Ok(Vec::new())
    }

    fn change_files(
        &mut self,
        iwad: Option<PathBuf>,
        add_ons: Vec<PathBuf>,
        game: &LocalGame,
    ) -> Result<()> {
        ensure!(self.leads(), "only the leader can change the files");
        let mut choice = self.room.as_ref().context("there is no room")?.current.game;
        let current = &game.loaded().context("the current files are not loaded yet")?.files;
        let mut wanted = FileChoice::of(iwad.unwrap_or_else(|| current.iwad_path()), add_ons);
        wanted.skip_autoload = !current.autoloads;
        let (folders, mut warnings) = (game.folders().preferring(current.folders()), Vec::new());
        let files = GameFiles::load(&wanted, &folders, Purpose::Deathmatch, &mut warnings)?;
        self.news.extend(warnings.into_iter().map(Event::Warning));
        (choice.settings.version, choice.settings.map) = (files.version, files.first_map()?);
        self.change(Box::new(Hosting::of(files, choice)));
        Ok(())
    }
}
