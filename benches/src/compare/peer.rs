//! The `pathfinding` crate as a contestant, with and without frogbit's pruning.

use std::cell::{Cell, RefCell};
use std::hash::{Hash, Hasher};

use anyhow::Result;
use frogbit::board::Words;
use frogbit::paint::{Colour, Direction};
use frogbit::{Children, Cpu, Puzzle};
use frogbit_lab::race::{Case, Reply, Task};
use pathfinding::prelude::{count_paths, dfs, idastar};
use smallvec::SmallVec;

use crate::case::own;
use crate::puzzles::Own;

/// What `pathfinding` needs to know of a game.
trait Graph {
    type Node: Clone + Eq + Hash;

    /// With `weighted`, a child that stands for its mirror images is listed once for each.
    fn successors(&self, node: &Self::Node, weighted: bool) -> SmallVec<[Self::Node; 4]>;
    fn is_goal(&self, node: &Self::Node) -> bool;
    fn bound(&self, node: &Self::Node) -> u32;
    fn mobility(&self, node: &Self::Node) -> u32;
    fn step(&self, from: &Self::Node, to: &Self::Node) -> Option<Direction>;
    fn nodes(&self) -> u64;
}

fn search<G: Graph>(graph: &G, start: G::Node, case: &Case) -> Option<Reply> {
    let is_goal = |node: &G::Node| graph.is_goal(node);
    let (mut path, mut count) = (None, None);
    match case.task {
        Task::Count => {
            count =
                Some(count_paths(start, |node| graph.successors(node, true), is_goal).to_string())
        }
        Task::Shortest => {
            let successors =
                |node: &G::Node| graph.successors(node, false).into_iter().map(|next| (next, 1));
            path = idastar(&start, successors, |node| graph.bound(node), is_goal)
                .map(|(path, _)| path);
        }
        Task::Solve => {
            let by_warnsdorff = |node: &G::Node| {
                let mut next = graph.successors(node, false);
                next.sort_by_cached_key(|node| (!graph.is_goal(node), graph.mobility(node)));
                next
            };
            path = dfs(start, by_warnsdorff, is_goal);
        }
        _ => return None,
    }
    let letters = |path: Vec<_>| {
        path.windows(2)
            .filter_map(|pair| graph.step(&pair[0], &pair[1]))
            .map(Direction::letter)
            .collect::<String>()
    };
    let (_, after) = case.position()?;
    let moves = path.map(|path| format!("{after}{}", letters(path)));
    Some(Reply { moves, count, proven: Some(true), nodes: Some(graph.nodes()), ..Reply::default() })
}

/// The game in 128-bit planes, with no pruning.
struct Bits {
    steps: [i32; 8],
    nodes: Cell<u64>,
}

/// The white cells, the blue cells and the frog.
type Planes = (u128, u128, u8);

impl Bits {
    fn children(&self, &(white, blue, frog): &Planes) -> impl Iterator<Item = Planes> {
        let bit = |index: i32| 1u128.checked_shl(index as u32).unwrap_or(0);
        self.steps.into_iter().filter_map(move |step| {
            let (landing, beyond) = (bit(i32::from(frog) + step), bit(i32::from(frog) + 2 * step));
            (white & landing != 0 && blue & beyond == 0).then(|| {
                (white & !(landing | beyond), blue | landing, (i32::from(frog) + step) as u8)
            })
        })
    }
}

impl Graph for Bits {
    type Node = Planes;

    fn successors(&self, node: &Planes, _: bool) -> SmallVec<[Planes; 4]> {
        self.children(node).inspect(|_| self.nodes.update(|nodes| nodes + 1)).collect()
    }
    fn is_goal(&self, node: &Planes) -> bool {
        node.0 == 0
    }
    fn bound(&self, node: &Planes) -> u32 {
        node.0.count_ones().div_ceil(2)
    }
    fn mobility(&self, node: &Planes) -> u32 {
        self.children(node).count() as u32
    }
    fn step(&self, from: &Planes, to: &Planes) -> Option<Direction> {
        Direction::ALL
            .into_iter()
            .find(|&mv| i32::from(from.2) + self.steps[mv as usize] == i32::from(to.2))
    }
    fn nodes(&self) -> u64 {
        self.nodes.get()
    }
}

