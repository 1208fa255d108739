//! Depth-first branch and bound, for the best score or the most moves. It is generic, so that its inner loop can be a plain
//! recursion on a puzzle's own states.
//!
//! The tree is split into a fixed number of tasks, which all take one turn in a *round*. A task hears of the others' games only
//! between rounds. So threads change neither the nodes nor the game.

mod task;

use self::task::{Rules, Task};
use crate::layered::Threads;
use crate::puzzle::{Line, Objective, Shape, starts};
use crate::{Monitor, Puzzle, Reservation, Stop};

/// The tasks of a round, and so the most threads that it can use.
const TASKS: usize = 32;

/// An exhaustive search that can be paused.
pub trait AnyBranchAndBound {
    /// Goes on for about so many `nodes`, and replaces `best` by any better game. Returns whether it has met them all.
    fn run(&mut self, nodes: u64, best: &mut Option<Line>) -> Result<bool, Stop>;
}

/// The search of a puzzle's games that never come back to a position.
pub struct BranchAndBound<'a, P: Puzzle> {
    rules: Rules<'a, P>,
    /// The starts that are yet to be searched, with their numbers, the first one last. `None` before the search begins.
    starts: Option<Vec<(usize, P::State)>>,
    tasks: Vec<Task<P>>,
    threads: &'a dyn Threads,
    monitor: &'a Monitor,
    memory: Reservation,
}

impl<'a, P: Puzzle> BranchAndBound<'a, P> {
    /// A search for the best game by `objective`, of at most `max_length` moves.
    pub fn new(
        puzzle: &'a P,
        objective: Objective,
        max_length: Option<usize>,
        threads: &'a dyn Threads,
        monitor: &'a Monitor,
    ) -> Self {
        let rules = Rules { puzzle, objective, max_length: max_length.unwrap_or(usize::MAX) };
        Self { rules, starts: None, tasks: Vec::new(), threads, monitor, memory: monitor.reserve() }
    }

    /// Adds tasks until there are enough: from starts while there are any, and then by splitting the others.
    fn refill(&mut self, best: &mut Option<Line>) -> Result<(), Stop> {
        let Rules { puzzle, objective, max_length } = self.rules;
        let starts = match &mut self.starts {
            Some(starts) => starts,
            none => {
                none.insert(starts(puzzle, self.monitor)?.into_iter().enumerate().rev().collect())
            }
        };
        self.tasks.retain(|task| !task.is_finished());
        while self.tasks.len() < TASKS
            && let Some((start, state)) = starts.pop()
        {
            let (loss, is_goal) = (objective.loss_of(0), puzzle.is_goal(&state));
            if !P::STOPS_ANYWHERE && puzzle.bound(&state).is_none() {
                continue;
            }
            if (is_goal || P::STOPS_ANYWHERE) && best.as_ref().is_none_or(|best| loss < best.cost) {
                *best = Some(Line { cost: loss, ..Line::from_start(start) });
            }
            if !is_goal && max_length > 0 {
                self.tasks.push(Task::new(puzzle, start, state, loss));
            }
        }
        let mut place = 0;
        while place < self.tasks.len() && self.tasks.len() < TASKS {
            let other = self.tasks[place].split();
            self.tasks.extend(other);
            place += 1;
        }
        Ok(())
    }
}

impl<P: Puzzle> AnyBranchAndBound for BranchAndBound<'_, P> {
    fn run(&mut self, mut nodes: u64, best: &mut Option<Line>) -> Result<bool, Stop> {
        let (shape, monitor) = (Shape::of(self.rules.puzzle), self.monitor);
        loop {
            self.refill(best)?;
            if self.tasks.is_empty() || nodes == 0 {
                return Ok(self.tasks.is_empty());
            }
            monitor.check()?;
            let turn = nodes
                .min(monitor.allowance().nodes.unwrap_or(nodes))
                .div_ceil(TASKS as u64)
                .min(shape.nodes_for_a_check());
            self.memory.resize(self.tasks.iter().map(|task| task.bytes(shape)).sum())?;
            let (rules, ceiling) =
                (&self.rules, best.as_ref().map_or(i64::MAX as u64, |best| best.cost - 1));
            (&self.threads).for_each(&mut self.tasks, |task| {
                task.result =
                    monitor.check_deadline().and_then(|()| task.search(rules, turn, ceiling));
            });
            for task in &mut self.tasks {
                let (made, game) = (std::mem::take(&mut task.made), task.game.take());
                monitor.add_nodes(made);
                nodes = nodes.saturating_sub(made);
                *best = best.take().into_iter().chain(game).min_by_key(|game| game.cost);
            }
            self.tasks.iter().try_for_each(|task| task.result)?;
        }
    }
}
