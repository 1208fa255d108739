//! A pure speed change must not move these numbers. A change that saves nodes updates them.

use frogbit_engine::board::Cpu;
use frogbit_paint::bench::{bonus, mid_game};
use frogbit_paint::{Method, count, shortest, solve};

use crate::{blank, by, on_threads};

#[test]
fn one_thread_makes_the_same_nodes_and_moves_on_every_cpu() {
    for cpu in Cpu::present() {
        let on = |position: frogbit_paint::Position| position.with_cpu(cpu).unwrap();
        let signature = on_threads(1, || {
            let games = [
                solve(&on(bonus()), &by(Method::Auto)),
                solve(&on(blank("20", "0,0")), &by(Method::Auto)),
                solve(&on(blank("8", "3,3")), &by(Method::Dfs)),
                solve(&on(blank("9x70", "3,3")), &by(Method::Auto)),
                shortest(&on(blank("7", "0,0")), &by(Method::Deepening)),
            ];
            let games = games.map(Result::unwrap);
            let counts = [(mid_game(), Method::Dfs), (blank("6", "0,0"), Method::Sweep)]
                .map(|(position, method)| count(&on(position), &by(method)).unwrap().stats);
            let work = games
                .iter()
                .map(|report| report.stats)
                .chain(counts)
                .map(|stats| stats.nodes + stats.states);
            (
                work.collect::<Vec<_>>(),
                [0, 4].map(|index| games[index].outcome.game().unwrap().to_string()),
            )
        });
        assert_eq!(signature.0, [435, 21, 277, 299, 139_699, 577_168, 153_869], "{cpu}");
        assert_eq!(
            signature.1,
            [
                "ABEDADCHCHCBAHEFAHEFAFAHEHGDGDGDGDGDGFCFEBEBEBEBEBEBEBEBEBE",
                "ADADABECECBAGABAHEFAFAFAFAFA"
            ],
            "{cpu}"
        );
    }
}
