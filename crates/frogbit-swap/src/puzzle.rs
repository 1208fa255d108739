//! The swap as the engine searches it.

use frogbit_engine::board::{Bitboard, Direction, Grid, Growable, Storage, Symmetry, Words};
use frogbit_engine::kernel::Kernel;
use frogbit_engine::{Heuristic, Puzzle, StateView, View};
use smallvec::SmallVec;

use crate::line::Line;
use crate::{Move, Spot, Swap};

#[derive(Clone)]
struct Frogs<S: Storage> {
    red: Bitboard<Grid<S>>,
    blue: Bitboard<Grid<S>>,
}

/// A way into one cell.
#[derive(Clone, Copy)]
struct Approach {
    from: u32,
    over: Option<u32>,
    /// The colour for which this is forward.
    forward: Spot,
}

/// `PLAIN` promises the engine a line on which frogs only go forward, so that no position repeats.
struct Board<'a, S: Storage, const PLAIN: bool> {
    swap: &'a Swap,
    /// Whether it is such a line, promised or not.
    is_plain: bool,
    cells: Bitboard<Grid<S>>,
    approaches: Vec<SmallVec<[Approach; 8]>>,
    start: Frogs<S>,
    goal: Frogs<S>,
}

impl<'a, S: Storage, const PLAIN: bool> Board<'a, S, PLAIN> {
    fn new(swap: &'a Swap, grid: Grid<S>) -> Self {
        let holding = |kind| {
            let cells = swap.size().cells().zip(swap.spots());
            Bitboard::of(grid, cells.filter(|&(_, &spot)| spot == kind).map(|(cell, _)| cell))
        };
        let start = Frogs { red: holding(Spot::Red), blue: holding(Spot::Blue) };
        let half_turn = Symmetry { flip_rows: true, flip_cols: true, transpose: false };
        let goal = Frogs { red: start.red.image(half_turn), blue: start.blue.image(half_turn) };
        let (size, cells) = (swap.size(), !holding(Spot::Void));
        let approaches = |to| {
            let sides = [
                (Direction::E, Spot::Red),
                (Direction::G, Spot::Red),
                (Direction::A, Spot::Blue),
                (Direction::C, Spot::Blue),
            ];
            let both = sides.into_iter().flat_map(|(side, forward)| {
                let further =
                    |cell| size.offset(cell, side.step()).filter(|&cell| cells.contains(cell));
                let [near, far] = [further(to), further(to).and_then(further)]
                    .map(|cell| cell.map(|cell| size.index(cell) as u32));
                [
                    near.map(|from| Approach { from, over: None, forward }),
                    far.map(|from| Approach { from, over: near, forward }),
                ]
            });
            both.flatten().collect()
        };
        let approaches = size.cells().map(approaches).collect();
        let mut board = Self { swap, is_plain: is_plain(swap), approaches, cells, start, goal };
        swap.played.iter().for_each(|&mv| board.start = board.play(&board.start, mv));
        board
    }

    /// The legal moves, or unless they go `forwards` the moves that take one back.
    #[inline]
    fn moves_heading(&self, frogs: &Frogs<S>, forwards: bool, mut visit: impl FnMut(Move)) {
        let colour = |cell: u32| {
            let [red, blue] = [&frogs.red, &frogs.blue].map(|frogs| frogs.has_bit(cell as usize));
            (red | blue).then_some(if red { Spot::Red } else { Spot::Blue })
        };
        // Gaps are few, so it is quicker to look round each than to shift every frog.
        (&self.cells - &frogs.red - &frogs.blue).for_each_bit(|to| {
            for &Approach { from, over, forward } in &self.approaches[to] {
                let Some(frog) = colour(from) else { continue };
                let may_jump =
                    |over| colour(over).is_some_and(|other| self.swap.jump_own || other != frog);
                if (self.swap.backward || (frog == forward) == forwards)
                    && over.is_none_or(may_jump)
                {
                    visit(Move { from, to: to as u32 });
                }
            }
        });
    }

