//! Remembers the nearest part at each pixel.

use std::ops::Range;

/// A pixel is shadowed if a neighbour of another part is this much nearer.
const CREASE: f32 = 0.9;

/// A depth buffer with an empty border, so that every pixel has four neighbours.
pub struct DepthBuffer {
    corner: (i32, i32),
    stride: usize,
    distances: Vec<f32>,
    parts: Vec<u32>,
}

pub struct Hit {
    pub part: usize,
    pub distance: f32,
    /// Below 1 on outlines and in creases, which keeps parts distinct in very few pixels.
    pub exposure: f32,
}

impl DepthBuffer {
    pub fn new(columns: Range<i32>, rows: Range<i32>) -> Self {
        let stride = columns.len() + 2;
        let size = stride * (rows.len() + 2);
        let corner = (columns.start - 1, rows.start - 1);
        Self { corner, stride, distances: vec![f32::INFINITY; size], parts: vec![0; size] }
    }

    /// Records `part` wherever in a rectangle its `distance` is the least so far.
    pub fn expose(
        &mut self,
        part: u32,
        columns: Range<i32>,
        rows: Range<i32>,
        distance: impl Fn(i32, i32) -> f32,
    ) {
        for y in rows.filter(|_| !columns.is_empty()) {
            let row = self.place(columns.start, y)..self.place(columns.end, y);
            let pixels = self.distances[row.clone()].iter_mut().zip(&mut self.parts[row]);
            for (x, (least, nearest)) in columns.clone().zip(pixels) {
                let distance = distance(x, y);
                *nearest = if distance < *least { part } else { *nearest };
                *least = if distance < *least { distance } else { *least };
            }
        }
    }

    pub fn hit(&self, x: i32, y: i32) -> Option<Hit> {
        let at = self.place(x, y);
        let (part, distance) = (self.parts[at], self.distances[at]);
        distance.is_finite().then(|| {
            let mut exposure = 1.0;
            for beside in [at - 1, at + 1, at - self.stride, at + self.stride] {
                if self.distances[beside] < distance - CREASE && self.parts[beside] != part {
                    exposure = 0.62;
                    break;
                } else if self.distances[beside].is_infinite() {
                    exposure = 0.78;
                }
            }
            Hit { part: part as usize, distance, exposure }
        })
    }

    fn place(&self, x: i32, y: i32) -> usize {
        (y - self.corner.1) as usize * self.stride + (x - self.corner.0) as usize
    }
}
