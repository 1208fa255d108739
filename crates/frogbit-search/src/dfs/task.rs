//! Pieces of a depth-first search that can run anywhere.

use crate::kernel::{Kernel, Node, Played, State, States};
use crate::puzzle::{Line, Shape};
use crate::{BigUint, Monitor, Stop, hash_words};

/// What the allocator and the kernel add to the line, the number and the positions of a root.
const ALLOCATION_BYTES: usize = 128;

/// Roots of one depth, in the order of the search.
pub type Task<'k> = Vec<Root<'k>>;

/// A position to search below, and the moves that lead to it.
pub struct Root<'k> {
    /// The moves from a start.
    pub line: Line,
    /// The position.
    pub state: State<'k>,
    /// The position before it, where that is at hand and positions repeat.
    pub previous: Option<State<'k>>,
    /// For how many lines of play it stands, by symmetry and transposition.
    pub ways: BigUint,
}

impl Clone for Root<'_> {
    fn clone(&self) -> Self {
        Self {
            line: self.line.clone(),
            state: self.state.copied(),
            previous: self.previous.as_ref().map(|state| state.copied()),
            ways: self.ways.clone(),
        }
    }
}

impl<'k> Root<'k> {
    /// The puzzle's starts, each counted as a node.
    pub fn starts(kernel: &'k Kernel, monitor: &Monitor) -> Result<Task<'k>, Stop> {
        let root = |(start, state)| Self {
            line: Line::from_start(start),
            state,
            previous: None,
            ways: 1u8.into(),
        };
        let roots: Task = kernel.starts(monitor)?.into_iter().enumerate().map(root).collect();
        monitor.add_nodes(roots.len() as u64);
        Ok(roots)
    }

    /// The positions after each of its moves, each counted as a node. If it `folds`, one move stands
    /// for its mirror images, whose `ways` are then 0.
    pub fn children(&self, folds: bool, shape: Shape, monitor: &Monitor) -> Result<Task<'k>, Stop> {
        let child = |(played, number): (Played<'k>, u32)| Self {
            line: Line {
                start: self.line.start,
                moves: [&self.line.moves[..], &[number]].concat(),
                cost: played.cost_after(self.line.cost),
            },
            state: played.state,
            previous: shape.repeats.then(|| self.state.copied()),
            ways: &self.ways * if folds { played.ways } else { 1 },
        };
        let children: Task =
            self.state.play_all(monitor)?.into_iter().zip(0..).map(child).collect();
        monitor.add_nodes(children.len() as u64);
        Ok(children)
    }

    /// The number of moves that lead to it.
    pub fn depth(&self) -> usize {
        self.line.moves.len()
    }

    /// The keys of the positions on the way to it.
    pub fn earlier_keys(&self, kernel: &Kernel, monitor: &Monitor) -> Result<Vec<Vec<u64>>, Stop> {
        if self.depth() == 0 {
            return Ok(Vec::new());
        }
        let (mut state, mut keys) =
            (kernel.starts(monitor)?.swap_remove(self.line.start), Vec::new());
        for &mv in &self.line.moves {
            keys.push(state.key());
            state = state.play(mv, monitor)?.expect("a line has legal moves").state;
        }
        Ok(keys)
    }

    /// Adds its position to `states`, and gives its node, whose parent is called `parent`.
    pub(crate) fn enter(&self, parent: usize, states: &mut States<'k>) -> Node {
        Node {
            place: states.push(&self.state),
            parent: parent as u32,
            ways: 1,
            hash: hash_words(&self.state.key()),
            cost: self.line.cost,
            is_goal: self.state.is_goal(),
            ..Node::default()
        }
    }

    /// About the memory that a root takes, if so many moves lead to it.
    pub fn bytes_at(depth: usize, shape: Shape) -> usize {
        let states = if shape.repeats { 2 } else { 1 };
        let positions = states * shape.state_bytes;
        size_of::<Self>() + ALLOCATION_BYTES + positions + depth * size_of::<u32>()
    }

    /// The same for one that a stack gives away with what it inherited. The next stack keeps a copy of that.
    pub(crate) fn gift_bytes_at(depth: usize, shape: Shape) -> usize {
        Self::bytes_at(depth, shape) + 2 * shape.inherited_bytes
    }

    /// About the memory that `roots` take.
    pub fn bytes_of(roots: &[Self], shape: Shape) -> usize {
        let bytes = |root: &Self| {
            let bytes = if root.state.has_legacy() { Self::gift_bytes_at } else { Self::bytes_at };
            bytes(root.depth(), shape) + root.ways.bits() as usize / 8
        };
        roots.iter().map(bytes).sum()
    }

    /// Adds `root` to the last of `tasks` if it has the same depth, and else to a new one.
    pub fn enlist(root: Self, tasks: &mut Vec<Task<'k>>) {
        match tasks.last_mut() {
            Some(task) if task[0].depth() == root.depth() => task.push(root),
            _ => tasks.push(vec![root]),
        }
    }
}
