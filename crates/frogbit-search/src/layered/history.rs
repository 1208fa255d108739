//! The move and the parent by which each position of a beam was reached, from which its game is read back.

use crate::hash_words;
use crate::kernel::Node;
use crate::key_set::KeySet;
use crate::puzzle::Line;

/// Fewer links than this are never pruned.
const LEAST_PRUNED: usize = 1 << 20;

/// The way to a position from the layer before.
#[derive(Clone, Copy)]
struct Link {
    /// The place of its parent there, and the move. In the first layer, the move is the number of the start.
    parent: u32,
    mv: u32,
}

/// The keys of the positions that were kept, by which a game is stopped from coming back to one.
#[derive(Default)]
struct Trail {
    keys: KeySet,
    /// For each key, the first layer that had it.
    first_layers: Vec<u32>,
    /// For each link, the number of its position's key.
    numbers: Vec<u32>,
}

pub(super) struct History {
    /// The links of every layer, and where those of each begin.
    links: Vec<Link>,
    layer_starts: Vec<usize>,
    /// The links that were left when they were last pruned.
    pruned_len: usize,
    trail: Option<Trail>,
}

impl History {
    /// No layer yet. If it `has_trail`, it must be given the key of every position.
    pub(super) fn new(has_trail: bool) -> Self {
        Self {
            links: Vec::new(),
            layer_starts: Vec::new(),
            pruned_len: 0,
            trail: has_trail.then(Trail::default),
        }
    }

    pub(super) fn has_trail(&self) -> bool {
        self.trail.is_some()
    }

    /// The moves that lead to the last layer.
    pub(super) fn depth(&self) -> usize {
        self.layer_starts.len() - 1
    }

    /// The most memory that it takes with `more` positions.
    pub(super) fn bytes_with(&self, more: usize) -> usize {
        let of_trail = |trail: &Trail| {
            trail.keys.bytes_with(more)
                + (trail.keys.len() + self.links.len() + 2 * more) * size_of::<u32>()
        };
        self.links.len().saturating_add(more).max(self.links.capacity() / 2) * size_of::<Link>()
            + size_of_val(&self.layer_starts[..])
            + self.trail.as_ref().map_or(0, of_trail)
    }

    /// Adds a layer of `nodes`. `key_of` gives the key of each, if that is needed.
    pub(super) fn push_layer(&mut self, nodes: &[Node], key_of: &dyn Fn(&Node, &mut Vec<u64>)) {
        let depth = self.layer_starts.len() as u32;
        self.layer_starts.push(self.links.len());
        self.links.extend(nodes.iter().map(|&Node { parent, mv, .. }| Link { parent, mv }));
        if let Some(Trail { keys, first_layers, numbers }) = &mut self.trail {
            let mut key = Vec::new();
            for node in nodes {
                key_of(node, &mut key);
                numbers.push(keys.insert(hash_words(&key), &key) as u32);
                first_layers.resize(keys.len(), depth);
            }
        }
    }

    /// Whether it is time to prune.
    pub(super) fn is_overgrown(&self) -> bool {
        self.links.len() > LEAST_PRUNED.max(4 * self.pruned_len)
    }

    /// Drops the links from which no position of the last layer descends. Most die within a few layers.
    pub(super) fn prune(&mut self) {
        let (depth, mut is_alive) = (self.depth(), vec![false; self.links.len()]);
        is_alive[self.layer_starts[depth]..].fill(true);
        for layer in (1..=depth).rev() {
            let (before, end) = (self.layer_starts[layer - 1], self.end_of(layer));
            for place in self.layer_starts[layer]..end {
                is_alive[before + self.links[place].parent as usize] |= is_alive[place];
            }
        }
        // For each position of the layer before, and of this one, its new place there.
        let (mut earlier, mut places, mut kept) = (Vec::new(), Vec::new(), 0);
        for layer in 0..=depth {
            let (old, first) = (self.layer_starts[layer]..self.end_of(layer), kept);
            for place in old {
                places.push((kept - first) as u32);
                if is_alive[place] {
                    let Link { parent, mv } = self.links[place];
                    self.links[kept] =
                        Link { parent: earlier.get(parent as usize).copied().unwrap_or(0), mv };
                    self.trail
                        .iter_mut()
                        .for_each(|trail| trail.numbers[kept] = trail.numbers[place]);
                    kept += 1;
                }
            }
            self.layer_starts[layer] = first;
            std::mem::swap(&mut earlier, &mut places);
            places.clear();
        }
        self.links.truncate(kept);
        self.trail.iter_mut().for_each(|trail| trail.numbers.truncate(kept));
        self.pruned_len = kept;
    }

    fn end_of(&self, layer: usize) -> usize {
        self.layer_starts.get(layer + 1).copied().unwrap_or(self.links.len())
    }

    /// The places among the links of the position at `place` of the layer at `depth`, and of those before it on its way.
    fn way_back(&self, place: u32, depth: usize) -> impl Iterator<Item = usize> {
        self.layer_starts[..=depth].iter().rev().scan(place, |place, start| {
            let link = start + *place as usize;
            *place = self.links[link].parent;
            Some(link)
        })
    }

    /// Whether the way to the position at `place` of the last layer has a position with this `key`.
    pub(super) fn has_passed(&self, place: u32, key: &[u64]) -> bool {
        let Some(trail) = &self.trail else { return false };
        trail.keys.get(hash_words(key), key).is_some_and(|number| {
            let layers = self.layer_starts.len() - trail.first_layers[number] as usize;
            self.way_back(place, self.depth())
                .take(layers)
                .any(|link| trail.numbers[link] as usize == number)
        })
    }

    /// The line to a `child` of the layer at `depth`.
    pub(super) fn line_to(&self, child: &Node, depth: usize) -> Line {
        let earlier = self.way_back(child.parent, depth).map(|link| self.links[link].mv);
        let mut moves: Vec<_> = std::iter::once(child.mv).chain(earlier).collect();
        let start = moves.pop().unwrap_or_default() as usize;
        moves.reverse();
        Line { start, moves, cost: child.cost }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn pruning_keeps_every_line_and_its_trail() {
        let (mut whole, mut pruned, mut rng) =
            (History::new(true), History::new(true), Rng::new(0));
        for depth in 0..30 {
            let node = |_| Node {
                parent: rng.below(50) as u32,
                mv: rng.below(400) as u32,
                ..Node::default()
            };
            let nodes: Vec<_> = (0..50).map(node).collect();
            for history in [&mut whole, &mut pruned] {
                history.push_layer(&nodes, &|node, key| *key = vec![node.mv.into()]);
            }
            if depth % 7 == 3 {
                pruned.prune();
            }
            for child in &nodes {
                let line = whole.line_to(child, depth);
                let earlier = &line.moves[..line.moves.len() - 1];
                let comes_back = earlier.contains(&child.mv) || line.start == child.mv as usize;
                assert_eq!(
                    (
                        pruned.line_to(child, depth),
                        pruned.has_passed(child.parent, &[child.mv.into()])
                    ),
                    (line, comes_back)
                );
            }
        }
        assert!(2 * pruned.links.len() < whole.links.len());
    }
}