    /// Whether a plain line has two red frogs side by side that a blue one can never pass, or the
    /// reverse. A pair cannot be jumped, so it must part, and for that it needs a gap ahead of it. That is also so
    /// if one of the pair may jump the other.
    #[inline]
    fn is_jammed(&self, Frogs { red, blue }: &Frogs<S>) -> bool {
        // This runs for every child, so it takes one pass over the words and makes no set.
        let (red, blue, cells) = (red.words(), blue.words(), self.cells.words());
        let ahead = |frogs: &[u64], word: usize, cells: u32| {
            frogs[word] >> cells | frogs.get(word + 1).map_or(0, |next| next << (64 - cells))
        };
        // Whether there has been a red pair since the last gap; and a red frog, and a gap, at all.
        let (mut has_pair, mut has_red, mut has_gap, mut is_jammed) = (false, false, false, false);
        let from = |cells: u64, is_earlier: bool| {
            if is_earlier { !0 } else { cells | cells.wrapping_neg() }
        };
        let mut is_walled = false;
        for word in 0..cells.len() {
            let (red_pairs, blue_pairs) =
                (red[word] & ahead(red, word, 1), blue[word] & ahead(blue, word, 1));
            let gaps = cells[word] & !(red[word] | blue[word]);
            is_jammed |= red_pairs & ahead(blue, word, 2) & ahead(blue, word, 3) != 0;
            is_jammed |= blue_pairs & from(red[word], has_red) & !from(gaps, has_gap) != 0;
            let past_gaps = !u64::MAX.unbounded_shr(gaps.leading_zeros());
            (has_pair, is_walled) = (has_pair && gaps == 0, is_walled && gaps == 0);
            is_walled |= blue[word] & from(red_pairs & past_gaps, has_pair) != 0;
            (has_pair, has_red, has_gap) = (
                has_pair || red_pairs & past_gaps != 0,
                has_red || red[word] != 0,
                has_gap || gaps != 0,
            );
        }
        is_jammed || is_walled
    }
}

impl<S: Storage, const PLAIN: bool> Puzzle for Board<'_, S, PLAIN> {
    type State = Frogs<S>;
    type Move = Move;
    const REPEATS: bool = !PLAIN;

    fn start(&self) -> Frogs<S> {
        self.start.clone()
    }

    #[inline]
    fn is_goal(&self, frogs: &Frogs<S>) -> bool {
        frogs.red == self.goal.red && frogs.blue == self.goal.blue
    }

    #[inline]
    fn moves(&self, frogs: &Frogs<S>, visit: impl FnMut(Move)) {
        self.moves_heading(frogs, true, visit);
    }

    fn goals(&self) -> impl IntoIterator<Item = Frogs<S>> {
        [self.goal.clone()]
    }

    #[inline]
    fn predecessors(&self, frogs: &Frogs<S>) -> Option<impl IntoIterator<Item = Frogs<S>>> {
        let mut before = SmallVec::<[_; 8]>::new();
        self.moves_heading(frogs, false, |mv| before.push(self.play(frogs, mv)));
        Some(before)
    }

    #[inline]
    fn play(&self, frogs: &Frogs<S>, Move { from, to }: Move) -> Frogs<S> {
        let mut next = frogs.clone();
        let colour = if frogs.red.has_bit(from as usize) { &mut next.red } else { &mut next.blue };
        [from, to].into_iter().for_each(|cell| colour.toggle_bit(cell as usize));
        next
    }

    #[inline]
    fn key(&self, Frogs { red, blue }: &Frogs<S>) -> impl AsRef<[u64]> {
        let mut key = S::array([0; 2], red.words().len());
        for (pair, (&red, &blue)) in
            key.as_mut().iter_mut().zip(red.words().iter().zip(blue.words()))
        {
            *pair = [red, blue];
        }
        Pairs(key)
    }

    #[inline]
    fn bound(&self, frogs: &Frogs<S>) -> Option<u32> {
        (!self.is_plain || !self.is_jammed(frogs)).then_some(0)
    }

    #[inline]
    fn heap_bytes(&self) -> usize {
        let words = self.cells.words();
        if words.len() > INLINE_WORDS { 2 * (size_of_val(words) + 16) } else { 0 }
    }
}

/// Pairs of words, as a key.
struct Pairs<A>(A);

