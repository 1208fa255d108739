//! The frontier sweep, held against a list of all the solutions.

use std::path::Path;
use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};

use frogbit_engine::frontier::{Rows, Solution, Specification, Sweep};
use frogbit_engine::solver::hash_words;
use frogbit_engine::{BigUint, Cancel, Halt, Limits, LongRun, Run, Settings, Stop};

use crate::{in_instalments, on_threads, shard};

/// A scrambled automaton on `states` states. A key has a second word only if its state is odd.
struct Automaton {
    steps: usize,
    states: u64,
    choices: u8,
}

impl Automaton {
    fn next(&self, step: usize, state: u64, choice: u8) -> Option<u64> {
        let hash = hash_words(&[step as u64, state, choice.into()]);
        (!hash.is_multiple_of(5)).then_some((hash >> 8) % self.states)
    }

    /// The cost of every solution from `state` at `step`, by plain recursion.
    fn costs(&self, step: usize, state: u64, so_far: u32, found: &mut Vec<u32>) {
        if step == self.steps {
            return found.extend(self.accepts(&vec![state]).then_some(so_far));
        }
        for (choice, next) in
            (0..self.choices).filter_map(|choice| Some((choice, self.next(step, state, choice)?)))
        {
            self.costs(step + 1, next, so_far + self.cost(step, choice), found);
        }
    }

    fn checked_cost(&self, solution: Option<Solution>) -> Option<u32> {
        let Solution { cost, choices } = solution?;
        let steps = || choices.iter().map(|&choice| choice as u8).enumerate();
        let last = steps().fold(0, |state, (step, choice)| self.next(step, state, choice).unwrap());
        assert!(choices.len() == self.steps && self.accepts(&vec![last]));
        assert_eq!(steps().map(|(step, choice)| self.cost(step, choice)).sum::<u32>(), cost);
        Some(cost)
    }
}

impl Specification for Automaton {
    type State = Vec<u64>;

    fn steps(&self) -> usize {
        self.steps
    }
    fn first(&self) -> Vec<u64> {
        vec![0]
    }
    fn successors(&self, step: usize, state: &Vec<u64>, mut visit: impl FnMut(u8, Vec<u64>)) {
        for choice in 0..self.choices {
            self.next(step, state[0], choice)
                .into_iter()
                .for_each(|next| visit(choice, vec![next; 1 + next as usize % 2]));
        }
    }
    fn accepts(&self, state: &Vec<u64>) -> bool {
        !state[0].is_multiple_of(3)
    }
    fn cost(&self, step: usize, choice: u8) -> u32 {
        (hash_words(&[step as u64, choice.into()]) % 100) as u32
    }
}

fn start() -> Run {
    Run::start(&Settings::default())
}

#[test]
fn counts_and_optima_are_those_of_the_list() {
    for steps in 0..19 {
        let (automaton, mut costs) = (Automaton { steps, states: 40, choices: 2 }, Vec::new());
        automaton.costs(0, 0, 0, &mut costs);
        let run = start();
        assert_eq!(run.sweep(&automaton).count().unwrap(), costs.len().into());
        assert_eq!(
            automaton.checked_cost(run.sweep(&automaton).cheapest().unwrap()),
            costs.iter().copied().min()
        );
        assert_eq!(
            automaton.checked_cost(run.sweep(&automaton).dearest().unwrap()),
            costs.iter().copied().max()
        );
    }
}

/// Any of 255 choices at each step, each at the same cost.
struct Digits(usize, u32);

impl Specification for Digits {
    type State = u64;

    fn steps(&self) -> usize {
        self.0
    }
    fn first(&self) -> u64 {
        0
    }
    fn successors(&self, _: usize, _: &u64, mut visit: impl FnMut(u8, u64)) {
        (0..255).for_each(|digit| visit(digit, u64::from(digit % 3)));
    }
    fn cost(&self, _: usize, _: u8) -> u32 {
        self.1
    }
}

