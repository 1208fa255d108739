//! `Tours`: the question that is asked, which is a leaper, a board, and any conditions on the ends.

use std::fmt;

use frogbit_engine::board::{Cell, Size};
use frogbit_engine::solver::OwnRules;

use crate::board::colour;
use crate::graph::Graph;
use crate::{Board, Clue, Error, Leaper, TourView};

/// A way in which a search of tours saves nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rule {
    /// A cell that is left with one way in must be the last, and a tour has one last cell. So a
    /// jump to a cell with one other neighbour is often forced.
    DeadEnds,
    /// Of first jumps that mirror each other, one is searched and stands for all.
    Symmetry,
}

/// The tours of one board by one leaper: paths that visit every cell once.
///
/// As a problem for the engine, its moves are cells, the first one included.
///
/// ```
/// use frogbit_leaper::{Leaper, Tours, count};
///
/// let tours = Tours::on(&Leaper::knight(), "...\n.#.\n...".parse()?)?.closed();
/// assert_eq!(count(&tours, &Default::default()).outcome?, 1u8.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tours {
    pub(crate) leaper: Leaper,
    pub(crate) graph: Graph,
    pub(crate) start: Option<Cell>,
    pub(crate) end: Option<Cell>,
    pub(crate) closed: bool,
    pub(crate) dead_ends: bool,
    pub(crate) symmetry: bool,
    pub(crate) own_rules: OwnRules<Self>,
}

impl Tours {
    /// Open tours from anywhere. They may happen to be closed.
    pub fn new(leaper: &Leaper, size: Size) -> Result<Self, Error> {
        Self::on(leaper, size.into())
    }

