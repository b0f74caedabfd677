//! Patches that include others.

use std::fs;

use ticlock_demos::Recording;
use ticlock_files::{Checklist, FileChoice, Folders, GameFiles, Purpose};
use ticlock_sim::GameVersion::{self, Boom, Doom19, Mbf};
use ticlock_sim::Seat;

const MAIN: &str = "[STRINGS]\r\nA = main\r\nB = main\r\n\r\nInclude INNER.DEH\r\n\r\n\
    [STRINGS]\r\nC = main\r\n\r\nThing 1\r\nColour = 2\r\n";
const INNER: &str = "Text 4 12\nPOSS\nINCLUDE x.y\n\n[STRINGS]\nB = inner\nC = inner\n";

struct Home(tempfile::TempDir);

impl Home {
    fn with(files: &[(&str, &str)]) -> Self {
        let home = tempfile::tempdir().unwrap();
        for (name, text) in files {
            ticlock_files::disk::write_atomically(&home.path().join(name), text.as_bytes())
                .unwrap();
        }
        Self(home)
    }

    fn folders(&self) -> Folders {
        Folders::under(self.0.path())
    }

    fn load(&self, patch: &str, version: Option<GameVersion>) -> (GameFiles, String) {
        let patches = vec![self.0.path().join(patch)];
        let choice =
            FileChoice { patches, version, ..FileChoice::of("builtin".into(), Vec::new()) };
        let mut warnings = Vec::new();
        let files = GameFiles::load(&choice, &self.folders(), Purpose::Campaign, &mut warnings);
        (files.unwrap(), String::from_iter(warnings.iter().map(|it| format!("{it}\n"))))
    }
}

fn texts(files: &GameFiles) -> [&str; 3] {
    ["A", "B", "C"].map(|key| files.content.patches().text(key).unwrap_or(""))
}

#[test]
fn an_included_patch_is_applied_in_place_and_only_from_boom_on() {
    let home = Home::with(&[("mod/main.bex", MAIN), ("mod/inner.deh", INNER)]);
    let (files, warnings) = home.load("mod/main.bex", Some(Boom));
    assert_eq!(texts(&files), ["main", "inner", "main"]);
    assert_eq!(files.names()[1..], ["main.bex", "inner.deh"]);
    assert_eq!(files.content.patches().replace("POSS"), "\nINCLUDE x.y");
    assert!(warnings.contains("main.bex, line 11"), "{warnings}");
    assert!(!warnings.to_lowercase().contains("include"), "{warnings}");

    let (files, warnings) = home.load("mod/main.bex", Some(Doom19));
    assert_eq!((texts(&files), files.names().len()), (["main"; 3], 2));
    assert!(warnings.contains("not supported"), "{warnings}");
}

#[test]
fn notext_leaves_out_text_sections_alone() {
    let home = Home::with(&[("a.bex", "INCLUDE NOTEXT sub\\inner.deh"), ("sub/inner.deh", INNER)]);
    let (files, _) = home.load("a.bex", Some(Boom));
    assert_eq!(texts(&files), ["", "inner", "inner"]);
    assert_eq!(files.content.patches().replace("POSS"), "POSS");
}

#[test]
fn an_included_patch_chooses_the_rules_but_includes_no_other() {
    let nested = "INCLUDE inner.deh\n\n[CODEPTR]\nFRAME 174 = Mushroom\n";
    let home = Home::with(&[("a.bex", "INCLUDE b.bex"), ("b.bex", nested), ("inner.deh", INNER)]);
    let (files, warnings) = home.load("a.bex", None);
    assert_eq!((files.version, texts(&files)), (Mbf, [""; 3]));
    assert!(warnings.contains("cannot include another"), "{warnings}");
}

#[test]
fn nothing_outside_the_patchs_folder_is_read() {
    let home = Home::with(&[("inner.deh", INNER), ("mod/a.bex", "")]);
    let outside = home.0.path().join("inner.deh");
    #[cfg(unix)]
    std::os::unix::fs::symlink(&outside, home.0.path().join("mod/link.deh")).unwrap();
    for name in ["../inner.deh", "..\\inner.deh", outside.to_str().unwrap(), "link.deh", ""] {
        fs::write(home.0.path().join("mod/a.bex"), format!("INCLUDE {name}")).unwrap();
        let (files, warnings) = home.load("mod/a.bex", Some(Boom));
        assert_eq!((texts(&files), files.names().len()), ([""; 3], 2), "{name}");
        assert!(warnings.contains("no such file"), "{warnings}");
    }
}

#[test]
fn a_guest_and_a_recording_have_exactly_the_hosts_patches() {
    let both = [("main.bex", MAIN), ("inner.deh", INNER)];
    for (at_host, at_guest) in [(2, 0), (2, 2), (1, 2)] {
        let (host, _) = Home::with(&both[..at_host]).load("main.bex", Some(Boom));
        let (home, choice) = (Home::with(&both[..at_guest]), FileChoice::default());
        let mut list = Checklist::new(&host.offered().unwrap(), &choice, home.folders()).unwrap();
        while let Some(index) = list.next_to_fetch() {
            let bytes = host.add_ons().unwrap().remove(index - 1);
            list.receive(index, bytes, &mut Vec::new()).unwrap();
        }
        let guest = list.load(host.patching, Boom, &mut Vec::new()).unwrap().unwrap();

        let recording = Recording::new(host.settings(host.first_map().unwrap()), Seat::FIRST);
        let recording = host.provenance().unwrap().stamp(recording);
        let (path, folders) = (home.0.path().join("a.lmp"), home.folders());
        let replay =
            GameFiles::for_recording(&recording, &path, &choice, &folders, &mut Vec::new());
        for files in [guest, replay.unwrap()] {
            assert_eq!((texts(&files), files.names()), (texts(&host), host.names()));
        }
    }
}
