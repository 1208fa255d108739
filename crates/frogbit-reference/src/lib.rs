//! The jumping frog game on a plain array, with no pruning. It shares no code with the product.

#![forbid(unsafe_code)]

const WHITE: u8 = b'.';
const BLUE: u8 = b'o';
const RED: u8 = b'#';
/// The border round the board: it cannot be landed on, and blocks nothing.
const WALL: u8 = b' ';

/// A position. Moves are numbered 0 to 7, for the letters A to H.
#[derive(Clone, Debug)]
pub struct Plain {
    cells: Vec<u8>,
    stride: usize,
    frog: usize,
    white: usize,
}

/// What a walk over every game found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Census {
    /// The number of games of each length.
    pub games: Vec<u64>,
    /// The number of wins of each length.
    pub wins: Vec<u64>,
}

impl Census {
    /// The number of wins.
    pub fn count(&self) -> u64 {
        self.wins.iter().sum()
    }

    /// The length of a shortest win.
    pub fn shortest(&self) -> Option<usize> {
        self.wins.iter().position(|&wins| wins > 0)
    }

    /// The length of a longest win.
    pub fn longest(&self) -> Option<usize> {
        self.wins.iter().rposition(|&wins| wins > 0)
    }
}

impl Plain {
    /// A white board with the frog at `row` and `col`.
    pub fn new(rows: usize, cols: usize, row: usize, col: usize) -> Self {
        let stride = cols + 2;
        let mut cells = vec![WALL; (rows + 2) * stride];
        for row in 1..=rows {
            cells[row * stride + 1..][..cols].fill(WHITE);
        }
        let frog = (row + 1) * stride + col + 1;
        cells[frog] = BLUE;
        Self { cells, stride, frog, white: rows * cols - 1 }
    }

    /// Paints a white cell blue or red, as a board file may.
    pub fn paint(&mut self, row: usize, col: usize, blue: bool) {
        let cell = &mut self.cells[(row + 1) * self.stride + col + 1];
        if *cell == WHITE {
            *cell = if blue { BLUE } else { RED };
            self.white -= 1;
        }
    }

    /// The number of white cells.
    pub fn white(&self) -> usize {
        self.white
    }

    /// The board as the text of a board file.
    pub fn text(&self) -> String {
        let mut cells = self.cells.clone();
        cells[self.frog] = b'@';
        let rows =
            cells.chunks(self.stride).map(|row| String::from_utf8_lossy(row).trim().to_owned());
        rows.filter(|row| !row.is_empty()).map(|row| row + "\n").collect()
    }

    fn steps(&self) -> [isize; 8] {
        let down = self.stride as isize;
        [1, down + 1, down, down - 1, -1, -down - 1, -down, 1 - down]
    }

    /// The landing and the cell beyond, if the step is legal.
    #[inline]
    fn check(&self, frog: usize, step: isize) -> Option<(usize, usize)> {
        let landing = frog.wrapping_add_signed(step);
        let beyond = landing.wrapping_add_signed(step);
        (self.cells[landing] == WHITE && self.cells[beyond] != BLUE).then_some((landing, beyond))
    }

    /// Makes a move if it is legal, and says whether it was.
    pub fn play(&mut self, mv: usize) -> bool {
        let Some((landing, beyond)) = self.check(self.frog, self.steps()[mv]) else { return false };
        self.cells[landing] = BLUE;
        self.white -= 1;
        if self.cells[beyond] == WHITE {
            self.cells[beyond] = RED;
            self.white -= 1;
        }
        self.frog = landing;
        true
    }

    /// Walks every game of up to `depth` moves.
    pub fn census(&self, depth: usize) -> Census {
        let mut census = Census { games: vec![0; depth + 1], wins: vec![0; depth + 1] };
        self.clone().walk(self.frog, self.white, 0, &self.steps(), &mut census);
        census
    }

    fn walk(
        &mut self,
        frog: usize,
        white: usize,
        depth: usize,
        steps: &[isize; 8],
        census: &mut Census,
    ) {
        census.games[depth] += 1;
        census.wins[depth] += u64::from(white == 0);
        if depth + 1 == census.games.len() {
            return;
        }
        for &step in steps {
            let Some((landing, beyond)) = self.check(frog, step) else { continue };
            let before = self.cells[beyond];
            self.cells[landing] = BLUE;
            self.cells[beyond] = if before == WHITE { RED } else { before };
            self.walk(landing, white - 1 - usize::from(before == WHITE), depth + 1, steps, census);
            (self.cells[landing], self.cells[beyond]) = (WHITE, before);
        }
    }
}
