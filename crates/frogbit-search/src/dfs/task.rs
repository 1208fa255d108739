//! Pieces of a depth-first search that can run anywhere.

use crate::puzzle::same_state;
use crate::{BigUint, Line, Monitor, Puzzle, Stop};

/// What the allocator adds to the line and the number of a root.
const ALLOCATION_BYTES: usize = 64;
/// A thread gives another at most about this much at a time.
const MOST_SHARED_BYTES: usize = 1 << 20;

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

    /// About the memory that a root takes, if so many moves lead to it.
    pub fn bytes_at(depth: usize, puzzle: &P) -> usize {
        let states = if P::REPEATS { 2 } else { 1 };
        size_of::<Self>()
            + ALLOCATION_BYTES
            + states * puzzle.heap_bytes()
            + depth * size_of::<P::Move>()
    }

    /// About the memory that `roots` take.
    pub fn bytes_of(roots: &[Self], puzzle: &P) -> usize {
        let bytes =
            |root: &Self| Self::bytes_at(root.depth(), puzzle) + root.ways.bits() as usize / 8;
        roots.iter().map(bytes).sum()
    }

    /// How many of the positions that are `waiting` at `depth` to give to an idle thread. If they are
    /// all that the search has left, it keeps at least one.
    pub(super) fn share(waiting: usize, is_all: bool, depth: usize, puzzle: &P) -> usize {
        let half = if is_all { waiting / 2 } else { waiting.div_ceil(2) };
        half.min(MOST_SHARED_BYTES.div_ceil(Self::bytes_at(depth, puzzle)))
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
