//! The depth-first stack for a plain puzzle, with a list of its states for each depth.

use std::hint::select_unpredictable;
use std::marker::PhantomData;
use std::ops::Range;

use super::{Expansion, Keeps, Kept, Plies, PlyRoot, Puzzle, cost_left, same_state};
use crate::{Monitor, Stop};

struct Row<P: Puzzle> {
    state: P::State,
    /// The place of its parent, above 32 bits that count the parent's earlier moves.
    origin: u64,
}

impl<P: Puzzle> Row<P> {
    fn parent(&self) -> usize {
        (self.origin >> 32) as usize
    }
}

/// Plies that are made one position at a time.
pub(super) struct Rows<'a, P: Puzzle, K> {
    puzzle: &'a P,
    /// The first holds the positions before the roots. A ply may run on past the rows in use.
    plies: Vec<Vec<Row<P>>>,
    rows: usize,
    keeps: PhantomData<K>,
}

impl<'a, P: Puzzle, K: Keeps> Rows<'a, P, K> {
    pub(super) fn new(puzzle: &'a P, roots: &[PlyRoot<'_, P::State>]) -> Self {
        let row =
            |state: &P::State, parent: u64| Row { state: state.clone(), origin: parent << 32 };
        // A start stands in for the position before it, which drops only moves that change nothing.
        let before = roots
            .iter()
            .take_while(|_| P::REPEATS)
            .map(|root| row(root.previous.map_or(root.state, |(state, _)| state), 0));
        let first = roots.iter().zip(0..).map(|(root, place)| row(root.state, place));
        Self {
            puzzle,
            plies: vec![before.collect(), first.collect()],
            rows: 2 * roots.len(),
            keeps: PhantomData,
        }
    }
}

/// Where the children of a batch go.
///
/// The compiler often keeps a puzzle's `moves` as a function of its own. Its closure then borrows this and nothing else,
/// which lets the counts stay in registers there.
struct Sink<'a, P: Puzzle, F> {
    puzzle: &'a P,
    monitor: &'a Monitor,
    to: &'a mut [Row<P>],
    /// The moves that a child needs, and the fewest that are too many.
    needed: F,
    too_many: u64,
    /// The origin of the next child.
    origin: u64,
    kept: usize,
    goals: u64,
    least_excess: u64,
    result: Result<(), Stop>,
}

impl<P: Puzzle, F: Fn(&Row<P>, P::Move, &P::State) -> u64> Sink<'_, P, F> {
    /// Each child is written whether or not it is kept, so that nothing branches on that. Any that find no room are
    /// still counted.
    #[inline(always)]
    fn add<K: Keeps>(&mut self, parent: &Row<P>, mv: P::Move) {
        let state = match self.puzzle.try_play(&parent.state, mv, self.monitor) {
            Ok(state) => state,
            Err(stop) => return self.result = Err(stop),
        };
        let is_kept = match K::KEPT {
            Kept::Every => true,
            Kept::Within => {
                let (excess, is_kept) =
                    (self.needed)(parent, mv, &state).overflowing_sub(self.too_many);
                self.least_excess = self.least_excess.min(excess);
                is_kept
            }
            Kept::Unfinished => {
                let (is_lost, is_goal) =
                    (self.puzzle.bound(&state).is_none(), self.puzzle.is_goal(&state));
                self.goals += u64::from(is_goal & !is_lost);
                !(is_lost | is_goal)
            }
        };
        if let Some(slot) = self.to.get_mut(self.kept) {
            *slot = Row { state, origin: self.origin };
        }
        (self.origin, self.kept) = (self.origin + 1, self.kept + usize::from(is_kept));
    }
}

/// Writes the children of `parents` to `to`. [`Kept::Within`] keeps those for which `needed` is at most `left`.
#[inline(never)]
fn make<P: Puzzle, K: Keeps>(
    puzzle: &P,
    (parents, first): (&[Row<P>], usize),
    (needed, left): (impl Fn(&Row<P>, P::Move, &P::State) -> u64, u64),
    to: &mut [Row<P>],
    monitor: &Monitor,
) -> Result<Expansion, Stop> {
    let (too_many, least_excess, mut made) = (left + 1, u64::MAX, 0);
    let mut sink = Sink {
        puzzle,
        monitor,
        to,
        needed,
        too_many,
        origin: 0,
        kept: 0,
        goals: 0,
        least_excess,
        result: Ok(()),
    };
    for (row, parent) in parents.iter().zip(first as u64..) {
        if matches!(K::KEPT, Kept::Every) && puzzle.is_goal(&row.state) {
            continue;
        }
        let sink = &mut sink;
        sink.origin = parent << 32;
        puzzle.moves(
            &row.state,
            #[inline(always)]
            |mv| sink.add::<K>(row, mv),
        );
        made += u64::from(sink.origin as u32);
    }
    let Sink { kept, goals, least_excess, result, .. } = sink;
    let least_cut = least_excess.checked_add(too_many).filter(|&cut| cut < NEVER);
    result.map(|()| Expansion { made, kept, least_cut, goal: None, goals })
}

