//! The searches that visit every game: counting, perft and the longest game.

use std::borrow::Borrow;
use std::fmt::Display;

use frogbit_parallel::checkpoint::CheckpointError;
use frogbit_parallel::{Tree, Work, depth_first};
use frogbit_search::dfs::{CountGames, Longest, Perft, Plan, Root};
use frogbit_search::{BigUint, Form, Problem, Total, Visitor};
use smallvec::SmallVec;

use crate::{Halt, LongRun, Run};

impl Run {
    /// Counts the winning games, depth first. Where positions repeat, it counts the games that
    /// never come back to one.
    pub fn count<Q: Problem>(&self, problem: &Q) -> Total<BigUint> {
        let counter = Counter { run: self, long: &LongRun::default(), subject: &"" };
        Halt::unsaved(self.specialise(problem, counter)?)
    }

    /// [`Run::count`] as a long run. The counts of all the shards add up to the whole. `subject`
    /// must name the problem exactly, since it tells its checkpoint from others.
    pub fn count_long<Q: Problem>(
        &self,
        problem: &Q,
        (long, subject): (&LongRun, &dyn Display),
    ) -> Result<Total<BigUint>, CheckpointError> {
        let counted = self.specialise(problem, Counter { run: self, long, subject });
        Halt::sort(counted.map_err(Halt::from).flatten())
    }

    /// The number of games of 0, 1, ... `depth` moves.
    pub fn perft<Q: Problem>(&self, problem: &Q, depth: u16) -> Total<Vec<u64>> {
        let counter = Counter { run: self, long: &LongRun::default(), subject: &"" };
        Halt::unsaved(self.specialise(problem, PerftTo(counter, depth.into()))?)
    }

    /// [`Run::perft`] as a long run, in the way of [`Run::count_long`].
    pub fn perft_long<Q: Problem>(
        &self,
        problem: &Q,
        depth: u16,
        (long, subject): (&LongRun, &dyn Display),
    ) -> Result<Total<Vec<u64>>, CheckpointError> {
        let perft = PerftTo(Counter { run: self, long, subject }, depth.into());
        Halt::sort(self.specialise(problem, perft).map_err(Halt::from).flatten())
    }

    /// A longest game that never comes back to a position, or `None` if no game wins.
    pub fn longest<Q: Problem>(&self, problem: &Q) -> Total<Option<Q::Game>> {
        Ok(self.specialise(problem, LongestGame(self))??.map(Q::Game::from))
    }
}

struct Counter<'a> {
    run: &'a Run,
    long: &'a LongRun,
    subject: &'a dyn Display,
}

impl<'q, Q: Problem> Visitor<'q, Q> for Counter<'_> {
    type Output = Result<BigUint, Halt>;

    fn visit<P: Form<Q> + 'q>(self, puzzle: impl Borrow<P> + 'q) -> Self::Output {
        let (Self { run, long, subject }, puzzle): (_, &P) = (self, puzzle.borrow());
        let mut checkpoint = long.checkpoint_of("count by dfs", subject)?;
        let work =
            Work::resume(puzzle, CountGames::new(run.monitor()), checkpoint.as_ref(), |answer| {
                let tasks = match long.shard {
                    Some(shard) => shard.tasks(puzzle, Tree::Games, run.monitor())?.0,
                    None => vec![vec![Root::start(puzzle, run.monitor())]],
                };
                Ok(Work { answer, tasks })
            })?;
        let plan = Plan {
            batched: true,
            symmetry: true,
            duplicates: run.duplicates(puzzle, &puzzle.start()),
            ..Plan::default()
        };
        Ok(work.finish(puzzle, None, &plan, checkpoint.as_mut(), run.context())?.0.total)
    }
}

struct PerftTo<'a>(Counter<'a>, usize);

impl<'q, Q: Problem> Visitor<'q, Q> for PerftTo<'_> {
    type Output = Result<Vec<u64>, Halt>;

    fn visit<P: Form<Q> + 'q>(self, puzzle: impl Borrow<P> + 'q) -> Self::Output {
        let (Self(Counter { run, long, subject }, depth), puzzle): (_, &P) =
            (self, puzzle.borrow());
        let mut checkpoint = long.checkpoint_of(&format!("perft to depth {depth}"), subject)?;
        let work =
            Work::resume(puzzle, Perft::to_depth(depth), checkpoint.as_ref(), |mut answer| {
                let (tasks, above) = match long.shard {
                    Some(shard) => shard.tasks(puzzle, Tree::Whole { depth }, run.monitor())?,
                    None => (vec![vec![Root::start(puzzle, run.monitor())]], vec![1]),
                };
                // The games down to the split belong to the first shard.
                if long.shard.is_none_or(|shard| shard.index() == 0) {
                    answer.by_depth = above;
                }
                Ok(Work { answer, tasks })
            })?;
        let plan = Plan { batched: true, ..Plan::default() };
        let mut by_depth =
            work.finish(puzzle, None, &plan, checkpoint.as_mut(), run.context())?.0.by_depth;
        by_depth.resize(depth + 1, 0);
        Ok(by_depth)
    }
}

struct LongestGame<'a>(&'a Run);

impl<'q, Q: Problem> Visitor<'q, Q> for LongestGame<'_> {
    type Output = Total<Option<Vec<Q::Move>>>;

    fn visit<P: Form<Q> + 'q>(self, puzzle: impl Borrow<P> + 'q) -> Self::Output {
        let (Self(run), puzzle): (_, &P) = (self, puzzle.borrow());
        let mut line = Root::start(puzzle, run.monitor());
        let duplicates = run.duplicates(puzzle, &line.state);
        let plan = Plan { batched: true, symmetry: !P::REPEATS, duplicates, ..Plan::default() };
        let longest_below = |root: &Root<P>| {
            let searched = depth_first(
                puzzle,
                None,
                Longest::default(),
                vec![vec![root.clone()]],
                &plan,
                run.context(),
            );
            searched.stop.map_or(Ok(searched.answer.length), Err)
        };
        let Some(length) = longest_below(&line)? else { return Ok(None) };
        // With the length known, follow the first move that keeps it. The table makes that cheap.
        while line.path.len() < length {
            let mut moves = SmallVec::<[P::Move; 8]>::new();
            puzzle.moves(&line.state, |mv| moves.push(mv));
            for mv in moves {
                let child = line.after(puzzle, mv, run.monitor());
                if longest_below(&child)? == Some(length) {
                    line = child;
                    break;
                }
            }
        }
        Ok(Some(line.path))
    }
}
