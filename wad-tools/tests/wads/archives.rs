//! Zipped WADs and demos.

use std::fs;
use std::io::{Cursor, Write};
use std::path::PathBuf;

use tempfile::TempDir;
use ticlock_wad_tools::{Wad, WadError, WadWriter, archive};
use zip::write::SimpleFileOptions;

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        writer.start_file(*name, SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn save(name: &str, bytes: &[u8]) -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, bytes).unwrap();
    (folder, path)
}

#[test]
fn a_zip_gives_its_wads_in_the_order_of_their_names() {
    let wad = WadWriter::pwad().finish();
    let files = [("x/B.WAD", &wad[..]), ("a.txt", b""), ("__MACOSX/._a.wad", b""), ("a.wad", &wad)];
    let (_folder, path) = save("maps.zip", &zipped(&files));
    let wads = Wad::open_all(&path).unwrap();
    assert_eq!(wads.iter().map(Wad::name).collect::<Vec<_>>(), ["a.wad", "B.WAD"]);
    assert!(matches!(Wad::open(&path), Err(WadError::Zipped { .. })));
}

#[test]
fn a_demo_reads_the_same_zipped_or_not() {
    let (_folder, plain) = save("run.lmp", b"commands");
    let (_folder, packed) = save("run.zip", &zipped(&[("run.txt", b""), ("run.lmp", b"commands")]));
    assert_eq!(archive::read(plain, "lmp").unwrap(), archive::read(packed, "lmp").unwrap());
}

#[test]
fn a_zip_with_none_or_several_of_the_kind_says_so() {
    let (_folder, path) = save("runs.zip", &zipped(&[("a.lmp", b""), ("b.lmp", b"")]));
    assert!(archive::read(&path, "lmp").unwrap_err().to_string().contains("a.lmp and b.lmp"));
    assert!(Wad::open_all(&path).unwrap_err().to_string().ends_with("holds no .wad file"));
}

#[test]
fn a_pk3_is_refused_by_name() {
    let (_folder, path) = save("mod.PK3", &zipped(&[("maps/map01.wad", b"")]));
    assert!(matches!(Wad::open_all(path), Err(WadError::Pk3 { .. })));
}

#[test]
fn a_member_declared_too_large_is_refused_unread() {
    let mut bytes = zipped(&[("big.wad", b"small")]);
    let entry = bytes.windows(4).position(|magic| magic == b"PK\x01\x02").unwrap();
    bytes[entry + 24..][..4].copy_from_slice(&(1_u32 << 30).to_le_bytes());
    let (_folder, path) = save("big.zip", &bytes);
    assert!(matches!(Wad::open_all(path), Err(WadError::TooLarge { .. })));
}

#[test]
fn a_zip_cut_short_is_refused() {
    let bytes = zipped(&[("a.wad", &WadWriter::pwad().finish())]);
    let (_folder, path) = save("cut.zip", &bytes[..bytes.len() / 2]);
    assert!(matches!(Wad::open_all(path), Err(WadError::BadArchive { .. })));
}
