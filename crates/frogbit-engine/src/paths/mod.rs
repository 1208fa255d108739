//! A complete search for paths that follows no order of moves, by a SAT solver.
//!
//! Clause learning goes to wherever the conflicts are, so it meets a hopeless pocket first, which a
//! search in the order of play meets last. The caller's clauses must give each node at most two
//! links. A cycle is refused as it forms. [`Paths::visit_all`] asks for one path or cycle through every node.
//!
//! ```
//! use frogbit_engine::paths::Paths;
//! use frogbit_engine::{Run, Settings};
//!
//! let run = Run::start(&Settings::default());
//! let mut paths = Paths::new(3, 100, &run);
//! let sides = [(0, 1), (1, 2), (2, 0)].map(|(one, other)| paths.link(one, other));
//! paths.between(2, 3, &sides)?;
//! assert!(paths.solve(u64::MAX)?);
//! assert_eq!(sides.iter().filter(|&&side| paths.holds(side)).count(), 2);
//! # Ok::<(), frogbit_engine::Undecided>(())
//! ```

mod budget;
mod cycles;
mod reach;
mod spanning;
mod theories;

use std::ops::Not;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use batsat::{Lit, Solver, SolverInterface, SolverOpts, lbool};
use frogbit_search::Stop;

use self::budget::{Budget, clause_bytes};
use self::spanning::Spanning;
pub use self::spanning::{Refutation, Span};
use self::theories::Theories;
use crate::Attempt;
use crate::Run;
use crate::Undecided::{GaveUp, Stopped};

/// What the solver keeps for a choice, and what the theories keep for a link.
const CHOICE_BYTES: usize = 160;
const LINK_BYTES: usize = 64;
/// What a [`Span`] adds to each link, and to each node.
const SPAN_BYTES: usize = 128;
/// The solver makes passes over all its clauses that cannot be stopped. From this size on they take
/// long enough to hold up a limit.
const LARGE_BYTES: usize = 64 << 20;
/// How often the limits are looked at while a large solver works.
const POLL: Duration = Duration::from_millis(5);
/// Up to this many choices, a limit on their number is written as a clause for each subset.
const FEW: usize = 10;

/// A choice, or with `!` its opposite. [The module](self) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice(Lit);

impl Not for Choice {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// Choices, some of which link two nodes, and clauses over them. [The module](self) has an example.
pub struct Paths {
    solver: Solver<Budget>,
    theories: Theories,
    /// Whether [`Paths::visit_all`] was called.
    is_spanned: bool,
    clause: Vec<Lit>,
}

impl Paths {
    /// No choice yet, among so many `nodes`. The search restarts after `patience` conflicts, or a
    /// multiple of that.
    pub fn new(nodes: usize, patience: u16, run: &Run) -> Self {
        let mut budget = Budget::new(nodes, run.monitor());
        budget.charge(nodes * CHOICE_BYTES);
        // A long memory of where the conflicts were keeps the search in the pocket that is hard.
        let options = SolverOpts {
            var_decay: 0.99,
            restart_first: patience.max(1).into(),
            ..SolverOpts::default()
        };
        Self {
            solver: Solver::new(options, budget),
            theories: Theories::new(nodes),
            is_spanned: false,
            clause: Vec::new(),
        }
    }

    /// A new choice.
    pub fn choice(&mut self) -> Choice {
        self.solver.cb_mut().charge(CHOICE_BYTES);
        Choice(Lit::new(self.solver.new_var_default(), true))
    }

    /// A new choice that links two nodes.
    pub fn link(&mut self, one: usize, other: usize) -> Choice {
        assert!(!self.is_spanned, "every link must be made before `visit_all`");
        let choice = self.choice();
        self.solver.cb_mut().charge(LINK_BYTES);
        self.theories.cycles.watch(choice.0, [one as u32, other as u32]);
        self.leads(one, other, choice);
        choice
    }

    /// Says that `choice` leads from one node to another. Unlike a link it may lie on a cycle.
    pub fn leads(&mut self, from: usize, to: usize, choice: Choice) {
        self.theories.reach.exits[from].push((to as u32, choice.0));
    }

