//! Recordings that are loaded with no disk.

use ticlock_demos::Recording;
use ticlock_files::{Dropped, LoadedDemo};
use ticlock_wad_tools::{WadWriter, builtin};

const SAMPLE: &[u8] = include_bytes!("../../../demos/samples/duel.lmp");

/// The sample as another port would have written it, naming no file.
fn bare_sample() -> Vec<u8> {
    let players = Recording::parse(SAMPLE).unwrap().settings.players().count();
    [&SAMPLE[..13 + 4 * players * 35], &[0x80]].concat()
}

fn dropped(files: impl IntoIterator<Item = (&'static str, Vec<u8>)>) -> Dropped {
    let mut dropped = Dropped::default();
    files.into_iter().for_each(|(name, bytes)| _ = dropped.add(name, bytes).unwrap());
    dropped
}

fn names(demo: anyhow::Result<LoadedDemo>) -> Vec<String> {
    demo.unwrap().files.names()
}

#[test]
fn a_recording_with_hashes_gets_only_the_files_that_it_names() {
    let files = dropped([("DUEL.LMP", SAMPLE.to_vec()), ("other.wad", WadWriter::pwad().finish())]);
    assert_eq!(names(files.load("DUEL.LMP", &mut Vec::new())), ["builtin"]);
}

#[test]
fn a_recording_that_names_nothing_asks_for_an_iwad_and_then_gets_every_file() {
    let mut files = dropped([("run.lmp", bare_sample()), ("b.wad", WadWriter::pwad().finish())]);
    let refusal = files.load("run.lmp", &mut Vec::new()).err().unwrap().to_string();
    assert_eq!(refusal, "run.lmp needs the IWAD that it was made on; add it");
    files.add("a.wad", WadWriter::pwad().finish()).unwrap();
    files.add("doom2.wad", builtin::iwad_bytes()).unwrap();
    assert_eq!(names(files.load("run.lmp", &mut Vec::new())), ["doom2.wad", "b.wad", "a.wad"]);

    files.add("RUN.TXT", b"Iwad: doom2.wad\nPwad: a.wad\n".to_vec()).unwrap();
    assert_eq!(names(files.load("run.lmp", &mut Vec::new())), ["doom2.wad", "a.wad"]);
}

#[test]
fn a_file_that_is_of_no_use_or_damaged_is_refused_and_changes_nothing() {
    let mut files = dropped([("a.wad", WadWriter::pwad().finish())]);
    for name in ["photo.jpg", "a.wad", "runs.zip"] {
        let refusal = format!("{:#}", files.add(name, b"nonsense".to_vec()).unwrap_err());
        assert!(refusal.contains(name), "{refusal}");
    }
    assert_eq!(files.game_files(), ["a.wad"]);
}
