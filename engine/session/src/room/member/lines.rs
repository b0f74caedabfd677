//! Carrying out a typed line. Some need no word to the room.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use ticlock_files::{FileChoice, GameFiles, Purpose};

use super::RoomMember;
use crate::event::Event;
use crate::hosting::Hosting;
use crate::local_game::LocalGame;
use crate::protocol::Protocol;
use crate::room::command::{Command, Line};
use crate::room::link::RoomLink;

impl RoomMember {
    /// A change of game must take effect before the next line is read, as a script expects.
    pub(super) fn is_line_due(&self) -> bool {
        let is_settled = self.requests.is_empty()
            && self.link.as_ref().is_none_or(RoomLink::is_all_heard)
            && self.room.as_ref().is_none_or(|room| {
                room.next.is_none() && self.attendance.id == Some(room.current.id)
            });
        let needs_no_wait = |line: &String| {
            matches!(
                line.parse(),
                Ok(Line::Invite | Line::Command(Command::Say(_) | Command::SayToTeam(_)))
            )
        };
        self.typed.front().is_some_and(|line| is_settled || needs_no_wait(line))
    }

    pub(super) fn carry_out_lines(&mut self, game: &LocalGame) {
        while self.is_line_due()
            && let Some(line) = self.typed.pop_front()
        {
            let answer = line.parse().and_then(|line| self.answer(line, game));
            let answer = answer.unwrap_or_else(|error| vec![format!("Not done: {error:#}.")]);
            self.news.extend(answer.into_iter().map(Event::Notice));
        }
    }

    fn answer(&mut self, line: Line, game: &LocalGame) -> Result<Vec<String>> {
        let view = self.view.clone().context("this match's room has not answered");
        match (line, view) {
            (Line::Invite, _) => self.is_link_wanted = true,
            (_, Err(error)) => return Err(error),
            (Line::Help, _) => return Ok(Line::HELP.map(String::from).into()),
            (Line::Who, Ok(view)) if view.people.is_empty() => {
                return Ok(vec!["Nobody is here.".into()]);
            }
            (Line::Who, Ok(view)) => {
                let people = view.people.iter().map(ToString::to_string);
                return Ok(people.chain(view.bots.iter().cloned()).collect());
            }
            (Line::Standings, Ok(view)) if view.standings.is_empty() => {
                return Ok(vec!["No deathmatch map has been played yet.".into()]);
            }
            (Line::Standings, Ok(view)) => {
                return Ok(view.standings.iter().map(ToString::to_string).collect());
            }
            (Line::Command(command), _) => self.command(command),
            (Line::Iwad(iwad), _) => self.change_files(Some(iwad), Vec::new(), game)?,
            (Line::Files(add_ons), _) => self.change_files(None, add_ons, game)?,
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
        let room = self.room.as_ref().context("there is no room")?;
        let (mut choice, rotation) = (room.current.game, room.rotation.clone());
        let last = self.last_game.as_ref().map(|(files, _)| files);
        let current = game
            .loaded()
            .map(|loaded| &loaded.files)
            .or(last)
            .context("no files are loaded yet")?;
        let mut wanted = FileChoice::of(iwad.unwrap_or_else(|| current.iwad_path()), add_ons);
        wanted.skip_autoload = current.later_choice().skip_autoload;
        let (folders, mut warnings) = (game.folders().preferring(current.folders()), Vec::new());
        let files = GameFiles::load(&wanted, &folders, Purpose::Deathmatch, &mut warnings)?;
        self.news.extend(warnings.into_iter().map(Event::Warning));
        let kept = rotation.into_iter().find(|&map| files.content.wads().has_map(map));
        (choice.settings.version, choice.settings.map) =
            (files.version, kept.unwrap_or(files.first_map()?));
        choice.settings.options = files.settings(choice.settings.map).options;
        self.change(Box::new(Hosting::of(files, choice)));
        Ok(())
    }
}
