//! The jumping frog game's board, and the rules of a move.

use frogbit_engine::board::{Cell, Direction, Directions, GeometryError, Layout, Rect, Size};

/// One word of the blue plane, then the same word of the red plane.
pub(crate) type Chunk = [u64; 2];

/// The colour of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Colour {
    /// Not yet painted.
    White,
    /// Landed on.
    Blue,
    /// Beyond a cell that was landed on.
    Red,
}

/// The rule that a move breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Foul {
    /// There is no cell to land on.
    #[error("it leaves the board")]
    OffBoard,
    /// The cell landed on is blue.
    #[error("it lands on {0}, which is blue, not white")]
    LandsOnBlue(Cell),
    /// The cell landed on is red.
    #[error("it lands on {0}, which is red, not white")]
    LandsOnRed(Cell),
    /// The cell beyond the landing is blue.
    #[error("it lands on {landing}, but the cell beyond, {beyond}, is blue")]
    BlueBeyond {
        /// The cell landed on.
        landing: Cell,
        /// The cell one more step the same way.
        beyond: Cell,
    },
}

/// A board of any size, with a frog on one of its blue cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    layout: Layout,
    chunks: Vec<Chunk>,
    frog: Cell,
    white: usize,
}

impl Board {
    /// A white board with the frog on `start`.
    pub fn new(size: Size, start: Cell) -> Result<Self, GeometryError> {
        Ok(Self::blank(size, size.check(start)?))
    }

    /// A board with the given colours. The frog's cell is blue, whatever `colour` says.
    pub fn from_fn(
        size: Size,
        frog: Cell,
        mut colour: impl FnMut(Cell) -> Colour,
    ) -> Result<Self, GeometryError> {
        let mut board = Self::new(size, frog)?;
        size.cells().for_each(|cell| board.paint(cell, colour(cell)));
        Ok(board)
    }

    fn blank(size: Size, frog: Cell) -> Self {
        let layout = Layout::new(size);
        let chunks = vec![[0; 2]; layout.words()];
        let mut board = Self { layout, chunks, frog, white: size.area() };
        board.paint(frog, Colour::Blue);
        board
    }

    /// The board's size.
    #[inline]
    pub fn size(&self) -> Size {
        self.layout.size()
    }

    /// The cell that the frog is on.
    #[inline]
    pub fn frog(&self) -> Cell {
        self.frog
    }

    /// The number of white cells. The game is won when there are none.
    #[inline]
    pub fn white_count(&self) -> usize {
        self.white
    }

    /// Whether every cell but the frog's is white.
    pub fn is_blank(&self) -> bool {
        self.white + 1 == self.size().area()
    }

    /// The two planes, as [`Layout`] places them.
    pub(crate) fn chunks(&self) -> &[Chunk] {
        &self.chunks
    }

    /// The colour of `cell`, or `None` off the board.
    #[inline]
    pub fn colour(&self, cell: Cell) -> Option<Colour> {
        let bit = self.size().contains(cell).then(|| self.layout.bit(cell))?;
        Some(match self.chunks[bit / 64].map(|word| word >> (bit % 64) & 1) {
            [0, 0] => Colour::White,
            [0, _] => Colour::Red,
            _ => Colour::Blue,
        })
    }

    /// Gives `cell` a colour if it is white.
    #[inline]
    pub fn paint(&mut self, cell: Cell, colour: Colour) {
        if colour != Colour::White && self.colour(cell) == Some(Colour::White) {
            let bit = self.layout.bit(cell);
            self.chunks[bit / 64][usize::from(colour == Colour::Red)] |= 1 << (bit % 64);
            self.white -= 1;
        }
    }

    /// The cell that a move lands on and the one beyond it, or the rule that it breaks.
    #[inline]
    pub fn check(&self, direction: Direction) -> Result<(Cell, Option<Cell>), Foul> {
        let landing = self.size().offset(self.frog, direction.step()).ok_or(Foul::OffBoard)?;
        match (self.colour(landing), self.size().offset(landing, direction.step())) {
            (Some(Colour::Blue), _) => Err(Foul::LandsOnBlue(landing)),
            (Some(Colour::Red), _) => Err(Foul::LandsOnRed(landing)),
            (_, Some(beyond)) if self.colour(beyond) == Some(Colour::Blue) => {
                Err(Foul::BlueBeyond { landing, beyond })
            }
            (_, beyond) => Ok((landing, beyond)),
        }
    }

    /// Makes a move. An illegal one changes nothing.
    #[inline]
    pub fn play(&mut self, direction: Direction) -> Result<(), Foul> {
        let (landing, beyond) = self.check(direction)?;
        self.frog = landing;
        self.paint(landing, Colour::Blue);
        if let Some(beyond) = beyond {
            self.paint(beyond, Colour::Red);
        }
        Ok(())
    }

    /// The moves that may be made.
    pub fn legal_moves(&self) -> Directions {
        Direction::ALL.into_iter().filter(|&direction| self.check(direction).is_ok()).collect()
    }

    /// The white cells, in reading order.
    pub fn white_cells(&self) -> impl Iterator<Item = Cell> {
        self.chunks.iter().enumerate().flat_map(move |(index, [blue, red])| {
            let mut white = self.layout.inside(index) & !(blue | red);
            std::iter::from_fn(move || {
                let bit = (white != 0).then(|| index * 64 + white.trailing_zeros() as usize)?;
                white &= white - 1;
                Some(self.layout.cell(bit))
            })
        })
    }

    /// The least rectangle round the frog and the white cells that are within `moves` steps of it.
    pub fn landing_area(&self, moves: u32) -> Rect {
        let near = Rect::at(self.frog).grown(moves, self.size());
        if self.is_blank() {
            near
        } else {
            let white = self.white_cells().filter(|&cell| near.inner(cell).is_some());
            white.fold(Rect::at(self.frog), Rect::including)
        }
    }

    /// The part of the board within `area`, or `None` if the frog is outside it.
    pub fn cropped(&self, area: Rect) -> Option<Self> {
        if area.size() == self.size() {
            return Some(self.clone());
        }
        let colour = |cell| self.colour(area.outer(cell)).unwrap_or(Colour::Red);
        Self::from_fn(area.size(), area.inner(self.frog)?, colour).ok()
    }
}
