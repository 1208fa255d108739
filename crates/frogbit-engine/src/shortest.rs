//! The default search for a cheapest game, which learns from the puzzle which algorithm suits it.
//!
//! Deepening makes nodes many times faster than A*, in no memory, but only on a tree: it searches
//! every transposition again, repeats itself where the rounds grow slowly, and never sees that a
//! finite graph is exhausted. So A* goes first and counts transpositions, and if they are few it
//! keeps only a small share of the nodes.

use frogbit_parallel::{Searched, Work, depth_first};
use frogbit_search::best_first::{BestFirst, Priority, Progressed};
use frogbit_search::dfs::{Gate, SimplePaths};
use frogbit_search::{AnyOrder, BigUint, Line, Outcome, Puzzle, Stop, has_unit_costs};

use crate::beam::beam;
use crate::best_first::{best_first, proved};
use crate::deepening::Deepening;
use crate::depth_first::Found;
use crate::{Halt, Run};

/// The nodes that A* makes before anything is decided.
const PROBE: u64 = 1 << 12;
/// Deepening is tried if there is less than one transposition for this many new positions.
const NEW_FOR_A_TRANSPOSITION: u64 = 6;
/// A* makes one node for this many of deepening's, which costs about a twentieth of the time.
const SHARE: u64 = 512;
/// The most nodes that deepening makes before A* has a turn.
const TURN: u64 = 1 << 24;
/// Deepening gives up when its rounds together have made this many times the nodes of the last.
const MOST_REPETITION: u64 = 16;

type Counted<M> = (Option<Line<M>>, BigUint);

#[inline(never)]
pub(crate) fn shortest<P: Puzzle>(
    puzzle: &P,
    order: AnyOrder<P>,
    max_length: usize,
    run: &Run,
) -> Outcome<Line<P::Move>> {
    let found = if has_unit_costs(puzzle) {
        by_moves(puzzle, order, max_length, run)
    } else {
        best_first(puzzle, Priority::Weighted(100), max_length, run).into_result()
    };
    let found = match found {
        // Deepening goes on from the bound that was proven, in whatever memory there is.
        Err(Stop::Memory) => {
            let deepening = Deepening::new(puzzle, order, max_length, true, run);
            let least = deepening
                .least()
                .max(run.monitor().bound().unwrap_or(0) as u64)
                .min(deepening.limit());
            Halt::unsaved(deepening.search(least, None, None))
        }
        found => found,
    };
    found.iter().flatten().for_each(|line| proved(line.cost, run));
    Outcome::of(found, true)
}

fn by_moves<P: Puzzle>(
    puzzle: &P,
    order: AnyOrder<P>,
    max_length: usize,
    run: &Run,
) -> Found<P::Move> {
    // Where nothing repeats, the table merges transpositions and the tree is finite.
    let deepening =
        Deepening::new(puzzle, order.filter(|_| !P::REPEATS), max_length, !P::REPEATS, run);
    let start =
        || BestFirst::new(puzzle, Priority::Weighted(100), deepening.limit(), run.monitor());
    let (mut astar, mut least) = (None, deepening.least());
    if P::REPEATS {
        let probe = astar.insert(start()?);
        match probe.run(PROBE)? {
            Progressed::Goal(line) => return Ok(Some(line)),
            Progressed::Exhausted => return Ok(None),
            Progressed::Paused if !probe.census().has_bound => {
                return beam(puzzle, None, usize::MAX, max_length, run).into_result();
            }
            Progressed::Paused if !is_tree_like(probe) => return finish(probe, run),
            Progressed::Paused => least = probe.least_priority().unwrap_or(least),
        }
    }
    if let Some(found) = deepen(puzzle, &deepening, least, astar.as_mut(), run)? {
        return Ok(found);
    }
    // When deepening gives way depends on threads. The game must not, so it is the one that
    // deepening would have given.
    let mut astar = astar.map_or_else(start, Ok)?;
    let Some(line) = finish(&mut astar, run)? else { return Ok(None) };
    among_cheapest(puzzle, &mut astar, line.cost, run, |mut games, gate| {
        games.next(puzzle, deepening.order, gate)
    })
}

