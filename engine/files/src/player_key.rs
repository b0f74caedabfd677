//! The secret by which a player is known from one run to the next.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use crate::disk;
use crate::folders::Folders;
use crate::warning::Warning;

const FILE_NAME: &str = "player.key";

/// The key in the user's data folder. If there is none yet, `new` is stored there.
pub fn player_key(folders: &Folders, new: [u8; 32]) -> Result<[u8; 32], Warning> {
    let unkept = |why: String| {
        Warning::Other(format!("{why}, so you will not get your seat back after a restart"))
    };
    let folder = folders.data().ok_or_else(|| unkept("there is no data folder".into()))?;
    let path = folder.join(FILE_NAME);
    // Another program that shares the folder may get there first, and then its key counts.
    let stored = if path.exists() { Ok(()) } else { store(folder, &path, &new) };
    match disk::read_up_to(&path, new.len()).map_err(|error| stored.err().unwrap_or(error)) {
        Ok(bytes) => bytes
            .try_into()
            .map_err(|_| unkept(format!("{} is damaged, and should be deleted", path.display()))),
        Err(error) => Err(unkept(format!("cannot keep {}: {error}", path.display()))),
    }
}

/// A temporary file is readable by its owner alone, as a secret should be.
fn store(folder: &Path, path: &Path, key: &[u8]) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut draft = disk::temporary_file(folder)?;
    draft.write_all(key)?;
    draft.persist_noclobber(path).map(drop).map_err(|failure| failure.error)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_key_is_kept_and_a_damaged_one_is_named() {
        let home = tempfile::tempdir().unwrap();
        let folders = Folders::under(home.path());
        assert_eq!([1, 2].map(|byte| player_key(&folders, [byte; 32]).unwrap()), [[1; 32]; 2]);
        fs::write(home.path().join(FILE_NAME), "short").unwrap();
        assert!(
            player_key(&folders, [3; 32])
                .unwrap_err()
                .to_string()
                .contains("player.key is damaged")
        );
    }
}
