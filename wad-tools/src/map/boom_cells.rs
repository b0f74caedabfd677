//! The cells that Boom's blockmap builder lists a line in. Demos depend on its rounding.

use super::Blockmap;

const SIZE: i32 = Blockmap::CELL_SIZE;

/// The (column, row) of each cell under a line whose ends are measured from the grid's origin.
/// Some come twice, and some may lie off the grid.
#[doc(alias = "P_CreateBlockMap")]
pub(super) fn cells_along(from: (i32, i32), to: (i32, i32)) -> Vec<(i32, i32)> {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let (west, south) = (from.0.min(to.0), from.1.min(to.1));
    // Boom quirk: the slope's sign comes from an XOR, so a line that runs exactly north-east has
    // none, and a level one has that of its direction.
    let slope = (dx ^ dy).signum();
    let mut cells = vec![(from.0 / SIZE, from.1 / SIZE), (to.0 / SIZE, to.1 / SIZE)];

    for (x, y) in crossings(from, to) {
        let (column, row) = (x / SIZE, y.div_euclid(SIZE));
        let (from_west, from_south) = (west < x, south < y);
        cells.push((column, row));
        match (y % SIZE == 0, slope) {
            (false, _) => cells.extend(from_west.then_some((column - 1, row))),
            (true, -1) => {
                cells.extend(from_south.then_some((column, row - 1)));
                cells.extend(from_west.then_some((column - 1, row)));
            }
            (true, 1) => cells.extend(from_west.then_some((column - 1, row - 1))),
            (true, _) => {}
        }
    }
    for (y, x) in crossings((from.1, from.0), (to.1, to.0)) {
        let (column, row) = (x.div_euclid(SIZE), y / SIZE);
        let (from_west, from_south) = (west < x, south < y);
        cells.push((column, row));
        match (x % SIZE == 0, slope) {
            (true, -1) => {
                cells.extend(from_south.then_some((column, row - 1)));
                cells.extend(from_west.then_some((column - 1, row)));
            }
            (true, 1) if dx != 0 => cells.extend(from_south.then_some((column - 1, row - 1))),
            (true, 0) => {}
            _ => cells.extend(from_south.then_some((column, row - 1))),
        }
    }
    cells
}

/// Where a line meets each of the grid's lines that are square to the first axis.
fn crossings(from: (i32, i32), to: (i32, i32)) -> impl Iterator<Item = (i32, i32)> {
    let (run, rise) = (to.0 - from.0, to.1 - from.1);
    let steps = (from.0.min(to.0) + SIZE - 1) / SIZE..=from.0.max(to.0) / SIZE;
    steps.filter_map(move |step| {
        let climb = rise.wrapping_mul(step * SIZE - from.0).checked_div(run)?;
        Some((step * SIZE, from.1.wrapping_add(climb)))
    })
}
