//! Reading and writing files without running out of memory or losing what was there.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use ticlock_demos::{Recording, table};

const DRAFT_PREFIX: &str = ".ticlock-draft-";
/// A draft this old was left by a program that was killed while writing it.
const DRAFT_LIFE: Duration = Duration::from_secs(60);

/// Whether `path` ends in one of `extensions`, in any letter case.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|ending| extensions.iter().any(|wanted| ending.eq_ignore_ascii_case(wanted)))
}

/// Reads at most one byte more than `limit`, so that the caller can tell a file that is too long.
pub fn read_up_to(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Replaces a file in one step, so that a crash or a full disk leaves the old one whole.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    // Users keep settings behind symbolic links, which must stay links.
    let target = fs::canonicalize(path).unwrap_or(path.to_owned());
    replace(&target, bytes).with_context(|| format!("cannot write {}", path.display()))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = path.metadata().ok();
    // Renaming over a device, such as /dev/null, would destroy it.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    let folder = path.parent().filter(|folder| folder != &Path::new("")).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // Made as any new file is, since a temporary one would be readable by its owner alone.
    let mut draft = drafts(folder).make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = old {
        // Not every file system has permissions.
        _ = draft.as_file().set_permissions(old.permissions());
    }
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|failure| failure.error)
}

/// A file that only its owner can read. Dropping it deletes it and, if the program is killed first,
/// so does a later write to the same folder.
pub fn temporary_file(folder: &Path) -> io::Result<tempfile::NamedTempFile> {
    drafts(folder).tempfile_in(folder)
}

/// Makes temporary files, having cleared any that were left in `folder`.
fn drafts(folder: &Path) -> tempfile::Builder<'static, 'static> {
    clear_old_drafts(folder);
    let mut builder = tempfile::Builder::new();
    builder.prefix(DRAFT_PREFIX);
    builder
}

fn clear_old_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if entry.file_name().to_string_lossy().starts_with(DRAFT_PREFIX) && age() > Some(DRAFT_LIFE)
        {
            _ = fs::remove_file(entry.path());
        }
    }
}

/// A report's name that is really a recording's or a WAD's is a slip, such as a forgotten argument.
pub fn refuse_to_overwrite_game_files(path: &Path) -> Result<()> {
    let is_named_so = has_extension(path, &["lmp", "tlm", "wad", "zip"]);
    if path.is_file() && (is_named_so || starts_as_game_file(path)) {
        bail!(
            "{} already exists, and is a recording or a WAD; choose another name",
            path.display()
        );
    }
    Ok(())
}

/// `--record` takes any name, so the name alone cannot tell.
fn starts_as_game_file(path: &Path) -> bool {
    const ENOUGH_FOR_ANY_HEADER: usize = 64 << 10;
    let start = read_up_to(path, ENOUGH_FOR_ANY_HEADER).unwrap_or_default();
    // Text that starts with the right letter passes for a demo, but has no zero byte.
    let is_recording = start.contains(&0) && Recording::parse(&start).is_ok();
    let is_wad = start.starts_with(b"IWAD") || start.starts_with(b"PWAD");
    is_recording || is_wad || table::is_table(&start)
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{FileTypeExt, PermissionsExt};
    use std::os::unix::net::UnixDatagram;

    use super::*;

    #[test]
    fn a_new_file_has_the_usual_permissions_and_a_replaced_one_keeps_its_own() {
        let folder = tempfile::tempdir().unwrap();
        let [plain, ours] = ["plain", "ours"].map(|name| folder.path().join(name));
        let mode = |path: &Path| path.metadata().unwrap().permissions().mode() & 0o777;
        fs::write(&plain, "a").unwrap();
        write_atomically(&ours, b"a").unwrap();
        assert_eq!(mode(&ours), mode(&plain));

        fs::set_permissions(&ours, fs::Permissions::from_mode(0o640)).unwrap();
        write_atomically(&ours, b"b").unwrap();
        assert_eq!((mode(&ours), fs::read(&ours).unwrap()), (0o640, b"b".into()));
    }

    #[test]
    fn the_next_write_clears_a_killed_writes_draft_but_not_one_in_use() {
        let folder = tempfile::tempdir().unwrap();
        let [old, new] = [(); 2].map(|()| temporary_file(folder.path()).unwrap());
        old.as_file().set_modified(std::time::SystemTime::now() - 2 * DRAFT_LIFE).unwrap();
        write_atomically(&folder.path().join("slot1.tlm"), b"a").unwrap();
        assert_eq!([old.path().exists(), new.path().exists()], [false, true]);
    }

    #[test]
    fn what_is_not_a_plain_file_is_never_replaced_by_one() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("special");
        let _socket = UnixDatagram::bind(&path).unwrap();
        assert!(write_atomically(&path, b"a").is_err());
        assert!(path.metadata().unwrap().file_type().is_socket());
    }
}
