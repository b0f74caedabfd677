//! Recordings that are loaded with no disk.

use std::io::{Cursor, Write};

use ticlock_demos::Recording;
use ticlock_files::{Dropped, GameFiles, LoadedDemo};
use ticlock_wad_tools::{WadWriter, builtin};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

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
fn a_copy_of_the_built_in_iwad_has_the_hash_that_a_recording_names() {
    let mut files = Dropped::with_builtin(GameFiles::builtin().unwrap());
    files.add("duel.lmp", SAMPLE.to_vec()).unwrap();
    let demo = files.load("duel.lmp", &mut Vec::new()).unwrap();
    assert_eq!(demo.files.notes().unwrap(), demo.playback.recording().files);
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

#[test]
fn chex_quest_gets_its_patch_though_the_text_does_not_name_it() {
    let (iwad, mut chex) = (builtin::iwad(), WadWriter::iwad());
    for &lump in iwad.lumps() {
        let name = if lump.name == "MAP02".into() { "E1M2".into() } else { lump.name };
        chex.add(name, iwad.read_lump(lump).unwrap());
    }
    let mut files = dropped([
        ("run.lmp", bare_sample()),
        ("run.txt", b"Pwad: a.wad\n".to_vec()),
        ("a.wad", WadWriter::pwad().finish()),
        ("chex.wad", chex.finish()),
    ]);
    let mut warnings = Vec::new();
    assert_eq!(names(files.load("run.lmp", &mut warnings)), ["chex.wad", "a.wad"]);
    assert!(warnings.iter().any(|it| it.to_string().contains("chex.deh was not found")));

    files.add("CHEX.DEH", b"Patch File for DeHackEd v3.0\n".to_vec()).unwrap();
    assert_eq!(names(files.load("run.lmp", &mut Vec::new())), ["chex.wad", "a.wad", "CHEX.DEH"]);
}

#[test]
fn a_text_is_found_as_it_is_in_a_folder_or_a_zip() {
    let text = |wad: &str| format!("Iwad: doom2.wad\nPwad: {wad}\n").into_bytes();
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in [("zipped.lmp", bare_sample()), ("readme.txt", text("b.wad"))] {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(&bytes).unwrap();
    }
    let files = dropped([
        ("doom2.wad", builtin::iwad_bytes()),
        ("a.wad", WadWriter::pwad().finish()),
        ("b.wad", WadWriter::pwad().finish()),
        ("run.lmp", bare_sample()),
        ("run-notes.txt", text("a.wad")),
        ("runs.zip", zip.finish().unwrap().into_inner()),
        ("other.lmp", bare_sample()),
    ]);
    let loaded = |name| names(files.load(name, &mut Vec::new()));
    assert_eq!(loaded("run.lmp"), ["doom2.wad", "a.wad"]);
    assert_eq!(loaded("zipped.lmp"), ["doom2.wad", "b.wad"]);
    assert_eq!(loaded("other.lmp"), ["doom2.wad", "a.wad", "b.wad"]);
}
