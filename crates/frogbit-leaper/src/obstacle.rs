//! Reasons why a board has no tour.

use std::fmt;

use frogbit_engine::paths::Refutation;
use frogbit_engine::solver::Monitor;
use frogbit_engine::{Cell, Stop};
use num_integer::gcd;

use crate::board::colour;
use crate::nodes::Nodes;
use crate::{Clue, Colours, Leaper, Pieces, Tours};

/// The most cells that a message names.
const NAMED_CELLS: usize = 6;

/// A proof that there is no tour.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Obstacle {
    /// Every jump keeps to one colour.
    #[error("every jump keeps to one colour of a chequered board, so the other is never reached")]
    OneColour,
    /// The legs of all the jumps share a factor.
    #[error(
        "every jump covers a multiple of {0} rows and columns, so most cells are never reached"
    )]
    CommonFactor(u32),
    /// Knuth's rule for a leaper of one jump.
    #[error(
        "the board is not connected: this jump needs at least {short}x{long} cells to reach them all (Knuth, 1994)"
    )]
    TooNarrow {
        /// The least that the shorter side may be.
        short: u32,
        /// The same for the longer side.
        long: u32,
    },
    /// The board is in several pieces.
    #[error(
        "the board is not connected: from {from}, only {reached} of its {cells} cells can be reached"
    )]
    Disconnected {
        /// The first cell.
        from: Cell,
        /// The cells of its piece.
        reached: usize,
        /// The cells of the board.
        cells: usize,
    },
    /// A cycle needs three cells.
    #[error("a closed tour needs at least three cells")]
    TooSmall,
    /// A closed tour has as many cells of one colour as of the other.
    #[error(
        "every jump changes colour, so a closed tour has as many light cells as dark ones, but there are {0}"
    )]
    UnequalColours(Colours),
    /// An open tour has at most one more.
    #[error(
        "every jump changes colour, so a tour has at most one more cell of one colour than of the other, but there are {0}"
    )]
    Lopsided(Colours),
    /// If it has one more, it starts and ends on that colour. This end does not.
    #[error(
        "every jump changes colour, and there are {0}, so a tour must start and end on the commoner colour, which {1} is not"
    )]
    WrongColour(Colours, Cell),
    /// If it has as many of each, its ends differ in colour.
    #[error(
        "every jump changes colour, and there are {0}, so a tour cannot start and end on the same colour"
    )]
    LikeEnds(Colours),
    /// The start is the end, or a closed tour's end is no jump from its start.
    #[error("no tour can have both this start and this end")]
    Ends,
    /// Schwenk's theorem.
    #[error("no closed knight's tour exists on a side of 4, or on 3x4, 3x6 or 3x8 (Schwenk, 1991)")]
    Schwenk,
    /// On four rows, the two outer ones hold half the cells and are joined only to the inner ones.
    /// From an inner start the tour would have to alternate, which keeps to one colour in each.
    #[error("across a side of 4, a knight's tour must start and end in an outer line")]
    InnerLine,
    /// Hall's condition fails.
    #[error(
        "a tour gives each cell two jumps, or one at an end, so {} must have at least {needed} in all, but the cells that are a jump away can take only {offered}",
        named(cells)
    )]
    Crowded {
        /// Some cells, in reading order.
        cells: Vec<Cell>,
        /// The least sum of their jumps.
        needed: usize,
        /// The most that their neighbours can take.
        offered: usize,
    },
    /// The same, on a board that is too large to find those cells.
    #[error("some cells have too few neighbours between them to give each its two jumps")]
    NoCover,
    /// Some cells are cut off, or have only one way in and out.
    #[error("{}{} {}", without(*unusable), named(cells), way_to(*joint))]
    Cut {
        /// Those cells, in reading order.
        cells: Vec<Cell>,
        /// The cell that is the way to them, if there is one.
        joint: Option<Cell>,
        /// How many jumps were set aside first, since no tour can make them.
        unusable: usize,
    },
    /// The start or the end goes against this clue.
    #[error("{0} goes against the start or the end that was asked for")]
    ClueAndEnd(Clue),
    /// Two clues have consecutive numbers, but are no jump apart.
    #[error("{other} is not one jump from {one}", one = .0[0], other = .0[1])]
    NoJump([Clue; 2]),
    /// Two clues lie further apart than their numbers.
    #[error("{earlier} and {later} are too far apart: the way takes at least {least} jumps, and their numbers allow {}", later.number - earlier.number)]
    TooFar {
        /// The clue with the lower number.
        earlier: Clue,
        /// The next clue.
        later: Clue,
        /// A lower bound on the jumps between them.
        least: u32,
    },
    /// The colours of two clues do not suit their numbers.
    #[error("every jump changes colour, so odd and even numbers stand on different colours, but {one} and {other} go against that", one = .0[0], other = .0[1])]
    ClueColours([Clue; 2]),
    /// The numbers after one clue, before another or between the two find no cells.
    #[error("no chain of jumps on the cells without a clue can lead{}", between(.0))]
    NoChain([Option<Clue>; 2]),
    /// This cell lies out of reach of the clues, whatever its number.
    #[error("no number can stand on {0}: each is too far from the clue before it or after it")]
    NoNumber(Cell),
    /// The clues give the first cells, and the other cells have this obstacle.
    #[error("the tour is fixed as far as {last}, and on the cells that are left {obstacle}")]
    AfterClues {
        /// The last of those clues.
        last: Clue,
        /// Why no tour goes on from it.
        obstacle: Box<Self>,
    },
    /// A complete search found none.
    #[error("a complete search found no tour")]
    Exhausted,
}

