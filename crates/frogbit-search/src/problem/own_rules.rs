//! Pruning rules and bounds that a user adds to a ready-made puzzle.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::{Problem, View};

type Judge<Q> = dyn for<'a> Fn(&<Q as Problem>::View<'a>) -> Option<u32> + Send + Sync;

/// What a checkpoint can record of the rules that a user added to a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RulesName<'a> {
    /// There are no such rules.
    NoRules,
    /// They have no name, so nothing tells them from other rules.
    Unnamed,
    /// The name that the user gave them.
    Named(&'a str),
}

/// The closures that a [`Problem`] keeps for its users, and asks after its own pruning. Two are equal
/// only if one is a clone of the other.
pub struct OwnRules<Q: Problem + 'static> {
    judge: Option<Arc<Judge<Q>>>,
    name: Option<Arc<str>>,
}

impl<Q: Problem> OwnRules<Q> {
    /// These rules and `judge`, which gives a lower bound on the cost left, or `None` if all is lost.
    /// Together they have no name yet.
    pub fn and(
        self,
        judge: impl for<'a> Fn(&Q::View<'a>) -> Option<u32> + Send + Sync + 'static,
    ) -> Self {
        let judge: Arc<Judge<Q>> = match self.judge {
            None => Arc::new(judge),
            Some(first) => Arc::new(move |view| Some(first(view)?.max(judge(view)?))),
        };
        Self { judge: Some(judge), name: None }
    }

    /// The same rules, under `name`.
    pub fn named(self, name: &str) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// What a checkpoint can record of them.
    pub fn name(&self) -> RulesName<'_> {
        match &self.name {
            _ if self.is_empty() => RulesName::NoRules,
            None => RulesName::Unnamed,
            Some(name) => RulesName::Named(name),
        }
    }

    /// Whether there is no rule.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.judge.is_none()
    }

    /// The greater of `bound` and what the rules make of `view`. They are not asked about a win.
    #[inline]
    pub fn raise(&self, bound: u32, view: &Q::View<'_>) -> Option<u32> {
        match &self.judge {
            Some(judge) if !view.is_goal() => Some(judge(view)?.max(bound)),
            _ => Some(bound),
        }
    }

    fn address(&self) -> Option<*const ()> {
        self.judge.as_ref().map(|judge| Arc::as_ptr(judge).cast())
    }
}

impl<Q: Problem> Default for OwnRules<Q> {
    fn default() -> Self {
        Self { judge: None, name: None }
    }
}

impl<Q: Problem> Clone for OwnRules<Q> {
    fn clone(&self) -> Self {
        Self { judge: self.judge.clone(), name: self.name.clone() }
    }
}

impl<Q: Problem> PartialEq for OwnRules<Q> {
    fn eq(&self, other: &Self) -> bool {
        self.address() == other.address()
    }
}

impl<Q: Problem> Eq for OwnRules<Q> {}

impl<Q: Problem> Hash for OwnRules<Q> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.address().hash(hasher);
    }
}

impl<Q: Problem> fmt::Debug for OwnRules<Q> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.is_empty() { "none" } else { "some" })
    }
}
