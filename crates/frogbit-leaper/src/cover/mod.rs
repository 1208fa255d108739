//! Building a tour from a *cover*: two jumps at every cell, but for the ends of an open tour.
//!
//! A cover is a set of cycles, and at most one path. Warnsdorff's rule lays most of one, and
//! alternating paths mend what it leaves. Then its cycles are joined until only the tour is left.
//! Each search for an alternating path counts as a node, and so does each shake of a cover.

mod join;
mod lay;
mod stretch;
mod tile;

use frogbit_engine::Stop;
use frogbit_engine::board::Cell;
use frogbit_engine::solver::{Monitor, Rng};

pub(crate) use self::stretch::{stretched, suits_stretching};
pub(crate) use self::tile::{first_block_side, tiled};
use crate::Tours;

const UNLINKED: u32 = u32::MAX;

pub(crate) struct Cover<'a> {
    tours: &'a Tours,
    /// The cells that each cell is linked to. An unused link is the second, or both.
    links: Vec<[u32; 2]>,
    /// The start and the end, where they are fixed. Each takes only one link.
    ends: [Option<u32>; 2],
    /// The cells that lack a link, once for each link that they lack.
    loose: Vec<u32>,
    /// For each cell, the cell before it in the search for an alternating path.
    came_from: Vec<u32>,
    rng: Rng,
}

impl<'a> Cover<'a> {
    /// The bytes for each cell that a cover, its labels and its tour take at most.
    pub(crate) const CELL_BYTES: usize = 28;

    fn empty(tours: &'a Tours, seed: u64, monitor: &Monitor) -> Result<Self, Stop> {
        let ends = [tours.start, tours.end]
            .map(|end| end.filter(|_| !tours.closed).map(|cell| tours.size().index(cell) as u32));
        let links = filled([UNLINKED; 2], tours.size().area(), monitor)?;
        let (loose, came_from) = (Vec::new(), Vec::new());
        Ok(Self { tours, links, ends, loose, came_from, rng: Rng::new(seed) })
    }

    /// How many links a finished cover lacks.
    fn free_ends(&self) -> usize {
        if self.tours.closed { 0 } else { 2 - self.ends.iter().flatten().count() }
    }

    fn linked(&self, cell: u32) -> impl Iterator<Item = u32> + Clone + use<> {
        self.links[cell as usize].into_iter().filter(|&other| other != UNLINKED)
    }

    /// How many more links `cell` takes.
    fn lack(&self, cell: u32) -> usize {
        2 - self.ends.iter().filter(|&&end| end == Some(cell)).count() - self.linked(cell).count()
    }

    fn link(&mut self, one: u32, other: u32) {
        for (cell, to) in [(one, other), (other, one)] {
            let links = &mut self.links[cell as usize];
            *links = [to, links[0]];
        }
    }

    fn unlink(&mut self, one: u32, other: u32) {
        for (cell, to) in [(one, other), (other, one)] {
            let links = &mut self.links[cell as usize];
            *links = [links[usize::from(links[0] == to)], UNLINKED];
        }
    }

    /// The cells of the cycle or path through `first`, from there on, going one way.
    fn follow(&self, first: u32, way: usize) -> impl Iterator<Item = u32> {
        let (mut before, mut next) = (first, self.links[first as usize][way]);
        std::iter::once(first).chain(std::iter::from_fn(move || {
            let cell = Some(next).filter(|&cell| cell != UNLINKED && cell != first)?;
            let [one, other] = self.links[cell as usize];
            (before, next) = (cell, one ^ other ^ before);
            Some(cell)
        }))
    }

    /// The tour, once the cover is in one piece.
    pub(crate) fn tour(&self, monitor: &Monitor) -> Result<Vec<Cell>, Stop> {
        let size = self.tours.size();
        let asked = self.tours.start.map(|cell| size.index(cell) as u32);
        let first =
            asked.or(self.loose.first().copied()).or_else(|| self.tours.graph.cells().next());
        let mut cells = Vec::with_capacity(size.area());
        for cell in self.follow(first.unwrap_or(0), 0) {
            monitor.check_at(cells.len())?;
            cells.push(size.cell(cell as usize));
        }
        Ok(cells)
    }
}

/// `len` copies of `value`. On the largest boards even that takes long enough to hold up a limit.
fn filled<T: Clone>(value: T, len: usize, monitor: &Monitor) -> Result<Vec<T>, Stop> {
    const RUN: usize = 1 << 20;
    let mut all = Vec::with_capacity(len);
    all.resize(len.min(RUN), value.clone());
    while all.len() < len {
        monitor.check()?;
        all.resize(len.min(all.len() + RUN), value.clone());
    }
    Ok(all)
}
