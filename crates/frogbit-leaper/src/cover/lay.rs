//! Laying a cover by Warnsdorff's rule, and joining its loose ends by alternating paths.

use frogbit_engine::Stop;
use frogbit_engine::solver::Monitor;

use super::{Cover, UNLINKED, filled};
use crate::Tours;

impl<'a> Cover<'a> {
    /// A cover of the board. If every jump changes colour, `None` proves that there is none.
    pub(crate) fn lay(
        tours: &'a Tours,
        seed: u64,
        monitor: &Monitor,
    ) -> Result<Option<Self>, Stop> {
        let mut cover = Self::empty(tours, seed, monitor)?;
        cover.lay_paths(monitor)?;
        for (turn, cell) in tours.graph.cells().enumerate() {
            monitor.check_at(turn)?;
            cover.loose.extend(std::iter::repeat_n(cell, cover.lack(cell)));
        }
        Ok(cover.mend(None, monitor)?.then_some(cover))
    }

    /// Covers the board with paths by Warnsdorff's rule, breaking ties away from the centre.
    fn lay_paths(&mut self, monitor: &Monitor) -> Result<(), Stop> {
        const VISITED: u16 = u16::MAX;
        let graph = &self.tours.graph;
        let mut degrees = Vec::with_capacity(self.links.len());
        for cell in 0..self.links.len() {
            monitor.check_at(cell)?;
            degrees.push(graph.neighbours(cell as u32).count() as u16);
        }
        // A fixed end is left to the mending, since a path through it would give it two links.
        self.ends[1].inspect(|&end| degrees[end as usize] = VISITED);
        let mut visited = 0;
        for first in self.ends[0].into_iter().chain(graph.cells()) {
            let mut frog = Some(first).filter(|&cell| degrees[cell as usize] != VISITED);
            while let Some(cell) = frog {
                degrees[cell as usize] = VISITED;
                let mut best = (VISITED, 0.0, 0, UNLINKED);
                for next in graph.neighbours(cell) {
                    let degree = &mut degrees[next as usize];
                    if *degree != VISITED {
                        *degree -= 1;
                        let off_centre = graph.size.off_centre(graph.size.cell(next as usize));
                        let rank = (*degree, -off_centre, self.rng.word(), next);
                        best = if rank < best { rank } else { best };
                    }
                }
                frog = Some(best.3)
                    .filter(|&next| next != UNLINKED)
                    .inspect(|&next| self.link(cell, next));
                monitor.check_at(visited)?;
                visited += 1;
            }
        }
        Ok(())
    }

    /// Pairs up loose cells until only the free ends are left, and says whether it could. The link
    /// `kept` stays.
    pub(super) fn mend(&mut self, kept: Option<[u32; 2]>, monitor: &Monitor) -> Result<bool, Stop> {
        if self.came_from.is_empty() {
            self.came_from = filled(UNLINKED, self.links.len(), monitor)?;
        }
        // A cell that has no alternating path now has none later.
        let mut hopeless = 0;
        while self.loose.len() > self.free_ends() {
            if hopeless > self.free_ends() {
                return Ok(false);
            }
            monitor.check()?;
            monitor.add_nodes(1);
            let place = hopeless + self.rng.below(self.loose.len() - hopeless);
            match self.alternate_from(self.loose[place], kept, monitor)? {
                Some(other) => {
                    self.loose.swap_remove(place);
                    if let Some(place) = self.loose.iter().rposition(|&cell| cell == other) {
                        self.loose.remove(place);
                        hopeless -= usize::from(place < hopeless);
                    }
                }
                None => {
                    self.loose.swap(hopeless, place);
                    hopeless += 1;
                }
            }
        }
        Ok(true)
    }

    /// Finds a shortest path from `first` to another loose cell whose jumps are by turns unlinked
    /// and linked, and flips them all. That gives each end a link. Returns the other end.
    fn alternate_from(
        &mut self,
        first: u32,
        kept: Option<[u32; 2]>,
        monitor: &Monitor,
    ) -> Result<Option<u32>, Stop> {
        let graph = &self.tours.graph;
        let (mut queue, mut entered) = (vec![first], Vec::new());
        self.came_from[first as usize] = first;
        let (mut searched, mut found) = (0, None);
        'search: while let Some(&cell) = queue.get(searched) {
            monitor.check_at(searched)?;
            searched += 1;
            for next in graph.neighbours(cell) {
                if self.came_from[next as usize] != UNLINKED
                    || self.links[cell as usize].contains(&next)
                {
                    continue;
                }
                self.came_from[next as usize] = cell;
                entered.push(next);
                if self.lack(next) > 0 {
                    found = Some(next);
                    break 'search;
                }
                for freed in self.linked(next) {
                    let is_kept =
                        kept.is_some_and(|kept| kept.contains(&next) && kept.contains(&freed));
                    if self.came_from[freed as usize] == UNLINKED && !is_kept {
                        self.came_from[freed as usize] = next;
                        queue.push(freed);
                    }
                }
            }
        }
        let mut next = found;
        while let Some(target) = next {
            let cell = self.came_from[target as usize];
            next = Some(self.came_from[cell as usize])
                .filter(|_| cell != first)
                .inspect(|&before| self.unlink(cell, before));
            self.link(cell, target);
        }
        for (turn, cell) in queue.into_iter().chain(entered).enumerate() {
            monitor.check_at(turn)?;
            self.came_from[cell as usize] = UNLINKED;
        }
        Ok(found)
    }
}
