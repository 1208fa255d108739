//! A wrapper that replaces a puzzle's bound, so that the lab can compare bounds.

use frogbit::{Cost, Puzzle, Score};

/// `puzzle`, with `bound` in place of its own. Its children are made one by one, since its own ways to make many at once would use its
/// own bound.
pub(crate) struct Bounded<'a, P, F> {
    pub(crate) puzzle: &'a P,
    pub(crate) bound: F,
}

impl<P: Puzzle, F: Fn(&P::State) -> Option<u32> + Sync> Puzzle for Bounded<'_, P, F> {
    type State = P::State;
    type Move = P::Move;
    const REPEATS: bool = P::REPEATS;
    const STOPS_ANYWHERE: bool = P::STOPS_ANYWHERE;

    #[inline]
    fn bound(&self, state: &P::State) -> Option<u32> {
        (self.bound)(state)
    }

    fn start(&self) -> P::State {
        self.puzzle.start()
    }

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        self.puzzle.starts()
    }

    #[inline]
    fn is_goal(&self, state: &P::State) -> bool {
        self.puzzle.is_goal(state)
    }

    #[inline]
    fn moves(&self, state: &P::State, visit: impl FnMut(P::Move)) {
        self.puzzle.moves(state, visit);
    }

    #[inline]
    fn mobility(&self, state: &P::State) -> u32 {
        self.puzzle.mobility(state)
    }

    #[inline]
    fn play(&self, state: &P::State, mv: P::Move) -> P::State {
        self.puzzle.play(state, mv)
    }

    #[inline]
    fn key(&self, state: &P::State) -> impl AsRef<[u64]> {
        self.puzzle.key(state)
    }

    #[inline]
    fn cost(&self, state: &P::State, mv: P::Move) -> impl Cost {
        self.puzzle.cost(state, mv)
    }

    #[inline]
    fn score(&self, parent: &P::State, mv: P::Move, child: &P::State) -> impl Score {
        self.puzzle.score(parent, mv, child)
    }

    #[inline]
    fn upper_bound(&self, state: &P::State) -> Option<i64> {
        self.puzzle.upper_bound(state)
    }

    #[inline]
    fn multiplicity(&self, state: &P::State, mv: P::Move) -> u32 {
        self.puzzle.multiplicity(state, mv)
    }

    fn heap_bytes(&self) -> usize {
        self.puzzle.heap_bytes()
    }

    fn scratch_bytes(&self) -> usize {
        self.puzzle.scratch_bytes()
    }
}
