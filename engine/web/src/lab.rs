//! Playing a lesson or a scenario.

use std::time::Duration;

use anyhow::{Result, ensure};
use serde_json::json;
use ticlock_files::GameFiles;
use ticlock_lab::{Lesson, Scenario, Story};
use wasm_bindgen::prelude::*;

use crate::picture::Picture;
use crate::screens::Screens;
use crate::{Stage, in_words};

/// The page stands still while a scenario is played.
const LONGEST_RUN: Duration = Duration::from_secs(120);

/// The built-in game, and the lessons.
#[wasm_bindgen]
pub struct Lab {
    pub(crate) files: GameFiles,
}

#[wasm_bindgen]
impl Lab {
    /// Generates the built-in IWAD.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Self, String> {
        Ok(Self { files: GameFiles::builtin().map_err(in_words)? })
    }

    /// Each lesson's name and title, as JSON.
    pub fn lessons() -> String {
        let entry = |it: &Lesson| json!({ "name": it.name, "title": it.scenario().title() });
        json!(Vec::from_iter(Lesson::ALL.iter().map(entry))).to_string()
    }

    /// A lesson's scenario file.
    pub fn source_of(lesson: &str) -> Result<String, String> {
        Ok(Lesson::named(lesson).map_err(in_words)?.source.to_owned())
    }

    /// Plays a scenario file, with the knob of each of `keys` turned to its one of `values`.
    pub fn run(&self, source: &str, keys: Vec<String>, values: Vec<String>) -> Result<Run, String> {
        self.play(source, keys.iter().zip(&values)).map_err(in_words)
    }

    fn play<'a>(
        &self,
        source: &str,
        mut knobs: impl Iterator<Item = (&'a String, &'a String)>,
    ) -> Result<Run> {
        let scenario = Scenario::from_toml(source.as_bytes())?;
        let scenario = knobs.try_fold(scenario, |it, (key, value)| it.with_knob(key, value))?;
        ensure!(
            scenario.length() <= LONGEST_RUN,
            "a browser plays at most {} seconds; lower seconds, or use `ticlock lab run`",
            LONGEST_RUN.as_secs()
        );
        let mut screens = Screens::new(scenario, &self.files.content)?;
        let story = Story::of(&screens.play_through()?).page_data();
        Ok(Run { story, screens, files: self.files.clone() })
    }
}

/// A scenario that has been played.
#[wasm_bindgen]
pub struct Run {
    story: String,
    screens: Screens,
    files: GameFiles,
}

#[wasm_bindgen]
impl Run {
    /// What `lab/story.js` unpacks. It is large, so it is given only once.
    pub fn take_story(&mut self) -> String {
        std::mem::take(&mut self.story)
    }

    /// The controls that it offers, as JSON.
    pub fn knobs(&self) -> String {
        json!(self.screens.scenario().knobs()).to_string()
    }

    /// How many have a screen.
    pub fn players(&self) -> usize {
        self.screens.scenario().names().len()
    }

    /// Whether its screens are pictures, and it has a seat to take. If not, they are sketches.
    pub fn plays_doom(&self) -> bool {
        self.screens.scenario().plays_doom()
    }

    /// Has the screens show this time, in microseconds.
    pub fn go_to(&mut self, time: f64) -> Result<(), String> {
        // A log rounds its times down.
        let time = Duration::from_micros(time as u64).saturating_add(Duration::from_nanos(999));
        self.screens.go_to(time).map_err(in_words)
    }

    /// A player's copy of Doom, through that player's eyes or those of another.
    pub fn picture(&mut self, lane: usize, eyes: usize) -> Result<Picture, String> {
        self.screens.draw(lane, eyes).map(Picture::of).map_err(in_words)
    }

    /// A few words to go under that.
    pub fn caption(&self, lane: usize) -> String {
        self.screens.caption(lane)
    }

    /// A player's screen in the small game, as SVG.
    pub fn sketch(&self, lane: usize) -> Option<String> {
        self.screens.sketch(lane)
    }

    /// Starts it afresh, with the keyboard as the first player.
    pub fn take_seat(&self) -> Result<Stage, String> {
        Stage::lab(self.files.clone(), self.screens.scenario().clone()).map_err(in_words)
    }
}
