//! The games that never come back to a position, where positions repeat.
//!
//! Skipping only the positions on the current path takes exponential time in a pocket with no way
//! out. So, as in Johnson's algorithm for circuits, a position that led to no goal stays *blocked*
//! until the path that hemmed it in has found one and been taken back. The time from one game to the
//! next is then polynomial. Tarjan's low links tell which positions lie on no cycle: what they lead
//! to depends on no path, and is remembered.

use super::Root;
use crate::kernel::{Batch, Kernel, Node, Order, Parents, Request, States};
use crate::key_set::KeySet;
use crate::limits::NodeCounter;
use crate::puzzle::{Line, Shape};
use crate::{BigUint, Count, Monitor, Reservation, Stop, hash_words};

/// Says whether the position with some key, which was reached for some cost, may be entered.
pub type Gate<'a> = Option<&'a dyn Fn(&[u64], u64) -> bool>;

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
struct Frame {
    node: Node,
    /// Its place among the marks, and where its children begin among those that wait.
    place: usize,
    children: usize,
    /// Where the positions of its children begin.
    states: usize,
    /// The earliest mark that the search below it has met.
    low: usize,
    games: Count,
}

/// A depth-first search that gives one game after another.
pub struct SimplePaths<'k> {
    max_length: Option<usize>,
    order: Option<Order>,
    shape: Shape,
    /// Whether the games are only counted, so that a known number of them need not be made.
    only_counts: bool,
    keys: KeySet,
    statuses: Vec<Status>,
    /// The positions that are on the path or blocked, in the order in which they were entered.
    marks: Vec<u32>,
    frames: Vec<Frame>,
    /// The starts, and then the children of each frame, last first. A start's parent is its number.
    waiting: Vec<Node>,
    states: States<'k>,
    /// The length of `states`.
    states_len: usize,
    /// The key of the position that was last taken.
    key: Vec<u64>,
    games: Count,
    counter: NodeCounter,
    memory: Reservation,
}

impl<'k> SimplePaths<'k> {
    /// A search for the games of at most `max_length` moves.
    pub fn new(
        kernel: &'k Kernel,
        order: Option<Order>,
        max_length: Option<usize>,
        monitor: &Monitor,
    ) -> Result<Self, Stop> {
        let (mut states, shape) = (kernel.states(), kernel.shape());
        let roots = Root::starts(kernel, monitor)?;
        let hopeful = roots.iter().rev().filter(|root| root.state.bound().is_some());
        let waiting: Vec<_> =
            hopeful.map(|root| root.enter(root.line.start, &mut states)).collect();
        Ok(Self {
            max_length,
            order,
            shape,
            only_counts: false,
            keys: KeySet::default(),
            statuses: Vec::new(),
            marks: Vec::new(),
            frames: Vec::new(),
            states_len: waiting.len(),
            waiting,
            states,
            key: Vec::new(),
            games: Count::default(),
            counter: NodeCounter::new(monitor, shape.nodes_for_a_check()),
            memory: monitor.reserve(),
        })
    }

    /// The next game in the order of the search. After an error the search must be dropped, since it may
    /// have lost a position that it was expanding.
    pub fn next(&mut self, gate: Gate) -> Result<Option<Line>, Stop> {
        let found = loop {
            if self.counter.is_due() {
                self.check()?;
            }
            if self.frames.last().is_some_and(|top| top.children == self.waiting.len()) {
                self.leave();
                continue;
            }
            let Some(node) = self.waiting.pop() else { break None };
            self.states.key(node.place, &mut self.key);
            if gate.is_some_and(|admits| !admits(&self.key, node.cost)) {
                continue;
            } else if !node.is_goal {
                self.enter(node)?;
                continue;
            }
            self.add_games(&1.into(), node.ways);
            if !self.only_counts {
                let mut path = self.frames.iter().map(|frame| &frame.node).chain([&node]);
                let start = path.next().map_or(0, |start| start.parent as usize);
                let moves = path.map(|node| node.mv).collect();
                break Some(Line { start, moves, cost: node.cost });
            }
        };
        self.counter.flush();
        Ok(found)
    }

