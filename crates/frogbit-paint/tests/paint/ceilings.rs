//! What a child inherits and what a ceiling rules out, held against searches that know neither.

use frogbit_engine::board::Words;
use frogbit_engine::kernel::{Columns, Descent};
use frogbit_engine::solver::Rng;
use frogbit_engine::{Cell, Children, Outcome, Puzzle, Run, Search, Settings, Strategy};
use frogbit_paint::{Compact, Game, Method, Named, Options, Position, count, shortest};
use frogbit_reference::Plain;

use crate::{blank, by, checked_length, on_threads};

/// A board of about 25 cells, with a few painted. Many cannot be won.
fn irregular(seed: u64) -> Plain {
    let mut rng = Rng::new(seed);
    let (rows, cols) = [(5, 5), (6, 4), (4, 6), (3, 8), (2, 13)][rng.below(5)];
    let mut plain = Plain::new(rows, cols, rng.below(rows), rng.below(cols));
    for _ in 0..rng.below(6) {
        plain.paint(rng.below(rows), rng.below(cols), rng.below(3) == 0);
    }
    plain
}

/// Holds every depth-first search against the plain solver, with no ceiling and under each. Says whether the board
/// can be won, and whether the waste that a ceiling allows saved nodes.
fn agrees_under_every_ceiling(plain: &Plain) -> (bool, bool) {
    let (position, census) =
        (plain.text().parse::<Position>().unwrap(), plain.census(plain.white()));
    let (least, mut has_fired) = (census.shortest(), false);
    for table_bytes in [0, 1 << 20] {
        let search = || Search::new(&position).threads(1).table_bytes(table_bytes);
        let report = search().find(Strategy::Deepening);
        assert_eq!(checked_length(&position, &report.outcome), least, "\n{position}");
        for ceiling in
            plain.white() / 2..=least.map_or(plain.white(), |least| plain.white().min(least + 2))
        {
            let expected = least.filter(|&least| least <= ceiling);
            let [first, cheapest] = [Strategy::DepthFirst, Strategy::Deepening]
                .map(|strategy| search().max_length(ceiling).find(strategy));
            assert_eq!(checked_length(&position, &cheapest.outcome), expected, "\n{position}");
            let length = checked_length(&position, &first.outcome);
            assert!(length.is_some() == expected.is_some() && length <= Some(ceiling));
            let games = search().max_length(ceiling).solutions().count() as u64;
            assert_eq!(games, census.wins[..=ceiling].iter().sum(), "{ceiling}\n{position}");

            // A layered search has the same bound, but inherits nothing and is told no ceiling.
            let layered = search().max_length(ceiling).find(Strategy::BreadthFirst);
            has_fired |= expected.is_none() && first.stats.nodes < layered.stats.nodes;
        }
    }
    (least.is_some(), has_fired)
}

fn agrees_on(seeds: std::ops::Range<u64>) {
    let results: Vec<_> = seeds.map(|seed| agrees_under_every_ceiling(&irregular(seed))).collect();
    for kind in [(true, true), (false, true)] {
        let boards = results.iter().filter(|&&result| result == kind).count();
        assert!(boards > results.len() / 20, "{boards} are {kind:?}");
    }
}

#[test]
fn no_ceiling_loses_a_game_or_hides_a_longer_one() {
    agrees_on(0..60);
}

#[test]
#[ignore = "a long run, for when a bound or a rule changes"]
fn the_same_holds_on_thousands_of_boards() {
    agrees_on(0..5000);
}

/// Whether some layer below the start, made under `ceiling`, is still cut when it is expanded with no ceiling.
fn hands_down_a_cut(ceiling: Option<u64>) -> bool {
    let puzzle = blank("6", "0,0").on_planes::<Words<2>>().unwrap();
    let run = Run::start(&Settings::default());
    let (mut layer, mut columns, mut depth) = (vec![puzzle.start()], Columns::default(), 0);
    while !layer.is_empty() {
        let rows = Vec::from_iter(0..layer.len() as u32);
        let descend = |cost_left| {
            let (mut bequeathed, mut children) = (Columns::default(), Children::new());
            let inherited = (depth > 0).then_some((&columns, &rows[..]));
            let mut descent = Descent::new(inherited, &mut bequeathed);
            descent.cost_left = cost_left;
            puzzle.descend(&layer, &mut descent, &mut children, run.monitor()).unwrap();
            (descent.is_cut, children, bequeathed)
        };
        if descend(None).0 {
            return true;
        }
        let (_, mut children, bequeathed) = descend(ceiling.map(|ceiling| ceiling - depth));
        layer = children.drain().map(|(_, state)| state).take(256).collect();
        (columns, depth) = (bequeathed, depth + 1);
    }
    false
}

/// Else a position that is lost only within a ceiling would be stored as lost for good.
#[test]
fn what_was_deduced_under_a_ceiling_stays_marked_below_it() {
    assert!(hands_down_a_cut(Some(19)));
    assert!(!hands_down_a_cut(None));
}

/// These have planes of two words and of four, and too many games for the plain solver.
#[test]
fn deepening_and_the_sweep_agree_on_wider_planes() {
    for (size, start) in [("6x10", "2,3"), ("13x5", "0,0"), ("2x45", "0,20"), ("3x33", "1,0")] {
        let position = blank(size, start);
        let [tree, sweep] = [Method::Deepening, Method::Sweep].map(|method| {
            checked_length(&position, &shortest(&position, &by(method)).unwrap().outcome)
        });
        assert_eq!(tree, sweep, "{size}");
    }
}

#[test]
fn a_child_that_a_users_rule_drops_leaves_its_siblings_their_inheritance() {
    let (start, barred) = (blank("6x5", "0,0"), Cell::new(2, 2));
    let avoids = |game: &Game| {
        (1..game.len()).all(|moves| start.after(&game[..moves]).unwrap().board().frog() != barred)
    };
    let games: Vec<_> = Search::new(&start).solutions().map(Result::unwrap).collect();
    let avoiding = games.iter().filter(|game| avoids(game)).count();
    assert!(0 < avoiding && avoiding < games.len());
    let pruned = start.clone().pruned_by(move |view| view.frog() == barred);
    assert_eq!(count(&pruned, &by(Method::Dfs)).unwrap().outcome, Ok(avoiding.into()));
}

/// The cells that must be visited depend on what was inherited, so that must go with work to another thread.
#[test]
fn an_order_by_what_was_deduced_gives_one_game_on_any_team() {
    let heuristic = Compact { perimeter: 0.0, must_visit: 5.0 };
    let options = Options { heuristic: Some(Named::Compact(heuristic)), ..by(Method::Deepening) };
    for start in ["0,0", "1,2", "3,3"] {
        let outcomes: [Outcome<_>; 3] = [1, 2, 7].map(|threads| {
            on_threads(threads, || shortest(&blank("7", start), &options).unwrap().outcome)
        });
        assert!(outcomes[0].game().is_some() && outcomes.iter().all(|other| *other == outcomes[0]));
    }
}
