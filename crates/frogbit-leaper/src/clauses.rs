//! Tours as clauses, for the complete search that follows no order of moves.

use frogbit_engine::board::{Cell, Symmetry};
use frogbit_engine::paths::{Choice, Paths};
use frogbit_engine::{Attempt, Run, Stop};

use crate::Tours;
use crate::board::colour;
use crate::nodes::Nodes;

/// The conflicts before a restart. Most tours are found soon after one.
const PATIENCE: u16 = 100;

/// Each jump is a link, and one path or cycle of them visits every cell.
pub(crate) struct Clauses {
    pub(crate) nodes: Nodes,
    pub(crate) paths: Paths,
    /// For each node, its jumps and where they lead.
    pub(crate) jumps: Vec<Vec<(usize, Choice)>>,
}

impl Clauses {
    /// No obstacle may stand against `tours`, which have two cells or more.
    pub(crate) fn new(tours: &Tours, run: &Run) -> Result<Self, Stop> {
        let nodes = Nodes::of(tours, run.monitor())?;
        let len = nodes.cells.len();
        let (mut paths, mut jumps) = (Paths::new(len, PATIENCE, run), vec![Vec::new(); len]);
        for &[one, other] in &nodes.links {
            let jump = paths.link(one, other);
            paths.check()?;
            jumps[one].push((other, jump));
            jumps[other].push((one, jump));
        }
        let ends = paths.visit_all(nodes.span())?;
        // The flow knows how many ends each colour has, but clauses see it sooner.
        for (kind, count) in
            [1, -1].into_iter().zip(tours.free_ends()).filter(|_| tours.graph.alternates)
        {
            let is_free =
                |&node: &usize| colour(nodes.cells[node]) == kind && !nodes.ends.contains(&node);
            let free = Vec::from_iter((0..ends.len()).filter(is_free).map(|node| ends[node]));
            paths.between(count as usize, count as usize, &free)?;
        }
        if tours.symmetry && !tours.closed && nodes.ends.is_empty() {
            prefer_first_images(tours, &nodes, &ends, &mut paths)?;
        }
        Ok(Self { nodes, paths, jumps })
    }

    /// A tour, or `None` if there is none. See [`Paths::solve`].
    pub(crate) fn solve(&mut self, conflicts: u64) -> Attempt<Option<Vec<Cell>>> {
        if !self.paths.solve(conflicts)? {
            return Ok(None);
        }
        let Self { nodes, paths, jumps } = &*self;
        let linked = |node: usize| {
            jumps[node].iter().filter(|&&(_, jump)| paths.holds(jump)).map(|&(to, _)| to)
        };
        let first =
            nodes.start.or_else(|| (0..jumps.len()).min_by_key(|&node| linked(node).count()));
        let steps = std::iter::successors(first.map(|node| (node, node)), |&(before, node)| {
            Some((node, linked(node).find(|&to| to != before)?))
        });
        Ok(Some(steps.take(jumps.len()).map(|(_, node)| nodes.cells[node]).collect()))
    }
}

/// Leaves out most mirror images of each tour, given the choice for each node that it is one of the free `ends`.
///
/// The first of a cell's images in reading order stands for it. Of a tour's two ends, take the one for which that comes
/// earlier. Some image of the tour has that end on its first image, and only such tours are allowed.
fn prefer_first_images(
    tours: &Tours,
    nodes: &Nodes,
    ends: &[Choice],
    paths: &mut Paths,
) -> Result<(), Stop> {
    let size = tours.size();
    let symmetries =
        Vec::from_iter(Symmetry::of(size).filter(|&symmetry| tours.board().has_symmetry(symmetry)));
    // For each node, a choice that holds only if it or an earlier one is both an end and a first image.
    let mut so_far: Vec<Choice> = Vec::new();
    for (&cell, &end) in nodes.cells.iter().zip(ends) {
        let first =
            symmetries.iter().map(|symmetry| symmetry.cell(size, cell)).fold(cell, Cell::min);
        let (earlier, is_met) = (so_far.last().copied(), paths.choice());
        paths.any([!is_met].into_iter().chain(earlier).chain((first == cell).then_some(end)))?;
        so_far.push(is_met);
        paths.any([!end, so_far[nodes.of_cell(first)]])?;
    }
    Ok(())
}
