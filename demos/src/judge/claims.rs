//! The text file that comes with a demo. It has customs, but no format.

use ticlock_wad_tools::text::to_utf8;

use super::{Category, RunTime};
use crate::notes::bare_name;
use crate::{FileNote, FileRole, limits};

/// Each IWAD, and what texts call it, in lower case and without spaces or punctuation.
const GAMES: [(&str, &[&str]); 8] = [
    ("doom2.wad", &["doom2", "doomii", "doom2hellonearth", "doomiihellonearth"]),
    ("doom.wad", &["doom", "doomu", "udoom", "ultimatedoom", "theultimatedoom"]),
    ("doom1.wad", &["sharewaredoom", "doomshareware"]),
    ("tnt.wad", &["tnt", "evilution", "tntevilution"]),
    ("plutonia.wad", &["plutonia", "plutoniaexperiment", "theplutoniaexperiment"]),
    ("freedoom1.wad", &["freedoom1", "freedoomphase1"]),
    ("freedoom2.wad", &["freedoom2", "freedoomphase2"]),
    ("freedm.wad", &["freedm"]),
];

const CATEGORIES: [(Category, &[&str]); 11] = [
    (Category::UvMax, &["uvmax"]),
    (Category::UvTyson, &["uvtyson", "tyson"]),
    (Category::Stroller, &["uvstroller", "stroller"]),
    (Category::Pacifist, &["uvpacifist", "pacifist"]),
    (Category::UvSpeed, &["uvspeed"]),
    (Category::UvFast, &["uvfast"]),
    (Category::UvRespawn, &["uvrespawn"]),
    (Category::Nm100s, &["nm100s", "nm100"]),
    (Category::NmSpeed, &["nmspeed"]),
    (Category::NoMo100s, &["nomo100s", "nomo100"]),
    (Category::NoMo, &["nomo", "nomonsters"]),
];

/// What a demo's text says of it. A time or category that it gives in two ways is left out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Claims {
    /// The files to play it with, in load order.
    pub files: Vec<FileNote>,
    /// Its time.
    pub time: Option<RunTime>,
    /// Its category, if that is a usual one.
    pub category: Option<Category>,
}

impl Claims {
    /// Far more than any demo's text has. The rest is not read.
    pub const MAX_BYTES: usize = 256 << 10;

    /// Reads lines such as `Pwad: hr.wad` and `Time: 0:07.66`, a `Total`, and command lines.
    pub fn parse(text: &[u8]) -> Self {
        let text = to_utf8(&text[..text.len().min(Self::MAX_BYTES)]);
        let text = String::from_utf8_lossy(&text);
        let lines = Vec::from_iter(text.split(['\r', '\n']));
        let fields = Vec::from_iter(lines.iter().filter_map(|line| field(line)));
        let values = |keys: &'static [&str]| {
            fields.iter().filter(move |(key, _)| keys.contains(&key.as_str())).map(|it| it.1)
        };

        // Chocolate Doom's -statdump has such lines too, each with a par time.
        let stated = values(&["time", "finaltime", "runtime"]).filter(|it| !it.contains("(par:"));
        let time = only(lines.iter().filter_map(|line| total(line)))
            .or_else(|| only(stated.filter_map(|value| times(value).next())))
            .or_else(|| only(time_in_prose(&text)));
        let category = values(&["category", "discipline"]).filter_map(|it| named(&CATEGORIES, it));

        let mut commands = lines.iter().map(|line| on_command_line(line));
        let mut files = commands.find(|files| !files.is_empty()).unwrap_or_default();
        let wads = &["pwad", "pwads", "pwadfile", "wad", "wads", "wadfile", "mapset"];
        let mut listed = Vec::from_iter(values(wads).flat_map(in_field));
        listed.extend(values(&["deh", "dehacked", "patch", "filename"]).flat_map(file_names));
        for value in values(&["iwad", "game"]) {
            let game = file_names(value).next().map(|file| file.name);
            let game = game.or_else(|| named(&GAMES, value).map(str::to_owned));
            listed.extend(game.map(|name| note(FileRole::Iwad, &name)));
        }
        let told = Vec::from_iter(files.iter().map(|file| file.role));
        for file in listed.into_iter().filter(|file| !told.contains(&file.role)) {
            let repeats = |other: &FileNote| {
                other.name.eq_ignore_ascii_case(&file.name)
                    || [other.role, file.role] == [FileRole::Iwad; 2]
            };
            if files.len() < limits::MAX_FILES && !files.iter().any(repeats) {
                files.push(file);
            }
        }
        Self { files, time, category: only(category) }
    }
}

