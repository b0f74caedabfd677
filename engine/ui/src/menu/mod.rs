//! The menus, from the main one to the lobby.

mod data;
mod item;
mod layout;
mod map_plan;
mod model;
mod pages;
mod responder;
mod room_state;
mod roster;

use std::sync::Arc;
use std::time::Duration;

pub use data::{
    HostChoices, JoinChoices, Lobby, LobbyPlayer, MatchListing, MenuAction, Situation, SyncChoice,
};
use ticlock_render::Canvas;
use ticlock_sim::Content;
use ticlock_sim::tables::Sound;
use ticlock_wad_tools::WadError;

use crate::painter::Painter;
use crate::text_entry::TextEntry;
use crate::{KeyboardLayout, Preferences};
use item::{List, Side};
use layout::Layout;
use map_plan::MapPlan;
use model::{Model, OpenPage, Page};

/// What the keys and the mouse are doing to the selected item.
enum Focus {
    Choosing,
    Dragging,
    Typing(TextEntry),
    AwaitingKey,
}

/// The menus: keys and the mouse go in, and [`MenuAction`]s come out.
///
/// While it [is open](Menu::is_open), give it all input. Every press counts, so pass on the
/// repeats of a held key only if it [`repeats`](crate::Input::repeats). Then take its actions, and
/// draw it over the rest of the frame.
#[doc(alias("M_Drawer", "M_Responder"))]
pub struct Menu {
    painter: Painter,
    model: Model,
    focus: Focus,
    /// Where the mouse is on the page.
    pointer: Option<(i32, i32)>,
    /// The last that was drawn.
    plan: Option<MapPlan>,
}

impl Menu {
    /// How many saved games it lists.
    pub const SAVE_SLOTS: usize = 8;

    /// A closed menu.
    pub fn new(content: &Arc<Content>, preferences: &Preferences) -> Result<Self, WadError> {
        let model = Model::new(preferences.clone(), content);
        let painter = Painter::new(content)?;
        Ok(Self { painter, model, focus: Focus::Choosing, pointer: None, plan: None })
    }

    /// Whether any page shows.
    pub fn is_open(&self) -> bool {
        self.model.page().is_some()
    }

    /// The label and the value of the item under the cursor, so that a test can find its way.
    #[doc(hidden)]
    pub fn selected(&self) -> Option<(String, String)> {
        let visit = self.model.trail.last()?;
        let mut list = pages::build(&visit.page, &self.model);
        let item = list.items.swap_remove(list.settle(visit.selected)?);
        Some((item.label, item.value))
    }

    /// Opens the main page, unless a page shows already.
    pub fn open(&mut self) {
        if !self.is_open() {
            self.model.play(Sound::Swtchn);
            self.change_page(|model| model.open(Page::Main));
        }
    }

    /// Closes every page, as when a match starts. It does not ask to leave the lobby.
    pub fn close(&mut self) {
        self.change_page(|model| model.navigate(Vec::clear));
    }

    /// The oldest action not yet taken.
    pub fn next_action(&mut self) -> Option<MenuAction> {
        self.model.actions.pop_front()
    }

    /// The layout that keys are named by.
    #[doc(hidden)]
    pub fn keyboard(&self) -> &KeyboardLayout {
        &self.model.keyboard
    }

    /// Names keys by this layout from now on.
    #[doc(hidden)]
    pub fn set_keyboard(&mut self, layout: KeyboardLayout) {
        self.model.keyboard = layout;
    }

    /// The preferences, with whatever the player has changed.
    pub fn preferences(&self) -> &Preferences {
        &self.model.preferences
    }

    /// For changes made elsewhere, such as by the fullscreen key.
    pub fn preferences_mut(&mut self) -> &mut Preferences {
        &mut self.model.preferences
    }

    /// Says what is going on behind the menu.
    pub fn set_situation(&mut self, situation: Situation) {
        self.model.situation = situation;
    }

    /// Gives the name of the saved game in each slot.
    pub fn set_saves(&mut self, names: Vec<Option<String>>) {
        self.model.saves = names;
    }

    /// Gives the matches that have been found. Keep their order steady.
    pub fn set_matches(&mut self, matches: Vec<MatchListing>) {
        self.model.matches = matches;
    }

    /// Shows what joining is doing and, for a download, the bytes done and the bytes in all.
    pub fn show_progress(&mut self, text: impl Into<String>, bytes: Option<(u64, u64)>) {
        self.change_page(|model| model.show_stage(Page::Progress(text.into(), bytes)));
    }

    /// Shows a lobby, or brings it up to date.
    pub fn show_lobby(&mut self, lobby: Lobby) {
        self.change_page(|model| model.show_stage(Page::Lobby(lobby)));
    }

    /// Asks whether to host a game that was saved with several players, or to play it alone.
    #[doc(hidden)]
    pub fn offer_to_host(&mut self, players: usize) {
        self.change_page(|model| model.open(Page::SavedMatch(players)));
    }

    /// Asks for the password of the match at `address`, and then to join it again.
    pub fn ask_password(&mut self, address: impl Into<String>) {
        self.model.join.address = address.into();
        self.change_page(|model| model.show_stage(Page::Password { was_wrong: false }));
    }

    /// Shows why joining or hosting failed, in place of the lobby or the progress.
    pub fn show_failure(&mut self, text: impl Into<String>) {
        let page = Page::Message(text.into());
        self.change_page(|model| {
            model.navigate(|trail| {
                Model::drop_attempt(trail);
                trail.push(OpenPage { page, selected: 0, first_visible: 0 });
            });
        });
    }

    /// Draws it over the canvas, if it is open. `now` counts from any fixed moment.
    pub fn draw(&mut self, canvas: &mut Canvas, now: Duration) {
        let Some((list, selected)) = self.current() else { return };
        canvas.set_palette(&self.painter.palette);
        let layout = self.layout(&list);
        layout.draw(canvas, selected, &self.focus, now);
        if let (Side::Plan(content, map), area) = (&list.side, layout.plan_area()) {
            let map = list.items[selected].map.unwrap_or(*map);
            self.plan.take_if(|plan| !plan.is_of(content, map));
            let plan = self.plan.get_or_insert_with(|| MapPlan::load(content, map));
            plan.draw(canvas, &self.painter, area);
        }
    }

    /// Runs something that may change the page, and starts afresh if it does.
    fn change_page(&mut self, change: impl FnOnce(&mut Model)) {
        let place = |model: &Model| (model.trail.len(), model.page().map(std::mem::discriminant));
        let before = place(&self.model);
        change(&mut self.model);
        if place(&self.model) != before {
            self.focus = Focus::Choosing;
        }
        if matches!(self.focus, Focus::Choosing) && self.is_prompting() {
            self.activate();
        }
    }

    fn is_prompting(&self) -> bool {
        self.model.page().is_some_and(Page::is_a_prompt)
    }

    /// The page that shows and its selected item, with the cursor and the scrolling put right.
    fn current(&mut self) -> Option<(List, usize)> {
        let list = pages::build(self.model.page()?, &self.model);
        let open_page = self.model.trail.last_mut()?;
        let selected = list.settle(open_page.selected)?;
        let first_visible =
            Layout::new(&self.painter, &list, open_page.first_visible, selected).visible.start;
        (open_page.selected, open_page.first_visible) = (selected, first_visible);
        Some((list, selected))
    }

    fn layout<'a>(&'a self, list: &'a List) -> Layout<'a> {
        let place =
            self.model.trail.last().map(|open_page| (open_page.first_visible, open_page.selected));
        let (first, selected) = place.unwrap_or_default();
        Layout::new(&self.painter, list, first, selected)
    }
}
