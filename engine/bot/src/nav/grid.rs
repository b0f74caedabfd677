//! Square cells laid over a level.

use ticlock_wad_tools::map::Map;

use crate::point::Point;

/// A column and a row.
pub type Cell = (i32, i32);

/// Cells whose centres are at multiples of their size, as the middles of most corridors are.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    size: f32,
    corner: Point,
    columns: i32,
    rows: i32,
}

impl Grid {
    pub fn over(map: &Map, size: f32) -> Self {
        let corners = map.lines.iter().flat_map(|line| [line.start, line.end]).map(Point::from);
        let [low, high] = corners
            .map(|corner| [corner; 2])
            .reduce(|[low, high], [it, _]| [low.box_with(it, 0.0)[0], high.box_with(it, 0.0)[1]])
            .unwrap_or_default();
        let edge = |low: f32| ((low / size).floor() - 0.5) * size;
        let corner = Point::new(edge(low.x), edge(low.y));
        let span = (high - corner) * (1.0 / size);
        Self { size, corner, columns: span.x as i32 + 1, rows: span.y as i32 + 1 }
    }

    pub fn cell_count(&self) -> usize {
        (self.columns * self.rows) as usize
    }

    /// The cell nearest to `point`.
    pub fn cell_at(&self, point: Point) -> Cell {
        let Point { x, y } = (point - self.corner) * (1.0 / self.size);
        ((x as i32).clamp(0, self.columns - 1), (y as i32).clamp(0, self.rows - 1))
    }

    pub fn contains(&self, (column, row): Cell) -> bool {
        (0..self.columns).contains(&column) && (0..self.rows).contains(&row)
    }

    pub fn index(&self, (column, row): Cell) -> usize {
        (row * self.columns + column) as usize
    }

    pub fn centre(&self, (column, row): Cell) -> Point {
        self.corner + Point::new(column as f32 + 0.5, row as f32 + 0.5) * self.size
    }

    /// The cells that a box reaches into.
    pub fn cells_in(&self, [low, high]: [Point; 2]) -> impl Iterator<Item = Cell> + use<> {
        let ((left, bottom), (right, top)) = (self.cell_at(low), self.cell_at(high));
        (bottom..top + 1).flat_map(move |row| (left..right + 1).map(move |column| (column, row)))
    }
}
