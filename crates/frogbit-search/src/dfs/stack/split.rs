//! Giving part of a search away, to another thread or to a checkpoint.

use super::Dfs;
use crate::dfs::{Fold, Root, Task};
use crate::model::Node;
use crate::{Count, Puzzle};

impl<P: Puzzle, Q: Fold> Dfs<P, Q> {
    /// Gives away half of the waiting positions nearest the root, which hold the largest subtrees.
    /// In the order of the search they come after all that this search keeps.
    pub(super) fn give_half(&mut self) -> Option<Task<P>> {
        let top = self.frames.len() - 1;
        while self.frames.get(self.first_waiting)?.waiting.is_empty() {
            self.first_waiting += 1;
        }
        let level = self.first_waiting;
        let waiting = self.frames[level].waiting.len();
        // The top frame is all that this search has left.
        let given = if level == top { waiting / 2 } else { waiting.div_ceil(2) };
        (given > 0).then(|| self.give(level, given, &self.ways_down_to(level)))
    }

    /// Gives away everything that waits, in the order of the search.
    pub(super) fn give_all(&mut self) -> Vec<Task<P>> {
        let ways = self.ways_down_to(self.frames.len() - 1);
        let levels = (0..self.frames.len()).rev();
        let tasks = levels.map(|level| self.give(level, self.frames[level].waiting.len(), &ways));
        tasks.filter(|task| !task.is_empty()).collect()
    }

    fn give(&mut self, level: usize, count: usize, ways: &[Count]) -> Task<P> {
        self.partial_frames = self.partial_frames.max(level + 1);
        let waiting = &mut self.frames[level].waiting;
        waiting.end -= count;
        let given = waiting.end..waiting.end + count;
        let root = |index| {
            let node: &Node<P> = &self.nodes[index];
            let ways = ways[node.parent as usize].to_big() * node.ways;
            Root { line: self.line_to(index), state: node.state.clone(), previous: None, ways }
        };
        given.map(root).collect()
    }

    /// For each open position of the frames up to `level`, the lines of play that it stands for.
    fn ways_down_to(&self, level: usize) -> Vec<Count> {
        let mut ways: Vec<Count> = self.roots.iter().map(|root| root.ways.clone().into()).collect();
        for level in 1..=level {
            let (frame, next) = (&self.frames[level], self.frames.get(level + 1));
            let opens = frame.opens..next.map_or(self.opens.len(), |next| next.opens);
            let duplicates = &self.duplicates
                [frame.duplicates..next.map_or(self.duplicates.len(), |next| next.duplicates)];
            ways.resize(opens.end, Count::default());
            let lines = opens.map(|open| (self.opens[open].node, open));
            for (node, open) in lines
                .chain(duplicates.iter().map(|duplicate| (duplicate.node, duplicate.open as usize)))
            {
                let node = &self.nodes[node as usize];
                let (above, here) = ways.split_at_mut(open);
                here[0].add(&above[node.parent as usize], node.ways);
            }
        }
        ways
    }
}
