//! Tours with clues as clauses: a choice for each number and each cell that it may stand on.

use frogbit_engine::board::Cell;
use frogbit_engine::paths::{Choice, Paths};
use frogbit_engine::{Attempt, Run, Stop};

use super::Candidates;
use crate::clauses::Clauses;
use crate::{Rule, Tours};

/// The clauses of a tour without clues come too. They see a cell that is left with too few jumps, whatever its number.
pub(crate) struct Numbering {
    paths: Paths,
    /// For each number, from 1, its cells in reading order, each with the choice that puts it there.
    choices: Vec<Vec<(Cell, Choice)>>,
}

impl Numbering {
    /// No obstacle may stand against `tours`.
    pub(crate) fn new(tours: &Tours, candidates: &Candidates, run: &Run) -> Result<Self, Stop> {
        // Mirror images are different numberings.
        let Clauses { mut paths, jumps, nodes } =
            Clauses::new(&tours.clone().without(Rule::Symmetry), run)?;
        let (mut choices, mut by_node) = (Vec::new(), vec![Vec::new(); nodes.cells.len()]);
        for cells in &candidates.cells {
            let own = Vec::from_iter(cells.iter().map(|cell| (cell, paths.choice())));
            own.iter().for_each(|&(cell, choice)| by_node[nodes.of_cell(cell)].push(choice));
            paths.between(1, 1, &Vec::from_iter(own.iter().map(|&(_, choice)| choice)))?;
            choices.push(own);
        }
        by_node.iter().try_for_each(|numbers| paths.between(1, 1, numbers))?;
        let len = choices.len();
        for (place, own) in choices.iter().enumerate() {
            let before = (place > 0 || tours.closed).then(|| &choices[(place + len - 1) % len]);
            let after = (place + 1 < len || tours.closed).then(|| &choices[(place + 1) % len]);
            for &(cell, here) in own {
                let jumps =
                    jumps[nodes.of_cell(cell)].iter().map(|&(to, jump)| (nodes.cells[to], jump));
                // The numbers before and after this one each stand a jump away.
                for number in before.into_iter().chain(after) {
                    paths.any(jumps.clone().filter_map(|(to, _)| on(number, to)).chain([!here]))?;
                }
                // The tour makes a jump from here exactly if one of those stands at its other end.
                for (to, jump) in jumps {
                    let [earlier, later] = [before, after].map(|number| on(number?, to));
                    paths.any([!here, !jump].into_iter().chain(earlier).chain(later))?;
                    later.into_iter().try_for_each(|later| paths.any([!here, !later, jump]))?;
                }
            }
        }
        Ok(Self { paths, choices })
    }

    /// A tour that it has not given before, or `None` if there is no other. See [`Paths::solve`].
    pub(crate) fn next(&mut self, conflicts: u64) -> Attempt<Option<Vec<Cell>>> {
        if !self.paths.solve(conflicts)? {
            return Ok(None);
        }
        let held = self.choices.iter().flatten().filter(|&&(_, choice)| self.paths.holds(choice));
        let (cells, others): (Vec<_>, Vec<_>) = held.map(|&(cell, choice)| (cell, !choice)).unzip();
        self.paths.any(others)?;
        Ok(Some(cells))
    }
}

/// The choice that puts a `number` on `cell`, if it may stand there.
fn on(number: &[(Cell, Choice)], cell: Cell) -> Option<Choice> {
    Some(number[number.binary_search_by_key(&cell, |&(cell, _)| cell).ok()?].1)
}