#[test]
fn neither_a_count_nor_a_cost_wraps() {
    let digits = Digits(120, u32::MAX / 100);
    let (count, stops) = in_instalments(|run, long| {
        Halt::sort(run.slice(7).sweep(&digits).long_run(long, &"").count()).unwrap()
    });
    assert!(count == BigUint::from(255u8).pow(120) && stops > 20);
    assert!(matches!(start().sweep(&digits).cheapest(), Err(Halt::Stopped(Stop::CostOverflow))));
}

const WIDE: Automaton = Automaton { steps: 7, states: 1 << 16, choices: 12 };

#[test]
fn threads_and_shards_give_the_same_answers() {
    let whole = start();
    let (count, cheapest) =
        (whole.sweep(&WIDE).count().unwrap(), whole.sweep(&WIDE).cheapest().unwrap());
    assert_eq!(on_threads(3, || start().sweep(&WIDE).cheapest().unwrap()), cheapest);
    let least = WIDE.checked_cost(cheapest);

    let shards: Vec<_> = (0..3).map(|index| shard(index, 3)).collect();
    let counts: Vec<_> = shards
        .iter()
        .map(|long| start().sweep(&WIDE).long_run(long, &"").count().unwrap())
        .collect();
    assert!(counts.iter().sum::<BigUint>() == count && !counts.contains(&BigUint::ZERO));
    let best =
        |long| WIDE.checked_cost(start().sweep(&WIDE).long_run(long, &"").cheapest().unwrap());
    assert_eq!(shards.iter().filter_map(best).min(), least);
}

fn within(memory: usize, scratch: &Path) -> Run {
    let limits =
        Limits { memory: Some(memory), scratch: Some(scratch.into()), ..Limits::default() };
    Run::start(&Settings { limits, ..Settings::default() })
}

/// Its counts outgrow a word, and its ways have several legs.
const LONG: Automaton = Automaton { steps: 33, states: 6000, choices: 6 };

#[test]
fn a_sweep_on_disk_gives_the_same_count_and_the_same_solution() {
    let (folder, whole) = (tempfile::tempdir().unwrap(), start());
    let answers =
        |run: &Run| (run.sweep(&LONG).count().unwrap(), run.sweep(&LONG).dearest().unwrap());
    let expected = answers(&whole);
    assert!(expected.0.bits() > 64 && LONG.checked_cost(expected.1.clone()).is_some());
    for (memory, threads) in [(30_000, 1), (120_000, 3)] {
        let run = within(memory, folder.path());
        assert_eq!(on_threads(threads, || answers(&run)), expected);
        assert_eq!(run.monitor().stats().states, whole.monitor().stats().states);
    }
    let no_disk = within(30_000, &folder.path().join("missing"));
    assert!(matches!(no_disk.sweep(&LONG).count(), Err(Halt::Stopped(Stop::Scratch))));
}

#[test]
fn a_sweep_that_is_cancelled_anywhere_goes_on_in_other_memory() {
    /// [`LONG`], which cancels its run after so many more states.
    struct Cancelling(AtomicIsize, Cancel);

    impl Specification for Cancelling {
        type State = Vec<u64>;

        fn steps(&self) -> usize {
            LONG.steps
        }
        fn first(&self) -> Vec<u64> {
            LONG.first()
        }
        fn successors(&self, step: usize, state: &Vec<u64>, visit: impl FnMut(u8, Vec<u64>)) {
            if self.0.fetch_sub(1, Relaxed) == 0 {
                self.1.cancel();
            }
            LONG.successors(step, state, visit);
        }
        fn accepts(&self, state: &Vec<u64>) -> bool {
            LONG.accepts(state)
        }
        fn cost(&self, step: usize, choice: u8) -> u32 {
            LONG.cost(step, choice)
        }
    }

    fn finish<T>(question: fn(Sweep) -> Result<T, Halt>) -> T {
        let folder = tempfile::tempdir().unwrap();
        let long = LongRun { shard: None, checkpoint: Some(folder.path().join("checkpoint")) };
        let (stops, answer) = (0..100)
            .find_map(|stops| {
                let limits = Limits {
                    memory: [Some(30_000), None, Some(120_000)][stops % 3],
                    ..Limits::default()
                };
                let cancelling = Cancelling(17_000.into(), limits.cancel.clone());
                let run = Run::start(&Settings { limits, ..Settings::default() }).alone();
                Some((stops, question(run.sweep(&cancelling).long_run(&long, &"")).ok()?))
            })
            .unwrap();
        assert!(stops > 5);
        answer
    }

    assert_eq!(finish(|sweep| sweep.count()), start().sweep(&LONG).count().unwrap());
    assert_eq!(finish(|sweep| sweep.cheapest()), start().sweep(&LONG).cheapest().unwrap());
}

