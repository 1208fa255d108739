//! The jumping frog game's board, and the rules of a move.

use frogbit_engine::board::{
    Bitboard, Cell, Direction, Directions, Geometry, GeometryError, Grid, Growable, Layout, Rect,
    Size,
};

/// A set of the cells of a [`Board`].
pub type Plane = Bitboard<Grid<Growable<2>>>;

/// Each row has a guard bit after it, as the pruning rules need.
pub(crate) fn grid(size: Size) -> Grid<Growable<2>> {
    Layout::padded(size, 1).into()
}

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
///
/// ```
/// use frogbit_paint::{Board, Colour, Direction};
///
/// let mut board = Board::new("4".parse()?, "0,0".parse()?)?;
/// assert!(board.play(Direction::A).is_ok());
/// assert_eq!(board.colour("0,2".parse()?), Some(Colour::Red));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    blue: Plane,
    red: Plane,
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
        let (blue, red) = (Bitboard::of(grid(size), [frog]), Bitboard::empty(grid(size)));
        Self { blue, red, frog, white: size.area() - 1 }
    }

    /// The board's size.
    #[inline]
    pub fn size(&self) -> Size {
        self.blue.size()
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

    /// The blue cells, the frog's among them.
    pub fn blue(&self) -> &Plane {
        &self.blue
    }

    /// The red cells.
    pub fn red(&self) -> &Plane {
        &self.red
    }

    /// The white cells.
    pub fn white(&self) -> Plane {
        (!(&self.blue | &self.red)).eval()
    }

    pub(crate) fn painted(&self) -> Plane {
        (&self.blue | &self.red).eval()
    }

    /// The colour of `cell`, or `None` off the board.
    #[inline(always)]
    pub fn colour(&self, cell: Cell) -> Option<Colour> {
        self.size().contains(cell).then(|| match self.blue.geometry().layout().bit(cell) {
            bit if self.blue.has_bit(bit) => Colour::Blue,
            bit if self.red.has_bit(bit) => Colour::Red,
            _ => Colour::White,
        })
    }

    #[inline(always)]
    pub(crate) fn is_white(&self, cell: Cell) -> bool {
        self.colour(cell) == Some(Colour::White)
    }

    /// Gives each white cell of `area` the colour that it has on `other`.
    pub(crate) fn paint_like(&mut self, other: &Self, area: Rect) {
        area.cells().for_each(|cell| self.paint(cell, other.colour(cell).unwrap_or(Colour::White)));
    }

    /// Gives `cell` a colour if it is white.
    #[inline(always)]
    pub fn paint(&mut self, cell: Cell, colour: Colour) {
        if colour != Colour::White && self.is_white(cell) {
            let bit = self.blue.geometry().layout().bit(cell);
            if colour == Colour::Blue { &mut self.blue } else { &mut self.red }.toggle_bit(bit);
            self.white -= 1;
        }
    }

    /// The cell that a move lands on and the one beyond it, or the rule that it breaks.
    #[inline(always)]
    pub fn check(&self, direction: Direction) -> Result<(Cell, Option<Cell>), Foul> {
        self.check_from(self.frog, direction)
    }

    /// The same, if the frog were on `from`.
    #[inline(always)]
    pub(crate) fn check_from(
        &self,
        from: Cell,
        direction: Direction,
    ) -> Result<(Cell, Option<Cell>), Foul> {
        let landing = self.size().offset(from, direction.step()).ok_or(Foul::OffBoard)?;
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
    #[inline(always)]
    pub fn play(&mut self, direction: Direction) -> Result<(), Foul> {
        let (landing, beyond) = self.check(direction)?;
        self.frog = landing;
        self.blue.insert(landing);
        self.white -= 1;
        if let Some(beyond) = beyond {
            self.paint(beyond, Colour::Red);
        }
        Ok(())
    }

    /// Undoes the last move, which went in `direction`, and may have `reddened` a white cell.
    pub(super) fn take_back(&mut self, direction: Direction, reddened: bool) {
        let step = |direction: Direction| self.size().offset(self.frog, direction.step());
        let (source, beyond) = (step(direction.reversed()), step(direction).filter(|_| reddened));
        self.blue.remove(self.frog);
        beyond.into_iter().for_each(|cell| self.red.remove(cell));
        self.white += 1 + usize::from(reddened);
        self.frog = source.expect("the frog came from a cell");
    }

    /// The moves that may be made.
    pub fn legal_moves(&self) -> Directions {
        Direction::ALL.into_iter().filter(|&direction| self.check(direction).is_ok()).collect()
    }

    /// The least rectangle round the frog and the white cells that are within `moves` steps of it.
    pub(crate) fn landing_area(&self, moves: u32) -> Rect {
        let near = Rect::at(self.frog).grown(moves, self.size());
        if self.is_blank() {
            return near;
        }
        let white = self.white().cropped(near.first, grid(near.size())).bounds();
        let corners = white.into_iter().flat_map(|white| [white.first, white.last]);
        corners.map(|cell| near.outer(cell)).fold(Rect::at(self.frog), Rect::including)
    }

    /// The part of the board within `area`, or `None` if the frog is outside it.
    pub(crate) fn cropped(&self, area: Rect) -> Option<Self> {
        if area.size() == self.size() {
            return Some(self.clone());
        }
        let [blue, red] =
            [&self.blue, &self.red].map(|plane| plane.cropped(area.first, grid(area.size())));
        let white = area.size().area() - blue.len() - red.len();
        Some(Self { blue, red, frog: area.inner(self.frog)?, white })
    }
}
