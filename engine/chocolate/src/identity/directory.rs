//! Their checksum of the WADs' directories, as `-file` and `-merge` arrange them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use sha1::{Digest, Sha1};
use ticlock_wad_tools::{Wad, WadError, WadStack};

use super::{Sum, feed};

/// An entry of a WAD's directory: an offset, a size and a name.
const ENTRY_SIZE: usize = 16;

/// The names that may open and close a section, the preferred first.
struct Markers {
    starts: &'static [&'static str],
    ends: &'static [&'static str],
}

const FLATS: Markers = Markers { starts: &["F_START", "FF_START"], ends: &["F_END", "FF_END"] };
const SPRITES: Markers = Markers { starts: &["S_START", "SS_START"], ends: &["S_END", "SS_END"] };

#[derive(Clone)]
struct Entry {
    /// As the file has it, because the sum keeps its case.
    name: Vec<u8>,
    file: usize,
    offset: i32,
    size: i32,
}

impl Entry {
    fn is_any_of(&self, names: &[&str]) -> bool {
        names.iter().any(|name| self.name.eq_ignore_ascii_case(name.as_bytes()))
    }
}

/// The sums that these WADs can have. The first is with `-file` alone. Their programs load what
/// `-merge` names first, so each of the rest is with one more PWAD merged.
pub(super) fn sums(wads: &WadStack) -> Result<Vec<Sum>, WadError> {
    let files = wads.files().iter().enumerate().map(|(file, wad)| entries(wad, file));
    let files = files.collect::<Result<Vec<_>, _>>()?;
    let (mut merged, mut sums) = (Vec::new(), Vec::new());
    for (index, file) in files.iter().enumerate() {
        merged = if index == 0 { file.clone() } else { merge(merged, file) };
        sums.push(sum(merged.iter().chain(files[index + 1..].iter().flatten())));
    }
    Ok(sums)
}

fn entries(wad: &Wad, file: usize) -> Result<Vec<Entry>, WadError> {
    let Some(&first) = wad.lumps().first() else { return Ok(Vec::new()) };
    let read = |offset, size| {
        let mut span = first;
        (span.offset, span.size) = (offset, size);
        wad.read_lump(span)
    };
    let start = u32::from_le_bytes(read(8, 4)?.try_into().unwrap_or_default());
    let stored = read(start, (wad.lumps().len() as u32).saturating_mul(ENTRY_SIZE as u32))?;
    let entries = wad.lumps().iter().zip(stored.chunks_exact(ENTRY_SIZE)).map(|(lump, it)| Entry {
        name: it[8..].iter().copied().take_while(|&byte| byte != 0).collect(),
        file,
        offset: i32::from_le_bytes([it[0], it[1], it[2], it[3]]),
        size: lump.size.cast_signed(),
    });
    Ok(entries.collect())
}

#[doc(alias = "W_Checksum")]
fn sum<'a>(directory: impl Iterator<Item = &'a Entry>) -> Sum {
    // Files are numbered as they first appear.
    let (mut hasher, mut numbers) = (Sha1::new(), BTreeMap::new());
    for entry in directory {
        let next = numbers.len() as i32;
        hasher.update(&entry.name);
        hasher.update([0]);
        feed(&mut hasher, &[*numbers.entry(entry.file).or_insert(next), entry.offset, entry.size]);
    }
    hasher.finalize().into()
}

/// Moves a PWAD's flats and sprites into the sections of `base`, in place of those that they
/// replace, and appends its other lumps.
#[doc(alias = "W_MergeFile")]
fn merge(mut base: Vec<Entry>, pwad: &[Entry]) -> Vec<Entry> {
    let added = |markers| section(pwad, markers).map_or(&[][..], |range| &pwad[range]);
    if let Some(range) = section(&base, &FLATS) {
        let key = |flat: &Entry| flat.name.to_ascii_uppercase();
        let replaced = BTreeSet::from_iter(added(&FLATS).iter().map(key));
        let kept = base[range.clone()].iter().filter(|flat| !replaced.contains(&key(flat)));
        let flats = Vec::from_iter(kept.chain(added(&FLATS)).cloned());
        base.splice(range, flats);
    }
    if let Some(range) = section(&base, &SPRITES) {
        let sprites = still_shown(&[&base[range.clone()], added(&SPRITES)].concat());
        base.splice(range, sprites);
    }
    let mut rest = pwad.iter();
    while let Some(entry) = rest.next() {
        match [FLATS, SPRITES].iter().find(|markers| entry.is_any_of(markers.starts)) {
            Some(markers) => _ = rest.find(|entry| entry.is_any_of(markers.ends)),
            None => base.push(entry.clone()),
        }
    }
    base
}

/// The entries between a section's markers.
fn section(directory: &[Entry], markers: &Markers) -> Option<Range<usize>> {
    let place = |&name: &&str| directory.iter().position(|entry| entry.is_any_of(&[name]));
    let (start, end) =
        (markers.starts.iter().find_map(place)?, markers.ends.iter().find_map(place)?);
    (start < end).then_some(start + 1..end)
}

/// Leaves out each sprite for which later ones stand in from every side.
fn still_shown(sprites: &[Entry]) -> Vec<Entry> {
    let (mut taken, mut kept) = (BTreeSet::new(), Vec::new());
    for sprite in sprites.iter().rev() {
        let (views, before) = (views(&sprite.name), taken.len());
        let is_picture = !views.is_empty();
        taken.extend(views);
        kept.extend((!is_picture || taken.len() > before).then(|| sprite.clone()));
    }
    kept.reverse();
    kept
}

/// The sprite, frame and rotation of each view that a lump gives; none if it is misnamed.
fn views(name: &[u8]) -> Vec<(Vec<u8>, u8, u8)> {
    let Some((sprite, frames)) = name.split_at_checked(4) else { return Vec::new() };
    let mut views = Vec::new();
    for pair in frames.chunks(2) {
        let (frame, rotations) = match *pair {
            [frame, b'0'] => (frame, b'1'..=b'8'),
            [frame, rotation @ b'1'..=b'9'] => (frame, rotation..=rotation),
            _ => return Vec::new(),
        };
        views.extend(rotations.map(|rotation| (sprite.to_ascii_uppercase(), frame, rotation)));
    }
    views
}

#[cfg(test)]
mod tests {
    use super::*;

    fn directory(names: &str, file: usize) -> Vec<Entry> {
        names.split(' ').map(|name| Entry { name: name.into(), file, offset: 0, size: 0 }).collect()
    }

    #[test]
    fn merging_replaces_flats_by_name_and_sprites_by_what_they_show() {
        let iwad = "MAP01 S_START IMPSA1 IMPSA2A8 IMPSB2B8 BALLA0 S_END F_START SAND MUD F_END";
        let pwad = "SS_START IMPSA0 IMPSB2 BALLA1 NOTE S_END MAP01 FF_START sand FF_END TEXT";
        let merged = merge(directory(iwad, 0), &directory(pwad, 1));
        let label = |it: &Entry| format!("{}{}", ["", "+"][it.file], it.name.escape_ascii());
        assert_eq!(
            Vec::from_iter(merged.iter().map(label)).join(" "),
            "MAP01 S_START IMPSB2B8 BALLA0 +IMPSA0 +IMPSB2 +BALLA1 +NOTE S_END \
             F_START MUD +sand F_END +MAP01 +TEXT"
        );
    }
}
