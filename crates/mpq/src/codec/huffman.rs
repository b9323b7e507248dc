//! Storm's adaptive Huffman code.
//!
//! The nodes stand in one array by falling weight, the root first. A node's parent belongs to its place in the array,
//! so two nodes trade places in the order and in the tree by one swap.

use std::sync::OnceLock;

use super::CodecError;
use super::bits::Bits;
use super::tables::HUFFMAN_WEIGHTS;

const END: u16 = 256;
const ESCAPE: u16 = 257;
/// A tree with all 258 symbols.
const MAX_NODES: usize = 515;

#[derive(Clone, Copy)]
enum Kind {
    Leaf(u16),
    /// The places of the children for a 0 bit and a 1 bit.
    Inner([u16; 2]),
}

#[derive(Clone, Copy)]
struct Node {
    weight: u64,
    kind: Kind,
}

#[derive(Clone)]
struct Tree {
    nodes: Vec<Node>,
    parents: [u16; MAX_NODES],
}

impl Tree {
    fn new(weights: &[u8; 256]) -> Self {
        // Places shift while nodes are inserted, so until the end children are known by their order of creation.
        let mut made: Vec<Node> = Vec::new();
        let mut order: Vec<u16> = Vec::new();
        let place = |made: &mut Vec<Node>, order: &mut Vec<u16>, node: Node| {
            let weight_of = |id: &u16| made[usize::from(*id)].weight;
            let outweighed = order.first().is_some_and(|id| weight_of(id) > node.weight);
            let place = if outweighed { order.partition_point(|id| weight_of(id) >= node.weight) } else { 0 };
            order.insert(place, made.len() as u16);
            made.push(node);
        };
        for (symbol, &weight) in (0..).zip(weights).filter(|(_, weight)| **weight > 0) {
            place(&mut made, &mut order, Node { weight: weight.into(), kind: Kind::Leaf(symbol) });
        }
        for symbol in [END, ESCAPE] {
            order.push(made.len() as u16);
            made.push(Node { weight: 1, kind: Kind::Leaf(symbol) });
        }
        // A parent outweighs its children and so lands ahead of them: those with a parent gather at the back.
        for paired in (0..order.len() - 1).map(|pairs| 2 * pairs) {
            let children = [order[order.len() - paired - 1], order[order.len() - paired - 2]];
            let weight = children.iter().map(|&id| made[usize::from(id)].weight).sum();
            place(&mut made, &mut order, Node { weight, kind: Kind::Inner(children) });
        }

        let mut places = [0; MAX_NODES];
        (0..).zip(&order).for_each(|(place, &id)| places[usize::from(id)] = place);
        let mut tree = Self { nodes: order.iter().map(|&id| made[usize::from(id)]).collect(), parents: [0; MAX_NODES] };
        for place in 0..tree.nodes.len() {
            if let Kind::Inner(children) = &mut tree.nodes[place].kind {
                *children = children.map(|id| places[usize::from(id)]);
            }
            tree.adopt_children(place);
        }
        tree
    }

    fn adopt_children(&mut self, place: usize) {
        if let Kind::Inner(children) = self.nodes[place].kind {
            children.into_iter().for_each(|child| self.parents[usize::from(child)] = place as u16);
        }
    }

    /// Counts one more use of the leaf at `place`, and returns the place that it moved to.
    fn promote(&mut self, mut place: usize) -> usize {
        let mut leaf_place = None;
        loop {
            self.nodes[place].weight += 1;
            let weight = self.nodes[place].weight;
            let ahead =
                self.nodes[..place].iter().rposition(|node| node.weight >= weight).map_or(0, |heavier| heavier + 1);
            if ahead != place {
                self.nodes.swap(ahead, place);
                self.adopt_children(ahead);
                self.adopt_children(place);
            }
            let leaf_place = *leaf_place.get_or_insert(ahead);
            if ahead == 0 {
                return leaf_place;
            }
            place = self.parents[ahead].into();
        }
    }

    /// Splits the lightest leaf to make room for `byte`.
    fn add(&mut self, byte: u8) -> Result<(), CodecError> {
        let last = self.nodes.len() - 1;
        if self.nodes.len() + 2 > MAX_NODES {
            return Err(CodecError::Corrupt);
        }
        self.nodes.extend([self.nodes[last], Node { weight: 0, kind: Kind::Leaf(byte.into()) }]);
        self.nodes[last].kind = Kind::Inner([last as u16 + 2, last as u16 + 1]);
        self.adopt_children(last);
        let place = self.promote(last + 2);
        self.promote(place);
        Ok(())
    }

    /// Follows the stream from the root to a leaf, and returns its place and symbol.
    fn descend(&self, bits: &mut Bits<'_>) -> (usize, u16) {
        let mut place = 0;
        loop {
            let mut window = bits.peek();
            for _ in 0..56 {
                match self.nodes[place].kind {
                    Kind::Leaf(symbol) => return (place, symbol),
                    Kind::Inner(children) => place = children[window as usize & 1].into(),
                }
                window >>= 1;
                bits.position += 1;
            }
        }
    }
}

pub(super) fn decode(data: &[u8], out: &mut [u8]) -> Result<usize, CodecError> {
    static TREES: [OnceLock<Tree>; 9] = [const { OnceLock::new() }; 9];
    let [table @ 0..=8, data @ ..] = data else { return Err(CodecError::Header) };
    let table = usize::from(*table);
    let mut tree = TREES[table].get_or_init(|| Tree::new(&HUFFMAN_WEIGHTS[table])).clone();
    let mut bits = Bits::new(data);
    for (written, slot) in out.iter_mut().enumerate() {
        let (place, symbol) = tree.descend(&mut bits);
        *slot = symbol as u8;
        if symbol == ESCAPE {
            *slot = bits.peek() as u8;
            bits.position += 8;
        }
        match symbol {
            _ if bits.overran() => return Err(CodecError::Truncated),
            END => return Ok(written),
            ESCAPE => tree.add(*slot)?,
            _ if table == 0 => _ = tree.promote(place),
            _ => {}
        }
    }
    Ok(out.len())
}
