//! The peak memory of a search. It is that of the whole process, so no other test shares this file.

#![cfg(target_os = "linux")]

use frogbit_engine::{BigUint, Puzzle, Search};

const MIB: usize = 1 << 20;

/// Climbing this many stairs by hops of 1 to 3. The counts have thousands of digits.
struct Stairs(u64);

impl Puzzle for Stairs {
    type State = u64;
    type Move = u64;
    const REPEATS: bool = false;

    fn start(&self) -> u64 {
        0
    }
    fn is_goal(&self, &state: &u64) -> bool {
        state == self.0
    }
    fn moves(&self, &state: &u64, visit: impl FnMut(u64)) {
        (1..=3.min(self.0 - state)).for_each(visit);
    }
    fn play(&self, state: &u64, hop: u64) -> u64 {
        state + hop
    }
    fn key(&self, &state: &u64) -> impl AsRef<[u64]> {
        [state]
    }
}

#[test]
fn large_counts_stay_within_the_limit() {
    let (stairs, limit) = (Stairs(30_000), 128 * MIB);
    let last_three = (0..stairs.0).fold([0u8, 0, 1].map(BigUint::from), |[a, b, c], _| {
        let next = a + &b + &c;
        [b, c, next]
    });
    assert_eq!(
        Search::new(&stairs).memory_limit(limit).count().outcome.as_ref(),
        Ok(&last_three[2])
    );
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    let peak = peak.trim_end_matches("kB").trim().parse::<usize>().unwrap() << 10;
    assert!(peak <= limit + 32 * MIB, "it took {} MiB", peak / MIB);
}
