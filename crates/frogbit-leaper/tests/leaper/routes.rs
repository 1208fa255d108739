//! Shortest routes, held against a plain flood.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use frogbit_engine::solver::Rng;
use frogbit_engine::{Cell, Outcome, Settings, Size, Stop};
use frogbit_leaper::{Board, Error, Leaper, Routes};

use crate::leaper;

/// For each cell that can be reached: its distance, and its number of shortest routes, modulo 2^64.
fn flood(leaper: &Leaper, board: &Board, start: Cell) -> BTreeMap<Cell, (u32, u64)> {
    let (steps, mut reached, mut layer) =
        (leaper.steps(), BTreeMap::new(), BTreeMap::from([(start, 1u64)]));
    for distance in 0.. {
        reached.extend(layer.iter().map(|(&cell, &ways)| (cell, (distance, ways))));
        for (cell, ways) in std::mem::take(&mut layer) {
            let landings = steps.iter().filter_map(|&step| board.size().offset(cell, step));
            for next in
                landings.filter(|&next| board.contains(next) && !reached.contains_key(&next))
            {
                let sum: &mut u64 = layer.entry(next).or_default();
                *sum = sum.wrapping_add(ways);
            }
        }
        if layer.is_empty() {
            break;
        }
    }
    reached
}

#[test]
fn routes_counts_lists_and_distances_agree_with_a_flood() {
    let (settings, mut unreachable, mut farthest) = (Settings::default(), 0, 0);
    for seed in 0..300 {
        let mut rng = Rng::new(seed);
        let leaper =
            Leaper::new((0..=rng.below(2)).map(|_| (rng.below(4) as u32, 1 + rng.below(3) as u32)))
                .unwrap();
        // Some boards are so long that a byte cannot hold their distances, and that A* gives way to the table.
        let cols = if seed % 15 == 0 { 900 } else { 1 + rng.below(24) as u32 };
        let size = Size::new(1 + rng.below(12) as u32, cols).unwrap();
        let [start, end] = [(); 2].map(|()| size.cell(rng.below(size.area())));
        let holes = rng.below(3);
        let board =
            Board::with_holes(size, |cell| rng.below(8) < holes && ![start, end].contains(&cell));
        let (expected, routes) =
            (flood(&leaper, &board, start), Routes::on(&leaper, board.clone(), start).unwrap());

        let grid = routes.distances(&settings).outcome.unwrap();
        assert!(
            size.cells().all(|cell| grid.get(cell) == expected.get(&cell).map(|&(jumps, _)| jumps))
        );
        farthest = grid.reached().fold(farthest, u32::max);
        let (shortest, counted) = (
            routes.shortest_to(end, &settings).unwrap(),
            routes.count_to(end, &settings).unwrap().outcome.unwrap(),
        );
        let mut listed = Vec::new();
        let list = |route: &[Cell]| {
            listed.push(route.to_vec());
            if listed.len() < 200 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        assert_eq!(routes.list_to(end, &settings, list).unwrap().outcome, Ok(()));
        let (jumps, ways) = expected.get(&end).copied().unzip();
        assert_eq!(
            (shortest.cost, counted.count.iter_u64_digits().next()),
            (jumps.map(u64::from), ways)
        );
        assert_eq!(
            (listed.first(), counted.count.min(200u8.into())),
            (counted.game.as_ref(), listed.len().into())
        );
        assert!(listed.is_sorted_by(|one, other| one < other));
        for route in listed.iter().chain(shortest.outcome.game()) {
            let is_jump = |pair: &[Cell]| {
                leaper.steps().iter().any(|&step| size.offset(pair[0], step) == Some(pair[1]))
            };
            assert!(
                route.windows(2).all(is_jump) && route.iter().all(|&cell| board.contains(cell))
            );
            assert_eq!(
                (route[0], route.last(), Some(route.len() as u32 - 1)),
                (start, Some(&end), jumps)
            );
        }
        unreachable += usize::from(shortest.outcome == Outcome::Unsolvable);
    }
    assert!((50..250).contains(&unreachable) && farthest > 255, "{unreachable}, {farthest}");
}

#[test]
fn a_limit_is_no_proof_and_a_hole_is_no_end() {
    let (size, mut settings) = (Size::square(300).unwrap(), Settings::default());
    let routes = Routes::on(&leaper(&[(1, 3)]), size.into(), Cell::new(0, 0)).unwrap();
    assert_eq!(
        routes.shortest_to(Cell::new(0, 1), &settings).unwrap().outcome,
        Outcome::Unsolvable
    );
    for nodes in [100, 20_000] {
        settings.limits.nodes = Some(nodes);
        let outcome = routes.shortest_to(Cell::new(0, 1), &settings).unwrap().outcome;
        assert_eq!(outcome, Outcome::Stopped { reason: Stop::Nodes });
    }
    let routes = Routes::on(&Leaper::knight(), ".#".parse().unwrap(), Cell::new(0, 0)).unwrap();
    assert_eq!(
        routes.count_to(Cell::new(0, 1), &settings).err(),
        Some(Error::Hole(Cell::new(0, 1)))
    );
}
