//! Telling the menu about a room, and about the files to host with.

use std::sync::Arc;

use ticlock_sim::Content;
use ticlock_wad_tools::WadError;

use super::model::{Model, Page};
use super::{Focus, JoinChoices, Menu, MenuAction};
use crate::painter::Painter;
use crate::room::{ClipboardAction, FileList, Room};

/// These serve the `ticlock` program, and may change with any release.
#[doc(hidden)]
impl Menu {
    /// Changes to another game's pictures and maps, and leaves its pages as they are.
    pub fn set_content(&mut self, content: &Arc<Content>) -> Result<(), WadError> {
        self.painter = Painter::new(content)?;
        (self.model.content, self.model.maps) = (content.clone(), content.wads().maps());
        Ok(())
    }

    /// Says that this player is in a match or a lobby, and in which room if it has one.
    pub fn set_match(&mut self, room: Option<Room>) {
        self.model.is_in_match = true;
        if !room.as_ref().is_some_and(|room| room.you_lead) {
            self.change_page(|model| model.close_from(Page::needs_lead));
        }
        // The feed may lack a room for a moment, between two matches.
        self.model.room = room.or(self.model.room.take());
    }

    /// Says that they are in none, which closes the pages about it.
    pub fn forget_match(&mut self) {
        (self.model.is_in_match, self.model.room) = (false, None);
        (self.model.public_address, self.model.copied_link) = Default::default();
        let is_stale = |page: &Page| {
            page.needs_room() || matches!(page, Page::Lobby(_) | Page::ConfirmLeaving(_))
        };
        self.change_page(|model| model.close_from(is_stale));
    }

    pub fn room(&self) -> Option<&Room> {
        self.model.room.as_ref()
    }

    /// Whether the lobby's page is open, perhaps under others.
    pub fn shows_lobby(&self) -> bool {
        self.model.is_in_lobby()
    }

    /// Closes the menu if it shows the steps before a match. It gives any half-typed chat.
    pub fn close_lobby(&mut self) -> Option<String> {
        let mut before = self.model.trail.iter().map(|open_page| &open_page.page);
        before.find(|page| matches!(page, Page::Progress(..) | Page::Lobby(_)))?;
        let typed = match (&self.focus, self.model.page()) {
            (Focus::Typing(entry), Some(Page::Chat)) => Some(entry.text()),
            _ => None,
        };
        self.close();
        typed.filter(|typed| !typed.is_empty())
    }

    /// Shows some text over the page that is open.
    pub fn show_message(&mut self, text: String) {
        self.change_page(|model| model.open(Page::Message(text)));
    }

    /// Says that the password for the match at `address` was wrong, and asks again.
    pub fn refuse_password(&mut self, address: String) {
        self.model.join.address = address;
        self.change_page(|model| model.show_stage(Page::Password { was_wrong: true }));
    }

    /// Says that the match is full, and offers to watch it until a seat is free.
    pub fn offer_to_wait(&mut self) {
        self.change_page(|model| model.show_stage(Page::Full));
    }

    /// Says that this link is on the clipboard.
    pub fn set_copied_link(&mut self, link: String) {
        self.model.copied_link = Some(link);
    }

    /// Takes the paste key. A text field gets `text`, and a page for joining asks for a link.
    pub fn paste<E>(&mut self, text: impl FnOnce() -> Result<String, E>) -> Result<(), E> {
        match (&mut self.focus, self.model.page()) {
            (Focus::Typing(entry), _) => text()?.trim().chars().for_each(|it| entry.type_char(it)),
            (_, Some(Page::Multiplayer | Page::Browser)) => {
                self.model.emit(MenuAction::Clipboard(ClipboardAction::PasteLink));
            }
            _ => {}
        }
        Ok(())
    }

    /// Joins by a link, as if it had been typed.
    pub fn join_by(&mut self, link: String) {
        self.model.join = JoinChoices { address: link, password: None, ..self.model.join.clone() };
        self.change_page(|model| model.ask_to_leave_for(MenuAction::JoinMatch(model.join.clone())));
    }

    /// Other files bring their first map, unless the page has only just opened.
    pub fn set_files(&mut self, files: FileList) {
        let Model { files: before, host, .. } = &mut self.model;
        let is_same = before.as_ref().is_none_or(|it| Arc::ptr_eq(&it.content, &files.content));
        if !is_same || !files.content.wads().has_map(host.map) {
            host.map = files.first_map;
        }
        *before = Some(files);
    }

    pub fn set_recordings_folder(&mut self, folder: String) {
        self.model.recordings_folder = folder;
    }
}
