//! A knight's path that never crosses or touches itself. A position is the knight's cell, and the jumps that are still free.

use std::collections::BTreeSet;

use frogbit::Puzzle;

/// A set of jumps, in so many words. Each joins two cells, and may be made either way.
type Jumps<const N: usize> = [u64; N];
type Point = (i32, i32);

pub(crate) struct Uncrossed<const N: usize> {
    side: usize,
    /// For each jump, its two cells, and the jumps that it crosses.
    ends: Vec<[usize; 2]>,
    crossed: Vec<Jumps<N>>,
    /// For each cell, the jumps that touch it.
    touching: Vec<Jumps<N>>,
    all: Jumps<N>,
}

fn set_of<const N: usize>(len: usize, has: impl Fn(usize) -> bool) -> Jumps<N> {
    let mut set = [0; N];
    (0..len).filter(|&jump| has(jump)).for_each(|jump| set[jump / 64] |= 1 << (jump % 64));
    set
}

/// Whether the ends of the second segment lie on opposite sides of the first's line.
fn straddles([a, b]: [Point; 2], ends: [Point; 2]) -> bool {
    let [one, other] = ends.map(|end| (b.0 - a.0) * (end.1 - a.1) - (b.1 - a.1) * (end.0 - a.0));
    one * other < 0
}

impl<const N: usize> Uncrossed<N> {
    /// `None` if the jumps of the board do not fit.
    pub(crate) fn new(side: usize) -> Option<Self> {
        let jumps = side.saturating_sub(1).checked_mul(side.saturating_sub(2))?.checked_mul(4)?;
        if side == 0 || jumps > 64 * N {
            return None;
        }
        let points =
            |cells: [usize; 2]| cells.map(|cell| ((cell / side) as i32, (cell % side) as i32));
        let pairs =
            (0..side * side).flat_map(|later| (0..later).map(move |earlier| [earlier, later]));
        let is_jump = |&cells: &[usize; 2]| matches!(points(cells), [a, b] if ((a.0 - b.0) * (a.1 - b.1)).abs() == 2);
        let ends: Vec<_> = pairs.filter(is_jump).collect();
        let cross = |one, other| {
            straddles(points(one), points(other)) && straddles(points(other), points(one))
        };
        let crossed =
            ends.iter().map(|&one| set_of(jumps, |other| cross(one, ends[other]))).collect();
        let touching =
            (0..side * side).map(|cell| set_of(jumps, |jump| ends[jump].contains(&cell))).collect();
        Some(Self { side, ends, crossed, touching, all: set_of(jumps, |_| true) })
    }

    /// The number of cells that the symmetries which keep `start` in place make of `landing`, or 0 unless it is the first of them.
    #[cold]
    fn images(&self, start: usize, landing: usize) -> u32 {
        let image = |cell: usize, symmetry: usize| {
            let flip =
                |line: usize, bit| if symmetry & bit == 0 { line } else { self.side - 1 - line };
            let (row, col) = (flip(cell / self.side, 1), flip(cell % self.side, 2));
            if symmetry & 4 == 0 { row * self.side + col } else { col * self.side + row }
        };
        let keeping = (0..8).filter(|&symmetry| image(start, symmetry) == start);
        let images: BTreeSet<_> = keeping.map(|symmetry| image(landing, symmetry)).collect();
        if images.first() == Some(&landing) { images.len() as u32 } else { 0 }
    }

    /// A beam keeps the positions for which this is lowest: those with the most free jumps.
    pub(crate) fn crowding((_, free): &(usize, Jumps<N>)) -> f64 {
        -f64::from(free.iter().map(|word| word.count_ones()).sum::<u32>())
    }

    /// The cell that `jump` leads to from `cell`.
    pub(crate) fn landing(&self, cell: usize, jump: usize) -> usize {
        self.ends[jump][0] + self.ends[jump][1] - cell
    }
}

impl<const N: usize> Puzzle for Uncrossed<N> {
    type State = (usize, Jumps<N>);
    type Move = usize;
    const REPEATS: bool = false;
    const STOPS_ANYWHERE: bool = true;

    fn start(&self) -> Self::State {
        (0, self.all)
    }

    /// One of each eight cells that are mirror images.
    fn starts(&self) -> impl IntoIterator<Item = Self::State> {
        let rows = 0..self.side.div_ceil(2);
        rows.flat_map(move |row| (0..=row).map(move |col| (row * self.side + col, self.all)))
    }

    fn is_goal(&self, _: &Self::State) -> bool {
        false
    }

    #[inline]
    fn moves(&self, (cell, free): &Self::State, mut visit: impl FnMut(usize)) {
        for (word, (free, touching)) in free.iter().zip(self.touching[*cell]).enumerate() {
            let mut jumps = free & touching;
            while jumps != 0 {
                visit(64 * word + jumps.trailing_zeros() as usize);
                jumps &= jumps - 1;
            }
        }
    }

    #[inline]
    fn play(&self, &(cell, free): &Self::State, jump: usize) -> Self::State {
        let (crossed, left) = (self.crossed[jump], self.touching[cell]);
        (
            self.landing(cell, jump),
            std::array::from_fn(|word| free[word] & !(crossed[word] | left[word])),
        )
    }

    #[inline]
    fn key(&self, &(cell, free): &Self::State) -> impl AsRef<[u64]> {
        frogbit::key((cell, free))
    }

    /// From a start on a line of symmetry, each first jump stands for its mirror image too.
    #[inline]
    fn multiplicity(&self, &(cell, free): &Self::State, jump: usize) -> u32 {
        if free.iter().zip(self.all).all(|(&free, all)| free == all) {
            self.images(cell, self.landing(cell, jump))
        } else {
            1
        }
    }
}
