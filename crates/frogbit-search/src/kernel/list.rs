//! A kernel's list of positions, in the puzzle's own types.

use super::inheritance::Inheritance;
use super::{Node, Request};
use crate::puzzle::{Child, has_unit_costs};
use crate::{Children, MAX_COST, Monitor, Puzzle, Stop};

pub(super) struct List<P: Puzzle> {
    /// It holds all the positions, of which the last are the children of the last batch.
    pub(super) children: Children<P>,
    /// The first `batch_len` are the parents of that batch.
    pub(super) batch: Vec<P::State>,
    pub(super) batch_len: usize,
    /// Their costs so far. Where every move costs 1, the first is that of all.
    pub(super) costs: Vec<u64>,
    /// Their places, if they are in this list and something needs to know.
    places: Vec<u32>,
    pub(super) inheritance: Inheritance,
    /// The moves that a beam keeps in place of positions.
    pub(super) moves: Vec<P::Move>,
}

impl<P: Puzzle> List<P> {
    /// A state that owns memory is dear to copy. So it changes places with a spare one while it is a parent.
    const LENDS: bool = std::mem::needs_drop::<P::State>();

    pub(super) fn new() -> Self {
        Self {
            children: Children::new(),
            batch: Vec::new(),
            batch_len: 0,
            costs: Vec::new(),
            places: Vec::new(),
            inheritance: Inheritance::default(),
            moves: Vec::new(),
        }
    }

    /// Makes a batch of `parents` from another list.
    #[inline(always)]
    pub(super) fn copy_batch(&mut self, parents: &[Child<P>]) {
        self.batch.clear();
        self.batch.extend(parents.iter().map(|parent| parent.state.clone()));
        self.batch_len = parents.len();
    }

    /// Makes a batch of `parents` from this list. [`List::return_batch`] must follow.
    #[inline(always)]
    pub(super) fn take_batch<'a>(
        &mut self,
        puzzle: &P,
        parents: impl ExactSizeIterator<Item = &'a Node> + Clone,
    ) {
        let (list, costs) = (&self.children.list, parents.clone().map(|parent| parent.cost));
        self.batch_len = parents.len();
        self.costs.clear();
        self.costs.extend(costs.take(if has_unit_costs(puzzle) { 1 } else { usize::MAX }));
        if Self::LENDS || P::INHERITED_WORDS > 0 {
            self.places.extend(parents.clone().map(|parent| parent.place));
        }
        if Self::LENDS {
            self.batch.resize_with(self.batch.len().max(self.batch_len), || list[0].state.clone());
            self.swap_batch();
        } else {
            self.batch.clear();
            self.batch.extend(parents.map(|parent| list[parent.place as usize].state.clone()));
        }
    }

    #[inline(always)]
    pub(super) fn return_batch(&mut self) {
        if Self::LENDS {
            self.swap_batch();
        }
        self.places.clear();
    }

    #[inline(always)]
    fn swap_batch(&mut self) {
        for (state, &place) in self.batch.iter_mut().zip(&self.places) {
            std::mem::swap(state, &mut self.children.list[place as usize].state);
        }
    }

    /// Adds the children of the batch.
    #[inline(always)]
    pub(super) fn expand(&mut self, puzzle: &P, monitor: &Monitor) -> Result<(), Stop> {
        let parents = &self.batch[..self.batch_len];
        self.children.make_numbered(puzzle, parents, |children| {
            puzzle.try_expand(parents, children, monitor)
        })
    }

    /// The same, with the lost ones too.
    pub(super) fn expand_all(&mut self, puzzle: &P) -> Result<(), Stop> {
        let parents = &self.batch[..self.batch_len];
        self.children.make_numbered(puzzle, parents, |children| {
            children.make_bounded(puzzle, parents, |_| Some(0));
            Ok(())
        })
    }

    /// [`List::expand`], where the children inherit. If that cuts anything off, each parent's entry of `cuts` says that it
    /// needs more than the ceiling allows.
    pub(super) fn descend(
        &mut self,
        puzzle: &P,
        request: &Request,
        cuts: &mut [u64],
        monitor: &Monitor,
    ) -> Result<(), Stop> {
        let Self { children, costs, places, inheritance, .. } = self;
        let (parents, ceiling) =
            (&self.batch[..self.batch_len], request.ceiling.filter(|&most| most < MAX_COST));
        let mut descent = inheritance.descent(places, children.list.len() as u32);
        descent.cost_left = ceiling.zip(costs.iter().min()).map(|(most, cost)| most - cost);
        descent.is_ranked = request.order.is_some();
        children.make_numbered(puzzle, parents, |children| {
            puzzle.descend(parents, &mut descent, children, monitor)
        })?;
        if let Some(ceiling) = ceiling.filter(|_| descent.is_cut) {
            cuts[..parents.len()].fill(ceiling + 1);
        }
        Ok(())
    }
}
