//! Files that are written over while they are loaded.

use std::fs::{self, File};
use std::time::SystemTime;

use ticlock_wad_tools::{Name, Wad, WadError, WadWriter};

/// Reads a lump that was `old` when its file was loaded, and is `new` now.
fn read_after_overwriting(magic: &[u8; 4]) -> Result<Vec<u8>, WadError> {
    let (folder, lump) = (tempfile::tempdir().unwrap(), Name::new("LUMP"));
    let path = folder.path().join("game.wad");
    let write = |content: &[u8]| {
        let mut wad = WadWriter::pwad();
        wad.add(lump, content);
        fs::write(&path, [magic, &wad.finish()[4..]].concat()).unwrap();
    };
    write(b"old");
    File::options().write(true).open(&path).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    let wad = Wad::open(&path).unwrap();
    write(b"new");
    wad.read(lump)
}

#[test]
fn a_pwad_stays_as_it_was_loaded() {
    assert_eq!(read_after_overwriting(b"PWAD").unwrap(), b"old");
}

#[test]
fn a_change_to_an_iwad_is_named() {
    let error = read_after_overwriting(b"IWAD").unwrap_err().to_string();
    assert!(error.contains("game.wad") && error.contains("changed since it was loaded"), "{error}");
}
