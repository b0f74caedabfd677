//! All that the pages show and change.

use std::collections::VecDeque;
use std::sync::Arc;

use ticlock_sim::tables::Sound;
use ticlock_sim::{Content, Skill};
use ticlock_wad_tools::MapName;

use super::data::*;
use crate::room::{FileList, Room, RoomAction};
use crate::{KeyboardLayout, Preferences};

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
    Host(Purpose),
    HostSave(Purpose),
    Files,
    Browser,
    Password {
        was_wrong: bool,
    },
    /// The match has no seat left.
    Full,
    /// Joining: what is happening, and how far a download has got.
    Progress(String, Option<(u64, u64)>),
    Lobby(Lobby),
    Room,
    Invitation,
    Vote,
    Standings,
    Chat,
    ChangeMap,
    Rotation,
    Bots,
    Kick,
    ConfirmKick(String),
    /// Whether to leave the match or the lobby, as this action would.
    ConfirmLeaving(MenuAction),
    /// A title, a question, and what a yes leads to.
    Confirm(&'static str, &'static str, MenuAction),
    ResetKeys,
    Message(String),
}

impl Page {
    /// Whether it makes sense only while this player is in a room.
    pub fn needs_room(&self) -> bool {
        use Page::*;
        matches!(self, Room | Invitation | Vote | Standings | Chat) || self.needs_lead()
    }

    pub fn needs_lead(&self) -> bool {
        use Page::*;
        matches!(self, Host(Purpose::Change) | ChangeMap | Rotation | Bots | Kick)
    }

    /// Whether Y or N answers it at once.
    pub fn is_a_question(&self) -> bool {
        use Page::*;
        matches!(self, Confirm(..) | ConfirmKick(_) | ConfirmLeaving(_) | ResetKeys)
    }

    /// Whether it is nothing but a text field, which is then always being typed in.
    pub fn is_a_prompt(&self) -> bool {
        matches!(self, Self::Password { .. } | Self::Chat)
    }
}

/// What a game is being chosen for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Purpose {
    Host,
    /// The room's leader takes everybody to it.
    Change,
}

/// A page that is open, and where its cursor is.
pub(super) struct OpenPage {
    pub page: Page,
    pub selected: usize,
    pub first_visible: usize,
}

pub(super) struct Model {
    pub preferences: Preferences,
    pub keyboard: KeyboardLayout,
    pub situation: Situation,
    pub content: Arc<Content>,
    pub maps: Vec<MapName>,
    pub episodes: Vec<ticlock_sim::Episode>,
    /// Whether starting any other game would leave a match or a lobby.
    pub is_in_match: bool,
    pub room: Option<Room>,
    /// The one being put together, which the room has yet to be told.
    pub rotation: Vec<MapName>,
    pub files: Option<FileList>,
    pub recordings_folder: String,
    pub saves: Vec<Option<String>>,
    pub host: HostChoices,
    pub join: JoinChoices,
    pub typed_address: String,
    pub public_address: String,
    pub copied_link: Option<String>,
    pub matches: Vec<MatchListing>,
    /// The page that shows is last.
    pub trail: Vec<OpenPage>,
    pub actions: VecDeque<MenuAction>,
}

impl Model {
    pub fn new(preferences: Preferences, content: &Arc<Content>) -> Self {
        let (maps, mut host) = (content.wads().maps(), HostChoices::default());
        host.map = maps.first().copied().unwrap_or(host.map);
        Self {
            preferences,
            keyboard: KeyboardLayout::default(),
            situation: Situation::Title,
            content: content.clone(),
            episodes: content.map_info().episodes(&maps),
            maps,
            is_in_match: false,
            room: None,
            rotation: Vec::new(),
            files: None,
            recordings_folder: String::new(),
            saves: Vec::new(),
            host,
            join: JoinChoices::default(),
            typed_address: String::new(),
            public_address: String::new(),
            copied_link: None,
            matches: Vec::new(),
            trail: Vec::new(),
            actions: VecDeque::new(),
        }
    }

    pub fn page(&self) -> Option<&Page> {
        self.trail.last().map(|open_page| &open_page.page)
    }

    pub fn is_in_lobby(&self) -> bool {
        self.trail.iter().any(|open_page| matches!(open_page.page, Page::Lobby(_)))
    }

    /// What a match would be hosted with.
    pub fn hosted_content(&self) -> &Arc<Content> {
        self.files.as_ref().map_or(&self.content, |files| &files.content)
    }

    pub fn ask(&mut self, action: RoomAction) {
        self.emit(MenuAction::Room(action));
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
        match self.page() {
            Some(Page::Lobby(_)) => return self.open(Page::ConfirmLeaving(MenuAction::Leave)),
            Some(Page::Progress(..)) => self.emit(MenuAction::Leave),
            _ => {}
        }
        self.navigate(|trail| drop(trail.pop()));
    }

    /// Closes the menu and asks for `action`.
    pub fn finish(&mut self, action: MenuAction) {
        self.navigate(Vec::clear);
        self.emit(action);
    }

    /// Asks something of the room, and goes back to its game or its lobby.
    pub fn finish_in_room(&mut self, action: RoomAction) {
        self.navigate(|trail| {
            let lobby = trail.iter().position(|open| matches!(open.page, Page::Lobby(_)));
            trail.truncate(lobby.map_or(0, |place| place + 1));
        });
        self.ask(action);
    }

    /// Starts another game, unless that would leave a match. Then it asks first.
    pub fn ask_to_leave_for(&mut self, action: MenuAction) {
        if self.is_in_match { self.open(Page::ConfirmLeaving(action)) } else { self.go_on(action) }
    }

    /// Asks for `action`, and shows whatever follows it.
    pub fn go_on(&mut self, action: MenuAction) {
        match &action {
            MenuAction::HostMatch(_) => {
                self.show_stage(Page::Progress("Opening the lobby...".into(), None));
            }
            MenuAction::JoinMatch(choices) => {
                self.show_stage(Page::Progress(format!("Calling {}...", choices.whom()), None));
            }
            MenuAction::Leave if self.is_in_lobby() => self.navigate(Self::drop_attempt),
            _ => self.navigate(Vec::clear),
        }
        self.emit(action);
    }

    /// Closes the first page that is `unwanted`, and any that were opened from it.
    pub fn close_from(&mut self, unwanted: impl Fn(&Page) -> bool) {
        if let Some(place) = self.trail.iter().position(|open_page| unwanted(&open_page.page)) {
            self.navigate(|trail| trail.truncate(place));
        }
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
        use Page::*;
        let is_stage = |open_page: &OpenPage| {
            matches!(open_page.page, Password { .. } | Full | Progress(..) | Lobby(_))
        };
        trail.truncate(trail.iter().position(is_stage).unwrap_or(trail.len()));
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
