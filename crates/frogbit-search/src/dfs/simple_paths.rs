//! The games that never come back to a position, where positions repeat.
//!
//! Skipping only the positions on the current path takes exponential time in a pocket with no way
//! out. So, as in Johnson's algorithm for circuits, a position that led to no goal stays *blocked*
//! until the path that hemmed it in has found one and been taken back. The time from one game to the
//! next is then polynomial. Tarjan's low links tell which positions lie on no cycle: what they lead
//! to depends on no path, and is remembered.

use crate::dfs::Root;
use crate::key_set::KeySet;
use crate::problem::Node;
use crate::puzzle::{Child, cost_left, hash_state, state_bytes};
use crate::{
    AnyOrder, BigUint, Children, Count, Line, Monitor, NodeCounter, Puzzle, Reservation, Stop,
    cost_after, has_unit_costs,
};

/// Says whether a position that was reached for some cost may be entered.
pub type Gate<'a, P> = Option<&'a dyn Fn(&<P as Puzzle>::State, u64) -> bool>;

#[derive(Clone, Default)]
enum Status {
    #[default]
    Free,
    /// On the path or blocked: its place among the marks, and the moves that had led to it.
    Marked { place: usize, depth: usize },
    /// The number of games from it, on any path.
    Known(Count),
}

/// A position on the path.
struct Frame<P: Puzzle> {
    node: Node<P>,
    /// Its place among the marks, and where its children begin among those that wait.
    place: usize,
    children: usize,
    /// The earliest mark that the search below it has met.
    low: usize,
    games: Count,
}

/// A depth-first search that gives one game after another.
pub struct SimplePaths<P: Puzzle> {
    max_length: usize,
    /// Whether the games are only counted, so that a known number of them need not be made.
    only_counts: bool,
    keys: KeySet,
    statuses: Vec<Status>,
    /// The positions that are on the path or blocked, in the order in which they were entered.
    marks: Vec<u32>,
    frames: Vec<Frame<P>>,
    /// The starts, and then the children of each frame, last first. A start's parent is its number.
    waiting: Vec<Node<P>>,
    games: Count,
    children: Children<P>,
    counter: NodeCounter,
    memory: Reservation,
}

impl<P: Puzzle> SimplePaths<P> {
    /// A search for the games of at most `max_length` moves.
    pub fn new(puzzle: &P, max_length: usize, monitor: &Monitor) -> Result<Self, Stop> {
        let roots = Root::starts(puzzle, monitor)?
            .into_iter()
            .filter(|root| puzzle.bound(&root.state).is_some());
        let node = |Root { line, state, .. }: Root<P>| {
            let hash = hash_state(puzzle, &state);
            Node {
                state,
                mv: None,
                parent: line.start as u32,
                ways: 1,
                hash,
                cost: 0,
                rank: (0, 0),
            }
        };
        Ok(Self {
            max_length,
            only_counts: false,
            keys: KeySet::default(),
            statuses: Vec::new(),
            marks: Vec::new(),
            frames: Vec::new(),
            waiting: roots.rev().map(node).collect(),
            games: Count::default(),
            children: Children::new(),
            counter: NodeCounter::new(monitor, puzzle),
            memory: monitor.reserve(),
        })
    }

    /// The next game in the order of the search.
    #[inline(never)]
    pub fn next(
        &mut self,
        puzzle: &P,
        order: AnyOrder<P>,
        gate: Gate<P>,
    ) -> Result<Option<Line<P::Move>>, Stop> {
        let found = loop {
            if self.counter.is_due() {
                self.check(puzzle)?;
            }
            if self.frames.last().is_some_and(|top| top.children == self.waiting.len()) {
                self.leave();
                continue;
            }
            let Some(node) = self.waiting.pop() else { break None };
            if gate.is_some_and(|admits| !admits(&node.state, node.cost)) {
                continue;
            } else if !puzzle.is_goal(&node.state) {
                self.enter(puzzle, order, node);
                continue;
            }
            self.add_games(&1.into(), node.ways);
            if !self.only_counts {
                let mut path = self.frames.iter().map(|frame| &frame.node).chain([&node]);
                let start = path.next().map_or(0, |start| start.parent as usize);
                break Some(Line {
                    start,
                    moves: path.filter_map(|node| node.mv).collect(),
                    cost: node.cost,
                });
            }
        };
        self.counter.flush();
        Ok(found)
    }