fn is_tree_like<P: Puzzle>(astar: &BestFirst<P>) -> bool {
    astar.census().transpositions * NEW_FOR_A_TRANSPOSITION < astar.census().new
}

fn finish<P: Puzzle>(astar: &mut BestFirst<P>, run: &Run) -> Found<P::Move> {
    loop {
        match astar.run(PROBE)? {
            Progressed::Goal(line) => return Ok(Some(line)),
            Progressed::Exhausted => return Ok(None),
            Progressed::Paused => proved(astar.least_priority().unwrap_or(0), run),
        }
    }
}

/// The answer, or `None` if deepening gives way to A*.
fn deepen<P: Puzzle>(
    puzzle: &P,
    deepening: &Deepening<P>,
    least: u64,
    mut astar: Option<&mut BestFirst<P>>,
    run: &Run,
) -> Result<Option<Option<Line<P::Move>>>, Stop> {
    let (monitor, (pool, _)) = (run.monitor(), run.context());
    let (mut work, began) = (deepening.round(least)?, monitor.stats().nodes);
    let (mut round_began, mut game) = (began, None);
    loop {
        deepening.proved(work.answer.ceiling());
        let (turn, before) = (
            if P::REPEATS { monitor.pausing_after(TURN) } else { monitor.clone() },
            monitor.stats().nodes,
        );
        let Searched { answer, game: found, stop, left } = depth_first(
            puzzle,
            deepening.order,
            work.answer,
            work.tasks,
            &deepening.plan,
            (pool, &turn),
        );
        // All the work that is left comes before any game that was found.
        game = found.or(game);
        let (nodes, is_done) =
            (monitor.stats().nodes, stop.is_none() || P::REPEATS && left.is_empty());
        match (is_done, answer.bound()) {
            (true, _) if game.is_some() => return Ok(Some(game)),
            (true, next) if next.is_none_or(|next| next > deepening.limit()) => {
                return Ok(Some(None));
            }
            (true, _) if nodes - began > MOST_REPETITION * (nodes - round_began) => {
                return Ok(None);
            }
            (true, next) => (work, round_began) = (deepening.round(next.unwrap_or(0))?, nodes),
            (false, _) if stop == Some(Stop::Memory) => return Err(Stop::Memory),
            (false, _) => work = Work { answer, tasks: left },
        }
        monitor.check_uninterrupted().and_then(|()| monitor.check())?;
        if let Some(astar) = &mut astar
            && !(matches!(astar.run((nodes - before) / SHARE)?, Progressed::Paused)
                && is_tree_like(astar))
        {
            return Ok(None);
        }
    }
}

/// Does `work` on the games of the least `cost`, which `astar` has just found.
fn among_cheapest<P: Puzzle, T>(
    puzzle: &P,
    astar: &mut BestFirst<P>,
    cost: u64,
    run: &Run,
    work: impl FnOnce(SimplePaths<P>, Gate<P>) -> Result<T, Stop>,
) -> Result<T, Stop> {
    astar.settle(cost)?;
    // A game is cheapest exactly if it reaches each of its positions, the last one too, as cheaply
    // as can be.
    let is_tight =
        |state: &P::State, so_far| so_far <= cost && astar.cost_of(state) == Some(so_far);
    work(SimplePaths::new(puzzle, usize::MAX, run.monitor())?, Some(&is_tight))
}

/// A cheapest game and their number, for a puzzle with costs.
pub(crate) fn count_cheapest<P: Puzzle>(puzzle: &P, run: &Run) -> Result<Counted<P::Move>, Stop> {
    let astar = BestFirst::new(puzzle, Priority::Weighted(100), u64::MAX, run.monitor())?;
    // Where positions repeat the count makes every move, and so needs the cost of every position.
    let mut astar = if P::REPEATS { astar.unfolded() } else { astar };
    let Some(line) = finish(&mut astar, run)? else { return Ok((None, BigUint::ZERO)) };
    let count = among_cheapest(puzzle, &mut astar, line.cost, run, |games, gate| {
        games.count(puzzle, gate)
    })?;
    Ok((Some(line), count))
}
