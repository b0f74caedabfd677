//! BEX's `INCLUDE`, which applies another patch file in the middle of one.
//!
//! The included file joins the game's patch files, and is known among those by its name. So a guest
//! or a recording that has the same list applies it in the same way, with no folder to look in.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use ticlock_sim::patch_text;
use ticlock_sim::{PatchError, Patches};

use crate::source::Patch;
use crate::warning::Warning;

/// How many of one patch's `INCLUDE` lines are obeyed.
const MAX_INCLUDES: usize = 32;
/// The first words of the sections that last until a blank line, besides those in brackets.
const SECTIONS: [&str; 9] =
    ["thing", "frame", "pointer", "sound", "ammo", "weapon", "sprite", "cheat", "misc"];

/// A game's patch files, with their `INCLUDE` lines obeyed.
pub struct Included {
    /// Those that were given, and then those that only an `INCLUDE` names.
    pub files: Vec<Patch>,
    /// What to apply, in order.
    pub pieces: Vec<Piece>,
    pub warnings: Vec<Warning>,
}

/// A patch file, or a stretch of one.
pub struct Piece {
    pub patch: Patch,
    is_whole: bool,
}

impl Piece {
    pub fn whole(patch: &Patch) -> Self {
        Self { patch: patch.clone(), is_whole: true }
    }

    /// Blank lines stand in for what is above `range`, so that warnings give the file's own lines.
    fn part(patch: &Patch, text: &str, range: Range<usize>) -> Self {
        let above = "\n".repeat(text[..range.start].matches('\n').count());
        let bytes = format!("\u{feff}{above}{}", &text[range]).into_bytes();
        Self { patch: Patch { name: patch.name.clone(), bytes, folder: None }, is_whole: false }
    }

    pub fn apply_to(&self, patches: &mut Patches) -> Result<(), PatchError> {
        match patches.apply(&self.patch.name, &self.patch.bytes) {
            Err(PatchError::NotAPatch { .. }) if !self.is_whole => Ok(()),
            outcome => outcome,
        }
    }
}

impl Included {
    /// A file that an earlier one includes is applied there, and not again in its own turn.
    pub fn by(given: &[Patch]) -> Self {
        let mut all = Self { files: given.to_vec(), pieces: Vec::new(), warnings: Vec::new() };
        let mut included = Vec::new();
        for (place, patch) in given.iter().enumerate() {
            if !included.contains(&place) {
                included.extend(all.add(patch));
            }
        }
        all
    }

    /// Returns the places in `files` of what `patch` includes.
    fn add(&mut self, patch: &Patch) -> Vec<usize> {
        let text = patch_text(&patch.bytes);
        let (mut from, mut included) = (0, Vec::new());
        for Include { line, name, skips_text } in Outline::of(&text).includes {
            self.pieces.push(Piece::part(patch, &text, from..line.start));
            from = line.end;
            match self.find(patch, name) {
                Ok(place) => {
                    self.add_included(&self.files[place].clone(), skips_text);
                    included.push(place);
                }
                Err(error) => self.warn(patch, name, &format!("{error:#}")),
            }
        }
        self.pieces.push(match from {
            0 => Piece::whole(patch),
            _ => Piece::part(patch, &text, from..text.len()),
        });
        included
    }

    fn add_included(&mut self, patch: &Patch, skips_text: bool) {
        let text = patch_text(&patch.bytes);
        let Outline { includes, texts } = Outline::of(&text);
        let mut cuts = if skips_text { texts } else { Vec::new() };
        for Include { line, name, .. } in includes {
            self.warn(patch, name, "an included patch cannot include another; name it with --deh");
            cuts.push(line);
        }
        if cuts.is_empty() {
            return self.pieces.push(Piece::whole(patch));
        }
        cuts.sort_by_key(|cut| cut.start);
        let (mut kept, mut from) = (String::new(), 0);
        for cut in cuts {
            kept += &text[from..cut.start];
            from = cut.end;
            kept.extend(text[cut].matches('\n'));
        }
        kept += &text[from..];
        self.pieces.push(Piece::part(patch, &kept, 0..kept.len()));
    }

