//! A user's pruning rule or bound.

use frogbit_engine::{CheckpointError, LongRun, Outcome};
use frogbit_paint::{Error, Method, Options, Position, count, longest, perft, shortest, solve};

use crate::{blank, by, checked_length};

#[test]
fn every_tree_search_and_beam_asks_the_rule_and_the_others_refuse_it() {
    // Every win passes through a position with one or two white cells.
    let position = blank("5", "0,0").pruned_by(|view| view.white() <= 2);
    for method in [Method::Auto, Method::Dfs, Method::Deepening, Method::Beam, Method::Restarts] {
        assert_eq!(solve(&position, &by(method)).unwrap().outcome, Outcome::Unsolvable, "{method}");
    }
    assert_eq!(solve(&position, &by(Method::Greedy)).unwrap().outcome.game(), None);
    assert_eq!(shortest(&position, &by(Method::Auto)).unwrap().outcome, Outcome::Unsolvable);
    assert_eq!(longest(&position, &by(Method::Auto)).unwrap().outcome, Outcome::Unsolvable);
    assert_eq!(count(&position, &by(Method::Auto)).unwrap().outcome, Ok(0u8.into()));
    assert!(
        solve(&position, &by(Method::Sat)).is_err()
            && count(&position, &by(Method::Sweep)).is_err()
    );
    let games = |position: Position| perft(&position, 3, &Default::default()).outcome;
    for side in ["5", "40"] {
        assert_eq!(games(blank(side, "3,3").pruned_by(|_| true)), games(blank(side, "3,3")));
    }
}

#[test]
fn a_true_bound_saves_nodes_and_keeps_the_optimum() {
    let plain = blank("5", "0,0").with_rules(frogbit_paint::Rules::NONE);
    let exact = plain.clone().bounded_by(|view| if view.white() == 24 { 15 } else { 0 });
    let [plain_run, exact_run] =
        [&plain, &exact].map(|one| shortest(one, &by(Method::Deepening)).unwrap());
    assert_eq!(checked_length(&plain, &exact_run.outcome), Some(15));
    assert!(exact_run.stats.nodes < plain_run.stats.nodes);
}

#[test]
fn a_bound_above_a_game_in_hand_is_an_error() {
    let position = blank("5", "0,0").bounded_by(|view| if view.white() == 24 { 24 } else { 0 });
    for method in [Method::Auto, Method::Deepening] {
        let report = shortest(&position, &by(method));
        assert!(matches!(report, Err(Error::FalseBound)), "{method}: {report:?}");
    }
}

/// The beams under a ceiling drop every position by this bound, which must not prove the first game.
#[test]
fn a_bound_that_hides_every_better_game_is_an_error() {
    let position = blank("5", "0,0").bounded_by(|view| view.white());
    for (method, max_length) in
        [(Method::Auto, None), (Method::Auto, Some(20)), (Method::Beam, None)]
    {
        let report = shortest(&position, &Options { max_length, ..by(method) });
        assert!(matches!(report, Err(Error::FalseBound)), "{method}: {report:?}");
    }
}

#[test]
fn a_checkpoint_goes_on_only_under_the_rules_that_it_names() {
    let folder = tempfile::tempdir().unwrap();
    let saving = |file| Options {
        long_run: LongRun { shard: None, checkpoint: Some(folder.path().join(file)) },
        ..by(Method::Auto)
    };
    let faulty = blank("5", "0,0").pruned_by(|view| view.white() == 3);
    let mended = blank("5", "0,0").pruned_by(|_| false).rules_named("mended");
    for unnamed in [faulty.clone(), mended.clone().bounded_by(|_| 0)] {
        let refusals =
            [count(&unnamed, &saving("count")).err(), shortest(&unnamed, &saving("proof")).err()];
        let is_right =
            |error| matches!(error, Some(Error::Checkpoint(CheckpointError::UnnamedRules)));
        assert!(refusals.into_iter().all(is_right));
    }
    let faulty = faulty.rules_named("faulty");
    let [first, again] = [(); 2].map(|()| count(&faulty, &saving("count")).unwrap());
    assert_eq!((again.outcome, again.stats.nodes), (first.outcome, 0));
    assert!(!again.has_unrecorded_rules);
    let stale = count(&mended, &saving("count"));
    assert!(matches!(stale, Err(Error::Checkpoint(CheckpointError::Foreign(_)))));
    assert_eq!(count(&mended, &saving("new")).unwrap().outcome, Ok(538u32.into()));
}

#[test]
fn the_bitboards_hold_the_cells_of_the_whole_board() {
    let cropped = "#######\n#######\n##@...o\n##....#\n##....#\n##....#".parse().unwrap();
    for position in [blank("4x5", "1,1"), cropped] {
        let checked = position.clone().pruned_by(|view| {
            let cells = || view.size().cells();
            assert!(view.white_cells().iter().eq(cells().filter(|&cell| view.is_white(cell))));
            assert!(view.blocking_cells().iter().eq(cells().filter(|&cell| view.blocks(cell))));
            assert!(view.frog_cell().iter().eq([view.frog()]));
            false
        });
        let [one, other] =
            [position, checked].map(|one| count(&one, &by(Method::Auto)).unwrap().outcome);
        assert_eq!(one, other);
    }
}
