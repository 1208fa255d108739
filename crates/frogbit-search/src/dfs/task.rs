//! Pieces of a depth-first search that can run anywhere.

use crate::model::same_state;
use crate::{BigUint, Monitor, Puzzle};

/// A position to search below, and the moves that lead to it.
pub struct Root<P: Puzzle> {
    /// The moves from the start.
    pub path: Vec<P::Move>,
    /// The position.
    pub state: P::State,
    /// For how many lines of play it stands, by symmetry and transposition.
    pub ways: BigUint,
}

impl<P: Puzzle> Clone for Root<P> {
    fn clone(&self) -> Self {
        Self { path: self.path.clone(), state: self.state.clone(), ways: self.ways.clone() }
    }
}

impl<P: Puzzle> Root<P> {
    /// The puzzle's start, counted as one node.
    pub fn start(puzzle: &P, monitor: &Monitor) -> Self {
        monitor.add_nodes(1);
        Self { path: Vec::new(), state: puzzle.start(), ways: 1u8.into() }
    }

    /// Whether the position came earlier on its own path.
    pub fn repeats(&self, puzzle: &P) -> bool {
        let mut earlier = puzzle.start();
        self.path.iter().any(|&mv| {
            let next = puzzle.play(&earlier, mv);
            same_state(puzzle, &std::mem::replace(&mut earlier, next), &self.state)
        })
    }

    /// Adds `root` to the last of `tasks` if it has the same depth, and else to a new one.
    pub fn enlist(root: Self, tasks: &mut Vec<Task<P>>) {
        match tasks.last_mut() {
            Some(task) if task[0].path.len() == root.path.len() => task.push(root),
            _ => tasks.push(vec![root]),
        }
    }

    /// The position after `mv`, counted as one node.
    pub fn after(&self, puzzle: &P, mv: P::Move, monitor: &Monitor) -> Self {
        monitor.add_nodes(1);
        let path = [&self.path[..], &[mv]].concat();
        Self { path, state: puzzle.play(&self.state, mv), ways: self.ways.clone() }
    }
}

/// Roots of one depth, in the order of the search.
pub type Task<P> = Vec<Root<P>>;