    /// The place in `files` of the one that `patch` calls `name`, which is read if it is not there.
    fn find(&mut self, patch: &Patch, name: &str) -> Result<usize> {
        let own_name = name.rsplit(['/', '\\']).next().unwrap_or(name);
        ensure!(!own_name.eq_ignore_ascii_case(&patch.name), "a patch cannot include its namesake");
        let loaded = self.files.iter().position(|it| it.name.eq_ignore_ascii_case(own_name));
        if let Some(place) = loaded {
            return Ok(place);
        }
        let Some(folder) = &patch.folder else { bail!("it is not among the game's files") };
        let path = inside(folder, name).context(
            "there is no such file in the patch's folder or below it; put it there, or name it with --deh",
        )?;
        self.files.push(Patch { folder: None, ..Patch::read(&path)? });
        Ok(self.files.len() - 1)
    }

    fn warn(&mut self, patch: &Patch, name: &str, why: &str) {
        self.warnings
            .push(Warning::Other(format!("{}: skipped INCLUDE {name:?}: {why}", patch.name)));
    }
}

/// What is applied for patches that are named `0`, `1` and so on, and lie in no folder. For fuzzing.
pub fn expand_includes(patches: &[&[u8]]) -> Vec<Vec<u8>> {
    let named = |(place, bytes): (usize, &&[u8])| Patch {
        name: place.to_string(),
        bytes: bytes.to_vec(),
        folder: None,
    };
    let given = Vec::from_iter(patches.iter().enumerate().map(named));
    Included::by(&given).pieces.into_iter().map(|piece| piece.patch.bytes).collect()
}

/// The file that a DOS or Unix path leads to from `folder`, in any letter case, unless it leads out.
fn inside(folder: &Path, name: &str) -> Option<PathBuf> {
    let folder = Path::new(".").join(folder).canonicalize().ok()?;
    let mut steps = name.split(['/', '\\']).filter(|&step| step != ".");
    // A folder's listing has no `..`, drive or root.
    let path = steps.try_fold(folder.clone(), |path, step| {
        let names = fs::read_dir(&path).ok()?.flatten().map(|entry| entry.file_name());
        let alike = names.filter(|it| it.eq_ignore_ascii_case(step));
        Some(path.join(alike.max_by_key(|it| (it == step, it.clone()))?))
    })?;
    (path.is_file() && path.canonicalize().ok()?.starts_with(folder)).then_some(path)
}

struct Include<'a> {
    line: Range<usize>,
    name: &'a str,
    /// `NOTEXT`
    skips_text: bool,
}

/// Where a patch's `INCLUDE` lines and `Text` sections are. Both stand only between sections.
#[derive(Default)]
struct Outline<'a> {
    includes: Vec<Include<'a>>,
    texts: Vec<Range<usize>>,
}

impl<'a> Outline<'a> {
    fn of(text: &'a str) -> Self {
        let (mut outline, mut end, mut is_in_section) = (Self::default(), 0, false);
        while let Some(line) = text[end..].split_inclusive('\n').next() {
            let start = end;
            end += line.len();
            if line.starts_with([' ', '\n']) {
                is_in_section = false;
                continue;
            }
            let (word, rest) = first_word(line);
            match word.to_ascii_lowercase().as_str() {
                _ if is_in_section => {}
                "include" if outline.includes.len() < MAX_INCLUDES => {
                    let (option, after) = first_word(rest);
                    let skips_text = option.eq_ignore_ascii_case("notext");
                    let name = if skips_text { after } else { rest }.trim_matches('"');
                    outline.includes.push(Include { line: start..end, name, skips_text });
                }
                "text" => {
                    let mut lengths = rest.split_whitespace().map_while(|it| it.parse().ok());
                    if let (Some(old), Some(new)) = (lengths.next(), lengths.next()) {
                        let body = text[end..].chars().take(usize::saturating_add(old, new));
                        end += body.map(char::len_utf8).sum::<usize>();
                        outline.texts.push(start..end);
                    }
                }
                word => is_in_section = word.starts_with('[') || SECTIONS.contains(&word),
            }
        }
        outline
    }
}

fn first_word(line: &str) -> (&str, &str) {
    let line = line.trim_ascii();
    line.split_once([' ', '\t']).map_or((line, ""), |(word, rest)| (word, rest.trim_ascii()))
}
