//! Reading the zip files in which WADs, patches and demos are handed round.
//!
//! Nothing is ever written to disk, so the paths inside an archive cannot do harm.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::path::Path;

use zip::ZipArchive;

use crate::WadError;
use crate::error::printable;
use crate::limits::MAX_UNPACKED_BYTES;
use crate::source::open_regular_file;

/// A file, or one taken out of an archive.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Member {
    /// Its name without any folder, with control characters escaped.
    pub name: String,
    /// Its contents.
    pub bytes: Vec<u8>,
}

/// Whether the file at `path` starts as a zip does, whatever it is called.
pub fn is_zip(path: impl AsRef<Path>) -> bool {
    let mut magic = [0; 4];
    let read = open_regular_file(path.as_ref()).and_then(|mut file| file.read_exact(&mut magic));
    read.is_ok() && has_zip_magic(&magic)
}

pub(crate) fn has_zip_magic(bytes: &[u8]) -> bool {
    matches!(bytes, [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..])
}

/// Every file in the zip at `path` that ends in one of `extensions`, sorted by name.
pub fn unpack(path: impl AsRef<Path>, extensions: &[&str]) -> Result<Vec<Member>, WadError> {
    let path = path.as_ref();
    let file = printable(path.display());
    match open_regular_file(path) {
        Ok(opened) => unpack_from(BufReader::new(opened), &file, extensions),
        Err(cause) => Err(WadError::Io { file, cause }),
    }
}

/// The file at `path` or, if that is a zip, the only file in it with this `extension`.
pub fn read(path: impl AsRef<Path>, extension: &str) -> Result<Member, WadError> {
    let path = path.as_ref();
    let file = printable(path.display());
    if !is_zip(path) {
        let name = printable(path.file_name().unwrap_or_default().display());
        return match open_regular_file(path).and_then(read_whole) {
            Ok(Some(bytes)) => Ok(Member { name, bytes }),
            Ok(None) => Err(WadError::TooLarge { file }),
            Err(cause) => Err(WadError::Io { file, cause }),
        };
    }
    let mut members = unpack(path, &[extension])?;
    match members.len() {
        0 => Err(WadError::NothingInArchive { file, extension: extension.to_owned() }),
        1 => Ok(members.remove(0)),
        _ => {
            let names = members.into_iter().map(|member| member.name).collect();
            Err(WadError::SeveralInArchive { file, names })
        }
    }
}

fn read_whole(file: File) -> io::Result<Option<Vec<u8>>> {
    let size = file.metadata()?.len();
    read_at_most(file, size, MAX_UNPACKED_BYTES)
}

/// `None` if there is more than `limit`. The declared size is only a claim, so both are checked.
fn read_at_most(source: impl Read, declared: u64, limit: u64) -> io::Result<Option<Vec<u8>>> {
    if declared > limit {
        return Ok(None);
    }
    let mut bytes = Vec::with_capacity(declared as usize);
    source.take(limit + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() as u64 <= limit).then_some(bytes))
}

/// As [`unpack`], for a zip that is already open or in memory. Messages call it `file`.
pub fn unpack_from(
    source: impl Read + Seek,
    file: &str,
    extensions: &[&str],
) -> Result<Vec<Member>, WadError> {
    let damaged = |cause: &dyn std::error::Error| WadError::BadArchive {
        file: file.to_owned(),
        cause: printable(cause),
    };
    let mut archive = ZipArchive::new(source).map_err(|cause| damaged(&cause))?;
    let (mut members, mut room) = (Vec::new(), MAX_UNPACKED_BYTES);
    for index in 0..archive.len() {
        let path = archive.name_for_index(index).and_then(Result::ok);
        let Some(name) = path.and_then(|path| wanted_name(&path, extensions)) else { continue };
        let entry = archive.by_index(index).map_err(|cause| damaged(&cause))?;
        let declared = entry.size();
        let bytes = read_at_most(entry, declared, room).map_err(|cause| damaged(&cause))?;
        let bytes = bytes.ok_or_else(|| WadError::TooLarge { file: file.to_owned() })?;
        room -= bytes.len() as u64;
        members.push(Member { name, bytes });
    }
    members.sort_by_cached_key(|member| member.name.to_lowercase());
    Ok(members)
}

fn wanted_name(path: &str, extensions: &[&str]) -> Option<String> {
    let name = path.rsplit(['/', '\\']).next()?;
    let (_, extension) = name.rsplit_once('.')?;
    // macOS adds a "._" file of metadata beside each real one.
    let wanted = !name.starts_with("._")
        && extensions.iter().any(|wanted| extension.eq_ignore_ascii_case(wanted));
    wanted.then(|| printable(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_endless_stream_that_claims_to_be_small_is_cut_off() {
        assert_eq!(read_at_most(io::repeat(0), 10, 1000).unwrap(), None);
        assert_eq!(read_at_most(&[7; 1000][..], 10, 1000).unwrap(), Some(vec![7; 1000]));
    }
}
