//! The searches that visit every game: counting, perft and the longest game.

use std::borrow::Borrow;
use std::fmt::Display;

use frogbit_parallel::checkpoint::{Checkpoint, CheckpointError};
use frogbit_parallel::{Tree, Work, depth_first};
use frogbit_search::dfs::{CountGames, Longest, Perft, Plan, Root, SimplePaths};
use frogbit_search::layered::count_games;
use frogbit_search::{
    BigUint, Form, Line, Monitor, Problem, Puzzle, PuzzleVisitor, Stop, Total, Visitor,
};

use crate::{Halt, LongRun, Run, Shard};

impl Run {
    /// Counts the winning games. Where positions repeat, it counts the games that never come back
    /// to one. It counts in layers while each position keeps to one, and else depth first.
    pub fn count<Q: Problem>(&self, problem: &Q) -> Total<BigUint> {
        self.specialise(problem, AnyCounter(self))?
    }

    /// A depth-first count, as a long run. The counts of all the shards add up to the whole. `subject`
    /// must name the problem exactly, since it tells its checkpoint from others.
    pub fn count_long<Q: Problem>(
        &self,
        problem: &Q,
        (long, subject): (&LongRun, &dyn Display),
    ) -> Result<Total<BigUint>, CheckpointError> {
        let checkpoint = self.checkpoint(problem, "count by dfs", (long, subject))?;
        let counted =
            self.specialise(problem, Counter { run: self, shard: long.shard, checkpoint });
        Halt::sort(counted.map_err(Halt::from).flatten())
    }

    /// The number of games of 0, 1, ... `depth` moves.
    pub fn perft<Q: Problem>(&self, problem: &Q, depth: u16) -> Total<Vec<u64>> {
        self.perft_long(problem, depth, (&LongRun::default(), &""))
            .expect("only a checkpoint can fail")
    }

    /// [`Run::perft`] as a long run, in the way of [`Run::count_long`].
    pub fn perft_long<Q: Problem>(
        &self,
        problem: &Q,
        depth: u16,
        (long, subject): (&LongRun, &dyn Display),
    ) -> Result<Total<Vec<u64>>, CheckpointError> {
        // Perft ignores a user's rules.
        let checkpoint = long.checkpoint_of(&format!("perft to depth {depth}"), subject)?;
        let perft = PerftTo(Counter { run: self, shard: long.shard, checkpoint }, depth.into());
        let room = self.check_setup(problem).map_err(Halt::from);
        Halt::sort(room.and_then(|()| problem.specialise_for_perft(perft)))
    }

    /// A longest game that never comes back to a position, or `None` if no game wins.
    pub fn longest<Q: Problem>(&self, problem: &Q) -> Total<Option<Q::Game>> {
        let line = self.specialise(problem, LongestGame(self))??;
        self.monitor().note_game(line.as_ref().map(|line| (line.cost, line.start)));
        Ok(line.map(|line| line.moves.into()))
    }
}

struct Counter<'a> {
    run: &'a Run,
    shard: Option<Shard>,
    checkpoint: Option<Checkpoint>,
}

impl Counter<'_> {
    #[inline(never)]
    fn depth_first<P: Puzzle>(self, puzzle: &P) -> Result<BigUint, Halt> {
        let Self { run, shard, mut checkpoint } = self;
        // The symmetry of a position says nothing about the path to it, which a game must avoid.
        let folds = !P::REPEATS;
        let work = Work::resume(
            puzzle,
            CountGames::new(run.monitor()),
            checkpoint.as_ref(),
            run.monitor(),
            |answer| {
                let tasks = match shard {
                    Some(shard) => shard.tasks(puzzle, Tree::Games { folds }, run.monitor())?.0,
                    None => vec![Root::starts(puzzle, run.monitor())?],
                };
                Ok(Work { answer, tasks })
            },
        )?;
        let plan = Plan {
            batched: true,
            symmetry: folds,
            duplicates: run.duplicates(puzzle),
            ..Plan::default()
        };
        Ok(work.finish(puzzle, None, &plan, checkpoint.as_mut(), run.context())?.0.total)
    }
}

impl<'q, Q: Problem> Visitor<'q, Q> for Counter<'_> {
    type Output = Result<BigUint, Halt>;

    fn visit<P: Form<Q> + 'q>(self, puzzle: impl Borrow<P> + 'q) -> Self::Output {
        self.depth_first::<P>(puzzle.borrow())
    }
}

