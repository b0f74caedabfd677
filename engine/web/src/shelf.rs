//! The files that were dropped on the page.

use anyhow::Result;
use ticlock_demos::trace::TraceLine;
use ticlock_files::Dropped;
use wasm_bindgen::prelude::*;

use crate::{Lab, Stage, in_words};

/// Recordings, WADs and patches, which never leave the page's memory.
#[wasm_bindgen]
pub struct Shelf(Dropped);

#[wasm_bindgen]
impl Shelf {
    /// An empty one, which has the built-in IWAD from `lab`.
    #[wasm_bindgen(constructor)]
    pub fn new(lab: &Lab) -> Self {
        Self(Dropped::with_builtin(lab.files.clone()))
    }

    /// The most bytes that it holds.
    pub fn capacity() -> usize {
        Dropped::MAX_BYTES
    }

    /// Adds a file, or those in a zip, and gives the names of the recordings among them.
    pub fn add(&mut self, name: &str, bytes: Vec<u8>) -> Result<Vec<String>, String> {
        self.0.add(name, bytes).map_err(in_words)
    }

    /// Takes a file away.
    pub fn remove(&mut self, name: &str) {
        self.0.remove(name);
    }

    /// The recordings' names.
    pub fn recordings(&self) -> Vec<String> {
        self.0.recordings()
    }

    /// The names of the WADs and patches.
    pub fn game_files(&self) -> Vec<String> {
        self.0.game_files()
    }

    /// Opens a recording in the theatre.
    pub fn watch(&self, recording: &str) -> Result<Stage, String> {
        let mut warnings = Vec::new();
        let demo = self.0.load(recording, &mut warnings).map_err(in_words)?;
        Stage::theatre(demo, &warnings).map_err(in_words)
    }

    /// What `ticlock demo trace` prints.
    pub fn trace(&self, recording: &str) -> Result<String, String> {
        let mut playback = self.0.load(recording, &mut Vec::new()).map_err(in_words)?.playback;
        let mut trace = String::new();
        while playback.step().map_err(in_words)? {
            trace += &format!("{}\n", TraceLine::of(playback.game().state()));
        }
        Ok(trace)
    }
}
