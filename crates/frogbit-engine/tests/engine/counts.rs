//! How `count()` chooses between layers, plain trees and one position at a time.

use frogbit_engine::board::Lanes;
use frogbit_engine::{BigUint, Cpu, InLanes, LanePuzzle, Puzzle, Search};

use crate::{Stairs, on_threads};

/// Queens on a square of this side, placed a row at a time. A state is the attacked columns and diagonals of the next row.
struct Queens(u32);

impl LanePuzzle for Queens {
    type State = [u64; 3];
    const REPEATS: bool = false;

    fn start(&self) -> [u64; 3] {
        [0; 3]
    }
    #[inline(always)]
    fn is_goal<L: Lanes>(&self, &[columns, ..]: &[L; 3]) -> L {
        columns.equals(columns.splat((1 << self.0) - 1))
    }
    #[inline(always)]
    fn moves<L: Lanes>(&self, &[columns, left, right]: &[L; 3]) -> impl AsRef<[L]> {
        [!(columns | left | right) & ((1 << self.0) - 1)]
    }
    #[inline(always)]
    fn play<L: Lanes>(&self, &[columns, left, right]: &[L; 3], column: L) -> [L; 3] {
        let queen = column.as_bit();
        [columns | queen, (left | queen) << 1 & ((1 << self.0) - 1), (right | queen) >> 1]
    }
    #[inline(always)]
    fn key<L: Lanes>(&self, state: &[L; 3]) -> impl AsRef<[L]> {
        *state
    }
}

#[test]
fn queens_are_counted_in_little_memory() {
    for cpu in Cpu::present() {
        let queens = InLanes::new(Queens(12)).with_cpu(cpu).unwrap();
        // Its widest layer alone would take 9 MB.
        let count = || Search::new(&queens).memory_limit(4 << 20).count().outcome;
        assert_eq!(
            [1, 3].map(|threads| on_threads(threads, count)),
            [(); 2].map(|()| Ok(14_200u32.into()))
        );
    }
}

/// Writing a word of `LETTERS` bits, one a move. There are three ways to write a first bit of 0, and one way for
/// each other bit. Lines never meet after that, so the rest is counted as trees whose roots have unequal numbers of ways.
struct Spelling {
    /// Whether one of the whole words, which is no goal, can go back to the start.
    has_cycle: bool,
}

const LETTERS: u32 = 13;

impl Puzzle for Spelling {
    /// The word, behind a leading bit, and the number of moves.
    type State = (u64, u64);
    type Move = u64;

    fn start(&self) -> (u64, u64) {
        (0, 0)
    }
    fn is_goal(&self, &(word, _): &(u64, u64)) -> bool {
        word >> LETTERS == 1 && word % 3 == 0
    }
    fn moves(&self, &(word, _): &(u64, u64), visit: impl FnMut(u64)) {
        let moves = match word {
            0 => 0..4,
            _ if word >> LETTERS == 0 => 0..2,
            _ => 0..u64::from(self.has_cycle && word == (2 << LETTERS) - 3),
        };
        moves.for_each(visit);
    }
    fn play(&self, &(word, made): &(u64, u64), mv: u64) -> (u64, u64) {
        match word {
            0 => (2 + mv / 3, 1),
            _ if word >> LETTERS == 0 => (2 * word + mv, made + 1),
            _ => self.start(),
        }
    }
    fn key(&self, &(word, made): &(u64, u64)) -> impl AsRef<[u64]> {
        [word, made]
    }
    fn bound(&self, &(word, _): &(u64, u64)) -> Option<u32> {
        (word >> LETTERS == 0 || word % 5 != 0).then_some(0)
    }
}

#[test]
fn trees_heed_the_ways_to_their_roots_lost_positions_and_cycles() {
    let wins = (1u64 << LETTERS..2 << LETTERS).filter(|word| word % 3 == 0 && word % 5 != 0);
    let games: u64 = wins.map(|word| if word >> (LETTERS - 1) == 2 { 3 } else { 1 }).sum();
    for has_cycle in [false, true] {
        let count = Search::new(&Spelling { has_cycle }).node_limit(200_000).count();
        assert_eq!(count.outcome, Ok(games.into()), "{has_cycle}");
    }
}

#[test]
fn stairs_that_do_not_repeat_take_one_node_for_each_hop() {
    let mut ways = [0u8, 0, 1].map(BigUint::from);
    for _ in 0..3000 {
        ways = [ways[1].clone(), ways[2].clone(), ways.iter().sum()];
    }
    let count = Search::new(&Stairs { height: 3000, stride: 3 }).node_limit(9100).count();
    assert_eq!(count.outcome.as_ref(), Ok(&ways[2]));
}

/// So many rolls of a die, whose faces are mixed into one of [`Rolls::MIXES`] values. A game wins if that ends even.
struct Rolls(u64);

impl Rolls {
    const MIXES: u64 = 1 << 12;
}

impl LanePuzzle for Rolls {
    /// The rolls so far, and their mix.
    type State = [u64; 2];
    const REPEATS: bool = false;

    fn start(&self) -> [u64; 2] {
        [0; 2]
    }
    #[inline(always)]
    fn is_goal<L: Lanes>(&self, &[rolls, mix]: &[L; 2]) -> L {
        rolls.equals(rolls.splat(self.0)).unless(mix & 1)
    }
    #[inline(always)]
    fn moves<L: Lanes>(&self, &[rolls, _]: &[L; 2]) -> impl AsRef<[L]> {
        [rolls.splat(0b11_1111).when(rolls.less_than(rolls.splat(self.0)))]
    }
    #[inline(always)]
    fn play<L: Lanes>(&self, &[rolls, mix]: &[L; 2], face: L) -> [L; 2] {
        [rolls + 1, ((mix << 2) + mix + face) & (Self::MIXES - 1)]
    }
    #[inline(always)]
    fn key<L: Lanes>(&self, state: &[L; 2]) -> impl AsRef<[L]> {
        *state
    }
}

#[test]
fn layers_of_small_and_large_counts_spill() {
    let (rolls, folder) = (InLanes::new(Rolls(33)), tempfile::tempdir().unwrap());
    // The last roll makes the mix even in three ways of six. Without the layers, a count would take far more nodes.
    let search = Search::new(&rolls).memory_limit(50_000).node_limit(33 * 6 * Rolls::MIXES);
    assert_eq!(search.scratch(folder.path()).count().outcome, Ok(BigUint::from(6u8).pow(32) * 3u8));
}

#[test]
fn a_count_within_a_length_merges_positions() {
    // A climb of 120 stairs in 60 + n moves has 2n single steps.
    let choose = |all: u32, some: u32| {
        (0..some).fold(BigUint::from(1u8), |ways, k| ways * (all - k) / (k + 1))
    };
    for spare in [0, 1, 25, 60] {
        let search =
            Search::new(&Stairs { height: 120, stride: 2 }).max_length(60 + spare as usize);
        let ways = (0..=spare).map(|n| choose(60 + n, 2 * n)).sum();
        assert_eq!(search.node_limit(100_000).count().outcome, Ok(ways));
    }
}
