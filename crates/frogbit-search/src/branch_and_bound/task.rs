//! One share of the tree. It is searched by recursion, which can be *suspended*: each level then leaves a frame that says where it
//! was. That happens when a turn ends, at a better game, and before the thread's stack grows deep.

use std::ops::Range;

use crate::puzzle::{Line, Objective, Shape, is_hopeless, same_state};
use crate::{Puzzle, Stop};

/// The most levels of a recursion, and the most bytes of their positions.
const MOST_LEVELS: usize = 64;
const STACK_BYTES: usize = 1 << 15;

pub(super) struct Rules<'a, P> {
    pub(super) puzzle: &'a P,
    pub(super) objective: Objective,
    pub(super) max_length: usize,
}

/// A position on the way down.
#[derive(Clone)]
struct Frame<S> {
    state: S,
    loss: u64,
    /// The numbers of the moves that wait. The one before them leads to the next frame.
    waiting: Range<u32>,
}

#[repr(align(128))]
pub(super) struct Task<P: Puzzle> {
    start: usize,
    frames: Vec<Frame<P::State>>,
    /// What its last turn came to.
    pub(super) made: u64,
    pub(super) game: Option<Line>,
    pub(super) result: Result<(), Stop>,
}

impl<P: Puzzle> Task<P> {
    /// All the games from the `start` with this number and `state`.
    pub(super) fn new(puzzle: &P, start: usize, state: P::State, loss: u64) -> Self {
        Self::of(start, vec![Frame { waiting: 0..puzzle.mobility(&state), state, loss }])
    }

    fn of(start: usize, frames: Vec<Frame<P::State>>) -> Self {
        Self { start, frames, made: 0, game: None, result: Ok(()) }
    }

    pub(super) fn is_finished(&self) -> bool {
        self.frames.is_empty()
    }

    pub(super) fn bytes(&self, shape: Shape) -> usize {
        self.frames.capacity() * (size_of::<Frame<P::State>>() + shape.heap_bytes)
    }

    /// Makes about so many `nodes`, and notes the best game whose loss is within `ceiling`.
    pub(super) fn search(
        &mut self,
        rules: &Rules<P>,
        nodes: u64,
        mut ceiling: u64,
    ) -> Result<(), Stop> {
        let &Rules { puzzle, objective, max_length } = rules;
        let (mut suspended, levels) =
            (Vec::new(), (STACK_BYTES / size_of::<P::State>().max(1)).clamp(1, MOST_LEVELS));
        while self.made < nodes
            && let Some(Frame { state, loss, waiting }) = self.frames.pop()
        {
            if waiting.is_empty() {
                continue;
            }
            let moves_left = max_length - self.frames.len();
            let mut descent = Descent {
                puzzle,
                objective,
                ceiling,
                nodes_left: (nodes - self.made) as i64,
                may_go_deeper: moves_left > levels,
                above: &self.frames,
                suspended: &mut suspended,
                result: Ok(()),
            };
            descent.visit(
                &Level { state: &state, parent: None },
                loss,
                waiting,
                levels.min(moves_left),
            );
            self.made = nodes.saturating_add_signed(-descent.nodes_left);
            descent.result?;
            let better = Some(descent.ceiling).filter(|&lowered| lowered < ceiling);
            self.frames.extend(suspended.drain(..).rev());
            if let Some(lowered) = better {
                let moves = self.frames[..self.frames.len() - 1]
                    .iter()
                    .map(|frame| frame.waiting.start - 1)
                    .collect();
                (self.game, ceiling) =
                    (Some(Line { start: self.start, moves, cost: lowered + 1 }), lowered);
            }
        }
        Ok(())
    }

    /// Gives away the later half of the waiting moves nearest the root, if it has others left.
    pub(super) fn split(&mut self) -> Option<Self> {
        let deepest = self.frames.len().checked_sub(1)?;
        let can_give = |(depth, frame): (usize, &Frame<_>)| {
            frame.waiting.len() > usize::from(depth == deepest)
        };
        let depth = self.frames.iter().enumerate().position(can_give)?;
        let mut frames = self.frames[..=depth].to_vec();
        let middle = frames[depth].waiting.start.midpoint(frames[depth].waiting.end);
        (self.frames[depth].waiting.end, frames[depth].waiting.start) = (middle, middle);
        Some(Self::of(self.start, frames))
    }
}

