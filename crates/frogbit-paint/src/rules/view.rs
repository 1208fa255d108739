//! What a heuristic or a pruning rule sees.

use frogbit_engine::View;
use frogbit_engine::board::{Bitboard, Cell, Direction, Directions, Size};

use super::{Chunk, Facts, Frame, Plane, grid};

/// A position in a search, whatever the width of its planes. The counts were made in the vector
/// kernel, so reading one costs nothing.
#[derive(Clone, Copy)]
pub struct PositionView<'a> {
    frame: &'a Frame,
    chunks: &'a [Chunk],
    facts: &'a Facts,
}

impl<'a> PositionView<'a> {
    #[inline]
    pub(crate) fn new(frame: &'a Frame, chunks: &'a [Chunk], facts: &'a Facts) -> Self {
        Self { frame, chunks, facts }
    }

    /// The board's size.
    #[inline]
    pub fn size(&self) -> Size {
        self.frame.board
    }

    /// The frog's cell.
    #[inline]
    pub fn frog(&self) -> Cell {
        self.frame.area.outer(self.frame.layout.cell(self.facts.frog as usize))
    }

    /// The frog's legal moves.
    #[inline]
    pub fn legal_moves(&self) -> Directions {
        self.facts.legal
    }

    /// The number of white cells.
    #[inline]
    pub fn white(&self) -> u32 {
        self.facts.white
    }

    /// The number of white cells that the pruning rules show must be visited. In a depth-first search they
    /// may know more than the position alone shows, and under a ceiling they speak only of the games within it.
    #[inline]
    pub fn must_visit(&self) -> u32 {
        self.facts.must_visit
    }

    /// The number of pairs of a white cell and a direction in which it has no white neighbour.
    #[inline]
    pub fn perimeter(&self) -> u32 {
        self.facts.perimeter
    }

    /// A lower bound on the moves left, in the way of [`PositionView::must_visit`].
    #[inline]
    pub fn bound(&self) -> u32 {
        self.facts.bound
    }

    /// Whether `cell` is on the board and white.
    #[inline]
    pub fn is_white(&self, cell: Cell) -> bool {
        self.bits(cell) == Some([0, 0])
    }

    /// Whether `cell` is the frog's, or is blue and could still block a move. A search forgets the
    /// other blue cells.
    #[inline]
    pub fn blocks(&self, cell: Cell) -> bool {
        matches!(self.bits(cell), Some([1, _]))
    }

    /// The white cells, as a set.
    #[inline]
    pub fn white_cells(&self) -> Plane {
        self.plane(|[blue, red]| !(blue | red))
    }

    /// The cells for which [`PositionView::blocks`] holds.
    #[inline]
    pub fn blocking_cells(&self) -> Plane {
        self.plane(|[blue, _]| blue)
    }

    /// The frog's cell, as a set.
    #[inline]
    pub fn frog_cell(&self) -> Plane {
        self.plane(|[blue, red]| blue & red)
    }

    #[inline]
    fn plane(&self, word: impl Fn(Chunk) -> u64) -> Plane {
        let Frame { layout, area, board } = *self.frame;
        let in_play = Plane::from_fn(layout.into(), 0, |index| word(self.chunks[index]));
        if area.size() == board {
            return in_play;
        }
        Bitboard::of(grid(board), in_play.iter().map(|cell| area.outer(cell)))
    }

    #[inline]
    fn bits(&self, cell: Cell) -> Option<Chunk> {
        let bit = self.frame.layout.bit(self.frame.area.inner(cell)?);
        Some(self.chunks[bit / 64].map(|word| word >> (bit % 64) & 1))
    }
}

impl View for PositionView<'_> {
    #[inline]
    fn is_goal(&self) -> bool {
        self.facts.white == 0
    }

    #[inline]
    fn mobility(&self) -> u32 {
        self.facts.legal.len() as u32
    }

    fn onward_mobility(&self) -> u32 {
        let step = |cell, direction: Direction| self.size().offset(cell, direction.step());
        // The first move reddens only the cell straight ahead, and its landing is beyond no second move.
        let onward = |first: Direction| {
            let from = step(self.frog(), first);
            let is_legal = move |&second: &Direction| {
                let landing =
                    from.and_then(|from| step(from, second)).filter(|&cell| self.is_white(cell));
                landing.is_some_and(|landing| {
                    !step(landing, second).is_some_and(|cell| self.blocks(cell))
                })
            };
            Direction::ALL.into_iter().filter(|&second| second != first).filter(is_legal).count()
                as u32
        };
        self.legal_moves().map(onward).sum()
    }

    #[inline]
    fn off_centre(&self) -> f64 {
        self.size().off_centre(self.frog())
    }
}
