//! Where a WAD's bytes are: in memory, or in a file that stays open.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use sha1::{Digest, Sha1};

use crate::Sha1Digest;

pub(crate) enum Source {
    Memory(Vec<u8>),
    File { file: Mutex<File>, len: u64 },
}

impl Source {
    pub fn open(path: &Path) -> io::Result<Self> {
        let file = open_regular_file(path)?;
        Ok(Self::File { len: file.metadata()?.len(), file: Mutex::new(file) })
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
            Self::File { file, .. } => {
                let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
                let mut bytes = vec![0; size];
                file.seek(SeekFrom::Start(offset))?;
                file.read_exact(&mut bytes)?;
                Ok(Some(bytes))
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

/// Checks before opening, because opening a pipe would wait for ever.
pub(crate) fn open_regular_file(path: &Path) -> io::Result<File> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is a folder or device, not a file"));
    }
    File::open(path)
}
