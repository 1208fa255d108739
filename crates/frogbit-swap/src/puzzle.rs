//! The swap as the engine searches it.

use frogbit_engine::{Form, Problem, Puzzle, View, Visitor};
use smallvec::SmallVec;

use crate::line::Line;
use crate::{Move, Spot, Swap};

/// For each 64 cells, a word of red frogs and a word of blue ones.
type State = SmallVec<[[u64; 2]; 1]>;

const RED: usize = 0;
const BLUE: usize = 1;

/// A way into one cell.
#[derive(Clone, Copy)]
struct Approach {
    from: u32,
    over: Option<u32>,
    /// The colour for which this is forward.
    forward: usize,
}

/// The moves of one board.
struct Tables {
    start: State,
    goal: State,
    cells: Vec<u64>,
    approaches: Vec<SmallVec<[Approach; 8]>>,
    backward: bool,
    jump_own: bool,
}

#[inline(always)]
fn colour(state: &[[u64; 2]], cell: u32) -> Option<usize> {
    match state[cell as usize / 64].map(|word| word >> (cell % 64) & 1) {
        [0, 0] => None,
        [red, _] => Some(if red == 1 { RED } else { BLUE }),
    }
}

impl Tables {
    fn new(swap: &Swap) -> Self {
        let (size, spots) = (swap.size(), swap.spots());
        let word = |spots: &[Spot], kind| {
            (0..).zip(spots).map(|(bit, &spot)| u64::from(spot == kind) << bit).sum::<u64>()
        };
        let state = |spots: &[Spot]| {
            spots
                .chunks(64)
                .map(|spots| [word(spots, Spot::Red), word(spots, Spot::Blue)])
                .collect()
        };
        let approaches = |to| {
            let cell = |steps: i32, (down, right): (i32, i32)| {
                let index = size.index(size.offset(to, (steps * down, steps * right))?);
                (spots[index] != Spot::Void).then_some(index as u32)
            };
            let sides = [((0, -1), RED), ((-1, 0), RED), ((0, 1), BLUE), ((1, 0), BLUE)];
            let both = sides.into_iter().filter_map(|(side, forward)| {
                let near = cell(1, side)?;
                let jump = cell(2, side).map(|from| Approach { from, over: Some(near), forward });
                Some(std::iter::once(Approach { from: near, over: None, forward }).chain(jump))
            });
            both.flatten().collect()
        };
        Self {
            start: state(spots),
            goal: state(&spots.iter().rev().copied().collect::<Vec<_>>()),
            cells: spots
                .chunks(64)
                .map(|spots| !word(spots, Spot::Void) & u64::MAX >> (64 - spots.len()))
                .collect(),
            approaches: size.cells().map(approaches).collect(),
            backward: swap.backward,
            jump_own: swap.jump_own,
        }
    }

    #[inline]
    fn moves(&self, state: &[[u64; 2]], mut visit: impl FnMut(Move)) {
        for (index, ([red, blue], cells)) in (0..).zip(state.iter().zip(&self.cells)) {
            let mut gaps = cells & !(red | blue);
            while gaps != 0 {
                let to = 64 * index + gaps.trailing_zeros();
                gaps &= gaps - 1;
                for &Approach { from, over, forward } in &self.approaches[to as usize] {
                    let Some(frog) = colour(state, from) else { continue };
                    let may_jump = |over| {
                        colour(state, over).is_some_and(|other| self.jump_own || other != frog)
                    };
                    if (self.backward || frog == forward) && over.is_none_or(may_jump) {
                        visit(Move { from, to });
                    }
                }
            }
        }
    }
}

#[inline]
fn play(state: &[[u64; 2]], mv: Move) -> State {
    let (mut next, frog) = (State::from_slice(state), colour(state, mv.from).unwrap_or(RED));
    for cell in [mv.from, mv.to] {
        next[cell as usize / 64][frog] ^= 1 << (cell % 64);
    }
    next
}

