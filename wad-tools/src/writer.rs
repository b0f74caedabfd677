use crate::record::PutFields;
use crate::wad::HEADER_SIZE;
use crate::{Lump, Name, Wad, WadError, WadKind};

/// Assembles a WAD in memory.
///
/// ```
/// use ticlock_wad_tools::{Name, WadWriter};
///
/// let mut writer = WadWriter::pwad();
/// writer.add("GREETING", b"hello");
/// let wad = writer.into_wad("hello.wad")?;
/// assert_eq!(wad.read(Name::new("GREETING"))?, b"hello");
/// # Ok::<(), ticlock_wad_tools::WadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct WadWriter {
    kind: WadKind,
    body: Vec<u8>,
    lumps: Vec<Lump>,
}

impl WadWriter {
    /// An empty WAD of the given kind.
    pub fn new(kind: WadKind) -> Self {
        Self { kind, body: Vec::new(), lumps: Vec::new() }
    }

    /// An empty IWAD.
    pub fn iwad() -> Self {
        Self::new(WadKind::Iwad)
    }

    /// An empty PWAD.
    pub fn pwad() -> Self {
        Self::new(WadKind::Pwad)
    }

    /// Appends a lump.
    ///
    /// # Panics
    /// If the WAD outgrows the format's 4 GiB.
    pub fn add(&mut self, name: impl Into<Name>, bytes: impl AsRef<[u8]>) -> &mut Self {
        let offset = self.end();
        self.body.put(bytes.as_ref());
        self.lumps.push(Lump { name: name.into(), offset, size: self.end() - offset });
        self
    }

    /// Appends an empty lump, such as `S_START`.
    pub fn marker(&mut self, name: impl Into<Name>) -> &mut Self {
        self.add(name, [])
    }

    /// The finished file.
    pub fn finish(&self) -> Vec<u8> {
        let mut file = self.kind.magic().to_vec();
        file.u32(self.lumps.len() as u32).u32(self.end()).put(&self.body);
        for lump in &self.lumps {
            file.u32(lump.offset).u32(lump.size).name(lump.name);
        }
        file
    }

    /// The finished file, opened under the file name `name`.
    pub fn into_wad(self, name: &str) -> Result<Wad, WadError> {
        Wad::from_bytes(name, self.finish())
    }

    fn end(&self) -> u32 {
        u32::try_from(HEADER_SIZE + self.body.len()).expect("a WAD holds at most 4 GiB")
    }
}
