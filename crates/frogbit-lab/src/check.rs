//! Replaying a game by the puzzle's own rules.

use std::borrow::Borrow;

use frogbit::{Form, Problem, Visitor};

/// Whether `game` is legal and ends at its first goal.
pub(crate) fn wins<Q: Problem>(problem: &Q, game: &[Q::Move]) -> bool {
    problem.specialise(Replay(game))
}

struct Replay<'a, M>(&'a [M]);

impl<'q, Q: Problem> Visitor<'q, Q> for Replay<'_, Q::Move> {
    type Output = bool;

    fn visit<P: Form<Q> + 'q>(self, puzzle: impl Borrow<P> + 'q) -> bool {
        let puzzle: &P = puzzle.borrow();
        let end = |start| {
            self.0.iter().try_fold(start, |state, &mv| {
                let mut is_legal = false;
                puzzle.moves(&state, |legal| is_legal |= legal == mv);
                (is_legal && !puzzle.is_goal(&state)).then(|| puzzle.play(&state, mv))
            })
        };
        puzzle.starts().into_iter().filter_map(end).any(|state| puzzle.is_goal(&state))
    }
}

#[cfg(test)]
mod tests {
    use frogbit::pond::Pond;

    #[test]
    fn only_a_legal_and_finished_game_wins() {
        let pond = Pond::new(4).unwrap().with_hops([1, 2]).unwrap();
        assert_eq!(
            [&[2, 1, 1][..], &[2, 1], &[4], &[2, 2, 1]].map(|game| super::wins(&pond, game)),
            [true, false, false, false]
        );
    }
}