struct AnyCounter<'a>(&'a Run);

impl<'q, Q: Problem> Visitor<'q, Q> for AnyCounter<'_> {
    type Output = Total<BigUint>;

    fn visit<P: Form<Q> + 'q>(self, puzzle: impl Borrow<P> + 'q) -> Self::Output {
        let (Self(run), puzzle): (_, &P) = (self, puzzle.borrow());
        let one_by_one =
            || SimplePaths::new(puzzle, usize::MAX, run.monitor())?.count(puzzle, None);
        let in_batches =
            || Halt::unsaved(Counter { run, shard: None, checkpoint: None }.depth_first(puzzle));
        if !run.has_table() {
            return in_batches();
        }
        match count_games(puzzle, run, run.monitor()) {
            Ok(Some(count)) => Ok(count),
            Ok(None) if P::REPEATS => or_in_less_memory(one_by_one(), in_batches),
            // A batch for each move takes much memory where games are very long.
            Ok(None) => or_in_less_memory(in_batches(), one_by_one),
            Err(stop) => or_in_less_memory(Err(stop), in_batches),
        }
    }
}

fn or_in_less_memory(
    count: Total<BigUint>,
    other: impl FnOnce() -> Total<BigUint>,
) -> Total<BigUint> {
    if count == Err(Stop::Memory) { other() } else { count }
}

struct PerftTo<'a>(Counter<'a>, usize);

impl PuzzleVisitor for PerftTo<'_> {
    type Output = Result<Vec<u64>, Halt>;

    fn monitor(&self) -> &Monitor {
        self.0.run.monitor()
    }

    #[inline(never)]
    fn visit<P: Puzzle>(self, puzzle: &P) -> Self::Output {
        let Self(Counter { run, shard, mut checkpoint }, depth) = self;
        let _scratch = run.reserve_scratch(puzzle)?;
        let work = Work::resume(
            puzzle,
            Perft::to_depth(depth),
            checkpoint.as_ref(),
            run.monitor(),
            |mut answer| {
                let (tasks, above) = match shard {
                    Some(shard) => shard.tasks(puzzle, Tree::Whole { depth }, run.monitor())?,
                    None => {
                        let roots = Root::starts(puzzle, run.monitor())?;
                        let starts = roots.len() as u64;
                        (vec![roots], vec![starts])
                    }
                };
                // The games down to the split belong to the first shard.
                if shard.is_none_or(|shard| shard.index() == 0) {
                    answer.by_depth = above;
                }
                Ok(Work { answer, tasks })
            },
        )?;
        let finished =
            work.finish(puzzle, None, &Plan::default(), checkpoint.as_mut(), run.context())?;
        let mut by_depth = finished.0.by_depth;
        by_depth.resize(depth + 1, 0);
        Ok(by_depth)
    }
}

struct LongestGame<'a>(&'a Run);

impl<'q, Q: Problem> Visitor<'q, Q> for LongestGame<'_> {
    type Output = Total<Option<Line<Q::Move>>>;

    fn visit<P: Form<Q> + 'q>(self, puzzle: impl Borrow<P> + 'q) -> Self::Output {
        let (Self(run), puzzle): (_, &P) = (self, puzzle.borrow());
        let mut roots = Root::starts(puzzle, run.monitor())?;
        let plan = Plan {
            batched: true,
            symmetry: !P::REPEATS,
            duplicates: run.duplicates(puzzle),
            ..Plan::default()
        };
        let longest_below = |roots: &[Root<P>]| {
            let searched = depth_first(
                puzzle,
                None,
                Longest::default(),
                vec![roots.to_vec()],
                &plan,
                run.context(),
            );
            searched.stop.map_or(Ok(searched.answer.length), Err)
        };
        let Some(length) = longest_below(&roots)? else { return Ok(None) };
        // With the length known, follow the first move that keeps it. The table makes that cheap.
        loop {
            let mut first = 0;
            while first + 1 < roots.len() && longest_below(&roots[first..=first])? != Some(length) {
                first += 1;
            }
            let root = roots.swap_remove(first);
            if root.depth() == length {
                return Ok(Some(root.line));
            }
            roots.clear();
            puzzle.moves(&root.state, |mv| roots.push(root.after(puzzle, mv, run.monitor())));
            run.monitor().check_uninterrupted()?;
        }
    }
}
