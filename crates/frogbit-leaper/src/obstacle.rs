//! Reasons why a board has no tour.

use frogbit_engine::solver::Monitor;
use frogbit_engine::{Cell, Stop};
use num_integer::gcd;

use crate::board::colour;
use crate::{Leaper, Pieces, Tours};

/// A proof that there is no tour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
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
    /// The board is in several pieces.
    #[error("the board is not connected: some cells cannot be reached from the others")]
    Disconnected,
    /// A cycle needs three cells.
    #[error("a closed tour needs at least three cells")]
    TooSmall,
    /// A closed tour needs as many cells of one colour as of the other.
    #[error("every jump changes colour, so a closed tour needs an even number of cells")]
    OddBoard,
    /// An open tour of an odd board starts and ends on the corners' colour.
    #[error(
        "every jump changes colour, so on an odd board a tour must start and end on the corners' colour"
    )]
    WrongColour,
    /// A tour has as many cells of one colour as of the other, but for what its ends add.
    #[error("every jump changes colour, and no such tour has the colours that the cells have")]
    Colours,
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
    #[error("some cells have too few neighbours between them to give each its two jumps")]
    Crowded,
    /// A complete search found none.
    #[error("a complete search found no tour")]
    Exhausted,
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

    /// An obstacle that takes no search to see.
    pub(crate) fn to(tours: &Tours, monitor: &Monitor) -> Result<Option<Self>, Stop> {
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
        let connected = match *leaper.jumps() {
            // Knuth, "Leaper graphs". His condition on common factors was checked above.
            [(a, b)] if short >= 2 && is_whole => long >= 2 * b && short >= a + b,
            _ => Pieces::is_connected(graph, monitor)?,
        };
        let index = |cell: &Cell| size.index(*cell) as u32;
        let ends_clash = start.zip(*end).is_some_and(|(start, end)| {
            start == end || *closed && !graph.are_adjacent(index(&start), index(&end))
        });
        let (ends, surplus) = (|| start.iter().chain(end), board.surplus());
        // The surplus of an open tour is the mean of the colours of its ends.
        let free_ends = if *closed { 0 } else { 2 - ends().count() as i64 };
        let given: i64 = if *closed { 0 } else { ends().copied().map(colour).sum() };
        let colours_clash = graph.alternates && (2 * surplus - given).abs() > free_ends;
        let knight = *leaper == Leaper::knight() && is_whole;
        let is_inner = |side, place| side == 4 && (place == 1 || place == 2);
        Ok(match () {
            () if !connected => Some(Self::Disconnected),
            () if ends_clash => Some(Self::Ends),
            () if colours_clash && is_whole && *closed => Some(Self::OddBoard),
            () if colours_clash && is_whole && surplus == 1 => Some(Self::WrongColour),
            () if colours_clash => Some(Self::Colours),
            () if *closed => {
                (knight && (short == 4 || short == 3 && long <= 8)).then_some(Self::Schwenk)
            }
            () => (knight
                && ends().any(|cell| {
                    is_inner(size.rows(), cell.row) || is_inner(size.cols(), cell.col)
                }))
            .then_some(Self::InnerLine),
        })
    }
}
