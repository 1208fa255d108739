//! A heuristic or a whole solver that takes part.

use frogbit::kernel::Shape;
use frogbit::solver::{Answer, Maximising};
use frogbit::{
    Heuristic, Outcome, Problem, Puzzle, Report, Run, Search, Settings, Standard, Strategy,
};

use crate::Measure;
use crate::bounded::Bounded;

type Reply<Q> = Report<Answer<<Q as Problem>::Game>>;
type Solve<'a, Q> = dyn Fn(&Q, Measure, Option<Strategy>, &Settings) -> Reply<Q> + Sync + 'a;
type Adapt<'a, Q> = dyn Fn(&Q) -> Q + Sync + 'a;

/// A named contender. It is called through a pointer once for each run, never for a node.
#[must_use]
pub struct Entry<'a, Q: Problem> {
    pub(crate) name: String,
    pub(crate) solve: Box<Solve<'a, Q>>,
    pub(crate) kind: Kind,
    pub(crate) adapt: Option<Box<Adapt<'a, Q>>>,
    pub(crate) has_table: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Heuristic,
    Bound,
    BuiltIn,
    Solver,
}

impl<'a, Q: Problem> Entry<'a, Q> {
    /// `heuristic`, under `name`. It is run with each of the lab's strategies.
    pub fn new(name: impl Into<String>, heuristic: impl Heuristic<Q> + 'a) -> Self {
        Self::of(name, Kind::Heuristic, move |problem, measure, strategy, settings| {
            by_strategy(problem, &heuristic, measure, strategy, settings)
        })
    }

    /// A whole algorithm, whose settings hold its budget and its seed. It reports an `Outcome`, or a
    /// count. An answer that comes after the budget is spent does not count.
    ///
    /// ```
    /// use frogbit::paint::{Compact, Position};
    /// use frogbit::{Run, Strategy};
    /// use frogbit_lab::{Entry, Lab, suites};
    ///
    /// let beam_then_tree = Entry::solver("mine", |position: &Position, settings| {
    ///     let run = Run::start(settings);
    ///     let find = |strategy| run.find(position, &Compact::default(), strategy, None);
    ///     let quick = find(Strategy::Beam(4));
    ///     run.report(if quick.game().is_some() { quick } else { find(Strategy::DepthFirst) })
    /// });
    /// let lab = Lab::new(suites::starts("5".parse()?)?).enter(Entry::built_in("frogbit"));
    /// println!("{}", lab.enter(beam_then_tree).run()?.table());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solver<A: Into<Answer<Q::Game>>>(
        name: impl Into<String>,
        solve: impl Fn(&Q, &Settings) -> Report<A> + Sync + 'a,
    ) -> Self {
        Self::of(name, Kind::Solver, move |problem, _, _, settings| {
            solve(problem, settings).map(A::into)
        })
    }

    /// The puzzle's own solver with its defaults, such as `paint::solve`.
    pub fn built_in(name: impl Into<String>) -> Self {
        Self::of(name, Kind::BuiltIn, |problem, measure, _, settings| {
            built_in(problem, measure, settings)
        })
    }

    fn of(
        name: impl Into<String>,
        kind: Kind,
        solve: impl Fn(&Q, Measure, Option<Strategy>, &Settings) -> Reply<Q> + Sync + 'a,
    ) -> Self {
        Self { name: name.into(), solve: Box::new(solve), kind, adapt: None, has_table: true }
    }

    /// The same entry, searching what `adapt` makes of each instance: with a pruning rule off, say, or
    /// with one of your own. Its claims are rechecked on the instance as it was.
    pub fn adapting(self, adapt: impl Fn(&Q) -> Q + Sync + 'a) -> Self {
        Self { adapt: Some(Box::new(adapt)), ..self }
    }

    /// The same entry, with no transposition table.
    pub fn without_table(self) -> Self {
        Self { has_table: false, ..self }
    }
}

impl<'a, P: Puzzle> Entry<'a, P> {
    /// A lower bound on the cost left, in place of the puzzle's own. It gives a number, or an `Option` that is `None` for a lost
    /// position. [`Lab::enter_bound`](crate::Lab::enter_bound) has an example.
    pub fn bound<B: Into<Option<u32>>>(
        name: impl Into<String>,
        bound: impl Fn(&P, &P::State) -> B + Sync + 'a,
    ) -> Self {
        Self::of(name, Kind::Bound, move |puzzle, measure, strategy, settings| {
            let bounded = Bounded { puzzle, bound: |state: &P::State| bound(puzzle, state).into() };
            by_strategy(&bounded, &Standard, measure, strategy, settings)
        })
    }
}

fn by_strategy<Q: Problem>(
    problem: &Q,
    heuristic: &impl Heuristic<Q>,
    measure: Measure,
    strategy: Option<Strategy>,
    settings: &Settings,
) -> Reply<Q> {
    let run = Run::start(settings);
    let find = |strategy, ceiling| run.find(problem, heuristic, strategy, ceiling);
    run.report(match (measure, strategy) {
        (Measure::Count, _) => run.count(problem).into(),
        (Measure::Score, _) => {
            let width = if let Some(Strategy::Beam(width)) = strategy { Some(width) } else { None };
            run.maximise(
                problem,
                heuristic,
                Maximising { width, ..Maximising::default() },
                |_, _| {},
            )
            .into()
        }
        (Measure::Game, Some(strategy)) => find(strategy, None).into(),
        (Measure::Game, None) => run.solve(problem, heuristic, None).into(),
        (Measure::Proof | Measure::Length, Some(strategy)) => {
            improve(problem, |ceiling| find(strategy, ceiling)).into()
        }
        (Measure::Proof | Measure::Length, None) => run.shortest(problem, heuristic, None).into(),
    })
}

pub(crate) fn built_in<Q: Problem>(problem: &Q, measure: Measure, settings: &Settings) -> Reply<Q> {
    let search = Search::new(problem).settings(settings.clone());
    match measure {
        Measure::Game => search.solve().map(Answer::Game),
        Measure::Proof | Measure::Length => search.shortest().map(Answer::Game),
        Measure::Score => search.maximise().map(Answer::Game),
        Measure::Count => search.count().map(Answer::Count),
    }
}

/// Branch and bound: `find` looks for ever shorter games, until there is none or it is stopped.
fn improve<Q: Problem>(
    problem: &Q,
    find: impl Fn(Option<usize>) -> Outcome<Q::Game>,
) -> Outcome<Q::Game> {
    let mut best = find(None);
    // Where moves have costs, a ceiling on their number proves nothing.
    while let Outcome::Solved { game, proven: proven @ false } = &mut best
        && Shape::of(&*problem.puzzle()).has_unit_costs
    {
        match game
            .as_ref()
            .len()
            .checked_sub(1)
            .map_or(Outcome::Unsolvable, |most| find(Some(most)))
        {
            Outcome::Unsolvable => *proven = true,
            Outcome::Stopped { .. } => break,
            shorter => best = shorter,
        }
    }
    best
}
