//! Reverse postorder and dominators of a function's blocks, without recursion.

use super::blocks::{Block, Target};

pub const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub struct Node {
    /// The position in reverse postorder, or `NONE` if unreachable.
    pub rank: u32,
    pub dominator: u32,
    /// How many real edges come from earlier blocks.
    pub forward_edges: u32,
    /// The latest block with such an edge.
    pub latest_source: u32,
    /// The dominator tree, children from the latest to the earliest.
    pub last_child: u32,
    pub previous_sibling: u32,
    /// The head of its list in `FlowGraph::sources`.
    last_source: u32,
    /// The subtree's interval in a preorder of the dominator tree.
    tree_start: u32,
    tree_size: u32,
}

const UNREACHED: Node = Node {
    rank: NONE,
    dominator: NONE,
    forward_edges: 0,
    latest_source: NONE,
    last_child: NONE,
    previous_sibling: NONE,
    last_source: NONE,
    tree_start: 0,
    tree_size: 1,
};

#[derive(Default)]
pub struct FlowGraph {
    nodes: Vec<Node>,
    order: Vec<u32>,
    /// Linked lists of predecessors: a block, and the index of the entry before.
    sources: Vec<(u32, u32)>,
    /// Blocks to visit, and those to list once everything after them is visited.
    pending: Vec<(u32, bool)>,
}

impl FlowGraph {
    pub fn node(&self, block: u32) -> &Node {
        &self.nodes[block as usize]
    }

    pub fn reaches(&self, block: u32) -> bool {
        self.node(block).rank != NONE
    }

    pub fn dominates(&self, above: u32, below: u32) -> bool {
        let (top, start) = (self.node(above), self.node(below).tree_start);
        self.reaches(above) && (top.tree_start..top.tree_start + top.tree_size).contains(&start)
    }

    /// With `hints`, a header also has edges to its merge and its continue target, so that they become its children
    /// and come after its body.
    pub fn analyse(&mut self, blocks: &[Block], targets: &[Target], hints: bool) {
        self.order_blocks(blocks, targets, hints);
        self.sources.clear();
        self.sources.reserve(targets.len() + blocks.len());
        for rank in 0..self.order.len() as u32 {
            let index = self.order[rank as usize];
            self.find_dominator(index);
            let block = &blocks[index as usize];
            if hints {
                block.merge.into_iter().for_each(|merge| self.add_source(merge, index, rank));
                block.continue_target.into_iter().for_each(|target| self.add_source(target, index, rank));
            }
            for target in &targets[block.targets.clone()] {
                self.add_source(target.block, index, rank);
                let node = &mut self.nodes[target.block as usize];
                if node.rank > rank && node.latest_source != index {
                    (node.forward_edges, node.latest_source) = (node.forward_edges + 1, index);
                }
            }
        }
        self.number_tree();
    }

    /// Whether some block is reached by hints alone.
    pub fn has_phantoms(&self) -> bool {
        self.order[1..].iter().any(|&block| self.node(block).forward_edges == 0)
    }

    #[inline]
    fn add_source(&mut self, block: u32, source: u32, source_rank: u32) {
        let node = &mut self.nodes[block as usize];
        if node.rank > source_rank {
            self.sources.push((source, std::mem::replace(&mut node.last_source, self.sources.len() as u32)));
        }
    }

    fn order_blocks(&mut self, blocks: &[Block], targets: &[Target], hints: bool) {
        self.nodes.clear();
        self.nodes.resize(blocks.len(), UNREACHED);
        self.order.clear();
        self.order.reserve(blocks.len());
        self.pending.reserve(2 * blocks.len());
        self.pending.push((0, false));
        while let Some((index, is_finished)) = self.pending.pop() {
            if is_finished {
                self.order.push(index);
            } else if std::mem::replace(&mut self.nodes[index as usize].rank, 0) == NONE {
                // Visiting the merge first, and the first target last, puts them in source order once reversed.
                let block = &blocks[index as usize];
                self.pending.push((index, true));
                targets[block.targets.clone()].iter().for_each(|target| self.pending.push((target.block, false)));
                if hints {
                    block.continue_target.into_iter().for_each(|target| self.pending.push((target, false)));
                    block.merge.into_iter().for_each(|merge| self.pending.push((merge, false)));
                }
            }
        }
        self.order.reverse();
        for (rank, &block) in (0..).zip(&self.order) {
            self.nodes[block as usize].rank = rank;
        }
    }

    /// One pass is enough for a reducible graph. Taking the latest predecessor first keeps a long run of breaks linear.
    fn find_dominator(&mut self, block: u32) {
        let (mut common, mut next) = (NONE, self.node(block).last_source);
        while let Some(&(mut source, previous)) = self.sources.get(next as usize) {
            next = previous;
            while common != NONE && common != source {
                let lower = if self.node(common).rank > self.node(source).rank { &mut common } else { &mut source };
                *lower = self.node(*lower).dominator;
            }
            common = source;
        }
        if let Some(parent) = self.nodes.get_mut(common as usize) {
            let previous_sibling = std::mem::replace(&mut parent.last_child, block);
            let node = &mut self.nodes[block as usize];
            (node.dominator, node.previous_sibling) = (common, previous_sibling);
        }
    }

    fn number_tree(&mut self) {
        for &block in self.order[1..].iter().rev() {
            let Node { dominator, tree_size, .. } = self.nodes[block as usize];
            self.nodes[block as usize].tree_start = self.nodes[dominator as usize].tree_size;
            self.nodes[dominator as usize].tree_size += tree_size;
        }
        for &block in &self.order[1..] {
            let dominator = self.nodes[block as usize].dominator;
            self.nodes[block as usize].tree_start += self.nodes[dominator as usize].tree_start;
        }
    }
}
