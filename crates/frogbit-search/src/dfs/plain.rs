//! Depth-first search with no table and no order, for puzzles whose moves each cost 1.
//!
//! Nothing is folded up the tree, so a position costs only its making. The stack is one *ply* of
//! positions for each depth, and this module touches them only a batch at a time.

use std::ops::Range;

use super::{Event, Root, Task, Traversal};
use crate::puzzle::{cost_left, state_bytes};
use crate::{AnyOrder, Line, Monitor, NodeCounter, Puzzle, Reservation, Stop};

/// The most parents of a batch, and their most bytes. They depend on no CPU, so that node counts
/// do not either.
const BATCH: usize = 512;
const BATCH_BYTES: usize = 1 << 15;
/// Positions here are so cheap that the limits are checked this many times less often.
const CHEAPNESS: u64 = 4;
/// Work that has waited for this many nodes is worth handing on.
const OVERDUE: u64 = 1 << 19;

/// The children that join the next ply.
#[derive(Clone, Copy)]
pub enum Keep {
    /// All of them. A goal has none.
    All,
    /// Those that could win within so many more moves, but for any that returns to its grandparent.
    Within(u64),
}

/// What came of a batch.
#[derive(Default)]
pub struct Expansion {
    /// The children that were made.
    pub made: u64,
    /// Those that were kept.
    pub kept: usize,
    /// The fewest moves that a child needed which was dropped for needing too many.
    pub least_cut: Option<u64>,
    /// Under [`Keep::Within`], the place of the first goal that was kept.
    pub goal: Option<usize>,
}

/// The positions of a plain search, ply by ply.
pub trait Plies<P: Puzzle> {
    /// Makes `roots` ply 0.
    fn load(&mut self, roots: &[Root<P>]);
    /// Replaces ply `ply + 1` with the children of `parents` of ply `ply`, parent by parent.
    fn expand(&mut self, ply: usize, parents: Range<usize>, keep: Keep) -> Expansion;
    /// A position.
    fn state(&self, ply: usize, place: usize) -> P::State;
    /// The place of a position's parent, and the move from there.
    fn step(&self, ply: usize, place: usize) -> (usize, P::Move);
    /// The memory that it takes.
    fn bytes(&self) -> usize;
}

/// What a plain search is for.
pub(super) trait Question {
    /// Which positions to keep at `depth`, or `None` to make none there.
    fn keep(&self, depth: usize) -> Option<Keep>;
    /// Whether to search a root, which is lost if it has no `cost_left`.
    fn admits(&mut self, depth: usize, cost_left: Option<u64>) -> bool;
    /// Takes in a batch of children at `depth`.
    fn note(&mut self, depth: usize, expansion: &Expansion);
}

/// The positions of one ply that still wait.
struct Frame {
    waiting: Range<usize>,
    /// The nodes that had been made when it was.
    born: u64,
}

pub(super) struct Plain<'a, P: Puzzle, Q> {
    question: Q,
    roots: Task<P>,
    base: usize,
    plies: Box<dyn Plies<P> + 'a>,
    frames: Vec<Frame>,
    /// A root that is already a goal.
    goal: Option<Line<P::Move>>,
    width: usize,
    made: u64,
    counter: NodeCounter,
    memory: Reservation,
}

impl<'a, P: Puzzle, Q: Question> Plain<'a, P, Q> {
    pub(super) fn new(
        puzzle: &'a P,
        mut question: Q,
        mut roots: Task<P>,
        monitor: &Monitor,
    ) -> Self {
        let base = roots.first().map_or(0, Root::depth);
        roots.retain(|Root { state, .. }| {
            question.admits(
                base,
                puzzle.bound(state).map(|bound| cost_left(puzzle, puzzle.is_goal(state), bound)),
            )
        });
        let seeks_goals = matches!(question.keep(base), Some(Keep::Within(_)));
        let goal = roots.iter().find(|root| seeks_goals && puzzle.is_goal(&root.state));
        let mut plies = puzzle.plies();
        plies.load(&roots);
        Self {
            question,
            base,
            plies,
            frames: vec![Frame { waiting: 0..roots.len(), born: 0 }],
            goal: goal.map(|root| root.line.clone()),
            roots,
            width: (BATCH_BYTES / state_bytes(puzzle)).clamp(1, BATCH),
            made: 0,
            counter: NodeCounter::new(monitor, puzzle).slower_by(CHEAPNESS),
            memory: monitor.reserve(),
        }
    }

