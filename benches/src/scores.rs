//! Races `maximise()` and `longest()` against the loops that one would write by hand, on the rules of two examples.
//!
//!     cargo run --release -p frogbit-benches --bin scores

#[path = "../../crates/frogbit/examples/samegame/rules.rs"]
mod samegame;
#[path = "../../crates/frogbit/examples/uncrossed/rules.rs"]
mod uncrossed;

use std::time::{Duration, Instant};

use frogbit::{Puzzle, Score, Search};
use hashbrown::HashSet;

use self::samegame::{Board, Click, SameGame};
use self::uncrossed::Uncrossed;

const BOARDS: u64 = 20;
const WIDTHS: [usize; 2] = [300, 3000];
const RUNS: usize = 5;

/// A beam with the same evaluation. It sorts small keys in place of boards, and hashes only the boards that it may keep.
fn beam_by_hand(puzzle: &SameGame, width: usize) -> (i64, Vec<Click>) {
    let (mut layer, mut history) = (vec![(puzzle.start(), 0, usize::MAX)], Vec::new());
    let (mut children, mut order, mut best) = (Vec::new(), Vec::new(), None);
    while !layer.is_empty() {
        for (board, so_far, link) in layer.drain(..) {
            puzzle.moves(&board, |click| {
                let child = puzzle.play(&board, click);
                let score = so_far + puzzle.score(&board, click, &child).points();
                if puzzle.is_goal(&child) {
                    best = best.max(Some((score, link, click)));
                } else {
                    order.push((-score - child.promise(), children.len()));
                    children.push((child, score, link, click));
                }
            });
        }
        order.sort_unstable();
        let mut seen = HashSet::with_capacity(width);
        let is_new = |(board, ..): &&(Board, _, _, _)| {
            seen.insert(<[u64; 15]>::try_from(puzzle.key(board).as_ref()).ok())
        };
        for &(board, score, link, click) in
            order.drain(..).map(|(_, place)| &children[place]).filter(is_new).take(width)
        {
            layer.push((board, score, history.len()));
            history.push((link, click));
        }
        children.clear();
    }
    let (score, link, click) = best.expect("every game of SameGame ends");
    let mut game: Vec<_> =
        std::iter::successors(Some((link, click)), |&(link, _)| history.get(link).copied())
            .map(|(_, click)| click)
            .collect();
    game.reverse();
    (score, game)
}

fn longest_by_recursion<P: Puzzle>(puzzle: &P, state: &P::State) -> i64 {
    let mut most = 0;
    puzzle.moves(state, |mv| {
        most = most.max(1 + longest_by_recursion(puzzle, &puzzle.play(state, mv)))
    });
    most
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let began = Instant::now();
    (work(), began.elapsed())
}

fn race_beams(width: usize) {
    let mut totals = [(0, Duration::ZERO); 3];
    for puzzle in (0..BOARDS).map(|seed| SameGame(Board::random(seed))) {
        let ours = |threads| {
            Search::new(&puzzle)
                .order_with(|step| -(step.score + step.child.promise()) as f64)
                .threads(threads)
                .beam_width(width)
                .maximise()
                .score
                .unwrap_or(0)
        };
        let runs = [timed(|| beam_by_hand(&puzzle, width).0), timed(|| ours(1)), timed(|| ours(2))];
        for (total, (score, time)) in totals.iter_mut().zip(runs) {
            *total = (total.0 + score, total.1 + time);
        }
    }
    for (name, (score, time)) in ["by hand", "one thread", "two threads"].into_iter().zip(totals) {
        let (mean, speed) = (score / BOARDS as i64, totals[0].1.div_duration_f64(time));
        println!(
            "SameGame, width {width}, {name}: {mean} points in {:.1?} a board, {speed:.2}x",
            time / BOARDS as u32
        );
    }
}

fn race_proofs() {
    let puzzle = Uncrossed::<2>::new(7).expect("it has 120 jumps");
    let by_hand =
        || puzzle.starts().into_iter().map(|start| longest_by_recursion(&puzzle, &start)).max();
    let ours = |threads| {
        let report = Search::new(&puzzle)
            .threads(threads)
            .order_with(|step| Uncrossed::crowding(&step.child))
            .longest();
        report.score.filter(|_| report.cut_short.is_none())
    };
    let mut least = [Duration::MAX; 3];
    for _ in 0..RUNS {
        for (least, (jumps, time)) in
            least.iter_mut().zip([timed(by_hand), timed(|| ours(1)), timed(|| ours(2))])
        {
            assert_eq!(jumps, Some(24));
            *least = time.min(*least);
        }
    }
    println!("the uncrossed knight on 7x7, by recursion, on one thread and on two: {least:.1?}");
}

fn main() {
    race_proofs();
    WIDTHS.into_iter().for_each(race_beams);
}
