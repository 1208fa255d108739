//! A heuristic that takes part.

use frogbit::{Heuristic, Outcome, Problem, Run, Strategy};

type Search<'a, Q> = dyn Fn(&Run, &Q, Strategy) -> Outcome<<Q as Problem>::Game> + Sync + 'a;
type Adapt<'a, Q> = dyn Fn(&Q) -> Q + Sync + 'a;

/// A named heuristic. It is called through a pointer once for each run, never for a node.
#[must_use]
pub struct Entry<'a, Q: Problem> {
    pub(crate) name: String,
    pub(crate) search: Box<Search<'a, Q>>,
    pub(crate) adapt: Option<Box<Adapt<'a, Q>>>,
    pub(crate) has_table: bool,
}

impl<'a, Q: Problem> Entry<'a, Q> {
    /// `heuristic`, under `name`.
    pub fn new(name: impl Into<String>, heuristic: impl Heuristic<Q> + 'a) -> Self {
        let search = move |run: &Run, problem: &Q, strategy| {
            run.find(problem, &heuristic, strategy, usize::MAX)
        };
        Self { name: name.into(), search: Box::new(search), adapt: None, has_table: true }
    }

    /// The same entry, searching what `adapt` makes of each instance: with a pruning rule off, say.
    pub fn adapting(self, adapt: impl Fn(&Q) -> Q + Sync + 'a) -> Self {
        Self { adapt: Some(Box::new(adapt)), ..self }
    }

    /// The same entry, with no transposition table.
    pub fn without_table(self) -> Self {
        Self { has_table: false, ..self }
    }
}
