//! Which song goes with which screen.

use ticlock_sim::{Content, Game, Phase};
use ticlock_wad_tools::{MapName, Name};

const DOOM2_SONGS: [&str; 32] = [
    "runnin", "stalks", "countd", "betwee", "doom", "the_da", "shawn", "ddtblu", "in_cit", "dead",
    "stlks2", "theda2", "doom2", "ddtbl2", "runni2", "dead2", "stlks3", "romero", "shawn2",
    "messag", "count2", "ddtbl3", "ampie", "theda3", "adrian", "messg2", "romer2", "tense",
    "shawn3", "openin", "evil", "ultima",
];

/// The fourth episode has no songs of its own.
const EPISODE_4_SONGS: [&str; 9] =
    ["e3m4", "e3m2", "e3m3", "e1m5", "e2m7", "e2m4", "e2m6", "e2m5", "e1m9"];

/// The lump of the song for the game's level, tally or finale.
#[doc(alias = "S_Start")]
pub fn song_of(game: &Game) -> Name {
    let state = game.state();
    let key = match &state.phase {
        Phase::Level => Some("music"),
        Phase::Finale(finale) if finale.cast_since.is_none() => Some("intermusic"),
        _ => None,
    };
    if let Some(song) = key.and_then(|key| listed_song(game.content(), state.level.map, key)) {
        return song;
    }
    let is_doom2 = matches!(state.level.map, MapName::Numbered(_));
    let song = match &state.phase {
        Phase::Level => &level_song(state.level.map),
        Phase::Intermission(_) if is_doom2 => "dm2int",
        Phase::Intermission(_) => "inter",
        Phase::Finale(finale) if finale.cast_since.is_some() => "evil",
        Phase::Finale(_) if is_doom2 => "read_m",
        Phase::Finale(_) => "victor",
    };
    lump(game.content(), song)
}

/// The lump of the title screen's song.
pub fn title_song(content: &Content) -> Name {
    // Doom has a second arrangement of its title song, for OPL chips.
    let mut songs = ["dm2ttl", "introa"].into_iter().map(|song| lump(content, song));
    songs.find(|&song| content.wads().contains(song)).unwrap_or(lump(content, "intro"))
}

/// The lump of the song that the music cheat names by two digits, if they are a level's and the
/// WADs have it.
pub fn song_numbered(content: &Content, digits: u8) -> Option<Name> {
    let map = match (content.wads().iwad_kind().has_episodes(), digits / 10, digits % 10) {
        (true, episode @ 1.., map @ 1..) => MapName::Episodic { episode, map },
        (false, ..) if (1..=DOOM2_SONGS.len()).contains(&digits.into()) => {
            MapName::Numbered(digits)
        }
        _ => return None,
    };
    let usual = || Some(lump(content, &level_song(map))).filter(|&it| content.wads().contains(it));
    listed_song(content, map, "music").or_else(usual)
}

/// The song that `UMAPINFO` gives a level under `key`, if the WADs have it.
fn listed_song(content: &Content, map: MapName, key: &str) -> Option<Name> {
    content.map_info().lump(map, key).filter(|&song| content.wads().contains(song))
}

fn level_song(map: MapName) -> String {
    let pick = |songs: &[&str], map: u8| songs[usize::from(map.max(1) - 1) % songs.len()].into();
    match map {
        MapName::Numbered(map) => pick(&DOOM2_SONGS, map),
        MapName::Episodic { episode: 4, map } => pick(&EPISODE_4_SONGS, map),
        MapName::Episodic { episode, map } => format!("e{episode}m{map}"),
    }
}

fn lump(content: &Content, song: &str) -> Name {
    Name::new(&format!("D_{}", content.patches().replace(song)))
}
