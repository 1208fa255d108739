//! The trait that a puzzle implements.

mod cost;
mod line;
mod rows;

pub(crate) use self::cost::cost_left;
pub use self::cost::{Cost, MAX_COST, One, checked_cost, cost_after, has_unit_costs};
#[doc(hidden)]
pub use self::line::Line;
use self::rows::Rows;
use crate::dfs::Plies;
use crate::{exact_hash, hash_words};

/// A single-player puzzle: positions, moves between them, and goals. A game ends at the first
/// goal that it reaches.
///
/// Five methods are required. The others make a search faster.
pub trait Puzzle: Sync + Sized {
    /// A position.
    type State: Clone + Send + Sync;
    /// A move.
    type Move: Copy + PartialEq + Send + Sync;

    /// Whether a game can come back to a position. The default is safe for any puzzle; `false`
    /// lets every depth-first search use the table.
    const REPEATS: bool = true;

    /// The first position.
    fn start(&self) -> Self::State;

    /// Whether `state` is won.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Calls `visit` with each legal move, always in the same order.
    fn moves(&self, state: &Self::State, visit: impl FnMut(Self::Move));

    /// The position after a legal move.
    fn play(&self, state: &Self::State, mv: Self::Move) -> Self::State;

    /// Words that identify `state` exactly: equal keys must mean equal futures. Every key of one
    /// puzzle has the same length.
    fn key(&self, state: &Self::State) -> impl AsRef<[u64]>;

    /// The positions that a game may begin from, in place of [`Puzzle::start`]. The report says
    /// which was chosen.
    fn starts(&self) -> impl IntoIterator<Item = Self::State> {
        [self.start()]
    }

    /// What a legal move costs: 1 by default, and perhaps 0.
    #[inline]
    fn cost(&self, _state: &Self::State, _mv: Self::Move) -> impl Cost {
        One
    }

    /// A lower bound on the cost still to come, or `None` if the position is lost.
    #[inline]
    fn bound(&self, _state: &Self::State) -> Option<u32> {
        Some(0)
    }

    /// The number of legal moves.
    #[inline]
    fn mobility(&self, state: &Self::State) -> u32 {
        let mut count = 0;
        self.moves(state, |_| count += 1);
        count
    }

    /// For how many moves from `state`, itself included, `mv` stands by symmetry. It is 0 for a
    /// move that another stands for. The numbers must add up to the number of moves.
    ///
    /// Where a game may come back to a position, a count does not use it: the position is symmetric,
    /// but the earlier positions, which the game must avoid, need not be.
    #[inline]
    fn multiplicity(&self, _state: &Self::State, _mv: Self::Move) -> u32 {
        1
    }

    /// The heap memory that one position owns, for the memory limit.
    #[inline]
    fn heap_bytes(&self) -> usize {
        0
    }

    /// The heap memory that one thread needs while it makes a position, for the memory limit.
    #[inline]
    fn scratch_bytes(&self) -> usize {
        0
    }

    /// Makes the children of a batch of positions, parent by parent. Override it to work on many
    /// positions at once, or to leave out moves that cannot win.
    #[inline]
    fn expand(&self, parents: &[Self::State], children: &mut Children<Self>) {
        children.make_all(self, parents);
    }

    /// The same, with the hash of each child's key added to `hashes`.
    #[doc(hidden)]
    #[inline]
    fn expand_hashed(
        &self,
        parents: &[Self::State],
        children: &mut Children<Self>,
        hashes: &mut Vec<u64>,
    ) {
        self.expand(parents, children);
        hashes
            .extend(children.list.iter().map(|child| exact_hash(self.key(&child.state).as_ref())));
    }

    /// The stack of a search that has no table and no order.
    #[doc(hidden)]
    fn plies(&self) -> Box<dyn Plies<Self> + '_> {
        Box::new(Rows::new(self))
    }
}

/// The children of a batch of positions.
pub struct Children<P: Puzzle> {
    pub(crate) list: Vec<Child<P>>,
    pub(crate) made: u64,
}

pub(crate) struct Child<P: Puzzle> {
    pub(crate) state: P::State,
    pub(crate) mv: P::Move,
    pub(crate) parent: u32,
    pub(crate) bound: u32,
}

impl<P: Puzzle> Default for Children<P> {
    fn default() -> Self {
        Self::new()
    }
}

impl<P: Puzzle> Children<P> {
    /// No children yet.
    pub const fn new() -> Self {
        Self { list: Vec::new(), made: 0 }
    }

    /// The nodes made so far, lost ones included.
    pub fn made(&self) -> u64 {
        self.made
    }

    /// Takes the positions that were pushed with their moves, and counts from zero again.
    pub fn drain(&mut self) -> impl Iterator<Item = (P::Move, P::State)> {
        self.made = 0;
        self.list.drain(..).map(|child| (child.mv, child.state))
    }

    /// Replaces each child's bound by what `revise` makes of it, and drops those that get none.
    #[inline]
    pub fn revise(&mut self, mut revise: impl FnMut(&P::State, u32) -> Option<u32>) {
        self.list.retain_mut(|child| {
            revise(&child.state, child.bound).map(|bound| child.bound = bound).is_some()
        });
    }

    /// Adds the child that `mv` makes from `parents[parent]`, with its [`Puzzle::bound`].
    #[inline(always)]
    pub fn push(&mut self, parent: usize, mv: P::Move, state: P::State, bound: u32) {
        self.list.push(Child { state, mv, parent: parent as u32, bound });
        self.made += 1;
    }

    /// Makes the children of `parents` one by one.
    #[inline]
    pub fn make_all(&mut self, puzzle: &P, parents: &[P::State]) {
        for (index, parent) in parents.iter().enumerate() {
            puzzle.moves(parent, |mv| {
                let state = puzzle.play(parent, mv);
                match puzzle.bound(&state) {
                    Some(bound) => self.push(index, mv, state, bound),
                    None => self.count_lost(1),
                }
            });
        }
    }

    /// Makes every child of `parents`, lost or not, and adds the hashes of their keys to `hashes`.
    pub(crate) fn make_every(&mut self, puzzle: &P, parents: &[P::State], hashes: &mut Vec<u64>) {
        for (index, parent) in parents.iter().enumerate() {
            puzzle.moves(parent, |mv| {
                let state = puzzle.play(parent, mv);
                hashes.push(exact_hash(puzzle.key(&state).as_ref()));
                self.push(index, mv, state, 0);
            });
        }
    }

    /// Counts `nodes` children that were made and found to be lost.
    #[inline(always)]
    pub fn count_lost(&mut self, nodes: usize) {
        self.made += nodes as u64;
    }
}

#[inline(always)]
pub(crate) fn hash_state<P: Puzzle>(puzzle: &P, state: &P::State) -> u64 {
    hash_words(puzzle.key(state).as_ref())
}

#[inline(always)]
pub(crate) fn same_state<P: Puzzle>(puzzle: &P, one: &P::State, other: &P::State) -> bool {
    puzzle.key(one).as_ref() == puzzle.key(other).as_ref()
}

/// The bytes that one position takes in all.
pub(crate) fn state_bytes<P: Puzzle>(puzzle: &P) -> usize {
    (size_of::<P::State>() + puzzle.heap_bytes()).max(1)
}

/// How many positions to expand at once. It depends on no CPU, so that node counts do not either.
pub(crate) fn batch_width<P: Puzzle>(puzzle: &P) -> usize {
    const BATCH_BYTES: usize = 1 << 14;
    const MAX_BATCH: usize = 128;
    (BATCH_BYTES / state_bytes(puzzle)).clamp(1, MAX_BATCH)
}
