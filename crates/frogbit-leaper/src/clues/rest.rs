//! What is left of a tour whose clues give only its first cells, and perhaps its last.

use frogbit_engine::board::Cell;

use crate::Tours;
use crate::graph::Graph;

/// Tours with no clues, each of which is the end of a tour with them.
pub(crate) struct Rest {
    pub(crate) tours: Tours,
    /// The cells that come before each.
    pub(crate) opening: Vec<Cell>,
    /// How many of the whole tours each stands for. With only one cell fixed, a cycle can be numbered either way round.
    pub(crate) ways: u8,
}

impl Rest {
    /// `None` if `tours` have other clues, or a user's rules, which expect the whole board. Their ends must be fixed as
    /// the clues fix them, and no obstacle may stand against them.
    pub(crate) fn of(tours: &Tours) -> Option<Self> {
        let (board, clues) = (tours.board(), tours.clues_and_ends());
        let run = clues.iter().zip(1..).take_while(|(clue, number)| clue.number == *number).count();
        if clues[run..].iter().any(|clue| clue.number < board.len()) || !tours.own_rules.is_empty()
        {
            return None;
        }
        let opening = Vec::from_iter(clues[..run.saturating_sub(1)].iter().map(|clue| clue.cell));
        // A closed tour that has left its start is an open one that ends there.
        let home =
            tours.start.filter(|_| tours.closed && tours.end.is_none() && !opening.is_empty());
        let left = board.without(opening.iter().copied().filter(|&cell| Some(cell) != home));
        let rest = Tours {
            graph: Graph::new(&tours.leaper, left),
            start: run.checked_sub(1).map(|last| clues[last].cell),
            end: tours.end.or(home),
            closed: tours.closed && opening.is_empty(),
            ..tours.clone()
        };
        let is_either_way = rest.closed && rest.ends().contains(&None);
        Some(Self { tours: rest, opening, ways: if is_either_way { 2 } else { 1 } })
    }
}
