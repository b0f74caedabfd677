//! A WAD's lumps as files.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use ticlock_wad_tools::{Lump, MapName, Name, Wad, WadWriter};

const MAP_LUMPS: [&str; 11] = [
    "THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SEGS", "SSECTORS", "NODES", "SECTORS", "REJECT",
    "BLOCKMAP", "BEHAVIOR",
];

/// Lumps that make one file: a lump alone, or a map's marker and its parts.
pub struct Item<'a> {
    wad: &'a Wad,
    lumps: &'a [Lump],
}

/// The items with the `wanted` names, or else all that are not empty, each with a file name of its own.
pub fn choose<'a>(wads: &'a [Wad], wanted: &[String]) -> Result<Vec<(String, Item<'a>)>> {
    let all: Vec<_> = wads.iter().flat_map(items).collect();
    let is_named =
        |item: &Item, name: &String| name.len() <= 8 && item.lumps[0].name == Name::new(name);
    if let Some(missing) = wanted.iter().find(|name| !all.iter().any(|item| is_named(item, name))) {
        bail!("there is no lump {missing:?} to extract; `ticlock wad list` shows their names");
    }
    let has_content = |item: &Item| item.lumps.iter().any(|lump| lump.size > 0);
    let chosen = all.into_iter().filter(|item| match wanted {
        [] => has_content(item),
        names => names.iter().any(|name| is_named(item, name)),
    });
    let mut uses = BTreeMap::new();
    Ok(chosen.map(|item| (item.file_name(&mut uses), item)).collect())
}

fn items(wad: &Wad) -> impl Iterator<Item = Item<'_>> {
    let is_map_part = |lump: &Lump| MAP_LUMPS.iter().any(|part| lump.name == Name::new(part));
    wad.lumps().chunk_by(move |_, next| is_map_part(next)).map(move |lumps| Item { wad, lumps })
}

impl Item<'_> {
    fn is_map(&self) -> bool {
        self.lumps.len() > 1 || MapName::from_lump(self.lumps[0].name).is_some()
    }

    /// A lump's name can hold anything, such as the backslash in `VILE\1`, and can be repeated.
    fn file_name(&self, uses: &mut BTreeMap<String, u32>) -> String {
        let spell = |&byte: &u8| match byte {
            b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' | b'_' | b'[' | b']' => {
                char::from(byte).to_string()
            }
            _ => format!("%{byte:02X}"),
        };
        let stem: String = self.lumps[0].name.as_bytes().iter().map(spell).collect();
        let extension = if self.is_map() { "wad" } else { "lmp" };
        match *uses.entry(stem.clone()).and_modify(|count| *count += 1).or_insert(1) {
            1 if !stem.is_empty() => format!("{stem}.{extension}"),
            count => format!("{stem}~{count}.{extension}"),
        }
    }

    /// What its file holds.
    pub fn bytes(&self) -> Result<Vec<u8>> {
        if !self.is_map() {
            return Ok(self.wad.read_lump(self.lumps[0])?);
        }
        let mut map = WadWriter::pwad();
        for &lump in self.lumps {
            map.add(lump.name, self.wad.read_lump(lump)?);
        }
        Ok(map.finish())
    }
}
