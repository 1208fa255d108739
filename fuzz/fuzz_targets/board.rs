//! The fast board, on every instruction set, against the plain one.

#![no_main]

use frogbit::paint::{Direction, Position, perft};
use frogbit::{Cpu, Search};
use frogbit_fuzz::{alone, position};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(plain) = position(bytes, (36, 70)) else { return };
    let (position, games) = (plain.text().parse::<Position>().unwrap(), plain.census(4).games);
    for mv in Direction::ALL {
        let mut child = plain.clone();
        let expected = child.play(mv as usize).then(|| child.text());
        assert_eq!(position.after(&[mv]).ok().map(|child| child.to_string()), expected);
    }
    for position in Cpu::present().map(|cpu| position.clone().with_cpu(cpu).unwrap()) {
        assert_eq!(perft(&position, 4, &alone()).outcome.unwrap(), games);
        assert_eq!(Search::new(&position).settings(alone()).perft(2).outcome.unwrap(), games[..3]);
    }
});
