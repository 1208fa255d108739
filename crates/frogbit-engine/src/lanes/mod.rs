//! Puzzles whose rules are written once, for any number of vector lanes.

mod kernel;
mod move_list;
mod plies;
mod puzzle;
mod ranked;
mod step;
mod successors;

use frogbit_board::{Cpu, MissingCpu, Packed};
use frogbit_search::puzzle::{Keeps, OneByOne, Plies, PlyRoot, RankedMoves, Shape, Successors};
use frogbit_search::{Children, Cost, Puzzle, Ranks, Score};
use smallvec::SmallVec;

use self::plies::LanePlies;
use self::ranked::RankedLanes;
use self::successors::LaneSuccessors;

pub use self::move_list::MoveList;
pub use self::puzzle::{In, LanePuzzle};
pub use self::step::{LaneStep, Outlet, Source, StepMemory};

/// A [`LanePuzzle`] as a [`Puzzle`], which every search takes. Its moves are the move numbers.
///
/// ```
/// use frogbit_engine::board::Lanes;
/// use frogbit_engine::{InLanes, LanePuzzle, Search};
///
/// /// From 1 to 100, by adding one (move 0) or doubling (move 1).
/// struct Hundred;
///
/// impl LanePuzzle for Hundred {
///     type State = u64;
///
///     fn start(&self) -> u64 {
///         1
///     }
///     #[inline(always)]
///     fn is_goal<L: Lanes>(&self, &number: &L) -> L {
///         number.equals(number.splat(100))
///     }
///     #[inline(always)]
///     fn moves<L: Lanes>(&self, &number: &L) -> impl AsRef<[L]> {
///         [number.splat(0b11).when(number.less_than(number.splat(100)))]
///     }
///     #[inline(always)]
///     fn play<L: Lanes>(&self, &number: &L, mv: L) -> L {
///         (number << mv) + (mv ^ 1)
///     }
///     #[inline(always)]
///     fn key<L: Lanes>(&self, &number: &L) -> impl AsRef<[L]> {
///         [number]
///     }
/// }
///
/// assert_eq!(Search::new(&InLanes::new(Hundred)).shortest().cost, Some(8));
/// ```
#[derive(Clone, Debug)]
pub struct InLanes<P> {
    puzzle: P,
    cpu: Cpu,
}

impl<P: LanePuzzle> InLanes<P> {
    /// `puzzle`, on the best instruction set that is present.
    pub fn new(puzzle: P) -> Self {
        Self { puzzle, cpu: Cpu::best() }
    }

    /// The same puzzle on `cpu`.
    pub fn with_cpu(self, cpu: Cpu) -> Result<Self, MissingCpu> {
        Ok(Self { cpu: cpu.check()?, ..self })
    }

    /// The rules.
    pub fn puzzle(&self) -> &P {
        &self.puzzle
    }
}

impl<P: LanePuzzle> Puzzle for InLanes<P> {
    type State = P::State;
    type Move = u16;
    const REPEATS: bool = P::REPEATS;
    const REVERSIBLE: bool = P::REVERSIBLE;
    const STOPS_ANYWHERE: bool = P::STOPS_ANYWHERE;
    const PREFETCHES: bool = P::PREFETCHES;

    fn start(&self) -> P::State {
        self.puzzle.start()
    }

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        self.puzzle.starts()
    }

    fn goals(&self) -> impl IntoIterator<Item = P::State> {
        self.puzzle.goals()
    }

    #[inline]
    fn predecessors(&self, state: &P::State) -> Option<impl IntoIterator<Item = P::State>> {
        self.puzzle.predecessors(state)
    }

    #[inline]
    fn is_goal(&self, state: &P::State) -> bool {
        self.puzzle.is_goal::<u64>(state) != 0
    }

    #[inline]
    fn moves(&self, state: &P::State, mut visit: impl FnMut(u16)) {
        for (&(mut word), index) in self.puzzle.moves::<u64>(state).as_ref().iter().zip(0..) {
            while word != 0 {
                visit(64 * index + word.trailing_zeros() as u16);
                word &= word - 1;
            }
        }
    }

    #[inline]
    fn mobility(&self, state: &P::State) -> u32 {
        self.puzzle.moves::<u64>(state).as_ref().iter().map(|word| word.count_ones()).sum()
    }

    #[inline]
    fn play(&self, state: &P::State, mv: u16) -> P::State {
        self.puzzle.play(state, u64::from(mv))
    }

    #[inline]
    fn key(&self, state: &P::State) -> impl AsRef<[u64]> {
        self.puzzle.key::<u64>(state)
    }

    #[inline]
    fn pack(&self, state: &P::State) -> impl AsRef<[u64]> {
        let mut words = SmallVec::<[u64; 8]>::new();
        P::State::visit::<u64>(state, &mut |word| words.push(word));
        words
    }

    #[inline]
    fn unpack(&self, words: &[u64]) -> Option<P::State> {
        let mut words = words.iter().copied();
        Some(self.puzzle.start().build(0, &mut || words.next().unwrap_or(0)))
    }

    #[inline]
    fn cost(&self, state: &P::State, mv: u16) -> impl Cost {
        self.puzzle.cost(state, mv)
    }

    #[inline]
    fn score(&self, parent: &P::State, mv: u16, child: &P::State) -> impl Score {
        self.puzzle.score(parent, mv, child)
    }

    #[inline]
    fn upper_bound(&self, state: &P::State) -> Option<i64> {
        self.puzzle.upper_bound(state)
    }

    #[inline]
    fn bound(&self, state: &P::State) -> Option<u32> {
        (self.puzzle.is_lost::<u64>(state) == 0)
            .then(|| self.puzzle.bound::<u64>(state).min(u32::MAX.into()) as u32)
    }

    fn expand(&self, parents: &[P::State], children: &mut Children<Self>) {
        successors::expand(self, parents, children);
    }

    fn successors(&self) -> impl Successors<Self> {
        LaneSuccessors::new(self)
    }

    fn ranks(&self) -> Option<Ranks> {
        self.puzzle.ranks()
    }

    #[inline]
    fn rank(&self, state: &P::State) -> u64 {
        self.puzzle.rank::<u64>(state)
    }

    #[inline]
    fn unrank(&self, rank: u64) -> P::State {
        self.puzzle.unrank(rank)
    }

    /// A cost is asked of one position at a time.
    fn ranked_moves(&self) -> Box<dyn RankedMoves + '_> {
        if Shape::of(self).has_unit_costs {
            Box::new(RankedLanes::new(self))
        } else {
            Box::new(OneByOne::new(self))
        }
    }

    fn plies<K: Keeps>(&self, roots: &[PlyRoot<'_, P::State>]) -> Box<dyn Plies<P::State> + '_> {
        Box::new(LanePlies::<P, K>::new(self, roots))
    }
}
