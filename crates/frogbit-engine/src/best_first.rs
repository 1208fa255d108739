//! A*, weighted A* and greedy best-first search, and the table of distances.

use frogbit_search::best_first::{BestFirst, Priority, Progressed, WithinMoves};
use frogbit_search::{Line, Outcome, Puzzle, Stop, Total, has_unit_costs};

use crate::Run;
use crate::deepening::cost_limit;

/// The nodes from one report of the proven bound to the next.
const SLICE: u64 = 1 << 16;

#[inline(never)]
pub(crate) fn best_first<P: Puzzle>(
    puzzle: &P,
    priority: Priority,
    max_length: usize,
    run: &Run,
) -> Outcome<Line<P::Move>> {
    let found = if has_unit_costs(puzzle) || max_length == usize::MAX {
        search(puzzle, priority, cost_limit(puzzle, max_length), run)
    } else {
        search(&WithinMoves(puzzle, max_length), priority, u64::MAX, run)
    };
    let proven = matches!(&found, Ok(Some((line, least))) if line.cost <= *least);
    Outcome::of(found.map(|found| found.map(|(line, _)| line)), proven)
}

/// A game, and a proven bound on the cost of any.
type Bounded<M> = Option<(Line<M>, u64)>;

fn search<P: Puzzle>(
    puzzle: &P,
    priority: Priority,
    ceiling: u64,
    run: &Run,
) -> Result<Bounded<P::Move>, Stop> {
    let mut search = BestFirst::new(puzzle, priority, ceiling, run.monitor())?;
    // Some position of a cheapest game is always open at its least cost, and its priority is at
    // most the weight times the cost of that game.
    let bound = |priority_met: u64| match priority {
        Priority::Weighted(percent) => {
            (u128::from(priority_met) * 100).div_ceil(percent.into()) as u64
        }
        _ => 0,
    };
    let mut least = 0;
    loop {
        least = least.max(search.least_priority().map_or(0, bound));
        proved(least, run);
        match search.run(SLICE)? {
            Progressed::Goal(line) => {
                least = least.max(bound(line.cost));
                proved(least, run);
                return Ok(Some((line, least)));
            }
            Progressed::Exhausted => return Ok(None),
            Progressed::Paused => {}
        }
    }
}

pub(crate) fn proved(cost: u64, run: &Run) {
    run.monitor().proved(cost.try_into().unwrap_or(usize::MAX));
}

/// The least cost from a puzzle's starts to every position that can be reached. Goals and bounds
/// are ignored. If the moves can be undone and the starts are the goals, it is a pattern database.
///
/// ```
/// use frogbit_engine::{Puzzle, Search};
///
/// /// A dial of ten digits.
/// struct Dial;
///
/// impl Puzzle for Dial {
///     type State = u64;
///     type Move = u64;
///
///     fn start(&self) -> u64 { 0 }
///     fn is_goal(&self, &digit: &u64) -> bool { digit == 0 }
///     fn moves(&self, _: &u64, visit: impl FnMut(u64)) { [1, 9].into_iter().for_each(visit) }
///     fn play(&self, digit: &u64, turn: u64) -> u64 { (digit + turn) % 10 }
///     fn key(&self, &digit: &u64) -> impl AsRef<[u64]> { [digit] }
/// }
///
/// let distances = Search::new(&Dial).distances().outcome?;
/// assert_eq!((distances.get(&7), distances.iter().len()), (Some(3), 10));
/// # Ok::<(), frogbit_engine::Stop>(())
/// ```
pub struct Distances<'a, P: Puzzle>(BestFirst<'a, P>);

impl<P: Puzzle> Distances<'_, P> {
    /// The distance of the position with the key of `state`, or `None` if it cannot be reached.
    #[inline]
    pub fn get(&self, state: &P::State) -> Option<u64> {
        self.0.cost_of(state)
    }

    /// One position for each key, with its distance.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&P::State, u64)> {
        self.0.reached()
    }
}

impl Run {
    /// The table of distances from the starts of `puzzle`, by Dijkstra's algorithm.
    pub fn distances<'a, P: Puzzle>(&self, puzzle: &'a P) -> Total<Distances<'a, P>> {
        self.distances_within(puzzle, usize::MAX)
    }

    /// The same, by the ways that have at most `max_length` moves.
    pub(crate) fn distances_within<'a, P: Puzzle>(
        &self,
        puzzle: &'a P,
        max_length: usize,
    ) -> Total<Distances<'a, P>> {
        let mut search = BestFirst::new(puzzle, Priority::Distance, u64::MAX, self.monitor())?;
        match max_length {
            usize::MAX => search.run(u64::MAX).map(drop)?,
            moves => search.relax(moves)?,
        }
        Ok(Distances(search))
    }
}
