//! Checking a game, move by move.

use crate::key_set::KeySet;
use crate::puzzle::Objective;
use crate::{Puzzle, hash_words};

/// The loss of `game` from the best of the starts from which it is a whole game by `objective`.
pub(super) fn least_loss<P: Puzzle>(
    puzzle: &P,
    game: &[P::Move],
    objective: Objective,
) -> Option<u64> {
    let is_cost = objective == Objective::Cost;
    let loss_from = |mut state: P::State| {
        let (mut loss, mut passed) = (objective.loss_of(0), KeySet::default());
        let mut comes_back = |state: &P::State| {
            let key = puzzle.key(state);
            P::REPEATS
                && !is_cost
                && passed.len() > passed.insert(hash_words(key.as_ref()), key.as_ref())
        };
        for &mv in game {
            let mut is_legal = false;
            puzzle.moves(&state, |legal| is_legal |= legal == mv);
            if !is_legal || puzzle.is_goal(&state) || comes_back(&state) {
                return None;
            }
            let child = puzzle.play(&state, mv);
            loss = objective.loss_after(puzzle, loss, (&state, mv, &child)).ok()?;
            state = child;
        }
        ((puzzle.is_goal(&state) || objective.stops_anywhere::<P>()) && !comes_back(&state))
            .then_some(loss)
    };
    puzzle.starts().into_iter().filter_map(loss_from).min()
}