/// `Key: value`, with the key [`squeezed`].
fn field(line: &str) -> Option<(String, &str)> {
    line.split_once([':', '=']).map(|(key, value)| (squeezed(key), value.trim()))
}

fn squeezed(text: &str) -> String {
    text.chars().filter(char::is_ascii_alphanumeric).map(|it| it.to_ascii_lowercase()).collect()
}

/// The row of `table` that `value` spells, apart from any remark in brackets.
fn named<T: Copy>(table: &[(T, &[&str])], value: &str) -> Option<T> {
    let spelling = squeezed(value.split(['(', '[']).next()?);
    table.iter().find(|(_, spellings)| spellings.contains(&spelling.as_str())).map(|row| row.0)
}

fn only<T: PartialEq>(mut values: impl Iterator<Item = T>) -> Option<T> {
    let first = values.next()?;
    values.all(|other| other == first).then_some(first)
}

/// Those in `text`, up to any remark in brackets.
fn times(text: &str) -> impl Iterator<Item = RunTime> {
    let words = text.split(['(', '[']).take(1).flat_map(str::split_whitespace);
    words.filter_map(|word| RunTime::parse(word.trim_matches(|it: char| !it.is_ascii_digit())))
}

/// The last row of a table of levels. One with several times compares this run with others.
fn total(line: &str) -> Option<RunTime> {
    let label = squeezed(line.split(|it: char| it.is_ascii_digit()).next()?);
    only(times(line).filter(|_| label == "total" || label == "totaltime"))
}

/// As in "all 32 levels in 43:39".
fn time_in_prose(text: &str) -> impl Iterator<Item = RunTime> {
    let pairs = text.split_whitespace().zip(text.split_whitespace().skip(1));
    let pairs = pairs.filter(|(before, word)| *before == "in" && word.contains(':'));
    pairs.flat_map(|(_, word)| times(word))
}

fn note(role: FileRole, name: &str) -> FileNote {
    FileNote { role, name: bare_name(name), sha1: None }
}

/// The words that end as a WAD's or a patch's name does. A link is to somewhere else.
fn file_names(text: &str) -> impl Iterator<Item = FileNote> {
    let words = text.split(|it: char| it.is_whitespace() || "+,;&\"'()[]<>".contains(it));
    words.filter(|word| !word.contains("://")).filter_map(|word| {
        let name = bare_name(word.trim_end_matches(['.', '!']));
        let (stem, ending) = name.rsplit_once('.')?;
        let role = match ending.to_ascii_lowercase().as_str() {
            "wad" if GAMES.iter().any(|(iwad, _)| name.eq_ignore_ascii_case(iwad)) => {
                FileRole::Iwad
            }
            "wad" => FileRole::Pwad,
            "deh" | "bex" => FileRole::Patch,
            _ => return None,
        };
        (!stem.is_empty()).then(|| note(role, &name))
    })
}

/// The files in a `Pwad:` field, which may be one name without its ending, or a game's.
fn in_field(value: &str) -> Vec<FileNote> {
    let mut files = Vec::from_iter(file_names(value));
    let is_name = value.chars().all(|it| it.is_ascii_alphanumeric() || "-_".contains(it));
    if let Some(iwad) = named(&GAMES, value).filter(|_| files.is_empty()) {
        files.push(note(FileRole::Iwad, iwad));
    } else if is_name && !["", "none", "no", "na"].contains(&squeezed(value).as_str()) {
        files.push(note(FileRole::Pwad, &format!("{value}.wad")));
    }
    files
}

/// The files after `-iwad`, `-file`, `-merge` and `-deh`, in a line that plays or records a demo.
fn on_command_line(line: &str) -> Vec<FileNote> {
    const DEMO_FLAGS: [&str; 4] = ["-playdemo", "-timedemo", "-fastdemo", "-record"];
    let (mut files, mut role, mut has_demo) = (Vec::new(), None, false);
    for word in line.split_whitespace().map(|word| word.trim_matches('"')) {
        match word.to_ascii_lowercase().as_str() {
            "-iwad" => role = Some(FileRole::Iwad),
            "-file" | "-merge" => role = Some(FileRole::Pwad),
            "-deh" | "-bex" => role = Some(FileRole::Patch),
            flag if flag.starts_with('-') => {
                (role, has_demo) = (None, has_demo || DEMO_FLAGS.contains(&flag));
            }
            _ => files.extend(role.into_iter().flat_map(|role| {
                in_field(word).into_iter().map(move |file| match (role, file.role) {
                    (FileRole::Pwad, FileRole::Patch) => file,
                    _ => FileNote { role, ..file },
                })
            })),
        }
    }
    files.truncate(if has_demo { limits::MAX_FILES } else { 0 });
    files
}
