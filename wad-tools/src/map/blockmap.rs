use std::collections::BTreeMap;
use std::ops::Range;

use ticlock_fixed::{BoundingBox, Vec2};

use super::{Line, LineId, MapFault, MapWarning, boom_cells, bounds_of};
use crate::Name;
use crate::record::{Fields, PutFields};

const HEADER_WORDS: usize = 4;
const END_OF_LIST: u16 = u16::MAX;
/// Offsets count 16-bit words in 16 bits, so in a longer lump they have wrapped.
const ADDRESSABLE_BYTES: usize = 2 << 16;
/// Several times what the densest real map would need.
const MAX_BUILT_ENTRIES: usize = 1 << 22;

/// A grid over the map that lists the lines in each cell, for finding what a mover may touch.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias = "P_LoadBlockMap")]
pub struct Blockmap {
    /// The grid's south-west corner.
    pub origin: Vec2,
    /// Its width in cells.
    pub columns: i32,
    /// Its height in cells.
    pub rows: i32,
    /// The part of `lists` that belongs to each cell.
    cells: Vec<Range<u32>>,
    lists: Vec<LineId>,
}

impl Blockmap {
    /// The side of a cell, in map units.
    #[doc(alias = "MAPBLOCKUNITS")]
    pub const CELL_SIZE: i32 = 128;

    /// The lines in cell `row * columns + column`; none if there is no such cell.
    ///
    /// Vanilla quirk (`P_BlockLinesIterator`): node builders start each list with a 0, which Doom
    /// takes for line 0. It is kept, because demos depend on it.
    #[inline]
    pub fn lines_in(&self, cell: usize) -> &[LineId] {
        self.cells.get(cell).map_or(&[], |list| &self.lists[list.start as usize..list.end as usize])
    }

    /// `None` if the lump is too short or too long to be used.
    pub(super) fn load(
        lump: &[u8],
        line_count: usize,
    ) -> Result<Option<(Self, Option<MapWarning>)>, MapFault> {
        let header =
            Fields::at(lump, 0, 2 * HEADER_WORDS).filter(|_| lump.len() < ADDRESSABLE_BYTES);
        header.map(|header| Self::parse(header, lump, line_count)).transpose()
    }

    fn parse(
        mut header: Fields,
        lump: &[u8],
        line_count: usize,
    ) -> Result<(Self, Option<MapWarning>), MapFault> {
        let (origin, columns, rows) = (header.point(), header.u16(), header.u16());
        let words: Vec<u16> = Fields::each(lump, 2).map(|mut word| word.u16()).collect();
        let offsets = words[HEADER_WORDS..].get(..usize::from(columns) * usize::from(rows));
        let offsets = offsets.ok_or(MapFault::BadBlockmap)?;

        // A list ends at the first word that is not a line, which should be `END_OF_LIST`.
        let stops: Vec<_> =
            (0..words.len()).filter(|&at| usize::from(words[at]) >= line_count).collect();
        let list_at = |&offset: &u16| {
            let start = usize::from(offset).min(words.len());
            let end = stops.get(stops.partition_point(|&stop| stop < start));
            start as u32..*end.unwrap_or(&words.len()) as u32
        };
        let cells: Vec<_> = offsets.iter().map(list_at).collect();
        let ends_in_junk = |list: &Range<u32>| words.get(list.end as usize) != Some(&END_OF_LIST);
        let warning = if cells.iter().any(ends_in_junk) {
            Some(MapWarning::DamagedBlockmap)
        } else if offsets.iter().any(|offset| offset.cast_signed().is_negative()) {
            Some(MapWarning::LargeBlockmap)
        } else {
            None
        };
        let lists = words.iter().map(|&word| LineId::new(word.into())).collect();
        Ok((Self { origin, columns: columns.into(), rows: rows.into(), cells, lists }, warning))
    }

    /// Lists each line in every cell that it touches, after the customary 0.
    pub(super) fn build(lines: &[Line]) -> Result<Self, MapFault> {
        let bounds = bounds_of(lines);
        let margin = |edge: i32| (edge - 8).max(i16::MIN.into());
        let (left, bottom) = (margin(bounds.left.floor()), margin(bounds.bottom.floor()));
        Self::build_over((left, bottom), bounds, lines.iter().enumerate(), cells_along)
    }

