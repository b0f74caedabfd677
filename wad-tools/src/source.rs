//! Where a WAD's bytes are: in memory, or in a file that stays open.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

use sha1::{Digest, Sha1};

use crate::limits::MAX_HELD_BYTES;
use crate::{Sha1Digest, WadKind};

pub(crate) enum Source {
    Memory(Vec<u8>),
    File { file: Mutex<File>, len: u64, modified: Option<SystemTime> },
}

impl Source {
    pub fn open(path: &Path) -> io::Result<Self> {
        let file = open_regular_file(path)?;
        let (len, modified) = stamp(&file)?;
        let source = Self::File { file: Mutex::new(file), len, modified };
        let is_pwad = source.read(0, 4)?.is_some_and(|magic| magic == WadKind::Pwad.magic());
        if !is_pwad || len > MAX_HELD_BYTES {
            return Ok(source);
        }
        Ok(source.read(0, len as usize)?.map_or(source, Self::Memory))
    }

    pub fn len(&self) -> u64 {
        match self {
            Self::Memory(bytes) => bytes.len() as u64,
            Self::File { len, .. } => *len,
        }
    }

    /// `None` if the range runs past the end. Editors leave junk offsets on empty lumps.
    pub fn read(&self, offset: u64, size: usize) -> io::Result<Option<Vec<u8>>> {
        if size == 0 {
            return Ok(Some(Vec::new()));
        }
        if offset + size as u64 > self.len() {
            return Ok(None);
        }
        match self {
            Self::Memory(bytes) => Ok(Some(bytes[offset as usize..][..size].to_vec())),
            Self::File { file, len, modified } => {
                let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
                let mut bytes = vec![0; size];
                file.seek(SeekFrom::Start(offset))?;
                let read = file.read_exact(&mut bytes);
                // Checked afterwards, so that a write during the read is caught too.
                if stamp(&file)? != (*len, *modified) {
                    return Err(io::Error::other(
                        "it has changed since it was loaded; start again to load it afresh",
                    ));
                }
                read.map(|()| Some(bytes))
            }
        }
    }

    pub fn sha1(&self) -> io::Result<Sha1Digest> {
        const CHUNK: u64 = 1 << 18;
        let mut hasher = Sha1::new();
        for offset in (0..self.len()).step_by(CHUNK as usize) {
            let size = CHUNK.min(self.len() - offset);
            hasher.update(self.read(offset, size as usize)?.unwrap_or_default());
        }
        Ok(Sha1Digest(hasher.finalize().into()))
    }
}

/// The length and the time of the last write, which tell that a file has been written over.
fn stamp(file: &File) -> io::Result<(u64, Option<SystemTime>)> {
    file.metadata().map(|metadata| (metadata.len(), metadata.modified().ok()))
}

/// Checks before opening, because opening a pipe would wait for ever.
pub(crate) fn open_regular_file(path: &Path) -> io::Result<File> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is a folder or device, not a file"));
    }
    File::open(path)
}