    /// The number of games.
    pub fn count(mut self, puzzle: &P, gate: Gate<P>) -> Result<BigUint, Stop> {
        self.only_counts = true;
        self.next(puzzle, None, gate).map(|_| self.games.to_big())
    }

    fn check(&mut self, puzzle: &P) -> Result<(), Stop> {
        self.counter.check()?;
        u32::try_from(2 * self.keys.len()).or(Err(Stop::Memory))?;
        let large = self.frames.last().map_or(0, |top| top.games.heap_bytes());
        self.memory.resize(
            self.keys.bytes_with(0)
                + self.statuses.len() * (size_of::<Status>() + large)
                + (self.waiting.len() + self.frames.len())
                    * (size_of::<Frame<P>>() + state_bytes(puzzle)),
        )
    }

    fn add_games(&mut self, games: &Count, ways: u32) {
        self.frames.last_mut().map_or(&mut self.games, |top| &mut top.games).add(games, ways);
    }

    /// Notes that what lies below the top frame depends on the mark in `place`.
    fn meet(&mut self, place: usize) {
        self.frames.last_mut().into_iter().for_each(|top| top.low = top.low.min(place));
    }

    fn enter(&mut self, puzzle: &P, order: AnyOrder<P>, node: Node<P>) {
        let (number, depth) =
            (self.keys.insert(node.hash, puzzle.key(&node.state).as_ref()), self.frames.len());
        self.statuses.resize(self.keys.len(), Status::Free);
        match &self.statuses[number] {
            // Under a limit on length, a blocked position gets another chance with more moves left.
            &Status::Marked { place, depth: then }
                if then <= depth || self.max_length == usize::MAX =>
            {
                return self.meet(place);
            }
            Status::Known(games) => return self.add_games(&games.clone(), node.ways),
            _ => {}
        }
        let (place, first) = (self.marks.len(), self.waiting.len());
        self.statuses[number] = Status::Marked { place, depth };
        self.marks.push(number as u32);

        let parents = std::slice::from_ref(&node.state);
        puzzle.expand(parents, &mut self.children);
        self.counter.add(std::mem::take(&mut self.children.made));
        for Child { state, mv, bound, .. } in self.children.list.drain(..) {
            let (is_goal, cost) =
                (puzzle.is_goal(&state), cost_after(puzzle, node.cost, &node.state, mv));
            let folds = self.only_counts && !P::REPEATS;
            let ways = if folds { puzzle.multiplicity(&node.state, mv) } else { 1 };
            let left = cost_left(puzzle, is_goal, bound);
            let needed = if has_unit_costs(puzzle) { left as usize } else { (!is_goal).into() };
            if ways > 0 && needed < self.max_length - depth {
                let (hash, rank) = (hash_state(puzzle, &state), ((cost + left) as i64, 0));
                self.waiting.push(Node { state, mv: Some(mv), parent: 0, ways, hash, cost, rank });
            }
        }
        let children = &mut self.waiting[first..];
        if let Some(order) = order {
            order.rank(puzzle, parents, 0, children);
            Node::sort(children);
        }
        children.reverse();
        // What a limit on length cut off depends on the whole path.
        let low = if self.max_length == usize::MAX { usize::MAX } else { 0 };
        self.frames.push(Frame { node, place, children: first, low, games: Count::default() });
    }

    fn leave(&mut self) {
        let Some(Frame { node, place, low, games, .. }) = self.frames.pop() else { return };
        self.meet(low);
        self.add_games(&games, node.ways);
        let is_lost = games.to_small() == Some(0);
        if is_lost && (low < place || self.max_length < usize::MAX) {
            return;
        }
        let number = self.marks[place] as usize;
        // A lost position that met no earlier mark is lost on any path, with all that it blocked.
        let status = if is_lost { Status::Known(Count::default()) } else { Status::Free };
        self.marks
            .drain(place..)
            .for_each(|marked| self.statuses[marked as usize] = status.clone());
        if self.only_counts && low > place {
            self.statuses[number] = Status::Known(games);
        }
    }
}
