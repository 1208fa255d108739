//! Operations on lanes, which must not depend on the instruction set.

use frogbit_board::{Cpu, Kernel, Lanes, run_on_eight_lanes};

const WORD: u64 = 0x8123_4567_89ab_cdef;

/// The last lane of `WORD`, shifted by so many bits in each way.
#[derive(Clone, Copy)]
struct Shifts(u64);

impl Kernel for Shifts {
    type Output = Vec<[u64; 2]>;

    #[inline(always)]
    fn run<L: Lanes>(self, zero: L) -> Self::Output {
        let (word, lanes, number) = (zero.splat(WORD), zero.splat(self.0), self.0 as u32);
        let mut pairs = vec![
            [word.up_or_zero(lanes), word.down_or_zero(lanes)],
            [word.up(lanes), word.down(lanes)],
            [word.up_by(number), word.down_by(number)],
        ];
        // The operators of a plain word are Rust's own, and overflow checks are on here.
        if L::COUNT > 1 {
            pairs.extend([[word << lanes, word >> lanes], [word << number, word >> number]]);
        }
        pairs.iter().map(|pair| pair.map(|shifted| shifted.lanes()[L::COUNT - 1])).collect()
    }
}

#[test]
fn a_shift_takes_its_count_modulo_64_on_every_instruction_set() {
    for bits in (0..=260).chain([1 << 31, 1 << 32, u64::MAX]) {
        let wrapped = [WORD << (bits % 64), WORD >> (bits % 64)];
        let on_each_cpu = Cpu::present().map(|cpu| cpu.run(Shifts(bits)));
        for pairs in on_each_cpu.chain([run_on_eight_lanes(Shifts(bits))]) {
            assert_eq!(pairs[0], if bits < 64 { wrapped } else { [0; 2] }, "{bits}");
            assert!(pairs[1..].iter().all(|&pair| pair == wrapped), "{bits}: {pairs:x?}");
        }
    }
}