    /// As [`Blockmap::build`], but with no margin, and with each list from last line to first.
    pub(super) fn build_as_boom(lines: &[Line], bounds: BoundingBox) -> Result<Self, MapFault> {
        let corner = (bounds.left.floor(), bounds.bottom.floor());
        Self::build_over(corner, bounds, lines.iter().enumerate().rev(), boom_cells::cells_along)
    }

    fn build_over<'a, Cells: IntoIterator<Item = (i32, i32)>>(
        (left, bottom): (i32, i32),
        bounds: BoundingBox,
        lines: impl Iterator<Item = (usize, &'a Line)>,
        cells_along: impl Fn((i32, i32), (i32, i32)) -> Cells,
    ) -> Result<Self, MapFault> {
        let columns = (bounds.right.floor() - left) / Self::CELL_SIZE + 1;
        let rows = (bounds.top.floor() - bottom) / Self::CELL_SIZE + 1;
        let on_grid = |(column, row): &_| (0..columns).contains(column) && (0..rows).contains(row);

        let mut by_cell = vec![vec![LineId::new(0)]; (columns * rows) as usize];
        let mut entries = 0;
        for (index, line) in lines {
            let local = |point: Vec2| (point.x.floor() - left, point.y.floor() - bottom);
            let cells = cells_along(local(line.start), local(line.end));
            for (column, row) in cells.into_iter().filter(on_grid) {
                let list = &mut by_cell[(row * columns + column) as usize];
                if list[1..].last() != Some(&LineId::new(index)) {
                    list.push(LineId::new(index));
                    entries += 1;
                }
            }
            if entries > MAX_BUILT_ENTRIES {
                return Err(MapFault::TooLarge(Name::new("BLOCKMAP")));
            }
        }
        let mut lists = Vec::new();
        let append = |list: Vec<LineId>| {
            let start = lists.len() as u32;
            lists.extend(list);
            start..lists.len() as u32
        };
        let cells = by_cell.into_iter().map(append).collect();
        Ok(Self { origin: Vec2::from_ints(left, bottom), columns, rows, cells, lists })
    }

    /// The lump, with equal lists shared; `None` if the original could not address it.
    pub(super) fn to_lump(&self) -> Option<Vec<u8>> {
        let (mut lump, mut lists, mut offsets) = (Vec::new(), Vec::new(), BTreeMap::new());
        lump.i16(self.origin.x.floor() as i16).i16(self.origin.y.floor() as i16);
        lump.u16(self.columns as u16).u16(self.rows as u16);
        for cell in 0..self.cells.len() {
            let offset = *offsets.entry(self.lines_in(cell)).or_insert_with_key(|lines| {
                let offset = HEADER_WORDS + self.cells.len() + lists.len() / 2;
                for line in *lines {
                    lists.u16(line.index() as u16);
                }
                lists.u16(END_OF_LIST);
                offset
            });
            lump.i16(offset.try_into().ok()?);
        }
        lump.put(&lists);
        Some(lump)
    }
}

/// The (column, row) of each cell under a line whose ends are measured from the grid's origin.
fn cells_along(a: (i32, i32), b: (i32, i32)) -> impl Iterator<Item = (i32, i32)> {
    const SIZE: i32 = Blockmap::CELL_SIZE;
    let ((west, west_y), (east, east_y)) = (a.min(b), a.max(b));
    let y_at = move |x: i32| {
        let rise = i64::from(east_y - west_y) * i64::from(x - west);
        west_y + rise.div_euclid((east - west).into()) as i32
    };
    (west / SIZE..=east / SIZE).flat_map(move |column| {
        let (enter, leave) = (column * SIZE, (column + 1) * SIZE);
        let enter_y = if enter <= west { west_y } else { y_at(enter) };
        let leave_y = if leave >= east { east_y } else { y_at(leave) };
        (enter_y.min(leave_y) / SIZE..=enter_y.max(leave_y) / SIZE).map(move |row| (column, row))
    })
}
