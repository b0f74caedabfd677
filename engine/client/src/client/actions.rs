//! Carrying out what the person asks for, by a key or in the menu.

use anyhow::{Context as _, Result, bail};
use ticlock_files::Slot;
use ticlock_net::{BadInvitation, Invitation};
use ticlock_session::{DEFAULT_PORT, Hosting, Order, RoomView, Search, SoloGame};
use ticlock_ui::room::{ClipboardAction, FileAction, RoomAction};
use ticlock_ui::{HostChoices, MenuAction, Request};

use super::Client;
use crate::file_picker::FilePicker;
use crate::input::InputEvent;
use crate::scene::NextGame;
use crate::scenes::connecting::ConnectingScene;
use crate::scenes::lobby::LobbyScene;
use crate::scenes::solo::SoloScene;
use crate::scenes::title::TitleScene;
use crate::{host_choices, picture};

impl Client {
    pub(super) fn grant(&mut self, request: Request) -> Result<()> {
        let Self { context, scene, .. } = self;
        match request {
            Request::Menu | Request::Screenshot | Request::QuickSave | Request::QuickLoad
                if context.options.keeps_to_scene => {}
            Request::Menu => {
                scene.input(context, InputEvent::FocusLost);
                context.menu.set_saves(context.saves.titles());
                context.menu.open();
            }
            Request::Fullscreen => context.toggle_fullscreen(),
            Request::AlwaysRun(on) => {
                context.menu.preferences_mut().always_run = on;
                self.say(format!("Always run is {}.", if on { "on" } else { "off" }));
            }
            Request::Screenshot => {
                let path = context.folders.unused_name("ticlock", "png");
                std::fs::write(&path, picture::png(&self.canvas)?)
                    .with_context(|| format!("cannot write {}", path.display()))?;
                self.say(format!("Saved {}.", path.display()));
            }
            Request::QuickSave => scene.save(context, Slot::Quick, "Quick save".into())?,
            // A slip of the finger must not take a player out of a match.
            Request::QuickLoad if scene.connection().is_none() => self.load(Slot::Quick)?,
            _ => {}
        }
        Ok(())
    }

    pub(super) fn act(&mut self, action: MenuAction) -> Result<()> {
        match action {
            MenuAction::Sound(sound) => self.context.speaker.mixer().play_menu_sound(sound),
            MenuAction::PreferencesChanged => self.context.apply_preferences(),
            MenuAction::NewGame { map, skill } => self.play_alone(NextGame::New(map, skill))?,
            MenuAction::Save { slot, name } => {
                self.scene.save(&mut self.context, Slot::Numbered(slot), name)?
            }
            MenuAction::Load { slot } => self.load(Slot::Numbered(slot))?,
            MenuAction::HostSavedMatch => {
                if let Some(saved) = self.saved_match.take() {
                    let role = host_choices::resume(saved)?.into();
                    self.change(|context| LobbyScene::start(context, context.plan(role), 0))?;
                }
            }
            MenuAction::PlaySavedMatchAlone => self
                .saved_match
                .take()
                .map_or(Ok(()), |saved| self.play_alone(NextGame::Saved(Box::new(saved))))?,
            MenuAction::HostMatch(choices) => {
                let role = self.hosting(&choices, None)?.into();
                let mut plan = self.context.plan(role);
                (plan.profile.password, plan.invite) = (choices.password, choices.invite);
                self.change(|context| LobbyScene::start(context, plan, choices.bots))?
            }
            MenuAction::Clipboard(ClipboardAction::CopyLink(link)) => {
                self.context.copy_link(link)?
            }
            MenuAction::Clipboard(ClipboardAction::PasteLink) => self.join_by_clipboard()?,
            MenuAction::Room(RoomAction::ChangeGame(choices)) => self.change_game(&choices)?,
            MenuAction::Files(action) => {
                if action == FileAction::List {
                    self.picker = None;
                    self.context.menu.set_saves(self.context.saves.titles());
                }
                let picker = self.picker.get_or_insert_with(|| FilePicker::new(&self.context));
                picker.obey(&mut self.context, action)?;
            }
            MenuAction::JoinMatch(choices) => {
                self.search = None;
                self.change(|context| ConnectingScene::new(context, choices))?;
            }
            MenuAction::BrowseMatches => {
                self.search = Some(Search::start(self.context.network.as_ref(), DEFAULT_PORT)?)
            }
            MenuAction::StopBrowsing => self.search = None,
            MenuAction::Leave => self.change(TitleScene::new)?,
            MenuAction::Quit => self.is_over = true,
            choice => self.scene.connection().map_or(Ok(()), |it| it.choose(choice))?,
        }
        Ok(())
    }

    fn join_by_clipboard(&mut self) -> Result<()> {
        match self.context.clipboard.paste().context("Cannot paste")?.parse::<Invitation>() {
            Err(BadInvitation::NotALink) => {
                bail!(
                    "The clipboard holds no invitation. Copy the line that starts with ticlock://"
                )
            }
            parsed => self.context.menu.join_by(parsed?.to_string()),
        }
        Ok(())
    }

    /// The game in progress ends only once the saved one has loaded.
    fn load(&mut self, slot: Slot) -> Result<()> {
        let saved = self.context.open_save(slot)?;
        match saved.game.state().present_players().count() {
            0 | 1 => self.play_alone(NextGame::Saved(Box::new(saved))),
            players => {
                self.scene.input(&mut self.context, InputEvent::FocusLost);
                self.context.menu.offer_to_host(players);
                self.saved_match = Some(saved);
                Ok(())
            }
        }
    }

    fn play_alone(&mut self, next: NextGame) -> Result<()> {
        match self.scene.go_on_to(&mut self.context, next)? {
            Some(NextGame::New(map, skill)) => {
                self.change(|context| SoloScene::new_game(context, map, skill))
            }
            Some(NextGame::Saved(saved)) => {
                let game = SoloGame::resume(*saved, self.context.pilot());
                self.change(|context| SoloScene::new(context, game))
            }
            None => Ok(()),
        }
    }

    fn hosting(&mut self, choices: &HostChoices, room: Option<&RoomView>) -> Result<Hosting> {
        let files = self.picker.as_ref().map_or(&self.context.files, FilePicker::files).clone();
        host_choices::hosting(&mut self.context, choices, files, room)
    }

    fn change_game(&mut self, choices: &HostChoices) -> Result<()> {
        let room = self.scene.connection().and_then(|connection| connection.room());
        let order = Order::Change(Box::new(self.hosting(choices, room.as_deref())?));
        self.scene.connection().context("the room has closed")?.running.order(order);
        Ok(())
    }
}
