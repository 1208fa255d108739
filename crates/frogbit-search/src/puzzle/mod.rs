//! The trait that a puzzle implements.

mod children;
mod columns;
mod cost;
mod descent;
mod keys;
mod line;
mod packing;
mod plies;
mod ranked;
mod rows;
mod score;
mod shape;
mod successors;

pub(crate) use self::children::Child;
pub use self::children::Children;
pub use self::columns::Columns;
pub use self::cost::{Cost, MAX_COST, UnitCost, checked_cost};
pub(crate) use self::cost::{cost_after, cost_left, has_unit_costs, is_unit};
pub use self::descent::Descent;
pub use self::keys::Keys;
pub(crate) use self::keys::with_known_width;
pub use self::line::Line;
pub(crate) use self::line::Walk;
pub(crate) use self::packing::Packing;
pub use self::plies::{Expansion, Keeps, Kept, Plies, PlyRoot};
pub(crate) use self::plies::{KeepsEvery, KeepsUnfinished, KeepsWithin};
pub(crate) use self::ranked::checked_rank;
pub use self::ranked::{OneByOne, RankedChildren, RankedMoves, Ranks};
use self::rows::Rows;
pub use self::score::{Objective, Score};
pub(crate) use self::score::{has_unit_scores, is_hopeless};
pub use self::shape::Shape;
use self::successors::Listed;
pub(crate) use self::successors::take_some;
pub use self::successors::{Successor, Successors};
use crate::{Answer, Monitor, Question, Report, Settings, Stop};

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

    /// Whether every move can be undone by one move. With [`Puzzle::goals`], that allows a search from both ends. Exploring
    /// then keeps only the last layers.
    const REVERSIBLE: bool = false;

    /// Whether a game for the best score or the most moves may stop at any position, and not only at a goal. No position is
    /// then lost to such a search, so it ignores [`Puzzle::bound`] and [`Puzzle::expand`]. The other searches ignore this.
    const STOPS_ANYWHERE: bool = false;

    /// Whether `play` starts fetching what `bound` will read from a large table. A search for a game then plays a whole batch
    /// before it asks for any bound, so that the fetches overlap.
    const PREFETCHES: bool = false;

    /// The words that a position hands down to its children in a depth-first search. See [`Puzzle::descend`].
    const INHERITED_WORDS: usize = 0;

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

    /// Every position that is a goal, always in the same order, or none if they cannot be listed. Under a symmetric key,
    /// one stands for all its mirror images. If the puzzle is also [`Puzzle::REVERSIBLE`] or has [`Puzzle::predecessors`],
    /// a search for the fewest moves can go from both ends.
    ///
    /// Equal keys must then mean equal pasts too: the predecessors of such positions have the same keys. That holds for
    /// mirror images, but not for a key that forgets what no longer matters.
    fn goals(&self) -> impl IntoIterator<Item = Self::State> {
        []
    }

    /// Every position from which one move leads to `state`, always in the same order. It is `None`, for every position,
    /// if they cannot be listed. A puzzle that is [`Puzzle::REVERSIBLE`] has no need of it.
    #[inline]
    fn predecessors(&self, _state: &Self::State) -> Option<impl IntoIterator<Item = Self::State>> {
        None::<[Self::State; 0]>
    }

    /// How many ranks there are, if the puzzle numbers its positions by [`Puzzle::rank`] and [`Puzzle::unrank`]. Exploring
    /// then takes two bits for each rank, and a table of distances one byte.
    fn ranks(&self) -> Option<Ranks> {
        None
    }

    /// The number of `state`. Two positions have one rank exactly if they have one key.
    fn rank(&self, _state: &Self::State) -> u64 {
        unimplemented!("a puzzle with `ranks` must have `rank`")
    }

    /// A position with this `rank`.
    fn unrank(&self, _rank: u64) -> Self::State {
        unimplemented!("a puzzle with `ranks` must have `unrank`")
    }

    /// The position that [`Puzzle::pack`] made `words` of, or any with the same key. It is `None`, for every position, if they
    /// cannot be unpacked. With it, exploring and counting can spill to disk, and exploring can take a checkpoint.
    #[inline]
    fn unpack(&self, _words: &[u64]) -> Option<Self::State> {
        None
    }

    /// The words that stand for `state` on disk, always equally many. The default is its key.
    #[inline]
    fn pack(&self, state: &Self::State) -> impl AsRef<[u64]> {
        self.key(state)
    }

    /// What a legal move costs: 1 by default, and perhaps 0.
    #[inline]
    fn cost(&self, _state: &Self::State, _mv: Self::Move) -> impl Cost {
        UnitCost
    }

    /// A lower bound on the cost still to come, or `None` if the position is lost.
    #[inline]
    fn bound(&self, _state: &Self::State) -> Option<u32> {
        Some(0)
    }

    /// What the move from `parent` to `child` scores, in a search for the best score: 1 by default, and perhaps less than 0.
    #[inline]
    fn score(&self, _parent: &Self::State, _mv: Self::Move, _child: &Self::State) -> impl Score {
        UnitCost
    }

    /// An upper bound on the score still to come, if one is known. Unless moves have scores, that is the number of moves.
    #[inline]
    fn upper_bound(&self, _state: &Self::State) -> Option<i64> {
        None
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
    /// Where a game may come back to a position, a depth-first count does not use it: the position is symmetric,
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

    /// [`Puzzle::starts`], for a puzzle that takes so long over one position that it must look at the
    /// clock meanwhile. Override all three `try_` methods, and call [`Monitor::check_deadline`] in each.
    fn try_starts(&self, _monitor: &Monitor) -> Result<Vec<Self::State>, Stop> {
        Ok(self.starts().into_iter().collect())
    }

    /// [`Puzzle::play`], in the way of [`Puzzle::try_starts`].
    #[inline(always)]
    fn try_play(
        &self,
        state: &Self::State,
        mv: Self::Move,
        _monitor: &Monitor,
    ) -> Result<Self::State, Stop> {
        Ok(self.play(state, mv))
    }

    /// [`Puzzle::expand`], in the way of [`Puzzle::try_starts`].
    #[inline]
    fn try_expand(
        &self,
        parents: &[Self::State],
        children: &mut Children<Self>,
        _monitor: &Monitor,
    ) -> Result<(), Stop> {
        self.expand(parents, children);
        Ok(())
    }

    /// [`Puzzle::try_expand`] on the way down a depth-first search, for a puzzle that has
    /// [`Puzzle::INHERITED_WORDS`]. A child can then begin from what was deduced of its parent, and prune by
    /// the cost that is left.
    fn descend(
        &self,
        _parents: &[Self::State],
        _descent: &mut Descent,
        _children: &mut Children<Self>,
        _monitor: &Monitor,
    ) -> Result<(), Stop> {
        unimplemented!("a puzzle with inherited words must say how to descend")
    }

    /// The answer of the puzzle's own solver, where it has one that beats the generic searches, such as a
    /// formula for the count. A `Search` asks this first: for a count always, and for a game
    /// unless it was given an order. So call a generic search through `Run`, and not `Search`.
    fn own_answer(&self, _: Question, _: &Settings) -> Option<Report<Answer<Vec<Self::Move>>>> {
        None
    }

    /// Room for the children of a batch, in a search that keeps a table of every position. The default lists
    /// what [`Puzzle::expand`] makes, and a puzzle in lanes keeps columns of words.
    fn successors(&self) -> impl Successors<Self> {
        Listed::new(self)
    }

    /// The moves from rank to rank. The default makes one position at a time, and a puzzle in lanes makes several.
    fn ranked_moves(&self) -> Box<dyn RankedMoves + '_> {
        Box::new(OneByOne::new(self))
    }

    /// The positions of a depth-first search that has no table and no order, with `roots` as the first
    /// ply. The default keeps lists of states, and a puzzle in lanes keeps columns of words.
    fn plies<K: Keeps>(
        &self,
        roots: &[PlyRoot<'_, Self::State>],
    ) -> Box<dyn Plies<Self::State> + '_> {
        Box::new(Rows::<Self, K>::new(self, roots))
    }
}

