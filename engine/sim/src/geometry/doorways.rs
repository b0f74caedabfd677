//! The ways by which a noise can leave a sector.

use std::collections::BTreeSet;

use ticlock_wad_tools::map::{LineFlags, LineId, SectorId};

use super::LineShape;

/// A line that is flagged as two-sided.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Doorway {
    pub line: LineId,
    /// `None` if the line has no back after all.
    pub beyond: Option<SectorId>,
    pub blocks_sound: bool,
}

/// A sector's doorways, less those that lead where an earlier one does. The last with a back is
/// always kept, because its opening is left over for whatever looks next.
pub(super) fn of(sector: SectorId, border: &[LineId], lines: &[LineShape]) -> Vec<Doorway> {
    let doorway = |&line: &LineId| {
        let shape = &lines[line.index()];
        let blocks_sound = shape.flags.contains(LineFlags::BLOCKS_SOUND);
        let beyond = shape.back.and(shape.beyond(sector));
        shape.is_two_sided().then_some(Doorway { line, beyond, blocks_sound })
    };
    let all = border.iter().filter_map(doorway);
    let last = all.clone().rfind(|it| it.beyond.is_some()).map(|it| it.line);
    let mut tried = BTreeSet::new();
    let is_needed = |it: &Doorway| {
        tried.insert((it.beyond, it.blocks_sound)) || Some(it.line) == last || it.beyond.is_none()
    };
    all.filter(is_needed).collect()
}
