//! Pieces of a depth-first search that can run anywhere.

use crate::model::same_state;
use crate::{BigUint, Line, Monitor, Puzzle, Stop};

/// A position to search below, and the moves that lead to it.
pub struct Root<P: Puzzle> {
    /// The moves from a start.
    pub line: Line<P::Move>,
    /// The position.
    pub state: P::State,
    /// The position before it, where that is at hand.
    pub previous: Option<P::State>,
    /// For how many lines of play it stands, by symmetry and transposition.
    pub ways: BigUint,
}

impl<P: Puzzle> Clone for Root<P> {
    fn clone(&self) -> Self {
        let Self { line, state, previous, ways } = self;
        Self {
            line: line.clone(),
            state: state.clone(),
            previous: previous.clone(),
            ways: ways.clone(),
        }
    }
}

impl<P: Puzzle> Root<P> {
    /// The puzzle's starts, each counted as a node.
    pub fn starts(puzzle: &P, monitor: &Monitor) -> Result<Task<P>, Stop> {
        let root = |(start, state)| Self {
            line: Line::from_start(start),
            state,
            previous: None,
            ways: 1u8.into(),
        };
        let roots: Task<P> = puzzle.starts().into_iter().enumerate().map(root).collect();
        monitor.add_nodes(roots.len() as u64);
        if roots.is_empty() { Err(Stop::NoStart) } else { Ok(roots) }
    }

    /// The number of moves that lead to it.
    pub fn depth(&self) -> usize {
        self.line.moves.len()
    }

    /// Whether the position came earlier on its own path.
    pub fn repeats(&self, puzzle: &P) -> bool {
        self.line
            .states(puzzle)
            .take(self.depth())
            .any(|earlier| same_state(puzzle, &earlier, &self.state))
    }

    /// Adds `root` to the last of `tasks` if it has the same depth, and else to a new one.
    pub fn enlist(root: Self, tasks: &mut Vec<Task<P>>) {
        match tasks.last_mut() {
            Some(task) if task[0].depth() == root.depth() => task.push(root),
            _ => tasks.push(vec![root]),
        }
    }

    /// The position after `mv`, counted as one node.
    pub fn after(&self, puzzle: &P, mv: P::Move, monitor: &Monitor) -> Self {
        monitor.add_nodes(1);
        let mut line = self.line.clone();
        let state = line.play(puzzle, &self.state, mv);
        Self {
            line,
            state,
            previous: P::REPEATS.then(|| self.state.clone()),
            ways: self.ways.clone(),
        }
    }
}

/// Roots of one depth, in the order of the search.
pub type Task<P> = Vec<Root<P>>;