/// The starts of `puzzle`, each counted as a node. It fails if there is none.
pub(crate) fn starts<P: Puzzle>(puzzle: &P, monitor: &Monitor) -> Result<Vec<P::State>, Stop> {
    let starts = puzzle.try_starts(monitor)?;
    monitor.add_nodes(starts.len() as u64);
    if starts.is_empty() { Err(Stop::NoStart) } else { Ok(starts) }
}

#[inline(always)]
pub(crate) fn same_state<P: Puzzle>(puzzle: &P, one: &P::State, other: &P::State) -> bool {
    let (one, other) = (puzzle.key(one), puzzle.key(other));
    let (one, other) = (one.as_ref(), other.as_ref());
    if one.len() > 4 || one.len() != other.len() {
        return one == other;
    }
    // A short key is still in registers. To compare it as a slice would store it, and wait to load it again.
    one.iter().zip(other).fold(0, |differs, (one, other)| differs | one ^ other) == 0
}

/// The move from `state` that has this `number`, if it has so many. See [`Line`].
pub fn nth_move<P: Puzzle>(puzzle: &P, state: &P::State, number: u32) -> Option<P::Move> {
    let (mut earlier, mut found) = (0, None);
    puzzle.moves(state, |mv| {
        found = found.or((earlier == number).then_some(mv));
        earlier += 1;
    });
    found
}