    /// The number of games.
    pub fn count(mut self, gate: Gate) -> Result<BigUint, Stop> {
        self.only_counts = true;
        self.next(gate).map(|_| self.games.to_big())
    }

    /// Whether a position is remembered together with the moves that led to it. Where positions never repeat, those
    /// two settle its number of games under a limit on length.
    fn keys_hold_depth(&self) -> bool {
        self.max_length.is_some() && self.only_counts && !self.shape.repeats
    }

    /// Whether a limit on length makes what lies below a key depend on the path to it.
    fn limit_depends_on_path(&self) -> bool {
        self.max_length.is_some() && !self.keys_hold_depth()
    }

    fn check(&mut self) -> Result<(), Stop> {
        self.counter.check()?;
        u32::try_from(2 * self.keys.len()).or(Err(Stop::Memory))?;
        let large = self.frames.last().map_or(0, |top| top.games.heap_bytes());
        self.memory.resize(
            self.keys.bytes_with(0)
                + self.states.inherited_bytes()
                + self.statuses.len() * (size_of::<Status>() + large)
                + self.states_len * (size_of::<Frame>() + self.shape.listed_bytes),
        )
    }

    fn add_games(&mut self, games: &Count, ways: u32) {
        self.frames.last_mut().map_or(&mut self.games, |top| &mut top.games).add(games, ways);
    }

    /// Notes that what lies below the top frame depends on the mark in `place`.
    fn meet(&mut self, place: usize) {
        self.frames.last_mut().into_iter().for_each(|top| top.low = top.low.min(place));
    }

    fn enter(&mut self, node: Node) -> Result<(), Stop> {
        let (mut hash, depth) = (node.hash, self.frames.len());
        if self.keys_hold_depth() {
            self.key.push(depth as u64);
            hash = hash_words(&self.key);
        }
        let number = self.keys.insert(hash, &self.key);
        self.statuses.resize(self.keys.len(), Status::Free);
        match &self.statuses[number] {
            // Under a limit on length, a blocked position gets another chance with more moves left.
            &Status::Marked { place, depth: then }
                if then <= depth || self.max_length.is_none() =>
            {
                self.meet(place);
                Ok(())
            }
            Status::Known(games) => {
                self.add_games(&games.clone(), node.ways);
                Ok(())
            }
            _ => self.open(node, number),
        }
    }

    /// Puts `node`, whose key has this `number`, on the path, and makes its children.
    fn open(&mut self, node: Node, number: usize) -> Result<(), Stop> {
        let (place, first, depth) = (self.marks.len(), self.waiting.len(), self.frames.len());
        self.statuses[number] = Status::Marked { place, depth };
        self.marks.push(number as u32);

        // The kernel finds the parent among the nodes that its children join.
        self.waiting.push(node);
        let batch = Batch { parents: Parents::Own(&[first as u32]), first: 0 };
        let request = Request {
            ceiling: None,
            moves_left: self.max_length.map(|moves| moves - depth),
            folds: self.only_counts && !self.shape.repeats,
            hashes: true,
            order: self.order,
        };
        let monitor = self.counter.monitor();
        let expanded = self.states.expand(batch, &request, &mut self.waiting, &mut [], monitor)?;
        self.counter.add(expanded.made);
        let states = std::mem::replace(&mut self.states_len, expanded.states);
        if self.order.is_some() {
            Node::sort(&mut self.waiting[first + 1..]);
        }
        // That turns the children round, and puts the parent last.
        self.waiting[first..].reverse();
        self.waiting.pop();
        let low = if self.limit_depends_on_path() { 0 } else { usize::MAX };
        let games = Count::default();
        self.frames.push(Frame { node, place, children: first, states, low, games });
        Ok(())
    }

    fn leave(&mut self) {
        let Some(Frame { node, place, states, low, games, .. }) = self.frames.pop() else { return };
        self.states.truncate(states);
        self.states_len = states;
        self.meet(low);
        self.add_games(&games, node.ways);
        let is_lost = games.to_small() == Some(0);
        if is_lost && (low < place || self.limit_depends_on_path()) {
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
