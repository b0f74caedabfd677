use std::fmt;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::error::printable;
use crate::limits::{MAX_LUMP_BYTES, MAX_SHARED_BYTES};
use crate::record::Fields;
use crate::source::Source;
use crate::{Name, Sha1Digest, WadError, archive, markers};

pub(crate) const HEADER_SIZE: usize = 12;
const ENTRY_SIZE: usize = 16;
const MAX_LUMPS: u32 = 1 << 20;

/// A sprite that only this game's IWAD has.
const OTHER_GAMES: [(Name, &str); 3] = [
    (Name::new("IMPXA1"), "Heretic"),
    (Name::new("ETTNA1"), "Hexen"),
    (Name::new("AGRDA1"), "Strife"),
];

/// What a WAD's header calls it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WadKind {
    /// A whole game.
    Iwad,
    /// Additions to one.
    Pwad,
}

impl WadKind {
    pub(crate) const fn magic(self) -> &'static [u8] {
        match self {
            Self::Iwad => b"IWAD",
            Self::Pwad => b"PWAD",
        }
    }
}

/// An entry in a WAD's directory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias("filelump_t", "lumpinfo_t"))]
pub struct Lump {
    /// Its name, which other lumps may share.
    pub name: Name,
    /// Where its bytes start in the file.
    pub offset: u32,
    /// Its length in bytes.
    pub size: u32,
}

/// One WAD file. A PWAD of up to 32 MiB is held whole. Of any other file on disk only the directory
/// is held, and lumps are read when asked for.
pub struct Wad {
    name: String,
    path: Option<PathBuf>,
    kind: WadKind,
    lumps: Vec<Lump>,
    /// Whether the header counts one more lump than the directory has.
    is_overstated: bool,
    source: Source,
    sha1: OnceLock<Sha1Digest>,
}

impl Wad {
    /// Opens the WAD at `path`.
    #[doc(alias = "W_AddFile")]
    pub fn open(path: impl AsRef<Path>) -> Result<Self, WadError> {
        let path = path.as_ref();
        let source = Source::open(path)
            .map_err(|cause| WadError::Io { file: printable(path.display()), cause })?;
        let name = path.file_name().unwrap_or_default().display();
        Ok(Self { path: Some(path.to_owned()), ..Self::new(printable(name), source)? })
    }

