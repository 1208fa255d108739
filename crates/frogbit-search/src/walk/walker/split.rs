//! Giving part of a walk away, to another thread or to a checkpoint.

use super::Walker;
use crate::walk::{Question, Root, Task};
use crate::{Puzzle, Tally};

impl<P: Puzzle, Q: Question<P>> Walker<P, Q> {
    /// Gives away half of the waiting positions nearest the root, which hold the largest subtrees.
    /// In the order of the search they come after all that this walk keeps.
    pub fn split(&mut self) -> Option<Task<P>> {
        let top = self.frames.len() - 1;
        while self.frames.get(self.first_waiting)?.waiting.is_empty() {
            self.first_waiting += 1;
        }
        let level = self.first_waiting;
        let waiting = self.frames[level].waiting.len();
        // The top frame is all that this walk has left.
        let given = if level == top { waiting / 2 } else { waiting.div_ceil(2) };
        (given > 0).then(|| self.give(level, given, &self.ways_down_to(level)))
    }

    /// Gives away everything that waits, in the order of the search.
    pub fn split_all(&mut self) -> Vec<Task<P>> {
        let ways = self.ways_down_to(self.frames.len() - 1);
        let levels = (0..self.frames.len()).rev();
        let tasks = levels.map(|level| self.give(level, self.frames[level].waiting.len(), &ways));
        tasks.filter(|task| !task.is_empty()).collect()
    }

    fn give(&mut self, level: usize, count: usize, ways: &[Tally]) -> Task<P> {
        self.partial_frames = self.partial_frames.max(level + 1);
        let waiting = &mut self.frames[level].waiting;
        waiting.end -= count;
        let given = waiting.end..waiting.end + count;
        let root = |index| {
            let node: &super::Node<P> = &self.nodes[index];
            let ways = ways[node.parent as usize].to_big() * node.ways;
            Root { path: self.path_to(index), state: node.state.clone(), ways }
        };
        given.map(root).collect()
    }

    /// For each open position of the frames up to `level`, the lines of play that it stands for.
    fn ways_down_to(&self, level: usize) -> Vec<Tally> {
        let mut ways: Vec<Tally> = self.roots.iter().map(|root| root.ways.clone().into()).collect();
        for level in 1..=level {
            let (frame, next) = (&self.frames[level], self.frames.get(level + 1));
            let opens = frame.opens..next.map_or(self.opens.len(), |next| next.opens);
            let twins = &self.twins[frame.twins..next.map_or(self.twins.len(), |next| next.twins)];
            ways.resize(opens.end, Tally::default());
            let lines = opens.map(|open| (self.opens[open].node, open));
            for (node, open) in
                lines.chain(twins.iter().map(|twin| (twin.node, twin.open as usize)))
            {
                let node = &self.nodes[node as usize];
                let (above, here) = ways.split_at_mut(open);
                here[0].add(&above[node.parent as usize], node.ways);
            }
        }
        ways
    }
}
