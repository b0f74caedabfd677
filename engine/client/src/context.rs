//! What all scenes share: the files, the menu, the speaker, the controls and the time.

use std::borrow::Cow;
use std::rc::Rc;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Context as _, Result};
use ticlock_audio::{Speaker, Volume};
use ticlock_demos::Recording;
use ticlock_files::{Folders, GameFiles, Saved, Saves, Slot};
use ticlock_netplay::Pilot;
use ticlock_session::{Audience, Network, Plan, Role};
use ticlock_sim::{Game, Seat, TicCommand};
use ticlock_ui::{Action, Controls, Menu, Overlay, Preferences};

use crate::clipboard::{Clipboard, NoClipboard};
use crate::colours::wish_for;
use crate::options::Options;
use crate::output::Output;
use crate::settings_file::SettingsFile;

const _: () = assert!(Menu::SAVE_SLOTS == Saves::SLOTS);

pub struct Context {
    /// The time of this frame.
    pub now: Duration,
    pub options: Options,
    pub files: GameFiles,
    pub folders: Folders,
    pub network: Rc<dyn Network>,
    pub clipboard: Box<dyn Clipboard>,
    pub menu: Menu,
    pub speaker: Speaker,
    pub saves: Saves,
    pub output: Vec<Output>,
    /// The files that the program was started with, to go back to after a match or a saved game.
    own_files: GameFiles,
    controls: Keyboard,
    settings: SettingsFile,
}

/// The controls, shared with a match's peer, which samples them when it needs a command.
#[derive(Clone)]
struct Keyboard(Arc<Mutex<Controls>>);

impl Keyboard {
    fn lock(&self) -> MutexGuard<'_, Controls> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Pilot for Keyboard {
    fn command(&mut self, game: &Game, seat: Seat, _: u32) -> TicCommand {
        game.complete_command(seat, self.lock().command(Some(&game.state().players[seat])))
    }
}

impl Context {
    pub fn new(
        options: Options,
        settings: SettingsFile,
        files: GameFiles,
        folders: Folders,
        network: Rc<dyn Network>,
    ) -> Result<Self> {
        let mut context = Self {
            menu: Menu::new(&files.content, settings.preferences())?,
            speaker: (options.speaker)(files.content.clone()),
            saves: Saves::new(&folders),
            controls: Keyboard(Arc::new(Mutex::new(Controls::new(settings.preferences())))),
            clipboard: Box::new(NoClipboard),
            output: Vec::new(),
            own_files: files.clone(),
            now: Duration::ZERO,
            options,
            folders,
            network,
            files,
            settings,
        };
        context.controls().set_content(&context.files.content);
        context.menu.set_recordings_folder(context.folders.recordings().display().to_string());
        context.apply_preferences();
        Ok(context)
    }

    /// Passes on a line for the terminal.
    pub fn note(&mut self, text: String) {
        self.output.push(Output::Note(text));
    }

    pub fn copy_link(&mut self, link: String) -> Result<()> {
        self.clipboard.copy(&link).context("The link is on the terminal, but cannot be copied")?;
        self.menu.set_copied_link(link);
        Ok(())
    }

    pub fn preferences(&self) -> &Preferences {
        self.menu.preferences()
    }

    /// What the first key for `action` is called on the player's keyboard.
    pub fn key_name(&self, action: Action) -> Cow<'static, str> {
        let first = self.preferences().bindings.inputs(action).first();
        first.map_or("no key".into(), |&input| self.menu.keyboard().name(input))
    }

    /// What to show besides a level, as the preferences and the menu have it.
    pub fn overlay(&self) -> Overlay<'static> {
        Overlay::default().with_preferences(self.preferences()).behind_menu(self.menu.is_open())
    }

    pub fn controls(&self) -> MutexGuard<'_, Controls> {
        self.controls.lock()
    }

    /// The player at the keyboard.
    pub fn pilot(&self) -> Box<dyn Pilot> {
        Box::new(self.controls.clone())
    }

    /// That player's part in a match.
    pub fn plan(&self, role: Role) -> Plan {
        let seed = self.network.random_seed();
        let mut plan = Plan::new(role, &self.preferences().name, self.pilot(), seed);
        (plan.audience, plan.folders) = (Audience::Window, Some(self.folders.clone()));
        plan.profile.colour = self.preferences().colour.map_or(plan.profile.colour, wish_for);
        plan
    }

    /// Saves a game, and gives what to tell the player.
    pub fn save(&self, slot: Slot, title: String, mut history: Recording) -> Result<String> {
        history.title = Some(title);
        self.saves.write(slot, &history)?;
        Ok("Game saved.".into())
    }

    /// Loads a saved game, with whichever files it needs.
    pub fn open_save(&mut self, slot: Slot) -> Result<Saved> {
        let mut warnings = Vec::new();
        let saved = Saved::open(&self.saves.path(slot)?, &self.files, &self.folders, &mut warnings);
        warnings.iter().for_each(|warning| self.note(warning.to_string()));
        saved
    }

    /// Changes to another game's pictures and sounds.
    pub fn use_files(&mut self, files: &GameFiles) -> Result<()> {
        if !Arc::ptr_eq(&files.content, &self.files.content) {
            self.menu.set_content(&files.content)?;
            self.speaker = (self.options.speaker)(files.content.clone());
            self.controls().set_content(&files.content);
            self.files = files.clone();
            self.apply_preferences();
        }
        Ok(())
    }

    /// Undoes whatever the last scene set up.
    pub fn reset(&mut self) -> Result<()> {
        self.controls().clear();
        self.controls().set_coarse_turning(false);
        self.speaker.mixer().stop_sounds();
        self.speaker.mixer().set_paused(false);
        self.use_files(&self.own_files.clone())
    }

    pub fn apply_preferences(&mut self) {
        let preferences = self.menu.preferences();
        if preferences.video.fullscreen != self.settings.preferences().video.fullscreen {
            self.options.fullscreen = None;
        }
        self.controls().configure(preferences);
        let volume = |percent: u8, muted: bool| {
            let level = (u32::from(percent) * 15).div_ceil(100) as u8;
            Volume::new(if muted { 0 } else { level })
        };
        let mut mixer = self.speaker.mixer();
        mixer.set_effects_volume(volume(preferences.sound_volume, self.options.mute_effects));
        mixer.set_music_volume(volume(preferences.music_volume, self.options.mute_music));
    }

    /// Writes whatever the player has changed in the menus to the settings file.
    pub fn store_preferences(&mut self) {
        if let Err(error) = self.settings.store(self.menu.preferences()) {
            self.note(format!("warning: the settings were not saved: {error:#}"));
        }
    }

    /// The same, if anything has changed since the last try, so that a crash loses nothing.
    pub fn store_changed_preferences(&mut self) {
        if self.preferences() != self.settings.preferences() {
            self.store_preferences();
        }
    }

    /// The options decide until the player does.
    pub fn is_fullscreen(&self) -> bool {
        self.options.fullscreen.unwrap_or(self.preferences().video.fullscreen)
    }

    pub fn toggle_fullscreen(&mut self) {
        self.menu.preferences_mut().video.fullscreen = !self.is_fullscreen();
        self.options.fullscreen = None;
    }
}
