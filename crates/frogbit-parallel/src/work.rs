//! A depth-first search as a list of subtrees, which a checkpoint can hold.

use std::io;

use frogbit_search::dfs::{Answer, Plan, Root, Task};
use frogbit_search::{AnyOrder, BigUint, Line, Monitor, Puzzle, Stop};

use crate::checkpoint::{Checkpoint, Writer};
use crate::saved::Saved;
use crate::split::{Searched, depth_first};
use crate::{Halt, Pool};

/// An answer, and the first game if the question seeks one.
type Finished<Q, M> = (Q, Option<Line<M>>);

/// An answer so far, and the work that is left.
pub struct Work<P: Puzzle, Q> {
    /// The answer so far.
    pub answer: Q,
    /// The subtrees that are left.
    pub tasks: Vec<Task<P>>,
}

impl<P: Puzzle, Q: Answer<P> + Saved> Work<P, Q> {
    /// The work that `checkpoint` saved, or else what `begin` gives.
    pub fn resume(
        puzzle: &P,
        question: Q,
        checkpoint: Option<&Checkpoint>,
        monitor: &Monitor,
        begin: impl FnOnce(Q) -> Result<Self, Stop>,
    ) -> Result<Self, Halt> {
        let Some(mut from) = checkpoint.map(Checkpoint::open).transpose()?.flatten() else {
            return Ok(begin(question)?);
        };
        let (answer, mut tasks, mut path) =
            (question.load(&mut from)?, Vec::new(), Path::new(puzzle));
        let (mut bytes, mut memory) = (0, monitor.reserve());
        for index in 0..from.below(usize::MAX)? {
            monitor.check_at(index)?;
            let start = if from.format() == 1 { 0 } else { from.below(path.starts.len())? };
            path.restart(start)?;
            path.truncate(from.below(path.states.len())?);
            for _ in 0..from.number()? {
                let moves = path.moves(puzzle);
                monitor.check_uninterrupted()?;
                path.push(puzzle, moves[from.below(moves.len())?]);
            }
            let root = path.root(from.big()?);
            bytes += Root::bytes_of(std::slice::from_ref(&root), puzzle);
            memory.resize(bytes)?;
            Root::enlist(root, &mut tasks);
        }
        Ok(Self { answer, tasks })
    }

    /// Each root is its start, the moves that it shares with the one before, and then its own, by
    /// their places in [`Puzzle::moves`].
    fn save(&self, puzzle: &P, to: &mut Writer) -> io::Result<()> {
        self.answer.save(to)?;
        to.number(self.tasks.iter().map(Vec::len).sum::<usize>() as u64)?;
        let mut path = Path::new(puzzle);
        self.tasks.iter().flatten().try_for_each(|Root { line, ways, .. }| {
            path.restart(line.start)?;
            let shared =
                path.line.moves.iter().zip(&line.moves).take_while(|(old, new)| old == new).count();
            path.truncate(shared);
            [line.start, shared, line.moves.len() - shared]
                .iter()
                .try_for_each(|&number| to.number(number as u64))?;
            for &mv in &line.moves[shared..] {
                to.number(
                    path.moves(puzzle).iter().take_while(|&&other| other != mv).count() as u64
                )?;
                path.push(puzzle, mv);
            }
            to.big(ways)
        })
    }

    /// Does the work, pausing to save it whenever `checkpoint` is due, and at the end.
    pub fn finish(
        mut self,
        puzzle: &P,
        order: AnyOrder<P>,
        plan: &Plan,
        checkpoint: Option<&mut Checkpoint>,
        (pool, monitor): (Pool, &Monitor),
    ) -> Result<Finished<Q, P::Move>, Halt> {
        let Some(checkpoint) = checkpoint else {
            let Searched { answer, game, stop, .. } =
                depth_first(puzzle, order, self.answer, self.tasks, plan, (pool, monitor));
            return stop
                .filter(|_| game.is_none())
                .map_or(Ok((answer, game)), |stop| Err(stop.into()));
        };
        loop {
            let Searched { answer, game, stop, mut left } = depth_first(
                puzzle,
                order,
                self.answer,
                self.tasks,
                plan,
                (pool, &monitor.until(checkpoint.due())),
            );
            monitor.check_uninterrupted()?;
            let is_done = left.is_empty();
            // A game is saved as the last root, where it is found again unless an earlier one is.
            left.extend(game.clone().and_then(|line| {
                let state = line.states(puzzle).last()?;
                Some(vec![Root { line, state, previous: None, ways: 1u8.into() }])
            }));
            self = Self { answer, tasks: left };
            // A save plays every line again. If that is interrupted, the last file must stay.
            let saved = checkpoint.save(|to| {
                self.save(puzzle, to)?;
                monitor.check_uninterrupted().map_err(io::Error::other)
            });
            monitor.check_uninterrupted()?;
            saved?;
            match stop {
                _ if is_done => return Ok((self.answer, game)),
                Some(Stop::Memory) => return Err(Stop::Memory.into()),
                _ => monitor.check()?,
            }
        }
    }
}

/// A line of play, with every position on it and its cost.
struct Path<P: Puzzle> {
    starts: Vec<P::State>,
    line: Line<P::Move>,
    states: Vec<(P::State, u64)>,
}

impl<P: Puzzle> Path<P> {
    fn new(puzzle: &P) -> Self {
        Self {
            starts: puzzle.starts().into_iter().collect(),
            line: Line::from_start(usize::MAX),
            states: Vec::new(),
        }
    }

    /// Goes back to `start`, unless the line already begins there.
    fn restart(&mut self, start: usize) -> io::Result<()> {
        if self.line.start != start {
            let state = self.starts.get(start).ok_or(io::ErrorKind::InvalidData)?;
            (self.line, self.states) = (Line::from_start(start), vec![(state.clone(), 0)]);
        }
        Ok(())
    }

    fn truncate(&mut self, moves: usize) {
        self.line.moves.truncate(moves);
        self.states.truncate(moves + 1);
        self.line.cost = self.states[moves].1;
    }

    fn last(&self) -> &P::State {
        &self.states[self.line.moves.len()].0
    }

    fn moves(&self, puzzle: &P) -> smallvec::SmallVec<[P::Move; 8]> {
        let mut moves = smallvec::SmallVec::new();
        puzzle.moves(self.last(), |mv| moves.push(mv));
        moves
    }

    fn push(&mut self, puzzle: &P, mv: P::Move) {
        let state = self.line.play(puzzle, &self.states[self.line.moves.len()].0, mv);
        self.states.push((state, self.line.cost));
    }

    fn root(&self, ways: BigUint) -> Root<P> {
        let previous =
            self.states.iter().rev().nth(1).filter(|_| P::REPEATS).map(|(state, _)| state.clone());
        Root { line: self.line.clone(), state: self.last().clone(), previous, ways }
    }
}