/// Domino tilings of a strip three cells wide. A row is known by whether it is the last.
struct Strip(usize);

/// A state has a bit for each covered cell ahead, and a choice is the domino that begins on a cell.
struct StripRow {
    is_last: bool,
}

impl Specification for StripRow {
    type State = u64;

    fn steps(&self) -> usize {
        3
    }
    fn first(&self) -> u64 {
        0
    }
    fn successors(&self, col: usize, &covered: &u64, mut visit: impl FnMut(u8, u64)) {
        for (domino, fits) in [(0, covered & 1 == 1), (0b11, col < 2), (0b1001, !self.is_last)] {
            if fits && covered & u64::from(domino) == 0 {
                visit(domino, (covered | u64::from(domino)) >> 1);
            }
        }
    }
}

impl Rows for Strip {
    type Row = bool;
    type Steps = StripRow;

    fn rows(&self) -> impl Iterator<Item = bool> {
        (0..self.0).rev().map(|rows_left| rows_left == 0)
    }
    fn steps(&self, is_last: bool, _: &Run) -> Result<StripRow, Stop> {
        Ok(StripRow { is_last })
    }
    fn keeps(&self, _: &u64) -> bool {
        true
    }
    fn cost_range(&self) -> u32 {
        0
    }
}

#[test]
fn rows_that_repeat_are_swept_once() {
    let run = Run::start(&Settings::default());
    assert!(run.sweep_rows(&Strip(100_001)).unwrap().is_none());
    let tiling = run.sweep_rows(&Strip(100_000)).unwrap().unwrap();
    let mut dominoes_on = vec![0; 300_000];
    for (cell, domino) in (0..300_000).rev().zip(tiling.choices_backwards()) {
        (0..4).filter(|bit| domino >> bit & 1 == 1).for_each(|bit| dominoes_on[cell + bit] += 1);
    }
    assert!(dominoes_on.iter().all(|&dominoes| dominoes == 1));
    assert!(run.monitor().stats().states < 1000);
}

/// Words of four letters. A state is its last seven letters, and one more word for each that is a `3`.
struct Growing;

impl Specification for Growing {
    type State = Vec<u64>;

    fn steps(&self) -> usize {
        9
    }
    fn first(&self) -> Vec<u64> {
        vec![0]
    }
    fn successors(&self, _: usize, state: &Vec<u64>, mut visit: impl FnMut(u8, Vec<u64>)) {
        assert!(state.iter().all(|&word| word == state[0]));
        for letter in 0..4 {
            let letters = (state[0] << 2 | u64::from(letter)) & 0x3fff;
            let threes = (letters & letters >> 1 & 0x1555).count_ones() as usize;
            visit(letter, vec![letters; 1 + threes]);
        }
    }
    fn cost(&self, _: usize, letter: u8) -> u32 {
        letter.into()
    }
}

#[test]
fn keys_may_grow_in_the_midst_of_a_step() {
    for threads in [1, 3] {
        let (run, dearest) = on_threads(threads, || {
            let run = start();
            assert_eq!(run.sweep(&Growing).count().unwrap(), 4u32.pow(9).into());
            let dearest = run.sweep(&Growing).dearest().unwrap();
            (run, dearest)
        });
        assert_eq!(dearest, Some(Solution { cost: 27, choices: vec![3; 9] }));
        let states: u64 = (1..=9).map(|step| 4u64.pow(step.min(7))).sum();
        assert_eq!(run.monitor().stats().states, 2 * states);
    }
}
