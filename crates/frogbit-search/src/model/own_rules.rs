//! Pruning rules and bounds that a user adds to a ready-made puzzle.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::{Problem, View};

type Judge<Q> = dyn for<'a> Fn(&<Q as Problem>::View<'a>) -> Option<u32> + Send + Sync;

/// The closures that a [`Problem`] keeps for its users, and asks after its own pruning. Two are equal
/// only if one is a clone of the other.
pub struct OwnRules<Q: Problem + 'static>(Option<Arc<Judge<Q>>>);

impl<Q: Problem> OwnRules<Q> {
    /// These rules and `judge`, which gives a lower bound on the cost left, or `None` if all is lost.
    pub fn and(
        self,
        judge: impl for<'a> Fn(&Q::View<'a>) -> Option<u32> + Send + Sync + 'static,
    ) -> Self {
        Self(Some(match self.0 {
            None => Arc::new(judge),
            Some(first) => Arc::new(move |view| Some(first(view)?.max(judge(view)?))),
        }))
    }

    /// Whether there is no rule.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// The greater of `bound` and what the rules make of `view`. They are not asked about a win.
    #[inline]
    pub fn raise(&self, bound: u32, view: &Q::View<'_>) -> Option<u32> {
        match &self.0 {
            Some(judge) if !view.is_goal() => Some(judge(view)?.max(bound)),
            _ => Some(bound),
        }
    }

    fn address(&self) -> Option<*const ()> {
        self.0.as_ref().map(|judge| Arc::as_ptr(judge).cast())
    }
}

impl<Q: Problem> Default for OwnRules<Q> {
    fn default() -> Self {
        Self(None)
    }
}

impl<Q: Problem> Clone for OwnRules<Q> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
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