    /// Opens the WAD at `path` or, if that is a zip, every WAD in it, sorted by name.
    /// There is always at least one.
    pub fn open_all(path: impl AsRef<Path>) -> Result<Vec<Self>, WadError> {
        let path = path.as_ref();
        if !archive::is_zip(path) {
            return Ok(vec![Self::open(path)?]);
        }
        let file = printable(path.display());
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pk3")) {
            return Err(WadError::Pk3 { file });
        }
        let members = archive::unpack(path, &["wad"])?;
        if members.is_empty() {
            return Err(WadError::NothingInArchive { file, extension: "wad".to_owned() });
        }
        members.into_iter().map(|member| Self::from_bytes(member.name, member.bytes)).collect()
    }

    /// A WAD held in memory, which messages will call `name`.
    pub fn from_bytes(name: impl Into<String>, bytes: Vec<u8>) -> Result<Self, WadError> {
        Self::new(printable(name.into()), Source::Memory(bytes))
    }

    fn new(name: String, source: Source) -> Result<Self, WadError> {
        let (kind, lumps, is_overstated) = read_directory(&name, &source)?;
        let wad =
            Self { name, path: None, kind, lumps, is_overstated, source, sha1: OnceLock::new() };
        match OTHER_GAMES.iter().find(|(sprite, _)| wad.contains(*sprite)) {
            // Doom add-ons borrow these sprites, so a PWAD gets the benefit of the doubt.
            Some(&(_, game)) if kind == WadKind::Iwad => {
                Err(WadError::OtherGame { file: wad.name, game })
            }
            _ => Ok(wad),
        }
    }

    /// The file's name without its folder, with any control characters escaped.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where it was opened from, unless it was made from bytes.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Whether it calls itself an IWAD or a PWAD.
    pub fn kind(&self) -> WadKind {
        self.kind
    }

    /// Whether it can be a game's IWAD. The header alone does not say: some add-ons call
    /// themselves IWADs, and Chex Quest calls itself a PWAD.
    pub fn is_whole_game(&self) -> bool {
        let needed = ["PLAYPAL", "COLORMAP", "PNAMES", "TEXTURE1"].map(Name::new);
        (self.kind == WadKind::Iwad || self.name.eq_ignore_ascii_case("chex.wad"))
            && needed.into_iter().all(|name| self.contains(name))
    }

    /// The file's length in bytes.
    pub fn size(&self) -> u64 {
        self.source.len()
    }

    /// The directory, in file order.
    pub fn lumps(&self) -> &[Lump] {
        &self.lumps
    }

    /// What is wrong with its directory, though it can be used.
    pub fn flaws(&self) -> Vec<String> {
        let is_cut = |lump: &&Lump| {
            lump.size > 0 && u64::from(lump.offset) + u64::from(lump.size) > self.size()
        };
        let flaws = [
            self.is_overstated.then(|| "its directory lacks its last entry".to_owned()),
            self.lumps
                .iter()
                .find(is_cut)
                .map(|lump| format!("lump {} lies past its end", lump.name)),
            markers::unclosed(&self.lumps).map(|marker| format!("its {marker} has no end marker")),
        ];
        flaws.into_iter().flatten().collect()
    }

    /// The last lump called `name`.
    pub fn find(&self, name: Name) -> Option<Lump> {
        self.lumps.iter().rfind(|lump| lump.name == name).copied()
    }

    /// Whether any lump is called `name`.
    pub fn contains(&self, name: Name) -> bool {
        self.find(name).is_some()
    }

    /// The bytes of the last lump called `name`.
    pub fn read(&self, name: Name) -> Result<Vec<u8>, WadError> {
        self.read_lump(self.find(name).ok_or(WadError::MissingLump(name))?)
    }

    /// The bytes of one of this file's lumps.
    pub fn read_lump(&self, lump: Lump) -> Result<Vec<u8>, WadError> {
        // One that is larger than its file is better described as cut short.
        if lump.size > MAX_LUMP_BYTES && u64::from(lump.size) <= self.size() {
            return Err(WadError::LumpTooLarge { file: self.name.clone(), lump: lump.name });
        }
        self.source
            .read(lump.offset.into(), lump.size as usize)
            .map_err(|cause| self.unreadable(cause))?
            .ok_or_else(|| WadError::TruncatedLump { file: self.name.clone(), lump: lump.name })
    }

    /// The whole file.
    pub fn to_bytes(&self) -> Result<Vec<u8>, WadError> {
        let bytes =
            self.source.read(0, self.size() as usize).map_err(|cause| self.unreadable(cause))?;
        Ok(bytes.unwrap_or_default())
    }

    /// The hash of the whole file, worked out on first use.
    pub fn sha1(&self) -> Result<Sha1Digest, WadError> {
        if let Some(&known) = self.sha1.get() {
            return Ok(known);
        }
        let digest = self.source.sha1().map_err(|cause| self.unreadable(cause))?;
        Ok(*self.sha1.get_or_init(|| digest))
    }

    fn unreadable(&self, cause: io::Error) -> WadError {
        WadError::Io { file: self.name.clone(), cause }
    }
}

impl fmt::Debug for Wad {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}({}, {} lumps)", self.kind, self.name, self.lumps.len())
    }
}

fn read_directory(file: &str, source: &Source) -> Result<(WadKind, Vec<Lump>, bool), WadError> {
    let read = |offset, size| {
        source.read(offset, size).map_err(|cause| WadError::Io { file: file.into(), cause })
    };
    let truncated = || WadError::TruncatedDirectory { file: file.into() };

    let magic = read(0, 4)?.unwrap_or_default();
    if archive::has_zip_magic(&magic) {
        return Err(WadError::Zipped { file: file.into() });
    }
    let kind = [WadKind::Iwad, WadKind::Pwad].into_iter().find(|kind| kind.magic() == magic);
    let kind = kind.ok_or_else(|| WadError::NotAWad { file: file.into() })?;

    let header = read(0, HEADER_SIZE)?.unwrap_or_default();
    let mut header = Fields::at(&header, magic.len(), 8).ok_or_else(truncated)?;
    let (count, offset) = (header.u32(), header.u32());
    if count > MAX_LUMPS {
        return Err(WadError::TooManyLumps { file: file.into(), count, limit: MAX_LUMPS });
    }
    // A count that is one too high is an editor's slip, which Doom never notices.
    let size = count as usize * ENTRY_SIZE;
    let is_overstated = count > 1 && u64::from(offset) + (size - ENTRY_SIZE) as u64 == source.len();
    let size = if is_overstated { size - ENTRY_SIZE } else { size };
    let directory = read(offset.into(), size)?.ok_or_else(truncated)?;
    let lump =
        |mut entry: Fields| Lump { offset: entry.u32(), size: entry.u32(), name: entry.name() };
    let lumps: Vec<_> = Fields::each(&directory, ENTRY_SIZE).map(lump).collect();
    let is_whole = |lump: &&Lump| u64::from(lump.offset) + u64::from(lump.size) <= source.len();
    let claimed: u64 = lumps.iter().filter(is_whole).map(|lump| u64::from(lump.size)).sum();
    if claimed > source.len() + MAX_SHARED_BYTES {
        return Err(WadError::OverlappingLumps { file: file.into() });
    }
    Ok((kind, lumps, is_overstated))
}
