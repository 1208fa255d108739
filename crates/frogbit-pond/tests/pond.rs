//! Known values, and the formulas held against the engine's own list of routes.

use frogbit_engine::{BigUint, Run, Search, Settings};
use frogbit_pond::{Chance, Distribution, Error, Fraction, Pond};

fn pond(distance: u32, hops: &[u32]) -> Pond {
    let pond = Pond::new(distance).unwrap();
    if hops.is_empty() { pond } else { pond.with_hops(hops.iter().copied()).unwrap() }
}

fn routes(pond: &Pond) -> Vec<Vec<u32>> {
    pond.routes(&Settings::default()).unwrap().map(Result::unwrap).collect()
}

fn distributions(pond: &Pond) -> Option<[Distribution; 2]> {
    pond.distributions(&Settings::default()).unwrap().outcome.unwrap()
}

#[test]
fn nine_lily_pads() {
    let count = |hops| pond(10, hops).count(&Settings::default()).outcome.unwrap();
    assert_eq!([count(&[]), count(&[1, 2]), count(&[2, 3])], [512u32, 89, 7].map(BigUint::from));
    let [by_hop, by_route] = distributions(&pond(10, &[])).unwrap();
    assert_eq!(
        by_hop.weights,
        [0u32, 362880, 1026576, 1172700, 723680, 269325, 63273, 9450, 870, 45, 1]
            .map(BigUint::from)
    );
    assert_eq!(by_route.weights, [0u32, 1, 9, 36, 84, 126, 126, 84, 36, 9, 1].map(BigUint::from));
    assert_eq!([by_hop, by_route].map(|rule| rule.mean().to_string()), ["7381/2520", "11/2"]);
}

#[test]
fn missing_pads_leave_the_routes_that_avoid_them() {
    let stairs = pond(100, &[1, 2]).without_pads([1, 23, 45, 67, 89]).unwrap();
    let count = stairs.count(&Settings::default()).outcome.unwrap();
    assert_eq!(count % 1_000_000_007u32, 608_200_469u32.into());
    for hops in [&[][..], &[1, 2], &[2, 3]] {
        let (whole, missing) = (pond(9, hops), [7, 2, 7]);
        let mut expected = routes(&whole);
        expected.retain(|route| {
            (1..route.len()).all(|made| !missing.contains(&route[..made].iter().sum()))
        });
        assert_eq!(routes(&whole.without_pads(missing).unwrap()), expected);
    }
    let first = Pond::new(9).unwrap().without_pads([4]).unwrap().with_hops([1, 2]);
    assert_eq!(first, pond(9, &[1, 2]).without_pads([4]));
    for pad in [0, 9] {
        assert_eq!(pond(9, &[]).without_pads([pad]), Err(Error::NoSuchPad { pad, distance: 9 }));
    }
}

/// The chance of `route` when each hop is uniform.
fn chance_by_hop(pond: &Pond, route: &[u32]) -> Fraction {
    let lefts =
        route.iter().scan(pond.distance(), |left, hop| Some(std::mem::replace(left, *left - hop)));
    Fraction::new(
        1u8.into(),
        lefts.map(|left| BigUint::from(pond.hops_from(left).count())).product(),
    )
}

#[test]
fn formulas_agree_with_the_list_of_routes() {
    for hops in [&[][..], &[1], &[2], &[1, 2], &[2, 3], &[3, 5, 7], &[1, 4, 20]] {
        // The bits of a number say which pads are missing.
        let without = |distance: u32, pads: u32| {
            pond(distance, hops)
                .without_pads((1..distance).filter(|pad| pads >> pad & 1 == 1))
                .unwrap()
        };
        let whole = (0..=13).map(|distance| without(distance, 0));
        for pond in whole.chain((0..64).map(|pads| without(7, 2 * pads))) {
            let routes = routes(&pond);
            assert!(
                routes.is_sorted()
                    && routes.iter().all(|route| route.iter().sum::<u32>() == pond.distance())
            );
            assert_eq!(pond.count(&Settings::default()).outcome, Ok(routes.len().into()));
            assert_eq!(Run::start(&Default::default()).count(&pond), Ok(routes.len().into()));
            let fewest = routes.iter().map(|route| route.len()).min();
            assert_eq!(Search::new(&pond).shortest().outcome.game().map(Vec::len), fewest);
            let Some([by_hop, by_route]) = distributions(&pond) else {
                assert!(routes.is_empty());
                continue;
            };
            for (length, (chance, weight)) in by_hop.chances().zip(by_route.weights).enumerate() {
                let of_length = routes.iter().filter(|route| route.len() == length);
                assert_eq!(weight, of_length.clone().count().into());
                assert_eq!(chance, of_length.map(|route| chance_by_hop(&pond, route)).sum());
            }
        }
    }
}

#[test]
fn random_crossings_follow_their_rule() {
    const DRAWS: usize = 20_000;
    for pond in [pond(5, &[]), pond(9, &[1, 3, 4])]
        .into_iter()
        .flat_map(|whole| [whole.clone(), whole.without_pads([1, 3]).unwrap()])
    {
        let routes = routes(&pond);
        for chance in [Chance::ByHop, Chance::ByRoute] {
            let drawn: Vec<_> = pond
                .crossings(chance, &Settings::default())
                .unwrap()
                .take(DRAWS)
                .flatten()
                .collect();
            for route in &routes {
                let odds = if chance == Chance::ByHop {
                    chance_by_hop(&pond, route).denom().try_into().unwrap()
                } else {
                    routes.len()
                };
                let (seen, expected) = (
                    drawn.iter().filter(|drawn| *drawn == route).count() as f64,
                    DRAWS as f64 / odds as f64,
                );
                assert!(
                    (seen - expected).abs() < 5.0 * expected.sqrt(),
                    "{route:?}: {seen} against {expected}"
                );
            }
        }
    }
}

#[test]
fn a_huge_list_is_lazy_and_limits_are_named() {
    assert_eq!(pond(100, &[]).routes(&Settings::default()).unwrap().next(), Some(Ok(vec![1; 100])));
    assert_eq!(pond(100_000, &[]).routes(&Settings::default()).err(), Some(Error::TooLargeToList));
    assert_eq!(
        pond(1_001, &[]).distributions(&Settings::default()),
        Err(Error::TooFarForDistribution)
    );
    assert_eq!(Pond::new(5).unwrap().with_hops([0, 1]), Err(Error::ZeroHop));
    assert_eq!(pond(3, &[2]).crossings(Chance::ByHop, &Settings::default()).unwrap().next(), None);
}
