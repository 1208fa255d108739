//! The plies of any puzzle, as lists of its states.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::{Expansion, Plies, PlyRoot, Puzzle, cost_left, same_state};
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
pub(super) struct Rows<'a, P: Puzzle, const PRUNES: bool> {
    puzzle: &'a P,
    /// The first holds the positions before the roots. A ply may run on past the rows in use.
    plies: Vec<Vec<Row<P>>>,
    rows: usize,
}

impl<'a, P: Puzzle, const PRUNES: bool> Rows<'a, P, PRUNES> {
    pub(super) fn new(puzzle: &'a P, roots: &[PlyRoot<'_, P::State>]) -> Self {
        let row =
            |state: &P::State, parent: u64| Row { state: state.clone(), origin: parent << 32 };
        // A start stands in for the position before it, which drops only moves that change nothing.
        let before = roots
            .iter()
            .take_while(|_| P::REPEATS)
            .map(|root| row(root.previous.map_or(root.state, |(state, _)| state), 0));
        let first = roots.iter().zip(0..).map(|(root, place)| row(root.state, place));
        Self { puzzle, plies: vec![before.collect(), first.collect()], rows: 2 * roots.len() }
    }
}

/// Writes the children of `parents` to `to`, and keeps those for which `needed` is at most `left`.
/// Each is written whether or not it is kept, so that nothing branches on that. Any that find no
/// room are still counted.
#[inline(never)]
fn make<P: Puzzle>(
    puzzle: &P,
    (parents, first): (&[Row<P>], usize),
    (is_over, left): (impl Fn(&P::State) -> bool, u64),
    needed: impl Fn(&Row<P>, P::Move, &P::State) -> u64,
    to: &mut [Row<P>],
    monitor: &Monitor,
) -> Result<Expansion, Stop> {
    let (mut made, mut kept, mut least_excess, mut result) = (0, 0, u64::MAX, Ok(()));
    for (row, parent) in parents.iter().zip(first as u64..).filter(|(row, _)| !is_over(&row.state))
    {
        let mut origin = parent << 32;
        puzzle.moves(
            &row.state,
            #[inline(always)]
            |mv| {
                let state = match puzzle.try_play(&row.state, mv, monitor) {
                    Ok(state) => state,
                    Err(stop) => return result = Err(stop),
                };
                let (excess, is_kept) = needed(row, mv, &state).overflowing_sub(left + 1);
                if let Some(slot) = to.get_mut(kept) {
                    *slot = Row { state, origin };
                }
                (origin, kept) = (origin + 1, kept + usize::from(is_kept));
                least_excess = least_excess.min(excess);
            },
        );
        made += u64::from(origin as u32);
    }
    let least_cut = least_excess.checked_add(left + 1).filter(|&cut| cut < NEVER);
    result.map(|()| Expansion { made, kept, least_cut, goal: None })
}

/// The moves that a lost position needs. It is more than any bound.
const NEVER: u64 = 1 << 32;

/// The moves that a child needs. Unless it `IS_LAST`, it does not matter whether that is 0 or 1.
#[inline(always)]
fn needed<P: Puzzle, const IS_LAST: bool>(
    puzzle: &P,
    before: &[Row<P>],
) -> impl Fn(&Row<P>, P::Move, &P::State) -> u64 {
    #[inline(always)]
    move |row, mv, state| {
        let needed = puzzle.bound(state).map_or(NEVER, |bound| {
            if IS_LAST { cost_left(puzzle, puzzle.is_goal(state), bound) } else { bound.into() }
        });
        let is_idle = P::REPEATS && same_state(puzzle, state, &before[row.parent()].state)
            || puzzle.multiplicity(&row.state, mv) == 0;
        select_unpredictable(is_idle, NEVER, needed)
    }
}

impl<P: Puzzle, const PRUNES: bool> Plies<P::State> for Rows<'_, P, PRUNES> {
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
            let expansion = if !PRUNES {
                make(puzzle, parents, (|state| puzzle.is_goal(state), 0), |_, _, _| 0, to, monitor)
            } else if moves_left == 0 {
                let needed = needed::<P, true>(puzzle, before);
                make(puzzle, parents, (|_| false, 0), needed, to, monitor)
            } else {
                let needed = needed::<P, false>(puzzle, before);
                make(puzzle, parents, (|_| false, moves_left.min(NEVER - 1)), needed, to, monitor)
            }?;
            if expansion.kept <= to.len() {
                break expansion;
            }
            room = expansion.kept + expansion.kept / 2;
        };
        if PRUNES {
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