    /// The choices that hold must lead from `root` to each of the `targets` whose own choice does not.
    /// A link leads from its first node to its second.
    pub fn reaches(&mut self, root: usize, targets: impl IntoIterator<Item = (usize, Choice)>) {
        let reach = &mut self.theories.reach;
        reach.root = root as u32;
        reach.targets = targets.into_iter().map(|(node, excuse)| (node as u32, excuse.0)).collect();
    }

    /// The links that hold must make one path or one cycle that visits every node. It gives each node its two links, so no
    /// other clause need do that. Call it once, after the last link is made and before the first search.
    ///
    /// For a path it returns a choice for each node, which holds if that is an end.
    ///
    /// ```
    /// use frogbit_engine::paths::{Paths, Span};
    /// use frogbit_engine::{Run, Settings};
    ///
    /// // The Petersen graph has a path through all its nodes, but no such cycle.
    /// for (span, exists) in [(Span::Path(&[]), true), (Span::Cycle, false)] {
    ///     let mut paths = Paths::new(10, 100, &Run::start(&Settings::default()));
    ///     for node in 0..5 {
    ///         paths.link(node, (node + 1) % 5);
    ///         paths.link(node, node + 5);
    ///         paths.link(node + 5, (node + 2) % 5 + 5);
    ///     }
    ///     paths.visit_all(span)?;
    ///     assert_eq!(paths.solve(u64::MAX)?, exists);
    /// }
    /// # Ok::<(), frogbit_engine::Undecided>(())
    /// ```
    pub fn visit_all(&mut self, span: Span) -> Result<Vec<Choice>, Stop> {
        assert!(!std::mem::replace(&mut self.is_spanned, true), "`visit_all` may be called once");
        let nodes = self.theories.cycles.nodes();
        let (loops, links): (Vec<_>, Vec<_>) =
            self.theories.cycles.links().partition(|(_, [one, other])| one == other);
        loops.into_iter().try_for_each(|(link, _)| self.any([Choice(!link)]))?;
        let (mut choices, links): (Vec<_>, Vec<_>) = links.into_iter().unzip();
        let ends: Vec<_> =
            (0..nodes).filter(|_| span != Span::Cycle).map(|_| self.choice()).collect();
        self.solver.cb_mut().charge((nodes + links.len()) * SPAN_BYTES);
        if span.is_trivial(nodes) {
            return ends.iter().try_for_each(|&end| self.any([end])).map(|()| ends);
        }
        let pairs = Vec::from_iter(links.iter().map(|link| link.map(|node| node as usize)));
        if span.refutation(nodes, &pairs, &self.solver.cb().monitor)?.is_some() {
            return self.any([]).map(|()| ends);
        }
        match span {
            Span::Cycle => self.theories.cycles.exempt(0),
            Span::Path(fixed) => fixed.iter().try_for_each(|&node| self.any([ends[node]]))?,
        }
        choices.extend(ends.iter().map(|end| end.0));
        let spanning = Spanning::new(span, nodes, &links, choices);
        for choices in spanning.choices_by_node() {
            self.between(2, 2, &Vec::from_iter(choices.into_iter().map(Choice)))?;
        }
        self.theories.spanning = Some(spanning);
        Ok(ends)
    }

    /// At least one of `choices` holds.
    pub fn any(&mut self, choices: impl IntoIterator<Item = Choice>) -> Result<(), Stop> {
        self.clause.clear();
        self.clause.extend(choices.into_iter().map(|choice| choice.0));
        self.solver.cb_mut().charge(clause_bytes(&self.clause));
        self.solver.add_clause_reuse(&mut self.clause);
        self.check()
    }

    /// Fails if a limit was met while choices or clauses were added. Adding a clause does so too.
    pub fn check(&self) -> Result<(), Stop> {
        self.solver.cb().stop.get().map_or(Ok(()), Err)
    }