pub(crate) fn unpruned(case: &Case) -> Result<Option<Reply>> {
    let Some((position, _)) = case.position() else {
        return own(case).map_or(Ok(None), Own::pathfinding);
    };
    let stride = position.board().size().cols() + 1;
    let (board, index) = (position.board(), |cell: frogbit::Cell| cell.row * stride + cell.col);
    if board.size().rows() * stride > 128 {
        return Ok(None);
    }
    let plane = |colour| {
        board
            .size()
            .cells()
            .filter(|&cell| board.colour(cell) == Some(colour))
            .map(|cell| 1 << index(cell))
            .sum()
    };
    let bits = Bits {
        steps: Direction::ALL.map(|mv| mv.step().0 * stride as i32 + mv.step().1),
        nodes: Cell::new(1),
    };
    Ok(search(&bits, (plane(Colour::White), plane(Colour::Blue), index(board.frog()) as u8), case))
}

/// The game as frogbit's own kernel expands it, one position at a time: the same keys, bounds,
/// pruning and symmetry.
struct Pruned<'a, P: Puzzle> {
    puzzle: &'a P,
    children: RefCell<Children<P>>,
    nodes: Cell<u64>,
}

struct Keyed<'a, P: Puzzle>(&'a P, P::State);

impl<P: Puzzle> Clone for Keyed<'_, P> {
    fn clone(&self) -> Self {
        Self(self.0, self.1.clone())
    }
}

impl<P: Puzzle> PartialEq for Keyed<'_, P> {
    fn eq(&self, other: &Self) -> bool {
        self.0.key(&self.1).as_ref() == self.0.key(&other.1).as_ref()
    }
}

impl<P: Puzzle> Eq for Keyed<'_, P> {}

impl<P: Puzzle> Hash for Keyed<'_, P> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.key(&self.1).as_ref().iter().for_each(|&word| hasher.write_u64(word));
    }
}

impl<'a, P: Puzzle<Move = Direction>> Graph for Pruned<'a, P> {
    type Node = Keyed<'a, P>;

    fn successors(&self, node: &Self::Node, weighted: bool) -> SmallVec<[Self::Node; 4]> {
        let mut children = self.children.borrow_mut();
        self.puzzle.expand(std::slice::from_ref(&node.1), &mut children);
        self.nodes.update(|nodes| nodes + children.made());
        let mut next = SmallVec::new();
        for (mv, state) in children.drain() {
            let images = self.puzzle.multiplicity(&node.1, mv) as usize;
            let copies = if weighted { images } else { images.min(1) };
            next.extend(std::iter::repeat_n(Keyed(self.puzzle, state), copies));
        }
        next
    }
    fn is_goal(&self, node: &Self::Node) -> bool {
        self.puzzle.is_goal(&node.1)
    }
    fn bound(&self, node: &Self::Node) -> u32 {
        self.puzzle.bound(&node.1).unwrap_or(0)
    }
    fn mobility(&self, node: &Self::Node) -> u32 {
        self.puzzle.mobility(&node.1)
    }
    fn step(&self, from: &Self::Node, to: &Self::Node) -> Option<Direction> {
        let mut found = None;
        self.puzzle.moves(&from.1, |mv| {
            found =
                found.or((Keyed(self.puzzle, self.puzzle.play(&from.1, mv)) == *to).then_some(mv))
        });
        found
    }
    fn nodes(&self) -> u64 {
        self.nodes.get()
    }
}

fn search_pruned(puzzle: impl Puzzle<Move = Direction>, case: &Case) -> Option<Reply> {
    let graph = Pruned { puzzle: &puzzle, children: RefCell::default(), nodes: Cell::new(1) };
    search(&graph, Keyed(&puzzle, puzzle.start()), case)
}

pub(crate) fn pruned(case: &Case, cpu: Cpu) -> Result<Option<Reply>> {
    let Some((position, _)) = case.position() else { return Ok(None) };
    let position = position.with_cpu(cpu)?;
    // It gets the same planes as frogbit's own searches.
    macro_rules! try_words {
        ($($words:literal)*) => {$(
            if let Some(puzzle) = position.on_planes::<Words<$words>>() {
                return Ok(search_pruned(puzzle, case));
            }
        )*};
    }
    try_words!(1 2 4 7);
    Ok(None)
}
