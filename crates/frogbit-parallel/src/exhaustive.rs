//! The searches that visit every game: counting, perft and the longest game.

use std::borrow::Borrow;

use frogbit_search::walk::{Count, Longest, Perft, Plan, Root};
use frogbit_search::{BigUint, Form, Problem, Total, Unordered, Visitor};
use smallvec::SmallVec;

use crate::Run;
use crate::split::walk;

impl Run {
    /// Counts the winning games, depth first. Where positions repeat, it counts the games that
    /// never come back to one.
    pub fn count<Q: Problem>(&self, problem: &Q) -> Total<BigUint> {
        problem.specialise(Counter(self))
    }

    /// A longest game that never comes back to a position, or `None` if no game wins.
    pub fn longest<Q: Problem>(&self, problem: &Q) -> Total<Option<Q::Game>> {
        Ok(problem.specialise(LongestGame(self))?.map(Q::Game::from))
    }

    /// The number of games of 0, 1, ... `depth` moves.
    pub fn perft<Q: Problem>(&self, problem: &Q, depth: u16) -> Total<Vec<u64>> {
        problem.specialise(PerftTo(self, depth.into()))
    }
}

struct Counter<'a>(&'a Run);

impl<'q, Q: Problem> Visitor<'q, Q> for Counter<'_> {
    type Output = Total<BigUint>;

    fn visit<P: Form<Q> + 'q>(self, puzzle: impl Borrow<P> + 'q) -> Self::Output {
        let (Self(run), puzzle): (_, &P) = (self, puzzle.borrow());
        let root = Root::start(puzzle, run.monitor());
        let recall = run.recall(puzzle, &root.state);
        let plan = Plan { batched: true, symmetry: true, recall, ..Plan::default() };
        let walked =
            walk(puzzle, &Unordered, Count::new(run.monitor()), vec![vec![root]], &plan, run);
        walked.stop.map_or(Ok(walked.answer.total), Err)
    }
}

struct PerftTo<'a>(&'a Run, usize);

impl<'q, Q: Problem> Visitor<'q, Q> for PerftTo<'_> {
    type Output = Total<Vec<u64>>;

    fn visit<P: Form<Q> + 'q>(self, puzzle: impl Borrow<P> + 'q) -> Self::Output {
        let (Self(run, depth), puzzle): (_, &P) = (self, puzzle.borrow());
        let tasks = vec![vec![Root::start(puzzle, run.monitor())]];
        let plan = Plan { batched: true, ..Plan::default() };
        let walked = walk(puzzle, &Unordered, Perft::to_depth(depth), tasks, &plan, run);
        let mut by_depth = walked.answer.by_depth;
        by_depth.resize(depth + 1, 0);
        by_depth[0] = 1;
        walked.stop.map_or(Ok(by_depth), Err)
    }
}

struct LongestGame<'a>(&'a Run);

impl<'q, Q: Problem> Visitor<'q, Q> for LongestGame<'_> {
    type Output = Total<Option<Vec<Q::Move>>>;

    fn visit<P: Form<Q> + 'q>(self, puzzle: impl Borrow<P> + 'q) -> Self::Output {
        let (Self(run), puzzle): (_, &P) = (self, puzzle.borrow());
        let mut line = Root::start(puzzle, run.monitor());
        let recall = run.recall(puzzle, &line.state);
        let plan = Plan { batched: true, symmetry: !P::REPEATS, recall, ..Plan::default() };
        let longest_below = |root: &Root<P>| {
            let walked =
                walk(puzzle, &Unordered, Longest::default(), vec![vec![root.clone()]], &plan, run);
            walked.stop.map_or(Ok(walked.answer.length), Err)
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
