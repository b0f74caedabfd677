//! Pages of story, and how long they last.

use serde::{Deserialize, Serialize};
use ticlock_wad_tools::{IwadKind, MapName};

use crate::progress::LAST_MAP_OF_EPISODE;
use crate::state::Transition;
use crate::*;

/// How long a page of story shows before a button can turn it, in Doom.
const MIN_TICS: u32 = 50;
#[doc(alias("TEXTSPEED", "TEXTWAIT"))]
const TICS_PER_LETTER: u32 = 3;
const READING_TICS: u32 = 250;
#[doc(alias("NEWTEXTSPEED", "NEWTEXTWAIT"))]
const HURRIED_LETTERS_PER_TIC: u32 = 100;
const HURRIED_READING_TICS: u32 = 1000;
pub(crate) const LAST_DOOM2_MAP: MapName = MapName::Numbered(30);
/// The levels that Doom II's pages follow, and each page's length to the hundred letters below.
const DOOM2_PAGES: [(u8, u32); 6] = [(6, 400), (11, 600), (20, 300), (30, 400), (15, 100), (31, 0)];

/// A page of story, or the game's ending.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[doc(alias = "F_StartFinale")]
pub struct Finale {
    /// The level that led to it.
    pub after: MapName,
    /// How long it has been showing.
    pub tics: u32,
    /// The value of `tics` at which Doom II's parade of monsters began.
    pub cast_since: Option<u32>,
    /// Where a button leads; `None` if the game is over.
    pub next: Option<MapName>,
    /// Whether the level was left by its secret exit.
    #[serde(default)]
    pub secret_exit: bool,
    /// From Boom on: whether a button has asked for all of the text at once.
    #[serde(default)]
    #[doc(alias = "midstage")]
    pub is_hurried: bool,
    /// From Boom on: the value of `tics` at which the last page gave way to the ending.
    #[serde(default)]
    pub ending_since: Option<u32>,
}

impl Finale {
    pub(crate) fn new(after: MapName, next: Option<MapName>) -> Self {
        Self {
            after,
            tics: 0,
            cast_since: None,
            next,
            secret_exit: false,
            is_hurried: false,
            ending_since: None,
        }
    }
}

impl MapEntry {
    /// What follows the tally after one exit or the other.
    pub fn story_after(&self, secret_exit: bool) -> Option<&Story> {
        if secret_exit { &self.secret_story } else { &self.story }.as_ref()
    }
}

/// What follows a tally.
enum Sequel {
    Page(Finale),
    NextTic(Transition),
}

impl Game {
    /// Goes on from a tally to a page of story, or to the next level.
    #[doc(alias = "G_WorldDone")]
    pub(crate) fn leave_tally(&mut self, result: &LevelResult) {
        let &LevelResult { map, next, secret_exit, .. } = result;
        let entry = self.map_entry();
        let ends_game = entry.is_some_and(MapEntry::ends_game);
        let page = |next: Option<MapName>| Finale {
            secret_exit,
            ..Finale::new(map, next.filter(|_| !ends_game))
        };
        let onward = next.map_or(Transition::Victory(page(None)), Transition::Load);
        let sequel = match (entry.and_then(|entry| entry.story_after(secret_exit)), map) {
            (Some(Story::Cleared), _) => Sequel::NextTic(onward),
            (Some(Story::Text(_)), _) => Sequel::Page(page(next)),
            _ if ends_game && !secret_exit => Sequel::NextTic(Transition::Victory(page(None))),
            (_, LAST_DOOM2_MAP) => {
                Sequel::Page(page(next.filter(|_| entry.is_some_and(|it| it.next.is_some()))))
            }
            (_, MapName::Numbered(6 | 11 | 20)) => Sequel::Page(page(next)),
            (_, MapName::Numbered(15 | 31)) if secret_exit => Sequel::Page(page(next)),
            (_, MapName::Episodic { map: LAST_MAP_OF_EPISODE, .. }) => {
                Sequel::NextTic(Transition::Victory(page(next)))
            }
            _ => Sequel::NextTic(onward),
        };
        match sequel {
            Sequel::Page(finale) => self.state.phase = Phase::Finale(finale),
            Sequel::NextTic(later) => self.state.pending = Some(later),
        }
    }

    #[doc(alias = "F_Ticker")]
    pub(crate) fn run_finale(&mut self) {
        let Phase::Finale(mut finale) = self.state.phase else { return };
        let turns = match self.compat.text_can_be_hurried {
            true => self.hurries_past(&mut finale),
            false => {
                finale.tics > MIN_TICS
                    && self.state.players.iter().any(|it| it.command.buttons != Buttons::NONE)
            }
        };
        if turns {
            self.state.pending = finale.next.map(Transition::Load);
        }
        if turns && finale.next.is_none() {
            let has_cast = match self.map_entry().and_then(|entry| entry.ending) {
                None | Some(Ending::Cleared | Ending::Usual) => finale.after == LAST_DOOM2_MAP,
                Some(ending) => ending == Ending::Cast,
            };
            finale.cast_since = finale.cast_since.or(has_cast.then_some(finale.tics));
            finale.ending_since =
                finale.ending_since.or(self.compat.text_can_be_hurried.then_some(finale.tics));
        }
        finale.tics = finale.tics.saturating_add(1);
        self.state.phase = Phase::Finale(finale);
    }

    /// Whether Boom turns the page in this tic: at a second press, or when there has been time to
    /// read it. Doom II's own pages wait for the first press.
    fn hurries_past(&mut self, finale: &mut Finale) -> bool {
        let pressed = self.take_presses();
        if pressed && std::mem::replace(&mut finale.is_hurried, true) {
            return true;
        }
        let story = self.map_entry().and_then(|entry| entry.story_after(finale.secret_exit));
        let (letters, waits) = match story {
            Some(Story::Text(text)) => (text.len() as u32, false),
            _ => (
                self.usual_story_length(finale.after),
                matches!(finale.after, MapName::Numbered(_)) && self.map_entry().is_none(),
            ),
        };
        match finale.is_hurried {
            true => finale.tics >= letters / HURRIED_LETTERS_PER_TIC + HURRIED_READING_TICS,
            false => !waits && finale.tics >= letters * TICS_PER_LETTER + READING_TICS,
        }
    }

    fn usual_story_length(&self, after: MapName) -> u32 {
        let (key, usual) = match after {
            MapName::Episodic { episode, .. } => (format!("E{episode}TEXT"), 500),
            MapName::Numbered(map) => {
                let page = DOOM2_PAGES.iter().position(|&(it, _)| it == map).unwrap_or(0);
                let game = match self.content.wads().iwad_kind() {
                    IwadKind::Tnt => 'T',
                    IwadKind::Plutonia => 'P',
                    _ => 'C',
                };
                (format!("{game}{}TEXT", page + 1), DOOM2_PAGES[page].1)
            }
        };
        self.content.patches().text(&key).map_or(usual, |text| text.chars().count() as u32)
    }
}
