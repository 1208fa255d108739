//! Joining the cycles of a cover into one tour.

use frogbit_engine::Stop;
use frogbit_engine::solver::Monitor;

use super::{Cover, UNLINKED, filled};

/// Which cells lie on one cycle: a label for each, and a union-find forest over the labels.
pub(super) struct CycleLabels {
    pub(super) labels: Vec<u32>,
    parents: Vec<u32>,
    pub(super) count: usize,
}

impl CycleLabels {
    pub(super) fn new(labels: Vec<u32>, count: usize) -> Self {
        Self { labels, parents: (0..count as u32).collect(), count }
    }

    fn of(&mut self, cell: u32) -> u32 {
        let mut label = self.labels[cell as usize];
        while self.parents[label as usize] != label {
            let grandparent = self.parents[self.parents[label as usize] as usize];
            (self.parents[label as usize], label) = (grandparent, grandparent);
        }
        label
    }

    /// The lower root wins, so the first cell's cycle keeps its root.
    fn unite(&mut self, one: u32, other: u32) {
        self.parents[one.max(other) as usize] = one.min(other);
        self.count -= 1;
    }
}

impl Cover<'_> {
    pub(super) fn cycles(&self, monitor: &Monitor) -> Result<CycleLabels, Stop> {
        let (mut labels, mut count) = (filled(UNLINKED, self.links.len(), monitor)?, 0);
        let mut labelled = 0;
        for first in self.tours.graph.cells() {
            if labels[first as usize] == UNLINKED {
                for cell in self.follow(first, 0).chain(self.follow(first, 1)) {
                    monitor.check_at(labelled)?;
                    (labels[cell as usize], labelled) = (count, labelled + 1);
                }
                count += 1;
            }
        }
        Ok(CycleLabels::new(labels, count as usize))
    }

    /// Joins cycles, and shakes the cover up to `shakes` times when no join is left. Says whether
    /// it is then in one piece.
    pub(crate) fn join(&mut self, shakes: usize, monitor: &Monitor) -> Result<bool, Stop> {
        self.join_from(self.cycles(monitor)?, shakes, monitor)
    }

    pub(super) fn join_from(
        &mut self,
        mut cycles: CycleLabels,
        shakes: usize,
        monitor: &Monitor,
    ) -> Result<bool, Stop> {
        for shake in 0.. {
            for (turn, cell) in self.tours.graph.cells().enumerate() {
                monitor.check_at(turn)?;
                if cycles.of(cell) != 0 {
                    self.join_at(cell, &mut cycles);
                }
            }
            if cycles.count == 1 || shake == shakes || !self.shake(&mut cycles, monitor)? {
                break;
            }
            drop(cycles);
            cycles = self.cycles(monitor)?;
        }
        Ok(cycles.count == 1 && self.loose.len() <= self.free_ends())
    }

    /// Where a link of `cell` and a link of another cycle are opposite sides of a four-jump loop,
    /// the other two sides replace them, and the cycles become one.
    fn join_at(&mut self, cell: u32, cycles: &mut CycleLabels) {
        let (graph, own) = (&self.tours.graph, cycles.of(cell));
        for other in graph.neighbours(cell) {
            let theirs = cycles.of(other);
            let their_links = self.linked(other);
            let mut sides = self
                .linked(cell)
                .flat_map(move |ours| their_links.clone().map(move |their| (ours, their)));
            if theirs != own
                && let Some((ours, their)) =
                    sides.find(|&(ours, their)| graph.are_adjacent(ours, their))
            {
                self.unlink(cell, ours);
                self.unlink(other, their);
                self.link(cell, other);
                self.link(ours, their);
                return cycles.unite(own, theirs);
            }
        }
    }

    /// Forces a random jump between two cycles into the cover, and mends what that breaks.
    fn shake(&mut self, cycles: &mut CycleLabels, monitor: &Monitor) -> Result<bool, Stop> {
        let graph = &self.tours.graph;
        let (mut chosen, mut seen) = (None, 0);
        monitor.check()?;
        monitor.add_nodes(1);
        for (turn, cell) in graph.cells().enumerate() {
            monitor.check_at(turn)?;
            let own = cycles.of(cell);
            for other in graph
                .neighbours(cell)
                .take_while(|_| own != 0)
                .filter(|&other| cycles.of(other) != own)
            {
                seen += 1;
                chosen = if self.rng.below(seen) == 0 { Some([cell, other]) } else { chosen };
            }
        }
        let Some(jump @ [one, other]) = chosen else { return Ok(false) };
        for cell in jump {
            if let Some(place) = self.loose.iter().position(|&loose| loose == cell) {
                self.loose.swap_remove(place);
            } else {
                let dropped = self.links[cell as usize][self.rng.below(self.linked(cell).count())];
                self.unlink(cell, dropped);
                self.loose.push(dropped);
            }
        }
        self.link(one, other);
        // If no cover holds this jump, mending without it finds the way back.
        Ok(self.mend(Some(jump), monitor)? || self.mend(None, monitor)?)
    }
}