impl<A: AsRef<[[u64; 2]]>> AsRef<[u64]> for Pairs<A> {
    #[inline]
    fn as_ref(&self) -> &[u64] {
        self.0.as_ref().as_flattened()
    }
}

const INLINE_WORDS: usize = 4;

/// What a heuristic sees of a position of the swap.
#[derive(Clone, Copy)]
pub struct SwapView<'a> {
    board: &'a dyn Questions,
    red: &'a [u64],
    blue: &'a [u64],
}

impl SwapView<'_> {
    /// The frog on the cell with this number, if there is one.
    pub fn frog(&self, cell: u32) -> Option<Spot> {
        let has = |words: &[u64]| {
            words.get(cell as usize / 64).is_some_and(|word| word >> (cell % 64) & 1 == 1)
        };
        has(self.red).then_some(Spot::Red).or(has(self.blue).then_some(Spot::Blue))
    }
}

/// What a view asks of a board, whatever its storage.
trait Questions {
    fn is_goal(&self, view: &SwapView) -> bool;
    fn mobility(&self, view: &SwapView) -> u32;
    fn onward_mobility(&self, view: &SwapView) -> u32;
}

impl<S: Storage, const PLAIN: bool> Board<'_, S, PLAIN> {
    fn frogs(&self, view: &SwapView) -> Frogs<S> {
        let set = |words: &[u64]| Bitboard::from_fn(self.cells.geometry(), 0, |index| words[index]);
        Frogs { red: set(view.red), blue: set(view.blue) }
    }
}

impl<S: Storage, const PLAIN: bool> Questions for Board<'_, S, PLAIN> {
    fn is_goal(&self, view: &SwapView) -> bool {
        (view.red, view.blue) == (self.goal.red.words(), self.goal.blue.words())
    }

    fn mobility(&self, view: &SwapView) -> u32 {
        Puzzle::mobility(self, &self.frogs(view))
    }

    fn onward_mobility(&self, view: &SwapView) -> u32 {
        StateView { puzzle: self, state: &self.frogs(view) }.onward_mobility()
    }
}

impl View for SwapView<'_> {
    fn is_goal(&self) -> bool {
        self.board.is_goal(self)
    }

    fn mobility(&self) -> u32 {
        self.board.mobility(self)
    }

    fn onward_mobility(&self) -> u32 {
        self.board.onward_mobility(self)
    }
}

impl<'a, S: Storage, const PLAIN: bool> Board<'a, S, PLAIN> {
    fn kernel(self, heuristic: Box<dyn Heuristic<Swap> + 'a>) -> Kernel<'a> {
        Kernel::new(Box::new(self), move |board, candidate| {
            candidate.score(&*heuristic, |Frogs { red, blue }| SwapView {
                board,
                red: red.words(),
                blue: blue.words(),
            })
        })
    }
}

type Large = Growable<INLINE_WORDS>;

fn is_plain(swap: &Swap) -> bool {
    !swap.backward && Line::of(swap).is_some()
}

/// The kernel on the narrowest planes that hold the board.
pub(crate) fn kernel<'a>(swap: &'a Swap, heuristic: Box<dyn Heuristic<Swap> + 'a>) -> Kernel<'a> {
    let any_size = swap.size().into();
    match (Grid::new(swap.size()), is_plain(swap)) {
        (Some(grid), true) => Board::<Words<1>, true>::new(swap, grid).kernel(heuristic),
        (Some(grid), false) => Board::<Words<1>, false>::new(swap, grid).kernel(heuristic),
        (None, true) => Board::<Large, true>::new(swap, any_size).kernel(heuristic),
        (None, false) => Board::<Large, false>::new(swap, any_size).kernel(heuristic),
    }
}

/// The swap on planes that are as long as its board needs.
pub(crate) fn of_any_size(swap: &Swap) -> impl Puzzle<Move = Move> {
    Board::<Large, false>::new(swap, swap.size().into())
}

/// The swap on planes of one word, if those hold the board.
pub(crate) fn on_one_word(swap: &Swap) -> Option<impl Puzzle<Move = Move>> {
    Some(Board::<Words<1>, false>::new(swap, Grid::new(swap.size())?))
}
