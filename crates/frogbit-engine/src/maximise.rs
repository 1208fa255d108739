//! The search for the best score or the most moves.
//!
//! Beams find the games. A proof comes from a beam that dropped nothing, or from branch and bound, which takes turns with them.

use frogbit_search::branch_and_bound::{AnyBranchAndBound, BranchAndBound};
use frogbit_search::layered::Beam;
use frogbit_search::puzzle::{Line, Objective, nth_move};
use frogbit_search::{Heuristic, Monitor, Noted, Outcome, Problem, Puzzle, Stop};

use crate::Undecided::{self, GaveUp, Stopped};
use crate::query::{Lent, Query, length_limit};
use crate::widening::{Effort, Incumbent, Widening, recorded_beam, widen};
use crate::{Attempt, Run};

/// The tree is within reach if its estimate is at most so many times the last beam's nodes, and so many times what the limits
/// still allow. The estimate comes from the beam's best positions, so it is often many times too high, and
/// the tree's nodes are cheaper than a beam's.
const WITHIN_REACH_OF_BEAM: f64 = 8192.0;
const WITHIN_REACH_OF_LIMITS: f64 = 256.0;
/// Otherwise branch and bound gets one node for so many of the beam's, in case the estimate is wrong.
const SMALL_SHARE: u64 = 64;
/// A turn within reach looks at what it has spent at least about so often.
const SLICES: u64 = 16;

/// How a search for the best score or the most moves goes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Maximising {
    /// Whether it counts the moves, whatever they score.
    pub is_by_length: bool,
    /// The most moves that a game may have.
    pub max_length: Option<usize>,
    /// The width of its only beam. By default it widens.
    pub width: Option<usize>,
}

impl Run {
    /// Looks for the game with the best score, of those that never come back to a position. It shows each better game and
    /// its score to `on_game`. At a limit it gives the best so far, and the report has its score.
    pub fn maximise<Q: Problem, H: Heuristic<Q>>(
        &self,
        problem: &Q,
        heuristic: &H,
        how: Maximising,
        mut on_game: impl FnMut(&Q::Game, i64),
    ) -> Outcome<Q::Game> {
        let objective = if how.is_by_length { Objective::Length } else { Objective::Score };
        let (puzzle, max_length) = (&*problem.puzzle(), length_limit(how.max_length));
        let mut tree = BranchAndBound::new(puzzle, objective, max_length, self, self.monitor());
        let show = &mut |line: &Line, score| on_game(&problem.game(line), score);
        let mut best = Best {
            objective,
            line: None,
            tree: &mut tree,
            has_had_half: false,
            show,
            monitor: self.monitor(),
        };
        let query = Query::new(problem, Lent(heuristic), max_length, self);
        let ended = query.map_err(Stopped).and_then(|query| best.search(query, how.width));
        let Some(line) = best.line else {
            self.monitor().note_game(None);
            return Outcome::of(ended.map(|()| None).map_err(Undecided::reason), true);
        };
        let is_sound = bounds_hold(puzzle, &line, objective);
        if !is_sound {
            self.monitor().refute_bound();
        }
        self.monitor().note_game(Some(Noted {
            start: line.start,
            cost: None,
            score: Some(objective.value_of(line.cost)),
        }));
        self.monitor().note_cut_short(if let Err(Stopped(stop)) = ended {
            Some(stop)
        } else {
            None
        });
        Outcome::Solved { game: problem.game(&line), proven: ended.is_ok() && is_sound }
    }
}

/// The best game so far, and the search that may prove it.
struct Best<'a> {
    objective: Objective,
    line: Option<Line>,
    tree: &'a mut dyn AnyBranchAndBound,
    /// Whether the tree has already had half of what the limits allowed.
    has_had_half: bool,
    show: &'a mut dyn FnMut(&Line, i64),
    monitor: &'a Monitor,
}

impl Best<'_> {
    fn search(&mut self, query: Query, width: Option<usize>) -> Attempt<()> {
        let (objective, run) = (self.objective, query.run.clone());
        if let Some(width) = width {
            let beam = Beam { width, objective, ..Beam::default() };
            let (found, _) = recorded_beam(&query, beam, None, self.monitor.allowance(), &run);
            let ended =
                if found.is_complete() { Ok(()) } else { Err(found.stop.map_or(GaveUp, Stopped)) };
            found.game.into_iter().for_each(|line| self.keep(line));
            return ended;
        }
        match widen(&[query], Widening { objective, ..Widening::default() }, self, &run) {
            // No wider beam can help, so the tree has all the rest. Its turns end now and then, to show its games.
            Err(GaveUp | Stopped(Stop::Memory)) => run.take_turns(
                Run::efforts(1 << 16, 1.1),
                &mut [&mut |nodes| self.search_tree(nodes as u64)],
            ),
            ended => ended,
        }
    }

    fn keep(&mut self, line: Line) {
        let score = self.objective.value_of(line.cost);
        (self.show)(&line, score);
        self.monitor.scored(score);
        self.line = Some(line);
    }

    fn search_tree(&mut self, nodes: u64) -> Attempt<()> {
        let mut best = self.line.clone();
        let has_ended = self.tree.run(nodes, &mut best);
        best.filter(|best| Some(best) != self.line.as_ref())
            .into_iter()
            .for_each(|line| self.keep(line));
        if has_ended? { Ok(()) } else { Err(GaveUp) }
    }
}

impl Incumbent<Line> for Best<'_> {
    fn value(&self) -> Option<i64> {
        self.line.as_ref().map(|line| self.objective.value_of(line.cost))
    }

    fn improve(&mut self, line: Line, _: i64) {
        self.keep(line);
    }

    fn prove(&mut self, Effort { nodes, tree, nodes_left }: Effort) -> Attempt<()> {
        let is_within_reach =
            tree <= (WITHIN_REACH_OF_BEAM * nodes as f64).min(WITHIN_REACH_OF_LIMITS * nodes_left);
        if !is_within_reach || self.has_had_half {
            return self.search_tree(nodes / SMALL_SHARE);
        }
        // It may take half of what is left. Only the clock can tell how many of its cheaper nodes that is.
        let (allowance, began) = (self.monitor.allowance(), self.monitor.stats());
        let slice = (tree.min(nodes_left) as u64).div_ceil(SLICES).max(1);
        loop {
            let (turn, now) = (self.search_tree(slice), self.monitor.stats());
            let made = now.nodes - began.nodes;
            self.has_had_half = allowance.share(made, now.elapsed - began.elapsed) >= 0.5;
            if turn != Err(GaveUp) || made as f64 >= tree || self.has_had_half {
                return turn;
            }
        }
    }
}

/// Whether the upper bound at each position of `line` allows the score of the rest of it.
fn bounds_hold<P: Puzzle>(puzzle: &P, line: &Line, objective: Objective) -> bool {
    const REPEATABLE: &str = "a puzzle has the same starts, moves and scores each time";
    let mut state = puzzle.starts().into_iter().nth(line.start).expect(REPEATABLE);
    let mut loss = objective.loss_of(0);
    line.moves.iter().all(|&number| {
        let to_come = loss as i64 - line.cost as i64;
        let holds =
            objective.most_to_come(puzzle, &state, false).is_none_or(|most| most >= to_come);
        let mv = nth_move(puzzle, &state, number).expect(REPEATABLE);
        let child = puzzle.play(&state, mv);
        loss = objective.loss_after(puzzle, loss, (&state, mv, &child)).expect(REPEATABLE);
        state = child;
        holds
    })
}
