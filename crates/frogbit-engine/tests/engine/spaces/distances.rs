//! Tables of distances.

use std::collections::BTreeSet;

use frogbit_engine::{Distances, InLanes, Search};

use super::dials::Dials;
use super::web::{Web, at};
use crate::on_threads;

/// Returns whether a ranked table held the distances.
fn has_distances<const REVERSIBLE: bool>(web: Web<REVERSIBLE>, threads: usize) -> bool {
    let distances = web.by_dijkstra(|cost| cost);
    let greatest = distances.iter().max().unwrap().unwrap();
    let reached = BTreeSet::from_iter(
        (0..).zip(&distances).filter_map(|(node, &distance)| Some((node, distance?))),
    );
    for web in web.with_each_kind_of_rank() {
        let table = on_threads(threads, || Search::new(&web).distances().outcome.unwrap());
        assert_eq!(table.bytes().is_some(), web.ranks.is_some() && greatest < 255);
        let lent = table.bytes().map(|bytes| Distances::from_bytes(&web, bytes).unwrap());
        for table in lent.iter().chain([&table]) {
            assert_eq!((table.len(), &table.iter().collect()), (reached.len(), &reached));
            assert_eq!(
                BTreeSet::from_iter(table.farthest()),
                at(&distances, greatest).into_iter().map(|node| (node, greatest)).collect()
            );
            for (node, &distance) in (0..40).zip(&distances) {
                assert_eq!(table.get(&node), distance);
                assert!(
                    web.ranks.is_none()
                        || table.at_rank(node)
                            == distance.map_or(255, |distance| distance.min(255))
                );
                if REVERSIBLE {
                    let game = table.game_from(&node);
                    assert_eq!(
                        game.as_ref().map(|game| game.iter().map(|&(_, cost)| cost).sum()),
                        distance
                    );
                    let play = |at: u64, mv: (u64, u64)| {
                        web.arcs[at as usize].contains(&mv).then_some(mv.0)
                    };
                    assert!(game.is_none_or(|game| {
                        web.starts.contains(&game.into_iter().try_fold(node, play).unwrap())
                    }));
                }
            }
        }
        assert!(Distances::from_bytes(&web, &[]).is_none());
    }
    greatest < 255
}

#[test]
fn tables_have_the_least_costs_free_moves_included() {
    let mut fit = Vec::new();
    for seed in 0..60 {
        let (nodes, costs) = (1 + 7 * seed as usize, [1, 2, 4, 90, 300][seed as usize % 5]);
        fit.push(has_distances(Web::<false>::random(seed, nodes, 2, costs), 1));
        fit.push(has_distances(Web::<true>::random(seed, nodes, 2, costs), 1));
    }
    assert!(fit.contains(&false) && has_distances(Web::<false>::random(0, 100_000, 3, 3), 3));
}

#[test]
fn a_distance_too_great_for_a_byte_is_still_right() {
    for (marks, is_ranked) in [(509, true), (510, false)] {
        let dial = InLanes::new(Dials::<1>::new(marks));
        let table = Search::new(&dial).distances().outcome.unwrap();
        assert_eq!((table.bytes().is_some(), table.len()), (is_ranked, marks as usize));
        assert_eq!(
            table.farthest().next().map(|(_, distance)| distance),
            Some(u64::from(marks / 2))
        );
        assert!(table.iter().all(|(state, distance)| table.get(&state) == Some(distance)));
    }
    let dials = InLanes::new(Dials::<2>::new(600));
    for (most, len) in [(usize::MAX, 360_000), (280, 2 * 280 * 281 + 1)] {
        let table = Search::new(&dials).max_length(most).distances().outcome.unwrap();
        let mut counts = vec![0; most.min(600) + 1];
        table.iter().for_each(|(_, distance)| counts[distance as usize] += 1);
        assert_eq!(
            (table.len(), counts),
            (len, Search::new(&dials).max_length(most).explore().outcome.counts().to_vec())
        );
    }
}

#[test]
fn a_table_within_a_limit_on_moves_still_gives_a_game() {
    let arcs = vec![
        vec![(1, 5), (2, 1)],
        vec![(0, 5), (2, 1), (3, 1)],
        vec![(0, 1), (1, 1)],
        vec![(1, 1)],
    ];
    let web = Web::<true> { arcs, starts: vec![0], ranks: None };
    let table = Search::new(&web).max_length(2).distances().outcome.unwrap();
    assert_eq!((table.get(&3), table.game_from(&3)), (Some(6), Some(vec![(1, 1), (2, 1), (0, 1)])));
}
