//! A board of the swap, and the rules of a move.

use std::str::FromStr;

use frogbit_engine::board::{Cell, GridError, Size, read_grid};

/// What is on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    /// A frog that moves right or down.
    Red,
    /// A frog that moves left or up.
    Blue,
    /// A gap.
    Gap,
    /// No cell at all.
    Void,
}

impl Spot {
    /// Its symbol in a board file.
    pub const fn symbol(self) -> char {
        ['R', 'B', '.', '#'][self as usize]
    }
}

/// A slide or a jump, between cells that are numbered from 0 in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// The frog's cell.
    pub from: u32,
    /// The gap that it moves into.
    pub to: u32,
}

/// A board that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No frog could move.
    #[error("the board has no gap for a frog to move into")]
    NoGap,
    /// The goal would not fit on the board.
    #[error("the goal is the board turned half a turn, but that changes its shape")]
    ChangesShape,
    /// There are more than [`Swap::MAX_CELLS`] cells.
    #[error("the board is too large: the limit is 10,001 cells")]
    TooLarge,
    /// The text is not a grid.
    #[error(transparent)]
    Grid(#[from] GridError),
}

/// Why some moves do not solve a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    /// The move with this number, from 1, is illegal.
    #[error("move {0} is illegal")]
    Illegal(usize),
    /// The frogs have not changed places.
    #[error("the frogs have not changed places")]
    Unfinished,
}

/// A board and its rules. The goal is the start turned half a turn.
///
/// ```
/// let swap = frogbit_swap::Swap::line(3, 3, 1)?;
/// assert_eq!(frogbit_swap::solve(&swap, &Default::default()).outcome.game().map(Vec::len), Some(15));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Swap {
    size: Size,
    spots: Vec<Spot>,
    pub(crate) backward: bool,
    pub(crate) jump_own: bool,
    /// The moves after which a search begins.
    pub(crate) played: Vec<Move>,
}

impl Swap {
    /// The most cells that a board may have. The longest solution then has 25 million moves.
    pub const MAX_CELLS: usize = 10_001;

    /// A line of red frogs, then gaps, then blue frogs.
    pub fn line(red: u32, blue: u32, gaps: u32) -> Result<Self, Error> {
        let cells = red.saturating_add(blue).saturating_add(gaps).max(1);
        let size = Size::new(1, cells)
            .ok()
            .filter(|size| size.area() <= Self::MAX_CELLS)
            .ok_or(Error::TooLarge)?;
        let runs = [(Spot::Red, red), (Spot::Gap, gaps), (Spot::Blue, blue)];
        Self::new(
            size,
            runs.into_iter()
                .flat_map(|(spot, count)| std::iter::repeat_n(spot, count as usize))
                .collect(),
        )
    }

    fn new(size: Size, spots: Vec<Spot>) -> Result<Self, Error> {
        let shape = spots.iter().map(|&spot| spot == Spot::Void);
        if spots.len() > Self::MAX_CELLS {
            Err(Error::TooLarge)
        } else if !spots.contains(&Spot::Gap) {
            Err(Error::NoGap)
        } else if !shape.clone().eq(shape.rev()) {
            Err(Error::ChangesShape)
        } else {
            Ok(Self { size, spots, backward: false, jump_own: false, played: Vec::new() })
        }
    }

    /// The same board, on which frogs may or may not move backward.
    pub fn backward(self, backward: bool) -> Self {
        Self { backward, ..self }
    }

    /// The same board, on which frogs may or may not jump over their own colour.
    pub fn jump_own(self, jump_own: bool) -> Self {
        Self { jump_own, ..self }
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The start, in reading order.
    pub fn spots(&self) -> &[Spot] {
        &self.spots
    }

    /// Whether `mv` covers two cells rather than one.
    pub fn is_jump(&self, mv: Move) -> bool {
        let [from, to] = self.cells(mv);
        from.row.abs_diff(to.row) + from.col.abs_diff(to.col) == 2
    }

    fn cells(&self, mv: Move) -> [Cell; 2] {
        [mv.from, mv.to].map(|index| self.size.cell(index as usize))
    }

    /// Plays `moves` from the start, showing `visit` each with the frog that made it and the
    /// position after it, and checks that they solve the board.
    pub fn replay(
        &self,
        moves: &[Move],
        mut visit: impl FnMut(Move, Spot, &[Spot]),
    ) -> Result<(), Flaw> {
        let mut spots = self.spots.clone();
        for (number, &mv) in (1..).zip(moves) {
            let frog = self.mover(&spots, mv).ok_or(Flaw::Illegal(number))?;
            spots.swap(mv.from as usize, mv.to as usize);
            visit(mv, frog, &spots);
        }
        if spots.iter().eq(self.spots.iter().rev()) { Ok(()) } else { Err(Flaw::Unfinished) }
    }

    /// The frog that makes `mv`, if it is legal.
    fn mover(&self, spots: &[Spot], mv: Move) -> Option<Spot> {
        let (&frog, &target) = spots.get(mv.from as usize).zip(spots.get(mv.to as usize))?;
        let [from, to] = self.cells(mv);
        let over = spots[(mv.from + mv.to) as usize / 2];
        let clears = match (from.row.abs_diff(to.row), from.col.abs_diff(to.col)) {
            (0, 1) | (1, 0) => true,
            (0, 2) | (2, 0) => {
                matches!(over, Spot::Red | Spot::Blue) && (self.jump_own || over != frog)
            }
            _ => false,
        };
        let heading = self.backward || (frog == Spot::Red) == (mv.to > mv.from);
        (matches!(frog, Spot::Red | Spot::Blue) && target == Spot::Gap && clears && heading)
            .then_some(frog)
    }
}

impl FromStr for Swap {
    type Err = Error;

    /// Reads a grid of `R`, `B`, `.` for a gap and `#` for no cell.
    fn from_str(text: &str) -> Result<Self, Error> {
        let spot = |symbol: char| {
            [Spot::Red, Spot::Blue, Spot::Gap, Spot::Void]
                .into_iter()
                .find(|spot| spot.symbol() == symbol.to_ascii_uppercase())
        };
        let (size, spots) = read_grid(text, "'R', 'B', '.' and '#'", spot)?;
        Self::new(size, spots)
    }
}
