//! The checks that run beside the clauses, for cycles, cuts and flow. The SAT solver accepts only one such *theory*, so
//! this joins them into one.

use batsat::{Lit, Theory, TheoryArg};

use super::cycles::Cycles;
use super::reach::Reach;
use super::spanning::Spanning;

pub(super) struct Theories {
    pub(super) cycles: Cycles,
    pub(super) reach: Reach,
    pub(super) spanning: Option<Spanning>,
}

impl Theories {
    pub(super) fn new(nodes: usize) -> Self {
        Self { cycles: Cycles::new(nodes), reach: Reach::new(nodes), spanning: None }
    }

    /// The dearer tests run now and then, and always if it `is_thorough`.
    fn check(&mut self, solver: &mut TheoryArg, is_thorough: bool) {
        self.cycles.check(solver);
        if solver.is_ok() {
            self.reach.check(solver, is_thorough);
        }
        if let Some(spanning) = self.spanning.as_mut().filter(|_| solver.is_ok()) {
            spanning.check(solver, is_thorough);
        }
    }
}

impl Theory for Theories {
    fn partial_check(&mut self, solver: &mut TheoryArg) {
        // The solver answers a conflict of one literal by asserting it, without a look at what holds
        // before the first decision. So a conflict that exists by then must be found by then.
        self.check(solver, self.n_levels() == 0);
    }

    fn final_check(&mut self, solver: &mut TheoryArg) {
        self.check(solver, true);
    }

    fn create_level(&mut self) {
        self.cycles.create_level();
        self.spanning.iter_mut().for_each(Spanning::create_level);
    }

    fn pop_levels(&mut self, count: usize) {
        self.cycles.pop_levels(count);
        self.spanning.iter_mut().for_each(|spanning| spanning.pop_levels(count));
    }

    fn n_levels(&self) -> usize {
        self.cycles.levels()
    }

    fn explain_propagation(&mut self, implied: Lit) -> &[Lit] {
        let deduced = self.spanning.as_mut().and_then(|spanning| spanning.reason(implied));
        deduced.unwrap_or_else(|| self.cycles.reason(implied))
    }
}