/// A position of the recursion, with those before it.
struct Level<'a, S> {
    state: &'a S,
    parent: Option<&'a Self>,
}

/// A recursion from one frame.
struct Descent<'a, P: Puzzle> {
    puzzle: &'a P,
    objective: Objective,
    /// The most loss of a game that is wanted.
    ceiling: u64,
    nodes_left: i64,
    /// Whether games may be longer than its levels.
    may_go_deeper: bool,
    /// The frames before its first position, and those that it has left, the deepest first.
    above: &'a [Frame<P::State>],
    suspended: &'a mut Vec<Frame<P::State>>,
    result: Result<(), Stop>,
}

impl<P: Puzzle> Descent<'_, P> {
    /// Searches the `wanted` moves of a position, to so many `levels`. Returns whether it was suspended.
    #[inline(never)]
    fn visit(
        &mut self,
        level: &Level<P::State>,
        loss: u64,
        wanted: Range<u32>,
        levels: usize,
    ) -> bool {
        let (mut listed, mut suspended_after) = (0, None);
        self.puzzle.moves(
            level.state,
            #[inline(always)]
            |mv| {
                if suspended_after.is_none()
                    && wanted.contains(&listed)
                    && self.play(level, loss, mv, levels - 1)
                {
                    suspended_after = Some(listed);
                }
                listed += 1;
            },
        );
        suspended_after
            .inspect(|&number| self.suspend(level.state, loss, number + 1..listed.min(wanted.end)))
            .is_some()
    }

    /// Searches the games that go on by `mv`, and then to so many more `levels`. Returns whether it was suspended.
    #[inline(always)]
    fn play(&mut self, level: &Level<P::State>, loss: u64, mv: P::Move, levels: usize) -> bool {
        let Self { puzzle, objective, .. } = *self;
        // The symmetry of a position says nothing about the path to it.
        if !P::REPEATS && puzzle.multiplicity(level.state, mv) == 0 {
            return false;
        }
        let state = &puzzle.play(level.state, mv);
        self.nodes_left -= 1;
        let loss = match objective.loss_after(puzzle, loss, (level.state, mv, state)) {
            Ok(loss) => loss,
            Err(stop) => {
                self.result = Err(stop);
                return true;
            }
        };
        let is_goal = puzzle.is_goal(state);
        if !P::STOPS_ANYWHERE && puzzle.bound(state).is_none()
            || is_hopeless(loss, objective.most_to_come(puzzle, state, is_goal), self.ceiling)
            || P::REPEATS && self.has_passed(level, state)
        {
            return false;
        }
        let is_better = (is_goal || P::STOPS_ANYWHERE) && loss <= self.ceiling;
        if is_better || levels == 0 || self.nodes_left <= 0 {
            return self.pause_at(
                state,
                loss,
                is_better,
                !is_goal && (levels > 0 || self.may_go_deeper),
            );
        }
        !is_goal
            && self.visit(
                &Level { state, parent: P::REPEATS.then_some(level) },
                loss,
                0..u32::MAX,
                levels,
            )
    }

    /// Suspends it at `state`, unless that neither ends a better game nor lets one go on.
    #[cold]
    fn pause_at(&mut self, state: &P::State, loss: u64, is_better: bool, goes_on: bool) -> bool {
        if is_better {
            self.ceiling = loss - 1;
        }
        if is_better || goes_on {
            self.suspend(state, loss, 0..if goes_on { self.puzzle.mobility(state) } else { 0 });
        }
        is_better || goes_on
    }

    #[cold]
    fn suspend(&mut self, state: &P::State, loss: u64, waiting: Range<u32>) {
        self.suspended.push(Frame { state: state.clone(), loss, waiting });
    }

    fn has_passed(&self, level: &Level<P::State>, state: &P::State) -> bool {
        let recent =
            std::iter::successors(Some(level), |level| level.parent).map(|level| level.state);
        recent
            .chain(self.above.iter().rev().map(|frame| &frame.state))
            .any(|earlier| same_state(self.puzzle, earlier, state))
    }
}
