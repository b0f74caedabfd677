//! All that the pages show and change.

use std::collections::VecDeque;

use ticlock_sim::tables::Sound;
use ticlock_sim::{Mode, Skill};
use ticlock_wad_tools::MapName;

use super::data::*;
use crate::Preferences;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Page {
    Main,
    Episodes,
    Skills(MapName),
    Load,
    /// What to do with a save of this many players.
    SavedMatch(usize),
    Save,
    Options,
    Video,
    Keys,
    Multiplayer,
    Host,
    Browser,
    Password,
    /// Joining: what is happening, and how far a download has got.
    Progress(String, Option<(u64, u64)>),
    Lobby(Lobby),
    /// A title, a question, and what a yes leads to.
    Confirm(&'static str, &'static str, MenuAction),
    ResetKeys,
    Message(String),
}

/// A page that is open, and where its cursor is.
pub(super) struct OpenPage {
    pub page: Page,
    pub selected: usize,
    pub first_visible: usize,
}

pub(super) struct Model {
    pub preferences: Preferences,
    pub situation: Situation,
    pub maps: Vec<MapName>,
    pub saves: Vec<Option<String>>,
    pub host: HostChoices,
    pub join: JoinChoices,
    pub typed_address: String,
    pub matches: Vec<MatchListing>,
    /// The page that shows is last.
    pub trail: Vec<OpenPage>,
    pub actions: VecDeque<MenuAction>,
}

impl Model {
    pub fn new(preferences: Preferences, maps: Vec<MapName>) -> Self {
        let host = HostChoices {
            mode: Mode::Deathmatch,
            map: maps.first().copied().unwrap_or(MapName::Numbered(1)),
            skill: Skill::Medium,
            monsters: false,
            seats: 4,
            bots: 0,
            frag_limit: Some(20),
            time_limit: None,
            sync: SyncChoice::Lockstep,
            password: None,
        };
        Self {
            preferences,
            situation: Situation::Title,
            maps,
            saves: Vec::new(),
            host,
            join: JoinChoices::default(),
            typed_address: String::new(),
            matches: Vec::new(),
            trail: Vec::new(),
            actions: VecDeque::new(),
        }
    }

    pub fn page(&self) -> Option<&Page> {
        self.trail.last().map(|open_page| &open_page.page)
    }

    pub fn emit(&mut self, action: MenuAction) {
        self.actions.push_back(action);
    }

    pub fn play(&mut self, sound: Sound) {
        self.emit(MenuAction::Sound(sound));
    }

    pub fn open(&mut self, page: Page) {
        let selected = if let Page::Skills(_) = page { Skill::Medium as usize } else { 0 };
        self.navigate(|trail| trail.push(OpenPage { page, selected, first_visible: 0 }));
    }

    pub fn back(&mut self) {
        if let Some(Page::Lobby(_) | Page::Progress(..)) = self.page() {
            self.emit(MenuAction::Leave);
        }
        self.navigate(|trail| drop(trail.pop()));
    }

    /// Closes the menu and asks for `action`.
    pub fn finish(&mut self, action: MenuAction) {
        self.navigate(Vec::clear);
        self.emit(action);
    }

    /// Every change of page comes through here, so the LAN is searched only while the list shows.
    pub fn navigate(&mut self, change: impl FnOnce(&mut Vec<OpenPage>)) {
        let was_browsing = self.page() == Some(&Page::Browser);
        change(&mut self.trail);
        match (was_browsing, self.page() == Some(&Page::Browser)) {
            (false, true) => self.emit(MenuAction::BrowseMatches),
            (true, false) => self.emit(MenuAction::StopBrowsing),
            _ => {}
        }
    }

    /// Takes away the pages that belong to one attempt to join or host.
    pub fn drop_attempt(trail: &mut Vec<OpenPage>) {
        trail.retain(|open_page| {
            !matches!(open_page.page, Page::Password | Page::Progress(..) | Page::Lobby(_))
        });
    }

    /// Shows a stage of an attempt to join or host, or brings it up to date if it is open.
    pub fn show_stage(&mut self, page: Page) {
        let kind = std::mem::discriminant(&page);
        match self
            .trail
            .iter_mut()
            .find(|open_page| std::mem::discriminant(&open_page.page) == kind)
        {
            Some(open_page) => open_page.page = page,
            None => self.navigate(|trail| {
                Self::drop_attempt(trail);
                trail.push(OpenPage { page, selected: 0, first_visible: 0 });
            }),
        }
    }

    pub fn prefer(&mut self, change: impl FnOnce(&mut Preferences)) {
        change(&mut self.preferences);
        self.emit(MenuAction::PreferencesChanged);
    }
}
