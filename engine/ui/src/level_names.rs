use ticlock_sim::Content;
use ticlock_wad_tools::{IwadKind, MapName};

/// What `UMAPINFO` or a patch calls a level, or else its lump's name.
pub(crate) fn level_name(content: &Content, map: MapName) -> String {
    if let Some(title) = content.map_info().title(map) {
        return title;
    }
    let (key, opening) = match (map, content.wads().iwad_kind()) {
        (MapName::Episodic { .. }, _) => (format!("HUSTR_{map}"), format!("{map}: ")),
        (MapName::Numbered(number), iwad) => {
            let game = match iwad {
                IwadKind::Tnt => "T",
                IwadKind::Plutonia => "P",
                _ => "",
            };
            (format!("{game}HUSTR_{number}"), format!("level {number}: "))
        }
    };
    let patches = content.patches();
    // An old patch names a text by quoting it, and each of these starts with its level's number.
    let replaced = patches.replacements().find(|(old, _)| old.starts_with(&opening));
    replaced.map(|(_, new)| new).or(patches.text(&key)).map_or(map.to_string(), String::from)
}
