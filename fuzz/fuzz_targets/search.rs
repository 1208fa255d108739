//! Pruned search and the sweep, on every instruction set, against the plain solver.

#![no_main]

use frogbit::Cpu;
use frogbit::paint::{Method, Options, Position, count, longest, shortest, solve};
use frogbit_fuzz::{alone, position};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(plain) = position(bytes, (12, 10)).filter(|plain| plain.white() <= 22) else { return };
    let (census, position) =
        (plain.census(plain.white()), plain.text().parse::<Position>().unwrap());
    let by = |method| Options { method, settings: alone(), ..Options::default() };
    for position in Cpu::present().map(|cpu| position.clone().with_cpu(cpu).unwrap()) {
        let length = |outcome: frogbit::Outcome<frogbit::paint::Game>| {
            outcome.game().inspect(|game| position.verify(game).unwrap()).map(|game| game.len())
        };
        for (exhaustive, minimising) in
            [(Method::Dfs, Method::Deepening), (Method::Sweep, Method::Sweep)]
        {
            assert_eq!(
                count(&position, &by(exhaustive)).unwrap().outcome,
                Ok(census.count().into())
            );
            assert_eq!(
                length(longest(&position, &by(exhaustive)).unwrap().outcome),
                census.longest()
            );
            assert_eq!(
                length(shortest(&position, &by(minimising)).unwrap().outcome),
                census.shortest()
            );
        }
        assert_eq!(
            length(solve(&position, &by(Method::Auto)).unwrap().outcome).is_some(),
            census.count() > 0
        );
    }
});
