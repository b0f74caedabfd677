//! The text and the backdrop of each page of story.

use ticlock_sim::{Content, Finale, Game, Story};
use ticlock_wad_tools::{IwadKind, MapName, Name};

/// Only a story is this long among the texts that a patch can replace.
const SHORTEST_STORY: usize = 100;

struct Chapter {
    /// Its number in the BEX key of its text.
    number: u8,
    /// The BEX key of its flat, after `BGFLAT`.
    flat_key: &'static str,
    flat: &'static str,
    /// A word found in no other of Doom's stories. An old patch names a text by quoting it.
    telltale: &'static str,
    /// For a game whose patches tell no story.
    text: &'static str,
}

const fn chapter(number: u8, [flat_key, flat, telltale, text]: [&'static str; 4]) -> Chapter {
    Chapter { number, flat_key, flat, telltale, text }
}

#[rustfmt::skip]
fn chapter_after(map: MapName) -> Chapter {
    use MapName::{Episodic, Numbered};
    match map {
        Episodic { episode: ..=1, .. } => chapter(1, ["E1", "FLOOR4_8", "badasses",
            "The last guards are down, and the base is quiet.\n\nBut the gate that they kept was no way home. It opens on somewhere darker, and it has closed behind you."]),
        Episodic { episode: 2, .. } => chapter(2, ["E2", "SFLR6_1", "hideous",
            "The giant falls, and its tower stands empty.\n\nFrom the top you see at last where they have all been coming from. You count your shells and start the long climb down."]),
        Episodic { episode: 3, .. } => chapter(3, ["E3", "MFLR8_4", "loathsome",
            "The mind behind it all has stopped.\n\nA door opens on daylight, and you walk through. You do not stop to wonder what else may have used it."]),
        Episodic { .. } => chapter(4, ["E4", "MFLR8_3", "legions",
            "Another army broken, and another commander dead.\n\nYou would like to believe that was the last of them. You keep the gun loaded."]),
        Numbered(..=6) => chapter(1, ["06", "SLIME16", "deeply",
            "You are well inside their lines now, and the walls have stopped making sense.\n\nSomething ahead is holding this place together. Find it."]),
        Numbered(7..=11) => chapter(2, ["11", "RROCK14", "evacuate",
            "The way is clear, and those who could run have run.\n\nYou could rest. But the enemy is still getting in somewhere, and nobody else is left to look."]),
        Numbered(15) => chapter(5, ["15", "RROCK13", "humans",
            "That exit was on no plan.\n\nLet us see where it goes."]),
        Numbered(12..=20) => chapter(3, ["20", "RROCK07", "corrupt",
            "Here is the breach, and it cannot be shut from this side.\n\nYou take a breath and step through."]),
        Numbered(21..=30) => chapter(4, ["30", "RROCK17", "visage",
            "The thing in the wall comes apart, and its armies with it.\n\nIt is over. It is a long walk home, and for once nothing is in the way."]),
        Numbered(31..) => chapter(6, ["31", "RROCK19", "super secret",
            "A secret within a secret.\n\nFew have come this far. Go carefully."]),
    }
}

/// A page's text, and the flat or picture that it is written on.
pub(super) fn of<'a>(game: &'a Game, finale: &Finale) -> (&'a str, Name) {
    use MapName::{Episodic, Numbered};
    let (usual, flat) = after(game.content(), finale.after);
    let Some(entry) = game.map_entry() else { return (usual, flat) };
    let text = match (entry.story_after(finale.secret_exit), finale.after) {
        (Some(Story::Text(text)), _) => text,
        (_, Episodic { map: 8, .. } | Numbered(6 | 11 | 15 | 20 | 30 | 31)) => usual,
        _ => "The end.",
    };
    (text, game.content().map_info().lump(finale.after, "interbackdrop").unwrap_or(flat))
}

/// The same for the page that Doom has after a level.
fn after(content: &Content, map: MapName) -> (&str, Name) {
    let (chapter, patches) = (chapter_after(map), content.patches());
    let game = match (map, content.wads().iwad_kind()) {
        (MapName::Episodic { .. }, _) => 'E',
        (_, IwadKind::Tnt) => 'T',
        (_, IwadKind::Plutonia) => 'P',
        _ => 'C',
    };
    let replaced = patches.replacements().find(|(old, _)| {
        old.len() >= SHORTEST_STORY && old.to_ascii_lowercase().contains(chapter.telltale)
    });
    let text =
        replaced.map(|(_, new)| new).or(patches.text(&format!("{game}{}TEXT", chapter.number)));
    let flat = patches.text(&format!("BGFLAT{}", chapter.flat_key));
    (text.unwrap_or(chapter.text), Name::new(flat.unwrap_or(patches.replace(chapter.flat))))
}
