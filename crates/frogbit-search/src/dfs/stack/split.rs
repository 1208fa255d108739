//! Giving part of a search away, to another thread or to a checkpoint.

use super::{Dfs, Frame};
use crate::dfs::{Fold, Root, Task};
use crate::problem::Node;
use crate::{Count, Puzzle};

impl<P: Puzzle, Q: Fold> Dfs<P, Q> {
    /// Gives away half of the waiting positions nearest the root, which hold the largest subtrees.
    /// In the order of the search they come after all that this search keeps.
    pub(super) fn give_half(&mut self, puzzle: &P) -> Option<Task<P>> {
        let top = self.frames.len() - 1;
        while self.frames.get(self.first_waiting)?.waiting.is_empty() {
            self.first_waiting += 1;
        }
        let level = self.first_waiting;
        let waiting = self.frames[level].waiting.len();
        let given = Root::share(waiting, level == top, self.base + level, puzzle);
        (given > 0).then(|| {
            let ways = (1..=level).fold(self.root_ways(), |above, level| self.ways(level, &above));
            self.give(level, given, &ways)
        })
    }

    /// Gives away everything that waits, in the order of the search.
    pub(super) fn give_all(&mut self) -> Vec<Task<P>> {
        let (mut ways, mut tasks) = (self.root_ways(), Vec::new());
        for level in 0..self.frames.len() {
            if level > 0 {
                ways = self.ways(level, &ways);
            }
            tasks.push(self.give(level, self.frames[level].waiting.len(), &ways));
        }
        tasks.into_iter().rev().filter(|task| !task.is_empty()).collect()
    }

    /// Gives away the last `count` positions that wait at `level`, whose open positions have `ways`.
    fn give(&mut self, level: usize, count: usize, ways: &[Count]) -> Task<P> {
        self.partial_frames = self.partial_frames.max(level + 1);
        let Frame { waiting, opens, .. } = &mut self.frames[level];
        waiting.end -= count;
        let (given, first_open) = (waiting.end..waiting.end + count, *opens);
        let root = |index| {
            let node: &Node<P> = &self.nodes[index];
            let ways = ways[node.parent as usize - first_open].to_big() * node.ways;
            Root { line: self.line_to(index), state: node.state.clone(), previous: None, ways }
        };
        given.map(root).collect()
    }

    fn root_ways(&self) -> Vec<Count> {
        self.roots.iter().map(|root| root.ways.clone().into()).collect()
    }

    /// For each open position at `level`, the lines of play that it stands for, given those of the
    /// level `above`.
    fn ways(&self, level: usize, above: &[Count]) -> Vec<Count> {
        let (frame, next) = (&self.frames[level], self.frames.get(level + 1));
        let opens = frame.opens..next.map_or(self.opens.len(), |next| next.opens);
        let duplicates = &self.duplicates
            [frame.duplicates..next.map_or(self.duplicates.len(), |next| next.duplicates)];
        let mut ways = vec![Count::default(); opens.len()];
        let lines = opens.map(|open| (self.opens[open].node, open));
        let repeats = duplicates.iter().map(|duplicate| (duplicate.node, duplicate.open as usize));
        for (node, open) in lines.chain(repeats) {
            let node = &self.nodes[node as usize];
            let before = &above[node.parent as usize - self.frames[level - 1].opens];
            ways[open - frame.opens].add(before, node.ways);
        }
        ways
    }
}
