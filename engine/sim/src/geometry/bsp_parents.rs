//! The way up the BSP, from a subsector to the root.

use std::iter::successors;

use ticlock_fixed::Facing;
use ticlock_wad_tools::map::{Child, Map, NodeId, SubsectorId};

/// A node, and one of its sides.
pub(crate) type Branch = (NodeId, Facing);

/// Each node's and subsector's parent. If a map gives one several, any will do.
#[derive(Debug)]
pub(crate) struct BspParents {
    of_nodes: Vec<Option<Branch>>,
    of_subsectors: Vec<Option<Branch>>,
}

impl BspParents {
    pub fn new(map: &Map) -> Self {
        let mut of_nodes = vec![None; map.nodes.len()];
        let mut of_subsectors = vec![None; map.subsectors.len()];
        let mut waiting = vec![(map.root(), None)];
        while let Some((child, parent)) = waiting.pop() {
            match child {
                Child::Subsector(id) => of_subsectors[id.index()] = parent,
                Child::Node(id) if of_nodes[id.index()].is_none() => {
                    of_nodes[id.index()] = parent;
                    let branch = |side| (map[id].children[side as usize], Some((id, side)));
                    waiting.extend([Facing::Front, Facing::Back].map(branch));
                }
                Child::Node(_) => {}
            }
        }
        Self { of_nodes, of_subsectors }
    }

    /// The branches that lead to a subsector, last first; `None` if none does.
    #[inline]
    pub fn above(&self, id: SubsectorId) -> Option<impl Iterator<Item = Branch>> {
        let parent = (*self.of_subsectors.get(id.index())?)?;
        Some(successors(Some(parent), |(node, _)| self.of_nodes[node.index()]))
    }
}
