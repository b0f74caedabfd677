//! What all scenes share: the files, the menu, the speaker, the controls and the clock.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;
use ticlock_audio::{Speaker, Volume};
use ticlock_netplay::Pilot;
use ticlock_sim::{Game, Seat, TicCommand};
use ticlock_ui::{Controls, Menu, Preferences};

use crate::cli::WindowArgs;
use crate::files::GameFiles;
use crate::saves::Saves;
use crate::session::{Audience, BindArg, Plan, Role};
use crate::settings_file::SettingsFile;

pub struct Desk {
    pub args: WindowArgs,
    pub files: GameFiles,
    pub menu: Menu,
    pub speaker: Speaker,
    pub saves: Saves,
    pub in_match: bool,
    /// The files that the program was started with, to go back to after a match or a saved game.
    own_files: GameFiles,
    controls: Keyboard,
    settings: SettingsFile,
    origin: Instant,
}

/// The controls, shared with a match's thread, which samples them when it needs a command.
#[derive(Clone)]
pub struct Keyboard(Arc<Mutex<Controls>>);

impl Keyboard {
    fn lock(&self) -> MutexGuard<'_, Controls> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Pilot for Keyboard {
    fn command(&mut self, game: &Game, seat: Seat, _: u32) -> TicCommand {
        self.lock().command(Some(&game.state().players[seat]))
    }
}

impl Desk {
    pub fn new(args: WindowArgs, settings: SettingsFile, files: GameFiles) -> Result<Self> {
        let mut desk = Self {
            menu: Menu::new(&files.content, settings.preferences())?,
            speaker: speaker_for(&args, &files),
            saves: Saves::new(args.save_dir.clone()),
            controls: Keyboard(Arc::new(Mutex::new(Controls::new(settings.preferences())))),
            in_match: false,
            own_files: files.clone(),
            origin: Instant::now(),
            args,
            files,
            settings,
        };
        desk.controls().set_content(&desk.files.content);
        desk.apply_preferences();
        Ok(desk)
    }

    /// The time since the window opened.
    pub fn now(&self) -> Duration {
        self.origin.elapsed()
    }

    pub fn preferences(&self) -> &Preferences {
        self.menu.preferences()
    }

    pub fn controls(&self) -> MutexGuard<'_, Controls> {
        self.controls.lock()
    }

    /// The player at the keyboard.
    pub fn pilot(&self) -> Box<dyn Pilot> {
        Box::new(self.controls.clone())
    }

    /// That player's part in a match.
    pub fn plan(&self, role: Role, bind: Option<BindArg>) -> Plan {
        let plan = Plan::new(role, bind, &self.preferences().name, self.pilot());
        Plan { audience: Audience::Window, ..plan }
    }

    /// Changes to another game's pictures and sounds.
    pub fn use_files(&mut self, files: &GameFiles) -> Result<()> {
        if !Arc::ptr_eq(&files.content, &self.files.content) {
            self.menu = Menu::new(&files.content, self.menu.preferences())?;
            self.speaker = speaker_for(&self.args, files);
            self.controls().set_content(&files.content);
            self.files = files.clone();
            self.apply_preferences();
        }
        Ok(())
    }

    /// Undoes whatever the last scene set up.
    pub fn reset(&mut self) -> Result<()> {
        self.in_match = false;
        self.controls().clear();
        self.controls().set_coarse_turning(false);
        self.speaker.mixer().stop_sounds();
        self.speaker.mixer().set_paused(false);
        self.use_files(&self.own_files.clone())
    }

    pub fn apply_preferences(&mut self) {
        let preferences = self.menu.preferences();
        self.controls().configure(preferences);
        let volume = |percent: u8, muted: bool| {
            let level = (u32::from(percent) * 15).div_ceil(100) as u8;
            Volume::new(if muted { 0 } else { level })
        };
        let mut mixer = self.speaker.mixer();
        mixer.set_effects_volume(volume(preferences.sound_volume, self.args.no_sfx));
        mixer.set_music_volume(volume(preferences.music_volume, self.args.no_music));
    }

    /// Writes whatever the player has changed in the menus to the settings file.
    pub fn store_preferences(&mut self) {
        if let Err(error) = self.settings.store(self.menu.preferences()) {
            note!("warning: the settings were not saved: {error:#}");
        }
    }

    /// The same, if anything has changed since the last try, so that a crash loses nothing.
    pub fn store_changed_preferences(&mut self) {
        if self.preferences() != self.settings.preferences() {
            self.store_preferences();
        }
    }

    /// A flag decides until the player does.
    pub fn is_fullscreen(&mut self) -> bool {
        let chosen = self.preferences().video.fullscreen;
        if chosen != self.settings.preferences().video.fullscreen {
            (self.args.fullscreen, self.args.windowed) = (false, false);
        }
        self.args.fullscreen || chosen && !self.args.windowed
    }

    pub fn toggle_fullscreen(&mut self) {
        self.menu.preferences_mut().video.fullscreen = !self.is_fullscreen();
        (self.args.fullscreen, self.args.windowed) = (false, false);
    }
}

fn speaker_for(args: &WindowArgs, files: &GameFiles) -> Speaker {
    let content = files.content.clone();
    if args.no_sound { Speaker::silent(content) } else { Speaker::open(content) }
}
