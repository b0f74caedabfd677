//! Finding the walls near a line of sight without the BSP: a tree of boxes, eight to a node.

use std::array::from_fn;

use ticlock_fixed::{BoundingBox, Vec2};
use wide::{i16x8, i32x4};

use super::sight_tree::{Divider, Extent, Wall};

const FAN_OUT: usize = 8;
/// The most nodes or walls that a search lists.
const ROOM: usize = 512;

#[derive(Debug)]
pub(crate) struct WallIndex {
    /// Neighbours on the map are mostly neighbours here.
    walls: Vec<Wall>,
    /// From the root down. The boxes of node `n` are around the eight nodes or walls from `8 * n`.
    levels: Vec<Vec<[Quad; 2]>>,
}

/// Four [`Extent`]s, with x and y by turns.
#[derive(Debug)]
struct Quad {
    middles: i16x8,
    reaches: i16x8,
}

/// Working memory for a search.
#[derive(Debug)]
pub(crate) struct Worklists([[u32; ROOM]; 2]);

impl Default for Worklists {
    fn default() -> Self {
        Self([[0; ROOM]; 2])
    }
}

/// A [`Divider`] and the box around its path, four times over.
struct Search {
    origin: i16x8,
    normal: i16x8,
    low: i16x8,
    high: i16x8,
}

fn pairs([x, y]: [i16; 2]) -> i16x8 {
    i16x8::new([x, y, x, y, x, y, x, y])
}

impl Search {
    /// A bit for each box that is clear of the divider, or of the box around the path.
    #[inline(always)]
    fn misses(&self, &Quad { middles, reaches }: &Quad) -> u32 {
        let is_aside =
            (middles - self.origin).dot(self.normal).abs().simd_gt(reaches.dot(self.normal.abs()));
        let is_past = middles.saturating_sub(reaches).simd_gt(self.high)
            | self.low.simd_gt(middles.saturating_add(reaches));
        (is_aside | is_past.dot(is_past).simd_gt(i32x4::ZERO)).to_bitmask()
    }
}

/// A point's place along a Z-order curve.
fn z_order(point: Vec2) -> u32 {
    let spread = |units: i32| {
        let steps = [(8, 0x00ff_00ff), (4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555)];
        let bits = (units - i32::from(i16::MIN)) as u32;
        steps.into_iter().fold(bits, |bits, (shift, mask)| (bits | bits << shift) & mask)
    };
    spread(point.x.floor()) << 1 | spread(point.y.floor())
}

impl WallIndex {
    pub(super) fn new(mut walls: Vec<Wall>) -> Self {
        walls.sort_by_cached_key(|wall| z_order(wall.ray.origin + (wall.ray.delta >> 1)));
        let mut boxes = Vec::from_iter(walls.iter().map(Wall::bounds));
        let mut levels = Vec::new();
        while levels.is_empty() || boxes.len() > 1 {
            let node = |boxes: &[BoundingBox]| {
                // A gap repeats the last box, and a search leaves it out by its number.
                let extents: [_; FAN_OUT] =
                    from_fn(|lane| Extent::of(boxes[lane.min(boxes.len() - 1)]));
                [0, 4].map(|first| Quad {
                    middles: i16x8::new(from_fn(|lane| extents[first + lane / 2].middle[lane % 2])),
                    reaches: i16x8::new(from_fn(|lane| {
                        extents[first + lane / 2].reach[lane % 2] as i16
                    })),
                })
            };
            levels.insert(0, boxes.chunks(FAN_OUT).map(node).collect());
            let joined =
                boxes.chunks(FAN_OUT).map(|boxes| boxes.iter().copied().reduce(super::joined));
            boxes = joined.flatten().collect();
        }
        Self { walls, levels }
    }

    /// In no order, every wall that both `divider` and the box around `ends` touch, and a few more.
    /// `None` if there are too many. The divider must be exact, so that no sum overflows.
    #[inline(always)]
    pub fn near<'a>(
        &'a self,
        divider: &Divider,
        ends: [Vec2; 2],
        Worklists([listed, spare]): &'a mut Worklists,
    ) -> Option<impl Iterator<Item = &'a Wall>> {
        let (area, [dx, dy]) = (BoundingBox::enclosing(ends), divider.delta.map(|it| it as i16));
        let search = Search {
            origin: pairs(divider.origin.map(|it| it as i16)),
            normal: pairs([dy, -dx]),
            low: pairs([area.left, area.bottom].map(|it| it.floor() as i16)),
            high: pairs([area.right, area.top].map(|it| it.floor() as i16)),
        };
        let (mut listed, mut spare, mut count) = (listed, spare, 1);
        listed[0] = 0;
        for level in &self.levels {
            let nodes = &listed[..std::mem::take(&mut count)];
            for (&node, [one, other]) in
                nodes.iter().filter_map(|it| Some((it, level.get(*it as usize)?)))
            {
                let hits = !(search.misses(one) | search.misses(other) << 4);
                // Every child is written and only some are kept, which leaves no branch to guess.
                let free = spare.get_mut(count..)?.first_chunk_mut::<FAN_OUT>()?;
                let mut kept = 0;
                for lane in 0..FAN_OUT as u32 {
                    free[kept % FAN_OUT] = node * FAN_OUT as u32 + lane;
                    kept += (hits >> lane & 1) as usize;
                }
                count += kept;
            }
            (listed, spare) = (spare, listed);
        }
        Some(listed[..count].iter().filter_map(|&wall| self.walls.get(wall as usize)))
    }
}