/// Whether a plain line has two red frogs side by side that a blue one can never pass, or the
/// reverse. A pair cannot be jumped, so it must part, and for that it needs a gap ahead of it.
fn is_jammed(state: &[[u64; 2]], cells: &[u64]) -> bool {
    let ahead = |index: usize, frog: usize, cells: u32| {
        state[index][frog] >> cells
            | state.get(index + 1).map_or(0, |next| next[frog] << (64 - cells))
    };
    let pairs = |frog| move |index: usize| state[index][frog] & ahead(index, frog, 1);
    let frogs = |frog| move |index: usize| state[index][frog];
    let gaps = |index: usize| cells[index] & !(state[index][RED] | state[index][BLUE]);
    let words = state.len();
    let first_red = first(frogs(RED), 0..64 * words).unwrap_or(usize::MAX);
    let (first_gap, last_gap) = (first(gaps, 0..64 * words).unwrap_or(0), last(gaps, words));
    (0..words).any(|index| pairs(RED)(index) & ahead(index, BLUE, 2) & ahead(index, BLUE, 3) != 0)
        || first(pairs(RED), last_gap..last(frogs(BLUE), words)).is_some()
        || first(pairs(BLUE), first_red..first_gap).is_some()
}

/// The first cell within `range` of the set whose words `word` gives.
fn first(word: impl Fn(usize) -> u64, range: std::ops::Range<usize>) -> Option<usize> {
    let from_start =
        |index: usize| word(index) & u64::MAX << range.start.saturating_sub(64 * index);
    let index = (range.start / 64..range.end.div_ceil(64)).find(|&index| from_start(index) != 0)?;
    Some(64 * index + from_start(index).trailing_zeros() as usize).filter(|&cell| cell < range.end)
}

/// The last cell of such a set, or 0.
fn last(word: impl Fn(usize) -> u64, words: usize) -> usize {
    (0..words)
        .rev()
        .find_map(|index| Some(64 * index + word(index).checked_ilog2()? as usize))
        .unwrap_or(0)
}

/// `PLAIN` is a line under the plain rules. There a position fixes the number of moves made, so
/// the engine need not remember earlier layers.
struct Board<const PLAIN: bool>(Tables);

impl<const PLAIN: bool> Puzzle for Board<PLAIN> {
    type State = State;
    type Move = Move;
    const REPEATS: bool = !PLAIN;

    fn start(&self) -> State {
        self.0.start.clone()
    }

    #[inline]
    fn is_goal(&self, state: &State) -> bool {
        *state == self.0.goal
    }

    #[inline]
    fn moves(&self, state: &State, visit: impl FnMut(Move)) {
        self.0.moves(state, visit);
    }

    #[inline]
    fn play(&self, state: &State, mv: Move) -> State {
        play(state, mv)
    }

    #[inline]
    fn key(&self, state: &State) -> impl AsRef<[u64]> {
        state.as_flattened()
    }

    #[inline]
    fn bound(&self, state: &State) -> Option<u32> {
        (!PLAIN || !is_jammed(state, &self.0.cells)).then_some(0)
    }

    #[inline]
    fn heap_bytes(&self) -> usize {
        if self.0.start.spilled() { size_of_val(&*self.0.start) + 16 } else { 0 }
    }
}

/// What a heuristic sees of a position of the swap.
#[derive(Clone, Copy)]
pub struct SwapView<'a> {
    tables: &'a Tables,
    state: &'a [[u64; 2]],
}

impl SwapView<'_> {
    /// The frog on the cell with this number, if there is one.
    pub fn frog(&self, cell: u32) -> Option<Spot> {
        self.tables.approaches.get(cell as usize)?;
        Some([Spot::Red, Spot::Blue][colour(self.state, cell)?])
    }
}

impl View for SwapView<'_> {
    fn is_goal(&self) -> bool {
        *self.state == *self.tables.goal
    }

    fn mobility(&self) -> u32 {
        let mut count = 0;
        self.tables.moves(self.state, |_| count += 1);
        count
    }

    fn onward_mobility(&self) -> u32 {
        let mut sum = 0;
        self.tables.moves(self.state, |mv| {
            sum += SwapView { state: &play(self.state, mv), ..*self }.mobility()
        });
        sum
    }
}

impl<const PLAIN: bool> Form<Swap> for Board<PLAIN> {
    fn view<'a>(&'a self, state: &'a State) -> SwapView<'a>
    where
        Swap: 'a,
    {
        SwapView { tables: &self.0, state }
    }
}

impl Problem for Swap {
    type Move = Move;
    type Game = Vec<Move>;
    type View<'a> = SwapView<'a>;

    fn specialise<'q, V: Visitor<'q, Self>>(&'q self, visitor: V) -> V::Output {
        if !self.backward && Line::of(self).is_some() {
            visitor.visit::<Board<true>>(Board(Tables::new(self)))
        } else {
            visitor.visit::<Board<false>>(Board(Tables::new(self)))
        }
    }
}