/// Some `cells` as the subject of a sentence.
fn named(cells: &[Cell]) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        match cells.len() {
            1 => f.write_str("the cell"),
            len => write!(f, "the {len} cells"),
        }?;
        cells.iter().take(NAMED_CELLS).try_for_each(|cell| write!(f, " {cell}"))?;
        f.write_str(if cells.len() > NAMED_CELLS { " ..." } else { "" })
    })
}

fn between(clues: &[Option<Clue>; 2]) -> String {
    let words = [" from", " up to"].into_iter().zip(clues);
    words.filter_map(|(word, &clue)| Some(format!("{word} {}", clue?))).collect()
}

fn without(unusable: usize) -> String {
    match unusable {
        0 => String::new(),
        1 => "one jump would leave other cells too few neighbours, and without it ".into(),
        _ => format!(
            "each of {unusable} jumps would leave other cells too few neighbours, and without those "
        ),
    }
}

fn way_to(joint: Option<Cell>) -> String {
    joint.map_or("cannot be reached from the others".into(), |joint| {
        format!("can be reached only by way of {joint}, so a tour could not both come and go, and it cannot end there")
    })
}

impl Obstacle {
    /// Why even an endless board is not connected, if it is not.
    pub(crate) fn on_every_board(leaper: &Leaper) -> Option<Self> {
        match leaper.jumps().iter().fold(0, |factor, &(a, b)| gcd(factor, gcd(a, b))) {
            _ if leaper.jumps().iter().all(|(a, b)| (a + b) % 2 == 0) => Some(Self::OneColour),
            1 => None,
            factor => Some(Self::CommonFactor(factor)),
        }
    }

    /// An obstacle that takes no search to see. The ends of `tours` must be fixed as their clues fix them.
    pub(crate) fn to(tours: &Tours, monitor: &Monitor) -> Result<Option<Self>, Stop> {
        match Self::of_clues(tours) {
            None => Self::of_board(tours, monitor),
            obstacle => Ok(obstacle),
        }
    }

    /// A clue that does not suit an end, or the clue before it.
    fn of_clues(tours: &Tours) -> Option<Self> {
        let (graph, board) = (&tours.graph, tours.board());
        let ends = [1, board.len()].into_iter().zip(tours.ends());
        for (number, cell) in ends.filter_map(|(number, cell)| Some((number, cell?))) {
            let clashes = |clue: &&Clue| (clue.number == number) != (clue.cell == cell);
            if let Some(&clue) = board.clues().iter().find(clashes) {
                return Some(Self::ClueAndEnd(clue));
            }
        }
        let clues = board.has_clues().then(|| tours.clues_and_ends())?;
        clues.array_windows().find_map(|&[earlier, later]| {
            let (jumps, least) =
                (later.number - earlier.number, graph.least_jumps(earlier.cell, later.cell));
            match () {
                () if jumps == 1 && !tours.leaper.joins(earlier.cell, later.cell) => {
                    Some(Self::NoJump([earlier, later]))
                }
                () if graph.alternates && jumps % 2 != least as usize % 2 => {
                    Some(Self::ClueColours([earlier, later]))
                }
                () => (jumps < least as usize).then_some(Self::TooFar { earlier, later, least }),
            }
        })
    }

