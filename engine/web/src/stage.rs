//! A client on a canvas, on the browser's clock.

use std::rc::Rc;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::Result;
use ticlock_client::{Client, InputEvent, Options, Output, SettingsFile};
use ticlock_demos::report::out_of_sync;
use ticlock_demos::seek::{Indexer, Seeker};
use ticlock_demos::trace::TraceLine;
use ticlock_demos::{Divergence, Moment};
use ticlock_files::{Folders, GameFiles, LoadedDemo, Warning};
use ticlock_lab::Scenario;
use ticlock_ui::Theatre;
use wasm_bindgen::prelude::*;

use crate::in_words;
use crate::keys::input_for;
use crate::offline::Offline;
use crate::picture::Picture;

/// How much of a frame may go on seeking, and then on playing ahead to make seeking quick.
const SEEKING_PER_FRAME: Duration = Duration::from_millis(20);
const INDEXING_PER_FRAME: Duration = Duration::from_millis(6);
/// A phone's browser ends a page that takes much memory.
const SNAPSHOT_BYTES: usize = 64 << 20;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn now_ms() -> f64;
}

fn now() -> Duration {
    Duration::from_secs_f64(now_ms() / 1e3)
}

/// A seat in the lab, or the theatre.
#[wasm_bindgen]
pub struct Stage {
    client: Client,
    opened: Duration,
    indexer: Option<Indexer>,
    divergence: Arc<OnceLock<Divergence>>,
    warnings: Vec<String>,
    /// The tic that was last summed, and its line.
    traced: Option<(u32, String)>,
}

impl Stage {
    fn new(files: GameFiles) -> Result<Self> {
        let (mut options, folders) = (Options::default(), Folders::none());
        options.keeps_to_scene = true;
        let settings = SettingsFile::load(None, &folders, None)?;
        let client = Client::new(options, settings, files, folders, Rc::new(Offline))?;
        let (indexer, divergence, warnings) = Default::default();
        Ok(Self { client, opened: now(), indexer, divergence, warnings, traced: None })
    }

    pub(crate) fn lab(files: GameFiles, scenario: Scenario) -> Result<Self> {
        let mut stage = Self::new(files)?;
        stage.client.start_lab(scenario)?;
        Ok(stage)
    }

    pub(crate) fn theatre(demo: LoadedDemo, warnings: &[Warning]) -> Result<Self> {
        let mut stage = Self::new(demo.files)?;
        stage.warnings.extend(warnings.iter().map(Warning::to_string));
        stage.warnings.extend(demo.playback.recording().warnings.iter().cloned());
        stage.warnings.extend(demo.wrong_files);
        let (seeker, indexer) = Seeker::new(demo.playback, SNAPSHOT_BYTES);
        (stage.indexer, stage.divergence) = (Some(indexer), seeker.divergence());
        let mut theatre = Theatre::new(seeker, Moment::Tic(0))?;
        theatre.set_in_browser();
        stage.client.start_theatre(theatre, None);
        Ok(stage)
    }
}

#[wasm_bindgen]
impl Stage {
    /// Takes a key or a button, and says whether the game knows it.
    pub fn key(&mut self, code: &str, is_down: bool, is_repeat: bool) -> bool {
        let Some(input) = input_for(code) else { return false };
        match is_down {
            true if is_repeat && !input.repeats() => {}
            true => self.client.input(InputEvent::Press(input)),
            false => self.client.input(InputEvent::Release(input)),
        }
        true
    }

    /// Takes the character that a key typed.
    pub fn typed(&mut self, typed: char) {
        self.client.input(InputEvent::Typed(typed));
    }

    /// Takes the captured mouse's motion.
    pub fn motion(&mut self, right: f32, down: f32) {
        self.client.input(InputEvent::Motion(right, down));
    }

    /// Takes the free pointer's place, as fractions of the picture.
    pub fn pointer(&mut self, across: f32, down: f32) {
        self.client.input(InputEvent::Pointer(across, down));
    }

    /// Lets go of every key.
    pub fn lose_focus(&mut self) {
        self.client.input(InputEvent::FocusLost);
    }

    /// Whether the mouse should be captured.
    pub fn wants_mouse(&self) -> bool {
        self.client.wants_mouse()
    }

    /// Catches up with the clock, and draws.
    pub fn frame(&mut self, width: usize, height: usize) -> Result<Picture, String> {
        let started = now();
        let has_time = || now() < started + SEEKING_PER_FRAME;
        self.client.update(started - self.opened, &has_time).map_err(in_words)?;
        while self.indexer.is_some() && now() < started + INDEXING_PER_FRAME {
            self.indexer.take_if(|indexer| !indexer.step());
        }
        self.client.draw(now() - self.opened, (width, height)).map(Picture::of).map_err(in_words)
    }

    /// The last thing that it has had to tell since the last call, such as a new delay.
    pub fn news(&mut self) -> Option<String> {
        self.client.take_output().into_iter().rev().find_map(|output| match output {
            Output::Note(text) => Some(text),
            _ => None,
        })
    }

    /// How many frames of sound make a second.
    pub fn sound_rate(&self) -> u32 {
        self.client.speaker().mixer().rate()
    }

    /// The next frames of sound: all the left samples, then all the right.
    pub fn sound(&mut self, frames: usize) -> Vec<f32> {
        let mut mixed = vec![[0; 2]; frames];
        self.client.speaker().mixer().render(&mut mixed);
        let side = |side: usize| mixed.iter().map(move |frame| f32::from(frame[side]) / 32768.0);
        side(0).chain(side(1)).collect()
    }

    /// The line of the trace for the tic on show, in the theatre.
    pub fn trace_line(&mut self) -> Option<String> {
        let state = Some(self.client.game()?.state()).filter(|state| state.tic > 0)?;
        self.traced.take_if(|(tic, _)| *tic != state.tic);
        let sum = || (state.tic, TraceLine::of(state).to_string());
        Some(self.traced.get_or_insert_with(sum).1.clone())
    }

    /// Why a recording may not be playing as it was made.
    pub fn warnings(&self) -> Vec<String> {
        let desync = self.divergence.get().map(|&stretch| out_of_sync(stretch));
        self.warnings.iter().cloned().chain(desync).collect()
    }
}
