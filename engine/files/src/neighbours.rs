//! What lies beside a recording in its folder or zip, and which text among that is about it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use ticlock_demos::judge::Claims;
use ticlock_demos::report::DemoText;
use ticlock_wad_tools::archive;

use crate::collection::MAX_FOLDER_ENTRIES;
use crate::disk::{has_extension, read_up_to};
use crate::extensions;
use crate::held_file::HeldFile;
use crate::source::file_name;

/// The files of one folder or zip.
#[derive(Default)]
pub struct Neighbours {
    /// Every file's name, in lower case.
    names: BTreeSet<String>,
    /// By their stems, in lower case. Two in a zip's folders may share one.
    texts: BTreeMap<String, Vec<Text>>,
    demo_count: usize,
    is_zip: bool,
    /// Whether there is a WAD or a patch.
    pub has_game_files: bool,
}

enum Text {
    File(PathBuf),
    Held(HeldFile),
}

impl Neighbours {
    /// What cannot be read is not there.
    pub fn in_folder(folder: &Path) -> Self {
        let mut found = Self::default();
        let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
        for entry in entries.take(MAX_FOLDER_ENTRIES) {
            found.add(&file_name(&entry.path()), || Text::File(entry.path()));
        }
        found
    }

    /// The same.
    pub fn in_zip(zip: &Path) -> Self {
        let members = archive::unpack(zip, &extensions::DEMOS_AND_THEIR_FILES).unwrap_or_default();
        Self::among(&Vec::from_iter(members.into_iter().map(HeldFile::from)), true)
    }

    /// Files in memory, which came in one zip or else are taken as a folder.
    pub fn among<'a>(files: impl IntoIterator<Item = &'a HeldFile>, is_zip: bool) -> Self {
        let mut found = Self { is_zip, ..Self::default() };
        files.into_iter().for_each(|file| found.add(&file.name, || Text::Held(file.clone())));
        found
    }

    fn add(&mut self, name: &str, as_text: impl FnOnce() -> Text) {
        let path = Path::new(name);
        self.names.insert(name.to_lowercase());
        self.demo_count += usize::from(has_extension(path, &extensions::DEMOS));
        self.has_game_files |= has_extension(path, &extensions::GAME_FILES);
        if has_extension(path, &["txt"]) {
            self.texts.entry(stem_of(name)).or_default().push(as_text());
        }
    }

    /// Whether there is a file of this name, in any letter case.
    pub fn has(&self, name: &str) -> bool {
        self.names.contains(&name.to_lowercase())
    }

    /// Whether there is more than one recording.
    pub fn has_several_demos(&self) -> bool {
        self.demo_count > 1
    }

    fn has_namesake(&self, stem: &str, extensions: &[&str]) -> bool {
        extensions.iter().any(|extension| self.has(&format!("{stem}.{extension}")))
    }

    /// The text about the recording called `demo`.
    pub fn text_about(&self, demo: &str) -> Option<DemoText> {
        let stem = stem_of(demo);
        let is_spare = |stem: &&String| !self.has_namesake(stem, &["lmp", "tlm", "zip", "wad"]);
        let longer = self.texts.range(stem.clone()..).map(|(other, _)| other);
        let longer = longer.map_while(|other| Some((other, other.strip_prefix(&stem)?)));
        let longer = longer.filter(|(_, rest)| rest.starts_with(['-', '_', ' '])).map(|it| it.0);

        let own = self.read(&stem);
        let extended = || self.read(only(longer.filter(is_spare))?);
        let zips = || {
            let spare = self.is_zip.then(|| only(self.texts.keys().filter(is_spare)))??;
            let mut text = self.read(spare)?;
            // It cannot be told which of several runs a time belongs to.
            if self.has_several_demos() {
                (text.claims.time, text.claims.category) = (None, None);
            }
            Some(text)
        };
        // A text with the demo's name may be that of a WAD with the same name.
        if own
            .as_ref()
            .is_some_and(|it| it.claims.time.is_some() || !self.has_namesake(&stem, &["wad"]))
        {
            return own;
        }
        let Some(mut text) = extended().or_else(zips) else { return own };
        if let Some(of_wad) = own.filter(|_| text.claims.files.is_empty()) {
            text.claims.files = of_wad.claims.files;
        }
        Some(text)
    }

    /// Nothing, if it claims nothing.
    fn read(&self, stem: &str) -> Option<DemoText> {
        let (name, claims) = match only(self.texts.get(stem)?.iter())? {
            Text::Held(file) => (file.name.clone(), Claims::parse(file.bytes())),
            Text::File(path) if path.is_file() => {
                (file_name(path), Claims::parse(&read_up_to(path, Claims::MAX_BYTES).ok()?))
            }
            Text::File(_) => return None,
        };
        (claims != Claims::default()).then_some(DemoText { name, claims })
    }
}

fn stem_of(name: &str) -> String {
    Path::new(name).file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}
