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
    open: Vec<(u32, u32)>,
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
        // Visiting the merge first, and the first target last, puts them in source order once reversed.
        let edge = |block: u32, index: u32| {
            let block = &blocks[block as usize];
            match index {
                0 => Some(block.merge.filter(|_| hints)),
                1 => Some(block.continue_target.filter(|_| hints)),
                _ => {
                    targets[block.targets.clone()].iter().rev().nth(index as usize - 2).map(|target| Some(target.block))
                }
            }
        };
        self.order_blocks(blocks.len(), edge);
        self.sources.clear();
        for position in 0..self.order.len() {
            let block = self.order[position];
            self.find_dominator(block);
            for (index, target) in (0..).map_while(|index| Some((index, edge(block, index)?))) {
                let Some(node) = target.map(|target| &mut self.nodes[target as usize]) else { continue };
                if node.rank > position as u32 {
                    self.sources.push((block, std::mem::replace(&mut node.last_source, self.sources.len() as u32)));
                    if index >= 2 && node.latest_source != block {
                        (node.forward_edges, node.latest_source) = (node.forward_edges + 1, block);
                    }
                }
            }
        }
        self.number_tree();
    }

    fn order_blocks(&mut self, count: usize, edge: impl Fn(u32, u32) -> Option<Option<u32>>) {
        self.nodes.clear();
        self.nodes.resize(count, UNREACHED);
        self.order.clear();
        self.order.reserve(count);
        self.nodes[0].rank = 0;
        self.open.push((0, 0));
        while let Some((block, next)) = self.open.last_mut() {
            *next += 1;
            match edge(*block, *next - 1) {
                Some(Some(target)) if self.nodes[target as usize].rank == NONE => {
                    self.nodes[target as usize].rank = 0;
                    self.open.push((target, 0));
                }
                Some(_) => {}
                None => self.order.extend(self.open.pop().map(|(block, _)| block)),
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
