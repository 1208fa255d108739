//! A depth-first search as a list of subtrees, which a checkpoint can hold.

use std::io;

use frogbit_search::dfs::{Fold, Plan, Root, Task};
use frogbit_search::{AnyOrder, Monitor, Puzzle, Stop};

use crate::checkpoint::{Checkpoint, Writer};
use crate::saved::Saved;
use crate::split::{Searched, depth_first};
use crate::{Halt, Pool};

/// An answer, and the first game if the fold seeks one.
type Finished<Q, M> = (Q, Option<Vec<M>>);

/// An answer so far, and the work that is left.
pub struct Work<P: Puzzle, Q> {
    /// The answer so far.
    pub answer: Q,
    /// The subtrees that are left.
    pub tasks: Vec<Task<P>>,
}

impl<P: Puzzle, Q: Fold<P> + Saved> Work<P, Q> {
    /// The work that `checkpoint` saved, or else what `begin` gives.
    pub fn resume(
        puzzle: &P,
        fold: Q,
        checkpoint: Option<&Checkpoint>,
        begin: impl FnOnce(Q) -> Result<Self, Stop>,
    ) -> Result<Self, Halt> {
        let Some(mut from) = checkpoint.map(Checkpoint::open).transpose()?.flatten() else {
            return Ok(begin(fold)?);
        };
        let (answer, mut tasks, mut line) = (fold.load(&mut from)?, Vec::new(), Line::new(puzzle));
        for _ in 0..from.number()? {
            line.truncate(from.below(line.states.len())?);
            for _ in 0..from.number()? {
                let moves = line.moves(puzzle);
                line.push(puzzle, moves[from.below(moves.len())?]);
            }
            let root = Root {
                path: line.path.clone(),
                state: line.states[line.path.len()].clone(),
                ways: from.big()?,
            };
            Root::enlist(root, &mut tasks);
        }
        Ok(Self { answer, tasks })
    }

    /// Each root is the moves that it shares with the one before, and then its own, by their
    /// places in [`Puzzle::moves`].
    fn save(&self, puzzle: &P, to: &mut Writer) -> io::Result<()> {
        self.answer.save(to)?;
        to.number(self.tasks.iter().map(Vec::len).sum::<usize>() as u64)?;
        let mut line = Line::new(puzzle);
        self.tasks.iter().flatten().try_for_each(|root| {
            let shared =
                line.path.iter().zip(&root.path).take_while(|(old, new)| old == new).count();
            line.truncate(shared);
            to.number(shared as u64)?;
            to.number((root.path.len() - shared) as u64)?;
            for &mv in &root.path[shared..] {
                to.number(
                    line.moves(puzzle).iter().take_while(|&&other| other != mv).count() as u64
                )?;
                line.push(puzzle, mv);
            }
            to.big(&root.ways)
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
            left.extend(game.clone().map(|path| {
                let state = path.iter().fold(puzzle.start(), |state, &mv| puzzle.play(&state, mv));
                vec![Root { path, state, ways: 1u8.into() }]
            }));
            self = Self { answer, tasks: left };
            checkpoint.save(|to| self.save(puzzle, to))?;
            match stop {
                _ if is_done => return Ok((self.answer, game)),
                Some(Stop::Memory) => return Err(Stop::Memory.into()),
                _ => monitor.check()?,
            }
        }
    }
}

/// A line of play, with every position on it.
struct Line<P: Puzzle> {
    path: Vec<P::Move>,
    states: Vec<P::State>,
}

impl<P: Puzzle> Line<P> {
    fn new(puzzle: &P) -> Self {
        Self { path: Vec::new(), states: vec![puzzle.start()] }
    }

    fn truncate(&mut self, moves: usize) {
        self.path.truncate(moves);
        self.states.truncate(moves + 1);
    }

    fn moves(&self, puzzle: &P) -> smallvec::SmallVec<[P::Move; 8]> {
        let mut moves = smallvec::SmallVec::new();
        puzzle.moves(&self.states[self.path.len()], |mv| moves.push(mv));
        moves
    }

    fn push(&mut self, puzzle: &P, mv: P::Move) {
        self.states.push(puzzle.play(&self.states[self.path.len()], mv));
        self.path.push(mv);
    }
}