    /// From `least` to `most` of `choices` hold. Both should be small.
    pub fn between(&mut self, least: usize, most: usize, choices: &[Choice]) -> Result<(), Stop> {
        if least > choices.len() {
            return self.any([]);
        }
        if choices.len() <= FEW {
            let opposites: Vec<_> = choices.iter().map(|&choice| !choice).collect();
            self.each_subset(&opposites, most + 1, &mut Vec::new())?;
            return self.each_subset(choices, choices.len() + 1 - least, &mut Vec::new());
        }
        // A sequential counter: choice `n` of a row says that more than `n` of those so far hold.
        let mut before: Vec<Choice> = Vec::new();
        for &choice in choices {
            let after: Vec<_> =
                (0..(before.len() + 1).min(least.max(most + 1))).map(|_| self.choice()).collect();
            for (count, &more) in after.iter().enumerate() {
                let (had, had_fewer) =
                    (before.get(count).copied(), count.checked_sub(1).map(|fewer| before[fewer]));
                had.iter().try_for_each(|&had| self.any([!had, more]))?;
                self.any([!choice, more].into_iter().chain(had_fewer.map(Not::not)))?;
                [Some(choice), had_fewer]
                    .into_iter()
                    .flatten()
                    .try_for_each(|needed| self.any([!more, needed].into_iter().chain(had)))?;
            }
            before = after;
        }
        before.iter().take(least).try_for_each(|&enough| self.any([enough]))?;
        before.get(most).map_or(Ok(()), |&too_many| self.any([!too_many]))
    }

    /// A clause for each way to add `len` of `choices` to those that are `taken`.
    fn each_subset(
        &mut self,
        choices: &[Choice],
        len: usize,
        taken: &mut Vec<Choice>,
    ) -> Result<(), Stop> {
        if len == 0 {
            return self.any(taken.iter().copied());
        }
        for place in 0..(choices.len() + 1).saturating_sub(len) {
            taken.push(choices[place]);
            self.each_subset(&choices[place + 1..], len - 1, taken)?;
            taken.pop();
        }
        Ok(())
    }

    /// Whether the clauses can all hold, with no cycle but one that [`Paths::visit_all`] asks for. After so many `conflicts` it gives up,
    /// and the next call goes on with what it has learnt.
    pub fn solve(&mut self, conflicts: u64) -> Attempt<bool> {
        self.solver.cb_mut().conflicts_left = conflicts;
        self.check()?;
        let answer = if self.is_large() {
            self.solve_aside()?
        } else {
            self.solver.solve_limited_th(&mut self.theories, &[])
        };
        match answer {
            answer if answer == lbool::UNDEF => {
                Err(self.solver.cb().stop.get().map_or(GaveUp, Stopped))
            }
            answer => Ok(answer == lbool::TRUE),
        }
    }

    fn is_large(&self) -> bool {
        self.solver.cb().bytes >= LARGE_BYTES && cfg!(not(target_family = "wasm"))
    }

    /// Solves on another thread, which is left to end by itself if time is up or the run is cancelled.
    fn solve_aside(&mut self) -> Result<lbool, Stop> {
        let (mut solver, mut theories) = self.take();
        let (sender, finished) = channel();
        let solve = move || {
            let answer = solver.solve_limited_th(&mut theories, &[]);
            drop(sender.send((answer, solver, theories)));
        };
        let thread = std::thread::Builder::new().spawn(solve).or(Err(Stop::Memory))?;
        loop {
            match finished.recv_timeout(POLL) {
                Ok((answer, solver, theories)) => {
                    (self.solver, self.theories) = (solver, theories);
                    return Ok(answer);
                }
                Err(RecvTimeoutError::Timeout) => self.solver.cb().monitor.check_unless_saved()?,
                Err(RecvTimeoutError::Disconnected) => {
                    std::panic::resume_unwind(thread.join().expect_err("it sent no answer"))
                }
            }
        }
    }

    /// Takes the solver, and leaves one that is stopped for good.
    fn take(&mut self) -> (Solver<Budget>, Theories) {
        let budget = Budget::new(0, &self.solver.cb().monitor);
        budget.stop.set(Some(Stop::Cancelled));
        (
            std::mem::replace(&mut self.solver, Solver::new(SolverOpts::default(), budget)),
            std::mem::replace(&mut self.theories, Theories::new(0)),
        )
    }

    /// Whether `choice` holds in the solution that was just found.
    pub fn holds(&self, choice: Choice) -> bool {
        self.solver.value_lit(choice.0) == lbool::TRUE
    }
}

impl Drop for Paths {
    fn drop(&mut self) {
        if self.is_large() {
            let parts = self.take();
            self.solver.cb().monitor.discard(parts);
        }
    }
}