    /// The same on a board that may have holes and clues. Where there are clues, each way to number the cells is one tour, closed or not.
    ///
    /// ```
    /// use frogbit_leaper::{Leaper, Tours, count};
    ///
    /// // A Numbrix has one solution.
    /// let tours = Tours::on(&Leaper::new([(0, 1)])?, "1 . .\n. 5 4\n. . .".parse()?)?;
    /// assert_eq!(count(&tours, &Default::default()).outcome?, 1u8.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn on(leaper: &Leaper, board: Board) -> Result<Self, Error> {
        let graph = Graph::checked(leaper, board)?;
        Ok(Self {
            leaper: leaper.clone(),
            graph,
            start: None,
            end: None,
            closed: false,
            dead_ends: true,
            symmetry: true,
            own_rules: OwnRules::default(),
        })
    }

    /// Only those that begin on `start`.
    pub fn starting_on(self, start: Cell) -> Result<Self, Error> {
        Ok(Self { start: Some(self.board().check(start)?), ..self })
    }

    /// Only those whose last cell is `end`.
    pub fn ending_on(self, end: Cell) -> Result<Self, Error> {
        Ok(Self { end: Some(self.board().check(end)?), ..self })
    }

    /// Only those that begin with these `cells`, which become clues.
    pub fn after(mut self, cells: &[Cell]) -> Result<Self, Error> {
        self.graph.board = self.graph.board.beginning_with(cells)?;
        Ok(self)
    }

    /// The same tours, with the start and the end fixed where the clues fix them.
    pub(crate) fn with_clued_ends(&self) -> Self {
        let board = self.board();
        Self {
            start: self.start.or(board.cell_of(1)),
            end: self.end.or(board.cell_of(board.len())),
            ..self.clone()
        }
    }

    /// The clues, with any start and end as two more, in the order of their numbers.
    pub(crate) fn clues_and_ends(&self) -> Vec<Clue> {
        let clue = |number, cell: Option<Cell>| Some(Clue { number, cell: cell? });
        let clues = self.board().clues().iter().copied();
        let mut clues = Vec::from_iter(
            clue(1, self.start).into_iter().chain(clues).chain(clue(self.board().len(), self.end)),
        );
        clues.dedup();
        clues
    }

    /// The same tours backwards, if that gives them a start. Searches begin best at a known cell.
    /// A user's rules expect the path as it was asked for.
    pub(crate) fn reversed(&self) -> Option<Self> {
        (self.start.is_none()
            && self.end.is_some()
            && self.own_rules.is_empty()
            && !self.board().has_clues())
        .then(|| Self { start: self.end, end: None, ..self.clone() })
    }

    /// The same tours, asked for as open ones if both ends are fixed. No obstacle may stand against them.
    pub(crate) fn opened(&self) -> Self {
        Self { closed: self.closed && self.ends().contains(&None), ..self.clone() }
    }

    /// The ends of each colour that are not fixed. If colours do not alternate, all are of the first.
    pub(crate) fn free_ends(&self) -> [u64; 2] {
        let Tours { graph, start, end, closed, .. } = self;
        let fixed = || start.iter().chain(end).copied();
        if *closed {
            return [0, 0];
        }
        let free = 2 - fixed().count() as i64;
        let surplus = if graph.alternates {
            2 * graph.board.surplus() - fixed().map(colour).sum::<i64>()
        } else {
            free
        };
        [(free + surplus) as u64 / 2, (free - surplus) as u64 / 2]
    }

    /// Whether it has the built-in rules and no others.
    pub(crate) fn has_usual_rules(&self) -> bool {
        self.dead_ends && self.symmetry && self.own_rules.is_empty()
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.graph.board
    }

    /// Only those that end one jump from their start. Without clues, a cycle and its reverse are one tour.
    pub fn closed(self) -> Self {
        Self { closed: true, ..self }
    }

    /// The same tours, searched without `rule`.
    pub fn without(self, rule: Rule) -> Self {
        match rule {
            Rule::DeadEnds => Self { dead_ends: false, ..self },
            Rule::Symmetry => Self { symmetry: false, ..self },
        }
    }

    /// The same tours, whose tree searches and beams also drop each path that `is_lost`. It is asked
    /// after the built-in rules. If it errs, so do `unsolvable` and counts.
    ///
    /// ```
    /// use frogbit_engine::board::KNIGHT;
    /// use frogbit_leaper::{Leaper, TourView, Tours, count};
    ///
    /// let is_cut = |view: &TourView| {
    ///     let (frog, left) = (view.frog_cell(), view.unvisited_cells());
    ///     !frog.is_empty() && !(&left - &frog.flood(&left, KNIGHT)).eval().is_empty()
    /// };
    /// let tours = Tours::new(&Leaper::knight(), "5".parse()?)?.pruned_by(is_cut);
    /// assert_eq!(count(&tours, &Default::default()).outcome?, 1728u32.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn pruned_by(self, is_lost: impl Fn(&TourView) -> bool + Send + Sync + 'static) -> Self {
        Self { own_rules: self.own_rules.and(move |view| (!is_lost(view)).then_some(0)), ..self }
    }

    /// The same, with a lower bound on the moves left. A tour has just as many moves left as cells, so
    /// a greater bound means that the path is lost.
    pub fn bounded_by(self, bound: impl Fn(&TourView) -> u32 + Send + Sync + 'static) -> Self {
        self.pruned_by(move |view| bound(view) > view.unvisited())
    }

    /// The same tours, with a name for the rules and bounds that were added so far. A checkpoint needs
    /// one, and goes on only under the same name. So change the name whenever you change a rule.
    pub fn rules_named(self, name: &str) -> Self {
        Self { own_rules: self.own_rules.named(name), ..self }
    }

    /// The leaper.
    pub fn leaper(&self) -> &Leaper {
        &self.leaper
    }

    /// The first and the last cell, where they are fixed.
    pub fn ends(&self) -> [Option<Cell>; 2] {
        [self.start, self.end]
    }

    /// Whether only closed tours are asked for.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// The number of jumps in each of these tours.
    pub fn jumps(&self) -> usize {
        self.board().len() - usize::from(!self.closed)
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.graph.size
    }
}

impl fmt::Display for Tours {
    /// One line that tells these tours and their rules from all others.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} tours of {} by {}",
            if self.closed { "closed" } else { "open" },
            self.board(),
            self.leaper
        )?;
        self.start.iter().try_for_each(|start| write!(f, " from {start}"))?;
        self.end.iter().try_for_each(|end| write!(f, " to {end}"))?;
        if !self.own_rules.is_empty() {
            f.write_str(" with a user's rules")?;
        }
        let mut unused = [(self.dead_ends, "dead-ends"), (self.symmetry, "symmetry")]
            .into_iter()
            .filter(|(used, _)| !used);
        unused.try_for_each(|(_, rule)| write!(f, " without {rule}"))
    }
}