/// The moves that a lost position needs. It is more than any bound.
const NEVER: u64 = 1 << 32;

/// The moves that a child needs by its bound. Unless it `IS_LAST`, it does not matter whether that is 0 or 1.
#[inline(always)]
fn bounded<P: Puzzle, const IS_LAST: bool>(puzzle: &P, state: &P::State) -> u64 {
    puzzle.bound(state).map_or(NEVER, |bound| {
        if IS_LAST { cost_left(puzzle, puzzle.is_goal(state), bound) } else { bound.into() }
    })
}

/// The same, or [`NEVER`] for a child that need not be searched. Where the puzzle prefetches, the bound is left to
/// [`keep_within`].
#[inline(always)]
fn needed<P: Puzzle, const IS_LAST: bool>(
    puzzle: &P,
    before: &[Row<P>],
) -> impl Fn(&Row<P>, P::Move, &P::State) -> u64 {
    #[inline(always)]
    move |row, mv, state| {
        let needed = if P::PREFETCHES { 0 } else { bounded::<P, IS_LAST>(puzzle, state) };
        let is_idle = P::REPEATS && same_state(puzzle, state, &before[row.parent()].state)
            || puzzle.multiplicity(&row.state, mv) == 0;
        select_unpredictable(is_idle, NEVER, needed)
    }
}

/// Moves the `rows` that need at most `left` moves to the front, and gives their number and the fewest moves that any other
/// needs.
fn keep_within<P: Puzzle>(puzzle: &P, rows: &mut [Row<P>], left: u64) -> (usize, Option<u64>) {
    let (mut kept, mut least_cut) = (0, NEVER);
    for place in 0..rows.len() {
        let state = &rows[place].state;
        let needed = if left == 0 {
            bounded::<P, true>(puzzle, state)
        } else {
            bounded::<P, false>(puzzle, state)
        };
        rows[kept] = Row { state: state.clone(), origin: rows[place].origin };
        kept += usize::from(needed <= left);
        least_cut = least_cut.min(select_unpredictable(needed <= left, NEVER, needed));
    }
    (kept, Some(least_cut).filter(|&cut| cut < NEVER))
}

impl<P: Puzzle, K: Keeps> Plies<P::State> for Rows<'_, P, K> {
    fn expand(
        &mut self,
        ply: usize,
        parents: Range<usize>,
        moves_left: u64,
        monitor: &Monitor,
    ) -> Result<Expansion, Stop> {
        self.plies.resize_with(self.plies.len().max(ply + 3), Vec::new);
        let [before, from, to, ..] = &mut self.plies[ply..] else { unreachable!() };
        self.rows -= to.capacity();
        let (puzzle, parents) = (self.puzzle, (&from[parents.clone()], parents.start));
        let mut room = 4 * parents.0.len();
        let mut expansion = loop {
            if to.len() < room {
                to.resize_with(room, || Row { state: from[0].state.clone(), origin: 0 });
            }
            let expansion = if const { !matches!(K::KEPT, Kept::Within) } {
                make::<P, K>(puzzle, parents, (|_, _, _| 0, 0), to, monitor)
            } else if moves_left == 0 {
                make::<P, K>(puzzle, parents, (needed::<P, true>(puzzle, before), 0), to, monitor)
            } else {
                let needed = needed::<P, false>(puzzle, before);
                make::<P, K>(puzzle, parents, (needed, moves_left.min(NEVER - 1)), to, monitor)
            }?;
            if expansion.kept <= to.len() {
                break expansion;
            }
            room = expansion.kept + expansion.kept / 2;
        };
        if const { matches!(K::KEPT, Kept::Within) } {
            if P::PREFETCHES {
                (expansion.kept, expansion.least_cut) =
                    keep_within(puzzle, &mut to[..expansion.kept], moves_left.min(NEVER - 1));
            }
            expansion.goal = to[..expansion.kept].iter().position(|row| puzzle.is_goal(&row.state));
        }
        self.rows += to.capacity();
        Ok(expansion)
    }

    fn state(&self, ply: usize, place: usize) -> P::State {
        self.plies[ply + 1][place].state.clone()
    }

    fn step(&self, ply: usize, place: usize) -> (usize, u32) {
        let row = &self.plies[ply + 1][place];
        (row.parent(), row.origin as u32)
    }

    fn bytes(&self) -> usize {
        self.rows * (size_of::<Row<P>>() + self.puzzle.heap_bytes())
            + self.plies.len() * size_of::<Vec<Row<P>>>()
    }
}
