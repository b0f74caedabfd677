//! Boom's `ANIMATED` and `SWITCHES` lumps, which replace the lists that Doom has built in.

use crate::record::Fields;
use crate::{Name, WadStack};

/// Ten times what the largest texture packs list. Any more are ignored.
const MAX_ENTRIES: usize = 4096;
const NAME_SIZE: usize = 9;

/// A cycle through every texture, or flat, from one to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias = "animdef_t")]
pub struct Animation {
    /// Whether it is of textures, and not of flats.
    pub is_wall: bool,
    /// Its first picture.
    pub first: Name,
    /// Its last picture.
    pub last: Name,
    /// How long each picture shows. It is never 0.
    pub tics: u32,
}

impl Animation {
    /// Reads `ANIMATED`, as far as it goes; `None` if there is none.
    #[doc(alias = "ANIMATED")]
    pub fn load_all(wads: &WadStack) -> Option<Vec<Self>> {
        read_list(wads, "ANIMATED", 5 + 2 * NAME_SIZE, |mut fields| {
            let kind = fields.bytes(1)[0];
            let [last, first] = names(&mut fields);
            let tics = fields.u32().max(1);
            (kind != u8::MAX).then_some(Self { is_wall: kind & 1 != 0, first, last, tics })
        })
    }
}

/// Two textures that turn into each other when their line is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias = "switchlist_t")]
pub struct Switch {
    /// Off, then on.
    pub textures: [Name; 2],
    /// The first game that has it: 1 for shareware Doom, 2 for registered and 3 for Doom II.
    pub game: i16,
}

impl Switch {
    /// Reads `SWITCHES`, as far as it goes; `None` if there is none.
    #[doc(alias = "SWITCHES")]
    pub fn load_all(wads: &WadStack) -> Option<Vec<Self>> {
        read_list(wads, "SWITCHES", 2 + 2 * NAME_SIZE, |mut fields| {
            Some(Self { textures: names(&mut fields), game: fields.i16() })
                .filter(|it| it.game != 0)
        })
    }
}

fn names(fields: &mut Fields) -> [Name; 2] {
    [(); 2].map(|()| Name::from_bytes(fields.bytes(NAME_SIZE)))
}

fn read_list<T>(
    wads: &WadStack,
    lump: &str,
    size: usize,
    entry: impl Fn(Fields) -> Option<T>,
) -> Option<Vec<T>> {
    let bytes = wads.read(Name::new(lump)).ok()?;
    Some(Fields::each(&bytes, size).take(MAX_ENTRIES).map_while(entry).collect())
}
