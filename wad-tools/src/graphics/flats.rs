use std::collections::HashMap;

use super::Palettes;
use super::png_image::{self, PngImage};
use crate::id::typed_id;
use crate::{LumpId, Name, WadError, WadStack};

typed_id! {
    /// A flat's place in the merged flat range. Animations run through consecutive ids.
    FlatId
}

/// How many pixels a flat is wide, and high.
pub const FLAT_SIDE: usize = 64;

/// A floor or ceiling picture: 64 rows of 64 palette indexes.
pub type Flat = [u8; FLAT_SIDE * FLAT_SIDE];

/// The floor and ceiling pictures, numbered as Doom numbers them: inner markers such as
/// `F1_START` take up an id.
#[derive(Clone, Debug)]
pub struct Flats {
    lumps: Vec<(Name, LumpId)>,
    by_name: HashMap<Name, FlatId>,
}

impl Flats {
    /// Lists the flats of every file. Their pixels are not read.
    #[doc(alias = "R_InitFlats")]
    pub fn load(wads: &WadStack) -> Result<Self, WadError> {
        let lumps: Vec<_> = wads.flat_lumps().iter().map(|&id| (wads.lump(id).name, id)).collect();
        if lumps.is_empty() {
            return Err(WadError::MissingLump(Name::new("F_START")));
        }
        let by_name = lumps.iter().enumerate().map(|(at, &(name, _))| (name, FlatId::new(at)));
        Ok(Self { by_name: by_name.collect(), lumps })
    }

    /// The last flat called `name`.
    #[doc(alias = "R_FlatNumForName")]
    pub fn find(&self, name: Name) -> Option<FlatId> {
        self.by_name.get(&name).copied()
    }

    /// What a flat is called.
    pub fn name(&self, id: FlatId) -> Name {
        self.lumps[id.index()].0
    }

    /// How many ids there are.
    pub fn len(&self) -> usize {
        self.lumps.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.lumps.is_empty()
    }

    /// A flat's pixels. A marker or a short lump is padded with colour 0, and a long one is cut.
    /// A PNG is scaled to fit.
    pub fn read(&self, wads: &WadStack, id: FlatId) -> Result<Box<Flat>, WadError> {
        let lump = self.lumps[id.index()].1;
        let bytes = wads.read_lump(lump)?;
        if bytes.starts_with(png_image::MAGIC) {
            let image = PngImage::parse(&bytes, &Palettes::load(wads)?[0]);
            let image = image.map_err(|fault| wads.blame(lump, fault))?;
            let (x, y) = (
                |at| at % FLAT_SIDE * image.width / FLAT_SIDE,
                |at| at / FLAT_SIDE * image.height / FLAT_SIDE,
            );
            return Ok(Box::new(std::array::from_fn(|at| image.pixel(x(at), y(at)).unwrap_or(0))));
        }
        Ok(Box::new(std::array::from_fn(|at| bytes.get(at).copied().unwrap_or(0))))
    }
}