    /// The root above a position, and the line to it.
    fn line_to(&self, ply: usize, mut place: usize) -> (&Root<P>, Line<P::Move>) {
        let mut moves = Vec::with_capacity(self.base + ply);
        for ply in (1..=ply).rev() {
            let (parent, mv) = self.plies.step(ply, place);
            moves.push(mv);
            place = parent;
        }
        let root = &self.roots[place];
        moves.extend(root.line.moves.iter().rev());
        moves.reverse();
        (root, Line { start: root.line.start, cost: moves.len() as u64, moves })
    }

    /// Gives away the last `count` waiting positions of `ply`.
    fn give(&mut self, ply: usize, count: usize) -> Task<P> {
        self.frames[ply].waiting.end -= count;
        let first = self.frames[ply].waiting.end;
        let root = |place| {
            let (root, line) = self.line_to(ply, place);
            let previous = match ply {
                0 => root.previous.clone(),
                _ => P::REPEATS.then(|| self.plies.state(ply - 1, self.plies.step(ply, place).0)),
            };
            Root { line, state: self.plies.state(ply, place), previous, ways: root.ways.clone() }
        };
        (first..first + count).map(root).collect()
    }

    fn first_waiting(&self) -> Option<usize> {
        self.frames.iter().position(|frame| !frame.waiting.is_empty())
    }
}

impl<P: Puzzle, Q: Question> Traversal<P, Q> for Plain<'_, P, Q> {
    fn advance(&mut self, _: &P, _: AnyOrder<P>) -> Event<P::Move> {
        if let Some(line) = self.goal.take() {
            return Event::Goal(line);
        }
        loop {
            let (ply, depth) = (self.frames.len().wrapping_sub(1), self.base + self.frames.len());
            let Some(Frame { waiting, .. }) = self.frames.last_mut() else {
                return Event::Finished;
            };
            let Some(keep) = self.question.keep(depth).filter(|_| !Range::is_empty(waiting)) else {
                self.frames.pop();
                continue;
            };
            if self.counter.is_due() {
                return Event::Paused;
            }
            // Equal batches fill lanes better than full ones and a remainder.
            let batches = waiting.len().div_ceil(self.counter.affordable(self.width));
            let parents = waiting.start..waiting.start + waiting.len().div_ceil(batches);
            waiting.start = parents.end;
            let expansion = self.plies.expand(ply, parents, keep);
            self.counter.add(expansion.made);
            self.made += expansion.made;
            self.question.note(depth, &expansion);
            // Each ceiling is a proven bound, so all goals lie at one depth, and this is the first.
            if let Some(goal) = expansion.goal {
                return Event::Goal(self.line_to(ply + 1, goal).1);
            }
            if self.question.keep(depth + 1).is_some() {
                self.frames.push(Frame { waiting: 0..expansion.kept, born: self.made });
            }
        }
    }

    fn check(&mut self, puzzle: &P) -> Result<(), Stop> {
        self.counter.check()?;
        let mut bytes = self.plies.bytes() + self.frames.len() * size_of::<Frame>();
        bytes += self.roots.len() * Root::bytes_at(self.base, puzzle);
        if self.counter.monitor().pauses() {
            // A pause turns each position that waits into a root, with a line of its own.
            let frames = self.frames.iter().zip(self.base..);
            bytes += frames
                .map(|(frame, depth)| frame.waiting.len() * Root::bytes_at(depth, puzzle))
                .sum::<usize>();
        }
        self.memory.resize(bytes)
    }

    fn split(&mut self, puzzle: &P) -> Option<Task<P>> {
        let ply = self.first_waiting()?;
        let waiting = self.frames[ply].waiting.len();
        let given = Root::share(waiting, ply + 1 == self.frames.len(), self.base + ply, puzzle);
        (given > 0).then(|| self.give(ply, given))
    }

    fn split_overdue(&mut self) -> Option<Task<P>> {
        let ply = self.first_waiting().filter(|&ply| ply + 1 < self.frames.len())?;
        let Frame { waiting, born } = &self.frames[ply];
        // Only a search for the first goal gains, since all work that comes after it is wasted.
        let seeks_goals = matches!(self.question.keep(self.base), Some(Keep::Within(_)));
        let count = (seeks_goals && self.made - born > OVERDUE).then_some(waiting.len())?;
        Some(self.give(ply, count))
    }

    fn split_all(&mut self) -> Vec<Task<P>> {
        let tasks =
            (0..self.frames.len()).rev().map(|ply| self.give(ply, self.frames[ply].waiting.len()));
        tasks.filter(|task| !task.is_empty()).collect()
    }

    fn finish(self: Box<Self>, _: &P) -> Q {
        self.question
    }
}