    fn of_board(tours: &Tours, monitor: &Monitor) -> Result<Option<Self>, Stop> {
        let Tours { leaper, graph, start, end, closed, .. } = tours;
        let (size, board) = (graph.size, &graph.board);
        let (short, long, is_whole) =
            (size.short_side(), size.rows().max(size.cols()), !board.has_holes());
        if *closed && board.len() < 3 || board.len() == 1 {
            return Ok(closed.then_some(Self::TooSmall));
        }
        // Holes may leave just the cells that such a leaper reaches.
        if let Some(obstacle) = Self::on_every_board(leaper).filter(|_| is_whole) {
            return Ok(Some(obstacle));
        }
        match *leaper.jumps() {
            // Knuth, "Leaper graphs". His condition on common factors was checked above.
            [(a, b)] if short >= 2 && is_whole => {
                if short < a + b || long < 2 * b {
                    return Ok(Some(Self::TooNarrow { short: a + b, long: 2 * b }));
                }
            }
            _ => {
                let (reached, cells) = (Pieces::first_len(graph, monitor)?, board.len());
                if let Some(from) = board.cells().next().filter(|_| reached < cells) {
                    return Ok(Some(Self::Disconnected { from, reached, cells }));
                }
            }
        }
        let index = |cell: &Cell| size.index(*cell) as u32;
        let ends_clash = start.zip(*end).is_some_and(|(start, end)| {
            start == end || *closed && !graph.are_adjacent(index(&start), index(&end))
        });
        let knight = *leaper == Leaper::knight() && is_whole;
        let is_inner = |side, place| side == 4 && (place == 1 || place == 2);
        let by_colours = Self::of_colours(tours);
        Ok(match () {
            () if ends_clash => Some(Self::Ends),
            () if by_colours.is_some() => by_colours,
            () if *closed => {
                (knight && (short == 4 || short == 3 && long <= 8)).then_some(Self::Schwenk)
            }
            () => (knight
                && start.iter().chain(end).any(|cell| {
                    is_inner(size.rows(), cell.row) || is_inner(size.cols(), cell.col)
                }))
            .then_some(Self::InnerLine),
        })
    }

    /// Where every jump changes colour, a tour has as many cells of one as of the other, but for what its ends add.
    fn of_colours(tours: &Tours) -> Option<Self> {
        let colours = tours.graph.alternates.then(|| tours.board().colours())?;
        match (colours.light as i64 - colours.dark as i64, tours.ends()) {
            (surplus, _) if tours.closed => (surplus != 0).then_some(Self::UnequalColours(colours)),
            (0, [start, end]) => {
                (colour(start?) == colour(end?)).then_some(Self::LikeEnds(colours))
            }
            (surplus @ (-1 | 1), ends) => {
                let wrong = ends.into_iter().flatten().find(|&end| colour(end) != surplus)?;
                Some(Self::WrongColour(colours, wrong))
            }
            _ => Some(Self::Lopsided(colours)),
        }
    }

    /// An obstacle that a maximum flow shows. None of the others may stand against `tours`.
    pub(crate) fn by_flow(tours: &Tours, monitor: &Monitor) -> Result<Option<Self>, Stop> {
        let board = Nodes::of(tours, monitor)?;
        let cells = |nodes: Vec<usize>| nodes.into_iter().map(|node| board.cells[node]).collect();
        let refutation = board.span().refutation(board.cells.len(), &board.links, monitor)?;
        Ok(refutation.map(|refutation| match refutation {
            Refutation::Crowded { nodes, needed, offered } => {
                Self::Crowded { cells: cells(nodes), needed, offered }
            }
            Refutation::Cut { nodes, joint, unusable } => Self::Cut {
                cells: cells(nodes),
                joint: joint.map(|node| board.cells[node]),
                unusable,
            },
        }))
    }
}
