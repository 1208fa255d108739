//! Refusing a cut between the root and a node that the path must visit.
//!
//! Without it, the solver could learn that a sealed region has no path only by trying them all.

use batsat::{Lit, TheoryArg, lbool};

/// A flood fill costs as much as several decisions, so it follows only one in so many.
const PERIOD: u32 = 32;

/// The links by their direction, and the nodes that they must lead to.
#[derive(Default)]
pub(super) struct Reach {
    pub(super) root: u32,
    /// Each node, with the choice that excuses it.
    pub(super) targets: Vec<(u32, Lit)>,
    /// For each node, its links and the nodes that they lead to.
    pub(super) exits: Vec<Vec<(u32, Lit)>>,
    calls: u32,
    is_reached: Vec<bool>,
    reached: Vec<u32>,
}

impl Reach {
    pub(super) fn new(nodes: usize) -> Self {
        Self { exits: vec![Vec::new(); nodes], is_reached: vec![false; nodes], ..Self::default() }
    }

    /// Raises a conflict if a target that is not excused is cut off.
    pub(super) fn check(&mut self, solver: &mut TheoryArg, is_thorough: bool) {
        self.calls = self.calls.wrapping_add(1);
        if self.targets.is_empty() || !is_thorough && !self.calls.is_multiple_of(PERIOD) {
            return;
        }
        let Self { root, targets, exits, is_reached, reached, .. } = self;
        let fails = |choice: Lit| solver.value(choice.var()) == lbool::from(!choice.sign());
        is_reached.fill(false);
        reached.clear();
        reached.push(*root);
        is_reached[*root as usize] = true;
        let mut next = 0;
        while let Some(&node) = reached.get(next) {
            for &(to, link) in &exits[node as usize] {
                if !is_reached[to as usize] && !fails(link) {
                    is_reached[to as usize] = true;
                    reached.push(to);
                }
            }
            next += 1;
        }
        let is_beyond = |&&(node, _): &&(u32, Lit)| !is_reached[node as usize];
        if let Some(&(_, excuse)) =
            targets.iter().filter(is_beyond).find(|&&(_, excuse)| fails(excuse))
        {
            let cut = reached.iter().flat_map(|&node| &exits[node as usize]).filter(is_beyond);
            let clause: Vec<_> = cut.map(|&(_, link)| link).chain([excuse]).collect();
            solver.raise_conflict(&clause, false);
        }
    }
}
